//! The size, alignment and last offset of generated records, against Clang's.

use crate::{read_for, support};

const TARGETS: [&str; 10] = [
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-w64-mingw32",
    "aarch64-unknown-linux-gnu",
    "arm64-apple-macos14",
    "thumbv7em-none-eabihf",
    "powerpc64le-unknown-linux-gnu",
    "riscv32-unknown-elf",
    "avr",
];
const RECORDS: u64 = 150;

fn generate_field(random: &mut fastrand::Rng, index: usize) -> String {
    const INTEGERS: [(&str, u8); 4] = [("char", 8), ("short", 16), ("long", 32), ("long long", 64)];
    const OTHERS: [&str; 6] =
        ["float", "double", "long double", "_Complex float", "void *", "_Bool"];
    let (integer, bits) = INTEGERS[random.usize(..INTEGERS.len())];
    let other = OTHERS[random.usize(..OTHERS.len())];
    match random.u8(..12) {
        0..4 => format!("{integer} f{index} : {};", random.u8(1..=bits)),
        4 => format!("{integer} : {};", random.u8(..=bits) * random.u8(..2)),
        5 => format!("{integer} f{index}[{}];", random.u8(1..4)),
        6 => format!("union {{ {integer} a{index}; {other} b{index}; }};"),
        7 => format!("{integer} f{index} __attribute__((aligned({})));", 1 << random.u8(..5)),
        8 => format!("{other} f{index} __attribute__((packed));"),
        _ => format!("{other} f{index};"),
    }
}

/// A declaration of `T{seed}`, and a number that encodes its size, alignment and last offset.
fn generate_case(seed: u64) -> (String, String) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let fields: String =
        (0..random.usize(1..7)).map(|index| generate_field(random, index)).collect();
    let (pack, attribute) = match random.u8(..8) {
        0 => ("", "__attribute__((packed))"),
        1 => ("2", ""),
        2 => ("", "__attribute__((aligned(8)))"),
        _ => ("", ""),
    };
    let ty = format!("T{seed}");
    (
        format!(
            "_Pragma(\"pack({pack})\") typedef struct {attribute} {{ {fields} char last; }} {ty};"
        ),
        format!(
            "sizeof({ty}) * 1000000L + _Alignof({ty}) * 1000L + __builtin_offsetof({ty}, last)"
        ),
    )
}

fn query_clang(target: &str) -> String {
    let program: String = (0..RECORDS)
        .map(|seed| (seed, generate_case(seed)))
        .map(|(seed, (declaration, number))| format!("{declaration} long v{seed} = {number};\n"))
        .collect();
    let mut clang = support::clang();
    clang.args(["-S", "-emit-llvm", "-w", "-o-", "-xc", "-", &format!("--target={target}")]);
    let ir = support::run(&mut clang, program).stdout;
    let values = ir.lines().filter(|line| line.starts_with("@v"));
    let values = values.filter_map(|line| line.split(',').next()?.rsplit(' ').next());
    values.collect::<Vec<_>>().join(" ") + "\n"
}

#[test]
fn record_layouts_match_clang() {
    let recorded =
        support::recording("front_end/layouts.txt", || TARGETS.map(query_clang).concat());
    assert_eq!(recorded.split_whitespace().count(), RECORDS as usize * TARGETS.len());
    let mut mismatches = Vec::new();
    for (target, recorded_values) in TARGETS.iter().zip(recorded.lines()) {
        let check = |((declaration, number), result)| {
            format!("{declaration} ASSERT({number} == {result});")
        };
        let mut lines = vec!["#include \"assertions.h\"".to_owned()];
        lines.extend((0..).map(generate_case).zip(recorded_values.split(' ')).map(check));
        for problem in read_for(target, &[], &lines.join("\n")).problems {
            let number: usize = problem.split(':').next().unwrap().parse().unwrap();
            mismatches.push(format!("{target}: {}", lines[number - 1]));
        }
    }
    assert!(mismatches.is_empty(), "{} differ:\n{}", mismatches.len(), mismatches.join("\n"));
}

//! The expected lines and results, against real compilers.

use std::collections::BTreeSet;
use std::process::Command;

use floatty::types::{Integer, Real};

use super::{find_marked_lines, read_cases};
use crate::harness::configuration;
use crate::support::{clang, gcc, run};

const INTEGERS: [Integer; 8] = [
    Integer::SignedChar,
    Integer::UnsignedChar,
    Integer::Short,
    Integer::UnsignedShort,
    Integer::Int,
    Integer::UnsignedInt,
    Integer::LongLong,
    Integer::UnsignedLongLong,
];
/// Each is exact in `float`.
const VALUES: [i128; 10] =
    [-1, -8192, 256, 32768, 1 << 16, 1 << 31, 1 << 32, -1 << 32, 1 << 63, 1 << 64];

fn find_warned_lines(mut compiler: Command, flags: &str, text: &str) -> BTreeSet<u32> {
    let output = run(compiler.args(["-fsyntax-only", "-xc", "-"]).args(flags.split(' ')), text);
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    let warnings = output.stderr.lines().filter(|line| line.contains(": warning: "));
    warnings
        .filter_map(|line| line.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok())
        .collect()
}

#[test]
#[ignore = "needs Clang and GCC"]
fn marked_lines_are_the_lines_with_warnings() {
    let cases = [
        ("va-arg-promotion", clang(), "-Wno-everything -Wvarargs"),
        ("absolute-value", clang(), "-Wno-everything -Wabsolute-value"),
        ("format", clang(), "-Wno-everything -Wformat"),
        ("format-gnu", gcc(), "-Wformat"),
        ("float-equal", gcc(), "-Wfloat-equal"),
    ];
    for (name, compiler, flags) in cases {
        let text = read_cases(name);
        assert_eq!(find_warned_lines(compiler, flags, &text), find_marked_lines(&text), "{name}");
    }
}

#[test]
#[ignore = "needs Clang, GCC and an x86-64 host"]
fn predicted_results_match_an_x86_64_processor() {
    let (directory, dialect) =
        (tempfile::tempdir().unwrap(), configuration("x86_64-linux-gnu").dialect);
    let (mut statements, mut expected) = (String::new(), String::new());
    for (integer, value) in
        INTEGERS.into_iter().flat_map(|integer| VALUES.map(|value| (integer, value)))
    {
        if let Some(result) = dialect.predict_float_to_integer(Real::Float, integer, value) {
            statements += &format!(
                "{{ volatile float x = {value}.0f; volatile {integer} i = x; printf(\"{integer} {value} %lld\\n\", (long long)i); }}\n"
            );
            expected += &format!("{integer} {value} {}\n", result as i64);
        }
    }
    let (text, program) = (
        format!("#include <stdio.h>\nint main(void) {{ {statements} }}"),
        directory.path().join("program"),
    );
    for mut compiler in [clang(), gcc()] {
        let output = run(compiler.args(["-O1", "-xc", "-", "-o"]).arg(&program), &text);
        assert_eq!(output.code, Some(0), "{}", output.stderr);
        assert_eq!(run(&mut Command::new(&program), "").stdout, expected);
    }
}

/// Arm's and RISC-V's manuals define each of these instructions to saturate.
#[test]
#[ignore = "needs Clang and arm-none-eabi-gcc"]
fn predicted_results_match_the_instructions_of_arm_and_risc_v() {
    // The start of each instruction, with the range that it saturates to.
    let [int, unsigned] = [(i32::MIN.into(), i32::MAX.into()), (0, u32::MAX.into())];
    let [long, unsigned_long] = [(i64::MIN.into(), i64::MAX.into()), (0, u64::MAX.into())];
    #[rustfmt::skip]
    let instructions: [(&str, (i128, i128)); 10] = [
        ("vcvt.s32", int), ("fcvtzs\tw", int), ("fcvt.w.", int),
        ("vcvt.u32", unsigned), ("fcvtzu\tw", unsigned), ("fcvt.wu.", unsigned),
        ("fcvtzs\tx", long), ("fcvt.l.", long), ("fcvtzu\tx", unsigned_long), ("fcvt.lu.", unsigned_long),
    ];
    for target in [
        "aarch64-linux-gnu",
        "thumbv7em-none-eabihf",
        "riscv64-linux-gnu",
        "riscv32-unknown-elf -march=rv32imafc",
        "arm-none-eabi gcc -mcpu=cortex-m4 -mfloat-abi=hard",
    ] {
        let dialect = configuration(target).dialect;
        for integer in INTEGERS {
            let (mut compiler, flags) = match target.split_once(" gcc ") {
                Some((triple, flags)) => (Command::new(format!("{triple}-gcc")), flags.to_owned()),
                None => (clang(), format!("--target={target}")),
            };
            compiler.args(flags.split(' ')).args(["-O1", "-S", "-o-", "-xc", "-"]);
            let output = run(&mut compiler, format!("{integer} f(float x) {{ return x; }}"));
            assert_eq!(output.code, Some(0), "{}", output.stderr);
            let instruction = instructions.iter().find(|(name, _)| output.stdout.contains(name));
            let modulus = 1_i128 << dialect.width(integer);
            for value in VALUES {
                let expected =
                    instruction.map(|&(_, (low, high))| value.clamp(low, high).rem_euclid(modulus));
                let predicted = dialect.predict_float_to_integer(Real::Float, integer, value);
                assert_eq!(
                    predicted.map(|result| result.rem_euclid(modulus)),
                    expected,
                    "{target} {integer} {value}"
                );
            }
        }
    }
}

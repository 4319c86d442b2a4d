//! The calls in unoptimized assembly, one operation to a function.

use std::fmt::Write;

use floatty::dialect::Dialect;
use floatty::lookup::Operation;
use floatty::promote::Op;

use crate::{accepted, between, c_type, compare, compiler, support};

const SETUPS: [&str; 39] = [
    "thumbv7em-none-eabihf -mcpu=cortex-m4",
    "thumbv7em-none-eabihf -mcpu=cortex-m7",
    "thumbv6m-none-eabi -mcpu=cortex-m0",
    "thumbv8m.main-none-eabihf -mcpu=cortex-m33",
    "armv7-linux-gnueabihf",
    "arm-linux-gnueabi -mfloat-abi=soft",
    "thumbv7-pc-windows-msvc",
    "riscv32-unknown-elf -march=rv32imac",
    "riscv32-unknown-elf -march=rv32imafc",
    "riscv32-unknown-elf -march=rv32imafdc_zfh",
    "riscv64-linux-gnu",
    "riscv64-unknown-elf -march=rv64imac",
    "avr -mmcu=atmega328p",
    "avr -mmcu=atmega328p -mdouble=64",
    "msp430",
    "x86_64-linux-gnu",
    "x86_64-linux-gnu -mf16c",
    "x86_64-pc-windows-msvc",
    "i686-linux-gnu -march=i686",
    "aarch64-linux-gnu",
    "powerpc-linux-gnu",
    "powerpc-unknown-eabi -msoft-float",
    "powerpc64le-linux-gnu -mfloat128",
    "powerpc64le-linux-gnu -mfloat128 -mcpu=pwr9",
    "mipsel-linux-gnu -msoft-float",
    "sparc64-linux-gnu",
    "s390x-linux-gnu",
    "wasm32-unknown-unknown",
    "thumbv8.1m.main-none-eabihf -mcpu=cortex-m55",
    "armv7a-none-eabi -mcpu=cortex-a9",
    "aarch64-none-elf -march=armv8.6-a+fp16",
    "x86_64-linux-gnu -march=sapphirerapids",
    "mips64el-linux-gnuabi64",
    "sparc-unknown-elf",
    "loongarch64-linux-gnu",
    "hexagon",
    "i686-linux-gnu -msse2",
    "gcc x86_64-linux-gnu",
    "gcc x86_64-linux-gnu -m32 -msse2 -fno-pie",
];

const SIXTEEN_BITS: [&str; 2] = ["_Float16", "__bf16"];
const WIDER: [&str; 4] = ["float", "double", "long double", "__float128"];
const INTEGERS: &str = "_Bool,signed char,unsigned char,short,unsigned short,int,unsigned int,long,\
                        unsigned long,long long,unsigned long long,__int128,unsigned __int128";

const UNORDERED: &str = "isunordered";

/// A type, and an operator, [`UNORDERED`] or the type to convert it to.
type Case = (String, String);

fn cases(setup: &str) -> Vec<Case> {
    let reals = accepted(setup, [&SIXTEEN_BITS[..], &WIDER].concat());
    let integers = accepted(setup, INTEGERS.split(',').collect());
    let operators = Op::ALL.into_iter().filter(|op| op.is_arithmetic() || op.is_comparison());
    let mut cases = Vec::new();
    for &real in &reals {
        // Code generators crash on a conversion between two 16-bit formats.
        let others = reals.iter().filter(|other| WIDER.contains(other) || WIDER.contains(&real));
        let seconds = operators.clone().map(Op::symbol).chain(others.chain(&integers).copied());
        cases.extend(seconds.map(|second| (real.into(), second.into())));
        cases.push((real.into(), UNORDERED.into()));
        cases.extend(integers.iter().map(|&integer| (integer.into(), real.into())));
    }
    let complexes = accepted(setup, reals.iter().map(|real| format!("_Complex {real}")).collect());
    cases.extend(
        complexes.iter().flat_map(|ty| ["+", "*", "/", "=="].map(|op| (ty.clone(), op.into()))),
    );
    cases.sort_by(|a, b| a.0.cmp(&b.0));
    cases
}

fn operator(symbol: &str) -> Option<Op> {
    Op::ALL.into_iter().find(|op| op.symbol() == symbol)
}

fn function((index, (ty, second)): (usize, &Case)) -> String {
    let (result, value) = match operator(second) {
        Some(op) => (if op.is_comparison() { "int" } else { ty }, format!("x[0] {second} x[1]")),
        None if second == UNORDERED => ("int", "__builtin_isunordered(x[0], x[1])".into()),
        None => (second.as_str(), format!("({second})*x")),
    };
    format!("void probe{index}_({ty} *x, {result} *r) {{ *r = {value}; }}\n")
}

/// The floating routines that the instructions of `body` refer to.
fn calls(body: &str) -> Vec<&str> {
    let instructions =
        body.lines().filter(|line| line.starts_with('\t') && !line.starts_with("\t."));
    let words =
        instructions.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_other = |word: &str| {
        let topics = [
            "mem", "stack", "GLOBAL", "gp_", "_sll", "_sr", "ash", "lshr", "chk", "__real", "__xmm",
        ];
        word.ends_with("__") || topics.iter().any(|topic| word.contains(topic))
    };
    let mut calls: Vec<_> = words.filter(|word| word.starts_with('_') && !is_other(word)).collect();
    calls.sort_unstable();
    calls.dedup();
    calls
}

/// A line for each type, with a field `second:routines` for each of its cases. A case that crashes
/// the code generator is omitted.
fn ask(setup: &str) -> String {
    let mut cases = cases(setup);
    let assembly = loop {
        let source: String = cases.iter().enumerate().map(function).collect();
        let output = support::run(compiler(setup).args(["-S", "-o-", "-xc", "-"]), source);
        if output.code == Some(0) {
            break output.stdout;
        }
        let culprit = between(&output.stderr, "probe", "_").expect(&output.stderr);
        cases.remove(culprit.parse().unwrap());
    };
    let mut text = String::new();
    for (index, (ty, second)) in cases.iter().enumerate() {
        if index == 0 || cases[index - 1].0 != *ty {
            write!(text, "\n{ty}").unwrap();
        }
        let body = assembly.split_once(&format!("probe{index}_:")).unwrap().1;
        let body = body.split(&format!("probe{}_:", index + 1)).next().unwrap();
        write!(text, "\t{second}:{}", calls(body).join(",")).unwrap();
    }
    format!("{}\n", text.trim_start())
}

fn check(dialect: &Dialect, ty: &str, field: &str) -> Option<String> {
    let (second, calls) = field.split_once(':').unwrap();
    let (Some(from), op, to) = (c_type(dialect, ty), operator(second), c_type(dialect, second))
    else {
        return Some(format!("{ty} is missing"));
    };
    let operation = match (op, to) {
        (Some(op), _) => Operation::Arithmetic(op, from),
        _ if second == UNORDERED => Operation::Unordered(from),
        (_, Some(to)) => Operation::Convert { from, to },
        _ => return Some(format!("{second} is missing")),
    };
    let ours = dialect.routine(operation).map_or(String::new(), |routine| routine.to_string());
    (!calls.split(',').any(|call| call == ours))
        .then(|| format!("{ty} {second} calls {calls:?}, not {ours:?}"))
}

#[test]
fn routines_match_calls_in_unoptimized_assembly() {
    compare("routines", &SETUPS, ask, |dialect, rows| {
        let fields = rows.iter().flat_map(|row| row[1..].iter().map(|field| (row[0], field)));
        fields.filter_map(|(ty, field)| check(dialect, ty, field)).collect()
    });
}

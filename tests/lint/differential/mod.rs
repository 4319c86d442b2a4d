//! `floatty check --fix` with default options changes no result under real compilers.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use floatty::dialect::Language;

use crate::same_results::{make_expression, make_float_bits, make_operand, pick};
use crate::support::{clang, floatty, gcc, run};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// One to three statements on `float` parameters, as people write them.
    Plain,
    /// Random expressions, with products and sums in different statements.
    Random,
    /// A loop that a compiler can vectorize.
    Loop,
    /// Statements whose types depend on `WIDE`.
    Configurable,
}

/// A `double` expression that is exact or correctly rounded, on the operand `x`.
fn make_exact_expression(rng: &mut Rng, x: &str) -> String {
    let constant = pick(rng, &["3.0", "0.5", "2.0", "1.0", "1000.0", "4095.0", "0.0", "1.5"]);
    match rng.u32(..12) {
        0..5 => format!("{x} {} {constant}", pick(rng, &["+", "-", "*", "/"])),
        5 => format!("{constant} {} {x}", pick(rng, &["+", "-", "*", "/"])),
        6 | 7 => format!("{}({x})", pick(rng, &["sqrt", "floor", "fabs", "ceil", "round"])),
        8 => format!("sqrt(fabs({x}))"),
        9 => format!("copysign({x}, {constant})"),
        10 => format!("{x} > {constant} ? {x} : {constant}"),
        _ => format!("-{x} / {constant}"),
    }
}

fn make_body(rng: &mut Rng, kind: Kind) -> String {
    let tail = pick(rng, &["t", "t", "t + g", "t * g + r", "g - t"]);
    match kind {
        Kind::Plain => {
            let operands = [
                "f",
                "f",
                "f",
                "s",
                "p[1]",
                "(f * g)",
                "(f > 0 ? f : 0.0f)",
                "halve(f)",
                "(float)i",
            ];
            let x = pick(rng, &operands);
            format!("float t = {}; return {tail};", make_exact_expression(rng, x))
        }
        Kind::Random => {
            let (first, second) = (make_operand(rng, 1), make_expression(rng));
            format!("float t = {first}; f = {tail}; {second}; return r + f * t;")
        }
        Kind::Loop => {
            let (first, second) =
                (make_exact_expression(rng, "p[k]"), make_exact_expression(rng, "t"));
            let step =
                pick(rng, &["r = t * g; sum += r;", "sum += t;", "sum = t > sum ? t : sum;"]);
            format!(
                "float sum = 0; g = p[0]; for (int k = 0; k < n; k++) \
                 {{ float t = {first}; t = {second}; {step} }} return sum;"
            )
        }
        Kind::Configurable => {
            let x = pick(
                rng,
                &[
                    "x",
                    "y",
                    "state.level",
                    "state.offset",
                    "gain",
                    "scale(d)",
                    "f",
                    "(real_t)d",
                    "(f * SCALE)",
                ],
            );
            let value = make_exact_expression(rng, x);
            let statement = match rng.u32(..8) {
                0 => format!("real_t t = {value};"),
                1 => format!("REAL t = {value};"),
                2 => format!("state.level = {value}; double t = state.level;"),
                3 => format!("double t = scale({value});"),
                4 => format!("struct state u = {{{value}, 0.5}}; double t = u.level;"),
                5 => format!("float u = REAL_C(0.1), t = {value}; g = u;"),
                6 => format!("\n#ifdef WIDE\n double f = d;\n#endif\n float t = {value};"),
                _ => format!("float t = {value};"),
            };
            format!("real_t x = d; REAL y = d; {{ {statement} return {tail}; }}")
        }
    }
}

/// `body` with C++'s casts and overloads, in a function or a member function.
fn make_cxx_function(rng: &mut Rng, index: usize, mut body: String) -> String {
    if rng.bool() {
        body = body.replace("(float)i", "static_cast<float>(i)");
        for name in ["floor(", "ceil(", "fabs(", "copysign("] {
            body = body.replace(name, &format!("std::{name}"));
        }
    }
    match rng.u32(..4) {
        0 => format!(
            "struct S{index} {{ float f; double run(float g, float r, double d, short s, int i, \
             const float *p, int n) {{ {body} }} }}; \
             double t{index}(PARAMETERS) {{ return S{index}{{f}}.run(g, r, d, s, i, p, n); }}"
        ),
        _ => format!("double t{index}(PARAMETERS) {{ {body} }}"),
    }
}

/// Builds and runs `source`, and returns a digest of the results of each function.
fn compute_digests(
    mut compiler: Command,
    flags: &str,
    directory: &Path,
    source: &str,
    function_count: usize,
) -> Vec<String> {
    compiler.current_dir(directory).args(flags.split(' '));
    let built = run(
        compiler.args([source, "-xc", "driver.c", "-w", "-Wno-narrowing", "-lm", "-o", "program"]),
        "",
    );
    assert_eq!(built.code, Some(0), "{}", built.stderr);
    let output = run(&mut Command::new(directory.join("program")), "").stdout;
    assert_eq!(output.lines().count(), function_count);
    output.lines().map(String::from).collect()
}

#[test]
#[ignore = "needs Clang, GCC and an x86-64 processor with FMA"]
fn safe_fixes_change_no_result_in_any_configuration() {
    compare_results(Language::C, 2400, &["-O2 -mfma", "-O3", "-O3 -mfma"]);
}

#[test]
#[ignore = "needs libclang, Clang, G++ and an x86-64 processor with FMA"]
fn safe_fixes_of_cxx_change_no_result_in_any_configuration() {
    compare_results(Language::Cxx, 600, &["-O3 -mfma"]);
}

fn compare_results(language: Language, function_count: usize, optimizations: &[&str]) {
    let (sources, prelude) = match language {
        Language::Cxx => (["before.cpp", "after.cpp"], "#include <cmath>\n"),
        _ => (["before.c", "after.c"], ""),
    };
    let seed = std::env::var("FLOATTY_SEED").map_or(3, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let kinds = [Kind::Plain, Kind::Random, Kind::Loop, Kind::Configurable].into_iter().cycle();
    let kinds: Vec<_> = kinds.take(function_count).collect();
    let mut before = format!("{prelude}#include \"declarations.h\"\n");
    for (index, &kind) in kinds.iter().enumerate() {
        let body = make_body(&mut rng, kind);
        let function = match language {
            Language::Cxx => make_cxx_function(&mut rng, index, body),
            _ => format!("double t{index}(PARAMETERS) {{ {body} }}"),
        };
        before += &format!("/**/ {function}\n");
    }
    // Parameters from a macro would make every edit unsafe.
    let parameters = "float f, float g, float r, double d, short s, int i, const float *p, int n";
    let names: String = (0..function_count).map(|index| format!("t{index}, ")).collect();
    let before = before.replace("PARAMETERS", parameters)
        + &format!("double (*const functions[])(PARAMETERS) = {{{names}0}};\n");
    let inputs: String = (0..600).map(|_| format!("{}u,", make_float_bits(&mut rng))).collect();

    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    for (name, text) in [
        ("declarations.h", include_str!("declarations.h")),
        ("driver.c", include_str!("driver.c")),
        ("inputs.inc", &inputs),
        (sources[0], &before),
        (sources[1], &before),
    ] {
        fs::write(directory.join(name), text).unwrap();
    }
    let fixed = run(
        floatty().current_dir(directory).args(["check", sources[1], "--fix", "--output", "short"]),
        "",
    );
    assert!(fixed.code == Some(1) && !fixed.stdout.contains("[unchecked]"), "{}", fixed.stderr);
    let after = fs::read_to_string(directory.join(sources[1])).unwrap();
    let pairs: Vec<_> = before.split("/**/").zip(after.split("/**/")).skip(1).collect();
    let count_edited = |kind| {
        pairs.iter().zip(&kinds).filter(|&((old, new), &other)| other == kind && old != new).count()
    };
    let edited = [Kind::Plain, Kind::Random, Kind::Loop, Kind::Configurable].map(count_edited);
    println!(
        "edited plain, random, loop and configurable functions: {edited:?} of {} each",
        function_count / 4
    );
    // In C++, a math function of a `float` needs no edit.
    let minimum = function_count / 4 / if language == Language::Cxx { 6 } else { 4 };
    assert!(edited[0] >= minimum, "{edited:?}");

    for (name, compiler) in [("Clang", clang as fn() -> Command), ("GCC", gcc)] {
        for optimization in optimizations {
            for configuration in ["-UWIDE", "-DWIDE"] {
                let flags = format!("{optimization} {configuration}");
                let [old, new] = sources.map(|source| {
                    compute_digests(compiler(), &flags, directory, source, function_count)
                });
                let changed =
                    pairs.iter().zip(old.iter().zip(&new)).filter(|(_, (old, new))| old != new);
                let changed: Vec<_> = changed.map(|(pair, _)| pair).collect();
                println!("{name} {flags}: {} changed", changed.len());
                assert!(changed.is_empty(), "{changed:#?}");
            }
        }
    }
}

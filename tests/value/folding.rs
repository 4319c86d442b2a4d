//! `floatty expr` folds the `math.h` calls that the compilers fold, to the same values.

use std::process::Command;

use floatty::format::Format;
use floatty::value::{Round, Value};

use crate::support::{clang, floatty, gcc, recording, run};

const CALLS: [&str; 24] = [
    "sqrt§(2)",
    "sqrt§(-0.0)",
    "sqrt§(-1)",
    "fma§(0.1, 10, -1)",
    "fma§(2, 3, -6)",
    "fmod§(7.3, 2.5)",
    "fmod§(-5, 2.5)",
    "fmod§(1, 0)",
    "remainder§(7.3, 2.5)",
    "remainder§(5, 2)",
    "remainder§(1, 0)",
    "floor§(-2.5)",
    "ceil§(-0.5)",
    "trunc§(-2.5)",
    "round§(2.5)",
    "roundeven§(2.5)",
    "rint§(3.5)",
    "nearbyint§(2.5)",
    "scalbn§(1.5, 3)",
    "scalbln§(1.5, -3)",
    "ldexp§(0.1, 30)",
    "ldexp§(1.5, 30000)",
    "ilogb§(0.1)",
    "ilogb§(0)",
];

fn list_calls() -> Vec<String> {
    CALLS
        .iter()
        .flat_map(|call| {
            ["f", "", "l"]
                .map(|suffix| format!("(long double)__builtin_{}", call.replace('§', suffix)))
        })
        .collect()
}

/// Each call, and its value if the compiler folds it at `-O2`.
fn ask_compiler(mut compiler: Command) -> String {
    // Without the parameter, Clang's front end answers 0 for any call that may set `errno`.
    const PRELUDE: &str = r#"#include <stdio.h>
        static inline __attribute__((always_inline)) void print(const char *call, long double value) {
            __builtin_constant_p(value) ? printf("%s = %La\n", call, value) : printf("%s = unknown\n", call);
        }"#;
    let statements = list_calls().into_iter().map(|call| format!("print(\"{call}\", {call});\n"));
    let source = format!("{PRELUDE}\nint main(void) {{\n{}}}\n", String::from_iter(statements));
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("calls");
    let build = run(compiler.args(["-O2", "-xc", "-", "-lm", "-o"]).arg(&program), source);
    assert_eq!(build.code, Some(0), "{}", build.stderr);
    run(&mut Command::new(program), "").stdout
}

#[test]
fn math_calls_fold_as_compilers_do() {
    let (calls, mut differences) = (list_calls(), Vec::new());
    for (name, compiler) in [("clang", clang()), ("gcc", gcc())] {
        let answers = recording(&format!("value/math_calls_{name}.txt"), || ask_compiler(compiler));
        let arguments =
            ["expr", "--output", "json", "--target", "x86_64-linux-gnu", "--compiler", name];
        let output = run(floatty().args(arguments), calls.join("\n")).stdout;
        assert_eq!([answers.lines().count(), output.lines().count()], [calls.len(); 2]);
        for ((call, answer), json) in calls.iter().zip(answers.lines()).zip(output.lines()) {
            let expected = answer
                .strip_prefix(&format!("{call} = "))
                .expect("the recording has the same calls");
            let expected = Value::parse(expected, Format::X86Fp80, Round::Zero)
                .ok()
                .map(|parsed| parsed.value.bits_hex().to_string());
            let json: serde_json::Value = serde_json::from_str(json).unwrap();
            if json["type"] != "long double" || json["bits"].as_str() != expected.as_deref() {
                differences.push(format!("{name}: {answer}, found {}", json["value"]));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn declared_math_functions_fold_as_their_builtins_do() {
    let find_value = |query: &str, flags: &[&str]| {
        let arguments = ["expr", "--output", "json", "--target", "x86_64-linux-gnu", query, "--"];
        let output = run(floatty().args(arguments).args(flags), "");
        let json: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
        assert!(json["type"].is_string(), "{json}");
        json["value"].as_str().map(str::to_owned)
    };
    let root = "#include <math.h>\nsqrt(2)";
    assert_eq!(find_value(root, &[]), Some(2f64.sqrt().to_string()));
    assert_eq!(find_value("float fmaf(float, float, float); fmaf(2, 3, 4)", &[]).unwrap(), "10");
    assert_eq!(find_value("double fabs(double); fabs(-2.5)", &[]).unwrap(), "2.5");
    assert_eq!(find_value("int ilogb(double); ilogb(0.1)", &[]).unwrap(), "-4");
    assert_eq!(find_value(root, &["-fno-builtin-sqrt"]), None);
    assert_eq!(find_value("float sqrt(float); sqrt(2)", &[]), None);
    assert_eq!(find_value("static double sqrt(double); sqrt(2)", &[]), None);
}

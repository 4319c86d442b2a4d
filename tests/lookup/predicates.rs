//! PowerPC's builtins against Clang, and messages to nil against its analyzer.

use floatty::dialect::Dialect;

use crate::{accepted, c_type, compare, compiler, errors, support};

const FLOATING: [&str; 6] = ["float", "double", "long double", "__float128", "__ibm128", "int"];

fn ask_builtins(setup: &str) -> String {
    let types = accepted(setup, FLOATING.into());
    let mut calls: Vec<Vec<&str>> = Vec::new();
    for &ty in &types {
        calls.push(vec!["test_data_class", ty, "int"]);
        for name in ["maxfs", "minfl", "maxfe"] {
            calls.extend([vec![name, ty], vec![name, ty, ty], vec![name, ty, ty, "double"]]);
        }
    }
    let line = |(index, call): (usize, &Vec<&str>)| {
        let arguments: Vec<_> = call[1..].iter().map(|ty| format!("({ty})1")).collect();
        format!("void f{index}(void) {{ __builtin_ppc_{}({}); }}\n", call[0], arguments.join(", "))
    };
    let source: String = calls.iter().enumerate().map(line).collect();
    let output = support::run(compiler(setup).args(["-fsyntax-only", "-xc", "-"]), source);
    let row = |(index, call): (usize, &Vec<&str>)| {
        format!("{}\t{}\n", errors(&output.stderr).all(|error| error.0 != index), call.join("\t"))
    };
    calls.iter().enumerate().map(row).collect()
}

fn disagreements(rows: &[Vec<&str>], ours: impl Fn(&[&str]) -> bool) -> Vec<String> {
    rows.iter()
        .filter(|row| ours(&row[1..]).to_string() != row[0])
        .map(|row| row.join(" "))
        .collect()
}

#[test]
fn powerpc_builtin_checks_match_clang() {
    let setups = [
        "powerpc64le-linux-gnu -mcpu=pwr9 -mfloat128",
        "powerpc64le-linux-gnu -mcpu=pwr9 -mfloat128 -mabi=ieeelongdouble",
        "powerpc64le-linux-musl -mcpu=pwr9",
        "powerpc64-ibm-aix -mcpu=pwr9",
    ];
    compare("powerpc", &setups, ask_builtins, |dialect, rows| {
        disagreements(rows, |call| {
            let types: Vec<_> = call[1..].iter().map(|ty| c_type(dialect, ty).unwrap()).collect();
            dialect.ppc_builtin(&format!("__builtin_ppc_{}", call[0]), &types).unwrap().is_ok()
        })
    });
}

fn ask_analyzer(setup: &str) -> String {
    let others = ["_Complex float", "_Complex double", "long long", "__int128"];
    let types = accepted(setup, [&FLOATING[..], &others].concat());
    let line = |(index, ty)| {
        let class = format!("@interface C{index} - ({ty})m; @end");
        format!(
            "{class} {ty} f{index}(void) {{ C{index} *nil = 0; {ty} r = [nil m]; return r; }}\n"
        )
    };
    let source: String = types.iter().enumerate().map(line).collect();
    let flags = ["--analyze", "--analyzer-output", "text", "-xobjective-c", "-"];
    let warnings = support::run(compiler(setup).args(flags), source).stderr;
    let row = |(index, ty)| {
        let location = format!("<stdin>:{}:", index + 1);
        let is_garbage = warnings
            .lines()
            .any(|warning| warning.starts_with(&location) && warning.contains("garbage"));
        format!("{}\t{ty}\n", !is_garbage)
    };
    types.iter().enumerate().map(row).collect()
}

#[test]
fn nil_message_results_match_clang_analyzer() {
    let setups = [
        "x86_64-apple-macos11",
        "i386-apple-macosx10.4",
        "i386-apple-macosx10.5",
        "i386-apple-darwin8",
        "armv7-apple-ios9",
        "x86_64-linux-gnu",
        "i686-linux-gnu",
    ];
    compare("nil", &setups, ask_analyzer, |dialect: &Dialect, rows| {
        disagreements(rows, |ty| dialect.nil_returns_zero(c_type(dialect, ty[0]).unwrap()))
    });
}

//! `floatty target`.

use serde_json::{Value, json};

use crate::support::{self, Run};

fn run_target(arguments: &str, input: &str) -> Run {
    support::run(support::floatty().arg("target").args(arguments.split(' ')), input)
}

fn parse_output(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn batch_continues_after_invalid_triple() {
    let run =
        run_target("--output json", "\u{feff}avr\r\nz80\r\n\r\n dxil--shadermodel6.1-hull \r\navr");
    let answers = parse_output(&run);
    assert_eq!(answers[0]["types"]["double"], json!({"format": "float", "size": 4, "align": 1}));
    assert_eq!(answers[1], json!({"error": "unknown architecture `z80`"}));
    assert_eq!(answers[2]["triple"], "dxilv1.1-unknown-shadermodel6.1-hull");
    assert_eq!(answers[3], answers[0]);
    assert_eq!(run.code, Some(1));
}

#[test]
fn a_profile_adds_its_stage_and_versions() {
    let expected = json!({
        "triple": "dxilv1.2-unknown-shadermodel6.2-pixel",
        "flt_eval_method": 0,
        "types": {
            "half": {"format": "half", "size": 2, "align": 2},
            "float": {"format": "float", "size": 4, "align": 4},
            "double": {"format": "double", "size": 8, "align": 8},
        },
        "stage": "pixel",
        "shader_model": "6.2",
        "dxil": "1.2",
    });
    assert_eq!(
        parse_output(&run_target("ps_6_2 --output json -- -enable-16bit-types", "")),
        [expected]
    );
}

#[test]
fn a_warning_is_printed_once_for_a_batch() {
    let run = run_target("--output json -- -march=abacus", "x86_64-linux-gnu\ni686-linux-gnu\n");
    assert_eq!((run.stderr.lines().count(), run.code), (1, Some(0)));
}

#[test]
fn every_architecture_warns_of_each_unknown_processor_flag() {
    let triples = ["x86_64", "aarch64", "arm", "riscv32", "ppc64le", "m68k", "loongarch64", "avr"];
    for triple in triples {
        let run = run_target(&format!("{triple} -- -march=abacus -mcpu=abacus -mfpu=abacus"), "");
        assert_eq!((run.stderr.lines().count(), run.code), (3, Some(0)), "{triple}");
    }
    assert_eq!(run_target("x86_64 -- -mcpu=haswell", "").stderr, "");
}

#[test]
fn unknown_target_or_host_option_is_fatal() {
    for arguments in ["--target z80", "spirv64 --host z80"] {
        let run = run_target(arguments, "");
        assert!(run.stderr.contains("unknown architecture `z80`"));
        assert_eq!(run.code, Some(2));
    }
}

#[test]
fn host_affects_only_device_pass() {
    let align = |arguments: &str| {
        let run = run_target(&format!("--output json --host i686-linux-gnu {arguments}"), "");
        parse_output(&run)[0]["types"]["double"]["align"].clone()
    };
    assert_eq!(["spirv64", "amdgcn-amd-amdhsa -- -x hip"].map(align), [4, 4]);
    assert_eq!(["ps_6_2", "spirv-vulkan-compute", "aarch64-linux-gnu"].map(align), [8, 8, 8]);
}

#[test]
fn what_gcc_cannot_compile_follows_clang() {
    for query in ["spirv64", "ps_6_2", "x86_64-linux-gnu -- -x cl"] {
        let ask =
            |compiler| run_target(&format!("--output json --compiler {compiler} {query}"), "");
        assert_eq!(parse_output(&ask("gcc")), parse_output(&ask("clang")), "{query}");
    }
}

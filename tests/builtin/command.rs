use serde_json::Value;

use crate::support::{floatty, run};

fn run_queries(arguments: &[&str], input: &str) -> (Vec<Value>, Option<i32>) {
    let run = run(floatty().args(["builtin", "--output", "json"]).args(arguments), input);
    (run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), run.code)
}

#[test]
fn batch_continues_after_query_error() {
    let input = "\u{feff}pow(vec3<f16>, vec3<abstract-float>)\r\nsin(\n)\n\n  frexp ( vec3h )  \n\
                 textureLoad(texture_2d<f32>, vec2<i32>)\nsmoothStep(f32)\nbitcast<vec2h>(u32)";
    let (answers, code) = run_queries(&["wgsl"], input);
    assert_eq!((&answers[0]["name"], &answers[0]["result"]), (&"pow".into(), &"vec3<f16>".into()));
    assert!(answers[1]["error"].is_string() && answers[2]["error"].is_string());
    assert_eq!(answers[3]["result"], "__frexp_result_vec3_f16");
    assert!(answers[4]["error"].as_str().unwrap().contains("by name only"));
    assert!(answers[5]["error"].as_str().unwrap().contains("`smoothstep`"));
    assert_eq!(answers[6]["result"], "vec2<f16>");
    assert_eq!(code, Some(1));
}

#[test]
fn dxil_operation_parses_from_llvm_and_dxc_names() {
    let (answers, code) =
        run_queries(&["dxil", "--target", "ps_6_2", "Frac(half)", "Frc(half)"], "");
    for (answer, name) in answers.iter().zip(["Frac", "Frc"]) {
        assert_eq!((&answer["name"], &answer["result"]), (&name.into(), &"half".into()));
        assert_eq!(answer["opcode"], 22);
    }
    assert_eq!((answers.len(), code), (2, Some(0)));
}

use serde_json::{Value, json};

use crate::support::{floatty, run};

fn run_queries(arguments: &[&str], input: &str) -> (Vec<Value>, Option<i32>) {
    let options = ["lookup", "--output", "json", "--target", "x86_64-unknown-linux-gnu"];
    let run = run(floatty().args(options).args(arguments), input);
    (run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), run.code)
}

fn answer(arguments: &[&str]) -> Value {
    run_queries(arguments, "").0.remove(0)
}

#[test]
fn the_name_may_be_another_compilers_or_a_formats() {
    assert_eq!(answer(&["128", "--name", "_Float128"])["type"], "__float128");
    assert_eq!(answer(&["128", "--name", "f128"])["candidates"], json!(["__float128"]));
}

#[test]
fn ambiguous_query_lists_every_candidate() {
    assert_eq!(answer(&["128"])["candidates"], json!(["long double", "__float128"]));
    assert_eq!(
        answer(&["128", "--name", "real_t"])["candidates"],
        json!(["long double", "__float128"])
    );
    let both = json!(["_Complex long double", "_Complex __float128"]);
    assert_eq!(answer(&["256", "--complex"])["candidates"], both);
    assert_eq!(answer(&["256", "--name", "complex"])["candidates"], both);
}

#[test]
fn c_name_has_priority_unless_vocabulary_is_given() {
    assert_eq!(answer(&["double _Complex"])["type"], "_Complex double");
    assert_eq!(answer(&["long unsigned int"])["type"], "unsigned long");
    assert_eq!(answer(&["--vocabulary", "objc", "D"])["type"], "long double");
    assert_eq!(answer(&["--vocabulary", "cfnumber", "13"])["type"], "double");
    assert_eq!(answer(&["bfloat16"])["type"], "__bf16");
    let vector = answer(&["nxv8bf16"]);
    assert_eq!((&vector["lanes"], &vector["format"]), (&json!(8), &json!("bfloat")));
}

#[test]
fn a_c_name_may_be_a_typedef_or_qualified() {
    assert_eq!(answer(&["const double"])["type"], "double");
    assert_eq!(answer(&["_Float64x"])["type"], "long double");
    assert_eq!(answer(&["_Float128"])["type"], "__float128");
    assert_eq!(answer(&["float16"])["format"], "half");
    assert_eq!(answer(&["float16", "--", "-x", "cl"])["lanes"], 16);
    assert!(answer(&["double *"])["error"].is_string());
}

#[test]
fn c_vector_name_round_trips() {
    let names = "v3f32\n<4 x i1>\nfloat32x4_t\nfloat32x4x2_t\nsvfloat32x2_t\nvfloat32m1x2_t\n";
    for setting in ["x86_64-linux-gnu --compiler gcc", "thumbv6m-none-eabi", "riscv64", "ps_6_2"] {
        let types = |names: &str, vocabulary: &[&str]| -> String {
            let mut lookup = floatty();
            lookup.args(["lookup", "--output", "json", "--target"]).args(setting.split(' '));
            let answers = run(lookup.args(vocabulary), names).stdout;
            let ty = |line| serde_json::from_str::<Value>(line).unwrap()["type"].take();
            answers.lines().map(|line| ty(line).as_str().expect(line).to_owned() + "\n").collect()
        };
        let written = types(names, &[]);
        assert_eq!(types(&written, &["--vocabulary", "c"]), written);
    }
}

#[test]
fn gccs_float128_is_found_by_its_mangling() {
    assert_eq!(answer(&["g", "--compiler", "gcc"])["format"], "fp128");
}

#[test]
fn batch_continues_after_query_error() {
    let rejected = [
        "24",
        "0",
        "99999999999999999999",
        "64\tfloat",
        "32\tint",
        "64\tcomplex int",
        "64\t_Decimal64",
        "ppc_fp128",
        "128\t__ibm128",
        "v0f32",
        "<4 x>",
        "__é",
        "1é",
    ];
    let input = format!("\u{feff} 80 \r\n{}\n16 \t __bf16 \r\n", rejected.join("\n"));
    let (answers, code) = run_queries(&[], &input);
    assert_eq!(answers[0]["type"], "long double");
    assert!(answers[1..=rejected.len()].iter().all(|answer| answer["error"].is_string()));
    assert_eq!(answers[rejected.len() + 1]["format"], "bfloat");
    assert_eq!(code, Some(1));
}

#[test]
fn unsupported_input_encoding_is_named_in_error() {
    for (input, cause) in [(&b"32\r64\r"[..], "CR alone"), (b"\xff\xfe3\x002\0", "UTF-16")] {
        let run = run(floatty().arg("lookup"), input);
        assert_eq!((run.stdout.as_str(), run.code), ("", Some(2)));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

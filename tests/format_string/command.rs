//! `floatty printf` and `floatty scanf`.

use serde_json::{Value, json};

use crate::compilers::LINUX;
use crate::support::{floatty, run};

fn run_queries(arguments: &[&str], input: &str) -> (Vec<Value>, Option<i32>) {
    let (command, rest) = arguments.split_first().unwrap();
    let run = run(floatty().args([command, "--output", "json"]).args(rest), input);
    (run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), run.code)
}

#[test]
fn a_type_that_no_directive_takes_is_given_a_cast() {
    let problem = json!({
        "kind": "mismatch", "argument": 1, "expected": "double", "found": "__bf16",
        "fix": null, "cast": "double", "span": [0, 2],
        "message": "the format expects `double`, but the argument is `__bf16`",
    });
    let expected = (vec![json!({"ok": false, "problems": [problem]})], Some(1));
    assert_eq!(run_queries(&["printf", "--target", LINUX, "%f", "__bf16"], ""), expected);
}

#[test]
fn batch_reads_one_call_per_line_and_continues_after_error() {
    let input = "\u{feff}%f\tdouble *\r\n%d\tnothing\n\n %lf %s\t double * \tchar[8]\t\n%d";
    let (answers, code) = run_queries(&["scanf", "--target", LINUX], input);
    assert_eq!(answers[0]["problems"][0]["fix"], "%lf");
    assert!(answers[1]["error"].as_str().unwrap().contains("`nothing`"));
    assert_eq!((&answers[2]["ok"], &answers[3]["ok"]), (&json!(true), &json!(true)));
    assert_eq!(answers[4]["problems"][0]["kind"], "missing-argument");
    assert_eq!((answers.len(), code), (5, Some(1)));
}

#[test]
fn format_argument_may_contain_tabs_and_start_with_dash() {
    assert_eq!(run_queries(&["printf", "-%d\t%s", "int", "char *"], "").1, Some(0));
}

#[test]
fn long_double_abi_mismatch_is_only_a_warning() {
    let arguments = ["printf", "--target", LINUX, "%Lg", "long double", "--", "-mlong-double-64"];
    let (answers, code) = run_queries(&arguments, "");
    assert_eq!(answers[0]["warnings"][0]["kind"], "library-long-double");
    assert_eq!((&answers[0]["ok"], code), (&json!(true), Some(0)));
}

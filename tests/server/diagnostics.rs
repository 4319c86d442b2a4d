//! Diagnostics follow edits of sources and headers.

use serde_json::json;

use crate::client::{CORTEX_M, Client, PROMOTIONS};

const SCALE: &str = "#include \"real.h\"\nreal scale(real x) { return x * 0.1; }\n";
const NONE: [&str; 0] = [];

#[test]
fn diagnostics_follow_edits_of_a_file_that_was_never_saved() {
    let mut client = Client::start(&[CORTEX_M]);
    client.open("new/a.c", "/* é😀 */ int hot(float v) { return v > 36.6; }\r\n");
    assert_eq!(
        client.list_findings("new/a.c"),
        ["double-promotion v", "soft-double v", "soft-double v > 36.6"]
    );
    let cause = &client.get_diagnostics("new/a.c")[0]["relatedInformation"][0];
    assert_eq!(cause["location"]["range"], client.find_range("new/a.c", "36.6"));
    client.replace("new/a.c", "36.6", "36.6f");
    assert_eq!(client.list_findings("new/a.c"), NONE);
    client.replace("new/a.c", "36.6f", "1.1");
    assert_eq!(client.list_findings("new/a.c").len(), 3);
    client.close("new/a.c");
    assert_eq!(client.get_diagnostics("new/a.c").len(), 0);
}

#[test]
fn unsaved_header_affects_its_includer_until_it_is_closed() {
    let mut client =
        Client::start(&[PROMOTIONS, ("a.c", SCALE), ("real.h", "typedef double real;")]);
    client.open_file("a.c");
    client.open_file("real.h");
    assert_eq!(client.list_findings("a.c"), NONE);
    client.replace("real.h", "double", "float");
    assert_eq!(client.list_findings("a.c"), ["double-promotion x"]);
    client.close("real.h");
    assert_eq!(client.list_findings("a.c"), NONE);
}

#[test]
fn header_that_appears_or_changes_on_disk_is_read() {
    let mut client = Client::start(&[PROMOTIONS, ("a.c", SCALE)]);
    client.open_file("a.c");
    assert_eq!(client.list_findings("a.c"), ["unchecked \"real.h\""]);
    client.write_file("real.h", "typedef float real;");
    let event = json!({"uri": client.make_uri("real.h"), "type": 1});
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": [event]}));
    assert_eq!(client.list_findings("a.c"), ["double-promotion x"]);
    // Without any notification.
    client.write_file("real.h", "typedef double real;");
    assert_eq!(client.receive()["params"]["diagnostics"], json!([]));
}

#[test]
fn header_is_checked_through_a_source_that_includes_it() {
    let header = "static inline real half(real x) { return x * 0.3; }\n";
    let source = "typedef float real;\n#include \"half.h\"\n";
    let mut client = Client::start(&[PROMOTIONS, ("a.c", source), ("half.h", header)]);
    client.open_file("half.h");
    assert_eq!(client.list_findings("half.h"), ["double-promotion x"]);
    client.open("a.c", &source.replace("float", "double"));
    assert_eq!(client.list_findings("half.h"), NONE);
    // No source includes it now, so it is checked alone.
    client.replace("a.c", "#include", "// #include");
    assert_eq!(client.list_findings("half.h")[0], "unchecked real");
    client.close("a.c");
    assert_eq!(client.list_findings("half.h"), ["double-promotion x"]);
}

#[test]
fn unchecked_code_in_a_closed_header_is_reported_in_the_source() {
    let mut client =
        Client::start(&[PROMOTIONS, ("a.c", SCALE), ("real.h", "\n#include <absent.h>\n")]);
    client.open_file("a.c");
    let diagnostics = client.get_diagnostics("a.c");
    let message = diagnostics[0]["message"].as_str().unwrap();
    assert!(message.contains("real.h:2: ") && message.contains("absent.h"), "{message}");
}

#[test]
fn line_directive_does_not_move_a_diagnostic() {
    let mut client = Client::start(&[PROMOTIONS]);
    client.open("a.c", "#line 90\ndouble f(float x) { return x + 0.1; }\n#line 7 \"a.y\"\ndouble g(float y) { return y + 0.1; }");
    assert_eq!(client.list_findings("a.c"), ["double-promotion x", "double-promotion y"]);
}

#[test]
fn every_prefix_of_a_file_is_survived() {
    let source = "#include <math.h>\n#define K(x) ((x) * 0.1) /* é */\nfloat f(float v, char *s) {\n  s = \"😀\";\n  return K(sin(v));\n}\n";
    let mut client = Client::start(&[CORTEX_M]);
    client.open("a.c", "@");
    for character in source.chars() {
        client.replace("a.c", "@", &format!("{character}@"));
        client.list_findings("a.c");
    }
    client.replace("a.c", "@", "");
    client.open("b.c", source);
    assert!(!client.list_findings("b.c").is_empty());
    assert_eq!(client.list_findings("a.c"), client.list_findings("b.c"));
}

#[test]
fn more_documents_than_checkers_stay_up_to_date() {
    let mut client = Client::start(&[PROMOTIONS, ("real.h", "typedef double real;")]);
    let names = Vec::from_iter((0..12).map(|index| format!("{index}.c")));
    names.iter().for_each(|name| client.open(name, SCALE));
    assert_eq!(client.list_findings("0.c"), NONE);
    client.open("real.h", "typedef float real;");
    for name in &names {
        assert_eq!(client.list_findings(name), ["double-promotion x"], "{name}");
    }
}

#[test]
fn message_advises_only_an_edit_that_the_fixer_accepts() {
    let mut client = Client::start(&[CORTEX_M]);
    client.open(
        "a.c",
        "float f(long long n) { return n / 100.0; }\nfloat g(float x) { return x / 100.0; }",
    );
    let diagnostics = client.get_diagnostics("a.c");
    let [blocked, fixable] =
        [0, diagnostics.len() - 1].map(|index| diagnostics[index]["message"].to_string());
    assert!(
        blocked.contains("no fix: an integer operand") && !blocked.contains("100.0f"),
        "{blocked}"
    );
    assert!(fixable.contains("help: write `100.0f`"), "{fixable}");
}

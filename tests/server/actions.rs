//! Quick fixes, the action for all safe fixes, and suppression comments.

use serde_json::json;

use crate::client::{CORTEX_M, Client, PROMOTIONS};
use crate::support;

const SOURCE: &str = "/* é😀 */ float a(float x) { return x * 2.0; }\r\n\
    float b(float y) { return y * 0.1; }\r\nfloat c(float z) { return z / 4.0; }\r\n";
const GAIN_USER: &str = "#include \"gain.h\"\nfloat f(float x) { return GAIN(x); }\n";

#[test]
fn quick_fix_removes_its_finding_and_says_whether_it_is_safe() {
    let mut client = Client::start(&[PROMOTIONS]);
    client.open("a.c", SOURCE);
    let safe = client.find_action("a.c", "x * 2.0", "Fix").unwrap();
    assert_eq!(safe["isPreferred"], true);
    assert_eq!(safe["diagnostics"][0], client.get_diagnostics("a.c")[0]);
    client.apply_action(&safe);
    let unsafe_fix = client.find_action("a.c", "y * 0.1", "Fix").unwrap();
    assert!(unsafe_fix["title"].as_str().unwrap().ends_with("(unsafe: rounding can change)"));
    client.apply_action(&unsafe_fix);
    assert_eq!(client.text("a.c"), SOURCE.replace("2.0", "2.0f").replace("0.1", "0.1f"));
    assert_eq!(client.list_findings("a.c"), ["double-promotion z"]);
}

#[test]
fn fix_all_makes_the_edits_of_check() {
    let mut client = Client::start(&[CORTEX_M, ("a.c", SOURCE)]);
    client.open_file("a.c");
    let actions = client.list_actions("a.c", "/*", "source.fixAll");
    assert_eq!(actions.len(), 1);
    client.apply_action(&actions[0]);
    support::floatty().args(["check", "--fix"]).arg(client.make_path("a.c")).output().unwrap();
    assert_eq!(client.text("a.c"), std::fs::read_to_string(client.make_path("a.c")).unwrap());
    assert_eq!(client.text("a.c"), SOURCE.replace("2.0", "2.0f").replace("4.0", "4.0f"));
    assert_eq!(client.list_actions("a.c", "/*", "source").len(), 0);
}

#[test]
fn edits_have_the_version_of_their_document() {
    let mut client = Client::spawn(&[PROMOTIONS], &[]);
    client.initialize(json!({"workspace": {"workspaceEdit": {"documentChanges": true}}}));
    client.open("a.c", SOURCE);
    client.replace("a.c", "é", "e");
    let action = client.find_action("a.c", "x * 2.0", "Fix").unwrap();
    let expected = json!({"uri": client.make_uri("a.c"), "version": 2});
    assert_eq!(action["edit"]["documentChanges"][0]["textDocument"], expected);
}

#[test]
fn header_is_edited_if_every_includer_accepts_the_edit() {
    let other = GAIN_USER.replace(" f(", " g(");
    let mut client = Client::start(&[PROMOTIONS, ("a.c", GAIN_USER), ("b.c", &other)]);
    client.write_file("gain.h", b"\xef\xbb\xbf#define GAIN(v) ((v) * 0.3) /* \xb0C */\r\n");
    client.open_file("a.c");
    let action = client.find_action("a.c", "GAIN(x)", "Fix").unwrap();
    assert!(action["title"].as_str().unwrap().contains("(edits gain.h)"), "{action}");
    client.apply_action(&action);
    assert!(client.text("gain.h").starts_with("#define GAIN(v) ((v) * 0.3f) /*"));
    assert_eq!(client.list_findings("a.c").len(), 0);
}

#[test]
fn header_is_not_edited_if_another_includer_needs_double() {
    let header = ("gain.h", "#define GAIN(v) ((v) * 0.3)\n");
    let other = "#include \"gain.h\"\ndouble g(double x) { return GAIN(x); }\n";
    let mut client = Client::start(&[PROMOTIONS, header, ("a.c", GAIN_USER), ("b.c", other)]);
    client.open_file("a.c");
    assert_eq!(client.find_action("a.c", "GAIN(x)", "Fix"), None);
    client.write_file("b.c", other.replace("double", "float"));
    assert!(client.find_action("a.c", "GAIN(x)", "Fix").is_some());
    client.write_file("b.c", other);
    assert_eq!(client.find_action("a.c", "GAIN(x)", "Fix"), None);
    // The unsaved text of the other includer decides.
    client.open("b.c", &other.replace("double", "float"));
    assert!(client.find_action("a.c", "GAIN(x)", "Fix").is_some());
}

#[test]
fn suppression_comment_is_valid_wherever_the_line_starts() {
    let comment = "/* floatty: ignore[double-promotion] */";
    for (before, separator, after) in [
        ("\u{feff}", "\n", "double f(float x) { return x + 0.1; }\n"),
        ("double f(float x) {\r\n\t", "\r\n\t", "return x + 0.1;\r\n}"),
        ("double f(float x) { /* a\n b */ ", " ", "return x + 0.1; }"),
        ("double f(float x) { \\\n  ", " ", "return x + 0.1; }"),
        ("double f(float x) { return (0.1\n  ", "\n  ", "+ x); }"),
    ] {
        let mut client = Client::start(&[PROMOTIONS]);
        client.open("a.c", &format!("{before}{after}"));
        let action = client.find_action("a.c", after, "Suppress").unwrap();
        client.apply_action(&action);
        assert_eq!(client.text("a.c"), format!("{before}{comment}{separator}{after}"));
        assert_eq!(client.list_findings("a.c").len(), 0, "{before}");
    }
}

//! Length is not nesting: what is only long is read to its end.

use crate::{check, expr, in_function, repeat_numbered};

/// Past every limit on nesting, and past what a recursive walk could do on a test's stack.
const LONG: usize = 20_000;

/// The last line of each source has a finding, which shows that all before it was read.
#[track_caller]
fn assert_read(source: &str) {
    let source = format!("{source}\nint last(float f) {{ return f; }}\n");
    let run = check(&source, &["--output", "short"]);
    let last = format!("a.c:{}:", source.lines().count());
    assert!(run.stdout.contains(&last), "{source:.80}: {:.300}", run.stderr);
    assert!(!run.stdout.contains("unchecked"), "{source:.80}: {:.300}", run.stdout);
}

#[test]
fn table_of_a_million_elements_is_parsed() {
    assert_read(&format!("const char table[] = {{ {} }};", "1,".repeat(1_000_000)));
}

#[test]
fn literal_of_a_million_digits_is_parsed() {
    let run = expr(&format!("0.{}f", "3".repeat(1_000_000)));
    assert!(run.stdout.contains("0.33333334"), "{:.300}", run.stdout);
}

#[test]
fn sum_of_50_000_terms_is_fixed_whole() {
    let source = in_function(&format!("f = {}0.5;", "f + ".repeat(50_000)));
    let run = check(&source, &["--diff", "--unsafe-fixes"]);
    assert!(run.stdout.contains("f + 0.5f;"), "{:.300}", run.stderr);
}

#[test]
fn each_of_5000_branches_on_one_line_has_a_finding() {
    let source = in_function(&("if (i) i = f; else ".repeat(5000) + ";"));
    assert_eq!(check(&source, &["--output", "short"]).stdout.matches("float-to-int").count(), 5000);
    assert_eq!(check(&source, &[]).code, Some(1));
}

#[test]
fn long_lists_are_parsed() {
    assert_read(&repeat_numbered("float v@;", LONG));
    assert_read(&format!("enum {{ {} }};", repeat_numbered("e@,", LONG)));
    let (members, values) = (repeat_numbered("float m@;", LONG), repeat_numbered(".m@ = 1,", LONG));
    assert_read(&format!("struct {{ {members} }} s = {{ {values} }};"));
    assert_read(&in_function(&format!("printf({}{});", "\"%d\"".repeat(LONG), ", i".repeat(LONG))));
}

#[test]
fn long_parameter_lists_are_parsed() {
    let call = in_function(&format!("h({} 1);", "&f,".repeat(LONG)));
    assert_read(&format!("void h({} int last) {{}} {call}", repeat_numbered("float *p@,", LONG)));
    assert_read(&format!(
        "void h({} last) {} {{}}",
        repeat_numbered("p@,", LONG),
        repeat_numbered("int p@;", LONG)
    ));
}

#[test]
fn long_chains_are_parsed() {
    assert_read(&format!("typedef int t0; {}", repeat_numbered("typedef t@ t@+;", LONG)));
    assert_read(&format!(
        "{}#define M{LONG} 1\nint a = M0;",
        repeat_numbered("#define M@ M@+\n", LONG)
    ));
    let path = in_function(&format!("f = s{}->f;", "->next".repeat(LONG)));
    assert_read(&format!("struct s {{ struct s *next; float f; }} *s; {path}"));
    assert_read(&format!("#if {} 1\n#endif", "1 + ".repeat(LONG)));
}

#[test]
fn size_t_is_known_through_a_long_chain_of_typedefs() {
    let chain = repeat_numbered("typedef t@ t@+;", 100);
    let call = in_function("printf(\"%zf\", (t100)i);");
    let source = format!("typedef unsigned size_t; typedef size_t t0; {chain} {call}");
    assert!(check(&source, &["--diff", "--unsafe-fixes"]).stdout.contains("%zu"));
}

#[test]
fn format_of_many_pieces_in_braces_is_checked() {
    let format = format!("const char format[] = {{ {} \"%s\", }};", "\"a\" ".repeat(LONG));
    let run = check(&(format + &in_function("printf(format, i);")), &["--output", "short"]);
    assert!(run.stdout.contains("[format]"), "{:.300}", run.stdout);
}

#[test]
fn findings_in_one_macro_expansion_are_merged() {
    let source = format!("#define M {}\n{}", "i = f; ".repeat(LONG), in_function("M M"));
    assert_eq!(check(&source, &["--output", "short"]).stdout.matches("float-to-int").count(), 2);
}

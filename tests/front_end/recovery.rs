//! Error recovery: one problem for each cause, parsing continues, and no type is guessed.

use crate::read;

const AFTER: &str = "\ndouble after(float f) { return f; }";

/// Reads `broken` on line 1 and a good function on line 2.
#[track_caller]
fn assert_one_problem(broken: &str, message: &str) {
    let found = read(&format!("{broken}{AFTER}"));
    assert_eq!(found.problems, [format!("1: {message}")]);
    assert_eq!(found.conversions, ["2: float to double, Return, Evaluated"]);
}

#[test]
fn syntax_error_skips_only_its_statement() {
    assert_one_problem("void f(void) { int a = (1 + ; a++; }", "expected an expression, found `;`");
    assert_one_problem(
        "void f(int i) { for (i = ; i < 1; i++) { i--; } }",
        "expected an expression, found `;`",
    );
    assert_one_problem(
        "void f(int i) { if (i +) i = 1; else i = 2; }",
        "expected an expression, found `)`",
    );
    assert_one_problem(
        "void f(int i) { if (i { i = 1; } else { i = 2; } }",
        "expected `)`, found `{`",
    );
    assert_one_problem("int t[] = { 1, ), 3 }, *u = t;", "expected an expression, found `)`");
    assert_one_problem(
        "struct s { int a; int @; } v; int n = sizeof v;",
        "expected a name, found a stray character",
    );
    assert_one_problem("int f(int a, +) { return a; }", "expected a parameter, found `+`");
    assert_one_problem("}", "expected a declaration, found `}`");
}

#[test]
fn undeclared_name_is_reported_once() {
    assert_one_problem(
        "float f(float x) { return gain * x + gain * 0.5; }",
        "`gain` is not declared",
    );
    assert_one_problem(
        "real_t a; real_t *b; float f(void) { return (real_t)a * *b; }",
        "`real_t` is not declared",
    );
    assert_one_problem("void f(void) { EACH(int, 3) { } }", "`EACH` is not declared");
    assert_one_problem("float f(float x) { return root(x); }", "`root` is not declared");
}

#[test]
fn incomplete_type_is_reported_once() {
    assert_one_problem(
        "typedef struct s t; void f(t *a, const struct s *b) { a->x = b->y; a->x = sizeof *b; }",
        "`struct s` is incomplete",
    );
}

#[test]
fn missing_header_suppresses_undeclared_name_errors() {
    let found = read(
        "#include \"absent.h\"
        typedef struct { real_t gain; float bias; } filter;
        filter f = { 0.5, 0.1 };
        API status_t CALL step(handle_t *h, float x) {
            real_t y = (real_t)x * SCALE;
            log_value(\"%\" FORMAT, h->count);
            float size = sizeof(filter);
            double wide = x;
            return y * 0.5;
        }
        size_t count; extern size_t (length)(size_t *in);
        TASK(blink, argument) { float f = argument; }",
    );
    assert_eq!(found.problems.len(), 1, "{:?}", found.problems);
    assert!(found.problems[0].contains("absent.h"));
    assert_eq!(found.conversions, ["8: float to double, Initializer, Evaluated"]);
}

#[test]
fn system_header_error_is_reported_only_at_use() {
    let header = "#include \"system.h\"\n";
    assert_eq!(read(&format!("{header}double d = sound;")).problems, [""; 0]);
    assert_eq!(
        read(&format!("{header}double d = unreadable;")).problems,
        ["2: this expression depends on an invalid declaration in a system header"]
    );
}

#[test]
fn unexpected_end_of_file_is_reported() {
    let found = read("void f(int i) {\nif (i) {\ni++;");
    assert_eq!(found.problems, ["3: expected `}`, found the end of the input"]);
}

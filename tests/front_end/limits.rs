//! Long input is accepted, and nesting beyond the limit is rejected.

use crate::{Collector, read};

/// Unoptimized frames are large, and a test's own stack is small.
fn read_deep(source: String) -> Collector {
    let thread = std::thread::Builder::new().stack_size(32 << 20);
    thread.spawn(move || read(&source)).unwrap().join().unwrap()
}

fn in_function(body: &str) -> String {
    format!("void f(float f, int i, int *p) {{ {body} }}")
}

#[test]
fn long_input_does_not_count_as_nesting() {
    let long = |link: &str| link.repeat(5000);
    let bodies = [
        format!("f = {} 0.5;", long("f + ")),
        format!("f = {} 0.5;", long("i ? f : ")),
        format!("{} 0.5;", long("f = ")),
        format!("{} f = 0.5;", long("i, ")),
        format!("{} f = 0.5;", long("if (i) i++; else ")),
        format!("switch (i) {{ {} f = 0.5; }}", long("case 1: ")),
        format!("float t[] = {{ {} 0.5 }};", long("1.0f, ")),
    ];
    for body in bodies {
        let found = read(&in_function(&body));
        assert_eq!(found.problems, [""; 0], "{}", &body[..20]);
        assert!(found.conversions.last().unwrap().contains("double to float"), "{}", &body[..20]);
    }
}

#[test]
fn excessive_nesting_is_reported_once() {
    let nests = [
        ("i = ", "(", "1", ")"),
        ("i = ", "-", " 1", ""),
        ("i = ", "(int)", "1", ""),
        ("i = ", "sizeof ", "1", ""),
        ("i = ", "p[", "1", "]"),
        ("i = ", "i ? ", "1", " : 1"),
        ("i = ", "({", "1", ";})"),
        ("i = ", "__builtin_abs(", "1", ")"),
        ("i = ", "_Generic(1, int: ", "1", ")"),
        ("", "{", "", "}"),
        ("", "if (i) ", "i++", ""),
        ("", "for (;;) ", "i++", ""),
        ("int ", "*", "q", ""),
        ("int ", "(", "q", ")"),
        ("int q = ", "{", "1", "}"),
        ("", "struct { ", "int q", "; } q"),
        ("", "__typeof__(", "int", ")"),
        ("", "void g(", "int", ")"),
        ("", "void g(void) { ", "", "}"),
    ];
    for (start, open, core, close) in nests {
        let open = if open == "-" { "- " } else { open };
        let nest = |n| in_function(&format!("{start}{}{core}{};", open.repeat(n), close.repeat(n)));
        assert_eq!(read_deep(nest(300)).problems, [""; 0], "{open}");
        let expected = ["1: nesting exceeds the limit of 1000 levels"];
        assert_eq!(read_deep(nest(3000)).problems, expected, "{open}");
    }
}

#[test]
fn exponentially_growing_type_is_rejected() {
    let typedefs: String =
        (0..40).map(|n| format!("typedef void t{}(t{n} *, t{n} *);", n + 1)).collect();
    let problems = read(&format!("typedef int t0; {typedefs}")).problems;
    assert_eq!(problems[0], "1: the type exceeds the limit of 10000 nested types");
}

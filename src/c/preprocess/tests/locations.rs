//! Where tokens came from, and the pragmas in force at them.

use std::path::Path;

use super::{LINUX, Session, read, setup, text};

#[test]
fn macro_body_maps_to_call_site_and_argument_to_its_spelling() {
    let source = "#include <math.h>\n#define in(x) x * M_PI\n#define out(x) in(x) 1##x\n  out( 2 )";
    let mut session = Session::default();
    let output = read(&mut session, &setup("avr", &[], Path::new("")), text(source));
    let sources = &session.sources;
    let [.., two, star, pi, pasted] = output.tokens[..] else { panic!() };
    let [two, star, pi, pasted] = [two, star, pi, pasted].map(|token| token.location);

    assert_eq!(sources.line_column(sources.expansion_location(two)), (4, 8));
    assert_eq!(sources.line_column(sources.expansion_location(star)), (4, 3));
    assert_eq!(sources.line_column(sources.expansion_end(star)), (4, 11));
    assert_eq!(sources.line_column(sources.spelling(star).unwrap().0), (2, 17));
    assert_eq!(sources.spelling(pasted), None);
    let names: Vec<_> =
        sources.expansion_stack(pi).map(|used| sources.names.text(used.name)).collect();
    assert_eq!(names, ["M_PI", "in", "out"]);
    assert!(sources.is_spelled_in_system_header(pi) && !sources.is_in_system_header(pi));
    assert!(output.facts.macro_operator_operands.contains(&two));
}

#[test]
fn pragmas_are_pushed_and_popped() {
    let source = "#pragma pack(push, first, 2)\n#pragma pack(push, 1)\n#pragma GCC diagnostic ignored \"-Wformat\"\n\
        #pragma GCC diagnostic push\n_Pragma(\"clang diagnostic warning \\\"-Wall\\\"\") a\n\
        #pragma pack(pop, first)\n#pragma GCC diagnostic pop\nb";
    let mut session = Session::default();
    let output = read(&mut session, &setup(LINUX, &[], Path::new("")), text(source));
    let ([a, b], table) = (&output.tokens[..], &output.facts.pragmas) else { panic!() };
    assert_eq!([a, b].map(|token| table.get(token.pragmas).pack), [Some(1), None]);
    let warnings = |state| {
        std::iter::successors(table.get(state).warnings, |warning| {
            table.get(warning.earlier).warnings
        })
        .map(|warning| (session.sources.text(warning.flag), warning.enabled))
    };
    assert!(warnings(a.pragmas).eq([("all".into(), true), ("format".into(), false)]));
    assert!(warnings(b.pragmas).eq([("format".into(), false)]));
}

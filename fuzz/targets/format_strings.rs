//! A format and argument types, separated by tabs: each problem lies inside the call, and its fix
//! corrects the directive.

#![no_main]

use floatty::format_string::{Argument, Arguments, Family, Function, Kind};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((dialect, query)) = floatty_fuzz::dialect_and_text(input) else { return };
    let mut fields = query.split('\t');
    let format = fields.next().unwrap_or_default().as_bytes();
    let arguments: Vec<_> = fields.filter_map(|name| Argument::parse(dialect, name).ok()).collect();

    for family in [Family::Printf, Family::Scanf, Family::Quadmath] {
        for is_wide in [false, true] {
            let function = Function { is_wide, ..family.into() };
            let check = |format: &[u8]| {
                dialect.format_call(function, format, Arguments::Listed(&arguments))
            };
            for problem in check(format) {
                let span = problem.span.clone();
                assert!(
                    format.get(span.clone()).is_some() && problem.caret <= format.len(),
                    "{problem:?}"
                );
                assert!(!problem.to_string().is_empty());
                assert!(
                    !problem.points_at_argument()
                        || problem.argument.is_some_and(|n| n < arguments.len()),
                    "{problem:?}"
                );

                let Some(fix) = &problem.fix else { continue };
                let fixed = [&format[..span.start], fix.as_bytes(), &format[span.end..]].concat();
                let fixed_span = span.start..span.start + fix.len();
                let left = check(&fixed)
                    .into_iter()
                    // No fix can know which argument was meant.
                    .filter(|problem| problem.kind != Kind::RepeatedPosition)
                    .find(|problem| {
                        problem.span == fixed_span && problem.directive(&fixed).is_some()
                    });
                assert_eq!(left, None, "{function:?}: {problem:?}");
            }
        }
    }
});

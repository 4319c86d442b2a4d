//! A fixed program is still read whole, a second run changes nothing, and no promotion is new.

#![no_main]

use floatty::lint::{Report, Rule, Safety};
use floatty_fuzz::check;
use floatty_fuzz::program::Program;

libfuzzer_sys::fuzz_target!(|input: (u8, bool, Program)| {
    let (target, allows_unsafe, Program(source)) = input;
    let safety = if allows_unsafe { Safety::Unsafe } else { Safety::Safe };
    let report = |source| check::report(source, &[check::c_configuration(target)]).unwrap();
    let before = report(source.as_bytes());
    let Some(edits) = before.edits(safety).pop() else { return };
    assert!(edits.edits.iter().all(|edit| edit.safety <= safety && edit.before != edit.after));

    let fixed = edits.apply(source.as_bytes()).unwrap();
    let after = report(&fixed);
    let shown = String::from_utf8_lossy(&fixed);
    assert_eq!(count(&after, Rule::Unchecked), count(&before, Rule::Unchecked), "{shown}");
    assert!(
        count(&after, Rule::DoublePromotion) <= count(&before, Rule::DoublePromotion),
        "{shown}"
    );
    assert_eq!(after.edits(safety), [], "{shown}");
});

fn count(report: &Report, rule: Rule) -> usize {
    report.findings().iter().filter(|finding| finding.rule == rule).count()
}

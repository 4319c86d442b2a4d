//! Unsaved buffers, and invalidation of the headers that a checker has read.

use std::fs;
use std::sync::Arc;

use floatty::lint::{Checker, Rule, RuleSet};
use floatty::source::OverlayFileSystem;

use crate::harness::{X86_64, configuration};

#[test]
fn checker_sees_a_buffer_once_its_path_is_invalidated() {
    let directory = tempfile::tempdir().unwrap();
    let (source, header) = (directory.path().join("a.c"), directory.path().join("k.h"));
    let overlay = Arc::new(OverlayFileSystem::default());
    overlay.set_buffer(&source, *b"#include \"k.h\"\nint f(float x) { return x > K; }");
    let (mut checker, configuration) =
        (Checker::new().with_file_system(overlay.clone()), configuration(X86_64));
    let mut check = || {
        checker.invalidate(&header);
        let report = checker.check(&source, &[&configuration], RuleSet::default()).unwrap();
        Vec::from_iter(report.findings().iter().map(|finding| finding.rule))
    };
    assert_eq!(check(), [Rule::Unchecked]);
    fs::write(&header, "#define K 0.5f").unwrap();
    assert_eq!(check(), []);
    overlay.set_buffer(&header, *b"#define K 0.5");
    assert_eq!(check(), [Rule::DoublePromotion]);
    overlay.remove_buffer(&header);
    assert_eq!(check(), []);
}

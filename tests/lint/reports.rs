//! Causes, spans and merging.

use std::fs;

use floatty::lint::{CauseKind, Checker, Report, Rule, RuleSet};

use crate::harness::{CORTEX_M4F, X86_64, configuration, findings, report};

#[test]
fn findings_are_traced_to_one_cause() {
    let prelude = "#include <math.h>\n#define GAIN 0.1\n#define TURN (2 * M_PI)\n\
        double table[2]; float f, g; int i;\n";
    for (statements, kind, name, line) in [
        ("f = f * 0.1 * g + 0.2", CauseKind::Literal, "0.1", 5),
        ("f = f * GAIN; g *= GAIN", CauseKind::Macro, "GAIN", 2),
        ("f = f * TURN; g = TURN / g", CauseKind::Macro, "TURN", 3),
        ("f = 2.0 * TURN * g", CauseKind::Macro, "TURN", 3),
        ("f = sin(f) + g", CauseKind::Call, "sin", 5),
        ("f = (double)f * g", CauseKind::Cast, "", 5),
        ("f = 0.5 * table[i] + g; g = table[0]", CauseKind::Variable, "table", 4),
    ] {
        let text = format!("{prelude}void t(void) {{ {statements}; }}");
        let found = findings(&text, &[CORTEX_M4F], RuleSet::ALL);
        let cause = &found[0].cause;
        assert!(
            found.len() > 2 && found.iter().all(|finding| finding.cause == *cause),
            "{statements}"
        );
        assert_eq!((cause.kind, &*cause.name, cause.span.caret.line), (kind, name, line));
    }
}

#[test]
fn finding_names_its_types_and_macros() {
    let text = "#define HALF 0.1\n#define OUTER HALF\nfloat f = /* \u{e9} */ OUTER;\r\n";
    let [finding] = &findings(text, &[X86_64], RuleSet::ALL)[..] else { panic!() };
    assert_eq!(finding.types, Some(("double".into(), "float".into())));
    let macros =
        finding.macros.iter().map(|note| (&*note.name, note.span.as_ref().unwrap().caret.line));
    assert_eq!(Vec::from_iter(macros), [("HALF", 1), ("OUTER", 2)]);
    let snippet = &finding.span.snippet;
    assert_eq!(&*snippet.text, "float f = /* \u{e9} */ OUTER;");
    assert_eq!(&snippet.text[snippet.highlight()], "OUTER");
}

#[test]
fn targets_merge_in_any_order() {
    let text = "double t(double d, float f) { return d * f; }";
    let targets = [X86_64, CORTEX_M4F, "riscv32-unknown-elf", "avr"];
    let merged = |order: [usize; 4]| -> Report {
        order.into_iter().map(|n| report(text, &[targets[n]], RuleSet::ALL)).collect()
    };
    let found = merged([0, 1, 2, 3]).findings();
    assert_eq!(found, merged([3, 2, 0, 1]).findings());
    assert_eq!(found, findings(text, &targets, RuleSet::ALL));
    let summary: Vec<_> =
        found.iter().map(|finding| (finding.rule, finding.targets.len())).collect();
    assert_eq!(
        summary,
        [
            (Rule::SoftDouble, 2),
            (Rule::SoftFloat, 1),
            (Rule::DoublePromotion, 3),
            (Rule::SoftDouble, 2)
        ]
    );
    assert!(found[0].message.ends_with("calls `__aeabi_dmul`, `__muldf3`"));
}

#[test]
fn header_reached_by_two_names_is_one_file() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("inner")).unwrap();
    fs::write(directory.path().join("shared.h"), "int i = 1.5;").unwrap();
    let check = |(name, text): (&str, &str)| {
        let (name, targets) = (directory.path().join(name), [&configuration(X86_64)]);
        Checker::new().check_text(&name, text.as_bytes(), &targets, RuleSet::ALL).unwrap()
    };
    let sources = [("inner/b.c", "#include \"../shared.h\""), ("a.c", "#include \"shared.h\"")];
    let files = Report::from_iter(sources.map(check))
        .findings()
        .into_iter()
        .map(|finding| finding.span.file);
    assert_eq!(Vec::from_iter(files), [directory.path().join("shared.h").into()]);
}

#[test]
fn code_that_an_extension_guards_is_checked_or_reported() {
    let rules = |guard: &str, body: &str, target| -> Vec<_> {
        let text = format!("#ifdef {guard}\n{body}\n#endif\n");
        findings(&text, &[target], RuleSet::ALL).iter().map(|finding| finding.rule).collect()
    };
    let truncation = "int i = 1.5;";
    assert_eq!(rules("__BMI2__", truncation, X86_64), []);
    assert_eq!(rules("__BMI2__", truncation, "x86_64-linux-gnu -mbmi2"), [Rule::FloatToInt]);
    for (guard, header, target) in [
        ("__ARM_FEATURE_SVE2", "arm_sve", "aarch64-linux-gnu -mcpu=neoverse-v2"),
        ("__ARM_FEATURE_SME", "arm_sme", "aarch64-linux-gnu -mcpu=apple-m4"),
        ("__riscv_v_intrinsic", "riscv_vector", "riscv64-linux-gnu -march=rv64gcv"),
    ] {
        assert_eq!(rules(guard, &format!("#include <{header}.h>"), target), [Rule::Unchecked]);
    }
}

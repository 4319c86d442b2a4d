//! The lint rules, on C source.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use floatty::c::preprocess::Setup;
use floatty::dialect::Compiler::{Clang, Gcc};
use floatty::format_string::Argument;
use floatty::lint::{Checker, Configuration, Report, Rule, RuleSet, Safety};
use floatty::types::Integer;

use crate::compilers::{LINUX, SETTINGS, random_calls, setting};
use crate::oracle::{self, Setting};
use crate::support;

const X86_64: Setting = setting("x86_64", Clang, LINUX, "");
const CORTEX_M: Setting = setting("cortex-m", Clang, "thumbv7em-none-eabihf", "-fshort-enums");
const MSVC: Setting = setting("msvc", Clang, "x86_64-pc-windows-msvc", "");

fn report(text: &str, settings: &[Setting], rules: impl Into<RuleSet>) -> Report {
    let configure = |setting: &Setting| {
        let dialect = setting.dialect();
        let setup = Setup::new(&dialect, &[], Path::new(".")).unwrap();
        Configuration { dialect, setup, label: setting.name.into() }
    };
    let configurations: Vec<_> = settings.iter().map(configure).collect();
    let configurations: Vec<_> = configurations.iter().collect();
    let (path, mut checker) = (Path::new("<stdin>"), Checker::with_fixes());
    checker.check_text(path, text.as_bytes(), &configurations, rules.into()).unwrap()
}

/// A line and column for Clang; a line alone for GCC, whose columns we do not follow.
fn format_locations(setting: Setting, locations: impl Iterator<Item = (u32, u32)>) -> String {
    let location = |(line, column)| (line, if setting.compiler == Clang { column } else { 0 });
    let locations: BTreeSet<_> = locations.map(location).collect();
    locations.iter().map(|(line, column)| format!("{line}:{column}\n")).collect()
}

fn actual_locations(text: &str, setting: Setting) -> String {
    let findings = report(text, &[setting], Rule::Format).findings();
    assert_eq!(findings.iter().find(|finding| finding.rule != Rule::Format), None);
    format_locations(
        setting,
        findings.iter().map(|finding| (finding.span.caret.line, finding.span.caret.column)),
    )
}

fn compiler_locations(text: &str, setting: Setting) -> String {
    let run = support::run(setting.command().arg("-"), text);
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let warnings = run.stderr.lines().filter(|line| line.contains("[-Wformat"));
    let location = |warning: &str| {
        let mut numbers = warning.split(':').skip(1).map(|number| number.parse().unwrap());
        (numbers.next().unwrap(), numbers.next().unwrap())
    };
    format_locations(setting, warnings.map(location))
}

fn differences(name: &str, ours: &str, theirs: &str) -> Vec<String> {
    let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) =
        (ours.lines().collect(), theirs.lines().collect());
    let whose = |location| if ours.contains(location) { "only ours" } else { "only theirs" };
    ours.symmetric_difference(&theirs)
        .map(|location| format!("{name}:{location}: {}", whose(location)))
        .collect()
}

#[test]
fn format_locations_match_recordings() {
    let freestanding = setting("freestanding", Clang, LINUX, "-ffreestanding");
    let mut all = Vec::new();
    for sample in ["arguments", "functions", "strings"] {
        let path = support::repository(&format!("tests/format_string/samples/{sample}.c"));
        let text = fs::read_to_string(path).unwrap();
        for setting in [X86_64, CORTEX_M, MSVC, freestanding, setting("gcc", Gcc, LINUX, "")] {
            // GCC reports a problem at the string's definition, where we follow Clang.
            if (sample, setting.compiler) == ("strings", Gcc) {
                continue;
            }
            let name = format!("format_string/{sample}.{}.places", setting.name);
            let theirs = support::recording(&name, || compiler_locations(&text, setting));
            all.extend(differences(&name, &actual_locations(&text, setting), &theirs));
        }
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

#[test]
fn a_call_is_checked_only_where_the_compiler_checks_it() {
    let text = fs::read_to_string(support::repository("tests/format_string/samples/contexts.c"));
    let text = text.unwrap();
    for setting in [
        X86_64,
        setting("gcc", Gcc, LINUX, ""),
        setting("no-printf", Clang, LINUX, "-fno-builtin-printf"),
        setting("gcc-no-printf", Gcc, LINUX, "-fno-builtin-printf"),
    ] {
        let name = format!("format_string/contexts.{}.places", setting.name);
        let theirs = support::recording(&name, || compiler_locations(&text, setting));
        assert_eq!(actual_locations(&text, setting), theirs, "{name}");
    }
}

#[test]
#[ignore = "needs Clang 22 and GCC 16"]
fn format_locations_match_live_compilers_in_generated_files() {
    let mut all = Vec::new();
    for setting in SETTINGS.into_iter().filter(|setting| !setting.flags.contains("c++")) {
        let dialect = setting.dialect();
        let mut calls = random_calls(&dialect, 99, 2000);
        // The front end has no decimal types.
        calls.retain(|call| !call.types.iter().any(|name| name.starts_with("_Decimal")));
        let text = oracle::source(&dialect, &calls).0;
        let (ours, theirs) = (actual_locations(&text, setting), compiler_locations(&text, setting));
        all.extend(differences(setting.name, &ours, &theirs));
    }
    assert!(all.is_empty(), "{}", all.join("\n"));
}

const DECLARATIONS: &str = "typedef __WCHAR_TYPE__ wchar_t; typedef __SIZE_TYPE__ size_t; \
    typedef __INT64_TYPE__ int64_t; typedef __builtin_va_list va_list; \
    int printf(const char *, ...), sscanf(const char *, const char *, ...), \
    vprintf(const char *, va_list), wprintf(const wchar_t *, ...), \
    swscanf(const wchar_t *, const wchar_t *, ...), vswprintf(wchar_t *, size_t, const wchar_t *, va_list), \
    quadmath_snprintf(char *, size_t, const char *, ...); \
    int i; size_t size; int64_t wide; double d; long double big; char *s; wchar_t *w; va_list list;";

fn program(statements: &str) -> String {
    format!("{DECLARATIONS}\nvoid f(void) {{\n{statements};\n}}\n")
}

/// The default rules that report `statement`.
fn rules(statement: &str, setting: Setting) -> Vec<Rule> {
    let findings = report(&program(statement), &[setting], RuleSet::default()).findings();
    findings.iter().map(|finding| finding.rule).collect()
}

#[test]
fn wide_formats_are_checked_as_narrow_ones_are() {
    for wrong in [
        r#"wprintf(L"%g", big)"#,
        r#"wprintf(L"é" "%Lg", d)"#,
        r#"wprintf(L"%s", w)"#,
        r#"wprintf(L"\x125" "d", i)"#,
        r#"swscanf(w, L"%f", &d)"#,
        r#"vswprintf(w, 8, L"%y", list)"#,
    ] {
        assert_eq!(rules(wrong, X86_64), [Rule::WideFormat], "{wrong}");
    }
    assert_eq!(rules(r#"wprintf(L"%Lg %s %ls %lc", big, s, w, *w)"#, X86_64), []);
    assert_eq!(rules(r#"wprintf(L"%s %hs %S", w, s, s)"#, MSVC), []);
    assert_eq!(rules(r#"wprintf(L"%s", s)"#, MSVC), [Rule::WideFormat]);
}

#[test]
fn quadmath_snprintf_takes_one_q_directive_and_a_binary128() {
    let call = |rest| rules(&format!("quadmath_snprintf(s, 8, {rest})"), X86_64);
    for wrong in [r#""%Qg", d"#, r#""%Qg", big"#, r#""%g", d"#, r#""%Qg\n", 1.5Q"#, r#""%Qg""#] {
        assert_eq!(call(wrong), [Rule::QuadmathFormat], "{wrong}");
    }
    assert_eq!(call(r#""%+-#*.20Qe", i, 1.5Q"#), []);
}

#[test]
fn long_double_must_be_what_the_library_reads() {
    let uses = [
        r#"printf("%Lg", big)"#,
        r#"sscanf(s, "%Lf", &big)"#,
        r#"vprintf("%La", list)"#,
        r#"int __printf_chk(int, const char *, ...); __printf_chk(1, "%Lg", big)"#,
        r#"wprintf(L"%Le", big)"#,
    ];
    for (target, flags, is_misread) in [
        (LINUX, "-mlong-double-64", true),
        (LINUX, "-mlong-double-128", true),
        (LINUX, "-mlong-double-80", false),
        ("powerpc64le-linux-gnu", "-mlong-double-64", false),
        ("powerpc64le-linux-gnu", "-mabi=ieeelongdouble", false),
    ] {
        let expected = Vec::from_iter(is_misread.then_some(Rule::LibraryLongDouble));
        for statement in uses {
            assert_eq!(
                rules(statement, setting("", Clang, target, flags)),
                expected,
                "{target} {flags}"
            );
        }
    }
}

fn apply_fixes(statements: &str, settings: &[Setting], safety: Safety) -> String {
    let text = program(statements);
    let edits = report(&text, settings, RuleSet::default()).edits(safety);
    let edited =
        edits.first().map_or(text.clone().into(), |edit| edit.apply(text.as_bytes()).unwrap());
    let edited = String::from_utf8(edited).unwrap();
    edited.split_once("{\n").unwrap().1.strip_suffix(";\n}\n").unwrap().to_owned()
}

#[test]
fn a_corrected_directive_is_an_unsafe_fix() {
    for (before, after) in [
        (r#"printf("\t%d é %5.1Lf%%\n", size, d)"#, r#"printf("\t%zu é %5.1f%%\n", size, d)"#),
        (r#"swscanf(w, L"é %f", &d)"#, r#"swscanf(w, L"é %lf", &d)"#),
        (r#"const char f[] = "%d"; printf(f, d)"#, r#"const char f[] = "%f"; printf(f, d)"#),
        ("printf(\"a\\\n%d\", d)", "printf(\"a\\\n%f\", d)"),
    ] {
        assert_eq!(apply_fixes(before, &[X86_64], Safety::Unsafe), after);
        assert_eq!(apply_fixes(before, &[X86_64], Safety::Safe), before);
    }
}

#[test]
fn fix_must_be_valid_for_every_expansion_and_target() {
    let both = |statements| apply_fixes(statements, &[X86_64, CORTEX_M], Safety::Unsafe);
    let on_linux = apply_fixes(
        r#"printf("%lu", size)"#,
        &[X86_64, setting("i686", Clang, "i686-linux-gnu", "")],
        Safety::Unsafe,
    );
    assert_eq!(on_linux, r#"printf("%zu", size)"#);
    for kept in [
        // A microcontroller's C library may not support `z`.
        r#"printf("%lu", size)"#,
        r#"printf("%lu", sizeof(int) * 1UL)"#,
        r#"printf("%ld", wide)"#,
        r#"printf("%d", wide)"#,
        r#"printf("%" "d", d)"#,
        r#"const char f[] = "%d"; printf(f, d); printf(f, i)"#,
        r#"const char f[] = "%d"; printf(f, d); vprintf(f, list)"#,
        // The array has no room for a longer directive.
        r#"const char f[3] = "%d"; printf(f, big)"#,
        "#define SHOW(x) printf(\"%d\", x)\nSHOW(d); SHOW(i)",
    ] {
        assert_eq!(both(kept), kept);
    }
}

#[test]
fn a_corrected_directive_drops_a_width_of_zero() {
    let int = Argument::from(Integer::Int).pointer();
    let fixes = X86_64.dialect().scanf("%0f", &[int]).into_iter().filter_map(|problem| problem.fix);
    assert_eq!(fixes.collect::<Vec<_>>(), ["%d"]);
}

#[test]
fn a_corrected_directive_that_stores_nothing_has_no_position_or_length() {
    let gcc = setting("gcc", Gcc, LINUX, "").dialect();
    for format in ["%2$**1f", "%2$*1f", "%**1Lf"] {
        let fixes = gcc.scanf(format, &[]).into_iter().filter_map(|problem| problem.fix);
        assert_eq!(fixes.collect::<Vec<_>>(), ["%*1f"]);
    }
}

#[test]
fn an_unknown_conversion_does_not_make_the_next_one_a_repeat() {
    let gcc = setting("gcc", Gcc, LINUX, "").dialect();
    let problems = gcc.scanf("%] %d", &[Argument::from(Integer::Int).pointer()]);
    assert_eq!(problems.len(), 1, "{problems:?}");
}

//! What the compilers' diagnostics do not show: fixes, casts, spans, type names and costs.

use floatty::dialect::Compiler::{Clang, Gcc};
use floatty::dialect::Dialect;
use floatty::format_string::{Argument, Arguments, Family, Function, Kind, TypeNameError};
use floatty::types::{Integer, Real};

use crate::calls::Call;
use crate::compilers::{LINUX, SETTINGS, random_calls, setting};

fn clang(target: &'static str, flags: &'static str) -> Dialect {
    setting("", Clang, target, flags).dialect()
}

fn fix(dialect: &Dialect, call: &str) -> Option<String> {
    Call::parse(call).problems(dialect).remove(0).fix
}

#[test]
fn fixes_are_those_of_clang() {
    for (call, clangs) in [
        (r#"printf "%8.3Le",double"#, "%8.3e"),
        (r#"printf "%f",long double"#, "%Lf"),
        (r#"printf "%f",long"#, "%ld"),
        (r#"printf "%#08.3x",float"#, "%#08.3f"),
        (r#"printf "%+08.3f",size_t"#, "%08.3zu"),
        (r#"printf "%#08.3f",int"#, "%08.3d"),
        (r#"printf "%.3s",char"#, "%c"),
        (r#"printf "%s",enum e"#, "%u"),
        (r#"printf "%u",long"#, "%ld"),
        (r#"printf "%x",long"#, "%lx"),
        (r#"printf "%i",unsigned long"#, "%lu"),
        (r#"printf "%+d",unsigned long"#, "%+ld"),
        (r#"printf "%Lf",short"#, "%hd"),
        (r#"printf "%d",ptrdiff_t"#, "%td"),
        (r#"printf "%ls",char *"#, "%s"),
        (r#"printf "%qf",long double"#, "%Lf"),
        (r#"scanf "%f",double *"#, "%lf"),
        (r#"scanf "%5s",float *"#, "%5f"),
        (r#"scanf "%d",char[8]"#, "%7s"),
    ] {
        assert_eq!(fix(&clang(LINUX, ""), call).as_deref(), Some(clangs), "{call}");
    }
}

#[test]
fn fixes_cover_more_cases_than_clang() {
    for (call, fixed) in [
        (r#"printf "%d",void *"#, Some("%p")),
        (r#"printf "%s",wchar_t *"#, Some("%ls")),
        (r#"printf "%+08.3f",char *"#, Some("%8.3s")),
        (r#"printf "%c",_Bool"#, Some("%d")),
        (r#"printf "%2$-*1$.3d",int,double"#, Some("%2$-*1$.3f")),
        // An unbounded `%s` would overrun a lone `char`.
        (r#"scanf "%d",char *"#, Some("%hhd")),
        (r#"scanf "%l[a-z]",char *"#, Some("%[a-z]")),
        // Without its `*` the directive would take another argument.
        (r#"printf "%.*f",int,void *"#, None),
        (r#"printf "%n",int"#, None),
        (r#"scanf "%d",const int *"#, None),
    ] {
        assert_eq!(fix(&clang(LINUX, ""), call).as_deref(), fixed, "{call}");
    }
    assert_eq!(fix(&clang("spir64", "-x cl"), r#"printf "%f",float4"#).unwrap(), "%v4hlf");
}

#[test]
fn fix_or_cast_removes_the_problem() {
    let mut mended = 0;
    for setting in SETTINGS {
        let dialect = setting.dialect();
        for call in random_calls(&dialect, 5, 400) {
            for problem in call.problems(&dialect) {
                let (mut format, mut arguments) = (call.format.clone(), call.arguments(&dialect));
                match (&problem.fix, problem.kind) {
                    (Some(fix), _) => format.replace_range(problem.span.clone(), fix),
                    (_, Kind::Mismatch { cast: Some(ty), .. }) => {
                        arguments[problem.argument.unwrap()] = ty.into();
                    }
                    _ => continue,
                }
                let arguments = Arguments::Listed(&arguments);
                let left = dialect.format_call(call.family.into(), format.as_bytes(), arguments);
                let is_left = left.iter().any(|remaining| match problem.fix {
                    Some(_) => {
                        remaining.span.start == problem.span.start && remaining.fix.is_some()
                    }
                    None => remaining.caret == problem.caret && remaining.kind.name() == "mismatch",
                });
                assert!(!is_left, "{}: {call} became {format}: {left:?}", setting.name);
                mended += 1;
            }
        }
    }
    assert!(mended > 1000, "{mended}");
}

#[test]
fn a_floating_type_that_no_directive_takes_gets_a_cast() {
    let unpromoted = [Real::Float16, Real::BFloat16, Real::GnuFloat128];
    let interchange = [Real::Float32, Real::Float64, Real::Float32x, Real::Float64x];
    for (compiler, reals) in [(Clang, &unpromoted[..]), (Gcc, &unpromoted), (Gcc, &interchange)] {
        let dialect = setting("", compiler, LINUX, "").dialect();
        for (format, to) in
            [("%f", Real::Double), ("%-8.2a", Real::Double), ("%Lg", Real::LongDouble)]
        {
            for &real in reals {
                let problems = dialect.printf(format, &[real.into()]);
                let kind = Kind::Mismatch {
                    expected: to.into(),
                    found: real.into(),
                    cast: Some(to.into()),
                };
                assert_eq!((problems[0].kind, &problems[0].fix), (kind, &None));
            }
        }
    }
}

#[test]
fn a_correct_call_allocates_nothing() {
    for setting in SETTINGS {
        let dialect = setting.dialect();
        for call in
            random_calls(&dialect, 6, 100).iter().filter(|call| call.problems(&dialect).is_empty())
        {
            let arguments = call.arguments(&dialect);
            let check = || {
                let arguments = Arguments::Listed(&arguments);
                dialect.format_call(call.family.into(), call.format.as_bytes(), arguments);
            };
            assert_eq!(allocation_counter::measure(check).count_total, 0, "{call}");
        }
    }
}

#[test]
fn gaps_are_found_among_many_positions() {
    let (dialect, arguments) = (clang(LINUX, ""), vec![Integer::Int.into(); 1000]);
    let without = |gap| (1..=1000).rev().filter(move |&n| n != gap).map(|n| format!("%{n}$d"));
    assert_eq!(dialect.printf(without(0).collect::<String>(), &arguments), []);
    for gap in [1, 128, 129, 700, 1000] {
        let problems = dialect.printf(without(gap).collect::<String>(), &arguments);
        assert_eq!((problems[0].kind, problems[0].argument), (Kind::UnusedArgument, Some(gap - 1)));
    }
}

#[test]
fn any_bytes_give_spans_inside_the_format() {
    let mut rng = fastrand::Rng::with_seed(7);
    let alphabet = b"%%%%%$*.0199#+ -'hlLzwfIv[]^{},dsnQm\0\xc3\xa9";
    let arguments = [Real::Double.into(), Argument::from(Integer::Char).pointer()];
    for dialect in SETTINGS.map(|setting| setting.dialect()) {
        for family in [Family::Printf, Family::Scanf, Family::Quadmath].repeat(500) {
            let format: Vec<_> =
                (0..rng.u8(..12)).map(|_| *rng.choice(alphabet).unwrap()).collect();
            let arguments =
                if rng.bool() { Arguments::Listed(&arguments) } else { Arguments::VaList };
            for problem in dialect.format_call(family.into(), &format, arguments) {
                let is_inside = problem.span.start <= problem.caret
                    && problem.caret <= problem.span.end
                    && problem.span.end <= format.len();
                assert!(is_inside, "{}: {problem:?}", format.escape_ascii());
            }
        }
    }
}

#[test]
fn common_type_spellings_parse() {
    let dialect = clang(LINUX, "");
    let read = |name| Argument::parse(&dialect, name).map(|argument| argument.to_string());
    for (name, printed) in [
        ("unsigned", "unsigned int"),
        (" long unsigned  int ", "unsigned long"),
        ("char const*restrict", "const char *"),
        ("char *const *", "char *const *"),
        ("const char **", "const char **"),
        ("const double", "double"),
        ("char[8]", "char *"),
        ("char (*)[8]", "char (*)[8]"),
        ("int64_t", "long"),
        ("std::size_t", "unsigned long"),
        ("wchar_t *", "int *"),
        ("float complex", "_Complex float"),
        ("unsigned _BitInt(7)", "unsigned _BitInt(7)"),
        ("_Float64x", "long double"),
        ("struct point *", "struct point *"),
        ("_Float128", "__float128"),
        (
            "int __attribute__((vector_size(8)))",
            "__attribute__((__vector_size__(2 * sizeof(int)))) int",
        ),
    ] {
        assert_eq!(read(name).as_deref(), Ok(printed));
        assert_eq!(read(printed).as_deref(), Ok(printed));
    }
    for name in
        ["", "void", "int int", "long char", "unsigned float", "long size_t", "int *x", "int["]
    {
        assert_eq!(read(name), Err(TypeNameError::Malformed(name.into())));
    }
    assert_eq!(read("off_t"), Err(TypeNameError::UnknownName("off_t".into())));
    assert!(matches!(read("__ibm128"), Err(TypeNameError::Unavailable(_))));
}

#[test]
fn gcc_has_decimal_types_on_some_architectures_only() {
    let has =
        |target| Argument::parse(&setting("", Gcc, target, "").dialect(), "_Decimal64").is_ok();
    assert_eq!(["powerpc64le-linux-gnu", "arm-none-eabi"].map(has), [true, false]);
}

/// The results are those of GCC 15 for MinGW.
#[test]
fn gcc_on_windows_follows_msvcrt_unless_the_function_is_gnu() {
    let dialect = setting("", Gcc, "x86_64-w64-mingw32", "").dialect();
    let takes = |is_gnu, format: &str| {
        let function = Function { is_gnu, ..Family::Printf.into() };
        let arguments = Arguments::Listed(&[Integer::LongLong.into()]);
        dialect.format_call(function, format.as_bytes(), arguments).is_empty()
    };
    let formats = ["%lld", "%I64d", "%Id", "%zu", "%jd"];
    assert_eq!(formats.map(|format| takes(false, format)), [true, true, true, false, false]);
    assert_eq!(formats.map(|format| takes(true, format)), [true, false, false, true, true]);
}

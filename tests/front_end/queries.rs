//! Queries that exercise the parser, which must accept exactly those that Clang accepts.

use floatty::c::ExpressionParser;

use crate::{LINUX, dialect, support};

const C: &[&str] = &[
    "int *p; float f; p = f",
    "int *p; float f; (float)p",
    "int *p; float f; p + f",
    "int *p; int i; i = p",
    "int *p; p = 0",
    "int *p; _Bool b; b = p",
    "int *p; (long)p",
    "int *p; !p",
    "int *p; -p",
    "float f; *f",
    "float f; f[0]",
    "float f; f.x",
    "float f; f()",
    "float f; 1 = f",
    "float f; (f + 1)++",
    "float f; &(f + 1)",
    "const float f = 1; f = 2",
    "float a[2]; a = 0",
    "float a[2]; a[0] = 1",
    "float f; double f; f",
    "void v; 1",
    "__SIZE_TYPE__ n; n * __FLT_MAX__",
    "long float f; f",
    "unsigned double d; d",
    "long long long i; i",
    "float f; g",
    "float f; f f",
    "float f; f +",
    "struct s { float x; } v; v.x",
    "struct s { float x; } v; v.y",
    "struct s { float x; } v; v + 1",
    "struct s { float x; } v; float f; f = v",
    "float g(float); g(1, 2)",
    "float g(float); g(1)",
    "float f; __builtin_fabs(f, f)",
    "int i; __builtin_isnan(i)",
    "float f; __builtin_complex(f, f)",
    "float f; __builtin_complex(f, 1.0)",
    "struct s { float x : 3; } v; 1",
    "typedef float v __attribute__((vector_size(6))); v a; a",
    "typedef float v __attribute__((ext_vector_type(2))); v a; a.yx",
    "typedef float v __attribute__((ext_vector_type(2))); v a; a.z",
    "typedef float v __attribute__((ext_vector_type(4))); v a; a.xg",
    "typedef float v __attribute__((ext_vector_type(4))); v a; a.hi.s1",
    "typedef float v __attribute__((ext_vector_type(4))); v a; a.xx = 1",
    "typedef float v __attribute__((ext_vector_type(4))); v a; a.odd = a.xx",
];

const CXX: &[&str] = &[
    "double d; float(d)",
    "double d; static_cast<float>(d) + true",
    "using real = float; real r; real(1) * r",
    "float f; decltype(f * 2) g; g",
    "constexpr auto k = 0.5f; k * 2",
    "wchar_t w; char16_t c; w + c",
    "float f; _Static_cast<int>(f)",
];

fn clang_accepts(flags: &[&str], query: &str) -> char {
    let mut clang = support::clang();
    clang.args(["-fsyntax-only", "-w", &format!("--target={LINUX}")]).args(flags).arg("-");
    let (declarations, expression) = query.rsplit_once(';').unwrap();
    let run =
        support::run(&mut clang, format!("void f() {{ {declarations}; (void)({expression}); }}"));
    if run.code == Some(0) { 'y' } else { 'n' }
}

#[test]
fn query_is_rejected_exactly_when_clang_rejects_it() {
    let groups: [(&[&str], _); 2] = [(&["-x", "c"], C), (&["-x", "c++", "-std=c++23"], CXX)];
    let acceptances = support::recording("front_end/queries.txt", || {
        groups
            .iter()
            .flat_map(|(flags, all)| all.iter().map(|query| clang_accepts(flags, query)))
            .collect()
    });
    let mut acceptances = acceptances.chars();
    for (flags, all) in groups {
        let dialect = dialect(LINUX, flags);
        let mut queries = ExpressionParser::new(&dialect);
        for query in all {
            let result = queries.read(query).map(drop);
            assert_eq!(result.is_ok(), acceptances.next().unwrap() == 'y', "{query}: {result:?}");
        }
    }
}

#[test]
fn missing_header_does_not_affect_next_query() {
    let dialect = dialect(LINUX, &[]);
    let mut queries = ExpressionParser::new(&dialect);
    let mut error_message = |query| queries.read(query).err().map(|problem| problem.message);
    assert_eq!(error_message("#include <absent.h>\n1").unwrap(), "header `absent.h` not found");
    assert_eq!(error_message("float f; g").unwrap(), "`g` is not declared");
    assert_eq!(error_message("#include <float.h>\nFLT_MAX"), None);
}

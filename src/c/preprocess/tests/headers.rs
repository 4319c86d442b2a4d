//! The built-in headers.

use std::path::Path;

use crate::c::FrontEnd;
use crate::c::preprocess::Setup;
use crate::dialect::{Compiler, Dialect};
use crate::ir::{Problem, Tree, Visitor};
use crate::source::Sources;

use super::{Session, read, setup, support, text};

const COMMON: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp \
    signal stdalign stdarg stdatomic stdbit stdbool stdckdint stdcountof stddef stdint stdio stdlib string \
    threads time uchar wchar wctype unwind tgmath stdnoreturn";

const TARGETS: [(&str, &str); 8] = [
    ("x86_64-linux-gnu", "x86intrin cpuid quadmath omp"),
    ("x86_64-pc-windows-msvc", "immintrin"),
    ("i686-w64-mingw32", "mmintrin mm3dnow"),
    ("aarch64-apple-darwin", "arm_fp16 arm_neon arm_acle"),
    ("thumbv8m.main-none-eabihf", "arm_acle arm_cmse"),
    ("wasm32-wasip1", ""),
    ("riscv32-unknown-elf", ""),
    ("avr", ""),
];

pub(super) fn include_directives(headers: &str) -> String {
    headers.split_whitespace().map(|header| format!("#include <{header}.h>\n")).collect()
}

pub(super) fn preprocess(setup: &Setup, source: &str) -> String {
    let output = read(&mut Session::default(), setup, text(source));
    assert_eq!(output.problems, []);
    output.spellings.join(" ").replace(';', ";\n")
}

#[derive(Default)]
struct Problems(Vec<String>);

impl Visitor for Problems {
    fn expressions(&mut self, _: &Tree<'_>) {}

    fn problem(&mut self, problem: &Problem, sources: &Sources) {
        let (path, line) = sources.presumed_location(sources.expansion_location(problem.location));
        self.0.push(format!("{}:{line}: {problem}", path.display()));
    }
}

/// The first five problems.
pub(super) fn find_problems(dialect: &Dialect, setup: &Setup, source: &str) -> Vec<String> {
    let mut found = Problems::default();
    FrontEnd::new().read(dialect, setup, text(source), &mut found).unwrap();
    found.0.into_iter().take(5).collect()
}

const USES: &str = "
    _Static_assert(sizeof(sin(1.0f)) == sizeof(float) && sizeof(pow(1.0f, 2)) == sizeof(double), \"\");
    _Static_assert(sizeof(fabs(I)) == sizeof(float) && sizeof(sqrt(I)) == 2 * sizeof(float), \"\");
    _Static_assert(INT32_MAX == 2147483647 && UINT64_C(1) << 63 > 0 && USHRT_MAX == 65535, \"\");
    int f(atomic_int *a, float x) { assert(isnan(x)); return atomic_fetch_add(a, 1) + stdc_bit_width(1u); }
";

#[test]
fn builtin_headers_parse_on_every_target() {
    for (target, target_headers) in TARGETS {
        for (compiler, standard) in [(Compiler::Clang, "-std=gnu17"), (Compiler::Gcc, "-std=c23")] {
            let flags = [standard.to_string(), "-nostdinc".into()];
            let builder = Dialect::builder(target.parse().unwrap()).compiler(compiler);
            let dialect = builder.flags(&flags).build().unwrap();
            let setup = Setup::new(&dialect, &flags, Path::new("")).unwrap();
            let source = include_directives(target_headers) + &include_directives(COMMON) + USES;
            // Errors in system headers are suppressed, so this reads preprocessed text.
            let source = preprocess(&setup, &source);
            let problems = find_problems(&dialect, &Setup::bare(&dialect), &source);
            assert_eq!(problems, [""; 0], "{target} {compiler:?}");
        }
    }
}

/// Clang knows the library's prototypes and checks the `PRI` macros against the types.
#[test]
#[ignore = "needs Clang 22"]
fn clang_accepts_builtin_header_declarations() {
    let prints = "void g(void) { printf(\"%\" PRId64 \"%\" PRIu32 \"%\" PRIxPTR \"%\" PRIdMAX \"%\" PRIdFAST16, \
        (int64_t)0, (uint32_t)0, (uintptr_t)0, (intmax_t)0, (int_fast16_t)0); }";
    for (target, target_headers) in TARGETS {
        let source =
            include_directives(target_headers) + &include_directives(COMMON) + USES + prints;
        let source = preprocess(&setup(target, &["-nostdinc"], Path::new("")), &source);
        let flags = [
            "-fsyntax-only",
            "-xc",
            "-Werror=format",
            "-Werror=incompatible-library-redeclaration",
            "-",
        ];
        let run = support::run(support::clang().args(["-target", target]).args(flags), source);
        assert_eq!(run.code, Some(0), "{target}: {}", run.stderr);
    }
}

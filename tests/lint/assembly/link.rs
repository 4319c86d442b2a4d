//! A program that the three rules about `double` accept links no `double` routine.

use std::fs;

use floatty::dialect::Compiler::{Clang, Gcc};
use floatty::lint::Rule;

use super::build::{Build, CORTEX_M0_PLUS, CORTEX_M3, CORTEX_M4F, RV32, RV32F, parse_calls};
use super::soft_double_rules;

const FUNCTION_COUNT: usize = 600;

/// One line, so that function `n` is on line `n + 2`.
const DECLARATIONS: &str = "float f, x, y, get(void); volatile float v; double d, e; \
    long double ld; _Complex float z; _Bool b; short s; int i, c; unsigned u; long long ll; \
    unsigned long long ull; static const double half = 0.5; void print(int, ...), take(float); \
    double fabs(double), scale(double);";

/// A seeded source of expressions that are mostly `float`, with a `double` here and there.
struct Generator(u64);

impl Generator {
    fn choose<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        choices[(self.0 >> 33) as usize % choices.len()]
    }

    /// Replaces each `@` of `template` by an expression of at most `depth` operators.
    fn expand(&mut self, template: &str, depth: u32) -> String {
        const LEAVES: &[&str] = &[
            "x", "y", "x", "y", "x", "y", "v", "get()", "s", "i", "u", "b", "ll", "d", "half",
            "1.0", "2.0", "0.5", "3.0", "0.0", "0.1", "2.5f", "3", "1e300",
        ];
        const OPERATORS: &[&str] = &[
            "(@ + @)",
            "(@ - @)",
            "(@ * @)",
            "(@ / @)",
            "(@ > @)",
            "(@ == @)",
            "(c ? @ : @)",
            "(-@)",
            "(!@)",
            "(double)@",
            "(float)@",
            "(int)@",
            "fabs(@)",
            "(c++, @)",
            "@",
            "@",
            "@",
        ];
        let mut parts = template.split('@');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let template = self.choose(if depth == 0 { LEAVES } else { OPERATORS });
            text += &self.expand(template, depth.saturating_sub(1));
            text += part;
        }
        text
    }

    fn make_function(&mut self, index: usize) -> String {
        let statement = self.choose(&[
            "f = @",
            "f = @",
            "f = @",
            "f = @",
            "f *= @",
            "f -= @",
            "f /= @",
            "take(@)",
            "i = @",
            "i += @",
            "u = @",
            "b = @",
            "ll = @",
            "ull = @",
            "ld = @",
            "if (@) c = 0",
            "print(0, @)",
            "z = @ / z",
            "z *= @",
            "e = scale(@)",
            "i = __builtin_isnan(1.0f * @)",
            "i = __builtin_isless(x, @)",
        ]);
        format!("void test{index}(void) {{ {}; }}\n", self.expand(statement, 1 + index as u32 % 2))
    }
}

#[test]
#[ignore = "needs Clang 22, arm-none-eabi-gcc and riscv64-unknown-elf-gcc"]
fn clean_program_links_no_double_routine() {
    let builds = [
        Build::new(CORTEX_M4F, Gcc, "-O0"),
        Build::new(CORTEX_M4F, Gcc, "-Os"),
        Build::new(CORTEX_M4F, Gcc, "-O2"),
        Build::new(CORTEX_M4F, Gcc, "-Og"),
        Build::new(CORTEX_M4F, Clang, "-O0"),
        Build::new(CORTEX_M4F, Clang, "-O2"),
        Build::new(CORTEX_M3, Gcc, "-Os"),
        Build::new(CORTEX_M0_PLUS, Gcc, "-Os"),
        Build::new(RV32F, Gcc, "-Os"),
        Build::new(RV32, Gcc, "-O0"),
    ];
    let rules = soft_double_rules() | Rule::DoubleCall.into();
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("program.c");
    let mut failures = Vec::new();
    for (build, seed) in builds.into_iter().zip(1..) {
        let mut generator = Generator(seed);
        let mut functions = Vec::from_iter((0..FUNCTION_COUNT).map(|n| generator.make_function(n)));
        let write_program = |functions: &[String]| {
            fs::write(&file, format!("{DECLARATIONS}\n{}", functions.concat())).unwrap();
        };
        write_program(&functions);
        for (_, line) in build.run_floatty(&file, &[], rules).into_keys().rev() {
            functions.remove(line as usize - 2);
        }
        write_program(&functions);
        assert!(build.run_floatty(&file, &[], rules).is_empty());
        assert!(functions.len() > FUNCTION_COUNT / 5, "{build}: {} functions", functions.len());

        let linked = build.processor.list_linked_double_routines(&build.compile(&file, &[]));
        if !linked.is_empty() {
            let assembly = build.compile(&file, &["-g1".into()]);
            for ((_, line), routines) in parse_calls(&assembly, super::build::is_double_routine) {
                println!("{build}: {routines:?} in {}", functions[line as usize - 2].trim_end());
            }
            failures.push(format!("{build} links {linked:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs arm-none-eabi-gcc and riscv64-unknown-elf-gcc"]
fn float_routines_are_reported_exactly_where_they_link_double() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("program.c");
    for processor in [CORTEX_M0_PLUS, CORTEX_M3, CORTEX_M4F, RV32, RV32F] {
        let build = Build::new(processor, Gcc, "-Os");
        for statement in ["ll = f", "ull = f", "f = ll", "f = ull", "u = f", "z /= z + f", "z *= z"]
        {
            fs::write(&file, format!("{DECLARATIONS} void test(void) {{ {statement}; }}")).unwrap();
            assert_eq!(
                build.run_floatty(&file, &[], Rule::SoftDouble.into()).is_empty(),
                processor.list_linked_double_routines(&build.compile(&file, &[])).is_empty(),
                "{build}: {statement}"
            );
        }
    }
}

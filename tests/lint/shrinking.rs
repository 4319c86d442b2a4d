//! What each compiler already computes in `float`, against its assembly for a Cortex-M4F.

use std::process::Command;

use floatty::dialect::{ShrinkStage, ShrinkableForm};
use floatty::lint::Safety;

use crate::harness::{CORTEX_M4F, apply_fixes, configuration};
use crate::support::{clang, gcc, run};

#[test]
#[ignore = "needs Clang and arm-none-eabi-gcc"]
fn shrink_stages_match_the_generated_assembly() {
    use ShrinkableForm::*;
    let forms = [
        (Arithmetic, "return x * 3.0;"),
        (ArithmeticWithSideEffects, "return get() * 3.0;"),
        (Comparison, "return x > 0.5;"),
        (InexactEquality, "return x == 0.1;"),
        (IntegerComparison, "return c > 0.5;"),
        (Conditional, "return c ? x : 1.0;"),
        (AbsoluteValue, "return fabs(x);"),
        (SignChange, "return -(x * 3.0);"),
        (CopySign, "return copysign(x, get());"),
        (MathCall, "return floor(x);"),
        (ConditionalOperand, "return (c ? x : 0.0f) * 3.0;"),
        (Indirect, "double g = 0.5; return x * g;"),
        (FloatToInteger, "return (int)(double)x;"),
        (IntegerToFloat, "return (double)c;"),
        (IntegerToInteger, "return (int)(double)c;"),
    ];
    for name in ["clang", "gcc"] {
        let generator = configuration(&format!("{CORTEX_M4F} {name}")).dialect.code_generator();
        for (form, body) in forms {
            let uses_double = |level| {
                let mut compiler =
                    if name == "gcc" { Command::new("arm-none-eabi-gcc") } else { clang() };
                compiler.args((name == "clang").then_some("--target=arm-none-eabi"));
                compiler.args(
                    "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -S -o - -xc -".split(' '),
                );
                let source = format!(
                    "double fabs(double), floor(double), copysign(double, double); \
                    float get(void); float t(float x, int c) {{ {body} }}"
                );
                let built = run(compiler.arg(level), source);
                assert_eq!(built.code, Some(0), "{}", built.stderr);
                ["__aeabi_f2d", "__aeabi_i2d"].iter().any(|name| built.stdout.contains(name))
            };
            let expected = match (uses_double("-O0"), uses_double("-Os")) {
                (false, _) => ShrinkStage::FrontEnd,
                (true, false) => ShrinkStage::Optimizer,
                (true, true) => ShrinkStage::Never,
            };
            // The test below checks what distinguishes the first pass from the optimizer.
            let stage = match generator.shrink_stage(form) {
                ShrinkStage::FirstPass => ShrinkStage::Optimizer,
                stage => stage,
            };
            assert_eq!(stage, expected, "{name}: {body}");
        }
    }
}

const DECLARATIONS: &str = "float fabsf(float), sinf(float), sqrtf(float), floorf(float), \
    fmaxf(float, float), get(void); double fabs(double); volatile float v; \
    static inline float clamp(float x) { return x > 0 ? x : 0.0f; } \
    static inline float square(float x) { return x * x; }\n";

/// A function in which `statement` stands beside a multiply-add, so that a fix of it is safe only
/// if it leaves the generated code as it is.
fn make_function(index: usize, statement: &str) -> String {
    format!(
        "float test{index}(float x, float y, float *p, int i, short s, double d) \
        {{ float r = y; {statement}; return r + x * p[1]; }}\n"
    )
}

#[test]
fn calls_and_casts_are_simple_operands() {
    for operand in ["fabsf(x)", "sinf(x)", "(float)i", "get()", "(i ? x : 0.0f)", "(float)(i > 2)"]
    {
        let text = DECLARATIONS.to_owned() + &make_function(0, &format!("r = {operand} * 2.0"));
        let is_fixed = apply_fixes(&text, &[CORTEX_M4F], Safety::Safe).contains("2.0f");
        assert_eq!(is_fixed, !operand.contains(['?', '>']), "{operand}");
    }
}

#[test]
#[ignore = "needs GCC for x86-64 and arm-none-eabi-gcc"]
fn safe_fixes_beside_a_multiply_add_keep_the_generated_code() {
    let operands = "x; -x; p[i]; (x * y); (x + y); (x * i); v; get(); clamp(x); square(x); fabsf(x); \
        sinf(x); sqrtf(x); floorf(x); fmaxf(x, y); fmaxf(x, 0.0f); (float)i; (float)s; (float)d; \
        (float)(i & 1); (float)(i > 2); (float)!i; fabsf(i ? x : 0.0f); (i ? x : 0.0f); x++";
    let statements = "r = @ * 2.0; r = 3.0 * @; r = @ / 2.0; r = 1.0 / @; r = @ - 1.5; \
        r = @ > 0.5; r = i ? @ : 1.0; r = fabs(@)";
    let cases = operands.split("; ").flat_map(|operand| {
        statements.split("; ").map(move |statement| statement.replace('@', operand))
    });
    let functions = cases.enumerate().map(|(index, statement)| make_function(index, &statement));
    let before = DECLARATIONS.to_owned() + &functions.collect::<String>();
    let after = apply_fixes(&before, &[CORTEX_M4F], Safety::Safe);
    let edit_count = before.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
    assert!(edit_count > 100, "{edit_count} edits");

    let mut arm = Command::new("arm-none-eabi-gcc");
    arm.args(["-Os", "-mcpu=cortex-m4", "-mfloat-abi=hard"]);
    let mut x86 = gcc();
    x86.args(["-O3", "-mfma"]);
    for mut compiler in [arm, x86] {
        compiler.args(["-S", "-o-", "-fno-ipa-icf", "-xc", "-"]);
        let [old, new] = [&before, &after].map(|source| {
            let built = run(&mut compiler, source);
            assert_eq!(built.code, Some(0), "{}", built.stderr);
            Vec::from_iter(built.stdout.split("\ntest").skip(1).map(list_mnemonics))
        });
        let differences = (old.iter().zip(&new).zip(before.lines().skip(1)))
            .filter_map(|((old, new), source)| (old != new).then_some(source));
        assert_eq!(Vec::from_iter(differences), [""; 0], "{compiler:?}");
    }
}

/// The sorted mnemonics of a function. Registers, labels and order may differ for equal trees.
fn list_mnemonics(assembly: &str) -> Vec<String> {
    let instructions = assembly.lines().filter_map(|line| line.strip_prefix('\t'));
    let mnemonics = instructions.filter_map(|line| line.split_whitespace().next());
    let mut mnemonics =
        Vec::from_iter(mnemonics.filter(|name| !name.starts_with('.')).map(String::from));
    mnemonics.sort();
    mnemonics
}

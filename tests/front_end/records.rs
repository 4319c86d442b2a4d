//! The conversions reported to a visitor, with their conversion and evaluation contexts.

use crate::{LINUX, read, read_for};

fn collect_conversions(source: &str) -> Vec<String> {
    let found = read(source);
    assert_eq!(found.problems, [""; 0]);
    found.conversions
}

#[test]
fn conversions_record_their_context() {
    let source = "void fixed(double), varied(int, ...), old();
        double all(float f, double d) {
            d = f;
            double copy = f, list[] = {f};
            fixed(f);
            varied(0, f), old(f);
            d += f;
            if (f) return f;
            return d ? f : d;
        }";
    let expected = [
        "3: float to double, Assignment, Evaluated",
        "4: float to double, Initializer, Evaluated",
        "4: float to double, Initializer, Evaluated",
        "5: float to double, Argument, Evaluated",
        "6: float to double, Variadic, Evaluated",
        "6: float to double, Variadic, Evaluated",
        "7: float to double, Operand, Evaluated",
        "8: float to _Bool, Condition, Evaluated",
        "8: float to double, Return, Evaluated",
        "9: double to _Bool, Condition, Evaluated",
        "9: float to double, ConditionalBranch, Evaluated",
    ];
    assert_eq!(collect_conversions(source), expected);
}

#[test]
fn expressions_record_their_evaluation_context() {
    let source = "double s = 1.0f;
        void all(float f, double d) {
            if (0) d = f; else d = f;
            1 || (d = f);
            1 ? d : f * d;
            sizeof(f * d);
            _Generic(f, default: f * d, float: d);
            return;
            d = f;
            again: d = f;
        }";
    let contexts: Vec<_> = collect_conversions(source)
        .into_iter()
        .filter(|conversion| conversion.contains("to double"))
        .collect();
    let expected = [
        "1: float to double, Initializer, ConstantEvaluated",
        "3: float to double, Assignment, Dead",
        "3: float to double, Assignment, Evaluated",
        "4: float to double, Assignment, Dead",
        "5: float to double, Operand, UnreachableBranch",
        "6: float to double, Operand, Unevaluated",
        "7: float to double, Operand, Discarded",
        "9: float to double, Assignment, Dead",
        "10: float to double, Assignment, Evaluated",
    ];
    assert_eq!(contexts, expected);
}

#[test]
fn initializer_elements_convert_to_member_types() {
    let source = "struct s { int i; struct { float f[2]; long double l; }; } a[] = {
        1, 2.0,
        [1].l = 3.0,
        4.0 };";
    let expected = [
        "2: double to float, Initializer, ConstantEvaluated",
        "3: double to long double, Initializer, ConstantEvaluated",
        "4: double to int, Initializer, ConstantEvaluated",
    ];
    assert_eq!(collect_conversions(source), expected);
}

#[test]
fn flag_allows_implicit_function_declarations_in_c17() {
    let problems = |flags| read_for(LINUX, flags, "float f(void) { return other(); }").problems;
    assert_eq!(problems(&[]).len(), 1);
    assert_eq!(problems(&["-Wno-error=implicit-function-declaration"]), [""; 0]);
    assert_eq!(problems(&["-Wno-implicit-function-declaration", "-std=c23"]).len(), 1);
}

#[test]
fn c89_implicit_declarations_use_library_types_or_int() {
    let found = read_for(LINUX, &["-std=c89"], "f(x) float x; {\nx = sqrt(x);\nx = expect(); }");
    assert_eq!(found.problems, [""; 0]);
    let expected = [
        "2: float to double, Argument, Evaluated",
        "2: double to float, Assignment, Evaluated",
        "3: int to float, Assignment, Evaluated",
    ];
    assert_eq!(found.conversions, expected);
}

#[test]
fn microsoft_enumeration_is_always_int() {
    let source = "enum E { A = 0x100000001, B, C = 0xffffffff, D = 0x7fffffff, F };
        _Static_assert(sizeof(enum E) == 4 && A == 1 && B == 2 && C < 0 && F < 0, \"\");";
    assert_eq!(crate::read_for("x86_64-pc-windows-msvc", &[], source).problems, [""; 0]);
}

#[test]
fn weak_constant_is_not_folded() {
    let source =
        "const int n __attribute__((weak)) = 1; float f; double g(void) { return n ? 0.0 : f; }";
    assert!(collect_conversions(source).iter().all(|conversion| conversion.ends_with("Evaluated")));
    let strong = source.replace("__attribute__((weak))", "");
    assert!(
        collect_conversions(&strong)
            .iter()
            .any(|conversion| conversion.ends_with("UnreachableBranch"))
    );
}

//! Probes that run a real compiler.

use floatty::dialect::Compiler;
use floatty::types::{Integer, Real, Type, Vector, VectorKind};

use crate::case::{Case, Facts};

/// The only fact of a case that the compiler rejects.
pub const REJECTED: &str = "is refused";

/// Each expression is an integer constant.
pub const CONSTANTS: [(&str, &str); 4] = [
    ("eval method", "__FLT_EVAL_METHOD__"),
    ("max align", "__alignof__(struct aligned)"),
    ("short enums", "sizeof(enum small) == 1"),
    ("ms bitfields", "sizeof(struct mixed) > sizeof(long)"),
];

/// Its own errors, such as OpenCL's for a bit-field, must fall on no probe's line.
const PRELUDE: &str = "#line 100000
    struct aligned { char c __attribute__((aligned)); }; enum small { SMALL }; \
    struct mixed { char a : 1; long b : 1; };
    #ifdef cl_khr_fp16
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    #endif
    #line 1\n";

/// The types that the probes lay out, if the compiler has them.
pub fn types() -> impl Iterator<Item = Type> {
    use Integer::*;
    let integers = [Short, Int, Long, LongLong, Int128, BitInt(24), BitInt(64), BitInt(100)];
    let vector =
        |lanes| Vector { element: Real::Float.into(), lanes, kind: VectorKind::Gnu }.into();
    let scalars = Real::ALL.map(Type::from).into_iter().chain(integers.map(Type::from));
    scalars.chain([2, 4, 16].map(vector))
}

pub const POINTER: &str = "void *";
pub const VA_LIST: &str = "__builtin_va_list";

/// All that the tests ask of a compiler in one case.
pub fn ask(case: Case) -> Facts {
    let Some(mut facts) = macros(case) else {
        return Facts::from([(REJECTED.into(), String::new())]);
    };
    if case.has_host() {
        facts.clear();
    }
    probe_layouts(case, &mut facts);
    if !case.has_host() {
        probe_arithmetic(case, &mut facts);
    }
    if case.is_cross_gcc() {
        facts.retain(|name, _| is_unchanged_since_gcc_12(name));
    }
    facts
}

/// Whether GCC 12's `fact` is also valid for GCC 16, which has more macros, `_BitInt` and
/// arithmetic on `__bf16`.
pub fn is_unchanged_since_gcc_12(fact: &str) -> bool {
    let is_probe = fact.contains(' ') && !fact.contains("_BitInt") && !fact.contains("__bf16");
    is_probe || fact.ends_with("_TYPE__") && fact != "__CHAR8_TYPE__" || fact == "__CHAR_UNSIGNED__"
}

/// The predefined macros, unless the compiler rejects the case.
pub fn macros(case: Case) -> Option<Facts> {
    let run = case.run(&["-E", "-dM"], "");
    let mut macros = parse_macros(&run.stdout);
    // These only stand for builtins, and there are hundreds.
    macros.retain(|_, value| !value.starts_with("__builtin_"));
    (run.code == Some(0)).then_some(macros)
}

pub fn parse_macros(text: &str) -> Facts {
    let definitions = text.lines().filter_map(|line| line.strip_prefix("#define "));
    let pairs = definitions.map(|line| line.split_once(' ').unwrap_or((line, "")));
    pairs.map(|(name, value)| (name.into(), value.into())).collect()
}

/// Reads constants from the types that diagnostics print, so that no back end is needed.
fn probe_layouts(case: Case, facts: &mut Facts) {
    const BIAS: i64 = 2;
    let show = |constant: &str| format!("(void)((char (*)[({constant}) + {BIAS}])0 * 1);");
    let device = if case.has_host() { "__attribute__((device))" } else { "" };
    let function =
        |name: String, body: String| format!("{device} void {name}(void *data) {{ {body} }}");
    let layout = |ty: &str, usage: &str| {
        let shown = ["sizeof", "_Alignof", "__alignof__"].map(|ask| show(&format!("{ask}(T)")));
        let bodies = [&shown.concat(), usage].map(|body| format!("typedef {ty} T; {body}"));
        (format!("layout {ty}"), bodies)
    };
    let used = types().map(|ty| layout(&ty.to_string(), "T *p = (T *)data; *p = *p * *p;"));
    let unused = [POINTER, VA_LIST].map(|ty| layout(ty, ""));
    let constants =
        CONSTANTS.map(|(name, constant)| (name.into(), [show(constant), String::new()]));
    let probes: Vec<_> = used.chain(unused).chain(constants).collect();
    // A function that contains an error may go without later diagnostics, so a use gets its own.
    let lines = probes.iter().cloned().enumerate().map(|(index, (_, [shown, usage]))| {
        function(format!("show{index}"), shown) + &function(format!("use{index}"), usage) + "\n"
    });
    let limit: &[_] = if case.has_host() { &["-ferror-limit", "0"] } else { &[] };
    let source = PRELUDE.to_string() + &lines.collect::<String>();
    let stderr = case.run(&[&["-fsyntax-only"], limit].concat(), &source).stderr;
    for (index, (name, _)) in probes.into_iter().enumerate() {
        let location = format!("<stdin>:{}:", index + 1);
        let errors =
            stderr.lines().filter(|line| line.starts_with(&location) && line.contains("error: "));
        let numbers = errors.map(|error| {
            let digits = error.split_once("*)[")?.1.split_once(']')?.0;
            Some((digits.parse::<i64>().ok()? - BIAS).to_string())
        });
        let numbers: Option<Vec<_>> = numbers.collect();
        facts.insert(name, numbers.map_or("none".into(), |numbers| numbers.join(" ")));
    }
}

/// The types whose product is looked for in the assembly.
pub const STANDARD: [Real; 3] = [Real::Float, Real::Double, Real::LongDouble];

/// The types whose product is looked for in Clang's IR.
pub const HALVES: [(Real, &str); 2] = [(Real::Float16, "half"), (Real::BFloat16, "bfloat")];

/// Which products are instructions, and which 16-bit types have no excess precision.
fn probe_arithmetic(case: Case, facts: &mut Facts) {
    let has = |real: Real| facts[&format!("layout {real}")] != "none";
    let product = |real: Real| {
        format!("void product_{0}({real} *p) {{ p[0] = p[1] * p[2]; }}\n", real as usize)
    };
    let reals: Vec<_> = STANDARD.into_iter().filter(|&real| has(real)).collect();
    let halves: Vec<_> = HALVES.into_iter().filter(|half| has(half.0)).collect();
    let assembly =
        case.run(&["-S", "-o-"], &reals.iter().copied().map(product).collect::<String>());
    let is_native_code =
        !["; ModuleID", "OpCapability"].iter().any(|ir| assembly.stdout.contains(ir));
    let has_code = assembly.code == Some(0) && is_native_code;
    let in_hardware = |(real, stem): (Real, &str)| {
        let routines: &[_] = match facts[&format!("__{stem}_MANT_DIG__")].as_str() {
            "24" => &["mulsf3", "__aeabi_fmul", "__mspabi_mpyf"],
            "53" => &["muldf3", "__aeabi_dmul", "__mspabi_mpyd"],
            _ => &["mulxf3", "multf3", "mulkf3", "_Q_mul", "_Qp_mul", "__gcc_qmul"],
        };
        let is_call = routines.iter().any(|routine| assembly.stdout.contains(routine));
        (format!("hardware {real}"), (!is_call).to_string())
    };
    let named = STANDARD.into_iter().zip(["FLT", "DBL", "LDBL"]);
    let hardware: Vec<_> = named.filter(|real| has_code && has(real.0)).map(in_hardware).collect();
    facts.extend(hardware);
    if case.compiler == Compiler::Clang && !halves.is_empty() {
        let source: String = halves.iter().map(|half| product(half.0)).collect();
        let ir = case.run(&["-S", "-emit-llvm", "-O0", "-o-"], &source).stdout;
        for (real, format) in halves.into_iter().filter(|_| !ir.is_empty()) {
            let is_native = ir.lines().any(|line| line.contains("fmul") && line.contains(format));
            facts.insert(format!("native {real}"), is_native.to_string());
        }
    }
}

//! The generated queries. They depend only on a setting and on which types its compiler accepts.

use fastrand::Rng;
use floatty::dialect::{Compiler, Language};

use crate::dialects::{Depth, Setting};
use crate::nested;
use crate::oracle::Answer;

/// Declarations and one expression.
#[derive(Clone)]
pub struct Case {
    pub declarations: String,
    pub expression: String,
    pub extra: Extra,
}

/// What is asked beyond the type, the rejection and the variadic type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    Nothing,
    /// The format of the outermost operator, which is one of `+ - * /`.
    Evaluation,
    /// The bits of a static initializer.
    Bits,
}

impl Case {
    pub fn query(&self) -> String {
        format!("{}{}", self.declarations, self.expression)
    }

    pub fn constant(expression: String) -> Self {
        Self { declarations: String::new(), expression, extra: Extra::Bits }
    }
}

const C_SCALARS: &str = "_Bool, char, unsigned char, short, unsigned short, int, unsigned, long, \
    unsigned long, long long, unsigned long long, __int128, _BitInt(9), unsigned _BitInt(32), \
    __bf16, _Float16, __fp16, float, double, long double, __float128, __ibm128, __float80, \
    _Float32, _Float64, _Float128, _Float32x, _Float64x, _Complex short, _Complex int, \
    _Complex __bf16, _Complex __fp16, _Complex _Float16, _Complex float, _Complex double, \
    _Complex long double, _Complex __float128, _Complex _Float32, _Complex _Float128";
const CXX_SCALARS: &str = "bool, wchar_t, char8_t, char16_t, char32_t";
const OPENCL_SCALARS: &str =
    "bool, char, uchar, short, ushort, int, uint, long, ulong, half, float, double";
const HLSL_SCALARS: &str =
    "bool, int16_t, uint16_t, int, uint, int64_t, uint64_t, half, float, double";

/// An element, and the attribute that makes it a vector.
const C_VECTORS: &str = "float vector_size(16), float vector_size(8), double vector_size(16), \
    double vector_size(8), _Float16 vector_size(8), __bf16 vector_size(16), __fp16 vector_size(8), \
    _Float32 vector_size(16), char vector_size(16), short vector_size(8), int vector_size(16), \
    unsigned vector_size(16), long vector_size(16), float ext_vector_type(4), \
    float ext_vector_type(3), double ext_vector_type(2), _Float16 ext_vector_type(4), \
    int ext_vector_type(4), short ext_vector_type(4), float neon_vector_type(4), \
    int neon_vector_type(4)";
const OPENCL_VECTORS: &str =
    "char4, short4, int2, int4, uint4, long2, half4, float2, float3, float4, double2, double4";
const HLSL_VECTORS: &str = "bool3, int2, int3, uint3, int64_t3, half2, half3, float1, float3, \
    float4, double2, double3";

/// Constants beside a vector, whose value can decide.
const LANE_CONSTANTS: &str = "3, 200, -129, 2049, 70000u, 16777217, 3L, 0.5, 0.1, -0.5, 0.1f, 3.0L, \
    (1.0 / 4), (float)0.5, 1e10, (1 + 2)";

const BINARY: &str = "a + b, a - b, a * b, a / b, a % b, a & b, a | b, a << b, a >> b, a < b, \
    a >= b, a == b, a && b, c ? a : b, a ? b : b, a = b, a += b, a /= b, a &= b, a <<= b, (A)b";
const UNARY: &[&str] =
    &["a", "+a", "-a", "~a", "!a", "++a", "a--", "__real__ a", "__imag__ a", "(0, a)", "a ? 1 : 2"];

/// How many pairs of the other matrices a broad setting gets.
const SAMPLE_SIZE: usize = 250;

fn list(text: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    text.split(", ")
}

/// Gives each suite of cases to `ask`, which returns the compiler's answers.
pub fn for_each_suite(setting: &Setting, mut ask: impl FnMut(&str, &[Case]) -> Vec<Answer>) {
    let mut accepted = |suite, types: Vec<&'static str>| {
        let cases: Vec<_> = types.iter().map(|ty| unary("a", ty)).collect();
        let answers = types.into_iter().zip(ask(suite, &cases));
        answers.filter(|(_, answer)| answer.is_typed()).map(|(ty, _)| ty).collect::<Vec<_>>()
    };
    let (scalars, mut vectors) = candidates(setting.language);
    // GCC ignores the attributes of the other kinds, and declares a scalar.
    vectors.retain(|ty| setting.compiler == Compiler::Clang || ty.contains("vector_size"));
    let (scalars, vectors) = (accepted("scalars", scalars), accepted("vectors", vectors));
    let all = [scalars.as_slice(), &vectors].concat();
    let mut rng = Rng::with_seed(setting.seed);
    let mut suite = |name, mut cases: Vec<Case>, is_sampled| {
        if is_sampled && setting.depth == Depth::Broad {
            rng.shuffle(&mut cases);
            cases.truncate(SAMPLE_SIZE);
        }
        ask(name, &cases);
    };
    let unaries = UNARY.iter().flat_map(|form| all.iter().map(|ty| unary(form, ty)));
    suite("unary", unaries.collect(), true);
    suite("sums", matrix(list(BINARY).take(1), &scalars, &scalars, setting, 1), false);
    suite("scalar pairs", matrix(list(BINARY).skip(1), &scalars, &scalars, setting, 20), true);
    suite("vector, any", matrix(list(BINARY), &vectors, &all, setting, 20), true);
    suite("scalar, vector", matrix(list(BINARY), &scalars, &vectors, setting, 20), true);
    suite("vector, constant", with_constants(&vectors), true);
    if !setting.is_shader() {
        suite("bit-fields", bit_fields(), false);
    }
    let (literals, mut rng) = (nested::literals(setting), Rng::with_seed(!setting.seed));
    let answers = ask("literals", &literals);
    let typed = literals.iter().zip(answers).filter(|(_, answer)| answer.is_typed());
    let suffixes = nested::suffixes(typed.map(|(case, _)| case.expression.as_str()));
    let count = if setting.depth == Depth::Deep { 1500 } else { 120 };
    let mut generator = nested::Generator { rng: &mut rng, types: &scalars, suffixes: &suffixes };
    ask("nested", &(0..count).map(|_| generator.variable()).collect::<Vec<_>>());
    ask("constants", &(0..count).map(|_| generator.constant()).collect::<Vec<_>>());
}

fn candidates(language: Language) -> (Vec<&'static str>, Vec<&'static str>) {
    let (scalars, vectors) = match language {
        Language::C => (list(C_SCALARS).collect(), C_VECTORS),
        Language::Cxx => (list(CXX_SCALARS).chain(list(C_SCALARS).skip(1)).collect(), C_VECTORS),
        Language::OpenCl => (list(OPENCL_SCALARS).collect(), OPENCL_VECTORS),
        Language::Hlsl => (list(HLSL_SCALARS).collect(), HLSL_VECTORS),
        other => panic!("{other:?} is not tested"),
    };
    (scalars, list(vectors).collect())
}

/// Declares the typedef `name` as `ty`, and a variable of the same name in lower case.
fn declare(name: char, ty: &str) -> String {
    let variable = name.to_ascii_lowercase();
    match ty.rsplit_once(' ').filter(|(_, attribute)| attribute.contains("vector")) {
        Some((element, attribute)) => {
            format!("typedef {element} {name} __attribute__(({attribute})); {name} {variable}; ")
        }
        None => format!("{ty} {variable}; "),
    }
}

fn unary(form: &str, ty: &str) -> Case {
    Case { declarations: declare('A', ty), expression: form.into(), extra: Extra::Nothing }
}

/// Each form on each pair. A broad setting gets one row in `thinning`, to be sampled further.
fn matrix(
    forms: impl Iterator<Item = &'static str>,
    lefts: &[&str],
    rights: &[&str],
    setting: &Setting,
    row_stride: u32,
) -> Vec<Case> {
    let mut rng = Rng::with_seed(setting.seed);
    let mut cases = Vec::new();
    for form in forms {
        let is_arithmetic = form
            .split(' ')
            .nth(1)
            .is_some_and(|op| "+ - * / += /=".split(' ').any(|other| other == op));
        let extra = if is_arithmetic { Extra::Evaluation } else { Extra::Nothing };
        let condition = if form.starts_with('c') { "int c; " } else { "" };
        for (left, right) in
            lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)))
        {
            if setting.depth == Depth::Deep || rng.u32(..row_stride) == 0 {
                let declarations = [&declare('A', left), &declare('B', right), condition].concat();
                let has_typedef = declarations.contains(" A ");
                let expression = if has_typedef { form.into() } else { form.replace('A', left) };
                // A scalar's `+=` with a vector of one lane is done on vectors.
                let is_unwrapped =
                    form.contains('=') && !has_typedef && declarations.contains(" B ");
                let extra = if is_unwrapped { Extra::Nothing } else { extra };
                cases.push(Case { declarations, expression, extra });
            }
        }
    }
    cases
}

fn with_constants(vectors: &[&str]) -> Vec<Case> {
    let mut cases = Vec::new();
    for form in ["a * K", "K - a", "a < K", "a += K", "K << a", "a ? K : K", "a ? K : 1"] {
        for vector in vectors {
            cases.extend(list(LANE_CONSTANTS).map(|k| unary(&form.replace('K', k), vector)));
        }
    }
    cases
}

fn bit_fields() -> Vec<Case> {
    let mut cases = Vec::new();
    for field in ["unsigned f : 3", "unsigned f : 16", "unsigned long f : 32", "long long f : 32"] {
        cases.extend(["+s.f", "s.f + 1u", "s.f << 1", "s.f * 1.0f"].map(|expression| Case {
            declarations: format!("struct {{ {field}; }} s; "),
            expression: expression.into(),
            extra: Extra::Nothing,
        }));
    }
    cases
}

//! What each real floating type is to a compiler: its rank, its promotion and its arithmetic.

use crate::dialect::{Compiler, Dialect, EvalMethod, ExcessPrecision, Language, X87};
use crate::format::Format;
use crate::types::Real;

/// The formats that arithmetic in one type is rounded to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluation {
    /// At run time, for real and complex values.
    pub scalar: Format,
    /// At run time, for vectors.
    pub vector: Format,
    /// For literals and constant expressions.
    pub folding: Format,
}

impl Default for Evaluation {
    fn default() -> Self {
        Self { scalar: Format::Double, vector: Format::Double, folding: Format::Double }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RealRank {
    pub rank: (u32, usize),
    /// A bit for each type that this one has no common type with.
    incompatible_types: u16,
    pub is_storage_only: bool,
    /// What `-ffp-eval-method` turns an operand into.
    pub widened: Option<Real>,
    pub alias_of: Option<Real>,
    pub evaluation: Evaluation,
}

impl RealRank {
    pub fn all(dialect: &Dialect) -> [Self; Real::ALL.len()] {
        let minimum = match dialect.options().eval_method {
            Some(EvalMethod::Double) => Some(Real::Double),
            Some(EvalMethod::Extended) => Some(Real::LongDouble),
            Some(EvalMethod::Source) | None => None,
        };
        let incompatible_types = |real| {
            Real::ALL.into_iter().filter(move |&other| !have_common_type(dialect, real, other))
        };
        Real::ALL.map(|real| Self {
            rank: compute_rank(dialect, real),
            incompatible_types: incompatible_types(real).map(|other| 1 << other as u16).sum(),
            is_storage_only: is_storage_only(dialect, real),
            widened: minimum
                .filter(|&minimum| compute_rank(dialect, minimum) > compute_rank(dialect, real)),
            alias_of: find_alias_target(dialect, real),
            evaluation: compute_evaluation(dialect, real),
        })
    }

    pub fn has_common_type_with(&self, other: Real) -> bool {
        self.incompatible_types & (1 << other as u16) == 0
    }
}

/// Clang ranks by name alone. GCC ranks by precision, and breaks ties by name.
fn compute_rank(dialect: &Dialect, real: Real) -> (u32, usize) {
    use Real::*;
    let precision = dialect.format(real).precision();
    let (precision, order): (u32, &[Real]) = match (dialect.compiler(), dialect.language()) {
        (Compiler::Clang, _) => (0, &Real::ALL),
        (Compiler::Gcc, Language::Cxx) if dialect.format(LongDouble) == dialect.format(Double) => (
            precision,
            &[Float, Double, Float32x, Float64, LongDouble, Float80, GnuFloat128, Float64x],
        ),
        (Compiler::Gcc, Language::Cxx) => {
            (precision, &[Float, Double, GnuFloat128, Float80, LongDouble, Float32x, Float64x])
        }
        (Compiler::Gcc, _) => {
            (precision, &[Float32x, Float64x, Float80, Ibm128, Float, Double, LongDouble])
        }
    };
    (precision, order.iter().position(|&other| other == real).unwrap_or(order.len()))
}

fn have_common_type(dialect: &Dialect, a: Real, b: Real) -> bool {
    match (dialect.format(a), dialect.format(b)) {
        (Format::Fp128, Format::PpcFp128) | (Format::PpcFp128, Format::Fp128) => false,
        (Format::Half, Format::BFloat) | (Format::BFloat, Format::Half) => {
            (dialect.compiler(), dialect.language()) != (Compiler::Gcc, Language::Cxx)
        }
        _ => true,
    }
}

fn is_storage_only(dialect: &Dialect, real: Real) -> bool {
    match (real, dialect.language()) {
        (Real::Fp16 | Real::Half, Language::Hlsl) => !dialect.options().sixteen_bit_types,
        (Real::Fp16, Language::C | Language::Cxx) => !dialect.options().native_fp16,
        _ => false,
    }
}

fn find_alias_target(dialect: &Dialect, real: Real) -> Option<Real> {
    let is_long_double = dialect.format(real) == dialect.format(Real::LongDouble);
    match (dialect.compiler(), dialect.language(), real) {
        (_, Language::OpenCl | Language::Hlsl, Real::Fp16) => Some(Real::Half),
        (Compiler::Gcc, _, Real::Float80 | Real::Ibm128) if is_long_double => {
            Some(Real::LongDouble)
        }
        (Compiler::Gcc, _, Real::GnuFloat128)
            if is_long_double && dialect.target().triple().arch().is_powerpc() =>
        {
            Some(Real::LongDouble)
        }
        (Compiler::Gcc, Language::C, Real::GnuFloat128) => Some(Real::Float128),
        _ => None,
    }
}

fn compute_evaluation(dialect: &Dialect, real: Real) -> Evaluation {
    let (options, declared) = (dialect.options(), dialect.format(real));
    let has_excess = match real {
        Real::Float16 => !options.native_float16,
        Real::BFloat16 => !options.native_bfloat16,
        Real::Fp16 => dialect.compiler() == Compiler::Gcc,
        _ => false,
    };
    let wide = if has_excess { Format::Float } else { declared };
    let scalar = match (options.x87, wide) {
        (X87::ForAll, Format::Float | Format::Double) | (X87::ForDouble, Format::Double) => {
            Format::X86Fp80
        }
        _ => wide,
    };
    match (dialect.compiler(), options.excess_precision) {
        (Compiler::Clang, _) => Evaluation { scalar, vector: wide, folding: declared },
        (Compiler::Gcc, ExcessPrecision::Standard) => {
            Evaluation { scalar, vector: declared, folding: scalar }
        }
        (Compiler::Gcc, _) => Evaluation { scalar, vector: declared, folding: wide },
    }
}

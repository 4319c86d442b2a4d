//! The named behaviors in which languages and compilers differ.
//!
//! Only this module asks which compiler or language it is; the promotion rules read these fields.

mod conversion;
mod fields;
mod ranks;
mod reals;
mod rule;

pub use conversion::{Binary, Conversion};
pub(crate) use fields::*;
pub(crate) use ranks::Promotion;
#[cfg(test)]
pub(crate) use ranks::tabulated;
pub use rule::Rule;

use super::{Compiler, Dialect, Feature, Language, LaxVectors};
use crate::format::Format;
use crate::target::ArmProfile;
use crate::types::{Integer, Real};
use ranks::Ranks;

#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub ranks: Ranks,
    pub types: Types,
    pub operators: Operators,
    pub conversions: Conversions,
    pub vectors: Vectors,
    pub literals: Literals,
    pub folding: Folding,
    pub format_calls: FormatCalls,
}

impl Default for Policy {
    /// Clang's C, with no ranks.
    fn default() -> Self {
        use Integer::{Char, Int, Long, LongLong, Short};
        Self {
            ranks: Ranks::default(),
            format_calls: FormatCalls::CLANG,
            types: Types {
                has_vendor_complex: true,
                has_clang_vectors: true,
                has_bool_vectors: true,
                has_neon_vectors: true,
                has_bool_keyword: false,
                has_vector_template: false,
                accepts_c_reals: false,
            },
            operators: Operators {
                truth: Int,
                variadic_float: Real::Double,
                keeps_same_arms: false,
                allows_floating_condition: true,
                keeps_full_bit_fields: false,
                floating_remainder: false,
                chains_comparisons: false,
                increments_bool: true,
                decrements_bool: true,
                promotes_complex_integers: false,
                parts_keep_excess: false,
            },
            conversions: Conversions {
                drops_imaginary: true,
                casts_complex_to_real: true,
                stores_complex_in_bool: false,
                converts_unordered: true,
                assigns_quads: false,
                assigns_complex_quads: false,
                narrowing: Narrowing::Inexact,
            },
            vectors: Vectors {
                mixing: Mixing::ByRank,
                lax: LaxVectors::All,
                logic: Logic::ExtOnly,
                select: Select::ExtOnly,
                increments: LaxVectors::None,
                converts_arms: true,
                unwraps_one_lane: true,
                splats_bool: true,
                needs_literal: false,
                prefers_unsigned: false,
                masks: [LongLong, Long, Int, Short, Char],
                ext_masks: [Char, Short, Int, Long, LongLong],
            },
            literals: Literals {
                has_separators: false,
                has_imaginary: true,
                has_size: false,
                has_sized: false,
                has_half: false,
                has_interchange: false,
                has_extended: false,
                bit_precise: &["wb", "WB"],
                decimal_can_be_unsigned_long: false,
                oversized_decimal: Integer::UnsignedLongLong,
                long_long: LongLong,
                unsuffixed: Real::Double,
                long_double: Real::LongDouble,
                quad: Some(Real::GnuFloat128),
                double_is_float: false,
                has_library_imaginary: false,
                reads_single_as_double: true,
            },
            folding: Folding {
                wide_shift: WideShift::Clamped,
                rounds_integer_operands: false,
                signs_nan: false,
                is_pairwise: true,
                rounds_complex_once: false,
                math_calls: MathFolding::HostFormats,
            },
        }
    }
}

impl Policy {
    /// Everything in `dialect` is final, apart from its policy.
    pub(crate) fn new(dialect: &Dialect) -> Self {
        let mut policy = Self { ranks: Ranks::new(dialect), ..Self::default() };
        let (options, year) = (dialect.options(), dialect.standard().year);
        policy.types.has_bool_keyword = year >= 2023 || dialect.language() != Language::C;
        let is_microcontroller = dialect
            .processor
            .arm
            .is_some_and(|arm| matches!(arm.profile, ArmProfile::Baseline | ArmProfile::Mainline));
        policy.types.has_neon_vectors = !is_microcontroller || dialect.has_feature(Feature::Mve);
        policy.vectors.lax = options.lax_vectors;
        if dialect.target().triple().arch().is_powerpc() && dialect.pointer_layout().size == 8 {
            // These have AltiVec by default, whose extensions include this.
            policy.vectors.increments = LaxVectors::All;
        }
        policy.literals.has_separators = year >= 2023;
        policy.literals.has_sized = options.ms_extensions;
        policy.literals.decimal_can_be_unsigned_long = year < 1999;
        policy.literals.double_is_float = options.single_precision_constant;
        match dialect.language() {
            Language::C => {}
            Language::Cxx => policy.apply_cxx(year),
            Language::OpenCl => policy.apply_opencl(dialect),
            Language::Hlsl => policy.apply_hlsl(options.hlsl_version),
        }
        if dialect.compiler() == Compiler::Gcc {
            policy.apply_gcc(dialect);
        }
        policy
    }

    fn apply_cxx(&mut self, year: u16) {
        self.operators.truth = Integer::Bool;
        self.operators.keeps_same_arms = true;
        self.operators.increments_bool = year < 2017;
        self.operators.decrements_bool = false;
        self.conversions.drops_imaginary = false;
        self.conversions.converts_unordered = false;
        self.conversions.assigns_complex_quads = true;
        self.conversions.narrowing = if year < 2011 { Narrowing::Allowed } else { Narrowing::Any };
        self.vectors.logic = Logic::Any;
        self.vectors.select = Select::Any;
        self.vectors.unwraps_one_lane = false;
        self.literals.has_separators = year >= 2014;
        self.literals.has_size = true;
        self.literals.bit_precise = &["__wb", "__WB"];
    }

    fn apply_opencl(&mut self, dialect: &Dialect) {
        if !dialect.options().fp64_extension {
            self.operators.variadic_float = Real::Float;
            self.literals.double_is_float = true;
        }
        self.types.has_bool_vectors = false;
        self.operators.allows_floating_condition = false;
        self.vectors.mixing = Mixing::NeverNarrower;
        self.vectors.increments = LaxVectors::Integer;
        self.literals.has_half = true;
        self.folding.wide_shift = WideShift::Masked;
    }

    fn apply_hlsl(&mut self, version: u16) {
        self.apply_cxx(2011);
        self.types.has_vector_template = true;
        self.types.accepts_c_reals = true;
        self.conversions.narrowing = Narrowing::Allowed;
        self.operators.floating_remainder = true;
        self.vectors.mixing = Mixing::Elementwise;
        self.vectors.logic = if version < 2021 { Logic::Any } else { Logic::NotOnly };
        self.literals.has_half = true;
        self.literals.long_long = Integer::Long;
        self.literals.oversized_decimal = Integer::UnsignedLong;
        self.literals.unsuffixed = Real::Float;
        self.literals.long_double = Real::Double;
    }

    fn apply_gcc(&mut self, dialect: &Dialect) {
        use Integer::{Int, Long, LongLong, Short, SignedChar};
        let (standard, is_cxx) = (dialect.standard(), dialect.language() == Language::Cxx);
        let has_gnu_suffixes = standard.gnu || !is_cxx || standard.year < 2011;
        self.format_calls = FormatCalls::GCC;
        self.types.has_vendor_complex = false;
        self.types.has_clang_vectors = false;
        self.operators.promotes_complex_integers = is_cxx;
        self.operators.parts_keep_excess = is_cxx;
        if let Narrowing::Any = self.conversions.narrowing {
            self.conversions.narrowing = Narrowing::OfConstants;
        }
        self.conversions.stores_complex_in_bool = true;
        self.vectors.splats_bool = is_cxx;
        self.vectors.needs_literal = !is_cxx;
        self.vectors.prefers_unsigned = is_cxx;
        self.operators.keeps_full_bit_fields = true;
        self.operators.chains_comparisons = true;
        self.conversions.casts_complex_to_real = !is_cxx;
        self.conversions.converts_unordered = true;
        self.conversions.assigns_quads = true;
        self.conversions.assigns_complex_quads = true;
        self.vectors.mixing = Mixing::BySize;
        self.vectors.increments = LaxVectors::All;
        self.vectors.converts_arms = false;
        self.vectors.unwraps_one_lane = false;
        self.vectors.masks = [Int, SignedChar, Short, Long, LongLong];
        self.literals.has_imaginary = has_gnu_suffixes;
        self.literals.has_sized = false;
        self.literals.has_interchange = true;
        self.literals.has_library_imaginary = is_cxx && standard.year >= 2014;
        self.literals.has_extended = has_gnu_suffixes;
        self.literals.reads_single_as_double = false;
        self.literals.quad = match dialect.format(Real::LongDouble) {
            _ if !has_gnu_suffixes => None,
            Format::Fp128 => Some(Real::LongDouble),
            _ => dialect
                .has_real_type(Real::GnuFloat128)
                .then(|| self.ranks.canonical(Real::GnuFloat128)),
        };
        self.literals.oversized_decimal =
            if dialect.has_integer(Integer::Int128) { Integer::Int128 } else { LongLong };
        if is_cxx {
            self.literals.bit_precise = &[];
            self.vectors.logic = Logic::Separately;
        } else {
            self.vectors.select = Select::Never;
        }
        self.folding = Folding {
            wide_shift: WideShift::ShiftedOut,
            rounds_integer_operands: !is_cxx && standard.year < 2011,
            signs_nan: true,
            is_pairwise: false,
            rounds_complex_once: true,
            math_calls: MathFolding::AnyFormat,
        };
    }
}

//! The behaviors, by name.

use crate::dialect::LaxVectors;
use crate::types::{Integer, Real};

/// Which derived types can be declared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Types {
    /// `_Complex` goes with `__float128`, `__ibm128` and `_BitInt`.
    pub has_vendor_complex: bool,
    /// There are `ext_vector_type`, lanes of `_BitInt`, and any number of lanes.
    pub has_clang_vectors: bool,
    pub has_bool_vectors: bool,
    pub has_neon_vectors: bool,
    /// `bool` is a keyword.
    pub has_bool_keyword: bool,
    /// A vector is spelled `vector<T, N>`.
    pub has_vector_template: bool,
    /// `_Float16`, `__fp16` and `long double` are accepted, though they are not the language's.
    pub accepts_c_reals: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operators {
    /// The type of a comparison.
    pub truth: Integer,
    /// What a variadic `float` becomes.
    pub variadic_float: Real,
    /// `?:` does not promote two arms of one type.
    pub keeps_same_arms: bool,
    /// The condition of `?:` may be floating.
    pub allows_floating_condition: bool,
    /// A bit-field as wide as its type is promoted as that type is.
    pub keeps_full_bit_fields: bool,
    /// `%` takes floating types narrower than `double`.
    pub floating_remainder: bool,
    /// `a < b < c` is accepted.
    pub chains_comparisons: bool,
    pub increments_bool: bool,
    pub decrements_bool: bool,
    /// The usual arithmetic conversions promote the parts of a complex integer.
    pub promotes_complex_integers: bool,
    /// `__real__` and `__imag__` of a value with excess precision have the wider type.
    pub parts_keep_excess: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conversions {
    /// A complex value converts implicitly to a real type.
    pub drops_imaginary: bool,
    pub casts_complex_to_real: bool,
    /// A compound assignment may put a complex result in a `bool` even so.
    pub stores_complex_in_bool: bool,
    /// Half and bfloat convert to each other, and so do binary128 and double-double.
    pub converts_unordered: bool,
    /// Binary128 and double-double convert implicitly.
    pub assigns_quads: bool,
    /// They do where either side is complex.
    pub assigns_complex_quads: bool,
    pub narrowing: Narrowing,
}

/// The narrowing that is rejected in braces or, in C, of a `constexpr` object's initializer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Narrowing {
    Allowed,
    /// Any change of a constant's value.
    Inexact,
    /// As `Any`, but only of a constant.
    OfConstants,
    /// Any that the types allow, but a floating constant may be rounded.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    pub mixing: Mixing,
    pub lax: LaxVectors,
    pub logic: Logic,
    pub select: Select,
    /// The vectors that `++` takes.
    pub increments: LaxVectors,
    /// An arm of `?:` is converted to match a vector arm.
    pub converts_arms: bool,
    /// A vector of one lane converts implicitly to a scalar of its size.
    pub unwraps_one_lane: bool,
    pub splats_bool: bool,
    /// A scalar counts as constant only if it is a bare literal or an integer constant expression.
    pub needs_literal: bool,
    /// Of two vectors that differ in sign alone, the unsigned one gives the type, not the left.
    pub prefers_unsigned: bool,
    /// The elements of a mask, in order of preference.
    pub masks: [Integer; 5],
    pub ext_masks: [Integer; 5],
}

impl Vectors {
    #[inline]
    pub fn are_elementwise(&self) -> bool {
        self.mixing == Mixing::Elementwise
    }
}

/// How a vector combines with an operand of another type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mixing {
    /// A scalar fits a lane by its rank, or a constant by its value.
    ByRank,
    /// A scalar fits a lane by its size, or a literal by its value; lanes match by size too.
    BySize,
    /// A scalar never outranks the element, whatever its value.
    NeverNarrower,
    /// Elements convert as scalars do, and lanes are dropped.
    Elementwise,
}

/// The vectors that `!`, `&&` and `||` take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    ExtOnly,
    Any,
    /// Any, and each operand is tested by itself.
    Separately,
    /// `!` takes any, and the other two none.
    NotOnly,
}

/// The vectors that can be the condition of `?:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Select {
    Never,
    ExtOnly,
    Any,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Literals {
    pub has_separators: bool,
    pub has_imaginary: bool,
    /// `z` and `uz`.
    pub has_size: bool,
    /// Microsoft's `i8` to `i64`.
    pub has_sized: bool,
    /// `h`.
    pub has_half: bool,
    /// `f32`, `bf16` and related ones.
    pub has_interchange: bool,
    /// `w`.
    pub has_extended: bool,
    /// The suffixes of `_BitInt`.
    pub bit_precise: &'static [&'static str],
    pub decimal_can_be_unsigned_long: bool,
    /// The type of a decimal integer that only an unsigned `long long` can represent.
    pub oversized_decimal: Integer,
    /// The type that `ll` names.
    pub long_long: Integer,
    /// The type of a floating literal without a suffix.
    pub unsuffixed: Real,
    /// The type that a floating `l` names.
    pub long_double: Real,
    /// The type that `q` names.
    pub quad: Option<Real>,
    /// A `double` literal is a `float`.
    pub double_is_float: bool,
    /// The suffixes of `std::complex`, `i`, `if` and `il`, are exempt from that and from excess
    /// precision.
    pub has_library_imaginary: bool,
    /// Such a literal is rounded to `double` on its way.
    pub reads_single_as_double: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Folding {
    pub wide_shift: WideShift,
    /// An integer operand is rounded to the common type before it gains excess precision.
    pub rounds_integer_operands: bool,
    /// An invalid product or quotient has the sign that a valid one would.
    pub signs_nan: bool,
    /// Double-double is added and multiplied part by part, and converts by its high part alone.
    pub is_pairwise: bool,
    /// Each part of a complex product or quotient is rounded once.
    pub rounds_complex_once: bool,
    pub math_calls: MathFolding,
}

/// Which calls of `math.h` with constant arguments an optimizing build computes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MathFolding {
    /// Those in any format that do not depend on the dynamic rounding mode.
    AnyFormat,
    /// Those in `float` and `double` except `scalbn`; also `fma` and `fmod` in any IEEE format.
    HostFormats,
}

/// What a constant shift does with a count that is negative, or the width or more.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WideShift {
    /// The count is taken modulo the width.
    Masked,
    /// The count stops at the last bit, and a negative one shifts the other way.
    Clamped,
    /// Every bit is shifted out, and a negative count is not folded.
    ShiftedOut,
}

/// Which calls the compiler checks against their format string, and how.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "check"), expect(dead_code, reason = "only the `format` rule reads it"))]
pub(crate) struct FormatCalls {
    /// A string literal counts as `const`, although its type in C is not.
    pub literals_are_const: bool,
    /// A call through `*pointer` is checked.
    pub checks_dereferenced_callee: bool,
    /// A call in an unevaluated operand is checked.
    pub checks_unevaluated_call: bool,
    /// The branches of a `?:` that follow a non-constant one are checked.
    pub checks_every_branch: bool,
    /// The archetypes `ms_printf` and `ms_scanf` exist.
    pub has_microsoft_archetypes: bool,
    /// `asprintf` is checked without an attribute.
    pub knows_asprintf: bool,
    /// `gettext`, `printf_unlocked` and `strfmon` are known without an attribute, in GNU modes.
    pub knows_gnu_functions: bool,
    /// A declaration whose format is `char *` is still the library's function.
    pub accepts_mutable_format: bool,
}

impl FormatCalls {
    pub(super) const CLANG: Self = Self {
        literals_are_const: false,
        checks_dereferenced_callee: false,
        checks_unevaluated_call: true,
        checks_every_branch: false,
        has_microsoft_archetypes: false,
        knows_asprintf: true,
        knows_gnu_functions: false,
        accepts_mutable_format: false,
    };
    pub(super) const GCC: Self = Self {
        literals_are_const: true,
        checks_dereferenced_callee: true,
        checks_unevaluated_call: false,
        checks_every_branch: true,
        has_microsoft_archetypes: true,
        knows_asprintf: false,
        knows_gnu_functions: true,
        accepts_mutable_format: true,
    };
}

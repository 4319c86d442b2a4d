//! Each operation, independent of any format: its special cases, its result in machine words, and
//! its result in big integers.

use core::hint::select_unpredictable as select;

use super::kernel::map_operands;
use super::limb::Limb;
use crate::format::Format;
use crate::value::exact::Exact;
use crate::value::finite::Finite;
use crate::value::word::Word;
use crate::value::{Class, Flags, Round, Rounded};

/// An operation on `N` operands whose exact result is rounded once.
pub(in crate::value) trait Operator<const N: usize> {
    /// Whether operands of one format give a result that needs no rounding.
    const IS_EXACT: bool = false;

    /// Whether the result is the default NaN. This is tested before NaN operands are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>(_operands: [Class<W>; N]) -> bool {
        false
    }

    /// The result for valid operands, none a NaN, that [`Self::compute`] does not take.
    fn special_result<W: Word>(operands: [Class<W>; N]) -> Option<Rounded<Class<W>>>;

    /// The result with a sticky bit. The last five bits of each significand are zero. The sign of a
    /// zero result is unspecified.
    fn compute<W: Limb>(operands: [Finite<W>; N], round: Round) -> Finite<W>;

    /// [`Self::compute`] on encodings of `format`, if they need no special case and no normalization.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute_encoded<W: Limb>(words: [W; N], format: Format, round: Round) -> Option<Finite<W>> {
        let numbers = map_operands!(words, |bits| Finite::decode_normal(bits, format));
        // The maximum makes this one branch, which is mispredicted less often than one for each operand.
        let offsets = map_operands!(words, |bits| format.normal_field_offset(bits));
        let all_normal =
            offsets[0].max(offsets[N / 2]).max(offsets[N - 1]) < 2 * format.max_exponent() as u32;
        if all_normal && !Self::is_invalid(map_operands!(numbers, |number| Class::Finite(number))) {
            return Some(Self::compute(numbers, round));
        }
        None
    }

    /// [`Self::compute`] for operands of any width.
    fn compute_exact(operands: [Exact; N], round: Round) -> Exact;

    /// The sign of a result that is exactly zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero_negative(negative: [bool; N], _round: Round) -> bool {
        negative[0]
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn infinity_if<W>(condition: bool, negative: bool) -> Option<Rounded<Class<W>>> {
    condition.then_some(Flags::NONE.with(Class::Infinite { negative }))
}

/// Addition, or subtraction.
pub struct Sum<const SUBTRACT: bool>;

impl<const SUBTRACT: bool> Operator<2> for Sum<SUBTRACT> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([left, right]: [Class<W>; 2]) -> bool {
        left.is_infinite()
            & right.is_infinite()
            & (left.is_negative() ^ right.is_negative() ^ SUBTRACT)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([left, right]: [Class<W>; 2]) -> Option<Rounded<Class<W>>> {
        let negative =
            select(left.is_infinite(), left.is_negative(), right.is_negative() ^ SUBTRACT);
        infinity_if(left.is_infinite() | right.is_infinite(), negative)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([left, right]: [Finite<W>; 2], _: Round) -> Finite<W> {
        add_finite(left, Finite { negative: right.negative ^ SUBTRACT, ..right })
    }

    /// Encodings order as their magnitudes do, and a subnormal addend needs no normalization.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute_encoded<W: Limb>(
        [left, right]: [W; 2],
        format: Format,
        _: Round,
    ) -> Option<Finite<W>> {
        let sign = W::bit(format.bits() - 1);
        let right = if SUBTRACT { right ^ sign } else { right };
        let swap = (left & (sign - W::ONE)).is_less(right & (sign - W::ONE));
        let larger = W::select(swap, right, left);
        let smaller = larger ^ left ^ right;
        if (format.stored_field(larger) > 2 * format.max_exponent() as u32)
            | format.has_wrong_leading_bit(larger)
            | format.has_wrong_leading_bit(smaller)
        {
            return None;
        }
        Some(add_ordered(
            Finite::decode_unnormalized(larger, format),
            Finite::decode_unnormalized(smaller, format),
        ))
    }

    fn compute_exact([left, right]: [Exact; 2], _: Round) -> Exact {
        left.add(if SUBTRACT { right.neg() } else { right })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero_negative([left, right]: [bool; 2], round: Round) -> bool {
        select(left == right ^ SUBTRACT, left, matches!(round, Round::Down))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn add_finite<W: Word>(left: Finite<W>, right: Finite<W>) -> Finite<W> {
    let swap =
        left.exponent - right.exponent < i32::from(left.significand.is_less(right.significand));
    add_ordered(Finite::select(swap, right, left), Finite::select(swap, left, right))
}

/// The normalized sum. `larger` has the greater magnitude and at least the exponent of `smaller`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_ordered<W: Word>(larger: Finite<W>, smaller: Finite<W>) -> Finite<W> {
    let Finite { negative, exponent, significand } = larger;
    let distance = ((exponent - smaller.exponent) as u32).min(W::BITS - 1);
    // One position of headroom takes the carry, so that normalization only shifts left.
    let aligned = (smaller.significand >> 1).shr_sticky(distance);
    let sum = (significand >> 1).wrapping_add(aligned.negate_if(negative != smaller.negative));
    // Only cancellation clears the top 64 bits. Any other shift stays within one register.
    let top = (sum >> W::BITS.saturating_sub(u64::BITS)).cast::<u64>()
        << u64::BITS.saturating_sub(W::BITS);
    let spare_bits = W::BITS - 1 - Finite::<W>::LEAD;
    let (shift, significand) = if top != 0 {
        let shift = (top.leading_zeros() - spare_bits) % u64::BITS;
        (shift, sum << shift)
    } else {
        core::hint::cold_path();
        if sum.is_zero() {
            return Finite::zero(negative);
        }
        let shift = sum.leading_zeros() - spare_bits;
        (shift, sum << shift)
    };
    Finite { negative, exponent: exponent + 1 - shift as i32, significand }
}

/// Multiplication.
pub struct Product;

impl Operator<2> for Product {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([left, right]: [Class<W>; 2]) -> bool {
        (left.is_zero() & right.is_infinite()) | (left.is_infinite() & right.is_zero())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([left, right]: [Class<W>; 2]) -> Option<Rounded<Class<W>>> {
        infinity_if(
            left.is_infinite() | right.is_infinite(),
            left.is_negative() ^ right.is_negative(),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([left, right]: [Finite<W>; 2], _: Round) -> Finite<W> {
        let Finite { negative, exponent, significand } = multiply_unnormalized(left, right);
        let significand: W = significand.shr_sticky(W::BITS).cast();
        normalize_product(Finite { negative, exponent, significand })
    }

    fn compute_exact([left, right]: [Exact; 2], _: Round) -> Exact {
        left.mul(right)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero_negative([left, right]: [bool; 2], _: Round) -> bool {
        left ^ right
    }
}

/// The exact product, with its leading one at [`Finite::LEAD`] or one position lower.
#[cfg_attr(not(debug_assertions), inline(always))]
fn multiply_unnormalized<W: Limb>(left: Finite<W>, right: Finite<W>) -> Finite<W::Double> {
    Finite {
        negative: left.negative ^ right.negative,
        exponent: left.exponent + right.exponent + 1,
        significand: left.significand.multiply_wide(right.significand << 2),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn normalize_product<W: Word>(Finite { negative, exponent, significand }: Finite<W>) -> Finite<W> {
    let is_low = (significand & W::bit(Finite::<W>::LEAD)).is_zero();
    let significand = W::select(is_low, significand << 1, significand);
    Finite { negative, exponent: exponent - i32::from(is_low), significand }
}

/// Fused multiply-add.
pub struct FusedMulAdd;

impl Operator<3> for FusedMulAdd {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([left, right, addend]: [Class<W>; 3]) -> bool {
        let product =
            Product::special_result([left, right]).filter(|_| !left.is_nan() & !right.is_nan());
        Product::is_invalid([left, right])
            || product.is_some_and(|product| Sum::<false>::is_invalid([product.value, addend]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([left, right, addend]: [Class<W>; 3]) -> Option<Rounded<Class<W>>> {
        Product::special_result([left, right])
            .or(infinity_if(addend.is_infinite(), addend.is_negative()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([left, right, addend]: [Finite<W>; 3], _: Round) -> Finite<W> {
        add_finite(normalize_product(multiply_unnormalized(left, right)), addend.resize()).resize()
    }

    fn compute_exact([left, right, addend]: [Exact; 3], _: Round) -> Exact {
        left.mul(right).add(addend)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_zero_negative([left, right, addend]: [bool; 3], round: Round) -> bool {
        Sum::<false>::is_zero_negative([left ^ right, addend], round)
    }
}

/// Division.
pub struct Quotient;

impl Operator<2> for Quotient {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([left, right]: [Class<W>; 2]) -> bool {
        (left.is_zero() & right.is_zero()) | (left.is_infinite() & right.is_infinite())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([left, right]: [Class<W>; 2]) -> Option<Rounded<Class<W>>> {
        let negative = left.is_negative() ^ right.is_negative();
        if left.is_infinite() | right.is_zero() {
            return Some(
                Flags::DIVIDE_BY_ZERO.when(!left.is_infinite()).with(Class::Infinite { negative }),
            );
        }
        (left.is_zero() | right.is_infinite())
            .then_some(Flags::NONE.with(Class::Finite(Finite::zero(negative))))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([left, right]: [Finite<W>; 2], _: Round) -> Finite<W> {
        let is_low = left.significand < right.significand;
        let dividend = W::select(is_low, left.significand << 1, left.significand);
        let (quotient, remainder) =
            W::div_rem(dividend.cast::<W::Double>() << Finite::<W>::LEAD, right.significand);
        Finite {
            negative: left.negative ^ right.negative,
            exponent: left.exponent - right.exponent - i32::from(is_low),
            significand: quotient | W::from(!remainder.is_zero()),
        }
    }

    fn compute_exact([left, right]: [Exact; 2], _: Round) -> Exact {
        left.div(right)
    }
}

/// The square root.
pub struct SquareRoot;

impl Operator<1> for SquareRoot {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([operand]: [Class<W>; 1]) -> bool {
        operand.is_negative() & !operand.is_zero() & !operand.is_nan()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([operand]: [Class<W>; 1]) -> Option<Rounded<Class<W>>> {
        (operand.is_zero() | operand.is_infinite()).then_some(Flags::NONE.with(operand))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>(
        [Finite { negative, exponent, significand }]: [Finite<W>; 1],
        _: Round,
    ) -> Finite<W> {
        let significand = W::select(exponent & 1 != 0, significand << 1, significand);
        let square = significand.cast::<W::Double>() << Finite::<W>::LEAD;
        // This is the root truncated to its rounding bit, or one step more.
        let root = (W::estimate_sqrt(square) + (W::ROOT_STEP >> 1)) & !(W::ROOT_STEP - W::ONE);
        let root_squared = root.multiply_wide(root);
        let significand = W::select(square.is_less(root_squared), root - W::ROOT_STEP, root)
            | W::from(root_squared != square);
        Finite { negative, exponent: exponent >> 1, significand }
    }

    fn compute_exact([operand]: [Exact; 1], _: Round) -> Exact {
        operand.sqrt()
    }
}

/// The remainder after a quotient that is rounded to nearest-even, or else toward zero.
pub struct Remainder<const NEAREST: bool>;

impl<const NEAREST: bool> Operator<2> for Remainder<NEAREST> {
    const IS_EXACT: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_invalid<W: Word>([left, right]: [Class<W>; 2]) -> bool {
        (left.is_infinite() | right.is_zero()) & !left.is_nan() & !right.is_nan()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([left, right]: [Class<W>; 2]) -> Option<Rounded<Class<W>>> {
        right.is_infinite().then_some(Flags::NONE.with(left))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([left, right]: [Finite<W>; 2], _: Round) -> Finite<W> {
        if left.exponent < right.exponent - 1 {
            return left;
        }
        // The dividend starts at half its size, so that it is below the divisor.
        let divisor = right.significand;
        let mut remainder = left.significand >> 1;
        let mut gap = (left.exponent + 1 - right.exponent) as u32;
        let quotient = loop {
            let shift = gap.min(W::DIGIT_BITS);
            let quotient;
            (quotient, remainder) = remainder.shift_div_rem(shift, divisor);
            gap -= shift;
            if gap == 0 {
                break quotient;
            }
        };
        let rounds_up = NEAREST & ((remainder << 1) + (quotient & W::ONE) > divisor);
        let remainder = W::select(rounds_up, divisor - remainder, remainder);
        Finite::new(left.negative ^ rounds_up, remainder, right.exponent - Finite::<W>::LEAD as i32)
    }

    fn compute_exact([left, right]: [Exact; 2], _: Round) -> Exact {
        let round = if NEAREST { Round::NearestEven } else { Round::Zero };
        let quotient = left.clone().div(right.clone()).round_to_integer(round);
        left.add(quotient.mul(right).neg())
    }
}

/// Rounding a double-double to an integral value.
pub struct Integral;

impl Operator<1> for Integral {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn special_result<W: Word>([operand]: [Class<W>; 1]) -> Option<Rounded<Class<W>>> {
        infinity_if(operand.is_infinite(), operand.is_negative())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn compute<W: Limb>([operand]: [Finite<W>; 1], round: Round) -> Finite<W> {
        let Finite { negative, exponent, significand } = operand;
        let shift = (Finite::<W>::LEAD as i32 - exponent).clamp(1, W::BITS as i32 - 1) as u32;
        let integer = round.shift_right(negative, significand, shift);
        Finite::new(negative, integer, (exponent + 1 - Finite::<W>::LEAD as i32).max(0))
    }

    fn compute_exact([operand]: [Exact; 1], round: Round) -> Exact {
        operand.round_to_integer(round)
    }
}

//! IEEE 754's operations on [`Value`]. `spec/arithmetic.md` defines every result.

mod compare;
mod exponent;
mod kernel;
mod limb;
pub(super) mod operators;
mod u256;

use core::ops::Neg;

pub(super) use compare::compare_numbers;
pub(super) use kernel::{apply, round_to_integral};
pub(super) use limb::Limb;
use operators::{FusedMulAdd, Operator, Product, Quotient, Remainder, SquareRoot, Sum};

use super::exact::Exact;
use super::typed::format_table;
use super::typed::sealed::Encoded;
use super::word::Word;
use super::{Flags, Float, Round, Rounded, Value, apfloat, double_double};
use crate::format::Format;

/// One of the four basic operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum ArithmeticOp {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

/// A function of `math.h` that is one IEEE 754 operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MathOp {
    /// `sqrt`
    Sqrt,
    /// `fma`
    MulAdd,
    /// `fmod`
    Fmod,
    /// `remainder`
    Remainder,
    /// `floor`, `ceil`, `trunc`, `round` and `roundeven`
    Integral(Round),
    /// `rint` and `nearbyint`, which depend on the dynamic rounding mode
    DynamicIntegral,
    /// `scalbn`, `scalbln` and `ldexp`
    Scale,
    /// `ilogb`
    Exponent,
}

/// An operator for one format, on the first, last and middle operands.
type Routine = fn(&mut Flags, Round, u128, u128, u128) -> u128;

fn run_routine<F: Float, O: Operator<N>, const N: usize>(
    flags: &mut Flags,
    round: Round,
    first: u128,
    last: u128,
    middle: u128,
) -> u128 {
    let operands = kernel::collect_operands(
        F::from_word(first.cast()),
        F::from_word(last.cast()),
        F::from_word(middle.cast()),
    );
    apply::<O, F, N>(operands, round).split_flags(flags).to_word().to_u128()
}

/// Applies an operator to `$first` and the other operands, with the kernel of their format if they
/// have the same one. The tables are statics so that only this crate compiles the kernels.
macro_rules! dispatch {
    ($operator:ty, $count:literal, [$($operand:expr),*], $round:expr) => {
        dispatch!($operator, $count, [$($operand),*], $round, kernel::apply_general::<$operator, $count>([$($operand),*], $round))
    };
    ($operator:ty, $count:literal, [$first:expr $(, $other:expr)*], $round:expr, $mixed:expr) => {{
        static ROUTINES: [Routine; 7] = format_table!(F => run_routine::<F, $operator, $count>);
        let (operands, format) = ([$first $(, $other)*], $first.format);
        if true $(& ($other.format == format))* {
            let mut flags = Flags::NONE;
            let bits = ROUTINES[format as usize](&mut flags, $round, $first.bits(), operands[$count - 1].bits(), if $count == 3 { operands[$count / 2].bits() } else { 0 });
            flags.with(Value::from_masked_bits(format, bits))
        } else {
            $mixed
        }
    }};
}

impl Value {
    /// The exact result, rounded once into this value's format. `other` may have any format.
    ///
    /// ```
    /// use floatty::value::{ArithmeticOp, Flags, Round, Value};
    ///
    /// let third = Value::from(1f32).compute(ArithmeticOp::Div, Value::from(3f32), Round::Zero);
    /// assert_eq!((third.value.bits(), third.flags), (0x3eaa_aaaa, Flags::INEXACT));
    /// ```
    #[inline]
    pub fn compute(self, operation: ArithmeticOp, other: Self, round: Round) -> Rounded<Self> {
        match operation {
            ArithmeticOp::Add => self.add(other, round),
            ArithmeticOp::Sub => self.sub(other, round),
            ArithmeticOp::Mul => self.mul(other, round),
            ArithmeticOp::Div => self.div(other, round),
        }
    }

    #[cold]
    fn compute_mixed(self, operation: ArithmeticOp, other: Self, round: Round) -> Rounded<Self> {
        if self.format != Format::PpcFp128 && other.format != Format::PpcFp128 {
            return apfloat::compute(operation, self, other, round);
        }
        let apply = match operation {
            ArithmeticOp::Add => kernel::apply_general::<Sum<false>, 2>,
            ArithmeticOp::Sub => kernel::apply_general::<Sum<true>, 2>,
            ArithmeticOp::Mul => kernel::apply_general::<Product, 2>,
            ArithmeticOp::Div => kernel::apply_general::<Quotient, 2>,
        };
        apply([self, other], round)
    }

    /// As [`compute`](Self::compute) to nearest-even, except that two `ppc_fp128` values are added
    /// and multiplied part by part, as Clang folds them. That keeps gaps, so `1 + 2^-200` is exact,
    /// but is not always the nearest result.
    pub fn compute_pairwise(self, operation: ArithmeticOp, other: Self) -> Rounded<Self> {
        let once = self.compute(operation, other, Round::NearestEven);
        let compute_exact = match operation {
            ArithmeticOp::Add => Sum::<false>::compute_exact,
            ArithmeticOp::Sub => Sum::<true>::compute_exact,
            ArithmeticOp::Mul => Product::compute_exact,
            ArithmeticOp::Div => return once,
        };
        let is_pair =
            |value: Self| value.format == Format::PpcFp128 && value.is_finite() && !value.is_zero();
        if ![self, other, once.value].into_iter().all(is_pair) {
            return once;
        }
        let value = Self::from_bits(
            self.format,
            apfloat::compute_pairwise(operation, self.bits(), other.bits()),
        );
        if !value.is_finite() {
            return once;
        }
        let exact = compute_exact([self, other].map(Exact::from_value), Round::NearestEven);
        (once.flags | Flags::INEXACT)
            .when(Exact::from_value(value).compare(exact).is_ne())
            .with(value)
    }

    /// The sum, [rounded once](Self::compute).
    #[inline]
    pub fn add(self, other: Self, round: Round) -> Rounded<Self> {
        dispatch!(
            Sum<false>,
            2,
            [self, other],
            round,
            self.compute_mixed(ArithmeticOp::Add, other, round)
        )
    }

    /// The difference, [rounded once](Self::compute).
    #[inline]
    pub fn sub(self, other: Self, round: Round) -> Rounded<Self> {
        dispatch!(
            Sum<true>,
            2,
            [self, other],
            round,
            self.compute_mixed(ArithmeticOp::Sub, other, round)
        )
    }

    /// The product, [rounded once](Self::compute).
    #[inline]
    pub fn mul(self, other: Self, round: Round) -> Rounded<Self> {
        dispatch!(
            Product,
            2,
            [self, other],
            round,
            self.compute_mixed(ArithmeticOp::Mul, other, round)
        )
    }

    /// The quotient, [rounded once](Self::compute).
    #[inline]
    pub fn div(self, other: Self, round: Round) -> Rounded<Self> {
        dispatch!(
            Quotient,
            2,
            [self, other],
            round,
            self.compute_mixed(ArithmeticOp::Div, other, round)
        )
    }

    /// `self × factor + addend`, [rounded once](Self::compute).
    ///
    /// ```
    /// use floatty::value::{Round, Value};
    ///
    /// let [tenth, ten, minus_one] = [0.1, 10.0, -1.0].map(Value::from);
    /// let error = tenth.mul_add(ten, minus_one, Round::NearestEven).value;
    /// assert_eq!(error.hexadecimal().to_string(), "0x1p-54");
    /// ```
    #[inline]
    pub fn mul_add(self, factor: Self, addend: Self, round: Round) -> Rounded<Self> {
        dispatch!(FusedMulAdd, 3, [self, factor, addend], round)
    }

    /// The square root, rounded once. That of -0 is -0; any other negative operand is invalid.
    #[inline]
    pub fn sqrt(self, round: Round) -> Rounded<Self> {
        dispatch!(SquareRoot, 1, [self], round)
    }

    /// IEEE 754's remainder: `self - n × divisor`, where `n` is the quotient rounded to the nearest
    /// integer, ties to even. It is exact if both operands are values that rounding into this
    /// value's format can give.
    #[inline]
    pub fn remainder(self, divisor: Self) -> Rounded<Self> {
        dispatch!(Remainder<true>, 2, [self, divisor], Round::NearestEven)
    }

    /// C's `fmod`: as [`remainder`](Self::remainder), with the quotient rounded toward zero.
    #[inline]
    pub fn fmod(self, divisor: Self) -> Rounded<Self> {
        dispatch!(Remainder<false>, 2, [self, divisor], Round::NearestEven)
    }

    /// Rounds to an integral value of the same format and sign. Discarding a fraction does not raise
    /// inexact, as in C's `floor`, `ceil`, `trunc`, `round` and `nearbyint`.
    #[inline]
    pub fn round_to_integral(self, round: Round) -> Rounded<Self> {
        static ROUTINES: [fn(u128, Round, &mut Flags) -> u128; 7] = format_table!(F => |bits, round, flags| {
            round_to_integral(F::from_word(bits.cast()), round).split_flags(flags).to_word().to_u128()
        });
        let mut flags = Flags::NONE;
        let bits = ROUTINES[self.format as usize](self.bits(), round, &mut flags);
        flags.with(Self::from_masked_bits(self.format, bits))
    }

    /// As [`round_to_integral`](Self::round_to_integral), but raises inexact if the result differs
    /// from the operand, as C's `rint` does.
    #[inline]
    pub fn round_to_integral_exact(self, round: Round) -> Rounded<Self> {
        self.round_to_integral(round).and_then(|integral| {
            Flags::INEXACT
                .when(integral.compare(self).is_some_and(|order| order.is_ne()))
                .with(integral)
        })
    }

    /// The value without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The value with the sign of `sign`, which may have any format. A NaN stays signaling.
    #[must_use]
    pub fn copysign(self, sign: Self) -> Self {
        if self.is_negative() == sign.is_negative() { self } else { -self }
    }
}

impl Neg for Value {
    type Output = Self;

    /// Flips the sign, of both parts of a double-double, and changes no other bit.
    #[inline]
    fn neg(self) -> Self {
        let sign = match self.format {
            Format::PpcFp128 => double_double::join([1 << 63; 2]),
            format => 1 << (format.bits() - 1),
        };
        Self::from_masked_bits(self.format, self.bits() ^ sign)
    }
}

//! Finite values as big integers, for the few cases that no fixed width can hold.

use core::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{ToPrimitive, Zero};

use super::finite::Finite;
use super::packed::Packed;
use super::word::Word;
use super::{Flags, Round, Rounded, Value};

/// `integer × 2^lsb_exponent`.
#[derive(Clone)]
pub(super) struct Exact {
    pub integer: BigInt,
    pub lsb_exponent: i32,
}

impl Exact {
    /// A finite value.
    pub fn from_value(value: Value) -> Self {
        if let Some([high, low]) = value.parts() {
            return Self::from_value(high).add(Self::from_value(low));
        }
        let format = value.format();
        let packed = Packed::decode(value.bits(), format);
        let sign = if packed.negative { Sign::Minus } else { Sign::Plus };
        Self {
            integer: BigInt::from_biguint(sign, packed.significand(format).into()),
            lsb_exponent: packed.lsb_exponent(format),
        }
    }

    pub fn is_negative(&self) -> bool {
        self.integer.sign() == Sign::Minus
    }

    pub fn neg(self) -> Self {
        Self { integer: -self.integer, lsb_exponent: self.lsb_exponent }
    }

    pub fn add(self, other: Self) -> Self {
        let (fine, coarse) =
            if self.lsb_exponent < other.lsb_exponent { (self, other) } else { (other, self) };
        if fine.integer.is_zero() {
            return coarse;
        }
        Self {
            integer: fine.integer + (coarse.integer << (coarse.lsb_exponent - fine.lsb_exponent)),
            lsb_exponent: fine.lsb_exponent,
        }
    }

    pub fn mul(self, other: Self) -> Self {
        Self {
            integer: self.integer * other.integer,
            lsb_exponent: self.lsb_exponent + other.lsb_exponent,
        }
    }

    /// The quotient by a number other than zero, to more bits than any format has and a sticky one.
    pub fn div(self, other: Self) -> Self {
        // The quotient keeps two bits below its units, so that it can be rounded to an integer.
        let shift =
            (other.integer.bits() as i32 + 128).max(self.lsb_exponent - other.lsb_exponent + 2);
        let quotient =
            divide_sticky(&(self.integer.magnitude() << shift), other.integer.magnitude());
        let integer = BigInt::from_biguint(self.integer.sign() * other.integer.sign(), quotient);
        Self { integer, lsb_exponent: self.lsb_exponent - other.lsb_exponent - shift }
    }

    /// The square root of a positive number, to more bits than any format has and a sticky one.
    pub fn sqrt(self) -> Self {
        let shift = 256 + (self.lsb_exponent & 1);
        let square = self.integer << shift;
        let root = square.sqrt();
        let sticky = BigInt::from(&root * &root != square);
        Self { integer: root | sticky, lsb_exponent: (self.lsb_exponent - shift) / 2 }
    }

    pub fn round_to_integer(self, round: Round) -> Self {
        let magnitude = round_quarters(self.is_negative(), self.in_units(-2), round).value;
        Self { integer: BigInt::from_biguint(self.integer.sign(), magnitude), lsb_exponent: 0 }
    }

    pub fn compare(self, other: Self) -> Ordering {
        self.add(other.neg()).integer.sign().cmp(&Sign::NoSign)
    }

    /// The magnitude in steps of `2^lsb_exponent`, with a sticky last bit.
    pub fn in_units(&self, lsb_exponent: i32) -> BigUint {
        let magnitude = self.integer.magnitude();
        match u64::try_from(lsb_exponent - self.lsb_exponent) {
            Ok(shift) => {
                let sticky = magnitude.trailing_zeros().is_some_and(|zeros| zeros < shift);
                (magnitude >> shift) | BigUint::from(sticky)
            }
            Err(_) => magnitude << (self.lsb_exponent - lsb_exponent),
        }
    }

    /// The leading bits, ready for rounding.
    pub fn finite(&self) -> Finite<u128> {
        let lsb_exponent = self.lsb_exponent + self.integer.bits() as i32 - 128;
        let leading =
            self.in_units(lsb_exponent).to_u128().expect("the lsb_exponent leaves 128 bits");
        Finite::new(self.is_negative(), leading, lsb_exponent)
    }
}

/// The quotient, with a sticky last bit.
pub(super) fn divide_sticky(dividend: &BigUint, divisor: &BigUint) -> BigUint {
    let (quotient, rest) = num_traits::Euclid::div_rem_euclid(dividend, divisor);
    quotient | BigUint::from(!rest.is_zero())
}

/// Rounds a magnitude, given in quarters with a sticky last bit, to an integer.
pub(super) fn round_quarters(negative: bool, quarters: BigUint, round: Round) -> Rounded<BigUint> {
    let last_three = quarters.iter_u32_digits().next().unwrap_or(0) & 7;
    let magnitude = (quarters >> 3u8 << 1u8) + round.shift_right(negative, last_three, 2);
    Flags::INEXACT.when(last_three.any_below(2)).with(magnitude)
}

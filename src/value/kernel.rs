//! Conversion from the six formats that have a single exponent.
//!
//! Everything here is inlined where both formats are constants, so that only the shifts and masks
//! of that pair remain. An *ordinary* value, normal in both formats, takes a shortcut. For the
//! rest, one call branches to the step that it needs, and vector lanes take every step and select.

use core::hint::{cold_path, select_unpredictable as select};

use super::finite::Finite;
use super::layout::Layout;
use super::packed::{Packed, indefinite, is_unsupported};
use super::word::Word;
use super::{Flags, Round, Rounded};
use crate::format::Format;

/// A conversion from one format to another.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub from: Format,
    pub to: Format,
    pub round: Round,
}

impl Kernel {
    /// Converts one encoding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert<S: Word, T: Word>(self, bits: S) -> Rounded<T> {
        // The usual mode gets code in which it is a constant.
        if matches!(self.round, Round::NearestEven) || self.to.contains(self.from) {
            Self { round: Round::NearestEven, ..self }.convert_by_class(bits)
        } else {
            self.convert_by_class(bits)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convert_by_class<S: Word, T: Word>(self, bits: S) -> Rounded<T> {
        let Self { from, to, round } = self;
        if from.has_zero_leading_bit(bits) {
            cold_path();
            if is_unsupported(bits, from) {
                return Flags::INVALID.with(indefinite(to));
            }
        }
        if self.is_normal_in_both(bits) {
            let rounded = self.convert_normal(Packed::decode_normal(bits, from));
            return rounded.flags.with(rounded.value.encode_normal(to));
        }
        cold_path();
        let source = Packed::decode_normal(bits, from);
        let exponent = source.field(from) as i32 - from.bias();
        if exponent < from.min_exponent().max(to.min_exponent()) {
            self.convert_tiny(Packed::decode(bits, from))
        } else if exponent > from.max_exponent() || to.contains(from) {
            self.convert_non_finite(source).encode(to)
        } else if exponent > to.max_exponent() {
            Packed::overflowed(source.negative, to, round).encode(to)
        } else {
            self.convert_normal(source).check_overflow(to, round).encode(to)
        }
    }

    /// A value below the normal range of either format.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convert_tiny<S: Word, T: Word>(self, source: Packed<S>) -> Rounded<T> {
        let Self { from, to, round } = self;
        if source.magnitude.is_zero() {
            Flags::NONE.with(Packed { negative: source.negative, magnitude: T::ZERO }).encode(to)
        } else if to.contains(from) {
            Flags::NONE.with(self.widen(source)).encode(to)
        } else {
            self.unpack(source).round_unbounded(to, round).encode(to)
        }
    }

    /// Whether [`Self::convert_normal`] is right for this encoding, if it is a supported one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_normal_in_both<S: Word>(self, bits: S) -> bool {
        let Self { from, to, .. } = self;
        // Rounding can overflow from the top binade. Subnormals widen like the rest if both formats
        // have the same range.
        let exact = to.contains(from);
        let max = if exact {
            from.max_exponent()
        } else {
            from.max_exponent().min(to.max_exponent() - 1)
        };
        let subnormals = exact && self.keeps_range() && !from.stores_leading_bit();
        let min = from.min_exponent().max(to.min_exponent()) - i32::from(subnormals);
        from.stored_field(bits).wrapping_sub((min + from.bias()) as u32) <= (max - min) as u32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keeps_range(self) -> bool {
        self.from.min_exponent() == self.to.min_exponent()
    }

    /// Shifts the magnitude and corrects its bias.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert_normal<S: Word, T: Word>(self, source: Packed<S>) -> Rounded<Packed<T>> {
        let Self { from, to, round } = self;
        let negative = source.negative;
        // An x87 keeps its field in a word apart, and joining the two would be wasted work.
        let (field, rest) = match from.stores_leading_bit() || to.stores_leading_bit() {
            true => (source.field(from), source.fraction(from)),
            false => (0, source.magnitude),
        };
        let dropped = from.precision().saturating_sub(to.precision());
        let shifted: T = match dropped {
            0 => rest.align(from.precision(), to.precision()),
            _ if from.stores_leading_bit() => {
                round.shift_right::<u64>(negative, rest.cast(), dropped).cast()
            }
            // Each word is shifted apart, since a shift across two is slow.
            ..64 if S::BITS > 64 => {
                let low = rest.cast::<u64>();
                let low = (low >> dropped) + round.carry(negative, low, dropped);
                rest.shr(64).cast::<T>().shl(64 - dropped).wrapping_add(low.cast())
            }
            _ => round.shift_right(negative, rest, dropped).cast(),
        };
        let field = field.wrapping_add_signed(to.bias() - from.bias()) as i32;
        let magnitude = shifted.wrapping_add(T::truncate(field as u128).shl(to.fraction_bits()));
        Flags::INEXACT.when(rest.any_below(dropped)).with(Packed { negative, magnitude })
    }

    /// Converts any value, without a branch on it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert_branchless<S: Word, T: Word>(self, source: Packed<S>) -> Rounded<Packed<T>> {
        let Self { from, to, round } = self;
        let finite = if to.contains(from) {
            Flags::NONE.with(self.widen(source))
        } else {
            self.unpack::<S, T>(source).round(to, round)
        };
        let special = self.convert_non_finite(source);
        let is_finite = source.magnitude < from.infinity();
        let magnitude = select(is_finite, finite.value.magnitude, special.value.magnitude);
        select(is_finite, finite.flags, special.flags)
            .with(Packed { negative: source.negative, magnitude })
    }

    /// A finite value in a format that represents it exactly.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn widen<S: Word, T: Word>(self, source: Packed<S>) -> Packed<T> {
        let Self { from, to, .. } = self;
        if self.keeps_range() {
            return self.convert_normal(source).value;
        }
        let Finite { negative, exponent, significand } = source.finite::<S>(from);
        let below: T = to.power_of_two(exponent.max(to.min_exponent()) - 1);
        Packed {
            negative,
            magnitude: below + significand.align(Finite::<S>::LEAD, to.fraction_bits()),
        }
    }

    /// A finite value, ready for rounding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack<S: Word, T: Word>(self, source: Packed<S>) -> Finite<T> {
        let Self { from, to, .. } = self;
        if to.min_exponent() < from.min_exponent() {
            return source.finite(from);
        }
        // A subnormal stays tiny, so it need not be normalized. Only where it can round up to the
        // smallest normal does it need the one place that puts it level with its exponent.
        let (field, fraction) = (source.field(from), source.fraction(from));
        let subnormal = fraction.shl(self.keeps_range().into());
        let significand = select(field == 0, subnormal, fraction | S::bit(from.fraction_bits()));
        Finite {
            negative: source.negative,
            exponent: field as i32 - from.bias(),
            significand: significand.align(from.fraction_bits(), Finite::<T>::LEAD),
        }
    }

    /// An infinity or a NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convert_non_finite<S: Word, T: Word>(self, source: Packed<S>) -> Rounded<Packed<T>> {
        let Self { from, to, .. } = self;
        let fraction = source.fraction(from);
        let dropped = from.precision().saturating_sub(to.precision());
        let payload: T = fraction.shr(dropped).align(from.precision() - dropped, to.precision());
        let quiet = select(fraction.is_zero(), T::ZERO, to.quiet_bit());
        let signals = !fraction.is_zero() & (fraction < from.quiet_bit());
        let magnitude = to.infinity::<T>() | quiet | payload;
        Flags::INVALID.when(signals).with(Packed { negative: source.negative, magnitude })
    }
}

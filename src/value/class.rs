//! A decoded operand or result: a NaN, an infinity or a finite number.

use super::finite::Finite;
use super::layout::Layout;
use super::packed::{Packed, is_unsupported};
use super::word::Word;
use super::{Flags, Round, Rounded};
use crate::format::Format;

#[derive(Clone, Copy)]
pub(super) enum Class<W = u128> {
    Nan { negative: bool },
    Infinite { negative: bool },
    Finite(Finite<W>),
}

impl<W: Word> Class<W> {
    /// Reads an encoding of any format but `ppc_fp128`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decode<S: Word>(bits: S, format: Format) -> Self {
        let source = Packed::decode(bits, format);
        if is_unsupported(bits, format) || source.magnitude > format.infinity() {
            Self::Nan { negative: source.negative }
        } else if source.magnitude == format.infinity() {
            Self::Infinite { negative: source.negative }
        } else {
            Self::Finite(source.finite(format))
        }
    }

    /// Rounds into `format` without a branch on a finite number. A NaN is quiet and has no payload.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn encode(self, format: Format, round: Round) -> Rounded<W> {
        let (negative, quiet) = match self {
            Self::Finite(number) => return number.round(format, round).encode(format),
            Self::Infinite { negative } => (negative, W::ZERO),
            Self::Nan { negative } => (negative, format.quiet_bit()),
        };
        Flags::NONE
            .with(Packed { negative, magnitude: format.infinity::<W>() | quiet })
            .encode(format)
    }

    /// The same value in another word.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resize<T: Word>(self) -> Class<T> {
        match self {
            Self::Nan { negative } => Class::Nan { negative },
            Self::Infinite { negative } => Class::Infinite { negative },
            Self::Finite(number) => Class::Finite(number.resize()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_nan(self) -> bool {
        matches!(self, Self::Nan { .. })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_infinite(self) -> bool {
        matches!(self, Self::Infinite { .. })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Finite(number) if number.significand.is_zero())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_negative(self) -> bool {
        let (Self::Nan { negative }
        | Self::Infinite { negative }
        | Self::Finite(Finite { negative, .. })) = self;
        negative
    }

    /// The number if it is finite, and otherwise zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finite_or_zero(self) -> Finite<W> {
        if let Self::Finite(number) = self { number } else { Finite::zero(false) }
    }
}

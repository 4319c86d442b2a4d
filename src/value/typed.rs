//! The typed face: Rust types whose format is known at compile time, so that conversion inlines.

use half::{bf16, f16};
use num_traits::ToPrimitive;

use super::arithmetic::Limb;

use super::kernel::Kernel;
use super::layout::Layout;
use super::word::Word;
use super::{
    Class, Flags, Fp128, IntegerFormat, NumberFormat, PpcFp128, Round, Rounded, Rounding, Value,
    X86Fp80, double_double,
};
use crate::format::Format;

pub(super) mod sealed {
    /// A type's encoding, in the word that the kernel computes in.
    pub trait Encoded: bytemuck::Pod {
        type Word: super::Limb;

        fn to_word(self) -> Self::Word;
        fn from_word(word: Self::Word) -> Self;

        /// The number with the encoding of `value`, which has this type's format.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn from_value_bits(value: super::Value) -> Self {
            Self::from_word(super::Word::truncate(value.bits()))
        }
    }
}

/// A type that converts to every other: `f16`, `bf16`, `f32`, `f64`, [`X86Fp80`], [`Fp128`],
/// [`PpcFp128`], the types of the [small formats](super::SmallFormat) and the primitive integers.
///
/// ```
/// use floatty::value::{Flags, Number, Round, f16};
///
/// let third = (1.0f64 / 3.0).convert::<f16>(Round::NearestEven);
/// assert_eq!((third.value.to_bits(), third.flags), (0x3555, Flags::INEXACT));
/// assert_eq!(300.5f32.convert::<u8>(Round::Zero).flags, Flags::INVALID);
/// ```
pub trait Number: sealed::Encoded + Default {
    /// The type's format.
    const FORMAT: NumberFormat;

    /// Converts to another type, as [`Value::convert`] and [`Value::to_integer`] do.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convert<T: Number>(self, rounding: impl Into<Rounding>) -> Rounded<T> {
        let rounding = rounding.into();
        if const { matches!(Self::FORMAT, NumberFormat::Small(_)) }
            && let NumberFormat::Small(from) = Self::FORMAT
        {
            return convert_with::<f32, T>(from.widen(self.to_word().cast()), rounding);
        }
        convert_with::<Self, T>(self.to_word(), rounding)
    }
}

/// Converts from a type that is not of a small format.
#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_with<S: Number, T: Number>(bits: S::Word, rounding: Rounding) -> Rounded<T> {
    if const { matches!(T::FORMAT, NumberFormat::Small(_)) }
        && let NumberFormat::Small(to) = T::FORMAT
    {
        let class: Class<u32> = match S::FORMAT {
            NumberFormat::Float(Format::PpcFp128) => {
                Value::from_bits(Format::PpcFp128, bits.to_u128()).class().resize()
            }
            NumberFormat::Float(from) => Class::decode(bits, from),
            NumberFormat::Integer(from) => Class::Finite(from.decode_finite(bits)),
            NumberFormat::Small(_) => unreachable!("a small source is widened first"),
        };
        return to
            .narrow(class, rounding, || convert::<S, f32>(bits, Round::Zero))
            .map(|bits| T::from_word(bits.cast()));
    }
    let result = convert::<S, T>(bits, rounding.round);
    match T::FORMAT {
        NumberFormat::Float(to) if rounding.saturates() => result
            .and_then(|bits| Value::from_masked_bits(to, bits.to_u128()).saturate())
            .map(T::from_value_bits),
        _ => result.map(T::from_word),
    }
}

/// Converts between the seven formats and the integers.
#[cfg_attr(not(debug_assertions), inline(always))]
fn convert<S: Number, T: Number>(bits: S::Word, round: Round) -> Rounded<T::Word> {
    use NumberFormat::{Float, Integer, Small};
    const PAIR: NumberFormat = Float(Format::PpcFp128);
    match const { (S::FORMAT, T::FORMAT) } {
        (PAIR, PAIR) => double_double::copy(bits.to_u128()).map(Word::cast),
        (PAIR, Float(to)) => double_double::convert(bits.to_u128(), to, round),
        (Float(from), PAIR) => double_double::convert_from(bits, from, round).map(Word::cast),
        (Float(from), Float(to)) => Kernel { from, to, round }.convert(bits),
        (Float(from), Integer(to)) => to.round_encoding(bits, from, round).map(Word::cast),
        (Integer(from), Float(to)) => from.decode_finite(bits).encode(to, round),
        (Integer(from), Integer(to)) => to.convert(from, bits.to_u128()).map(Word::cast),
        (Small(_), _) | (_, Small(_)) => unreachable!("`convert_with` handles the small formats"),
    }
}

macro_rules! number {
    ($type:ty, $word:ty, $format:expr, $to_word:expr, $from_word:expr) => {
        impl $crate::value::typed::sealed::Encoded for $type {
            type Word = $word;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn to_word(self) -> $word {
                $to_word(self) as $word
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_word(word: $word) -> Self {
                $from_word(word as _)
            }
        }

        impl Number for $type {
            const FORMAT: NumberFormat = $format;
        }
    };
}
pub(super) use number;

macro_rules! integers {
    ($word:ty: $($type:ty),*) => {$(
        number!(
            $type,
            $word,
            NumberFormat::Integer(IntegerFormat::new(<$type>::BITS, <$type>::MIN != 0)),
            core::convert::identity,
            core::convert::identity::<$type>
        );
    )*};
}

integers!(u32: i8, u8, i16, u16, i32, u32);
integers!(u64: i64, u64, isize, usize);
integers!(u128: i128, u128);

macro_rules! floats {
    ($($type:ty: $format:ident in $word:ty),*) => {$(
        number!($type, $word, NumberFormat::Float(Format::$format), <$type>::to_bits, <$type>::from_bits);
    )*};
}

floats!(
    f16: Half in u32,
    bf16: BFloat in u32,
    f32: Float in u32,
    f64: Double in u64,
    X86Fp80: X86Fp80 in u128,
    Fp128: Fp128 in u128,
    PpcFp128: PpcFp128 in u128
);

/// Evaluates `$body` with `$type` standing for the Rust type of a [`Format`].
macro_rules! with_type {
    ($format:expr, $type:ident => $body:expr) => {
        $crate::value::typed::with_type!($format, $type => $body;
            Half: half::f16, BFloat: half::bf16, Float: f32, Double: f64,
            X86Fp80: $crate::value::X86Fp80, Fp128: $crate::value::Fp128, PpcFp128: $crate::value::PpcFp128)
    };
    ($format:expr, $type:ident => $body:expr; $($variant:ident: $rust:ty),*) => {
        match $format {
            $(Format::$variant => {
                type $type = $rust;
                $body
            })*
        }
    };
}

pub(super) use with_type;

/// An array of `$body` for each Rust type `$type`, indexed by `Format as usize`.
macro_rules! format_table {
    ($type:ident => $body:expr) => {
        $crate::value::typed::format_table!($type => $body; half::f16, half::bf16, f32, f64, $crate::value::X86Fp80, $crate::value::Fp128, $crate::value::PpcFp128)
    };
    ($type:ident => $body:expr; $($rust:ty),*) => {
        [$({
            type $type = $rust;
            $body
        }),*]
    };
}
pub(super) use format_table;

type Converter = fn(u128, Round, &mut Flags) -> u128;

/// The typed conversion of each pair of formats.
static CONVERTERS: [[Converter; 7]; 7] = {
    fn converter<S: Number, T: Number>(bits: u128, round: Round, flags: &mut Flags) -> u128 {
        convert::<S, T>(bits.cast(), round).split_flags(flags).to_u128()
    }
    format_table!(S => format_table!(T => converter::<S, T>))
};

impl Value {
    /// Rounds once into another format, or into the same one to make the encoding canonical.
    #[inline]
    pub fn convert(self, to: Format, rounding: impl Into<Rounding>) -> Rounded<Self> {
        let (rounding, mut flags) = (rounding.into(), Flags::NONE);
        let bits =
            CONVERTERS[self.format as usize][to as usize](self.bits(), rounding.round, &mut flags);
        let result = flags.with(Self::from_masked_bits(to, bits));
        if rounding.saturates() { result.and_then(Self::saturate) } else { result }
    }

    /// Replaces an infinity with the largest value of its sign.
    pub(super) fn saturate(self) -> Rounded<Self> {
        match self.class() {
            Class::Infinite { negative } => (Flags::OVERFLOW | Flags::INEXACT)
                .with(Self::from_magnitude(negative, self.format.largest(), self.format)),
            _ => Flags::NONE.with(self),
        }
    }

    /// Converts to a Rust type.
    ///
    /// ```
    /// use floatty::value::{Round, Value};
    ///
    /// assert_eq!(Value::from(2.5f32).to::<i8>(Round::Up).value, 3);
    /// ```
    #[inline]
    pub fn to<T: Number>(self, rounding: impl Into<Rounding>) -> Rounded<T> {
        /// One copy for each integer type has the type's limits as constants.
        #[inline(never)]
        fn round_to<T: Number>(
            bits: u128,
            format: Format,
            round: Round,
            flags: &mut Flags,
        ) -> T::Word {
            with_type!(format, S => convert::<S, T>(bits.cast(), round)).split_flags(flags)
        }
        let rounding = rounding.into();
        if const { matches!(T::FORMAT, NumberFormat::Integer(_)) } {
            let mut flags = Flags::NONE;
            let bits = round_to::<T>(self.bits(), self.format, rounding.round, &mut flags);
            return flags.with(T::from_word(bits));
        }
        self.convert_to_bits(T::FORMAT, rounding).map(|bits| T::from_word(bits.cast()))
    }
}

/// The integer part, if the type can represent it.
fn truncate_to_integer<T: Number>(value: impl Into<Value>) -> Option<T> {
    let Rounded { value, flags } = value.into().to(Round::Zero);
    (!flags.contains(Flags::INVALID)).then_some(value)
}

macro_rules! to_primitive {
    ($($type:ty),*) => {$(
        impl ToPrimitive for $type {
            #[inline]
            fn to_i64(&self) -> Option<i64> {
                truncate_to_integer(*self)
            }

            #[inline]
            fn to_u64(&self) -> Option<u64> {
                truncate_to_integer(*self)
            }

            fn to_i128(&self) -> Option<i128> {
                truncate_to_integer(*self)
            }

            fn to_u128(&self) -> Option<u128> {
                truncate_to_integer(*self)
            }

            fn to_f32(&self) -> Option<f32> {
                Some(Value::from(*self).to(Round::NearestEven).value)
            }

            fn to_f64(&self) -> Option<f64> {
                Some(Value::from(*self).to(Round::NearestEven).value)
            }
        }
    )*};
}

to_primitive!(Value, X86Fp80, Fp128, PpcFp128);

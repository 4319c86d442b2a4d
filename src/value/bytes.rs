//! The layout of a number in memory and in files.

use super::{Datum, NumberFormat};
use crate::format::Format;

/// The order of a number's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    /// Least significant first.
    #[default]
    Little,
    /// Most significant first.
    Big,
}

/// The bytes that an `x86_fp80` takes, with its padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum X87Size {
    /// No padding.
    Ten = 10,
    /// As on 32-bit x86 Linux.
    Twelve = 12,
    /// As on x86-64.
    #[default]
    Sixteen = 16,
}

/// How the numbers of one format are stored.
///
/// Padding lies at the most significant end; it is ignored when read, and written as zeros. The
/// high-order double of a `ppc_fp128` comes first in either byte order, as on PowerPC. A 4- or
/// 6-bit number takes the low bits of a byte. A TF32 has the layout of a `float`, with the padding
/// at the least significant end.
///
/// ```
/// use floatty::value::{ByteOrder, Round, Storage};
///
/// let floats = Storage { order: ByteOrder::Big, ..Storage::new("float".parse()?) };
/// let halves = Storage::new("half".parse()?);
/// let mut bytes = [0; 2];
/// floats.convert(&1.5f32.to_be_bytes(), halves, &mut bytes, Round::NearestEven);
/// assert_eq!(bytes, [0x00, 0x3e]);
/// # Ok::<(), floatty::format::UnknownFormat>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Storage {
    /// The numbers' format.
    pub format: NumberFormat,
    /// The order of each number's bytes.
    pub order: ByteOrder,
    /// The size, if the format is `x86_fp80`.
    pub x87_size: X87Size,
}

impl Storage {
    /// Little-endian storage, with an `x86_fp80` in 16 bytes.
    pub const fn new(format: NumberFormat) -> Self {
        Self { format, order: ByteOrder::Little, x87_size: X87Size::Sixteen }
    }

    /// The bytes that one number takes.
    #[inline]
    pub const fn size(self) -> usize {
        match self.format {
            NumberFormat::Float(Format::X86Fp80) => self.x87_size as usize,
            format => (format.bits() + self.low_padding_bits()).div_ceil(8) as usize,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn low_padding_bits(self) -> u32 {
        if let NumberFormat::Small(format) = self.format { format.padding_bits() } else { 0 }
    }

    /// Reads one number.
    ///
    /// # Panics
    ///
    /// If there are not exactly [`size`](Self::size) bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read(self, bytes: &[u8]) -> Datum {
        let mut padded = [0; 16];
        padded[..self.size()].copy_from_slice(bytes);
        Datum::from_bits(
            self.format,
            self.reorder(u128::from_le_bytes(padded)) >> self.low_padding_bits(),
        )
    }

    /// Writes the encoding of one number.
    ///
    /// # Panics
    ///
    /// If there is not room for exactly [`size`](Self::size) bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write(self, bits: u128, bytes: &mut [u8]) {
        bytes.copy_from_slice(
            &self.reorder(bits << self.low_padding_bits()).to_le_bytes()[..self.size()],
        );
    }

    /// Goes between this order and little-endian, either way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reorder(self, bits: u128) -> u128 {
        match (self.order, self.format) {
            (ByteOrder::Little, _) => bits,
            (ByteOrder::Big, NumberFormat::Float(format)) => format.swap_bytes(bits, self.size()),
            (ByteOrder::Big, _) => reverse_bytes(bits, self.size()),
        }
    }
}

impl Format {
    /// Converts an encoding of `size` bytes between the two byte orders.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn swap_bytes(self, bits: u128, size: usize) -> u128 {
        reverse_bytes(bits, size).rotate_left(if matches!(self, Self::PpcFp128) { 64 } else { 0 })
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn reverse_bytes(bits: u128, size: usize) -> u128 {
    bits.swap_bytes() >> (128 - 8 * size)
}

//! Arrays in which several elements share a byte.

use alloc::vec::Vec;

use super::NumberFormat;

/// The dense layout of a format narrower than a byte.
///
/// Elements follow each other without padding, from the least significant bit of the first byte
/// upward, as in ONNX. The last byte is filled with zeros.
///
/// ```
/// use floatty::value::Packing;
///
/// let packing = Packing::new("f4e2m1fn".parse()?).unwrap();
/// assert_eq!(packing.pack(&[0x1, 0x2, 0xf]), [0x21, 0x0f]);
/// assert_eq!(packing.unpack(&[0x21, 0x0f]), [0x1, 0x2, 0xf, 0x0]);
/// # Ok::<(), floatty::format::UnknownFormat>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    width: usize,
}

impl Packing {
    /// The packing of `format`, if it has fewer than 8 bits.
    pub fn new(format: NumberFormat) -> Option<Self> {
        (format.bits() < u8::BITS).then_some(Self { width: format.bits() as usize })
    }

    /// Packs `elements`, each of which is in the low bits of a byte.
    pub fn pack(self, elements: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(elements.len());
        // Eight elements fill a whole number of bytes.
        for group in elements.chunks(8) {
            let word = group
                .iter()
                .rfold(0, |word, element| word << self.width | u64::from(element & self.mask()));
            bytes.extend_from_slice(&word.to_le_bytes()[..(group.len() * self.width).div_ceil(8)]);
        }
        bytes
    }

    /// Every complete element of `bytes`, each in the low bits of a byte.
    pub fn unpack(self, bytes: &[u8]) -> Vec<u8> {
        let mut elements = Vec::with_capacity(bytes.len() * 8 / self.width);
        for group in bytes.chunks(self.width) {
            let word = group.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            let count = group.len() * 8 / self.width;
            elements
                .extend((0..count).map(|index| (word >> (index * self.width)) as u8 & self.mask()));
        }
        elements
    }

    fn mask(self) -> u8 {
        (1 << self.width) - 1
    }
}

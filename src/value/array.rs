//! Converting arrays of bytes whose formats are chosen at run time.
//!
//! Blocks go through typed slices in two stages: exactly to `f32` or `f64`, then to the target. So
//! the code grows with the number of formats, not of pairs. Every function is generic or inline, so
//! that only programs that convert arrays compile it.

use bytemuck::{cast_slice, cast_slice_mut};
use half::{bf16, f16};

use super::slice::is_exact_in;
use super::small::{self, for_each_small_format};
use super::{ByteOrder, Flags, Number, NumberFormat, Round, Rounding, Storage, convert_slice};
use crate::format::Format;

/// The elements of a block. Its buffers stay in the first-level cache.
const BLOCK: usize = 1024;

/// Converts aligned elements in native byte order.
type Stage = fn(&[u8], &mut [u8], Rounding) -> Flags;

fn run_stage<S: Number, T: Number>(source: &[u8], target: &mut [u8], rounding: Rounding) -> Flags {
    convert_slice::<S, T>(cast_slice(source), cast_slice_mut(target), rounding)
}

/// The stages from `format` to `M`, and from `M` to `format`, if `format` has a type of at most 64
/// bits. `M` is `f32` or `f64`.
fn find_stages<M: Number>(format: NumberFormat) -> Option<[Stage; 2]> {
    macro_rules! match_types {
        ($($type:ty),*) => {$(
            if format == <$type>::FORMAT {
                return Some([run_stage::<$type, M>, run_stage::<M, $type>]);
            }
        )*};
    }
    macro_rules! match_small_types {
        ($($(#[$_doc:meta])* $name:ident: $_storage:ty, $($_parameter:literal,)* $_specials:ident;)*) => {
            match_types!($(small::$name),*)
        };
    }
    match_types!(f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64);
    for_each_small_format!(match_small_types);
    None
}

impl Storage {
    /// Converts an array stored this way into one stored as `to`, and returns every flag raised.
    ///
    /// # Panics
    ///
    /// If `source` and `target` do not hold the same whole number of elements.
    pub fn convert(
        self,
        source: &[u8],
        to: Self,
        target: &mut [u8],
        rounding: impl Into<Rounding>,
    ) -> Flags {
        assert!(
            source.len().is_multiple_of(self.size())
                && source.len() / self.size() * to.size() == target.len(),
            "`source` and `target` must hold the same whole number of elements"
        );
        let mut arrays = Arrays { from: self, source, to, target, rounding: rounding.into() };
        let staged = if is_exact_in(self.format, Format::Float) {
            arrays.convert_through::<f32>()
        } else if is_exact_in(self.format, Format::Double) {
            arrays.convert_through::<f64>()
        } else {
            None
        };
        staged.unwrap_or_else(|| arrays.convert_each())
    }

    /// Converts `bytes` between this byte order and the native one.
    #[inline]
    fn swap_to_native(self, bytes: &mut [u8]) {
        fn swap_each<W: bytemuck::Pod>(bytes: &mut [u8], swap: impl Fn(W) -> W) {
            cast_slice_mut(bytes).iter_mut().for_each(|word| *word = swap(*word));
        }
        match self.size() {
            _ if (self.order == ByteOrder::Big) == cfg!(target_endian = "big") => {}
            2 => swap_each(bytes, u16::swap_bytes),
            4 => swap_each(bytes, u32::swap_bytes),
            8 => swap_each(bytes, u64::swap_bytes),
            _ => {}
        }
    }
}

struct Arrays<'a> {
    from: Storage,
    source: &'a [u8],
    to: Storage,
    target: &'a mut [u8],
    rounding: Rounding,
}

impl Arrays<'_> {
    fn convert_through<M: Number>(&mut self) -> Option<Flags> {
        let Self { from, to, rounding, .. } = *self;
        let ([widen, _], [_, narrow]) =
            (find_stages::<M>(from.format)?, find_stages::<M>(to.format)?);
        let (mut outer, mut middle, mut flags) = ([0u64; BLOCK], [0u64; BLOCK], Flags::NONE);
        let (outer, middle): (&mut [u8], &mut [u8]) =
            (cast_slice_mut(&mut outer), cast_slice_mut(&mut middle));
        for (source, target) in
            self.source.chunks(BLOCK * from.size()).zip(self.target.chunks_mut(BLOCK * to.size()))
        {
            let middle = &mut middle[..source.len() / from.size() * size_of::<M>()];
            let input =
                if from.format == M::FORMAT { &mut *middle } else { &mut outer[..source.len()] };
            input.copy_from_slice(source);
            from.swap_to_native(input);
            if from.format != M::FORMAT {
                flags |= widen(&outer[..source.len()], middle, Round::NearestEven.into());
            }
            let output = &mut outer[..target.len()];
            flags |= narrow(middle, output, rounding);
            to.swap_to_native(output);
            target.copy_from_slice(output);
        }
        Some(flags)
    }

    #[inline]
    fn convert_each(self) -> Flags {
        let Self { from, source, to, target, rounding } = self;
        let mut flags = Flags::NONE;
        for (source, target) in
            source.chunks_exact(from.size()).zip(target.chunks_exact_mut(to.size()))
        {
            let rounded = from.read(source).convert(to.format, rounding);
            to.write(rounded.value.bits(), target);
            flags |= rounded.flags;
        }
        flags
    }
}

//! Converting slices, with the vector instructions that the processor has.

mod environment;
mod integers;
mod lanes;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod x86;

#[cfg(all(feature = "std", target_arch = "x86_64"))]
use fearless_simd::{Level, Simd};

use super::{Flags, Number, NumberFormat, Round, Rounding};
use crate::format::Format;
use environment::has_default_environment;

/// Converts each element as [`Number::convert`] does, and returns every flag that any raised.
///
/// ```
/// use floatty::value::{Flags, Round, convert_slice, f16};
///
/// let mut halves = [f16::ZERO; 2];
/// let flags = convert_slice(&[1.5f32, 1e9], &mut halves, Round::Zero);
/// assert_eq!(halves, [f16::from_bits(0x3e00), f16::MAX]);
/// assert_eq!(flags, Flags::OVERFLOW | Flags::INEXACT);
/// ```
///
/// # Panics
///
/// If the lengths differ.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn convert_slice<S: Number, T: Number>(
    source: &[S],
    target: &mut [T],
    rounding: impl Into<Rounding>,
) -> Flags {
    Path::best().convert(source, target, rounding)
}

/// Gives the same bits as [`convert_slice`] and no flags, which is faster.
///
/// # Panics
///
/// If the lengths differ.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn convert_slice_unflagged<S: Number, T: Number>(
    source: &[S],
    target: &mut [T],
    rounding: impl Into<Rounding>,
) {
    Path::best().convert_unflagged(source, target, rounding);
}

/// A set of instructions to convert with.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    /// Those that the compiler may assume; on AArch64 they include NEON.
    Portable,
    /// AVX2 and F16C.
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(fearless_simd::x86::Avx2),
    /// AVX-512.
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx512(fearless_simd::x86::Avx512),
}

impl Path {
    /// The paths that this processor supports, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::successors(Some(Self::best()), |path| match path {
            Self::Portable => None,
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(_) => Some(Self::Portable),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx512(_) => path.avx2().map(Self::Avx2),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        {
            let level = Level::new();
            if let Some(path) =
                level.as_avx512().map(Self::Avx512).or(level.as_avx2().map(Self::Avx2))
            {
                return path;
            }
        }
        Self::Portable
    }

    /// [`convert_slice`] on this path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert<S: Number, T: Number>(
        self,
        source: &[S],
        target: &mut [T],
        rounding: impl Into<Rounding>,
    ) -> Flags {
        self.dispatch::<S, T, true>(source, target, rounding.into())
    }

    /// [`convert_slice_unflagged`] on this path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn convert_unflagged<S: Number, T: Number>(
        self,
        source: &[S],
        target: &mut [T],
        rounding: impl Into<Rounding>,
    ) {
        self.dispatch::<S, T, false>(source, target, rounding.into());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dispatch<S: Number, T: Number, const FLAGGED: bool>(
        self,
        source: &[S],
        target: &mut [T],
        rounding: Rounding,
    ) -> Flags {
        assert!(source.len() == target.len(), "`source` and `target` must have the same length");
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if const { x86::supports(S::FORMAT, T::FORMAT) }
            && let Some(flags) = x86::convert::<S, T, FLAGGED>(self, source, target, rounding)
        {
            return flags;
        }
        self.convert_with_loops::<S, T, FLAGGED>(source, target, rounding)
    }

    /// Converts with loops that the compiler can vectorize.
    #[inline(never)]
    fn convert_with_loops<S: Number, T: Number, const FLAGGED: bool>(
        self,
        source: &[S],
        target: &mut [T],
        rounding: Rounding,
    ) -> Flags {
        if const { lanes::supports(S::FORMAT) && lanes::supports(T::FORMAT) }
            && !rounding.saturates()
        {
            return self.vectorize(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || lanes::convert::<S, T, FLAGGED>(source, target, rounding.round),
            );
        }
        if const { integers::supports(S::FORMAT, T::FORMAT) }
            && integers::supports_rounding::<S, T>(rounding)
            && has_default_environment()
        {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            if const { x86::integers::supports(S::FORMAT, T::FORMAT) }
                && let Some(avx2) = self.avx2()
            {
                return x86::integers::convert::<S, T, FLAGGED>(
                    avx2,
                    source,
                    target,
                    rounding.round,
                );
            }
            // AVX2 has no such instruction, and its emulation is slower than the scalar one.
            let path = if S::FORMAT == u64::FORMAT && T::FORMAT == f32::FORMAT {
                Self::Portable
            } else {
                self
            };
            return path.vectorize(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || integers::convert::<S, T, FLAGGED>(source, target, rounding.round),
            );
        }
        if const { needs_staging(S::FORMAT, T::FORMAT) } {
            return if const { is_exact_in(S::FORMAT, Format::Float) } {
                self.convert_staged::<S, f32, T, FLAGGED>(source, target, rounding)
            } else {
                self.convert_staged::<S, f64, T, FLAGGED>(source, target, rounding)
            };
        }
        convert_each(source, target, rounding)
    }

    /// Converts through a buffer of `M`, which represents every value of `S`.
    fn convert_staged<S: Number, M: Number, T: Number, const FLAGGED: bool>(
        self,
        source: &[S],
        target: &mut [T],
        rounding: Rounding,
    ) -> Flags {
        const BLOCK: usize = 512;
        let (mut buffer, mut flags) = ([M::default(); BLOCK], Flags::NONE);
        for (source, target) in source.chunks(BLOCK).zip(target.chunks_mut(BLOCK)) {
            let buffer = &mut buffer[..source.len()];
            flags |= self.dispatch::<S, M, FLAGGED>(source, buffer, Round::NearestEven.into());
            flags |= self.dispatch::<M, T, FLAGGED>(buffer, target, rounding);
        }
        flags
    }

    /// Calls `function`, compiled for this path's instructions if it is inlined.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn vectorize(self, function: impl FnOnce() -> Flags) -> Flags {
        match self {
            Self::Portable => function(),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(avx2) => avx2.vectorize(function),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx512(avx512) => avx512.vectorize(function),
        }
    }

    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn avx2(self) -> Option<fearless_simd::x86::Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(avx2) => Some(avx2),
            Self::Avx512(avx512) => avx512.level().as_avx2(),
        }
    }
}

/// Whether every value of `format` is one of `container`, which is `float` or `double`.
pub(super) const fn is_exact_in(format: NumberFormat, container: Format) -> bool {
    match format {
        NumberFormat::Float(format) => container.contains(format),
        NumberFormat::Integer(format) => format.bits() <= container.precision(),
        NumberFormat::Small(_) => true,
    }
}

/// Whether one format is an integer's and the other a floating-point format narrower than `float`.
const fn needs_staging(from: NumberFormat, to: NumberFormat) -> bool {
    match (from, to) {
        (NumberFormat::Integer(_), NumberFormat::Integer(_)) => false,
        (NumberFormat::Integer(_), narrow) | (narrow, NumberFormat::Integer(_)) => {
            cfg!(feature = "std")
                && narrow.bits() < Format::Float.bits()
                && is_exact_in(from, Format::Double)
        }
        _ => false,
    }
}

/// Converts any types, one element at a time.
fn convert_each<S: Number, T: Number>(source: &[S], target: &mut [T], rounding: Rounding) -> Flags {
    let mut flags = Flags::NONE;
    for index in 0..source.len().min(target.len()) {
        let rounded = source[index].convert(rounding);
        target[index] = rounded.value;
        flags |= rounded.flags;
    }
    flags
}

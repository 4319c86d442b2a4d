//! Sizes, alignments and the standard typedefs.

use super::{Compiler, Dialect};
use crate::target::{Arch, Environment, Layout, Os};
use crate::types::{Integer, Scalar, Type, Vector};

/// A standard typedef for an integer type. For the unsigned counterpart, see
/// [`Integer::to_unsigned`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
#[non_exhaustive]
pub enum Typedef {
    /// `size_t`.
    Size,
    /// `ptrdiff_t`.
    PtrDiff,
    /// `intmax_t`.
    IntMax,
    /// `intptr_t`.
    IntPtr,
    /// `wchar_t`; in C++, its underlying type.
    WChar,
    /// `wint_t`.
    WInt,
    /// `char16_t`; in C++, its underlying type.
    Char16,
    /// `char32_t`; in C++, its underlying type.
    Char32,
    /// `int8_t` and `int_least8_t`.
    Int8,
    /// `int16_t` and `int_least16_t`.
    Int16,
    /// `int32_t` and `int_least32_t`.
    Int32,
    /// `int64_t`.
    Int64,
    /// `int_fast8_t`, as the compiler predefines it.
    Fast8,
    /// `int_fast16_t`, as the compiler predefines it.
    Fast16,
    /// `int_fast32_t`, as the compiler predefines it.
    Fast32,
    /// `int_fast64_t` and `int_least64_t`, as the compiler predefines them.
    Fast64,
    /// `sig_atomic_t`.
    SigAtomic,
}

impl Dialect {
    /// The size and alignment of a type.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::Real;
    ///
    /// let i686 = Dialect::builder("i686-linux-gnu".parse()?).build()?;
    /// let double = i686.layout(Real::Double.into());
    /// assert_eq!((double.size, double.align, double.preferred_align), (8, 4, 8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn layout(&self, ty: Type) -> Layout {
        let element = match ty.element() {
            Scalar::Real(real) => self.reals[real as usize].layout,
            Scalar::Integer(integer) => match integer.index() {
                Ok(index) => self.integers[index].layout,
                Err(width) => self.bit_int_layout(width),
            },
        };
        match ty {
            Type::Scalar(_) => element,
            Type::Complex(_) => Layout { size: 2 * element.size, ..element },
            Type::Vector(vector) => self.vector_layout(vector, element),
        }
    }

    fn bit_int_layout(&self, width: u16) -> Layout {
        if self.compiler == Compiler::Gcc && (33..=64).contains(&width) {
            return self.model.long_long;
        }
        let bytes = u32::from(width).div_ceil(8);
        let align = bytes.next_power_of_two().min(self.model.max_bit_int_align);
        Layout::new(bytes.next_multiple_of(align), align)
    }

    fn vector_layout(&self, vector: Vector, element: Layout) -> Layout {
        let size = u32::from(vector.lanes) * element.size;
        // HLSL has no padding in a vector of three.
        if self.language == super::Language::Hlsl {
            return Layout { size, ..element };
        }
        let size = size.next_power_of_two();
        Layout::new(size, size.min(self.model.max_vector_align))
    }

    /// The size and alignment of a pointer to data.
    #[inline]
    pub fn pointer_layout(&self) -> Layout {
        self.model.pointer
    }

    /// The size and alignment of `va_list`.
    pub fn va_list_layout(&self) -> Layout {
        self.model.va_list
    }

    /// The alignment that a bare `__attribute__((aligned))` asks for.
    pub fn max_align(&self) -> u32 {
        self.model.max_align
    }

    /// The alignment that suits every standard type, as in `__BIGGEST_ALIGNMENT__`.
    pub fn biggest_align(&self) -> u32 {
        self.model.biggest_align
    }

    /// The type behind a standard typedef.
    #[inline]
    pub fn typedef(&self, typedef: Typedef) -> Integer {
        let (model, triple) = (&self.model, self.target.triple());
        let is_gcc = self.compiler == Compiler::Gcc;
        match typedef {
            Typedef::Size => model.size,
            Typedef::PtrDiff => model.ptrdiff,
            Typedef::IntMax => model.intmax,
            Typedef::IntPtr => model.intptr,
            Typedef::WChar => model.wchar,
            Typedef::WInt => model.wint,
            Typedef::Char16 => self.typedef(Typedef::Int16).to_unsigned(),
            Typedef::Char32 if is_gcc => self.typedef(Typedef::Int32).to_unsigned(),
            Typedef::Char32 => model.char32,
            Typedef::Fast8 | Typedef::Fast16 | Typedef::Fast32 if is_gcc => self.gcc_fast(typedef),
            Typedef::Int8 | Typedef::Fast8 => Integer::SignedChar,
            Typedef::Int16 | Typedef::Fast16 if triple.arch() == Arch::Avr => Integer::Int,
            Typedef::Int16 | Typedef::Fast16 => Integer::Short,
            // Only Espressif's GCC follows the rule below on Xtensa.
            Typedef::Int32
                if triple.arch() == Arch::Xtensa && !triple.vendor_name().starts_with("esp") =>
            {
                Integer::Int
            }
            // GCC for newlib takes `long` wherever that has 32 bits.
            Typedef::Int32 if is_gcc && triple.os() == Os::None && model.long.size == 4 => {
                Integer::Long
            }
            Typedef::Int32 | Typedef::Fast32 if model.int.size < 4 => Integer::Long,
            Typedef::Int32 | Typedef::Fast32 => Integer::Int,
            // Clang takes the first type that is wide enough, unless the system says otherwise.
            Typedef::Fast64
                if !is_gcc
                    && model.long.size == 8
                    && !triple.os().is_apple()
                    && triple.arch() != Arch::Wasm64 =>
            {
                Integer::Long
            }
            Typedef::Int64 | Typedef::Fast64 => model.int64,
            Typedef::SigAtomic => match triple.arch() {
                Arch::Avr if is_gcc => Integer::Char,
                Arch::Avr => Integer::SignedChar,
                Arch::Msp430 | Arch::Wasm32 | Arch::Wasm64 => Integer::Long,
                _ => Integer::Int,
            },
        }
    }

    /// GCC predefines the fast types of the target's usual C library.
    fn gcc_fast(&self, typedef: Typedef) -> Integer {
        let triple = self.target.triple();
        match (typedef, triple.os()) {
            (Typedef::Fast32, _) if self.model.int.size < 4 => Integer::Long,
            (Typedef::Fast8, Os::None) if triple.arch() != Arch::Avr => Integer::Int,
            (Typedef::Fast8, _) => Integer::SignedChar,
            (Typedef::Fast16, Os::Windows) => Integer::Short,
            (_, Os::Linux) if triple.environment() != Environment::Musl => self.model.intptr,
            _ => Integer::Int,
        }
    }
}

//! What an ABI says about the arithmetic types.

use crate::format::Format;
use crate::types::Integer;

/// The size and alignment of a type, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// What `sizeof` gives.
    pub size: u32,
    /// What `_Alignof` gives, and the alignment inside a struct.
    pub align: u32,
    /// What `__alignof__` gives: the alignment of a variable on its own.
    pub preferred_align: u32,
}

impl Layout {
    /// A layout that prefers no more alignment than it needs.
    pub const fn new(size: u32, align: u32) -> Self {
        Self { size, align, preferred_align: align }
    }

    /// A layout that is aligned to its size.
    pub const fn natural(size: u32) -> Self {
        Self::new(size, size)
    }

    /// The layout with the same size and preference that needs only `align`.
    pub const fn with_abi_align(self, align: u32) -> Self {
        Self { align, ..self }
    }
}

/// How a floating type is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatLayout {
    /// The format of its values.
    pub format: Format,
    /// Its size, padding included, and its alignment.
    pub layout: Layout,
}

impl FloatLayout {
    pub(crate) const X87: Self = Self::new(Format::X86Fp80, 16, 16);
    /// The x87's format as 32-bit x86 stores it.
    pub(crate) const PACKED_X87: Self = Self::new(Format::X86Fp80, 12, 4);
    pub(crate) const QUAD: Self = Self::new(Format::Fp128, 16, 16);
    pub(crate) const DOUBLE_DOUBLE: Self = Self::new(Format::PpcFp128, 16, 16);

    /// A format in `size` bytes that are aligned to `align`.
    pub const fn new(format: Format, size: u32, align: u32) -> Self {
        Self { format, layout: Layout::new(size, align) }
    }
}

/// The sizes, formats and typedefs of a target, before any flag changes them.
///
/// See [`Target::builder`](super::Target::builder) for how to describe a target of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DataModel {
    /// A pointer to data.
    pub pointer: Layout,
    /// `short`, whose alignment the 16-bit floating types share.
    pub short: Layout,
    /// `int`.
    pub int: Layout,
    /// `long`.
    pub long: Layout,
    /// `long long`.
    pub long_long: Layout,
    /// The alignment of `__int128`.
    pub int128_align: u32,
    /// Whether `__int128` exists.
    pub has_int128: bool,
    /// `float`.
    pub float: FloatLayout,
    /// `double`.
    pub double: FloatLayout,
    /// `long double`.
    pub long_double: FloatLayout,
    /// The alignment of `__float128`.
    pub float128_align: u32,
    /// Whether Clang accepts `__float128`.
    pub has_float128: bool,
    /// Whether `__ibm128` exists.
    pub has_ibm128: bool,
    /// Whether `_Float16` exists. On x86 the processor decides instead.
    pub has_float16: bool,
    /// Whether `__bf16` exists. On x86 and 32-bit Arm the processor decides instead.
    pub has_bfloat16: bool,
    /// Whether plain `char` is signed.
    pub char_is_signed: bool,
    /// The type of `size_t`.
    pub size: Integer,
    /// The type of `ptrdiff_t`.
    pub ptrdiff: Integer,
    /// The type of `intptr_t`.
    pub intptr: Integer,
    /// The type of `int64_t`.
    pub int64: Integer,
    /// The type of `intmax_t`.
    pub intmax: Integer,
    /// The type of `wchar_t`.
    pub wchar: Integer,
    /// The type of `wint_t`.
    pub wint: Integer,
    /// The type of `char32_t`.
    pub char32: Integer,
    /// `va_list`.
    pub va_list: Layout,
    /// The alignment that a bare `__attribute__((aligned))` asks for.
    pub max_align: u32,
    /// The alignment that suits every standard type.
    pub biggest_align: u32,
    /// The maximum alignment of a vector.
    pub max_vector_align: u32,
    /// Whether Clang accepts `_BitInt`.
    pub has_bit_int: bool,
    /// The maximum alignment of a `_BitInt`.
    pub max_bit_int_align: u32,
}

impl DataModel {
    /// 32-bit `int`, `long` and pointers, natural alignments, and `long double` as `double`.
    pub const ILP32: Self = Self {
        pointer: Layout::natural(4),
        short: Layout::natural(2),
        int: Layout::natural(4),
        long: Layout::natural(4),
        long_long: Layout::natural(8),
        int128_align: 16,
        has_int128: false,
        float: FloatLayout::new(Format::Float, 4, 4),
        double: FloatLayout::new(Format::Double, 8, 8),
        long_double: FloatLayout::new(Format::Double, 8, 8),
        float128_align: 16,
        has_float128: false,
        has_ibm128: false,
        has_float16: false,
        has_bfloat16: false,
        char_is_signed: true,
        size: Integer::UnsignedInt,
        ptrdiff: Integer::Int,
        intptr: Integer::Int,
        int64: Integer::LongLong,
        intmax: Integer::LongLong,
        wchar: Integer::Int,
        wint: Integer::Int,
        char32: Integer::UnsignedInt,
        va_list: Layout::natural(4),
        max_align: 16,
        biggest_align: 8,
        max_vector_align: 1 << 31,
        has_bit_int: true,
        max_bit_int_align: 8,
    };

    /// As [`ILP32`](Self::ILP32), with 64-bit `long` and pointers, and with `__int128`.
    pub const LP64: Self = Self {
        pointer: Layout::natural(8),
        long: Layout::natural(8),
        has_int128: true,
        int64: Integer::Long,
        intmax: Integer::Long,
        va_list: Layout::natural(8),
        ..Self::ILP32.with_size_types(Integer::Long, Integer::UnsignedLong)
    };

    /// As [`LP64`](Self::LP64), with the 32-bit `long` of Windows.
    pub const LLP64: Self = Self {
        long: Layout::natural(4),
        int64: Integer::LongLong,
        intmax: Integer::LongLong,
        ..Self::LP64.with_size_types(Integer::LongLong, Integer::UnsignedLongLong)
    };

    /// The same model with other types for `ptrdiff_t`, `intptr_t` and `size_t`.
    pub(crate) const fn with_size_types(self, signed: Integer, unsigned: Integer) -> Self {
        Self { size: unsigned, ptrdiff: signed, intptr: signed, ..self }
    }
}

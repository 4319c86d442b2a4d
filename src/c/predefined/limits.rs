//! The macros that describe types: sizes, typedefs and limits.

use std::f64::consts::LOG10_2;

use super::Macros;
use crate::dialect::{Language, Typedef};
use crate::format::Format;
use crate::types::{Integer, Real};

/// Each floating type with the stem of its macros and the suffix of its literals.
const REALS: [(Real, &str, &str); 10] = [
    (Real::Float16, "__FLT16", "F16"),
    (Real::Float, "__FLT", "F"),
    (Real::Double, "__DBL", ""),
    (Real::LongDouble, "__LDBL", "L"),
    (Real::BFloat16, "__BFLT16", "BF16"),
    (Real::Float32, "__FLT32", "F32"),
    (Real::Float64, "__FLT64", "F64"),
    (Real::Float128, "__FLT128", "F128"),
    (Real::Float32x, "__FLT32X", "F32x"),
    (Real::Float64x, "__FLT64X", "F64x"),
];

impl Macros<'_> {
    pub(super) fn define_limits(&mut self) {
        self.define_sizes();
        self.define_standard_integers();
        self.define_typedefs();
        self.define_all("__FLT_RADIX__=2 __DECIMAL_DIG__=__LDBL_DECIMAL_DIG__");
        let is_x86 = self.triple().arch().is_x86();
        for (real, stem, suffix) in REALS {
            let is_described = match real {
                Real::Float | Real::Double | Real::LongDouble => true,
                Real::Float16 | Real::BFloat16 if self.is_gcc() && is_x86 => true,
                Real::BFloat16 if !self.is_gcc() => false,
                _ => self.dialect.has_real_type(real),
            };
            if is_described {
                self.define_real_limits(real, stem, suffix);
            }
        }
    }

    fn define_sizes(&mut self) {
        let dialect = self.dialect;
        let typedef = |typedef| dialect.typedef(typedef).into();
        let (pointer, int128) = (dialect.pointer_layout().size, Integer::Int128);
        let types = [
            ("SHORT", Integer::Short.into(), true),
            ("INT", Integer::Int.into(), true),
            ("LONG", Integer::Long.into(), true),
            ("LONG_LONG", Integer::LongLong.into(), true),
            ("INT128", int128.into(), dialect.has_integer(int128)),
            ("FLOAT", Real::Float.into(), true),
            ("DOUBLE", Real::Double.into(), true),
            ("LONG_DOUBLE", Real::LongDouble.into(), true),
            ("FLOAT80", Real::Float80.into(), dialect.has_real_type(Real::Float80)),
            ("SIZE_T", typedef(Typedef::Size), true),
            ("PTRDIFF_T", typedef(Typedef::PtrDiff), true),
            ("WCHAR_T", typedef(Typedef::WChar), true),
            ("WINT_T", typedef(Typedef::WInt), true),
        ];
        for (name, ty, _) in types.into_iter().filter(|entry| entry.2) {
            self.define_joined(&["__SIZEOF_", name, "__"], dialect.layout(ty).size);
        }
        self.define("__SIZEOF_POINTER__", pointer);
        self.define("__BIGGEST_ALIGNMENT__", dialect.biggest_align());
        let widths = (dialect.width(Integer::Int), dialect.width(Integer::Long), pointer * 8);
        self.define_all_if(widths == (32, 64, 64), "_LP64 __LP64__");
        let is_plain = !self.is_gcc() || self.triple().arch().is_x86();
        self.define_all_if(widths == (32, 32, 32) && is_plain, "_ILP32 __ILP32__");
        let order = if dialect.is_big_endian() { "BIG" } else { "LITTLE" };
        self.define("__BYTE_ORDER__", format_args!("__ORDER_{order}_ENDIAN__"));
        if self.is_gcc() {
            self.define("__FLOAT_WORD_ORDER__", format_args!("__ORDER_{order}_ENDIAN__"));
        } else {
            self.define_joined(&["__", order, "_ENDIAN__"], 1);
            self.define("__POINTER_WIDTH__", pointer * 8);
        }
    }

    fn define_standard_integers(&mut self) {
        self.define_all("__CHAR_BIT__=8");
        self.define_all_if(!self.dialect.is_signed(Integer::Char), "__CHAR_UNSIGNED__");
        self.define("__BITINT_MAXWIDTH__", self.dialect.max_bit_int_width());
        for (stem, integer) in
            [("__SHRT", Integer::Short), ("__INT", Integer::Int), ("__LONG", Integer::Long)]
        {
            self.define_maximum(&[stem], integer);
            self.define_width(&[stem], integer);
        }
        self.define_maximum(&["__SCHAR"], Integer::SignedChar);
        self.define_maximum(&["__LONG_LONG"], Integer::LongLong);
        self.define_width(
            &[if self.is_gcc() { "__LONG_LONG" } else { "__LLONG" }],
            Integer::LongLong,
        );
        self.define_all(if self.is_gcc() { "__SCHAR_WIDTH__=8" } else { "__BOOL_WIDTH__=1" });
    }

    fn define_typedefs(&mut self) {
        let dialect = self.dialect;
        let sized = [
            ("8", Typedef::Int8, Typedef::Fast8),
            ("16", Typedef::Int16, Typedef::Fast16),
            ("32", Typedef::Int32, Typedef::Fast32),
            ("64", Typedef::Int64, Typedef::Fast64),
        ];
        for (bits, exact, fast) in sized {
            self.define_typedef_pair("", bits, dialect.typedef(exact));
            self.define_typedef_pair(
                "_LEAST",
                bits,
                dialect.typedef(if bits == "64" { fast } else { exact }),
            );
            self.define_typedef_pair("_FAST", bits, dialect.typedef(fast));
        }
        self.define_typedef_pair("", "MAX", dialect.typedef(Typedef::IntMax));
        self.define_typedef_pair("PTR", "", dialect.typedef(Typedef::IntPtr));
        for (stem, typedef) in [("__SIZE", Typedef::Size), ("__PTRDIFF", Typedef::PtrDiff)] {
            self.define_printable_typedef(&[stem], dialect.typedef(typedef));
            self.define_width(&[stem], dialect.typedef(typedef));
        }
        self.define_character_typedef("__WCHAR", dialect.typedef(Typedef::WChar));
        self.define_character_typedef("__WINT", dialect.typedef(Typedef::WInt));
        self.define_character_typedef("__SIG_ATOMIC", dialect.typedef(Typedef::SigAtomic));
        self.define("__CHAR16_TYPE__", spelling(dialect.typedef(Typedef::Char16)));
        self.define("__CHAR32_TYPE__", spelling(dialect.typedef(Typedef::Char32)));
        if dialect.language() == Language::C && dialect.standard().year >= 2023 {
            self.define("__CHAR8_TYPE__", spelling(Integer::UnsignedChar));
        }
    }

    /// A signed typedef of `stdint.h` and its unsigned counterpart. Those of no `family` have constants.
    fn define_typedef_pair(&mut self, family: &str, bits: &str, signed: Integer) {
        for (prefix, integer) in [("__INT", signed), ("__UINT", signed.to_unsigned())] {
            self.define_printable_typedef(&[prefix, family, bits], integer);
            if family.is_empty() {
                let suffix = self.literal_suffix(integer);
                let paste = if suffix.is_empty() { "" } else { "##" };
                self.define_joined(&[prefix, bits, "_C(c)"], format_args!("c{paste}{suffix}"));
                if !self.is_gcc() {
                    self.define_joined(&[prefix, bits, "_C_SUFFIX__"], suffix);
                }
            }
        }
        if !family.is_empty() || bits == "MAX" {
            self.define_width(&["__INT", family, bits], signed);
        }
        if !self.is_gcc() && (family == "PTR" || bits == "MAX") {
            self.define_width(&["__UINT", family, bits], signed);
        }
    }

    /// A typedef's type and maximum and, under Clang, its conversions for `printf`.
    fn define_printable_typedef(&mut self, stem: &[&str], integer: Integer) {
        self.define_property(stem, "_TYPE__", spelling(integer));
        self.define_maximum(stem, integer);
        if self.is_gcc() {
            return;
        }
        let length = match integer.to_signed() {
            Integer::SignedChar => "\"hh",
            Integer::Short => "\"h",
            Integer::Int => "\"",
            Integer::Long => "\"l",
            _ => "\"ll",
        };
        let conversions: &[_] = match self.dialect.is_signed(integer) {
            true => &["d", "i"],
            false => &["o", "u", "x", "X"],
        };
        for conversion in conversions {
            self.text.push_str("#define ");
            let rest = ["_FMT", conversion, "__ ", length, conversion, "\"\n"];
            self.text.extend(stem.iter().copied().chain(rest));
        }
    }

    /// A typedef that may be signed or unsigned.
    fn define_character_typedef(&mut self, stem: &str, integer: Integer) {
        self.define_maximum(&[stem], integer);
        self.define_width(&[stem], integer);
        if self.is_gcc() || stem != "__SIG_ATOMIC" {
            self.define_property(&[stem], "_TYPE__", spelling(integer));
        }
        let suffix = self.literal_suffix(integer);
        match (self.is_gcc(), self.dialect.is_signed(integer)) {
            (true, true) => {
                self.define_property(&[stem], "_MIN__", format_args!("(-{stem}_MAX__ - 1)"))
            }
            (true, false) => self.define_property(&[stem], "_MIN__", format_args!("0{suffix}")),
            (false, false) => self.define_property(&[stem], "_UNSIGNED__", 1),
            (false, true) => {}
        }
    }

    fn define_maximum(&mut self, stem: &[&str], integer: Integer) {
        let bits = self.dialect.width(integer) - u32::from(self.dialect.is_signed(integer));
        let suffix = self.literal_suffix(integer);
        self.define_property(stem, "_MAX__", format_args!("{}{suffix}", u128::MAX >> (128 - bits)));
    }

    fn define_width(&mut self, stem: &[&str], integer: Integer) {
        self.define_property(stem, "_WIDTH__", self.dialect.width(integer));
    }

    /// The suffix of a constant that has the type which `integer` is promoted to.
    fn literal_suffix(&self, integer: Integer) -> &'static str {
        match integer {
            Integer::UnsignedShort if self.dialect.width(Integer::Int) == 16 => "U",
            Integer::UnsignedInt => "U",
            Integer::Long => "L",
            Integer::UnsignedLong => "UL",
            Integer::LongLong => "LL",
            Integer::UnsignedLongLong => "ULL",
            _ => "",
        }
    }

    fn define_real_limits(&mut self, real: Real, stem: &str, suffix: &str) {
        let limits = Limits::from_format(self.dialect.format(real));
        let stem = &[stem];
        let decimal = |bits: i32| f64::from(bits) * LOG10_2;
        let Limits { precision, min_exponent, max_exponent, .. } = limits;
        let counts = [
            ("_MANT_DIG__", precision),
            ("_DIG__", decimal(precision - 1).floor() as i32),
            ("_DECIMAL_DIG__", decimal(precision).ceil() as i32 + 1),
            ("_MAX_EXP__", max_exponent + 1),
            ("_MAX_10_EXP__", decimal(max_exponent + 1).floor() as i32),
            ("_HAS_DENORM__", 1),
            ("_HAS_INFINITY__", 1),
            ("_HAS_QUIET_NAN__", 1),
        ];
        for (name, count) in counts {
            self.define_property(stem, name, count);
        }
        self.define_property(stem, "_MIN_EXP__", format_args!("({})", min_exponent + 1));
        self.define_property(
            stem,
            "_MIN_10_EXP__",
            format_args!("({})", decimal(min_exponent).ceil() as i32),
        );
        // GCC casts, so that `-fsingle-precision-constant` leaves the limits of `double` alone.
        let (before, after) = match real {
            Real::Double if self.is_gcc() => ("((double)", "L)"),
            _ => ("", suffix),
        };
        for (name, (significand, exponent)) in limits.values {
            self.define_property(
                stem,
                name,
                format_args!("{before}{significand:#x}p{exponent}{after}"),
            );
        }
    }
}

/// The parameters of a format as `float.h` sees it.
#[derive(Clone, Copy)]
struct Limits {
    precision: i32,
    min_exponent: i32,
    max_exponent: i32,
    /// Each limit as an integer times a power of two.
    values: [(&'static str, (u128, i32)); 5],
}

impl Limits {
    fn from_format(format: Format) -> Self {
        if format == Format::PpcFp128 {
            return Self::double_double();
        }
        let precision = format.precision() as i32;
        Self::ieee(precision, format.min_exponent(), format.max_exponent())
    }

    fn ieee(precision: i32, min_exponent: i32, max_exponent: i32) -> Self {
        let largest = (u128::MAX >> (128 - precision), max_exponent + 1 - precision);
        let values = [
            ("_MAX__", largest),
            ("_NORM_MAX__", largest),
            ("_EPSILON__", (1, 1 - precision)),
            ("_MIN__", (1, min_exponent)),
            ("_DENORM_MIN__", (1, min_exponent + 1 - precision)),
        ];
        Self { precision, min_exponent, max_exponent, values }
    }

    /// Two doubles count as one significand for as long as the lower one is normal.
    fn double_double() -> Self {
        let double = Self::from_format(Format::Double);
        let mut limits = Self::ieee(
            2 * double.precision,
            double.min_exponent + double.precision,
            double.max_exponent,
        );
        let [max, norm_max, epsilon, _, denorm_min] = &mut limits.values;
        // The lower double stays under half a unit of the upper one, which clears one bit.
        max.1.0 -= 1 << (double.precision - 1);
        norm_max.1.1 -= 1;
        epsilon.1 = denorm_min.1;
        limits
    }
}

fn spelling(integer: Integer) -> &'static str {
    match integer {
        Integer::SignedChar => "signed char",
        Integer::UnsignedChar => "unsigned char",
        Integer::Short => "short",
        Integer::UnsignedShort => "unsigned short",
        Integer::Int => "int",
        Integer::UnsignedInt => "unsigned int",
        Integer::Long => "long int",
        Integer::UnsignedLong => "long unsigned int",
        Integer::LongLong => "long long int",
        _ => "long long unsigned int",
    }
}

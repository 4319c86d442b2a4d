//! Which directives exist, and which parts each may have.

use super::directive::{Conversion, Directive, DirectiveFlags, Length, Source};
use super::{Family, Function};
use crate::dialect::{Compiler, Dialect, Language};
use crate::target::{Environment, Os};

/// What `%s` and `%c` take without a length modifier. `%S` and `%C` take the other kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DefaultCharWidth {
    Narrow,
    /// As in Microsoft's wide functions.
    Wide,
    /// In MinGW's wide functions it depends on macros.
    Unknown,
}

/// What one compiler makes of one function's formats on one target. Only [`Rules::new`] asks
/// which compiler or target it is.
pub(super) struct Rules<'a> {
    pub dialect: &'a Dialect,
    /// The function stores through its arguments.
    pub scans: bool,
    pub default_char_width: DefaultCharWidth,
    /// Every flag of the grammar.
    pub flags: DirectiveFlags,
    /// `Z`, `wN`, `wfN`, `H`, `D` and `DD` are length modifiers; Microsoft's are not.
    pub glibc_lengths: bool,
    /// `I`, `I32`, `I64`, `w` and `h` have Microsoft's meanings, and `%Z` exists.
    pub microsoft: bool,
    /// Of what C99 and POSIX added, only `ll`, `'` and printf's `%a` exist.
    pub is_legacy_msvcrt: bool,
    /// `%D`, `%O` and `%U` exist.
    pub capital_integers: bool,
    /// `L` on an integer conversion means `long long`.
    pub long_double_integers: bool,
    /// OpenCL's `vN` and `hl` exist, and `%n` does not.
    pub vectors: bool,
    /// `Q` exists.
    pub quadmath: bool,
    /// `%b` and `%D` take two arguments, and `%r` and `%y` exist.
    pub kernel: bool,
    /// The grammar is that of `strfmon`.
    pub monetary: bool,
    /// `%{…}` and `%[…]` are read as Apple's annotations.
    pub annotations: bool,
    /// scanf's `%as` allocates, as before C99.
    pub a_allocates: bool,
    /// scanf's `m` can be followed by a length modifier.
    pub length_after_allocation: bool,
    /// printf's `%n` is rejected.
    pub forbids_count: bool,
    /// A part without effect is reported: a repeated flag, an empty format, a width on `%%`.
    pub checks_redundant_parts: bool,
    /// `%b` names a signed type.
    pub has_signed_binary: bool,
    /// An argument is checked by its type before the promotions too.
    pub checks_unpromoted_type: bool,
}

impl<'a> Rules<'a> {
    #[inline]
    pub fn new(dialect: &'a Dialect, function: Function) -> Self {
        let triple = dialect.target().triple();
        let is_gcc = dialect.compiler() == Compiler::Gcc;
        let is_windows = triple.os() == Os::Windows;
        let is_microsoft = is_windows && triple.environment() != Environment::Cygwin;
        let is_old_msvcrt = is_gcc && is_microsoft && !function.is_gnu && !function.is_wide;
        let is_glibc = is_gcc && (function.is_gnu || !is_microsoft);
        let scans = function.family == Family::Scanf;
        let c99 = if dialect.language() == Language::Cxx { 2011 } else { 1999 };
        Self {
            dialect,
            scans,
            default_char_width: match triple.environment() {
                _ if !(function.is_wide && is_microsoft) => DefaultCharWidth::Narrow,
                Environment::Msvc => DefaultCharWidth::Wide,
                _ => DefaultCharWidth::Unknown,
            },
            flags: match (scans, is_glibc || function.family == Family::Quadmath) {
                (false, false) => const { DirectiveFlags::from_characters("-+ #0'") },
                (false, true) => const { DirectiveFlags::from_characters("-+ #0'I") },
                (true, false) if is_gcc => const { DirectiveFlags::from_characters("*'") },
                (true, false) => DirectiveFlags::SUPPRESS,
                (true, true) => const { DirectiveFlags::from_characters("*'I") },
            },
            glibc_lengths: is_glibc,
            microsoft: is_microsoft && !is_glibc,
            is_legacy_msvcrt: is_old_msvcrt,
            capital_integers: triple.os().is_apple() && !is_gcc,
            long_double_integers: is_gcc || !(triple.os().is_apple() || is_windows),
            vectors: dialect.language() == Language::OpenCl,
            quadmath: function.family == Family::Quadmath,
            kernel: function.family == Family::Kernel,
            monetary: function.family == Family::Monetary,
            annotations: !is_gcc && !scans,
            a_allocates: dialect.standard().year < c99,
            length_after_allocation: is_gcc,
            forbids_count: !is_gcc
                && !scans
                && (triple.environment() == Environment::Android || triple.os() == Os::Fuchsia),
            checks_redundant_parts: is_gcc,
            has_signed_binary: !is_gcc && !scans,
            checks_unpromoted_type: !is_gcc,
        }
    }

    #[inline]
    pub fn conversion(&self, letter: u8) -> Conversion {
        match letter {
            b'i' | b'n' if self.monetary => Conversion::Real,
            _ if self.monetary && letter != b'%' => Conversion::Unknown,
            b'b' | b'D' if self.kernel => Conversion::Described,
            b'r' | b'y' if self.kernel => Conversion::Signed,
            b'b' | b'B' | b'F' | b'm' | b'Z' if self.is_legacy_msvcrt => Conversion::Unknown,
            b'a' | b'A' if self.is_legacy_msvcrt && self.scans => Conversion::Unknown,
            b'd' | b'i' => Conversion::Signed,
            b'u' => Conversion::Unsigned,
            b'b' | b'o' | b'x' | b'X' => Conversion::Radix,
            b'a' | b'e' | b'f' | b'g' | b'A' | b'E' | b'F' | b'G' => Conversion::Real,
            b'c' => Conversion::Char,
            b's' => Conversion::String,
            b'C' => Conversion::WideChar,
            b'S' => Conversion::WideString,
            b'p' => Conversion::Pointer,
            b'%' => Conversion::Percent,
            b'n' if self.scans || !self.vectors => Conversion::Count,
            b'[' if self.scans => Conversion::Set,
            b'B' if !self.scans => Conversion::Radix,
            b'm' if !self.scans => Conversion::Errno,
            b'Z' if !self.scans && self.microsoft => Conversion::CountedString,
            b'D' if self.capital_integers => Conversion::Signed,
            b'O' if self.capital_integers => Conversion::Radix,
            b'U' if self.capital_integers => Conversion::Unsigned,
            _ => Conversion::Unknown,
        }
    }

    /// Whether a correction may rewrite the directive, which it does in printf's or scanf's grammar.
    pub fn can_correct(&self, directive: &Directive) -> bool {
        !self.monetary && !matches!(directive.letter, b'r' | b'y')
    }

    /// The flags that the directive has and its conversion does not take.
    pub fn invalid_flags(&self, directive: &Directive) -> DirectiveFlags {
        use Conversion::*;
        let groups_digits = !matches!(directive.letter, b'a' | b'A' | b'e' | b'E');
        let is_hexadecimal = matches!(directive.letter, b'a' | b'A');
        let allowed = match (self.scans, directive.conversion) {
            (true, Signed | Unsigned) => const { DirectiveFlags::from_characters("*'I") },
            (true, Real) => const { DirectiveFlags::from_characters("*'") },
            (true, Count) if self.checks_redundant_parts => DirectiveFlags::NONE,
            (true, _) => DirectiveFlags::SUPPRESS,
            (false, Signed) if directive.letter == b'r' || directive.letter == b'y' => {
                const { DirectiveFlags::from_characters("-0+ #") }
            }
            (false, Signed) => const { DirectiveFlags::from_characters("-0+ 'I") },
            (false, Unsigned) => const { DirectiveFlags::from_characters("-0'I") },
            (false, Radix) => const { DirectiveFlags::from_characters("-0#") },
            (false, Real) if groups_digits => const { DirectiveFlags::from_characters("-0+ #'I") },
            (false, Real) if is_hexadecimal => const { DirectiveFlags::from_characters("-0+ #") },
            (false, Real) => const { DirectiveFlags::from_characters("-0+ #I") },
            (false, Count) => DirectiveFlags::NONE,
            (false, _) => DirectiveFlags::LEFT,
        };
        directive.flags.without(allowed)
    }

    /// The flags that another part of the directive overrides.
    pub fn ignored_flags(&self, directive: &Directive) -> DirectiveFlags {
        let flags = directive.flags;
        let pads_by_precision = self.checks_redundant_parts
            && directive.precision.is_some()
            && directive.conversion.is_integer();
        let space = flags.has(DirectiveFlags::SPACE) && flags.has(DirectiveFlags::PLUS);
        let zero = flags.has(DirectiveFlags::ZERO)
            && (flags.has(DirectiveFlags::LEFT) || pads_by_precision);
        let only = |is_ignored, flag| if is_ignored { flag } else { DirectiveFlags::NONE };
        only(space, DirectiveFlags::SPACE).with(only(zero, DirectiveFlags::ZERO))
    }

    pub fn takes_width(&self, directive: &Directive) -> bool {
        directive.conversion != Conversion::Count || (self.scans && !self.checks_redundant_parts)
    }

    pub fn takes_precision(&self, directive: &Directive) -> bool {
        use Conversion::*;
        let is_empty =
            directive.precision.is_some_and(|precision| precision.source == Source::Empty);
        match directive.conversion {
            _ if is_empty && !self.checks_redundant_parts => true,
            Signed | Unsigned | Radix | Real | String => true,
            WideString | Errno => self.checks_redundant_parts,
            _ => false,
        }
    }

    /// Whether the conversion takes the directive's length modifier and its `m` or `a`.
    #[inline]
    pub fn takes_length(&self, directive: &Directive) -> bool {
        use Conversion::*;
        let Directive { conversion, lanes, .. } = *directive;
        let takes_allocation = match directive.allocation {
            None => true,
            Some(b'm') if self.is_legacy_msvcrt => false,
            Some(b'a') => matches!(conversion, String | WideString | Set),
            Some(_) => conversion.is_text(),
        };
        let counts = conversion.is_integer() || conversion == Count;
        let is_microsoft_text = self.microsoft
            && matches!(conversion, Char | String | WideChar | WideString | CountedString);
        let is_c89_integer = || b"diouxX".contains(&directive.letter);
        takes_allocation
            && match directive.length {
                Length::None => true,
                _ if self.is_legacy_msvcrt => self.legacy_msvcrt_takes_length(directive),
                Length::Short if conversion == Real => lanes.is_some(),
                Length::Short => counts || is_microsoft_text,
                Length::Long if conversion == Real => !self.vectors || lanes.is_some(),
                Length::Long => counts || matches!(conversion, Char | String | Set | CountedString),
                Length::LongDouble if conversion == Real => true,
                Length::LongDouble if self.glibc_lengths => conversion.is_integer(),
                Length::LongDouble => self.long_double_integers && is_c89_integer(),
                Length::Decimal(_) | Length::Float128 => conversion == Real,
                Length::Lane32 => lanes.is_some(),
                Length::MsPointer | Length::MsInt32 | Length::MsInt64 => {
                    self.microsoft && is_c89_integer()
                }
                Length::MsWide => is_microsoft_text,
                _ => counts,
            }
    }

    fn legacy_msvcrt_takes_length(&self, directive: &Directive) -> bool {
        use Conversion::*;
        let counts = directive.conversion.is_integer() || directive.conversion == Count;
        match (directive.length, directive.conversion) {
            (Length::Short, Char | WideChar) if !self.scans => true,
            (Length::Long, Real | Char | String | Set) => true,
            (Length::Short | Length::Long | Length::LongLong, _) => counts,
            (Length::LongDouble, Real) => !self.scans,
            (Length::MsInt32 | Length::MsInt64, _) => counts,
            (Length::MsPointer, conversion) => conversion.is_integer(),
            _ => false,
        }
    }
}

//! The type that a directive names, and the arguments that match it.

use super::directive::{Conversion, Directive, Length};
use super::rules::{DefaultCharWidth, Rules};
use super::{Argument, Base, Decimal, Form};
use crate::dialect::{Language, Typedef};
use crate::format::Format;
use crate::promote::Operand;
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

/// What a directive prints or stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Integer(Integer),
    /// `wint_t`.
    WideChar,
    Real(Real),
    Decimal(Decimal),
    Vector(Vector),
    /// A vector of `size_t` or `ptrdiff_t`, which OpenCL does not have.
    SizeVector(Vector),
    /// A pointer to any of the three `char` types.
    Text,
    /// A pointer to `wchar_t`.
    WideText,
    /// Any pointer.
    Pointer,
}

/// The argument that a directive asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Expected {
    item: Item,
    /// The argument is a pointer through which the item is stored.
    is_stored: bool,
}

impl Expected {
    /// What a `*` asks for.
    pub const AMOUNT: Self = Self { item: Item::Integer(Integer::Int), is_stored: false };
    /// The second argument of the kernel's `%b` and `%D`.
    pub const DESCRIPTION: Self = Self { item: Item::Text, is_stored: false };
}

impl Rules<'_> {
    /// What the directive asks for; `None` where its parts name no type.
    #[inline]
    pub fn expected(&self, directive: &Directive) -> Option<Expected> {
        let Directive { conversion, length, .. } = *directive;
        let item = match conversion {
            Conversion::Pointer => Item::Pointer,
            Conversion::Described if directive.letter == b'D' => Item::Pointer,
            Conversion::Described => Item::Integer(Integer::Int),
            _ if conversion.is_text() => self.text_item(directive)?,
            _ if directive.allocation.is_some() => return None,
            Conversion::Count if self.scans && length == Length::MsInt64 => {
                Item::Integer(Integer::LongLong)
            }
            Conversion::Count if !self.takes_length(directive) => return None,
            Conversion::Radix if self.has_signed_binary && b"bB".contains(&directive.letter) => {
                self.integer_item(length, true)?
            }
            Conversion::Count if length == Length::Char => Item::Integer(Integer::SignedChar),
            Conversion::Signed | Conversion::Count => self.integer_item(length, true)?,
            Conversion::Unsigned | Conversion::Radix => self.integer_item(length, false)?,
            Conversion::Real => self.real_item(directive)?,
            _ => return None,
        };
        let is_stored = self.scans || conversion == Conversion::Count;
        let Some(lanes) = directive.lanes else { return Some(Expected { item, is_stored }) };
        let element: Scalar = match item {
            Item::Integer(Integer::Char) => return None,
            Item::Integer(integer) => integer.into(),
            Item::Real(real) => real.into(),
            _ => return None,
        };
        let is_size = element.integer().is_some_and(|integer| {
            length == Length::Size || (length == Length::PtrDiff && self.dialect.is_signed(integer))
        });
        let vector = Vector { element, lanes, kind: VectorKind::Ext };
        let item = if is_size { Item::SizeVector(vector) } else { Item::Vector(vector) };
        Some(Expected { item, is_stored })
    }

    #[inline]
    fn integer_item(&self, length: Length, is_signed: bool) -> Option<Item> {
        let typedef = |typedef| self.dialect.typedef(typedef);
        let signed = |ty: Integer| if is_signed { ty.to_signed() } else { ty.to_unsigned() };
        Some(Item::Integer(match length {
            // GCC takes both `int` and `long` here.
            Length::MsInt32 if self.is_legacy_msvcrt => return None,
            Length::None | Length::Lane32 | Length::MsInt32 if is_signed => Integer::Int,
            Length::None | Length::Lane32 | Length::MsInt32 => Integer::UnsignedInt,
            Length::Char if is_signed && self.checks_unpromoted_type => Integer::Char,
            Length::Char => signed(Integer::SignedChar),
            Length::Short => signed(Integer::Short),
            Length::Long => signed(Integer::Long),
            Length::LongLong | Length::Quad | Length::LongDouble | Length::MsInt64 => {
                signed(Integer::LongLong)
            }
            Length::MsPointer if self.scans && !self.is_legacy_msvcrt => return None,
            Length::MsPointer if self.dialect.pointer_layout().size == 8 => {
                signed(Integer::LongLong)
            }
            Length::MsPointer => signed(Integer::Int),
            Length::IntMax => signed(typedef(Typedef::IntMax)),
            Length::Size | Length::OldSize => signed(typedef(Typedef::Size)),
            Length::PtrDiff => signed(typedef(Typedef::PtrDiff)),
            Length::Exact(bits) => signed(typedef(select_typedef(bits, EXACT))),
            Length::Fast(bits) => signed(typedef(select_typedef(bits, FAST))),
            Length::Decimal(_) | Length::Float128 | Length::MsWide => return None,
        }))
    }

    #[inline]
    fn real_item(&self, directive: &Directive) -> Option<Item> {
        let is_vector = directive.lanes.is_some();
        Some(Item::Real(match directive.length {
            Length::Short if is_vector => Real::Half,
            Length::Lane32 if is_vector => Real::Float,
            _ if is_vector => Real::Double,
            Length::LongDouble if !self.is_legacy_msvcrt => Real::LongDouble,
            Length::Float128 => Real::GnuFloat128,
            Length::Decimal(decimal) => return Some(Item::Decimal(decimal)),
            Length::None if self.scans => Real::Float,
            Length::Long => Real::Double,
            _ if self.scans => return None,
            _ => Real::Double,
        }))
    }

    fn text_item(&self, directive: &Directive) -> Option<Item> {
        use Conversion::{Char, WideChar, WideString};
        let Directive { conversion, length, .. } = *directive;
        let is_capital = matches!(conversion, WideChar | WideString);
        let is_wide = match length {
            Length::Short if self.microsoft => false,
            Length::None => match self.default_char_width {
                DefaultCharWidth::Narrow => is_capital,
                DefaultCharWidth::Wide => !is_capital,
                DefaultCharWidth::Unknown => return None,
            },
            Length::Long if !is_capital => true,
            Length::MsWide => true,
            _ if self.scans || conversion == Char => return None,
            _ => is_capital,
        };
        let is_string = match self.scans {
            true => directive.allocation.is_some(),
            false => !matches!(conversion, Char | WideChar),
        };
        Some(match (is_string, is_wide) {
            (true, false) => Item::Text,
            (true, true) => Item::WideText,
            (false, false) if self.scans => Item::Integer(Integer::Char),
            (false, false) => Item::Integer(Integer::Int),
            (false, true) if self.scans || (is_capital && self.checks_unpromoted_type) => {
                Item::Integer(self.wchar())
            }
            (false, true) => Item::WideChar,
        })
    }

    pub fn wchar(&self) -> Integer {
        match self.dialect.language() {
            Language::Cxx => Integer::WChar,
            _ => self.dialect.typedef(Typedef::WChar),
        }
    }

    /// The expected type, as a report names it.
    pub fn name(&self, expected: Expected) -> Argument<'static> {
        let item = match expected.item {
            Item::Integer(integer) => integer.into(),
            Item::WideChar => self.dialect.typedef(Typedef::WInt).into(),
            Item::Real(real) => real.into(),
            Item::Decimal(decimal) => Base::Decimal(decimal).into(),
            Item::Vector(vector) | Item::SizeVector(vector) => vector.into(),
            Item::Text => Argument::from(Integer::Char).pointer(),
            Item::WideText => Argument::from(self.wchar()).pointer(),
            Item::Pointer => Argument::from(Base::Void).pointer(),
        };
        if expected.is_stored { item.pointer() } else { item }
    }

    /// Whether the compiler accepts `argument` for `expected`.
    #[inline]
    pub fn accepts(&self, expected: Expected, argument: &Argument) -> bool {
        if argument.base == Base::Unknown {
            return true;
        }
        let Some(pointers) = argument.pointers.checked_sub(expected.is_stored.into()) else {
            return false;
        };
        if expected.is_stored && argument.is_const {
            return false;
        }
        match (expected.item, argument.base) {
            (Item::Pointer, base) => pointers > 0 || base == Base::NullPointer,
            (Item::Text, Base::Arithmetic(ty)) => {
                pointers == 1 && ty.integer().is_some_and(is_char)
            }
            (Item::WideText, base) => pointers == 1 && self.is_wide_char(base),
            _ if pointers > 0 => false,
            (Item::Decimal(decimal), base) => base == Base::Decimal(decimal),
            (item, base) if expected.is_stored => self.can_store(item, base),
            (item, _) => argument.value().is_some_and(|ty| self.can_print(item, ty, argument.form)),
        }
    }

    fn is_wide_char(&self, base: Base) -> bool {
        match self.checks_unpromoted_type {
            true => base == Base::Arithmetic(self.wchar().into()),
            false => self.can_store(Item::Integer(self.wchar()), base),
        }
    }

    /// Whether `item` can be stored in an object of type `base`.
    fn can_store(&self, item: Item, base: Base) -> bool {
        let Some(ty) = base.arithmetic() else { return false };
        match (item, base) {
            (Item::Integer(expected), Base::Enum(underlying)) if !self.checks_unpromoted_type => {
                expected == underlying && self.dialect.language() != Language::Cxx
            }
            // Clang keeps this one for `-Wformat-type-confusion`.
            (Item::Integer(Integer::Short), _)
                if self.checks_unpromoted_type
                    && !self.scans
                    && ty
                        .integer()
                        .is_some_and(|found| is_char(found) || found == Integer::Bool) =>
            {
                true
            }
            (Item::Integer(expected), _) => ty.integer().is_some_and(|found| {
                has_same_rank(expected, found) || self.flips_sign_to(found, expected)
            }),
            (Item::Real(expected), _) => {
                ty.real().is_some_and(|found| self.is_real(expected, found))
            }
            _ => false,
        }
    }

    /// GCC sees the integer type behind a character type of C++ only when it changes its sign.
    fn flips_sign_to(&self, found: Integer, expected: Integer) -> bool {
        let underlying = self.dialect.typedef(match found {
            _ if self.checks_unpromoted_type => return false,
            Integer::WChar => Typedef::WChar,
            Integer::Char16 => Typedef::Char16,
            Integer::Char32 => Typedef::Char32,
            _ => return false,
        });
        underlying != expected && has_same_rank(underlying, expected)
    }

    /// Whether `item` can be printed from a value that has type `ty` before it is promoted.
    #[inline]
    fn can_print(&self, item: Item, ty: Type, form: Form) -> bool {
        match (item, ty) {
            (Item::Real(expected), Type::Scalar(Scalar::Real(found))) => {
                let promoted = || self.promoted(ty, form).real().unwrap_or(found);
                // Without `double`, OpenCL passes a `float` instead.
                let is_double_unsupported =
                    expected == Real::Double && !self.dialect.has_real_type(Real::Double);
                let expected = if is_double_unsupported { Real::Float } else { expected };
                self.is_real(expected, found) || self.is_real(expected, promoted())
            }
            (Item::Vector(expected), Type::Vector(found)) => expected == found,
            (_, Type::Scalar(Scalar::Integer(found))) => self.can_print_integer(item, found, form),
            _ => false,
        }
    }

    #[inline]
    fn can_print_integer(&self, item: Item, found: Integer, form: Form) -> bool {
        let expected = match item {
            Item::Integer(expected) => expected,
            Item::WideChar => self.dialect.typedef(Typedef::WInt),
            _ => return false,
        };
        if expected == found && form == Form::Plain {
            return true;
        }
        let promote = |ty: Integer, form| self.promoted(ty.into(), form).integer().unwrap_or(ty);
        let passed = promote(found, form);
        // To GCC a bit-field that is too wide to be promoted has a type of its own.
        if !self.checks_unpromoted_type
            && let Form::BitField(width) = form
            && (self.dialect.width(Integer::Int) + 1..self.dialect.width(found))
                .contains(&width.into())
        {
            return false;
        }
        if self.checks_unpromoted_type && item == Item::WideChar {
            return [found, passed, passed.to_unsigned()].contains(&expected);
        }
        let is_narrowed = self.checks_unpromoted_type
            && match expected.to_unsigned() {
                Integer::UnsignedChar => {
                    matches!(found, Integer::Short | Integer::UnsignedShort | Integer::WChar)
                }
                Integer::UnsignedShort => form == Form::Character || found == Integer::WChar,
                _ => false,
            };
        !is_narrowed && has_same_rank(promote(expected, Form::Plain), passed)
    }

    /// GCC has two names for some floating types, and libquadmath cares only for the format.
    fn is_real(&self, expected: Real, found: Real) -> bool {
        expected == found
            || self.dialect.canonical(expected) == self.dialect.canonical(found)
            || (expected == Real::GnuFloat128 && self.dialect.format(found) == Format::Fp128)
    }

    /// The type in which a value is passed.
    pub fn promoted(&self, ty: Type, form: Form) -> Type {
        let bit_width = if let Form::BitField(width) = form { Some(width) } else { None };
        let operand = Operand { bit_width, ..ty.into() };
        self.dialect.vararg(&operand).map_or(ty, |conversion| conversion.to)
    }
}

const EXACT: [Typedef; 4] = [Typedef::Int8, Typedef::Int16, Typedef::Int32, Typedef::Int64];
const FAST: [Typedef; 4] = [Typedef::Fast8, Typedef::Fast16, Typedef::Fast32, Typedef::Fast64];

/// The one of four typedefs that has 8, 16, 32 or 64 `bits`.
fn select_typedef(bits: u8, typedefs: [Typedef; 4]) -> Typedef {
    typedefs[(bits / 8).ilog2() as usize]
}

pub(super) fn is_char(integer: Integer) -> bool {
    matches!(integer, Integer::Char | Integer::SignedChar | Integer::UnsignedChar)
}

fn has_same_rank(a: Integer, b: Integer) -> bool {
    a == b || a.to_unsigned() == b.to_unsigned()
}

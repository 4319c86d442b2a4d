//! Reading an argument's type from its name in C.

use alloc::string::{String, ToString};

use super::{Alias, Argument, Base, Decimal, Form};
use crate::dialect::short_names;
use crate::dialect::{Compiler, Dialect, Language, Typedef};
use crate::promote::Invalid;
use crate::target::{Arch, Environment, Os};
use crate::types::{Integer, Real, Type, Vector, VectorKind};

/// Why text does not name a type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TypeNameError {
    /// A word is neither a keyword nor one of the standard typedefs.
    #[error("unknown type name `{0}`; write the type that it stands for")]
    UnknownName(String),
    /// The words do not make a type, or make one that no argument can have.
    #[error("`{0}` is not the type of an argument")]
    Malformed(String),
    /// The dialect does not have the type.
    #[error(transparent)]
    Unavailable(Invalid),
}

impl<'a> Argument<'a> {
    /// Reads a C type name. Besides the keywords it knows the typedefs of `stddef.h` and
    /// `stdint.h`, the vector attributes, and the names that OpenCL C and HLSL add.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::format_string::Argument;
    ///
    /// let c = Dialect::builder("x86_64-windows-msvc".parse()?).build()?;
    /// assert_eq!(Argument::parse(&c, "size_t const[4]")?.to_string(), "const unsigned long long *");
    /// assert!(Argument::parse(&c, "short double").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(dialect: &Dialect, text: &'a str) -> Result<Self, TypeNameError> {
        let argument = Self::read(dialect, text)?;
        if let Base::Arithmetic(ty) = argument.base {
            dialect.validate(ty).map_err(TypeNameError::Unavailable)?;
        }
        Ok(argument)
    }

    /// As [`Self::parse`], but the type need not be one that the dialect can declare.
    pub(crate) fn read(dialect: &Dialect, text: &'a str) -> Result<Self, TypeNameError> {
        let text = text.trim();
        let mut parser =
            TypeNameParser { dialect, text, rest: text, specifiers: Specifiers::default() };
        let base = parser.parse_specifiers()?;
        parser.parse_declarator(base).ok_or_else(|| parser.malformed_error())
    }
}

/// The words before the first `*`, `[` or `(`.
#[derive(Default)]
struct Specifiers {
    /// A word that is a type by itself.
    named: Option<Base>,
    alias: Option<Alias>,
    is_signed: Option<bool>,
    shorts: u8,
    longs: u8,
    is_complex: bool,
    is_const: bool,
    /// Something is written that [`Argument`] would not print.
    needs_spelling: bool,
    vector: Option<(VectorKind, Size)>,
}

#[derive(Clone, Copy)]
enum Size {
    Lanes(u32),
    Bytes(u32),
}

struct TypeNameParser<'d, 'a> {
    dialect: &'d Dialect,
    text: &'a str,
    rest: &'a str,
    specifiers: Specifiers,
}

impl<'a> TypeNameParser<'_, 'a> {
    fn parse_specifiers(&mut self) -> Result<Base, TypeNameError> {
        while let Some(word) = self.next_word() {
            let words = &mut self.specifiers;
            match word {
                "const" => words.is_const = true,
                "long" => words.longs = words.longs.saturating_add(1),
                "short" => words.shorts = words.shorts.saturating_add(1),
                "signed" | "unsigned" => match words.is_signed.replace(word == "signed") {
                    Some(_) => return Err(self.malformed_error()),
                    None => continue,
                },
                "_Complex" | "complex" | "__complex__" => words.is_complex = true,
                "volatile" => words.needs_spelling = true,
                "__attribute__" => {
                    self.parse_vector_attribute().ok_or_else(|| self.malformed_error())?
                }
                _ if is_address_space(word) => {}
                _ => {
                    let named = self.parse_named_type(word)?;
                    if self.specifiers.named.replace(named).is_some() {
                        return Err(self.malformed_error());
                    }
                }
            }
        }
        self.combine_specifiers().ok_or_else(|| self.malformed_error())
    }

    fn parse_named_type(&mut self, word: &str) -> Result<Base, TypeNameError> {
        let dialect = self.dialect;
        let has_decimals = has_decimals(dialect);
        Ok(Base::Arithmetic(match word {
            "int" => Integer::Int.into(),
            "char" => Integer::Char.into(),
            "double" => Real::Double.into(),
            "float" => Real::Float.into(),
            "void" => return Ok(Base::Void),
            "_Bool" | "bool" => Integer::Bool.into(),
            "__int128" => Integer::Int128.into(),
            "__int64" => Integer::LongLong.into(),
            "_BitInt" => self.parse_bit_int().ok_or_else(|| self.malformed_error())?.into(),
            "nullptr_t" => return Ok(Base::NullPointer),
            "_Decimal32" if has_decimals => return Ok(Base::Decimal(Decimal::D32)),
            "_Decimal64" if has_decimals => return Ok(Base::Decimal(Decimal::D64)),
            "_Decimal128" if has_decimals => return Ok(Base::Decimal(Decimal::D128)),
            "struct" | "union" | "enum" | "FILE" => return self.parse_tagged_type(word),
            _ => match Real::from_name(word) {
                Some(real) => glibc_typedef(dialect, real).unwrap_or(real).into(),
                None => {
                    self.specifiers.alias = Some(Alias::named(word));
                    let ty = resolve_typedef(dialect, word)
                        .or_else(|| short_names::type_named(dialect, word));
                    ty.ok_or_else(|| TypeNameError::UnknownName(word.to_string()))?
                }
            },
        }))
    }

    /// An enumeration is taken to have a few small values, none of them negative.
    fn parse_tagged_type(&mut self, keyword: &str) -> Result<Base, TypeNameError> {
        self.specifiers.needs_spelling = true;
        if keyword != "FILE" && self.next_word().is_none() {
            return Err(self.malformed_error());
        }
        Ok(match keyword {
            "enum" if self.dialect.options().short_enums => Base::Enum(Integer::UnsignedChar),
            "enum" if self.dialect.target().triple().environment() == Environment::Msvc => {
                Base::Enum(Integer::Int)
            }
            "enum" => Base::Enum(Integer::UnsignedInt),
            _ => Base::Other,
        })
    }

    fn parse_bit_int(&mut self) -> Option<Integer> {
        self.eat("(")?;
        let width = self.next_word()?.parse().ok()?;
        self.eat(")").map(|()| Integer::BitInt(width))
    }

    /// `((name(N)))`, or `((name(N * sizeof(T))))` as Clang prints it.
    fn parse_vector_attribute(&mut self) -> Option<()> {
        self.eat("(").and_then(|()| self.eat("("))?;
        let kind = match self.next_word()?.trim_matches('_') {
            "vector_size" => VectorKind::Gnu,
            "ext_vector_type" => VectorKind::Ext,
            "neon_vector_type" => VectorKind::Neon,
            _ => return None,
        };
        self.eat("(")?;
        let number = self.next_word()?.parse().ok()?;
        let is_product = self.eat("*").and_then(|()| self.eat("sizeof")).is_some();
        if is_product {
            self.rest = self.rest.split_once(')')?.1;
        }
        let in_bytes = kind == VectorKind::Gnu && !is_product;
        self.specifiers.vector =
            Some((kind, if in_bytes { Size::Bytes } else { Size::Lanes }(number)));
        (0..3).try_for_each(|_| self.eat(")"))
    }

    fn combine_specifiers(&self) -> Option<Base> {
        let Specifiers { named, is_signed, shorts, longs, is_complex, vector, .. } =
            self.specifiers;
        let is_modified = is_signed.is_some() || shorts > 0 || longs > 0;
        let ty = match named {
            Some(Base::Arithmetic(ty)) => ty,
            Some(other) => {
                return (!is_modified && !is_complex && vector.is_none()).then_some(other);
            }
            None if is_modified => Integer::Int.into(),
            None if is_complex => Real::Double.into(),
            None => return None,
        };
        let ty: Type = match (ty.integer(), shorts, longs) {
            _ if !is_modified => ty,
            _ if self.specifiers.alias.is_some() => return None,
            (None, 0, 1) if ty == Real::Double.into() && is_signed.is_none() => {
                Real::LongDouble.into()
            }
            (Some(Integer::Int), 1, 0) => with_sign(Integer::Short, is_signed),
            (Some(Integer::Int), 0, 1) => with_sign(Integer::Long, is_signed),
            (Some(Integer::Int), 0, 2) => with_sign(Integer::LongLong, is_signed),
            (Some(integer), 0, 0) if integer != Integer::Bool => with_sign(integer, is_signed),
            _ => return None,
        };
        let element = ty.element();
        Some(Base::Arithmetic(match vector {
            Some((kind, size)) => {
                let lanes = match size {
                    Size::Lanes(lanes) => lanes,
                    Size::Bytes(bytes) => bytes / self.dialect.layout(ty).size,
                };
                Vector { element, lanes: lanes.try_into().ok().filter(|&n| n > 0)?, kind }.into()
            }
            None if is_complex => Type::Complex(element),
            None => ty,
        }))
    }

    /// Pointers, then at most an array's brackets or a pointer to an array or function.
    fn parse_declarator(&mut self, base: Base) -> Option<Argument<'a>> {
        let mut argument = Argument { alias: self.specifiers.alias, ..base.into() };
        let mut needs_spelling = self.specifiers.needs_spelling;
        let mut is_const = self.specifiers.is_const;
        while self.eat("*").is_some() {
            needs_spelling |= argument.is_const;
            argument = Argument { is_const, ..argument.pointer() };
            is_const = false;
            while let Some(word) = self.next_word() {
                is_const |= word == "const";
                let is_qualifier =
                    ["const", "volatile", "restrict"].contains(&word.trim_matches('_'));
                (is_qualifier || is_address_space(word)).then_some(())?;
            }
        }
        if self.eat("[").is_some() {
            let length = self.next_word().map(str::parse).transpose().ok()?;
            self.eat("]")?;
            let form = length.map_or(Form::Plain, Form::Array);
            argument = Argument { is_const, form, ..argument.pointer() };
        }
        if !self.rest.is_empty() {
            let is_derived = self.rest.starts_with(['(', '[']) && self.rest.ends_with([')', ']']);
            let stars = self.rest.trim_start_matches(['(', ' ']).bytes().take_while(|&b| b == b'*');
            let pointers = stars.count().max(1).try_into().ok().filter(|_| is_derived)?;
            (argument, needs_spelling) = (Argument { pointers, ..Base::Other.into() }, true);
        }
        // A qualifier on the value itself says nothing.
        needs_spelling &= argument.pointers > 0 || !matches!(base, Base::Arithmetic(_));
        argument.spelling = needs_spelling.then_some(self.text);
        (argument.pointers > 0 || base != Base::Void).then_some(argument)
    }

    fn next_word(&mut self) -> Option<&'a str> {
        let rest = self.rest.strip_prefix("std::").unwrap_or(self.rest);
        let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let (word, rest) = rest.split_at(rest.bytes().take_while(is_inside).count());
        self.rest = rest.trim_ascii_start();
        (!word.is_empty()).then_some(word)
    }

    fn eat(&mut self, token: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(token)?.trim_ascii_start();
        Some(())
    }

    fn malformed_error(&self) -> TypeNameError {
        TypeNameError::Malformed(self.text.to_string())
    }
}

fn with_sign(integer: Integer, is_signed: Option<bool>) -> Type {
    Type::from(match is_signed {
        Some(true) if integer == Integer::Char => Integer::SignedChar,
        Some(false) => integer.to_unsigned(),
        _ => integer,
    })
}

fn has_decimals(dialect: &Dialect) -> bool {
    let arch = dialect.target().triple().arch();
    (dialect.compiler(), dialect.language()) == (Compiler::Gcc, Language::C)
        && (arch.is_x86() || arch.is_powerpc() || matches!(arch, Arch::AArch64 | Arch::S390x))
}

fn is_address_space(word: &str) -> bool {
    let name = word.strip_prefix("__").unwrap_or(word);
    matches!(name, "constant" | "global" | "local" | "private" | "generic")
}

/// What glibc makes of GCC's `_FloatN` types for a compiler that does not support them.
fn glibc_typedef(dialect: &Dialect, real: Real) -> Option<Real> {
    let triple = dialect.target().triple();
    let has_glibc = triple.os() == Os::Linux && triple.environment() == Environment::Gnu;
    let is_typedef = has_glibc
        && !dialect.has_real_type(real)
        && real != Real::Float16
        && real.name().starts_with("_Float");
    [Real::Float, Real::Double, Real::LongDouble, Real::GnuFloat128].into_iter().find(|&own| {
        is_typedef && dialect.has_real_type(own) && dialect.format(own) == dialect.format(real)
    })
}

fn resolve_typedef(dialect: &Dialect, name: &str) -> Option<Type> {
    let name = name.strip_prefix("__").unwrap_or(name).strip_suffix("_t")?;
    let own = |integer, typedef| match dialect.language() {
        Language::Cxx => integer,
        _ => dialect.typedef(typedef),
    };
    let integer = match name {
        "size" | "rsize" => dialect.typedef(Typedef::Size),
        "ssize" | "signed_size" => dialect.typedef(Typedef::Size).to_signed(),
        "ptrdiff" => dialect.typedef(Typedef::PtrDiff),
        "wint" => dialect.typedef(Typedef::WInt),
        "sig_atomic" => dialect.typedef(Typedef::SigAtomic),
        "wchar" => own(Integer::WChar, Typedef::WChar),
        "char16" => own(Integer::Char16, Typedef::Char16),
        "char32" => own(Integer::Char32, Typedef::Char32),
        "char8" if dialect.has_integer(Integer::Char8) => Integer::Char8,
        "char8" => Integer::UnsignedChar,
        "float" | "double" => return Some(evaluation_type(dialect, name == "float").into()),
        _ => match name.strip_prefix('u') {
            Some(signed) => resolve_stdint_typedef(dialect, signed)?.to_unsigned(),
            None => resolve_stdint_typedef(dialect, name)?,
        },
    };
    Some(integer.into())
}

/// `float_t` or `double_t`.
fn evaluation_type(dialect: &Dialect, is_float: bool) -> Real {
    match dialect.flt_eval_method() {
        2 => Real::LongDouble,
        1 => Real::Double,
        _ if is_float => Real::Float,
        _ => Real::Double,
    }
}

fn resolve_stdint_typedef(dialect: &Dialect, name: &str) -> Option<Integer> {
    Some(dialect.typedef(match name.strip_prefix("int")? {
        "8" | "_least8" => Typedef::Int8,
        "16" | "_least16" => Typedef::Int16,
        "32" | "_least32" => Typedef::Int32,
        "64" | "_least64" => Typedef::Int64,
        "_fast8" => Typedef::Fast8,
        "_fast16" => Typedef::Fast16,
        "_fast32" => Typedef::Fast32,
        "_fast64" => Typedef::Fast64,
        "max" => Typedef::IntMax,
        "ptr" => Typedef::IntPtr,
        "128" => return Some(Integer::Int128),
        _ => return None,
    }))
}

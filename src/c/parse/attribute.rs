//! Attributes, in GNU's, Microsoft's and C23's syntax. Those that change no type are skipped.

use super::{Parsed, Parser};
use crate::c::error::SemaErrorKind;
use crate::c::keyword::{Keyword, Specifier};
use crate::c::preprocess::strip_underscores;
use crate::ir::{FormatAttribute, Packing, Pragmas, TypeId};
use crate::source::{Location, Symbol, TokenKind};
use crate::types::{Scalar, Type, Vector, VectorKind};

/// The attributes of a declaration that carry meaning here.
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    pub packing: Packing,
    pub format: Option<FormatAttribute>,
    pub second_format: Option<FormatAttribute>,
    pub format_args: u32,
    pub is_overloadable: bool,
    pub is_weak: bool,
    /// Whether the name stands for a symbol of another name.
    pub is_alias: bool,
    /// Whether a function is emitted even if nothing names it.
    pub is_kept: bool,
    pub is_gnu_inline: bool,
    pub has_unsafe_math: bool,
    pub finite_math: Option<bool>,
    pub may_alias: bool,
    mode: Option<Symbol>,
    /// The kind of vector, and the attribute's argument if that could be read.
    vector: Option<(VectorKind, Option<u32>)>,
}

impl Parser<'_, '_> {
    /// Reads any attributes that are next into `attributes`.
    #[inline]
    pub(super) fn parse_attributes(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        loop {
            match self.keyword() {
                Some(Keyword::Specifier(
                    syntax @ (Specifier::Attribute | Specifier::Declspec | Specifier::Alignas),
                )) => {
                    self.parse_nested(|parser| parser.parse_keyword_attribute(syntax, attributes))?
                }
                _ if self.starts_standard_attribute() => {
                    self.parse_nested(|parser| parser.parse_attribute_list(BRACKETS, attributes))?;
                }
                _ => return Ok(()),
            }
        }
    }

    pub(super) fn skip_attributes(&mut self) -> Parsed<()> {
        self.parse_attributes(&mut Attributes::default())
    }

    #[inline]
    pub(super) fn starts_standard_attribute(&mut self) -> bool {
        self.is_token(TokenKind::LBracket) && self.peek(1).kind == TokenKind::LBracket
    }

    fn parse_keyword_attribute(
        &mut self,
        syntax: Specifier,
        attributes: &mut Attributes,
    ) -> Parsed<()> {
        self.bump();
        match syntax {
            Specifier::Alignas => self.parse_alignment(&mut attributes.packing),
            Specifier::Declspec => {
                self.parse_parenthesized(|parser| parser.parse_attribute_items(attributes))
            }
            _ => self.parse_attribute_list(PARENTHESES, attributes),
        }
    }

    /// open open attribute* close close
    fn parse_attribute_list(
        &mut self,
        [open, close]: [TokenKind; 2],
        into: &mut Attributes,
    ) -> Parsed<()> {
        self.expect(open)?;
        self.expect(open)?;
        self.parse_attribute_items(into)?;
        self.expect(close)?;
        self.expect(close).map(drop)
    }

    /// (","| "::" | identifier arguments?)*
    fn parse_attribute_items(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        loop {
            match self.token.kind {
                TokenKind::Comma | TokenKind::ColonColon | TokenKind::Colon => self.advance(),
                TokenKind::Identifier => self.parse_attribute(attributes)?,
                _ => return Ok(()),
            }
        }
    }

    fn parse_attribute(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        let name = self.bump().symbol;
        let has_arguments = self.is_token(TokenKind::LParen);
        match (strip_underscores(self.names().bytes(name)), has_arguments) {
            (b"packed", false) => attributes.packing.is_packed = true,
            (b"weak", false) => attributes.is_weak = true,
            (b"used" | b"constructor" | b"destructor" | b"interrupt" | b"signal", _) => {
                attributes.is_kept = true;
                if has_arguments {
                    self.skip_group()?;
                }
            }
            (word @ (b"alias" | b"ifunc" | b"weakref" | b"cleanup"), true) => {
                attributes.is_alias |= word != b"cleanup";
                if let Some(function) = self.parse_named_argument()? {
                    self.sema.add_reference_by_name(function);
                }
            }
            (b"gnu_inline", false) => attributes.is_gnu_inline = true,
            (b"overloadable", false) => attributes.is_overloadable = true,
            (b"aligned", false) => attributes.packing.aligned = Some(self.sema.dialect.max_align()),
            (b"aligned" | b"align", true) => self.parse_alignment(&mut attributes.packing)?,
            (b"vector_size", true) => self.parse_vector_attribute(VectorKind::Gnu, attributes)?,
            (b"ext_vector_type", true) => {
                self.parse_vector_attribute(VectorKind::Ext, attributes)?
            }
            (b"neon_vector_type" | b"neon_polyvector_type", true) => {
                self.parse_vector_attribute(VectorKind::Neon, attributes)?;
            }
            (b"mode", true) => {
                attributes.mode = Some(self.parse_parenthesized(Self::parse_name)?.symbol)
            }
            (b"format", true) => {
                attributes.second_format = attributes.format;
                attributes.format = self.parse_parenthesized(Self::parse_format_arguments)?
            }
            (b"format_arg", true) => {
                attributes.format_args |=
                    self.parse_integer_argument()?.and_then(|n| 1_u32.checked_shl(n)).unwrap_or(0);
            }
            (b"optimize", true) => self.parse_optimize_arguments(attributes)?,
            (b"may_alias", false) => attributes.may_alias = true,
            (_, true) => self.skip_group()?,
            (_, false) => {}
        }
        Ok(())
    }

    fn parse_vector_attribute(
        &mut self,
        kind: VectorKind,
        attributes: &mut Attributes,
    ) -> Parsed<()> {
        // The built-in headers use Clang's attributes for either compiler.
        let is_known = self.sema.dialect.supports_vector_attribute(kind)
            || self.tokens.sources().is_spelled_in_system_header(self.token.location);
        let argument = self.parse_integer_argument()?;
        if is_known {
            attributes.vector = Some((kind, argument));
        }
        Ok(())
    }

    /// "(" (name | string) ")", and that name if the unit has it anywhere as an identifier.
    pub(super) fn parse_named_argument(&mut self) -> Parsed<Option<Symbol>> {
        let argument = self.peek(1).symbol;
        self.skip_group()?;
        Ok(self.names().get(self.names().text(argument).trim_matches('"').as_bytes()))
    }

    /// "(" constant ")"
    fn parse_integer_argument<N: TryFrom<i128>>(&mut self) -> Parsed<Option<N>> {
        Ok(self
            .parse_parenthesized(Self::parse_integer_constant)?
            .and_then(|value| value.try_into().ok()))
    }

    /// "(" (type-name | constant) ")"
    fn parse_alignment(&mut self, packing: &mut Packing) -> Parsed<()> {
        let align = if self.starts_parenthesized_type() {
            let ty = self.parse_parenthesized(Self::parse_type_name)?;
            self.sema.ir.types.layout(self.sema.dialect, ty).map(|layout| layout.align)
        } else {
            self.parse_integer_argument()?
        };
        packing.aligned = packing.aligned.max(align.filter(|align: &u32| align.is_power_of_two()));
        Ok(())
    }

    /// "(" (string | number | ",")* ")"
    fn parse_optimize_arguments(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        let options = (1..).map(|distance| self.peek(distance));
        let options: Vec<_> = options
            .take_while(|option| {
                matches!(option.kind, TokenKind::String | TokenKind::Number | TokenKind::Comma)
            })
            .collect();
        self.skip_group()?;
        for option in options.iter().map(|option| self.names().text(option.symbol)) {
            attributes.has_unsafe_math |= Pragmas::enables_unsafe_math(&option);
            attributes.finite_math = Pragmas::parse_finite_math(&option).or(attributes.finite_math);
        }
        Ok(())
    }

    /// name "," constant "," constant
    fn parse_format_arguments(&mut self) -> Parsed<Option<FormatAttribute>> {
        let archetype = self.parse_name()?.symbol;
        let mut position = || {
            self.expect(TokenKind::Comma)?;
            Ok(self.parse_integer_constant()?.and_then(|value| u16::try_from(value).ok()))
        };
        let (string, first) = (position()?, position()?);
        Ok(string.zip(first).map(|(string, first)| FormatAttribute { archetype, string, first }))
    }

    /// The type that a declaration's specifiers name once `mode` and the vector attributes apply.
    #[inline]
    pub(super) fn apply_type_attributes(
        &mut self,
        mut ty: TypeId,
        attributes: &Attributes,
    ) -> TypeId {
        let qualifiers = ty.qualifiers();
        if let Some(mode) = attributes.mode.filter(|_| !ty.is_poison()) {
            ty = self.apply_mode_attribute(ty, mode);
        }
        if let Some((kind, argument)) = attributes.vector {
            let name = if kind == VectorKind::Gnu { "vector_size" } else { "vector type" };
            ty = self.build_vector_type(ty, self.sema.ir.last_token, name, |element, size| {
                let lanes = match kind {
                    VectorKind::Gnu => argument.filter(|bytes| bytes % size == 0)? / size,
                    VectorKind::Ext | VectorKind::Neon => argument?,
                };
                Some(Vector { element, lanes: lanes.try_into().ok()?, kind })
            });
        }
        ty.with(qualifiers)
    }

    fn apply_mode_attribute(&mut self, ty: TypeId, mode: Symbol) -> TypeId {
        let (dialect, location) = (self.sema.dialect, self.sema.ir.last_token);
        let Some(declared) = self.sema.ir.types.arithmetic(ty) else { return ty };
        let is_signed =
            declared.element().integer().is_none_or(|integer| dialect.is_signed(integer));
        let name = str::from_utf8(strip_underscores(self.names().bytes(mode))).ok();
        let mode_type =
            name.and_then(|name| dialect.type_of_mode(name, is_signed)).filter(|mode_type| {
                (mode_type.is_floating(), mode_type.is_complex())
                    == (declared.is_floating(), declared.is_complex())
            });
        match mode_type {
            Some(mode_type) => self.sema.ir.types.intern_arithmetic(mode_type),
            None => self
                .sema
                .report_and_poison(location, SemaErrorKind::Attribute { attribute: "mode", ty }),
        }
    }

    /// The vector that `make` builds from the scalar type `element` and its size.
    pub(super) fn build_vector_type(
        &mut self,
        element: TypeId,
        location: Location,
        attribute: &'static str,
        make: impl FnOnce(Scalar, u32) -> Option<Vector>,
    ) -> TypeId {
        let vector = match self.sema.ir.types.arithmetic(element) {
            Some(ty @ Type::Scalar(scalar)) => make(scalar, self.sema.dialect.layout(ty).size),
            _ => None,
        };
        match vector.filter(|vector| vector.lanes > 0) {
            Some(vector) => self.sema.declared_type(vector.into(), location),
            None if element.is_poison() => element,
            None => self
                .sema
                .report_and_poison(location, SemaErrorKind::Attribute { attribute, ty: element }),
        }
    }
}

const PARENTHESES: [TokenKind; 2] = [TokenKind::LParen, TokenKind::RParen];
const BRACKETS: [TokenKind; 2] = [TokenKind::LBracket, TokenKind::RBracket];

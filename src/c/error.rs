//! Syntax and semantic errors, and the parser's limits.

use crate::ir::{Problem, ProblemKind, TypeId, Types};
use crate::promote::{Invalid, InvalidLiteral};
use crate::source::literal::LiteralError;
use crate::source::{Interner, Location, Symbol, Token, TokenKind};

/// The deepest nesting of brackets, blocks, prefix operators and declarators.
pub(super) const NESTING_LIMIT: u32 = 1000;

/// The most types that one type may be derived from, parameters included.
pub(super) const TYPE_SIZE_LIMIT: usize = 10_000;

/// What each of a function's own parameters adds to that limit, since a long list is not nesting.
pub(super) const PARAMETER_ALLOWANCE: usize = 16;

/// An error that the parser or `Sema` records, before its message is formatted.
#[derive(Debug)]
pub(crate) enum SemaErrorKind {
    Syntax { expected: Expected, found: Token },
    NestingTooDeep,
    TypeTooComplex,
    Undeclared(Symbol),
    Redeclared(Symbol),
    UnreadableDeclaration,
    Incomplete(TypeId),
    NoMember { ty: TypeId, name: Symbol },
    Specifiers,
    MissingType(Invalid),
    Invalid(Invalid),
    Number { spelling: Symbol, reason: InvalidLiteral },
    Quoted(LiteralError),
    Operands { operator: &'static str, types: Vec<TypeId> },
    NoConversion { from: TypeId, to: TypeId },
    NotModifiable(&'static str),
    NoAddress,
    NotConstant,
    StaticAssertion,
    ArgumentCount { expected: usize, found: usize },
    NoBestOverload(Symbol),
    NoOverload(String),
    BuiltinArgument(String),
    NoAssociation(TypeId),
    Attribute { attribute: &'static str, ty: TypeId },
    ElementCount { ty: TypeId, expected: usize, found: usize },
    Designator(TypeId),
    BitField(TypeId),
}

/// What the grammar expected.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Expected {
    Token(TokenKind),
    Phrase(&'static str),
}

impl SemaErrorKind {
    /// Whether a header that was not found could be the whole cause.
    pub fn may_follow_from_missing_header(&self) -> bool {
        matches!(self, Self::Undeclared(_) | Self::Incomplete(_) | Self::StaticAssertion)
    }

    pub fn into_problem(self, location: Location, types: &Types, names: &Interner) -> Problem {
        let kind = match self {
            Self::MissingType(_) => ProblemKind::MissingType,
            Self::BuiltinArgument(_) => ProblemKind::BuiltinArgument,
            _ => ProblemKind::Unreadable,
        };
        let rule = match &self {
            Self::MissingType(invalid) | Self::Invalid(invalid) => Some(invalid.rule()),
            Self::Number { reason, .. } => Some(reason.rule()),
            _ => None,
        };
        Problem { location, kind, rule, message: self.message(types, names), help: None }
    }

    fn message(self, types: &Types, names: &Interner) -> String {
        let spell = |ty| format!("`{}`", types.spell(ty, names));
        let quote = |name| format!("`{}`", names.text(name));
        match self {
            Self::Syntax { expected, found } => {
                let expected = match expected {
                    Expected::Token(kind) => describe_token_kind(kind),
                    Expected::Phrase(description) => description.to_owned(),
                };
                let is_name = found.kind == TokenKind::Identifier;
                let found =
                    if is_name { quote(found.symbol) } else { describe_token_kind(found.kind) };
                format!("expected {expected}, found {found}")
            }
            Self::BitField(ty) => {
                format!("bit-field has type {}, expected an integer type", spell(ty))
            }
            Self::NestingTooDeep => format!("nesting exceeds the limit of {NESTING_LIMIT} levels"),
            Self::TypeTooComplex => {
                format!("the type exceeds the limit of {TYPE_SIZE_LIMIT} nested types")
            }
            Self::Undeclared(name) => format!("{} is not declared", quote(name)),
            Self::Redeclared(name) => format!("{} is declared twice", quote(name)),
            Self::UnreadableDeclaration => {
                "this expression depends on an invalid declaration in a system header".to_owned()
            }
            Self::Incomplete(ty) => format!("{} is incomplete", spell(ty)),
            Self::NoMember { ty, name } => format!("{} has no member {}", spell(ty), quote(name)),
            Self::Specifiers => "invalid combination of type specifiers".to_owned(),
            Self::MissingType(invalid) | Self::Invalid(invalid) => invalid.to_string(),
            Self::Number { spelling, reason } => {
                format!("invalid literal {}: {reason}", quote(spelling))
            }
            Self::Quoted(error) => error.to_string(),
            Self::Operands { operator, types } => {
                let types: Vec<_> = types.into_iter().map(spell).collect();
                format!("`{operator}` does not take {}", types.join(" and "))
            }
            Self::NoConversion { from, to } => {
                format!("{} does not convert to {}", spell(from), spell(to))
            }
            Self::NotModifiable(operator) => {
                format!("`{operator}` expects a modifiable lvalue")
            }
            Self::NoAddress => "`&` expects an addressable lvalue".to_owned(),
            Self::NotConstant => "expected an integer constant expression".to_owned(),
            Self::StaticAssertion => "static assertion failed".to_owned(),
            Self::ArgumentCount { expected, found } => {
                format!("wrong number of arguments: expected {expected}, found {found}")
            }
            Self::NoBestOverload(name) => {
                format!("no unique best overload of {} for these arguments", quote(name))
            }
            Self::NoOverload(reason) | Self::BuiltinArgument(reason) => reason,
            Self::NoAssociation(ty) => {
                format!("no `_Generic` association matches the controlling type {}", spell(ty))
            }
            Self::Attribute { attribute, ty } => {
                format!("this `{attribute}` attribute does not apply to {}", spell(ty))
            }
            Self::ElementCount { ty, expected, found } => {
                format!("{} has {expected} elements, not {found}", spell(ty))
            }
            Self::Designator(ty) => format!("the designator selects no element of {}", spell(ty)),
        }
    }
}

fn describe_token_kind(kind: TokenKind) -> String {
    let spelling = kind.spelling();
    let is_phrase = spelling.starts_with(|c: char| c.is_ascii_alphabetic());
    if is_phrase { spelling.to_owned() } else { format!("`{spelling}`") }
}

//! Declarations, and where their types are spelled.

use crate::source::{Location, Symbol};

/// Identifies a [`Declaration`] of the translation unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeclarationId(pub(crate) u32);

/// One declaration of an object, a member, a typedef or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// What is declared.
    pub kind: DeclarationKind,
    /// The declared name; [`Symbol::EMPTY`] for an unnamed parameter or member.
    pub name: Symbol,
    /// The location of the name.
    pub location: Location,
    /// The token that selects the type, or for a function the result type. `None` if there is no
    /// such token, as with `typeof`, or if the front end cannot tell.
    pub type_specifier: Option<TypeSpecifier>,
}

/// The kind of a [`Declaration`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum DeclarationKind {
    /// An object at file scope.
    Global,
    /// An object at block scope, or a parameter.
    Local,
    /// A member of a structure or union.
    Member,
    /// An enumeration constant.
    Enumerator,
    /// A typedef name.
    Typedef,
    /// A function.
    Function,
}

/// The token that selects the base type of a declaration or a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypeSpecifier {
    /// The kind of token.
    pub kind: TypeSpecifierKind,
    /// Its spelling.
    pub name: Symbol,
    /// Its location.
    pub location: Location,
}

/// The kind of a [`TypeSpecifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeSpecifierKind {
    /// A keyword of an arithmetic type, or `void`.
    Keyword,
    /// The tag of a structure, union or enumeration, or the keyword of one without a tag.
    Tag,
    /// A typedef name.
    Typedef(DeclarationId),
}

/// Source text that determines the type to which a cast or an initializer converts a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeOrigin {
    /// The initialized object or member.
    Declaration(DeclarationId),
    /// The type name of a cast or a compound literal; `None` as in [`Declaration::type_specifier`].
    TypeName(Option<TypeSpecifier>),
    /// The first and last token of a list of members or initializers, in which the position of an
    /// element selects the member.
    List(Location, Location),
}

//! The types of a translation unit: the arithmetic ones of the model, and all that C derives.

pub(crate) mod abi;
mod compare;
mod display;
mod layout;
mod record;

use rustc_hash::FxHashMap;

pub(crate) use layout::ObjectLayout;
pub(crate) use record::{Field, Member, Packing, RecordKind};

use self::record::Record;
use super::declaration::DeclarationId;
use crate::source::Symbol;
use crate::types::{Integer, Real, Scalar, Type};

/// A type with its qualifiers. Two ids can differ and still name compatible types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

/// A set of type qualifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Qualifiers(u32);

impl Qualifiers {
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);
    pub const ATOMIC: Self = Self(4);
    const BITS: u32 = 3;
    const MASK: u32 = (1 << Self::BITS) - 1;
}

impl std::ops::BitOrAssign for Qualifiers {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl TypeId {
    /// The type of what could not be typed. Whatever is computed from it has it too.
    pub const POISON: Self = Self::from_index(0);
    /// `void`.
    pub const VOID: Self = Self::from_index(1);

    const fn from_index(index: usize) -> Self {
        Self((index as u32) << Qualifiers::BITS)
    }

    const fn index(self) -> usize {
        (self.0 >> Qualifiers::BITS) as usize
    }

    /// Whether the type is unknown.
    pub const fn is_poison(self) -> bool {
        self.index() == Self::POISON.index()
    }

    /// Whether the type is `const`.
    pub const fn is_const(self) -> bool {
        self.0 & Qualifiers::CONST.0 != 0
    }

    /// Whether the type is `volatile`.
    pub const fn is_volatile(self) -> bool {
        self.0 & Qualifiers::VOLATILE.0 != 0
    }

    /// Whether the type is `_Atomic`.
    pub const fn is_atomic(self) -> bool {
        self.0 & Qualifiers::ATOMIC.0 != 0
    }

    pub(crate) const fn qualifiers(self) -> Qualifiers {
        Qualifiers(self.0 & Qualifiers::MASK)
    }

    pub(crate) const fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | qualifiers.0)
    }

    pub(crate) const fn unqualified(self) -> Self {
        Self(self.0 & !Qualifiers::MASK)
    }
}

/// What a type is, with typedefs resolved and qualifiers left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
#[non_exhaustive]
pub enum TypeKind {
    /// Not known.
    Poison,
    /// `void`.
    Void,
    /// A type of the model.
    Arithmetic(Type),
    /// An enumeration, and its underlying type.
    Enum { tag: TagId, underlying: Integer },
    /// A pointer to a type.
    Pointer(TypeId),
    /// An array. A qualifier on it belongs to its element.
    Array { element: TypeId, length: Length },
    /// A function.
    Function(Signature),
    /// A structure or union.
    Record(TagId),
    /// A type that can only be passed along: `va_list`, or an OpenCL image, sampler or event.
    Opaque,
}

/// Names a structure, union or enumeration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TagId(u32);

/// The length of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// A constant.
    Fixed(u64),
    /// Determined at run time.
    Variable,
    /// Not given.
    Unknown,
    /// Given by code that could not be read.
    Unreadable,
}

/// A function's result and parameters; [`Types::parameters`] gives the latter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The type returned.
    pub result: TypeId,
    /// What a call may pass.
    pub arity: Arity,
    first_parameter: u32,
    parameter_count: u32,
}

/// What a call may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// One argument for each parameter.
    Fixed,
    /// Further arguments after those.
    Variadic,
    /// Anything, as there is no prototype.
    Unprototyped,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    kind: TypeKind,
    /// The typedef that names this entry, and the type that it was given.
    alias: Option<(Symbol, TypeId)>,
    /// The declaration of that typedef.
    declaration: Option<DeclarationId>,
    /// From an `aligned` attribute on a typedef.
    align: Option<u32>,
    /// From a `may_alias` attribute on a typedef.
    may_alias: bool,
    /// How many types this one is derived from, which bounds the cost of any walk over it.
    node_count: u32,
}

/// The table behind every [`TypeId`] of one translation unit.
#[derive(Debug)]
pub struct Types {
    entries: Vec<Entry>,
    /// Arithmetic types and pointers, which expressions ask for again and again.
    interned: FxHashMap<TypeKind, TypeId>,
    parameters: Vec<TypeId>,
    records: Vec<Record>,
    members: FxHashMap<(TagId, Symbol), Member>,
}

/// The integer types that have fixed ids, which follow poison, `void` and the real types.
const COMMON_INTEGERS: [Integer; 7] = [
    Integer::Int,
    Integer::UnsignedInt,
    Integer::Long,
    Integer::UnsignedLong,
    Integer::LongLong,
    Integer::UnsignedLongLong,
    Integer::Char,
];
/// A longer chain of typedefs drops names in its middle, so that no use of it costs more.
const MAX_TYPEDEFS: usize = 32;
/// [`Types::find_referent`] stops at this depth, so that its cost is constant.
const MAX_INDIRECTIONS: usize = 8;
const FIRST_REAL: usize = 2;
const FIRST_INTEGER: usize = FIRST_REAL + Real::ALL.len();

impl Types {
    pub(crate) fn new() -> Self {
        let reals = Real::ALL.map(|real| TypeKind::Arithmetic(real.into()));
        let integers = COMMON_INTEGERS.map(|integer| TypeKind::Arithmetic(integer.into()));
        let kinds = [TypeKind::Poison, TypeKind::Void].into_iter().chain(reals).chain(integers);
        Self {
            entries: kinds
                .map(|kind| Entry {
                    kind,
                    alias: None,
                    declaration: None,
                    align: None,
                    may_alias: false,
                    node_count: 1,
                })
                .collect(),
            interned: FxHashMap::default(),
            parameters: Vec::new(),
            records: Vec::new(),
            members: FxHashMap::default(),
        }
    }

    /// Removes every type but those with fixed ids.
    pub(crate) fn clear(&mut self) {
        self.entries.truncate(FIRST_INTEGER + COMMON_INTEGERS.len());
        self.interned.clear();
        self.parameters.clear();
        self.records.clear();
        self.members.clear();
    }

    /// What the type is.
    #[inline]
    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.entries[ty.index()].kind
    }

    /// The model's type, if `ty` is arithmetic. An enumeration gives its underlying type.
    #[inline]
    pub fn arithmetic(&self, ty: TypeId) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Arithmetic(arithmetic) => Some(arithmetic),
            TypeKind::Enum { underlying, .. } => Some(underlying.into()),
            _ => None,
        }
    }

    /// What a value of type `ty` points to, once an array or function has decayed.
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::Pointer(pointee) => Some(pointee),
            TypeKind::Array { element, .. } => Some(element.with(ty.qualifiers())),
            TypeKind::Function(_) => Some(ty),
            _ => None,
        }
    }

    /// The type that is left once every pointer and array of `ty` is followed, if it has any.
    pub fn find_referent(&self, ty: TypeId) -> Option<TypeId> {
        let follow = |&ty: &TypeId| match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::Array { element: inner, .. } => Some(inner),
            _ => None,
        };
        std::iter::successors(follow(&ty), follow).take(MAX_INDIRECTIONS).last()
    }

    /// Whether an lvalue of type `ty` may access an object of any type, by an attribute.
    pub fn may_alias(&self, ty: TypeId) -> bool {
        self.entries[ty.index()].may_alias
    }

    /// Gives the `may_alias` attribute to the typedef that names `ty`.
    pub(crate) fn set_may_alias(&mut self, ty: TypeId) {
        let entry = &mut self.entries[ty.index()];
        entry.may_alias = entry.alias.is_some();
    }

    /// The typedefs through which `ty` was named, the one in the source first.
    pub fn typedefs(&self, ty: TypeId) -> impl Iterator<Item = Symbol> {
        let alias = |ty: TypeId| self.entries[ty.index()].alias;
        std::iter::successors(alias(ty), move |&(_, underlying)| alias(underlying))
            .map(|(name, _)| name)
    }

    /// The declaration of the typedef that names `ty`.
    pub(crate) fn typedef_declaration(&self, ty: TypeId) -> Option<DeclarationId> {
        self.entries[ty.index()].declaration
    }

    /// The signature, if `ty` is a function type.
    pub fn signature(&self, ty: TypeId) -> Option<Signature> {
        match self.kind(ty) {
            TypeKind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    /// The parameters of a prototype, or the promoted ones of a definition without one.
    pub fn parameters(&self, signature: Signature) -> &[TypeId] {
        &self.parameters[signature.first_parameter as usize..][..signature.parameter_count as usize]
    }

    pub(crate) fn is_void(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Void)
    }

    pub(crate) fn node_count(&self, ty: TypeId) -> u32 {
        self.entries[ty.index()].node_count
    }

    /// The id of an arithmetic type.
    #[inline]
    pub fn intern_arithmetic(&mut self, arithmetic: impl Into<Type>) -> TypeId {
        let arithmetic = arithmetic.into();
        let fixed = match arithmetic {
            Type::Scalar(Scalar::Real(real)) => Some(FIRST_REAL + real as usize),
            Type::Scalar(Scalar::Integer(integer)) => COMMON_INTEGERS
                .iter()
                .position(|&common| common == integer)
                .map(|index| FIRST_INTEGER + index),
            _ => None,
        };
        fixed.map_or_else(
            || self.intern_kind(TypeKind::Arithmetic(arithmetic), 1),
            TypeId::from_index,
        )
    }

    /// The id of a pointer to `pointee`.
    pub fn pointer_to(&mut self, pointee: TypeId) -> TypeId {
        self.intern_kind(TypeKind::Pointer(pointee), self.node_count(pointee).saturating_add(1))
    }

    /// The id of an array type.
    pub fn array_of(&mut self, element: TypeId, length: Length) -> TypeId {
        // The array carries the qualifiers too, so that a constant one shows without a search.
        self.add(TypeKind::Array { element, length }, self.node_count(element).saturating_add(1))
            .with(element.qualifiers())
    }

    /// The id of a function type.
    pub fn function(
        &mut self,
        result: TypeId,
        parameters: impl IntoIterator<Item = TypeId>,
        arity: Arity,
    ) -> TypeId {
        let first_parameter = self.parameters.len() as u32;
        self.parameters.extend(parameters);
        let parameter_count = self.parameters.len() as u32 - first_parameter;
        let signature = Signature { result, arity, first_parameter, parameter_count };
        let node_counts =
            self.parameters(signature).iter().chain([&result]).map(|&ty| self.node_count(ty));
        let node_count = node_counts.fold(1, u32::saturating_add);
        self.add(TypeKind::Function(signature), node_count)
    }

    /// The id of a type that has no arithmetic and no members.
    pub fn opaque(&mut self) -> TypeId {
        self.intern_kind(TypeKind::Opaque, 1)
    }

    /// The type that `typedef underlying name;` declares.
    pub(crate) fn alias(
        &mut self,
        name: Symbol,
        declaration: DeclarationId,
        underlying: TypeId,
        align: Option<u32>,
    ) -> TypeId {
        if underlying.is_poison() {
            return underlying;
        }
        let entry = self.entries[underlying.index()];
        let is_full = self.typedefs(underlying).count() == MAX_TYPEDEFS;
        let next = entry.alias.filter(|_| is_full).map_or(underlying, |(_, next)| next);
        self.entries.push(Entry {
            alias: Some((name, next)),
            declaration: Some(declaration),
            align: align.or(entry.align),
            ..entry
        });
        TypeId::from_index(self.entries.len() - 1).with(underlying.qualifiers())
    }

    /// The type of `ty`'s value: an array or function becomes a pointer, and qualifiers go.
    #[inline]
    pub(crate) fn decay(&mut self, ty: TypeId) -> TypeId {
        match self.kind(ty) {
            TypeKind::Array { element, .. } => self.pointer_to(element.with(ty.qualifiers())),
            TypeKind::Function(_) => self.pointer_to(ty),
            _ => ty.unqualified(),
        }
    }

    fn intern_kind(&mut self, kind: TypeKind, node_count: u32) -> TypeId {
        let next = TypeId::from_index(self.entries.len());
        let id = *self.interned.entry(kind).or_insert(next);
        if id == next { self.add(kind, node_count) } else { id }
    }

    fn add(&mut self, kind: TypeKind, node_count: u32) -> TypeId {
        self.entries.push(Entry {
            kind,
            alias: None,
            declaration: None,
            align: None,
            may_alias: false,
            node_count,
        });
        TypeId::from_index(self.entries.len() - 1)
    }
}

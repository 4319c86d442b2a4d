//! Structures, unions and enumerations: their identity and their members.

use super::{ObjectLayout, TagId, TypeId, TypeKind, Types};
use crate::dialect::Dialect;
use crate::ir::declaration::DeclarationId;
use crate::source::{Location, Symbol};
use crate::types::Integer;

/// The keyword that introduces a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    Union,
    Enum,
}

#[derive(Debug)]
pub(super) struct Record {
    pub kind: RecordKind,
    pub name: Option<Symbol>,
    /// Absent until the closing brace.
    pub fields: Option<Box<[Field]>>,
    /// Absent too if a field's type is not known.
    pub layout: Option<ObjectLayout>,
    /// The locations of its braces.
    pub braces: (Location, Location),
    /// Whether `Types::members` has its names. Most records of a header are never used.
    is_indexed: bool,
}

/// A direct member of a structure or union.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Absent for padding bits, and for a member whose own members count as the record's.
    pub name: Option<Symbol>,
    /// Absent for a member without a declarator.
    pub declaration: Option<DeclarationId>,
    pub ty: TypeId,
    pub bit_width: Option<u16>,
    pub packing: Packing,
    /// In bytes; for a bit-field, of the byte where it starts.
    pub offset: u64,
}

impl Field {
    pub fn new(name: Option<Symbol>, declaration: Option<DeclarationId>, ty: TypeId) -> Self {
        Self { name, declaration, ty, bit_width: None, packing: Packing::default(), offset: 0 }
    }

    /// Whether this is an unnamed bit-field, which an initializer skips.
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bit_width.is_some()
    }
}

/// The attributes that change where a field or a record lies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    pub is_packed: bool,
    pub aligned: Option<u32>,
}

/// What a name reaches in a record, perhaps through anonymous members.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The field, with its offset from the start of the outermost record.
    pub field: Field,
    /// The index of the direct field that is or contains the member.
    pub index: u32,
}

impl Types {
    /// A new, incomplete type.
    pub(crate) fn declare_tag(&mut self, kind: RecordKind, name: Option<Symbol>) -> TypeId {
        let tag = TagId(self.records.len() as u32);
        self.records.push(Record {
            kind,
            name,
            fields: None,
            layout: None,
            braces: Default::default(),
            is_indexed: false,
        });
        match kind {
            RecordKind::Enum => {
                self.add(TypeKind::Enum { tag, underlying: Integer::UnsignedInt }, 1)
            }
            RecordKind::Struct | RecordKind::Union => self.add(TypeKind::Record(tag), 1),
        }
    }

    /// Sets the underlying type of `enumeration`.
    pub(crate) fn set_underlying(&mut self, enumeration: TypeId, integer: Integer) {
        if let TypeKind::Enum { underlying, .. } = &mut self.entries[enumeration.index()].kind {
            *underlying = integer;
        }
    }

    /// Gives a record its fields and lays them out. `pack` is from `#pragma pack`.
    pub(crate) fn complete(
        &mut self,
        dialect: &Dialect,
        tag: TagId,
        mut fields: Box<[Field]>,
        braces: (Location, Location),
        packing: Packing,
        pack: Option<u32>,
    ) {
        let layout =
            self.compute_record_layout(dialect, self.record(tag).kind, &mut fields, packing, pack);
        let record = &mut self.records[tag.0 as usize];
        (record.fields, record.layout, record.braces) = (Some(fields), layout, braces);
    }

    pub(super) fn record(&self, tag: TagId) -> &Record {
        &self.records[tag.0 as usize]
    }

    /// The locations of the braces around a record's members.
    pub(crate) fn braces(&self, tag: TagId) -> (Location, Location) {
        self.record(tag).braces
    }

    /// The keyword that declared `ty`, if it has a tag.
    pub(crate) fn record_kind(&self, ty: TypeId) -> Option<RecordKind> {
        match self.kind(ty) {
            TypeKind::Record(tag) | TypeKind::Enum { tag, .. } => Some(self.record(tag).kind),
            _ => None,
        }
    }

    /// Whether `ty` is a structure or union that is complete.
    pub(crate) fn has_fields(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Record(tag) if self.fields(tag).is_some())
    }

    /// Whether `ty` is a record that was named by neither a tag nor a typedef.
    pub(crate) fn is_unnamed(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Record(tag) if self.record(tag).name.is_none())
            && self.typedefs(ty).next().is_none()
    }

    /// Whether each field's offset is known and its own.
    pub(crate) fn has_plain_layout(&self, tag: TagId) -> bool {
        self.record(tag).kind == RecordKind::Struct && self.record(tag).layout.is_some()
    }

    /// The fields of a record that is complete.
    pub(crate) fn fields(&self, tag: TagId) -> Option<&[Field]> {
        self.record(tag).fields.as_deref()
    }

    pub(crate) fn member(&mut self, tag: TagId, name: Symbol) -> Option<Member> {
        if !self.record(tag).is_indexed {
            self.index_members(tag)?;
        }
        self.members.get(&(tag, name)).copied()
    }

    fn index_members(&mut self, tag: TagId) -> Option<()> {
        let direct = self.fields(tag)?.iter().zip(0..);
        let mut pending: Vec<_> = direct.map(|(&field, index)| Member { field, index }).collect();
        let mut entered = rustc_hash::FxHashSet::from_iter([tag]);
        while let Some(Member { field, index }) = pending.pop() {
            if let Some(name) = field.name {
                self.members.insert((tag, name), Member { field, index });
            } else if let TypeKind::Record(inner) = self.kind(field.ty)
                && entered.insert(inner)
            {
                pending.extend(self.fields(inner).unwrap_or_default().iter().map(|inner| {
                    let ty = inner.ty.with(field.ty.qualifiers());
                    let offset = field.offset.wrapping_add(inner.offset);
                    Member { field: Field { ty, offset, ..*inner }, index }
                }));
            }
        }
        self.records[tag.0 as usize].is_indexed = true;
        Some(())
    }
}

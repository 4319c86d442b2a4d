//! Sizes, alignments and the offsets of fields.

use super::{Field, Length, Packing, RecordKind, TypeId, TypeKind, Types, abi};
use crate::dialect::{Dialect, Language, Layout};

/// The size and alignment of a type, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectLayout {
    pub size: u64,
    /// As `_Alignof` gives it.
    pub align: u32,
    /// As `__alignof__` gives it.
    pub preferred_align: u32,
}

impl From<Layout> for ObjectLayout {
    fn from(Layout { size, align, preferred_align }: Layout) -> Self {
        Self { size: size.into(), align, preferred_align }
    }
}

impl ObjectLayout {
    const fn new(size: u64, align: u32) -> Self {
        Self { size, align, preferred_align: align }
    }
}

impl Types {
    /// The layout of `ty`, unless it is incomplete, variable or not known.
    pub(crate) fn layout(&self, dialect: &Dialect, ty: TypeId) -> Option<ObjectLayout> {
        let (mut ty, mut count, mut align) = (ty, 1u64, None);
        let element = loop {
            let entry = &self.entries[ty.index()];
            align = align.or(entry.align);
            match entry.kind {
                TypeKind::Array { element, length: Length::Fixed(length) } => {
                    (ty, count) = (element, count.checked_mul(length)?);
                }
                TypeKind::Poison | TypeKind::Array { .. } => return None,
                // GNU C gives these a size of one, for the sake of pointer arithmetic.
                TypeKind::Void | TypeKind::Function(_) => break ObjectLayout::new(1, 1),
                TypeKind::Arithmetic(arithmetic) => break dialect.layout(arithmetic).into(),
                TypeKind::Enum { underlying, .. } => {
                    break dialect.layout(underlying.into()).into();
                }
                TypeKind::Pointer(_) => break dialect.pointer_layout().into(),
                TypeKind::Record(tag) => break self.record(tag).layout?,
                TypeKind::Opaque => break dialect.va_list_layout().into(),
            }
        };
        let size = element.size.checked_mul(count)?;
        Some(align.map_or(ObjectLayout { size, ..element }, |align| ObjectLayout::new(size, align)))
    }

    /// Sets each field's offset and returns the record's layout.
    pub(super) fn compute_record_layout(
        &self,
        dialect: &Dialect,
        kind: RecordKind,
        fields: &mut [Field],
        packing: Packing,
        pack: Option<u32>,
    ) -> Option<ObjectLayout> {
        let mut cursor = Cursor { bit: 0, align: 1, unit: None };
        let (mut end, is_empty) = (0, fields.is_empty());
        for field in fields {
            if kind == RecordKind::Union {
                (cursor.bit, cursor.unit) = (0, None);
            }
            let natural = self.field_layout(dialect, field.ty)?;
            let is_packed = packing.is_packed || field.packing.is_packed;
            let align = field_align(dialect, field, natural.align, is_packed, pack);
            let slot = Slot { bits: u128::from(natural.size) * 8, align, natural: natural.align };
            let start = match field.bit_width.map(u128::from) {
                None => cursor.allocate_field(slot),
                Some(width) if dialect.options().ms_bitfields => {
                    cursor.allocate_ms_bit_field(slot, width)
                }
                Some(width) => {
                    if field.name.is_some() || abi::aligns_unnamed_bit_fields(dialect) {
                        cursor.align = cursor.align.max(align);
                    }
                    cursor.allocate_bit_field(slot, width, is_packed || pack.is_some())
                }
            };
            field.offset = u64::try_from(start / 8).ok()?;
            end = end.max(cursor.bit);
        }
        let align = cursor.align.max(packing.aligned.unwrap_or(1));
        // In C++ every object has an address of its own.
        let min_size = u128::from(is_empty && dialect.language() == Language::Cxx);
        let size = end.div_ceil(8).max(min_size).next_multiple_of(align.into());
        Some(ObjectLayout::new(size.try_into().ok()?, align))
    }

    /// As [`Types::layout`], but a flexible array is empty.
    fn field_layout(&self, dialect: &Dialect, ty: TypeId) -> Option<ObjectLayout> {
        match self.kind(ty) {
            TypeKind::Array { element, length: Length::Unknown } => {
                Some(ObjectLayout { size: 0, ..self.layout(dialect, element)? })
            }
            _ => self.layout(dialect, ty),
        }
    }
}

/// The alignment of `field`, whose type requires `natural`.
fn field_align(
    dialect: &Dialect,
    field: &Field,
    natural: u32,
    is_packed: bool,
    pack: Option<u32>,
) -> u32 {
    let (explicit_align, max_align) =
        (field.packing.aligned.unwrap_or(1), pack.unwrap_or(u32::MAX));
    if abi::is_microsoft(dialect) {
        return explicit_align.max(if is_packed { 1 } else { natural.min(max_align) });
    }
    match field.bit_width {
        Some(0) => natural,
        Some(_) if dialect.options().ms_bitfields => natural.max(explicit_align).min(max_align),
        _ => explicit_align.max(if is_packed { 1 } else { natural }).min(max_align),
    }
}

/// The size and alignment that a field's type requires.
#[derive(Clone, Copy)]
struct Slot {
    bits: u128,
    /// In bytes, after attributes and pragmas.
    align: u32,
    /// In bytes, before them.
    natural: u32,
}

/// The next free bit of a record. Each method returns the bit at which the field starts.
struct Cursor {
    bit: u128,
    align: u32,
    /// Under Microsoft's rules: the size of the open storage unit, and its unused bits.
    unit: Option<(u128, u128)>,
}

impl Cursor {
    fn align_to(&mut self, align: u32) -> u128 {
        self.bit = self.bit.next_multiple_of(u128::from(align) * 8);
        self.bit
    }

    fn allocate_field(&mut self, slot: Slot) -> u128 {
        let start = self.align_to(slot.align);
        *self = Self { bit: start + slot.bits, align: self.align.max(slot.align), unit: None };
        start
    }

    /// System V: a bit-field follows at once unless it would straddle a unit of its type.
    fn allocate_bit_field(&mut self, slot: Slot, width: u128, is_packed: bool) -> u128 {
        let straddles = self.bit % (u128::from(slot.natural) * 8) + width > slot.bits;
        if width == 0 || (straddles && !is_packed) {
            self.align_to(slot.natural);
        }
        self.bit += width;
        self.bit - width
    }

    /// Microsoft: bit-fields share a whole unit only while their types have one size.
    fn allocate_ms_bit_field(&mut self, slot: Slot, width: u128) -> u128 {
        match self.unit {
            None if width == 0 => self.bit,
            Some(_) if width == 0 => self.allocate_field(Slot { bits: 0, ..slot }),
            Some((bits, unused)) if bits == slot.bits && width <= unused => {
                self.unit = Some((bits, unused - width));
                self.bit - unused
            }
            _ => {
                let start = self.allocate_field(slot);
                self.unit = Some((slot.bits, slot.bits.saturating_sub(width)));
                start
            }
        }
    }
}

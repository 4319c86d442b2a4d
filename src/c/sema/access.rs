//! The operators that access an object: `*`, `&`, `[]`, `.` and `->`.

use super::Sema;
use super::operator::OperandClass;
use super::swizzle::has_duplicate_lane;
use crate::c::error::SemaErrorKind;
use crate::ir::{ExprId, ExprKind, Member, TypeId, TypeKind, ValueCategory};
use crate::promote::Constant;
use crate::source::{Interner, Location, Symbol, Token};
use crate::types::Type;

impl ValueCategory {
    /// The part of this object that lies `bytes` further on, if that is known.
    fn offset_by(self, bytes: impl FnOnce() -> Option<u32>) -> Self {
        let add = |start: u32| start.checked_add(bytes()?);
        match self {
            Self::Value | Self::Object => Some(self),
            Self::Address(address) => add(address).map(Self::Address),
            Self::Image { image, offset } => {
                add(offset).map(|offset| Self::Image { image, offset })
            }
        }
        .unwrap_or(Self::Object)
    }
}

impl Sema<'_> {
    /// `*operand`.
    pub fn build_dereference(&mut self, operand: ExprId, location: Location) -> ExprId {
        let pointee = self.ir.types.pointee(self.ir.type_of(operand));
        let ty = pointee.unwrap_or_else(|| self.report_invalid_operands("*", &[operand], location));
        let id = self.ir.push(ExprKind::Dereference(operand), ty, location, location);
        self.mark_lvalue(id, self.pointee_category(operand))
    }

    /// `&operand`.
    pub fn build_address_of(&mut self, operand: ExprId, location: Location) -> ExprId {
        let (pointee, value_category) =
            (self.ir.type_of(operand), self.ir.arena[operand].info.value_category);
        let named = self.ir.arena[self.ir.arena.ignore_parens(operand)];
        let is_lane = match named.kind {
            ExprKind::Member { base, .. } => self.ir.arithmetic(base).is_some(),
            _ => false,
        };
        if value_category == ValueCategory::Value || is_lane || named.info.bit_width.is_some() {
            self.report_if_strict(location, SemaErrorKind::NoAddress);
        }
        // The operand is not loaded after all, so its type need not be one that has values.
        self.diagnostics.errors.pop_if(
            |error| matches!(error, (location, SemaErrorKind::MissingType(_)) if *location == named.location),
        );
        let ty = if pointee.is_poison() { pointee } else { self.ir.types.pointer_to(pointee) };
        let id = self.ir.push(ExprKind::AddressOf(operand), ty, location, location);
        match value_category {
            ValueCategory::Address(address) => {
                self.ir.with_constant(id, Some(Constant::Integer(address.into())))
            }
            _ => id,
        }
    }

    /// `base[index]`.
    pub fn build_subscript(&mut self, base: ExprId, index: ExprId) -> ExprId {
        let (kind, start) = (ExprKind::Subscript { base, index }, self.ir.arena[base].start);
        let (pointer, count, element) =
            match (self.classify_operand(base), self.classify_operand(index)) {
                (OperandClass::Pointer(element), OperandClass::Integer) => (base, index, element),
                (OperandClass::Pointer(element), _) if self.ir.type_of(index).is_poison() => {
                    (base, index, element)
                }
                (OperandClass::Integer, OperandClass::Pointer(element)) => (index, base, element),
                (_, class) => {
                    let value_category = self.ir.arena[base].info.value_category;
                    let ty = match self.ir.arithmetic(base) {
                        Some(Type::Vector(vector)) if class == OperandClass::Integer => self
                            .ir
                            .types
                            .intern_arithmetic(vector.element)
                            .with(self.ir.type_of(base).qualifiers()),
                        _ => self.report_invalid_operands("[]", &[base, index], start),
                    };
                    let id = self.ir.push(kind, ty, start, start);
                    return self.ir.with_value_category(id, value_category.offset_by(|| None));
                }
            };
        let value_category = self.pointee_category(pointer).offset_by(|| {
            let size = self.ir.types.layout(self.dialect, element)?.size;
            self.ir.integer_value(count)?.checked_mul(size.into())?.try_into().ok()
        });
        let id = self.ir.push(kind, element, start, start);
        self.mark_lvalue(id, value_category)
    }

    /// `base.name`.
    pub fn build_member(&mut self, base: ExprId, name: Token, names: &Interner) -> ExprId {
        self.build_member_of(
            base,
            self.ir.type_of(base),
            self.ir.arena[base].info.value_category,
            name,
            names,
        )
    }

    /// `base->name`.
    pub fn build_pointer_member(&mut self, base: ExprId, name: Token, names: &Interner) -> ExprId {
        let pointee = self.ir.types.pointee(self.ir.type_of(base));
        let aggregate =
            pointee.unwrap_or_else(|| self.report_invalid_operands("->", &[base], name.location));
        self.build_member_of(base, aggregate, self.pointee_category(base), name, names)
    }

    fn build_member_of(
        &mut self,
        base: ExprId,
        aggregate: TypeId,
        value_category: ValueCategory,
        token: Token,
        names: &Interner,
    ) -> ExprId {
        let (name, location) = (token.symbol, token.location);
        let swizzled = self
            .ir
            .types
            .arithmetic(aggregate)
            .and_then(|ty| self.swizzle_type(ty, names.bytes(name)));
        let (ty, field) = match swizzled {
            Some(ty) => (self.ir.types.intern_arithmetic(ty), None),
            None => match self.find_member(aggregate, name, location) {
                Some(Member { field, .. }) => (field.ty, Some(field)),
                None => (TypeId::POISON, None),
            },
        };
        let bit_width = field.and_then(|field| field.bit_width);
        let declaration = field.and_then(|field| field.declaration);
        let kind = ExprKind::Member { base, name, bit_width, declaration };
        let start = self.ir.arena[base].start;
        let caret = if swizzled.is_some() { start } else { location };
        let id = self.ir.push(kind, ty.with(aggregate.qualifiers()), caret, start);
        self.ir.info_mut(id).bit_width = bit_width;
        if swizzled.is_some() && has_duplicate_lane(names.bytes(name)) {
            return id;
        }
        self.mark_lvalue(id, value_category.offset_by(|| field?.offset.try_into().ok()))
    }

    /// The member `name` of `aggregate`. Its absence is reported, unless poison explains it.
    pub fn find_member(
        &mut self,
        aggregate: TypeId,
        name: Symbol,
        location: Location,
    ) -> Option<Member> {
        let error = match self.ir.types.kind(aggregate) {
            TypeKind::Poison => return None,
            TypeKind::Record(tag) => {
                match (self.ir.types.member(tag, name), self.ir.types.fields(tag)) {
                    (Some(member), _) => return Some(member),
                    (None, None) => SemaErrorKind::Incomplete(aggregate),
                    (None, Some(fields)) if fields.iter().any(|field| field.ty.is_poison()) => {
                        return None;
                    }
                    (None, Some(_)) => SemaErrorKind::NoMember { ty: aggregate, name },
                }
            }
            _ => SemaErrorKind::NoMember { ty: aggregate, name },
        };
        self.report(location, error);
        None
    }

    /// The object that a pointer or a decayed array points to.
    fn pointee_category(&self, pointer: ExprId) -> ValueCategory {
        match (
            self.ir.types.kind(self.ir.type_of(pointer)),
            self.ir.arena[pointer].info.value_category,
        ) {
            (TypeKind::Array { .. }, ValueCategory::Value) => ValueCategory::Object,
            (TypeKind::Array { .. }, value_category) => value_category,
            _ => self
                .ir
                .integer_value(pointer)
                .and_then(|address| address.try_into().ok())
                .map_or(ValueCategory::Object, ValueCategory::Address),
        }
    }

    /// Makes `id` an lvalue for `value_category`, with the value that is known to be there.
    fn mark_lvalue(&mut self, id: ExprId, value_category: ValueCategory) -> ExprId {
        self.check_value_type(self.ir.type_of(id), self.ir.arena[id].location);
        if let (ValueCategory::Image { image, offset }, Some(ty)) =
            (value_category, self.ir.arithmetic(id))
        {
            self.ir.with_constant(id, self.images[image as usize].load(self.dialect, offset, ty));
        }
        self.ir.with_value_category(id, value_category)
    }
}

//! Types and declarations as plain data.

use std::iter;

use clang::{Entity, EntityKind, Type, TypeKind as Kind};

use super::Extractor;
use crate::clang::syntax::{
    Declaration, DeclarationIndex, Position, QualifiedType, Specifier, Token, TypeKind,
};
use crate::clang::worker::cursor::{
    has_keyword, ignore_implicit, ignore_reference, is_array, is_function, list_operands,
    to_arithmetic,
};
use crate::ir::DeclarationKind;

impl<'tu> Extractor<'tu> {
    pub(super) fn describe_type(&mut self, ty: Option<Type<'tu>>) -> QualifiedType {
        let Some(ty) = ty else { return TypeKind::Opaque.into() };
        let canonical = ty.get_canonical_type();
        QualifiedType {
            kind: self.describe_kind(ty).unwrap_or(TypeKind::Opaque),
            is_const: canonical.is_const_qualified(),
            is_volatile: canonical.is_volatile_qualified(),
        }
    }

    fn describe_kind(&mut self, ty: Type<'tu>) -> Option<TypeKind> {
        let (ty, canonical) = (ty.get_elaborated_type().unwrap_or(ty), ty.get_canonical_type());
        let find_name = || Some(canonical.get_declaration()?.get_name().unwrap_or_default());
        Some(match (canonical.get_kind(), to_arithmetic(canonical)) {
            (_, Some(_)) if ty.get_kind() == Kind::Typedef => {
                let typedef = ty.get_declaration()?;
                let underlying = self.describe_type(typedef.get_typedef_underlying_type());
                TypeKind::Typedef(self.intern_declaration(typedef), underlying.into())
            }
            (Kind::Enum, Some(underlying)) => TypeKind::Enum(find_name()?, underlying.integer()?),
            (_, Some(arithmetic)) => TypeKind::Arithmetic(arithmetic),
            (Kind::Void, _) => TypeKind::Void,
            (Kind::Record, _) => TypeKind::Record(find_name()?),
            (Kind::Nullptr, _) => TypeKind::Pointer(Box::new(TypeKind::Void.into())),
            (Kind::Pointer, _) => {
                let pointee = ty.get_pointee_type().or_else(|| canonical.get_pointee_type());
                TypeKind::Pointer(self.describe_type(pointee).into())
            }
            (Kind::LValueReference | Kind::RValueReference, _) => {
                self.describe_kind(canonical.get_pointee_type()?)?
            }
            _ if is_array(canonical) => {
                let element = ty.get_element_type().or_else(|| canonical.get_element_type());
                let length = canonical.get_size().map(|length| length as u64);
                TypeKind::Array(self.describe_type(element).into(), length)
            }
            _ => return None,
        })
    }

    pub(super) fn intern_declaration(&mut self, entity: Entity<'tu>) -> DeclarationIndex {
        if let Some(&index) = self.declaration_indices.get(&entity) {
            return index;
        }
        let kind = match entity.get_kind() {
            _ if is_function(entity) => DeclarationKind::Function,
            EntityKind::FieldDecl | EntityKind::ObjCIvarDecl => DeclarationKind::Member,
            EntityKind::EnumConstantDecl => DeclarationKind::Enumerator,
            EntityKind::TypedefDecl | EntityKind::TypeAliasDecl => DeclarationKind::Typedef,
            // Other code can change what a reference names, as it can a global.
            _ if entity
                .get_type()
                .is_some_and(|ty| ignore_reference(ty) != ty.get_canonical_type()) =>
            {
                DeclarationKind::Global
            }
            _ if entity.get_semantic_parent().is_some_and(is_function) => DeclarationKind::Local,
            _ => DeclarationKind::Global,
        };
        let (name, token) = (entity.get_name().unwrap_or_default(), self.find_token(entity));
        let may_alias = kind == DeclarationKind::Typedef
            && entity.has_attributes()
            && has_keyword(entity, &["may_alias"]);
        let ty = match kind {
            DeclarationKind::Function => entity.get_result_type(),
            DeclarationKind::Typedef => entity.get_typedef_underlying_type(),
            _ => entity.get_type(),
        };
        // In `double a, b;` the cursor that a statement gives for `b` starts at that name.
        let whole = entity.get_definition().filter(|&definition| definition == entity);
        let specifier = ty.and_then(|ty| self.find_specifier(whole.unwrap_or(entity), ty));
        let string = self.find_constant_string(entity);
        if entity.get_kind() == EntityKind::VarDecl && kind == DeclarationKind::Global {
            self.pending_variables.extend(entity.get_definition());
        } else if entity.get_kind() == EntityKind::UnexposedDecl && !entity.is_in_system_header() {
            self.pending_variables.push(entity);
        }
        let index = self.unit.declarations.len();
        self.unit.declarations.push(Declaration {
            kind,
            may_alias,
            name,
            token,
            specifier,
            string,
        });
        self.declaration_indices.insert(entity, index);
        index
    }

    /// Where `owner`, a declaration or a cast, spells `ty`.
    pub(super) fn find_specifier(
        &mut self,
        owner: Entity<'tu>,
        ty: Type<'tu>,
    ) -> Option<Specifier> {
        let layers = iter::successors(Some(ty), |layer| match layer.get_kind() {
            Kind::Elaborated => layer.get_elaborated_type(),
            Kind::Pointer | Kind::LValueReference | Kind::RValueReference => {
                layer.get_pointee_type()
            }
            Kind::ConstantArray | Kind::IncompleteArray => layer.get_element_type(),
            _ => None,
        });
        let base = layers.last()?;
        let Some(named) = base.get_declaration().filter(|_| base.get_kind() != Kind::Auto) else {
            return Some(Specifier::Builtin(self.find_start(owner)));
        };
        let name = owner.get_children().into_iter().find(|child| {
            child.get_kind() == EntityKind::TemplateRef
                || (child.get_kind() == EntityKind::TypeRef && child.get_reference() == Some(named))
        });
        // `typedef struct { ... } name;` refers to no tag.
        let token = match name {
            Some(name) => self.find_token(name),
            None => self.find_start(owner),
        };
        match base.get_kind() {
            Kind::Typedef => Some(Specifier::Typedef(token, self.intern_declaration(named))),
            _ => to_arithmetic(base)
                .is_none_or(|ty| !ty.is_floating())
                .then_some(Specifier::Tag(token)),
        }
    }

    /// The literal that initializes `variable`, if neither it nor its characters can change.
    fn find_constant_string(&mut self, variable: Entity<'tu>) -> Option<(String, Token, Position)> {
        let ty = variable.get_type()?.get_canonical_type();
        let is_constant = match ty.get_pointee_type() {
            Some(pointee) => ty.is_const_qualified() && pointee.is_const_qualified(),
            None => {
                is_array(ty)
                    && (ty.is_const_qualified() || ty.get_element_type()?.is_const_qualified())
            }
        };
        if variable.get_kind() != EntityKind::VarDecl || !is_constant {
            return None;
        }
        let literal = [Some(variable), variable.get_definition()]
            .into_iter()
            .find_map(|declaration| list_operands(declaration?).pop().map(ignore_implicit))
            .filter(|value| value.get_kind() == EntityKind::StringLiteral)?;
        let end = self.inheritance.recorder.find_position(literal.get_range()?.get_end())?;
        Some((literal.get_name()?, self.find_start(literal), end))
    }
}

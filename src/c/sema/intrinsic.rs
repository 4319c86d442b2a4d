//! Declaring the functions of the intrinsic headers at their first use.

use super::Sema;
use crate::c::headers::intrinsics::TABLES;
use crate::c::scope::Binding;
use crate::ir::{Arity, Declaration, DeclarationId, DeclarationKind, FunctionId, TypeId};
use crate::source::{Interner, Symbol};

/// A type of an intrinsic table, and the header's declaration that spells it.
type DeclaredType = (TypeId, DeclarationId);

impl Sema<'_> {
    /// Declares each overload of `name`, if that is a function of an included intrinsic header.
    pub(super) fn declare_intrinsic(&mut self, name: Symbol, names: &Interner) -> bool {
        let mut latest = None;
        for table in &TABLES {
            if latest.is_some() || self.find_declared_type(table.marker, names).is_none() {
                continue;
            }
            for indices in table.find_overloads(&names.text(name)).into_iter().flatten() {
                let find =
                    |index| self.find_declared_type(&[table.type_prefix, index].concat(), names);
                if let Some(types) = indices.map(find).collect::<Option<Vec<_>>>() {
                    latest = self.add_intrinsic_overload(name, &types, latest).or(latest);
                }
            }
        }
        latest.is_some()
    }

    /// The type that the object `pointer_name` points to.
    fn find_declared_type(&self, pointer_name: &str, names: &Interner) -> Option<DeclaredType> {
        match self.scopes.get(names.get(pointer_name.as_bytes())?) {
            Binding::Variable(ty, declaration) => Some((self.ir.types.pointee(ty)?, declaration)),
            _ => None,
        }
    }

    fn add_intrinsic_overload(
        &mut self,
        name: Symbol,
        types: &[DeclaredType],
        latest: Option<FunctionId>,
    ) -> Option<FunctionId> {
        let (&(result, result_declaration), parameters) = types.split_first()?;
        let parameter_types = || parameters.iter().map(|parameter| parameter.0);
        // AltiVec's `bool` and `pixel` vectors are unsigned ones here, so overloads can coincide.
        let types = &self.ir.types;
        let is_duplicate = |id: FunctionId| {
            types.signature(self.ir.arena[id].ty).is_some_and(|signature| {
                let others = types.parameters(signature);
                others.len() == parameters.len()
                    && parameter_types().zip(others).all(|(a, &b)| types.are_compatible(a, b))
            })
        };
        if latest.is_some_and(|latest| self.overloads(latest).any(is_duplicate)) {
            return None;
        }
        let ty = self.ir.types.function(result, parameter_types(), Arity::Fixed);
        let declaration = Declaration {
            kind: DeclarationKind::Function,
            name,
            ..self.ir.arena[result_declaration]
        };
        let (end, declaration) = (declaration.location, self.ir.add_declaration(declaration));
        let prototype = self.ir.add_prototype(declaration, parameters.iter().map(|p| p.1), end);
        let id = self.add_function(name, ty, latest);
        let function = &mut self.ir.arena[id];
        (function.prototype, function.is_internal) = (Some(prototype), true);
        Some(id)
    }
}

//! Calls of declared functions.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::ir::{Arity, ConversionContext, ExprId, ExprKind, LibraryFunction, Signature, TypeId};
use crate::source::{Interner, Location};

impl Sema<'_> {
    /// A call whose arguments are pending since `first_index`.
    pub fn build_call(&mut self, callee: ExprId, first_index: usize, names: &Interner) -> ExprId {
        let start = self.ir.arena[callee].start;
        let named = self.ir.arena.ignore_parens(callee);
        let mut callee_type = self.ir.type_of(callee);
        let (mut builtin, mut constant) = (None, None);
        if let ExprKind::Function(id) = self.ir.arena[named].kind {
            let function = self.ir.arena[id];
            self.ir.needs_lint |= function.format.is_some()
                || matches!(function.library, Some(LibraryFunction::Format(_)));
            builtin = self.builtins.get(&id).map(|&builtin| (builtin, function.name));
            if function.earlier_overload.is_some() {
                callee_type = self.resolve_overload(named, id, first_index);
            }
        }
        // A string argument may be a format, whoever the callee is.
        let is_string = |&id: &ExprId| self.ir.arena.string(id).is_some();
        self.ir.needs_lint |= self.ir.pending[first_index..].iter().any(is_string);
        let function =
            self.ir.types.pointee(callee_type).and_then(|pointee| self.ir.types.signature(pointee));
        let ty = match (builtin, function) {
            (Some((builtin, name)), _) => {
                let ty = self.call_builtin(builtin, &names.text(name), first_index, start, names);
                constant = self.fold_builtin(builtin, ty, first_index, names);
                ty
            }
            (None, Some(signature)) => {
                let ty = self.convert_arguments(signature, first_index, start);
                constant = self.fold_library_call(named, ty, first_index, names);
                ty
            }
            _ if self.ir.types.pointee(callee_type).unwrap_or(callee_type).is_poison() => {
                TypeId::POISON
            }
            _ => self.report_invalid_operands("()", &[callee], start),
        };
        let arguments = self.ir.close_list(first_index);
        let id = self.ir.push(ExprKind::Call { callee, arguments }, ty, start, start);
        self.ir.with_constant(id, constant)
    }

    /// Converts the pending arguments, and returns the type of the call.
    fn convert_arguments(
        &mut self,
        signature: Signature,
        first_index: usize,
        call: Location,
    ) -> TypeId {
        let (expected, found) =
            (self.ir.types.parameters(signature).len(), self.ir.pending.len() - first_index);
        let fits = match signature.arity {
            Arity::Fixed => found == expected,
            Arity::Variadic => found >= expected,
            Arity::Unprototyped => true,
        };
        if !fits {
            // A name that is not declared may be a macro for several arguments.
            if !self.ir.pending[first_index..].iter().any(|&id| self.ir.type_of(id).is_poison()) {
                self.report(call, SemaErrorKind::ArgumentCount { expected, found });
            }
            return signature.result.unqualified();
        }
        self.ir.needs_lint |= signature.arity == Arity::Variadic;
        for index in 0..found {
            let argument = self.ir.pending[first_index + index];
            self.ir.pending[first_index + index] =
                match self.ir.types.parameters(signature).get(index) {
                    Some(&parameter) => self.convert_for_assignment(
                        parameter,
                        argument,
                        ConversionContext::Argument,
                        call,
                    ),
                    None => self.promote_argument(argument, call),
                };
        }
        signature.result.unqualified()
    }
}

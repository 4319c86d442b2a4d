//! Calls of built-in functions.

use super::Sema;
use crate::builtin::{self, BuiltinArgument};
use crate::c::builtins::Builtin;
use crate::c::error::SemaErrorKind;
use crate::ir::{
    ConversionContext, ExprId, TypeId, TypeKind,
    library::signature::{Family, Slot},
};
use crate::promote::Op;
use crate::source::{Interner, Location};
use crate::types::{Integer, Real, Type, Vector};

impl Sema<'_> {
    /// Converts the arguments that are pending since `first_index`, and returns the type of the call.
    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        name: &str,
        first_index: usize,
        call: Location,
        names: &Interner,
    ) -> TypeId {
        let has_poison =
            self.ir.pending[first_index..].iter().any(|&id| self.ir.type_of(id).is_poison());
        match builtin {
            Builtin::C(family, precision) => self.call_family(family, precision, first_index, call),
            Builtin::Gpu | Builtin::PowerPc if has_poison => TypeId::POISON,
            Builtin::Gpu => self.call_gpu(name, first_index, call, names),
            Builtin::PowerPc => {
                let types: Vec<_> = self.ir.pending[first_index..]
                    .iter()
                    .filter_map(|&id| self.ir.arithmetic(id))
                    .collect();
                match self.dialect.ppc_builtin(name, &types) {
                    Some(Ok(result)) => self.ir.types.intern_arithmetic(result),
                    Some(Err(reason)) => self.report_and_poison(
                        call,
                        SemaErrorKind::BuiltinArgument(reason.to_string()),
                    ),
                    None => TypeId::POISON,
                }
            }
        }
    }

    fn call_family(
        &mut self,
        family: &Family,
        precision: Real,
        first_index: usize,
        call: Location,
    ) -> TypeId {
        let is_variadic = family.parameters == [Slot::Promoted];
        let (expected, found) = (family.parameters.len(), self.ir.pending.len() - first_index);
        if found < expected || (found > expected && family.is_exact()) {
            return self.report_and_poison(call, SemaErrorKind::ArgumentCount { expected, found });
        }
        for index in 0..found {
            let argument = self.ir.pending[first_index + index];
            self.ir.pending[first_index + index] = match family.parameters.get(index) {
                _ if is_variadic => self.promote_argument(argument, call),
                Some(Slot::Floating)
                    if self.ir.arithmetic(argument).and_then(Type::real).is_none() =>
                {
                    return self.report_invalid_operands("()", &[argument], call);
                }
                None | Some(Slot::Any | Slot::Floating) => argument,
                Some(&slot) => {
                    let parameter =
                        self.slot_type(slot, precision, first_index).unwrap_or(TypeId::POISON);
                    self.convert_for_assignment(
                        parameter,
                        argument,
                        ConversionContext::Argument,
                        call,
                    )
                }
            };
        }
        self.slot_type(family.result, precision, first_index).unwrap_or_else(|| {
            let arguments = self.ir.pending[first_index..].to_vec();
            self.report_invalid_operands("()", &arguments, call)
        })
    }

    /// The type that `slot` stands for, unless the pending arguments do not suit it.
    fn slot_type(&mut self, slot: Slot, precision: Real, first_index: usize) -> Option<TypeId> {
        let arguments = &self.ir.pending[first_index..];
        let first = arguments.first().copied();
        // `f128` names Clang's `__float128`, since it has no `_Float128`.
        let precision = match precision {
            Real::Float128 if !self.dialect.has_real_type(precision) => Real::GnuFloat128,
            _ => precision,
        };
        let arithmetic: Type = match slot {
            Slot::Void => return Some(TypeId::VOID),
            Slot::Any | Slot::Floating | Slot::Promoted | Slot::First => {
                return Some(self.ir.value_type(first?));
            }
            Slot::Pointee => {
                return Some(self.ir.types.pointee(self.ir.type_of(first?))?.unqualified());
            }
            Slot::Pointer => return Some(self.ir.types.pointer_to(TypeId::VOID)),
            Slot::Text => {
                let unit = self.ir.types.intern_arithmetic(Integer::Char);
                return Some(self.ir.types.pointer_to(unit));
            }
            Slot::Integer(integer) => integer.into(),
            Slot::Unsigned(typedef) => self.dialect.typedef(typedef).to_unsigned().into(),
            Slot::Real(real) => real.into(),
            Slot::Precision => precision.into(),
            Slot::ComplexPrecision => Type::Complex(precision.into()),
            Slot::Element => self.ir.arithmetic(first?)?.element().into(),
            Slot::ComplexFirst => {
                let second = self.ir.arithmetic(*arguments.get(1)?);
                Type::Complex(
                    self.ir.arithmetic(first?).filter(|&ty| Some(ty) == second)?.element(),
                )
            }
            Slot::Shuffled => {
                let vector = self.ir.arithmetic(first?)?.vector()?;
                let indices = u16::try_from(arguments.len().checked_sub(2)?).ok()?;
                Vector { lanes: if indices == 0 { vector.lanes } else { indices }, ..vector }.into()
            }
            Slot::Common => {
                let (left, right) =
                    (self.ir.operand(first?)?, self.ir.operand(*arguments.get(1)?)?);
                self.dialect.binary(Op::Lt, &left, &right).ok()?.left.to
            }
        };
        Some(self.ir.types.intern_arithmetic(arithmetic))
    }

    fn call_gpu(
        &mut self,
        name: &str,
        first_index: usize,
        call: Location,
        names: &Interner,
    ) -> TypeId {
        let arguments: Vec<_> =
            self.ir.pending[first_index..].iter().map(|&id| self.gpu_argument(id, names)).collect();
        let chosen = match builtin::call(self.dialect, name, &arguments) {
            Some(Ok(chosen)) => chosen,
            Some(Err(reason)) => {
                return self.report_and_poison(call, SemaErrorKind::NoOverload(reason.to_string()));
            }
            None => return TypeId::POISON,
        };
        for (index, parameter) in (first_index..self.ir.pending.len()).zip(chosen.parameters) {
            if let Some(parameter) = parameter {
                let (parameter, argument) =
                    (self.ir.types.intern_arithmetic(parameter), self.ir.pending[index]);
                self.ir.pending[index] = self.convert_for_assignment(
                    parameter,
                    argument,
                    ConversionContext::Argument,
                    call,
                );
            }
        }
        match (chosen.result, chosen.handle) {
            (Some(result), _) => self.ir.types.intern_arithmetic(result),
            (None, Some(_)) => self.ir.types.opaque(),
            (None, None) => TypeId::VOID,
        }
    }

    fn gpu_argument<'n>(&self, id: ExprId, names: &'n Interner) -> BuiltinArgument<'n> {
        let ty = self.ir.type_of(id);
        if let Some(arithmetic) = self.ir.types.arithmetic(ty) {
            return BuiltinArgument::Value(arithmetic);
        }
        if let Some(pointee) = self.ir.types.pointee(ty) {
            return BuiltinArgument::Pointer(self.ir.types.arithmetic(pointee));
        }
        let name = self
            .ir
            .types
            .typedefs(ty)
            .last()
            .filter(|_| self.ir.types.kind(ty) == TypeKind::Opaque);
        BuiltinArgument::Opaque(
            name.and_then(|symbol| str::from_utf8(names.bytes(symbol)).ok()).unwrap_or("event_t"),
        )
    }
}

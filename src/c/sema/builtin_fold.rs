//! The values of built-in calls with constant arguments.

use std::cmp::Ordering;
use std::num::FpCategory::{Infinite, Nan, Normal, Subnormal, Zero};

use super::operator::truth_value;
use super::{Sema, Strictness};
use crate::c::builtins::Builtin;
use crate::format::Format;
use crate::ir::{
    EvaluationContext, ExprId, ExprKind, RecordKind, TypeId, TypeKind,
    library::math,
    library::signature::{Fold, Slot},
};
use crate::promote::Constant;
use crate::source::{Interner, literal};
use crate::types::{Scalar, Type};
use crate::value::{Rounded, Value};

impl Sema<'_> {
    /// The value of a call of type `ty`, whose converted arguments are pending since `first_index`.
    pub(super) fn fold_builtin(
        &self,
        builtin: Builtin,
        ty: TypeId,
        first_index: usize,
        names: &Interner,
    ) -> Option<Constant> {
        let Builtin::C(family, _) = builtin else { return None };
        let argument = |index: usize| self.ir.pending.get(first_index + index).copied();
        let constant = |index| self.ir.arena.constant(argument(index)?);
        let real = |index| match constant(index)? {
            Constant::Real(value) => Some(value),
            _ => None,
        };
        let format = || Some(self.dialect.format(self.ir.types.arithmetic(ty)?.real()?));
        let text = || self.decode_string_argument(argument(0)?, names);
        Some(match family.fold {
            Fold::Never => return None,
            Fold::First => constant(0)?,
            // Elsewhere the answer depends on the optimizer.
            Fold::IsConstant
                if self.ir.evaluation_context == EvaluationContext::ConstantEvaluated =>
            {
                truth_value(constant(0).is_some())
            }
            Fold::IsConstant => truth_value(constant(0).map(|_| true)?),
            Fold::TypeClass => {
                Constant::Integer(self.classify_type(self.ir.type_of(argument(0)?))?)
            }
            Fold::Infinity => Constant::Real(Value::infinity(format()?)),
            Fold::Nan | Fold::SignalingNan => {
                Constant::Real(make_nan(format()?, family.fold, parse_nan_payload(&text()?)?))
            }
            Fold::Length => Constant::Integer(text()?.len() as i128),
            Fold::Abs => match constant(0)? {
                Constant::Integer(integer) => Constant::Integer(integer.checked_abs()?),
                _ => Constant::Real(real(0)?.abs()),
            },
            Fold::CopySign => Constant::Real(real(0)?.copysign(real(1)?)),
            // Only a query folds these: they are not constant expressions, and the rules report them as calls.
            Fold::Math(_) if self.strictness != Strictness::Strict => return None,
            Fold::Math(operation) => self
                .dialect
                .fold_math_call(operation, &Vec::from_iter((0..).map_while(constant)))?,
            Fold::Complex => Constant::Complex(real(0)?, real(1)?),
            Fold::Extreme(expected_order) => {
                Constant::Real(select_extremum(real(0)?, real(1)?, expected_order)?)
            }
            Fold::Is(categories) => truth_value(categories.contains(&real(0)?.classify())),
            Fold::Compares(orders) => truth_value(orders.contains(&real(0)?.compare(real(1)?))),
            Fold::Classify => {
                let found = real(5)?.classify();
                constant(
                    [Nan, Infinite, Normal, Subnormal, Zero]
                        .iter()
                        .position(|&category| category == found)?,
                )?
            }
            Fold::InfinitySign if real(0)?.is_negative() => {
                Constant::Integer(-i128::from(real(0)?.is_infinite()))
            }
            Fold::InfinitySign => truth_value(real(0)?.is_infinite()),
            Fold::SignBit => truth_value(real(0)?.is_negative()),
            Fold::LeadingZeros
            | Fold::TrailingZeros
            | Fold::FirstOne
            | Fold::Ones
            | Fold::SwapBytes => Constant::Integer(self.fold_bits(family.fold, argument(0)?)?),
        })
    }

    /// In a query, the value of a call of a declared `math.h` function, as its builtin gives it.
    pub(super) fn fold_library_call(
        &self,
        callee: ExprId,
        ty: TypeId,
        first_index: usize,
        names: &Interner,
    ) -> Option<Constant> {
        let (Strictness::Strict, ExprKind::Function(id)) =
            (self.strictness, self.ir.arena[callee].kind)
        else {
            return None;
        };
        let declaration = self.ir.arena[id];
        let function = declaration.math_function()?;
        let family = *math::LIBRARY.get(function.family)?;
        let matches_slot = |slot: &Slot, ty: TypeId| {
            let expected = match *slot {
                Slot::Integer(integer) => integer.into(),
                _ => Type::from(function.precision),
            };
            self.ir.types.arithmetic(ty) == Some(expected)
        };
        let arguments = &self.ir.pending[first_index..];
        // A declaration with another signature is not the library's function.
        let has_library_signature = matches_slot(&family.result, ty)
            && arguments.len() == family.parameters.len()
            && family
                .parameters
                .iter()
                .zip(arguments)
                .all(|(slot, &argument)| matches_slot(slot, self.ir.type_of(argument)));
        (has_library_signature && self.dialect.allows_builtin(&names.text(declaration.name))).then(
            || self.fold_builtin(Builtin::C(family, function.precision), ty, first_index, names),
        )?
    }

    /// The bytes of a constant string, up to its first zero.
    fn decode_string_argument(&self, argument: ExprId, names: &Interner) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for piece in self.ir.arena.pieces(self.ir.arena.string(argument)?) {
            literal::decode(names.bytes(piece.symbol), 8, |unit, _| bytes.push(unit as u8)).ok()?;
        }
        Some(bytes.into_iter().take_while(|&byte| byte != 0).collect())
    }

    fn fold_bits(&self, fold: Fold, argument: ExprId) -> Option<i128> {
        let width = self.dialect.width(self.ir.arithmetic(argument)?.integer()?);
        let (bits, unused) = (self.ir.integer_value(argument)? as u128, 128u32.checked_sub(width)?);
        match fold {
            Fold::Ones => Some(bits.count_ones().into()),
            Fold::FirstOne if bits == 0 => Some(0),
            Fold::FirstOne => Some((bits.trailing_zeros() + 1).into()),
            Fold::SwapBytes => Some((bits.swap_bytes() >> unused) as i128),
            Fold::LeadingZeros if bits != 0 => Some((bits << unused).leading_zeros().into()),
            Fold::TrailingZeros if bits != 0 => Some(bits.trailing_zeros().into()),
            _ => None,
        }
    }

    /// The number that `__builtin_classify_type` gives an argument of type `ty`.
    fn classify_type(&self, ty: TypeId) -> Option<i128> {
        Some(match self.ir.types.kind(ty) {
            TypeKind::Poison | TypeKind::Opaque => return None,
            TypeKind::Void => 0,
            TypeKind::Arithmetic(Type::Scalar(Scalar::Integer(_))) | TypeKind::Enum { .. } => 1,
            TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_) => 5,
            TypeKind::Arithmetic(Type::Scalar(Scalar::Real(_))) => 8,
            TypeKind::Arithmetic(Type::Complex(_)) => 9,
            TypeKind::Record(_) if self.ir.types.record_kind(ty) == Some(RecordKind::Struct) => 12,
            TypeKind::Record(_) => 13,
            TypeKind::Arithmetic(Type::Vector(_)) => 19,
        })
    }
}

/// A number takes precedence over a quiet NaN, and -0 is below +0. Compilers differ on a signaling NaN.
fn select_extremum(a: Value, b: Value, expected_order: Ordering) -> Option<Value> {
    let select = if expected_order.is_lt() { Value::minimum_number } else { Value::maximum_number };
    let Rounded { value, flags } = select(a, b);
    // Of two NaNs, the compilers return the second.
    flags.is_empty().then_some(if value.is_nan() { b } else { value })
}

/// The number that the argument of `nan` spells, as an integer literal without a suffix would.
fn parse_nan_payload(text: &[u8]) -> Option<u128> {
    let (digits, radix) = match text {
        [] => return Some(0),
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

/// The NaN of [`Fold::Nan`] or [`Fold::SignalingNan`], with the low bits of `payload`.
fn make_nan(format: Format, fold: Fold, payload: u128) -> Value {
    // A pair of doubles is a NaN through its first, which has the low bits.
    let leading = if format == Format::PpcFp128 { Format::Double } else { format };
    let quiet = 1 << (leading.precision() - 2);
    let fraction = match payload & (quiet - 1) {
        payload if fold == Fold::Nan => quiet | payload,
        // With no bit set it would be an infinity.
        0 => quiet >> 1,
        payload => payload,
    };
    Value::from_bits(format, Value::infinity(format).bits() | fraction)
}

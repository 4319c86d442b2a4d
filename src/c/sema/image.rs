//! The bytes of constant tables and structures, from which `table[2]` and `config.rate` fold.

use super::{ConstantInitializer, Sema};
use crate::dialect::Dialect;
use crate::ir::{ExprId, TypeId, TypeKind};
use crate::promote::Constant;
use crate::types::{Scalar, Type};
use crate::value::Value;

/// An object past this many bytes is not folded.
const SIZE_LIMIT: usize = 64 << 10;

/// The initialized start of a constant object; the rest is zero. Only scalars are stored and
/// loaded, each at its own type, so the byte order need not be the target's.
#[derive(Default)]
pub struct ObjectRepresentation(Vec<u8>);

impl Sema<'_> {
    /// Stores `value` of type `ty` at `offset`, or sets `image` to `None` if it cannot be folded.
    pub fn store_constant(
        &self,
        image: &mut Option<ObjectRepresentation>,
        ty: TypeId,
        offset: Option<u64>,
        value: ExprId,
    ) {
        let Some(bytes) = image else { return };
        // No pointer is ever loaded, so none needs storing.
        let is_pointer = matches!(self.ir.types.kind(ty), TypeKind::Pointer(_));
        let mut store = || {
            bytes.store(
                self.dialect,
                offset?,
                self.ir.types.arithmetic(ty)?,
                self.ir.arena.constant(value)?,
            )
        };
        if !is_pointer && store().is_none() {
            *image = None;
        }
    }
}

impl ObjectRepresentation {
    /// The value of the whole object, which is a scalar in braces if it has an `arithmetic` type.
    pub fn into_constant_initializer(
        self,
        dialect: &Dialect,
        arithmetic: Option<Type>,
    ) -> Option<ConstantInitializer> {
        match arithmetic {
            Some(ty) => self.load(dialect, 0, ty).map(ConstantInitializer::Scalar),
            None => Some(ConstantInitializer::Image(self)),
        }
    }

    /// Stores one element. `None` means that the object can no longer be folded.
    fn store(&mut self, dialect: &Dialect, offset: u64, ty: Type, value: Constant) -> Option<()> {
        let bits = match dialect.stored(ty, value) {
            Constant::Integer(integer) => integer as u128,
            Constant::Real(real) => real.bits(),
            _ => return None,
        };
        let (start, size) = (usize::try_from(offset).ok()?, dialect.layout(ty).size as usize);
        let end = start.checked_add(size).filter(|&end| end <= SIZE_LIMIT)?;
        self.0.resize(self.0.len().max(end), 0);
        self.0[start..end].copy_from_slice(bits.to_le_bytes().get(..size)?);
        Some(())
    }

    pub(super) fn load(&self, dialect: &Dialect, offset: u32, ty: Type) -> Option<Constant> {
        let Type::Scalar(scalar) = ty else { return None };
        let size = dialect.layout(ty).size as usize;
        let mut bytes = [0; 16];
        let stored = self.0.iter().skip(offset as usize);
        bytes.get_mut(..size)?.iter_mut().zip(stored).for_each(|(byte, stored)| *byte = *stored);
        let bits = u128::from_le_bytes(bytes);
        Some(match scalar {
            Scalar::Real(real) => Constant::Real(Value::from_bits(dialect.format(real), bits)),
            Scalar::Integer(integer) if dialect.is_signed(integer) => {
                let unused = 128 - 8 * size;
                Constant::Integer((bits << unused) as i128 >> unused)
            }
            Scalar::Integer(_) => Constant::Integer(bits as i128),
        })
    }
}

//! The specifiers of a basic type, such as `unsigned long int`, which may come in any order.

use crate::c::keyword::TypeKeyword;
use crate::ir::TypeId;
use crate::types::{Integer, Real, Scalar, Type};

/// The type specifiers read so far.
#[derive(Default)]
pub struct TypeSpecifiers {
    /// A typedef name, a tag or a `typeof`.
    named: Option<TypeId>,
    /// `Void`, `Integer` or `Real`.
    base: Option<TypeKeyword>,
    /// `Signed` or `Unsigned`.
    sign: Option<TypeKeyword>,
    shorts: u8,
    longs: u8,
    is_complex: bool,
    has_conflict: bool,
    count: u32,
}

/// The type that a set of specifiers denotes.
pub enum SpecifiedType {
    Named(TypeId),
    Arithmetic(Type),
}

impl TypeSpecifiers {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn add_named(&mut self, ty: TypeId) {
        self.count += 1;
        self.named = Some(ty);
    }

    pub fn add(&mut self, word: TypeKeyword) {
        self.count += 1;
        match word {
            TypeKeyword::Void | TypeKeyword::Integer(_) | TypeKeyword::Real(_) => {
                self.has_conflict |= self.base.replace(word).is_some();
            }
            TypeKeyword::Signed | TypeKeyword::Unsigned => {
                self.has_conflict |= self.sign.replace(word).is_some_and(|earlier| earlier != word);
            }
            TypeKeyword::Short => self.shorts = self.shorts.saturating_add(1),
            TypeKeyword::Long => self.longs = self.longs.saturating_add(1),
            TypeKeyword::LongLong => self.longs = 2,
            TypeKeyword::Complex => self.is_complex = true,
        }
    }

    /// `None` if the combination is invalid. An empty set denotes `int`.
    pub fn resolve_type(&self) -> Option<SpecifiedType> {
        let named = self.named.or((self.base == Some(TypeKeyword::Void)).then_some(TypeId::VOID));
        if let Some(ty) = named {
            return (self.count == 1).then_some(SpecifiedType::Named(ty));
        }
        let scalar = self.scalar().filter(|_| !self.has_conflict)?;
        Some(SpecifiedType::Arithmetic(if self.is_complex {
            Type::Complex(scalar)
        } else {
            scalar.into()
        }))
    }

    fn scalar(&self) -> Option<Scalar> {
        // `_Complex` alone is taken for a `double`.
        let is_bare_complex = self.is_complex && self.count == 1;
        let default = if is_bare_complex {
            TypeKeyword::Real(Real::Double)
        } else {
            TypeKeyword::Integer(Integer::Int)
        };
        let integer = match (self.base.unwrap_or(default), self.shorts, self.longs) {
            (TypeKeyword::Real(Real::Double), 0, 1) if self.sign.is_none() => {
                return Some(Real::LongDouble.into());
            }
            (TypeKeyword::Real(real), 0, 0) if self.sign.is_none() => return Some(real.into()),
            (TypeKeyword::Integer(integer), 0, 0) => integer,
            (TypeKeyword::Integer(Integer::Int), 1, 0) => Integer::Short,
            (TypeKeyword::Integer(Integer::Int), 0, 1) => Integer::Long,
            (TypeKeyword::Integer(Integer::Int), 0, 2) => Integer::LongLong,
            _ => return None,
        };
        let takes_sign = integer.to_unsigned() != integer;
        match self.sign {
            None => Some(integer.into()),
            Some(TypeKeyword::Unsigned) => takes_sign.then(|| integer.to_unsigned().into()),
            Some(_) => takes_sign.then(|| integer.to_signed().into()),
        }
    }
}

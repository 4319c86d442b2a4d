//! The ranks of the scalar types, and the table of common types that follows from them.

use alloc::boxed::Box;
use core::cmp::Ordering;
use core::fmt;

use super::reals::{Evaluation, RealRank};
use super::{Binary, Conversion, Rule};
use crate::dialect::{Dialect, Language, Typedef};
use crate::types::{Integer, Real, Scalar};

const INTEGERS: usize = Integer::NAMED.len();
const COUNT: usize = INTEGERS + 2 + Real::ALL.len();

/// The scalars in the order of [`table_index`]. Two entries are placeholders for every `_BitInt`.
pub(crate) fn tabulated() -> impl Iterator<Item = Scalar> {
    let integers =
        Integer::NAMED.into_iter().chain([Integer::BitInt(2), Integer::UnsignedBitInt(2)]);
    integers.map(Scalar::from).chain(Real::ALL.map(Scalar::from))
}

/// A scalar's index in the tables.
#[inline]
fn table_index(scalar: Scalar) -> usize {
    match scalar {
        Scalar::Integer(integer) => integer.ordinal(),
        Scalar::Real(real) => INTEGERS + 2 + real as usize,
    }
}

/// What a scalar becomes as an operand, before the common type is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Promotion {
    pub to: Scalar,
    pub rule: Rule,
}

impl Promotion {
    #[inline]
    pub const fn none(to: Scalar) -> Self {
        Self { to, rule: Rule::SameType }
    }
}

/// One cache line of the table. `None` for `_BitInt`, and where there is no common type.
#[derive(Clone)]
#[repr(align(64))]
struct SumEntry(Option<Binary>);

#[derive(Clone, Copy, Debug, Default)]
struct IntegerRank {
    width: u32,
    /// Orders the types of one width. `_BitInt` has 0.
    subrank: u8,
    is_signed: bool,
}

impl IntegerRank {
    fn new(dialect: &Dialect, integer: Integer) -> Self {
        let underlying = match integer {
            Integer::WChar => dialect.typedef(Typedef::WChar),
            Integer::Char16 => dialect.typedef(Typedef::Char16),
            Integer::Char32 => dialect.typedef(Typedef::Char32),
            _ => integer,
        };
        let subrank = Integer::PAIRS.iter().position(|pair| pair.1 == underlying.to_unsigned());
        let subrank = subrank.unwrap_or(0) as u8 + 1;
        Self { width: dialect.width(integer), subrank, is_signed: dialect.is_signed(integer) }
    }

    fn compare_rank(self, other: Self) -> Ordering {
        (self.width, self.subrank).cmp(&(other.width, other.subrank))
    }

    fn can_represent(self, other: Self) -> bool {
        match (self.is_signed, other.is_signed) {
            (false, true) => false,
            (true, false) => self.width > other.width,
            _ => self.width >= other.width,
        }
    }
}

/// How a dialect orders and promotes scalars.
#[derive(Clone, Default)]
pub(crate) struct Ranks {
    integers: [IntegerRank; INTEGERS],
    reals: [RealRank; Real::ALL.len()],
    /// `None` for `_BitInt`, whose width no table can cover.
    promotions: Box<[Option<Promotion>]>,
    /// Row by row.
    sums: Box<[SumEntry]>,
}

impl fmt::Debug for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ranks").finish_non_exhaustive()
    }
}

impl Ranks {
    pub fn new(dialect: &Dialect) -> Self {
        let integers = Integer::NAMED.map(|integer| IntegerRank::new(dialect, integer));
        let mut ranks = Self { integers, reals: RealRank::all(dialect), ..Self::default() };
        let promotes_integers = dialect.language() != Language::Hlsl;
        let promotions = tabulated().map(|scalar| match scalar {
            Scalar::Integer(Integer::BitInt(_) | Integer::UnsignedBitInt(_)) => None,
            Scalar::Integer(_) if !promotes_integers => Some(Promotion::none(scalar)),
            _ => Some(ranks.promote(scalar)),
        });
        ranks.promotions = promotions.collect();
        let scalars: Box<[_]> = tabulated().collect();
        let sums = (0..COUNT * COUNT)
            .map(|index| ranks.compute_sum(scalars[index / COUNT], scalars[index % COUNT]));
        ranks.sums = sums.map(SumEntry).collect();
        ranks
    }

    fn promote(&self, scalar: Scalar) -> Promotion {
        use Integer::*;
        let integer = match scalar {
            Scalar::Integer(integer) => integer,
            Scalar::Real(real) => {
                let widened = self.real(real).widened;
                let widened = widened.map(|to| Promotion { to: to.into(), rule: Rule::EvalMethod });
                return widened.unwrap_or_else(|| self.storage_promotion(real));
            }
        };
        let candidates: &[Integer] = match integer {
            Bool | Char | SignedChar | UnsignedChar | Short | UnsignedShort => &[Int, UnsignedInt],
            WChar | Char8 | Char16 | Char32 => &[Int, UnsignedInt, Long, UnsignedLong],
            _ => &[],
        };
        let to =
            candidates.iter().find(|&&to| self.integer(to).can_represent(self.integer(integer)));
        to.map_or(Promotion::none(scalar), |&to| Promotion {
            to: to.into(),
            rule: Rule::IntegerPromotion,
        })
    }

    fn compute_sum(&self, a: Scalar, b: Scalar) -> Option<Binary> {
        let (left, right) = (self.promotions[table_index(a)]?, self.promotions[table_index(b)]?);
        let (common, rule) = self.common(left.to, right.to).ok()?;
        let ty = common.into();
        Some(Binary {
            left: Conversion::after(left, a.into(), ty, rule),
            right: Conversion::after(right, b.into(), ty, rule),
            ty,
            evaluation: common.real().map(|real| self.evaluation(real).scalar),
            rule,
        })
    }

    /// The usual arithmetic conversions of `left + right`.
    #[inline]
    pub fn sum(&self, left: Scalar, right: Scalar) -> Option<&Binary> {
        self.sums.get(table_index(left) * COUNT + table_index(right))?.0.as_ref()
    }

    #[inline]
    pub fn promotion(&self, scalar: Scalar) -> Promotion {
        self.promotions
            .get(table_index(scalar))
            .copied()
            .flatten()
            .unwrap_or(Promotion::none(scalar))
    }

    /// The promotion of `real` were there no `-ffp-eval-method`.
    pub fn storage_promotion(&self, real: Real) -> Promotion {
        match self.real(real).is_storage_only {
            true => Promotion { to: Real::Float.into(), rule: Rule::StorageHalf },
            false => Promotion::none(real.into()),
        }
    }

    /// The common type of two scalars as they stand, or the two if they have none.
    #[inline]
    pub fn common(&self, left: Scalar, right: Scalar) -> Result<(Scalar, Rule), (Real, Real)> {
        let higher = || if self.outranks(right, left) { right } else { left };
        Ok(match (left, right) {
            _ if left == right => (left, Rule::SameType),
            (Scalar::Real(_), Scalar::Integer(_)) => (left, Rule::FloatingWins),
            (Scalar::Integer(_), Scalar::Real(_)) => (right, Rule::FloatingWins),
            (Scalar::Real(a), Scalar::Real(b)) if !self.real(a).has_common_type_with(b) => {
                return Err((a, b));
            }
            (Scalar::Integer(a), Scalar::Integer(b)) => {
                let (a, b) = (self.integer(a), self.integer(b));
                match (a.is_signed == b.is_signed, higher()) {
                    (true, higher) => (higher, Rule::HigherRank),
                    (false, Scalar::Integer(higher)) if a.width == b.width => {
                        (higher.to_unsigned().into(), Rule::MixedSign)
                    }
                    (false, higher) => (higher, Rule::MixedSign),
                }
            }
            _ => (higher(), Rule::HigherRank),
        })
    }

    /// Whether `a` ranks above `b`. Of two integers of one rank, the unsigned one does.
    #[inline]
    pub fn outranks(&self, a: Scalar, b: Scalar) -> bool {
        match (a, b) {
            (Scalar::Integer(a), Scalar::Integer(b)) => {
                let (a, b) = (self.integer(a), self.integer(b));
                a.compare_rank(b).then(b.is_signed.cmp(&a.is_signed)).is_gt()
            }
            (Scalar::Real(a), Scalar::Real(b)) => self.real(a).rank > self.real(b).rank,
            _ => a.real().is_some(),
        }
    }

    pub fn evaluation(&self, real: Real) -> Evaluation {
        self.real(real).evaluation
    }

    pub fn canonical(&self, real: Real) -> Real {
        self.real(real).alias_of.unwrap_or(real)
    }

    fn real(&self, real: Real) -> &RealRank {
        &self.reals[real as usize]
    }

    #[inline]
    fn integer(&self, integer: Integer) -> IntegerRank {
        match integer.index() {
            Ok(index) => self.integers[index],
            Err(width) => {
                let is_signed = matches!(integer, Integer::BitInt(_));
                IntegerRank { width: width.into(), subrank: 0, is_signed }
            }
        }
    }
}

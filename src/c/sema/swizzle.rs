//! Swizzles, and the vector literals of OpenCL C and HLSL.

use super::Sema;
use crate::c::error::SemaErrorKind;
use crate::dialect::Language;
use crate::ir::{ConversionContext, ExprId, TypeId};
use crate::source::Location;
use crate::types::{Type, Vector, VectorKind};

impl Sema<'_> {
    /// The type of `value.selector`, if `ty` has such a swizzle.
    pub(super) fn swizzle_type(&self, ty: Type, selector: &[u8]) -> Option<Type> {
        let language = self.dialect.language();
        let source = match ty {
            Type::Vector(vector) if vector.kind == VectorKind::Ext => vector,
            Type::Scalar(element) if language == Language::Hlsl => {
                Vector { element, lanes: 1, kind: VectorKind::Ext }
            }
            _ => return None,
        };
        let lanes = selected_lanes(selector, source.lanes)?;
        let is_legal = language != Language::OpenCl || matches!(lanes, 1..=4 | 8 | 16);
        is_legal.then(|| {
            if lanes == 1 { source.element.into() } else { Vector { lanes, ..source }.into() }
        })
    }

    /// `(float4)(a, b.xy, c)` or `float4(a, b.xy, c)`, whose parts are pending since `first_index`.
    pub fn build_vector_literal(
        &mut self,
        ty: TypeId,
        first_index: usize,
        start: Location,
    ) -> ExprId {
        let vector = self.ir.types.arithmetic(ty).and_then(Type::vector);
        let Some(vector) = vector.filter(|_| self.dialect.language() != Language::Cxx) else {
            if !ty.is_poison() {
                let found = self.ir.pending.len() - first_index;
                self.report(start, SemaErrorKind::ArgumentCount { expected: 1, found });
            }
            return self.ir.push_other(first_index, TypeId::POISON, start);
        };
        let mut found = Some(0);
        for index in first_index..self.ir.pending.len() {
            let part = self.ir.pending[index];
            let lanes = self.convert_vector_part(vector, part, start).map(|(converted, lanes)| {
                self.ir.pending[index] = converted;
                lanes
            });
            found = found.zip(lanes).map(|(before, lanes)| before + lanes);
        }
        let expected = usize::from(vector.lanes);
        if let Some(found) = found.filter(|&found| found != expected) {
            self.report(start, SemaErrorKind::ElementCount { ty, expected, found });
        }
        self.ir.push_other(first_index, ty, start)
    }

    /// In OpenCL C and HLSL, a list that has `filled` some lanes of a vector must fill them all.
    pub fn check_lane_count(&mut self, ty: TypeId, filled: u64, brace: Location) {
        if matches!(self.dialect.language(), Language::OpenCl | Language::Hlsl)
            && let Some(Type::Vector(Vector { lanes, .. })) = self.ir.types.arithmetic(ty)
            && (1..lanes.into()).contains(&filled)
        {
            let (expected, found) = (lanes.into(), filled as usize);
            self.report_if_strict(brace, SemaErrorKind::ElementCount { ty, expected, found });
        }
    }

    /// Converts one part of `aggregate`, and returns how many lanes it fills unless it is poison.
    pub fn convert_vector_part(
        &mut self,
        aggregate: Vector,
        part: ExprId,
        context: Location,
    ) -> Option<(ExprId, usize)> {
        if self.ir.type_of(part).is_poison() {
            return None;
        }
        let lanes = self.ir.arithmetic(part).and_then(Type::vector).map(|vector| vector.lanes);
        let ty = lanes
            .map_or(aggregate.element.into(), |lanes| Type::from(Vector { lanes, ..aggregate }));
        let ty = self.ir.types.intern_arithmetic(ty);
        Some((
            self.convert_for_assignment(ty, part, ConversionContext::Initializer, context),
            lanes.unwrap_or(1).into(),
        ))
    }
}

/// How many lanes `selector` takes from a vector of `lanes`.
fn selected_lanes(selector: &[u8], lanes: u16) -> Option<u16> {
    let within = |set: &[u8], letters: &[u8]| {
        let allowed = &set[..set.len().min(lanes.into())];
        !letters.is_empty() && letters.iter().all(|letter| allowed.contains(letter))
    };
    let count = match selector {
        b"lo" | b"hi" | b"even" | b"odd" => lanes.div_ceil(2).into(),
        [b's' | b'S', digits @ ..] if within(b"0123456789abcdef", &digits.to_ascii_lowercase()) => {
            digits.len()
        }
        _ if within(b"xyzw", selector) || within(b"rgba", selector) => selector.len(),
        _ => return None,
    };
    count.try_into().ok()
}

/// Whether `selector` names a lane twice, so that nothing can be assigned to it.
pub(super) fn has_duplicate_lane(selector: &[u8]) -> bool {
    let is_repeated = |index: usize| {
        selector[..index].iter().any(|letter| letter.eq_ignore_ascii_case(&selector[index]))
    };
    !matches!(selector, b"even" | b"odd") && (1..selector.len()).any(is_repeated)
}

//! `float-narrowing`: implicit narrowing that can lose value.

use std::cmp::Ordering;

use crate::format::Format;
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::implicit::{Compound, Implicit};
use crate::lint::warning_group::WarningGroup;
use crate::promote::Constant;
use crate::value::{Round, Value};

#[derive(Default)]
pub struct RuleCheck;

impl Check for RuleCheck {
    fn check_conversion(&mut self, cx: &mut Context, implicit: &Implicit) {
        let &Implicit { source, caret, from, to, context, .. } = implicit;
        if implicit.direction(cx) != Some(Ordering::Less) || cx.is_system_macro(context) {
            return;
        }
        let constant = cx.tree.constant(source).zip(cx.format(to));
        if !constant.is_some_and(|(constant, format)| is_constant_representable(constant, format)) {
            let diagnostic = DiagnosticBuilder::new(Rule::FloatNarrowing, source).with_caret(caret);
            cx.report(
                diagnostic
                    .with_warning_group(WarningGroup::ImplicitFloatConversion)
                    .with_cause(source),
                || {
                    DiagnosticMessage::from_conversion(
                        format!("`{from}` value is narrowed to `{to}`"),
                        from,
                        to,
                    )
                },
            );
        }
    }

    fn check_compound(&mut self, cx: &mut Context, compound: &Compound) {
        let &Compound { id, value, stored, computed } = compound;
        let is_real = stored.real().is_some() && computed.real().is_some();
        if is_real && compound.is_wider(cx) && !cx.is_system_macro(cx.tree[id].location) {
            let diagnostic = DiagnosticBuilder::new(Rule::FloatNarrowing, value)
                .with_warning_group(WarningGroup::ImplicitFloatConversion);
            cx.report(diagnostic.with_cause(value), || {
                let message = format!("`{computed}` result is narrowed to `{stored}` to be stored");
                DiagnosticMessage::from_conversion(message, computed, stored)
            });
        }
    }
}

fn is_constant_representable(constant: Constant, format: Format) -> bool {
    match constant {
        Constant::Real(value) => is_representable(value, format),
        Constant::Complex(real, imaginary) => {
            is_representable(real, format) && is_representable(imaginary, format)
        }
        Constant::Integer(_) | Constant::ComplexInteger(..) => false,
    }
}

/// Whether `value` comes back from `format` with the same bits.
pub fn is_representable(value: Value, format: Format) -> bool {
    let narrowed = value.convert(format, Round::NearestEven).value;
    narrowed.convert(value.format(), Round::NearestEven).value == value
}

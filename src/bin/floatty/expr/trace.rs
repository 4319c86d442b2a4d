//! The text that shows each operator and conversion of an expression, with its rule.

use std::fmt;

use floatty::dialect::Dialect;
use floatty::ir::{ExprId, ExprKind, Tree};
use floatty::promote::{Constant, Conversion, Rule};
use floatty::types::{Integer, Scalar, Type};
use floatty::value::{Flags, IntegerFormat, Round, Value};

/// The maximum number of source bytes that one row quotes.
const MAX_SNIPPET_BYTES: usize = 36;

/// One row for each thing that happens, innermost first.
#[derive(Default)]
pub struct Trace(Vec<Row>);

struct Row {
    source: String,
    event: String,
    rule: Rule,
    warning: Option<String>,
}

/// The rule that gave an expression its type.
pub fn find_typing_rule(tree: &Tree, id: ExprId) -> Option<Rule> {
    match tree[id].kind {
        ExprKind::NumericLiteral { rule, .. } => Some(rule),
        ExprKind::Unary { rule, .. }
        | ExprKind::Binary { rule, .. }
        | ExprKind::Conditional { rule, .. } => rule,
        ExprKind::Cast { conversion, .. } => Some(conversion?.rule),
        ExprKind::Assign { .. } | ExprKind::CompoundAssign { .. } => Some(Rule::Assign),
        _ => None,
    }
}

impl Trace {
    pub fn new(tree: &Tree) -> Self {
        let mut trace = Self::default();
        // Each expression is visited twice: before its operands, and after.
        let mut stack = vec![(tree.root(), false)];
        while let Some((id, is_after)) = stack.pop() {
            if is_after {
                trace.add_expression(tree, id);
            } else {
                stack.push((id, true));
                let operands = stack.len();
                stack.extend(tree.operands(id).map(|operand| (operand, false)));
                stack[operands..].reverse();
            }
        }
        trace
    }

    fn add_expression(&mut self, tree: &Tree, id: ExprId) {
        match tree[id].kind {
            ExprKind::Conversion { operand, conversion, .. }
            | ExprKind::Cast { operand, conversion: Some(conversion) } => {
                self.add_conversion(tree, operand, &conversion, tree.constant(operand));
            }
            ExprKind::CompoundAssign { target, widening: Some(widening), .. } => {
                self.add_conversion(tree, target, &widening, None);
                if let Ok(back) = tree.dialect.assign(widening.from, &widening.to.into()) {
                    self.add_conversion(tree, id, &back, None);
                }
            }
            ExprKind::NumericLiteral { .. } if id != tree.root() && !is_floating(tree, id) => {}
            ExprKind::NumericLiteral { flags, .. } => {
                self.add_result(tree, id, literal_warning(tree, id, flags))
            }
            ExprKind::Assign { .. } => {}
            _ => self.add_result(tree, id, None),
        }
    }

    fn add_result(&mut self, tree: &Tree, id: ExprId, warning: Option<String>) {
        if let (Some(ty), Some(rule)) = (tree.arithmetic(id), find_typing_rule(tree, id)) {
            let event = format!("is {}", tree.dialect.spell(ty));
            self.0.push(Row { source: extract_snippet(tree, id), event, rule, warning });
        }
    }

    /// A row for each step of `conversion`. The last one says what is lost.
    fn add_conversion(
        &mut self,
        tree: &Tree,
        id: ExprId,
        conversion: &Conversion,
        constant: Option<Constant>,
    ) {
        let dialect = tree.dialect;
        let mut steps = conversion.steps().peekable();
        while let Some(step) = steps.next() {
            let event = format!("{} -> {}", dialect.spell(step.from), dialect.spell(step.to));
            let warning =
                steps.peek().is_none().then(|| describe_loss(tree, conversion, constant)).flatten();
            self.0.push(Row { source: extract_snippet(tree, id), event, rule: step.rule, warning });
        }
    }
}

fn is_floating(tree: &Tree, id: ExprId) -> bool {
    tree.arithmetic(id).is_some_and(|ty| ty.is_floating())
}

fn literal_warning(tree: &Tree, id: ExprId, flags: Flags) -> Option<String> {
    let stored = tree.dialect.stored(tree.arithmetic(id)?, tree.constant(id)?);
    if flags.contains(Flags::OVERFLOW) {
        return Some("overflows to infinity".into());
    }
    (flags.contains(Flags::INEXACT) && stored.is_zero()).then(|| "underflows to zero".into())
}

/// What `conversion` can lose, or does lose of a constant.
fn describe_loss(
    tree: &Tree,
    conversion: &Conversion,
    constant: Option<Constant>,
) -> Option<String> {
    let (dialect, to) = (tree.dialect, conversion.to.element());
    let loss = dialect.loss(conversion);
    if conversion.reinterprets() {
        return Some("keeps the bits, not the value".into());
    } else if loss.is_none() || to == Scalar::Integer(Integer::Bool) {
        return None;
    }
    let Some(before) = constant.filter(|_| !loss.parts) else {
        return Some(format!("can lose {loss}"));
    };
    let forward = dialect.cast(conversion.from.with_element(to), &conversion.from.into()).ok()?;
    let after = dialect.fold_conversion(&forward, before)?;
    let is_kept = match (before, after) {
        (Constant::Integer(a), Constant::Integer(b)) => a == b,
        // A round trip would saturate, and so hide a change at the limit of the integer type.
        (Constant::Integer(integer), Constant::Real(real)) => {
            equals_integer(dialect, real, integer, forward.from)
        }
        (Constant::Real(real), Constant::Integer(integer)) => {
            equals_integer(dialect, real, integer, forward.to)
        }
        _ => {
            let back = dialect.cast(forward.from, &forward.to.into()).ok()?;
            dialect.fold_conversion(&back, after) == Some(dialect.stored(forward.from, before))
        }
    };
    (!is_kept)
        .then(|| format!("changes the value to {}", super::format_constant(dialect, to, after)))
}

/// Whether `real` is exactly `integer`, which has type `ty`.
fn equals_integer(dialect: &Dialect, real: Value, integer: i128, ty: Type) -> bool {
    let is_signed = ty.element().integer().is_some_and(|ty| dialect.is_signed(ty));
    let converted = real.to_integer(IntegerFormat::new(i128::BITS, is_signed), Round::Zero);
    converted.flags.is_empty() && converted.value == integer.cast_unsigned()
}

/// The source of an expression, with the middle of a long one elided.
fn extract_snippet(tree: &Tree, id: ExprId) -> String {
    let (start, end) =
        (tree.sources.expansion_location(tree[id].start), tree.sources.expansion_end(tree[id].end));
    let range = start.offset as usize..end.offset as usize;
    let bytes = tree.sources.bytes(start.file).get(range).unwrap_or_default();
    let words =
        |bytes| String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ");
    match bytes.len() <= MAX_SNIPPET_BYTES {
        true => words(bytes),
        false => {
            let kept = MAX_SNIPPET_BYTES / 2 - 2;
            format!("{} ... {}", words(&bytes[..kept]), words(&bytes[bytes.len() - kept..]))
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |cell: fn(&Row) -> usize| self.0.iter().map(cell).max().unwrap_or(0);
        let sources = widest(|row| row.source.chars().count());
        let events = widest(|row| row.event.len());
        for Row { source, event, rule, warning } in &self.0 {
            writeln!(f, "{source:sources$}  {event:events$}  [{rule}] {}", rule.summary())?;
            if let Some(warning) = warning {
                writeln!(f, "{:sources$}  ! {warning}", "")?;
            }
        }
        if self.0.is_empty() { Ok(()) } else { writeln!(f) }
    }
}

//! Traces a floating type back to the literal, macro, call or declaration that brought it in.

use std::iter;

use super::files::{Files, SourceRange, macro_backtrace};
use super::math::{MathCall, is_double, is_float};
use super::parent_map::ParentMap;
use super::{Cause, CauseKind, Rule};
use crate::format::Format;
use crate::ir::{ConversionContext, Declaration, ExprId, ExprKind, Tree};
use crate::promote::Constant;
use crate::source::{Location, MacroExpansion, Sources};
use crate::types::Real;
use crate::value::{Flags, Round};

/// The decimal digits that identify any `float`. A literal with more is meant to be a `double`.
const FLOAT_DIGITS: usize = 9;

/// How many operators may lie between a literal and a cast that are blamed together.
const MAX_DISTANCE: usize = 32;

/// The outcome of a diagnostic that has a cause expression.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Reported(Rule),
    /// A comment or a pragma suppresses the diagnostic.
    Suppressed,
}

/// The expression that a finding was traced to.
#[derive(Clone, Copy)]
pub(super) struct CauseExpr {
    pub id: ExprId,
    /// Whether it is at fault for being `float` in a computation that is meant to be `double`.
    pub is_loss: bool,
}

/// For each expression, the operand from which it has its type, however deep that lies.
pub(super) struct Origins(Vec<Option<ExprId>>);

impl Origins {
    pub fn new(tree: &Tree) -> Self {
        let mut origins = Vec::<Option<ExprId>>::with_capacity(tree.ids().len());
        for id in tree.ids() {
            let origin = |operand: ExprId| origins[operand.index()];
            // Prefer a non-literal: a suffix has no effect while another operand is as wide.
            let select_origin = |a, b| {
                [origin(a), origin(b)]
                    .into_iter()
                    .flatten()
                    .min_by_key(|&origin| fix_priority(tree, origin))
            };
            origins.push(match tree[id].kind {
                ExprKind::Conversion { operand, conversion, .. } => {
                    origin(operand).filter(|_| conversion.from.element() == conversion.to.element())
                }
                ExprKind::Parentheses(operand)
                | ExprKind::GenericSelection(operand)
                | ExprKind::Unary { operand, .. }
                | ExprKind::Increment { operand, .. }
                | ExprKind::StmtExpr(Some(operand))
                | ExprKind::Comma { right: operand, .. }
                | ExprKind::Assign { target: operand, .. }
                | ExprKind::CompoundAssign { target: operand, .. }
                | ExprKind::Subscript { base: operand, .. }
                | ExprKind::Dereference(operand) => origin(operand),
                ExprKind::Binary { left, right, .. } => select_origin(left, right),
                ExprKind::Conditional { then, otherwise, .. } => select_origin(then, otherwise),
                _ => Some(id),
            });
        }
        Self(origins)
    }

    /// The operand from which `id` has its type.
    pub fn find_origin(&self, id: ExprId) -> Option<ExprId> {
        self.0[id.index()]
    }

    /// What gave `id` its type. For a conversion, that is the expression that requires it.
    pub fn cause_expr(&self, tree: &Tree, parents: &ParentMap, id: ExprId) -> Option<CauseExpr> {
        let origin = match tree[id].kind {
            ExprKind::Conversion { reason: ConversionContext::Variadic, .. } => return None,
            ExprKind::Conversion { reason: ConversionContext::Argument, .. } => parents.get(id),
            ExprKind::Conversion { .. } => {
                parents.get(id).and_then(|parent| self.find_origin(parent))
            }
            _ => self.find_origin(id),
        };
        let takes_suffix = |id: ExprId| {
            matches!(tree[id].kind, ExprKind::NumericLiteral { .. })
                || MathCall::from_expr(tree, id).is_some()
        };
        match origin {
            Some(id) if takes_suffix(id) => Some(CauseExpr { id, is_loss: false }),
            _ if let Some(id) = find_precision_loss(tree, parents, id) => {
                Some(CauseExpr { id, is_loss: true })
            }
            _ => origin.map(|id| CauseExpr { id, is_loss: false }),
        }
    }
}

/// The `float` function, suffix or cast next to `id` that discards the precision of a computation
/// which is meant to be `double`.
fn find_precision_loss(tree: &Tree, parents: &ParentMap, id: ExprId) -> Option<ExprId> {
    let ExprKind::Conversion { operand, .. } = tree[id].kind else {
        let call = parents.get(parents.get(id)?)?;
        return (is_double(tree, id) && narrows_argument(tree, call)).then_some(call);
    };
    let operand = tree.ignore_parens(operand);
    let is_loss = match tree[operand].kind {
        _ if !is_double(tree, id) || !is_float(tree, operand) => false,
        ExprKind::NumericLiteral { spelling, flags, .. } if flags.contains(Flags::INEXACT) => {
            let significand = tree.sources.names.bytes(spelling).iter();
            let digits = (significand.take_while(|byte| !byte.eq_ignore_ascii_case(&b'e')))
                .filter(|byte| byte.is_ascii_digit())
                .skip_while(|&&digit| digit == b'0');
            let mut ancestors =
                iter::successors(Some(id), |&id| parents.get(id)).take(MAX_DISTANCE);
            digits.count() > FLOAT_DIGITS
                || (ancestors.find(|&id| !is_double(tree, id))).is_some_and(|cast| {
                    is_narrowing_cast(tree, cast)
                        && parents.get(cast).is_some_and(|parent| is_double(tree, parent))
                })
        }
        _ => is_narrowing_cast(tree, operand),
    };
    is_loss.then_some(operand)
}

/// Whether `id` casts a `double` that is not constant to `float`.
fn is_narrowing_cast(tree: &Tree, id: ExprId) -> bool {
    matches!(tree[id].kind, ExprKind::Cast { operand, .. } if is_double(tree, operand))
        && is_float(tree, id)
        && tree.constant(id).is_none()
}

/// Whether `id` passes a `double` to a `float` function of `math.h`.
fn narrows_argument(tree: &Tree, id: ExprId) -> bool {
    let ExprKind::Call { callee, arguments } = tree[id].kind else { return false };
    let function = tree.function(callee).and_then(|function| function.math_function());
    let is_narrowed = |&id: &ExprId| is_double(tree, tree.ignore_paren_implicit_casts(id));
    function.is_some_and(|function| function.precision == Real::Float)
        && tree.list(arguments).iter().any(is_narrowed)
}

/// Orders the user's literals after the system's, and those after everything else.
fn fix_priority(tree: &Tree, id: ExprId) -> Option<bool> {
    let is_literal = matches!(tree[id].kind, ExprKind::NumericLiteral { .. });
    is_literal.then(|| !tree.sources.is_spelled_in_system_header(tree[id].location))
}

/// The cause of a finding that points at `token` and was traced to `cause_expr`, unless the finding is
/// its own cause. Where fixes are collected, they supply the help that advises a suffix or a cast.
pub(super) fn describe_cause(
    tree: &Tree,
    files: &mut Files,
    cause_expr: Option<CauseExpr>,
    token: Location,
    collects_fixes: bool,
) -> Option<Cause> {
    let sources = tree.sources;
    let description =
        match cause_expr.and_then(|cause_expr| CauseMessage::from_expr(tree, cause_expr)) {
            Some(description) if description.kind == CauseKind::Variable => description,
            Some(description) => match find_user_macro(sources, description.location) {
                Some((location, name)) => {
                    let message = format!("in the macro `{name}`, {}", description.message);
                    CauseMessage {
                        kind: CauseKind::Macro,
                        location,
                        name,
                        message,
                        help: description.help,
                    }
                }
                None => description,
            },
            None => {
                let (location, name) = find_user_macro(sources, token)?;
                let message = format!("in the macro `{name}`");
                CauseMessage { kind: CauseKind::Macro, location, name, message, help: None }
            }
        };
    let CauseMessage { kind, location, name, message, help } = description;
    let help = help.filter(|_| !collects_fixes || cause_expr.is_some_and(|cause| cause.is_loss));
    let source_range = SourceRange::from_spelling(sources, location)
        .unwrap_or_else(|| SourceRange::from_token(sources, location));
    Some(Cause { span: files.make_span(sources, source_range), kind, name, message, help })
}

/// A [`Cause`] that has no span yet.
struct CauseMessage {
    kind: CauseKind,
    location: Location,
    name: String,
    message: String,
    help: Option<String>,
}

impl CauseMessage {
    fn from_expr(tree: &Tree, CauseExpr { id: cause_expr, is_loss }: CauseExpr) -> Option<Self> {
        let (expr, names) = (&tree[cause_expr], &tree.sources.names);
        let (location, ty) = (expr.location, tree.spell_type(expr.ty));
        let without_help =
            |kind, location, name, message| Self { kind, location, name, message, help: None };
        Some(match expr.kind {
            ExprKind::NumericLiteral { spelling, .. } if is_loss => {
                let name = names.text(spelling).into_owned();
                let message = format!("the suffix of `{name}` rounds it to `float`");
                let help = Some("remove the suffix to keep the precision of `double`".to_owned());
                Self { kind: CauseKind::Literal, location, name, message, help }
            }
            ExprKind::NumericLiteral { spelling, .. } => {
                Self::from_literal(tree, cause_expr, names.text(spelling).into_owned(), &ty)
            }
            ExprKind::Call { callee, .. } => {
                let function = tree.function(callee)?;
                let name = names.text(function.name).into_owned();
                if MathCall::from_expr(tree, cause_expr).is_some() {
                    let message = format!("`{name}` works in `double`");
                    let help = Some(format!("call `{name}f` to work in `float`"));
                    return Some(Self { kind: CauseKind::Call, location, name, message, help });
                }
                if let Some(math) = function.math_function().filter(|_| is_loss) {
                    let message = format!("`{name}` takes a `float`");
                    let help =
                        Some(format!("call `{}` to keep the precision of `double`", math.family));
                    return Some(Self { kind: CauseKind::Call, location, name, message, help });
                }
                let message = format!("`{name}` has type `{}`", tree.spell_type(function.ty));
                without_help(CauseKind::Call, location, name, message)
            }
            ExprKind::Cast { .. } if is_loss => {
                let message = "this cast rounds a `double` to `float`".to_owned();
                let help = Some("remove the cast to keep the precision of `double`".to_owned());
                Self { kind: CauseKind::Cast, location, name: String::new(), message, help }
            }
            // GCC's `DBL_EPSILON` is a cast of a `long double` literal.
            ExprKind::Cast { .. }
                if tree.constant(cause_expr).is_some()
                    && let Some((location, name)) = find_system_macro(tree.sources, location) =>
            {
                let message = format!("`{name}` is a `{ty}`");
                without_help(CauseKind::Macro, location, name, message)
            }
            ExprKind::Cast { .. } => without_help(
                CauseKind::Cast,
                location,
                String::new(),
                format!("this cast gives a `{ty}`"),
            ),
            ExprKind::Variable { declaration, .. }
            | ExprKind::Member { declaration: Some(declaration), .. } => {
                let &Declaration { name, location, .. } = tree.declaration(declaration);
                let name = names.text(name).into_owned();
                let message = format!("`{name}` is declared as `{ty}`");
                without_help(CauseKind::Variable, location, name, message)
            }
            ExprKind::Member { name, .. } => {
                let name = names.text(name).into_owned();
                let message = format!("`{name}` has type `{ty}`");
                without_help(CauseKind::Variable, location, name, message)
            }
            _ => return None,
        })
    }

    /// A system header's literal is reported where the user names its macro, such as `M_PI`.
    fn from_literal(tree: &Tree, id: ExprId, spelling: String, ty: &str) -> Self {
        let (sources, location) = (tree.sources, tree[id].location);
        let could_be_float = is_double(tree, id) && is_in_float_range(tree, id);
        let help = |text| could_be_float.then(|| format!("write `{text}` for a `float`"));
        match find_system_macro(sources, location) {
            Some((location, name)) => {
                let (message, help) =
                    (format!("`{name}` is a `{ty}`"), help(format!("(float){name}")));
                Self { kind: CauseKind::Macro, location, name, message, help }
            }
            None => {
                let message = format!("the literal `{spelling}` is a `{ty}`");
                let help = help(format!("{spelling}f"));
                Self { kind: CauseKind::Literal, location, name: spelling, message, help }
            }
        }
    }
}

fn is_in_float_range(tree: &Tree, id: ExprId) -> bool {
    let Some(Constant::Real(value)) = tree.constant(id) else { return true };
    let flags = value.convert(Format::Float, Round::NearestEven).flags;
    !flags.contains(Flags::OVERFLOW) && !flags.contains(Flags::UNDERFLOW)
}

/// The innermost of the user's macros that `token` came through, and the token in its body that
/// leads there.
fn find_user_macro(sources: &Sources, token: Location) -> Option<(Location, String)> {
    let mut backtrace = macro_backtrace(sources, token);
    let (text, name) = backtrace.find(|&(text, _)| !sources.is_spelled_in_system_header(text))?;
    Some((text, String::from_utf8_lossy(name).into_owned()))
}

/// The outermost of the system macros that `token` is written in, and the location of its use.
fn find_system_macro(sources: &Sources, mut token: Location) -> Option<(Location, String)> {
    let system = sources.expansion_stack(token).take_while(|expansion| {
        sources.is_spelled_in_system_header(std::mem::replace(&mut token, expansion.call_site))
    });
    let MacroExpansion { name, call_site, .. } = system.last()?;
    Some((call_site, sources.names.text(name).into_owned()))
}

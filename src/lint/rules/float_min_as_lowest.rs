//! `float-min-as-lowest`: the smallest positive normal value, used as the lowest value.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{DeclarationId, ExprId, ExprKind, LibraryFunction, NumericLimit, Selection, Tree};
use crate::lint::Rule;
use crate::lint::check::Check;
use crate::lint::context::{Context, DiagnosticBuilder, DiagnosticMessage};
use crate::lint::range::{Key, find_comparison};
use crate::lint::text_fix::{TextEdit, find_expr_range, get_text, report_with_fix};
use crate::promote::{Constant, Op};
use crate::source::{FileOffset, Location};
use crate::value::Value;

/// How many trees may lie between the two bounds of an empty range, or between a comparison and
/// the assignment that it controls.
const MAX_TREE_DISTANCE: u64 = 4;
/// How many members and conversions of an expression are followed.
const MAX_DEPTH: usize = 8;

/// The first part that a name contains decides, so short parts come last.
#[rustfmt::skip]
const NAME_PARTS: &[(&str, Bound)] = &[
    ("max", Bound::Upper), ("min", Bound::Lower), ("high", Bound::Upper), ("low", Bound::Lower),
    ("large", Bound::Upper), ("small", Bound::Lower), ("upper", Bound::Upper), ("peak", Bound::Upper),
    ("right", Bound::Upper), ("left", Bound::Lower), ("hi", Bound::Upper), ("lo", Bound::Lower),
];

/// Objects are identified by their declaration, so all elements of an array count as one.
#[derive(Default)]
pub struct RuleCheck {
    tree_count: u64,
    /// The stores of the minimum that are not reported yet.
    seeds: FxHashMap<DeclarationId, Vec<Seed>>,
    /// The objects that keep the maximum of values that may be negative.
    maximums: FxHashSet<DeclarationId>,
    comparison: Option<Recent<Comparison>>,
    /// The latest stores of the minimum and of the largest value.
    latest_minimum: Option<Recent<Store>>,
    latest_largest: Option<Recent<Store>>,
}

#[derive(Clone, Copy)]
struct Recent<T> {
    tree_index: u64,
    value: T,
}

#[derive(Clone, Copy)]
struct Comparison {
    greater: Key,
    lesser: Key,
    /// The operands that are known not to be negative, the greater first.
    is_non_negative: [bool; 2],
}

#[derive(Clone, Copy)]
struct Store {
    object: DeclarationId,
    bound: Option<Bound>,
}

/// What an object's name says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Lower,
    Upper,
}

/// `FLT_MIN` or an equivalent, where it is stored.
struct Seed {
    token: Location,
    range: Range<FileOffset>,
}

impl Check for RuleCheck {
    #[inline]
    fn check_expr(&mut self, cx: &mut Context, id: ExprId) {
        if !matches!(
            cx.tree[id].kind,
            ExprKind::Assign { .. } | ExprKind::Binary { .. } | ExprKind::Call { .. }
        ) || !cx.is_rule_enabled(Rule::FloatMinAsLowest)
        {
            return;
        }
        let tree = cx.tree;
        if let Some(comparison) = read_comparison(cx, id) {
            self.comparison = Some(self.make_recent(comparison));
        } else if let ExprKind::Assign { target, value } = cx.tree[id].kind
            && cx.tree.arithmetic(target).is_some_and(|ty| ty.real().is_some())
            && let Some(object) = iterate_path(&tree, target).next()
        {
            if self.is_maximum_update(cx, target, value) == Some(true) {
                self.maximums.insert(object);
                self.report_seeds(cx, object);
            }
            // `if (x < FLT_MIN) x = FLT_MIN;` is a floor, not a starting value.
            if !self.is_clamp(cx, target, value) {
                self.check_store(cx, object, value, || iterate_path(&tree, target).collect());
            }
        }
    }

    fn finish_tree(&mut self, cx: &mut Context) {
        if cx.is_rule_enabled(Rule::FloatMinAsLowest) {
            let enclosing = cx.tree.initialized_object;
            for &(value, object) in cx.tree.initializations() {
                self.check_store(cx, object, value, || {
                    [object].into_iter().chain(enclosing).collect()
                });
            }
        }
        self.tree_count += 1;
    }

    fn finish_unit(&mut self) {
        *self = Self::default();
    }
}

impl RuleCheck {
    fn make_recent<T>(&self, value: T) -> Recent<T> {
        Recent { tree_index: self.tree_count, value }
    }

    fn get_recent<T>(&self, recent: Option<Recent<T>>) -> Option<T> {
        recent
            .filter(|recent| self.tree_count - recent.tree_index <= MAX_TREE_DISTANCE)
            .map(|recent| recent.value)
    }

    /// `make_path` gives the declarations that name the object, innermost first.
    fn check_store(
        &mut self,
        cx: &mut Context,
        object: DeclarationId,
        value: ExprId,
        make_path: impl FnOnce() -> Vec<DeclarationId>,
    ) {
        let tree = cx.tree;
        let Some((limit, written)) = find_limit(&tree, value) else { return };
        let bound =
            make_path().into_iter().find_map(|declaration| classify_name(&tree, declaration));
        let store = Some(self.make_recent(Store { object, bound }));
        if limit == NumericLimit::Max {
            self.latest_largest = store;
        } else {
            self.latest_minimum = store;
            let seed =
                Seed { token: tree[written].location, range: find_expr_range(&tree, written) };
            self.seeds.entry(object).or_default().push(seed);
            if self.maximums.contains(&object) {
                self.report_seeds(cx, object);
            }
        }
        // An empty range has the largest value as its lower bound; a table of limits does not.
        if let (Some(minimum), Some(largest)) =
            (self.get_recent(self.latest_minimum), self.get_recent(self.latest_largest))
            && (minimum.bound, largest.bound) == (Some(Bound::Upper), Some(Bound::Lower))
        {
            self.report_seeds(cx, minimum.object);
        }
    }

    /// Whether a recent comparison tested `target` against the constant `value`.
    fn is_clamp(&self, cx: &Context, target: ExprId, value: ExprId) -> bool {
        let keys = [value, target].map(|id| cx.state.ranges.get_key(id));
        self.get_recent(self.comparison)
            .is_some_and(|tested| keys == [Some(tested.greater), Some(tested.lesser)])
    }

    /// Whether `target = value` keeps the greater of `target` and a value that may be negative.
    fn is_maximum_update(&self, cx: &Context, target: ExprId, value: ExprId) -> Option<bool> {
        let (tree, ranges) = (&cx.tree, &cx.state.ranges);
        let (target, get_key) = (ranges.get_key(target)?, |id| ranges.get_key(id));
        let value = tree.ignore_paren_implicit_casts(value);
        if let ExprKind::Call { callee, arguments } = tree[value].kind
            && is_maximum_function(tree, callee)
            && let [first, second] = *tree.list(arguments)
        {
            let (_, other) = [(first, second), (second, first)]
                .into_iter()
                .find(|&(own, _)| get_key(own) == Some(target))?;
            return Some(ranges.get_range(other).low < 0.0);
        }
        let Comparison { greater, lesser, is_non_negative } = self.get_recent(self.comparison)?;
        Some(match tree[value].kind {
            ExprKind::Conditional { then, otherwise, .. }
                if (get_key(then)?, get_key(otherwise)?) == (greater, lesser) =>
            {
                target == lesser && !is_non_negative[0] || target == greater && !is_non_negative[1]
            }
            _ => (target, get_key(value)?) == (lesser, greater) && !is_non_negative[0],
        })
    }

    fn report_seeds(&mut self, cx: &mut Context, object: DeclarationId) {
        let tree = cx.tree;
        for Seed { token, range } in self.seeds.remove(&object).unwrap_or_default() {
            let text = get_text(&tree, &range);
            let lowest = text.and_then(spell_lowest);
            let diagnostic = DiagnosticBuilder::new(Rule::FloatMinAsLowest, tree.root())
                .with_caret(token)
                .with_text_range(range.clone());
            let make_message = || {
                let name = tree.sources.text(tree.declaration(object).name);
                let help = match &lowest {
                    Some(lowest) => format!("write `{lowest}`"),
                    None => "start from the negated maximum, such as `-FLT_MAX`".to_owned(),
                };
                let message = format!(
                    "`{name}` starts at the smallest positive value, so no negative value or zero replaces it"
                );
                DiagnosticMessage { help: Some(help), ..message.into() }
            };
            report_with_fix(cx, diagnostic, make_message, || {
                Some([TextEdit { range, after: lowest.clone()? }])
            });
        }
    }
}

fn read_comparison(cx: &Context, id: ExprId) -> Option<Comparison> {
    let operands = match find_comparison(&cx.tree, id)? {
        (left, Op::Gt | Op::Ge, right) => [left, right],
        (left, Op::Lt | Op::Le, right) => [right, left],
        _ => return None,
    };
    let ranges = &cx.state.ranges;
    Some(Comparison {
        greater: ranges.get_key(operands[0])?,
        lesser: ranges.get_key(operands[1])?,
        is_non_negative: operands.map(|operand| ranges.get_range(operand).low >= 0.0),
    })
}

fn is_maximum_function(tree: &Tree, callee: ExprId) -> bool {
    tree.function(callee).is_some_and(|function| match function.library {
        Some(LibraryFunction::Math(math)) => {
            math.family.starts_with("fmax") && !math.family.contains("mag")
        }
        Some(library) => library == LibraryFunction::Select(Selection::Max),
        None => tree.sources.text(function.name).to_ascii_lowercase().contains("max"),
    })
}

/// The members and the variable through which the lvalue `id` is reached, innermost first.
fn iterate_path(tree: &Tree, id: ExprId) -> impl Iterator<Item = DeclarationId> {
    let get_base = |&id: &ExprId| match tree[id].kind {
        ExprKind::Member { base, .. }
        | ExprKind::Subscript { base, .. }
        | ExprKind::Dereference(base)
        | ExprKind::Parentheses(base) => Some(base),
        _ => None,
    };
    std::iter::successors(Some(id), get_base).take(MAX_DEPTH).filter_map(|id| match tree[id].kind {
        ExprKind::Variable { declaration, .. } => Some(declaration),
        ExprKind::Member { declaration, .. } => declaration,
        _ => None,
    })
}

fn classify_name(tree: &Tree, declaration: DeclarationId) -> Option<Bound> {
    let name = tree.sources.text(tree.declaration(declaration).name).to_ascii_lowercase();
    NAME_PARTS.iter().find(|(part, _)| name.contains(part)).map(|&(_, bound)| bound)
}

/// The limit that `value` is, if that is [`NumericLimit::Min`] or [`NumericLimit::Max`], and the
/// expression that names it. The value of `a = b = FLT_MIN` is a limit too.
fn find_limit(tree: &Tree, mut value: ExprId) -> Option<(NumericLimit, ExprId)> {
    for _ in 0..MAX_DEPTH {
        value = tree.ignore_paren_implicit_casts(value);
        match (tree[value].kind, tree.constant(value)) {
            (_, Some(Constant::Real(constant)))
                if constant.bits() == Value::smallest_normal(constant.format()).bits() =>
            {
                return Some((NumericLimit::Min, value));
            }
            (_, Some(Constant::Real(constant)))
                if constant.bits() == Value::largest(constant.format()).bits() =>
            {
                return Some((NumericLimit::Max, value));
            }
            (ExprKind::Assign { value: inner, .. } | ExprKind::Cast { operand: inner, .. }, _) => {
                value = inner
            }
            (ExprKind::Call { callee, .. }, _) if tree.arithmetic(value)?.is_floating() => {
                return match tree.function(callee)?.library? {
                    LibraryFunction::Limit(limit @ (NumericLimit::Min | NumericLimit::Max)) => {
                        Some((limit, value))
                    }
                    _ => None,
                };
            }
            _ => break,
        }
    }
    None
}

/// The lowest value of the type whose minimum is spelled `text`.
fn spell_lowest(text: &str) -> Option<String> {
    match text.strip_suffix("_MIN") {
        Some(prefix @ ("FLT" | "DBL" | "LDBL")) => Some(format!("-{prefix}_MAX")),
        _ => text.strip_suffix(">::min()").map(|prefix| format!("{prefix}>::lowest()")),
    }
}

//! Adds a candidate, or a reason against one, for each region of a tree.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{iter, mem};

use super::casts::Casts;
use super::collector::{FixCollector, edit_site, file_position, user_spelling};
use super::context::FixContext;
use super::destination::{Destination, find_destination, is_variadic_argument};
use super::exactness::{Exactness, ExactnessAnalysis};
use super::locals::Local;
use super::name_lookup::find_lookup_dependency;
use super::region::Regions;
use super::shrinking::ShrinkAnalysis;
use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, Tree};
use crate::lint::Finding;
use crate::lint::cause::Outcome;
use crate::lint::constraints::{Fallback, FixCandidate, Replacement};
use crate::lint::finding::FixLink;
use crate::lint::math::{MathCall, double_function, is_double, is_float, list_promoted_arguments};
use crate::lint::{FixReason, FixReasonKind as Kind, Rule};

/// The edits that one region needs.
#[derive(Default)]
struct RegionFix {
    /// Its literals and the names of its math functions.
    tokens: Vec<ExprId>,
    /// Its uses of local `double` variables.
    variables: Vec<(ExprId, Local)>,
    /// The local `double` variable that receives its result.
    destination: Option<Local>,
    /// A run-time integer that `float` cannot always represent.
    inexact_integer: Option<ExprId>,
    has_float_operand: bool,
    is_suppressed: bool,
    fixed_rule: Option<Rule>,
}

/// What is computed once for a tree.
struct Analyses<'a> {
    exactness: ExactnessAnalysis<'a>,
    casts: Casts,
}

/// Constrains the edit of each `double` literal and math function in the tree, and links the
/// tree's findings to their fixes.
pub fn collect_fix_candidates(
    cx: &mut FixContext,
    collector: &mut FixCollector,
    causes: &[(ExprId, Outcome)],
    findings: &mut [(Option<ExprId>, Finding)],
) {
    let tree = cx.tree;
    collector.add_tree(&tree);
    let corrected_ranges = mem::take(&mut collector.corrected_ranges);
    let is_corrected = |replacement: &Replacement| {
        replacement.alternatives().any(|Replacement { site, .. }| {
            corrected_ranges.range(..=site).next_back().is_some_and(|(start, &length)| {
                start.file == site.file && (site.offset - start.offset) < length.max(1) as u32
            })
        })
    };
    // A string counts as visited only where it is read as a format.
    for id in tree.ids().filter(|&id| !matches!(tree[id].kind, ExprKind::String(_))) {
        collector.mark_expansion_visited(tree.sources, tree[id].location);
    }
    let may_be_edited = |id| {
        takes_suffix(&tree, id)
            || Local::from_expr(&tree, id).is_some()
            || Local::from_initializer(&tree, id).is_some()
    };
    if !tree.ids().any(may_be_edited) {
        return;
    }
    let regions = Regions::new(&tree);
    let mut fixes = BTreeMap::<ExprId, RegionFix>::new();
    for id in tree.ids() {
        match regions.root(id) {
            Some(root) if takes_suffix(&tree, id) => fixes.entry(root).or_default().tokens.push(id),
            Some(root) if let Some(local) = Local::from_expr(&tree, id) => {
                fixes.entry(root).or_default().variables.push((id, local));
            }
            // A function that is named but not called.
            None if takes_suffix(&tree, id) => block_token(cx, collector, id, Kind::TypeObserved),
            _ => {}
        }
        if regions.root(id) == Some(id)
            && let Some(local) = Local::from_value(cx, id)
        {
            fixes.entry(id).or_default().destination = Some(local);
        }
    }
    for &(cause, outcome) in causes {
        let Some(fix) = regions.root(cause).and_then(|root| fixes.get_mut(&root)) else { continue };
        match outcome {
            Outcome::Suppressed => fix.is_suppressed = true,
            Outcome::Reported(rule) => {
                fix.fixed_rule = Some(fix.fixed_rule.map_or(rule, |other| other.min(rule)))
            }
        }
    }
    let shrinking = ShrinkAnalysis::new(&tree, &regions);
    let exactness = ExactnessAnalysis::new(&tree, &regions, &shrinking);
    for id in tree.ids() {
        let is_inexact_integer = |operand, exactness| {
            tree.arithmetic(operand).is_some_and(|ty| !ty.is_floating())
                && tree.constant(operand).is_none()
                && exactness != Exactness::Same
        };
        let converts_inexactly = match tree[id].kind {
            ExprKind::Conversion { operand, .. } => is_inexact_integer(operand, exactness.get(id)),
            _ => (list_promoted_arguments(&tree, id).into_iter())
                .any(|argument| is_inexact_integer(argument, exactness.classify_operand(argument))),
        };
        if converts_inexactly
            && let Some(fix) = regions.root(id).and_then(|root| fixes.get_mut(&root))
        {
            fix.inexact_integer = Some(id);
        }
    }
    for id in tree.ids().filter(|&id| is_float(&tree, id)) {
        let root = cx.parents.get(id).and_then(|parent| regions.root(parent));
        if let Some(fix) = root.and_then(|root| fixes.get_mut(&root)) {
            fix.has_float_operand = true;
        }
    }
    let analyses = Analyses { exactness, casts: Casts::new(cx, collector, &regions) };
    // An undeclared name may be a macro from a missing header, which could do anything.
    let has_unknown_names = tree.ids().any(|id| tree[id].ty.is_poison());
    let mut links = BTreeMap::new();
    for (root, fix) in fixes {
        let mut candidate = make_candidate(cx, collector, root, &fix, &analyses);
        if has_unknown_names {
            candidate.unsafe_reason = candidate.unsafe_reason.max(Some(Kind::UnknownType.into()));
        }
        // A correction can change any type in the tree. The next pass sees the corrected expression.
        if !corrected_ranges.is_empty() {
            let others = candidate.replacements.iter().filter(|edit| !is_corrected(edit));
            candidate.replacements = others.cloned().collect();
            candidate.unsafe_reason = Some(Kind::ConflictingEdits.into());
        }
        let link = match &candidate.unsafe_reason {
            Some(reason) if reason.kind.is_blocking() => FixLink::Blocked(reason.clone()),
            _ => FixLink::Region(candidate.replacements.clone()),
        };
        links.insert(root, Arc::new(link));
        let changes_generated_code = tree.constant(root).is_none()
            && shrinking.exposes_to_contraction(tree.ignore_parens(root));
        // C++ inlines the library's templates and implicit calls, whose products no tree shows.
        if changes_generated_code && tree.dialect.language() == Language::Cxx {
            candidate.unsafe_reason = candidate.unsafe_reason.max(Some(Kind::Contraction.into()));
        }
        collector.add_candidate(&tree, candidate, changes_generated_code);
    }
    for (cause, finding) in findings {
        if let Some(link) = cause.and_then(|cause| links.get(&regions.root(cause)?)) {
            finding.fix_link = Some(link.clone());
        }
    }
}

fn takes_suffix(tree: &Tree, id: ExprId) -> bool {
    match tree[id].kind {
        ExprKind::NumericLiteral { .. } => is_double(tree, id),
        ExprKind::Function(_) => double_function(tree, id).is_some(),
        _ => false,
    }
}

fn make_candidate(
    cx: &mut FixContext,
    collector: &mut FixCollector,
    root: ExprId,
    fix: &RegionFix,
    Analyses { exactness, casts }: &Analyses,
) -> FixCandidate {
    let tree = cx.tree;
    let mut destination = find_destination(cx, root);
    let mut reason = check_value(cx, root, destination, fix, exactness);
    let mut replacements = Vec::with_capacity(fix.tokens.len());
    if let Some(local) = fix.destination
        && let Some(mut declaration) = local.make_replacement(cx, collector, None)
    {
        let narrowed_reason = check_value(cx, root, Some(Destination::Float), fix, exactness)
            .max(check_stored_value(cx, root, fix, local))
            .unwrap_or_else(|| Kind::Rounding.into());
        if narrowed_reason.kind.is_blocking() {
            collector.block_site(declaration.site, narrowed_reason.clone());
            reason = reason.map(|own| if own.kind.is_blocking() { narrowed_reason } else { own });
        } else {
            // Suffixes alone remove a promotion even if the variable remains a `double`.
            if reason.as_ref().is_none_or(|reason| !reason.kind.is_blocking())
                && fix.variables.is_empty()
                && !fix.tokens.is_empty()
                && fix.tokens.iter().all(|&token| casts.get(token).is_none())
            {
                declaration.fallback = Fallback::Omit;
            }
            (destination, reason) = (Some(Destination::Float), Some(narrowed_reason));
            replacements.push(declaration);
        }
    }
    if let [(variable, _)] = fix.variables[..]
        && is_assignment_target(cx, variable)
    {
        reason = Some(Kind::Rounding.into());
    } else if !fix.variables.is_empty() && !flows_to_float(cx, root, destination) {
        let kept = locate_reason(cx, Kind::KeptDouble.into(), root);
        reason = reason.filter(|reason| reason.kind > Kind::KeptDouble).or(Some(kept));
    }
    let declaration_count = replacements.len();
    for &(id, local) in &fix.variables {
        match local.make_replacement(cx, collector, Some(id)) {
            Some(declaration) => replacements.push(declaration),
            None => reason = reason.max(Some(locate_reason(cx, Kind::NotEditable.into(), id))),
        }
    }
    for &token in &fix.tokens {
        if tree.dialect.language() == Language::Cxx
            && matches!(tree[token].kind, ExprKind::Function(_))
        {
            match make_overload_replacement(cx, collector, token) {
                Ok(replacement) => replacements.extend(replacement),
                Err(kind) => {
                    reason = reason.max(Some(locate_reason(cx, kind.into(), token)));
                    block_token(cx, collector, token, kind);
                }
            }
            continue;
        }
        let cast = casts.get(token);
        match (make_suffix_replacement(cx, collector, token), cast) {
            (Some(suffix), _) => {
                let fallback = cast.cloned().map_or_default(Fallback::Cast);
                replacements.push(Replacement { fallback, ..suffix });
            }
            (None, Some(cast)) => replacements.push(Replacement::clone(cast)),
            (None, None) => {
                reason = reason.max(Some(locate_reason(cx, Kind::NotEditable.into(), token)));
                block_token(cx, collector, token, Kind::NotEditable);
            }
        }
    }
    if let Some(kind) = check_casts(cx, root, destination, fix, casts) {
        let reason = locate_reason(cx, kind.into(), root);
        let all = fix.tokens.iter().filter_map(|&token| casts.get(token));
        for cast in all.flat_map(|cast| cast.alternatives()) {
            collector.block_site(cast.site.clone(), reason.clone());
        }
    }
    let mut dependencies = Vec::new();
    let blocked_variable = (fix.variables.iter().zip(replacements.iter().skip(declaration_count)))
        .find_map(|(_, declaration)| collector.find_blocking_reason(&declaration.site));
    reason = reason.max(blocked_variable.cloned());
    // A region with no finding and no `float` type has nothing that another build could widen.
    let has_float_type = fix.has_float_operand
        || (destination == Some(Destination::Float) && fix.destination.is_none());
    if (fix.fixed_rule.is_some() || has_float_type)
        && reason.as_ref().is_none_or(|reason| !reason.kind.is_blocking())
    {
        // An exact result converts to the same value whatever the destination's type is.
        let conversion = cx
            .parents
            .get(root)
            .filter(|_| destination == Some(Destination::Float) && is_double(&tree, root))
            .filter(|_| fix.destination.is_none());
        let conversion = conversion.map(|conversion| (conversion, cx.parents.get(conversion)));
        let first_edit = tree[fix.tokens.first().copied().unwrap_or(root)].location;
        let trace = collector.trace_provenance(tree, first_edit, |provenance| {
            fix.tokens
                .iter()
                .for_each(|&token| provenance.trace_edited_token(tree[token].location));
            provenance.trace_type(root, true);
            if let Some((conversion, parent)) = conversion {
                provenance.trace_destination(conversion, parent);
            }
            provenance.trace_text(root);
        });
        let files = &mut *cx.files;
        reason = reason.max(trace.reason.map(|(reason, file_offset)| {
            reason.with_location(file_position(tree.sources, files, file_offset))
        }));
        dependencies = trace.dependencies;
        if reason.is_none() && tree.dialect.language() == Language::Cxx {
            reason = find_lookup_dependency(cx, &mut collector.index, root);
        }
    }
    let replacements = replacements.into();
    FixCandidate { replacements, unsafe_reason: reason, fixed_rule: fix.fixed_rule, dependencies }
}

/// Why the value of the region at `root` needs the precision of `local`, which receives it.
fn check_stored_value(
    cx: &mut FixContext,
    root: ExprId,
    fix: &RegionFix,
    local: Local,
) -> Option<FixReason> {
    let tree = cx.tree;
    let is_update =
        is_compound_operand(cx, root) || fix.variables.iter().any(|&(_, operand)| operand == local);
    let (kind, subject) = match fix.inexact_integer {
        _ if is_update && tree.enclosing_loop.is_some() => (Kind::Accumulator, root),
        integer => (Kind::DoubleVariable, integer?),
    };
    let name = tree.sources.text(tree.declaration(local.0).name);
    Some(locate_reason(cx, FixReason::named(kind, &name), subject))
}

fn is_compound_operand(cx: &FixContext, id: ExprId) -> bool {
    let parent = cx.parents.get(id);
    parent.is_some_and(|parent| matches!(cx.tree[parent].kind, ExprKind::CompoundAssign { .. }))
}

/// Whether `variable` is assigned to, in an assignment whose own value is not used.
fn is_assignment_target(cx: &FixContext, variable: ExprId) -> bool {
    cx.parents.get(variable).is_some_and(|assignment| {
        matches!(
            cx.tree[assignment].kind,
            ExprKind::Assign { target, .. } | ExprKind::CompoundAssign { target, .. } if target == variable
        ) && cx.parents.get(assignment).is_none()
            && cx.tree.root() == assignment
    })
}

/// Whether the region's result becomes a `float` or a truth value.
fn flows_to_float(cx: &FixContext, root: ExprId, destination: Option<Destination>) -> bool {
    let is_comparison =
        matches!(cx.tree[root].kind, ExprKind::Binary { op, .. } if op.is_comparison());
    is_comparison || destination == Some(Destination::Float)
}

/// Why the constant macros of a region must not be cast.
fn check_casts(
    cx: &FixContext,
    root: ExprId,
    destination: Option<Destination>,
    fix: &RegionFix,
    casts: &Casts,
) -> Option<Kind> {
    fix.tokens.iter().find_map(|&token| casts.get(token))?;
    if destination == Some(Destination::Wide) && !is_variadic_argument(cx, root) {
        return Some(Kind::KeptDouble);
    }
    // The value was checked with suffixes, which round at other steps than a cast does.
    is_in_integer_constant(cx, root).then_some(Kind::IntegerConstant)
}

/// Why the region's result is not the same in `float`, with the types that it has in this build.
fn check_value(
    cx: &mut FixContext,
    root: ExprId,
    destination: Option<Destination>,
    fix: &RegionFix,
    exactness: &ExactnessAnalysis,
) -> Option<FixReason> {
    let tree = cx.tree;
    let (kind, subject) = match (destination, exactness.get(root)) {
        _ if fix.is_suppressed => (Kind::Suppressed, root),
        _ if fix.tokens.iter().chain([&root]).any(|&id| tree.is_type_exposed(id)) => {
            (Kind::TypeExposed, root)
        }
        (None, _) if is_compound_operand(cx, root) => (Kind::KeptDouble, root),
        (None, _) => (Kind::TypeObserved, root),
        (_, Exactness::Invalid(kind, subject)) => (kind, subject),
        (Some(destination), _)
            if is_in_integer_constant(cx, root)
                && !exactness.constants.keeps_value(
                    &tree,
                    root,
                    destination == Destination::Float,
                ) =>
        {
            (Kind::IntegerConstant, root)
        }
        // Code that keeps a `double` and widens no `float` is meant to be `double`.
        (Some(Destination::Wide), _)
            if fix.fixed_rule.is_none_or(|rule| rule == Rule::SoftDouble) =>
        {
            (Kind::DoubleResult, root)
        }
        (Some(Destination::Float), Exactness::Same | Exactness::Rounded)
        | (Some(Destination::Exact), Exactness::Same) => return None,
        (_, Exactness::Changed(kind)) => return Some(kind.into()),
        _ => return Some(Kind::Rounding.into()),
    };
    let reason = match (kind, MathCall::from_expr(&tree, subject)) {
        (Kind::UndeclaredFunction, Some(call)) => {
            FixReason::named(kind, &format!("{}f", call.name))
        }
        (Kind::NoFloatFunction, Some(call)) => FixReason::named(kind, &call.name),
        _ => kind.into(),
    };
    Some(locate_reason(cx, reason, subject))
}

/// Whether `root` is a constant whose value becomes that of an integer constant.
fn is_in_integer_constant(cx: &FixContext, root: ExprId) -> bool {
    let tree = &cx.tree;
    iter::successors(Some(root), |&id| cx.parents.get(id))
        .take_while(|&id| tree.constant(id).is_some())
        .any(|id| tree.arithmetic(id).is_some_and(|ty| !ty.is_floating()))
}

fn locate_reason(cx: &mut FixContext, reason: FixReason, id: ExprId) -> FixReason {
    let sources = cx.tree.sources;
    reason.with_location(file_position(
        sources,
        cx.files,
        sources.expansion_location(cx.tree[id].location),
    ))
}

/// The edit that appends `f` to a literal or to the name of a called function.
fn make_suffix_replacement(
    cx: &mut FixContext,
    collector: &mut FixCollector,
    id: ExprId,
) -> Option<Replacement> {
    let (sources, expr) = (cx.tree.sources, cx.tree[id]);
    let (start, length) = user_spelling(sources, expr.location)?;
    let (text, rest) = sources.bytes(start.file)[start.offset as usize..].split_at(length as usize);
    let takes_suffix = match expr.kind {
        ExprKind::NumericLiteral { .. } => matches!(text.last(), Some(b'0'..=b'9' | b'.')),
        // A macro may use a name that it takes or gives in ways that no expression shows.
        _ => rest.trim_ascii_start().starts_with(b"("),
    };
    let after = format!("{}f", str::from_utf8(text).ok()?);
    takes_suffix
        .then(|| collector.make_replacement(sources, cx.files, expr.location, 0..length, after))?
}

/// The edit of the name of a math function in C++. There is none if the arguments select `float`.
fn make_overload_replacement(
    cx: &mut FixContext,
    collector: &mut FixCollector,
    callee: ExprId,
) -> Result<Option<Replacement>, Kind> {
    let (tree, sources) = (cx.tree, cx.tree.sources);
    let call = cx.parents.get(callee).and_then(|call| MathCall::from_expr(&tree, call));
    let call = call.ok_or(Kind::TypeObserved)?;
    if call.has_float_overload(&tree) {
        return Ok(None);
    }
    // Another expansion may select another overload.
    if sources.is_from_macro(tree[callee].location) {
        return Err(Kind::TypeExposed);
    }
    let suffixed = make_suffix_replacement(cx, collector, callee).ok_or(Kind::NotEditable)?;
    // libstdc++ has `std::powf` only from version 14.
    let Some(start) = call.find_std_qualifier(&tree) else { return Ok(Some(suffixed)) };
    let extent = 0..("std::".len() + suffixed.before.len()) as u32;
    let unqualified = collector.make_replacement(
        sources,
        cx.files,
        sources.location(start),
        extent,
        suffixed.after,
    );
    unqualified.map(Some).ok_or(Kind::NotEditable)
}

fn block_token(cx: &mut FixContext, collector: &mut FixCollector, id: ExprId, kind: Kind) {
    if let Some((file_offset, _)) = user_spelling(cx.tree.sources, cx.tree[id].location) {
        let reason = locate_reason(cx, kind.into(), id);
        collector.block_site(edit_site(cx.tree.sources, cx.files, file_offset), reason);
    }
}

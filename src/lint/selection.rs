//! Selects the edits that every use accepts.
//!
//! A candidate that cannot be completed blocks its sites, which can force other candidates to a
//! cast or block them in turn. What remains at the fixpoint is grouped by shared sites.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::constraints::{EditSite, Fallback, FixCandidate, FixConstraints, Replacement};
use super::unparsed::UseKind;
use super::{Edit, FixReason, FixReasonKind, Safety};

/// Edits that must be made together.
pub(super) struct Decision<'a> {
    /// Sorted by file and offset.
    pub edits: Vec<(&'a EditSite, Edit)>,
    /// `None` if the edits are safe.
    pub unsafe_reason: Option<FixReason>,
}

struct SiteState<'a> {
    /// The text of the first replacement here.
    after: &'a str,
    /// The indices of the candidates that have a replacement here.
    users: Vec<usize>,
    blocking_reason: Option<Arc<FixReason>>,
}

pub(super) struct Selection<'a> {
    constraints: &'a FixConstraints,
    candidates: Vec<&'a FixCandidate>,
    is_rejected: Vec<bool>,
    sites: BTreeMap<&'a EditSite, SiteState<'a>>,
}

impl<'a> Selection<'a> {
    pub fn new(constraints: &'a FixConstraints) -> Self {
        let candidates = Vec::from_iter(&constraints.candidates);
        let is_rejected = vec![false; candidates.len()];
        let mut selection = Self { constraints, candidates, is_rejected, sites: BTreeMap::new() };
        selection.index_sites();
        let mut pending = BTreeSet::from_iter(0..selection.candidates.len());
        while let Some(index) = pending.pop_first() {
            for (site, reason) in selection.find_blocked_sites(index) {
                if let Some(state) = selection.sites.get_mut(site)
                    && state.blocking_reason.is_none()
                {
                    state.blocking_reason = Some(reason);
                    pending.extend(state.users.iter().filter(|&&user| user != index));
                }
            }
        }
        selection
    }

    fn index_sites(&mut self) {
        for (index, candidate) in self.candidates.iter().enumerate() {
            for replacement in candidate.alternatives() {
                let after = &replacement.after[..];
                let new_state = || SiteState { after, users: Vec::new(), blocking_reason: None };
                let state = self.sites.entry(&replacement.site).or_insert_with(new_state);
                state.users.push(index);
                let has_conflict = state.after != after;
                let reason = find_restriction(self.constraints, replacement)
                    .max(has_conflict.then(|| FixReasonKind::ConflictingEdits.into()))
                    .filter(|reason| reason.kind.is_blocking());
                state.blocking_reason = state.blocking_reason.take().max(reason.map(Arc::new));
            }
        }
    }

    fn blocking_reason(&self, replacement: &Replacement) -> Option<&Arc<FixReason>> {
        self.sites.get(&replacement.site)?.blocking_reason.as_ref()
    }

    /// The first alternative of `replacement` that is not blocked.
    fn choose<'r>(&self, replacement: &'r Replacement) -> Option<&'r Replacement> {
        replacement.alternatives().find(|alternative| self.blocking_reason(alternative).is_none())
    }

    /// The alternatives that are chosen for `replacements`, or why one of them has none.
    pub fn choose_all<'r>(
        &self,
        replacements: &'r [Replacement],
    ) -> Result<Vec<&'r Replacement>, Arc<FixReason>> {
        let reason = (replacements.iter())
            .filter(|required| {
                required.fallback != Fallback::Omit && self.choose(required).is_none()
            })
            .filter_map(|required| required.alternatives().last())
            .filter_map(|last_resort| self.blocking_reason(last_resort))
            .max();
        let chosen = replacements.iter().filter_map(|replacement| self.choose(replacement));
        reason.map_or_else(|| Ok(chosen.collect()), |reason| Err(reason.clone()))
    }

    /// The sites that candidate `index` cannot accept an edit of, given those blocked so far.
    fn find_blocked_sites(&mut self, index: usize) -> Vec<(&'a EditSite, Arc<FixReason>)> {
        let candidate = self.candidates[index];
        if self.is_rejected[index] {
            return Vec::new();
        }
        let own_reason = self.find_own_reason(candidate).filter(|reason| reason.kind.is_blocking());
        let chosen = self.choose_all(&candidate.replacements).err();
        if let Some(reason) = own_reason.map(Arc::new).max(chosen) {
            self.is_rejected[index] = true;
            return candidate.alternatives().map(|edit| (&edit.site, reason.clone())).collect();
        }
        // A cast stands for all the tokens of its operand, which must then all remain `double`.
        let casts: BTreeMap<_, _> = (candidate.replacements.iter())
            .filter_map(|preferred| {
                let reason = self.blocking_reason(preferred)?;
                Some((&self.choose(preferred)?.site, reason))
            })
            .collect();
        let mut blocked = Vec::new();
        for replacement in candidate.replacements.iter().filter(|_| !casts.is_empty()) {
            let sites = Vec::from_iter(replacement.alternatives().map(|edit| &edit.site));
            if let Some(position) = sites.iter().rposition(|site| casts.contains_key(site)) {
                let reason = casts[sites[position]];
                blocked.extend(sites[..position].iter().map(|&site| (site, reason.clone())));
            }
        }
        blocked
    }

    fn find_own_reason(&self, candidate: &FixCandidate) -> Option<FixReason> {
        let restrictions = &self.constraints.dependencies;
        let inherited = candidate.dependencies.iter().filter_map(|name| restrictions.get(name));
        inherited.chain(&candidate.unsafe_reason).max().cloned()
    }

    /// One decision for each connected set of accepted candidates that fixes a finding.
    pub fn decisions(&self) -> impl Iterator<Item = Decision<'a>> {
        let mut is_visited = self.is_rejected.clone();
        (0..self.candidates.len())
            .filter_map(move |first| self.decide(&self.take_component(first, &mut is_visited)))
    }

    fn chosen_edits(&self, candidate: &'a FixCandidate) -> impl Iterator<Item = &'a Replacement> {
        candidate.replacements.iter().filter_map(|replacement| self.choose(replacement))
    }

    /// The unvisited candidates that are connected to `first` through the sites that they edit.
    fn take_component(&self, first: usize, is_visited: &mut [bool]) -> Vec<&'a FixCandidate> {
        let (mut pending, mut component, mut sites) = (vec![first], Vec::new(), BTreeSet::new());
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_visited[index], true) {
                component.push(self.candidates[index]);
                for edit in self.chosen_edits(self.candidates[index]) {
                    let users = &self.sites[&edit.site].users;
                    if users.len() > 1 && sites.insert(&edit.site) {
                        pending.extend(users);
                    }
                }
            }
        }
        component
    }

    fn decide(&self, component: &[&'a FixCandidate]) -> Option<Decision<'a>> {
        let rule = component.iter().filter_map(|candidate| candidate.fixed_rule).min()?;
        let mut chosen: Vec<_> =
            component.iter().flat_map(|candidate| self.chosen_edits(candidate)).collect();
        chosen.sort_by_key(|replacement| (&replacement.site.file, replacement.site.offset));
        chosen.dedup_by_key(|replacement| &replacement.site);

        let preferred = component.iter().flat_map(|candidate| candidate.replacements.iter());
        let cast_reasons = preferred.filter_map(|preferred| {
            let location = self.blocking_reason(preferred)?.location.clone();
            let name = &self.choose(preferred)?.before;
            Some(FixReason::named(FixReasonKind::MacroCast, name).with_location(location))
        });
        let unsafe_reason = (component.iter())
            .filter_map(|candidate| self.find_own_reason(candidate))
            .chain(chosen.iter().filter_map(|edit| find_restriction(self.constraints, edit)))
            .chain(cast_reasons)
            .max();
        let safety = if unsafe_reason.is_none() { Safety::Safe } else { Safety::Unsafe };
        let reason = unsafe_reason.clone().map(Arc::new);
        let to_edit = |Replacement { site, position, before, after, .. }: &'a Replacement| {
            let range = site.offset as usize..site.offset as usize + before.len();
            let (before, after, reason) = (before.clone(), after.clone(), reason.clone());
            (site, Edit { range, position: *position, before, after, safety, reason, rule })
        };
        Some(Decision { edits: chosen.into_iter().map(to_edit).collect(), unsafe_reason })
    }

    /// Why the edit at `site` is not made.
    pub fn find_blocking_reason(&self, site: &EditSite) -> Option<&FixReason> {
        let selected = self.sites.get(site).and_then(|state| state.blocking_reason.as_deref());
        selected.or_else(|| self.constraints.sites.get(site))
    }
}

/// The most severe reason that other uses of its token, macro, function or file give against
/// `replacement`.
fn find_restriction(constraints: &FixConstraints, replacement: &Replacement) -> Option<FixReason> {
    let Replacement { site, before, enclosing_macro, fallback, .. } = replacement;
    let function = before.strip_prefix("__builtin_").unwrap_or(before);
    let macro_reasons = enclosing_macro.iter().flat_map(|enclosing| {
        let can_cast = !enclosing.has_arguments && matches!(fallback, Fallback::Cast(_));
        let may_be_constant = !constraints.runtime_macros.contains(&enclosing.name);
        let find_use = |kind| constraints.macros.get(&(enclosing.name.clone(), kind)).cloned();
        [
            Some(FixReason::named(FixReasonKind::MacroBody, &enclosing.name)),
            constraints.sites.get(&enclosing.definition).cloned(),
            find_use(UseKind::Exact),
            find_use(UseKind::Integer).filter(|_| may_be_constant),
            // Such a use may be meant to be `double`, and a cast leaves it so.
            find_use(UseKind::Other).filter(|_| can_cast),
        ]
    });
    let is_read_only = constraints.read_only_files.contains(site.file.as_os_str());
    let token_reasons = [
        constraints.sites.get(site).cloned(),
        constraints.functions.get(function).cloned(),
        is_read_only.then(|| FixReasonKind::ReadOnlyFile.into()),
    ];
    macro_reasons.chain(token_reasons).flatten().max()
}

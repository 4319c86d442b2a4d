//! Which functions refer to which, and so which of them the compiler emits.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::function::FunctionId;

/// Identifies a loop statement of the translation unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopId(pub u32);

/// A call of a function, or another use of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallEdge {
    /// `None` if the translation unit itself needs the callee: it is exported, or used at file scope.
    pub caller: Option<FunctionId>,
    /// The function that is used.
    pub callee: FunctionId,
    /// The outermost loop around the use.
    pub enclosing_loop: Option<LoopId>,
}

/// The uses of functions in a translation unit.
#[derive(Clone, Debug, Default)]
pub struct CallGraph(Vec<CallEdge>);

impl CallGraph {
    /// Records that `callee` is emitted if `caller` is.
    pub fn add_edge(
        &mut self,
        caller: Option<FunctionId>,
        callee: FunctionId,
        enclosing_loop: Option<LoopId>,
    ) {
        self.0.push(CallEdge { caller, callee, enclosing_loop });
    }

    /// The edges, in the order in which they were added.
    pub fn edges(&self) -> &[CallEdge] {
        &self.0
    }

    pub(crate) fn remove_edges(&mut self, indices: Range<usize>) {
        self.0.drain(indices);
    }

    /// The functions that the translation unit needs, directly or through others.
    pub fn find_emitted_functions(&self) -> FxHashSet<FunctionId> {
        let mut callees = FxHashMap::<_, Vec<_>>::default();
        for edge in &self.0 {
            callees.entry(edge.caller).or_default().push(edge.callee);
        }
        let (mut emitted, mut pending) = (FxHashSet::default(), vec![None]);
        while let Some(caller) = pending.pop() {
            let needed = callees.remove(&caller).into_iter().flatten();
            pending.extend(needed.filter(|&callee| emitted.insert(callee)).map(Some));
        }
        emitted
    }
}

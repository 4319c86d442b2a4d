//! The statements around an expression, as far as rules need them.

/// Identifies a [`Region`] of the translation unit. A later region has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub(crate) u32);

/// Code that runs in source order, apart from the regions inside it and jumps out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its identity.
    pub id: RegionId,
    /// How often it runs.
    pub kind: RegionKind,
}

/// The kind of a [`Region`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionKind {
    /// The body of a function.
    Function,
    /// A branch of `if`, or the body of `switch`.
    Branch,
    /// The condition, increment and body of a loop.
    Loop,
}

/// How a statement uses the root of a [`Tree`](super::Tree).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// In no way that is listed below.
    #[default]
    Other,
    /// It is the condition of an `if` whose first branch is this region.
    IfCondition(RegionId),
    /// It is the condition of the `for` or `while` loop that is the innermost region.
    LoopCondition,
    /// It is the third expression of the `for` loop that is the innermost region.
    LoopIncrement,
}

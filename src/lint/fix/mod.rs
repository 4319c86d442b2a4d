//! Fixes that turn whole `double` computations into `float` ones. `spec/fixes.md` has the argument.

mod casts;
mod collector;
mod constants;
mod context;
mod contraction;
mod destination;
mod exactness;
mod local_declarations;
mod locals;
mod macro_bodies;
mod multiply_add;
mod name_lookup;
mod preprocessor_index;
mod promotion;
mod provenance;
mod region;
mod shrinking;
mod skipped_names;

pub(super) use collector::{FixCollector, file_position};
pub(super) use context::FixContext;
pub(super) use promotion::collect_fix_candidates;

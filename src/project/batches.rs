//! Divides the files of a job list into the batches that threads take.

use super::error::Result;
use super::jobs::{JobFile, JobGroup};
use crate::clang::{Prefix, choose_prefixes};

/// Each worker process builds its own precompiled header, so it takes enough files to repay that.
const MIN_SHARING_FILES: usize = 8;

/// Files that one thread checks in turn.
pub struct Batch<'a> {
    pub group: &'a JobGroup,
    /// One for each of the group's libclang invocations.
    pub prefixes: Vec<Prefix>,
    pub files: Vec<&'a JobFile>,
}

pub fn list_batches(groups: &[JobGroup]) -> Result<Vec<Batch<'_>>> {
    let mut batches = Vec::new();
    for group in groups {
        let paths = Vec::from_iter(group.files.iter().map(|file| &*file.path));
        let mut files = Vec::from_iter(group.files.iter().map(|file| (Vec::new(), file)));
        for invocation in &group.clang_invocations {
            let prefixes = choose_prefixes(&invocation.build_configuration()?.invocation, &paths);
            files.iter_mut().zip(prefixes).for_each(|((chosen, _), prefix)| chosen.push(prefix));
        }
        files.sort_by(|(a, _), (b, _)| a.cmp(b));
        for sharing in files.chunk_by(|(a, _), (b, _)| a == b) {
            let prefixes = &sharing[0].0;
            let batch_count = match prefixes.iter().all(|prefix| *prefix == Prefix::default()) {
                true => sharing.len(),
                false => (sharing.len() / MIN_SHARING_FILES).max(1),
            };
            batches.extend(sharing.chunks(sharing.len().div_ceil(batch_count)).map(|files| {
                Batch {
                    group,
                    prefixes: prefixes.clone(),
                    files: files.iter().map(|&(_, file)| file).collect(),
                }
            }));
        }
    }
    Ok(batches)
}

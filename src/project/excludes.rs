//! The `exclude` patterns.

use std::path::Path;
use std::{fs, iter};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::error::{ProjectError, Result};
use super::paths::{absolute_path, relative_path};

/// Lists of patterns, each with the directory that it is relative to.
#[derive(Debug)]
pub struct Excludes(Vec<Gitignore>);

impl Excludes {
    pub fn new(lists: [(&[String], &Path); 2]) -> Result<Self> {
        let build = |(patterns, directory): (&[String], &Path)| {
            let mut builder = GitignoreBuilder::new(fs::canonicalize(directory.join("."))?);
            for pattern in patterns {
                let pattern = pattern.trim();
                // Git would take `./vendor` literally, and so match nothing.
                let anchored = pattern.strip_prefix('.').filter(|rest| rest.starts_with('/'));
                builder.add_line(None, anchored.unwrap_or(pattern))?;
            }
            builder.build()
        };
        let lists = lists.into_iter().filter(|(patterns, _)| !patterns.is_empty());
        let lists =
            lists.map(|list| build(list).map_err(|error| ProjectError::Exclude(error.into())));
        lists.collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a pattern matches a file or a directory above it, by its real path or by the `name`
    /// that leads to it through symbolic links.
    pub fn contains(&self, real_path: &Path, name: &Path) -> bool {
        let name = (!self.is_empty()).then(|| absolute_path(name));
        iter::once(real_path).chain(name.as_deref()).any(|path| {
            self.0.iter().any(|list| {
                list.matched_path_or_any_parents(relative_path(list.path(), path), false)
                    .is_ignore()
            })
        })
    }
}

//! The identifiers of the conditional groups that were skipped, by their role.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lint::unparsed::{Mention, scan_definitions};
use crate::source::{FileId, FileOffset, RawItem, Sources};

type Name = Arc<[u8]>;
type ByName<T> = FxHashMap<Name, T>;

#[derive(Default)]
pub struct SkippedDeclarations {
    pub all: BTreeSet<FileOffset>,
    /// Those outside any braces of their group, which may be at file scope.
    pub outer: Vec<FileOffset>,
}

#[derive(Default)]
pub struct SkippedNames {
    pub definitions: ByName<Vec<FileOffset>>,
    /// Those that may have a type wider than `float`.
    pub declarations: ByName<SkippedDeclarations>,
    pub narrow_declarations: ByName<SkippedDeclarations>,
    /// See [`Mention::WideMacro`].
    pub wide_macros: FxHashSet<Name>,
    pub includes: FxHashSet<Arc<str>>,
    /// The first pragma or attribute that can change floating-point results.
    pub float_option: Option<FileOffset>,
    /// The first typedef or macro that stands for a type wider than `float`.
    pub wide_type_alias: Option<(Arc<str>, FileOffset)>,
    /// Every token outside a directive, except those of `unsplit_groups`.
    words: FxHashSet<Name>,
    unsplit_groups: Vec<(FileId, Range<u32>)>,
}

impl SkippedNames {
    /// Whether a skipped group has the token `word` outside a directive.
    pub fn contains_word(&mut self, sources: &Sources, word: &[u8]) -> bool {
        for (file, range) in self.unsplit_groups.drain(..) {
            for item in
                sources.raw_items(file, range.start).take_while(|item| item.offset() < range.end)
            {
                if let RawItem::Token(token) = item
                    && !self.words.contains(token.text)
                {
                    self.words.insert(token.text.into());
                }
            }
        }
        self.words.contains(word)
    }

    pub fn add_group(&mut self, sources: &Sources, file: FileId, range: Range<u32>) {
        self.unsplit_groups.push((file, range.clone()));
        // Each translation unit skips the same groups of a header.
        let mentions = sources.file(file).memoize(range.start, || {
            let items =
                sources.raw_items(file, range.start).take_while(|item| item.offset() < range.end);
            let mut mentions = Vec::new();
            scan_definitions(items, |mention, token| {
                mentions.push((mention, token.offset, Name::from(token.text)))
            });
            mentions
        });
        for (mention, offset, name) in mentions.iter() {
            let file_offset = FileOffset { file, offset: *offset };
            let text = || Arc::from(String::from_utf8_lossy(name));
            match *mention {
                Mention::MacroDefinition => {
                    self.definitions.entry(name.clone()).or_default().push(file_offset)
                }
                Mention::Declaration { is_outer, is_narrow } => {
                    let by_name = if is_narrow {
                        &mut self.narrow_declarations
                    } else {
                        &mut self.declarations
                    };
                    let declarations = by_name.entry(name.clone()).or_default();
                    declarations.all.insert(file_offset);
                    declarations.outer.extend(is_outer.then_some(file_offset));
                }
                Mention::Include => _ = self.includes.insert(text()),
                Mention::FloatOption => _ = self.float_option.get_or_insert(file_offset),
                Mention::WideTypeAlias => {
                    _ = self.wide_type_alias.get_or_insert_with(|| (text(), file_offset))
                }
                Mention::WideMacro => _ = self.wide_macros.insert(name.clone()),
                Mention::InMacro { .. } | Mention::Use(_) => {}
            }
        }
    }
}

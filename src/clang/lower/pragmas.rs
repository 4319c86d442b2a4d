//! Pragmas and `#line`. libclang has no query for pragmas, so they are read from the text.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::locations::Locations;
use crate::clang::syntax::{FileIndex, MacroIndex, Position};
use crate::dialect::Compiler;
use crate::ir::{PragmaTable, Pragmas, WarningPragma};
use crate::source::{FileOffset, LineNote, PragmaState, RawItem, lex_raw};

/// Each directive that matters contains one of these.
#[rustfmt::skip]
const RELEVANT_WORDS: [&str; 11] = [
    "#line", "# line", "diagnostic", "optimize", "_options", "float_control", "fp ", "fp_contract",
    "fenv_access", "FENV_", "FP_CONTRACT",
];

/// The state of the pragmas at each position.
#[derive(Default)]
pub struct PragmaMap {
    /// Whether an `optimize` attribute, which libclang drops, may permit unsafe math in some function.
    pub has_unsafe_math_attribute: bool,
    changes: BTreeMap<Position, PragmaState>,
}

enum Event {
    Include(FileIndex),
    /// The words of a pragma, or of a macro call that leads to `_Pragma`.
    Pragma(Vec<String>),
}

struct Reader<'l, 'a> {
    locations: &'l mut Locations<'a>,
    compiler: Compiler,
    table: &'l mut PragmaTable,
    map: PragmaMap,
    events: BTreeMap<Position, Vec<Event>>,
    visited_files: FxHashSet<FileIndex>,
    state: PragmaState,
    pushed_warnings: Vec<Option<WarningPragma>>,
}

impl PragmaMap {
    pub fn read(locations: &mut Locations, compiler: Compiler, table: &mut PragmaTable) -> Self {
        let record = locations.record;
        let (map, events, visited_files, state, pushed_warnings) = Default::default();
        let mut reader = Reader {
            locations,
            compiler,
            table,
            map,
            events,
            visited_files,
            state,
            pushed_warnings,
        };
        for &(position, header) in &record.inclusions {
            reader.events.entry(position).or_default().push(Event::Include(header));
        }
        reader.add_macro_events();
        record.forced_headers.iter().chain([&0]).for_each(|&file| reader.visit_file(file));
        reader.map
    }

    pub fn get_state(&self, position: Position) -> PragmaState {
        let mut earlier = self.changes.range(Position { offset: 0, ..position }..=position);
        earlier.next_back().map_or_default(|(_, &state)| state)
    }
}

impl Reader<'_, '_> {
    fn add_macro_events(&mut self) {
        let record = self.locations.record;
        let mut words_by_macro = FxHashMap::default();
        for call in &record.macro_calls {
            let body = (words_by_macro.entry(call.definition))
                .or_insert_with(|| self.list_pragma_words(call.definition));
            let is_operator = record.macros[call.definition].name == "_Pragma";
            if is_operator || !body.is_empty() {
                let arguments = self.locations.list_tokens(call.start, call.end);
                let words = body
                    .iter()
                    .cloned()
                    .chain(split_words(arguments.iter().map(|(_, text)| &text[..])));
                self.events.entry(call.start).or_default().push(Event::Pragma(words.collect()));
            }
        }
    }

    /// The words of a macro with those of nested macros in place, if it leads to `_Pragma`.
    fn list_pragma_words(&mut self, outermost: MacroIndex) -> Vec<String> {
        let macros = &self.locations.record.macros;
        let reached = self.locations.list_reachable_macros(outermost);
        let mut words = Vec::new();
        if reached.iter().any(|entry| macros[entry.definition].has_pragma) {
            self.add_macro_words(outermost, &mut Vec::new(), &mut words);
        }
        words
    }

    fn add_macro_words(
        &mut self,
        index: MacroIndex,
        callers: &mut Vec<MacroIndex>,
        words: &mut Vec<String>,
    ) {
        /// Macros can expand to exponentially many tokens.
        const MAX_WORD_COUNT: usize = 4096;
        let definition = &self.locations.record.macros[index];
        let Some((start, end)) = definition.extent else { return };
        if callers.contains(&index) || words.len() > MAX_WORD_COUNT {
            return;
        }
        callers.push(index);
        for (position, text) in self.locations.list_tokens(start, end) {
            match definition.uses.iter().find(|&&(offset, _)| offset == position.offset) {
                Some(&(_, used)) => self.add_macro_words(used, callers, words),
                None => words.extend(split_words([&text[..]])),
            }
        }
        callers.pop();
    }

    fn visit_file(&mut self, file: FileIndex) {
        if self.locations.record.files[file].is_system || !self.visited_files.insert(file) {
            return;
        }
        self.read_directives(file);
        let [start, end] = [0, u32::MAX].map(|offset| Position { file, offset });
        self.map.changes.insert(start, self.state);
        let events = Vec::from_iter(self.events.extract_if(start..=end, |_, _| true));
        for (position, events) in events {
            for event in events {
                match event {
                    Event::Include(header) => self.visit_file(header),
                    Event::Pragma(words) => self.apply_pragma(&words),
                }
            }
            self.map.changes.insert(position, self.state);
        }
    }

    fn read_directives(&mut self, file: FileIndex) {
        let id = self.locations.load_file(file);
        let (record, sources) = (self.locations.record, self.locations.sources());
        let mut notes = Vec::<LineNote>::new();
        let bytes = sources.bytes(id);
        let has_word = |word: &str| memchr::memmem::find(bytes, word.as_bytes()).is_some();
        self.map.has_unsafe_math_attribute |=
            has_word("optimize") && has_unsafe_math_attribute(bytes);
        let is_relevant = RELEVANT_WORDS.into_iter().any(has_word);
        for item in is_relevant.then(|| lex_raw(bytes)).into_iter().flatten() {
            let RawItem::Directive(range, tokens) = item else { continue };
            let position = Position { file, offset: range.start };
            let is_skipped = || {
                (record.skipped_ranges.iter()).any(|&(start, end)| {
                    start.file == file && (start.offset..end).contains(&range.start)
                })
            };
            let texts = Vec::from_iter(tokens.iter().map(|token| token.text));
            match texts[..] {
                [b"pragma", ..] if !is_skipped() => {
                    self.events
                        .entry(position)
                        .or_default()
                        .push(Event::Pragma(split_words(texts)));
                }
                [b"line", number, ref rest @ ..]
                    if let Ok(number) = String::from_utf8_lossy(number).parse::<i64>()
                        && !is_skipped() =>
                {
                    let (line, _) = sources.line_column(FileOffset { file: id, offset: range.end });
                    let name = rest.first().map(|name| {
                        String::from_utf8_lossy(name).trim_matches('"').replace("\\\\", "\\")
                    });
                    let path = name
                        .map(|name| Path::new(&name).into())
                        .or_else(|| notes.last()?.path.clone());
                    let shift = number - i64::from(line) - 1;
                    notes.push(LineNote { offset: range.end, shift, path, is_system: false });
                }
                _ => {}
            }
        }
        sources.file_mut(id).notes = notes;
    }

    /// A flag takes the latest action before it, since a macro's arguments follow its body here.
    fn apply_pragma(&mut self, words: &[String]) {
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let mut is_enabling = None;
        for (index, &[previous, word]) in words.array_windows().enumerate() {
            let mut pragmas = *self.table.get(self.state);
            match (previous, word) {
                ("diagnostic", "push") => self.pushed_warnings.push(pragmas.warnings),
                ("diagnostic", "pop") => {
                    pragmas.warnings = self.pushed_warnings.pop().unwrap_or(pragmas.warnings)
                }
                ("diagnostic", "ignored") => is_enabling = Some(false),
                ("diagnostic", "warning" | "error" | "fatal") => is_enabling = Some(true),
                _ => pragmas.apply_float_pragma(&words[index + 1..], self.compiler),
            }
            if let Some((flag, enabled)) = word.strip_prefix("-W").zip(is_enabling) {
                let flag = self.locations.sources().intern(flag);
                pragmas.warnings = Some(WarningPragma { flag, enabled, earlier: self.state });
            }
            self.state = self.table.intern(pragmas).unwrap_or(self.state);
        }
    }
}

/// Whether `text` has `optimize` with an option that permits unsafe math, outside a pragma.
fn has_unsafe_math_attribute(text: &[u8]) -> bool {
    memchr::memmem::find_iter(text, b"optimize").any(|index| {
        let rest = text[index + "optimize".len()..].trim_ascii_start();
        let rest = rest.strip_prefix(b"__").unwrap_or(rest).trim_ascii_start();
        let options = rest.split(|&byte| byte == b')').next().filter(|_| rest.starts_with(b"("));
        !text[..index].trim_ascii_end().ends_with(b"GCC")
            && options.is_some_and(|options| {
                Pragmas::enables_unsafe_math(&String::from_utf8_lossy(options))
            })
    })
}

fn split_words<'t>(tokens: impl IntoIterator<Item = &'t [u8]>) -> Vec<String> {
    let text = Vec::from_iter(tokens).join(&b' ');
    Pragmas::split_words(&String::from_utf8_lossy(&text)).map(str::to_owned).collect()
}

//! The preprocessor: it turns a file into tokens, on demand.

mod builtin_macro;
mod cache;
mod condition;
mod definition;
mod directive;
mod embed;
mod error;
mod expand;
mod features;
mod include;
mod openmp;
mod pragma;
mod setup;
mod substitute;
#[cfg(test)]
mod tests;

use std::mem;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use self::cache::Cache;
use self::directive::{Conditional, OpenFile};
pub(crate) use self::error::{Limit, PreprocessorError, PreprocessorErrorKind};
use self::expand::{Argument, Binding, Frame};
pub use self::setup::{CompilerDefaults, Setup, SetupError, SystemDirectory};
use crate::ir::PreprocessorFacts;
use crate::source::{FileId, Location, PragmaState, Sources, Symbol, Token, TokenKind, literal};
use crate::source::{Input, OpenError};

/// Past this many bytes, all headers are unloaded before the next translation unit.
const MEMORY_BUDGET: usize = 40 << 20;

/// Reads one translation unit.
#[derive(Debug)]
pub(crate) struct Preprocessor<'a> {
    sources: &'a mut Sources,
    cache: &'a mut Cache,
    facts: PreprocessorFacts,
    setup: &'a Setup,
    /// The tokens to read next, as a range of the cache's.
    unread: Range<usize>,
    pragmas: PragmaState,
    /// Indexed by symbol.
    bindings: Vec<Binding>,

    frames: Vec<Frame>,
    /// The number of isolated frames; see [`Self::with_token_stream`].
    isolated_frame_count: usize,
    /// The arguments of the calls under way, and their tokens.
    arguments: Vec<Argument>,
    scratch: Vec<Token>,
    /// The spelling that `#` or `##` is making.
    buffer: Vec<u8>,
    counter: u32,

    files: Vec<OpenFile>,
    conditionals: Vec<Conditional>,
    entered: FxHashSet<FileId>,
    once_files: FxHashSet<FileId>,
    once_identities: FxHashSet<Arc<Path>>,
    pragma_stacks: pragma::PragmaStacks,
    openmp_clauses: Vec<Vec<Token>>,
    end: Location,

    problems: Vec<PreprocessorError>,
    missing_headers: FxHashSet<Symbol>,
    /// The work done so far, in tokens, and how much of it came before the outermost macro use.
    token_count: usize,
    token_count_before_expansion: usize,
    has_fatal_error: bool,
}

impl<'a> Preprocessor<'a> {
    /// Starts a translation unit, which ends the one that `sources` contained before.
    pub fn new(
        sources: &'a mut Sources,
        cache: &'a mut Cache,
        setup: &'a Setup,
        input: Input,
    ) -> Result<Self, OpenError> {
        let is_stale = setup.syntax != sources.syntax && sources.has_headers();
        if is_stale || sources.memory_usage() + cache.memory_usage() > MEMORY_BUDGET {
            sources.clear();
            *cache = Cache::default();
        }
        sources.syntax = setup.syntax;
        sources.start_unit(input)?;
        let main = sources.file(FileId::MAIN);
        let end = Location::at(main.base + main.bytes.len() as u32);
        let mut this = Self {
            sources,
            cache,
            facts: PreprocessorFacts::default(),
            setup,
            unread: 0..0,
            pragmas: PragmaState::default(),
            bindings: Vec::new(),
            frames: Vec::new(),
            isolated_frame_count: 0,
            arguments: Vec::new(),
            scratch: Vec::new(),
            buffer: Vec::new(),
            counter: 0,
            files: Vec::new(),
            conditionals: Vec::new(),
            entered: FxHashSet::default(),
            once_files: FxHashSet::default(),
            once_identities: FxHashSet::default(),
            pragma_stacks: pragma::PragmaStacks::default(),
            openmp_clauses: Vec::new(),
            end,
            problems: Vec::new(),
            missing_headers: FxHashSet::default(),
            token_count: 0,
            token_count_before_expansion: 0,
            has_fatal_error: false,
        };
        this.enter_file(FileId::MAIN, false, None, false);
        if !setup.predefined.is_empty() {
            this.define_builtin_macros();
            this.enter_prelude("<command line>", &setup.command_line, false)?;
            this.enter_prelude("<built-in>", &setup.predefined, true)?;
        }
        Ok(this)
    }

    /// The next token. After the last, every one is [`TokenKind::Eof`].
    #[inline]
    pub fn next(&mut self) -> Token {
        let token = self.next_expanded();
        Token { pragmas: self.pragmas, ..token }
    }

    /// Moves the next token into `slot`, if it is already lexed and names no macro.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_non_macro_token(&mut self, slot: &mut Token) -> bool {
        if !self.unread.is_empty()
            && let Some(token) = self.cache.tokens.get(self.unread.start)
            && !self.is_defined(token.symbol)
        {
            *slot = *token;
            slot.pragmas = self.pragmas;
            self.unread.start += 1;
            return true;
        }
        false
    }

    /// The files and spellings that tokens refer to.
    #[inline]
    pub fn sources(&self) -> &Sources {
        self.sources
    }

    /// The same, for interning names.
    #[inline]
    pub(super) fn sources_mut(&mut self) -> &mut Sources {
        self.sources
    }

    /// What the preprocessor has done so far.
    #[inline]
    pub fn facts(&self) -> &PreprocessorFacts {
        &self.facts
    }

    /// Records that the code at `location` binds `name` to another symbol, if it is the user's code.
    pub(super) fn add_alias(&mut self, name: Symbol, location: Location) {
        if !self.sources.is_in_system_header(location) {
            self.facts.user_defined_names.push(name);
        }
    }

    fn mark_operator_operand(&mut self, token: Token) {
        if matches!(token.kind, TokenKind::Number | TokenKind::Identifier)
            && token.location.position != 0
        {
            self.facts.macro_operator_operands.insert(Location::at(token.location.position));
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        self.setup
    }

    /// The problems reported since the last call.
    pub fn take_problems(&mut self) -> Vec<PreprocessorError> {
        mem::take(&mut self.problems)
    }

    /// Whether a [`Limit`] ended the translation unit early.
    pub(super) fn has_fatal_error(&self) -> bool {
        self.has_fatal_error
    }

    #[cold]
    fn report(&mut self, location: Location, kind: PreprocessorErrorKind) {
        if !self.has_fatal_error {
            // A problem costs memory, and a macro can repeat it without end.
            self.token_count += 1024;
            self.problems.push(PreprocessorError { location, kind });
        }
    }

    fn report_expected<T>(&mut self, location: Location, description: &'static str) -> Option<T> {
        self.report(location, PreprocessorErrorKind::Expected(description));
        None
    }

    #[cold]
    fn report_fatal_limit(&mut self, location: Location, limit: Limit) {
        self.report(location, PreprocessorErrorKind::Limit(limit));
        self.has_fatal_error = true;
        self.unread = 0..0;
        self.files.clear();
    }

    /// Adds `tokens` to the token count. Returns `None` once a limit is exceeded.
    #[inline]
    fn count_tokens(&mut self, location: Location, tokens: usize) -> Option<()> {
        self.token_count = self.token_count.saturating_add(tokens);
        if self.token_count - self.token_count_before_expansion > Limit::ExpansionSize.value() {
            self.report_fatal_limit(location, Limit::ExpansionSize);
        } else if self.token_count > Limit::UnitSize.value() {
            self.report_fatal_limit(location, Limit::UnitSize);
        }
        (!self.has_fatal_error).then_some(())
    }

    fn spelling(&self, token: Token) -> &[u8] {
        token.spelling(&self.sources.names)
    }

    /// `tokens` as they were written, with one space for any white space between them.
    fn spell_tokens(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for &token in tokens {
            if token.is_spaced() && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&String::from_utf8_lossy(self.spelling(token)));
        }
        text
    }

    fn string_value(&self, token: Token) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        (token.kind == TokenKind::String).then_some(())?;
        literal::decode(self.spelling(token), 8, |unit, _| bytes.push(unit as u8)).ok()?;
        Some(bytes)
    }
}

/// The tokens inside the parentheses that `tokens` start with, and those after them.
fn split_parenthesized(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        depth +=
            i32::from(token.kind == TokenKind::LParen) - i32::from(token.kind == TokenKind::RParen);
        depth <= 0
    })?;
    Some((tokens.get(1..last)?, &tokens[last + 1..]))
}

/// `name` for `__name__`.
pub(super) fn strip_underscores(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"__").and_then(|name| name.strip_suffix(b"__")).unwrap_or(name)
}

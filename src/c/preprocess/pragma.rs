//! `#pragma`. Like a compiler, it ignores a pragma that is unknown or malformed.

use std::iter;

use rustc_hash::FxHashMap;

use super::expand::Binding;
use super::{Limit, Preprocessor, PreprocessorErrorKind, strip_underscores};
use crate::dialect::Compiler;
use crate::ir::{Pragmas, WarningPragma};
use crate::source::lexer::Lexer;
use crate::source::{LineNote, Location, Symbol, Token, TokenKind};

/// What `push` has saved for `pop`.
#[derive(Debug, Default)]
pub(super) struct PragmaStacks {
    macros: FxHashMap<Symbol, Vec<Binding>>,
    packs: Vec<(Option<Symbol>, Option<u32>)>,
    /// How many of `packs` have each label.
    labels: FxHashMap<Option<Symbol>, usize>,
    warnings: Vec<Option<WarningPragma>>,
    overloadable: Vec<bool>,
    is_optimizing: Vec<Option<bool>>,
}

impl PragmaStacks {
    fn push_pack(&mut self, label: Option<Symbol>, pack: Option<u32>) {
        self.packs.push((label, pack));
        *self.labels.entry(label).or_default() += 1;
    }

    /// Pops down to `label`, or once if there is none. An unknown label pops nothing.
    fn pop_pack(&mut self, label: Option<Symbol>) -> Option<Option<u32>> {
        if label.is_some() && self.labels.get(&label).is_none_or(|&count| count == 0) {
            return None;
        }
        loop {
            let (popped, pack) = self.packs.pop()?;
            self.labels.entry(popped).and_modify(|count| *count -= 1);
            if label.is_none() || popped == label {
                return Some(pack);
            }
        }
    }
}

/// Whether the last level in the options of GCC's `optimize` is above 0, if they have a level.
fn parse_optimization(options: &str) -> Option<bool> {
    options.rsplit(['"', ',', '(', ')', ' ']).find_map(|option| {
        match option.trim_start_matches('-').trim_start_matches('O') {
            "0" => Some(false),
            "1" | "2" | "3" | "s" | "z" | "g" | "fast" => Some(true),
            _ => None,
        }
    })
}

impl Preprocessor<'_> {
    /// `_Pragma("…")`.
    pub(super) fn handle_pragma_operator(
        &mut self,
        location: Location,
        operands: &[Token],
    ) -> Option<()> {
        let Some(text) =
            self.expand_all(operands).first().and_then(|&string| self.string_value(string))
        else {
            return self.report_expected(location, "a string literal in `_Pragma`");
        };
        self.count_tokens(location, text.len())?;
        let mut lexer = Lexer::new(&text, 0, 0, self.sources.syntax);
        let tokens = iter::from_fn(|| lexer.next_in_line(&mut self.sources.names));
        let tokens: Vec<_> = tokens.map(|token| Token { location, ..token }).collect();
        self.handle_pragma(location, &tokens);
        Some(())
    }

    pub(super) fn handle_pragma(&mut self, location: Location, tokens: &[Token]) {
        let mut pragmas = *self.facts.pragmas.get(self.pragmas);
        let spellings: [&[u8]; 6] = std::array::from_fn(|index| {
            tokens.get(index).map_or(&[][..], |&token| self.spelling(token))
        });
        let is_clang = self.setup.dialect.compiler() == Compiler::Clang;
        let text = Vec::from_iter(tokens.iter().map(|&token| self.spelling(token))).join(&b' ');
        let text = String::from_utf8_lossy(&text);
        pragmas.apply_float_pragma(
            &Vec::from_iter(Pragmas::split_words(&text)),
            self.setup.dialect.compiler(),
        );
        match spellings {
            [b"omp", ..] => self.handle_pragma_openmp(location, &tokens[1..]),
            [b"once", ..] => self.handle_pragma_once(),
            [b"GCC" | b"clang", b"system_header", ..] => self.handle_pragma_system_header(location),
            [b"push_macro", b"(", ..] => self.push_macro(&tokens[2..]).unwrap_or(()),
            [b"pop_macro", b"(", ..] => self.pop_macro(&tokens[2..]).unwrap_or(()),
            [b"weak", _, b"=", ..] | [b"redefine_extname", ..] => {
                tokens[1..].iter().for_each(|name| self.add_alias(name.symbol, location));
            }
            [b"pack", b"(", ..] => self.handle_pragma_pack(&tokens[2..], &mut pragmas.pack),
            [b"GCC" | b"clang", b"diagnostic", b"push", ..] => {
                self.pragma_stacks.warnings.push(pragmas.warnings)
            }
            [b"GCC" | b"clang", b"diagnostic", b"pop", ..] => {
                pragmas.warnings = self.pragma_stacks.warnings.pop().unwrap_or(pragmas.warnings);
            }
            [
                b"GCC" | b"clang",
                b"diagnostic",
                level @ (b"ignored" | b"warning" | b"error" | b"fatal"),
                ..,
            ] => {
                let enabled = level != b"ignored";
                pragmas.warnings =
                    self.parse_warning_pragma(enabled, &tokens[3..]).or(pragmas.warnings);
            }
            [b"clang", b"fp", b"eval_method", b"(", method, _] if is_clang => {
                pragmas.eval_method = method != b"source";
                if pragmas.eval_method {
                    self.report(location, PreprocessorErrorKind::EvalMethod);
                }
            }
            [b"clang", b"attribute", action, b"" | b"(", ..]
            | [b"clang", b"attribute", _, b".", action, _]
            | [b"clang", b"attribute", action @ b"(", ..]
                if is_clang =>
            {
                let is_overloadable =
                    |&token| strip_underscores(self.spelling(token)) == b"overloadable";
                let now = pragmas.overloadable || tokens.iter().any(is_overloadable);
                pragmas.overloadable = match action {
                    b"pop" => self.pragma_stacks.overloadable.pop().unwrap_or_default(),
                    b"push" => {
                        self.pragma_stacks.overloadable.push(pragmas.overloadable);
                        now
                    }
                    _ => now,
                };
            }
            [b"GCC", b"optimize", ..] => {
                let options = self.spell_tokens(tokens);
                pragmas.is_optimizing = parse_optimization(&options).or(pragmas.is_optimizing);
            }
            [b"GCC", b"push_options", ..] => {
                self.pragma_stacks.is_optimizing.push(pragmas.is_optimizing);
            }
            [b"GCC", b"pop_options", ..] => {
                pragmas.is_optimizing = self.pragma_stacks.is_optimizing.pop().flatten();
            }
            [b"GCC", b"reset_options", ..] => pragmas.is_optimizing = None,
            _ => {}
        }
        self.set_pragmas(location, pragmas);
    }

    fn set_pragmas(&mut self, location: Location, pragmas: Pragmas) {
        match self.facts.pragmas.intern(pragmas) {
            Some(state) => self.pragmas = state,
            None => self.report_fatal_limit(location, Limit::PragmaStates),
        }
    }

    fn handle_pragma_system_header(&mut self, location: Location) {
        let file_offset = self.sources.expansion_location(location);
        if self.files.len() > 1 {
            self.add_note(
                file_offset.file,
                LineNote { is_system: true, ..self.note_at(file_offset) },
            );
        }
    }

    fn quoted_name(&mut self, operands: &[Token]) -> Option<Symbol> {
        let name = self.string_value(*operands.first()?).filter(|name| !name.is_empty())?;
        Some(self.sources.names.intern(&name))
    }

    fn push_macro(&mut self, operands: &[Token]) -> Option<()> {
        let name = self.quoted_name(operands)?;
        let binding = match self.binding(name) {
            Binding::Macro { definition, .. } => Binding::Macro { definition, is_active: false },
            other => other,
        };
        self.pragma_stacks.macros.entry(name).or_default().push(binding);
        Some(())
    }

    fn pop_macro(&mut self, operands: &[Token]) -> Option<()> {
        let name = self.quoted_name(operands)?;
        let binding = self.pragma_stacks.macros.get_mut(&name)?.pop()?;
        self.bind(name, binding);
        Some(())
    }

    /// The setting that `#pragma GCC diagnostic ignored "-Wflag"` adds, unless it is in force.
    fn parse_warning_pragma(&mut self, enabled: bool, operands: &[Token]) -> Option<WarningPragma> {
        let option: Vec<_> =
            operands.iter().map_while(|&string| self.string_value(string)).flatten().collect();
        let flag = option.strip_prefix(b"-W")?;
        let is_latest = self.facts.pragmas.get(self.pragmas).warnings.is_some_and(|latest| {
            self.sources.names.bytes(latest.flag) == flag && latest.enabled == enabled
        });
        (!is_latest).then(|| WarningPragma {
            flag: self.sources.names.intern(flag),
            enabled,
            earlier: self.pragmas,
        })
    }

    /// `pack()`, `pack(n)`, and `push` or `pop` followed by an optional label and an optional `n`.
    fn handle_pragma_pack(&mut self, operands: &[Token], pack: &mut Option<u32>) {
        let operands = self.expand_all(operands);
        let of_kind = |kind| operands.iter().filter(move |token| token.kind == kind);
        let label = of_kind(TokenKind::Identifier).nth(1).map(|label| label.symbol);
        let size = match of_kind(TokenKind::Number)
            .next()
            .map(|&size| self.spell_tokens(&[size]).parse::<u32>())
        {
            Some(Ok(size @ (0 | 1 | 2 | 4 | 8 | 16))) => Some(size),
            Some(_) => return,
            None => None,
        };
        match operands.first().map(|&action| self.spelling(action)) {
            Some(b")") => *pack = None,
            Some(b"push") => self.pragma_stacks.push_pack(label, *pack),
            Some(b"pop") => *pack = self.pragma_stacks.pop_pack(label).unwrap_or(*pack),
            _ => {}
        }
        if let Some(size) = size {
            *pack = (size != 0).then_some(size);
        }
    }
}

//! Error recovery, which reports one problem for each cause.

use super::cursor::Depth;
use super::{ErrorReported, Parsed, Parser};
use crate::c::error::{Expected, SemaErrorKind};
use crate::c::keyword::{Keyword, Statement};
use crate::c::preprocess::PreprocessorErrorKind;
use crate::c::scope::Binding;
use crate::ir::{Problem, ProblemKind, TypeKind};
use crate::source::TokenKind;

impl Parser<'_, '_> {
    #[cold]
    pub(super) fn report_error(&mut self, error: SemaErrorKind) -> ErrorReported {
        self.sema.report(self.token.location, error);
        ErrorReported
    }

    /// Reports the current token. An unknown name nearby may be a macro that would fix the
    /// syntax, and is reported separately.
    #[cold]
    pub(super) fn report_unexpected_token(&mut self, expected: Expected) -> ErrorReported {
        let found = self.token;
        let is_unknown = self.binding_of(found) == Some(Binding::Unbound);
        let is_already_reported = self.tokens.facts().has_missing_header
            || self.sema.diagnostics.reported_undeclared_names.contains(&found.symbol);
        // Each construct that is still open reaches the end of the input in turn.
        let is_repeat =
            found.kind == TokenKind::Eof && std::mem::replace(&mut self.has_seen_end, true);
        if self.sema.diagnostics.has_seen_unknown_name
            || (is_unknown && is_already_reported)
            || is_repeat
        {
            return ErrorReported;
        }
        self.report_error(SemaErrorKind::Syntax { expected, found })
    }

    /// Reads a declaration or statement; if that fails, skips to its end.
    #[inline]
    pub(super) fn parse_with_recovery(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<()>) {
        let (depth, scratch) = (self.depth, (self.declarator_chunks.len(), self.parameters.len()));
        self.sema.diagnostics.has_seen_unknown_name = false;
        if parse(self).is_err() {
            self.declarator_chunks.truncate(scratch.0);
            self.parameters.truncate(scratch.1);
            self.skip_construct(depth);
        }
    }

    /// Skips past the next `;` or block at `outer`'s level, but not out of the enclosing block.
    #[cold]
    fn skip_construct(&mut self, outer: Depth) {
        let is_file_scope = self.sema.scopes.depth() == 0 && outer.braces == 0;
        while !self.is_token(TokenKind::Eof) && self.depth.braces >= outer.braces {
            let is_at_level = self.depth.braces == outer.braces;
            if is_at_level && self.is_token(TokenKind::RBrace) && !is_file_scope {
                break;
            }
            // The semicolons in a loop's head end nothing.
            if self.eat_keyword(Keyword::Statement(Statement::For))
                && self.is_token(TokenKind::LParen)
            {
                let _ = self.skip_group();
                continue;
            }
            let ends = match self.skip_token() {
                TokenKind::Semicolon => is_at_level,
                TokenKind::RBrace => {
                    self.depth.braces <= outer.braces && !self.continues_after_brace()
                }
                _ => false,
            };
            if ends && !self.eat_keyword(Keyword::Statement(Statement::Else)) {
                break;
            }
        }
        self.depth = outer;
    }

    /// Whether the `}` just skipped closed a record or an initializer, and not a block.
    fn continues_after_brace(&mut self) -> bool {
        use TokenKind::{Comma, Eof, Eq, Identifier, LBrace, LBracket, RBrace, Semicolon};
        match self.token.kind {
            Identifier if self.binding_of(self.token) == Some(Binding::Unbound) => {
                matches!(self.peek(1).kind, Semicolon | Comma | Eq | LBracket)
            }
            Identifier | LBrace | RBrace | Eof => false,
            _ => true,
        }
    }

    /// Skips a token. If it is an unknown name, the skipped code may well have declared it.
    fn skip_token(&mut self) -> TokenKind {
        if self.binding_of(self.token) == Some(Binding::Unbound) {
            self.sema.diagnostics.reported_undeclared_names.insert(self.token.symbol);
        }
        self.bump().kind
    }

    /// Reads the parenthesized head of a statement. If that fails, skips to its `)` and gives
    /// `None`, so that the body can still be read.
    pub(super) fn parse_statement_header<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let outer = self.depth;
        if let Ok(parsed) = self.parse_parenthesized(inner) {
            return Ok(Some(parsed));
        }
        let mut has_closed = false;
        while self.depth.brackets > outer.brackets && !self.is_token(TokenKind::Eof) {
            let is_brace = matches!(self.token.kind, TokenKind::LBrace | TokenKind::RBrace);
            if is_brace && self.depth == (Depth { brackets: outer.brackets + 1, ..outer }) {
                return Err(ErrorReported);
            }
            has_closed = self.skip_token() == TokenKind::RParen;
        }
        if has_closed && self.depth == outer { Ok(None) } else { Err(ErrorReported) }
    }

    /// Passes the accumulated problems to the visitor.
    pub(super) fn emit_diagnostics(&mut self) {
        for problem in self.tokens.take_problems() {
            let kind = match problem.kind {
                PreprocessorErrorKind::MissingHeader(_) => ProblemKind::MissingHeader,
                _ => ProblemKind::Unreadable,
            };
            self.emit_problem(&Problem {
                kind,
                help: problem.kind.help(),
                ..Problem::unreadable(problem.location, problem.kind)
            });
        }
        self.sema.diagnostics.has_missing_header = self.tokens.facts().has_missing_header;
        let poison = self.sema.ir.first_poison.take();
        if self.sema.diagnostics.errors.is_empty() && poison.is_none() {
            return;
        }
        let unexplained = poison.map(|location| (location, SemaErrorKind::UnreadableDeclaration));
        let mut is_too_deep = false;
        for (location, error) in
            std::mem::take(&mut self.sema.diagnostics.errors).into_iter().chain(unexplained)
        {
            let is_explained = match error {
                SemaErrorKind::UnreadableDeclaration => self.has_reported,
                SemaErrorKind::NestingTooDeep => std::mem::replace(&mut is_too_deep, true),
                _ => {
                    self.sema.diagnostics.has_missing_header
                        && error.may_follow_from_missing_header()
                }
            };
            // An error in a system header matters only once the user's code depends on it.
            let is_silent = self.tokens.sources().is_in_system_header(location)
                && !self.is_token(TokenKind::Eof);
            if !is_explained
                && !is_silent
                && !self.tokens.has_fatal_error()
                && self.is_first_report(&error)
            {
                let names = &self.tokens.sources().names;
                self.emit_problem(&error.into_problem(location, &self.sema.ir.types, names));
            }
        }
    }

    /// Every use of an incomplete record has the same cause.
    fn is_first_report(&mut self, error: &SemaErrorKind) -> bool {
        match *error {
            SemaErrorKind::Incomplete(ty)
                if let TypeKind::Record(tag) = self.sema.ir.types.kind(ty) =>
            {
                self.incomplete.insert(tag)
            }
            _ => true,
        }
    }

    fn emit_problem(&mut self, problem: &Problem) {
        self.has_reported = true;
        self.visitor.problem(problem, self.tokens.sources());
    }
}

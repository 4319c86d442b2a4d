//! The expressions in the clauses of `#pragma omp`, which the parser checks before the next statement.

use std::iter;

use super::{Preprocessor, split_parenthesized};
use crate::source::{Location, Token, TokenKind};

/// The clauses whose last argument is an expression that is evaluated where the directive stands.
#[rustfmt::skip]
const EXPRESSION_CLAUSES: [&[u8]; 12] = [
    b"if", b"final", b"num_threads", b"num_tasks", b"num_teams", b"thread_limit", b"grainsize",
    b"priority", b"device", b"filter", b"schedule", b"dist_schedule",
];

impl Preprocessor<'_> {
    /// Records the clause expressions of a directive. `tokens` follow `omp`.
    pub(super) fn handle_pragma_openmp(&mut self, location: Location, tokens: &[Token]) {
        if !self.setup.dialect.codegen.openmp || self.sources.is_in_system_header(location) {
            return;
        }
        let tokens = self.expand_all(tokens);
        let mut rest = &tokens[..];
        while let [name, arguments @ ..] = rest {
            rest = arguments;
            let Some(&open) = arguments.first().filter(|open| open.kind == TokenKind::LParen)
            else {
                continue;
            };
            let Some((inside, after)) = split_parenthesized(arguments) else { return };
            rest = after;
            let name = self.spelling(*name);
            let expression = skip_modifiers(inside, name.ends_with(b"schedule"));
            if let Some(expression) = expression.filter(|_| EXPRESSION_CLAUSES.contains(&name)) {
                let close = &arguments[inside.len() + 1];
                let clause = iter::once(&open).chain(expression).chain([close]);
                let pragmas = self.pragmas;
                self.openmp_clauses.push(clause.map(|&token| Token { pragmas, ..token }).collect());
            }
        }
    }

    /// The parenthesized expressions that were recorded since the last call.
    #[inline]
    pub(in crate::c) fn take_openmp_clauses(&mut self) -> Vec<Vec<Token>> {
        std::mem::take(&mut self.openmp_clauses)
    }
}

/// The expression in `parallel: x` or, if the clause `has_kind`, in `monotonic: dynamic, x`.
fn skip_modifiers(mut tokens: &[Token], has_kind: bool) -> Option<&[Token]> {
    let is_modifier =
        |token: &&Token| matches!(token.kind, TokenKind::Identifier | TokenKind::Comma);
    if let [Token { kind: TokenKind::Colon, .. }, rest @ ..] =
        &tokens[tokens.iter().take_while(is_modifier).count()..]
    {
        tokens = rest;
    }
    if has_kind { tokens.get(2..) } else { Some(tokens) }
}

//! A recursive-descent parser that types as it goes and keeps no statement tree.
//!
//! Each function reads the production written above it. What is merely long (operator chains,
//! `else if`, labels, lists) is read in a loop, so only true nesting uses the stack.

mod altivec;
mod attribute;
mod builtin_expression;
mod cursor;
mod cxx;
mod declaration;
mod declarator;
mod enumeration;
mod expression;
mod function;
mod initializer;
mod primary;
mod record;
mod recovery;
mod specifier;
mod statement;
mod type_specifiers;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use self::cursor::Depth;
use self::declarator::{DeclaratorChunk, Parameter};
use super::error::{NESTING_LIMIT, SemaErrorKind};
use super::preprocess::Preprocessor;
use super::sema::Sema;
use crate::ir::{EvaluationContext, Problem, TagId, TypeId, TypeOrigin, TypeSpecifier, Visitor};
use crate::source::{Token, TokenKind};

/// The construct failed to parse. The error is recorded; the caller skips the remaining tokens.
struct ErrorReported;

type Parsed<T> = Result<T, ErrorReported>;

pub struct Parser<'a, 'd> {
    tokens: Preprocessor<'a>,
    sema: &'a mut Sema<'d>,
    visitor: &'a mut dyn Visitor,
    /// The next token to consume, and any that were read past it.
    token: Token,
    lookahead: VecDeque<Token>,
    /// The brackets that are open among the consumed tokens.
    depth: Depth,
    nesting: u32,
    /// Whether a full expression is being read, so that those inside it join its tree.
    is_in_expression: bool,
    /// The result type of the function being read.
    result: TypeId,
    /// The chunks of the declarators that are being read, innermost last.
    declarator_chunks: Vec<DeclaratorChunk>,
    parameters: Vec<Parameter>,
    /// The specifier of the type name that was parsed last.
    last_type_name: Option<TypeSpecifier>,
    /// What determines the type of the object that the current initializer element initializes.
    destination: Vec<TypeOrigin>,
    /// The index in `destination` at which the innermost object starts.
    destination_start: usize,
    loop_count: u32,
    /// Whether the visitor has received a problem, which then explains any poison.
    has_reported: bool,
    has_seen_end: bool,
    /// The records that were reported as incomplete.
    incomplete: FxHashSet<TagId>,
}

impl<'a, 'd> Parser<'a, 'd> {
    pub fn new(
        mut tokens: Preprocessor<'a>,
        sema: &'a mut Sema<'d>,
        visitor: &'a mut dyn Visitor,
    ) -> Self {
        sema.declares_implicitly = tokens.setup().allows_implicit_functions();
        Self {
            token: tokens.next(),
            tokens,
            sema,
            visitor,
            lookahead: VecDeque::new(),
            depth: Depth::default(),
            nesting: 0,
            is_in_expression: false,
            result: TypeId::POISON,
            declarator_chunks: Vec::new(),
            parameters: Vec::new(),
            last_type_name: None,
            destination: Vec::new(),
            destination_start: 0,
            loop_count: 0,
            has_reported: false,
            has_seen_end: false,
            incomplete: FxHashSet::default(),
        }
    }

    /// translation-unit := external-declaration*
    pub fn parse_translation_unit(mut self) {
        self.emit_diagnostics();
        while !self.is_token(TokenKind::Eof) {
            self.parse_with_recovery(Self::parse_external_declaration);
            self.emit_diagnostics();
        }
        self.sema.finish_translation_unit();
        self.visitor.finish(
            &self.sema.ir.translation_unit(self.tokens.sources(), Some(self.tokens.facts())),
        );
    }

    /// query := declaration* expression ";"?
    pub fn parse_query(mut self) {
        // The tree outlives the parser, so nothing in it is passed to the visitor and cleared.
        let parsed = self.parse_query_declarations().and_then(|()| {
            self.is_in_expression = true;
            self.parse_expression()?;
            self.eat(TokenKind::Semicolon);
            self.expect(TokenKind::Eof)
        });
        self.emit_diagnostics();
        // Errors in system headers are suppressed, but a query must end in a tree or in a problem.
        if parsed.is_err() && !self.has_reported {
            let problem = Problem::unreadable(self.token.location, "a header breaks the query");
            self.visitor.problem(&problem, self.tokens.sources());
        }
    }

    fn parse_query_declarations(&mut self) -> Parsed<()> {
        loop {
            if self.starts_declaration() || self.starts_standard_attribute() {
                self.parse_declaration()?;
            } else if !self.eat(TokenKind::Semicolon) {
                return Ok(());
            }
        }
    }

    /// Runs `parse` one nesting level deeper, up to `NESTING_LIMIT`.
    #[inline]
    fn parse_nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == NESTING_LIMIT {
            return Err(self.report_error(SemaErrorKind::NestingTooDeep));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// Runs `parse` in a new scope.
    fn with_scope<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.sema.scopes.depth();
        self.sema.scopes.enter();
        let parsed = parse(self);
        self.sema.scopes.leave_to(depth);
        parsed
    }

    /// Runs `parse` with the evaluation context raised to at least `reach`.
    #[inline]
    fn with_evaluation_context<T>(
        &mut self,
        evaluation_context: EvaluationContext,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.sema.ir.evaluation_context;
        self.sema.ir.evaluation_context = outer.max(evaluation_context);
        let parsed = parse(self);
        self.sema.ir.evaluation_context = outer;
        parsed
    }

    /// Reads a full expression and passes its tree to the visitor. No `ExprId` outlives this.
    #[inline]
    fn parse_full_expression<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let (was_in_expression, pending) = (self.is_in_expression, self.sema.ir.pending.len());
        self.is_in_expression = true;
        let parsed = parse(self);
        self.is_in_expression = was_in_expression;
        self.sema.ir.pending.truncate(pending);
        if !was_in_expression {
            // A partial expression could mislead: its cast or its `?:` may be what is missing.
            if std::mem::take(&mut self.sema.ir.needs_lint) && parsed.is_ok() {
                self.visitor.expressions(
                    &self.sema.ir.tree(self.tokens.sources(), Some(self.tokens.facts())),
                );
            }
            self.sema.ir.clear_expressions();
        }
        parsed
    }
}

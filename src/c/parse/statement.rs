//! Statements. They leave no tree; what they decide is scopes, and which code can run.

use super::{Parsed, Parser};
use crate::c::keyword::{Keyword, Specifier, Statement};
use crate::ir::{ConversionContext, EvaluationContext, ExprId, LoopId, RegionId, RegionKind, Role};
use crate::source::{Location, TokenKind};

impl Parser<'_, '_> {
    /// block := "{" (declaration | statement)* "}"
    pub(super) fn parse_block(&mut self) -> Parsed<()> {
        self.parse_block_with_value().map(drop)
    }

    /// Returns the last statement's expression, which means something only inside `({ … })`.
    pub(super) fn parse_block_with_value(&mut self) -> Parsed<Option<ExprId>> {
        self.expect(TokenKind::LBrace)?;
        let mut value = None;
        self.with_scope(|parser| {
            while !matches!(parser.token.kind, TokenKind::RBrace | TokenKind::Eof) {
                // Compilers look past empty statements for the value.
                if !parser.eat(TokenKind::Semicolon) {
                    value = None;
                    parser.parse_with_recovery(|parser| {
                        parser.parse_statement().map(|last| value = last)
                    });
                }
            }
            parser.parse_openmp_clauses();
        });
        self.expect(TokenKind::RBrace)?;
        Ok(value)
    }

    /// statement := label* (declaration | block | keyword-statement | expression? ";")
    fn parse_statement(&mut self) -> Parsed<Option<ExprId>> {
        self.parse_openmp_clauses();
        while self.parse_label()? {
            if self.is_token(TokenKind::RBrace) {
                return Ok(None);
            }
        }
        match self.keyword() {
            Some(Keyword::Statement(keyword)) => self.parse_keyword_statement(keyword)?,
            Some(Keyword::Asm) => self.parse_asm_statement()?,
            _ if self.is_token(TokenKind::LBrace) => self.parse_nested(Self::parse_block)?,
            _ if self.eat(TokenKind::Semicolon) => {}
            _ if self.starts_declaration() => self.parse_declaration()?,
            _ => {
                let value = self.parse_full_expression(Self::parse_expression)?;
                self.expect(TokenKind::Semicolon)?;
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// Checks the clause expressions of the OpenMP directives before the current token.
    #[inline]
    fn parse_openmp_clauses(&mut self) {
        for clause in self.tokens.take_openmp_clauses() {
            let resume_token = self.token;
            for token in clause.into_iter().rev() {
                self.lookahead.push_front(std::mem::replace(&mut self.token, token));
            }
            let location = self.token.location;
            if self
                .parse_parenthesized(|parser| parser.parse_condition(location, |_| Role::Other))
                .is_err()
            {
                while self.token != resume_token && !self.is_token(TokenKind::Eof) {
                    self.advance();
                }
            }
        }
    }

    /// label := attribute | (name | "default" | "case" constant ("..." constant)?) ":"
    #[inline]
    fn parse_label(&mut self) -> Parsed<bool> {
        match self.keyword() {
            Some(Keyword::Statement(Statement::Default)) => self.advance(),
            Some(Keyword::Statement(Statement::Case)) => {
                self.bump();
                let value = |parser: &mut Self| {
                    parser.parse_full_expression(|parser| {
                        parser.with_evaluation_context(
                            EvaluationContext::ConstantEvaluated,
                            Self::parse_conditional,
                        )
                    })
                };
                value(self)?;
                if self.eat(TokenKind::Ellipsis) {
                    value(self)?;
                }
            }
            None if self.is_token(TokenKind::Identifier)
                && self.peek(1).kind == TokenKind::Colon =>
            {
                self.bump();
            }
            Some(Keyword::Specifier(Specifier::Attribute)) => {
                return self.skip_statement_attributes();
            }
            None if self.starts_standard_attribute() => {
                return self.skip_attributes().map(|()| true);
            }
            _ => return Ok(false),
        }
        self.expect(TokenKind::Colon)?;
        // A label may be the target of a jump.
        self.sema.ir.add_label();
        if self.sema.ir.evaluation_context == EvaluationContext::Dead {
            self.sema.ir.evaluation_context = EvaluationContext::Evaluated;
        }
        Ok(true)
    }

    /// Skips GNU attributes, unless they open a declaration, to whose type they may matter.
    fn skip_statement_attributes(&mut self) -> Parsed<bool> {
        let (mut distance, mut open) = (1, 0);
        loop {
            match self.peek(distance).kind {
                TokenKind::LParen => open += 1,
                TokenKind::RParen => open -= 1,
                TokenKind::Eof | TokenKind::Semicolon => open = 0,
                _ => {}
            }
            distance += 1;
            if open <= 0 {
                break;
            }
        }
        let next = self.peek(distance);
        if self.is_type_start(next) { Ok(false) } else { self.skip_attributes().map(|()| true) }
    }

    fn parse_keyword_statement(&mut self, keyword: Statement) -> Parsed<()> {
        let location = self.token.location;
        if matches!(keyword, Statement::Else | Statement::Case | Statement::Default) {
            return Err(self.report_expected("a statement"));
        }
        self.bump();
        let outer_loop = self.sema.ir.enclosing_loop;
        if outer_loop.is_none()
            && matches!(keyword, Statement::For | Statement::While | Statement::Do)
        {
            self.loop_count += 1;
            self.sema.ir.enclosing_loop = Some(LoopId(self.loop_count));
        }
        let parsed = self.parse_statement_after_keyword(keyword, location);
        self.sema.ir.enclosing_loop = outer_loop;
        parsed
    }

    fn parse_statement_after_keyword(
        &mut self,
        keyword: Statement,
        location: Location,
    ) -> Parsed<()> {
        match keyword {
            Statement::If => return self.parse_if_statement(location),
            Statement::For => {
                return self.with_scope(|parser| parser.parse_for_statement(location));
            }
            Statement::While => {
                return self.with_region(RegionKind::Loop, |parser| {
                    parser.parse_statement_header(|parser| {
                        parser.parse_condition(location, |_| Role::LoopCondition)
                    })?;
                    parser.parse_substatement()
                });
            }
            Statement::Switch => {
                self.parse_statement_header(|parser| {
                    parser.parse_full_expression(Self::parse_expression)
                })?;
                return self.with_region(RegionKind::Branch, Self::parse_substatement);
            }
            Statement::Do => {
                self.with_region(RegionKind::Loop, Self::parse_substatement)?;
                if !self.eat_keyword(Keyword::Statement(Statement::While)) {
                    return Err(self.report_expected("`while`"));
                }
                self.parse_statement_header(|parser| {
                    parser.parse_condition(location, |_| Role::Other)
                })?;
            }
            Statement::LocalLabel => {
                while self.eat_name().is_some() && self.eat(TokenKind::Comma) {}
            }
            _ => self.parse_jump_statement(keyword, location)?,
        }
        self.expect(TokenKind::Semicolon).map(drop)
    }

    /// "return" expression? | "goto" (name | "*" expression) | "break" | "continue"
    fn parse_jump_statement(&mut self, keyword: Statement, location: Location) -> Parsed<()> {
        if keyword == Statement::Return && !self.is_token(TokenKind::Semicolon) {
            self.parse_full_expression(|parser| {
                let value = parser.parse_expression()?;
                Ok(parser.sema.convert_for_assignment(
                    parser.result,
                    value,
                    ConversionContext::Return,
                    location,
                ))
            })?;
        } else if keyword == Statement::Goto && self.eat(TokenKind::Star) {
            self.parse_full_expression(Self::parse_expression)?;
        } else {
            self.eat_name();
        }
        self.sema.ir.evaluation_context =
            self.sema.ir.evaluation_context.max(EvaluationContext::Dead);
        Ok(())
    }

    /// A statement inside another, after which the code runs as it did before.
    fn parse_substatement(&mut self) -> Parsed<()> {
        self.parse_branch(EvaluationContext::Evaluated).map(drop)
    }

    /// Parses a substatement in the context `reach`, and returns the evaluation context at its end.
    fn parse_branch(&mut self, evaluation_context: EvaluationContext) -> Parsed<EvaluationContext> {
        self.parse_nested(|parser| {
            Ok(parser.with_evaluation_context(evaluation_context, |parser| {
                parser.parse_with_recovery(|parser| parser.parse_statement().map(drop));
                parser.sema.ir.evaluation_context
            }))
        })
    }

    fn parse_if_branch(&mut self, context: EvaluationContext) -> Parsed<EvaluationContext> {
        self.with_region(RegionKind::Branch, |parser| parser.parse_branch(context))
    }

    /// Runs `parse` in a new region.
    pub(super) fn with_region<T>(
        &mut self,
        kind: RegionKind,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.sema.ir.enter_region(kind);
        let parsed = parse(self);
        self.sema.ir.leave_region();
        parsed
    }

    /// A controlling expression, and its Boolean value if that is constant.
    /// `make_role` gets the id of the next region.
    fn parse_condition(
        &mut self,
        keyword: Location,
        make_role: fn(RegionId) -> Role,
    ) -> Parsed<Option<bool>> {
        let is_root = !self.is_in_expression;
        self.parse_full_expression(|parser| {
            let value = parser.parse_expression()?;
            let condition = parser.sema.convert_condition(value, keyword);
            if is_root {
                parser.sema.ir.role = make_role(parser.sema.ir.next_region_id());
            }
            Ok(parser.sema.ir.truth_value(condition))
        })
    }

    /// "(" expression ")" statement ("else" "if" "(" expression ")" statement)* ("else" statement)?
    fn parse_if_statement(&mut self, mut location: Location) -> Parsed<()> {
        let dead_if =
            |is_dead| if is_dead { EvaluationContext::Dead } else { EvaluationContext::Evaluated };
        // What follows runs if any branch runs to its end.
        let (mut is_decided, mut after) = (false, EvaluationContext::Discarded);
        let last = loop {
            let truth = self
                .with_evaluation_context(dead_if(is_decided), |parser| {
                    parser.parse_statement_header(|parser| {
                        parser.parse_condition(location, Role::IfCondition)
                    })
                })?
                .flatten();
            after = after.min(self.parse_if_branch(dead_if(is_decided || truth == Some(false)))?);
            is_decided |= truth == Some(true);
            if !self.eat_keyword(Keyword::Statement(Statement::Else)) {
                break self.sema.ir.evaluation_context.max(dead_if(is_decided));
            }
            location = self.token.location;
            if !self.eat_keyword(Keyword::Statement(Statement::If)) {
                break self.parse_if_branch(dead_if(is_decided))?;
            }
        };
        self.sema.ir.evaluation_context = after.min(last);
        Ok(())
    }

    /// "(" (declaration | expression? ";") expression? ";" expression? ")" statement
    fn parse_for_statement(&mut self, location: Location) -> Parsed<()> {
        // The loop's region starts inside the header, after the part that runs once.
        let mut is_in_loop = false;
        let header = self.parse_statement_header(|parser| {
            if parser.starts_standard_attribute() || parser.starts_declaration() {
                parser.parse_declaration()?;
            } else {
                parser.parse_unless_at(TokenKind::Semicolon, |parser| {
                    parser.parse_full_expression(Self::parse_expression)
                })?;
                parser.expect(TokenKind::Semicolon)?;
            }
            parser.sema.ir.enter_region(RegionKind::Loop);
            is_in_loop = true;
            parser.parse_unless_at(TokenKind::Semicolon, |parser| {
                parser.parse_condition(location, |_| Role::LoopCondition)
            })?;
            parser.expect(TokenKind::Semicolon)?;
            parser.parse_unless_at(TokenKind::RParen, |parser| {
                if !parser.is_in_expression {
                    parser.sema.ir.role = Role::LoopIncrement;
                }
                parser.parse_full_expression(Self::parse_expression)
            })
        });
        let parsed = header.and_then(|_| self.parse_substatement());
        if is_in_loop {
            self.sema.ir.leave_region();
        }
        parsed
    }

    fn parse_unless_at<T>(
        &mut self,
        end: TokenKind,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<()> {
        if self.is_token(end) { Ok(()) } else { parse(self).map(drop) }
    }

    /// "asm" keyword* "(" operands ")" ";"
    pub(super) fn parse_asm_statement(&mut self) -> Parsed<()> {
        while self.keyword().is_some() {
            self.bump();
        }
        match self.token.kind {
            TokenKind::LParen => {
                self.parse_parenthesized(Self::parse_asm_operands)?;
                self.expect(TokenKind::Semicolon).map(drop)
            }
            TokenKind::LBrace => self.skip_group(),
            _ => Err(self.report_expected("`(`")),
        }
    }

    /// (string | name | ":" | "," | "[" | "]" | "(" expression ")")*
    ///
    /// Clang warns of no conversion in an operand, so only its type counts.
    fn parse_asm_operands(&mut self) -> Parsed<()> {
        use TokenKind::{Colon, ColonColon, Comma, Identifier, LBracket, LParen, RBracket, String};
        loop {
            match self.token.kind {
                LParen => drop(self.parse_parenthesized(Self::parse_unevaluated_operand_type)?),
                String | Identifier | Colon | ColonColon | Comma | LBracket | RBracket => {
                    self.advance()
                }
                _ => return Ok(()),
            }
        }
    }
}

//! Finds the full expressions in statements, and whether they can run.

use clang::{Entity, EntityKind as Kind, TypeKind};

use super::expression::Usage;
use super::{Extractor, Scope};
use crate::clang::syntax::{Number, Role, Statement};
use crate::clang::worker::cursor::evaluate;
use crate::ir::{ConversionContext, EvaluationContext};

impl<'tu> Extractor<'tu> {
    pub(super) fn visit_statement(&mut self, statement: Entity<'tu>, scope: Scope) {
        match statement.get_kind() {
            _ if statement.is_expression() => {
                self.visit_full_expression(statement, Usage::Unknown, scope);
            }
            _ if statement.is_declaration() => self.visit_declaration(statement, scope),
            Kind::CompoundStmt => self.visit_block(statement, scope),
            Kind::IfStmt => self.visit_if(statement, scope),
            Kind::ForStmt | Kind::ForRangeStmt | Kind::WhileStmt | Kind::DoStmt => {
                self.visit_loop(statement, scope);
            }
            Kind::ReturnStmt => {
                let usage = Usage::Converted {
                    reason: ConversionContext::Return,
                    context: statement,
                    to: None,
                    is_type_exposed: scope.has_deduced_result,
                };
                for value in statement.get_children() {
                    self.visit_full_expression(value, usage, scope);
                }
            }
            Kind::SwitchStmt | Kind::TryStmt | Kind::CatchStmt => {
                self.with_region(Statement::EnterBranch, scope, |this| {
                    this.visit_children(statement, scope)
                });
            }
            Kind::LabelStmt | Kind::CaseStmt | Kind::DefaultStmt => {
                self.unit.statements.push(Statement::Label);
                self.visit_children(statement, scope);
            }
            Kind::AsmStmt => {
                self.visit_children(statement, scope.with_context(EvaluationContext::Unevaluated));
            }
            _ => self.visit_children(statement, scope),
        }
    }

    pub(super) fn visit_children(&mut self, statement: Entity<'tu>, scope: Scope) {
        for child in statement.get_children() {
            self.visit_statement(child, scope);
        }
    }

    fn visit_block(&mut self, block: Entity<'tu>, scope: Scope) {
        let mut current = scope;
        for statement in block.get_children() {
            let mut labeled = statement;
            while matches!(labeled.get_kind(), Kind::LabelStmt | Kind::CaseStmt | Kind::DefaultStmt)
                && let Some(inner) = labeled.get_children().pop()
            {
                (labeled, current) = (inner, scope);
            }
            self.visit_statement(statement, current);
            if is_jump(labeled) || (scope.surroundings.is_in_template && self.always_jumps(labeled))
            {
                current = scope.with_context(EvaluationContext::Dead);
            }
        }
    }

    /// Whether `statement` ends in a jump, given the constant conditions of an instantiation.
    fn always_jumps(&self, statement: Entity<'tu>) -> bool {
        match (statement.get_kind(), &statement.get_children()[..]) {
            (Kind::CompoundStmt, &[.., last]) => self.always_jumps(last),
            (Kind::IfStmt, &[condition, ref branches @ ..]) if self.may_be_condition(condition) => {
                matches!(evaluate(condition), Some(Number::Integer(1)))
                    && branches.first().is_some_and(|&branch| self.always_jumps(branch))
            }
            _ => is_jump(statement),
        }
    }

    fn visit_if(&mut self, statement: Entity<'tu>, scope: Scope) {
        let children = statement.get_children();
        let Some(index) = children.iter().position(|&child| self.may_be_condition(child)) else {
            return self.with_region(Statement::EnterBranch, scope, |this| {
                this.visit_children(statement, scope)
            });
        };
        for &child in &children[..index] {
            self.visit_statement(child, scope);
        }
        self.visit_full_expression(
            children[index],
            Usage::Condition,
            scope.with_role(Role::IfCondition),
        );
        let truth = match evaluate(children[index]) {
            Some(Number::Integer(value)) => Some(value != 0),
            _ => None,
        };
        for (&branch, is_then) in children[index + 1..].iter().zip([true, false, false]) {
            let is_dead = truth == Some(!is_then);
            let context =
                if is_dead { EvaluationContext::Dead } else { EvaluationContext::Evaluated };
            self.with_region(Statement::EnterBranch, scope, |this| {
                this.visit_statement(branch, scope.with_context(context))
            });
        }
    }

    fn visit_loop(&mut self, statement: Entity<'tu>, mut scope: Scope) {
        scope.surroundings.enclosing_loop.get_or_insert(self.loop_count);
        self.loop_count += 1;
        let children = statement.get_children();
        let is_condition = |&child: &Entity| self.may_be_condition(child);
        // libclang omits the empty parts of a `for`, so in C its condition cannot be identified.
        let condition_index = match statement.get_kind() {
            Kind::DoStmt => children.iter().rposition(is_condition),
            Kind::ForStmt if children.len() == 4 => is_condition(&children[1]).then_some(1),
            Kind::ForStmt if !self.language.is_cxx() => None,
            _ => children.iter().position(is_condition),
        };
        let is_for = statement.get_kind() == Kind::ForStmt;
        let first_index = condition_index.filter(|_| is_for).unwrap_or(0);
        children[..first_index].iter().for_each(|&child| self.visit_statement(child, scope));
        self.with_region(Statement::EnterLoop, scope, |this| {
            for (index, &child) in children.iter().enumerate().skip(first_index) {
                if Some(index) == condition_index {
                    let role = if statement.get_kind() == Kind::DoStmt {
                        Role::Other
                    } else {
                        Role::LoopCondition
                    };
                    this.visit_full_expression(child, Usage::Condition, scope.with_role(role));
                } else if is_for && condition_index.is_some() && index + 1 < children.len() {
                    this.visit_statement(child, scope.with_role(Role::LoopIncrement));
                } else {
                    this.visit_statement(child, scope);
                }
            }
        });
    }

    fn may_be_condition(&self, entity: Entity) -> bool {
        let is_bool = |ty: clang::Type| ty.get_canonical_type().get_kind() == TypeKind::Bool;
        entity.is_expression()
            && (!self.language.is_cxx() || entity.get_type().is_some_and(is_bool))
    }
}

fn is_jump(statement: Entity) -> bool {
    matches!(
        statement.get_kind(),
        Kind::ReturnStmt | Kind::BreakStmt | Kind::ContinueStmt | Kind::GotoStmt
    )
}

//! The storage of expressions and declarations.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::declaration::{Declaration, DeclarationId, TypeOrigin};
use super::expr::{Expr, ExprId, ExprInfo, ExprKind, ExprList, StringId, StringToken};
use super::function::{FormatAttribute, FunctionDecl, FunctionId};
use super::types::TypeId;
use crate::promote::{Constant, Operand};
use crate::types::Type;

/// The storage behind a [`Tree`](super::Tree).
#[derive(Debug, Default)]
pub(crate) struct Arena {
    pub nodes: Vec<Expr>,
    pub constants: Vec<Constant>,
    pub lists: Vec<ExprId>,
    /// Sorted by expression.
    pub type_origins: Vec<(ExprId, TypeOrigin)>,
    /// Each floating value that initializes a variable or a member, sorted.
    pub initializations: Vec<(ExprId, DeclarationId)>,
    /// Each pointer that is converted implicitly, and the type that it becomes.
    pub pointer_conversions: Vec<(ExprId, TypeId)>,
    // These outlive an expression, since declarations refer to them.
    pub declarations: Vec<Declaration>,
    pub functions: Vec<FunctionDecl>,
    /// The parameters of each [`Prototype`].
    pub parameters: Vec<DeclarationId>,
    pub string_pieces: Vec<StringToken>,
    /// The `format` attributes of function pointers, by the function type of their declaration.
    pub pointer_formats: FxHashMap<TypeId, FormatAttribute>,
}

impl Arena {
    pub fn clear_expressions(&mut self) {
        self.nodes.clear();
        self.constants.clear();
        self.lists.clear();
        self.type_origins.clear();
        self.initializations.clear();
        self.pointer_conversions.clear();
    }

    pub fn clear(&mut self) {
        self.clear_expressions();
        self.declarations.clear();
        self.functions.clear();
        self.parameters.clear();
        self.string_pieces.clear();
        self.pointer_formats.clear();
    }

    pub fn string(&self, id: ExprId) -> Option<StringId> {
        match self[self.ignore_parens(id)].kind {
            ExprKind::String(string) => Some(string),
            ExprKind::Variable { string, .. } => string,
            _ => None,
        }
    }

    #[inline]
    pub fn constant(&self, id: ExprId) -> Option<Constant> {
        self[id].info.constant.map(|index| self.constants[index as usize])
    }

    /// The value that an implicit conversion of a bare literal to a floating type starts from, if
    /// that is not its own.
    pub fn unrounded(&self, id: ExprId) -> Option<Constant> {
        let Expr { kind: ExprKind::NumericLiteral { .. }, info, .. } = &self[id] else {
            return None;
        };
        info.constant.filter(|_| info.has_unrounded).map(|own| self.constants[own as usize + 1])
    }

    pub fn list(&self, list: ExprList) -> &[ExprId] {
        &self.lists[list.start as usize..list.end as usize]
    }

    pub fn pieces(&self, string: StringId) -> &[StringToken] {
        &self.string_pieces[string.start as usize..string.end as usize]
    }

    pub fn ignore_parens(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::Parentheses(inner) | ExprKind::GenericSelection(inner) = self[id].kind {
            id = inner;
        }
        id
    }

    /// The expression as an operand of type `ty`: with its value and its width as a bit-field.
    #[inline]
    pub fn operand(&self, id: ExprId, ty: Type) -> Operand {
        let ExprInfo { bit_width, is_literal, .. } = self[id].info;
        Operand { ty, constant: self.constant(id), bit_width, is_literal }
    }
}

impl Index<ExprId> for Arena {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.nodes[id.index()]
    }
}

impl Index<FunctionId> for Arena {
    type Output = FunctionDecl;

    fn index(&self, id: FunctionId) -> &FunctionDecl {
        &self.functions[id.0 as usize]
    }
}

impl Index<DeclarationId> for Arena {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        &self.declarations[id.0 as usize]
    }
}

impl IndexMut<FunctionId> for Arena {
    fn index_mut(&mut self, id: FunctionId) -> &mut FunctionDecl {
        &mut self.functions[id.0 as usize]
    }
}

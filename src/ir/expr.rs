//! The nodes of a [`Tree`](super::Tree).

use super::function::FunctionId;
use crate::format::Format;
use crate::ir::{declaration::DeclarationId, types::TypeId};
use crate::promote::{Conversion, Op, Rule, UnaryOp};
use crate::source::{Location, PragmaState, Symbol};
use crate::value::Flags;

/// Names an [`Expr`] of one tree. An operand's id is lower than its operator's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(pub(crate) u32);

impl ExprId {
    /// The index in the tree, for tables that a client keeps beside it.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A run of expressions; [`Tree::list`](super::Tree::list) gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExprList {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// A run of adjacent string tokens; [`Tree::string`](super::Tree::string) gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringId {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// One token of a string literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringToken {
    /// Its spelling, with its prefix and quotes.
    pub symbol: Symbol,
    /// Its location.
    pub location: Location,
}

/// A typed expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// What it does, and to which operands.
    pub kind: ExprKind,
    /// Its type, before an array or function decays. Poison where that is not known.
    pub ty: TypeId,
    /// Where Clang's caret points: an operator, a member's name, otherwise the start.
    pub location: Location,
    /// Its first token.
    pub start: Location,
    /// Its last token.
    pub end: Location,
    /// Whether it can run.
    pub evaluation_context: EvaluationContext,
    /// The pragmas in force at its last token.
    pub pragmas: PragmaState,
    pub(crate) info: ExprInfo,
}

/// What typing knows of an expression besides its type. Parentheses keep it; operators do not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExprInfo {
    /// The index of its value among the arena's constants.
    pub constant: Option<u32>,
    pub value_category: ValueCategory,
    pub bit_width: Option<u16>,
    pub is_literal: bool,
    /// Whether the next constant after its own is the literal before it was rounded to `float`.
    pub has_unrounded: bool,
    /// Whether code that the tree does not show may depend on its type.
    pub is_type_exposed: bool,
}

/// Whether an expression can run. Where several apply, the later variant wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum EvaluationContext {
    /// It may run.
    #[default]
    Evaluated,
    /// The compiler computes it: it initializes a static object, or must be constant.
    ConstantEvaluated,
    /// It follows a jump, or a constant rules it out through `if`, `&&` or `||`.
    Dead,
    /// It is in a branch of `?:` that a constant condition rules out.
    UnreachableBranch,
    /// It is an operand of `sizeof`, `typeof`, `_Alignof` or `asm`, controls a `_Generic`, or is a
    /// part of a type, as an array's length is. Clang warns of no conversion there.
    Unevaluated,
    /// It is a branch that `_Generic` or `__builtin_choose_expr` drops.
    Discarded,
}

/// Why a value is converted without a cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "clang", derive(serde::Serialize, serde::Deserialize))]
pub enum ConversionContext {
    /// It is an operand of a unary, binary or compound assignment operator.
    Operand,
    /// It is the second or third operand of `?:`.
    ConditionalBranch,
    /// It is the right side of `=`.
    Assignment,
    /// It initializes an object, or an element or member of one.
    Initializer,
    /// It is an argument that has a parameter in a prototype.
    Argument,
    /// It is a variadic argument, or an argument of a function without a prototype.
    Variadic,
    /// It is returned.
    Return,
    /// It is tested against zero. Only floating operands get a node for this.
    Condition,
}

/// The object that an expression designates, as far as folding cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ValueCategory {
    /// None: the expression is not an lvalue.
    #[default]
    Value,
    /// An object of which nothing more is known.
    Object,
    /// The object at a constant address, as in a hand-written `offsetof`.
    Address(u32),
    /// A part of a constant aggregate whose bytes are known.
    Image { image: u32, offset: u32 },
}

/// What an expression does.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
#[non_exhaustive]
pub enum ExprKind {
    /// An integer or floating literal, with the flags that rounding it raised.
    NumericLiteral { spelling: Symbol, flags: Flags, rule: Rule },
    /// A character constant.
    Character,
    /// A string literal.
    String(StringId),
    /// An object's name, with the literal that it contains if it is a constant string.
    Variable { declaration: DeclarationId, string: Option<StringId> },
    /// An enumeration constant.
    Enumerator(DeclarationId),
    /// A function's name.
    Function(FunctionId),
    /// `(operand)`.
    Parentheses(ExprId),
    /// The branch that `_Generic` or `__builtin_choose_expr` chose, or the operand of `__extension__`.
    GenericSelection(ExprId),
    /// An implicit conversion between arithmetic types. `context` is the token that causes it:
    /// the operator, the call's start, the declared name, the list's `{`, or `return`.
    Conversion {
        operand: ExprId,
        conversion: Conversion,
        reason: ConversionContext,
        context: Location,
    },
    /// An explicit cast, with its conversion if both types are arithmetic.
    Cast { operand: ExprId, conversion: Option<Conversion> },
    /// `+ - ~ !`, `__real__` or `__imag__`. `rule` is absent unless the operand is arithmetic.
    Unary { op: UnaryOp, operand: ExprId, evaluation: Option<Format>, rule: Option<Rule> },
    /// A binary operator. `rule` is absent unless both operands are arithmetic.
    Binary { op: Op, left: ExprId, right: ExprId, evaluation: Option<Format>, rule: Option<Rule> },
    /// `target = value`.
    Assign { target: ExprId, value: ExprId },
    /// `target op= value`. If both are arithmetic, `widening` takes the target to the type of the
    /// computation; neither that nor the way back has a node.
    CompoundAssign {
        op: Op,
        target: ExprId,
        value: ExprId,
        widening: Option<Conversion>,
        evaluation: Option<Format>,
    },
    /// `++` (as [`Op::Add`]) or `--` (as [`Op::Sub`]), before or after its operand.
    Increment { op: Op, operand: ExprId },
    /// `condition ? then : otherwise`. In GNU's `a ?: b`, `then` stands for `a`'s value.
    /// `context` is as for a conversion if the value is taken without one, and else the start.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        rule: Option<Rule>,
        context: Location,
    },
    /// `left, right`.
    Comma { left: ExprId, right: ExprId },
    /// A call.
    Call { callee: ExprId, arguments: ExprList },
    /// `base.name` or `base->name`, or a swizzle, which has no declaration.
    Member {
        base: ExprId,
        name: Symbol,
        declaration: Option<DeclarationId>,
        bit_width: Option<u16>,
    },
    /// `base[index]`.
    Subscript { base: ExprId, index: ExprId },
    /// `*operand`.
    Dereference(ExprId),
    /// `&operand`.
    AddressOf(ExprId),
    /// `({ … })`, with the expression that gives its value. Its other statements are roots.
    StmtExpr(Option<ExprId>),
    /// `sizeof`, `_Alignof` or an inferred type: it observes its operand's type, if it has one.
    TypeTrait(Option<ExprId>),
    /// `va_arg(list, type)`, with the first token of the type's name.
    VaArg { list: ExprId, type_name: Location },
    /// Anything else, such as a vector or compound literal or an undeclared name.
    Other(ExprList),
}

impl ExprKind {
    /// The operands that have a field of their own, then those in a list.
    pub(super) fn operands(&self) -> ([Option<ExprId>; 3], ExprList) {
        let fixed = match *self {
            Self::NumericLiteral { .. }
            | Self::Character
            | Self::String(_)
            | Self::Variable { .. }
            | Self::Enumerator(_)
            | Self::Function(_) => [None; 3],
            Self::Parentheses(operand)
            | Self::GenericSelection(operand)
            | Self::Conversion { operand, .. }
            | Self::Cast { operand, .. }
            | Self::Unary { operand, .. }
            | Self::Increment { operand, .. }
            | Self::Member { base: operand, .. }
            | Self::VaArg { list: operand, .. }
            | Self::Dereference(operand)
            | Self::AddressOf(operand) => [Some(operand), None, None],
            Self::StmtExpr(operand) | Self::TypeTrait(operand) => [operand, None, None],
            Self::Binary { left, right, .. }
            | Self::Comma { left, right }
            | Self::Assign { target: left, value: right }
            | Self::CompoundAssign { target: left, value: right, .. }
            | Self::Subscript { base: left, index: right } => [Some(left), Some(right), None],
            Self::Conditional { condition, then, otherwise, .. } => {
                [Some(condition), Some(then), Some(otherwise)]
            }
            Self::Call { callee, arguments } => return ([Some(callee), None, None], arguments),
            Self::Other(list) => return ([None; 3], list),
        };
        (fixed, ExprList::default())
    }
}

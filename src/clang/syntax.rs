//! A translation unit as a worker process sends it: plain data, in which indices replace cursors.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::ir::{ConversionContext, DeclarationKind, EvaluationContext};
use crate::promote::{Op, UnaryOp};
use crate::types::{Integer, Type};

/// An index into [`Preprocessing::files`].
pub type FileIndex = usize;
/// An index into [`Preprocessing::macros`].
pub type MacroIndex = usize;
/// An index into [`Unit::declarations`].
pub type DeclarationIndex = usize;
/// An index into [`Unit::functions`].
pub type FunctionIndex = usize;

#[derive(Default, Serialize, Deserialize)]
pub struct Unit {
    pub preprocessing: Preprocessing,
    pub declarations: Vec<Declaration>,
    pub functions: Vec<Function>,
    pub references: Vec<Reference>,
    pub statements: Vec<Statement>,
    pub errors: Vec<(Option<Position>, String)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub file: FileIndex,
    pub offset: u32,
}

/// The location of a token.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    /// Where Clang reports it: for a token of a macro's body, at the outermost macro's name.
    pub position: Position,
    /// Where it is written. `None` if it is pasted, predefined or from the command line.
    pub spelling: Option<Position>,
}

impl Token {
    pub fn is_from_macro(self) -> bool {
        self.spelling != Some(self.position)
    }
}

/// What the preprocessor did outside system headers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Preprocessing {
    /// The first is the main file.
    pub files: Vec<File>,
    /// The headers that are read before the main file.
    pub forced_headers: Vec<FileIndex>,
    pub inclusions: Vec<(Position, FileIndex)>,
    /// The start and the end offset of each skipped group.
    pub skipped_ranges: Vec<(Position, u32)>,
    pub macros: Vec<Macro>,
    /// Those in system headers are listed only for a macro that other code defines.
    pub macro_calls: Vec<MacroCall>,
    /// How many of `macro_calls` belong to the unit of the precompiled header.
    pub inherited_call_count: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    pub path: PathBuf,
    pub is_system: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Macro {
    /// The position of the name in the `#define`, and the offset of the body's end.
    pub extent: Option<(Position, u32)>,
    pub name: String,
    /// The macros that the body names, each with the offset of its name.
    pub uses: Vec<(u32, MacroIndex)>,
    pub is_function_like: bool,
    /// Whether the body contains `##`, or outside a system header `#`.
    pub has_operator: bool,
    /// Whether the body contains `_Pragma`.
    pub has_pragma: bool,
}

/// A use of a macro whose name is not in another macro's body.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct MacroCall {
    pub start: Position,
    pub end: u32,
    pub definition: MacroIndex,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct QualifiedType {
    pub kind: TypeKind,
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeKind {
    Void,
    Arithmetic(Type),
    Enum(String, Integer),
    Record(String),
    Typedef(DeclarationIndex, Box<QualifiedType>),
    Pointer(Box<QualifiedType>),
    Array(Box<QualifiedType>, Option<u64>),
    Opaque,
}

impl From<TypeKind> for QualifiedType {
    fn from(kind: TypeKind) -> Self {
        Self { kind, is_const: false, is_volatile: false }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Declaration {
    pub kind: DeclarationKind,
    /// Whether it is a typedef with the attribute of this name.
    pub may_alias: bool,
    pub name: String,
    pub token: Token,
    pub specifier: Option<Specifier>,
    /// The literal in a constant string, as in [`ExpressionKind::String`], with its start and end.
    pub string: Option<(String, Token, Position)>,
}

/// Where a declaration or a cast spells its type, without pointers, references and arrays.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Specifier {
    /// With keywords, if at all. The token is the start of the declaration or the cast.
    Builtin(Token),
    Tag(Token),
    Typedef(Token, DeclarationIndex),
}

/// A function, or a class, which stands for the code that its constructors imply.
#[derive(Default, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// Absent unless a reported expression calls the function or is in it.
    pub details: Option<FunctionDetails>,
    /// Whether it is emitted even if nothing refers to it.
    pub is_exported: bool,
    pub device_role: Option<DeviceRole>,
}

/// Why a function is emitted for a device even if nothing refers to it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeviceRole {
    Kernel,
    /// A device function that other files may call.
    Exported,
}

#[derive(Serialize, Deserialize)]
pub struct FunctionDetails {
    /// Its definition, if the unit has that.
    pub declaration: DeclarationIndex,
    /// Empty unless a parameter has a floating type.
    pub parameter_declarations: Vec<DeclarationIndex>,
    pub result: QualifiedType,
    pub parameters: Vec<QualifiedType>,
    pub is_variadic: bool,
    /// Whether its name means what it does in the C library.
    pub is_library: bool,
    /// Whether it is a member of `std::numeric_limits`.
    pub is_numeric_limit: bool,
    /// Whether its name with the suffix `f` is a function of the C library, and of no other code.
    pub has_float_variant: bool,
    /// The archetype and the two argument numbers of a `format` attribute, not counting `this`.
    pub format: Option<(String, u16, u16)>,
    pub instantiation: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub caller: Option<FunctionIndex>,
    pub callee: FunctionIndex,
    pub enclosing_loop: Option<u32>,
}

/// The full expressions in order, between the boundaries of the regions that contain them.
#[derive(Serialize, Deserialize)]
pub enum Statement {
    Expression(FullExpression),
    EnterFunction,
    EnterBranch,
    EnterLoop,
    Leave,
    Label,
}

/// How a statement uses a full expression.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Other,
    IfCondition,
    LoopCondition,
    LoopIncrement,
}

/// The surroundings of a full expression.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Surroundings {
    pub function: Option<FunctionIndex>,
    pub enclosing_loop: Option<u32>,
    pub initialized_object: Option<DeclarationIndex>,
    /// The variable or member that it initializes, in whole or in part.
    pub initialized: Option<DeclarationIndex>,
    pub role: Role,
    pub context: EvaluationContext,
    /// Whether it is in a template or an instantiation of one.
    pub is_in_template: bool,
}

#[derive(Serialize, Deserialize)]
pub struct FullExpression {
    pub surroundings: Surroundings,
    /// In postfix order: each node takes its operands from a stack.
    pub nodes: Vec<Node>,
}

#[derive(Serialize, Deserialize)]
pub enum Node {
    Expression(Expression),
    /// Converts one operand as if by assignment.
    Convert {
        to: QualifiedType,
        reason: ConversionContext,
        context: Token,
    },
    /// Tests one operand against zero.
    Test {
        context: Token,
    },
    /// Marks one operand's type as visible to overload resolution or deduction.
    ExposeType,
    /// Binds a reference that is not `const` to one operand.
    Bind,
    /// Makes one operand a root of the tree, as the object of a member call is.
    Detach,
}

/// An expression as it is written. Its operands have no implicit conversions.
#[derive(Serialize, Deserialize)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub ty: QualifiedType,
    pub start: Token,
    /// Where Clang points, if that is known and is not the start.
    pub caret: Option<Token>,
    /// Just past the last token.
    pub end: Position,
    /// The value that libclang computes, for a kind that `promote` does not fold.
    pub value: Option<Number>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Number {
    Integer(i128),
    /// The bits of a binary64 value.
    Real(u64),
}

#[derive(Serialize, Deserialize)]
pub enum ExpressionKind {
    Number(String),
    Character,
    /// The text after concatenation, with its prefix and quotes.
    String(String),
    Variable(DeclarationIndex),
    Enumerator(DeclarationIndex),
    Function(FunctionIndex),
    Parentheses,
    Selection,
    Cast(Option<Specifier>),
    /// A cast of an lvalue to a reference to another arithmetic type.
    ReferenceCast,
    VaArg,
    Unary(UnaryOp),
    Increment(Op),
    Dereference,
    AddressOf,
    Binary(Op),
    Assign,
    CompoundAssign(Op),
    Comma,
    Conditional,
    Subscript,
    Member {
        declaration: DeclarationIndex,
        bit_width: Option<u16>,
    },
    Call {
        argument_count: usize,
    },
    TypeTrait {
        has_operand: bool,
    },
    Other {
        operand_count: usize,
    },
}

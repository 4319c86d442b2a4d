//! The keywords of each dialect.

use crate::dialect::{Dialect, Language};
use crate::ir::{Qualifiers, RecordKind};
use crate::promote::UnaryOp;
use crate::source::TokenKind;
use crate::types::{Integer, Real};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Specifier(Specifier),
    /// `__extension__`, which may start a declaration or an expression.
    Extension,
    StaticAssert,
    Asm,
    Using,
    Namespace,
    /// C++'s `and`, `not` and related keywords.
    Punctuator(TokenKind),
    Statement(Statement),
    Operator(Operator),
}

/// A keyword that starts a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specifier {
    Storage(StorageClass),
    Constexpr,
    Inline,
    /// `auto` and `__auto_type`.
    Auto,
    Const,
    Volatile,
    /// A qualifier or function specifier that changes no value: `restrict`, `_Noreturn`, `__global`.
    Ignored,
    Atomic,
    Attribute,
    Declspec,
    Alignas,
    TypeKeyword(TypeKeyword),
    BitInt,
    Tag(RecordKind),
    Typeof,
    TypeofUnqual,
    /// HLSL's `vector<T, N>`.
    Vector,
}

impl Specifier {
    pub fn qualifiers(self) -> Option<Qualifiers> {
        match self {
            Self::Const => Some(Qualifiers::CONST),
            Self::Volatile => Some(Qualifiers::VOLATILE),
            Self::Atomic => Some(Qualifiers::ATOMIC),
            Self::Ignored | Self::Inline => Some(Qualifiers::default()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StorageClass {
    #[default]
    Unspecified,
    Typedef,
    Extern,
    Static,
}

/// A keyword that is a part of a basic type's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKeyword {
    Void,
    Integer(Integer),
    Real(Real),
    Short,
    Long,
    /// Microsoft's `__int64`.
    LongLong,
    Signed,
    Unsigned,
    Complex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    If,
    Else,
    Switch,
    Case,
    Default,
    While,
    Do,
    For,
    Goto,
    /// `break` and `continue`.
    BreakOrContinue,
    Return,
    /// `__label__`.
    LocalLabel,
}

/// A keyword that starts an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    TypeTrait(TypeTrait),
    Part(UnaryOp),
    Generic,
    ChooseExpr,
    TypesCompatible,
    Offsetof,
    /// `f(expression, type)`: the vector conversions.
    Reinterpret,
    VaArg,
    BitCast,
    StaticCast,
    /// `reinterpret_cast` and `const_cast`.
    PointerCast,
    FunctionName,
    /// `__builtin_available`, which tests the version of an Apple system.
    Available,
    BoolLiteral(bool),
    Nullptr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTrait {
    Size,
    Align,
    PreferredAlign,
    /// `_Countof`.
    Length,
    /// OpenCL's `vec_step`.
    Lanes,
}

const fn specifier(specifier: Specifier) -> Keyword {
    Keyword::Specifier(specifier)
}

const fn type_keyword(type_keyword: TypeKeyword) -> Keyword {
    specifier(Specifier::TypeKeyword(type_keyword))
}

const fn integer(integer: Integer) -> Keyword {
    type_keyword(TypeKeyword::Integer(integer))
}

const fn type_trait(type_trait: TypeTrait) -> Keyword {
    Keyword::Operator(Operator::TypeTrait(type_trait))
}

/// A keyword and its spellings, separated by spaces.
type Row = (Keyword, &'static str);

const INLINE: Keyword = specifier(Specifier::Inline);
const IGNORED: Keyword = specifier(Specifier::Ignored);

#[rustfmt::skip]
const COMMON: &[Row] = &[
    (specifier(Specifier::Storage(StorageClass::Typedef)), "typedef"),
    (specifier(Specifier::Storage(StorageClass::Extern)), "extern __private_extern__"),
    (specifier(Specifier::Storage(StorageClass::Static)), "static"),
    (specifier(Specifier::Auto), "auto __auto_type"),
    (specifier(Specifier::Const), "const __const __const__"),
    (specifier(Specifier::Volatile), "volatile __volatile __volatile__"),
    (INLINE, "__inline __inline__"),
    (IGNORED, "register _Thread_local __thread _Noreturn __restrict __restrict__"),
    (IGNORED, "_Nonnull _Nullable _Nullable_result _Null_unspecified"),
    (IGNORED, "__cdecl __stdcall __fastcall __thiscall __vectorcall __regcall __pascal"),
    (IGNORED, "__flash __flash1 __flash2 __flash3 __flash4 __flash5 __memx __seg_fs __seg_gs"),
    (specifier(Specifier::Atomic), "_Atomic"),
    (specifier(Specifier::Attribute), "__attribute__ __attribute"),
    (specifier(Specifier::Declspec), "__declspec"),
    (specifier(Specifier::Alignas), "_Alignas"),
    (specifier(Specifier::BitInt), "_BitInt _ExtInt"),
    (specifier(Specifier::Tag(RecordKind::Struct)), "struct"),
    (specifier(Specifier::Tag(RecordKind::Union)), "union"),
    (specifier(Specifier::Tag(RecordKind::Enum)), "enum"),
    (specifier(Specifier::Typeof), "__typeof __typeof__"),
    (specifier(Specifier::TypeofUnqual), "__typeof_unqual __typeof_unqual__"),
    (type_keyword(TypeKeyword::Void), "void"),
    (type_keyword(TypeKeyword::Short), "short"),
    (type_keyword(TypeKeyword::Long), "long"),
    (type_keyword(TypeKeyword::Signed), "signed __signed __signed__"),
    (type_keyword(TypeKeyword::Unsigned), "unsigned"),
    (type_keyword(TypeKeyword::Complex), "_Complex __complex __complex__"),
    (type_keyword(TypeKeyword::Real(Real::Float)), "float"),
    (type_keyword(TypeKeyword::Real(Real::Double)), "double"),
    (type_keyword(TypeKeyword::Real(Real::Float16)), "_Float16"),
    (type_keyword(TypeKeyword::Real(Real::Fp16)), "__fp16"),
    (type_keyword(TypeKeyword::Real(Real::BFloat16)), "__bf16"),
    (type_keyword(TypeKeyword::Real(Real::GnuFloat128)), "__float128"),
    (type_keyword(TypeKeyword::Real(Real::Ibm128)), "__ibm128"),
    (integer(Integer::Bool), "_Bool"),
    (integer(Integer::Char), "char"),
    (integer(Integer::Int), "int"),
    (integer(Integer::Int128), "__int128"),
    (Keyword::Extension, "__extension__"),
    (Keyword::StaticAssert, "_Static_assert"),
    (Keyword::Asm, "__asm __asm__"),
    (Keyword::Statement(Statement::If), "if"),
    (Keyword::Statement(Statement::Else), "else"),
    (Keyword::Statement(Statement::Switch), "switch"),
    (Keyword::Statement(Statement::Case), "case"),
    (Keyword::Statement(Statement::Default), "default"),
    (Keyword::Statement(Statement::While), "while"),
    (Keyword::Statement(Statement::Do), "do"),
    (Keyword::Statement(Statement::For), "for"),
    (Keyword::Statement(Statement::Goto), "goto"),
    (Keyword::Statement(Statement::BreakOrContinue), "break continue"),
    (Keyword::Statement(Statement::Return), "return"),
    (Keyword::Statement(Statement::LocalLabel), "__label__"),
    (type_trait(TypeTrait::Size), "sizeof"),
    (type_trait(TypeTrait::Align), "_Alignof"),
    (type_trait(TypeTrait::PreferredAlign), "__alignof __alignof__"),
    (type_trait(TypeTrait::Length), "_Countof"),
    (Keyword::Operator(Operator::Part(UnaryOp::Real)), "__real __real__"),
    (Keyword::Operator(Operator::Part(UnaryOp::Imag)), "__imag __imag__"),
    (Keyword::Operator(Operator::Generic), "_Generic"),
    (Keyword::Operator(Operator::ChooseExpr), "__builtin_choose_expr"),
    (Keyword::Operator(Operator::TypesCompatible), "__builtin_types_compatible_p"),
    (Keyword::Operator(Operator::Offsetof), "__builtin_offsetof"),
    (Keyword::Operator(Operator::Reinterpret), "__builtin_convertvector __builtin_astype"),
    (Keyword::Operator(Operator::VaArg), "__builtin_va_arg"),
    (Keyword::Operator(Operator::Available), "__builtin_available"),
    (Keyword::Operator(Operator::BitCast), "__builtin_bit_cast"),
    (Keyword::Operator(Operator::FunctionName), "__func__ __FUNCTION__ __PRETTY_FUNCTION__"),
];

const SINCE_C23: &[Row] = &[
    (specifier(Specifier::Constexpr), "constexpr"),
    (specifier(Specifier::Alignas), "alignas"),
    (specifier(Specifier::TypeofUnqual), "typeof_unqual"),
    (IGNORED, "thread_local"),
    (Keyword::StaticAssert, "static_assert"),
    (type_trait(TypeTrait::Align), "alignof"),
    (Keyword::Operator(Operator::Nullptr), "nullptr"),
];

const BOOL_KEYWORDS: &[Row] = &[
    (integer(Integer::Bool), "bool"),
    (Keyword::Operator(Operator::BoolLiteral(true)), "true"),
    (Keyword::Operator(Operator::BoolLiteral(false)), "false"),
];

const MICROSOFT: &[Row] = &[
    (integer(Integer::Char), "__int8"),
    (type_keyword(TypeKeyword::Short), "__int16"),
    (integer(Integer::Int), "__int32"),
    (type_keyword(TypeKeyword::LongLong), "__int64"),
    (
        IGNORED,
        "__forceinline _inline _cdecl _stdcall __unaligned __ptr32 __ptr64 __w64 __sptr __uptr",
    ),
    (Keyword::StaticAssert, "static_assert"),
];

const CXX: &[Row] = &[
    (integer(Integer::WChar), "wchar_t"),
    (integer(Integer::Char8), "char8_t"),
    (integer(Integer::Char16), "char16_t"),
    (integer(Integer::Char32), "char32_t"),
    (specifier(Specifier::Typeof), "decltype"),
    (Keyword::Operator(Operator::StaticCast), "static_cast"),
    (Keyword::Operator(Operator::PointerCast), "reinterpret_cast const_cast"),
    (IGNORED, "constinit"),
    (Keyword::Using, "using"),
    (Keyword::Namespace, "namespace"),
];

const OPERATOR_NAMES: &[Row] = &[
    (Keyword::Punctuator(TokenKind::AmpAmp), "and"),
    (Keyword::Punctuator(TokenKind::PipePipe), "or"),
    (Keyword::Punctuator(TokenKind::Bang), "not"),
    (Keyword::Punctuator(TokenKind::BangEq), "not_eq"),
    (Keyword::Punctuator(TokenKind::Amp), "bitand"),
    (Keyword::Punctuator(TokenKind::Pipe), "bitor"),
    (Keyword::Punctuator(TokenKind::Caret), "xor"),
    (Keyword::Punctuator(TokenKind::Tilde), "compl"),
    (Keyword::Punctuator(TokenKind::AmpEq), "and_eq"),
    (Keyword::Punctuator(TokenKind::PipeEq), "or_eq"),
    (Keyword::Punctuator(TokenKind::CaretEq), "xor_eq"),
];

const OPENCL: &[Row] = &[
    (IGNORED, "__kernel kernel __global global __local local __private private __generic"),
    (IGNORED, "__read_only read_only __write_only write_only __read_write read_write"),
    (specifier(Specifier::Const), "__constant constant"),
    (type_trait(TypeTrait::Lanes), "vec_step"),
];

/// Each keyword of `dialect` with one of its spellings.
pub fn keywords(dialect: &Dialect) -> impl Iterator<Item = (&'static str, Keyword)> {
    let (language, standard) = (dialect.language(), dialect.standard());
    let is_cxx = matches!(language, Language::Cxx | Language::Hlsl);
    let is_c23 = is_cxx || standard.year >= 2023;
    let groups: [(bool, &[Row]); 13] = [
        (true, COMMON),
        (is_c23, SINCE_C23),
        (is_c23 || language == Language::OpenCl, BOOL_KEYWORDS),
        (dialect.options().ms_extensions, MICROSOFT),
        (is_cxx, CXX),
        (language == Language::Cxx, OPERATOR_NAMES),
        (language == Language::OpenCl, OPENCL),
        (language == Language::Hlsl, &[(const { specifier(Specifier::Vector) }, "vector")]),
        (
            matches!(language, Language::OpenCl | Language::Hlsl),
            &[(const { type_keyword(TypeKeyword::Real(Real::Half)) }, "half")],
        ),
        (standard.gnu || standard.year >= 1999, &[(INLINE, "inline")]),
        (!is_cxx && standard.year >= 1999, &[(IGNORED, "restrict")]),
        (
            standard.gnu || (is_c23 && !is_cxx),
            &[(const { specifier(Specifier::Typeof) }, "typeof")],
        ),
        (standard.gnu || is_cxx, &[(Keyword::Asm, "asm")]),
    ];
    let rows = groups.into_iter().filter(|group| group.0).flat_map(|group| group.1);
    // Where the compiler does not support these, C libraries declare them as typedefs.
    let optional = [
        Real::Float32,
        Real::Float64,
        Real::Float128,
        Real::Float32x,
        Real::Float64x,
        Real::Float80,
    ];
    let reals = optional.into_iter().filter(|&real| dialect.has_real_type(real));
    rows.flat_map(|&(keyword, names)| names.split(' ').map(move |name| (name, keyword)))
        .chain(reals.map(|real| (real.name(), type_keyword(TypeKeyword::Real(real)))))
}

//! Why a fix is unsafe, or why there is none.

use std::fmt;
use std::sync::Arc;

use super::FilePosition;

macro_rules! fix_reason_kinds {
    (unsafe { $($unsafe:ident $unsafe_text:literal)* } blocking { $($blocking:ident $blocking_text:literal)* }) => {
        /// The kind of a [`FixReason`]. In each text, `{}` stands for the reason's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum FixReasonKind {
            $(#[doc = concat!("Unsafe: ", $unsafe_text, ".")] $unsafe,)*
            $(#[doc = concat!("No fix: ", $blocking_text, ".")] $blocking,)*
        }

        impl FixReasonKind {
            /// Whether the reason prevents the edit. Otherwise it makes the edit unsafe.
            pub const fn is_blocking(self) -> bool {
                matches!(self, $(Self::$blocking)|*)
            }

            const fn template(self) -> &'static str {
                match self {
                    $(Self::$unsafe => $unsafe_text,)*
                    $(Self::$blocking => $blocking_text,)*
                }
            }
        }
    };
}

// Where several reasons apply, the last in this list is reported.
fix_reason_kinds! {
    unsafe {
        UnknownType "a type in the expression is not spelled in a declaration"
        NameLookup "in another build, name lookup can find another `{}`"
        MissingHeader "a missing header can redefine the types"
        Directive "a preprocessor directive can change the expression or its destination"
        Includer "`{}` is declared by an including file or by the command line"
        ConditionalDeclaration "the declaration of `{}` is conditional"
        Typedef "the typedef `{}` can differ in another build"
        Macro "the macro `{}` can differ in another build"
        MacroBody "the edit is in the macro `{}`, which unchecked code can use"
        Contraction "the compiler can contract a product and a sum differently after the edit"
        FloatOptions "an option, pragma or attribute permits results that differ from IEEE 754"
        Rounding "rounding can change"
        MacroCast "`{}` is cast, because its definition must remain `double` for other code"
        Behavior "the edit changes what the program computes"
        Output "the printed or scanned text changes"
    }
    blocking {
        NoEdit "no edit of a literal, a function name or a directive removes the finding"
        DoubleResult "the result is used as a `double`, and no `float` is widened"
        KeptDouble "the value is kept as a `double`"
        Accumulator "`{}` accumulates a value in `double`"
        DoubleVariable "`{}` is used or declared in a way that needs `double`"
        DoubleOperand "another operand is wider than `float`"
        WideInteger "an integer operand has more than 32 bits, and `float` keeps 24"
        OutOfRange "a constant could overflow or underflow in `float`"
        TypeObserved "the type of the expression is observed"
        TypeExposed "an overload, a deduced type, a template or a macro may depend on the type"
        NoFloatFunction "`{}` has no equivalent for `float`"
        NotEditable "a token is in a system header, on the command line or across a line splice"
        MacroOperator "a macro applies `#` or `##` to the token"
        ReadOnlyFile "the edit is in an excluded file or a system header"
        ConflictingEdits "two uses need different edits"
        Suppressed "a comment or a pragma suppresses a finding in the same expression"
        IntegerConstant "the value of an integer constant would change"
        UncheckedMacroUse "the macro `{}` is used in code that was not checked"
        UserFunction "the program declares its own version of `{}`"
        UndeclaredFunction "the target's headers may not declare `{}`"
        UnsupportedDirective "the target's C library may not support `{}`"
        ConditionalConstant "in another build, `{}` may not be a floating constant"
        ConditionalMacro "a conditional selects the macro `{}`, so another build may not compile"
        ConditionalType "a conditional selects the type of `{}`, so another build could lose precision"
    }
}

/// Why a fix is unsafe, or why there is none. `Display` gives a sentence without the location.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct FixReason {
    /// The kind of reason.
    pub kind: FixReasonKind,
    /// The identifier or directive that the reason is about, if any.
    pub name: Option<Arc<str>>,
    /// The code that the reason is about, if that is not the edit itself.
    pub location: Option<FilePosition>,
}

impl FixReason {
    pub(super) fn named(kind: FixReasonKind, name: &str) -> Self {
        Self { kind, name: Some(name.into()), location: None }
    }

    pub(super) fn with_location(self, location: Option<FilePosition>) -> Self {
        Self { location, ..self }
    }
}

impl From<FixReasonKind> for FixReason {
    fn from(kind: FixReasonKind) -> Self {
        Self { kind, name: None, location: None }
    }
}

impl fmt::Display for FixReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.template().replace("{}", self.name.as_deref().unwrap_or_default()))
    }
}

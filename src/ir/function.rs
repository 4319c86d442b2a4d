//! Functions and their declarations.

use super::declaration::DeclarationId;
use super::library::{LibraryFunction, MathFunction};
use super::types::TypeId;
use crate::source::{Location, Symbol};

/// A declared function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionDecl {
    /// Its name.
    pub name: Symbol,
    /// Its type, as all its declarations so far compose it.
    pub ty: TypeId,
    /// Its latest declaration; `None` if it is built in or implicitly declared.
    pub prototype: Option<Prototype>,
    /// Whether it is `static` or `overloadable`, and so not the library's function of that name.
    pub is_internal: bool,
    /// Whether an `optimize` attribute may let its results deviate from IEEE 754's.
    pub has_unsafe_math: bool,
    /// Whether an `optimize` attribute assumes that all values are finite, if one decides that.
    pub finite_math: Option<bool>,
    /// The library function that it is. A front end sets this before an expression names it.
    pub library: Option<LibraryFunction>,
    /// For a `double` math function, the `float` one that is visible at its latest use.
    pub float_variant: Option<FunctionId>,
    /// Whether the compiler provides it, and may choose its type by the arguments.
    pub is_builtin: bool,
    /// If it is instantiated from a template, its name with the template arguments.
    pub instantiation: Option<Symbol>,
    /// Whether it is emitted for a CUDA or HIP device.
    pub is_device_code: bool,
    pub(crate) is_library_resolved: bool,
    /// Its `format` attribute.
    pub format: Option<FormatAttribute>,
    /// A `format` attribute for another argument than that of [`format`](Self::format).
    pub second_format: Option<FormatAttribute>,
    /// From `format_arg` attributes: bit `n` is set if the result can stand for the format in
    /// argument `n`, counted from 1.
    pub format_args: u32,
    /// The `overloadable` function of this name that was declared before it.
    pub(crate) earlier_overload: Option<FunctionId>,
}

impl FunctionDecl {
    /// A function with external linkage and no attributes.
    pub fn new(name: Symbol, ty: TypeId) -> Self {
        Self {
            name,
            ty,
            prototype: None,
            is_internal: false,
            has_unsafe_math: false,
            finite_math: None,
            library: None,
            float_variant: None,
            is_builtin: false,
            instantiation: None,
            is_device_code: false,
            is_library_resolved: false,
            format: None,
            second_format: None,
            format_args: 0,
            earlier_overload: None,
        }
    }

    /// The math function that it is.
    pub fn math_function(&self) -> Option<MathFunction> {
        match self.library? {
            LibraryFunction::Math(function) => Some(function),
            _ => None,
        }
    }

    /// Whether the types of the arguments select among several functions of this name.
    pub fn is_overloaded(&self) -> bool {
        self.earlier_overload.is_some()
    }
}

/// One declaration of a [`FunctionDecl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prototype {
    /// The declaration of the name and the result type.
    pub declaration: DeclarationId,
    /// The last token of the declarator.
    pub end: Location,
    pub(crate) first_parameter: u32,
    pub(crate) parameter_count: u32,
}

/// Names a [`FunctionDecl`] of the translation unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(crate) u32);

/// `__attribute__((format(archetype, string, first)))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormatAttribute {
    /// The archetype as written: `printf`, `__scanf__`, `gnu_printf`.
    pub archetype: Symbol,
    /// The argument, from 1, that is the format.
    pub string: u16,
    /// The first argument to check against it, from 1; 0 where they come in a `va_list`.
    pub first: u16,
}

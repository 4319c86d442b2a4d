//! Which functions take a format, and where.

use crate::format_string::Family::{Kernel, Monetary, Printf, Quadmath, Scanf};
use crate::format_string::Function;
use crate::ir::{
    Arity, ExprId, ExprKind, FormatAttribute, FormatProvider, FunctionDecl, LibraryFunction, Tree,
};
use crate::lint::Rule;
use crate::types::Integer;

/// A function that takes a format.
#[derive(Clone, Copy)]
pub struct Callee {
    pub function: Function,
    /// The index of the format among the arguments.
    pub format: usize,
    /// The index of the first argument for the format, unless they come in a `va_list`.
    pub first: Option<usize>,
    /// The rule that checks the format against the arguments, if any does.
    pub rule: Option<Rule>,
    /// Whether it is a function of the C library.
    pub is_library: bool,
}

impl Callee {
    /// One value for each format that `callee` takes.
    pub fn from_expr(tree: &Tree, callee: ExprId) -> [Option<Self>; 2] {
        let is_dereferenced =
            matches!(tree[tree.ignore_paren_implicit_casts(callee)].kind, ExprKind::Dereference(_));
        if is_dereferenced && !tree.dialect.policy.format_calls.checks_dereferenced_callee {
            return [None; 2];
        }
        let function = tree.function(callee);
        let is_library = function.is_some_and(|function| {
            !function.is_internal && matches!(function.library, Some(LibraryFunction::Format(_)))
        });
        let [first, second] =
            [tree.format(callee), function.and_then(|function| function.second_format)].map(
                |attribute| Some(Self { is_library, ..Self::from_attribute(tree, attribute?)? }),
            );
        [first.or_else(|| Self::from_library(tree, function?)), second]
    }

    pub fn from_attribute(tree: &Tree, attribute: FormatAttribute) -> Option<Self> {
        let knows_microsoft = tree.dialect.policy.format_calls.has_microsoft_archetypes;
        let archetype = tree.sources.names.text(attribute.archetype);
        let (family, is_gnu) = match archetype.trim_matches('_') {
            "printf" | "printf0" | "syslog" | "kprintf" => (Printf, false),
            "scanf" => (Scanf, false),
            "freebsd_kprintf" | "cmn_err" | "vcmn_err" | "zcmn_err" => (Kernel, false),
            "strfmon" | "gnu_strfmon" => (Monetary, false),
            "gnu_printf" => (Printf, true),
            "gnu_scanf" => (Scanf, true),
            "ms_printf" if knows_microsoft => (Printf, false),
            "ms_scanf" if knows_microsoft => (Scanf, false),
            _ => return None,
        };
        Some(Self {
            function: Function { is_gnu, ..family.into() },
            format: usize::from(attribute.string).checked_sub(1)?,
            first: usize::from(attribute.first).checked_sub(1),
            rule: Some(Rule::Format),
            is_library: false,
        })
    }

    fn from_library(tree: &Tree, declared: &FunctionDecl) -> Option<Self> {
        let Some(LibraryFunction::Format(library)) = declared.library else { return None };
        let (dialect, family, format) =
            (tree.dialect, library.family, usize::from(library.format_index));
        let is_library_function = || has_library_signature(tree, declared, format);
        let rule = match library.provider {
            FormatProvider::Neither if family == Quadmath => Some(Rule::QuadmathFormat),
            FormatProvider::Neither => Some(Rule::WideFormat),
            _ if library.has_builtin_prefix => Some(Rule::Format),
            FormatProvider::Both
                if dialect.allows_builtin(&tree.sources.text(declared.name))
                    && is_library_function() =>
            {
                Some(Rule::Format)
            }
            FormatProvider::Both => return None,
            FormatProvider::Clang => {
                dialect.policy.format_calls.knows_asprintf.then_some(Rule::Format)
            }
            FormatProvider::Gcc => knows_gnu_function(tree, declared).then_some(Rule::Format),
            // Clang does not check these, and so misses every `printf` under `_FORTIFY_SOURCE`.
            FormatProvider::Glibc => is_library_function().then_some(Rule::Format),
        };
        let function = Function { is_wide: rule == Some(Rule::WideFormat), ..family.into() };
        Some(Self {
            function,
            format,
            first: (!library.takes_va_list).then_some(format + 1),
            rule,
            is_library: true,
        })
    }
}

/// Whether the compiler knows `declared`, which is not ISO C's, by its name.
pub fn knows_gnu_function(tree: &Tree, declared: &FunctionDecl) -> bool {
    let dialect = tree.dialect;
    dialect.policy.format_calls.knows_gnu_functions
        && dialect.standard().gnu
        && !declared.is_internal
        && dialect.allows_builtin(&tree.sources.text(declared.name))
}

/// Whether a declaration is of the library's function, and not of another with its name.
fn has_library_signature(tree: &Tree, declared: &FunctionDecl, format: usize) -> bool {
    let types = tree.types;
    let Some(signature) = types.signature(declared.ty) else { return false };
    let takes_va_list =
        matches!(declared.library, Some(LibraryFunction::Format(library)) if library.takes_va_list);
    let has_library_arity = types.parameters(signature).len()
        == format + 1 + usize::from(takes_va_list)
        && takes_va_list != (signature.arity == Arity::Variadic);
    let format = types.parameters(signature).get(format);
    let is_constant_text = format.and_then(|&ty| types.pointee(ty)).is_some_and(|text| {
        text.is_const() || tree.dialect.policy.format_calls.accepts_mutable_format
    });
    let is_implicit = signature.arity == Arity::Unprototyped;
    !declared.is_internal
        && types.arithmetic(signature.result) == Some(Integer::Int.into())
        && (is_constant_text && has_library_arity || is_implicit)
}

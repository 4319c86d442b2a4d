//! Calls of the `double` functions of `math.h` and `complex.h`.

use std::borrow::Cow;

use super::FixReasonKind;
use crate::dialect::Language;
use crate::ir::{ExprId, ExprKind, FunctionDecl, MathFunction, Tree};
use crate::source::FileOffset;
use crate::types::{Real, Scalar};

/// The functions for which C99 requires a `float` form.
const C99_FAMILIES: &str = "acos asin atan atan2 cos sin tan acosh asinh atanh cosh sinh tanh exp \
    exp2 expm1 frexp ilogb ldexp log log10 log1p log2 logb scalbn scalbln cbrt fabs hypot pow sqrt \
    erf erfc lgamma tgamma ceil floor nearbyint rint lrint llrint round lround llround trunc fmod \
    remainder remquo copysign fdim fmax fmin fma cacos casin catan ccos csin ctan cacosh casinh \
    catanh ccosh csinh ctanh cexp clog cabs cpow csqrt carg cimag conj cproj creal";

/// A call such as `sin(x)`.
pub(super) struct MathCall<'a> {
    /// The function's name in the tree.
    pub callee: ExprId,
    /// The name as it is written, perhaps with `__builtin_`.
    pub name: Cow<'a, str>,
    /// The name without that.
    pub family: &'static str,
    arguments: &'a [ExprId],
}

impl<'a> MathCall<'a> {
    pub fn from_expr(tree: &Tree<'a>, id: ExprId) -> Option<Self> {
        let ExprKind::Call { callee, arguments } = tree[id].kind else { return None };
        let (callee, arguments) = (tree.ignore_parens(callee), tree.list(arguments));
        if !arguments.iter().any(|&argument| is_double(tree, argument))
            && !is_promoting_overload(tree, callee)
        {
            return None;
        }
        let (name, family) = double_function(tree, callee)?;
        Some(Self { callee, name, family, arguments })
    }

    /// The arguments that are `double` here and would be `float` in the other form.
    pub fn operands(&self, tree: &Tree) -> impl Iterator<Item = ExprId> {
        self.arguments.iter().copied().filter(|&argument| is_double(tree, argument))
    }

    /// Whether the name selects the `float` overload once the `double` arguments are `float`.
    pub fn has_float_overload(&self, tree: &Tree) -> bool {
        let is_floating = |&argument: &ExprId| {
            let written = tree.ignore_paren_implicit_casts(argument);
            is_double(tree, written) || is_float(tree, written)
        };
        (self.name == "abs" || self.find_std_qualifier(tree).is_some())
            && self.arguments.iter().all(is_floating)
    }

    /// The start of a `std::` before the name.
    pub fn find_std_qualifier(&self, tree: &Tree) -> Option<FileOffset> {
        let (name, _) = tree.sources.spelling(tree[self.callee].location)?;
        let before =
            tree.sources.bytes(name.file)[..name.offset as usize].strip_suffix(b"std::")?;
        Some(FileOffset { offset: before.len() as u32, ..name })
    }

    /// Checks that the `float` function can replace this one, and that the real headers declare it.
    pub fn check_float_function(&self, tree: &Tree) -> Result<(), FixReasonKind> {
        // These store a `double` through a pointer, or step to the adjacent value.
        if matches!(self.family, "modf" | "sincos") || self.family.starts_with("next") {
            return Err(FixReasonKind::NoFloatFunction);
        }
        if self.name.starts_with("__builtin_") || self.has_float_overload(tree) {
            return Ok(());
        }
        let function = tree.float_variant(self.callee).filter(|function| !function.is_internal);
        let prototype = function
            .and_then(|function| function.prototype)
            .ok_or(FixReasonKind::UndeclaredFunction)?;
        let header =
            tree.sources.expansion_location(tree.declaration(prototype.declaration).location).file;
        // A built-in header stands for an unknown C library, which only has to follow the standard.
        let is_guaranteed = tree.dialect.standard().year >= 1999
            && C99_FAMILIES.split(' ').any(|family| family == self.family);
        let is_real_header = tree.sources.real_path(header).is_some();
        (is_real_header || is_guaranteed).ok_or(FixReasonKind::UndeclaredFunction)
    }
}

/// Whether `callee` is an overload of `cmath` that converts its arguments to `double` itself.
pub(super) fn is_promoting_overload(tree: &Tree, callee: ExprId) -> bool {
    let has = |real: Real| {
        let signature = tree.types.signature(tree[callee].ty);
        let parameters = signature.map_or(&[][..], |signature| tree.types.parameters(signature));
        parameters.iter().any(|&ty| tree.types.arithmetic(ty) == Some(real.into()))
    };
    tree.dialect.language() == Language::Cxx
        && double_function(tree, callee).is_some_and(|(_, family)| family != "nan")
        && (has(Real::Float) || !has(Real::Double))
}

/// Whether `callee` is an overload of `cmath`, which wraps the function that a compiler knows.
pub(super) fn is_math_wrapper(tree: &Tree, callee: ExprId) -> bool {
    let is_renamed = |function: &FunctionDecl| {
        let named = MathFunction::from_name(&tree.sources.text(function.name));
        function.math_function().is_some_and(|math| named != Some(math))
    };
    tree.dialect.language() == Language::Cxx
        && (tree.function(callee).is_some_and(is_renamed) || is_promoting_overload(tree, callee))
}

/// The arguments of the call `id` that an overload of `cmath` converts to `double` itself.
pub(super) fn list_promoted_arguments(tree: &Tree, id: ExprId) -> Vec<ExprId> {
    if tree.dialect.language() != Language::Cxx {
        return Vec::new();
    }
    let arguments =
        MathCall::from_expr(tree, id).map_or_default(|call| match (call.family, call.arguments) {
            ("jn" | "yn", [_, values @ ..]) => values,
            // Their last argument is an exponent or a pointer.
            ("ldexp" | "scalbn" | "scalbln" | "frexp" | "remquo", [values @ .., _]) => values,
            (_, all) => all,
        });
    arguments.iter().copied().filter(|&argument| !is_double(tree, argument)).collect()
}

/// The name and family of the library's `double` function that `id` names.
pub(super) fn double_function<'a>(
    tree: &Tree<'a>,
    id: ExprId,
) -> Option<(Cow<'a, str>, &'static str)> {
    let ExprKind::Function(_) = tree[id].kind else { return None };
    let function = tree.function(id)?;
    let family = function.math_function().filter(|math| math.precision == Real::Double)?.family;
    let name = tree.sources.text(function.name);
    // The Bessel functions are not ISO C's, and many libraries have them in `double` alone.
    let is_bessel = family.starts_with(['j', 'y']);
    (!is_bessel || function.float_variant.is_some()).then_some((name, family))
}

/// Whether the expression is a real or complex `double`.
pub(super) fn is_double(tree: &Tree, id: ExprId) -> bool {
    has_element(tree, id, Real::Double)
}

/// Whether the expression is a real or complex `float`.
pub(super) fn is_float(tree: &Tree, id: ExprId) -> bool {
    has_element(tree, id, Real::Float)
}

fn has_element(tree: &Tree, id: ExprId, real: Real) -> bool {
    tree.arithmetic(id)
        .is_some_and(|ty| ty.vector().is_none() && ty.element() == Scalar::Real(real))
}

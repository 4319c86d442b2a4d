//! Lowers types, declarations and functions.

use super::Lowering;
use crate::clang::arguments::SourceLanguage;
use crate::clang::syntax::{Function, FunctionDetails, QualifiedType, TypeKind};
use crate::ir::{
    Arity, Declaration, FormatAttribute, FunctionDecl, Length, LibraryFunction, MathFunction,
    NumericLimit, Qualifiers, RecordKind, Selection, TypeId,
};
use crate::types::{Real, Type};

impl<'a> Lowering<'a> {
    pub(super) fn add_declarations(&mut self) {
        for declaration in &self.unit.declarations {
            // A typedef precedes the declarations that use it.
            let type_specifier = self.lower_specifier(declaration.specifier);
            self.declarations.push(self.sema.ir.add_declaration(Declaration {
                kind: declaration.kind,
                name: self.locations.sources().intern(&declaration.name),
                location: self.locations.locate(declaration.token),
                type_specifier,
            }));
        }
        for function in &self.unit.functions {
            let declared = self.lower_function(function);
            self.functions.push(self.sema.ir.add_function(declared));
        }
    }

    fn lower_function(&mut self, function: &'a Function) -> FunctionDecl {
        let name = self.locations.sources().intern(&function.name);
        let Some(details) = &function.details else { return FunctionDecl::new(name, TypeId::VOID) };
        let result = self.lower_type(&details.result);
        let parameters = Vec::from_iter(details.parameters.iter().map(|ty| self.lower_type(ty)));
        let arity = if details.is_variadic { Arity::Variadic } else { Arity::Fixed };
        let mut declared = FunctionDecl::new(
            name,
            self.sema.ir.types.function(result, parameters.iter().copied(), arity),
        );
        let declaration = self.declarations[details.declaration];
        let listed = Vec::from_iter(
            details.parameter_declarations.iter().map(|&index| self.declarations[index]),
        );
        let end = self.sema.ir.arena[*listed.last().unwrap_or(&declaration)].location;
        declared.prototype = Some(self.sema.ir.add_prototype(declaration, listed, end));
        declared.has_unsafe_math = self.pragmas.has_unsafe_math_attribute;
        declared.is_builtin = function.name.starts_with("__builtin_");
        declared.library = self.resolve_library(&function.name, details, result, &parameters);
        let sources = self.locations.sources();
        declared.instantiation = details.instantiation.as_ref().map(|name| sources.intern(name));
        declared.format = details.format.as_ref().map(|&(ref archetype, string, first)| {
            FormatAttribute { archetype: sources.intern(archetype), string, first }
        });
        if details.has_float_variant {
            let name = sources.intern(&format!("{}f", function.name));
            let mut variant = FunctionDecl::new(name, declared.ty);
            variant.prototype = declared.prototype;
            declared.float_variant = Some(self.sema.ir.add_function(variant));
        }
        declared
    }

    /// In C++ one name has a math function for each precision, which the signature tells apart.
    fn resolve_library(
        &self,
        name: &str,
        details: &FunctionDetails,
        result: TypeId,
        parameters: &[TypeId],
    ) -> Option<LibraryFunction> {
        let first = parameters.first().and_then(|&ty| self.sema.ir.types.arithmetic(ty));
        let name = match (name, parameters.len()) {
            _ if details.is_numeric_limit => return find_limit(name).map(LibraryFunction::Limit),
            _ if !details.is_library => return None,
            // C has no function for three arguments.
            ("hypot", 3) => return None,
            ("min", 2) => return first.and(Some(LibraryFunction::Select(Selection::Min))),
            ("max", 2) => return first.and(Some(LibraryFunction::Select(Selection::Max))),
            ("clamp", 3) => return first.and(Some(LibraryFunction::Select(Selection::Clamp))),
            ("abs", _) => match first?.integer() {
                Some(integer) => return Some(LibraryFunction::IntegerAbs(integer)),
                None => "fabs",
            },
            _ => name,
        };
        // C has `isless`, `fpclassify` and the like only as macros for builtins.
        let find_test = || {
            LibraryFunction::from_name(&format!("__builtin_{name}"))
                .filter(|function| matches!(function, LibraryFunction::Test(_)))
        };
        let library = LibraryFunction::from_name(name).or_else(find_test)?;
        let LibraryFunction::Math(function @ MathFunction { precision: Real::Double, .. }) =
            library
        else {
            return Some(library);
        };
        let types = &self.sema.ir.types;
        let arithmetic =
            Vec::from_iter([&result].into_iter().chain(parameters).map(|&ty| types.arithmetic(ty)));
        let precision = match arithmetic[1..] {
            // An overload for `std::complex` or another class.
            [None, ..] if function.family != "nan" => return None,
            // Clang's CUDA headers compute this in `float`, and nvcc does not.
            [Some(_), Some(exponent)]
                if self.language == SourceLanguage::Cuda
                    && function.family == "pow"
                    && !exponent.is_floating() =>
            {
                Real::Double
            }
            _ => arithmetic
                .into_iter()
                .flatten()
                .map(Type::element)
                .find_map(|ty| ty.real())
                .unwrap_or(Real::Double),
        };
        Some(LibraryFunction::Math(MathFunction { precision, ..function }))
    }

    pub(super) fn lower_type(&mut self, ty: &'a QualifiedType) -> TypeId {
        if let Some(&known) = self.types.get(ty) {
            return known;
        }
        let inner = match &ty.kind {
            TypeKind::Typedef(_, inner) | TypeKind::Pointer(inner) | TypeKind::Array(inner, _) => {
                self.lower_type(inner)
            }
            _ => TypeId::VOID,
        };
        let (types, sources) = (&mut self.sema.ir.types, self.locations.sources());
        let mut id = match ty.kind {
            TypeKind::Void => TypeId::VOID,
            TypeKind::Arithmetic(arithmetic) => types.intern_arithmetic(arithmetic),
            TypeKind::Enum(ref name, underlying) => {
                let id = types.declare_tag(RecordKind::Enum, Some(sources.intern(name)));
                types.set_underlying(id, underlying);
                id
            }
            TypeKind::Record(ref name) => {
                types.declare_tag(RecordKind::Struct, Some(sources.intern(name)))
            }
            TypeKind::Typedef(index, _) => {
                let name = sources.intern(&self.unit.declarations[index].name);
                let id = types.alias(name, self.declarations[index], inner, None);
                if self.unit.declarations[index].may_alias {
                    types.set_may_alias(id);
                }
                id
            }
            TypeKind::Pointer(_) => types.pointer_to(inner),
            TypeKind::Array(_, length) => {
                types.array_of(inner, length.map_or(Length::Unknown, Length::Fixed))
            }
            TypeKind::Opaque => types.opaque(),
        };
        for (is_present, qualifier) in
            [(ty.is_const, Qualifiers::CONST), (ty.is_volatile, Qualifiers::VOLATILE)]
        {
            id = if is_present { id.with(qualifier) } else { id };
        }
        self.types.insert(ty, id);
        id
    }
}

fn find_limit(name: &str) -> Option<NumericLimit> {
    Some(match name {
        "min" => NumericLimit::Min,
        "max" => NumericLimit::Max,
        "lowest" => NumericLimit::Lowest,
        "infinity" => NumericLimit::Infinity,
        "quiet_NaN" | "signaling_NaN" => NumericLimit::Nan,
        _ => return None,
    })
}

//! Questions about cursors and types that libclang does not answer directly.

use std::iter;

use clang::source::{SourceLocation, SourceRange};
use clang::{Entity, EntityKind as Kind, EvaluationResult, PrintingPolicyFlag, TypeKind};

use crate::clang::syntax::Number;
use crate::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

pub fn is_function(entity: Entity) -> bool {
    is_member_function(entity)
        || matches!(
            entity.get_kind(),
            Kind::FunctionDecl
                | Kind::FunctionTemplate
                | Kind::Constructor
                | Kind::ObjCInstanceMethodDecl
                | Kind::ObjCClassMethodDecl
        )
}

pub fn is_member_function(entity: Entity) -> bool {
    matches!(entity.get_kind(), Kind::Method | Kind::Destructor | Kind::ConversionFunction)
}

pub fn list_ancestors(entity: Entity) -> impl Iterator<Item = Entity> {
    iter::successors(Some(entity), Entity::get_semantic_parent).take_while(Entity::is_declaration)
}

/// Whether `entity` is a template, or is declared in one.
pub fn is_templated(entity: Entity) -> bool {
    list_ancestors(entity).any(|ancestor| {
        matches!(
            ancestor.get_kind(),
            Kind::FunctionTemplate | Kind::ClassTemplate | Kind::ClassTemplatePartialSpecialization
        )
    })
}

/// An explicit specialization has a template too, but a location of its own.
pub fn is_instantiation(definition: Entity) -> bool {
    iter::successors(definition.get_template(), Entity::get_template).any(|template| {
        template.get_definition().unwrap_or(template).get_location() == definition.get_location()
    })
}

pub fn list_operands(entity: Entity) -> Vec<Entity> {
    let mut children = entity.get_children();
    children.retain(Entity::is_expression);
    children
}

/// The expression inside any implicit conversions and other nodes that have no text of their own.
pub fn ignore_implicit(mut entity: Entity) -> Entity {
    while entity.get_kind() == Kind::UnexposedExpr
        && let [operand] = entity.get_children()[..]
        && operand.is_expression()
        && operand.get_range() == entity.get_range()
    {
        entity = operand;
    }
    entity
}

/// The type of `expression`. An Objective-C property has none of its own, so it has the getter's.
pub fn find_value_type(expression: Entity) -> Option<clang::Type> {
    let member = (expression.get_kind() == Kind::MemberRefExpr).then(|| expression.get_reference());
    match member.flatten().map(|member| (member.get_kind(), member)) {
        Some((Kind::ObjCPropertyDecl, property)) => property.get_type(),
        Some((Kind::ObjCInstanceMethodDecl | Kind::ObjCClassMethodDecl, method)) => {
            let parameter = method.get_arguments().and_then(|mut parameters| parameters.pop());
            parameter.map_or_else(|| method.get_result_type(), |value| value.get_type())
        }
        _ => expression.get_type(),
    }
}

/// The spelling of the token at `location`, which may be in a macro.
pub fn read_token(location: SourceLocation) -> Option<String> {
    Some(SourceRange::new(location, location).tokenize().first()?.get_spelling())
}

/// The declaration without its body or initializer, and with macros expanded.
pub fn print_declaration(entity: Entity) -> String {
    (entity.get_pretty_printer())
        .set_flag(PrintingPolicyFlag::UseTerseOutput, true)
        .set_flag(PrintingPolicyFlag::SuppressInitializers, true)
        .set_flag(PrintingPolicyFlag::PrintFullyQualifiedName, true)
        .print()
}

/// Whether the declaration has one of `keywords`, for which libclang has no query.
pub fn has_keyword(entity: Entity, keywords: &[&str]) -> bool {
    (print_declaration(entity)
        .split(|character: char| !character.is_alphanumeric() && character != '_'))
    .any(|word| keywords.contains(&word))
}

/// The value of a constant expression or variable of a scalar type.
pub fn evaluate(entity: Entity) -> Option<Number> {
    let integer = match entity.get_type().and_then(to_arithmetic)? {
        Type::Scalar(scalar) => scalar.integer(),
        Type::Complex(_) | Type::Vector(_) => return None,
    };
    match entity.evaluate()? {
        // libclang truncates to 64 bits.
        _ if matches!(integer, Some(Integer::Int128 | Integer::UnsignedInt128)) => None,
        EvaluationResult::SignedInteger(value) => Some(Number::Integer(value.into())),
        EvaluationResult::UnsignedInteger(value) => Some(Number::Integer(value.into())),
        EvaluationResult::Float(value) => Some(Number::Real(value.to_bits())),
        _ => None,
    }
}

/// The model's type for `ty`. An enumeration gives its underlying type.
pub fn to_arithmetic(ty: clang::Type) -> Option<Type> {
    let ty = ty.get_canonical_type();
    let integer = match ty.get_kind() {
        TypeKind::Bool => Integer::Bool,
        TypeKind::CharS | TypeKind::CharU => Integer::Char,
        TypeKind::SChar => Integer::SignedChar,
        TypeKind::UChar => Integer::UnsignedChar,
        TypeKind::WChar => Integer::WChar,
        TypeKind::Char16 => Integer::Char16,
        TypeKind::Char32 => Integer::Char32,
        TypeKind::Short => Integer::Short,
        TypeKind::UShort => Integer::UnsignedShort,
        TypeKind::Int => Integer::Int,
        TypeKind::UInt => Integer::UnsignedInt,
        TypeKind::Long => Integer::Long,
        TypeKind::ULong => Integer::UnsignedLong,
        TypeKind::LongLong => Integer::LongLong,
        TypeKind::ULongLong => Integer::UnsignedLongLong,
        TypeKind::Int128 => Integer::Int128,
        TypeKind::UInt128 => Integer::UnsignedInt128,
        TypeKind::Half => return Some(Real::Fp16.into()),
        TypeKind::Float16 => return Some(Real::Float16.into()),
        TypeKind::Float => return Some(Real::Float.into()),
        TypeKind::Double => return Some(Real::Double.into()),
        TypeKind::LongDouble => return Some(Real::LongDouble.into()),
        TypeKind::Float128 => return Some(Real::GnuFloat128.into()),
        TypeKind::Enum => return to_arithmetic(ty.get_declaration()?.get_enum_underlying_type()?),
        TypeKind::Vector | TypeKind::Complex | TypeKind::Unexposed => return from_spelling(ty),
        _ => return None,
    };
    Some(integer.into())
}

/// The types that the bindings have no kind for, and vectors, whose kinds only the spelling shows.
fn from_spelling(ty: clang::Type) -> Option<Type> {
    let spelling = ty.get_display_name();
    let name = spelling.trim_start_matches("const ").trim_start_matches("volatile ");
    let Some(element) = ty.get_element_type() else {
        let parse_width = |prefix| name.strip_prefix(prefix)?.strip_suffix(')')?.parse().ok();
        let integer = (parse_width("_BitInt(").map(Integer::BitInt))
            .or_else(|| parse_width("unsigned _BitInt(").map(Integer::UnsignedBitInt))
            .or((name == "char8_t").then_some(Integer::Char8));
        return integer.map(Type::from).or_else(|| Real::from_name(name).map(Type::from));
    };
    let element: Scalar = to_arithmetic(element)?.element();
    let kind = match name {
        _ if name.starts_with("_Complex") => return Some(Type::Complex(element)),
        _ if name.contains("ext_vector_type") => VectorKind::Ext,
        _ if name.contains("neon_") => VectorKind::Neon,
        _ => VectorKind::Gnu,
    };
    Some(Type::Vector(Vector { element, lanes: ty.get_size()?.try_into().ok()?, kind }))
}

pub fn is_array(ty: clang::Type) -> bool {
    matches!(
        ty.get_canonical_type().get_kind(),
        TypeKind::ConstantArray
            | TypeKind::IncompleteArray
            | TypeKind::VariableArray
            | TypeKind::DependentSizedArray
    )
}

/// The canonical type, or for a reference that of the object.
pub fn ignore_reference(ty: clang::Type) -> clang::Type {
    let ty = ty.get_canonical_type();
    let is_reference =
        matches!(ty.get_kind(), TypeKind::LValueReference | TypeKind::RValueReference);
    ty.get_pointee_type().filter(|_| is_reference).unwrap_or(ty)
}

/// Whether an initializer or a returned value may determine `ty`.
pub fn is_deduced(ty: clang::Type) -> bool {
    let mut layers = iter::successors(Some(ty), |layer| match layer.get_kind() {
        TypeKind::Elaborated => layer.get_elaborated_type(),
        TypeKind::LValueReference | TypeKind::RValueReference => layer.get_pointee_type(),
        _ => None,
    });
    layers.any(|layer| layer.get_kind() == TypeKind::Auto)
}

/// The definition of the class `ty`, if it is one.
pub fn find_class(ty: clang::Type) -> Option<Entity> {
    let ty = ty.get_canonical_type();
    (ty.get_kind() == TypeKind::Record).then(|| ty.get_declaration()?.get_definition())?
}

/// The members of `class`. An instantiation shows none, so those of its template stand in.
pub fn list_members(class: Entity) -> Vec<Entity> {
    let mut classes = iter::successors(Some(class), |class| class.get_template()?.get_definition());
    let has_member = |members: &Vec<Entity>| members.iter().any(Entity::is_declaration);
    let members = classes.by_ref().map(|class| class.get_children()).find(has_member);
    members.unwrap_or_else(|| class.get_children())
}

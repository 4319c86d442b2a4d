//! Braced lists. libclang shows their syntactic form, so each element's type is worked out here.

use clang::{Entity, EntityKind as Kind, Type, TypeKind};

use super::expression::Usage;
use super::{Extractor, Scope};
use crate::clang::syntax::{ExpressionKind, Number};
use crate::clang::worker::cursor::{
    evaluate, find_class, ignore_implicit, ignore_reference, is_array, list_members, list_operands,
    to_arithmetic,
};
use crate::ir::ConversionContext;

/// An element that is not itself a list.
struct Element<'tu> {
    value: Entity<'tu>,
    list: Entity<'tu>,
    /// The type that it initializes, if that is known.
    ty: Option<Type<'tu>>,
    is_constructor_argument: bool,
}

impl<'tu> Element<'tu> {
    fn to_usage(&self, is_type_exposed: bool) -> Usage<'tu> {
        Usage::Converted {
            reason: match self.is_constructor_argument {
                true => ConversionContext::Argument,
                false => ConversionContext::Initializer,
            },
            context: self.list,
            to: self.ty,
            is_type_exposed: is_type_exposed || self.is_constructor_argument || self.ty.is_none(),
        }
    }
}

impl<'tu> Extractor<'tu> {
    /// Adds each element of a variable's list as a full expression, so that no tree is large.
    pub(super) fn visit_list(&mut self, list: Entity<'tu>, is_type_exposed: bool, scope: Scope) {
        for element in flatten_list(list, list.get_type()) {
            self.visit_full_expression(element.value, element.to_usage(is_type_exposed), scope);
        }
    }

    pub(super) fn add_list_elements(&mut self, list: Entity<'tu>) -> ExpressionKind {
        let elements = flatten_list(list, list.get_type());
        elements.iter().for_each(|element| self.add_used(element.value, element.to_usage(true)));
        ExpressionKind::Other { operand_count: elements.len() }
    }
}

/// The parts of an aggregate that are still to be initialized.
enum Parts<'tu> {
    /// Members, in reverse order.
    Members(Vec<Type<'tu>>),
    Elements(Type<'tu>, usize),
}

impl<'tu> Parts<'tu> {
    /// `None` if `ty` is not an aggregate.
    fn new(ty: Type<'tu>) -> Option<Self> {
        let ty = ty.get_canonical_type();
        if is_array(ty) || to_arithmetic(ty).is_some() {
            return Some(Self::Elements(
                ty.get_element_type()?,
                ty.get_size().unwrap_or(usize::MAX),
            ));
        }
        let class = find_class(ty)?;
        let members = list_members(class);
        if members.iter().any(is_user_constructor) {
            return None;
        }
        let bases = members.into_iter().filter(|member| member.get_kind() == Kind::BaseSpecifier);
        let parts = bases.chain(list_fields(ty)).filter_map(|part| part.get_type());
        let count = if class.get_kind() == Kind::UnionDecl { 1 } else { usize::MAX };
        let mut types = Vec::from_iter(parts.take(count));
        types.reverse();
        Some(Self::Members(types))
    }

    fn take_next(&mut self) -> Option<Type<'tu>> {
        match self {
            Self::Members(types) => types.pop(),
            Self::Elements(element, count) => {
                *count = count.checked_sub(1)?;
                Some(*element)
            }
        }
    }
}

/// The fields that take an initializer, which an unnamed bit-field does not.
fn list_fields(ty: Type) -> impl Iterator<Item = Entity> {
    let fields = ty.get_canonical_type().get_fields().unwrap_or_default().into_iter();
    fields.filter(|field| !field.is_bit_field() || field.get_name().is_some())
}

fn is_user_constructor(member: &Entity) -> bool {
    (member.get_kind() == Kind::Constructor && !member.is_defaulted())
        || (member.get_kind() == Kind::FunctionTemplate
            && member.get_template_kind() == Some(Kind::Constructor))
}

fn flatten_list<'tu>(list: Entity<'tu>, ty: Option<Type<'tu>>) -> Vec<Element<'tu>> {
    let (mut elements, values) = (Vec::new(), list_operands(list));
    let ty = ty.map(ignore_reference);
    let mut add =
        |value: Entity<'tu>, ty: Option<Type<'tu>>, is_constructor_argument| match ignore_implicit(
            value,
        ) {
            inner if inner.get_kind() == Kind::InitListExpr => {
                elements.extend(flatten_list(inner, ty.or_else(|| inner.get_type())));
            }
            _ => elements.push(Element { value, list, ty, is_constructor_argument }),
        };
    let Some((ty, parts)) = ty.and_then(|ty| Some((ty, Parts::new(ty)?))) else {
        for (index, &value) in values.iter().enumerate() {
            match ty.filter(|&ty| to_arithmetic(ty).is_some()) {
                Some(scalar) => add(value, Some(scalar), false),
                None => add(value, ty.and_then(|ty| find_parameter(ty, &values, index)), true),
            }
        }
        return elements;
    };
    // The aggregates that are open, outermost first. There are several where braces are elided.
    let mut stack = vec![parts];
    for written in values {
        let (value, mut target) = match split_designation(written) {
            Some((designators, value)) => (value, designate(&mut stack, ty, &designators)),
            None => (written, take_next_part(&mut stack)),
        };
        while let Some(parts) =
            target.filter(|&target| !initializes_whole(value, target)).and_then(Parts::new)
        {
            stack.push(parts);
            target = take_next_part(&mut stack);
        }
        let is_converted_to_class = target.and_then(find_class).is_some()
            && value.get_type().and_then(to_arithmetic).is_some();
        match is_converted_to_class {
            true => add(value, target.and_then(|class| find_parameter(class, &[value], 0)), true),
            // The variable is bound, not converted.
            false if target.is_some_and(is_mutable_reference) => add(value, None, false),
            false => add(value, target.map(ignore_reference), false),
        }
    }
    elements
}

fn is_mutable_reference(ty: Type) -> bool {
    ty.get_canonical_type().get_kind() == TypeKind::LValueReference
        && !ignore_reference(ty).is_const_qualified()
}

fn take_next_part<'tu>(stack: &mut Vec<Parts<'tu>>) -> Option<Type<'tu>> {
    loop {
        match stack.last_mut()?.take_next() {
            Some(ty) => return Some(ty),
            None => stack.pop(),
        };
    }
}

/// Whether `value` initializes all of an object of type `target`, and not its first part.
fn initializes_whole(value: Entity, target: Type) -> bool {
    let written = ignore_implicit(value);
    let Some(ty) = written.get_type().map(|ty| ty.get_canonical_type()) else { return true };
    match written.get_kind() {
        Kind::InitListExpr => true,
        Kind::StringLiteral => (target.get_canonical_type().get_element_type())
            .is_some_and(|element| to_arithmetic(element).is_some()),
        _ => match to_arithmetic(target) {
            Some(target) => target.vector().is_none() || ty.get_size().is_some(),
            None => find_class(ty).is_some_and(|class| Some(class) == find_class(target)),
        },
    }
}

/// A designated element is an unexposed `void` expression over its designators and its value.
fn split_designation(element: Entity) -> Option<(Vec<Entity>, Entity)> {
    let is_void = element.get_type()?.get_kind() == TypeKind::Void;
    let mut children =
        (is_void && element.get_kind() == Kind::UnexposedExpr).then(|| element.get_children())?;
    let value = children.pop()?;
    Some((children, value))
}

/// Returns the type that `designators` select in `ty`, and makes `stack` continue after that part.
fn designate<'tu>(
    stack: &mut Vec<Parts<'tu>>,
    mut ty: Type<'tu>,
    designators: &[Entity<'tu>],
) -> Option<Type<'tu>> {
    stack.clear();
    for &designator in designators {
        if designator.get_kind() == Kind::MemberRef {
            let field = designator.get_reference()?;
            let class = field.get_semantic_parent()?;
            let later = list_fields(class.get_type()?).skip_while(|&other| other != field).skip(1);
            let later = later.filter(|_| class.get_kind() != Kind::UnionDecl);
            let mut types = Vec::from_iter(later.filter_map(|field| field.get_type()));
            types.reverse();
            stack.push(Parts::Members(types));
            ty = field.get_type()?;
        } else if let Some(Parts::Elements(element, count)) = Parts::new(ty) {
            let Some(Number::Integer(index)) = evaluate(designator) else { return None };
            stack.push(Parts::Elements(
                element,
                count.checked_sub(usize::try_from(index + 1).ok()?)?,
            ));
            ty = element;
        }
    }
    Some(ty)
}

/// The type of the parameter for `arguments[index]`, if all viable constructors of `class` agree.
fn find_parameter<'tu>(
    class: Type<'tu>,
    arguments: &[Entity<'tu>],
    index: usize,
) -> Option<Type<'tu>> {
    let template_arguments =
        class.get_canonical_type().get_template_argument_types().unwrap_or_default();
    let substitute = |ty: Type<'tu>| {
        let (ty, spelling) = (ignore_reference(ty), ignore_reference(ty).get_display_name());
        let number = spelling.trim_start_matches("const ").strip_prefix("type-parameter-0-");
        number
            .and_then(|number| *template_arguments.get(number.parse::<usize>().ok()?)?)
            .unwrap_or(ty)
    };
    let argument = ignore_implicit(arguments[index]);
    let is_number = argument.get_type().and_then(to_arithmetic).is_some();
    let constructors = list_members(find_class(class)?)
        .into_iter()
        .filter(|member| member.get_kind() == Kind::Constructor);
    let mut types = constructors.filter_map(|constructor| {
        let parameters = constructor.get_arguments()?;
        let has_default = |parameter: &Entity| !list_operands(*parameter).is_empty();
        let is_viable = parameters.get(arguments.len()..)?.iter().all(has_default);
        let ty = substitute(parameters[index].get_type()?);
        (is_viable && to_arithmetic(ty).is_some() == is_number).then_some(ty)
    });
    let first = types.next()?;
    types.all(|other| other == first).then_some(first)
}

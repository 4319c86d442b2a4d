//! The intrinsics of HLSL.
//!
//! Overloads are ranked as Clang ranks them. Clang would then call most mixed arguments ambiguous,
//! as in `pow(v, 2.0)`; shaders are written for DXC, which accepts them, so ties are broken.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use super::c_family::{BuiltinArgument, BuiltinCall};
use super::matcher::{Mismatch, find_best_viable};
use super::table::{Notation, Overload, Table};
use crate::dialect::Dialect;
use crate::dialect::short_names;
use crate::types::{Integer, Real, Scalar, Type};

static TABLE: Table<Hlsl> = Table::new(include_str!("../../spec/builtins/hlsl.txt"));

/// The element types in order of preference, for overloads of equal rank.
const PREFERRED: [Scalar; 7] = [
    Scalar::Real(Real::Float),
    Scalar::Real(Real::Double),
    Scalar::Real(Real::Half),
    Scalar::Integer(Integer::UnsignedLong),
    Scalar::Integer(Integer::Long),
    Scalar::Integer(Integer::UnsignedInt),
    Scalar::Integer(Integer::Int),
];

struct Hlsl;

/// A type, or `void`.
#[derive(Clone, Copy)]
struct Parameter(Option<Type>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Constraints {
    None,
    Needs16BitTypes,
    /// No argument's element is converted.
    Exact,
}

impl Notation for Hlsl {
    type Type = Parameter;
    type Constraints = Constraints;

    fn parse_type(text: &str) -> Option<Parameter> {
        Some(Parameter(if text == "void" { None } else { Some(short_names::parse_type(text)?) }))
    }

    fn parse_constraints(text: &str) -> Option<Constraints> {
        match text {
            "" => Some(Constraints::None),
            "16-bit" => Some(Constraints::Needs16BitTypes),
            "exact" => Some(Constraints::Exact),
            _ => None,
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(ty) => BuiltinArgument::Value(ty).fmt(f),
            None => f.write_str("void"),
        }
    }
}

/// The cost of passing an argument. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    drops_lanes: bool,
    element: ElementConversion,
    splats: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ElementConversion {
    None,
    Promotion,
    Conversion,
}

fn rank_conversion(dialect: &Dialect, from: Type, to: Type) -> Option<Rank> {
    let lanes = |ty: Type| ty.vector().map_or(1, |vector| vector.lanes);
    let (drops_lanes, splats) = match lanes(from).cmp(&lanes(to)) {
        Ordering::Less if lanes(from) > 1 => return None,
        order => (order.is_gt(), order.is_lt()),
    };
    let element = match (from.element(), to.element()) {
        (from, to) if from == to => ElementConversion::None,
        (Scalar::Real(Real::Half), Scalar::Real(_))
        | (Scalar::Real(Real::Float), Scalar::Real(Real::Double)) => ElementConversion::Promotion,
        (Scalar::Integer(from), Scalar::Integer(to))
            if dialect.is_signed(from) == dialect.is_signed(to)
                && dialect.width(from) < dialect.width(to) =>
        {
            ElementConversion::Promotion
        }
        _ => ElementConversion::Conversion,
    };
    Some(Rank { drops_lanes, element, splats })
}

fn is_narrowed(dialect: &Dialect, argument: &BuiltinArgument<'_>, parameter: &Parameter) -> bool {
    matches!((argument, parameter.0), (BuiltinArgument::Value(from), Some(to))
        if dialect.policy.ranks.outranks(from.element(), to.element()))
}

/// The position of an overload's element in [`PREFERRED`].
fn preference_index(overload: &Overload<Hlsl>) -> usize {
    let element = overload.parameters.last().and_then(|parameter| parameter.0).map(Type::element);
    PREFERRED.iter().take_while(|&&preferred| Some(preferred) != element).count()
}

fn find_overloads(
    dialect: &Dialect,
    name: &str,
) -> Option<impl Iterator<Item = &'static Overload<Hlsl>> + Clone> {
    let has_16_bit_types = dialect.options().sixteen_bit_types;
    let is_short = |parameter: &Parameter| {
        let integer = parameter.0.and_then(|ty| ty.element().integer());
        matches!(integer, Some(Integer::Short | Integer::UnsignedShort))
    };
    let overloads = TABLE.get(name)?.overloads().iter().filter(move |overload| {
        has_16_bit_types
            || !(overload.constraints == Constraints::Needs16BitTypes
                || overload.types().any(is_short))
    });
    overloads.clone().next().map(|_| overloads)
}

pub(super) fn exists(dialect: &Dialect, name: &str) -> bool {
    find_overloads(dialect, name).is_some()
}

pub(super) fn call(
    dialect: &Dialect,
    name: &str,
    arguments: &[BuiltinArgument<'_>],
) -> Option<Result<BuiltinCall, Mismatch>> {
    let overloads = find_overloads(dialect, name)?;
    let is_double = |ty: Type| ty.element() == Real::Double.into();
    let takes_double =
        overloads.clone().flat_map(|o| &o.parameters).any(|p| p.0.is_some_and(is_double));
    let is_exact = overloads.clone().all(|overload| overload.constraints == Constraints::Exact);
    let cost = |&argument: &BuiltinArgument<'_>, &parameter: &Parameter| match argument {
        BuiltinArgument::Value(ty) if is_exact && ty.element() != parameter.0?.element() => None,
        BuiltinArgument::Value(ty) if is_double(ty) && !takes_double => {
            rank_conversion(dialect, ty.with_element(Real::Float.into()), parameter.0?)
        }
        BuiltinArgument::Value(ty) => rank_conversion(dialect, ty, parameter.0?),
        BuiltinArgument::Pointer(_) | BuiltinArgument::Opaque(_) => None,
    };
    let tie_break = |overload: &&Overload<Hlsl>| {
        let pairs = arguments.iter().zip(&overload.parameters);
        let worst = pairs.clone().filter_map(|(a, p)| cost(a, p)).max();
        let drops_lanes = worst.as_ref().is_some_and(|rank| rank.drops_lanes);
        let narrowed = pairs.filter(|&(a, p)| is_narrowed(dialect, a, p)).count();
        (drops_lanes, narrowed, worst, preference_index(overload))
    };
    Some(find_best_viable(overloads, arguments, cost).map(|tied| {
        let best = tied.into_iter().min_by_key(tie_break).expect("at least one overload is viable");
        let parameters: Vec<_> = best.parameters.iter().map(|parameter| parameter.0).collect();
        BuiltinCall { parameters, result: best.result.0, handle: None }
    }))
}

#[test]
fn every_table_line_parses() {
    TABLE.functions().for_each(|f| assert!(!f.overloads().is_empty(), "{}", f.name));
}

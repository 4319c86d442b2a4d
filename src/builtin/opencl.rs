//! The built-in functions of OpenCL C, resolved as Clang resolves overloads in C.

use alloc::string::ToString;
use alloc::{format, vec};
use core::fmt;

use super::c_family::{BuiltinArgument, BuiltinCall};
use super::matcher::{Mismatch, resolve};
use super::table::{Notation, Overload, Table, parse_version};
use crate::dialect::short_names;
use crate::dialect::{Dialect, Typedef};
use crate::target::Version;
use crate::types::{Integer, Real, Scalar, Type};

static TABLE: Table<OpenCl> = Table::new(include_str!("../../spec/builtins/opencl.txt"));

const OPAQUE_TYPES: [&str; 10] = [
    "event_t",
    "sampler_t",
    "image1d_t",
    "image1d_array_t",
    "image1d_buffer_t",
    "image2d_t",
    "image2d_array_t",
    "image2d_array_depth_t",
    "image2d_depth_t",
    "image3d_t",
];

struct OpenCl;

#[derive(Clone, Copy)]
enum Parameter {
    Fixed(BuiltinArgument<'static>),
    /// `size_t`, which depends on the target.
    Size,
    Void,
}

impl Notation for OpenCl {
    type Type = Parameter;
    /// The lowest version of the language, as `__OPENCL_C_VERSION__` counts.
    type Constraints = u16;

    fn parse_type(text: &str) -> Option<Parameter> {
        Some(Parameter::Fixed(match (text, text.strip_suffix('*')) {
            ("void", _) => return Some(Parameter::Void),
            ("size_t", _) => return Some(Parameter::Size),
            (_, Some("void")) => BuiltinArgument::Pointer(None),
            (_, Some(pointee)) => BuiltinArgument::Pointer(Some(short_names::parse_type(pointee)?)),
            (_, None) => match short_names::parse_type(text) {
                Some(ty) => BuiltinArgument::Value(ty),
                None => {
                    BuiltinArgument::Opaque(OPAQUE_TYPES.into_iter().find(|&name| name == text)?)
                }
            },
        }))
    }

    fn parse_constraints(text: &str) -> Option<u16> {
        let Version { major, minor } = parse_version(if text.is_empty() { "1.0" } else { text })?;
        Some(100 * u16::from(major) + 10 * u16::from(minor))
    }
}

impl Parameter {
    fn value(self, dialect: &Dialect) -> Option<Type> {
        match self {
            Self::Fixed(BuiltinArgument::Value(ty)) => Some(ty),
            Self::Size => Some(dialect.typedef(Typedef::Size).into()),
            _ => None,
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(ty) => ty.fmt(f),
            Self::Size => f.write_str("size_t"),
            Self::Void => f.write_str("void"),
        }
    }
}

/// The cost of passing an argument, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exact,
    Promotion,
    Conversion,
    Splat,
    /// From `void *`, which C allows and C++ does not.
    UntypedPointer,
}

fn rank_conversion(
    dialect: &Dialect,
    argument: BuiltinArgument<'_>,
    parameter: Parameter,
) -> Option<Rank> {
    use BuiltinArgument::{Opaque, Pointer, Value};
    match (argument, parameter) {
        (_, Parameter::Fixed(same)) if same == argument => Some(Rank::Exact),
        (Pointer(_), Parameter::Fixed(Pointer(None))) => Some(Rank::Conversion),
        (Pointer(None), Parameter::Fixed(Pointer(_))) => Some(Rank::UntypedPointer),
        // An integer constant is a sampler, and 0 is a null event or pointer.
        (Value(ty), Parameter::Fixed(Opaque("sampler_t" | "event_t") | Pointer(_))) => {
            ty.integer().map(|_| Rank::Conversion)
        }
        (Value(from), _) => match (from, parameter.value(dialect)?) {
            (Type::Scalar(from), Type::Scalar(to)) => Some(scalar_rank(dialect, from, to)),
            (Type::Scalar(_), Type::Vector(_)) => Some(Rank::Splat),
            _ => None,
        },
        _ => None,
    }
}

fn scalar_rank(dialect: &Dialect, from: Scalar, to: Scalar) -> Rank {
    match (from, to) {
        _ if from == to => Rank::Exact,
        (Scalar::Real(Real::Float), Scalar::Real(Real::Double)) => Rank::Promotion,
        (Scalar::Integer(from), Scalar::Integer(Integer::Int))
            if dialect.width(from) < dialect.width(Integer::Int) =>
        {
            Rank::Promotion
        }
        _ => Rank::Conversion,
    }
}

fn find_overloads(
    dialect: &Dialect,
    name: &str,
) -> Option<impl Iterator<Item = &'static Overload<OpenCl>> + Clone> {
    let version = dialect.options().opencl_version;
    let has_all_types = dialect.has_real_type(Real::Half) && dialect.has_real_type(Real::Double);
    let has_type =
        move |ty: &Parameter| ty.value(dialect).is_none_or(|ty| supports_type(dialect, ty));
    let overloads = TABLE.get(name)?.overloads().iter();
    let overloads = overloads
        .filter(move |o| o.constraints <= version && (has_all_types || o.types().all(has_type)));
    overloads.clone().next().map(|_| overloads)
}

fn supports_type(dialect: &Dialect, ty: Type) -> bool {
    ty.element().real().is_none_or(|real| dialect.has_real_type(real))
}

/// The type that `as_float4` and related functions give.
fn reinterpreted_type(dialect: &Dialect, name: &str) -> Option<Type> {
    let typedef = |typedef| dialect.typedef(typedef);
    match name.strip_prefix("as_")? {
        "size_t" => Some(typedef(Typedef::Size).into()),
        "ptrdiff_t" => Some(typedef(Typedef::PtrDiff).into()),
        "intptr_t" => Some(typedef(Typedef::IntPtr).into()),
        "uintptr_t" => Some(typedef(Typedef::IntPtr).to_unsigned().into()),
        name => short_names::type_named(dialect, name).filter(|&ty| supports_type(dialect, ty)),
    }
}

/// `as_type` takes anything of its own size, and converts nothing.
fn resolve_reinterpret(
    dialect: &Dialect,
    to: Type,
    arguments: &[BuiltinArgument<'_>],
) -> Result<BuiltinCall, Mismatch> {
    let &[argument] = arguments else {
        return Err(Mismatch::Count { found: arguments.len(), expected: vec![1] });
    };
    let (parameter, layout) = match argument {
        BuiltinArgument::Value(ty) => (Some(ty), dialect.layout(ty)),
        BuiltinArgument::Pointer(_) | BuiltinArgument::Opaque(_) => {
            (None, dialect.pointer_layout())
        }
    };
    let size = dialect.layout(to).size;
    if layout.size != size {
        let fits = format!("a type of {size} bytes");
        return Err(Mismatch::Argument { index: 0, found: argument.to_string(), fits: vec![fits] });
    }
    Ok(BuiltinCall { parameters: vec![parameter], result: Some(to), handle: None })
}

pub(super) fn exists(dialect: &Dialect, name: &str) -> bool {
    find_overloads(dialect, name).is_some() || reinterpreted_type(dialect, name).is_some()
}

pub(super) fn call(
    dialect: &Dialect,
    name: &str,
    arguments: &[BuiltinArgument<'_>],
) -> Option<Result<BuiltinCall, Mismatch>> {
    if let Some(to) = reinterpreted_type(dialect, name) {
        return Some(resolve_reinterpret(dialect, to, arguments));
    }
    let best = resolve(find_overloads(dialect, name)?, arguments, |&from, &to| {
        rank_conversion(dialect, from, to)
    });
    Some(best.map(|overload| BuiltinCall {
        parameters: overload.parameters.iter().map(|ty| ty.value(dialect)).collect(),
        result: overload.result.value(dialect),
        handle: match overload.result {
            Parameter::Fixed(BuiltinArgument::Opaque(name)) => Some(name),
            _ => None,
        },
    }))
}

#[test]
fn every_table_line_parses() {
    TABLE.functions().for_each(|f| assert!(!f.overloads().is_empty(), "{}", f.name));
}

//! What the model says, in the form of a compiler's facts.

use floatty::c::predefined;
use floatty::dialect::Dialect;
use floatty::format::Format;
use floatty::target::Layout;
use floatty::types::{Real, Scalar, Type};
use floatty::value::{Round, Value};

use crate::case::Facts;
use crate::probe;

pub fn collect_facts(dialect: &Dialect) -> Facts {
    let mut facts = probe::parse_macros(&predefined::macros(dialect));
    let mut add = |name: String, value: &dyn ToString| facts.insert(name, value.to_string());
    let show =
        |layout: Layout| format!("{} {} {}", layout.size, layout.align, layout.preferred_align);
    for ty in probe::types() {
        let layout =
            if supports_type(dialect, ty) { show(dialect.layout(ty)) } else { "none".into() };
        add(format!("layout {ty}"), &layout);
    }
    add(format!("layout {}", probe::POINTER), &show(dialect.pointer_layout()));
    add(format!("layout {}", probe::VA_LIST), &show(dialect.va_list_layout()));
    for real in probe::STANDARD {
        add(format!("hardware {real}"), &dialect.computes_in_hardware(dialect.format(real)));
    }
    let options = dialect.options();
    add(format!("native {}", Real::Float16), &options.native_float16);
    add(format!("native {}", Real::BFloat16), &options.native_bfloat16);
    add("eval method".into(), &dialect.flt_eval_method());
    add("max align".into(), &dialect.max_align());
    add("short enums".into(), &u8::from(options.short_enums));
    add("ms bitfields".into(), &u8::from(options.ms_bitfields));
    facts
}

fn supports_type(dialect: &Dialect, ty: Type) -> bool {
    match ty.element() {
        Scalar::Real(real) => dialect.has_real_type(real),
        Scalar::Integer(integer) => dialect.has_integer(integer),
    }
}

/// A macro's value in a canonical spelling.
pub fn normalize_value(dialect: &Dialect, name: &str, value: &str) -> String {
    if let Some(format) = limit_format(dialect, name) {
        let literal = value.trim_start_matches("((double)");
        let exponent = literal.rfind(if literal.starts_with("0x") { 'p' } else { 'e' }).unwrap();
        let is_exponent = |c: char| c.is_ascii_digit() || "ep+-".contains(c);
        let suffix = literal[exponent..].trim_start_matches(is_exponent);
        let number = literal.strip_suffix(suffix).unwrap();
        let rounded = Value::parse(number, format, Round::NearestEven).unwrap();
        return format!("{} {suffix}", rounded.value.bits_hex());
    }
    if name.ends_with("_TYPE__") && value.contains("short") {
        return if value.contains("unsigned") { "unsigned short" } else { "short" }.into();
    }
    let digits = value.trim_end_matches(['U', 'L']);
    match digits.strip_prefix("0x").and_then(|hex| u128::from_str_radix(hex, 16).ok()) {
        Some(number) => format!("{number}{}", &value[digits.len()..]),
        None => value.replace(" ## ", "##"),
    }
}

/// The format of the type, if the macro is one of a floating type's limits.
fn limit_format(dialect: &Dialect, name: &str) -> Option<Format> {
    let (stem, property) = name.strip_prefix("__")?.split_once('_')?;
    if !["MAX__", "MIN__", "NORM_MAX__", "DENORM_MIN__", "EPSILON__"].contains(&property) {
        return None;
    }
    Some(dialect.format(match stem {
        "FLT" => Real::Float,
        "DBL" => Real::Double,
        "LDBL" => Real::LongDouble,
        "BFLT16" => Real::BFloat16,
        _ => Real::from_name(&format!("_Float{}", stem.strip_prefix("FLT")?.to_lowercase()))?,
    }))
}

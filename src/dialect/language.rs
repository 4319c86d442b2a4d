//! The language and its edition.

use super::command_line::CommandLine;
use super::driver_options::DriverOptions;
use super::{DialectError, Language, Standard};
use crate::target::Triple;

pub(super) fn resolve_language(
    flags: &CommandLine,
    default: Option<Language>,
    triple: &Triple,
    has_host: bool,
) -> Result<Language, DialectError> {
    let language = match flags.value("-x=") {
        None | Some("none") => {
            default.unwrap_or(if triple.is_shader() { Language::Hlsl } else { Language::C })
        }
        Some("c" | "c-header" | "cpp-output") => Language::C,
        Some("c++" | "c++-header" | "c++-cpp-output") => Language::Cxx,
        Some("cuda" | "hip") if has_host => Language::Cxx,
        Some("cl" | "cl-header") => Language::OpenCl,
        Some("hlsl") => Language::Hlsl,
        Some(other) => {
            return Err(DialectError::unknown_value("-x ", other, "expected c, c++, cl or hlsl"));
        }
    };
    if language == Language::Hlsl {
        triple.check_hlsl()?;
    }
    Ok(language)
}

/// The edition that `-std` asks for. One of another language is ignored, so that a project's flags
/// can serve all its files.
pub(super) fn resolve_standard(driver: DriverOptions) -> Result<Standard, DialectError> {
    let (year, gnu) = match (driver.language, driver.is_gcc()) {
        (Language::C, true) => (2023, true),
        (Language::Cxx, true) => (2020, true),
        (Language::C | Language::Cxx, false) => (2017, true),
        (Language::OpenCl, _) => return Ok(Standard { year: 1999, gnu: false }),
        (Language::Hlsl, _) => return Ok(Standard { year: 2011, gnu: false }),
    };
    let mut standard = Standard { year, gnu };
    for flag in driver.flags.iter() {
        let name = match (flag, driver.language) {
            ("-ansi", Language::C) => "c89",
            ("-ansi", _) => "c++98",
            _ => match flag.strip_prefix("-std=") {
                Some(name) => name,
                None => continue,
            },
        };
        let unknown = || {
            DialectError::unknown_value("-std=", name, "expected one such as c17, gnu23 or c++23")
        };
        let (language, named) = parse_standard(name).ok_or_else(unknown)?;
        if language == driver.language {
            standard = named;
        }
    }
    Ok(standard)
}

fn parse_standard(name: &str) -> Option<(Language, Standard)> {
    let rest = ["gnu", "c", "iso9899:"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let year = match rest {
        "89" | "90" | "1990" | "199409" => 1989,
        "99" | "9x" | "1999" | "199x" => 1999,
        "++98" | "++03" => 1998,
        "11" | "1x" | "2011" | "201x" | "++11" | "++0x" => 2011,
        "++14" | "++1y" => 2014,
        "17" | "18" | "2017" | "2018" | "++17" | "++1z" => 2017,
        "++20" | "++2a" => 2020,
        "23" | "2x" | "2024" | "++23" | "++2b" => 2023,
        "++26" | "++2c" => 2026,
        "2y" => 2029,
        _ => return None,
    };
    let language = if rest.starts_with("++") { Language::Cxx } else { Language::C };
    Some((language, Standard { year, gnu: name.starts_with("gnu") }))
}

pub(super) fn opencl_version(flags: &CommandLine) -> Result<u16, DialectError> {
    let Some(name) = flags.value("-cl-std=") else { return Ok(120) };
    Ok(match name.strip_prefix("CL").or_else(|| name.strip_prefix("cl")) {
        Some("" | "1.0") => 100,
        Some("1.1") => 110,
        Some("1.2") => 120,
        Some("2.0") => 200,
        Some("3.0") => 300,
        _ => return Err(DialectError::unknown_value("-cl-std=", name, "expected CL1.0 to CL3.0")),
    })
}

pub(super) fn hlsl_version(flags: &CommandLine) -> Result<u16, DialectError> {
    let name = flags.value("-HV").map_or("202x", |name| name.trim_start_matches('='));
    Ok(match name {
        "2016" => 2016,
        "2017" => 2017,
        "2018" => 2018,
        "2021" => 2021,
        "202x" => 2028,
        "202y" => 2029,
        _ => {
            return Err(DialectError::unknown_value(
                "-HV ",
                name,
                "expected 2016 to 2018, 2021, 202x or 202y",
            ));
        }
    })
}

/// Whether an OpenCL extension is left on by every `-cl-ext` list.
pub(super) fn has_extension(flags: &CommandLine, names: &[&str]) -> bool {
    let entries = flags.values("-cl-ext=").flat_map(|list| list.split(','));
    let is_named = |entry: &&str| {
        let name = entry.trim_start_matches(['+', '-']);
        name == "all" || names.contains(&name)
    };
    entries.rev().find(is_named).is_none_or(|entry| !entry.starts_with('-'))
}

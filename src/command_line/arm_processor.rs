//! Vendors' names for Arm processors, floating-point units and devices, as GNU options.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::options::OptionStyle;

/// Each value of `-mfpu`, with the vendors' names in lower case and without `-` and `_`.
const FLOAT_UNITS: &[(&str, &[&str])] = &[
    ("none", &["none", "softvfp", "vfplib", "fpalib"]),
    ("vfpv2", &["vfpv2", "vfp9s"]),
    ("vfpv3-d16", &["vfpv3d16"]),
    ("vfpv3-fp16", &["vfpv3fp16"]),
    ("vfpv3-d16-fp16", &["vfpv3d16fp16"]),
    ("vfpv4-d16", &["vfpv4d16"]),
    ("fpv4-sp-d16", &["vfpv4sp", "fpv4sp", "fpv4spd16"]),
    ("fpv5-sp-d16", &["vfpv5sp", "fpv5sp"]),
    ("fpv5-d16", &["vfpv5d16", "fpv5d16"]),
];

/// Microchip's Arm device families by prefix. The first matching row applies.
const MICROCHIP_DEVICES: &[(&[&str], &[&str])] = &[
    (
        &["SAMD5", "SAME5", "SAMG5", "SAM4E", "32CX", "WBZ"],
        &["-mcpu=cortex-m4", "-mfloat-abi=hard"],
    ),
    (&["SAME7", "SAMS7", "SAMV7", "SAMRH7", "32CZ"], &["-mcpu=cortex-m7", "-mfloat-abi=hard"]),
    (&["32CK"], &["-mcpu=cortex-m33", "-mfloat-abi=hard"]),
    (&["SAMA5"], &["-mcpu=cortex-a5", "-mfpu=vfpv4-d16", "-mfloat-abi=hard"]),
    (&["SAMA7"], &["-mcpu=cortex-a7", "-mfloat-abi=hard"]),
    (&["SAM9"], &["-mcpu=arm926ej-s"]),
    (&["SAM4"], &["-mcpu=cortex-m4"]),
    (&["SAM3"], &["-mcpu=cortex-m3"]),
    (&["SAML1", "32CM5164L", "32CM2532L"], &["-mcpu=cortex-m23"]),
    (&["SAMC2", "SAMD", "SAMHA", "SAML2", "SAMR", "32CM"], &["-mcpu=cortex-m0plus"]),
];

/// The GNU options for the value of XC32's `-mprocessor`, if it is a known Arm device.
///
/// ```
/// use floatty::command_line::translate_microchip_device;
///
/// assert_eq!(translate_microchip_device("ATSAMD21G18A").unwrap(), ["-mcpu=cortex-m0plus"]);
/// assert_eq!(translate_microchip_device("32MX795F512L"), None);
/// ```
pub fn translate_microchip_device(device: &str) -> Option<&'static [&'static str]> {
    let device = device.to_ascii_uppercase();
    let device = device.trim_start_matches("AT").trim_start_matches("PIC");
    let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| device.starts_with(prefix));
    MICROCHIP_DEVICES.iter().find(|row| has_prefix(row.0)).map(|row| row.1)
}

/// The GNU options for the values of a vendor's `--cpu` and `--fpu`, with the macros that they
/// define. An unknown name is passed on, so that the dialect reports it.
///
/// ```
/// use floatty::command_line::{OptionStyle, translate_arm_processor};
///
/// let options = translate_arm_processor(Some("Cortex-M7.fp.sp"), None, OptionStyle::Armcc);
/// assert_eq!(options[..3], ["-mcpu=cortex-m7", "-mfloat-abi=hard", "-mfpu=fpv5-sp-d16"]);
/// ```
pub fn translate_arm_processor(
    processor: Option<&str>,
    float_unit: Option<&str>,
    style: OptionStyle,
) -> Vec<String> {
    let processor = processor.unwrap_or("arm7tdmi").to_ascii_lowercase();
    let mut parts = processor.split('.');
    let name = parts.next().unwrap_or_default();
    let modifiers: Vec<_> = parts.collect();
    let mut options = vec![translate_processor_name(name, &modifiers)];
    let unit = match float_unit {
        Some(unit) => translate_float_unit(unit),
        None => find_implied_unit(name, &modifiers, style).into(),
    };
    if unit == "none" {
        options.push("-mfloat-abi=soft".into());
        return options;
    }
    let unit_macro = match style {
        OptionStyle::Iar => "-D__ARMVFP__",
        OptionStyle::TexasInstruments => "-D__TI_VFP_SUPPORT__",
        _ => "-D__TARGET_FPU_VFP",
    };
    options.extend(["-mfloat-abi=hard".into(), format!("-mfpu={unit}"), unit_macro.into()]);
    options
}

fn translate_processor_name(name: &str, modifiers: &[&str]) -> String {
    let processor = match name {
        "cortex-m0+" => "cortex-m0plus",
        "cortex-m4f" | "7m4" => "cortex-m4",
        "cortex-m7f" => "cortex-m7",
        "cortex-r5f" | "7r5" => "cortex-r5",
        "6m0" => "cortex-m0",
        "7m3" => "cortex-m3",
        "7r4" => "cortex-r4",
        "7a8" => "cortex-a8",
        "5e" => return "-march=armv5te".into(),
        "6s-m" => return "-march=armv6-m".into(),
        "8-m" if modifiers.iter().any(|modifier| modifier.starts_with("base")) => {
            return "-march=armv8-m.base".into();
        }
        "8-m" => return "-march=armv8-m.main".into(),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => {
            return format!("-march=armv{name}");
        }
        _ => name,
    };
    format!("-mcpu={processor}")
}

fn translate_float_unit(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    // `softvfp+vfpv3` computes in hardware, and passes arguments in integer registers.
    let name = name.trim_start_matches("softvfp+");
    let key = name.replace(['-', '_'], "");
    FLOAT_UNITS.iter().find(|row| row.1.contains(&&*key)).map_or(name, |row| row.0).into()
}

/// The value of `-mfpu` that a processor's name implies.
fn find_implied_unit(name: &str, modifiers: &[&str], style: OptionStyle) -> &'static str {
    let has_unit = modifiers.contains(&"fp")
        || name.ends_with('f')
        || name.ends_with("f-s")
        || style == OptionStyle::Armcc && name.starts_with("cortex-a");
    match name {
        _ if !has_unit || modifiers.contains(&"no_vfp") => "none",
        "cortex-m7" if modifiers.contains(&"sp") => "fpv5-sp-d16",
        _ => "auto",
    }
}

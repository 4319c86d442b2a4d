//! The architecture versions and floating-point units of Arm's processors.

use super::query::Answer;
use super::rust_source::{format_static, format_typed_static};

/// The values of `-mfpu`, which Clang does not list.
const UNITS: &str = "none softvfp vfp vfp2 vfpv2 vfp3 vfpv3 vfp3-d16 vfpv3-d16 vfpv3-fp16 \
    vfpv3-d16-fp16 vfpv3xd vfpv3xd-fp16 vfp4 vfpv4 vfp4-d16 vfpv4-d16 fp4-dp-d16 fpv4-dp-d16 \
    fp4-sp-d16 fpv4-sp-d16 vfpv4-sp-d16 fp5-sp-d16 fpv5-sp-d16 fpv5-d16 fp5-dp-d16 fpv5-dp-d16 \
    fp-armv8 fp-armv8-fullfp16-d16 fp-armv8-fullfp16-sp-d16 neon neon-vfpv3 neon-fp16 neon-vfpv4 \
    neon-fp-armv8 crypto-neon-fp-armv8";

/// A `Feature`, and the macro and the bits of its value that announce it.
const UNIT_FEATURES: [(&str, &str, u32); 7] = [
    ("HardFloat", "__ARM_FP", 4),
    ("HardDouble", "__ARM_FP", 8),
    ("HalfConversion", "__ARM_FP", 2),
    ("Fma", "__ARM_FEATURE_FMA", 1),
    ("FpArmv8", "__ARM_FPV5__", 1),
    ("Neon", "__ARM_NEON", 1),
    ("HardHalf", "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC", 1),
];

const OTHER_FEATURES: [(&str, &str, u32); 4] = [
    ("BFloatConversion", "__ARM_FEATURE_BF16", 1),
    ("Dsp", "__ARM_FEATURE_DSP", 1),
    ("Mve", "__ARM_FEATURE_MVE", 1),
    ("MveFloat", "__ARM_FEATURE_MVE", 2),
];

/// Candidates for `-march` from Armv8 on.
pub fn list_versions() -> impl Iterator<Item = String> {
    let minors = (0..10).map(|minor| if minor == 0 { String::new() } else { format!(".{minor}") });
    let versions = minors.flat_map(|minor| [8, 9].map(|major| format!("armv{major}{minor}-a")));
    versions.chain(["armv8-r".into()])
}

fn format_features(answer: &Answer, candidates: &[(&str, &str, u32)]) -> String {
    let is_announced = |&&(_, name, bits): &&(&str, &str, u32)| {
        let value = answer.macros.get(name).map_or("0", |value| value.trim_start_matches("0x"));
        u32::from_str_radix(value, 16).unwrap() & bits != 0
    };
    let names = Vec::from_iter(candidates.iter().filter(is_announced).map(|row| row.0));
    format!("&[{}]", names.join(", "))
}

pub fn format_arm_items(processors: &[(&String, &Answer)]) -> String {
    let versions = processors.iter().map(|(name, answer)| {
        let mut suffixes = answer.macros.keys().filter_map(|name| name.strip_prefix("__ARM_ARCH_"));
        let version = match name.as_str() {
            // Clang treats these two as architectures of their own.
            "xscale" | "iwmmxt" => "5TE",
            _ => suffixes.find(|suffix| suffix.starts_with(char::is_numeric)).expect(name),
        };
        (name, format!("v{}", version.trim_end_matches('_').replace('_', ".").to_lowercase()))
    });
    let all_features = [&UNIT_FEATURES[..], &OTHER_FEATURES].concat();
    let features = processors
        .iter()
        .map(|(name, answer)| format!("({name:?}, {})", format_features(answer, &all_features)));
    let units = UNITS.split_whitespace().map(|name| {
        let answer =
            Answer::query(&format!("--target=armv7a-none-eabihf -mfpu={name}")).expect(name);
        format!("({name:?}, {})", format_features(&answer, &UNIT_FEATURES))
    });
    [
        format_static("VERSIONS", versions),
        "\nuse crate::dialect::Feature::{self, *};\n".into(),
        format_typed_static("FEATURES", "(&str, &[Feature])", features),
        format_typed_static("UNITS", "(&str, &[Feature])", units),
    ]
    .concat()
}

pub fn format_aarch64_items(processors: &[(&String, &Answer)]) -> String {
    let versions = processors.iter().map(|(name, answer)| {
        let is_version = |feature: &&String| feature.starts_with("v8") || feature.starts_with("v9");
        (name, answer.features.iter().find(is_version).expect(name))
    });
    format_static("VERSIONS", versions)
}

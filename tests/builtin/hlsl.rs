//! Debian's Clang has no `hlsl.h`, so two families of overloads are declared for it here.

use floatty::dialect::Dialect;

use crate::c_family::{ask_clang, ask_floatty};
use crate::{compare, support};

const LANES: [&str; 4] = ["", "2", "3", "4"];
const ELEMENTS: [&str; 7] = ["half", "float", "double", "int", "uint", "long", "ulong"];

fn dialect() -> Dialect {
    Dialect::builder("ps_6_2".parse().unwrap()).flags(["-enable-16bit-types"]).build().unwrap()
}

fn prelude() -> String {
    let mut text = String::from("typedef unsigned uint; typedef unsigned long ulong;");
    for element in ELEMENTS.iter().chain(&["short", "unsigned short"]) {
        for lanes in LANES {
            let ty = if lanes.is_empty() {
                element.to_string()
            } else {
                format!("vector<{element}, {lanes}>")
            };
            text += &format!("{ty} max({ty}, {ty});");
            if matches!(*element, "half" | "float") {
                text += &format!("{ty} pow({ty}, {ty});");
            }
        }
    }
    text
}

#[test]
fn overload_matches_clang_when_unambiguous() {
    let recording = support::recording("builtin/hlsl.txt", || {
        let vectors =
            |ty: &str| [ty.to_string(), format!("vector<{ty}, 2>"), format!("vector<{ty}, 4>")];
        let types: Vec<_> = ELEMENTS.into_iter().flat_map(vectors).collect();
        let pairs = types.iter().flat_map(|a| types.iter().map(|b| vec![a.clone(), b.clone()]));
        // Real headers add overloads for `pow` of a double.
        let narrow = pairs.clone().filter(|pair| !pair.concat().contains("double"));
        let calls =
            pairs.map(|pair| ("max".into(), pair)).chain(narrow.map(|pair| ("pow".into(), pair)));
        let native =
            ["-Xclang", "-fnative-half-type", "-Xclang", "-fnative-int16-type", "-nostdinc"];
        let flags =
            [&["--target=dxil-pc-shadermodel6.3-library", "-x", "hlsl"][..], &native].concat();
        ask_clang(&flags, &prelude(), &calls.collect::<Vec<_>>())
    });
    let (dialect, mut unambiguous_count) = (dialect(), 0);
    compare(&recording, |question, answer| {
        let ours = ask_floatty(&dialect, question);
        unambiguous_count += usize::from(answer != "ambiguous");
        if ours == answer || answer == "ambiguous" && ours.contains('(') {
            Ok(())
        } else {
            Err(ours)
        }
    });
    assert!(unambiguous_count > 100);
}

#[test]
fn double_and_mixed_arguments_resolve_as_in_dxc() {
    let expected = "\
        sin(half3) => half3(half3)\n\
        sin(double) => float(float)\n\
        sin(int2) => float2(float2)\n\
        isinf(double2) => bool2(float2)\n\
        saturate(double) => double(double)\n\
        fma(double, double, double) => double(double, double, double)\n\
        pow(half, double) => float(float, float)\n\
        pow(half3, float) => float3(float3, float3)\n\
        max(int, double) => double(double, double)\n\
        lerp(float3, float3, float) => float3(float3, float3, float3)\n\
        dot(float4, half2) => float(float2, float2)\n\
        mul(float3, float) => float3(float3, float)\n\
        max(float3, int) => float3(float3, float3)\n\
        max(int3, float) => float3(float3, float3)\n\
        clamp(half3, int, int) => half3(half3, half3, half3)\n\
        clamp(double3, int, float) => double3(double3, double3, double3)\n\
        fma(float, float, float) => refused\n\
        clip(float2) => void(float2)\n\
        clip(half2) => refused\n\
        clip(double) => refused\n\
        clip(int) => refused\n\
        cross(float2, float2) => refused";
    let dialect = dialect();
    compare(expected, |question, answer| {
        let ours = ask_floatty(&dialect, question);
        if ours == answer { Ok(()) } else { Err(ours) }
    });
}

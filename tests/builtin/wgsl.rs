use std::collections::BTreeSet;
use std::process::Command;

use floatty::builtin::Mismatch;
use floatty::builtin::wgsl::{self, Builtin, Element, Shape, Successor, WgslError, WgslType};

use crate::{compare, split_call, support};

fn call(text: &str) -> Result<wgsl::WgslCall, WgslError> {
    let (name, arguments) = split_call(text);
    let arguments: Vec<WgslType> = arguments.into_iter().map(|ty| ty.parse().unwrap()).collect();
    match name.strip_prefix("bitcast<") {
        Some(to) => wgsl::bitcast(to.strip_suffix('>').unwrap().parse()?, &arguments),
        None => name.parse::<Builtin>()?.call(&arguments),
    }
}

fn random_type(random: &mut fastrand::Rng) -> WgslType {
    let element = random.choice(Element::ALL).unwrap();
    let is_floating = matches!(element, Element::AbstractFloat | Element::F32 | Element::F16);
    let shape = match random.u8(..8) {
        0 if is_floating => Shape::Matrix { columns: random.u8(2..=4), rows: random.u8(2..=4) },
        0..4 => Shape::Scalar,
        _ => Shape::Vector(random.u8(2..=4)),
    };
    WgslType { element, shape }
}

/// A call whose arguments tend to resemble the first, since few others are valid.
fn random_call(name: &str, count: usize, random: &mut fastrand::Rng) -> String {
    let first = random_type(random);
    let arguments = (0..count).map(|index| {
        let other = random_type(random);
        let is_matrix = matches!(first.shape, Shape::Matrix { .. });
        match random.u8(..8) {
            _ if index == 0 || is_matrix => first,
            0 => other,
            1 | 2 => other.element.into(),
            3 | 4 => WgslType { element: other.element, ..first },
            5 => WgslType { element: Element::AbstractInt, ..first },
            _ => first,
        }
    });
    format!("{name}({})", arguments.map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "))
}

/// For each builtin: calls that floatty accepts, calls that it rejects, and a wrong count.
fn questions() -> BTreeSet<String> {
    let mut random = fastrand::Rng::with_seed(6);
    let builtins =
        Builtin::ALL.iter().filter(|&&builtin| builtin.is_numeric() && builtin != Builtin::Bitcast);
    let casts =
        ["f32", "u32", "f16", "vec2<i32>", "vec3<u32>", "vec2<f16>", "vec4<f16>", "vec3<f16>"];
    let names = builtins.map(Builtin::to_string).chain(casts.map(|to| format!("bitcast<{to}>")));
    let mut questions = BTreeSet::new();
    for name in names {
        let count = match call(&format!("{name}()")) {
            Err(WgslError::NoOverload { mismatch: Mismatch::Count { expected, .. }, .. }) => {
                expected[0]
            }
            _ => 0,
        };
        let calls = (0..3000).map(|_| random_call(&name, count, &mut random));
        let (accepted, rejected): (Vec<_>, Vec<_>) = calls.partition(|text| call(text).is_ok());
        questions.extend(accepted.into_iter().take(30 * count.max(1)));
        questions.extend(rejected.into_iter().take(20 * count));
        questions.insert(random_call(&name, count + 1, &mut random));
    }
    questions
}

#[test]
fn every_call_has_the_type_that_tint_gives_it() {
    let recording = support::recording("builtin/wgsl.txt", || {
        let questions = Vec::from_iter(questions()).join("\n");
        let script = support::repository("tests/builtin/tint.mjs");
        let tint = support::run(Command::new("node").arg(script), questions);
        assert_eq!(tint.code, Some(0), "{}", tint.stderr);
        tint.stdout
    });
    let count = compare(&recording, |question, answer| {
        let ours = call(question).map_or("refused".into(), |call| call.result.to_string());
        if ours == answer { Ok(()) } else { Err(ours) }
    });
    assert!(count >= 800);
}

#[test]
fn every_builtin_parses_from_its_name() {
    assert_eq!(Builtin::ALL.len(), 151);
    assert_eq!("atomicStoreMin".parse(), Ok(Builtin::AtomicStoreMin));
    assert_eq!("atomicStoreMax".parse(), Ok(Builtin::AtomicStoreMax));
    for &builtin in Builtin::ALL {
        assert_eq!(builtin.to_string().parse(), Ok(builtin));
    }
}

#[test]
fn only_memory_and_texture_builtins_have_no_overloads() {
    let topics = ["texture", "atomic", "Barrier", "buffer", "arrayLength", "workgroupUniformLoad"];
    for builtin in Builtin::ALL {
        let is_exempt = topics.iter().any(|topic| builtin.name().contains(topic));
        assert_eq!(builtin.is_numeric(), !is_exempt, "{builtin}");
    }
}

#[test]
fn a_retired_name_gives_its_successor() {
    let successor = |name: &str| match name.parse::<Builtin>() {
        Err(WgslError::Retired { successor, .. }) => successor,
        other => panic!("{other:?}"),
    };
    assert_eq!(successor("smoothStep"), Successor::Builtin(Builtin::Smoothstep));
    assert_eq!(successor("ignore"), Successor::PhonyAssignment);
    assert_eq!(successor("isNan"), Successor::None);
}

#[test]
fn overload_error_names_mismatched_argument() {
    let Err(WgslError::NoOverload { mismatch, .. }) = call("mix(vec2<f16>, vec2<f16>, f32)") else {
        panic!("f32 does not convert to f16");
    };
    let fits = ["vec2<f16>", "f16"].map(String::from).into();
    assert_eq!(mismatch, Mismatch::Argument { index: 2, found: "f32".into(), fits });
}

#[test]
fn malformed_types_are_rejected() {
    for name in ["", "vec", "vec5<f32>", "vec1f", "vec3<f64>", "mat2x2<i32>", "vecé", "vec2<f32"] {
        assert_eq!(name.parse::<WgslType>(), Err(WgslError::UnknownType(name.into())));
    }
}

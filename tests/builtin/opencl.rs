//! The calls come from the declarations of Clang's own header, as they are and with other types.

use std::collections::BTreeMap;

use floatty::builtin::{self, BuiltinArgument};
use floatty::dialect::Dialect;

use crate::c_family::{SCALARS, arithmetic, ask_clang, ask_floatty, short_name};
use crate::{compare, support};

/// What the table omits: vendors' extensions, mipmaps, multisampling, enqueueing from a
/// kernel, and the extensions for clocks, bit fields and packed dot products.
const EXCLUDED_NAMES: &str = "intel_ amd_ arm_ num_mip msaa num_samples ndrange clk_event_t marker \
                        queue_t reserve_id clock_read bitfield bit_reverse dot_ vloada_half(";

const PRELUDE: &str = "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif";

fn declarations(flags: &[&str]) -> BTreeMap<String, Vec<Vec<String>>> {
    let without_mipmaps = "#undef cl_khr_mipmap_image\n#undef cl_khr_mipmap_image_writes\n";
    let source = format!("{without_mipmaps}#define __attribute__(x)\n#include <opencl-c.h>\n");
    let header =
        support::run(support::clang().args(flags).args(["-w", "-E", "-P", "-"]), source).stdout;
    let mut functions = BTreeMap::<_, Vec<_>>::new();
    for declaration in header.split(';').filter(|text| !text.contains("typedef")) {
        let Some((head, list)) = declaration.split_once('(') else { continue };
        let name = head.split_whitespace().last().unwrap();
        if name == "printf" || EXCLUDED_NAMES.split(' ').any(|word| declaration.contains(word)) {
            continue;
        }
        let types = list.trim_end().trim_end_matches(')').split_terminator(',');
        let types = types.map(str::trim).filter(|&ty| ty != "void").map(without_name);
        functions.entry(name.to_owned()).or_default().push(types.collect());
    }
    functions
}

fn without_name(parameter: &str) -> String {
    let name = short_name(parameter);
    match parameter.rfind('*') {
        Some(star) => parameter[..=star].into(),
        None if name.starts_with("image") => {
            parameter[..parameter.find(&name).unwrap()].to_owned() + &name
        }
        None => name,
    }
}

/// The declared types, or the same with some values of another element or as scalars.
fn mutate_types(types: &[String], elements: &[&str], random: &mut fastrand::Rng) -> Vec<String> {
    let mut vary = |name: &String| {
        let Some(ty) = arithmetic(name) else { return name.clone() };
        let element = *random.choice(elements).unwrap();
        match (random.u8(..10), ty.vector()) {
            (0, Some(vector)) if element != "bool" => format!("{element}{}", vector.lanes),
            (0..2, _) | (2..4, None) => element.into(),
            _ => name.clone(),
        }
    };
    types.iter().map(&mut vary).collect()
}

fn assert_agrees_with_clang(name: &str, flags: &[&str], calls_per_function: usize) {
    let flags = [&["-x", "cl"], flags].concat();
    let dialect = Dialect::builder("spir64".parse().unwrap()).flags(&flags).build().unwrap();
    let recording = support::recording(&format!("builtin/{name}.txt"), || {
        let flags = [&["--target=spir64"], &flags[..]].concat();
        let scalars = SCALARS
            .iter()
            .filter(|(_, scalar)| scalar.real().is_none_or(|real| dialect.has_real_type(real)));
        let elements: Vec<_> = scalars.map(|scalar| scalar.0).collect();
        let (mut random, mut calls) = (fastrand::Rng::with_seed(4), Vec::new());
        for (name, overloads) in declarations(&flags) {
            let is_one_of_many = name.starts_with("convert_") || name.starts_with("vstore");
            for _ in 0..if is_one_of_many { 1 } else { calls_per_function } {
                let declared = random.choice(&overloads).unwrap();
                calls.push((name.clone(), mutate_types(declared, &elements, &mut random)));
            }
        }
        calls.sort();
        calls.dedup();
        ask_clang(&flags, PRELUDE, &calls)
    });
    let count = compare(&recording, |question, answer| {
        let ours = ask_floatty(&dialect, question);
        if ours == answer { Ok(()) } else { Err(ours) }
    });
    assert!(count > 1000);
}

#[test]
fn version_1_2_agrees_with_clang() {
    assert_agrees_with_clang("opencl", &[], 20);
}

#[test]
fn version_2_agrees_with_clang() {
    assert_agrees_with_clang("opencl-2.0", &["-cl-std=CL2.0"], 6);
}

#[test]
fn a_device_with_only_float_agrees_with_clang() {
    assert_agrees_with_clang("opencl-float", &["-Xclang", "-cl-ext=-cl_khr_fp64,-cl_khr_fp16"], 5);
}

#[test]
fn reinterpreting_keeps_the_size() {
    let dialect = Dialect::builder("spir".parse().unwrap()).flags(["-x", "cl"]).build().unwrap();
    let result = |name, from| {
        let call =
            builtin::call(&dialect, name, &[BuiltinArgument::Value(arithmetic(from).unwrap())]);
        call.map(|call| call.ok().and_then(|call| call.result))
    };
    assert_eq!(result("as_float3", "int4"), Some(arithmetic("float3")));
    assert_eq!(result("as_size_t", "float"), Some(arithmetic("uint")));
    assert_eq!(result("as_float", "short"), Some(None));
    assert_eq!(result("as_float5", "float"), None);
}

#[test]
#[ignore = "needs Clang"]
fn each_predeclared_constant_has_clangs_type_and_value() {
    let header = std::fs::read_to_string(support::repository("src/c/opencl.h")).unwrap();
    let definitions =
        header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    let constants =
        definitions.filter(|(name, _)| !name.contains('(') && !matches!(*name, "NAN" | "NULL"));
    let assertion = |(name, value)| {
        let is_same = format!("_Generic({name}, __typeof__({value}): ({name}) == ({value}))");
        format!("enum {{ is_{name} = 1 / {is_same} }};\n")
    };
    let source = format!("{PRELUDE}\n{}", constants.map(assertion).collect::<String>());
    let flags = ["--target=spir64", "-x", "cl", "-cl-std=CL3.0", "-fsyntax-only", "-w", "-"];
    let clang = support::run(support::clang().args(flags), &source);
    assert!(source.lines().count() > 100 && clang.code == Some(0), "{}", clang.stderr);
}

//! Each type's size and name in debug information, its IR, its mangling and its encoding.

use std::collections::BTreeSet;

use floatty::dialect::Dialect;
use floatty::lookup::{Encoding, Vocabulary};
use floatty::target::Environment;
use floatty::types::{Integer, Real, Type};

use crate::{GCC_SETUPS, SETUPS, accepted, between, c_type, compare, compiler, support};

fn types(setup: &str) -> Vec<String> {
    let reals = Real::ALL.iter().flat_map(|real| [real.to_string(), format!("_Complex {real}")]);
    let integers = Integer::PAIRS.into_iter().flat_map(<[_; 2]>::from).chain([Integer::Char]);
    accepted(setup, reals.chain(integers.map(|integer| integer.to_string())).collect())
}

fn compile(setup: &str, flags: &[&str], source: &str) -> String {
    let output = support::run(compiler(setup).args(["-S", "-o-"]).args(flags).arg("-"), source);
    assert_eq!(output.code, Some(0), "{setup}: {}", output.stderr);
    output.stdout
}

/// For each type: its name and size in bits in debug information, its IR, mangling and encoding.
fn ask_clang(setup: &str) -> String {
    let types = types(setup);
    let for_each = |line: fn(usize, &str) -> String| -> String {
        types.iter().enumerate().map(|(index, ty)| line(index, ty)).collect()
    };
    let globals = for_each(|index, ty| format!("{ty} v{index};\n"));
    let globals = compile(setup, &["-xc", "-emit-llvm", "-gdwarf"], &globals);
    let others = for_each(|index, ty| {
        format!("void f{index}_({ty} *) {{}} extern \"C\" {{ char e{index}[] = @encode({ty}); }}\n")
    });
    let others = compile(setup, &["-xobjective-c++", "-fobjc-runtime=gcc", "-emit-llvm"], &others);
    let row = |(index, ty): (usize, &String)| {
        let variable = between(&globals, &format!("DIGlobalVariable(name: \"v{index}\""), "\n")?;
        let base = between(variable, "type: ", ",")?;
        let base = between(&globals, &format!("\n{base} = !DIBasicType("), "\n")?;
        let (name, bits) = (between(base, "name: \"", "\"")?, between(base, "size: ", ",")?);
        let ir = between(between(&globals, &format!("@v{index} = "), "\n")?, "global ", ", align")?;
        // Some targets keep an `__fp16` in an integer of its size.
        let ir = if ty == "__fp16" { &ir.replace("i16", "half") } else { ir };
        let mangling = between(&others, &format!("f{index}_@@YAXPEA"), "@Z")
            .or_else(|| between(&others, &format!("f{index}_P"), "("))?;
        let encoding = between(between(&others, &format!("@e{index} = "), "\n")?, "c\"", "\\00")?;
        Some(format!("{ty}\t{name}\t{bits}\t{}\t{mangling}\t{encoding}\n", ir.rsplit_once(' ')?.0))
    };
    types
        .iter()
        .enumerate()
        .map(|entry| row(entry).unwrap_or_else(|| panic!("{setup}: {entry:?}")))
        .collect()
}

/// For each floating type: its name and size in bits in GCC's annotated debug information.
fn ask_gcc(setup: &str) -> String {
    let row = |ty: String| {
        let assembly = compile(setup, &["-xc", "-g", "-dA"], &format!("{ty} v;"));
        let base = assembly.split_once("DW_TAG_base_type").unwrap().1;
        let bytes = u32::from_str_radix(between(base, ".byte\t0x", "\t").unwrap(), 16).unwrap();
        let name = between(base, "\"", "\"").unwrap().trim_end_matches("\\0");
        format!("{ty}\t{name}\t{}\n", 8 * bytes)
    };
    let is_floating = |ty: &String| Real::ALL.iter().any(|real| ty.ends_with(real.name()));
    types(setup).into_iter().filter(is_floating).map(row).collect()
}

fn encoding(ty: Type) -> Encoding {
    if ty.is_complex() { Encoding::ComplexFloat } else { Encoding::Float }
}

/// The debug information must lead to the type's format, and to no other if it names the element.
fn check_base_type(dialect: &Dialect, ty: Type, name: &str, bits: &str) -> Option<String> {
    let format = |ty: &Type| ty.element().real().map(|real| dialect.format(real).name());
    let found = dialect.types_of_base_type(bits.parse().unwrap(), encoding(ty), Some(name));
    let formats: BTreeSet<_> = found.iter().flatten().map(format).collect();
    let is_right = formats.contains(&format(&ty)) && (formats.len() == 1 || name == "complex");
    (ty.is_floating() && !is_right)
        .then(|| format!("`{name}` of {bits} bits is {ty}, not {found:?}"))
}

fn check_clang(dialect: &Dialect, rows: &[Vec<&str>]) -> Vec<String> {
    let is_msvc = dialect.target().triple().environment() == Environment::Msvc;
    let mangling = if is_msvc { Vocabulary::Msvc } else { Vocabulary::Itanium };
    let mut wrong = Vec::new();
    for row in rows {
        let Some(ty) = c_type(dialect, row[0]) else {
            wrong.push(format!("{} is missing", row[0]));
            continue;
        };
        wrong.extend(check_base_type(dialect, ty, row[1], row[2]));
        for (column, vocabulary) in [(3, Vocabulary::LlvmIr), (4, mangling), (5, Vocabulary::ObjC)]
        {
            let ours = dialect.name_of(ty, vocabulary);
            if ours.as_deref() != Some(row[column]) {
                wrong.push(format!("{ty} is {:?} in {vocabulary}, not {ours:?}", row[column]));
            }
            let found = dialect.types_named(row[column], vocabulary);
            wrong.extend(check_set(
                rows,
                |other| other[column] == row[column],
                found.iter().map(|any| any.ty),
            ));
        }
        let is_alike = |other: &[&str]| {
            let other_type = c_type(dialect, other[0]).filter(|other| other.is_floating());
            other[2] == row[2] && other_type.is_some_and(|other| encoding(other) == encoding(ty))
        };
        let found = dialect.types_of_base_type(row[2].parse().unwrap(), encoding(ty), None);
        wrong.extend(check_set(rows, is_alike, found.unwrap_or_default().into_iter()));
    }
    wrong
}

/// `found` must be exactly the types of the rows that `is_expected` picks.
fn check_set(
    rows: &[Vec<&str>],
    is_expected: impl Fn(&[&str]) -> bool,
    found: impl Iterator<Item = Type>,
) -> Option<String> {
    let expected = rows.iter().filter(|row| is_expected(row)).map(|row| row[0].to_owned());
    let (expected, found): (BTreeSet<_>, BTreeSet<_>) =
        (expected.collect(), found.map(|ty| ty.to_string()).collect());
    (expected != found).then(|| format!("the candidates are {expected:?}, not {found:?}"))
}

#[test]
fn sizes_and_names_agree_with_clang() {
    compare("names", &SETUPS, ask_clang, check_clang);
}

#[test]
fn gcc_debug_information_determines_every_format() {
    compare("names-gcc", &GCC_SETUPS, ask_gcc, |dialect, rows| {
        let check = |row: &Vec<&str>| match c_type(dialect, row[0]) {
            Some(ty) => check_base_type(dialect, ty, row[1], row[2]),
            None => Some(format!("{} is missing", row[0])),
        };
        rows.iter().filter_map(check).collect()
    });
}

#[test]
fn every_name_round_trips_to_same_representation() {
    for setup in SETUPS.iter().chain(&GCC_SETUPS) {
        let dialect = crate::dialect(setup);
        let scalars = dialect.scalars().map(Type::Scalar);
        let complexes = dialect.scalars().filter_map(|scalar| dialect.complex_of(scalar.into()));
        for ty in scalars.chain(complexes) {
            for vocabulary in Vocabulary::ALL {
                let Some(name) = dialect.name_of(ty, vocabulary) else { continue };
                let ir = |any| dialect.name_of(any, Vocabulary::LlvmIr);
                let mut back = dialect.types_named(&name, vocabulary).into_iter();
                assert!(back.any(|any| ir(any) == ir(ty.into())), "{setup}: {ty} is {name}");
            }
        }
    }
}

#[test]
fn rust_and_core_foundation_names_depend_on_format() {
    let name =
        |setup, real: Real, vocabulary| crate::dialect(setup).name_of(Type::from(real), vocabulary);
    assert_eq!(name("x86_64-linux-gnu", Real::LongDouble, Vocabulary::Rust), None);
    assert_eq!(name("aarch64-linux-gnu", Real::LongDouble, Vocabulary::Rust).unwrap(), "f128");
    assert_eq!(
        name("arm64-apple-ios", Real::LongDouble, Vocabulary::CfNumber).unwrap(),
        "kCFNumberFloat64Type"
    );
    let kind =
        |setup, number| crate::dialect(setup).types_named(number, Vocabulary::CfNumber)[0].ty;
    for (number, real) in
        [("5", Real::Float), ("6", Real::Double), ("12", Real::Float), ("16", Real::Double)]
    {
        assert_eq!(kind("arm64-apple-ios", number), real.into());
    }
    assert_eq!(kind("armv7-apple-ios", "kCFNumberCGFloatType"), Real::Float.into());
}

#[test]
fn mutated_name_is_rejected_or_resolves_to_nameable_types() {
    let pieces = "v nx V x m f mf 0 1 2 4 16 32 128 65535 65536 _t __ sv SV float bfloat int \
                  poly é F C S D Dv _ u < > { } , ( ))) __attribute__(( __m __rvv_ long";
    let pieces: Vec<_> = pieces.split_whitespace().chain([" "]).collect();
    let (dialect, mut random) = (crate::dialect("aarch64-linux-gnu"), fastrand::Rng::with_seed(5));
    for _ in 0..20_000 {
        let name: String = (0..random.u8(1..7)).map(|_| *random.choice(&pieces).unwrap()).collect();
        for any in Vocabulary::ALL
            .into_iter()
            .flat_map(|vocabulary| dialect.types_named(&name, vocabulary))
        {
            let names = Vocabulary::ALL
                .into_iter()
                .filter_map(|vocabulary| dialect.name_of(any, vocabulary));
            assert_ne!(names.count(), 0, "{name}");
        }
    }
}

//! The vector types of the compilers' own headers: their IR and their manglings.

use floatty::dialect::Dialect;
use floatty::lookup::Vocabulary;

use crate::{between, compare, compiler, errors, support};

const SETUPS: [&str; 5] = [
    "aarch64-linux-gnu -march=armv8.6-a+sve",
    "arm64-apple-macos -march=armv8.6-a+sve",
    "armv7-linux-gnueabihf -mfpu=neon",
    "riscv64-linux-gnu -march=rv64gcv_zvfh_zvfbfmin",
    "x86_64-linux-gnu",
];

/// The headers of a setup's architecture, and names that they may or may not define.
fn names(setup: &str) -> (&'static str, Vec<String>) {
    let elements = ["float16", "bfloat16", "float32", "float64", "int8", "uint32", "int64"];
    let for_each = |patterns: &str| -> Vec<_> {
        let patterns = patterns.split(' ');
        patterns.flat_map(|pattern| elements.map(|element| pattern.replace('*', element))).collect()
    };
    let neon = "*x1_t *x2_t *x4_t *x8_t *x16_t *x4x2_t *x2x4_t *x4x5_t";
    match &setup[..5] {
        "aarch" | "arm64" => {
            let mut names = for_each(&format!("{neon} sv*_t sv*x3_t"));
            names.extend(
                ["__Float32x4_t", "__Bfloat16x8_t", "__Float64x1_t", "__SVFloat16_t"]
                    .map(String::from),
            );
            ("#include <arm_neon.h>\n#include <arm_sve.h>", names)
        }
        "armv7" => ("#include <arm_neon.h>", for_each(neon)),
        "riscv" => (
            "#include <riscv_vector.h>",
            for_each("v*m1_t v*m8_t v*m3_t v*mf2_t v*mf4_t v*m2x4_t v*m4x3_t __rvv_*m2_t"),
        ),
        _ => {
            let sizes = ["128", "256", "512", "96"].into_iter();
            let names = sizes.flat_map(|size| {
                ["", "d", "h", "bh", "i"].map(|suffix| format!("__m{size}{suffix}"))
            });
            ("#include <immintrin.h>", names.collect())
        }
    }
}

/// For each name: the IR of a variable and the mangling, or `-` if there is no such type.
fn ask(setup: &str) -> String {
    let (headers, names) = names(setup);
    let compile = |names: &[String]| {
        let probe = |(index, name)| format!("void f{index}_({name} *) {{ {name} v; }}\n");
        let source: String = names.iter().enumerate().map(probe).collect();
        let flags = ["-xc++", "-S", "-emit-llvm", "-o-", "-"];
        support::run(compiler(setup).args(flags), format!("{headers}\n#line 1\n{source}"))
    };
    let first = compile(&names);
    let rejected: Vec<_> = errors(&first.stderr).map(|error| names[error.0].clone()).collect();
    let (rejected, accepted): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| rejected.contains(name));
    let ir = compile(&accepted).stdout;
    let row = |(index, name)| {
        let function = between(&ir, &format!("f{index}_P"), "ret void").unwrap();
        let variable =
            between(function.rsplit_once("= alloca").unwrap().1, " ", ", align").unwrap();
        let variable = if variable.starts_with('<') { variable } else { "tuple" };
        format!("{name}\t{variable}\t{}\n", function.split_once('(').unwrap().0)
    };
    let rejected = rejected.iter().map(|name| format!("{name}\t-\t-\n"));
    accepted.iter().enumerate().map(row).chain(rejected).collect()
}

fn check(dialect: &Dialect, row: &[&str]) -> Option<String> {
    let Some(&any) = dialect.find_types(row[0]).first() else {
        return (row[1] != "-").then(|| format!("{} is missing", row[0]));
    };
    let name = |vocabulary| dialect.name_of(any, vocabulary).unwrap_or("tuple".into());
    let ours = [Vocabulary::LlvmIr, Vocabulary::Itanium].map(name);
    let own_names = [Vocabulary::Acle, Vocabulary::Rvv, Vocabulary::X86].map(name);
    let is_right = ours == row[1..]
        && dialect.types_named(row[2], Vocabulary::Itanium).contains(&any)
        && (row[0].starts_with("__") || own_names.contains(&row[0].into()));
    (!is_right).then(|| format!("{row:?}, not {ours:?} and {own_names:?}"))
}

#[test]
fn vector_types_agree_with_clangs_headers() {
    compare("vectors", &SETUPS, ask, |dialect, rows| {
        rows.iter().filter_map(|row| check(dialect, row)).collect()
    });
}

#[test]
fn llvm_lists_76_floating_vectors() {
    let dialect = crate::dialect("x86_64-linux-gnu");
    let names = ["f16", "bf16", "f32", "f64", "f80", "f128"].into_iter().flat_map(|element| {
        (0..=4096)
            .flat_map(move |lanes| ["v", "nxv"].map(|prefix| format!("{prefix}{lanes}{element}")))
    });
    let round_trips = |name: &String| {
        let found = dialect.types_named(name, Vocabulary::ValueType);
        found.first().and_then(|&any| dialect.name_of(any, Vocabulary::ValueType)).as_ref()
            == Some(name)
    };
    assert_eq!(names.filter(round_trips).count(), 76);
}

#[test]
fn the_neon_header_has_each_name_once() {
    let dialect = crate::dialect("armv7-linux-gnueabihf");
    let names: Vec<_> = dialect.neon_types().map(|(name, _)| name).collect();
    let count = |expected: &str| names.iter().filter(|name| *name == expected).count();
    assert_eq!(["float32_t", "float16x8_t", "poly8x16_t", "uint64x1_t"].map(count), [1; 4]);
    assert_eq!(["float64_t", "float64x2_t", "int8_t"].map(count), [0; 3]);
    assert_eq!(dialect.builtin_type("__Float32x4_t"), None);
}

//! The variables that debuggers show wrongly, through `examples/dwarf.rs`.

#[path = "../../examples/dwarf.rs"]
#[expect(dead_code, reason = "the example's `main`")]
mod dwarf;

use floatty::format::Format;
use floatty::lookup::Encoding;

use crate::{compiler, dialect, split_setup, support};

/// A setup, a type, and the number of readings that its debug information leaves.
const VARIABLES: [(&str, &str, usize); 27] = [
    ("x86_64-linux-gnu", "_Float16", 1),
    ("x86_64-linux-gnu", "__bf16", 1),
    ("x86_64-linux-gnu", "__fp16", 1),
    ("x86_64-linux-gnu", "__float128", 1),
    ("x86_64-linux-gnu", "long double", 1),
    ("x86_64-linux-gnu", "_Complex _Float16", 1),
    ("x86_64-linux-gnu", "_Complex long double", 2),
    ("x86_64-linux-gnu", "_Complex __float128", 2),
    ("x86_64-linux-gnu -mlong-double-128", "long double", 1),
    ("i686-linux-gnu -msse2", "__bf16", 1),
    ("i686-linux-gnu", "_Complex long double", 1),
    ("i686-linux-gnu", "_Complex __float128", 1),
    ("aarch64-linux-gnu", "__bf16", 1),
    ("aarch64-linux-gnu", "_Complex long double", 1),
    ("powerpc64le-linux-gnu", "__ibm128", 1),
    ("powerpc64le-linux-gnu -mabi=ieeelongdouble", "long double", 1),
    ("powerpc64le-linux-gnu -mfloat128", "_Complex long double", 3),
    ("powerpc64le-linux-gnu -mfloat128", "_Complex __float128", 3),
    ("powerpc-linux-gnu", "long double", 1),
    ("s390x-linux-gnu", "long double", 1),
    ("riscv32-unknown-elf", "long double", 1),
    ("avr", "double", 1),
    ("arm64-apple-macos", "long double", 1),
    ("x86_64-w64-mingw32", "long double", 1),
    ("gcc x86_64-linux-gnu", "_Complex _Float128", 1),
    ("gcc x86_64-linux-gnu -mlong-double-128", "_Float64x", 1),
    ("gcc x86_64-linux-gnu", "_Complex float __attribute__((mode(BC)))", 2),
];

#[test]
#[ignore = "needs Clang and GCC"]
fn the_example_shows_the_right_value() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("global.o");
    for (setup, ty, readings) in VARIABLES {
        let is_complex = ty.starts_with("_Complex");
        let source =
            format!("typedef {ty} t; t v = {};", if is_complex { "1.5 + 2.5i" } else { "1.5" });
        let output =
            support::run(compiler(setup).args(["-g", "-c", "-xc", "-", "-o"]).arg(&path), source);
        assert_eq!(output.code, Some(0), "{setup}: {}", output.stderr);
        // Without flags, the file itself must tell the target.
        let (_, triple, flags) = split_setup(setup);
        let target: Vec<_> = [triple].into_iter().chain(flags).map(String::from).collect();
        let target = if target.len() > 1 { &target[..] } else { &[] };
        let lines = dwarf::floating_globals(&std::fs::read(&path).unwrap(), target).unwrap();
        let value = if is_complex { " 1.5 + 2.5i (" } else { " 1.5 (" };
        assert!(lines.len() == 1 && lines[0].contains(value), "{setup}: {ty}: {lines:?}");
        assert_eq!(lines[0].split(" or ").count(), readings, "{setup}: {ty}: {lines:?}");
    }
}

#[test]
fn gcc_type_name_resolves_under_either_compiler() {
    for setup in ["powerpc64le-linux-gnu", "gcc powerpc64le-linux-gnu", "aarch64-linux-gnu"] {
        let dialect = dialect(setup);
        for name in ["_Float64x", "_Float128"] {
            let types = dialect.types_of_base_type(128, Encoding::Float, Some(name)).unwrap();
            let formats: Vec<_> =
                types.iter().map(|ty| dialect.format(ty.real().unwrap())).collect();
            assert_eq!(formats, [Format::Fp128], "{setup}: {name}");
        }
    }
}

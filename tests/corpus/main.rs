//! `floatty check` against a live Clang 22, on code written elsewhere.
//!
//! ```sh
//! .ci/corpus
//! cargo test --profile quick --test corpus -- --ignored --nocapture --skip other_code
//! FLOATTY_FILES='src lib/a.c' FLOATTY_TARGET=avr FLOATTY_FLAGS='-Iinclude' \
//!     cargo test --profile quick --test corpus -- --ignored --nocapture other_code
//! ```

#![cfg(feature = "cli")]

mod comparison;
mod sets;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use comparison::Comparison;
use sets::Set;

/// These need files, threads or a 32-bit `int`.
const NOT_FOR_AVR: [&str; 5] = ["image.c", "image_write.c", "stb.c", "truetype.c", "vorbis.c"];

fn assert_agreement(set: Set) -> Comparison {
    let comparison = Comparison::new(set);
    println!("{comparison}");
    assert!(comparison.unchecked.is_empty(), "some code was left unchecked");
    assert!(comparison.recall() >= 0.99, "recall is under 99%");
    assert!(comparison.precision() >= 0.99, "precision is under 99%");
    comparison
}

/// One test a set. The minimum location count detects a Clang that emits no warnings.
macro_rules! agreement {
    ($($name:ident: $set:expr, at least $locations:literal;)*) => {$(
        #[test]
        #[ignore = "needs Clang 22 and .ci/corpus"]
        fn $name() {
            let comparison = assert_agreement($set);
            assert!(comparison.rejected.is_empty(), "Clang rejects some files");
            assert!(($locations..).contains(&comparison.expected()), "Clang reports fewer locations than the minimum");
        }
    )*};
}

agreement! {
    open_set_stb: sets::stb(), at least 150;
    open_set_sqlite: sets::sqlite(), at least 50;
    open_set_lua: sets::lua(), at least 0;
    open_set_newlib: sets::newlib(), at least 400;
    libclang_language: sets::clang_case("language.cpp").flags(["-std=c++20"]), at least 50;
    libclang_objective_c: sets::clang_case("messages.m"), at least 4;
    libclang_imath: sets::imath(), at least 1;
    libclang_stk: sets::stk(), at least 1;
    libclang_nanoflann: sets::nanoflann(), at least 1;
    opencl_darktable: sets::darktable(), at least 150;
    headers_of_aarch64: sets::stb().cross("aarch64-linux-gnu", "aarch64"), at least 150;
    headers_of_mingw: sets::stb().cross("x86_64-w64-mingw32", "mingw"), at least 150;
    headers_of_newlib:
        sets::stb().without(&["stb.c"]).cross(sets::CORTEX_M4F, "newlib"), at least 100;
    headers_of_avr:
        sets::stb().without(&NOT_FOR_AVR).cross("avr", "avr").flags(["-mmcu=atmega2560"]),
        at least 5;
}

#[test]
#[ignore = "needs libclang and .ci/corpus"]
fn both_front_ends_have_the_same_findings() {
    let list_findings = |set: &Set, front_end| {
        let mut command = set.floatty(&["--frontend", front_end, "--output", "json"]);
        let output = support::run(&mut command, "").stdout;
        let findings =
            output.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let keys =
            findings.map(|finding| ["file", "line", "rule"].map(|key| finding[key].to_string()));
        std::collections::BTreeSet::from_iter(keys)
    };
    // Lua computes in `double` alone, so it shows that neither front end invents a finding.
    for (set, min_count) in [(sets::stb(), 50), (sets::lua(), 0), (sets::newlib(), 50)] {
        let [builtin, clang] = ["builtin", "clang"].map(|name| list_findings(&set, name));
        assert!(builtin.len() > min_count, "{} has too few findings", set.name);
        let differences = Vec::from_iter(builtin.symmetric_difference(&clang));
        assert!(differences.is_empty(), "{}: {differences:?}", set.name);
    }
}

#[test]
#[ignore = "needs Clang 22, and code named by FLOATTY_FILES"]
fn other_code() {
    let set = sets::from_environment().expect(
        "FLOATTY_FILES must name the files or directories to compare; or pass `--skip other_code`",
    );
    assert_agreement(set);
}

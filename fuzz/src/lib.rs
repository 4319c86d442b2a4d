//! What the fuzz targets share: dialects, generated C, and the properties of a check.

pub mod check;
pub mod program;
#[path = "../../tests/value/reference.rs"]
pub mod reference;

use std::sync::LazyLock;

use floatty::dialect::{Compiler, Dialect};

/// Between them, these take most branches of the model.
const COMMAND_LINES: [(Compiler, &str); 16] = [
    (Compiler::Clang, "thumbv7em-none-eabihf"),
    (Compiler::Clang, "x86_64-linux-gnu -std=gnu23"),
    (Compiler::Gcc, "x86_64-linux-gnu"),
    (Compiler::Gcc, "i686-linux-gnu -std=c99"),
    (Compiler::Clang, "aarch64-linux-gnu"),
    (Compiler::Clang, "powerpc64le-linux-gnu -mfloat128"),
    (Compiler::Clang, "x86_64-pc-windows-msvc"),
    (Compiler::Clang, "avr"),
    (Compiler::Clang, "riscv32-unknown-elf -std=gnu89"),
    (Compiler::Clang, "arm64-apple-macos14 -ffast-math"),
    (Compiler::Gcc, "x86_64-linux-gnu -mlong-double-64 -fsingle-precision-constant"),
    (Compiler::Clang, "spir64 -x cl -cl-std=CL2.0"),
    (Compiler::Clang, "spir64 -x cl -cl-ext=-cl_khr_fp64"),
    (Compiler::Clang, "ps_6_2 -enable-16bit-types"),
    (Compiler::Clang, "x86_64-linux-gnu -x c++ -std=c++23"),
    (Compiler::Gcc, "x86_64-linux-gnu -x c++ -std=c++23"),
];

static DIALECTS: LazyLock<[Dialect; 16]> = LazyLock::new(|| {
    COMMAND_LINES.map(|(compiler, line)| {
        let mut arguments = line.split(' ');
        let target = arguments.next().unwrap().parse().unwrap();
        Dialect::builder(target).compiler(compiler).flags(arguments).build().unwrap()
    })
});

/// One of sixteen dialects. The digits `0` to `9` choose the first ten, and `:;<=>?` the others.
pub fn dialect(choice: u8) -> &'static Dialect {
    &DIALECTS[usize::from(choice) % DIALECTS.len()]
}

/// Reads an input as a character that chooses a [`dialect`], then text.
pub fn dialect_and_text(input: &[u8]) -> Option<(&'static Dialect, &str)> {
    let (&choice, text) = input.split_first()?;
    Some((dialect(choice), str::from_utf8(text).ok()?.trim_ascii()))
}

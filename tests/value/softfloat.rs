//! Berkeley SoftFloat, built on first use and run as a program. It needs `gcc` and `make`.

#![allow(dead_code, reason = "the test and the benchmarks each use a part of this file")]

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use floatty::value::{Flags, NumberFormat, Round, Rounded};

/// SoftFloat's own makefile for x86-64 gives its fastest configuration, with SSE's NaN rules.
static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/value/softfloat");
    let build_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/softfloat");
    fs::create_dir_all(&build_directory).unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(&build_directory).output().unwrap();
        assert!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    let root = build_directory.join("vendor/softfloat-sys/berkeley-softfloat-3");
    let (source, platform) = (root.join("source"), root.join("build/Linux-x86_64-GCC"));
    if !platform.join("softfloat.a").exists() {
        run(Command::new(env!("CARGO"))
            .args(["vendor", "--locked", "--respect-source-config", "--manifest-path"])
            .arg(package.join("Cargo.toml")));
        run(Command::new("make").arg("-C").arg(&platform));
    }
    let driver = build_directory.join("driver");
    let get_time = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    if get_time(&driver) < get_time(&package.join("driver.c")) {
        // Another process may be running the driver.
        let temporary_name = format!("driver-{}", std::process::id());
        run(Command::new("gcc")
            .args(["-O2", "-DSOFTFLOAT_FAST_INT64", "-DLITTLEENDIAN", "-I"])
            .args([source.join("include"), package.join("driver.c"), platform.join("softfloat.a")])
            .args(["-lquadmath", "-o", &temporary_name]));
        fs::rename(build_directory.join(temporary_name), &driver).unwrap();
    }
    driver
});

/// SoftFloat's name for `format`.
pub fn get_type_name(format: NumberFormat) -> String {
    match format.to_string().as_str() {
        "half" => "f16".into(),
        "bfloat" => "bf16".into(),
        "float" => "f32".into(),
        "double" => "f64".into(),
        "x86_fp80" => "extF80".into(),
        "fp128" => "f128".into(),
        name => name.replace('u', "ui"),
    }
}

pub fn get_conversion_name(from: NumberFormat, to: NumberFormat) -> String {
    format!("{}_to_{}", get_type_name(from), get_type_name(to))
}

/// The operands of many calls, in a temporary file.
pub struct Input(File);

impl Input {
    /// A function ignores surplus operands.
    pub fn new(calls: impl IntoIterator<Item = [u128; 3]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        let encodings = Vec::from_iter(calls.into_iter().flatten().map(u128::to_le_bytes));
        file.write_all(encodings.as_flattened()).unwrap();
        Self(file)
    }

    fn run_driver(&self, function: &str, round: Round, passes: u64) -> Option<Vec<u8>> {
        let modes = [Round::NearestEven, Round::Zero, Round::Down, Round::Up, Round::NearestAway];
        let mode = modes.iter().position(|&mode| mode == round).unwrap();
        let mut file = self.0.try_clone().unwrap();
        file.rewind().unwrap();
        let output = Command::new(&*DRIVER)
            .args([function, &mode.to_string(), &passes.to_string()])
            .stdin(file)
            .output()
            .unwrap();
        assert!(matches!(output.status.code(), Some(0 | 3)), "{}", output.status);
        output.status.success().then_some(output.stdout)
    }

    /// The results of `function`, if it exists. Padding bits are unspecified.
    pub fn compute(&self, function: &str, round: Round) -> Option<Vec<Rounded<u128>>> {
        const FLAGS: [Flags; 5] = [
            Flags::INEXACT,
            Flags::UNDERFLOW,
            Flags::OVERFLOW,
            Flags::DIVIDE_BY_ZERO,
            Flags::INVALID,
        ];
        let decode = |[bits @ .., raised]: &[u8; 17]| Rounded {
            value: u128::from_le_bytes(*bits),
            flags: (0..5)
                .filter(|bit| raised >> bit & 1 != 0)
                .fold(Flags::NONE, |flags, bit| flags | FLAGS[bit]),
        };
        Some(self.run_driver(function, round, 0)?.as_chunks().0.iter().map(decode).collect())
    }

    /// The CPU time of each pass of `function` over the operands, if it exists.
    pub fn measure(&self, function: &str, passes: u64) -> Option<Vec<Duration>> {
        let lines =
            String::from_utf8(self.run_driver(function, Round::NearestEven, passes)?).unwrap();
        Some(
            lines
                .lines()
                .map(|nanoseconds| Duration::from_nanos(nanoseconds.parse().unwrap()))
                .collect(),
        )
    }
}

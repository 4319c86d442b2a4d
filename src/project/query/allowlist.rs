//! The options that may be passed to a compiler. None of them names a file or runs a program.

/// The names after `-f` or `-fno-` that affect predefined macros, types or include directories.
#[rustfmt::skip]
const FEATURE_NAMES: &[&str] = &[
    "PIC", "PIE", "aligned-new", "approx-func", "associative-math", "builtin", "cf-protection",
    "char8_t", "concepts", "coroutines", "cx-limited-range", "exceptions", "excess-precision",
    "fast-math", "finite-math-only", "freestanding", "gnu89-inline", "gnuc-version",
    "honor-infinities", "honor-nans", "hosted", "inline", "math-errno", "ms-compatibility",
    "ms-compatibility-version", "ms-extensions", "openmp", "fp-contract", "fp-eval-method",
    "fp-model", "pic", "pie", "reciprocal-math", "rounding-math", "rtti", "sanitize", "short-enums",
    "short-wchar", "signaling-nans", "signed-char", "signed-zeros", "single-precision-constant",
    "sized-deallocation", "stack-protector", "stack-protector-all", "stack-protector-strong",
    "threadsafe-statics", "trapping-math", "unsafe-math-optimizations", "unsigned-char",
];

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "-ansi", "-pthread", "-undef", "-nostdinc", "-nostdinc++", "-nostdlibinc", "-nobuiltininc",
    "--no-default-config", "-EB", "-EL",
];

/// Options that start with `-m` and load a library, name a directory, or take a separate value.
#[rustfmt::skip]
const EXCLUDED_MACHINE_PREFIXES: &[&str] = &[
    "-mdynconfig", "-mdfp", "-mllvm", "-mmlir", "-module", "-mthread-model", "-meabi", "-main-file",
    "-mlink-", "-mrelocation-model", "-multi", "-migrate", "-mcpu=help", "-march=help", "-mtune=help",
];

/// Whether `option` is passed to the compiler as it is.
pub fn is_allowed_option(option: &str) -> bool {
    let name = option.split('=').next().unwrap_or(option);
    let is_listed = match name.strip_prefix("-f") {
        Some(feature) => FEATURE_NAMES.contains(&feature.trim_start_matches("no-")),
        None if name.starts_with("-m") => {
            !EXCLUDED_MACHINE_PREFIXES.iter().any(|prefix| option.starts_with(prefix))
        }
        None => {
            name.starts_with("-O") || matches!(name, "-std" | "-stdlib") || NAMES.contains(&option)
        }
    };
    is_listed && is_plain_value(option)
}

/// Whether `value` cannot be a path. `avr-gcc`, for one, builds a specs file's path from `-mmcu`.
pub fn is_plain_value(value: &str) -> bool {
    !value.is_empty()
        && !value.contains("..")
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_+=.,:".contains(&byte))
}

//! The values that flags let the optimizer assume away.

use super::driver_options::DriverOptions;

/// Whether the optimizer assumes that a class of values does not occur. `class` is the end of
/// Clang's flag for it: `nans` or `infinities`.
pub(super) fn assumes_absent(driver: DriverOptions, class: &str, fast_math: bool) -> bool {
    let interpret = |flag: &str| match flag {
        "-ffinite-math-only"
        | "-ffast-math"
        | "-cl-finite-math-only"
        | "-cl-fast-relaxed-math"
        | "-ffp-model=aggressive" => Some(true),
        "-fno-finite-math-only"
        | "-fno-fast-math"
        | "-ffp-model=precise"
        | "-ffp-model=strict"
        | "-ffp-model=fast" => Some(false),
        _ => match flag.strip_suffix(class)? {
            "-fno-honor-" | "-menable-no-" => Some(true),
            "-fhonor-" => Some(false),
            _ => None,
        },
    };
    driver.flags.iter().rev().find_map(interpret).unwrap_or(fast_math)
}

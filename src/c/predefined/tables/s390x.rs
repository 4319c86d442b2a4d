// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("htm", "__HTM__"),
    ("vx", "__VX__"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("arch10", "__ARCH__=10"),
    ("arch11", "__ARCH__=11"),
    ("arch12", "__ARCH__=12"),
    ("arch13", "__ARCH__=13"),
    ("arch14", "__ARCH__=14"),
    ("arch15", "__ARCH__=15"),
    ("arch8", "__ARCH__=8"),
    ("arch9", "__ARCH__=9"),
    ("z10", "__ARCH__=8"),
    ("z13", "__ARCH__=11"),
    ("z14", "__ARCH__=12"),
    ("z15", "__ARCH__=13"),
    ("z16", "__ARCH__=14"),
    ("z17", "__ARCH__=15"),
    ("z196", "__ARCH__=9"),
    ("zEC12", "__ARCH__=10"),
];

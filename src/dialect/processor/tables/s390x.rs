// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("htm", ""),
    ("vx", ""),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("arch10", "htm"),
    ("arch11", "htm vx"),
    ("arch12", "htm vx"),
    ("arch13", "htm vx"),
    ("arch14", "htm vx"),
    ("arch15", "htm vx"),
    ("arch8", ""),
    ("arch9", ""),
    ("z10", ""),
    ("z13", "htm vx"),
    ("z14", "htm vx"),
    ("z15", "htm vx"),
    ("z16", "htm vx"),
    ("z17", "htm vx"),
    ("z196", ""),
    ("zEC12", "htm"),
];

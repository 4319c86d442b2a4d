// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("hvx", ""),
    ("hvx-ieee-fp", ""),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("hexagonv5", ""),
    ("hexagonv55", ""),
    ("hexagonv60", ""),
    ("hexagonv62", ""),
    ("hexagonv65", ""),
    ("hexagonv66", ""),
    ("hexagonv67", ""),
    ("hexagonv67t", ""),
    ("hexagonv68", ""),
    ("hexagonv69", ""),
    ("hexagonv71", ""),
    ("hexagonv71t", ""),
    ("hexagonv73", ""),
    ("hexagonv75", ""),
    ("hexagonv79", ""),
    ("hexagonv81", ""),
];

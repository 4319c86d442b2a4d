// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("dsp", ""),
    ("dspr2", "dsp"),
    ("micromips", ""),
    ("msa", ""),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("i6400", "msa"),
    ("i6500", "msa"),
    ("mips1", ""),
    ("mips2", ""),
    ("mips3", ""),
    ("mips32", ""),
    ("mips32r2", ""),
    ("mips32r3", ""),
    ("mips32r5", ""),
    ("mips32r6", ""),
    ("mips4", ""),
    ("mips5", ""),
    ("mips64", ""),
    ("mips64r2", ""),
    ("mips64r3", ""),
    ("mips64r5", ""),
    ("mips64r6", ""),
    ("octeon", ""),
    ("octeon+", ""),
    ("p5600", ""),
];

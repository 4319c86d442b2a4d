// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("dsp", "__mips_dsp __mips_dsp_rev"),
    ("dspr2", "__mips_dsp_rev=2 __mips_dspr2"),
    ("micromips", "__mips_micromips"),
    ("msa", "__mips_msa"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("i6400", "_MIPS_ARCH=\"i6400\" _MIPS_ARCH_I6400 __mips_abs2008 __mips_isa_rev=6 __mips_nan2008"),
    ("i6500", "_MIPS_ARCH=\"i6500\" _MIPS_ARCH_I6500 __mips_abs2008 __mips_isa_rev=6 __mips_nan2008"),
    ("mips1", "_MIPS_ARCH=\"mips1\" _MIPS_ARCH_MIPS1 __mips_isa_rev=0"),
    ("mips2", "_MIPS_ARCH=\"mips2\" _MIPS_ARCH_MIPS2 __mips_isa_rev=0"),
    ("mips3", "_MIPS_ARCH=\"mips3\" _MIPS_ARCH_MIPS3 __mips_isa_rev=0"),
    ("mips32", "_MIPS_ARCH=\"mips32\" _MIPS_ARCH_MIPS32 __mips_isa_rev"),
    ("mips32r2", "_MIPS_ARCH=\"mips32r2\" _MIPS_ARCH_MIPS32R2 __mips_isa_rev=2"),
    ("mips32r3", "_MIPS_ARCH=\"mips32r3\" _MIPS_ARCH_MIPS32R3 __mips_isa_rev=3"),
    ("mips32r5", "_MIPS_ARCH=\"mips32r5\" _MIPS_ARCH_MIPS32R5 __mips_isa_rev=5"),
    ("mips32r6", "_MIPS_ARCH=\"mips32r6\" _MIPS_ARCH_MIPS32R6 __mips_abs2008 __mips_isa_rev=6 __mips_nan2008"),
    ("mips4", "_MIPS_ARCH=\"mips4\" _MIPS_ARCH_MIPS4 __mips_isa_rev=0"),
    ("mips5", "_MIPS_ARCH=\"mips5\" _MIPS_ARCH_MIPS5 __mips_isa_rev=0"),
    ("mips64", "_MIPS_ARCH=\"mips64\" _MIPS_ARCH_MIPS64 __mips_isa_rev"),
    ("mips64r2", "_MIPS_ARCH=\"mips64r2\" _MIPS_ARCH_MIPS64R2 __mips_isa_rev=2"),
    ("mips64r3", "_MIPS_ARCH=\"mips64r3\" _MIPS_ARCH_MIPS64R3 __mips_isa_rev=3"),
    ("mips64r5", "_MIPS_ARCH=\"mips64r5\" _MIPS_ARCH_MIPS64R5 __mips_isa_rev=5"),
    ("mips64r6", "_MIPS_ARCH=\"mips64r6\" _MIPS_ARCH_MIPS64R6 __mips_abs2008 __mips_isa_rev=6 __mips_nan2008"),
    ("octeon", "_MIPS_ARCH=\"octeon\" _MIPS_ARCH_OCTEON __OCTEON__ __mips_isa_rev=2"),
    ("octeon+", "_MIPS_ARCH=\"octeon+\" _MIPS_ARCH_OCTEONP __OCTEON__ __mips_isa_rev=2"),
    ("p5600", "_MIPS_ARCH=\"p5600\" _MIPS_ARCH_P5600 __mips_isa_rev=5"),
];

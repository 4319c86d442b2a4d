// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("div32", ""),
    ("frecipe", ""),
    ("lam-bh", ""),
    ("lamcas", ""),
    ("lasx", "lsx"),
    ("ld-seq-sa", ""),
    ("lsx", ""),
    ("scq", ""),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("la32rv1.0", ""),
    ("la32v1.0", ""),
    ("la464", "lasx"),
    ("la64v1.0", "lsx"),
    ("la64v1.1", "div32 frecipe lam-bh lamcas ld-seq-sa lsx scq"),
    ("la664", "div32 frecipe lam-bh lamcas lasx ld-seq-sa scq"),
    ("loongarch32", ""),
    ("loongarch64", ""),
];

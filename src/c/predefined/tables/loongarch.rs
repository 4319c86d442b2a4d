// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("div32", "__loongarch_div32"),
    ("frecipe", "__loongarch_frecipe"),
    ("lam-bh", "__loongarch_lam_bh"),
    ("lamcas", "__loongarch_lamcas"),
    ("lasx", "__loongarch_asx __loongarch_asx_sx_conv"),
    ("ld-seq-sa", "__loongarch_ld_seq_sa"),
    ("lsx", "__loongarch_sx"),
    ("scq", "__loongarch_scq"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
];

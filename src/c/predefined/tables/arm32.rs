// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("aes", "__ARM_FEATURE_AES"),
    ("crc", "__ARM_FEATURE_CRC32"),
    ("dotprod", "__ARM_FEATURE_DOTPROD"),
    ("i8mm", "__ARM_FEATURE_MATMUL_INT8"),
    ("idiv", "__ARM_ARCH_EXT_IDIV__ __ARM_FEATURE_IDIV"),
    ("pacbti", "__ARM_FEATURE_BTI __ARM_FEATURE_PAUTH"),
    ("sha2", "__ARM_FEATURE_SHA2"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
];

// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("atomics", ""),
    ("bulk-memory", "bulk-memory-opt"),
    ("bulk-memory-opt", ""),
    ("exception-handling", ""),
    ("extended-const", ""),
    ("fp16", "simd128"),
    ("gc", "reference-types"),
    ("multimemory", ""),
    ("multivalue", ""),
    ("mutable-globals", ""),
    ("nontrapping-fptoint", ""),
    ("reference-types", ""),
    ("relaxed-simd", "simd128"),
    ("sign-ext", ""),
    ("simd128", ""),
    ("tail-call", ""),
    ("wide-arithmetic", ""),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("bleeding-edge", "atomics bulk-memory exception-handling extended-const fp16 gc multimemory multivalue mutable-globals nontrapping-fptoint relaxed-simd sign-ext tail-call wide-arithmetic"),
    ("generic", "bulk-memory multivalue mutable-globals nontrapping-fptoint reference-types sign-ext"),
    ("lime1", "bulk-memory-opt extended-const multivalue mutable-globals nontrapping-fptoint sign-ext"),
    ("mvp", ""),
];

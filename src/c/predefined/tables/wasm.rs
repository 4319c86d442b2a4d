// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("atomics", "__wasm_atomics__"),
    ("bulk-memory", "__wasm_bulk_memory__"),
    ("bulk-memory-opt", "__wasm_bulk_memory_opt__"),
    ("exception-handling", "__wasm_exception_handling__"),
    ("extended-const", "__wasm_extended_const__"),
    ("fp16", "__wasm_fp16__"),
    ("gc", "__wasm_gc__"),
    ("multimemory", "__wasm_multimemory__"),
    ("multivalue", "__wasm_multivalue__"),
    ("mutable-globals", "__wasm_mutable_globals__"),
    ("nontrapping-fptoint", "__wasm_nontrapping_fptoint__"),
    ("reference-types", "__wasm_reference_types__"),
    ("relaxed-simd", "__wasm_relaxed_simd__"),
    ("sign-ext", "__wasm_sign_ext__"),
    ("simd128", "__wasm_simd128__"),
    ("tail-call", "__wasm_tail_call__"),
    ("wide-arithmetic", "__wasm_wide_arithmetic__"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
];

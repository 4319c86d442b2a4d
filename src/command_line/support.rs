//! Which options without a row in the tables are either applied or known to have no effect.

/// Options of a supported family that change how source is read, and are not applied.
#[rustfmt::skip]
const UNSUPPORTED_PREFIXES: &[&str] = &[
    "-fblocks", "-fborland-extensions", "-fdirectives-only", "-ffixed-point",
    "-fmodule-file", "-fmodule-map-file", "-fplugin", "-fpreprocessed", "-fshort-double",
    "-mdfp=", "-mdynconfig=", "-load", "-wrapper",
];

/// Families whose relevant members the dialect reads, and families for other tools and outputs.
#[rustfmt::skip]
const SUPPORTED_PREFIXES: &[&str] = &[
    "-f", "-m", "-O", "-W", "-g", "-std=", "-stdlib=", "-cl-", "-no", "--no-", "-M", "-d", "-l", "-L",
    "-T", "-R", "-u_", "-static", "-shared", "-pedantic", "--pedantic", "-save-temps", "--save-temps",
    "--gcc-toolchain=", "--gcc-install-dir=", "--config-", "--driver-mode=", "--cuda-", "--offload-",
    "--rocm-", "--hip-", "-rtlib=", "--rtlib=", "-unwindlib=", "--unwindlib=", "--ld-path=", "--oslib=",
    "--crt0=", "--entry=", "--debug", "--verbose", "-Qunused-", "-emit-", "-time",
];

#[rustfmt::skip]
const SUPPORTED_NAMES: &[&str] = &[
    "-c", "-S", "-E", "-C", "-H", "-P", "-v", "-w", "-s", "-r", "-u", "-e", "-z", "-p", "-pg", "-ansi",
    "-pipe", "-pie", "-pthread", "-rdynamic", "-trigraphs", "-EB", "-EL", "-coverage", "--coverage",
    "--compile", "--analyze",
];

/// Whether `option`, a [`CommandArgument::Other`](super::CommandArgument::Other), is applied or
/// cannot affect types and macros. A checker should report any other option.
///
/// ```
/// use floatty::command_line::is_supported_option;
///
/// assert!(is_supported_option("-Wall") && is_supported_option("-fshort-enums"));
/// assert!(!is_supported_option("-traditional-cpp"));
/// ```
pub fn is_supported_option(option: &str) -> bool {
    let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| option.starts_with(prefix));
    SUPPORTED_NAMES.contains(&option)
        || has_prefix(SUPPORTED_PREFIXES) && !has_prefix(UNSUPPORTED_PREFIXES)
}

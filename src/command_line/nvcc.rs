//! The options of NVIDIA's `nvcc`. It forwards any other option to a compiler in GNU style.

use super::options::Arity::{EqualsOrSeparate, Flag, Joined};
use super::options::OptionKind::{
    GpuArchitecture, Include, IncludeDirectory, Language, Standard, SystemDirectory,
};
use super::options::{Meaning, OptionRow, alias, ignored, row};

const fn forwarded_list(name: &'static str) -> OptionRow {
    OptionRow { name, arity: EqualsOrSeparate, meaning: Meaning::ForwardList }
}

pub(super) const NVCC_OPTIONS: &[OptionRow] = &[
    row("-I=", Joined, IncludeDirectory),
    row("--include-path", EqualsOrSeparate, IncludeDirectory),
    row("-isystem", EqualsOrSeparate, SystemDirectory),
    row("--system-include", EqualsOrSeparate, SystemDirectory),
    row("-include", EqualsOrSeparate, Include),
    row("--pre-include", EqualsOrSeparate, Include),
    row("-std", EqualsOrSeparate, Standard),
    row("-x", EqualsOrSeparate, Language),
    row("--x", EqualsOrSeparate, Language),
    row("-arch", EqualsOrSeparate, GpuArchitecture),
    row("--gpu-architecture", EqualsOrSeparate, GpuArchitecture),
    row("-gencode", EqualsOrSeparate, GpuArchitecture),
    row("--generate-code", EqualsOrSeparate, GpuArchitecture),
    forwarded_list("-Xcompiler"),
    forwarded_list("--compiler-options"),
    alias("-dc", "-fgpu-rdc"),
    alias("--device-c", "-fgpu-rdc"),
    alias("-rdc=true", "-fgpu-rdc"),
    alias("--relocatable-device-code=true", "-fgpu-rdc"),
    alias("-G", "--cuda-noopt-device-debug"),
    alias("--device-debug", "--cuda-noopt-device-debug"),
    ignored("-rdc", EqualsOrSeparate),
    ignored("--relocatable-device-code", EqualsOrSeparate),
    ignored("-code", EqualsOrSeparate),
    ignored("--gpu-code", EqualsOrSeparate),
    ignored("-ccbin", EqualsOrSeparate),
    ignored("--compiler-bindir", EqualsOrSeparate),
    ignored("-Xcudafe", EqualsOrSeparate),
    ignored("-Xfatbin", EqualsOrSeparate),
    ignored("-Xnvlink", EqualsOrSeparate),
    ignored("-Xptxas", EqualsOrSeparate),
    ignored("--ptxas-options", EqualsOrSeparate),
    ignored("-maxrregcount", EqualsOrSeparate),
    ignored("--maxrregcount", EqualsOrSeparate),
    ignored("-cudart", EqualsOrSeparate),
    ignored("--cudart", EqualsOrSeparate),
    ignored("-t", EqualsOrSeparate),
    ignored("--threads", EqualsOrSeparate),
    ignored("--default-stream", EqualsOrSeparate),
    ignored("--diag-suppress", EqualsOrSeparate),
    ignored("--Werror", EqualsOrSeparate),
    // These select among instructions for `float`, and change no type.
    ignored("-use_fast_math", Flag),
    ignored("--use_fast_math", Flag),
    ignored("--fmad", EqualsOrSeparate),
    ignored("--ftz", EqualsOrSeparate),
    ignored("-prec-", Joined),
    ignored("--prec-", Joined),
    ignored("-expt-", Joined),
    ignored("--expt-", Joined),
    ignored("-extended-lambda", Flag),
    ignored("--extended-lambda", Flag),
    ignored("--generate-line-info", Flag),
    ignored("--forward-unknown-", Joined),
    ignored("-allow-unsupported-compiler", Flag),
    ignored("--allow-unsupported-compiler", Flag),
    ignored("--Wno-", Joined),
    ignored("-compress-mode", EqualsOrSeparate),
    ignored("--compress-mode", EqualsOrSeparate),
];

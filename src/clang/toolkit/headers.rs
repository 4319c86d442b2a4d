//! The built-in headers for CUDA and HIP.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// A header, and the names of the toolkit's headers that it stands in for.
struct Header {
    name: &'static str,
    text: &'static str,
    aliases: &'static str,
}

macro_rules! header {
    ($stem:literal, $aliases:literal) => {
        Header {
            name: concat!("__floatty_", $stem, ".h"),
            text: include_str!(concat!("include/", $stem, ".h")),
            aliases: $aliases,
        }
    };
}

const HEADERS: [Header; 10] = [
    header!("nvcc", ""),
    header!("extremes", ""),
    header!("memory", ""),
    header!("runtime", ""),
    header!(
        "language",
        "builtin_types.h cuda.h cuda_runtime.h cuda_runtime_api.h cuda_profiler_api.h \
         device_functions.h device_launch_parameters.h driver_types.h math_functions.h \
         vector_functions.h vector_types.h hip/hip_runtime.h hip/hip_runtime_api.h \
         hip/hip_vector_types.h hip/math_functions.h"
    ),
    header!("half", "cuda_fp16.h cuda_bf16.h hip/hip_fp16.h hip/hip_bf16.h"),
    header!(
        "cooperative_groups",
        "cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h \
         hip/hip_cooperative_groups.h"
    ),
    header!("curand", "curand_kernel.h"),
    header!("cublas", "cublas_v2.h cublasLt.h"),
    header!("nvtx", "nvToolsExt.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCudaRt.h"),
];

/// Clang includes this header of cuRAND, which a toolkit need not have.
const OPTIONAL_HEADER: &str = "curand_mtgp32_kernel.h";

/// The directory of the headers that every CUDA and HIP file may need.
pub fn find_header_directory(scratch_directory: &Path) -> PathBuf {
    scratch_directory.join("device")
}

/// The directory of the headers that replace a toolkit's.
pub fn find_alias_directory(scratch_directory: &Path) -> PathBuf {
    find_header_directory(scratch_directory).join("aliases")
}

/// Writes the headers once, since a precompiled header records their times.
pub fn write_headers(scratch_directory: &Path) -> io::Result<()> {
    let directory = find_header_directory(scratch_directory);
    if directory.join(OPTIONAL_HEADER).exists() {
        return Ok(());
    }
    let write = |path: PathBuf, text: &str| {
        fs::create_dir_all(path.parent().unwrap_or(&directory))?;
        fs::write(path, text)
    };
    for Header { name, text, aliases } in HEADERS {
        write(directory.join(name), text)?;
        for alias in aliases.split_whitespace() {
            let path = find_alias_directory(scratch_directory).join(alias);
            write(path, &format!("#include <{name}>\n"))?;
        }
    }
    write(directory.join(OPTIONAL_HEADER), "")
}

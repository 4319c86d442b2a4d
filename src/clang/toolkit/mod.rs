//! The options and headers for CUDA and HIP, with or without a toolkit.

mod headers;
mod launch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use self::headers::write_headers;
use self::headers::{find_alias_directory, find_header_directory};
pub use self::launch::join_split_launches;
use super::arguments::{Invocation, Side, SourceLanguage, to_argument};
use super::syntax::Unit;

/// Listing this directory again would move it before the C++ library's.
const DEFAULT_INCLUDE_DIRECTORY: &str = "/usr/include";

const DEVICE_MACROS: [&str; 2] = ["__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"];

/// What differs between CUDA and HIP.
struct Platform {
    options: &'static [&'static str],
    /// The header that identifies a toolkit.
    runtime_header: &'static str,
    /// The header that precedes a file if there is a toolkit.
    forced_header: &'static str,
    root_variables: &'static [&'static str],
    default_roots: &'static [&'static str],
}

const CUDA: Platform = Platform {
    options: &["--offload-arch=sm_80"],
    runtime_header: "cuda_runtime.h",
    forced_header: "__floatty_nvcc.h",
    root_variables: &["CUDA_PATH", "CUDA_HOME", "CUDAToolkit_ROOT", "CONDA_PREFIX"],
    default_roots: &["/usr/local/cuda", "/opt/cuda", "/usr"],
};
const HIP: Platform = Platform {
    // ROCm 6 and earlier need this macro, which Clang 22 no longer defines.
    options: &["--offload-arch=gfx90a", "-D__AMDGCN_WAVEFRONT_SIZE=64"],
    runtime_header: "hip/hip_runtime.h",
    forced_header: "__clang_hip_runtime_wrapper.h",
    root_variables: &["HIP_PATH", "ROCM_PATH", "CONDA_PREFIX"],
    default_roots: &["/opt/rocm", "/usr"],
};

/// The options that read one side of a file.
pub fn list_arguments(
    invocation: &Invocation,
    scratch_directory: &Path,
    builtin_headers: &Path,
) -> Vec<String> {
    let platform = match invocation.language {
        SourceLanguage::Cuda => &CUDA,
        SourceLanguage::Hip => &HIP,
        // nvcc adds its headers for the files that it passes to the host's compiler.
        _ => {
            let headers = invocation.toolkit.iter().flat_map(|root| list_include_directories(root));
            return headers.flat_map(|path| ["-idirafter".into(), to_argument(&path)]).collect();
        }
    };
    let mut arguments = [platform.options, &["-nogpuinc", "-nogpulib"]].concat();
    arguments.push(match invocation.side {
        Side::Device => "--offload-device-only",
        Side::Host => "--offload-host-only",
    });
    let mut directories = vec![builtin_headers.join("cuda_wrappers")];
    match find_toolkit_headers(invocation, platform) {
        Some(headers) => {
            // The version selects the function that a kernel launch calls.
            arguments.extend(["-Xclang", "-target-sdk-version=12.0"]);
            arguments.extend(["-include", platform.forced_header]);
            directories.extend([headers.join("cccl"), headers]);
        }
        None => {
            arguments.extend(["-include", "__floatty_language.h"]);
            directories.push(find_alias_directory(scratch_directory));
        }
    }
    let mut arguments = Vec::from_iter(arguments.into_iter().map(String::from));
    for directory in directories.iter().filter(|&path| path != DEFAULT_INCLUDE_DIRECTORY) {
        arguments.extend(["-isystem".into(), to_argument(directory)]);
    }
    arguments.extend(["-idirafter".into(), to_argument(&find_header_directory(scratch_directory))]);
    // libclang rejects an architecture that is newer than itself, but not its macro.
    let capability = invocation.compute_capability.filter(|_| invocation.side == Side::Device);
    arguments.extend(capability.map(|number| format!("-D__CUDA_ARCH__={number}0")));
    arguments
}

/// Whether the device's `unit` may have skipped code that only the host compiles.
pub fn has_host_only_code(unit: &Unit) -> bool {
    let record = &unit.preprocessing;
    let files = BTreeSet::from_iter(record.skipped_ranges.iter().map(|(start, _)| start.file));
    files.into_iter().any(|file| {
        let bytes = fs::read(&record.files[file].path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        DEVICE_MACROS.iter().any(|name| text.contains(name))
    })
}

/// The command line takes precedence over the environment.
fn find_toolkit_headers(invocation: &Invocation, platform: &Platform) -> Option<PathBuf> {
    if invocation.ignores_toolkit {
        return None;
    }
    let programs = env::var_os("PATH").unwrap_or_default();
    let nvcc_roots = env::split_paths(&programs).filter_map(|directory| {
        let program = directory.join("nvcc").with_extension(env::consts::EXE_EXTENSION);
        Some(fs::canonicalize(program).ok()?.ancestors().nth(2)?.to_owned())
    });
    let installed_roots = (platform.root_variables.iter().filter_map(env::var_os))
        .map(PathBuf::from)
        .chain(nvcc_roots)
        .chain(platform.default_roots.iter().map(PathBuf::from));
    (invocation.toolkit.iter().flat_map(|root| list_include_directories(root)))
        .chain(invocation.include_directories.iter().cloned())
        .chain(invocation.system_directories.iter().cloned())
        .chain(installed_roots.flat_map(|root| list_include_directories(&root)))
        .find(|directory| directory.join(platform.runtime_header).is_file())
}

fn list_include_directories(root: &Path) -> Vec<PathBuf> {
    let targets = fs::read_dir(root.join("targets")).into_iter().flatten().flatten();
    let mut directories = Vec::from_iter(targets.map(|target| target.path().join("include")));
    // A cross toolkit has several targets, and the same one must be chosen on every run.
    directories.sort();
    directories.insert(0, root.join("include"));
    directories
}

//! CUDA and HIP: toolkits, nvcc's options, and `device-double` against nvcc's PTX.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::cases::{find_compiled_lines, is_double_arithmetic};
use crate::project::{Json, Project};
use crate::support::{self, repository};

fn create_project(name: &str, text: &str, command: &str) -> Project {
    let project = Project::new(&[(name, text)]);
    let database = json!([{"directory": project.path(""), "file": name, "command": command}]);
    project.write("compile_commands.json", database.to_string());
    project
}

#[test]
#[ignore = "needs libclang, and a CUDA toolkit at FLOATTY_CUDA"]
fn device_double_follows_nvcc_with_and_without_its_headers() {
    let toolkit = env::var_os("FLOATTY_CUDA").expect("FLOATTY_CUDA must name a CUDA toolkit");
    let nvcc = PathBuf::from(toolkit).join("bin/nvcc");
    let text = fs::read_to_string(repository("tests/clang/cases/libraries.cu")).unwrap();
    for (options, headers) in [("-arch=sm_80", ""), ("-arch sm_86 -rdc=true", "-nogpuinc")] {
        let mut compiler = Command::new(&nvcc);
        compiler.args(["-ccbin", "g++", "-ptx", "-lineinfo"]).args(options.split(' '));
        let expected = find_compiled_lines(&mut compiler, "libraries.cu", is_double_arithmetic);
        let command = format!("{} {options} -c a.cu", nvcc.display());
        let run = create_project("a.cu", &text, &command)
            .json(&format!("-p . --select device-double -- {headers}"));
        let expected = expected.iter().map(|line| format!("a.cu:{line} device-double"));
        assert_eq!(BTreeSet::from_iter(run.locations()), expected.collect(), "{options}");
    }
}

#[test]
#[ignore = "needs libclang"]
fn nvcc_options_are_applied_without_warnings() {
    let text = "#include <one.h>\n#include <two.h>\n#include <three.h>\n\
        #if !(A && B && HOST == 2 && FORCED && LISTED && __cplusplus == 202002L && __CUDA_ARCH__ == 890)\n\
        #ifdef __CUDA_ARCH__\n#error\n#endif\n#endif\n\
        __global__ void scale(float *p) { *p *= 0.1; }";
    let command = "nvcc -forward-unknown-to-host-compiler -ccbin /usr/bin/g++ -DA,B -I one,two \
        -isystem=three --pre-include forced.h --options-file more.rsp -std c++20 --use_fast_math \
        -gencode arch=compute_70,code=sm_70 --generate-code=arch=compute_89,code=[sm_89] \
        -Xcompiler=-fPIC,-DHOST=2 -Xptxas -v --expt-relaxed-constexpr -lineinfo -x cu -c a.cpp";
    let project = create_project("a.cpp", text, command);
    for name in ["one/one.h", "two/two.h", "three/three.h"] {
        project.write(name, "");
    }
    project.write("forced.h", "#define FORCED 1");
    project.write("more.rsp", "-DLISTED");
    let run = project.run("-p . --select device-double --output json");
    assert_eq!(run.stderr, "");
    assert_eq!(Json::new(run).locations(), ["a.cpp:9 device-double"]);
}

#[test]
#[ignore = "needs libclang"]
fn code_for_one_side_is_checked_once() {
    let text = "__host__ __device__ float scale(float x) {\n#ifdef __CUDA_ARCH__\nreturn x * 0.1;\n\
        #else\nreturn x * 0.2;\n#endif\n}\n__global__ void run(float *p) { *p = scale(*p) * 0.3; }";
    assert_eq!(
        Project::new(&[("a.cu", text)]).json("--select device-double,double-promotion").locations(),
        [
            "a.cu:3 double-promotion",
            "a.cu:3 device-double",
            "a.cu:5 double-promotion",
            "a.cu:8 double-promotion",
            "a.cu:8 device-double"
        ]
    );
}

#[test]
#[ignore = "needs libclang"]
fn hip_is_read_without_a_toolkit() {
    let text = "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n\
        template <class T> __global__ void scale(T *p, float4 v) {\n\
        p[hipThreadIdx_x] = (v * 2.0f + v).x + sqrt(p[0]);\n\
        p[1] = __half2float(p[2]) * 0.1; }\n\
        void run(float *p) { hipMalloc(&p, 4); hipLaunchKernelGGL(scale, 1, 1, 0, 0, p, float4(0.f)); }";
    let project = create_project("a.cpp", text, "hipcc --offload-arch=gfx1100 -c a.cpp");
    let run = project.json("-p . --select device-double -- -nogpuinc");
    assert_eq!(run.locations(), ["a.cpp:5 device-double"]);
}

#[test]
#[ignore = "needs libclang"]
fn toolkit_is_found_through_options_and_variables() {
    let text = "#include <hip/hip_runtime.h>\nfloat f() { return TOOLKIT_VALUE; }";
    let project = Project::new(&[("a.hip", text)]);
    project.write("rocm/include/hip/hip_runtime.h", "extern double TOOLKIT_VALUE;");
    for (options, root) in [("--rocm-path=rocm", ""), ("-isystem rocm/include", ""), ("", "rocm")] {
        let mut command = project.command(&format!("--output json a.hip -- {options}"));
        let run = Json::new(support::run(command.env("HIP_PATH", project.path(root)), ""));
        assert_eq!(run.locations(), ["a.hip:2 float-narrowing"], "{options}");
    }
}

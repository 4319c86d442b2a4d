//! What is reported in C++, and how.

use serde_json::json;

use crate::project::{PROMOTION, Project, assert_contains};

#[test]
#[ignore = "needs libclang"]
fn rules_about_bugs_apply_to_cxx() {
    let rows = [
        ("f = std::abs(f) + std::abs(1L);", None),
        ("float x = -1; assign(x); n = (unsigned)x;", None),
        ("float x = -1; n = (unsigned)x;", Some("float-cast-range")),
        ("n = reinterpret_cast<unsigned &>(f);", Some("float-pointer")),
        ("n = f == std::numeric_limits<float>::quiet_NaN();", Some("nan-comparison")),
        (
            "float m = std::numeric_limits<float>::min(); while (n--) m = std::max(m, f);",
            Some("float-min-as-lowest"),
        ),
    ];
    let lines = rows
        .iter()
        .enumerate()
        .map(|(index, row)| format!("void g{index}(float f, unsigned n) {{ {} }}\n", row.0));
    let text = format!(
        "#include <algorithm>\n#include <cmath>\n#include <limits>\nvoid assign(float &);\n{}",
        String::from_iter(lines)
    );
    let expected =
        rows.iter().zip(5..).filter_map(|(row, line)| Some(format!("a.cpp:{line} {}", row.1?)));
    assert_eq!(Project::new(&[("a.cpp", &text)]).json("").locations(), Vec::from_iter(expected));
}

#[test]
#[ignore = "needs libclang"]
fn template_has_one_finding_that_names_its_instantiations() {
    let text = "template <class T, int N> bool above(T x) { return x > 0.1; }\n\
        bool f(float x) { return above<float, 1>(x) && above<float, 2>(x) && above<double, 3>(1); }";
    let run = Project::new(&[("a.cpp", text)]).json("");
    assert_eq!(run.locations(), ["a.cpp:1 double-promotion"]);
    let notes = [1, 2].map(|n| format!("in the instantiation `bool above<float, {n}>(float x)`"));
    assert_eq!(run.findings[0]["notes"], json!(notes));
}

#[test]
#[ignore = "needs libclang"]
fn math_promotion_knows_the_overloads() {
    // Each `static_assert` makes libclang confirm the type that the row assumes.
    let rows = [
        ("std::pow(f, 2)", "double", true),
        ("std::pow(f, 2.0)", "double", true),
        ("std::atan2(1, f)", "double", true),
        ("f * std::sqrt(i)", "double", true),
        ("sin(f)", "double", true),
        ("std::sin(f)", "float", false),
        ("std::pow(f, 2.0f)", "float", false),
        ("std::ldexp(f, i)", "float", false),
        ("std::pow(f, d)", "double", false),
        ("d * std::sqrt(i)", "double", false),
        ("user::sin(f)", "double", false),
    ];
    let lines = rows.map(|(call, ty, _)| {
        format!("{{ auto r = {call}; static_assert(__is_same(decltype(r), {ty})); }}\n")
    });
    let text = format!(
        "#include <cmath>\nnamespace user {{ double sin(double); }} void g(float f, double d, int i) {{\n{}}}",
        lines.concat()
    );
    let expected = rows
        .iter()
        .zip(3..)
        .filter(|(row, _)| row.2)
        .map(|(_, line)| format!("a.cpp:{line} math-promotion"));
    assert_eq!(
        Project::new(&[("a.cpp", &text)]).json("--select math-promotion").locations(),
        Vec::from_iter(expected)
    );
}

#[test]
#[ignore = "needs libclang"]
fn causes_and_suppressions_pass_through_nested_macros() {
    let text = "#define GAIN 0.1\n#define SCALE(x) (x * GAIN)\n\
        #define QUIET 0.1 // floatty: ignore[double-promotion]\n\
        double f(float x) { return SCALE(x); }\ndouble g(float x) { return x * QUIET; }";
    let run = Project::new(&[("a.cpp", text)]).json("");
    assert_eq!(run.locations(), ["a.cpp:4 double-promotion"]);
    assert_eq!(run.findings[0]["cause"]["name"], "GAIN");
}

#[test]
#[ignore = "needs libclang and arm-none-eabi-g++"]
fn cross_build_uses_the_headers_and_types_of_its_gcc() {
    let text = "#include <cmath>\n#include <cstdint>\nfloat pick(long); double pick(int);\n\
        float f(int32_t i, float x) { return pick(i) * std::max(x, 0.5) * 0.1; }\n\
        float g(float x) { return std::pow(x, 2); }";
    let command = "arm-none-eabi-g++ -mcpu=cortex-m4 -mthumb -fsingle-precision-constant \
        --specs=nano.specs -fno-tree-sra -mno-unaligned-access -include algorithm @missing.modmap -c a.cpp";
    let project = Project::new(&[("a.cpp", text)]);
    let database = json!([{"directory": project.path(""), "file": "a.cpp", "command": command}]);
    project.write("compile_commands.json", database.to_string());
    let run = project.json("-p . --select double-promotion,math-promotion");
    assert_eq!(run.locations(), ["a.cpp:5 math-promotion"]);
}

#[test]
#[ignore = "needs libclang"]
fn nvcc_command_is_read_without_a_toolkit() {
    let text = "#include <cuda_runtime.h>\n#include <iostream>\n#include <vector>\n\
        template <class T> __global__ void power(T *p) { p[threadIdx.x] = pow(p[0], POWER); }\n\
        void run(float *p) { cudaMalloc(&p, 4); power<<<1, 1>>>(p); }";
    let command = "nvcc -forward-unknown-to-host-compiler -DPOWER=2 -arch sm_70 -std=c++17 \
        -gencode arch=compute_70,code=sm_70 -Xcompiler -fPIC -x cu -c a.cpp";
    let project = Project::new(&[("a.cpp", text)]);
    let database = json!([{"directory": project.path(""), "file": "a.cpp", "command": command}]);
    project.write("compile_commands.json", database.to_string());
    assert_eq!(project.json("-p . --select device-double").locations(), ["a.cpp:4 device-double"]);
}

#[test]
#[ignore = "needs libclang"]
fn precompiled_header_changes_no_finding() {
    let header = "#pragma once\n#include <vector>\n#define GAIN 0.1\n\
        inline bool hot(float v) { return v > GAIN; }\n\
        template <class T> bool cold(T v) { return v < GAIN; }\n\
        #pragma GCC diagnostic ignored \"-Wimplicit-float-conversion\"\n";
    let project = Project::new(&[("common.h", header)]);
    let names = ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"];
    for name in names {
        project.write(
            name,
            "#include \"common.h\"\nfloat f(float v) { return cold(v) ? v * GAIN : 0; }",
        );
    }
    // A fix depends on the other files of the run.
    let find_without_fixes = |options: &str| {
        let mut findings = project.json(options).findings;
        findings.iter_mut().for_each(|finding| _ = finding["fix"].take());
        findings
    };
    let together = find_without_fixes("");
    let mut alone = Vec::from_iter(names.iter().flat_map(|name| find_without_fixes(name)));
    alone.sort_by_key(|finding| (finding["file"].to_string(), finding["line"].as_u64()));
    alone.dedup();
    assert_eq!(together.len(), names.len() + 2);
    assert_eq!(together, alone);
}

#[test]
#[ignore = "needs libclang"]
fn clang_front_end_reads_c_that_the_builtin_one_lacks() {
    let text = format!("{PROMOTION}void g(void) {{ ^{{ return 1; }}(); }}");
    let project = Project::new(&[("a.c", &text)]);
    assert_contains(&project.json("-- -fblocks").locations().join(" "), "unchecked");
    assert_eq!(
        project.json("--frontend clang -- -fblocks").locations(),
        ["a.c:1 double-promotion"]
    );
}

#[test]
#[ignore = "needs libclang"]
fn example_of_device_double_triggers_it() {
    let page = floatty::lint::Rule::DeviceDouble.page();
    let example = page.split("```").nth(1).unwrap().strip_prefix("cuda\n").unwrap();
    let run = Project::new(&[("a.cu", example)]).json("--select device-double");
    assert_eq!(run.locations(), ["a.cu:1 device-double"]);
}

#[test]
#[ignore = "needs libclang"]
fn routine_is_reported_on_a_target_with_a_double_fpu() {
    let text = "float f(long long i, double d) { return i * d; }";
    let project = Project::new(&[("a.c", text), ("a.cpp", text)]);
    let run =
        project.json("--select soft-double --target thumbv7em-none-eabihf -- -mcpu=cortex-m7");
    assert_eq!(run.locations(), ["a.c:1 soft-double", "a.cpp:1 soft-double"]);
}

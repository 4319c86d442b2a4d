//! Instantiations that libclang does not list as functions, and overloads that wrap C's functions.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::json;

use crate::project::Project;
use crate::support::{self, run};

#[test]
#[ignore = "needs libclang and Clang 22"]
fn instantiated_initializers_are_reported_where_clang_warns() {
    let text = "template <class T> constexpr T pi = 3.14159;\n\
        template <class T> T area = pi<T> * 2.1;\n\
        template <class T> T unused = 0.1;\n\
        template <class T> struct S {\n\
        T member = 0.1;\n\
        static inline T shared = 0.1;\n\
        static T outside;\n\
        };\n\
        template <class T> T S<T>::outside = 0.1;\n\
        float sum() { S<float> s; return area<float> + s.member + S<float>::shared + S<float>::outside; }\n";
    let project = Project::new(&[("a.cpp", text)]);
    let mut clang = support::clang();
    clang.current_dir(project.path("")).args([
        "-fsyntax-only",
        "-Wimplicit-float-conversion",
        "a.cpp",
    ]);
    let warnings = run(&mut clang, "").stderr;
    let lines = warnings
        .lines()
        .filter(|line| line.contains(": warning: "))
        .filter_map(|line| line.split(':').nth(1));
    let expected = BTreeSet::from_iter(lines.map(|line| format!("a.cpp:{line} float-narrowing")));
    assert_eq!(expected.len(), 5, "{warnings}");
    assert_eq!(BTreeSet::from_iter(project.json("--select float-narrowing").locations()), expected);
}

#[test]
#[ignore = "needs libclang and arm-none-eabi-g++"]
fn math_overload_is_a_call_until_gcc_optimizes() {
    let project = Project::new(&[(
        "a.cpp",
        "#include <cmath>\nfloat f(float x) { return 1.5 - std::cos(x); }\n",
    )]);
    let outcomes = ["-O0", "-Os"].map(|level| {
        let flags = format!("{level} -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -S a.cpp");
        let mut gcc = Command::new("arm-none-eabi-g++");
        let assembly =
            run(gcc.current_dir(project.path("")).args(flags.split(' ')).args(["-o", "-"]), "")
                .stdout;
        let command = format!("arm-none-eabi-g++ {flags}");
        let database =
            json!([{"directory": project.path(""), "file": "a.cpp", "command": command}]);
        project.write("compile_commands.json", database.to_string());
        let locations = project.json("-p . --select soft-double").locations();
        (assembly.contains("__aeabi_dsub"), locations.contains(&"a.cpp:2 soft-double".to_owned()))
    });
    assert_eq!(outcomes, [(true, true), (false, false)]);
}

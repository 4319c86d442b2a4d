//! ESP32, with a mock of the layout of Espressif's toolchain.

use serde_json::json;

use crate::project::Project;

#[test]
#[ignore = "needs libclang"]
fn esp32_build_uses_the_headers_of_its_toolchain() {
    let compiler = "xtensa-esp-elf/bin/xtensa-esp32s3-elf-g++";
    let source = "#include <cmath>\n\
        static_assert(sizeof(long) == 4 && sizeof(long double) == 8 && sizeof(Mode) == 4);\n\
        float f(float x, int n) { asm(\"rsr %0, ccount\" : \"=a\"(n)); return x * GAIN; }";
    let project = Project::new(&[("a.cpp", source), (compiler, "")]);
    for (name, text) in [
        ("stdio.h", ""),
        ("math.h", "#if __XTENSA__\nenum Mode { FAST };\n#endif"),
        ("c++/14.2.0/cmath", "#include <bits/c++config.h>\n#include_next <math.h>"),
        ("c++/14.2.0/xtensa-esp-elf/bits/c++config.h", "extern double GAIN;"),
    ] {
        project.write(&format!("xtensa-esp-elf/xtensa-esp-elf/include/{name}"), text);
    }
    let command = format!(
        "{compiler} -mlongcalls -mdisable-hardware-atomics -fno-shrink-wrap -fno-rtti -std=gnu++2b \
         -fstrict-volatile-bitfields -fno-tree-switch-conversion -Og -c a.cpp"
    );
    let database = json!([{"directory": project.path(""), "file": "a.cpp", "command": command}]);
    project.write("compile_commands.json", database.to_string());
    let run = project.json("-p . --select double-promotion");
    assert_eq!(run.locations(), ["a.cpp:3 double-promotion"]);
}

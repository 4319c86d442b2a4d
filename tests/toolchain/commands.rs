//! Compile commands as the built-in model reads them. Toolchains are mocks of their layouts.

use serde_json::json;

use crate::harness::*;
use crate::project::{Json, PROMOTION, Project, assert_contains};

#[track_caller]
fn assert_condition(command: &str, condition: &str, files: &[(&str, &str)]) {
    let project = make_project(&make_probe(condition), command);
    files.iter().for_each(|(name, text)| project.write(name, text));
    assert_eq!(check_with_model(&project), PROBE_FINDING, "{command}");
}

#[test]
fn specs_of_an_installation_add_their_include_directory() {
    let specs = "%rename cpp picolibc_cpp\n\n*cpp:\n\
        -isystem %{-picolibc-prefix=*:%*/include/; :picolibc/include} %(picolibc_cpp)\n\n\
        *link:\n%{!T:-Tpicolibc.ld} -DLINK\n";
    let files = [
        ("sdk/bin/riscv64-unknown-elf-gcc", ""),
        ("sdk/lib/gcc/riscv64-unknown-elf/12.2.0/picolibc.specs", specs),
        ("picolibc/include/picolibc.h", ""),
    ];
    let command = "sdk/bin/riscv64-unknown-elf-gcc --specs=picolibc.specs";
    assert_condition(command, "__has_include(<picolibc.h>) && !LINK", &files);
}

#[test]
fn gcc_version_determines_the_default_standard() {
    let files =
        [("sdk/bin/arm-none-eabi-gcc", ""), ("sdk/lib/gcc/arm-none-eabi/12.2.1/crti.o", "")];
    assert_condition(
        "sdk/bin/arm-none-eabi-gcc",
        "__STDC_VERSION__ == 201710L && __GNUC__ == 12",
        &files,
    );
    assert_condition("gcc-7", "__STDC_VERSION__ == 201112L", &[]);
    assert_condition("gcc-15", "__STDC_VERSION__ == 202311L", &[]);
    assert_condition("gcc-12 -std=c99", "__STDC_VERSION__ == 199901L", &[]);
}

#[test]
fn espressif_drivers_share_one_library() {
    let program = "xtensa-esp-elf/bin/xtensa-esp32s3-elf-gcc";
    let files = [
        (program, ""),
        ("xtensa-esp-elf/xtensa-esp-elf/include/stdio.h", ""),
        ("xtensa-esp-elf/xtensa-esp-elf/include/sys/lock.h", ""),
    ];
    assert_condition(program, "__has_include(<sys/lock.h>)", &files);
}

#[test]
fn configuration_file_is_read_before_the_command_line() {
    let files = [
        (
            "cfg/arm.cfg",
            "# It's a comment.\r\n--target=thumbv7em-none-eabihf \\\r\n -DX=1\r\n@more.cfg",
        ),
        ("cfg/more.cfg", "-isystem <CFGDIR>/include -DY=1"),
        ("cfg/include/board.h", ""),
    ];
    let condition = "__arm__ && X && Y == 2 && __has_include(<board.h>)";
    assert_condition("clang -DY=2 --config=cfg/arm.cfg", condition, &files);
    assert_condition("clang -DY=2 --config arm.cfg --config-user-dir=cfg", condition, &files);
    let project = make_project("", "clang --config=./a.cfg");
    assert_eq!(check_with_model(&project), ["a.c:1 unchecked"]);
    project.write("a.cfg", "@a.cfg");
    assert_contains(&project.error("-p build"), "limit of 256");
    project.write("a.cfg", "@build");
    assert_contains(&project.error("-p build"), "not a regular file");
}

#[test]
fn long_and_prefixed_options_are_applied() {
    assert_condition(
        "gcc --define-macro=X --define-macro Y=2 -DZ --undefine-macro=Z",
        "X && Y == 2 && !Z",
        &[],
    );
    let files = [("sdk/first/a.h", ""), ("sdk/last/b.h", "")];
    let condition = "__has_include(<a.h>) && __has_include(<b.h>)";
    assert_condition(
        "gcc -iprefix sdk/ -iwithprefixbefore first -iwithprefix last",
        condition,
        &files,
    );
    assert_condition("CPATH=sdk/first:sdk/last gcc", condition, &files);
}

#[test]
fn options_for_other_tools_define_nothing() {
    assert_condition(
        "gcc -Xassembler -DX -Xlinker -DY -Wa,-DZ -Xpreprocessor -DW",
        "!X && !Y && !Z && W",
        &[],
    );
}

#[test]
fn joined_flags_are_split_and_reported() {
    let source =
        make_probe("__OPTIMIZE__ && X && Y == 2 && __has_include(<a.h>) && __has_include(<b.h>)");
    let settings = r#"flags = ["-O2 -DX", "-DY=3 - 1", "-I include", "-Imy include"]"#;
    let files = [
        ("a.c", &*source),
        ("floatty.toml", settings),
        ("include/a.h", ""),
        ("my include/b.h", ""),
    ];
    let run = Project::new(&files).run("--output json");
    assert_contains(&run.stderr, "`-O2 -DX` is read as 2 arguments");
    assert_eq!(Json::new(run).locations(), PROBE_FINDING);
}

/// The options of `cl`, and what `clang-cl` predefines for them.
pub const MICROSOFT_CASES: [(&str, &str); 8] = [
    ("-MT /DX", "X && _MT && !_DLL"),
    ("/MDd", "_DEBUG && _MT && _DLL"),
    ("/fp:fast", "__FAST_MATH__ && _M_FP_FAST"),
    ("/fp:strict", "!__FAST_MATH__ && _M_FP_STRICT"),
    ("/arch:AVX2", "__AVX2__ && __FMA__"),
    ("/clang:-DX /clang:-D /clang:Y /clang:-mavx", "X && Y && __AVX__"),
    ("/J /nologo /W4 /EHsc /Zi /Foa.obj", "_CHAR_UNSIGNED"),
    ("/O2 /std:c11 -Xclang -DX", "__OPTIMIZE__ && __STDC_VERSION__ == 201112L && X"),
];

#[test]
fn microsoft_options_are_applied() {
    for program in ["clang-cl", "cl.exe", "clang --driver-mode=cl"] {
        for (options, condition) in MICROSOFT_CASES {
            assert_condition(
                &format!("{program} {options}"),
                &format!("_WIN32 && {condition}"),
                &[],
            );
        }
    }
}

#[test]
fn windows_command_keeps_its_backslashes() {
    let files = [("my sdk/include/a.h", ""), ("flags/b.rsp", r"-Imy\x"), ("my/x/b.h", "")];
    for program in
        [r"C:\tools\bin\arm-none-eabi-gcc.exe", r#""C:\Program Files\arm-none-eabi-gcc""#]
    {
        let command = format!(r#"{program} -I"my sdk\include" @flags\b.rsp -DH=\"b.h\""#);
        assert_condition(&command, "__arm__ && __has_include(<a.h>) && __has_include(H)", &files);
    }
}

#[test]
fn precompiled_header_is_read_from_its_source() {
    for (option, output) in
        [("-Ia.p -include p.h", "a.p/p.h.gch"), ("-include-pch a.p/p.pch", "a.p/p.pch")]
    {
        let project = Project::new(&[("a.c", &make_probe("X")), ("common/p.h", "#define X 1")]);
        let precompile = format!("cc -x c-header -o {output} -c common/p.h");
        write_database(
            &project,
            &[("a.c", &format!("cc {option} -c a.c")), ("common/p.h", &precompile)],
        );
        assert_eq!(check_with_model(&project), PROBE_FINDING, "{option}");
    }
    let header = "enum { ONCE };\n#define X 1";
    assert_condition("cc -Ia.p -include p.h", "X", &[("a.p/p.h.gch", ""), ("pch/p.h", header)]);
    let cmake = "clang -Xclang -include-pch -Xclang p.h.pch -Xclang -include -Xclang p.h";
    assert_condition(cmake, "X", &[("p.h", header)]);
}

#[test]
fn header_entries_are_checked_only_where_they_are_included() {
    let project = Project::new(&[
        ("a.c", "typedef float real;\n#include \"a.h\"\n"),
        ("a.h", "int hot(real v) { return v > 36.6; }\n"),
        ("bits/b.h", "#error never include this file directly"),
        ("library.h", PROMOTION),
    ]);
    write_database(
        &project,
        &[
            ("a.c", "gcc -xc -c a.c"),
            ("a.h", "gcc -xc -c a.c"),
            ("bits/b.h", "gcc -c bits/b.h"),
            ("library.h", "gcc -xc -c library.h"),
        ],
    );
    assert_eq!(
        check_with_model(&project),
        ["a.h:1 double-promotion", "library.h:1 double-promotion"]
    );
}

#[test]
fn android_sysroot_has_a_directory_for_each_architecture() {
    for (target, directory) in [
        ("aarch64-none-linux-android21", "aarch64-linux-android"),
        ("armv7-none-linux-androideabi21", "arm-linux-androideabi"),
        ("i686-none-linux-android21", "i686-linux-android"),
    ] {
        let header = format!("ndk/usr/include/{directory}/asm/types.h");
        let command = format!("clang --target={target} --sysroot=ndk");
        assert_condition(&command, "__has_include(<asm/types.h>)", &[(&header, "")]);
    }
}

#[test]
fn mingw_float_header_extends_the_compilers() {
    let header = "#if !defined __CLANG_FLOAT_H && !defined _FLOAT_H___\n#include_next <float.h>\n#endif\n\
        #define _MCW_EM 0x8001f\n";
    for command in [
        "clang --target=x86_64-w64-mingw32 --sysroot=mingw",
        "x86_64-w64-mingw32-gcc -idirafter mingw/include",
    ] {
        let source = format!("#include <float.h>\n{}", make_probe("_MCW_EM && FLT_DIG == 6"));
        let project = make_project(&source, command);
        project.write("mingw/include/float.h", header);
        assert_eq!(check_with_model(&project), ["a.c:3 double-promotion"], "{command}");
    }
}

#[test]
fn unsupported_option_is_reported_once() {
    for (command, option) in [
        ("gcc -traditional-cpp", "-traditional-cpp"),
        ("cl /arch:AVX9", "/arch:AVX9"),
        ("iccarm --rwpi", "--rwpi"),
    ] {
        let run = make_project("", command).run("-p build --no-query-driver");
        assert_eq!(run.stderr, format!("warning: `{option}` is not supported, and is ignored\n"));
    }
    let project =
        make_project("", "gcc -specs=missing.specs --specs=own.specs --specs=nosys.specs");
    project.write("own.specs", "*cpp:\n-isystem %:getenv(SDK /include)\n");
    let warnings = project.run("-p build --no-query-driver").stderr;
    assert_eq!(warnings.lines().count(), 2, "{warnings}");
    assert_contains(&warnings, "`missing.specs` was not found");
    assert_contains(&warnings, "`own.specs` has directives that are not supported");
}

#[test]
fn file_is_unchecked_if_its_target_is_unknown() {
    for command in [
        "cl2000",
        "z9000-elf-gcc",
        "clang --target=z9000",
        "armclang -mcpu=cortex-m4",
        "xc32-gcc -mprocessor=32MX795F512L",
    ] {
        let project = Project::new(&[("a.c", PROMOTION), ("b.c", PROMOTION)]);
        write_database(&project, &[("a.c", &format!("{command} -c a.c")), ("b.c", "cc -c b.c")]);
        assert_eq!(
            check_with_model(&project),
            ["a.c:1 unchecked", "b.c:1 double-promotion"],
            "{command}"
        );
        let run = project.json("-p build --target thumbv7em-none-eabihf --select double-promotion");
        assert_eq!(run.counts(), [2, 2, 0, 0], "{command}");
        assert_eq!(run.findings[0]["targets"], json!(["thumbv7em-none-eabihf"]));
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn processor_of_another_architecture_is_not_checked_for_the_host() {
    let source = make_probe("1");
    let arguments = "-p build --no-query-driver --select double-promotion";
    for option in [
        "-march=rv32imc",
        "-march=rv64gc",
        "-march=armv7e-m",
        "-march=armv8.2-a",
        "-mcpu=cortex-a53",
        "-mcpu=cortex-r5",
        "-mfpu=fpv4-sp-d16",
        "-mlongcalls",
    ] {
        let project = make_project(&source, &format!("cc {option}"));
        assert_eq!(project.json(arguments).locations(), ["a.c:1 unchecked"], "{option}");
    }
    for option in ["-march=haswell", "-march=native", "-march=future-processor"] {
        let project = make_project(&source, &format!("cc {option}"));
        assert_eq!(project.json(arguments).locations(), PROBE_FINDING, "{option}");
    }
}

#[test]
fn gcc_for_another_architecture_does_not_supply_the_macros_of_a_target_option() {
    let sdk = Project::new(&[]);
    let compiler = MockCompiler::new(&sdk, "bin/cc");
    let probe = make_probe("__riscv && __clang__ && !defined QUERIED");
    let project = make_project(&probe, &compiler.make_command("--target=riscv32-unknown-elf"));
    assert_eq!(project.json("-p build --select double-promotion").locations(), PROBE_FINDING);
}

#[test]
fn joined_linker_symbol_gives_no_warning() {
    let project = make_project(&make_probe("1"), "arm-none-eabi-gcc -u_printf_float");
    assert_eq!(check_with_model(&project), PROBE_FINDING);
}

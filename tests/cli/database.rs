//! `-p`: compile_commands.json.

use serde_json::{Value, json};

use crate::project::{CONDITIONAL_PROMOTION, PROMOTION, Project, assert_contains, utf16};

/// Writes `build/compile_commands.json` from pairs of a file and its command, run in `build`.
fn write_database(project: &Project, commands: &[(&str, Value)]) {
    let entry = |(file, command): &(&str, Value)| {
        let key = if command.is_array() { "arguments" } else { "command" };
        json!({ "directory": project.path("build"), "file": file, key: command })
    };
    let entries: Vec<_> = commands.iter().map(entry).collect();
    project.write("build/compile_commands.json", serde_json::to_string_pretty(&entries).unwrap());
}

#[test]
fn both_forms_give_flags_relative_to_their_directory() {
    let source = "#include \"the limit.h\"\nint hot(float v) { return v > LIMIT + STEP; }\n";
    let project = Project::new(&[
        ("a.c", source),
        ("b.c", source),
        ("my inc/the limit.h", "#define LIMIT 1"),
    ]);
    write_database(
        &project,
        &[
            ("../a.c", json!(r#"cc -I"../my inc" '-DSTEP=(0.5 * 3)' -o a.o -c ../a.c"#)),
            ("../b.c", json!(["cc", "-I", "../my inc", "-DSTEP=(0.5 * 3)", "-c", "../b.c"])),
        ],
    );
    let expected = ["a.c:2 double-promotion", "b.c:2 double-promotion"];
    assert_eq!(project.json("-p build").locations(), expected);
    assert_eq!(project.json("-p build/compile_commands.json").locations(), expected);
}

#[test]
fn compiler_name_determines_target_and_compiler() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    let rules = |command: &str, options: &str| {
        write_database(&project, &[("../a.c", json!(format!("{command} -c ../a.c")))]);
        let locations = project.json(&format!("-p build {options}")).locations();
        locations.join(" ").replace("a.c:1 ", "")
    };
    let m4f = "/opt/arm/bin/arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16";
    for wrapper in [
        "",
        "ccache",
        "/usr/bin/env CCACHE_DIR=/x sccache",
        "ccache distcc",
        "python3 tools/timed.py",
    ] {
        assert_contains(&rules(&format!("{wrapper} {m4f}"), ""), "soft-double");
    }
    assert_eq!(rules("avr-gcc -mmcu=atmega328p", ""), "");
    assert_eq!(rules("clang --target=avr", ""), "");
    assert_eq!(rules("avr-gcc", "--target x86_64-linux-gnu"), "double-promotion");
    assert_eq!(rules("gcc-12 -fsingle-precision-constant", ""), "");
    assert_eq!(rules("clang -fsingle-precision-constant", ""), "double-promotion");
    assert_eq!(rules("gcc -fsingle-precision-constant", "--compiler clang"), "double-promotion");
}

#[test]
fn response_files_nest_up_to_the_limit() {
    let project = Project::new(&[
        ("a.c", CONDITIONAL_PROMOTION),
        ("build/outer.rsp", "\u{feff}-O2\r\n@rsp/inner.rsp\r\n"),
        ("build/rsp/inner.rsp", "\"-DENABLED\"\r\n"),
    ]);
    write_database(&project, &[("../a.c", json!("cc @outer.rsp -c ../a.c"))]);
    assert_eq!(project.json("-p build").locations(), ["a.c:2 double-promotion"]);
    project.write("build/rsp/inner.rsp", "@outer.rsp @outer.rsp");
    assert_contains(&project.error("-p build"), "limit of 256 response files");
}

#[test]
fn other_languages_are_skipped_and_a_file_not_yet_generated_is_unchecked() {
    let project =
        Project::new(&[("a.c", PROMOTION), ("b.c", PROMOTION), ("c.f90", ""), ("d.S", "")]);
    write_database(
        &project,
        &[
            ("../a.c", json!("cc -c ../a.c")),
            ("../b.c", json!("cc -x f95 -c ../b.c")),
            ("../c.f90", json!("gfortran @missing.rsp -c ../c.f90")),
            ("../d.S", json!("cc -x assembler-with-cpp -c ../d.S")),
            ("made.c", json!("cc -c made.c")),
        ],
    );
    let run = project.json("-p build");
    assert_eq!(run.locations(), ["a.c:1 double-promotion", "build/made.c:1 unchecked"]);
    assert_eq!(run.counts(), [1, 1, 1, 3]);
}

#[test]
fn file_built_twice_is_checked_both_ways() {
    let project = Project::new(&[("a.c", CONDITIONAL_PROMOTION)]);
    write_database(
        &project,
        &[
            ("../a.c", json!("clang --target=x86_64-linux-gnu -c ../a.c")),
            ("../a.c", json!("clang --target=aarch64-linux-gnu -DENABLED -c ../a.c")),
        ],
    );
    let run = project.json("-p build");
    assert_eq!(run.counts(), [1, 1, 0, 0]);
    assert_eq!(run.findings[0]["targets"], json!(["aarch64-linux-gnu"]));
}

#[test]
fn unlisted_file_uses_flags_of_nearest_database_entry() {
    let project = Project::new(&[
        ("x/a.c", CONDITIONAL_PROMOTION),
        ("y/b.c", CONDITIONAL_PROMOTION),
        ("y/new.c", CONDITIONAL_PROMOTION),
    ]);
    write_database(
        &project,
        &[("../x/a.c", json!("cc -c ../x/a.c")), ("../y/b.c", json!("cc -DENABLED -c ../y/b.c"))],
    );
    assert_eq!(project.json("-p build x").counts(), [1, 0, 0, 0]);
    assert_eq!(project.json("-p build y").locations(), ["y/b.c:2 double-promotion"]);
    assert_eq!(project.json("-p build y/new.c").locations(), ["y/new.c:2 double-promotion"]);
    assert_eq!(project.json("-p build y -- -UENABLED").counts(), [1, 0, 0, 0]);
}

#[test]
fn file_accepts_bom_and_crlf_and_reports_invalid_content() {
    const NAME: &str = "build/compile_commands.json";
    let project = Project::new(&[("a.c", PROMOTION)]);
    assert_contains(&project.error("-p build"), "compile_commands.json");
    write_database(&project, &[("../a.c", json!(" cc  -c ../a.c "))]);
    let clean = project.text(NAME);
    project.write(NAME, format!("\u{feff} {} \r\n", clean.replace('\n', " \r\n")));
    assert_eq!(project.json("-p build").counts(), [1, 1, 0, 0]);
    project.write(NAME, utf16(&clean));
    assert_contains(&project.error("-p build"), "UTF-16");
    project.write(NAME, clean.replace("\"command\"", "\"comand\""));
    assert_contains(&project.error("-p build"), "neither `arguments` nor `command`");
    project.write(NAME, &clean[..clean.len() - 1]);
    assert_contains(&project.error("-p build"), "line 7");
    project.write(NAME, "[]");
    assert_contains(&project.error("-p build"), "no source file");
}

#[test]
fn cross_compilers_own_library_is_used_for_its_target() {
    let project = Project::new(&[
        ("a.c", &format!("#include <board/io.h>\n{CONDITIONAL_PROMOTION}")),
        ("sdk/bin/arm-none-eabi-gcc", ""),
        ("sdk/arm-none-eabi/include/stdio.h", ""),
        ("sdk/arm-none-eabi/include/board/io.h", "#define ENABLED"),
    ]);
    write_database(&project, &[("../a.c", json!("../sdk/bin/arm-none-eabi-gcc -c ../a.c"))]);
    let locations =
        |more| project.json(&format!("-p build --ignore soft-double {more}")).locations();
    assert_eq!(locations(""), ["a.c:3 double-promotion"]);
    assert_eq!(locations("--target riscv32-unknown-elf"), ["a.c:1 unchecked"]);
    assert_eq!(locations("-- -nostdinc"), ["a.c:1 unchecked"]);
}

#[test]
fn microsofts_flags_are_understood() {
    let project =
        Project::new(&[("a.c", CONDITIONAL_PROMOTION), ("inc/first.h", "#define ENABLED")]);
    for flags in
        ["/DENABLED", "/D ENABLED /std:c11", "/I../inc /FIfirst.h", "-I ../inc /FI first.h"]
    {
        write_database(
            &project,
            &[("../a.c", json!(format!("cl.exe /nologo {flags} /Foa.obj /c ../a.c")))],
        );
        let run = project.json("-p build");
        assert_eq!(run.locations(), ["a.c:2 double-promotion"], "{flags}");
        assert_eq!(run.findings[0]["targets"], json!(["x86_64-pc-windows-msvc"]));
    }
}

#[cfg(unix)]
#[test]
fn cc_is_the_compiler_that_it_links_to() {
    for (real, findings) in [("bin/gcc-12", 0), ("bin/clang", 1)] {
        let project = Project::new(&[("a.c", PROMOTION), (real, "")]);
        std::os::unix::fs::symlink(project.path(real), project.path("bin/cc")).unwrap();
        write_database(
            &project,
            &[("../a.c", json!("../bin/cc -fsingle-precision-constant -c ../a.c"))],
        );
        assert_eq!(project.json("-p build").counts(), [1, findings, 0, 0]);
    }
}

#[test]
fn finding_names_the_target_that_the_flags_choose() {
    for (command, target) in [
        ("x86_64-linux-gnu-gcc -m32 -c a.c", "i386-"),
        ("riscv-none-elf-gcc -march=rv32imac -c a.c", "riscv-none-elf"),
        ("riscv-none-elf-gcc -march=rv64imac -c a.c", "riscv64-"),
    ] {
        let project = Project::new(&[("a.c", PROMOTION)]);
        write_database(&project, &[("../a.c", json!(command))]);
        let json = project.json("-p build");
        assert_contains(json.findings[0]["targets"][0].as_str().unwrap(), target);
    }
}

#[test]
fn command_of_an_excluded_file_is_not_read() {
    let project = Project::new(&[("a.c", PROMOTION)]);
    write_database(&project, &[("../a.c", json!("cc -c")), ("../b.c", json!("cc -c @gone.rsp"))]);
    assert_eq!(project.json("-p build --exclude b.c").counts(), [1, 1, 0, 0]);
    write_database(&project, &[]);
    assert_contains(&project.error("-p build --force-exclude"), "found no source file");
}

#[test]
fn query_command_reads_response_files_too() {
    let project = Project::new(&[("flags", "-mlong-double-64")]);
    let mut command = crate::support::floatty();
    command.current_dir(project.path("")).args(["expr", "1.0L", "--target", "x86_64-linux-gnu"]);
    assert_contains(
        &crate::support::run(command.args(["--", "@flags"]), "").stdout,
        "format      double",
    );
}

#[test]
fn fix_reasons_and_initializers_have_the_same_paths_as_findings() {
    let source = "#define GAIN 1.7\nconst float table[] = { 0.1, 0.2 };\n\
        double wide(double d) { return d * GAIN; }\nfloat scale(float x) { return x * GAIN; }\n";
    let project = Project::new(&[("a.c", source)]);
    write_database(&project, &[("../a.c", json!("cc -c ../a.c"))]);
    for (arguments, expected) in [
        ("", "(a.c:3:"),
        ("--statistics", "initializer table (a.c:2"),
        ("--diff --unsafe-fixes", "(a.c:3:"),
    ] {
        let run = project.run(&format!("-p build --no-query-driver {arguments}"));
        assert_contains(&(run.stdout + &run.stderr), expected);
    }
}

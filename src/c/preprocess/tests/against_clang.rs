//! Compares the preprocessor's tokens with those of `clang -E`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::c::preprocess::Setup;
use crate::source::Input;

use super::{LINUX, Session, dialect, read, setup, support, text};

/// The tokens of Clang's output, without its `#pragma` lines.
fn tokenize(output: &str, flags: &[&str]) -> Vec<String> {
    read(&mut Session::default(), &Setup::bare(&dialect(LINUX, flags)), text(output)).spellings
}

fn clang(target: &str, flags: &[&str], file: &Path, input: &str) -> String {
    let mut command = support::clang();
    let run = support::run(
        command.args(["-E", "-P", "-w", "-xc", "-target", target]).args(flags).arg(file),
        input,
    );
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    run.stdout
}

#[test]
fn cases_expand_as_in_clang() {
    let cases = include_str!("cases.txt").split("=== ").skip(1).map(|case| {
        let (title, source) = case.split_once('\n').unwrap();
        let flags: Vec<_> =
            title.split_once(": ").map_or(vec![], |(_, flags)| flags.split(' ').collect());
        (title, flags, source)
    });
    let recording = support::recording("preprocess/cases.txt", || {
        let run_clang = |(title, flags, source): (_, Vec<_>, _)| {
            format!("=== {title}\n{}", clang(LINUX, &flags, "-".as_ref(), source))
        };
        cases.clone().map(run_clang).collect()
    });
    let mut recorded_values = recording.split("=== ").skip(1);
    for (title, flags, source) in cases {
        let expected =
            tokenize(recorded_values.next().unwrap().strip_prefix(title).unwrap(), &flags);
        let actual =
            read(&mut Session::default(), &setup(LINUX, &flags, Path::new("")), text(source));
        assert_eq!(
            (actual.spellings.join(" "), actual.problems),
            (expected.join(" "), vec![]),
            "{title}"
        );
    }
}

fn list_files(directory: PathBuf, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    paths.sort();
    paths
}

/// Both read Clang's own headers, with the predefined macros that Clang lists.
#[test]
#[ignore = "needs Clang 22 and the corpus"]
fn real_code_expands_as_in_clang() {
    let corpus =
        env::var_os("FLOATTY_CORPUS").map_or(support::repository("target/corpus"), PathBuf::from);
    let resources = support::run(support::clang().arg("-print-resource-dir"), "").stdout;
    let scratch = tempfile::tempdir().unwrap();
    let include_directives = |name: &str, headers: &str| {
        let lines: String =
            headers.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
        fs::write(scratch.path().join(name), lines).unwrap();
        vec![scratch.path().join(name)]
    };
    let iso = include_directives(
        "iso.c",
        "assert ctype errno float inttypes limits math setjmp signal stdio stdlib string time",
    );
    let host = ["/usr/include/x86_64-linux-gnu", "/usr/include"].map(PathBuf::from).to_vec();
    let headers = |name: &str| vec![corpus.join("headers").join(name)];
    let programs = [
        list_files(corpus.join("lua"), "c"),
        list_files(corpus.join("stb"), "c"),
        vec![corpus.join("sqlite/sqlite3.c")],
    ];
    let jobs = [
        (LINUX, host, programs.concat()),
        (
            "thumbv7em-none-eabihf",
            vec![corpus.join("newlib/libc/include"), corpus.join("newlib/libm/common")],
            list_files(corpus.join("newlib/libm/complex"), "c"),
        ),
        ("thumbv7em-none-eabihf", headers("newlib"), iso.clone()),
        ("avr", headers("avr"), iso.clone()),
        ("aarch64-linux-gnu", headers("aarch64"), iso.clone()),
        (
            "x86_64-w64-mingw32",
            headers("mingw"),
            [iso, include_directives("win.c", "windows")].concat(),
        ),
    ];
    let (mut session, mut compared, mut differing) = (Session::default(), 0, 0);
    for (target, directories, files) in jobs {
        let macros = scratch.path().join(format!("{target}.h"));
        fs::write(&macros, clang(target, &["-dM"], "-".as_ref(), "")).unwrap();
        let mut flags = vec![
            "-nostdinc".into(),
            format!("-include{}", macros.display()),
            format!("-isystem{}/include", resources.trim()),
        ];
        flags
            .extend(directories.iter().map(|directory| format!("-isystem{}", directory.display())));
        let flags: Vec<_> = flags.iter().map(String::as_str).collect();
        let setup = setup(target, &flags, Path::new(""));
        for file in files {
            let expected = tokenize(&clang(target, &flags, &file, ""), &[]);
            let actual = read(&mut session, &setup, Input::File(&file));
            compared += expected.len();
            if actual.spellings != expected || !actual.problems.is_empty() {
                differing += 1;
                let same =
                    actual.spellings.iter().zip(&expected).take_while(|(a, b)| a == b).count();
                let near = |tokens: &[String]| {
                    tokens[same.saturating_sub(8)..tokens.len().min(same + 8)].join(" ")
                };
                println!(
                    "{target} {}: {:?}\n  ours:  {}\n  clang: {}",
                    file.display(),
                    actual.problems.first(),
                    near(&actual.spellings),
                    near(&expected)
                );
            }
        }
    }
    println!("{compared} tokens compared");
    assert_eq!(differing, 0);
}

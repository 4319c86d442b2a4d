//! Finding headers.

use std::fs;

use crate::source::Input;

use super::{Session, read, setup};

/// The tokens of the first file under each list of flags in turn, a system header's in brackets.
fn preprocess_files<const N: usize>(files: &[(&str, &str)], runs: [&[&str]; N]) -> [String; N] {
    let root = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let mut session = Session::default();
    runs.map(|flags| {
        let main = root.path().join(files[0].0);
        let output = read(&mut session, &setup("avr", flags, root.path()), Input::File(&main));
        assert_eq!(output.problems, []);
        let marked = output.tokens.iter().zip(output.spellings).map(|(token, spelling)| {
            if session.sources.is_in_system_header(token.location) {
                format!("[{spelling}]")
            } else {
                spelling
            }
        });
        marked.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn directories_are_searched_in_order() {
    let files = [
        ("a.c", "#include \"x.h\""),
        ("q/x.h", "quoted\n#include_next <x.h>"),
        ("i/x.h", "plain\n#include_next <x.h>"),
        ("s/x.h", "system\n#include_next <x.h>"),
        ("r/usr/include/x.h", "root"),
    ];
    let found = preprocess_files(
        &files,
        [
            &["--sysroot=r", "-isystem", "s", "-Ii", "-iquote", "q"],
            &["-Ii", "-Is", "-isystemi", "--sysroot", "r"],
        ],
    );
    assert_eq!(found, ["quoted plain [system] [root]", "system [plain] [root]"]);
}

#[test]
fn cached_header_uses_macros_of_each_translation_unit() {
    let files = [
        ("a.c", "#include \"x.h\"\n#include \"x.h\"\nV"),
        ("x.h", "#ifndef X\n#define X\n#if A\none\n#define V 1\n#else\ntwo\n#endif\nend\n#endif"),
        ("m.h", "dropped\n#define A 1"),
    ];
    let found =
        preprocess_files(&files, [&[], &["-DA"], &[], &["-imacros", "m.h"], &["-include", "m.h"]]);
    assert_eq!(found, ["two end V", "one end 1", "two end V", "one end 1", "dropped one end 1"]);
}

#[test]
fn pragma_once_applies_across_paths() {
    let files = [
        ("a.c", "#include \"d é/x.h\"\n#define H <x.h>\n#include H\n#include \"d é/../d é/x.h\""),
        ("d é/x.h", "#pragma once\na\n#pragma GCC system_header\nb"),
    ];
    assert_eq!(preprocess_files(&files, [&["-Id é"]]), ["a [b]"]);
}

#[test]
fn embed_expands_to_byte_list() {
    let source = "#embed \"x\" limit(1 + 1) prefix(a) suffix(b)\n#embed \"x\" limit(0) if_empty(c)\n\
        __has_embed(\"x\") __has_embed(\"y\") __has_embed(\"x\" limit(0))";
    assert_eq!(preprocess_files(&[("a.c", source), ("x", "ABC")], [&[]]), ["a 65 , 66 b c 1 0 2"]);
}

#[test]
fn embed_searches_working_directory() {
    let files = [("a.c", "#include \"in/b.h\""), ("in/b.h", "#embed \"in/x\""), ("in/x", "A")];
    assert_eq!(preprocess_files(&files, [&[]]), ["65"]);
}

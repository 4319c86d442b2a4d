//! Encodings, line endings and invalid source.

use std::path::Path;

use crate::c::preprocess::{Cache, Preprocessor};
use crate::source::OpenError;
use crate::source::Sources;

use super::{LINUX, Session, read, read_text, setup, text};

const CLEAN: &str =
    "#define a(x) \\\n  x + 1 // note\n#if 0\nno\n#endif\n/* note\n */ a(2) \"b\\\nc\" __LINE__\n";

fn tokens_and_lines(source: &[u8]) -> Vec<(String, u32)> {
    let mut session = Session::default();
    let output = read(&mut session, &setup(LINUX, &[], Path::new("")), text(source));
    assert_eq!(output.problems, []);
    let lines = output.tokens.iter().map(|token| {
        session.sources.line_column(session.sources.expansion_location(token.location)).0
    });
    output.spellings.iter().cloned().zip(lines).collect()
}

#[test]
fn encoding_and_line_endings_do_not_change_tokens() {
    let expected = [("2", 7), ("+", 7), ("1", 7), ("\"bc\"", 7), ("8", 8)]
        .map(|(token, line)| (token.to_string(), line));
    let latin1 = CLEAN.bytes().map(|byte| if byte == b't' { 0xe9 } else { byte }).collect();
    let variants = [
        CLEAN.into(),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("\\\n", "\\ \t\r\n"),
        CLEAN.replace(' ', "\t\x0c"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.trim_end().into(),
    ];
    for variant in variants.map(String::into_bytes).into_iter().chain([latin1]) {
        assert_eq!(tokens_and_lines(&variant), expected, "{}", variant.escape_ascii());
    }
}

#[test]
fn shift_jis_trail_byte_is_not_backslash() {
    let count = |source: &[u8]| tokens_and_lines(source).len();
    // 表 is 95 5c, 一覧 is 88 ea 97 97, and ン is 83 93.
    assert_eq!(count(b"// \x88\xea\x97\x97\x95\\\r\na \"\x95\\\" b \"\x95\\\""), 4);
    // Code written for a compiler that does not know the encoding doubles the byte.
    assert_eq!(count(b"\"\x95\\\\\" a"), 2);
    for before_a_backslash in [&b"\x83\x93"[..], b"caf\xe9", "ā".as_bytes(), "さ".as_bytes()] {
        assert_eq!(count(&[b"// ", before_a_backslash, b"\\\na\n"].concat()), 0);
        assert_eq!(count(&[b"\"", before_a_backslash, b"\\\" a\""].concat()), 1);
    }
}

#[test]
fn trigraph_may_follow_question_marks() {
    let setup = setup(LINUX, &["-std=c99"], Path::new(""));
    let output = read(&mut Session::default(), &setup, text("??( ???( ????( ?????( ??"));
    assert_eq!(output.spellings.concat(), "[?[??[???[??");
}

#[test]
fn line_numbers_are_correct_in_long_files() {
    for end in ["\n", "\r\n", "\r"] {
        let found = tokens_and_lines(format!("a{end}").repeat(3000).as_bytes());
        assert!(found.iter().map(|token| token.1).eq(1..=3000), "{end:?}");
    }
}

#[test]
fn utf16_input_is_rejected() {
    let setup = setup(LINUX, &[], Path::new(""));
    for source in ["\u{feff}int a;", "int a;"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = source.encode_utf16().flat_map(order).collect();
            assert!(matches!(
                Preprocessor::new(&mut Sources::new(), &mut Cache::default(), &setup, text(&bytes)),
                Err(OpenError::Utf16)
            ));
        }
    }
}

#[test]
fn preprocessing_continues_after_reporting_error_once() {
    for (source, message) in [
        ("#include <absent.h>\n#include <absent.h>\nz", "header `absent.h` not found"),
        ("#error no  FPU\nz", "#error no FPU"),
        ("#frobnicate\nz", "unknown preprocessing directive"),
        ("#if 1 +\n#endif\nz", "expected an integer operand in `#if`"),
        ("#if 1 / 0\n#endif\nz", "division by zero in `#if`"),
        ("#endif\nz", "conditional directive without a matching `#if`"),
        ("#if 1\nz", "unterminated conditional, expected `#endif`"),
        ("z /* a", "unterminated comment, expected `*/`"),
        ("#define z(a) a\nz(1, 2)", "macro `z` expects 1 argument(s), found 2"),
        ("#define z(a) a\nz(1", "unterminated call of macro `z`, expected `)`"),
        ("#define f + ## z\nf", "pasting forms `+z`, an invalid preprocessing token"),
    ] {
        let output = read_text(source);
        let messages: Vec<_> = output.problems.iter().map(ToString::to_string).collect();
        assert_eq!(
            (messages, output.spellings.last().unwrap().as_str()),
            (vec![message.to_string()], "z")
        );
    }
}

#[test]
fn random_input_terminates_with_valid_token_locations() {
    let pieces: Vec<_> = "\n#define |\n#if |\n#else|\n#endif|\n#undef |\n#include |\n#line |\n#pragma |\n#embed |\n|f|g|f(|g(|\n#define f(a,...) |\n#define g |a|(|)|,|#|##|__VA_ARGS__|__VA_OPT__(|defined |_Pragma(|__has_include(|__LINE__|\"|'|\\|\\\n|/*|*/|//|1|.|<|>|?|??/|:| |\u{e9}|\\u00e9|pack(|\"pop_macro(\\\"f\\\")\"".split('|').collect();
    let setup = setup(LINUX, &["-trigraphs"], Path::new(""));
    let (mut random, mut session) = (fastrand::Rng::with_seed(1), Session::default());
    for _ in 0..5000 {
        let source: String =
            (0..random.usize(..40)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for token in read(&mut session, &setup, text(&source)).tokens {
            let end = session.sources.expansion_end(token.location);
            assert!(end.offset as usize <= session.sources.bytes(end.file).len(), "{source:?}");
        }
    }
}

//! The C text of a recorded header.

use memchr::memmem;

use super::IntrinsicTable;

/// What a table cannot express: macros that must be constant or are generic, and requirements.
fn get_supplement(stem: &str) -> &'static str {
    match stem {
        "altivec" => include_str!("supplements/altivec.h"),
        "arm_cmse" => include_str!("supplements/arm_cmse.h"),
        "arm_mve" => include_str!("supplements/arm_mve.h"),
        "arm_neon" => include_str!("supplements/arm_neon.h"),
        "smmintrin" => include_str!("supplements/smmintrin.h"),
        "xmmintrin" => include_str!("supplements/xmmintrin.h"),
        _ => "",
    }
}

pub(super) fn build_header(table: &IntrinsicTable, stem: &str) -> String {
    let guard = ["__FLOATTY_", &stem.to_ascii_uppercase(), "_H"].concat();
    let mut text = ["#ifndef ", &guard, "\n#define ", &guard, "\n", get_supplement(stem)].concat();
    let heading = ["\nheader ", stem, "\n"].concat();
    let start = memmem::find(table.headers.as_bytes(), heading.as_bytes());
    let section = start.map_or("", |start| &table.headers[start + heading.len()..]);
    for row in section.lines().take_while(|row| !row.is_empty()) {
        // A conversion in a system macro draws no warning, so a macro has to stay one.
        if let Some(name) = row.strip_prefix("macro ") {
            text.extend(["#define ", name, "(...) ", name, "(__VA_ARGS__)\n"]);
            continue;
        }
        let (kind, rest) = split_word(row);
        let (name, value) = split_word(rest);
        match kind {
            "include" => text.extend(["#include <", name, ".h>"]),
            "constant" => text.extend(["#define ", rest]),
            "enumerator" => text.extend(["enum { ", name, " = ", value, " };"]),
            "typedef" => write_declaration(&mut text, "typedef ", value, &[name]),
            "type" => {
                write_declaration(&mut text, "extern ", value, &["*", table.type_prefix, name])
            }
            "struct" => {
                text.extend(["struct ", name, " {"]);
                for (member, ty) in value.split(';').map(split_word) {
                    write_declaration(&mut text, " ", ty, &[member]);
                }
                text.push_str(" };");
            }
            _ => {}
        }
        text.push('\n');
    }
    text + "#endif\n"
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// Appends the declaration of the concatenated `declarator` with the table's type `ty`.
fn write_declaration(text: &mut String, prefix: &str, mut ty: &str, declarator: &[&str]) {
    text.push_str(prefix);
    while let (kind @ ("align" | "vector" | "neon"), rest) = split_word(ty) {
        let count;
        (count, ty) = split_word(rest);
        text.push_str("__attribute__((");
        match kind {
            "align" => text.extend(["__aligned__(", count]),
            "neon" => text.extend(["__neon_vector_type__(", count]),
            _ => text.extend(["__vector_size__(", count, " * sizeof(", ty, ")"]),
        }
        text.push_str("))) ");
    }
    let (element, array_length) = ty.split_at(ty.find('[').unwrap_or(ty.len()));
    text.extend([element, " "].iter().chain(declarator).chain(&[array_length, ";"]).copied());
}

//! The intrinsic headers, built from tables that `tests/tables` records from Clang.
//!
//! A header declares only types and macros. Its functions are declared at their first use, so
//! including it costs little however many it has.
//!
//! A `.headers` table has a section for each header, with these rows:
//!
//! | row | meaning |
//! |---|---|
//! | `include NAME` | The header includes `NAME.h`. |
//! | `typedef NAME TYPE` | A typedef. |
//! | `struct TAG NAME TYPE;…` | A structure and its members. |
//! | `enumerator NAME VALUE` | An enumeration constant. |
//! | `constant NAME VALUE` | A macro for an integer, for a function's name, or for nothing. |
//! | `macro NAME` | Clang defines the function `NAME` as a macro. |
//! | `type INDEX TYPE` | A type that the header's functions use. |
//!
//! `TYPE` is a C type name after any of `align BYTES`, `vector LANES` and `neon LANES`. A
//! `.functions` table has the rows `NAME RESULT PARAMETER…;…`, sorted by name, with a list of type
//! indices for each overload.

mod text;

use std::cmp::Ordering;

/// The recorded headers of one architecture.
pub(crate) struct IntrinsicTable {
    name: &'static str,
    /// With a type's index appended, the name of an object that points to that type.
    pub type_prefix: &'static str,
    /// The name for the type `void`, which every header of the table declares.
    pub marker: &'static str,
    headers: &'static str,
    functions: &'static str,
}

macro_rules! tables {
    ($($name:literal)*) => {
        [$(IntrinsicTable {
            name: $name,
            type_prefix: concat!("__floatty_", $name, "_"),
            marker: concat!("__floatty_", $name, "_0"),
            headers: include_str!(concat!("tables/", $name, ".headers")),
            functions: include_str!(concat!("tables/", $name, ".functions")),
        }),*]
    };
}

pub(crate) static TABLES: [IntrinsicTable; 8] =
    tables!("x86" "aarch64" "arm" "cortex_m" "powerpc" "wasm" "loongarch" "mips");

impl IntrinsicTable {
    /// The type indices of each overload of the function `name`, with the result type first.
    pub fn find_overloads(
        &self,
        name: &str,
    ) -> Option<impl Iterator<Item = impl Iterator<Item = &'static str> + use<>> + use<>> {
        let mut rows = self.functions;
        while !rows.is_empty() {
            let start = rows[..rows.len() / 2].rfind('\n').map_or(0, |newline| newline + 1);
            let (row, later_rows) = rows[start..].split_once('\n')?;
            let (row_name, overloads) = row.split_once(' ')?;
            match name.cmp(row_name) {
                Ordering::Less => rows = &rows[..start],
                Ordering::Greater => rows = later_rows,
                Ordering::Equal => return Some(overloads.split(';').map(|types| types.split(' '))),
            }
        }
        None
    }

    fn has_header(&self, stem: &str) -> bool {
        let index = self.headers.lines().nth(1).unwrap_or_default();
        index.split(' ').skip(1).any(|header| header == stem)
    }
}

/// The text of the header `stem.h`.
pub(super) fn find_header(stem: &str) -> Option<String> {
    // Headers are cached by path, for all targets, so each of two with one name needs its own path.
    if let Some((directory, stem)) = stem.split_once('/') {
        let name = directory.strip_prefix("__")?;
        let table = TABLES.iter().find(|table| table.name == name && table.has_header(stem))?;
        return Some(text::build_header(table, stem));
    }
    let mut tables = TABLES.iter().filter(|table| table.has_header(stem));
    Some(match (tables.next()?, tables.next()) {
        (table, None) => text::build_header(table, stem),
        (IntrinsicTable { name: first, .. }, Some(IntrinsicTable { name: second, .. })) => format!(
            "#ifdef __{first}__\n#include <__{first}/{stem}.h>\n\
             #else\n#include <__{second}/{stem}.h>\n#endif\n"
        ),
    })
}

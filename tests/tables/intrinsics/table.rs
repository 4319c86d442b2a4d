//! Writes the format that `src/c/headers/intrinsics/mod.rs` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use super::ast::{Signature, TypeDefinition};
use super::header::Header;
use crate::generated::NOTICE;

/// The text of the `.headers` file and of the `.functions` file.
pub fn format_tables(headers: &[Header]) -> (String, String) {
    let names = Vec::from_iter(headers.iter().map(|header| header.name));
    let mut lines = vec![format!("# {NOTICE}"), format!("headers {}", names.join(" "))];
    let mut types = vec!["void"];
    let mut functions = BTreeMap::new();
    for header in headers {
        lines.push(format!("\nheader {}", header.name));
        format_declarations(header, &mut lines);
        let mut used_types = BTreeSet::from([0]);
        for (name, overloads) in &header.functions {
            let overloads = overloads.iter().map(|Signature { result, parameters }| {
                let indices = iter::once(result).chain(parameters).map(|ty| {
                    let index = types.iter().position(|known| known == ty).unwrap_or(types.len());
                    types.extend((index == types.len()).then_some(&**ty));
                    used_types.insert(index);
                    index.to_string()
                });
                Vec::from_iter(indices).join(" ")
            });
            let row = format!("{name} {}\n", Vec::from_iter(overloads).join(";"));
            functions.entry(name).or_insert(row);
        }
        lines.extend(used_types.into_iter().map(|index| format!("type {index} {}", types[index])));
    }
    (lines.join("\n") + "\n", format!("# {NOTICE}\n{}", String::from_iter(functions.into_values())))
}

fn format_declarations(header: &Header, lines: &mut Vec<String>) {
    lines.extend(header.unrecorded.iter().map(|name| format!("# unrecorded: {name}")));
    lines.extend(header.includes.iter().map(|name| format!("include {name}")));
    lines.extend(header.types.iter().map(|(name, definition)| match definition {
        TypeDefinition::Typedef { ty, alignment: None } => format!("typedef {name} {ty}"),
        TypeDefinition::Typedef { ty, alignment: Some(bytes) } => {
            format!("typedef {name} align {bytes} {ty}")
        }
        TypeDefinition::Struct(fields) => {
            let fields = Vec::from_iter(fields.iter().map(|(name, ty)| format!("{name} {ty}")));
            format!("{name} {}", fields.join(";"))
        }
    }));
    for (kind, values) in [("enumerator", &header.enumerators), ("constant", &header.constants)] {
        let rows = values.iter().map(|(name, value)| format!("{kind} {name} {value}"));
        lines.extend(rows.map(|row| row.trim_end().to_owned()));
    }
    lines.extend(header.function_macros.iter().map(|name| format!("macro {name}")));
}

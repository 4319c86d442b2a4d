//! What one header adds to the headers that it includes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::HeaderGroup;
use super::ast::{Declarations, Signature, TypeDefinition};
use super::macros::{self, Macro};
use super::parameters::tokenize;
use crate::support;

/// The standard headers that intrinsic headers include.
const STANDARD_HEADERS: [&str; 3] = ["stdbool", "stddef", "stdint"];

#[derive(Default)]
pub struct Header {
    pub name: &'static str,
    /// Every name that is declared after the header is included.
    visible_names: BTreeSet<String>,
    pub includes: Vec<&'static str>,
    pub types: Vec<(String, TypeDefinition)>,
    pub enumerators: BTreeMap<String, String>,
    /// Object-like macros that expand to nothing, to an integer or to a function's name.
    pub constants: BTreeMap<String, String>,
    pub functions: BTreeMap<String, Vec<Signature>>,
    /// The functions that Clang defines as macros.
    pub function_macros: Vec<String>,
    /// The macros that are neither constants nor have a signature.
    pub unrecorded: Vec<String>,
}

impl Header {
    pub fn record(group: HeaderGroup, name: &'static str, earlier: &[Self]) -> Self {
        let include = format!("#include <{name}.h>\n");
        let standard = STANDARD_HEADERS.map(|name| format!("#include <{name}.h>\n")).concat();
        let mut macros = macros::list_macros(group, &include);
        let dependencies = group.run_clang(&["-M"], &include).stdout;
        let is_included = |name: &&str| dependencies.contains(&format!("/{name}.h"));
        let mut this = Self { name, ..Self::default() };
        this.includes.extend(STANDARD_HEADERS.into_iter().filter(is_included));

        let included = earlier.iter().map(|header| header.name).filter(is_included);
        let mut inherited =
            BTreeSet::from_iter(included.chain([name]).flat_map(list_supplement_names));
        inherited.extend(macros::list_macros(group, &standard).into_keys());
        inherited.extend(dump_declarations(group, &standard).types.into_iter().map(|ty| ty.0));
        macros.retain(|name, _| !inherited.contains(name));
        macros::expand_macros(group, &include, &mut macros);
        let declarations = dump_declarations(group, &(include.clone() + &use_builtins(&macros)));
        let mut functions = declarations.functions.clone();
        functions.retain(|name, _| {
            let is_public = group.builtin_prefixes.iter().any(|prefix| name.starts_with(prefix));
            is_public || !name.starts_with("__builtin_") && !name.starts_with("floatty_")
        });

        let names = macros.keys().chain(functions.keys()).chain(&declarations.enumerators);
        this.visible_names.extend(names.chain(declarations.types.iter().map(|ty| &ty.0)).cloned());
        for header in earlier.iter().rev() {
            let names = &header.visible_names;
            if is_included(&header.name) && !names.is_subset(&inherited) {
                this.includes.push(header.name);
                inherited.extend(names.iter().cloned());
            }
        }

        macros.retain(|name, _| !inherited.contains(name));
        this.functions.extend(functions.into_iter().filter(|row| !inherited.contains(&row.0)));
        this.types
            .extend(declarations.types.iter().filter(|ty| !inherited.contains(&ty.0)).cloned());
        let enumerators = declarations.enumerators.iter().filter(|name| !inherited.contains(*name));
        this.enumerators = macros::evaluate_integers(group, &include, enumerators.collect());
        this.record_macros(group, &include, &macros, &declarations);
        this
    }

    fn record_macros(
        &mut self,
        group: HeaderGroup,
        include: &str,
        macros: &BTreeMap<String, Macro>,
        declarations: &Declarations,
    ) {
        let signatures = macros::find_signatures(group, include, macros, declarations);
        self.function_macros.extend(signatures.keys().cloned());
        self.functions.extend(signatures);
        let mut expressions = Vec::new();
        for (name, Macro { expansion, .. }) in macros.iter().filter(|row| row.1.arity.is_none()) {
            let is_function = self.functions.contains_key(expansion)
                || self.visible_names.contains(expansion) && !macros.contains_key(expansion);
            if expansion.is_empty() || is_function {
                self.constants.insert(name.clone(), expansion.clone());
            } else {
                expressions.push(name);
            }
        }
        self.constants.extend(macros::evaluate_integers(group, include, expressions));
        let is_recorded =
            |name: &String| self.constants.contains_key(name) || self.functions.contains_key(name);
        self.unrecorded = macros.keys().filter(|name| !is_recorded(name)).cloned().collect();
    }
}

fn dump_declarations(group: HeaderGroup, source: &str) -> Declarations {
    Declarations::parse(&group.run_clang(&["-fsyntax-only", "-Xclang", "-ast-dump"], source).stdout)
}

/// A function that names each builtin in `macros`, since Clang declares a builtin at its first use.
fn use_builtins(macros: &BTreeMap<String, Macro>) -> String {
    let tokens = macros.values().flat_map(|definition| tokenize(&definition.expansion));
    let names: BTreeSet<_> = tokens.filter(|token| token.starts_with("__")).collect();
    let uses: String = names.iter().map(|name| format!("{{ (void)({name}); }}\n")).collect();
    format!("void floatty_builtins(void) {{\n{uses}}}\n")
}

/// The macros and typedefs in the hand-written supplement of the header `name`, if it has one.
fn list_supplement_names(name: &str) -> BTreeSet<String> {
    let path = support::repository(&format!("src/c/headers/intrinsics/supplements/{name}.h"));
    let text = if path.exists() { fs::read_to_string(path).unwrap() } else { String::new() };
    let definitions = text.lines().filter_map(|line| {
        tokenize(line.strip_prefix("#define ").or(line.strip_prefix("} "))?).first().copied()
    });
    definitions.map(String::from).collect()
}

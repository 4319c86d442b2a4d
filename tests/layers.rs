//! The dependencies between modules follow docs/architecture.md, and have no cycles.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type ModulePath = Vec<String>;

/// The first column of the page's table of modules.
fn read_layers() -> Vec<String> {
    let page = fs::read_to_string(support::repository("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let names = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    names.map(str::to_owned).collect()
}

/// The Rust files under `directory`, without unit tests.
fn list_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| !path.ends_with("tests"))
        .flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// The identifiers and punctuation of a file, without comment lines and unit tests.
fn tokenize(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, " "])
        .collect();
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let characters = Vec::from_iter(code.chars());
    let runs = characters.chunk_by(|&a, &b| (is_word(a) && is_word(b)) || (a == ':' && b == ':'));
    runs.map(String::from_iter).filter(|token| !token.trim().is_empty()).collect()
}

/// Expands the path or `use` tree at the start of `tokens`, relative to `prefix`.
fn expand_paths<'a>(
    mut tokens: &'a [String],
    mut prefix: ModulePath,
    paths: &mut Vec<ModulePath>,
) -> &'a [String] {
    loop {
        match tokens[0].as_str() {
            "{" => {
                while tokens[0] != "}" && tokens[1] != "}" {
                    tokens = expand_paths(&tokens[1..], prefix.clone(), paths);
                    tokens = &tokens[if tokens[0] == "as" { 2 } else { 0 }..];
                }
                return &tokens[if tokens[0] == "}" { 1 } else { 2 }..];
            }
            "crate" => prefix.clear(),
            "super" => drop(prefix.pop()),
            "self" => {}
            name => prefix.push(name.to_owned()),
        }
        if tokens[1] != "::" {
            paths.push(prefix);
            return &tokens[1..];
        }
        tokens = &tokens[2..];
    }
}

/// The paths that `source`, the module `module`, starts with `crate::` or `super::` or after `use`.
fn find_paths(source: &str, module: &[String]) -> Vec<ModulePath> {
    let (tokens, mut paths) = (tokenize(source), Vec::new());
    let mut rest = &tokens[..];
    while let [first, second, ..] = rest {
        rest = match (first.as_str(), second.as_str()) {
            ("use", "<") => &rest[1..],
            ("use", _) => expand_paths(&rest[1..], module.to_vec(), &mut paths),
            ("crate" | "super", "::") => expand_paths(rest, module.to_vec(), &mut paths),
            _ => &rest[1..],
        };
    }
    paths
}

/// Each file of the top-level module `layer`: its module path, and the paths that it names.
fn read_module(layer: &str) -> Vec<(ModulePath, Vec<ModulePath>)> {
    let root = support::repository("src");
    let read_file = |file: PathBuf| {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let parts = relative.iter().map(|part| part.to_string_lossy().into_owned());
        let module: ModulePath = parts.filter(|part| part != "mod").collect();
        let paths = find_paths(&fs::read_to_string(file).unwrap(), &module);
        (module, paths)
    };
    list_files(&root.join(layer)).into_iter().map(read_file).collect()
}

/// For each submodule of `layer`, the other submodules that it uses, directly or through a re-export.
fn find_submodule_graph(layer: &str) -> BTreeMap<String, BTreeSet<String>> {
    let files = read_module(layer);
    let submodules: BTreeSet<_> = files.iter().filter_map(|(module, _)| module.get(1)).collect();
    let imports = files.iter().filter(|(module, _)| module.len() == 1).flat_map(|(_, paths)| paths);
    let mut owners: BTreeMap<_, _> = imports
        .filter(|path| path.len() > 2 && path[0] == layer && submodules.contains(&path[1]))
        .map(|path| (&path[path.len() - 1], &path[1]))
        .collect();
    owners.extend(submodules.iter().map(|&name| (name, name)));
    let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, paths) in files.iter().filter(|(module, _)| module.len() > 1) {
        let used = paths
            .iter()
            .filter(|path| path[0] == layer)
            .filter_map(|path| owners.get(path.get(1)?));
        graph
            .entry(module[1].clone())
            .or_default()
            .extend(used.filter(|&&name| *name != module[1]).map(|&name| name.clone()));
    }
    graph
}

/// The nodes that are in a cycle or depend on one.
fn find_cyclic_nodes(
    mut graph: BTreeMap<String, BTreeSet<String>>,
) -> BTreeMap<String, BTreeSet<String>> {
    while let Some(leaf) =
        graph.iter().find(|(_, used)| used.is_empty()).map(|(name, _)| name.clone())
    {
        graph.remove(&leaf);
        graph.values_mut().for_each(|used| _ = used.remove(&leaf));
    }
    graph
}

#[test]
fn path_parser_expands_use_trees_and_inline_paths() {
    let source = "use super::{a::{B, C as D}, e,};\n// crate::comment\nfn f() { crate::g::h(); }";
    let paths = find_paths(source, &["lint".into(), "rule".into()]);
    let paths: Vec<_> = paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["lint::a::B", "lint::a::C", "lint::e", "g::h"]);
}

#[test]
fn table_lists_every_module() {
    let library = fs::read_to_string(support::repository("src/lib.rs")).unwrap();
    let declared =
        library.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    let mut listed = read_layers();
    listed.sort();
    assert_eq!(declared.collect::<Vec<_>>(), listed);
}

#[test]
fn no_module_uses_a_later_one() {
    let layers = read_layers();
    for (index, layer) in layers.iter().enumerate() {
        for (module, paths) in read_module(layer) {
            let later = paths.iter().find(|path| layers[index + 1..].contains(&path[0]));
            assert_eq!(later, None, "in {}", module.join("::"));
        }
    }
}

#[test]
fn submodules_have_no_cycles() {
    for layer in ["c", "clang", "dialect", "ir", "lint", "project", "report", "server"] {
        let mut graph = find_submodule_graph(layer);
        assert_eq!(find_cyclic_nodes(graph.clone()), BTreeMap::new(), "in {layer}");
        // The reverse of any edge must be detected.
        let (user, used) = graph
            .iter()
            .find_map(|(user, used)| Some((user.clone(), used.first()?.clone())))
            .unwrap();
        graph.entry(used).or_default().insert(user);
        assert!(!find_cyclic_nodes(graph).is_empty());
    }
}

#[test]
fn only_the_checker_names_a_front_end() {
    let files = read_module("lint").into_iter();
    let users =
        files.filter(|(_, paths)| paths.iter().any(|path| path[0] == "c" || path[0] == "clang"));
    assert_eq!(Vec::from_iter(users.map(|(module, _)| module.join("::"))), ["lint::checker"]);
}

//! The type that the `mode` attribute gives.

use floatty::dialect::Dialect;
use floatty::lookup::Vocabulary;

use crate::{GCC_SETUPS, SETUPS, between, c_type, compare, compiler, errors, support};

const MODES: &str = "QI HI SI DI TI OI byte word pointer unwind_word HF BF SF DF XF TF KF IF \
                     HC BC SC DC XC TC KC IC CSI V4SF V2DF V8HF V8BF V4SI V16QI V3SF V2TF";

/// For each mode, the element of its type as the compiler names it in an error, or `-`.
fn ask(setup: &str) -> String {
    let line = |(index, mode): (usize, &str)| {
        let (base, element) = match mode {
            _ if mode.starts_with('C') => ("_Complex int", "__real__ *x"),
            _ if mode.ends_with('C') => ("_Complex float", "__real__ *x"),
            _ => (
                if mode.ends_with('F') { "float" } else { "int" },
                if mode.starts_with('V') { "(*x)[0]" } else { "*x" },
            ),
        };
        let typedef = format!("typedef {base} t{index} __attribute__((mode({mode})));");
        format!("{typedef} struct S f{index}(t{index} *x) {{ return {element}; }}\n")
    };
    let source: String = MODES.split(' ').enumerate().map(line).collect();
    let source = format!("struct S {{ int i; }}; {source}");
    let output = support::run(compiler(setup).args(["-fsyntax-only", "-xc", "-"]), source);
    let row = |(index, mode)| {
        let message = errors(&output.stderr).find(|error| error.0 == index).unwrap().1;
        let name = between(message, "aka '", "'").or_else(|| between(message, "'", "'"));
        format!("{mode}\t{}\n", name.filter(|_| message.contains("returning")).unwrap_or("-"))
    };
    MODES.split(' ').enumerate().map(row).collect()
}

fn check(dialect: &Dialect, row: &[&str]) -> Option<String> {
    let (mode, ours) = (row[0], dialect.type_of_mode(row[0], true));
    let element = ours.map_or("-".into(), |ty| ty.element().to_string());
    let expected = c_type(dialect, row[1]).map_or(row[1].into(), |ty| ty.to_string());
    let name = ours.and_then(|ty| dialect.name_of(ty, Vocabulary::Mode));
    let layout = |name: &str| dialect.type_of_mode(name, true).map(|ty| dialect.layout(ty));
    (element != expected || name.as_deref().and_then(layout) != layout(mode))
        .then(|| format!("{mode} has element {expected}, not {element} (named {name:?})"))
}

#[test]
fn modes_agree_with_both_compilers() {
    compare("modes", &[&SETUPS[..], &GCC_SETUPS].concat(), ask, |dialect, rows| {
        rows.iter().filter_map(|row| check(dialect, row)).collect()
    });
}

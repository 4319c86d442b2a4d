//! Words as names of types and builtins: a type's name in any vocabulary leads to a type of the
//! same size, and an overload takes its own parameters.

#![no_main]

use floatty::builtin::{self, BuiltinArgument, dxil, wgsl};
use floatty::dialect::Dialect;
use floatty::lookup::{AnyType, Operation, Vocabulary};
use floatty::types::Type;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((dialect, query)) = floatty_fuzz::dialect_and_text(input) else { return };
    let words: Vec<_> = query.split('\t').collect();
    let (name, arguments) = (words[0], &words[1..]);
    names(dialect, name);
    sizes(dialect, name);
    c_family(dialect, name, arguments);
    shaders(dialect, name, arguments);
});

fn names(dialect: &Dialect, name: &str) {
    let named =
        Vocabulary::ALL.into_iter().flat_map(|vocabulary| dialect.types_named(name, vocabulary));
    // A machine mode can give a type that no declaration could.
    let has_element =
        |candidate: &AnyType| dialect.scalars().any(|scalar| scalar == candidate.ty.element());
    for ty in named.filter(has_element).filter(|candidate| dialect.validate(candidate.ty).is_ok()) {
        for vocabulary in Vocabulary::ALL {
            let Some(written) = dialect.name_of(ty, vocabulary) else { continue };
            let read = dialect.types_named(&written, vocabulary);
            let has_same_size = |candidate: &AnyType| {
                dialect.layout(candidate.ty).size == dialect.layout(ty.ty).size
            };
            assert!(
                read.iter().any(has_same_size),
                "{ty:?} in {vocabulary}: {written} is {read:?}"
            );
        }
    }
}

fn sizes(dialect: &Dialect, size: &str) {
    let Ok(bits) = size.parse() else { return };
    for ty in dialect.types_of_size(bits) {
        let width = dialect.format(ty.element().real().unwrap()).bits();
        assert!((width..=dialect.layout(ty).size * 8).contains(&bits), "{ty}");
    }
}

fn c_family(dialect: &Dialect, name: &str, arguments: &[&str]) {
    let ty = |name: &&str| {
        builtin::type_named(dialect, name)
            .or_else(|| dialect.find_types(name).first()?.arithmetic())
    };
    let types: Vec<Type> = arguments.iter().filter_map(ty).collect();
    if let [from, to] = types[..]
        && let Some(routine) = dialect.routine(Operation::Convert { from, to })
    {
        assert!(from != to && !routine.to_string().is_empty());
    }
    let call = |types: &[Type]| {
        let arguments: Vec<_> = types.iter().copied().map(BuiltinArgument::Value).collect();
        builtin::call(dialect, name, &arguments)
    };
    let outcome = call(&types);
    assert_eq!(outcome.is_some(), builtin::exists(dialect, name));
    if let Some(Ok(found)) = outcome
        && let Some(parameters) = found.parameters.iter().copied().collect::<Option<Vec<_>>>()
    {
        assert_eq!(call(&parameters), Some(Ok(found)));
    }
}

fn shaders(dialect: &Dialect, name: &str, arguments: &[&str]) {
    let types: Vec<wgsl::WgslType> =
        arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
    types.iter().for_each(|ty| assert_eq!(ty.to_string().parse(), Ok(*ty)));
    if let Ok(call) = name.parse().and_then(|builtin: wgsl::Builtin| builtin.call(&types)) {
        assert_eq!(call.parameters.len(), types.len());
        let mut pairs = types.iter().zip(call.parameters);
        assert!(pairs.all(|(from, &to)| from.conversion_rank(to).is_some()));
    }
    if let Ok(operation) = name.parse::<dxil::Operation>() {
        let types: Vec<_> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
        if let Ok(call) = operation.call(dialect.target().triple(), &types) {
            assert!(call.since >= operation.since());
        }
    }
}

//! Asks Clang which overload a call takes, in OpenCL C or HLSL, and asks floatty the same.

use std::collections::HashMap;
use std::fmt::Write;

use floatty::builtin::{self, BuiltinArgument, Mismatch};
use floatty::dialect::Dialect;
use floatty::types::{Integer, Real, Scalar, Type, Vector, VectorKind};

use crate::{split_call, support};

pub const SCALARS: [(&str, Scalar); 12] = [
    ("uchar", Scalar::Integer(Integer::UnsignedChar)),
    ("ushort", Scalar::Integer(Integer::UnsignedShort)),
    ("uint", Scalar::Integer(Integer::UnsignedInt)),
    ("ulong", Scalar::Integer(Integer::UnsignedLong)),
    ("char", Scalar::Integer(Integer::Char)),
    ("short", Scalar::Integer(Integer::Short)),
    ("int", Scalar::Integer(Integer::Int)),
    ("long", Scalar::Integer(Integer::Long)),
    ("bool", Scalar::Integer(Integer::Bool)),
    ("half", Scalar::Real(Real::Half)),
    ("float", Scalar::Real(Real::Float)),
    ("double", Scalar::Real(Real::Double)),
];

pub fn arithmetic(name: &str) -> Option<Type> {
    let element = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let lanes = name[element.len()..].parse().ok();
    let element = SCALARS.iter().find(|scalar| scalar.0 == element)?.1;
    Some(
        lanes.map_or(element.into(), |lanes| {
            Vector { element, lanes, kind: VectorKind::Ext }.into()
        }),
    )
}

/// A declaration's type without qualifiers or typedefs, as `uint4`, `float*` or `image2d_t`.
pub fn short_name(declaration: &str) -> String {
    let text = declaration
        .replace("unsigned ", "u")
        .replace("_Bool", "bool")
        .replace("__size_t", "size_t")
        .replace("__ptrdiff_t", "ptrdiff_t");
    let words =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let is_noise = |word: &&str| {
        let qualifiers =
            ["const", "volatile", "restrict", "global", "local", "private", "constant"];
        let others = ["vector", "ext_vector_type", "_Atomic", "enum", "read_only", "write_only"];
        word.starts_with("__")
            || qualifiers.contains(word)
            || others.contains(word)
            || *word == "read_write"
    };
    let mut words = words.filter(|word| !is_noise(word));
    let name = match words.next().unwrap_or("void").trim_start_matches("atomic_") {
        "size_t" | "uintptr_t" => "ulong",
        "ptrdiff_t" | "intptr_t" => "long",
        "cl_mem_fence_flags" | "memory_order" | "memory_scope" => "uint",
        "flag" => "int",
        name => name,
    };
    let lanes = words.next().filter(|word| word.parse::<u8>().is_ok()).unwrap_or_default();
    format!("{name}{lanes}{}", if text.contains('*') { "*" } else { "" })
}

/// Splits a list of types at the commas that are outside `<>`.
fn split_types(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split_terminator(move |c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    })
}

/// Reads the syntax tree of a call as an answer: `float4(float4, _)`, with `_` for a parameter that
/// is not arithmetic.
fn parse_ast_dump(dump: &str) -> String {
    let type_on = |node| dump.lines().find(|line| line.contains(node)).unwrap().split('\'').nth(1);
    let text = type_on(" Function 0x").unwrap().replace(" __attribute__((ext_vector_type(", " ");
    let text = text.replace(")))", "");
    let text = SCALARS.iter().fold(text.replace("unsigned ", "u"), |text, (name, _)| {
        text.replace(&format!("_Atomic({name})"), name)
    });
    let name = |ty| Some(short_name(ty)).filter(|name| arithmetic(name).is_some());
    let parameters = split_types(text.split(['(', ')']).nth(1).unwrap()).filter(|&ty| ty != "void");
    let parameters: Vec<_> = parameters.map(|ty| name(ty).unwrap_or("_".into())).collect();
    format!("{}({})", short_name(type_on("CallExpr").unwrap()), parameters.join(", "))
}

/// One line `call => answer` for each call, given as a name and the declarations of its arguments.
pub fn ask_clang(flags: &[&str], prelude: &str, calls: &[(String, Vec<String>)]) -> String {
    let mut source = format!("{prelude}\n#line 1\n");
    for (index, (name, types)) in calls.iter().enumerate() {
        let names: Vec<_> = (0..types.len()).map(|position| format!("a{position}")).collect();
        let declared: Vec<_> =
            types.iter().zip(&names).map(|(ty, a)| format!("{ty} {a}")).collect();
        let (declared, names) = (declared.join(", "), names.join(", "));
        writeln!(source, "void probe{index}({declared}) {{ {name}({names}); }}").unwrap();
    }
    let dump =
        ["-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=probe", "-fno-caret-diagnostics"];
    let quiet = ["-fsyntax-only", "-w", "-ferror-limit=0", "-fshow-overloads=best", "-"];
    let clang = support::run(support::clang().args(flags).args(dump).args(quiet), source);
    let errors = clang.stderr.lines().filter_map(|line| {
        let (location, message) = line.strip_prefix("<stdin>:")?.split_once(": error: ")?;
        Some((location.split(':').next()?.parse::<usize>().ok()? - 1, message))
    });
    let errors: HashMap<_, _> = errors.collect();
    let dumps: Vec<_> = clang.stdout.split("Dumping probe").skip(1).collect();
    assert_eq!(dumps.len(), calls.len(), "{}", clang.stderr);
    let lines = calls.iter().zip(dumps).enumerate().map(|(index, ((name, types), dump))| {
        let answer = match errors.get(&index) {
            Some(message) if message.contains("ambiguous") => "ambiguous".into(),
            Some(_) => "refused".into(),
            None => parse_ast_dump(dump),
        };
        let types: Vec<_> = types.iter().map(|ty| short_name(ty)).collect();
        format!("{name}({}) => {answer}\n", types.join(", "))
    });
    lines.collect()
}

/// floatty's answer, in the form of [`ask_clang`].
pub fn ask_floatty(dialect: &Dialect, question: &str) -> String {
    let (name, arguments) = split_call(question);
    let argument = |name| match (arithmetic(name), name.strip_suffix('*')) {
        (Some(ty), _) => BuiltinArgument::Value(ty),
        (_, Some(pointee)) => BuiltinArgument::Pointer(arithmetic(pointee)),
        _ => BuiltinArgument::Opaque(name),
    };
    let arguments: Vec<_> = arguments.into_iter().map(argument).collect();
    let spell = |ty: Option<Type>, or: &str| {
        ty.map_or(or.into(), |ty| BuiltinArgument::Value(ty).to_string())
    };
    match builtin::call(dialect, name, &arguments) {
        Some(Ok(call)) => {
            let parameters: Vec<_> = call.parameters.iter().map(|&ty| spell(ty, "_")).collect();
            format!(
                "{}({})",
                spell(call.result, call.handle.unwrap_or("void")),
                parameters.join(", ")
            )
        }
        Some(Err(error)) if matches!(error.mismatch, Mismatch::Ambiguous { .. }) => {
            "ambiguous".into()
        }
        Some(Err(_)) | None => "refused".into(),
    }
}

//! GCC's answers: types from its diagnostics, formats from its SSA dump, bits from its assembly.

use std::collections::HashMap;

use floatty::dialect::Language;

use crate::cases::Case;
use crate::dialects::Setting;
use crate::oracle::{self, Answer};
use crate::support::{self, Run};

fn run(setting: &Setting, action: &[&str], source: &str) -> Run {
    let mut gcc = support::gcc();
    let header = if source.contains("std") { "#include <stdfloat>\n" } else { "" };
    gcc.args(["-x", setting.language_name(), "-fdiagnostics-plain-output", "-fno-pie", "-"]);
    support::run(gcc.args(&setting.flags).args(action), [header, source].concat())
}

/// Each case has three lines: itself, an error that shows its type, and a variadic argument.
pub fn types(setting: &Setting, cases: &[&Case]) -> Option<Vec<Answer>> {
    let (prelude, show) = match setting.language {
        Language::Cxx => ("template <class> struct Show;\n#define SHOW(T) Show<T> t", "'Show<"),
        _ => ("struct Show { int n; } s;\n#define SHOW(T) T t; s = t", "from type '"),
    };
    let mut source = format!("{prelude}\n#line 3\n");
    source.extend(cases.iter().enumerate().map(
        |(index, Case { declarations, expression, .. })| {
            format!(
                "void case_{index}_(void) {{ {declarations} ({expression});\n\
             SHOW(__typeof__({expression}));\n__builtin_printf(\"%n\", ({expression})); }}\n"
            )
        },
    ));
    let flags = ["-fsyntax-only", "-Wformat", "-ftrack-macro-expansion=0", "-Wno-psabi"];
    let stderr = run(setting, &flags, &source).stderr;
    if stderr.contains("internal compiler error") || stderr.contains("bailing out") {
        return None;
    }
    let rejected = oracle::lines_with_errors(&stderr);
    let shown = |marker: &str, offset| -> HashMap<_, _> {
        let lines = oracle::diagnostics(&stderr).filter(|(line, _)| line % 3 == offset);
        lines
            .filter_map(|(line, text)| Some((line / 3, clang_name(text.split_once(marker)?.1))))
            .collect()
    };
    let (types, varargs) = (shown(show, 1), shown("has type '", 2));
    let has_bool = !setting.flags.contains(&"-std=c99");
    let spell = |name: &String| if has_bool { name.replace("_Bool", "bool") } else { name.clone() };
    let answers = (1..=cases.len()).map(|case| {
        // G++ rejects under `__typeof__` a few vector operations that it accepts when evaluated.
        let vararg = varargs.get(&case).map(spell);
        match (types.get(&case).map(spell).or(vararg.clone()), vararg) {
            _ if rejected.contains(&(case * 3)) => Answer::Rejected,
            (Some(ty), Some(vararg)) => Answer::Typed { ty, vararg, extra: String::new() },
            // Without SSE2 a 16-bit literal passes, but no use of it does.
            _ => Answer::Rejected,
        }
    });
    Some(answers.collect())
}

/// Clang's spelling of the type that `text` starts with.
fn clang_name(text: &str) -> String {
    let text = text.split_once("{aka '").map_or(text, |(_, plain)| plain);
    let name = text.split(['\'', '>']).next().unwrap().trim();
    if let Some((lanes, element)) =
        name.strip_prefix("__vector(").and_then(|rest| rest.split_once(") "))
    {
        let element = clang_name(element);
        return format!("__attribute__((__vector_size__({lanes} * sizeof({element})))) {element}");
    }
    if let Some(element) = name.strip_prefix("complex ").or(name.strip_prefix("__complex__ ")) {
        return format!("_Complex {}", clang_name(element));
    }
    if name.contains("_Complex ") {
        return format!("_Complex {}", clang_name(&name.replace("_Complex ", "")));
    }
    let is_sized = name.contains("long") || name.contains("short");
    let mut words: Vec<_> = name.split(' ').filter(|&word| !(is_sized && word == "int")).collect();
    words.sort_by_key(|&word| word != "unsigned");
    words.join(" ")
}

pub fn extras(setting: &Setting, cases: &[&Case]) -> Option<Vec<String>> {
    // GCC drops an operation whose result is not kept.
    let keep = if setting.language == Language::Cxx {
        "volatile auto r = "
    } else {
        "volatile __auto_type r = "
    };
    let source = oracle::extras_source(cases, "", "", "__typeof__", keep);
    let output = run(setting, &["-w", "-S", "-o-", "-fdump-tree-ssa=stderr"], &source);
    if output.code != Some(0) {
        return None;
    }
    let (mut extras, mut initialisers) = (vec![String::new(); cases.len()], String::new());
    for function in output.stderr.split(";; Function ").skip(1) {
        match oracle::case_index(function.lines().next()?).filter(|_| function.starts_with("case_"))
        {
            Some(index) => extras[index] = operation_format(setting, function).unwrap_or("").into(),
            None => initialisers += function,
        }
    }
    let mut lines = output.stdout.lines();
    while let Some(line) = lines.next() {
        if let (true, Some(index)) = (line.starts_with("case_"), oracle::case_index(line))
            && !initialisers.contains(line.trim_end_matches(':'))
            && let Some(bits) = bits(lines.clone())
        {
            extras[index] = format!("{bits:x}");
        }
    }
    Some(extras)
}

/// The format of a function's last `+ - * /`.
fn operation_format(setting: &Setting, function: &str) -> Option<&'static str> {
    let result = function.lines().rev().find_map(|line| {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [result, "=", _, "+" | "-" | "*" | "/", ..] => Some(result),
            _ => None,
        }
    })?;
    let version = format!(" _{};", result.rsplit_once('_')?.1);
    let variable = format!(" {};", result.rsplit_once('_')?.0);
    let declaration = function.lines().find(|line| {
        !line.contains('=')
            && [&version, &variable, &format!(" {result};")].iter().any(|end| line.ends_with(*end))
    })?;
    let has_flag = |flag| setting.flags.contains(&flag);
    let long_double = match () {
        () if has_flag("-mlong-double-64") => "double",
        () if has_flag("-mlong-double-128") => "fp128",
        () => "x86_fp80",
    };
    let formats = [
        ("long double", long_double),
        ("_Float64x", if long_double == "x86_fp80" { long_double } else { "fp128" }),
        ("loat128", "fp128"),
        ("__float80", "x86_fp80"),
        ("_Float32x", "double"),
        ("_Float64", "double"),
        ("double", "double"),
        ("_Float32", "float"),
        ("float", "float"),
        ("_Float16", "half"),
        ("__bf16", "bfloat"),
    ];
    formats.into_iter().find(|(name, _)| declaration.contains(name)).map(|(_, format)| format)
}

/// The value that the data directives at the start of `lines` lay down, little-endian.
fn bits<'a>(lines: impl Iterator<Item = &'a str>) -> Option<u128> {
    let (mut bits, mut width) = (0, 0);
    for (directive, text) in lines.map_while(|line| line.trim().split_once('\t')) {
        let number = text.parse::<i128>().unwrap_or(0);
        let (bytes, number) = match directive {
            ".byte" => (1, number),
            ".value" => (2, number),
            ".long" => (4, number),
            ".quad" => (8, number),
            ".zero" => (number as u32, 0),
            _ => break,
        };
        bits |= (number.cast_unsigned() & (u128::MAX >> (128 - 8 * bytes))) << width;
        width += 8 * bytes;
    }
    (width > 0).then_some(bits)
}

pub fn assembly(setting: &Setting, source: &str) -> String {
    run(setting, &["-S", "-o-"], source).stdout
}

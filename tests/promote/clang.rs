//! Clang's answers: types from its syntax tree, formats and bits from its IR.

use floatty::dialect::Language;

use crate::cases::Case;
use crate::dialects::Setting;
use crate::oracle::{self, Answer};
use crate::support::{self, Run};

fn run(setting: &Setting, action: &[&str], source: &str) -> Run {
    let mut clang = support::clang();
    let file = tempfile::NamedTempFile::with_suffix(".hlsl").unwrap();
    std::fs::write(&file, format!("#line 900000\n{}\n#line 1\n{source}", prelude(setting)))
        .unwrap();
    if setting.language == Language::Hlsl {
        clang.args(["--driver-mode=dxc", "-hlsl-no-stdinc", "-fcgl", "-T", setting.target]);
    } else {
        clang.args(["-target", setting.target, "-x", setting.language_name(), "-O0", "-o-"]);
        clang.args(["-S", "-nogpulib", "-fno-crash-diagnostics"]);
    }
    let front_end = action.iter().chain(&[
        "-w",
        "-ffp-contract=off",
        "-ferror-limit",
        "0",
        "-fno-caret-diagnostics",
    ]);
    clang.args(front_end.flat_map(|flag| ["-Xclang", flag]));
    support::run(
        clang.args(&setting.flags).arg(file.path()).env("LLVM_DISABLE_SYMBOLIZATION", "1"),
        "",
    )
}

fn prelude(setting: &Setting) -> String {
    match setting.language {
        Language::C | Language::Cxx => "int variadic(int, ...);".into(),
        Language::OpenCl => "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n\
            int printf(constant const char *, ...);\n#define variadic(_, x) printf(\"\", x)"
            .into(),
        Language::Hlsl => {
            let mut prelude = "#define variadic(_, x) x\n\
                typedef unsigned uint; typedef long int64_t; typedef unsigned long uint64_t;\n\
                #ifdef __HLSL_ENABLE_16_BIT\ntypedef short int16_t; typedef unsigned short uint16_t;\n#endif\n"
                .to_string();
            for element in ["bool", "int", "uint", "int64_t", "half", "float", "double"] {
                prelude.extend(
                    (1..=4).map(|n| format!("typedef vector<{element}, {n}> {element}{n};\n")),
                );
            }
            prelude
        }
        other => panic!("{other:?} is not tested"),
    }
}

pub fn types(setting: &Setting, cases: &[&Case]) -> Option<Vec<Answer>> {
    let lines = cases.iter().enumerate().map(|(index, Case { declarations, expression, .. })| {
        format!("void case_{index}_(void) {{ {declarations} variadic(0, ({expression})); }}\n")
    });
    let dump =
        run(setting, &["-ast-dump", "-ast-dump-filter", "case_"], &lines.collect::<String>());
    if dump.code.is_none_or(|code| code > 1) || dump.stderr.contains("Stack dump") {
        return None;
    }
    let rejected = oracle::lines_with_errors(&dump.stderr);
    assert!(rejected.iter().all(|&line| line <= cases.len()), "{}", dump.stderr);
    let mut answers = vec![Answer::Rejected; cases.len()];
    assert!(!dump.stdout.is_empty(), "{}: {}", setting.name(), dump.stderr);
    for function in dump.stdout.split("Dumping ").skip(1) {
        let index = oracle::case_index(function).unwrap();
        if !rejected.contains(&(index + 1)) {
            answers[index] = read_types(function).unwrap_or_else(|| panic!("{function}"));
        }
    }
    Some(answers)
}

/// The type of the first parentheses in the last statement, and of the argument that contains them.
fn read_types(function: &str) -> Option<Answer> {
    let statement: Vec<_> = function.lines().skip_while(|line| !line.starts_with("  `-")).collect();
    let ty = node_type(statement.iter().find(|line| line.contains("ParenExpr"))?)?;
    let vararg = match statement[0].contains("CallExpr") {
        true => node_type(statement.iter().find(|line| line.starts_with("    `-"))?)?,
        false => String::new(),
    };
    Some(Answer::Typed { ty, vararg, extra: String::new() })
}

/// A node's type without typedefs, from `'sugared'` or `'sugared':'plain'`.
fn node_type(line: &str) -> Option<String> {
    let mut quoted = line.split('\'').skip(1);
    let sugared = quoted.next()?;
    let plain = if quoted.next() == Some(":") { quoted.next()? } else { sugared };
    // A vector's element keeps its typedef.
    let plain = plain.replace("__private ", "");
    let words = plain.split_inclusive([' ', '<', ',']);
    let words = words.map(|word| {
        let name = word.trim_end_matches([' ', '<', ',']);
        let plain = match name {
            "uchar" => "unsigned char",
            "int16_t" => "short",
            "ushort" | "uint16_t" => "unsigned short",
            "uint" => "unsigned int",
            "int64_t" => "long",
            "ulong" | "uint64_t" => "unsigned long",
            _ => name,
        };
        [plain, &word[name.len()..]].concat()
    });
    Some(words.collect())
}

pub fn extras(setting: &Setting, cases: &[&Case]) -> Option<Vec<String>> {
    let source = match setting.language {
        Language::C => oracle::extras_source(cases, "", "", "__typeof__", ""),
        Language::Cxx => oracle::extras_source(cases, "", "extern \"C\"", "__typeof__", ""),
        Language::OpenCl => oracle::extras_source(cases, "", "constant", "__typeof__", ""),
        Language::Hlsl => {
            oracle::extras_source(cases, "export", "__attribute__((used)) static", "decltype", "")
        }
        other => panic!("{other:?} is not tested"),
    };
    let action: &[_] = if setting.language == Language::Hlsl { &[] } else { &["-emit-llvm"] };
    let ir = run(setting, action, &source);
    if ir.code != Some(0) {
        return None;
    }
    let (mut extras, mut function) = (vec![String::new(); cases.len()], None);
    for line in ir.stdout.lines() {
        if line.starts_with("define") {
            function = oracle::case_index(line);
        } else if let (true, Some(index)) = (line.starts_with('@'), oracle::case_index(line)) {
            extras[index] = bits(line).unwrap_or_default();
        } else if let (Some(index), Some(format)) = (function, operation_format(line)) {
            extras[index] = format.into();
        }
    }
    Some(extras)
}

const FORMATS: [&str; 7] = ["half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128"];

/// The format of an arithmetic instruction; empty for a division left to the runtime.
fn operation_format(line: &str) -> Option<&str> {
    if line.contains("@__div") {
        return Some("");
    }
    let mut words = line.split([' ', '>']);
    words.find(|word| ["fadd", "fsub", "fmul", "fdiv"].contains(word))?;
    words.find(|word| FORMATS.contains(word))
}

/// The bits of a global's initializer, in hexadecimal without leading zeros.
fn bits(line: &str) -> Option<String> {
    let words = line.split([' ', ',']);
    let mut words = words.skip_while(|word| !["global", "constant"].contains(word)).skip(1);
    let (ty, text) = (words.next()?, words.next()?);
    let hex = |digits| u128::from_str_radix(digits, 16).ok();
    let bits = match ty {
        "half" | "bfloat" | "x86_fp80" => hex(&text[3..])?,
        "fp128" | "ppc_fp128" => hex(&text[3..])?.rotate_left(64),
        "float" | "double" => {
            let double = match text.strip_prefix("0x") {
                Some(digits) => f64::from_bits(hex(digits)? as u64),
                None => text.parse().ok()?,
            };
            if ty == "float" { (double as f32).to_bits().into() } else { double.to_bits().into() }
        }
        _ => {
            let width: u32 = ty.strip_prefix('i')?.parse().ok()?;
            text.parse::<i128>().ok()?.cast_unsigned() << (128 - width) >> (128 - width)
        }
    };
    Some(format!("{bits:x}"))
}

pub fn assembly(setting: &Setting, source: &str) -> String {
    run(setting, &[], source).stdout
}

//! The values of object-like macros and the signatures of function-like ones.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::HeaderGroup;
use super::ast::{self, Declarations, Signature};
use super::parameters::{self, PLACEHOLDER};

pub struct Macro {
    /// `None` for an object-like macro.
    pub arity: Option<usize>,
    /// The result of expanding the macro with a placeholder for each argument.
    pub expansion: String,
}

/// The integer arguments of a probe. Many must be constants in a range that only Clang knows.
#[derive(Clone, Copy)]
enum IntegerArguments {
    Constants { leading: u8, last: u8 },
    Distinct,
    Variables,
}

const INTEGER_ARGUMENTS: [IntegerArguments; 7] = [
    IntegerArguments::Constants { leading: 1, last: 1 },
    IntegerArguments::Constants { leading: 0, last: 0 },
    IntegerArguments::Constants { leading: 1, last: 4 },
    IntegerArguments::Constants { leading: 1, last: 8 },
    IntegerArguments::Constants { leading: 0, last: 8 },
    IntegerArguments::Distinct,
    IntegerArguments::Variables,
];

/// The macros that are defined after `source`, not yet expanded.
pub fn list_macros(group: HeaderGroup, source: &str) -> BTreeMap<String, Macro> {
    let run = group.run_clang(&["-E", "-dM"], source);
    assert_eq!(run.code, Some(0), "{source}{}", run.stderr);
    let parse = |line: &str| {
        let head = line.split(' ').nth(1).unwrap();
        let (name, arity) = match head.split_once('(') {
            Some((name, ")")) => (name, Some(0)),
            Some((name, parameters)) => (name, Some(parameters.split(',').count())),
            None => (head, None),
        };
        (name.to_owned(), Macro { arity, expansion: String::new() })
    };
    run.stdout.lines().map(parse).collect()
}

pub fn expand_macros(group: HeaderGroup, include: &str, macros: &mut BTreeMap<String, Macro>) {
    let mut source = include.to_owned();
    for (name, definition) in macros.iter() {
        let arguments = definition.arity.map(|arity| {
            let placeholders = Vec::from_iter((0..arity).map(|i| format!("{PLACEHOLDER}{i}")));
            format!("({})", placeholders.join(", "))
        });
        writeln!(source, "@ {name}{}", arguments.unwrap_or_default()).unwrap();
    }
    let output = group.run_clang(&["-E", "-P"], &source).stdout;
    let expansions = Vec::from_iter(output.split("\n@").skip(1));
    assert_eq!(expansions.len(), macros.len(), "{include}");
    for (definition, expansion) in macros.values_mut().zip(expansions) {
        definition.expansion = expansion.trim().into();
    }
}

/// The literal for each of `names` that is an integer constant expression.
pub fn evaluate_integers(
    group: HeaderGroup,
    include: &str,
    names: Vec<&String>,
) -> BTreeMap<String, String> {
    let probes = names.iter().map(|name| format!("(void) {{ enum {{ value = ({name}) }}; }}"));
    let bodies = run_probes(group, include, probes.collect());
    let literals = names.into_iter().zip(bodies).filter_map(|(name, body)| {
        let body = body?;
        let constant = body.split_once("-ConstantExpr ")?.1;
        let suffix = match &*ast::parse_name_and_type(constant).1 {
            "unsigned int" => "U",
            "long" => "L",
            "unsigned long" => "UL",
            "long long" => "LL",
            "unsigned long long" => "ULL",
            _ => "",
        };
        Some((name.clone(), ast::find_integer_value(constant)? + suffix))
    });
    literals.collect()
}

/// The signatures of the function-like `macros`. Clang has accepted a call with each of them.
pub fn find_signatures(
    group: HeaderGroup,
    include: &str,
    macros: &BTreeMap<String, Macro>,
    declarations: &Declarations,
) -> BTreeMap<String, Vec<Signature>> {
    let mut candidates = parameters::infer_parameter_lists(macros, declarations);
    let mut signatures = BTreeMap::<_, Vec<_>>::new();
    // Most calls succeed with the first arguments, so the others share a second run of Clang.
    for attempts in [&INTEGER_ARGUMENTS[..1], &INTEGER_ARGUMENTS[1..]] {
        let probes = candidates.iter().flat_map(|(name, parameters)| {
            attempts.iter().map(|&integers| format_call(name, parameters, integers, declarations))
        });
        let bodies = run_probes(group, include, probes.collect());
        let mut outcomes = bodies.chunks(attempts.len());
        candidates.retain(|(name, parameters)| {
            let Some(body) = outcomes.next().unwrap().iter().flatten().next() else { return true };
            let statement = body.lines().nth(1).unwrap();
            let result = ast::simplify_type(&ast::parse_name_and_type(statement).1);
            let signature = Signature { result, parameters: parameters.clone() };
            signatures.entry(name.to_string()).or_default().push(signature);
            false
        });
    }
    signatures
}

/// The parameter list and body of a function that calls the macro `name`.
fn format_call(
    name: &str,
    parameters: &[String],
    integers: IntegerArguments,
    declarations: &Declarations,
) -> String {
    let is_scalar = |ty: &str| {
        let ty = declarations.resolve_typedefs(ty);
        !["*", "vector ", "neon ", "struct "].iter().any(|marker| ty.contains(marker))
    };
    let last_scalar = parameters.iter().rposition(|ty| is_scalar(ty));
    let (mut variables, mut arguments) = (String::new(), Vec::new());
    for (index, ty) in parameters.iter().enumerate() {
        let spelling = match ty.strip_prefix("vector ").and_then(|rest| rest.split_once(' ')) {
            Some((lane_count, element)) => {
                format!("{element} __attribute__((vector_size({lane_count} * sizeof({element}))))")
            }
            None => ty.clone(),
        };
        write!(variables, ", {spelling} p{index}").unwrap();
        arguments.push(match integers {
            // Arm's system registers are named by literals, and 64-bit ones by three fields.
            IntegerArguments::Distinct if ty == "const char *" => "\"cp1:2:c3\"".into(),
            _ if ty == "const char *" => "\"name\"".into(),
            IntegerArguments::Distinct if is_scalar(ty) => format!("({ty}){index}"),
            IntegerArguments::Constants { leading, last } if is_scalar(ty) => {
                format!("({ty}){}", if Some(index) == last_scalar { last } else { leading })
            }
            _ => format!("p{index}"),
        });
    }
    format!("(int unused{variables}) {{ {name}({}); }}", arguments.join(", "))
}

/// Compiles each probe as a function. Returns the dump of its body, or `None` if it has an error.
fn run_probes(group: HeaderGroup, include: &str, probes: Vec<String>) -> Vec<Option<String>> {
    if probes.is_empty() {
        return Vec::new();
    }
    let mut source = format!("{include}#line 1\n");
    for (index, probe) in probes.iter().enumerate() {
        writeln!(source, "void floatty_probe_{}{probe}", index + 1).unwrap();
    }
    let action =
        ["-fsyntax-only", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=floatty_probe_"];
    let run = group.run_clang(&action, &source);
    assert!(run.code.is_some_and(|code| code <= 1), "Clang crashed: {}", run.stderr);
    let errors = run.stderr.lines().filter(|line| line.contains(" error: "));
    let failed_lines: BTreeSet<_> = errors.filter_map(|line| line.split(':').nth(1)).collect();
    let mut bodies = vec![None; probes.len()];
    for dump in run.stdout.split("Dumping floatty_probe_").skip(1) {
        let (line, nodes) = dump.split_once(':').unwrap();
        if !failed_lines.contains(line) {
            let body = nodes.split_once("-CompoundStmt ").map(|(_, body)| body.to_owned());
            bodies[line.parse::<usize>().unwrap() - 1] = body;
        }
    }
    bodies
}

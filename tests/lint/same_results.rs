//! A safe fix changes no result: by the library's arithmetic.

use fastrand::Rng;
use floatty::c::ExpressionParser;
use floatty::format::Format;
use floatty::lint::Safety;
use floatty::promote::Constant;
use floatty::value::{Round, Value};

use crate::evaluate::Evaluator;
use crate::harness::{CORTEX_M4F, X86_64, apply_fixes, configuration};

const LIBRARY: &str = "double sqrt(double), fabs(double), floor(double), round(double), sin(double); \
    float sqrtf(float), fabsf(float), floorf(float), roundf(float), sinf(float);";
const VARIABLES: &str = "float f, g, r; double d; short s; int i;";

const LITERALS: [&str; 16] = [
    "3.0",
    "0.5",
    "1.5",
    "2.",
    "7.0",
    "1.0",
    "0.0",
    "255.0",
    "16777216.0",
    "0x1.8p-3",
    "0.1",
    "1e-3",
    "16777217.0",
    "1e30",
    "1e-50",
    "1e300",
];

pub fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.u32(..choices.len() as u32) as usize]
}

/// A floating expression.
pub fn make_operand(rng: &mut Rng, depth: u32) -> String {
    let Some(operand_depth) = depth.checked_sub(1) else {
        return pick(
            rng,
            if rng.clone().bool() { &LITERALS } else { &["f", "g", "f", "g", "0.3f", "d"] },
        )
        .into();
    };
    match rng.u32(..16) {
        0..6 => format!("({})", make_operation(rng, operand_depth, &["+", "-", "*", "/"])),
        6 => format!("-({})", make_operand(rng, operand_depth)),
        7 | 8 => format!("(float){}", make_operand(rng, depth)),
        9 | 10 => {
            let function = pick(rng, &["sqrt", "fabs", "floor", "round", "sin"]);
            format!("{function}({})", make_operand(rng, operand_depth))
        }
        11 => {
            let condition = make_operation(rng, 0, &["<", ">="]);
            format!(
                "({condition} ? {} : {})",
                make_operand(rng, operand_depth),
                make_operand(rng, operand_depth)
            )
        }
        12 => format!("(s, {})", make_operand(rng, operand_depth)),
        _ => make_operand(rng, 0),
    }
}

fn make_operation(rng: &mut Rng, depth: u32, operators: &[&str]) -> String {
    let left = if rng.u32(..6) == 0 {
        pick(rng, &["s", "i", "3"]).into()
    } else {
        make_operand(rng, depth)
    };
    format!("{left} {} {}", pick(rng, operators), make_operand(rng, depth))
}

pub fn make_expression(rng: &mut Rng) -> String {
    let depth = rng.u32(..3);
    match rng.u32(..12) {
        0..4 => format!("r = {}", make_operation(rng, depth, &["+", "-", "*", "/"])),
        4 | 5 => format!("r = {}", make_operand(rng, depth + 1)),
        6 | 7 => format!("r {}= {}", pick(rng, &["+", "-", "*", "/"]), make_operand(rng, depth)),
        8 | 9 => make_operation(rng, depth, &["<", ">=", "=="]),
        10 => format!("d = {}", make_operand(rng, depth + 1)),
        _ => format!("r = {0} * sizeof({0})", make_operand(rng, depth)),
    }
}

/// One function a line, each of which gives the value of one expression.
fn make_program(seed: u64, count: usize) -> String {
    let mut rng = Rng::with_seed(seed);
    let function = |n| format!("double t{n}(void) {{ return {}; }}\n", make_expression(&mut rng));
    format!("{LIBRARY} {VARIABLES}\n{}", (0..count).map(function).collect::<String>())
}

/// The expressions that differ between two forms of a program.
fn find_edited_expressions<'a>(before: &'a str, after: &'a str) -> Vec<[&'a str; 2]> {
    let expression = |line: &'a str| line.split_once("return ").unwrap().1.trim_end_matches("; }");
    let pairs = before.lines().zip(after.lines()).filter(|(before, after)| before != after);
    pairs.map(|(before, after)| [before, after].map(expression)).collect()
}

/// Edge cases, values that the literals round to, ordinary values and any bits at all.
pub fn make_float_bits(rng: &mut Rng) -> u32 {
    const EDGES: [f32; 9] =
        [0.0, -0.0, 0.1, 1e-3, 16777216.0, 1e-45, f32::MAX, f32::INFINITY, f32::NAN];
    match rng.u32(..4) {
        0 => EDGES[rng.u32(..9) as usize].to_bits(),
        1 => rng.u32(..),
        _ => (rng.f32() * 16.0 - 8.0).to_bits(),
    }
}

/// The edited expressions whose value changes for some input.
fn find_changed_results<'a>(edits: &[[&'a str; 2]]) -> Vec<[&'a str; 2]> {
    let dialect = configuration(X86_64).dialect;
    let (mut queries, mut rng) = (ExpressionParser::new(&dialect), Rng::with_seed(7));
    let mut input = |_| {
        let [f, g, r] =
            [(); 3].map(|()| Value::from_bits(Format::Float, make_float_bits(&mut rng).into()));
        let d = Value::from_bits(Format::Double, rng.f64().to_bits().into());
        let i = if rng.bool() { rng.i32(..) } else { 16_777_217 };
        let [s, i] = [rng.i16(..).into(), i.into()].map(Constant::Integer);
        let [f, g, r, d] = [f, g, r, d].map(Constant::Real);
        [("f", f), ("g", g), ("r", r), ("d", d), ("s", s), ("i", i)]
    };
    let inputs: Vec<_> = (0..64).map(&mut input).collect();
    let mut results = |expression: &str| -> Vec<Constant> {
        let tree = queries.read(&format!("{LIBRARY} {VARIABLES} {expression}")).unwrap();
        let result = |variables, fuses| match (Evaluator { tree, variables, fuses })
            .evaluate(tree.root())
        {
            Constant::Real(value) if value.is_nan() => Constant::Real(Value::nan(Format::Double)),
            Constant::Real(value) => {
                Constant::Real(value.convert(Format::Double, Round::Zero).value)
            }
            integer => integer,
        };
        inputs.iter().flat_map(|input| [result(input, false), result(input, true)]).collect()
    };
    edits.iter().copied().filter(|&[before, after]| results(before) != results(after)).collect()
}

#[test]
fn safe_fixes_change_no_value() {
    let before = make_program(1, 4000);
    let after = apply_fixes(&before, &[&format!("{CORTEX_M4F} clang")], Safety::Safe);
    let edits = find_edited_expressions(&before, &after);
    assert!(edits.len() > 400, "only {} expressions were edited", edits.len());
    assert_eq!(find_changed_results(&edits), [[""; 2]; 0]);
}

#[test]
fn evaluator_detects_results_changed_by_unsafe_fixes() {
    let before = make_program(2, 400);
    let after = apply_fixes(&before, &[CORTEX_M4F], Safety::Unsafe);
    assert!(find_changed_results(&find_edited_expressions(&before, &after)).len() > 30);
    let fused = ["r = (float)(f * 3.0) + g", "r = (float)(f * 3.0f) + g"];
    assert_eq!(find_changed_results(&[fused]), [fused]);
}

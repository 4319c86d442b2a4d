//! Seeded C expressions that mix integers and floating types.

use fastrand::Rng;

pub const DECLARATIONS: &str = "float f, g; double d; long double ld; _Bool b; signed char c; \
    unsigned char uc; short s; unsigned short us; int i; unsigned u; long l; long long ll; \
    unsigned long long ull; enum { A, B } e; struct { float m; int w : 12; unsigned y : 9; } st; \
    const double kd = 0.5; const int ki = 300; \
    float ff(float); double dd(double); int ii(int); int va(int, ...);";

const FLOATING: &[&str] = &["f", "g", "f", "d", "d", "ld", "st.m"];
const INTEGERS: &[&str] =
    &["b", "c", "uc", "s", "us", "i", "u", "l", "ll", "ull", "e", "st.w", "st.y"];
const FLOATING_CONSTANTS: &[&str] =
    &["0.5", "0.1", "2.0", "1.0", "0.1f", "3.0f", "0.1L", "1e10", "1e40", "0.0", "kd"];
const INTEGER_CONSTANTS: &[&str] = &[
    "1",
    "3",
    "8",
    "255",
    "256",
    "0xffffff",
    "16777217",
    "100000u",
    "0x7fffffffffffffff",
    "ki",
    "B",
];
const TYPES: &[&str] =
    &["float", "double", "long double", "int", "short", "unsigned char", "long long"];

/// Makes statements. No `?:` has a constant condition, since there floatty differs on purpose.
pub struct Generator(Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn make_statement(&mut self) -> String {
        let depth = self.0.u32(1..=3);
        match self.0.u32(..8) {
            0 => format!("if ({}) {{}}", self.make_expression(depth)),
            1 => format!("{{ {} v = {}; }}", self.pick(TYPES), self.make_expression(depth)),
            2 | 3 => format!("{} = {};", self.pick(FLOATING), self.make_integer(depth)),
            4 => format!("{};", self.make_expression(depth)),
            _ => format!("{};", self.make_assignment(depth)),
        }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    fn make_variable(&mut self) -> &'static str {
        let names = if self.0.u32(..3) == 0 { INTEGERS } else { FLOATING };
        self.pick(names)
    }

    fn make_assignment(&mut self, depth: u32) -> String {
        let operator = self.pick(&["=", "=", "=", "+=", "*="]);
        format!("{} {operator} {}", self.make_variable(), self.make_expression(depth))
    }

    fn make_expression(&mut self, depth: u32) -> String {
        let Some(operand_depth) = depth.checked_sub(1) else {
            let leaves = [FLOATING, FLOATING, FLOATING_CONSTANTS, INTEGERS, INTEGER_CONSTANTS];
            let names = leaves[self.0.u32(..5) as usize];
            return self.pick(names).into();
        };
        match self.0.u32(..14) {
            0..4 => {
                let operator = self.pick(&["+", "-", "*", "/", "<", "==", "!=", "&&", "||"]);
                format!(
                    "({} {operator} {})",
                    self.make_expression(operand_depth),
                    self.make_expression(operand_depth)
                )
            }
            4 | 5 => format!(
                "({} ? {} : {})",
                self.make_variable(),
                self.make_expression(operand_depth),
                self.make_expression(operand_depth)
            ),
            6 => format!("({}){}", self.pick(TYPES), self.make_expression(operand_depth)),
            7 => format!("{} {}", self.pick(&["-", "+", "!"]), self.make_expression(operand_depth)),
            8 => format!(
                "{}{})",
                self.pick(&["ff(", "dd(", "ii(", "va(0, "]),
                self.make_expression(operand_depth)
            ),
            9 => format!("({})", self.make_assignment(operand_depth)),
            10 => format!(
                "({}, {})",
                self.make_expression(operand_depth),
                self.make_expression(operand_depth)
            ),
            11 => self.make_integer(operand_depth),
            _ => self.make_expression(0),
        }
    }

    fn make_integer(&mut self, depth: u32) -> String {
        let Some(operand_depth) = depth.checked_sub(1) else {
            let names = if self.0.u32(..3) == 0 { INTEGER_CONSTANTS } else { INTEGERS };
            return self.pick(names).into();
        };
        match self.0.u32(..12) {
            0..5 => {
                let operator = self.pick(&["+", "-", "*", "&", "&", "|", "^", "<"]);
                format!(
                    "({} {operator} {})",
                    self.make_integer(operand_depth),
                    self.make_integer(operand_depth)
                )
            }
            5 | 6 => {
                let right = self.pick(&["1", "7", "8", "12", "s", "uc", "i", "u"]);
                format!(
                    "({} {} {right})",
                    self.make_integer(operand_depth),
                    self.pick(&["/", "%", ">>", "<<"])
                )
            }
            7 => format!("{} {}", self.pick(&["-", "~", "+"]), self.make_integer(operand_depth)),
            8 => format!(
                "(i ? {} : {})",
                self.make_integer(operand_depth),
                self.make_integer(operand_depth)
            ),
            9 => format!("({}){}", self.pick(&TYPES[3..]), self.make_integer(operand_depth)),
            10 => {
                let operator = self.pick(&["=", "|=", "+="]);
                format!("({} {operator} {})", self.pick(INTEGERS), self.make_integer(operand_depth))
            }
            _ => self.make_integer(0),
        }
    }
}

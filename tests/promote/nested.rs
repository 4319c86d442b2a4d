//! Literals, and seeded nested expressions.

use fastrand::Rng;

use crate::cases::{Case, Extra};
use crate::dialects::Setting;

const FLOATING_SUFFIXES: &[&str] =
    &["", "f", "L", "f16", "q", "h", "bf16", "f32", "f64", "f128", "f32x", "f64x", "d", "w"];

/// The last one opens a character constant before C23, and would consume any that followed it.
const OTHER_LITERALS: &str = "0 32767 32768 0x8000 65536u 2147483647 2147483648 0x80000000 \
    020000000000 4294967296 4294967295u 9223372036854775807 0x8000000000000000 \
    18446744073709551615u 1l 0xffffffffL 1uL 1LU 1ll 1ULL 1lL 1uu 0b101 0b2 09 0x 1z 1uz \
    5wb 5uwb 0wb 1i64 1ui8 'x' 1f 0x1.8 1e 1e+ 09.5 .5 5. 0x.8p1 0X1P-1074 1'0.0'1 1e999 1e-999 \
    1e39f 1e-46F 1.00000005960464477539062500001 65520.0f16 1.5ff 1.5fl 1.5i 1.5if 1.5Li 1.5f16i 2i 2uj 1'000";

const MAGNITUDES: &[&str] = &[
    "0.1",
    "0.3",
    "1.5",
    "3.0",
    "7.25",
    "2048.0",
    "2049.0",
    "257.0",
    "1e-3",
    "1e-7",
    "6e4",
    "3.141592653589793238462643383279502884",
    "16777217.0",
    "0x1.fffffffffffffp-2",
    "1e-40",
    "1e30",
];
const INTEGERS: &[&str] =
    &["3", "7u", "255", "2049", "40000", "16777217", "9007199254740993", "5L"];
const ARITHMETIC: &[&str] = &["+", "-", "*", "/"];

pub fn literals(setting: &Setting) -> Vec<Case> {
    let tenths = FLOATING_SUFFIXES.iter().map(|suffix| format!("0.1{suffix}"));
    let all = tenths.chain(OTHER_LITERALS.split(' ').map(String::from));
    // Clang lets these into the shader languages, which have no such types.
    let is_foreign = |text: &String| {
        ["f16", "q", "i", "j", "wb", "z", "1'"].iter().any(|part| text.contains(part))
    };
    all.filter(|text| !(setting.is_shader() && is_foreign(text))).map(Case::constant).collect()
}

/// The floating suffixes among accepted [`literals`].
pub fn suffixes<'a>(accepted: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    accepted.filter_map(|literal| literal.strip_prefix("0.1")).collect()
}

pub struct Generator<'a> {
    pub rng: &'a mut Rng,
    pub types: &'a [&'static str],
    pub suffixes: &'a [&'a str],
}

impl Generator<'_> {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Arithmetic on three variables of any types.
    pub fn variable(&mut self) -> Case {
        let declarations =
            ["a", "b", "c"].map(|name| format!("{} {name}; ", self.pick(self.types)));
        let (left, op, right) = (self.tree(2), self.pick(ARITHMETIC), self.tree(2));
        let expression = format!("{left} {op} {right}");
        // GCC simplifies what it can before any dump shows the operation.
        let extra = if left == right { Extra::Nothing } else { Extra::Evaluation };
        Case { declarations: declarations.concat(), expression, extra }
    }

    fn tree(&mut self, depth: u32) -> String {
        let name = self.pick(&["a", "b", "c"]);
        if depth == 0 {
            return name.into();
        }
        let inner = self.tree(depth - 1);
        match self.rng.u32(..10) {
            0 => format!("({}{inner})", self.pick(&["-", "+", "!"])),
            1 => format!("(({}){inner})", self.pick(self.types)),
            2 => format!("({name} ? {inner} : {})", self.tree(depth - 1)),
            3 => format!("({name} {} {inner})", self.pick(&["=", "*=", ",", "<", "!=", "||"])),
            4 | 5 => format!("({inner} {} {})", self.pick(ARITHMETIC), self.floating()),
            6 | 7 => format!("({inner} {} {})", self.pick(ARITHMETIC), self.tree(depth - 1)),
            _ => inner,
        }
    }

    pub fn constant(&mut self) -> Case {
        let has_complex = self.types.contains(&"_Complex float");
        Case::constant(match self.rng.u32(..10) {
            0 if has_complex => {
                let (part, op) = (self.pick(&["__real__", "__imag__"]), self.pick(ARITHMETIC));
                format!("{part} ({} {op} {})", self.complex(), self.complex())
            }
            1 => self.integers(3),
            _ => self.reals(3),
        })
    }

    fn floating(&mut self) -> String {
        [self.pick(MAGNITUDES), self.pick(self.suffixes)].concat()
    }

    fn complex(&mut self) -> String {
        let suffix = self.pick(&["", "f", "L"]);
        let (real, imaginary) = (self.pick(MAGNITUDES), self.pick(MAGNITUDES));
        match self.rng.u32(..5) {
            0 => format!("{real}{suffix}"),
            _ => format!("({real}{suffix} {} {imaginary}{suffix}i)", self.pick(&["+", "-"])),
        }
    }

    fn real_type(&mut self) -> &'static str {
        loop {
            let ty = self.pick(self.types);
            if ["loat", "double", "16", "half", "ibm"].iter().any(|part| ty.contains(part))
                && !ty.contains("_Complex")
                && !ty.ends_with("_t")
            {
                return ty;
            }
        }
    }

    /// An expression of a floating type.
    fn reals(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.floating();
        }
        let inner = self.reals(depth - 1);
        match self.rng.u32(..12) {
            0 => format!("(-{inner})"),
            1 | 2 => format!("(({}){inner})", self.real_type()),
            3 => format!("({inner} {} {})", self.pick(ARITHMETIC), self.pick(INTEGERS)),
            4 => {
                let (bound, then, otherwise) = (self.floating(), self.floating(), self.floating());
                format!(
                    "({inner} {} {bound} ? {then} : {otherwise})",
                    self.pick(&["<", "==", ">="])
                )
            }
            5..=8 => format!("({inner} {} {})", self.pick(ARITHMETIC), self.reals(depth - 1)),
            _ => inner,
        }
    }

    /// An expression of an integer type, which never divides by zero.
    fn integers(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.rng.u32(..4) {
                0 => format!("(long){}{}", self.pick(&MAGNITUDES[..9]), self.pick(self.suffixes)),
                _ => self.pick(INTEGERS).into(),
            };
        }
        let inner = self.integers(depth - 1);
        match self.rng.u32(..6) {
            0 => format!("({}{inner})", self.pick(&["-", "~", "!"])),
            1 => format!("(({}){inner})", self.pick(&self.types[..7])),
            2 => format!("({inner} {} {})", self.pick(&["/", "%", ">>"]), self.pick(&["3", "7u"])),
            _ => {
                let op = self.pick(&["+", "-", "&", "^", "<", "&&"]);
                format!("({inner} {op} {})", self.integers(depth - 1))
            }
        }
    }
}

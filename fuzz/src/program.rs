//! Valid C programs, generated from a grammar.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

const PRELUDE: &str = "\
float sqrtf(float), sinf(float), fabsf(float), floorf(float), powf(float, float), pass(float);
double sqrt(double), sin(double), fabs(double), floor(double), pow(double, double);
int printf(const char *, ...), scanf(const char *, ...);
struct pair { float x; double y; int bits : 3; } pair, *link;
enum { ONE = 1 };
float f, g, table[4]; double d; long double ld; short s; int i; unsigned u; long long ll;
#define SAME(x) x
#define TWICE(x) ((x) + (x))
#define QUOTED(x) (#x, x)
#define JOIN(a, b) a##b
#define HALF 0.5
#define SCALE(x) ((x) * 3.0)
";

/// Past this depth each symbol takes its first production, which ends soonest.
const MAX_DEPTH: u32 = 10;

/// What `$symbol` can become.
#[rustfmt::skip]
fn productions(symbol: char) -> &'static [&'static str] {
    match symbol {
        // A statement.
        'S' => &[
            "$V = $E;\n", "f = $E;\n", "$V $A= $E;\n", "return $E;\n", "$V++;\n", "{ $S$S}\n",
            "if ($E) $S", "if ($E) { $S} else $S", "while ($E) $S", "do $S while ($E);\n",
            "for (; $E; $V = $E) $S", "switch ($I) { case ONE: $S default: $S}\n",
            "{ $T local = $E; $S}\n", "{ static const $T local = $C; }\n",
            "{ $T local[] = { $E, [2] = $E }; }\n", "{ struct pair local = { $E, .y = $E }; }\n",
            "{ __auto_type local = +$E; }\n", "{ __typeof__(+$E) local = $E; }\n",
            "printf(\"$D\", $E);\n", "printf(\"$D \" \"$D\\n\", $E, $E);\n", "scanf(\"$D\", &$V);\n",
            "{ $S// floatty: ignore\n}\n", "{\n#pragma STDC FP_CONTRACT OFF\n$S}\n",
        ],
        // An expression of a real type.
        'E' => &[
            "$V", "f", "$L", "$C", "$I", "$E $A $E", "($E $A $E)", "f * $L", "- $E", "($T)$E",
            "($E ? $E : $E)", "($I ? $E : $E)", "($E, $E)", "($V = $E)", "($V $A= $E)", "$F($E)",
            "pow($E, $E)", "SAME($E)", "TWICE($E)", "QUOTED($E)", "SCALE($E)", "({ $E; })",
            "($T){ $E }", "_Generic($E, float: $E, default: $E)", "\\\n$E", "/* é */ $E",
            "__builtin_choose_expr(ONE, $E, $E)",
        ],
        // An expression of an integer type.
        'I' => &[
            "i", "0", "1", "16777217", "s", "u", "ll", "'a'", "pair.bits", "sizeof($E)", "!($E)",
            "($E < $E)", "($E == $E)", "($E && $E)", "($I << $I)", "($I % $I)", "($I & $I)",
            "(int)($E)",
        ],
        // A constant.
        'C' => &["$L", "3", "ONE", "- $C", "($C * $C)", "($C + $C)", "($C - $C)", "(float)$C"],
        'L' => &[
            "0.5", "0.1", "3.0", "0.0", "2.f", "0.1f", "1e300", "1e-40", "1e39", "0x1p-3", "1.0L",
            "16777217.0", "1.", "HALF", "JOIN(1., 5)", "0.\\\n25",
        ],
        'V' => &["f", "g", "d", "ld", "i", "s", "ll", "table[i]", "pair.x", "link->y"],
        'T' => &["float", "double", "long double", "int", "unsigned char", "_Bool", "long long"],
        'F' => &["sqrt", "sin", "fabs", "floor", "sqrtf", "pass", "(sqrt)", "__builtin_fabs"],
        'A' => &["+", "-", "*", "/"],
        'D' => &["%f", "%lf", "%Lf", "%d", "%ld", "%hhu", "%5.2g", "%s", "%*d", "\\x25zu", "%"],
        _ => unreachable!("the grammar has no ${symbol}"),
    }
}

/// A program that Clang and GCC accept for any target.
pub struct Program(pub String);

impl Arbitrary<'_> for Program {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let mut text = format!("{PRELUDE}float function(void) {{\n");
        while !input.is_empty() {
            expand_template("$S", 0, input, &mut text)?;
        }
        Ok(Self(text + "}\n"))
    }
}

fn expand_template(
    template: &str,
    depth: u32,
    input: &mut Unstructured,
    text: &mut String,
) -> Result<()> {
    let mut characters = template.chars();
    while let Some(character) = characters.next() {
        if character == '$' {
            let choices = productions(characters.next().expect("a symbol follows `$`"));
            let choice = if depth < MAX_DEPTH { input.choose(choices)? } else { choices[0] };
            expand_template(choice, depth + 1, input, text)?;
        } else {
            text.push(character);
        }
    }
    Ok(())
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

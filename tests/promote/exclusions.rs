//! The cases in which a compiler is not followed. `spec/differences.md` gives the reasons.

use floatty::dialect::{Compiler, Language};

use crate::cases::{Case, Extra};
use crate::dialects::Setting;
use crate::oracle::Answer;

/// A case in which `expr` and the compiler disagree.
pub struct Difference<'a> {
    pub setting: &'a Setting,
    pub case: &'a Case,
    pub expected: &'a Answer,
    pub actual: &'a Answer,
    /// All that `expr` printed.
    pub line: &'a str,
}

impl Difference<'_> {
    /// The name of the exclusion that covers it, if one does.
    pub fn exclusion(&self) -> Option<&'static str> {
        let exclusions = [
            ("crash", *self.expected == Answer::Crashed),
            ("complex-lanes", self.has_complex_lanes()),
            ("floating-remainder", self.is_unfolded_remainder()),
            ("excess-negation", self.negates_excess()),
            ("halves-without-sse2", self.declares_unusable_half()),
            ("x87-vectors", self.splats_excess()),
            ("half-with-bfloat", self.compares_half_with_bfloat()),
            ("simplified", self.is_simplified_away()),
        ];
        exclusions.into_iter().find_map(|(name, applies)| applies.then_some(name))
    }

    fn has_complex_lanes(&self) -> bool {
        let expected = self.expected.to_string();
        !self.actual.is_typed() && expected.contains("_Complex") && expected.contains("vector")
    }

    fn is_unfolded_remainder(&self) -> bool {
        self.setting.language == Language::Hlsl
            && self.has("%")
            && self.extras() == Some(("0", "none"))
    }

    fn negates_excess(&self) -> bool {
        let has_excess = self.has("f16") || self.has("_Float16") || self.has_x87_excess();
        self.is_gcc()
            && self.setting.language == Language::C
            && has_excess
            && self.has("(!(")
            && self.actual.is_typed()
    }

    fn declares_unusable_half(&self) -> bool {
        self.is_gcc()
            && self.setting.flags.contains(&"-march=i686")
            && self.is_rejected_by("type.available")
            && self.line.contains("16`")
    }

    fn splats_excess(&self) -> bool {
        self.has_x87_excess()
            && *self.expected == Answer::Rejected
            && self.case.query().matches("vector_size").count() == 1
    }

    fn compares_half_with_bfloat(&self) -> bool {
        self.is_gcc()
            && self.has("bf16")
            && (self.has("_Float16") || self.case.query().replace("bf16", "").contains("f16"))
            && ["<", "==", "!=", ">="].into_iter().any(|op| self.has(op))
            && self.expected.is_typed()
            && (self.is_rejected_by("arith.unordered")
                || (self.case.extra == Extra::Bits && self.extras().is_some()))
    }

    fn is_simplified_away(&self) -> bool {
        let forms = ["(a - a)", "(b - b)", "(c - c)", "(a / a)", "(b / b)", "(c / c)", "a) - a)"];
        self.is_gcc()
            && forms.into_iter().any(|form| self.has(form))
            && self.case.extra == Extra::Evaluation
            && self.extras().is_some()
    }

    /// Their format or bits and ours, if the answers differ in nothing else.
    fn extras(&self) -> Option<(&str, &str)> {
        match (self.expected, self.actual) {
            (Answer::Typed { ty, vararg, extra }, Answer::Typed { ty: t, vararg: v, extra: e }) => {
                (ty == t && vararg == v).then_some((extra, e))
            }
            _ => None,
        }
    }

    fn is_rejected_by(&self, rule: &str) -> bool {
        !self.actual.is_typed() && self.line.contains(rule)
    }

    fn has_x87_excess(&self) -> bool {
        let is_standard = |flag: &&str| ["-fexcess-precision=standard", "-std=c99"].contains(flag);
        self.is_gcc() && self.setting.flags.iter().any(is_standard)
    }

    fn is_gcc(&self) -> bool {
        self.setting.compiler == Compiler::Gcc
    }

    fn has(&self, text: &str) -> bool {
        self.case.query().contains(text)
    }
}

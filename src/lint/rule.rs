//! The list of rules, and sets of them.

use std::fmt;
use std::ops::{BitOr, Sub};
use std::str::FromStr;

macro_rules! define_rule_enum {
    ($($variant:ident $name:literal $default:literal $summary:literal $(in $module:ident)?;)*) => {
        /// A kind of finding.
        ///
        /// ```
        /// use floatty::lint::Rule;
        ///
        /// let rule: Rule = "soft-double".parse()?;
        /// assert!(rule.is_default());
        /// # Ok::<(), floatty::lint::UnknownRule>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $summary] $variant,)*
        }

        impl Rule {
            /// Every rule, in the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name on the command line, in comments and in output.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Whether the rule is on when none is selected.
            pub const fn is_default(self) -> bool {
                match self { $(Self::$variant => $default,)* }
            }

            /// What the rule reports, in one line.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }

            /// The rule's page of the manual, in Markdown.
            pub const fn page(self) -> &'static str {
                match self {
                    $(Self::$variant => include_str!(concat!("../../docs/rules/", $name, ".md")),)*
                }
            }
        }
    };
}

/// Passes the list of rules to the macro `$callback`.
///
/// A row has the variant, the name, whether the rule is on by default, its summary and, unless the
/// front end or another rule's module reports it, the module of `rules` that checks it.
macro_rules! with_rule_list {
    ($callback:ident) => {
        $callback! {
            DoublePromotion "double-promotion" true "An operand widened by arithmetic or a comparison" in double_promotion;
            VarargPromotion "vararg-promotion" false "A variadic or unprototyped argument widened" in vararg_promotion;
            FloatWidening "float-widening" false "A value widened by an assignment, an argument or a return" in float_widening;
            FloatNarrowing "float-narrowing" true "Implicit narrowing that can lose value" in float_narrowing;
            FloatToInt "float-to-int" true "Implicit conversion to an integer" in float_to_int;
            FloatAsBool "float-as-bool" false "A truth test or a conversion to `bool`" in float_as_bool;
            IntToFloat "int-to-float" false "An integer that may not fit the significand" in int_to_float;
            LiteralRange "literal-range" true "A literal that overflows, underflows to zero or can never compare equal" in literal_range;
            Format "format" true "A bad directive, argument type or argument count" in format;
            WideFormat "wide-format" true "The same errors in the format of `wprintf`, `wscanf` and related functions";
            QuadmathFormat "quadmath-format" true "A format or an argument that `quadmath_snprintf` does not take";
            LibraryLongDouble "library-long-double" true "`%Lf` where a flag has changed `long double` from the C library's";
            MathPromotion "math-promotion" true "A call such as `sin(f)` where `sinf` exists" in math_promotion;
            SoftDouble "soft-double" true "An operation on `double` that becomes a runtime routine" in soft_double;
            SoftDoubleVararg "soft-double-vararg" false "A variadic argument converted to `double` by a runtime routine";
            DoubleCall "double-call" false "A call that takes or returns `double`, where that is software" in double_call;
            SoftFloat "soft-float" false "An operation on `float` or a 16-bit format that becomes a runtime routine" in soft_float;
            IntegerDivision "integer-division" true "A truncated ratio of integers used as a floating value" in integer_division;
            IntegerQuotient "integer-quotient" false "Any other integer quotient that becomes a floating value";
            FloatCastRange "float-cast-range" true "A conversion to an integer whose operand is evidently out of range" in float_cast_range;
            NanComparison "nan-comparison" true "A comparison with a NaN constant" in nan_comparison;
            FastMathNan "fast-math-nan" true "NaN or infinity under flags that assume there are none" in fast_math_nan;
            FloatMinAsLowest "float-min-as-lowest" true "`FLT_MIN` or `DBL_MIN` used as the lowest value" in float_min_as_lowest;
            VaArgPromotion "va-arg-promotion" true "`va_arg` of a floating type that is promoted when passed" in va_arg_promotion;
            AbsoluteValue "absolute-value" true "The `abs` or `fabs` function of the wrong type" in absolute_value;
            AbsoluteValueConversion "absolute-value-conversion" false "The same, where the conversion of the argument is usually harmless";
            FloatPointer "float-pointer" true "A pointer conversion between a floating type and another arithmetic type" in float_pointer;
            FloatLoopCounter "float-loop-counter" false "A floating loop counter" in float_loop_counter;
            FloatEqual "float-equal" false "`==` or `!=` on floating operands" in float_equal;
            FormatFloatSupport "format-float-support" false "A floating directive that the linked C library omits";
            DeviceDouble "device-double" true "`double` arithmetic in CUDA or HIP device code" in device_double;
            Portability "portability" true "A type that a target lacks, or a constant that differs between targets" in portability;
            BuiltinArgument "builtin-argument" true "A floating type that a PowerPC builtin does not take";
            UnusedSuppression "unused-suppression" false "A suppression comment that suppresses nothing";
            Unchecked "unchecked" true "Code that could not be read or typed";
        }
    };
}
pub(super) use with_rule_list;

with_rule_list!(define_rule_enum);

impl Rule {
    /// The rules that need the range analysis.
    pub(super) const READING_RANGES: &[Self] = &[
        Self::FloatCastRange,
        Self::FloatMinAsLowest,
        Self::FastMathNan,
        Self::IntegerDivision,
        Self::IntegerQuotient,
        Self::IntToFloat,
    ];

    /// Whether a finding applies only if the compiler emits the function that contains it.
    pub(super) fn needs_emitted_code(self) -> bool {
        matches!(
            self,
            Self::SoftDouble | Self::SoftDoubleVararg | Self::DoubleCall | Self::SoftFloat
        )
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}; the rules are {names}", names = Vec::from_iter(Rule::ALL.iter().map(|rule| rule.name())).join(", "))]
pub struct UnknownRule(pub String);

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        let rule = Self::ALL.iter().copied().find(|rule| rule.name() == name);
        rule.ok_or_else(|| UnknownRule(name.to_owned()))
    }
}

/// A set of rules. The default is the rules that are on by default, and it parses from
/// comma-separated rule names or `all`. [`Rule::Unchecked`] is reported whether or not the set contains it.
///
/// ```
/// use floatty::lint::{Rule, RuleSet};
///
/// let rules = (RuleSet::default() | Rule::IntToFloat.into()) - Rule::Format.into();
/// assert!(rules.contains(Rule::IntToFloat) && !rules.contains(Rule::Format));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleSet(u64);

impl RuleSet {
    /// No rule.
    pub const NONE: Self = Self(0);
    /// Every rule.
    pub const ALL: Self = Self((1 << Rule::ALL.len()) - 1);

    /// The rules that are off where these are ignored: `soft-double` covers `soft-double-vararg`.
    #[must_use]
    pub fn with_covered_rules(self) -> Self {
        if self.contains(Rule::SoftDouble) { self | Rule::SoftDoubleVararg.into() } else { self }
    }

    /// Whether the set contains `rule`.
    pub const fn contains(self, rule: Rule) -> bool {
        self.0 & 1 << rule as u64 != 0
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Rule::ALL.iter().copied().filter(|rule| rule.is_default()).collect()
    }
}

impl From<Rule> for RuleSet {
    fn from(rule: Rule) -> Self {
        Self(1 << rule as u64)
    }
}

impl<R: Into<RuleSet>> FromIterator<R> for RuleSet {
    fn from_iter<I: IntoIterator<Item = R>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, |set, rule| set | rule.into())
    }
}

impl FromStr for RuleSet {
    type Err = UnknownRule;

    fn from_str(names: &str) -> Result<Self, UnknownRule> {
        let parse =
            |name| if name == "all" { Ok(Self::ALL) } else { Rule::from_str(name).map(Self::from) };
        names.split(',').map(str::trim).map(parse).collect()
    }
}

impl BitOr for RuleSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RuleSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

//! What `#pragma` lines have set, at each token.

use rustc_hash::FxHashMap;

use crate::dialect::Compiler;
use crate::source::{PragmaState, Symbol};

/// The settings that pragmas change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pragmas {
    /// The greatest alignment of a member under `#pragma pack`, in bytes.
    pub pack: Option<u32>,
    /// An earlier pragma let the compiler fuse operations. It stays set, since such a pragma ends
    /// with its block, which the preprocessor cannot see.
    pub fp_contract: bool,
    /// An earlier pragma said that the program reads or sets the floating-point environment.
    pub fenv_access: bool,
    /// An earlier pragma may have let results deviate from IEEE 754's.
    pub unsafe_math: bool,
    /// Whether all values are assumed to be finite, if a pragma overrides the flags.
    pub finite_math: Option<bool>,
    /// Whether `#pragma GCC optimize` has turned optimization on or off.
    pub is_optimizing: Option<bool>,
    /// An earlier pragma has set an evaluation method that typing does not follow.
    pub eval_method: bool,
    /// `#pragma clang attribute` makes each function `overloadable`.
    pub(crate) overloadable: bool,
    pub(crate) warnings: Option<WarningPragma>,
}

impl Pragmas {
    /// Applies a pragma that changes floating-point semantics. `words` follow `#pragma`, without
    /// punctuation and quotes.
    pub(crate) fn apply_float_pragma(&mut self, words: &[&str], compiler: Compiler) {
        let is_clang = compiler == Compiler::Clang;
        self.finite_math = match words {
            ["GCC", "optimize", options @ ..] if !is_clang => {
                Self::parse_finite_math(&options.join(" ")).or(self.finite_math)
            }
            ["GCC", "pop_options" | "reset_options", ..] if !is_clang => None,
            ["float_control", "precise", "on", ..] if is_clang => Some(false),
            ["float_control", "pop" | "precise", ..] if is_clang => None,
            _ => self.finite_math,
        };
        match words {
            ["clang", "fp", "reassociate" | "reciprocal", "on", ..]
            | ["float_control", "precise", "off", ..] => self.unsafe_math = true,
            ["GCC", "optimize", options @ ..] => {
                self.unsafe_math |= options.iter().any(|option| Self::enables_unsafe_math(option));
            }
            ["STDC" | "OPENCL", "FP_CONTRACT", "ON" | "DEFAULT", ..]
            | ["clang", "fp", "contract", "on" | "fast", ..]
            | ["fp_contract", "on", ..]
            | ["float_control", "precise", ..] => self.fp_contract = true,
            ["STDC", "FENV_ACCESS", "ON", ..]
            | ["STDC", "FENV_ROUND", ..]
            | ["fenv_access", "on", ..] => self.fenv_access = true,
            _ => {}
        }
    }

    /// The identifiers and options in `text`, those inside string literals included.
    pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|character: char| {
            !character.is_ascii_alphanumeric() && !"-_".contains(character)
        })
        .filter(|word| !word.is_empty())
    }

    /// Whether the options of GCC's `optimize` may let results deviate from IEEE 754's.
    pub(crate) fn enables_unsafe_math(options: &str) -> bool {
        options.contains("fast") || options.contains("-math")
    }

    /// Whether the options of GCC's `optimize` assume that all values are finite, if they decide that.
    pub(crate) fn parse_finite_math(options: &str) -> Option<bool> {
        let words =
            options.split(|character: char| character != '-' && !character.is_alphanumeric());
        words.rev().find_map(|word| match word.strip_prefix("-f").unwrap_or(word) {
            "fast-math" | "finite-math-only" | "Ofast" | "-Ofast" => Some(true),
            "no-fast-math" | "no-finite-math-only" => Some(false),
            _ => None,
        })
    }
}

/// The latest `#pragma GCC diagnostic` in force: the head of a list, newest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WarningPragma {
    pub flag: Symbol,
    pub enabled: bool,
    pub earlier: PragmaState,
}

/// The distinct states of one translation unit.
#[derive(Debug, Default)]
pub(crate) struct PragmaTable {
    /// State `n` is at `n - 1`.
    states: Vec<Pragmas>,
    numbers: FxHashMap<Pragmas, PragmaState>,
    initial: Pragmas,
}

impl PragmaTable {
    /// The settings that `state` names.
    pub fn get(&self, state: PragmaState) -> &Pragmas {
        usize::from(state.0).checked_sub(1).map_or(&self.initial, |index| &self.states[index])
    }

    /// The state for `pragmas`, unless there are too many states.
    pub fn intern(&mut self, pragmas: Pragmas) -> Option<PragmaState> {
        if pragmas == self.initial {
            return Some(PragmaState::default());
        }
        if let Some(&state) = self.numbers.get(&pragmas) {
            return Some(state);
        }
        let state = PragmaState(u16::try_from(self.states.len() + 1).ok()?);
        self.states.push(pragmas);
        self.numbers.insert(pragmas, state);
        Some(state)
    }
}

//! Clang's warning flags, which `#pragma GCC diagnostic` names.

use std::{iter, mem};

use rustc_hash::FxHashMap;

use crate::ir::Tree;
use crate::source::PragmaState;

macro_rules! define_warning_groups {
    ($($variant:ident $name:literal $(in $group:ident)?,)*) => {
        /// A warning flag of Clang, or a group of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum WarningGroup {
            $($variant,)*
        }

        impl WarningGroup {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn group(self) -> Option<Self> {
                match self { $(Self::$variant => None$(.or(Some(Self::$group)))?,)* }
            }
        }
    };
}

define_warning_groups! {
    Everything "everything",
    DoublePromotion "double-promotion" in Everything,
    NonGcc "non-gcc" in Everything,
    LiteralRange "literal-range" in NonGcc,
    Conversion "conversion" in NonGcc,
    LiteralConversion "literal-conversion" in Conversion,
    FloatConversion "float-conversion" in Conversion,
    FloatOverflowConversion "float-overflow-conversion" in FloatConversion,
    FloatZeroConversion "float-zero-conversion" in FloatConversion,
    ImplicitFloatConversion "implicit-float-conversion" in Conversion,
    IntFloatConversion "implicit-int-float-conversion" in ImplicitFloatConversion,
    ConstIntFloatConversion "implicit-const-int-float-conversion" in IntFloatConversion,
    All "all" in Everything,
    Most "most" in All,
    Format "format" in Most,
    FloatEqual "float-equal" in Everything,
    AbsoluteValue "absolute-value" in Everything,
    Varargs "varargs" in Everything,
    NanInfinityDisabled "nan-infinity-disabled" in Everything,
    IncompatiblePointerTypes "incompatible-pointer-types" in Everything,
    StrictAliasing "strict-aliasing" in Everything,
    FormatExtraArgs "format-extra-args" in Format,
    FormatInsufficientArgs "format-insufficient-args" in Format,
    FormatInvalidSpecifier "format-invalid-specifier" in Format,
    FormatZeroLength "format-zero-length" in Format,
}

impl WarningGroup {
    fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The flags that `-W{name}` stands for.
    fn mask_from_name(name: &[u8]) -> u32 {
        let is_named = |flag: &&Self| {
            iter::successors(Some(**flag), |group| group.group())
                .any(|group| group.name().as_bytes() == name)
        };
        Self::ALL.iter().filter(is_named).fold(0, |bits, flag| bits | flag.bit())
    }
}

/// The flags that pragmas ignore, for each state of one translation unit that was asked about.
#[derive(Default)]
pub(super) struct IgnoredWarnings(FxHashMap<PragmaState, u32>);

impl IgnoredWarnings {
    /// Whether the latest pragma that names `flag`, or a group that contains it, ignores it.
    pub fn contains(&mut self, tree: &Tree, mut state: PragmaState, flag: WarningGroup) -> bool {
        let Some(table) = tree.pragma_table else { return false };
        let mut unresolved = Vec::new();
        let mut ignored = loop {
            match (self.0.get(&state), table.get(state).warnings) {
                (Some(&known), _) => break known,
                (None, None) => break 0,
                (None, Some(pragma)) => {
                    unresolved.push((mem::replace(&mut state, pragma.earlier), pragma))
                }
            }
        };
        for (state, pragma) in unresolved.into_iter().rev() {
            let named = WarningGroup::mask_from_name(tree.sources.names.bytes(pragma.flag));
            ignored = if pragma.enabled { ignored & !named } else { ignored | named };
            self.0.insert(state, ignored);
        }
        ignored & flag.bit() != 0
    }
}

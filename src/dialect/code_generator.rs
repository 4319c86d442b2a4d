//! What a compiler does to floating-point expressions after typing: shrinking, simplification and
//! contraction.

use alloc::vec::Vec;

use super::driver_options::DriverOptions;
use super::processor::Processor;
use super::{Compiler, Dialect, FpContract, Optimization, Options, Standard, X87, resolve};

/// A form of `double` expression that has the same value when it is computed in `float`.
///
/// In the examples `x` is a `float`, `i` is an `int`, and a `double` result is converted to `float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShrinkableForm {
    /// One of `+ - * /` on `float` operands and constants that `float` represents: `x * 3.0`.
    Arithmetic,
    /// The same with a side effect in an operand, such as a call or a volatile read: `get() * 3.0`.
    ArithmeticWithSideEffects,
    /// A comparison of such operands: `x > 0.5`.
    Comparison,
    /// A test for equality with a constant that `float` does not represent: `x == 0.1`.
    InexactEquality,
    /// A comparison of an integer that `double` represents: `i > 0.5`.
    IntegerComparison,
    /// A conditional operator with such branches: `c ? x : 1.0`.
    Conditional,
    /// `fabs(x)`.
    AbsoluteValue,
    /// A change of the sign of one of these forms: `-(x * 3.0)`, `fabs(x * 3.0)`.
    SignChange,
    /// `copysign(x, y)`.
    CopySign,
    /// A call of another function that is exact or correctly rounded: `floor(x)`, `sqrt(x)`.
    MathCall,
    /// Arithmetic on a constant and a conditional with a constant branch: `(c ? x : 0.0f) * 3.0`.
    ConditionalOperand,
    /// One of the forms above through a local variable: `double g = 0.5; x * g`.
    Indirect,
    /// `(int)(double)x`.
    FloatToInteger,
    /// `(float)(double)i`.
    IntegerToFloat,
    /// `(int)(double)i`.
    IntegerToInteger,
}

/// The stage at which a compiler rewrites a [`ShrinkableForm`] to `float`, earliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ShrinkStage {
    /// At every optimization level, so later passes see the same code as for `float` source.
    FrontEnd,
    /// Only when optimizing, but before any pass that contracts or vectorizes.
    FirstPass,
    /// Only when optimizing, and depending on the surrounding code.
    Optimizer,
    /// Not on every target: the `double` operations may remain at any optimization level.
    Never,
}

/// A rewrite, other than shrinking, that decides which runtime routine an expression calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simplification {
    /// A `const` object is replaced by its value.
    ConstantObject,
    /// A math function of constants is evaluated: `sqrt(2.0)`.
    ConstantCall,
    /// An operation on constants is evaluated although it overflows or is invalid: `1.0 / 0.0`.
    TrappingConstant,
    /// An operation on constants is evaluated although it is inexact: `1.0 / 3.0`.
    InexactConstant,
    /// The conversion of a choice between constants is a choice again: `(double)(c ? 1 : -1)`.
    ConstantBranches,
    /// An exact conversion to `float` merges with the next: `(double)(float)s` for a `short`.
    MergedConversions,
    /// Equal operands share one conversion to `double`, and a call whose argument is shared is not
    /// shrunk: `x - floor(x)`.
    SharedWidening,
    /// A division by a power of two becomes a product.
    ExactReciprocal,
    /// A division by any constant becomes a product.
    InexactReciprocal,
    /// The subtraction of a constant becomes an addition.
    NegatedConstant,
    /// `pow(x, 1)` and `pow(x, -1)` need no call.
    UnitPower,
    /// `pow(x, 2)` becomes a product.
    Square,
    /// `copysign` needs no call.
    InlineCopySign,
    /// `x != x` becomes a test for a NaN.
    SelfComparison,
    /// A `static` function that is not `inline` is omitted if nothing uses it.
    UnusedStaticFunction,
}

/// How a compiler implements `isnan`, `isfinite`, `isless` and related macros in software.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClassificationMethod {
    /// Each comparison follows a test for a NaN.
    GuardedComparisons,
    /// Most classes are read from the bits. Infinity with its sign and `fpclassify` are compared.
    BitTests,
    /// As `BitTests`, but `isnan` is a comparison and infinity is not.
    OptimizedBitTests,
}

/// One compiler's treatment of floating-point expressions under a dialect's flags.
///
/// ```
/// use floatty::dialect::{Compiler, Dialect, ShrinkStage, ShrinkableForm};
///
/// let dialect = Dialect::builder("arm-none-eabi".parse()?).compiler(Compiler::Gcc).build()?;
/// let gcc = dialect.code_generator();
/// assert_eq!(gcc.shrink_stage(ShrinkableForm::Arithmetic), ShrinkStage::FrontEnd);
/// assert_eq!(gcc.shrink_stage(ShrinkableForm::MathCall), ShrinkStage::Never);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CodeGenerator {
    /// The compiler.
    pub compiler: Compiler,
    /// Where it may contract a product and a sum into a fused multiply-add.
    pub contraction: FpContract,
    /// Which types it computes on the x87, with excess precision.
    pub x87: X87,
    has_builtin_fabs: bool,
    is_optimizing: bool,
    fast_math: bool,
    rounding_math: bool,
}

impl CodeGenerator {
    /// The stage at which the compiler computes `form` in `float`.
    pub fn shrink_stage(self, form: ShrinkableForm) -> ShrinkStage {
        use {ShrinkStage::*, ShrinkableForm::*};
        let (gcc, clang) = match form {
            AbsoluteValue if !self.has_builtin_fabs => (Never, Never),
            Arithmetic | Comparison | IntegerComparison | Conditional | AbsoluteValue
            | FloatToInteger => (FrontEnd, Optimizer),
            ArithmeticWithSideEffects => (FirstPass, Optimizer),
            SignChange | Indirect => (Optimizer, Optimizer),
            InexactEquality | MathCall | ConditionalOperand | IntegerToFloat => (Never, Optimizer),
            CopySign => (Never, FrontEnd),
            IntegerToInteger => (Optimizer, FrontEnd),
        };
        self.select(gcc, clang)
    }

    /// Whether the compiler computes `form` in `float` at the dialect's optimization level.
    pub fn shrinks(self, form: ShrinkableForm) -> bool {
        match self.shrink_stage(form) {
            ShrinkStage::FrontEnd => true,
            ShrinkStage::FirstPass | ShrinkStage::Optimizer => self.is_optimizing,
            ShrinkStage::Never => false,
        }
    }

    /// Whether the compiler applies `simplification` at the dialect's optimization level.
    pub fn simplifies(self, simplification: Simplification) -> bool {
        use Simplification::*;
        let Self { is_optimizing, fast_math, rounding_math, .. } = self;
        let (gcc, clang) = match simplification {
            ConstantObject | ExactReciprocal | InlineCopySign | UnusedStaticFunction => {
                (is_optimizing, true)
            }
            ConstantCall | UnitPower => (true, is_optimizing),
            TrappingConstant => (fast_math, true),
            InexactConstant => (!rounding_math, true),
            MergedConversions | SharedWidening => (false, is_optimizing),
            ConstantBranches => (true, false),
            InexactReciprocal => (fast_math && is_optimizing, fast_math),
            NegatedConstant | SelfComparison => (false, true),
            Square => (is_optimizing, is_optimizing),
        };
        self.select(gcc, clang)
    }

    /// How the compiler implements the classification and comparison macros of `math.h`.
    pub fn classification_method(self) -> ClassificationMethod {
        use ClassificationMethod::*;
        self.select(
            GuardedComparisons,
            if self.is_optimizing { OptimizedBitTests } else { BitTests },
        )
    }

    /// The code generator after `#pragma GCC optimize` has turned optimization on or off.
    #[must_use]
    pub fn with_optimize_pragma(self, is_optimizing: bool) -> Self {
        self.select(Self { is_optimizing, ..self }, self)
    }

    fn select<T>(self, gcc: T, clang: T) -> T {
        match self.compiler {
            Compiler::Gcc => gcc,
            Compiler::Clang => clang,
        }
    }

    /// The code generator of each of `compilers` that accepts the flags.
    pub(super) fn resolve_all(
        compilers: &[Compiler],
        driver: DriverOptions,
        standard: Standard,
        processor: &Processor,
        options: &Options,
    ) -> Vec<Self> {
        let has_builtin_fabs = options.builtins && !driver.flags.has("-fno-builtin-fabs");
        let resolve_one = |&compiler: &Compiler| {
            let driver = DriverOptions { compiler, ..driver };
            let contraction = resolve::resolve_fp_contract(driver, standard, options.fast_math);
            let x87 = resolve::resolve_x87(driver, processor).ok()?;
            Some(Self {
                compiler,
                contraction,
                x87,
                has_builtin_fabs,
                is_optimizing: options.optimization != Optimization::None,
                fast_math: options.fast_math,
                rounding_math: options.rounding_math,
            })
        };
        compilers.iter().filter_map(resolve_one).collect()
    }
}

impl Dialect {
    /// The compilers that may build the code: the one given to
    /// [`DialectBuilder::compiler`](super::DialectBuilder::compiler), or else Clang and GCC.
    pub fn code_generators(&self) -> &[CodeGenerator] {
        &self.code_generators
    }

    /// The code generator of [`Dialect::compiler`], which is Clang unless another is given.
    pub fn code_generator(&self) -> CodeGenerator {
        self.code_generators[0]
    }
}

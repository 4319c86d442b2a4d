//! The names of the rules in `spec/`.

use core::fmt;

macro_rules! rules {
    ($($variant:ident = $id:literal, $summary:literal;)*) => {
        /// A rule of the specification. Every result, including an error, names the rule behind it.
        ///
        /// ```
        /// use floatty::promote::Rule;
        ///
        /// assert_eq!(Rule::HigherRank.id(), "arith.higher-rank");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $id, "`: ", $summary, ".")] $variant,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The rule's stable name, which is its heading in `spec/`.
            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }

            /// The rule in one line.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => $summary,)*
                }
            }
        }
    };
}

rules! {
    Available = "type.available", "a type exists only where the target and the compiler have it";
    Element = "type.element", "not every scalar can be the element of a complex or vector type";

    IntegerPromotion = "promote.integer", "an integer ranked below int is promoted";
    BitFieldPromotion = "promote.bit-field", "a bit-field is promoted by its width";
    StorageHalf = "promote.storage-half", "a half that is for storage only becomes float";
    EvalMethod = "promote.eval-method", "-ffp-eval-method widens the type of an operand";

    SameType = "arith.same-type", "operands of one type keep it";
    HigherRank = "arith.higher-rank", "the type of higher rank wins";
    FloatingWins = "arith.floating-wins", "a floating type wins over any integer";
    MixedSign = "arith.mixed-sign", "unsigned wins unless the signed type represents all its values";
    Unordered = "arith.unordered", "some formats have no common type";
    Complex = "arith.complex", "the result is complex, but a real operand stays real";

    Unary = "op.unary", "the result has the promoted operand's type";
    Part = "op.part", "a part of a complex value has the element's type";
    Shift = "op.shift", "a shift has the promoted left operand's type";
    Truth = "op.truth", "the operand is compared with zero";
    Operands = "op.operands", "an operator takes only some kinds of operand";
    SameArms = "op.same-arms", "two arms of one type are not promoted";

    Assign = "convert.assign", "the value takes the type of its destination";
    Narrowing = "convert.narrowing", "some initializers may not lose value";
    Cast = "convert.cast", "the value takes the type that is named";
    VarargPromoted = "vararg.promoted", "a variadic argument gets the default promotions";
    VarargUnchanged = "vararg.unchanged", "the default promotions leave this type alone";

    SameVector = "vector.same-lanes", "two vectors must have the same lanes";
    ScalarFits = "vector.scalar-fits", "a scalar must fit a lane without loss";
    Splat = "vector.splat", "a scalar is converted to the element and fills every lane";
    ScalarRank = "vector.scalar-rank", "a scalar must not outrank the element";
    Reinterpret = "vector.reinterpret", "bits of equal total size are reinterpreted";
    ShorterWins = "vector.shorter-wins", "the fewer lanes and the higher element win";
    Mask = "vector.mask", "a test of vectors gives signed integers of the element's size";
    VectorShift = "vector.shift", "a vector is shifted lane by lane";
    Select = "vector.select", "a vector condition chooses lane by lane";

    OwnFormat = "eval.own-format", "arithmetic is rounded to its type's format";
    Excess = "eval.excess", "16-bit arithmetic is carried out in float";
    X87 = "eval.x87", "the x87 keeps 80 bits between operations";

    IntegerLiteral = "literal.integer", "an integer literal takes the first type that represents it";
    FloatingLiteral = "literal.floating", "the suffix alone decides a floating literal's type";
    SingleConstant = "literal.single", "a floating literal without a suffix is float here";
    LiteralSyntax = "literal.syntax", "a number must follow the language's grammar";
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

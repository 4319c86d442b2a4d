//! The names of WGSL's builtin functions.

use core::fmt;
use core::str::FromStr;

use super::WgslError;

macro_rules! builtins {
    ($($variant:ident = $name:literal)*) => {
        /// A builtin function of WGSL. It parses from and displays as its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
        #[non_exhaustive]
        pub enum Builtin {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl Builtin {
            /// Every builtin, in the order of the names.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in source.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

builtins! {
    Abs="abs" Acos="acos" Acosh="acosh" All="all" Any="any" ArrayLength="arrayLength" Asin="asin"
    Asinh="asinh" Atan="atan" Atan2="atan2" Atanh="atanh" AtomicAdd="atomicAdd"
    AtomicAnd="atomicAnd" AtomicCompareExchangeWeak="atomicCompareExchangeWeak"
    AtomicExchange="atomicExchange" AtomicLoad="atomicLoad" AtomicMax="atomicMax"
    AtomicMin="atomicMin" AtomicOr="atomicOr" AtomicStore="atomicStore"
    AtomicStoreMax="atomicStoreMax" AtomicStoreMin="atomicStoreMin" AtomicSub="atomicSub"
    AtomicXor="atomicXor" Bitcast="bitcast" BufferArrayView="bufferArrayView"
    BufferLength="bufferLength" BufferView="bufferView" Ceil="ceil" Clamp="clamp" Cos="cos"
    Cosh="cosh" CountLeadingZeros="countLeadingZeros" CountOneBits="countOneBits"
    CountTrailingZeros="countTrailingZeros" Cross="cross" Degrees="degrees"
    Determinant="determinant" Distance="distance" Dot="dot" Dot4I8Packed="dot4I8Packed"
    Dot4U8Packed="dot4U8Packed" Dpdx="dpdx" DpdxCoarse="dpdxCoarse" DpdxFine="dpdxFine" Dpdy="dpdy"
    DpdyCoarse="dpdyCoarse" DpdyFine="dpdyFine" Exp="exp" Exp2="exp2" ExtractBits="extractBits"
    FaceForward="faceForward" FirstLeadingBit="firstLeadingBit" FirstTrailingBit="firstTrailingBit"
    Floor="floor" Fma="fma" Fract="fract" Frexp="frexp" Fwidth="fwidth" FwidthCoarse="fwidthCoarse"
    FwidthFine="fwidthFine" InsertBits="insertBits" InverseSqrt="inverseSqrt" Ldexp="ldexp"
    Length="length" Log="log" Log2="log2" Max="max" Min="min" Mix="mix" Modf="modf"
    Normalize="normalize" Pack2x16float="pack2x16float" Pack2x16snorm="pack2x16snorm"
    Pack2x16unorm="pack2x16unorm" Pack4x8snorm="pack4x8snorm" Pack4x8unorm="pack4x8unorm"
    Pack4xI8="pack4xI8" Pack4xI8Clamp="pack4xI8Clamp" Pack4xU8="pack4xU8"
    Pack4xU8Clamp="pack4xU8Clamp" Pow="pow" QuadBroadcast="quadBroadcast"
    QuadSwapDiagonal="quadSwapDiagonal" QuadSwapX="quadSwapX" QuadSwapY="quadSwapY"
    QuantizeToF16="quantizeToF16" Radians="radians" Reflect="reflect" Refract="refract"
    ReverseBits="reverseBits" Round="round" Saturate="saturate" Select="select" Sign="sign"
    Sin="sin" Sinh="sinh" Smoothstep="smoothstep" Sqrt="sqrt" Step="step"
    StorageBarrier="storageBarrier" SubgroupAdd="subgroupAdd" SubgroupAll="subgroupAll"
    SubgroupAnd="subgroupAnd" SubgroupAny="subgroupAny" SubgroupBallot="subgroupBallot"
    SubgroupBroadcast="subgroupBroadcast" SubgroupBroadcastFirst="subgroupBroadcastFirst"
    SubgroupElect="subgroupElect" SubgroupExclusiveAdd="subgroupExclusiveAdd"
    SubgroupExclusiveMul="subgroupExclusiveMul" SubgroupInclusiveAdd="subgroupInclusiveAdd"
    SubgroupInclusiveMul="subgroupInclusiveMul" SubgroupMax="subgroupMax" SubgroupMin="subgroupMin"
    SubgroupMul="subgroupMul" SubgroupOr="subgroupOr" SubgroupShuffle="subgroupShuffle"
    SubgroupShuffleDown="subgroupShuffleDown" SubgroupShuffleUp="subgroupShuffleUp"
    SubgroupShuffleXor="subgroupShuffleXor" SubgroupXor="subgroupXor" Tan="tan" Tanh="tanh"
    TextureBarrier="textureBarrier" TextureDimensions="textureDimensions"
    TextureGather="textureGather" TextureGatherCompare="textureGatherCompare"
    TextureLoad="textureLoad" TextureNumLayers="textureNumLayers"
    TextureNumLevels="textureNumLevels" TextureNumSamples="textureNumSamples"
    TextureSample="textureSample" TextureSampleBaseClampToEdge="textureSampleBaseClampToEdge"
    TextureSampleBias="textureSampleBias" TextureSampleCompare="textureSampleCompare"
    TextureSampleCompareLevel="textureSampleCompareLevel" TextureSampleGrad="textureSampleGrad"
    TextureSampleLevel="textureSampleLevel" TextureStore="textureStore" Transpose="transpose"
    Trunc="trunc" Unpack2x16float="unpack2x16float" Unpack2x16snorm="unpack2x16snorm"
    Unpack2x16unorm="unpack2x16unorm" Unpack4x8snorm="unpack4x8snorm"
    Unpack4x8unorm="unpack4x8unorm" Unpack4xI8="unpack4xI8" Unpack4xU8="unpack4xU8"
    WorkgroupBarrier="workgroupBarrier" WorkgroupUniformLoad="workgroupUniformLoad"
}

/// The builtins of 2021 that the language has dropped, and what to write now.
const RETIRED: [(&str, Successor); 6] = [
    ("ignore", Successor::PhonyAssignment),
    ("isFinite", Successor::None),
    ("isInf", Successor::None),
    ("isNan", Successor::None),
    ("isNormal", Successor::None),
    ("smoothStep", Successor::Builtin(Builtin::Smoothstep)),
];

/// The replacement of a retired builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Successor {
    /// The same function under another name.
    Builtin(Builtin),
    /// The statement `_ = e;`.
    PhonyAssignment,
    /// Nothing.
    None,
}

impl FromStr for Builtin {
    type Err = WgslError;

    fn from_str(name: &str) -> Result<Self, WgslError> {
        if let Ok(index) = Self::ALL.binary_search_by_key(&name, |builtin| builtin.name()) {
            return Ok(Self::ALL[index]);
        }
        Err(match RETIRED.into_iter().find(|retired| retired.0 == name) {
            Some((name, successor)) => WgslError::Retired { name, successor },
            None => WgslError::UnknownBuiltin(name.into()),
        })
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Successor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => write!(f, "its successor is `{builtin}`"),
            Self::PhonyAssignment => f.write_str("its successor is the assignment `_ = e;`"),
            Self::None => f.write_str("it has no successor"),
        }
    }
}

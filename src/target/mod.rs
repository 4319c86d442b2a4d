//! Triples and shader profiles, and the ABI data behind them.
//!
//! A [`Target`] is what is known before any compiler flag is read. Questions about types go to a
//! [`Dialect`](crate::dialect::Dialect), which adds the language, the compiler and its flags.

mod abi;
mod arm;
mod custom;
mod model;
mod names;
mod shader;
mod triple;
mod version;

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::format::Format;

pub(crate) use arm::{ArmProfile, ArmVersion};
pub use custom::TargetBuilder;
pub use model::{DataModel, FloatLayout, Layout};
pub use names::{Arch, Environment, Os};
pub use shader::Stage;
pub use triple::Triple;
pub use version::Version;

/// A triple and its data model. It parses from a triple or from an HLSL profile.
///
/// ```
/// use floatty::format::Format;
/// use floatty::target::Target;
///
/// let android: Target = "x86_64-linux-android".parse()?;
/// assert_eq!(android.data_model().long_double.format, Format::Fp128);
///
/// let shader: Target = "ps_6_2".parse()?;
/// assert_eq!(shader.to_string(), "dxilv1.2-unknown-shadermodel6.2-pixel");
/// # Ok::<(), floatty::target::TargetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    triple: Triple,
    model: DataModel,
    /// Which formats have instructions, if a user has said so.
    hardware: Option<[bool; Format::ALL.len()]>,
}

impl Target {
    /// The target that this library was compiled for; x86-64 Linux if that is not a known one.
    pub fn host() -> Self {
        host_triple()
            .and_then(|triple| Self::try_from(triple).ok())
            .unwrap_or_else(|| "x86_64-unknown-linux-gnu".parse().expect("a known triple"))
    }

    /// Whether the host's C headers serve this target.
    pub fn is_host(&self) -> bool {
        let key = |triple: &Triple| {
            let environment = match (triple.os(), triple.environment()) {
                (Os::Linux, Environment::None) => Environment::Gnu,
                (_, environment) => environment,
            };
            (triple.arch(), triple.os(), environment, triple.is_big_endian())
        };
        host_triple().is_some_and(|host| key(&host) == key(&self.triple))
    }

    /// The triple.
    pub fn triple(&self) -> &Triple {
        &self.triple
    }

    /// The sizes, formats and typedefs.
    pub fn data_model(&self) -> &DataModel {
        &self.model
    }

    pub(crate) fn hardware(&self, format: Format) -> Option<bool> {
        self.hardware.map(|formats| formats[format as usize])
    }
}

fn host_triple() -> Option<Triple> {
    macro_rules! spelled {
        ($key:ident: $($value:literal => $name:literal),*) => {
            $(if cfg!($key = $value) { $name } else)* { "" }
        };
    }
    let arch = match cfg!(target_endian = "big") {
        true => spelled!(target_arch: "powerpc" => "powerpc", "powerpc64" => "powerpc64",
            "s390x" => "s390x", "sparc64" => "sparc64"),
        false => spelled!(target_arch: "x86_64" => "x86_64", "x86" => "i686", "arm" => "armv7",
            "aarch64" => "aarch64", "riscv64" => "riscv64", "powerpc64" => "powerpc64le",
            "loongarch64" => "loongarch64", "wasm32" => "wasm32"),
    };
    let rest = spelled!(target_os: "linux" => "unknown-linux", "macos" => "apple-darwin",
        "windows" => "pc-windows", "freebsd" => "unknown-freebsd", "netbsd" => "unknown-netbsd",
        "openbsd" => "unknown-openbsd", "illumos" => "unknown-illumos", "wasi" => "wasip1",
        "android" => "linux-android");
    let library = spelled!(target_env: "gnu" => "gnu", "musl" => "musl", "msvc" => "msvc");
    let abi = spelled!(target_abi: "eabi" => "eabi", "eabihf" => "eabihf");
    alloc::format!("{arch}-{rest}-{library}{abi}").parse().ok()
}

impl TryFrom<Triple> for Target {
    type Error = TargetError;

    fn try_from(mut triple: Triple) -> Result<Self, TargetError> {
        triple.check_spir()?;
        if let Some(version) = triple.dxil_version() {
            triple = triple.with_arch(&alloc::format!("dxilv{version}"))?;
            if triple.vendor_name().is_empty() {
                triple = triple.with_vendor("unknown")?;
            }
        }
        Ok(Self { model: DataModel::from_triple(&triple), triple, hardware: None })
    }
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let text = text.trim();
        Triple::from_profile(text).unwrap_or_else(|| text.parse())?.try_into()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.triple.fmt(f)
    }
}

/// Why a target is rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// The first part of the triple names no known architecture.
    #[error("unknown architecture `{0}`")]
    Architecture(String),
    /// The triple contains an invalid character.
    #[error("invalid character {0:?} in a triple; expected ASCII letters, digits, `_`, `.` or `-`")]
    Character(char),
    /// What follows the stage of a profile is no shader model.
    #[error(
        "a profile is STAGE_MAJOR_MINOR with a minor version from 0 to 9, or x for a library; \
         the lowest model for a {stage} shader is {lowest}"
    )]
    Profile {
        /// The profile's stage.
        stage: Stage,
        /// The lowest shader model that has the stage.
        lowest: Version,
    },
    /// The profile's shader model is older than its stage.
    #[error("the {stage} stage needs shader model {lowest} or later")]
    ModelTooLow {
        /// The profile's stage.
        stage: Stage,
        /// The lowest shader model that has the stage.
        lowest: Version,
    },
    /// A DXIL triple names no shader model.
    #[error("HLSL needs a shader model, as in `dxil-pc-shadermodel6.2-pixel`")]
    NoShaderModel,
    /// A DXIL triple names a shader model that no DXIL version goes with.
    #[error("unknown shader model {0}; the newest is 6.9")]
    UnknownShaderModel(Version),
    /// A triple for HLSL names no stage.
    #[error("HLSL needs a shader stage, such as `pixel` or `compute`, as the triple's last part")]
    NoStage,
    /// A logical SPIR-V triple names no Vulkan version, or one that has another SPIR-V.
    #[error("HLSL for SPIR-V needs `vulkan1.2` with `spirv1.5`, or `vulkan1.3` with `spirv1.6`")]
    Vulkan,
    /// HLSL was asked for on a target that runs no shaders.
    #[error("HLSL needs a profile such as `ps_6_2`, a `dxil` triple or a logical `spirv` triple")]
    NotForHlsl,
    /// A SPIR or physical SPIR-V triple names a system or an environment.
    #[error(
        "a SPIR or SPIR-V triple takes no system and no environment, \
         apart from `chipstar` and `spirv64-amd-amdhsa`"
    )]
    SpirSystem,
    /// A data model given to the builder fails this requirement.
    #[error("{0}")]
    DataModel(&'static str),
}

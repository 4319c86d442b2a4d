//! HLSL profiles, and the rules of DXIL, SPIR and SPIR-V triples.

use alloc::format;
use core::fmt;

use super::{Arch, Environment, Os, TargetError, Triple, Version};

/// How the systems and environments start that LLVM knows and that change no type. To Clang they
/// are not unknown, so they make a SPIR triple invalid.
const IGNORED_NAMES: &str = "amdpal bridgeos cheriotrtos code16 coreclr hermit itanium kfreebsd \
    liteos llvm lv2 macabi mesa3d mlibc nvcl opencl ps4 ps5 qurt rootsignature serenity simulator";

/// A stage of the graphics pipeline. It displays as LLVM names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `ps`.
    Pixel,
    /// `vs`.
    Vertex,
    /// `gs`.
    Geometry,
    /// `hs`.
    Hull,
    /// `ds`.
    Domain,
    /// `cs`.
    Compute,
    /// `lib`.
    Library,
    /// Ray tracing: generates rays.
    RayGeneration,
    /// Ray tracing: intersects a ray with a shape.
    Intersection,
    /// Ray tracing: runs on every hit.
    AnyHit,
    /// Ray tracing: runs on the closest hit.
    ClosestHit,
    /// Ray tracing: runs when nothing is hit.
    Miss,
    /// Ray tracing: called by another shader.
    Callable,
    /// `ms`.
    Mesh,
    /// `as`.
    Amplification,
}

impl Stage {
    /// Each stage, in the order of declaration, with its name.
    const NAMES: [(Self, &str); 15] = [
        (Self::Pixel, "pixel"),
        (Self::Vertex, "vertex"),
        (Self::Geometry, "geometry"),
        (Self::Hull, "hull"),
        (Self::Domain, "domain"),
        (Self::Compute, "compute"),
        (Self::Library, "library"),
        (Self::RayGeneration, "raygeneration"),
        (Self::Intersection, "intersection"),
        (Self::AnyHit, "anyhit"),
        (Self::ClosestHit, "closesthit"),
        (Self::Miss, "miss"),
        (Self::Callable, "callable"),
        (Self::Mesh, "mesh"),
        (Self::Amplification, "amplification"),
    ];

    /// The stages that a profile can name, each with its lowest shader model.
    const PROFILES: [(&str, Self, Version); 9] = [
        ("ps", Self::Pixel, Version::new(4, 0)),
        ("vs", Self::Vertex, Version::new(4, 0)),
        ("gs", Self::Geometry, Version::new(4, 0)),
        ("hs", Self::Hull, Version::new(4, 0)),
        ("ds", Self::Domain, Version::new(4, 0)),
        ("cs", Self::Compute, Version::new(4, 0)),
        ("lib", Self::Library, Version::new(6, 3)),
        ("ms", Self::Mesh, Version::new(6, 5)),
        ("as", Self::Amplification, Version::new(6, 5)),
    ];

    /// LLVM's name for the stage.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Triple {
    /// The DXIL triple of a profile such as `ps_6_2`; `None` if `text` starts with no stage.
    pub(super) fn from_profile(text: &str) -> Option<Result<Self, TargetError>> {
        let (prefix, model) = text.split_once('_')?;
        let &(_, stage, lowest) = Stage::PROFILES.iter().find(|entry| entry.0 == prefix)?;
        let model = match *model.as_bytes() {
            [major @ b'0'..=b'9', b'_', minor @ b'0'..=b'9'] => {
                Version::new(major - b'0', minor - b'0')
            }
            [major @ b'0'..=b'9', b'_', b'x'] if stage == Stage::Library => {
                Version::new(major - b'0', Version::OFFLINE_MINOR)
            }
            _ => return Some(Err(TargetError::Profile { stage, lowest })),
        };
        if model < lowest {
            return Some(Err(TargetError::ModelTooLow { stage, lowest }));
        }
        let dxil = Version::new(1, model.minor).min(Version::NEWEST_DXIL);
        let (arch, os) = (format!("dxilv{dxil}"), format!("shadermodel{model}"));
        Some(Self::new(&arch, "unknown", &os, stage.name()))
    }

    /// The shader stage, if the environment names one.
    pub fn stage(&self) -> Option<Stage> {
        match self.environment() {
            Environment::Shader(stage) => Some(stage),
            _ => None,
        }
    }

    /// The shader model, if the system names one. That of `lib_6_x` is 6.15.
    pub fn shader_model(&self) -> Option<Version> {
        self.os_version().filter(|_| self.os() == Os::ShaderModel)
    }

    /// The version of DXIL: the one written, or else the one that goes with the shader model.
    pub fn dxil_version(&self) -> Option<Version> {
        let implied = || match self.shader_model() {
            Some(Version { major: 6, minor }) => Version::new(1, minor).min(Version::NEWEST_DXIL),
            _ => Version::new(1, 0),
        };
        (self.arch() == Arch::Dxil)
            .then(|| Version::parse_suffix(self.arch_name()).unwrap_or_else(implied))
    }

    /// The version of SPIR-V, if the architecture is written with one.
    pub fn spirv_version(&self) -> Option<Version> {
        let is_written = self.arch().is_spir() && self.arch_name().contains('.');
        Version::parse_suffix(self.arch_name()).filter(|_| is_written)
    }

    /// Whether the triple implies HLSL: DXIL and logical SPIR-V do.
    pub fn is_shader(&self) -> bool {
        matches!(self.arch(), Arch::Dxil | Arch::SpirV)
    }

    /// Whether the device pass of CUDA or HIP can be compiled for the triple.
    pub(crate) fn is_device(&self) -> bool {
        matches!(self.arch(), Arch::Nvptx | Arch::Nvptx64 | Arch::AmdGcn)
            || self.arch().is_spir() && !self.is_shader()
    }

    /// Rejects a SPIR or physical SPIR-V triple that names a system or an environment.
    pub(super) fn check_spir(&self) -> Result<(), TargetError> {
        let is_ignored =
            |name: &str| IGNORED_NAMES.split(' ').any(|ignored| name.starts_with(ignored));
        let has_no_system = || {
            matches!(self.os(), Os::None | Os::ChipStar)
                && self.environment() == Environment::None
                && ![self.vendor_name(), self.os_name(), self.environment_name()]
                    .into_iter()
                    .any(is_ignored)
        };
        let is_valid = match (self.arch(), self.os()) {
            (Arch::SpirV64, Os::AmdHsa) => self.vendor_name() == "amd",
            (Arch::Spir | Arch::Spir64 | Arch::SpirV32 | Arch::SpirV64, _) => has_no_system(),
            _ => true,
        };
        if is_valid { Ok(()) } else { Err(TargetError::SpirSystem) }
    }

    /// Rejects a triple that HLSL cannot be compiled for.
    pub(crate) fn check_hlsl(&self) -> Result<(), TargetError> {
        match self.arch() {
            Arch::Dxil => {
                let model = self.shader_model().ok_or(TargetError::NoShaderModel)?;
                let is_too_new = model.minor > 9 && model.minor != Version::OFFLINE_MINOR;
                if model.major == 6 && is_too_new {
                    return Err(TargetError::UnknownShaderModel(model));
                }
            }
            Arch::SpirV => {
                let vulkan = (self.os() == Os::Vulkan)
                    .then(|| self.os_version().unwrap_or(Version::new(1, 2)));
                let spirv = match vulkan {
                    Some(Version { major: 1, minor: 2 }) => Version::new(1, 5),
                    Some(Version { major: 1, minor: 3 }) => Version::new(1, 6),
                    _ => return Err(TargetError::Vulkan),
                };
                if self.spirv_version().is_some_and(|written| written != spirv) {
                    return Err(TargetError::Vulkan);
                }
            }
            _ => return Err(TargetError::NotForHlsl),
        }
        self.stage().map(drop).ok_or(TargetError::NoStage)
    }
}

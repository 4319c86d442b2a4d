//! The architectures, systems and environments that the parts of a triple can name.

use super::Stage;

/// An architecture. Byte order and sub-architecture belong to the [`Triple`](super::Triple).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arch {
    /// 32-bit x86.
    X86,
    /// 64-bit x86.
    X86_64,
    /// 32-bit Arm, in either instruction set.
    Arm,
    /// 64-bit Arm.
    AArch64,
    /// 32-bit RISC-V.
    RiscV32,
    /// 64-bit RISC-V.
    RiscV64,
    /// 32-bit PowerPC.
    PowerPc,
    /// 64-bit PowerPC.
    PowerPc64,
    /// 32-bit MIPS.
    Mips,
    /// 64-bit MIPS.
    Mips64,
    /// 32-bit SPARC.
    Sparc,
    /// 64-bit SPARC.
    Sparc64,
    /// IBM Z.
    S390x,
    /// 32-bit LoongArch.
    LoongArch32,
    /// 64-bit LoongArch.
    LoongArch64,
    /// WebAssembly with 32-bit pointers.
    Wasm32,
    /// WebAssembly with 64-bit pointers.
    Wasm64,
    /// 8-bit AVR.
    Avr,
    /// TI's MSP430.
    Msp430,
    /// Qualcomm's Hexagon.
    Hexagon,
    /// Motorola's 68000 family.
    M68k,
    /// Xtensa, as in the ESP32.
    Xtensa,
    /// C-SKY.
    Csky,
    /// eBPF.
    Bpf,
    /// NVIDIA's PTX with 32-bit pointers.
    Nvptx,
    /// NVIDIA's PTX with 64-bit pointers.
    Nvptx64,
    /// AMD's GPUs.
    AmdGcn,
    /// SPIR with 32-bit pointers.
    Spir,
    /// SPIR with 64-bit pointers.
    Spir64,
    /// SPIR-V with 32-bit pointers.
    SpirV32,
    /// SPIR-V with 64-bit pointers.
    SpirV64,
    /// Logical SPIR-V, for Vulkan's shaders.
    SpirV,
    /// DirectX's shader language.
    Dxil,
    /// One that a user describes with [`Target::builder`](super::Target::builder).
    Custom,
}

impl Arch {
    /// Whether this is x86 of either width.
    pub const fn is_x86(self) -> bool {
        matches!(self, Self::X86 | Self::X86_64)
    }

    /// Whether this is RISC-V of either width.
    pub const fn is_riscv(self) -> bool {
        matches!(self, Self::RiscV32 | Self::RiscV64)
    }

    /// Whether this is PowerPC of either width.
    pub const fn is_powerpc(self) -> bool {
        matches!(self, Self::PowerPc | Self::PowerPc64)
    }

    /// Whether this is MIPS of either width.
    pub const fn is_mips(self) -> bool {
        matches!(self, Self::Mips | Self::Mips64)
    }

    /// Whether this is any form of SPIR or SPIR-V.
    pub const fn is_spir(self) -> bool {
        matches!(self, Self::Spir | Self::Spir64 | Self::SpirV32 | Self::SpirV64 | Self::SpirV)
    }

    pub(super) fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "i386" | "i486" | "i586" | "i686" | "i786" | "i886" | "i986" => Self::X86,
            "x86_64" | "x86_64h" | "amd64" => Self::X86_64,
            "aarch64" | "aarch64_be" | "aarch64_32" | "aarch64v8r" => Self::AArch64,
            "arm64" | "arm64e" | "arm64ec" | "arm64_32" => Self::AArch64,
            "powerpc" | "powerpcle" | "powerpcspe" | "ppc" | "ppc32" | "ppcle" => Self::PowerPc,
            "powerpc64" | "powerpc64le" | "ppc64" | "ppc64le" => Self::PowerPc64,
            "mips" | "mipsel" | "mipseb" | "mipsisa32r6" | "mipsisa32r6el" => Self::Mips,
            "mips64" | "mips64el" | "mipsisa64r6" | "mipsisa64r6el" => Self::Mips64,
            "sparc" | "sparcel" => Self::Sparc,
            "sparc64" | "sparcv9" => Self::Sparc64,
            "s390x" | "systemz" => Self::S390x,
            // GNU toolchains that serve both widths go by this, and `-march` chooses.
            "riscv" => Self::RiscV32,
            "loongarch32" => Self::LoongArch32,
            "loongarch64" => Self::LoongArch64,
            "wasm32" | "wasm32v1" => Self::Wasm32,
            "wasm64" => Self::Wasm64,
            "avr" => Self::Avr,
            "msp430" => Self::Msp430,
            "hexagon" => Self::Hexagon,
            "m68k" => Self::M68k,
            "xtensa" => Self::Xtensa,
            "csky" => Self::Csky,
            "bpf" | "bpfel" | "bpfeb" => Self::Bpf,
            "nvptx" => Self::Nvptx,
            "nvptx64" => Self::Nvptx64,
            "amdgcn" => Self::AmdGcn,
            "spir" => Self::Spir,
            "spir64" => Self::Spir64,
            "spirv" | "spirv1.5" | "spirv1.6" => Self::SpirV,
            _ => return Self::with_sub_architecture(name),
        })
    }

    fn with_sub_architecture(name: &str) -> Option<Self> {
        let is_versioned = |stem: &str, last_minor: u8| {
            name.strip_prefix(stem).is_some_and(|version| match version.as_bytes() {
                [b'v', b'1', b'.', minor] => (b'0'..=last_minor).contains(minor),
                other => other.is_empty(),
            })
        };
        // Rust's triples carry the extensions: `riscv32imac`, `riscv64gc`, `riscv64a23`.
        let is_riscv = |stem: &str| {
            name.strip_prefix(stem).is_some_and(|rest| {
                let is_letters = rest.bytes().all(|letter| b"iegmafdcbv".contains(&letter));
                matches!(rest, "" | "be" | "a23") || rest.starts_with(['i', 'e', 'g']) && is_letters
            })
        };
        [
            (super::ArmVersion::from_triple(name).is_some(), Self::Arm),
            (is_riscv("riscv32"), Self::RiscV32),
            (is_riscv("riscv64"), Self::RiscV64),
            (is_versioned("spirv32", b'6'), Self::SpirV32),
            (is_versioned("spirv64", b'6'), Self::SpirV64),
            (is_versioned("dxil", b'9'), Self::Dxil),
        ]
        .into_iter()
        .find_map(|(is_named, arch)| is_named.then_some(arch))
    }
}

/// An operating system, or a GPU's runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Os {
    /// Bare metal, or a system that keeps its architecture's defaults.
    None,
    /// Linux, Android included.
    Linux,
    /// macOS, also spelled `darwin`, and its DriverKit.
    MacOs,
    /// iOS.
    Ios,
    /// tvOS.
    TvOs,
    /// watchOS.
    WatchOs,
    /// visionOS.
    VisionOs,
    /// Windows. The environment tells MSVC from MinGW and Cygwin.
    Windows,
    /// UEFI firmware.
    Uefi,
    /// FreeBSD.
    FreeBsd,
    /// NetBSD.
    NetBsd,
    /// OpenBSD.
    OpenBsd,
    /// DragonFly BSD.
    DragonFly,
    /// Solaris and illumos.
    Solaris,
    /// Haiku.
    Haiku,
    /// Fuchsia.
    Fuchsia,
    /// GNU Hurd.
    Hurd,
    /// Managarm.
    Managarm,
    /// RTEMS.
    Rtems,
    /// Intel's ABI for microcontrollers, spelled `elfiamcu`.
    IaMcu,
    /// AIX.
    Aix,
    /// z/OS.
    Zos,
    /// The WebAssembly System Interface.
    Wasi,
    /// Emscripten.
    Emscripten,
    /// NVIDIA's CUDA.
    Cuda,
    /// AMD's HSA runtime.
    AmdHsa,
    /// chipStar, which runs HIP on SPIR-V.
    ChipStar,
    /// Vulkan.
    Vulkan,
    /// A shader model of DirectX.
    ShaderModel,
}

impl Os {
    /// What a name starts with; a version may follow.
    const PREFIXES: [(&str, Self); 37] = [
        ("linux", Self::Linux),
        ("darwin", Self::MacOs),
        ("macos", Self::MacOs),
        ("driverkit", Self::MacOs),
        ("ios", Self::Ios),
        ("tvos", Self::TvOs),
        ("watchos", Self::WatchOs),
        ("visionos", Self::VisionOs),
        ("xros", Self::VisionOs),
        ("windows", Self::Windows),
        ("win32", Self::Windows),
        ("mingw", Self::Windows),
        ("cygwin", Self::Windows),
        ("msys", Self::Windows),
        ("uefi", Self::Uefi),
        ("freebsd", Self::FreeBsd),
        ("netbsd", Self::NetBsd),
        ("openbsd", Self::OpenBsd),
        ("dragonfly", Self::DragonFly),
        ("solaris", Self::Solaris),
        ("illumos", Self::Solaris),
        ("haiku", Self::Haiku),
        ("fuchsia", Self::Fuchsia),
        ("hurd", Self::Hurd),
        ("managarm", Self::Managarm),
        ("rtems", Self::Rtems),
        ("elfiamcu", Self::IaMcu),
        ("aix", Self::Aix),
        ("zos", Self::Zos),
        ("wasi", Self::Wasi),
        ("emscripten", Self::Emscripten),
        ("cuda", Self::Cuda),
        ("amdhsa", Self::AmdHsa),
        ("chipstar", Self::ChipStar),
        ("vulkan", Self::Vulkan),
        ("shadermodel", Self::ShaderModel),
        ("none", Self::None),
    ];

    /// Whether this is one of Apple's systems.
    pub const fn is_apple(self) -> bool {
        matches!(self, Self::MacOs | Self::Ios | Self::TvOs | Self::WatchOs | Self::VisionOs)
    }

    pub(super) fn from_name(name: &str) -> Self {
        find_by_prefix(&Self::PREFIXES, name).unwrap_or(Self::None)
    }
}

/// A C library and its conventions, or a shader's stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Environment {
    /// None is named, or it has no effect on types.
    None,
    /// glibc or uClibc; on Windows, MinGW.
    Gnu,
    /// musl.
    Musl,
    /// Android's Bionic.
    Android,
    /// OpenHarmony.
    Ohos,
    /// Microsoft's runtime and compiler conventions.
    Msvc,
    /// Cygwin.
    Cygwin,
    /// The embedded ABI of Arm or PowerPC, usually with newlib.
    Eabi,
    /// A stage of the graphics pipeline.
    Shader(Stage),
}

impl Environment {
    /// What a name starts with; an ABI such as `eabihf` or a version may follow.
    const PREFIXES: [(&str, Self); 11] = [
        ("gnu", Self::Gnu),
        ("uclibc", Self::Gnu),
        ("musl", Self::Musl),
        ("android", Self::Android),
        ("ohos", Self::Ohos),
        ("msvc", Self::Msvc),
        ("cygnus", Self::Cygwin),
        ("eabi", Self::Eabi),
        ("newlibeabi", Self::Eabi),
        ("elf", Self::None),
        ("softfloat", Self::None),
    ];

    pub(super) fn from_name(name: &str) -> Option<Self> {
        find_by_prefix(&Self::PREFIXES, name).or_else(|| Stage::from_name(name).map(Self::Shader))
    }
}

fn find_by_prefix<T: Copy>(prefixes: &[(&str, T)], name: &str) -> Option<T> {
    prefixes.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|&(_, named)| named)
}

//! The compilers, targets, languages and flags that are compared.

use floatty::dialect::{Compiler, Language};

/// How many cases a dialect gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The pair matrix of `+`, a seeded sample of the other matrices, and nested expressions.
    Broad,
    /// The pair matrices of every operator, in full.
    Deep,
}

#[derive(Clone)]
pub struct Setting {
    pub compiler: Compiler,
    pub language: Language,
    pub target: &'static str,
    pub flags: Vec<&'static str>,
    pub depth: Depth,
    pub seed: u64,
}

const CLANG_TARGETS: &[&str] = &[
    "x86_64-linux-android",
    "x86_64-linux-gnux32",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-w64-mingw32",
    "x86_64-unknown-freebsd",
    "x86_64-unknown-fuchsia",
    "i686-linux-gnu -march=i686",
    "i686-linux-gnu -march=i686 -msse",
    "i686-linux-gnu -msse2",
    "i686-linux-android",
    "i686-w64-mingw32 -march=i686",
    "i686-pc-windows-msvc -msse2",
    "aarch64-linux-gnu",
    "aarch64-linux-android",
    "aarch64-unknown-freebsd",
    "arm64-apple-macosx",
    "aarch64-pc-windows-msvc",
    "armv7-linux-gnueabihf",
    "armv7-apple-ios",
    "arm-linux-gnueabi",
    "thumbv6m-none-eabi",
    "thumbv7em-none-eabihf",
    "thumbv8.1m.main-none-eabihf",
    "riscv32-unknown-elf",
    "riscv64-linux-gnu",
    "loongarch64-linux-gnu",
    "powerpc-linux-gnu",
    "powerpc64-linux-gnu",
    "powerpc64le-linux-gnu",
    "powerpc64le-linux-musl",
    "powerpc64-ibm-aix",
    "s390x-linux-gnu",
    "sparc-linux-gnu",
    "sparc64-linux-gnu",
    "mips-linux-gnu",
    "mips64-linux-gnuabi64",
    "m68k-linux-gnu",
    "hexagon-unknown-elf",
    "xtensa",
    "bpfel",
    "wasm32-unknown-wasi",
    "wasm32-unknown-emscripten",
    "wasm64-unknown-unknown",
    "nvptx64-nvidia-cuda",
    "amdgcn-amd-amdhsa",
    "spir64",
    "spirv64",
    "avr",
    "msp430",
];

const CLANG_FLAGS: &[&str] = &[
    "x86_64-linux-gnu -mlong-double-64",
    "x86_64-linux-gnu -mlong-double-128",
    "x86_64-linux-gnu -mavx512fp16",
    "x86_64-linux-gnu -mavx10.2",
    "x86_64-linux-gnu -fexcess-precision=16",
    "x86_64-linux-gnu -ffp-eval-method=double",
    "x86_64-linux-gnu -ffp-eval-method=extended",
    "x86_64-linux-gnu -Xclang -fnative-half-type",
    "x86_64-linux-gnu -cl-single-precision-constant",
    "x86_64-linux-gnu -flax-vector-conversions=none",
    "x86_64-linux-gnu -flax-vector-conversions=integer",
    "x86_64-linux-gnu -std=c89",
    "aarch64-linux-gnu -march=armv8.2-a+fp16+bf16",
    "riscv64-linux-gnu -march=rv64gc_zfh",
    "powerpc64le-linux-gnu -mfloat128",
    "powerpc64le-linux-gnu -mfloat128 -mabi=ieeelongdouble",
    "avr -mdouble=64",
];

const CLANG_CXX: &[&str] = &[
    "x86_64-linux-gnu -ffp-eval-method=double",
    "x86_64-pc-windows-msvc",
    "aarch64-linux-gnu",
    "thumbv7em-none-eabihf",
    "powerpc64le-linux-gnu -mfloat128",
    "wasm32-unknown-wasi",
    "avr",
];

/// For both C and C++.
const GCC_FLAGS: &[&str] = &[
    "x86_64-linux-gnu -mlong-double-64",
    "x86_64-linux-gnu -mlong-double-128",
    "x86_64-linux-gnu -mavx512fp16",
    "x86_64-linux-gnu -fexcess-precision=16",
    "x86_64-linux-gnu -fsingle-precision-constant",
    "x86_64-linux-gnu -flax-vector-conversions",
    "x86_64-linux-gnu -mfpmath=387",
    "x86_64-linux-gnu -m32 -march=i686",
    "x86_64-linux-gnu -m32 -msse2 -fexcess-precision=standard",
    "x86_64-linux-gnu -m32 -msse2 -mfpmath=sse",
];

/// Every setting. Each line is a target and its flags.
pub fn all() -> Vec<Setting> {
    use {Compiler::*, Depth::*, Language::*};
    let groups: &[(Compiler, Language, Depth, &[&str])] = &[
        (Clang, C, Deep, &["x86_64-linux-gnu -std=c23"]),
        (Clang, C, Broad, CLANG_TARGETS),
        (Clang, C, Broad, CLANG_FLAGS),
        (Clang, Cxx, Deep, &["x86_64-linux-gnu -std=c++23"]),
        (Clang, Cxx, Broad, CLANG_CXX),
        (Clang, OpenCl, Deep, &["spir64"]),
        (Clang, OpenCl, Broad, &["spir64 -cl-single-precision-constant", "spirv32 -cl-std=CL2.0"]),
        (
            Clang,
            OpenCl,
            Broad,
            &["spir -Xclang -cl-ext=-cl_khr_fp64", "spir -Xclang -cl-ext=-cl_khr_fp16"],
        ),
        (Clang, Hlsl, Deep, &["lib_6_3", "lib_6_3 -enable-16bit-types"]),
        (Clang, Hlsl, Broad, &["lib_6_3 -HV 2018", "lib_6_3 -HV 2021"]),
        (Gcc, C, Deep, &["x86_64-linux-gnu"]),
        (Gcc, C, Broad, GCC_FLAGS),
        (
            Gcc,
            C,
            Broad,
            &["x86_64-linux-gnu -m32 -march=i686 -std=c99", "x86_64-linux-gnu -std=c23"],
        ),
        (Gcc, Cxx, Deep, &["x86_64-linux-gnu -std=gnu++23"]),
        (Gcc, Cxx, Broad, GCC_FLAGS),
        (Gcc, Cxx, Broad, &["x86_64-linux-gnu -std=c++23"]),
    ];
    let settings = groups.iter().flat_map(|&(compiler, language, depth, lines)| {
        lines.iter().map(move |line| {
            let mut words = line.split(' ');
            let target = words.next().unwrap();
            let seed = line
                .bytes()
                .fold(language as u64, |seed, byte| seed.rotate_left(5) ^ u64::from(byte));
            Setting { compiler, language, target, flags: words.collect(), depth, seed }
        })
    });
    settings.collect()
}

impl Setting {
    pub fn compiler_name(&self) -> &'static str {
        match self.compiler {
            Compiler::Clang => "clang",
            Compiler::Gcc => "gcc",
            other => panic!("{other:?} is not tested"),
        }
    }

    /// The argument of `-x`.
    pub fn language_name(&self) -> &'static str {
        match self.language {
            Language::C => "c",
            Language::Cxx => "c++",
            Language::OpenCl => "cl",
            Language::Hlsl => "hlsl",
            other => panic!("{other:?} is not tested"),
        }
    }

    /// A name that can be a file's.
    pub fn name(&self) -> String {
        let flags = self.flags.concat().replace('=', "-");
        format!("{}-{}-{}{flags}", self.compiler_name(), self.language_name(), self.target)
    }

    pub fn is_shader(&self) -> bool {
        matches!(self.language, Language::OpenCl | Language::Hlsl)
    }
}

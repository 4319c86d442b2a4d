//! The macros that describe the operating system.

use super::Macros;
use crate::dialect::Feature;
use crate::target::{Arch, Environment, Os};

const MSVC: &str = "
    _MSC_VER=1933 _MSC_FULL_VER=193300000 _MSC_BUILD _MSC_EXTENSIONS _INTEGRAL_MAX_BITS=64
    _MSVC_EXECUTION_CHARACTER_SET=65001 _CRT_USE_BUILTIN_OFFSETOF __STDC_NO_THREADS__";

/// `__BLOCKS__` is left out, so that Apple's headers declare no blocks.
const APPLE: &str = "
    __APPLE__ __APPLE_CC__=6000 __MACH__ __STDC_NO_THREADS__ __strong= __unsafe_unretained=
    __weak=__attribute__((objc_gc(weak))) __nonnull=_Nonnull __nullable=_Nullable
    __null_unspecified=_Null_unspecified TARGET_OS_MAC TARGET_OS_DRIVERKIT=0 TARGET_OS_LINUX=0
    TARGET_OS_UEFI=0 TARGET_OS_UNIX=0 TARGET_OS_WIN32=0 TARGET_OS_WINDOWS=0";

impl Macros<'_> {
    pub(super) fn define_system(&mut self) {
        let triple = self.triple();
        let (os, arch) = (triple.os(), triple.arch());
        let (is_unix, definitions) = match os {
            Os::Linux => (true, ""),
            Os::FreeBsd => (true, "__STDC_MB_MIGHT_NEQ_WC__"),
            Os::NetBsd => (false, "__NetBSD__ __unix__"),
            Os::OpenBsd => (true, "__OpenBSD__ __STDC_NO_THREADS__"),
            Os::DragonFly => (true, "__DragonFly__ __STDC_NO_THREADS__"),
            Os::Solaris => {
                (true, "__SVR4 __svr4__ __EXTENSIONS__ _LARGEFILE_SOURCE _LARGEFILE64_SOURCE")
            }
            Os::Haiku => (true, "__HAIKU__"),
            Os::Hurd => (true, "__GNU__ __gnu_hurd__ __MACH__ __GLIBC__"),
            Os::Managarm => (true, "__managarm__"),
            Os::Aix => {
                (true, "_AIX _IBMR2 _POWER _LONG_LONG __STDC_NO_ATOMICS__ __STDC_NO_THREADS__")
            }
            Os::Emscripten => (true, "__EMSCRIPTEN__"),
            Os::Zos => (false, "__MVS__ _LONG_LONG"),
            Os::Fuchsia => (false, "__Fuchsia__"),
            Os::Rtems => (false, "__rtems__"),
            Os::IaMcu => (false, "__iamcu __iamcu__"),
            Os::Wasi => (false, "__wasi__"),
            Os::Uefi => (false, "__UEFI__"),
            _ => (triple.environment() == Environment::Cygwin, ""),
        };
        self.define_all(definitions);
        if is_unix {
            self.define_standard_variants("unix");
        }
        match os {
            Os::Linux => self.define_linux(),
            Os::Windows => self.define_windows(),
            Os::Emscripten => {
                self.define_all_if(self.dialect.options().threads, "__EMSCRIPTEN_PTHREADS__");
            }
            Os::Solaris => {
                self.define_standard_variants("sun");
                self.define_all_if(!self.is_gcc(), "_XOPEN_SOURCE=600");
            }
            Os::FreeBsd => self.define("__FreeBSD__", triple.os_version().map_or(8, |v| v.major)),
            _ if os.is_apple() => self.define_apple(),
            _ => {}
        }
        let is_elf = !os.is_apple()
            && !matches!(os, Os::Windows | Os::Uefi | Os::Aix | Os::Zos)
            && !matches!(arch, Arch::Wasm32 | Arch::Wasm64 | Arch::Dxil)
            && !matches!(arch, Arch::SpirV | Arch::SpirV32 | Arch::SpirV64);
        self.define_all_if(is_elf, "__ELF__");
        let has_underscore = os.is_apple() || os == Os::Windows && arch == Arch::X86;
        self.define("__USER_LABEL_PREFIX__", if has_underscore { "_" } else { "" });
    }

    fn define_linux(&mut self) {
        let triple = self.triple();
        self.define_standard_variants("linux");
        match triple.environment() {
            Environment::Android => {
                self.define_all("__ANDROID__");
                let level = triple.environment_name().trim_start_matches(char::is_alphabetic);
                if let Ok(level) = level.parse::<u32>() {
                    self.define("__ANDROID_MIN_SDK_VERSION__", level);
                    self.define_all("__ANDROID_API__=__ANDROID_MIN_SDK_VERSION__");
                }
            }
            Environment::Ohos => self.define_all("__OHOS__"),
            _ => self.define_all("__gnu_linux__"),
        }
    }

    fn define_windows(&mut self) {
        let triple = self.triple();
        let is_64_bit = self.dialect.pointer_layout().size == 8;
        if triple.environment() == Environment::Cygwin {
            self.define_all(if is_64_bit {
                "__CYGWIN__ __CYGWIN64__"
            } else {
                "__CYGWIN__ __CYGWIN32__"
            });
        } else {
            self.define_all(if is_64_bit { "_WIN32 _WIN64" } else { "_WIN32" });
        }
        if triple.environment() == Environment::Msvc {
            self.define_all(MSVC);
            self.define_all(if self.dialect.options().fast_math {
                "_M_FP_FAST"
            } else {
                "_M_FP_PRECISE"
            });
            return self.define_all(match triple.arch() {
                Arch::X86 if self.has_feature(Feature::Sse2) => "_M_IX86=600 _M_IX86_FP=2",
                Arch::X86 if self.has_feature(Feature::Sse) => "_M_IX86=600 _M_IX86_FP=1",
                Arch::X86 => "_M_IX86=600 _M_IX86_FP=0",
                Arch::X86_64 => "_M_X64=100 _M_AMD64=100",
                Arch::Arm => "_M_ARM=7 _M_ARM_NT _M_ARMT=_M_ARM _M_THUMB=_M_ARM",
                _ if triple.arch_name() == "arm64ec" => "_M_ARM64EC _M_X64=100 _M_AMD64=100",
                _ => "_M_ARM64",
            });
        }
        if triple.environment() == Environment::Gnu {
            self.define_all("__MINGW32__ __MSVCRT__");
            self.define_standard_variants("WIN32");
            self.define_standard_variants("WINNT");
            if is_64_bit {
                self.define_all("__MINGW64__");
                self.define_standard_variants("WIN64");
            }
        }
        self.define_all_if(triple.arch() == Arch::X86, "_X86_");
        self.define_all_if(is_64_bit, "__SEH__");
        self.define_microsoft_keywords();
    }

    /// MinGW and Cygwin spell MSVC's keywords as attributes.
    fn define_microsoft_keywords(&mut self) {
        if self.dialect.options().ms_extensions && !self.is_gcc() {
            return self.define_all("__declspec=__declspec");
        }
        self.define_all("__declspec(a)=__attribute__((a))");
        for convention in ["cdecl", "stdcall", "fastcall", "thiscall"] {
            for prefix in ["_", "__"] {
                let attribute = format_args!("__attribute__((__{convention}__))");
                self.define_joined(&[prefix, convention], attribute);
            }
        }
    }

    fn define_apple(&mut self) {
        let triple = self.triple();
        let (os, environment) = (triple.os(), triple.environment_name());
        let (is_simulator, is_catalyst) = (environment.starts_with("sim"), environment == "macabi");
        self.define_all(APPLE);
        let conditions = [
            ("OSX", os == Os::MacOs),
            ("IPHONE", os != Os::MacOs),
            ("IOS", os == Os::Ios),
            ("TV", os == Os::TvOs),
            ("WATCH", os == Os::WatchOs),
            ("VISION", os == Os::VisionOs),
            ("MACCATALYST", is_catalyst),
            ("SIMULATOR", is_simulator),
            ("EMBEDDED", os != Os::MacOs && !is_simulator && !is_catalyst),
        ];
        for (name, condition) in conditions {
            self.define_joined(&["TARGET_OS_", name], u8::from(condition));
        }
        let (major, minor) = triple.deployment_version();
        let version = u32::from(major) * 10_000 + u32::from(minor) * 100;
        let system = match os {
            Os::MacOs => "MAC_OS_X_",
            Os::TvOs => "TV_OS_",
            Os::WatchOs => "WATCH_OS_",
            Os::Ios => "IPHONE_OS_",
            _ => "VISION_OS_",
        };
        for system in [system, "OS_"] {
            self.define_joined(&["__ENVIRONMENT_", system, "VERSION_MIN_REQUIRED__"], version);
        }
    }
}

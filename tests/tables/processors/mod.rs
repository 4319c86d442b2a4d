//! Records Clang's processors and extensions, and the macros that each defines.

mod arm;
mod avr;
mod extensions;
mod query;
mod rust_source;

use std::collections::{BTreeMap, BTreeSet};

use self::extensions::Extensions;
use self::query::{Answer, get_macro_name};
use self::rust_source::{assert_source_current, format_static, join_words};

/// The prefixes of the macros that follow from types, on every architecture.
const TYPE_MACROS: &str = "__FLT __DBL __LDBL __BFLT __DECIMAL __FLOAT128 __LONG_DOUBLE __LONGDOUBLE \
    __SIZEOF __BIGGEST __GCC_ __CLANG_";

/// How a flag enables an extension.
#[derive(Clone, Copy, PartialEq)]
enum ExtensionSyntax {
    /// `-mname`.
    Switch,
    /// `+name` after `-march`, for the given names. The others select a floating-point unit.
    ArmSuffix(&'static str),
    /// `+name` after `-march`.
    AArch64Suffix,
    /// `_name` after `-march`.
    IsaString,
}

struct Architecture {
    name: &'static str,
    /// A processor is recorded on the first of these that accepts it.
    targets: &'static [&'static str],
    processor_option: &'static str,
    /// The processors that the driver accepts and the back end does not list.
    unlisted_processors: &'static str,
    syntax: ExtensionSyntax,
    /// Flags that enable few extensions. An extension is recorded on the first that it changes.
    baselines: &'static [&'static str],
    /// The prefixes of the macros that `src/c/predefined` derives from other properties.
    derived_macros: &'static str,
}

impl Architecture {
    fn is_recorded(&self, definition: &str) -> bool {
        let mut prefixes =
            [TYPE_MACROS, self.derived_macros].into_iter().flat_map(str::split_whitespace);
        !prefixes.any(|prefix| format!("{definition}=").starts_with(prefix))
    }

    /// The answer for each processor, with the index of its target.
    fn query_processors(&self) -> BTreeMap<String, (usize, Answer)> {
        let mut names = query::list_processors(self.targets[0]);
        names.extend(self.unlisted_processors.split_whitespace().map(String::from));
        match self.syntax {
            ExtensionSyntax::IsaString => {
                names.extend(query::list_extensions(self.targets[0], "Supported Profiles"))
            }
            ExtensionSyntax::ArmSuffix(_) | ExtensionSyntax::AArch64Suffix => {
                names.extend(arm::list_versions())
            }
            ExtensionSyntax::Switch => {}
        }
        let answers = names.into_iter().filter_map(|name| {
            let is_version = name.starts_with("armv") || name.starts_with("rv");
            let option = if is_version { "-march=" } else { self.processor_option };
            // Debian's Clang takes SSE2 from these processors.
            let has_sse2 = matches!(
                &*name,
                "pentium4" | "pentium4m" | "pentium-m" | "pentium_4" | "pentium_m"
            );
            let correction = if has_sse2 { "-msse2" } else { "" };
            let answer = self.targets.iter().enumerate().find_map(|(index, target)| {
                Some((index, Answer::query(&format!("{target} {option}{name} {correction}"))?))
            });
            Some((name, answer?))
        });
        answers.collect()
    }

    fn record(&self) {
        let extensions = Extensions::record(self);
        let processors = self.query_processors();
        self.write_feature_table(&extensions, &processors);
        self.write_macro_table(&extensions, &processors);
    }

    fn write_feature_table(
        &self,
        extensions: &Extensions,
        processors: &BTreeMap<String, (usize, Answer)>,
    ) {
        let dependencies = extensions
            .by_name
            .keys()
            .map(|name| (name, extensions.format_minimal_list(&extensions.find_implied(name))));
        let enabled = processors.iter().map(|(name, (_, answer))| {
            (name, extensions.format_minimal_list(&extensions.find_enabled(answer)))
        });
        let mut items =
            format_static("EXTENSIONS", dependencies) + &format_static("PROCESSORS", enabled);
        let answers = Vec::from_iter(processors.iter().map(|(name, (_, answer))| (name, answer)));
        match self.syntax {
            ExtensionSyntax::ArmSuffix(_) => items += &arm::format_arm_items(&answers),
            ExtensionSyntax::AArch64Suffix => items += &arm::format_aarch64_items(&answers),
            _ => {}
        }
        assert_source_current(&format!("src/dialect/processor/tables/{}.rs", self.name), &items);
    }

    fn write_macro_table(
        &self,
        extensions: &Extensions,
        processors: &BTreeMap<String, (usize, Answer)>,
    ) {
        let own = extensions
            .by_name
            .keys()
            .map(|name| (name, join_words(extensions.list_own_definitions(name))));
        // What an extension defines anywhere follows from the extension, and never from a processor.
        let all_extensions = extensions.by_name.keys().map(String::as_str).collect();
        let extension_definitions = extensions.list_definitions(&all_extensions);
        let extension_macros =
            BTreeSet::from_iter(extension_definitions.iter().map(|d| get_macro_name(d)));
        let common = Vec::from_iter((0..self.targets.len()).map(|target| {
            let answers = processors.values().filter(|row| row.0 == target);
            answers.map(|row| row.1.list_definitions()).reduce(|a, b| &a & &b).unwrap_or_default()
        }));
        let specific = processors.iter().map(|(name, (target, answer))| {
            let mut definitions = &answer.list_definitions() - &common[*target];
            definitions.retain(|definition| {
                self.is_recorded(definition)
                    && !extension_macros.contains(get_macro_name(definition))
                    && !matches!(
                        self.syntax,
                        ExtensionSyntax::ArmSuffix(_) | ExtensionSyntax::IsaString
                    )
            });
            (name, join_words(definitions))
        });
        let has_macros = |row: &(&String, String)| !row.1.is_empty();
        let items = format_static("EXTENSIONS", own.filter(has_macros))
            + &format_static("PROCESSORS", specific.filter(has_macros));
        assert_source_current(&format!("src/c/predefined/tables/{}.rs", self.name), &items);
    }
}

macro_rules! architectures {
    ($($name:ident { $($field:ident: $value:expr,)* })*) => {$(
        #[test]
        #[ignore = "needs Clang 22"]
        fn $name() {
            Architecture { name: stringify!($name), $($field: $value,)* }.record();
        }
    )*};
}

architectures! {
    x86 {
        targets: &["--target=x86_64", "--target=i386"],
        processor_option: "-march=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=x86_64 -mno-sse -mno-sse2 -mno-mmx -mno-fxsr -mno-popcnt -mno-crc32 -mno-xsave"],
        derived_macros: "__SSE_MATH __SSE2_MATH __iamcu __i386 i386 __ILP32 _ILP32",
    }
    aarch64 {
        targets: &["--target=aarch64"],
        processor_option: "-mcpu=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::AArch64Suffix,
        baselines: &["--target=aarch64 -march=armv8-a+nofp"],
        derived_macros: "__ARM_ARCH __ARM_BF16 __ARM_FEATURE_BF16 __ARM_FEATURE_FP16_SCALAR
            __ARM_FEATURE_FP16_VECTOR __ARM_FEATURE_CRYPTO __ARM_FEATURE_SVE_BF16
            __ARM_FEATURE_SVE_MATMUL_INT8",
    }
    arm32 {
        targets: &["--target=arm-none-eabihf"],
        processor_option: "-mcpu=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::ArmSuffix("aes crc dotprod i8mm idiv pacbti sha2"),
        baselines: &[
            "--target=arm-none-eabihf -march=armv8.2-a+nocrc+nocrypto",
            "--target=arm-none-eabihf -march=armv7-a",
            "--target=arm-none-eabihf -march=armv8.1-m.main",
        ],
        derived_macros: "__ARM_FEATURE_CRYPTO",
    }
    riscv {
        targets: &["--target=riscv64", "--target=riscv32"],
        processor_option: "-mcpu=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::IsaString,
        baselines: &[
            "--target=riscv64 -march=rv64i",
            "--target=riscv32 -march=rv32i",
            "--target=riscv64 -march=rv64i_zve32x",
            "--target=riscv64 -march=rv64i_zve64x",
        ],
        derived_macros: "__riscv_float_abi __riscv_abi __riscv_64e __riscv_flen __riscv_v_ __riscv_compressed",
    }
    powerpc {
        targets: &["--target=powerpc"],
        processor_option: "-mcpu=",
        unlisted_processors: "630 8548 power3 power4 power5 power5x power6 power6x power7 power8 power9
            power10 power11 powerpc powerpc64 powerpc64le",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=powerpc -mcpu=ppc", "--target=powerpc64le -mcpu=pwr10 -mno-mma"],
        derived_macros: "_SOFT_ __NO_FPRS __PCREL",
    }
    wasm {
        targets: &["--target=wasm32"],
        processor_option: "-mcpu=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=wasm32 -mcpu=mvp"],
        derived_macros: "",
    }
    loongarch {
        targets: &["--target=loongarch64", "--target=loongarch32"],
        processor_option: "-march=",
        unlisted_processors: "la64v1.0 la64v1.1 la32v1.0 la32rv1.0",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=loongarch64 -march=loongarch64"],
        derived_macros: "__loongarch_arch __loongarch_tune __loongarch_simd __loongarch_frlen
            __loongarch_soft",
    }
    mips {
        targets: &["--target=mips64", "--target=mips"],
        processor_option: "-march=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=mips"],
        derived_macros: "__mips_soft __mips_fpr _MIPS_FPSET _MIPS_SPFPSET __mips_abicalls",
    }
    s390x {
        targets: &["--target=s390x"],
        processor_option: "-march=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=s390x -march=z10"],
        derived_macros: "",
    }
    hexagon {
        targets: &["--target=hexagon"],
        processor_option: "-mcpu=",
        unlisted_processors: "",
        syntax: ExtensionSyntax::Switch,
        baselines: &["--target=hexagon", "--target=hexagon -mhvx"],
        derived_macros: "__HVX_ARCH __HVX_LENGTH",
    }
}

//! Records the names, types and values that Clang's intrinsic headers declare.

mod ast;
mod header;
mod macros;
mod parameters;
mod table;

use self::header::Header;
use crate::{generated, support};

/// Headers that are recorded together, with flags that enable as much of them as possible.
#[derive(Clone, Copy)]
struct HeaderGroup {
    name: &'static str,
    flags: &'static str,
    /// Each header comes after those that it includes.
    headers: &'static str,
    /// The prefixes of the builtins that programs call directly.
    builtin_prefixes: &'static [&'static str],
}

impl HeaderGroup {
    fn run_clang(self, action: &[&str], source: &str) -> support::Run {
        let mut command = support::clang();
        command.args(self.flags.split(' ')).args(action);
        command.args(["-xc", "-ffreestanding", "-w", "-ferror-limit=0", "-fno-spell-checking"]);
        support::run(command.args(["-fno-caret-diagnostics", "-"]), source)
    }

    fn record(self) {
        let mut headers = Vec::new();
        for name in self.headers.split_whitespace() {
            headers.push(Header::record(self, name, &headers));
        }
        let (declarations, functions) = table::format_tables(&headers);
        let stem = format!("src/c/headers/intrinsics/tables/{}", self.name);
        generated::assert_current(&format!("{stem}.headers"), &declarations);
        generated::assert_current(&format!("{stem}.functions"), &functions);
    }
}

macro_rules! header_groups {
    ($($name:ident: $flags:literal, $headers:literal, $prefixes:expr;)*) => {$(
        #[test]
        #[ignore = "needs Clang 22"]
        fn $name() {
            let name = stringify!($name);
            HeaderGroup { name, flags: $flags, headers: $headers, builtin_prefixes: &$prefixes }
                .record();
        }
    )*};
}

header_groups! {
    x86: "--target=x86_64-linux-gnu -march=diamondrapids",
        "cpuid mmintrin xmmintrin emmintrin pmmintrin tmmintrin popcntintrin crc32intrin smmintrin
         nmmintrin wmmintrin ammintrin mm3dnow x86gprintrin immintrin x86intrin", [];
    aarch64: "--target=aarch64-linux-gnu -march=armv9.4-a+crypto+fp16+memtag+ls64+rng",
        "arm_acle arm_bf16 arm_fp16 arm_neon", [];
    arm: "--target=arm-none-eabihf -march=armv8.6-a+crypto+fp16",
        "arm_acle arm_bf16 arm_fp16 arm_neon", [];
    cortex_m: "--target=arm-none-eabihf -march=armv8.1-m.main+mve.fp+fp.dp+cdecp0 -mcmse",
        "arm_cmse arm_mve arm_cde", [];
    powerpc: "--target=powerpc64le-linux-gnu -mcpu=pwr10",
        "altivec", ["__builtin_altivec_", "__builtin_vsx_"];
    wasm: "--target=wasm32 -mcpu=bleeding-edge", "wasm_simd128", ["__builtin_wasm_"];
    loongarch: "--target=loongarch64-linux-gnu -mlasx", "lsxintrin lasxintrin", [];
    mips: "--target=mips-linux-gnu -march=mips32r5 -mfp64 -mmsa", "msa", ["__builtin_msa_"];
}

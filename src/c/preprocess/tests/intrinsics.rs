//! The intrinsic headers.

use std::fs;
use std::path::Path;

use crate::c::preprocess::Setup;
use crate::dialect::{Compiler, Dialect};

use super::headers::{find_problems, include_directives, preprocess};
use super::support;

/// The headers of one recorded table, and a target that has them.
struct Case {
    table: &'static str,
    target: &'static str,
    flag: &'static str,
    headers: &'static str,
    variables: &'static str,
    /// Separated by semicolons.
    calls: &'static str,
}

const CASES: [Case; 8] = [
    Case {
        table: "cortex_m",
        target: "thumbv8.1m.main-none-eabihf",
        flag: "-mcpu=cortex-m55",
        headers: "arm_mve arm_cmse",
        variables: "float16x8_t h; float32x4_t f; int16x8_t s; uint32_t n; const int8_t *bytes;",
        calls: "vaddq(h, 1.0f); vmulq_x(s, 3, vctp16q(n)); vfmaq_m_n_f32(f, f, 2, 1);
            vgetq_lane(f, 0); vmlaldavaq(0, s, s); vmovlbq(s); vidupq_u8(&n, 1); vidupq_u32(0U, 1);
            vldrbq_gather_offset(bytes, vreinterpretq_u16(f)); vcvtq(s); asrl(1, 2); sqrshr(1, 2);
            vld2q(bytes).val[1]; cmse_TT(&n).value; cmse_check_address_range(&n, 4, CMSE_MPU_READ)",
    },
    Case {
        table: "aarch64",
        target: "aarch64-linux-gnu",
        flag: "-march=armv8.6-a+crypto+fp16",
        headers: "arm_neon arm_fp16 arm_acle",
        variables: "float32x4_t f; int16x8_t s; bfloat16x8_t b; float *p;",
        calls: "vcmlaq_rot90_f32(f, f, f); vmuls_laneq_f32(1, f, 3); vmull_high_laneq_s16(s, s, 7);
            vpmaxs_f32(vget_low_f32(f)); vbfdotq_f32(f, b, vcvtq_low_bf16_f32(f)); vrnd32zq_f32(f);
            vreinterpretq_u64_p128(vmull_p64(1, 2)); vld3q_lane_f32(p, vld3q_f32(p), 1);
            vcvth_n_s32_f16(1, 2); __crc32d(1, 2); __arm_rsr64(\"fpcr\"); __atomic_exchange_n(&p, p, 0)",
    },
    Case {
        table: "arm",
        target: "armv7a-none-eabihf",
        flag: "-mfpu=neon-vfpv4",
        headers: "arm_neon arm_acle",
        variables: "float32x4_t f; poly8x8_t p;",
        calls: "vgetq_lane_f32(vfmaq_f32(f, f, f), 1); vget_lane_p8(p, 1); vcvt_n_s32_f32(vget_low_f32(f), 1);
            __smlald(1, 2, 3); __usat(1, 8)",
    },
    Case {
        table: "powerpc",
        target: "powerpc64le-linux-gnu",
        flag: "-mcpu=pwr9",
        headers: "altivec",
        variables: "const vector float f = {1}; vector bool int m; vector pixel p; short *s;",
        calls: "vec_and(m, vec_madd(f, f, vec_splats(1.0f))); vec_extract(f, 0); vec_xl_len(s, 8);
            vec_extract_exp(f); vec_extract_fp32_from_shorth(vec_pack_to_short_fp32(f, f));
            __builtin_vsx_xvcvsxwdp(__builtin_vsx_xvcvdpsxws(vec_doubleh(f))); vec_cmpgt(f, f);
            vec_mule(vec_ld(0, s), vec_splat_s16(1)); vec_ctf(vec_cts(f, 0), 1);
            vec_xxpermdi(vec_doubleh(f), vec_doubleh(f), 2)",
    },
    Case {
        table: "wasm",
        target: "wasm32-wasip1",
        flag: "-mrelaxed-simd",
        headers: "wasm_simd128",
        variables: "v128_t v;",
        calls: "wasm_f32x4_add(v, wasm_f32x4_make(1, 2, 3, 4)); wasm_v32x4_shuffle(v, v, 0, 1, 4, 5);
            wasm_f64x2_extract_lane(v, 1); wasm_v128_any_true(wasm_f32x4_relaxed_madd(v, v, v))",
    },
    Case {
        table: "x86",
        target: "x86_64-linux-gnu",
        flag: "-march=sapphirerapids",
        headers: "x86intrin cpuid",
        variables: "__m128i x; __m256i y; __m512i z; float *p; __m512 f; unsigned n;",
        calls: "_mm256_i64gather_ps(p, y, 4); _mm512_i64gather_ps(z, p, 4); _mm256_cvtepi16_epi8(y);
            _rotl(_castf32_u32(*p), 1); _mm256_cmpeq_epi8_mask(y, y); _mm256_maskz_loadu_ps(3, p);
            _kortestz_mask32_u8(1, 2); _mm512_reduce_add_ph(_mm512_loadu_ph(p)); _rdtsc();
            _mm512_cvtneps_pbh(f); _mm512_getmant_ps(f, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_nan);
            _mm512_cvt_roundps_epi32(f, _MM_FROUND_NO_EXC); _mm_extract_epi64(x, 1);
            _mm512_shuffle_epi32(z, _MM_SHUFFLE(0, 1, 2, 3)); _MM_GET_ROUNDING_MODE();
            _MM_ROUND_UP; __get_cpuid(bit_AVX2, &n, &n, &n, &n); (&_mm_cvtsd_f64)(_mm_set_sd(1));
            (char (*)[_MM_PERM_BADC + _Alignof(__m512) + _Alignof(__m256i_u)])0",
    },
    Case {
        table: "loongarch",
        target: "loongarch64-linux-gnu",
        flag: "-mlasx",
        headers: "lasxintrin",
        variables: "__m128 f; __m256i y; float *p;",
        calls: "__lsx_vfcvtl_d_s(f); __lsx_vld(p, 0); __lasx_xvpickve2gr_du(y, 1)",
    },
    Case {
        table: "mips",
        target: "mips64-linux-gnuabi64",
        flag: "-mmsa",
        headers: "msa",
        variables: "v4f32 f;",
        calls: "__msa_fexupl_d(f); __msa_copy_s_d(__msa_fill_d(1), 0)",
    },
];

impl Case {
    /// A function with the variables, and on a line each the result of `format_call` for each call.
    fn build_source(&self, mut format_call: impl FnMut(&str) -> String) -> String {
        let lines = self.calls.split(';').map(|call| format_call(call.trim()) + ";\n");
        let (includes, lines) = (include_directives(self.headers), String::from_iter(lines));
        format!("{includes}void uses(void) {{ {}\n{lines}}}\n", self.variables)
    }

    /// The type of each call, a line each, from the error that Clang reports for assigning it to a structure.
    fn ask_clang(&self) -> String {
        let flags = ["-fsyntax-only", "-ffreestanding", "-ferror-limit=0", "-xc", "-"];
        let source =
            self.build_source(|call| format!("{{ struct probe {{}} probe; probe = {call}; }}"));
        let mut clang = support::clang();
        let run = support::run(clang.args(["-target", self.target, self.flag]).args(flags), source);
        let errors = run.stderr.lines().filter(|line| line.contains(" error: "));
        let types = errors.map(|error| {
            let (_, ty) = error.split_once("from incompatible type '").expect(error);
            format!("{}\n", ty.split('\'').next().unwrap())
        });
        types.collect()
    }

    fn find_problems(&self, compiler: Compiler, source: &str) -> Vec<String> {
        let flags = [self.flag.to_owned(), "-nostdinc".into()];
        let builder = Dialect::builder(self.target.parse().unwrap()).compiler(compiler);
        let dialect = builder.flags(&flags).build().unwrap();
        let setup = Setup::new(&dialect, &flags, Path::new("")).unwrap();
        match compiler {
            Compiler::Gcc => find_problems(&dialect, &setup, source),
            // Preprocessed text also shows the errors that a system header would suppress.
            _ => find_problems(&dialect, &Setup::bare(&dialect), &preprocess(&setup, source)),
        }
    }
}

#[test]
fn intrinsic_types_match_clang() {
    let recording = support::recording("preprocess/intrinsics.txt", || {
        CASES.iter().map(Case::ask_clang).collect()
    });
    let mut clang_types = recording.lines();
    for case in CASES {
        let source = case.build_source(|call| {
            let ty = clang_types.next().expect("the recording is stale");
            format!("_Static_assert(_Generic({call}, {ty}: 1), \"\")")
        });
        assert_eq!(case.find_problems(Compiler::Clang, &source), [""; 0], "{}", case.table);
    }
    assert_eq!(clang_types.next(), None, "the recording is stale");
}

/// GCC has no lax vector conversions, and its `uint32_t` on Arm is `unsigned long`.
#[test]
fn intrinsic_calls_are_valid_for_gcc() {
    for case in CASES.iter().filter(|case| matches!(case.table, "cortex_m" | "arm" | "x86")) {
        let source = case.build_source(str::to_owned);
        assert_eq!(case.find_problems(Compiler::Gcc, &source), [""; 0], "{}", case.table);
    }
}

#[test]
fn every_recorded_function_is_declared() {
    for case in CASES {
        let read_table = |extension| {
            let path = format!("src/c/headers/intrinsics/tables/{}.{extension}", case.table);
            fs::read_to_string(support::repository(&path)).unwrap()
        };
        let (headers, functions) = (read_table("headers"), read_table("functions"));
        let stems = headers.lines().filter_map(|row| row.strip_prefix("header "));
        let includes = String::from_iter(stems.map(include_directives));
        let names = functions.lines().skip(1).filter_map(|row| row.split(' ').next());
        let uses = String::from_iter(names.map(|name| format!("{name};\n")));
        let source = format!("{includes}void uses(void) {{ {uses} undeclared; }}");
        let problems = case.find_problems(Compiler::Clang, &source);
        assert!(matches!(&*problems, [only] if only.contains("`undeclared`")), "{problems:?}");
    }
}

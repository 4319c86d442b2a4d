//! Vendor compilers for Arm. The expected values come from the vendors' manuals.

use serde_json::json;

use crate::harness::*;

#[test]
fn options_select_the_processor_and_its_floating_point_unit() {
    const NONE: u8 = 0;
    const SINGLE: u8 = 4;
    const DOUBLE: u8 = 12;
    for (command, architecture, unit) in [
        ("tiarmclang", 7, SINGLE),
        ("tiarmclang -mcpu=cortex-m0plus", 6, NONE),
        ("starm-clang -mcpu=cortex-m7 -mfloat-abi=hard", 7, DOUBLE),
        ("armclang --target=arm-arm-none-eabi -mcpu=cortex-m33", 8, SINGLE),
        ("xc32-gcc -mprocessor=ATSAME54P20A", 7, SINGLE),
        ("xc32-gcc -mprocessor=ATSAMV71Q21B", 7, DOUBLE),
        ("xc32-gcc -mprocessor=ATSAMD21G18A", 6, NONE),
        ("iccarm --cpu=Cortex-M4 --fpu=VFPv4_sp", 7, SINGLE),
        ("iccarm --cpu Cortex-M4 --fpu None", 7, NONE),
        ("iccarm --cpu Cortex-M4F", 7, SINGLE),
        (
            "iccarm --cpu=Cortex-M7 --fpu=VFPv5_d16 -e --endian=little -Ohz --dlib_config full",
            7,
            DOUBLE,
        ),
        ("iccarm.exe --cpu=Cortex-M0+", 6, NONE),
        ("armcc --cpu=Cortex-M4.fp.sp --apcs=interwork --split_sections", 7, SINGLE),
        ("armcc --cpu Cortex-M4", 7, NONE),
        ("armcc --cpu=Cortex-M7.fp.sp", 7, SINGLE),
        ("armcc --cpu=Cortex-M7.fp.dp", 7, DOUBLE),
        ("armcc --cpu=7E-M --fpu=FPv4-SP", 7, SINGLE),
        ("armcl -mv7M4 --code_state=16 --float_support=FPv4SPD16 -me", 7, SINGLE),
    ] {
        let probe =
            make_probe(&format!("__ARM_ARCH == {architecture} && (__ARM_FP & 12) == {unit}"));
        assert_eq!(check_with_model(&make_project(&probe, command)), PROBE_FINDING, "{command}");
    }
}

#[test]
fn preprocessor_options_and_identity_macros_are_applied() {
    for (command, identity) in [
        ("iccarm --cpu=Cortex-M4 -D X=2 -I include --preinclude first.h", "__ICCARM__"),
        ("iccarm --cpu=Cortex-M4 -f options.txt", "__IAR_SYSTEMS_ICC__"),
        ("armcc --cpu=Cortex-M4 --via options.txt", "__CC_ARM && __ARMCC_VERSION < 6000000"),
        ("armcl -mv7M4 --define=X=2 --include_path=include --preinclude=first.h", "__TI_ARM__"),
    ] {
        let probe =
            make_probe(&format!("X == 2 && FIRST && {identity} && !__GNUC__ && !__clang__"));
        let project = make_project(&probe, command);
        project.write("include/first.h", "#define FIRST 1");
        project.write("options.txt", "-DX=2\r\n-Iinclude\r\n--preinclude=first.h\r\n");
        assert_eq!(check_with_model(&project), PROBE_FINDING, "{command}");
    }
}

#[test]
fn software_double_is_reported_for_the_vendors_target() {
    let source =
        "float scale(float x) { return x * 0.1; }\nfloat square(float x) { return x * x; }\n";
    let project = make_project(source, "iccarm --cpu=Cortex-M4 --fpu=VFPv4_sp");
    let run = check_without_warnings(&project, "--select soft-double");
    assert!(run.locations().iter().all(|location| location == "a.c:1 soft-double"));
    assert_eq!(run.findings[0]["targets"], json!(["arm-none-eabi"]));
}

#[test]
fn extended_keywords_are_read() {
    let iar = "__no_init volatile float level @ 0x20000000 + 4;\n\
        __root const float gain @ \".config\" = 2.0f;\n\
        __packed struct frame { char kind; __packed float value; };\n\
        __weak __irq __arm void handler(void) @ \"FAST\" { __no_operation(); }\n\
        __ramfunc int hot(__packed struct frame *f) { return f->value > 36.6; }\n";
    let armcc = "__asm void enter(void) { PRESERVE8\n ldr r0, =0xE000ED08 ; it's the VTOR\n mov r1, #0\n }\n\
        static __inline __asm unsigned swap(unsigned v) { rev16 r0, r0 } __align(8) __int64 stack[4];\n\
        __svc(1) int call(int); __weak __irq void handler(void) { __asm { MOV r0, #1 } __nop(); }\n\
        __forceinline int hot(__packed float *v) { return __sqrtf(*v) > 36.6; }\n";
    for (command, source, line) in [("iccarm", iar, 5), ("armcc --c99", armcc, 7)] {
        let project = make_project(source, &format!("{command} --cpu=Cortex-M4"));
        assert_eq!(check_with_model(&project), [format!("a.c:{line} double-promotion")]);
    }
}

#[test]
fn intrinsic_headers_exist_only_for_their_vendors() {
    for (command, header, call) in [
        ("iccarm --cpu=Cortex-M4", "intrinsics.h", "__VSQRT_F32(v)"),
        ("armclang --target=arm-arm-none-eabi", "arm_compat.h", "(__enable_irq(), v)"),
    ] {
        let source = format!("#include <{header}>\nint hot(float v) {{ return {call} > 36.6; }}\n");
        assert_eq!(check_with_model(&make_project(&source, command)), PROBE_FINDING);
        assert_eq!(check_with_model(&make_project(&source, "clang"))[0], "a.c:1 unchecked");
    }
}

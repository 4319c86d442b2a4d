//! The library's interface: triples, builders, drivers and bad input.

use floatty::c::predefined;
use floatty::dialect::{Compiler, Dialect, DialectError, Driver, Language, Warning};
use floatty::format::Format;
use floatty::target::{Arch, DataModel, FloatLayout, Layout, Target, TargetError, Triple, Version};
use floatty::types::{Integer, Real};

fn dialect(triple: &str, compiler: Compiler, flags: &str) -> Result<Dialect, DialectError> {
    Dialect::builder(triple.parse().unwrap()).compiler(compiler).flags(flags.split(' ')).build()
}

#[test]
fn unknown_architecture_is_named_in_error() {
    for name in
        ["z80", "armv99", "armature", "riscv128", "riscv32x", "spirv64v2.0", "x86", "linux", ""]
    {
        let result = format!("{name}-unknown-linux-gnu").parse::<Target>();
        assert_eq!(result, Err(TargetError::Architecture(name.into())));
    }
}

#[test]
fn each_part_of_a_triple_can_be_replaced() -> Result<(), TargetError> {
    let pixel: Triple = "dxilv1.2-unknown-shadermodel6.2-pixel".parse()?;
    let mesh = pixel.with_arch("dxil")?.with_vendor("pc")?.with_os("shadermodel6.5")?;
    let mesh = Target::try_from(mesh.with_environment("mesh")?)?;
    assert_eq!(mesh.to_string(), "dxilv1.5-pc-shadermodel6.5-mesh");
    let spirv: Triple = "spirv64v1.4".parse()?;
    assert_eq!(spirv.with_vendor("intel")?.spirv_version(), Some(Version::new(1, 4)));
    Ok(())
}

#[test]
fn the_dxil_version_follows_the_model_unless_it_is_written() {
    let cases = [
        ("ps_5_1", 1),
        ("lib_6_x", 9),
        ("dxil-pc-shadermodel5.1-pixel", 0),
        ("dxil-pc-shadermodel6.7-pixel", 7),
        ("dxilv1.0-pc-shadermodel6.5-vertex", 0),
    ];
    for (name, minor) in cases {
        let target: Target = name.parse().unwrap();
        assert_eq!(target.triple().dxil_version(), Some(Version::new(1, minor)), "{name}");
    }
}

#[test]
fn a_program_name_gives_the_target_and_the_compiler() {
    let cases = [
        ("arm-none-eabi-gcc-12.2.1", "arm-none-eabi", Some(Compiler::Gcc)),
        ("/usr/bin/avr-gcc", "avr", Some(Compiler::Gcc)),
        (r"C:\llvm\x86_64-w64-mingw32-clang.EXE", "x86_64-w64-mingw32", Some(Compiler::Clang)),
        ("x86_64-w64-mingw32-g++-posix", "x86_64-w64-mingw32", Some(Compiler::Gcc)),
        ("aarch64-linux-android34-clang++", "aarch64-linux-android34", Some(Compiler::Clang)),
        ("riscv32-esp-elf-cc", "riscv32-esp-elf", None),
        ("clang-22", "", Some(Compiler::Clang)),
        ("musl-gcc", "", Some(Compiler::Gcc)),
        ("cc", "", None),
    ];
    for (program, triple, compiler) in cases {
        let driver = Driver::from_program(program);
        assert_eq!((driver.target, driver.compiler), (triple.parse().ok(), compiler));
    }
}

#[test]
fn unknown_processor_emits_one_warning_and_keeps_default() {
    for flag in ["-mcpu=cortex-m9000", "-march=armv77", "-mfpu=abacus"] {
        let c = dialect("thumbv7em-none-eabihf", Compiler::Clang, flag).unwrap();
        assert_eq!(c.warnings(), [Warning::UnknownProcessor(flag.into())]);
        assert!(c.computes_in_hardware(Format::Float) && !c.computes_in_hardware(Format::Double));
    }
}

/// The answers are those of `__ARM_FP` under `arm-none-eabi-gcc` 12.
#[test]
fn gcc_takes_arms_unit_from_the_processor_or_from_extensions() {
    let cases = [
        ("-mcpu=cortex-m4", false, false),
        ("-mcpu=cortex-m4 -mfloat-abi=hard", true, false),
        ("-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard", true, false),
        ("-mcpu=cortex-m7 -mfloat-abi=hard -mfpu=auto", true, true),
        ("-mcpu=cortex-m7+nofp.dp -mfloat-abi=hard", true, false),
        ("-march=armv7e-m -mfloat-abi=softfp", false, false),
        ("-march=armv7e-m+fp -mfloat-abi=hard", true, false),
        ("-march=armv7e-m+fp.dp -mfloat-abi=hard", true, true),
        ("-march=armv8-m.main+fp -mfloat-abi=hard", true, false),
        ("-mcpu=cortex-m55 -mfloat-abi=hard", true, true),
    ];
    for (flags, float, double) in cases {
        let c = dialect("arm-none-eabi", Compiler::Gcc, flags).unwrap();
        let hardware = [Format::Float, Format::Double].map(|format| c.computes_in_hardware(format));
        assert_eq!((hardware, c.warnings()), ([float, double], &[][..]), "{flags}");
    }
}

#[test]
fn rusts_device_triples_imply_their_abi() {
    for triple in ["armv6k-nintendo-3ds", "armv7a-vex-v5", "armv7-sony-vita-newlibeabihf"] {
        let c = dialect(triple, Compiler::Clang, "-O0").unwrap();
        assert!(c.computes_in_hardware(Format::Double), "{triple}");
    }
    let driver = dialect("arm64-apple-driverkit", Compiler::Clang, "-O0").unwrap();
    assert_eq!(driver.format(Real::LongDouble), Format::Double);
}

#[test]
fn only_some_libraries_follow_a_changed_long_double() {
    let library = |triple| {
        dialect(triple, Compiler::Clang, "-mlong-double-64").unwrap().options().library_long_double
    };
    assert_eq!(library("x86_64-linux-gnu"), Format::X86Fp80);
    assert_eq!(library("powerpc64le-linux-gnu"), Format::Double);
}

#[test]
fn arguments_for_other_tools_are_not_read_as_flags() {
    let flags = "-Xlinker -m32 -o -mlong-double-64 -DX=-m32 -T link.ld -x c++";
    let cxx = dialect("x86_64-linux-gnu", Compiler::Clang, flags).unwrap();
    assert_eq!((cxx.target().triple().arch(), cxx.language()), (Arch::X86_64, Language::Cxx));
    assert_eq!(cxx.format(Real::LongDouble), Format::X86Fp80);
}

#[test]
fn custom_target_keeps_valid_model_and_rejects_invalid_one() {
    let mut model = DataModel::ILP32;
    model.int = Layout::natural(2);
    model.has_float16 = true;
    let target = Target::builder("dsp16-acme-none").data_model(model).hardware([Format::Half]);
    let c = Dialect::builder(target.clone().build().unwrap()).build().unwrap();
    assert_eq!((c.target().triple().arch(), c.width(Integer::Int)), (Arch::Custom, 16));
    assert!(c.has_real_type(Real::Float16) && c.options().native_float16);

    model.long_double = FloatLayout::new(Format::Float, 4, 4);
    assert!(matches!(target.data_model(model).build(), Err(TargetError::DataModel(_))));
}

#[test]
fn no_triple_or_flag_panics() {
    let words: Vec<_> = crate::compilers::read_cases("triples")
        .into_iter()
        .chain(crate::compilers::read_cases("flags"))
        .chain(crate::compilers::read_cases("processors"))
        .chain(crate::compilers::read_cases("shaders"))
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut pick = |is_flags: bool| {
        let line = random.choice(&words).unwrap();
        let (triple, flags) = line.split_once(' ').unwrap_or((line, "-"));
        let mut text = if is_flags { flags } else { triple }.to_string();
        if random.u8(..4) == 0 {
            let junk = random.choice(["é", "-", "+", "=", "999", "_", "."]).unwrap();
            text.insert_str(random.usize(..=text.len()), junk);
        }
        text
    };
    let mut built = 0;
    for round in 0..2000 {
        let Ok(target) = pick(false).parse::<Target>() else { continue };
        assert_eq!(
            target.to_string().parse::<Target>().map(|again| *again.data_model()),
            Ok(*target.data_model())
        );
        let flags = [pick(true), pick(true)].join(" ");
        let compiler = [Compiler::Clang, Compiler::Gcc][round % 2];
        if let Ok(dialect) =
            Dialect::builder(target).compiler(compiler).flags(flags.split(' ')).build()
        {
            assert!(predefined::macros(&dialect).lines().all(|line| line.starts_with("#define ")));
            built += 1;
        }
    }
    assert!(built > 500, "{built}");
}

#[test]
fn triple_display_keeps_significant_empty_part() -> Result<(), TargetError> {
    for text in ["x86_64-pc--linux-gnu", "arm--acme", "arm--acme-eabi"] {
        assert_eq!(text.parse::<Triple>()?.to_string(), text);
    }
    assert_eq!("aarch64--linux-gnu".parse::<Triple>()?.to_string(), "aarch64-linux-gnu");
    Ok(())
}

/// These names are not in the recorded tables, and each refers to a processor that is.
#[test]
fn processors_that_only_gcc_has_are_known() {
    let cases = [
        ("i686-linux-gnu", "-march=", "nehemiah c7 eden-x2 nano nano-x4 lujiazui yongfeng znver6"),
        ("arm-none-eabi", "-mcpu=", "arm740t arm1026ej-s cortex-m1.small-multiply marvell-pj4"),
        ("aarch64-linux-gnu", "-mcpu=", "cortex-a57.cortex-a53 cortex-a76.cortex-a55"),
        ("powerpc-linux-gnu", "-mcpu=", "440fp e300c3 power5+"),
        ("riscv64-unknown-elf", "-mcpu=", "thead-c906 generic rocket"),
        ("mips-linux-gnu", "-march=", "m4k 24kc"),
    ];
    for (triple, option, names) in cases {
        for flag in names.split(' ').map(|name| [option, name].concat()) {
            let builder = Dialect::builder(triple.parse().unwrap()).compiler(Compiler::Gcc);
            assert_eq!(builder.flags([&flag]).build().unwrap().warnings(), [], "{flag}");
        }
    }
}

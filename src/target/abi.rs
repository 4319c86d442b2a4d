//! The data model of each triple: its architecture's, with what the system changes.

use super::{Arch, DataModel, Environment, FloatLayout, Layout, Os, Triple};
use crate::format::Format;
use crate::types::Integer::{Int, Long, LongLong, UnsignedInt, UnsignedLong, UnsignedShort};

const ILP32: DataModel = DataModel::ILP32;
const LP64: DataModel = DataModel::LP64;
/// ILP32 whose `size_t` is `unsigned long`.
const ILP32_LONG: DataModel = ILP32.with_size_types(Long, UnsignedLong);

/// LP64 whose `int64_t` is `long long`.
const LP64_LONG_LONG: DataModel = DataModel { int64: LongLong, intmax: LongLong, ..LP64 };

/// Eight bytes that a struct aligns to four.
const EIGHT_BYTES_ALIGN_4: Layout = Layout::natural(8).with_abi_align(4);
const DOUBLE_ALIGN_4: FloatLayout =
    FloatLayout { format: Format::Double, layout: EIGHT_BYTES_ALIGN_4 };

impl DataModel {
    pub(super) fn from_triple(triple: &Triple) -> Self {
        let model = match triple.arch() {
            Arch::X86 if triple.os() == Os::IaMcu => intel_mcu(),
            Arch::X86 => x86(triple),
            Arch::X86_64 => x86_64(triple),
            Arch::Arm => arm(triple),
            Arch::AArch64 => aarch64(triple),
            Arch::RiscV32 => Self { wint: UnsignedInt, ..with_quad(ILP32) },
            Arch::RiscV64 => Self { wint: UnsignedInt, ..with_quad(LP64) },
            Arch::LoongArch32 => loongarch(ILP32),
            Arch::LoongArch64 => loongarch(LP64),
            Arch::PowerPc | Arch::PowerPc64 => powerpc(triple),
            Arch::Mips64 => mips64(triple),
            Arch::Sparc => Self { long_double: FloatLayout::new(Format::Fp128, 16, 8), ..ILP32 },
            Arch::Sparc64 => with_quad(LP64),
            Arch::S390x => s390x(triple),
            Arch::Wasm32 => wasm(triple, ILP32_LONG),
            Arch::Wasm64 => wasm(triple, LP64_LONG_LONG),
            Arch::Avr => avr(),
            Arch::Msp430 => sixteen_bit(2),
            Arch::M68k => m68k(),
            Arch::Xtensa => xtensa(),
            Arch::Hexagon if triple.environment() == Environment::Musl => {
                Self { va_list: Layout::new(12, 4), ..ILP32 }
            }
            Arch::Csky => word_aligned(),
            Arch::Mips | Arch::Hexagon | Arch::Nvptx | Arch::Custom => ILP32,
            Arch::Bpf => Self { has_bit_int: false, ..LP64 },
            Arch::Nvptx64 | Arch::AmdGcn => LP64_LONG_LONG,
            Arch::Spir | Arch::SpirV32 => Self { long: LP64.long, ..ILP32 },
            Arch::Spir64 | Arch::SpirV64 => {
                Self { has_int128: triple.os() == Os::AmdHsa, ..LP64_LONG_LONG }
            }
            Arch::SpirV => Self { size: UnsignedInt, has_int128: false, ..LP64_LONG_LONG },
            Arch::Dxil => Self { long: LP64.long, int64: Long, ..ILP32_LONG },
        };
        let (has_float16, has_bfloat16) = half_type_support(triple);
        Self {
            char_is_signed: char_is_signed(triple),
            has_ibm128: triple.arch().is_powerpc(),
            has_float16,
            has_bfloat16,
            ..apply_os_overrides(triple, model)
        }
    }

    /// The same model under Arm's old procedure call standard, which came before the EABI.
    pub(crate) const fn with_apcs(self) -> Self {
        Self {
            double: DOUBLE_ALIGN_4,
            long_double: FloatLayout::new(Format::Double, 8, 4),
            long_long: EIGHT_BYTES_ALIGN_4,
            wchar: Int,
            biggest_align: 4,
            max_bit_int_align: 4,
            ..self
        }
    }
}

/// Whether `_Float16` and `__bf16` exist whatever the processor.
fn half_type_support(triple: &Triple) -> (bool, bool) {
    match triple.arch() {
        Arch::X86_64 | Arch::AArch64 | Arch::LoongArch32 | Arch::LoongArch64 => (true, true),
        Arch::Nvptx | Arch::Nvptx64 | Arch::AmdGcn => (true, true),
        Arch::Arm | Arch::Hexagon | Arch::Dxil => (true, false),
        Arch::S390x => (triple.os() != Os::Zos, false),
        arch => (arch.is_riscv() || arch.is_spir(), arch.is_riscv() || arch.is_spir()),
    }
}

fn with_quad(base: DataModel) -> DataModel {
    DataModel { long_double: FloatLayout::QUAD, biggest_align: 16, ..base }
}

fn loongarch(base: DataModel) -> DataModel {
    DataModel { wint: UnsignedInt, max_bit_int_align: 16, ..with_quad(base) }
}

fn m68k() -> DataModel {
    let word = Layout::new(4, 2);
    DataModel { pointer: word, int: word, long: word, va_list: word, has_bit_int: false, ..ILP32 }
}

/// ILP32 with no scalar aligned to more than four bytes.
fn word_aligned() -> DataModel {
    let double = FloatLayout::new(Format::Double, 8, 4);
    let base = DataModel { double, long_double: double, long_long: double.layout, ..ILP32 };
    DataModel { biggest_align: 4, max_bit_int_align: 4, ..base }
}

fn xtensa() -> DataModel {
    let va_list = Layout::new(12, 4);
    DataModel { wint: UnsignedInt, va_list, biggest_align: 4, has_bit_int: false, ..ILP32 }
}

fn char_is_signed(triple: &Triple) -> bool {
    match triple.arch() {
        Arch::Arm | Arch::AArch64 => {
            triple.os().is_apple() || matches!(triple.os(), Os::Windows | Os::Uefi)
        }
        Arch::PowerPc | Arch::PowerPc64 | Arch::RiscV32 | Arch::RiscV64 => false,
        Arch::S390x | Arch::Hexagon | Arch::Msp430 | Arch::Xtensa | Arch::Csky => false,
        _ => true,
    }
}

/// What a system decides on every architecture.
fn apply_os_overrides(triple: &Triple, mut model: DataModel) -> DataModel {
    match triple.os() {
        Os::Windows if triple.environment() == Environment::Cygwin => {
            (model.wchar, model.wint) = (UnsignedShort, UnsignedInt);
        }
        Os::Aix if model.pointer.size == 4 => model.wchar = UnsignedShort,
        Os::Aix | Os::Zos => model.wchar = UnsignedInt,
        Os::NetBsd => model.wchar = Int,
        Os::Haiku => model = model.with_size_types(Long, UnsignedLong),
        Os::Windows | Os::Uefi => (model.wchar, model.wint) = (UnsignedShort, UnsignedShort),
        Os::Linux | Os::Fuchsia => model.wint = UnsignedInt,
        Os::OpenBsd => {
            model = model.with_size_types(Long, UnsignedLong);
            (model.int64, model.intmax, model.wchar) = (LongLong, LongLong, Int);
        }
        os if os.is_apple() => (model.int64, model.wchar) = (LongLong, Int),
        _ => {}
    }
    model
}

fn x86_has_float128(triple: &Triple) -> bool {
    match triple.os() {
        Os::Linux | Os::Solaris | Os::Haiku | Os::Hurd | Os::Managarm => true,
        Os::FreeBsd | Os::NetBsd | Os::OpenBsd | Os::DragonFly => true,
        Os::Windows => triple.environment() == Environment::Gnu,
        _ => false,
    }
}

fn x86(triple: &Triple) -> DataModel {
    let mut model = DataModel {
        long_double: FloatLayout::PACKED_X87,
        has_float128: x86_has_float128(triple),
        biggest_align: if triple.environment() == Environment::Android { 4 } else { 16 },
        ..ILP32
    };
    if !matches!(triple.os(), Os::Windows | Os::Uefi) {
        (model.double, model.long_long, model.max_bit_int_align) =
            (DOUBLE_ALIGN_4, EIGHT_BYTES_ALIGN_4, 4);
    }
    if triple.os().is_apple() {
        model =
            DataModel { long_double: FloatLayout::X87, size: UnsignedLong, intptr: Long, ..model };
    } else if matches!(triple.environment(), Environment::Msvc | Environment::Android) {
        model.long_double = FloatLayout::new(Format::Double, 8, model.double.layout.align);
    }
    model
}

fn intel_mcu() -> DataModel {
    DataModel { wint: UnsignedInt, biggest_align: 16, max_align: 4, ..word_aligned() }
}

fn x86_64(triple: &Triple) -> DataModel {
    let base = match (triple.os(), triple.environment()) {
        (Os::Uefi, _) | (Os::Windows, Environment::Msvc) => {
            return DataModel { biggest_align: 16, ..DataModel::LLP64 };
        }
        (Os::Windows, Environment::Cygwin) => LP64,
        (Os::Windows, _) => DataModel::LLP64,
        _ if triple.is_ilp32_variant() => {
            DataModel { has_int128: true, va_list: Layout::new(16, 4), ..ILP32 }
        }
        _ => DataModel { va_list: Layout::new(24, 8), ..LP64 },
    };
    let is_quad = matches!(triple.environment(), Environment::Android | Environment::Ohos);
    let long_double = if is_quad { FloatLayout::QUAD } else { FloatLayout::X87 };
    DataModel { long_double, has_float128: x86_has_float128(triple), biggest_align: 16, ..base }
}

fn arm(triple: &Triple) -> DataModel {
    let aapcs = DataModel { wchar: UnsignedInt, max_align: 8, max_vector_align: 8, ..ILP32 };
    match triple.os() {
        Os::WatchOs => ILP32_LONG,
        Os::NetBsd if !triple.environment_name().contains("eabi") => ILP32_LONG.with_apcs(),
        Os::NetBsd => aapcs.with_size_types(Long, UnsignedLong),
        // Neither Android nor a bare `gnu` caps alignment at eight bytes.
        _ if triple.environment() == Environment::Android || triple.environment_name() == "gnu" => {
            DataModel { wchar: UnsignedInt, ..ILP32 }
        }
        os if os.is_apple() => DataModel { ptrdiff: Int, ..ILP32_LONG.with_apcs() },
        _ => aapcs,
    }
}

fn aarch64(triple: &Triple) -> DataModel {
    let is_microsoft = matches!(triple.os(), Os::Windows | Os::Uefi);
    let base = match triple.is_ilp32_variant() {
        _ if is_microsoft => DataModel { biggest_align: 16, ..DataModel::LLP64 },
        true => DataModel { has_int128: true, ..ILP32_LONG },
        false => LP64,
    };
    let base = DataModel { max_vector_align: 16, max_bit_int_align: 16, ..base };
    if is_microsoft || triple.os().is_apple() {
        return base;
    }
    let va_list = Layout::new(3 * base.pointer.size + 8, base.pointer.align);
    DataModel { wchar: UnsignedInt, va_list, ..with_quad(base) }
}

fn powerpc(triple: &Triple) -> DataModel {
    let va_list = Layout::new(12, 4);
    let base = match (triple.arch(), triple.os()) {
        (Arch::PowerPc64, _) => LP64,
        (_, Os::Aix) => ILP32_LONG,
        (_, Os::Linux | Os::FreeBsd | Os::NetBsd) => DataModel { va_list, ..ILP32 },
        // Rust's VxWorks targets follow Linux.
        _ if triple.os_name() == "vxworks" => DataModel { va_list, ..ILP32 },
        _ => DataModel { va_list, ..ILP32_LONG },
    };
    let base = DataModel { biggest_align: 16, ..base };
    match (triple.os(), triple.environment()) {
        (Os::Aix, _) => DataModel { double: DOUBLE_ALIGN_4, long_double: DOUBLE_ALIGN_4, ..base },
        (Os::NetBsd, _) if triple.arch() == Arch::PowerPc => base,
        (Os::FreeBsd | Os::OpenBsd, _) | (_, Environment::Musl) => base,
        _ => DataModel { long_double: FloatLayout::DOUBLE_DOUBLE, ..base },
    }
}

fn mips64(triple: &Triple) -> DataModel {
    let base =
        if triple.is_ilp32_variant() { DataModel { has_int128: true, ..ILP32 } } else { LP64 };
    let long_double = if triple.os() == Os::FreeBsd { base.double } else { FloatLayout::QUAD };
    DataModel { long_double, biggest_align: 16, ..base }
}

fn s390x(triple: &Triple) -> DataModel {
    DataModel {
        long_double: FloatLayout::new(Format::Fp128, 16, 8),
        int128_align: 8,
        max_align: 8,
        va_list: Layout::new(32, 8),
        max_vector_align: if triple.os() == Os::Zos { 8 } else { LP64.max_vector_align },
        ..LP64
    }
}

fn wasm(triple: &Triple, base: DataModel) -> DataModel {
    let align = if triple.os() == Os::Emscripten { 8 } else { 16 };
    DataModel {
        long_double: FloatLayout::new(Format::Fp128, 16, align),
        float128_align: align,
        has_float128: true,
        biggest_align: 16,
        has_int128: true,
        ..base
    }
}

/// 16-bit `int` and pointers, with nothing aligned to more than `align`.
fn sixteen_bit(align: u32) -> DataModel {
    let (word, double) = (Layout::new(2, align), FloatLayout::new(Format::Double, 8, align));
    DataModel {
        pointer: word,
        short: word,
        int: word,
        long: Layout::new(4, align),
        long_long: Layout::new(8, align),
        float: FloatLayout::new(Format::Float, 4, align),
        double,
        long_double: double,
        va_list: word,
        biggest_align: align,
        has_bit_int: false,
        max_bit_int_align: align,
        ..ILP32
    }
}

fn avr() -> DataModel {
    let base = sixteen_bit(1);
    DataModel {
        double: base.float,
        long_double: base.float,
        max_align: 1,
        char32: UnsignedLong,
        ..base
    }
}

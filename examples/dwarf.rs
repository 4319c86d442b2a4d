//! Prints the floating globals of an object file, built for any target with `-g`.
//!
//! ```sh
//! cargo run --example dwarf -- FILE [TRIPLE [FLAG...]]
//! ```
//!
//! The triple defaults to what the file's header tells. The compiler and its flags come from the
//! debug information, though Clang records flags only under `-grecord-command-line`.

use std::borrow::Cow;
use std::error::Error;
use std::{env, fs};

use floatty::dialect::{Compiler, Dialect};
use floatty::format::Format;
use floatty::lookup::Encoding;
use floatty::types::Type;
use floatty::value::Value;
use gimli::{AttributeValue, EndianSlice, Reader as _, RelocateReader, RunTimeEndian};
use object::{Architecture, BinaryFormat, Object, ObjectSection, ObjectSymbol};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Reader<'a> = RelocateReader<EndianSlice<'a, RunTimeEndian>, &'a Relocations>;
type Unit<'a, 'data> = gimli::UnitRef<'a, Reader<'data>>;
type Entry<'data> = gimli::DebuggingInformationEntry<Reader<'data>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (path, rest) = arguments.split_first().ok_or("usage: dwarf FILE [TRIPLE [FLAG...]]")?;
    floating_globals(&fs::read(path)?, rest)?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// One line for each global. `target` is empty, or a triple and flags.
pub fn floating_globals(bytes: &[u8], target: &[String]) -> Result<Vec<String>> {
    let file = object::File::parse(bytes)?;
    let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let sections = gimli::DwarfSections::load(|id| load_section(&file, id.name()))?;
    let dwarf =
        sections.borrow(|(data, map)| RelocateReader::new(EndianSlice::new(data, endian), map));
    let (mut headers, mut lines) = (dwarf.units(), Vec::new());
    while let Some(header) = headers.next()? {
        let unit = dwarf.unit(header)?;
        let unit = unit.unit_ref(&dwarf);
        let mut entries = unit.entries();
        let root = entries.next_dfs()?.ok_or("a unit is empty")?;
        let dialect =
            dialect(&file, &text(unit, root, gimli::DW_AT_producer).unwrap_or_default(), target)?;
        while let Some(entry) = entries.next_dfs()? {
            lines.extend(describe(&file, &dialect, unit, entry));
        }
    }
    Ok(lines)
}

fn dialect(file: &object::File, producer: &str, target: &[String]) -> Result<Dialect> {
    let (triple, flags) = match target.split_first() {
        Some((triple, flags)) => (triple.clone(), flags),
        None => (triple_of(file).ok_or("name the file's target triple")?, target),
    };
    let compiler = if producer.starts_with("GNU") { Compiler::Gcc } else { Compiler::Clang };
    let recorded = producer.split(' ').filter(|word| word.starts_with("-m")).map(String::from);
    let flags = recorded.chain(flags.iter().cloned());
    Ok(Dialect::builder(triple.parse()?).compiler(compiler).flags(flags).build()?)
}

fn triple_of(file: &object::File) -> Option<String> {
    let arch = match file.architecture() {
        Architecture::X86_64 => "x86_64",
        Architecture::I386 => "i686",
        Architecture::Aarch64 => "aarch64",
        Architecture::Arm => "arm",
        Architecture::Riscv32 => "riscv32",
        Architecture::Riscv64 => "riscv64",
        Architecture::PowerPc => "powerpc",
        Architecture::PowerPc64 if file.is_little_endian() => "powerpc64le",
        Architecture::PowerPc64 => "powerpc64",
        Architecture::S390x => "s390x",
        Architecture::Avr => return Some("avr".into()),
        Architecture::Msp430 => return Some("msp430".into()),
        _ => return None,
    };
    let system = match file.format() {
        BinaryFormat::MachO => "apple-darwin",
        BinaryFormat::Coff | BinaryFormat::Pe => "w64-mingw32",
        _ => "linux-gnu",
    };
    Some(format!("{arch}-{system}"))
}

/// `name = value (type)`, with every reading that fits. `None` unless it is a floating global.
fn describe<'data>(
    file: &object::File,
    dialect: &Dialect,
    unit: Unit<'_, 'data>,
    entry: &Entry<'data>,
) -> Option<String> {
    entry.attr(gimli::DW_AT_location).filter(|_| entry.tag() == gimli::DW_TAG_variable)?;
    let base = base_type(unit, entry)?;
    let AttributeValue::Encoding(encoding) = base.attr_value(gimli::DW_AT_encoding)? else {
        return None;
    };
    let size = base.attr(gimli::DW_AT_byte_size)?.u8_value()?;
    let type_name = text(unit, &base, gimli::DW_AT_name);
    let types = dialect.types_of_base_type(
        8 * u32::from(size),
        Encoding::from_dwarf(encoding.0)?,
        type_name.as_deref(),
    );

    let name = text(unit, entry, gimli::DW_AT_name)?;
    let symbol = text(unit, entry, gimli::DW_AT_linkage_name).unwrap_or_else(|| name.clone());
    let bytes = contents(file, &symbol, size.into())?;
    let reading = |&ty: &Type| format!("{} ({ty})", decode(dialect, ty, &bytes));
    Some(match types {
        Ok(types) => {
            format!("{name} = {}", types.iter().map(reading).collect::<Vec<_>>().join(" or "))
        }
        Err(why) => format!("{name}: {why}"),
    })
}

/// Follows typedefs and qualifiers to a base type.
fn base_type<'data>(unit: Unit<'_, 'data>, entry: &Entry<'data>) -> Option<Entry<'data>> {
    use gimli::{DW_TAG_atomic_type, DW_TAG_const_type, DW_TAG_typedef, DW_TAG_volatile_type};
    let type_of = |entry: &Entry<'data>| match entry.attr_value(gimli::DW_AT_type)? {
        AttributeValue::UnitRef(offset) => unit.entry(offset).ok(),
        _ => None,
    };
    let aliases = [DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type, DW_TAG_atomic_type];
    // The limit ends a cycle in a damaged file.
    let mut chain = std::iter::successors(type_of(entry), type_of).take(100);
    chain.find(|it| !aliases.contains(&it.tag())).filter(|it| it.tag() == gimli::DW_TAG_base_type)
}

fn decode(dialect: &Dialect, ty: Type, bytes: &[u8]) -> String {
    let format =
        dialect.format(ty.element().real().expect("a base type's candidates are floating"));
    let integer = |bytes: &[u8]| {
        let push = |high: u128, &byte: &u8| high << 8 | u128::from(byte);
        if dialect.is_big_endian() {
            bytes.iter().fold(0, push)
        } else {
            bytes.iter().rfold(0, push)
        }
    };
    let part = |bytes: &[u8]| {
        let bits = match format {
            // The high-order double comes first in memory, whatever the byte order.
            Format::PpcFp128 => integer(&bytes[..8]) | integer(&bytes[8..]) << 64,
            _ => integer(&bytes[..format.bits() as usize / 8]),
        };
        Value::from_bits(format, bits)
    };
    let (real, imaginary) = bytes.split_at(bytes.len() / 2);
    if ty.is_complex() {
        format!("{} + {}i", part(real), part(imaginary))
    } else {
        part(bytes).to_string()
    }
}

/// The initial bytes of the global with this symbol.
fn contents(file: &object::File, name: &str, size: usize) -> Option<Vec<u8>> {
    let symbol = file.symbol_by_name(name).or_else(|| file.symbol_by_name(&format!("_{name}")))?;
    let section = file.section_by_index(symbol.section_index()?).ok()?;
    if section.kind().is_bss() {
        return Some(vec![0; size]);
    }
    section.data_range(symbol.address(), size as u64).ok()?.map(Vec::from)
}

fn text<'data>(unit: Unit<'_, 'data>, entry: &Entry<'data>, name: gimli::DwAt) -> Option<String> {
    Some(unit.attr_string(entry.attr_value(name)?).ok()?.to_string_lossy().ok()?.into_owned())
}

#[derive(Debug, Default)]
struct Relocations(object::read::RelocationMap);

impl gimli::Relocate for &Relocations {
    fn relocate_address(&self, offset: usize, value: u64) -> gimli::Result<u64> {
        Ok(self.0.relocate(offset as u64, value))
    }

    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        gimli::ReaderOffset::from_u64(self.0.relocate(offset as u64, value as u64))
    }
}

fn load_section<'data>(
    file: &object::File<'data>,
    name: &str,
) -> Result<(Cow<'data, [u8]>, Relocations)> {
    let Some(section) = file.section_by_name(name) else { return Ok(Default::default()) };
    let mut relocations = Relocations::default();
    for (offset, relocation) in section.relocations() {
        // The kinds that `object` cannot apply are for addresses of code, which are not needed.
        let _ = relocations.0.add(file, offset, relocation);
    }
    Ok((section.uncompressed_data()?, relocations))
}

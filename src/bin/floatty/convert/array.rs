//! `convert --input`: an array of any size, streamed in constant memory.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use floatty::value::{ByteOrder, Flags, NumberFormat, Packing, Rounding, Storage, X87Size};
use indicatif::{ProgressBar, ProgressStyle};

use super::FlagNames;
use super::destination::{Destination, is_stdout};
use crate::batch::{self, Output, QueryOutput};
use crate::{Outcome, signals};

/// The elements read at a time: few enough to stay in cache between the read and the write.
const CHUNK: usize = 1 << 16;

#[derive(clap::Args)]
#[group(id = "array", conflicts_with_all = ["queries", "bits"], requires = "input")]
#[command(next_help_heading = "Arrays")]
pub struct Args {
    /// Convert the raw array in this file
    #[arg(long, value_name = "FILE", requires = "out")]
    input: Option<PathBuf>,

    /// Write the converted array here; a failed run leaves the file as it was
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The byte order of the input
    #[arg(long, value_name = "ORDER", default_value = "little")]
    from_endian: Endian,

    /// The byte order of the output
    #[arg(long, value_name = "ORDER", default_value = "little")]
    to_endian: Endian,

    /// The bytes that an x86_fp80 takes in the input
    #[arg(long, value_name = "BYTES", default_value = "16")]
    from_x87_size: Padded,

    /// The bytes that an x86_fp80 takes in the output
    #[arg(long, value_name = "BYTES", default_value = "16")]
    to_x87_size: Padded,

    /// The 4- or 6-bit elements of the input are packed, low bits first, and not one to a byte
    #[arg(long)]
    from_packed: bool,

    /// Pack the 4- or 6-bit elements of the output, low bits first, and not one to a byte
    #[arg(long)]
    to_packed: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Endian {
    Little,
    Big,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Padded {
    #[value(name = "10")]
    Ten,
    #[value(name = "12")]
    Twelve,
    #[value(name = "16")]
    Sixteen,
}

fn make_storage(format: NumberFormat, endian: Endian, padded: Padded) -> Storage {
    let order = match endian {
        Endian::Little => ByteOrder::Little,
        Endian::Big => ByteOrder::Big,
    };
    let x87_size = match padded {
        Padded::Ten => X87Size::Ten,
        Padded::Twelve => X87Size::Twelve,
        Padded::Sixteen => X87Size::Sixteen,
    };
    Storage { format, order, x87_size }
}

impl Args {
    /// The array to convert, if one was named.
    pub fn into_job(
        self,
        from: NumberFormat,
        to: NumberFormat,
        rounding: Rounding,
    ) -> anyhow::Result<Option<Job>> {
        let (Some(input), Some(out)) = (self.input, self.out) else { return Ok(None) };
        Ok(Some(Job {
            input,
            out,
            from: make_storage(from, self.from_endian, self.from_x87_size),
            to: make_storage(to, self.to_endian, self.to_x87_size),
            from_packing: self
                .from_packed
                .then(|| find_packing("--from-packed", from))
                .transpose()?,
            to_packing: self.to_packed.then(|| find_packing("--to-packed", to)).transpose()?,
            rounding,
        }))
    }
}

fn find_packing(option: &str, format: NumberFormat) -> anyhow::Result<Packing> {
    Packing::new(format).with_context(|| {
        format!("{option} needs a format of fewer than 8 bits, but {format} has {}", format.bits())
    })
}

pub struct Job {
    input: PathBuf,
    out: PathBuf,
    from: Storage,
    to: Storage,
    from_packing: Option<Packing>,
    to_packing: Option<Packing>,
    rounding: Rounding,
}

impl Job {
    pub fn run(&self, output: Output) -> anyhow::Result<Outcome> {
        let input = File::open(&self.input).with_context(|| self.cannot_read())?;
        let metadata = input.metadata().with_context(|| self.cannot_read())?;
        let length = metadata.is_file().then_some(metadata.len());
        self.count_elements(length.unwrap_or(0))?;

        signals::install_cleanup_handler()?;
        let mut out = Destination::open(&self.out).with_context(|| self.cannot_write())?;
        // The output may be appended to the input, which must not be read again.
        let input = input.take(length.filter(|&length| length > 0).unwrap_or(u64::MAX));
        let summary = self.stream(progress_bar(length).wrap_read(input), &mut out.file)?;
        let shares_stdout = is_stdout(&self.out);
        out.commit().with_context(|| self.cannot_write())?;
        if shares_stdout {
            // The summary would become part of the array.
            writeln!(io::stderr(), "{summary}")?;
            return Ok(Outcome::Clean);
        }
        batch::run(&[String::new()], output, |_| Ok(&summary))
    }

    fn stream(&self, mut input: impl Read, out: &mut File) -> anyhow::Result<Summary> {
        let element_bits = if self.from_packing.is_some() {
            self.from.format.bits() as usize
        } else {
            8 * self.from.size()
        };
        let chunk = CHUNK * element_bits / 8;
        let (mut source, mut target) = (Vec::with_capacity(chunk), vec![0; CHUNK * self.to.size()]);
        let (mut length, mut flags) = (0, Flags::NONE);
        loop {
            source.clear();
            input
                .by_ref()
                .take(chunk as u64)
                .read_to_end(&mut source)
                .with_context(|| self.cannot_read())?;
            length += source.len() as u64;
            let count = self.count_elements(length)?;
            let unpacked = self.from_packing.map(|packing| packing.unpack(&source));
            let elements = unpacked.as_ref().unwrap_or(&source);
            let target = &mut target[..elements.len() / self.from.size() * self.to.size()];
            flags |= self.from.convert(elements, self.to, target, self.rounding);
            let packed = self.to_packing.map(|packing| packing.pack(target));
            out.write_all(packed.as_deref().unwrap_or(target))
                .with_context(|| self.cannot_write())?;
            if source.len() < chunk {
                return Ok(Summary { count, flags: FlagNames(flags) });
            }
        }
    }

    /// The elements in `length` bytes.
    fn count_elements(&self, length: u64) -> anyhow::Result<u64> {
        if self.from_packing.is_some() {
            return Ok(length * 8 / u64::from(self.from.format.bits()));
        }
        let size = self.from.size() as u64;
        ensure!(
            length.is_multiple_of(size),
            "{} has {length} bytes, which is not a multiple of the {size} bytes of one {}",
            self.input.display(),
            self.from.format
        );
        Ok(length / size)
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", self.input.display())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.out.display())
    }
}

/// Draws on standard error, and only if that is a terminal.
fn progress_bar(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => {
            (ProgressBar::new(length), "{wide_bar} {bytes} of {total_bytes}, {eta} left")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

#[derive(serde::Serialize)]
struct Summary {
    count: u64,
    flags: FlagNames,
}

impl QueryOutput for &Summary {}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.count == 1 { "" } else { "s" };
        write!(f, "converted {} value{plural}; flags: {}", self.count, self.flags)
    }
}

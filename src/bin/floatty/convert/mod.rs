//! `floatty convert`: single values here, whole arrays in `array`.

mod array;
mod destination;
mod output;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use floatty::value::{Datum, Flags, NumberFormat, Round, Rounded, SmallFormat, SmallFormatError};

use crate::options::DialectArgs;
use crate::{Outcome, batch};
use output::Converted;

#[derive(clap::Args)]
pub struct Args {
    /// Decimal or hexadecimal numbers [default: one a line from standard input]
    #[arg(value_name = "VALUE")]
    queries: Vec<String>,

    /// The source: half, bfloat, float, double, x86_fp80, fp128, ppc_fp128, i8…i128, u8…u128, tf32,
    /// or an 8-, 6- or 4-bit format such as f8e4m3fn
    #[arg(long, value_name = "FORMAT", value_parser = parse_number_format)]
    from: NumberFormat,

    /// The format to convert to
    #[arg(long, value_name = "FORMAT", value_parser = parse_number_format)]
    to: NumberFormat,

    /// The rounding mode [default: nearest-even, but zero to an integer]
    #[arg(long, value_name = "MODE", value_parser = rounding_mode())]
    round: Option<Round>,

    /// Turn an overflow, or an infinity, into the largest finite value of the target
    #[arg(long)]
    saturate: bool,

    /// Read each value as an encoding in hexadecimal
    #[arg(long)]
    bits: bool,

    #[command(flatten)]
    dialect_args: DialectArgs,

    #[command(flatten)]
    array: array::Args,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let Args { from, to, .. } = args;
    let round = args.round.unwrap_or(match to {
        NumberFormat::Integer(_) => Round::Zero,
        _ => Round::NearestEven,
    });
    // As in C, a conversion to an integer starts from the value nearest to the text.
    let text_round = match to {
        NumberFormat::Integer(_) => Round::NearestEven,
        _ => round,
    };
    let rounding = if args.saturate { round.saturating() } else { round.into() };
    if let Some(job) = args.array.into_job(from, to, rounding)? {
        return job.run(args.dialect_args.output);
    }
    batch::run(&args.queries, args.dialect_args.output, |query| {
        let source = match args.bits {
            true => Rounded { value: parse_encoding(query.trim(), from)?, flags: Flags::NONE },
            false => Datum::parse(query.trim(), from, text_round)?,
        };
        Ok(Converted { source, result: source.value.convert(to, rounding) })
    })
}

fn parse_encoding(text: &str, format: NumberFormat) -> Result<Datum, String> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err("expected an encoding in hexadecimal, such as 0x3c00".into());
    }
    u128::from_str_radix(digits, 16)
        .ok()
        .filter(|&bits| bits.checked_shr(format.bits()).unwrap_or(0) == 0)
        .map(|bits| Datum::from_bits(format, bits))
        .ok_or_else(|| format!("the encoding is wider than the {} bits of {format}", format.bits()))
}

fn parse_number_format(name: &str) -> Result<NumberFormat, String> {
    name.parse().map_err(|unknown| match name.parse::<SmallFormat>() {
        Err(ambiguous @ SmallFormatError::Ambiguous) => ambiguous.to_string(),
        _ => {
            let small_names = Vec::from_iter(SmallFormat::ALL.iter().map(|format| format.name()));
            format!("{unknown}, {}, i8…i128 and u8…u128", small_names.join(", "))
        }
    })
}

fn rounding_mode() -> impl TypedValueParser<Value = Round> {
    PossibleValuesParser::new(Round::ALL.map(Round::name)).try_map(|name| name.parse::<Round>())
}

/// The names of the raised flags: a list in JSON, and words in text.
struct FlagNames(Flags);

impl serde::Serialize for FlagNames {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.names())
    }
}

impl std::fmt::Display for FlagNames {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0.is_empty() {
            true => f.write_str("none"),
            false => f.write_str(&self.0.names().collect::<Vec<_>>().join(", ")),
        }
    }
}

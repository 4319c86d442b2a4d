//! `floatty lookup`.

use std::fmt::{self, Display};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use floatty::dialect::Dialect;
use floatty::lookup::{AnyType, Encoding, Operation, Vocabulary};
use floatty::promote::Op;
use floatty::types::Type;
use serde::{Serialize, Serializer};

use crate::Outcome;
use crate::batch::{self, QueryOutput, QueryResult};
use crate::options::DialectArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A bit size (then, optionally, a tab and a DWARF name) or a type's name [default: one a line
    /// from standard input]
    #[arg(value_name = "QUERY")]
    queries: Vec<String>,
    /// Look for a complex type; a size covers both its parts
    #[arg(long)]
    complex: bool,
    /// The name that debug information gives the type of a size
    #[arg(long)]
    name: Option<String>,
    /// Read names in this vocabulary only [default: the first that knows the name]
    #[arg(long, value_name = "NAME", value_parser = vocabulary_parser())]
    vocabulary: Option<Vocabulary>,
    /// Also name the runtime routines that operate on the type
    #[arg(long)]
    routines: bool,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

fn vocabulary_parser() -> impl TypedValueParser<Value = Vocabulary> {
    let values = Vocabulary::ALL.map(Vocabulary::names);
    let values = values.map(|names| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Vocabulary>())
}

pub fn run(args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    let dialect = args.dialect_args.dialect(flags)?;
    batch::run(&args.queries, args.dialect_args.output, |query| {
        Ok(LookupOutput::new(&dialect, &args.find_candidates(&dialect, query)?, args.routines))
    })
}

impl Args {
    /// The types that fit a query, most likely first. There is at least one.
    fn find_candidates(&self, dialect: &Dialect, query: &str) -> QueryResult<Vec<AnyType>> {
        // A space is an encoding in Objective-C.
        let is_code = self.vocabulary == Some(Vocabulary::ObjC) && matches!(query, " " | "j ");
        let query = if is_code { query } else { query.trim() };
        let (size, name) = query.split_once(['\t', ' ']).unwrap_or((query, ""));
        let is_size = !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit());
        if !is_size || self.vocabulary == Some(Vocabulary::CfNumber) {
            return self.find_by_name(dialect, query);
        }
        let bits = size.parse().map_err(|_| format!("no type has {size} bits"))?;
        let encoding = if self.complex { Encoding::ComplexFloat } else { Encoding::Float };
        let name = if name.is_empty() { self.name.as_deref() } else { Some(name) };
        Ok(dialect.types_of_base_type(bits, encoding, name)?.into_iter().map(Into::into).collect())
    }

    fn find_by_name(&self, dialect: &Dialect, name: &str) -> QueryResult<Vec<AnyType>> {
        if name.is_empty() {
            return Err("expected a bit size or a type's name".into());
        }
        let mut types = match self.vocabulary {
            Some(vocabulary) => dialect.types_named(name, vocabulary),
            None => dialect.find_types(name),
        };
        if self.complex {
            let complex = |any: AnyType| dialect.complex_of(any.arithmetic()?).map(AnyType::from);
            types = types.into_iter().filter_map(complex).collect();
        }
        if types.is_empty() {
            let kind = if self.complex { "complex type" } else { "type" };
            let qualifier = self
                .vocabulary
                .map(|vocabulary| format!(" in vocabulary {vocabulary}"))
                .unwrap_or_default();
            return Err(
                format!("`{name}` names no {kind} of {}{qualifier}", dialect.target()).into()
            );
        }
        Ok(types)
    }
}

#[derive(Serialize)]
struct LookupOutput {
    #[serde(rename = "type")]
    ty: String,
    element: String,
    complex: bool,
    lanes: Option<u16>,
    format: Option<&'static str>,
    scalable: bool,
    /// The number of vectors in a tuple.
    count: u8,
    /// In bytes. A scalable vector has none.
    size: Option<u32>,
    candidates: Vec<String>,
    #[serde(skip)]
    candidate_formats: Vec<Option<&'static str>>,
    #[serde(serialize_with = "serialize_as_object")]
    names: Vec<(&'static str, String)>,
    #[serde(serialize_with = "serialize_as_object", skip_serializing_if = "Vec::is_empty")]
    routines: Vec<(String, String)>,
}

fn serialize_as_object<S: Serializer>(
    pairs: &[(impl Serialize, String)],
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl LookupOutput {
    fn new(dialect: &Dialect, candidates: &[AnyType], with_routines: bool) -> Self {
        let format =
            |any: &AnyType| any.ty.element().real().map(|real| dialect.format(real).name());
        let spell = |&any: &AnyType| {
            let spelling = |vocabulary| dialect.name_of(any, vocabulary);
            spelling(Vocabulary::C).or_else(|| spelling(Vocabulary::LlvmIr)).unwrap_or_default()
        };
        let best @ AnyType { ty, is_scalable, count } = candidates[0];
        let names = Vocabulary::ALL[1..].iter();
        Self {
            ty: spell(&best),
            element: dialect.spell(ty.element().into()).to_string(),
            complex: ty.is_complex(),
            lanes: ty.vector().map(|vector| vector.lanes),
            format: format(&best),
            scalable: is_scalable,
            count,
            size: (!is_scalable).then(|| dialect.layout(ty).size * u32::from(count)),
            candidates: candidates.iter().map(spell).collect(),
            candidate_formats: candidates.iter().map(format).collect(),
            names: names.filter_map(|&v| Some((v.names()[0], dialect.name_of(best, v)?))).collect(),
            routines: if with_routines { list_routines(dialect, ty) } else { Vec::new() },
        }
    }
}

/// Each operation on `ty` that is a call, with the routine's name.
fn list_routines(dialect: &Dialect, ty: Type) -> Vec<(String, String)> {
    let operators = Op::ALL
        .into_iter()
        .filter(|&op| op.is_arithmetic() || matches!(op, Op::Eq | Op::Ne) || !ty.is_complex());
    let operators = operators.map(|op| (op.symbol().to_owned(), Operation::Arithmetic(op, ty)));
    let conversions = dialect.scalars().flat_map(|other| {
        [
            (format!("to {other}"), Operation::Convert { from: ty, to: other.into() }),
            (format!("from {other}"), Operation::Convert { from: other.into(), to: ty }),
        ]
    });
    let operations =
        operators.chain([("isunordered".to_owned(), Operation::Unordered(ty))]).chain(conversions);
    operations
        .filter_map(|(label, operation)| Some((label, dialect.routine(operation)?.to_string())))
        .collect()
}

impl Display for LookupOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let candidates = self.candidates.iter().zip(&self.candidate_formats);
        for (index, (name, format)) in candidates.enumerate() {
            write!(f, "{}{name}", if index == 0 { "" } else { ", or " })?;
            format.map_or(Ok(()), |format| write!(f, " ({format})"))?;
        }
        self.names
            .iter()
            .try_for_each(|(key, name)| write!(f, "\n  {key:<10}  {}", QuotedName(name)))?;
        self.routines.iter().try_for_each(|(label, name)| write!(f, "\n  {label:<23}  {name}"))
    }
}

/// A name, in quotes if it ends with a space.
struct QuotedName<'a>(&'a str);

impl Display for QuotedName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.ends_with(' ') { write!(f, "{:?}", self.0) } else { f.write_str(self.0) }
    }
}

impl QueryOutput for LookupOutput {}

//! `floatty target`.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::rc::Rc;

use floatty::dialect::{Dialect, Language};
use floatty::promote::Op;
use floatty::target::Target;
use floatty::types::{Integer, Real, Type};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::options::{self, DialectArgs};
use crate::{Outcome, batch};

/// The maximum number of dialects that a batch caches, since building one takes longer than
/// printing it.
const MAX_CACHED_TARGETS: usize = 512;

#[derive(clap::Args)]
pub struct Args {
    /// Triples or HLSL profiles [default: that of --target, or one a line of standard input]
    #[arg(value_name = "TRIPLE")]
    queries: Vec<String>,
    /// TargetOutput as the device pass of CUDA or HIP does under this host
    #[arg(long, value_name = "TRIPLE")]
    host: Option<Target>,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

pub fn run(mut args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    if args.queries.is_empty() {
        args.queries.extend(args.dialect_args.target.as_ref().map(Target::to_string));
    }
    // The flags are the device's, so the host is built without them.
    let host = args.host.map(|host| args.dialect_args.builder(host, &[]).build()).transpose()?;
    let host = host.as_ref();
    let (mut warned, mut cache) = (HashSet::new(), HashMap::new());
    batch::run(&args.queries, args.dialect_args.output, |query| {
        if let Some(dialect) = cache.get(query) {
            return Ok(TargetOutput { dialect: Rc::clone(dialect), host });
        }
        let mut builder = args.dialect_args.builder(query.parse()?, flags);
        if let Some(host) = host {
            builder = builder.host(host.target().clone());
        }
        let dialect = Rc::new(builder.build()?);
        if cache.len() < MAX_CACHED_TARGETS {
            cache.insert(query.to_owned(), Rc::clone(&dialect));
        }
        dialect.warnings().iter().filter(|&w| warned.insert(w.clone())).for_each(options::warn);
        Ok(TargetOutput { dialect, host })
    })
}

struct TargetOutput<'a> {
    dialect: Rc<Dialect>,
    host: Option<&'a Dialect>,
}

impl batch::QueryOutput for TargetOutput<'_> {}

/// A real floating type's entry in the JSON.
#[derive(serde::Serialize)]
struct Entry {
    format: &'static str,
    size: u32,
    align: u32,
}

struct Types<'a>(&'a Dialect);

impl Serialize for Types<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.reals().map(|real| {
            let (format, layout) = (self.0.format(real).name(), self.0.layout(real.into()));
            (real.name(), Entry { format, size: layout.size, align: layout.align })
        }))
    }
}

impl Serialize for TargetOutput<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("triple", &self.dialect.target().to_string())?;
        map.serialize_entry("flt_eval_method", &self.dialect.flt_eval_method())?;
        map.serialize_entry("types", &Types(&self.dialect))?;
        for (key, value) in self.shader_entries() {
            map.serialize_entry(key, &value)?;
        }
        map.end()
    }
}

impl Display for TargetOutput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dialect.target())?;
        for (key, value) in self.shader_entries() {
            write!(f, "\n{}: {value}", key.replace('_', " "))?;
        }
        write!(f, "\nFLT_EVAL_METHOD: {}", self.dialect.flt_eval_method())?;
        write_table(f, &self.build_type_rows())?;
        if let Some(host) = self.host {
            match self.build_difference_rows(host).as_slice() {
                [_] => write!(f, "\n\nevery type has the layout that it has on {}", host.target())?,
                rows => write_table(f, rows)?,
            }
        }
        write_table(f, &self.build_sum_matrix())
    }
}

type Rows = Vec<Vec<String>>;

fn build_row<const N: usize>(cells: [&dyn Display; N]) -> Vec<String> {
    cells.map(ToString::to_string).into()
}

impl TargetOutput<'_> {
    /// What a target for HLSL adds, by its key in the JSON.
    fn shader_entries(&self) -> impl Iterator<Item = (&'static str, String)> {
        let triple = self.dialect.target().triple();
        let entries = [
            ("stage", triple.stage().map(|stage| stage.to_string())),
            ("shader_model", triple.shader_model().map(|model| model.to_string())),
            ("dxil", triple.dxil_version().map(|version| version.to_string())),
        ];
        let is_hlsl = self.dialect.language() == Language::Hlsl;
        entries.into_iter().filter_map(move |(key, value)| Some((key, value.filter(|_| is_hlsl)?)))
    }

    fn build_type_rows(&self) -> Rows {
        let dialect = &self.dialect;
        let rows = dialect.reals().map(|real| {
            let (operand, layout) = (real.into(), dialect.layout(real.into()));
            let product = dialect.binary(Op::Mul, &operand, &operand).ok();
            let arithmetic = match product.and_then(|product| product.evaluation) {
                Some(format) if dialect.computes_in_hardware(format) => {
                    format!("{format}, in hardware")
                }
                Some(format) => format!("{format}, in software"),
                None => "-".into(),
            };
            let vararg =
                dialect.vararg(&operand).ok().filter(|_| dialect.language() != Language::Hlsl);
            let vararg = vararg.map_or("-".into(), |to| to.to.to_string());
            build_row([
                &real,
                &dialect.format(real),
                &layout.size,
                &layout.align,
                &vararg,
                &arithmetic,
            ])
        });
        let heading =
            build_row([&"type", &"format", &"size", &"align", &"as a vararg", &"arithmetic"]);
        [heading].into_iter().chain(rows).collect()
    }

    /// A heading, then each type that host and device both have and store differently.
    fn build_difference_rows(&self, host: &Dialect) -> Rows {
        let describe = |dialect: &Dialect, ty: Option<Type>| {
            let layout = ty.map_or(dialect.pointer_layout(), |ty| dialect.layout(ty));
            let format = ty.and_then(Type::real).map(|real| format!("{}, ", dialect.format(real)));
            format!("{}size {}, align {}", format.unwrap_or_default(), layout.size, layout.align)
        };
        let reals = self.dialect.reals().filter(|&real| host.has_real_type(real)).map(Type::from);
        let integers = [Integer::Int, Integer::Long, Integer::LongLong].map(Type::from);
        let rows = reals.chain(integers).map(Some).chain([None]).filter_map(|ty| {
            let (device_layout, host_layout) = (describe(&self.dialect, ty), describe(host, ty));
            let name = ty.map_or("void *".into(), |ty| ty.to_string());
            (device_layout != host_layout).then(|| vec![name, device_layout, host_layout])
        });
        let heading =
            build_row([&"layout differs", &"device", &format_args!("host {}", host.target())]);
        [heading].into_iter().chain(rows).collect()
    }

    /// The type of `a + b` for each pair of floating types.
    fn build_sum_matrix(&self) -> Rows {
        let dialect = &self.dialect;
        // An alias such as GCC's `__float80` would only repeat a row.
        let reals = || dialect.reals().filter(|&real| dialect.canonical(real) == real);
        let sum = |a: Real, b: Real| {
            let sum = dialect.binary(Op::Add, &a.into(), &b.into());
            sum.map_or("refused".into(), |sum| sum.ty.to_string())
        };
        let heading = ["a + b".into()].into_iter().chain(reals().map(|b| b.to_string())).collect();
        let rows = reals()
            .map(|a| [a.to_string()].into_iter().chain(reals().map(|b| sum(a, b))).collect());
        [heading].into_iter().chain(rows).collect()
    }
}

/// Writes a blank line, then the rows in aligned columns.
fn write_table(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    writeln!(f)?;
    for row in rows {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column) + 2));
        write!(f, "\n{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

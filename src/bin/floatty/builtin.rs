//! `floatty builtin`.

use std::fmt::{self, Display};
use std::str::FromStr;

use floatty::builtin::{dxil, wgsl};
use floatty::target::Triple;
use serde::Serialize;

use crate::Outcome;
use crate::batch::{self, QueryOutput, QueryResult};
use crate::options::DialectArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The language that defines the builtins
    language: Language,
    /// Calls such as 'max(f16, abstract-int)' [default: one a line from standard input]
    #[arg(value_name = "CALL")]
    queries: Vec<String>,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// The WebGPU Shading Language
    Wgsl,
    /// DirectX's intermediate language; --target gives the version and the stage
    Dxil,
}

pub fn run(args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    match args.language {
        Language::Wgsl => batch::run(&args.queries, args.dialect_args.output, resolve_wgsl_call),
        Language::Dxil => {
            let dialect = args.dialect_args.dialect(flags)?;
            let triple = dialect.target().triple();
            batch::run(&args.queries, args.dialect_args.output, |query| {
                resolve_dxil_call(triple, query)
            })
        }
    }
}

/// Splits `name(a, b)` into the name and the text between the brackets.
fn split_call(query: &str) -> QueryResult<(&str, &str)> {
    let (name, rest) = query.split_once('(').unwrap_or((query, ")"));
    let arguments = rest
        .trim_end()
        .strip_suffix(')')
        .ok_or_else(|| format!("expected `)` at the end of the call `{query}`"))?;
    match name.trim() {
        "" => Err(format!("expected a call, such as `name(type, type)`, found `{query}`").into()),
        name => Ok((name, arguments.trim())),
    }
}

fn parse_types<T: FromStr>(arguments: &str) -> Result<Vec<T>, T::Err> {
    arguments.split_terminator(',').map(|argument| argument.trim().parse()).collect()
}

fn resolve_wgsl_call(query: &str) -> QueryResult<ResolvedCall> {
    let (callee, arguments) = split_call(query)?;
    let template = callee.strip_suffix('>').and_then(|callee| callee.split_once('<'));
    let (builtin, result) = match template {
        Some((name, result)) if name.trim_end() == wgsl::Builtin::Bitcast.name() => {
            (wgsl::Builtin::Bitcast, Some(result.trim().parse()?))
        }
        _ => (callee.parse()?, None),
    };
    // A texture's type would not parse, and that is not the reason to give.
    if !builtin.is_numeric() {
        return Err(wgsl::WgslError::NameOnly(builtin).into());
    }
    let arguments = parse_types(arguments)?;
    let call = match result {
        Some(result) => wgsl::bitcast(result, &arguments)?,
        None => builtin.call(&arguments)?,
    };
    Ok(ResolvedCall::new(builtin.name(), call.parameters, call.result))
}

fn resolve_dxil_call(triple: &Triple, query: &str) -> QueryResult<ResolvedCall> {
    let (name, operands) = split_call(query)?;
    let operation: dxil::Operation = name.parse()?;
    let operands = parse_types(operands)?;
    let call = operation.call(triple, &operands)?;
    let facts = DxilDetails {
        llvm_name: operation.name(),
        dxc_name: operation.dxc_name(),
        opcode: operation.opcode(),
        overloads: operation.overloads().into_iter().map(dxil::DxilType::name).collect(),
        since: call.since.to_string(),
    };
    let name = if name == facts.dxc_name { facts.dxc_name } else { facts.llvm_name };
    Ok(ResolvedCall { dxil: Some(facts), ..ResolvedCall::new(name, &operands, call.result) })
}

#[derive(Serialize)]
struct ResolvedCall {
    name: &'static str,
    result: String,
    parameters: Vec<String>,
    #[serde(flatten)]
    dxil: Option<DxilDetails>,
}

#[derive(Serialize)]
struct DxilDetails {
    opcode: u32,
    overloads: Vec<&'static str>,
    since: String,
    llvm_name: &'static str,
    dxc_name: &'static str,
}

impl ResolvedCall {
    fn new<T: Display>(name: &'static str, parameters: &[T], result: T) -> Self {
        let parameters = parameters.iter().map(T::to_string).collect();
        Self { name, result: result.to_string(), parameters, dxil: None }
    }
}

impl Display for ResolvedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}) -> {}", self.name, self.parameters.join(", "), self.result)?;
        let Some(DxilDetails { opcode, overloads, since, .. }) = &self.dxil else { return Ok(()) };
        write!(f, "  [opcode {opcode}, from DXIL {since}; overloads: {}]", overloads.join(", "))
    }
}

impl QueryOutput for ResolvedCall {}

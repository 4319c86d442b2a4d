//! `floatty expr`: the type of an expression, and the conversions in it.

mod json;
mod trace;

use std::collections::VecDeque;
use std::fmt::{self, Display};

use floatty::c::ExpressionParser;
use floatty::c::preprocess::Setup;
use floatty::command_line::{CommandArgument, OptionStyle, parse_arguments};
use floatty::dialect::{Dialect, Language};
use floatty::format::Format;
use floatty::ir::{ExprId, ExprKind, Tree, TypeKind};
use floatty::promote::{Constant, Conversion, Rule};
use floatty::types::{Scalar, Type};

use crate::Outcome;
use crate::batch::{self, Output, QueryOutput};
use crate::options::DialectArgs;
use trace::Trace;

#[derive(clap::Args)]
pub struct Args {
    /// Declarations, then one expression: 'float x; x * 0.1' [default: one a line on standard
    /// input]
    #[arg(value_name = "QUERY")]
    queries: Vec<String>,
    #[command(flatten)]
    dialect_args: DialectArgs,
}

pub fn run(args: Args, flags: &[String]) -> anyhow::Result<Outcome> {
    let dialect = args.dialect_args.dialect(flags)?;
    let mut queries = ExpressionParser::new(&dialect);
    let mut arguments = parse_arguments(flags.iter().map(String::as_str), OptionStyle::Gnu);
    if arguments.any(
        |argument| matches!(argument, CommandArgument::Option { kind, .. } if kind.is_for_preprocessor()),
    ) {
        queries = queries.with_setup(Setup::new(&dialect, flags, ".".as_ref())?);
    }
    batch::run(&args.queries, args.dialect_args.output, |query| {
        let tree = queries.read(query).map_err(|problem| match problem.rule {
            Some(rule) => format!("{problem} [{rule}]"),
            None => problem.message,
        })?;
        let mut typed = TypedExpression::new(&dialect, &tree);
        if args.dialect_args.output == Output::Text {
            typed.trace = Trace::new(&tree);
        }
        Ok(typed)
    })
}

/// An expression that the compiler accepts.
struct TypedExpression<'d> {
    dialect: &'d Dialect,
    /// For an enumeration, its underlying type.
    arithmetic: Option<Type>,
    /// The spelling of a type that is not arithmetic, or of an enumeration.
    other: Option<String>,
    /// The spelling of what a variadic call makes of a type that is not arithmetic.
    other_vararg: Option<String>,
    rule: Option<Rule>,
    evaluation: Option<(Format, Rule)>,
    vararg: Option<Conversion>,
    constant: Option<Constant>,
    trace: Trace,
}

impl<'d> TypedExpression<'d> {
    fn new(dialect: &'d Dialect, tree: &Tree) -> Self {
        let (root, types) = (tree.root(), tree.types);
        let operand = tree.operand(root);
        let ty = tree[root].ty;
        let kind = types.kind(ty);
        let is_arithmetic = matches!(kind, TypeKind::Arithmetic(_));
        Self {
            dialect,
            arithmetic: operand.map(|operand| operand.ty),
            other: (!is_arithmetic).then(|| adapt_spelling(dialect, &tree.spell_type(ty))),
            other_vararg: (operand.is_none() && kind != TypeKind::Void)
                .then(|| adapt_spelling(dialect, &tree.spell_value_type(ty))),
            rule: trace::find_typing_rule(tree, tree.ignore_parens(root)),
            evaluation: find_outermost_evaluation(tree),
            vararg: operand.and_then(|operand| dialect.vararg(&operand).ok()),
            constant: operand
                .and_then(|operand| Some(dialect.stored(operand.ty, operand.constant?))),
            trace: Trace::default(),
        }
    }

    fn name(&self) -> impl Display {
        fmt::from_fn(|f| match (&self.other, self.arithmetic) {
            (None, Some(ty)) => self.dialect.spell(ty).fmt(f),
            (other, _) => f.write_str(other.as_deref().unwrap_or_default()),
        })
    }

    fn element(&self) -> Option<Scalar> {
        self.arithmetic.map(Type::element)
    }

    fn format(&self) -> Option<Format> {
        Some(self.dialect.format(self.element()?.real()?))
    }

    fn value(&self) -> Option<impl Display> {
        Some(format_constant(self.dialect, self.element()?, self.constant?))
    }

    /// A complex value has its imaginary part in the high half.
    fn bits(&self) -> Option<impl Display> {
        let (ty, (real, imaginary)) = (self.arithmetic?, self.constant?.parts());
        let width = match ty.element() {
            Scalar::Real(real) => self.dialect.format(real).bits(),
            Scalar::Integer(integer) => self.dialect.width(integer).min(128),
        };
        let digits = width.div_ceil(8) as usize * 2;
        let bits = move |part| match part {
            Constant::Real(value) => value.bits(),
            Constant::Integer(n) => n.cast_unsigned() & (u128::MAX >> (128 - width)),
            _ => 0,
        };
        Some(fmt::from_fn(move |f| match ty.is_complex() {
            true => write!(f, "0x{:0digits$x}{:0digits$x}", bits(imaginary), bits(real)),
            false => write!(f, "0x{:0digits$x}", bits(real)),
        }))
    }
}

/// A type's spelling in C, in the dialect's language. In C++ and HLSL a tag needs no keyword.
fn adapt_spelling(dialect: &Dialect, spelling: &str) -> String {
    let has_keywords = matches!(dialect.language(), Language::C | Language::OpenCl);
    let words = spelling.split_inclusive(' ');
    words.filter(|word| has_keywords || !["struct ", "union ", "enum "].contains(word)).collect()
}

/// A constant of a type whose element is `element`, in its shortest text.
fn format_constant(dialect: &Dialect, element: Scalar, constant: Constant) -> impl Display + use<> {
    let is_signed = element.integer().is_some_and(|integer| dialect.is_signed(integer));
    let part = move |part| {
        fmt::from_fn(move |f| match part {
            Constant::Integer(n) if is_signed => n.fmt(f),
            Constant::Integer(n) => n.cast_unsigned().fmt(f),
            Constant::Real(value) => value.fmt(f),
            _ => Ok(()),
        })
    };
    let (real, imaginary) = constant.parts();
    fmt::from_fn(move |f| match constant {
        Constant::Integer(_) | Constant::Real(_) => part(real).fmt(f),
        _ => {
            let imaginary = part(imaginary).to_string();
            let sign = if imaginary.starts_with('-') { "" } else { "+" };
            write!(f, "{}{sign}{imaginary}i", part(real))
        }
    })
}

/// The format of the floating operation that is nearest the root.
fn find_outermost_evaluation(tree: &Tree) -> Option<(Format, Rule)> {
    tree.ids().rev().find_map(|id| find_evaluation(tree, id))?;
    let (mut next, mut queue) = (Some(tree.root()), VecDeque::new());
    while let Some(id) = next {
        if let Some(evaluation) = find_evaluation(tree, id) {
            return Some(evaluation);
        }
        if !matches!(tree[id].kind, ExprKind::TypeTrait(_)) {
            queue.extend(tree.operands(id));
        }
        next = queue.pop_front();
    }
    None
}

fn find_evaluation(tree: &Tree, id: ExprId) -> Option<(Format, Rule)> {
    let (format, ty) = match tree[id].kind {
        ExprKind::Binary { evaluation, .. } => (evaluation?, tree.arithmetic(id)?),
        ExprKind::CompoundAssign { evaluation, widening, .. } => (evaluation?, widening?.to),
        _ => return None,
    };
    Some((format, tree.dialect.evaluation_rule(ty, format)))
}

impl Display for TypedExpression<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}type        {}", self.trace, self.name())?;
        if let Some(format) = self.format() {
            write!(f, "\nformat      {format}")?;
        }
        if let Some((format, rule)) = self.evaluation {
            write!(f, "\nevaluation  {format}  [{rule}]")?;
        }
        if let Some(Conversion { to, rule, .. }) = self.vararg {
            write!(f, "\nvararg      {}  [{rule}]", self.dialect.spell(to))?;
        }
        if let (Some(value), Some(bits)) = (self.value(), self.bits()) {
            write!(f, "\nvalue       {value}\nbits        {bits}")?;
        }
        Ok(())
    }
}

impl QueryOutput for TypedExpression<'_> {}

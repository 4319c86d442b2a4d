//! The rules need nothing but the IR, so any front end can drive them.

use floatty::dialect::Dialect;
use floatty::ir::{Builder, ConversionContext, Declaration, DeclarationKind, ExprKind, Visitor};
use floatty::lint::{FixReasonKind, Linter, Rule};
use floatty::promote::Op;
use floatty::source::{FileId, FileOffset, Input, Sources};
use floatty::types::Real;

#[test]
fn tree_from_the_builder_alone_gets_a_finding_and_no_safe_fix() {
    let dialect = Dialect::builder("x86_64-linux-gnu".parse().unwrap()).build().unwrap();
    let mut sources = Sources::new();
    sources.start_unit(Input::Text { name: "a.txt".as_ref(), bytes: b"gain > 0.5" }).unwrap();
    let [name, operator, number] =
        [0, 5, 7].map(|offset| sources.location(FileOffset { file: FileId::MAIN, offset }));

    let mut builder = Builder::new(&dialect);
    let float = builder.types.intern_arithmetic(Real::Float);
    let declaration = builder.add_declaration(Declaration {
        kind: DeclarationKind::Global,
        name: sources.intern("gain"),
        location: name,
        type_specifier: None,
    });
    builder.last_token = name;
    let left = builder.push(ExprKind::Variable { declaration, string: None }, float, name, name);
    builder.last_token = number;
    let right =
        builder.push_literal(&dialect.literal("0.5").unwrap(), sources.intern("0.5"), number);
    let operands = [left, right].map(|id| builder.operand(id).unwrap());
    let binary = dialect.binary(Op::Gt, &operands[0], &operands[1]).unwrap();
    let left = builder.convert(left, binary.left, ConversionContext::Operand, operator);
    let kind =
        ExprKind::Binary { op: Op::Gt, left, right, evaluation: None, rule: Some(binary.rule) };
    let ty = builder.types.intern_arithmetic(binary.ty);
    builder.push(kind, ty, operator, name);

    let mut linter = Linter::new(Rule::DoublePromotion.into()).collect_fixes(true);
    linter.expressions(&builder.tree(&sources, None));
    linter.finish(&builder.translation_unit(&sources, None));
    let [finding] = &linter.into_report().findings()[..] else { panic!("expected one finding") };
    assert_eq!((finding.span.byte_range(), &*finding.cause.name), (0..4, "0.5"));
    let fix = finding.fix.as_deref().unwrap();
    assert_eq!(fix.edits()[0].edits[0].after, "0.5f");
    assert_eq!(fix.reason().map(|reason| reason.kind), Some(FixReasonKind::UnknownType));
}

//! Traces the type of an expression, and of its destination, to declarations.

use super::{Provenance, Scope};
use crate::ir::{
    ConversionContext, DeclarationId, ExprId, ExprKind, FunctionDecl, Prototype, TypeOrigin,
};
use crate::lint::FixReasonKind as Kind;
use crate::lint::fix::preprocessor_index::Visibility;
use crate::lint::fix::region::double_operands;
use crate::lint::math::MathCall;
use crate::source::Location;
use crate::types::Real;

impl Provenance<'_, '_> {
    /// Traces the type of `start`, which is the root of a region if `is_region`.
    pub fn trace_type(&mut self, start: ExprId, is_region: bool) {
        let tree = self.tree;
        let mut pending = vec![start];
        while let Some(id) = pending.pop() {
            let (expr, is_root) = (&tree[id], is_region && id == start);
            match expr.kind {
                ExprKind::NumericLiteral { .. } | ExprKind::Character | ExprKind::Enumerator(_) => {
                    self.trace_token(expr.location, Kind::Macro);
                }
                ExprKind::Variable { declaration, .. } => self.trace_use(declaration, id),
                ExprKind::Member { base, declaration: Some(declaration), .. } => {
                    self.trace_use(declaration, id);
                    pending.push(base);
                }
                ExprKind::Function(_) if let Some(function) = tree.function(id) => {
                    self.trace_function(function, expr.location)
                }
                ExprKind::Call { .. } if let Some(call) = MathCall::from_expr(&tree, id) => {
                    pending.push(call.callee);
                    pending.extend(double_operands(&tree, id));
                    self.trace_float_function(&call);
                }
                ExprKind::Call { callee: operand, .. }
                | ExprKind::Subscript { base: operand, .. }
                    if tree.types.pointee(tree[operand].ty).is_some() =>
                {
                    self.add_opaque_range(tree[operand].end, expr.end);
                    pending.push(operand);
                }
                ExprKind::Cast { operand, .. } => {
                    self.trace_origins(id);
                    if let ExprKind::Parentheses(_) = tree[operand].kind {
                        self.add_opaque_range(tree[operand].start, expr.end);
                    }
                }
                ExprKind::Binary { op, .. }
                    if !is_root && (op.is_comparison() || op.is_logical()) => {}
                ExprKind::CompoundAssign { target, value, .. } => {
                    pending.push(target);
                    pending.extend(is_root.then_some(value));
                }
                ExprKind::Binary { left, right, .. }
                | ExprKind::Conditional { then: left, otherwise: right, .. } => {
                    pending.extend([left, right]);
                }
                ExprKind::Parentheses(operand)
                | ExprKind::Conversion { operand, .. }
                | ExprKind::Unary { operand, .. }
                | ExprKind::Increment { operand, .. }
                | ExprKind::Dereference(operand)
                | ExprKind::AddressOf(operand)
                | ExprKind::Assign { target: operand, .. }
                | ExprKind::Comma { right: operand, .. } => pending.push(operand),
                ExprKind::TypeTrait(_) | ExprKind::String(_) => {}
                _ => self.add_unknown_type(expr.location),
            }
        }
    }

    fn add_opaque_range(&mut self, before: Location, last: Location) {
        let [start, end] =
            [before, last].map(|location| self.tree.sources.expansion_location(location).offset);
        self.opaque_ranges.push(start + 1..end);
    }

    fn trace_use(&mut self, declaration: DeclarationId, id: ExprId) {
        let (tree, ty) = (self.tree, self.tree[id].ty);
        // A macro that names an integer or a structure selects an object, not a precision.
        let element = tree.types.arithmetic(tree.types.pointee(ty).unwrap_or(ty));
        let is_floating = element.is_some_and(|ty| ty.is_floating());
        self.trace_token(
            tree[id].location,
            if is_floating { Kind::ConditionalType } else { Kind::Macro },
        );
        self.trace_declaration(declaration);
    }

    fn trace_function(&mut self, function: &FunctionDecl, token: Location) {
        self.trace_name(function.name, token);
        match function.prototype {
            _ if function.math_function().is_some() => {}
            Some(prototype) if !function.is_overloaded() => {
                self.trace_declaration(prototype.declaration)
            }
            _ => self.add_unknown_type(token),
        }
    }

    /// Traces the declaration of the function that would replace that of `call`.
    fn trace_float_function(&mut self, call: &MathCall) {
        let tree = self.tree;
        let Some(function) =
            tree.float_variant(call.callee).filter(|_| !call.name.starts_with("__builtin_"))
        else {
            return;
        };
        let Some(Prototype { declaration, .. }) = function.prototype else { return };
        let location = tree.declaration(declaration).location;
        self.trace_name(function.name, tree[call.callee].location);
        let double_prototype = tree.function(call.callee).and_then(|function| function.prototype);
        let is_system = |prototype: Prototype| {
            tree.sources.is_in_system_header(tree.declaration(prototype.declaration).location)
        };
        // A configuration with `math.h`'s declaration of one has that of the other.
        if function.prototype.is_some_and(is_system) && double_prototype.is_some_and(is_system) {
            return;
        }
        let file_offset = tree.sources.expansion_location(location);
        match self.find_visibility(function.name, file_offset) {
            Visibility::Unconditional(_) => {}
            Visibility::External => {
                self.add_reason(Kind::Includer, Some(function.name), file_offset)
            }
            Visibility::Conditional { .. } => {
                self.add_reason(Kind::UndeclaredFunction, Some(function.name), file_offset)
            }
        }
    }

    fn trace_origins(&mut self, id: ExprId) {
        let tree = self.tree;
        if tree.type_origins(id).next().is_none() {
            self.add_unknown_type(tree[id].location);
        }
        for origin in tree.type_origins(id) {
            match origin {
                TypeOrigin::Declaration(declaration) => self.trace_declaration(declaration),
                TypeOrigin::TypeName(specifier) => {
                    if let Some(typedef) = self.trace_type_specifier(specifier, tree[id].location) {
                        self.trace_declaration(typedef);
                    }
                }
                TypeOrigin::List(first, last) => {
                    self.trace_directives(first, last);
                    self.trace_macro_calls(first, last);
                }
            }
        }
    }

    /// Traces the type to which `conversion`, whose parent is `parent`, converts its operand.
    pub fn trace_destination(&mut self, conversion: ExprId, parent: Option<ExprId>) {
        let tree = self.tree;
        let ExprKind::Conversion { reason, .. } = tree[conversion].kind else {
            self.trace_directives(tree[conversion].start, tree[conversion].end);
            return self.trace_origins(conversion);
        };
        match (reason, parent.map(|parent| &tree[parent])) {
            (ConversionContext::Initializer, _) => self.trace_origins(conversion),
            (ConversionContext::Return, _)
                if let Some(prototype) =
                    tree.enclosing_function_decl().and_then(|function| function.prototype) =>
            {
                self.trace_declaration(prototype.declaration);
            }
            (ConversionContext::Assignment, Some(parent))
                if let ExprKind::Assign { target, .. } = parent.kind =>
            {
                self.trace_type(target, false);
                self.trace_directives(parent.start, parent.end);
            }
            (ConversionContext::Argument, Some(parent))
                if let ExprKind::Call { callee, arguments } = parent.kind =>
            {
                let position =
                    tree.list(arguments).iter().position(|&argument| argument == conversion);
                self.trace_parameter(callee, position);
                self.trace_directives(parent.start, parent.end);
            }
            _ => self.add_unknown_type(tree[conversion].location),
        }
    }

    fn trace_parameter(&mut self, callee: ExprId, position: Option<usize>) {
        let tree = self.tree;
        let token = tree[callee].location;
        let Some(function) = tree.function(callee).filter(|function| !function.is_overloaded())
        else {
            return self.add_unknown_type(token);
        };
        self.trace_name(function.name, token);
        let is_float_math =
            function.math_function().is_some_and(|math| math.precision == Real::Float);
        if is_float_math {
            return;
        }
        let parameter = function.prototype.zip(position).and_then(|(prototype, position)| {
            Some((prototype, *tree.parameters(prototype).get(position)?))
        });
        let Some((prototype, parameter)) = parameter else { return self.add_unknown_type(token) };
        let name = tree.declaration(prototype.declaration).location;
        self.trace_name(function.name, name);
        self.trace_visibility(function.name, name, false);
        self.trace_redeclarations(function.name, Scope::TranslationUnit);
        self.trace_directives(name, prototype.end);
        let parameter = tree.declaration(parameter);
        if let Some(specifier) = parameter.type_specifier {
            self.trace_visibility(function.name, specifier.location, false);
        }
        if let Some(typedef) =
            self.trace_type_specifier(parameter.type_specifier, parameter.location)
        {
            self.trace_declaration(typedef);
        }
    }
}

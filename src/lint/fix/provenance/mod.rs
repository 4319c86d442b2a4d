//! Traces every type that an edit depends on back to the source text that fixes it.
//!
//! An edit is safe only if this trace ends at keywords and fixed-width names in declarations that
//! every configuration shares with the edit. Anything else, known or not, is a reason.

mod expression;
mod source_text;

use std::ops::Range;

use super::preprocessor_index::{PreprocessorIndex, Visibility};
use crate::ir::{DeclarationId, DeclarationKind, Tree, TypeSpecifier, TypeSpecifierKind};
use crate::lint::constraints::{Dependency, DependencySource};
use crate::lint::{FixReason, FixReasonKind as Kind};
use crate::source::{FileId, FileOffset, Location, MacroExpansion, Outline, Symbol};

/// The result of a trace.
#[derive(Default)]
pub struct Trace {
    /// The most severe reason, and the text that it is about.
    pub reason: Option<(FixReason, FileOffset)>,
    pub dependencies: Vec<Dependency>,
}

/// Where a skipped declaration can hide or replace a visible one.
#[derive(Clone, Copy)]
enum Scope {
    /// Between this offset and the edit.
    Block(FileOffset),
    /// Between the start of the function and the edit.
    Function,
    File(FileId),
    /// In the function, or at file scope.
    TranslationUnit,
}

pub struct Provenance<'a, 'i> {
    tree: Tree<'a>,
    index: &'i mut PreprocessorIndex,
    /// The location of the edit, or of the outermost macro call that expands to it.
    edit: FileOffset,
    /// Bracketed text whose contents cannot change a traced type.
    opaque_ranges: Vec<Range<u32>>,
    trace: Trace,
}

impl<'a, 'i> Provenance<'a, 'i> {
    pub fn new(tree: Tree<'a>, index: &'i mut PreprocessorIndex, edit: Location) -> Self {
        let edit = tree.sources.expansion_location(edit);
        Self { tree, index, edit, opaque_ranges: Vec::new(), trace: Trace::default() }
    }

    pub fn finish(mut self) -> Trace {
        self.trace.dependencies.sort_unstable();
        self.trace.dependencies.dedup();
        self.trace.dependencies.shrink_to_fit();
        self.trace
    }

    fn add_reason(&mut self, kind: Kind, name: Option<Symbol>, file_offset: FileOffset) {
        if self.trace.reason.as_ref().is_none_or(|(reason, _)| reason.kind < kind) {
            let name = name.map(|name| self.tree.sources.names.text(name).into());
            self.trace.reason = Some((FixReason { kind, name, location: None }, file_offset));
        }
    }

    fn add_unknown_type(&mut self, location: Location) {
        // The type may be one that a conditional selects.
        if let Some((name, file_offset)) = &self.index.skipped_names.wide_type_alias {
            self.trace.reason = Some((FixReason::named(Kind::ConditionalType, name), *file_offset));
        }
        self.add_reason(Kind::UnknownType, None, self.tree.sources.expansion_location(location));
    }

    /// Traces the macros that take `token`, which is to be edited, as an argument.
    pub fn trace_edited_token(&mut self, token: Location) {
        let sources = self.tree.sources;
        let Some(call) = self.index.enclosing_macro_call(sources.expansion_location(token)) else {
            return;
        };
        // Another definition of a macro whose body has the token does not get that token.
        let is_own = |caller: &MacroExpansion| {
            (sources.expansion_stack(token))
                .any(|own| own.definition_location == caller.definition_location)
        };
        let callers: Vec<_> =
            call.callers.iter().copied().filter(|caller| !is_own(caller)).collect();
        for caller in callers {
            let is_computation = self.is_computation(caller);
            self.trace_macro(caller, Kind::ConditionalMacro, is_computation);
        }
    }

    /// Whether a conditional selects the macro's definition.
    fn is_conditional(&mut self, expansion: MacroExpansion) -> bool {
        let sources = self.tree.sources;
        let definition = sources.expansion_location(expansion.definition_location);
        !sources.is_system_at(definition)
            && (self.find_skipped_definition(expansion.name).is_some()
                || matches!(
                    self.find_visibility(expansion.name, definition),
                    Visibility::Conditional { .. }
                ))
    }

    fn is_computation(&mut self, expansion: MacroExpansion) -> bool {
        let body = self.index.macro_bodies.get(self.tree.sources, expansion.definition_location);
        body.is_some_and(|body| body.is_computation)
    }

    /// Adds `if_conditional` if a conditional selects the macro's definition, unless that only
    /// selects among computations in `float`, as the variants of a board do.
    fn trace_macro(
        &mut self,
        expansion: MacroExpansion,
        if_conditional: Kind,
        is_computation: bool,
    ) {
        let names = &self.tree.sources.names;
        let mut kind = if self.is_conditional(expansion) { if_conditional } else { Kind::Macro };
        if kind.is_blocking()
            && is_computation
            && !self.index.skipped_names.wide_macros.contains(names.bytes(expansion.name))
        {
            let name = names.text(expansion.name).into();
            self.trace
                .dependencies
                .push(Dependency { name, source: DependencySource::ConditionalMacro });
            kind = Kind::Macro;
        }
        self.add_macro_reason(kind, expansion);
    }

    fn add_macro_reason(&mut self, kind: Kind, expansion: MacroExpansion) {
        let definition = self.tree.sources.expansion_location(expansion.definition_location);
        self.add_reason(kind, Some(expansion.name), definition);
    }

    fn find_visibility(&mut self, name: Symbol, file_offset: FileOffset) -> Visibility {
        let visibility = self.index.find_visibility(self.tree.sources, file_offset, self.edit);
        if let Visibility::Unconditional(headers) = &visibility {
            let name: std::sync::Arc<str> = self.tree.sources.names.text(name).into();
            let dependency = |header: &_| Dependency {
                name: name.clone(),
                source: DependencySource::Header(Clone::clone(header)),
            };
            self.trace.dependencies.extend(headers.iter().map(dependency));
        }
        visibility
    }

    fn find_skipped_definition(&mut self, name: Symbol) -> Option<FileOffset> {
        let sources = self.tree.sources;
        let outline = sources.outline(self.edit.file);
        let definitions = self.index.skipped_names.definitions.get(sources.names.bytes(name))?;
        definitions.iter().copied().find(|&skipped| !are_exclusive(outline, skipped, self.edit))
    }

    /// Traces the spelling of one token: the macros that it comes from or passes through.
    fn trace_token(&mut self, token: Location, if_conditional: Kind) {
        let sources = self.tree.sources;
        let mut is_in_computation = false;
        for expansion in sources.expansion_stack(token) {
            is_in_computation |= self.is_computation(expansion);
            self.trace_macro(expansion, if_conditional, is_in_computation);
        }
        if let Some(call) = self.index.enclosing_macro_call(sources.expansion_location(token)) {
            let outermost = call.outermost;
            self.add_macro_reason(Kind::Macro, outermost);
        }
    }

    /// Traces an identifier or keyword, which another configuration could define as a macro.
    fn trace_name(&mut self, name: Symbol, token: Location) {
        self.trace_token(token, Kind::ConditionalType);
        if let Some(definition) = self.find_skipped_definition(name) {
            self.add_reason(Kind::ConditionalType, Some(name), definition);
        }
        let name = self.tree.sources.names.text(name).into();
        self.trace.dependencies.push(Dependency { name, source: DependencySource::Name });
    }

    /// Traces the conditionals and includes between the text at `location` and the edit, and
    /// returns whether there are none.
    fn trace_visibility(&mut self, name: Symbol, location: Location, is_required: bool) -> bool {
        let file_offset = self.tree.sources.expansion_location(location);
        let kind = match self.find_visibility(name, file_offset) {
            Visibility::Unconditional(_) => return true,
            Visibility::External => Kind::Includer,
            Visibility::Conditional { has_alternatives: false } if !is_required => {
                Kind::ConditionalDeclaration
            }
            // The alternative has been seen, and `trace_redeclarations` judges it.
            Visibility::Conditional { .. }
                if !is_required && self.has_narrow_alternative(name, file_offset) =>
            {
                Kind::ConditionalDeclaration
            }
            Visibility::Conditional { .. } => Kind::ConditionalType,
        };
        self.add_reason(kind, Some(name), file_offset);
        false
    }

    /// Whether the innermost conditional around `declaration` also declares `name` with no type
    /// wider than `float`.
    fn has_narrow_alternative(&mut self, name: Symbol, declaration: FileOffset) -> bool {
        let sources = self.tree.sources;
        let outline = sources.outline(declaration.file);
        let skipped = self.index.skipped_names.narrow_declarations.get(sources.names.bytes(name));
        skipped.zip(outline.enclosing_groups(declaration.offset).next()).is_some_and(
            |(skipped, group)| {
                let [start, end] = [group.conditional.start, group.conditional.end]
                    .map(|offset| FileOffset { offset, ..declaration });
                skipped.all.range(start..end).next().is_some()
            },
        )
    }

    /// Whether skipped groups declare `name`, all in the file of `declaration` and with the type
    /// specifier `type_name`.
    fn has_only_alternatives_of_type(
        &self,
        name: Symbol,
        type_name: Symbol,
        declaration: FileOffset,
    ) -> bool {
        /// More declarations than these are not compared, which keeps the time linear.
        const MAX_ALTERNATIVES: usize = 16;
        let sources = self.tree.sources;
        let has_type = |skipped: &FileOffset| {
            let before = &sources.bytes(skipped.file)[..skipped.offset as usize];
            let mut words = before.rsplit(|byte| byte.is_ascii_whitespace() || *byte == b'*');
            skipped.file == declaration.file
                && words.find(|word| !word.is_empty()) == Some(sources.names.bytes(type_name))
        };
        let skipped = self.index.skipped_names.declarations.get(sources.names.bytes(name));
        skipped.is_some_and(|skipped| {
            skipped.all.len() <= MAX_ALTERNATIVES && skipped.all.iter().all(has_type)
        })
    }

    /// Traces the declarations of `name` in the skipped groups of `scope`.
    fn trace_redeclarations(&mut self, name: Symbol, scope: Scope) {
        let (tree, edit) = (self.tree, self.edit);
        let outline = tree.sources.outline(edit.file);
        let prototype = tree.enclosing_function_decl().and_then(|function| function.prototype);
        let function = prototype.map_or(edit, |prototype| {
            tree.sources.expansion_location(tree.declaration(prototype.declaration).location)
        });
        let range = match scope {
            Scope::Block(start) => start.min(edit)..edit,
            Scope::Function | Scope::TranslationUnit => function.min(edit)..edit,
            Scope::File(file) => {
                FileOffset { file, offset: 0 }..FileOffset { file, offset: u32::MAX }
            }
        };
        let names = &self.index.skipped_names;
        let alternative = [
            (&names.declarations, Kind::ConditionalType),
            (&names.narrow_declarations, Kind::ConditionalDeclaration),
        ]
        .into_iter()
        .find_map(|(declarations, kind)| {
            let skipped = declarations.get(tree.sources.names.bytes(name))?;
            let outer = if let Scope::TranslationUnit = scope { &skipped.outer[..] } else { &[] };
            let mut file_offsets = skipped.all.range(range.clone()).chain(outer).copied();
            Some((kind, file_offsets.find(|&skipped| !are_exclusive(outline, skipped, edit))?))
        });
        if let Some((kind, file_offset)) = alternative {
            self.add_reason(kind, Some(name), file_offset);
        }
    }

    fn trace_declaration(&mut self, id: DeclarationId) {
        let mut next = Some(id);
        while let Some(id) = next {
            let declaration = self.tree.declaration(id);
            let (name, location) = (declaration.name, declaration.location);
            // If no group defines a typedef name that is in use, another file must.
            let is_required = declaration.kind == DeclarationKind::Typedef;
            let is_system = self.tree.sources.is_in_system_header(location);
            self.trace_name(name, location);
            let file_offset = self.tree.sources.expansion_location(location);
            if declaration.kind == DeclarationKind::Global
                && let Some(specifier) = declaration.type_specifier
                && self.has_only_alternatives_of_type(name, specifier.name, file_offset)
            {
                self.add_reason(Kind::ConditionalDeclaration, Some(name), file_offset);
                next = self.trace_type_specifier(Some(specifier), location);
                continue;
            }
            let is_conditional = !self.trace_visibility(name, location, is_required && !is_system);
            let scope = match declaration.kind {
                // Another conditional may supply the alternative.
                DeclarationKind::Member if is_conditional => Some(Scope::File(file_offset.file)),
                DeclarationKind::Member => None,
                DeclarationKind::Local if is_conditional => Some(Scope::Function),
                DeclarationKind::Local => Some(Scope::Block(file_offset)),
                _ => Some(Scope::TranslationUnit),
            };
            scope.into_iter().for_each(|scope| self.trace_redeclarations(name, scope));
            if let Some(specifier) = declaration.type_specifier {
                self.trace_visibility(name, specifier.location, false);
            }
            next = self.trace_type_specifier(declaration.type_specifier, location);
        }
    }

    /// Returns the typedef that remains to be traced.
    fn trace_type_specifier(
        &mut self,
        specifier: Option<TypeSpecifier>,
        owner: Location,
    ) -> Option<DeclarationId> {
        let Some(TypeSpecifier { kind, name, location }) = specifier else {
            self.add_unknown_type(owner);
            return None;
        };
        self.trace_name(name, location);
        let TypeSpecifierKind::Typedef(id) = kind else {
            if kind == TypeSpecifierKind::Tag {
                self.trace_redeclarations(name, Scope::TranslationUnit);
            }
            return None;
        };
        let (sources, typedef) = (self.tree.sources, self.tree.declaration(id));
        let is_system = sources.is_in_system_header(typedef.location);
        let is_fixed_width = is_fixed_width_name(sources.names.bytes(name));
        // An alias of a structure only leads to its members, which are traced themselves.
        let is_record = self.is_record_alias(id);
        if !is_fixed_width && !is_record {
            self.add_reason(
                Kind::Typedef,
                Some(name),
                sources.expansion_location(typedef.location),
            );
        }
        (!is_system || is_record).then_some(id)
    }

    fn is_record_alias(&self, typedef: DeclarationId) -> bool {
        let specifiers =
            std::iter::successors(self.tree.declaration(typedef).type_specifier, |specifier| {
                let TypeSpecifierKind::Typedef(id) = specifier.kind else { return None };
                self.tree.declaration(id).type_specifier
            });
        specifiers.last().is_some_and(|specifier| specifier.kind == TypeSpecifierKind::Tag)
    }
}

/// Whether no configuration compiles both `skipped` and `edit`, whose file has `outline`: they are
/// in different groups of one conditional.
fn are_exclusive(outline: &Outline, skipped: FileOffset, edit: FileOffset) -> bool {
    skipped.file == edit.file
        && outline.enclosing_groups(edit.offset).any(|group| {
            group.conditional.contains(&skipped.offset) && !group.range.contains(&skipped.offset)
        })
}

/// Whether `name` states its own width, as `int16_t` and `float32_t` do.
fn is_fixed_width_name(name: &[u8]) -> bool {
    let digits =
        ["int", "uint", "float"].iter().find_map(|stem| name.strip_prefix(stem.as_bytes()));
    matches!(digits, Some(b"8_t" | b"16_t" | b"32_t" | b"64_t"))
}

//! The tokens that spell types, which fixes trace and edit.

use super::Lowering;
use crate::clang::syntax::{Specifier, Token};
use crate::ir::{DeclarationId, ExprId, ExprKind, TypeOrigin, TypeSpecifier, TypeSpecifierKind};

/// What may precede the keyword of a type, in a declaration or a cast.
const PREFIXES: &str = "( < const constexpr constinit extern friend inline long mutable register \
    signed static static_cast thread_local typedef unsigned virtual volatile";
const TYPE_KEYWORDS: &str = "_Bool bool char double float int long short signed unsigned void";
/// How far the keyword may lie from the start, in bytes.
const MAX_PREFIX_LENGTH: u32 = 80;

impl Lowering<'_> {
    pub(super) fn lower_specifier(
        &mut self,
        specifier: Option<Specifier>,
    ) -> Option<TypeSpecifier> {
        let (kind, token) = match specifier? {
            Specifier::Builtin(start) => (TypeSpecifierKind::Keyword, self.find_keyword(start)?),
            Specifier::Tag(token) => (TypeSpecifierKind::Tag, token),
            Specifier::Typedef(token, index) => {
                (TypeSpecifierKind::Typedef(self.declarations[index]), token)
            }
        };
        let (_, text) = self.locations.read_token(token.spelling?)?;
        let name = self.locations.sources().names.intern(&text);
        Some(TypeSpecifier { kind, name, location: self.locations.locate(token) })
    }

    /// The last keyword of the type that is spelled at `start`.
    fn find_keyword(&mut self, start: Token) -> Option<Token> {
        let is_in = |words: &str, text: &[u8]| words.split(' ').any(|word| word.as_bytes() == text);
        let first = start.spelling?;
        let mut keyword = None;
        for (position, text) in self.locations.list_tokens(first, first.offset + MAX_PREFIX_LENGTH)
        {
            if is_in(TYPE_KEYWORDS, &text) {
                keyword = Some(position);
            }
            if !is_in(PREFIXES, &text) || (keyword.is_some() && text == b"(") {
                break;
            }
        }
        let position = if start.is_from_macro() { start.position } else { keyword? };
        Some(Token { position, spelling: Some(keyword?) })
    }

    /// The declaration of an aggregate does not give the types of its members.
    pub(super) fn add_initializer_origin(&mut self, value: ExprId, declaration: DeclarationId) {
        let ir = &mut self.sema.ir;
        let is_keyword = (ir.arena[declaration].type_specifier)
            .is_some_and(|specifier| specifier.kind == TypeSpecifierKind::Keyword);
        if matches!(ir.arena[value].kind, ExprKind::Conversion { .. }) {
            ir.add_type_origin(value, TypeOrigin::Declaration(declaration));
            if ir.initialized_object.is_some() && !is_keyword {
                ir.add_type_origin(value, TypeOrigin::TypeName(None));
            }
        }
    }
}

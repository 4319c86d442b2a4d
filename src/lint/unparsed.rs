//! What can be inferred from text that was not parsed: skipped groups, and files outside the run.

use std::cell::LazyCell;

use crate::source::{RawItem, RawToken, TokenKind};

/// The role of an identifier in unparsed text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mention {
    /// The operand of `#define` or `#undef`.
    MacroDefinition,
    /// A token in the body of the macro whose name has these byte offsets.
    InMacro {
        name: (u32, u32),
    },
    /// The file name, without directories, in an `#include`. In angle brackets a name is several
    /// tokens, and this is its stem.
    Include,
    Declaration {
        /// Whether it is outside any braces of the text.
        is_outer: bool,
        /// Whether all its types are spelled, and none is wider than `float`.
        is_narrow: bool,
    },
    /// The name of a macro whose body has `double`, `#` or `##`, and so may need a `double` literal.
    WideMacro,
    /// The name of a typedef or a macro that stands for `double` or `long double`.
    WideTypeAlias,
    Use(UseKind),
    /// A part of a pragma or an attribute that can change floating-point results.
    FloatOption,
}

/// How strictly unparsed text may depend on a macro that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UseKind {
    Other,
    /// The statement names an integer type, so a constant may become an integer constant.
    Integer,
    /// A change of type or value can break the build: a static assertion, an array length, a `case`
    /// label, an enumeration, `sizeof`, or C++.
    Exact,
}

/// Calls `visit` with each identifier of `items` and its role.
pub(super) fn scan_mentions<'a>(
    items: impl Iterator<Item = RawItem<'a>>,
    visit: impl FnMut(Mention, RawToken<'a>),
) {
    scan(items, Statements { reports_uses: true, ..Statements::default() }, visit);
}

/// Like [`scan_mentions`] without [`Mention::Use`] and [`Mention::InMacro`], which are most of the work.
pub(super) fn scan_definitions<'a>(
    items: impl Iterator<Item = RawItem<'a>>,
    visit: impl FnMut(Mention, RawToken<'a>),
) {
    scan(items, Statements::default(), visit);
}

fn scan<'a>(
    items: impl Iterator<Item = RawItem<'a>>,
    mut statements: Statements<'a>,
    mut visit: impl FnMut(Mention, RawToken<'a>),
) {
    for item in items {
        match item {
            RawItem::Token(token) => statements.push(token, &mut visit),
            RawItem::Directive(_, tokens) => {
                statements.is_cxx |= tokens.iter().any(|token| token.text == b"__cplusplus");
                scan_directive(&tokens, statements.reports_uses, &mut visit);
            }
        }
    }
    statements.flush(TokenKind::Semicolon, &mut visit);
}

fn scan_directive<'a>(
    tokens: &[RawToken<'a>],
    reports_uses: bool,
    visit: &mut impl FnMut(Mention, RawToken<'a>),
) {
    let [directive, operand, rest @ ..] = tokens else { return };
    match directive.text {
        b"define" | b"undef" => {
            visit(Mention::MacroDefinition, *operand);
            if rest.last().is_some_and(|token| token.text == b"double") {
                visit(Mention::WideTypeAlias, *operand);
            }
            let is_wide = |token: &RawToken| {
                token.text == b"double"
                    || matches!(token.kind, TokenKind::Hash | TokenKind::HashHash)
            };
            if rest.iter().any(is_wide) {
                visit(Mention::WideMacro, *operand);
            }
            if reports_uses {
                let names = rest.iter().filter(|token| token.kind == TokenKind::Identifier);
                let name = (operand.offset, operand.offset + operand.text.len() as u32);
                names.for_each(|&token| visit(Mention::InMacro { name }, token));
            }
            let may_matter = |token: &RawToken| {
                matches!(token.kind, TokenKind::Semicolon | TokenKind::LBrace | TokenKind::String)
                    || token.text == b"__pragma"
            };
            if !rest.iter().any(may_matter) {
                return;
            }
            let mut body = Statements::default();
            let mut visit_body = |mention, token| {
                if let Mention::Declaration { is_outer: true, .. } | Mention::FloatOption = mention
                {
                    visit(mention, token)
                }
            };
            rest.iter().for_each(|&token| body.push(token, &mut visit_body));
            body.flush(TokenKind::RBrace, &mut visit_body);
        }
        b"pragma" if tokens.iter().any(is_float_option) => visit(Mention::FloatOption, *operand),
        b"include" | b"include_next" | b"import" => {
            let name = match (operand.kind, rest) {
                (TokenKind::Less, [.., stem, dot, _, _]) if dot.kind == TokenKind::Dot => stem.text,
                _ => {
                    let mut parts = operand.text.rsplit(|byte| b"/\\\"".contains(byte));
                    parts.find(|part| !part.is_empty()).unwrap_or_default()
                }
            };
            visit(Mention::Include, RawToken { text: name, ..*operand });
        }
        _ => {}
    }
}

/// Splits tokens at `;`, `{` and `}`.
#[derive(Default)]
struct Statements<'a> {
    tokens: Vec<RawToken<'a>>,
    brace_depth: u32,
    follows_right_brace: bool,
    is_in_enum: bool,
    /// Whether `double` has occurred since the outermost `{`.
    has_double_in_braces: bool,
    is_cxx: bool,
    reports_uses: bool,
}

impl<'a> Statements<'a> {
    fn push(&mut self, token: RawToken<'a>, visit: &mut impl FnMut(Mention, RawToken<'a>)) {
        match token.kind {
            TokenKind::Semicolon | TokenKind::LBrace | TokenKind::RBrace => {
                self.flush(token.kind, visit)
            }
            _ => self.tokens.push(token),
        }
    }

    fn flush(&mut self, terminator: TokenKind, visit: &mut impl FnMut(Mention, RawToken<'a>)) {
        if self.reports_uses {
            self.visit_uses(visit);
        }
        let has_word = |word: &[u8]| self.tokens.iter().any(|token| token.text == word);
        if [&b"optimize"[..], b"__optimize__", b"_Pragma", b"__pragma"].into_iter().any(has_word)
            && let Some(&option) = self.tokens.iter().find(|token| is_float_option(token))
        {
            visit(Mention::FloatOption, option);
        }
        if terminator == TokenKind::Semicolon
            && (has_word(b"typedef") || has_word(b"using"))
            && has_word(b"double")
        {
            self.declared_names().for_each(|name| visit(Mention::WideTypeAlias, name));
        }
        if terminator != TokenKind::RBrace {
            let is_outer = self.brace_depth == 0;
            let is_narrow = LazyCell::new(|| match self.tokens.len() {
                // The name of a structure.
                1 if self.follows_right_brace => !self.has_double_in_braces,
                _ => self.has_only_narrow_types(),
            });
            for name in self.declared_names() {
                visit(Mention::Declaration { is_outer, is_narrow: *is_narrow }, name);
            }
        }
        self.is_in_enum = terminator == TokenKind::LBrace
            && self.tokens.iter().any(|token| token.text == b"enum");
        self.has_double_in_braces =
            self.brace_depth > 0 && (self.has_double_in_braces || has_word(b"double"));
        self.follows_right_brace = terminator == TokenKind::RBrace;
        self.brace_depth = (self.brace_depth + u32::from(terminator == TokenKind::LBrace))
            .saturating_sub(self.follows_right_brace.into());
        self.tokens.clear();
    }

    fn visit_uses(&self, visit: &mut impl FnMut(Mention, RawToken<'a>)) {
        let is_exact =
            self.is_cxx || self.is_in_enum || self.tokens.iter().any(needs_exact_operands);
        let has_integer_type = self.tokens.iter().any(|token| is_integer_type(token.text));
        let kind = if has_integer_type { UseKind::Integer } else { UseKind::Other };
        let mut subscript_depth = 0_u32;
        for &token in &self.tokens {
            match token.kind {
                TokenKind::LBracket => subscript_depth += 1,
                TokenKind::RBracket => subscript_depth = subscript_depth.saturating_sub(1),
                TokenKind::Identifier if is_exact || subscript_depth > 0 => {
                    visit(Mention::Use(UseKind::Exact), token)
                }
                TokenKind::Identifier => visit(Mention::Use(kind), token),
                _ => {}
            }
        }
    }

    fn has_only_narrow_types(&self) -> bool {
        #[rustfmt::skip]
        const WORDS: &[&str] = &[
            "_Bool", "bool", "const", "extern", "float", "inline", "register", "static", "void", "volatile",
        ];
        let declarator = self.tokens.split(|token| token.kind == TokenKind::Eq).next();
        let mut types = declarator.unwrap_or_default().array_windows().filter(|[token, next]| {
            token.kind == TokenKind::Identifier
                && matches!(next.kind, TokenKind::Identifier | TokenKind::Star)
        });
        let is_narrow = |[token, _]: &[RawToken; 2]| {
            WORDS.iter().any(|word| word.as_bytes() == token.text) || is_integer_type(token.text)
        };
        types.next().is_some_and(is_narrow)
            && types.all(is_narrow)
            && self.tokens.iter().all(|token| token.text != b"double")
    }

    /// The identifiers that have the position of a declarator's name.
    fn declared_names(&self) -> impl Iterator<Item = RawToken<'a>> {
        use TokenKind::{Comma, Identifier, LBracket, LParen, RBracket, RParen, Star};
        let tokens = match &self.tokens[..] {
            [keyword, _, rest @ ..] if keyword.text == b"for" => rest,
            [keyword, ..] if is_statement_keyword(keyword.text) => &[],
            tokens => tokens,
        };
        let kind_at = |index: Option<usize>| Some(tokens.get(index?)?.kind);
        let (mut depth, mut is_in_initializer) = (0, false);
        tokens.iter().enumerate().filter_map(move |(index, &token)| {
            match token.kind {
                LParen | LBracket => depth += 1,
                RParen | RBracket => depth -= 1,
                Comma if depth == 0 => is_in_initializer = false,
                Identifier | Star => {}
                _ => is_in_initializer |= depth == 0,
            }
            let follows_type = match (kind_at(index.checked_sub(1)), depth) {
                (None, _) => self.follows_right_brace && tokens.len() == 1,
                (Some(Identifier | Star | Comma | RParen), 0) => true,
                (Some(Star), 1) => kind_at(index.checked_sub(2)) == Some(LParen) && index > 2,
                _ => false,
            };
            let is_type = tokens.get(index + 1).is_some_and(|next| {
                next.kind == Star || (next.kind == Identifier && !next.text.starts_with(b"__"))
            });
            let is_keyword = matches!(token.text, b"struct" | b"union" | b"enum")
                || ((token.text == b"float" || is_integer_type(token.text))
                    && tokens[0].text != b"typedef");
            (token.kind == Identifier
                && follows_type
                && !is_type
                && !is_in_initializer
                && !is_keyword)
                .then_some(token)
        })
    }
}

fn is_integer_type(name: &[u8]) -> bool {
    matches!(name, b"char" | b"short" | b"int" | b"long" | b"signed" | b"unsigned" | b"size_t")
        || name.strip_prefix(b"u").unwrap_or(name).starts_with(b"int") && name.ends_with(b"_t")
}

fn is_statement_keyword(text: &[u8]) -> bool {
    matches!(text, b"return" | b"if" | b"else" | b"while" | b"do" | b"switch" | b"case" | b"goto")
}

/// Whether a pragma or an attribute with this token may permit results that differ from IEEE 754's.
fn is_float_option(token: &RawToken) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "FENV_", "FP_CONTRACT", "eval_method", "fast", "fenv_", "float_control", "-math", "contract",
        "reassociate", "reciprocal",
    ];
    matches!(token.kind, TokenKind::Identifier | TokenKind::String)
        && WORDS
            .iter()
            .any(|word| token.text.windows(word.len()).any(|part| part == word.as_bytes()))
}

fn needs_exact_operands(token: &RawToken) -> bool {
    #[rustfmt::skip]
    const KEYWORDS: &[&str] = &[
        "::", "_Alignas", "_Generic", "__auto_type", "__typeof", "__typeof__", "alignas", "auto", "case",
        "constexpr", "decltype", "sizeof", "template", "typeof",
    ];
    KEYWORDS.iter().any(|keyword| keyword.as_bytes() == token.text)
        || token.text.windows(6).any(|window| window.eq_ignore_ascii_case(b"assert"))
}

//! Finds the function definitions of a file from its tokens.
//!
//! A comment can follow the findings that it suppresses, so the end of a function must be known
//! before a front end reaches it.

use std::ops::Range;

use crate::source::{RawItem, RawToken, TokenKind};

/// The byte range of each outermost function definition, sorted and disjoint.
pub fn find_function_definitions<'a>(
    items: impl Iterator<Item = RawItem<'a>>,
) -> Vec<Range<usize>> {
    let mut functions = Vec::<Range<usize>>::new();
    let (mut scanner, mut conditionals) = (Scanner::default(), Vec::new());
    for item in items {
        match item {
            // Each branch of a conditional may open or close the same brace.
            RawItem::Directive(_, tokens) => match tokens.first().map(|name| name.text) {
                Some(b"if" | b"ifdef" | b"ifndef") => conditionals.push(scanner),
                Some(b"else" | b"elif" | b"elifdef" | b"elifndef") => {
                    scanner = conditionals.last().copied().unwrap_or(scanner);
                }
                Some(b"endif") => _ = conditionals.pop(),
                _ => {}
            },
            RawItem::Token(token) => {
                // The handlers of a function-try-block continue the definition.
                if token.text == b"catch" && scanner.start.is_none() {
                    scanner.start = functions.last().map(|function| function.start as u32);
                }
                if let Some(mut function) = scanner.scan_token(token) {
                    while let Some(overlap) = functions.pop_if(|last| last.end > function.start) {
                        function.start = function.start.min(overlap.start);
                    }
                    functions.push(function);
                }
            }
        }
    }
    functions
}

/// The state within one declaration of a file, a namespace or a class.
#[derive(Clone, Copy, Default)]
struct Scanner<'a> {
    start: Option<u32>,
    previous: Option<RawToken<'a>>,
    brace_depth: u32,
    parenthesis_depth: u32,
    is_in_body: bool,
    has_parameters: bool,
    has_initializer: bool,
    has_member_initializers: bool,
    has_scope_keyword: bool,
    /// In an operator's name or a template's parameters, `=` starts no initializer.
    allows_equal_sign: bool,
}

impl<'a> Scanner<'a> {
    /// Returns the definition that `token` ends.
    fn scan_token(&mut self, token: RawToken<'a>) -> Option<Range<usize>> {
        let start = *self.start.get_or_insert(token.offset);
        let previous = self.previous.replace(token);
        let is_nested = self.brace_depth > 0;
        match token.kind {
            TokenKind::LBrace if is_nested => self.brace_depth += 1,
            TokenKind::LBrace => self.open_brace(previous),
            TokenKind::RBrace if self.is_in_body && self.brace_depth == 1 => {
                *self = Self::default();
                return Some(start as usize..token.offset as usize + token.text.len());
            }
            TokenKind::RBrace if is_nested => self.brace_depth -= 1,
            TokenKind::RBrace => *self = Self::default(),
            _ if is_nested => {}
            _ => self.scan_declaration_token(token.text, previous),
        }
        None
    }

    fn scan_declaration_token(&mut self, text: &[u8], previous: Option<RawToken>) {
        match text {
            b"(" => {
                let is_attribute = matches!(
                    previous.map(|token| token.text),
                    Some(b"__attribute__" | b"__declspec" | b"alignas" | b"_Alignas")
                );
                self.has_parameters |= self.parenthesis_depth == 0 && !is_attribute;
                self.parenthesis_depth += 1;
            }
            b")" => self.parenthesis_depth = self.parenthesis_depth.saturating_sub(1),
            b";" => *self = Self::default(),
            _ if self.parenthesis_depth > 0 => {}
            b"=" => self.has_initializer |= !self.allows_equal_sign,
            b":" if previous.is_some_and(|token| matches!(token.text, b")" | b"noexcept")) => {
                self.has_member_initializers = true;
            }
            b"operator" | b"template" => self.allows_equal_sign = true,
            b"struct" | b"union" | b"enum" | b"class" | b"namespace" => {
                self.has_scope_keyword = true;
            }
            // The keyword was that of a template parameter.
            b">" => self.has_scope_keyword = false,
            _ => {}
        }
    }

    fn open_brace(&mut self, previous: Option<RawToken>) {
        let follows_name = previous.is_some_and(|token| match token.text {
            b"const" | b"noexcept" | b"override" => false,
            text => token.kind == TokenKind::Identifier || text == b">",
        });
        let is_expression = self.parenthesis_depth > 0
            || self.has_initializer
            || (self.has_member_initializers && follows_name);
        // The body of an old-style definition follows the `;` of its last parameter.
        let is_body = previous.is_none_or(|token| {
            let is_linkage = token.kind == TokenKind::String;
            self.has_parameters && !(is_linkage || (self.has_scope_keyword && follows_name))
        });
        if is_expression || is_body {
            (self.brace_depth, self.is_in_body) = (1, !is_expression);
        } else {
            // A namespace, a class or a linkage specification contains further declarations.
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::find_function_definitions;
    use crate::source::lex_raw;

    #[test]
    fn finds_the_definitions_of_cxx() {
        // Exactly the lines that start with `+` are definitions.
        let marked = r#"
            namespace dsp {
            template <class T = float> struct Filter : Base<T> {
                T gain{1}, table[2] = { 1, 2 };
            +   Filter(T x) : Base<T>{x}, gain{x}, bias(x) { gain = x; }
            +   bool operator==(T x) const { auto f = [](T y) { return y; }; return f(x); }
            +   struct Pair split() const noexcept { return {}; }
            };
            auto lambda = [](float x) { return x; };
            enum class Mode : int { A = 1, B };
            +template <class T = float> auto scale(T x = {}) -> T { return x; }
            }
            BEGIN(module) extern "C" {
            +int last(float x) { return x > 0.1; }
            }"#;
        let lines = marked.lines().filter_map(|line| line.trim().strip_prefix('+'));
        let expected: Vec<_> = lines.map(str::trim).collect();
        let text = marked.replace('+', "");
        let ranges = find_function_definitions(lex_raw(text.as_bytes()));
        assert_eq!(Vec::from_iter(ranges.into_iter().map(|range| &text[range])), expected);
    }
}

//! Candidates for the parameter types of a macro, from how its expansion uses each argument.

use std::collections::{BTreeMap, BTreeSet};

use super::ast::{Declarations, simplify_type};
use super::macros::Macro;

/// With an index appended, the argument that stands for a parameter in an expansion.
pub const PLACEHOLDER: &str = "floatty_argument_";

const TYPE_KEYWORDS: &str = "void char short int long signed unsigned float double _Float16 __bf16 \
    __fp16 const volatile vector __vector";

/// The element types that AltiVec's `_Generic` macros can select by.
const GENERIC_ELEMENTS: [&str; 6] =
    ["int", "unsigned int", "long long", "unsigned long long", "float", "double"];

/// Splits `text` into words and single punctuation characters.
pub fn tokenize(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_ascii_start();
        let Some(first) = text.chars().next() else { return tokens };
        let word_length = text.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'_');
        let (token, rest) = text.split_at(word_length.count().max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
}

/// Each function-like macro with a list of parameter types; a `_Generic` one has several lists.
pub fn infer_parameter_lists<'a>(
    macros: &'a BTreeMap<String, Macro>,
    declarations: &Declarations,
) -> Vec<(&'a str, Vec<String>)> {
    let inference = Inference::new(declarations);
    let mut lists = Vec::new();
    for (name, definition) in macros {
        let Some(arity) = definition.arity else { continue };
        let tokens = tokenize(&definition.expansion);
        let parameters =
            Vec::from_iter((0..arity).map(|index| inference.infer_parameter(&tokens, index)));
        if !tokens.contains(&"_Generic") {
            lists.push((&**name, parameters));
            continue;
        }
        for element in GENERIC_ELEMENTS {
            // The selection is by a scalar, by a vector, or by the first of two vectors.
            let vector = format!("__vector {element}");
            for leading in [&[element][..], &[&*vector], &[&*vector; 2]] {
                if let Some(rest) = parameters.get(leading.len()..) {
                    let leading = leading.iter().map(|&ty| ty.into());
                    lists.push((name, leading.chain(rest.iter().cloned()).collect()));
                }
            }
        }
    }
    lists
}

struct Inference<'a> {
    declarations: &'a Declarations,
    type_words: BTreeSet<&'a str>,
    /// The typedef names that the functions of the header take.
    public_types: BTreeSet<&'a str>,
}

impl<'a> Inference<'a> {
    fn new(declarations: &'a Declarations) -> Self {
        let typedefs = declarations.types.iter().map(|ty| &*ty.0);
        let functions = declarations.functions.iter().filter(|row| !row.0.starts_with("__builtin"));
        let parameters = functions.flat_map(|row| row.1).flat_map(|row| &row.parameters);
        Self {
            declarations,
            type_words: TYPE_KEYWORDS.split_whitespace().chain(typedefs).collect(),
            public_types: parameters.map(String::as_str).collect(),
        }
    }

    /// An argument that is only used in arithmetic is an immediate operand, so an `int`.
    fn infer_parameter(&self, tokens: &[&str], index: usize) -> String {
        let placeholder = format!("{PLACEHOLDER}{index}");
        let mut uses = (0..tokens.len()).filter(|&position| tokens[position] == placeholder);
        let ty = uses.find_map(|position| {
            self.find_context_type(&tokens[..position], &tokens[position + 1..])
        });
        ty.map_or("int".into(), |ty| self.to_public_type(ty))
    }

    /// The type that the operand between `before` and `after` is converted to.
    fn find_context_type(&self, before: &[&str], after: &[&str]) -> Option<String> {
        let is_word = |token: &str| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let ends_operand = matches!(after.first(), Some(&("," | ")" | ";")));
        match before {
            [rest @ .., ")"] => self.parse_trailing_type(rest),
            [rest @ .., _, "="] if ends_operand => self.parse_trailing_type(rest),
            [.., callee, "("] if is_word(callee) && ends_operand => {
                self.find_parameter_type(before)
            }
            [.., "__builtin_bit_cast", "(", "uint32_t", ","] => Some("float".into()),
            [.., "__builtin_bit_cast", "(", "uint64_t", ","] => Some("double".into()),
            [.., ","] if ends_operand => self.find_parameter_type(before),
            [rest @ .., "("] => self.find_context_type(rest, after.strip_prefix(&[")"])?),
            _ => None,
        }
    }

    fn parse_trailing_type(&self, tokens: &[&str]) -> Option<String> {
        let is_type_token = |token: &&&str| **token == "*" || self.type_words.contains(**token);
        let length = tokens.iter().rev().take_while(is_type_token).count();
        let words = tokens[tokens.len() - length..].iter();
        let words =
            Vec::from_iter(words.map(|&word| if word == "vector" { "__vector" } else { word }));
        (length > 0).then(|| simplify_type(&words.join(" ")))
    }

    /// The type of the next parameter of the call that is open at the end of `tokens`.
    fn find_parameter_type(&self, tokens: &[&str]) -> Option<String> {
        let (mut depth, mut index) = (0, 0);
        let open = tokens.iter().rposition(|&token| {
            depth += i32::from(matches!(token, ")" | "}")) - i32::from(matches!(token, "(" | "{"));
            index += usize::from(token == "," && depth == 0);
            depth < 0
        })?;
        let overloads = self.declarations.functions.get(*tokens[..open].last()?)?;
        overloads[0].parameters.get(index).cloned()
    }

    /// Replaces a vector type that is internal to the header by the one of its size that callers
    /// use. The macro casts between the two, which a parameter would not do under GCC.
    fn to_public_type(&self, ty: String) -> String {
        let Some(shape) = self.get_shape(&ty) else { return ty };
        if self.public_types.contains(&*ty) && !ty.starts_with("__v") {
            return ty;
        }
        let mut candidates = self.public_types.iter().filter(|name| !name.starts_with("__v"));
        candidates.find(|name| self.get_shape(name) == Some(shape)).map_or(ty, |&name| name.into())
    }

    /// The size of a GNU vector type, and its element type if that is a floating type.
    fn get_shape(&self, ty: &str) -> Option<(usize, Option<&'static str>)> {
        let vector = self.declarations.resolve_typedefs(ty).strip_prefix("vector ")?;
        let (lane_count, element) = vector.split_once(' ')?;
        let element = self.declarations.resolve_typedefs(element);
        let size = match element.trim_start_matches("unsigned ").trim_start_matches("signed ") {
            "char" => 1,
            "short" | "_Float16" | "__fp16" | "__bf16" => 2,
            "int" | "float" => 4,
            "long long" | "double" => 8,
            _ => return None,
        };
        let real = ["_Float16", "__bf16", "float", "double"].into_iter().find(|&r| r == element);
        Some((lane_count.parse::<usize>().ok()? * size, real))
    }
}

//! The macros and operators that no `#define` could express.

use super::expand::Binding;
use super::features::Query;
use super::{Preprocessor, PreprocessorErrorKind};
use crate::dialect::Compiler;
use crate::source::{FileId, Location, Token, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BuiltinMacro {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    Timestamp,
    Pragma,
    MicrosoftPragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    Has(Query),
}

const IN_EVERY_COMPILER: [(&str, BuiltinMacro); 18] = [
    ("__FILE__", BuiltinMacro::File),
    ("__FILE_NAME__", BuiltinMacro::FileName),
    ("__BASE_FILE__", BuiltinMacro::BaseFile),
    ("__LINE__", BuiltinMacro::Line),
    ("__COUNTER__", BuiltinMacro::Counter),
    ("__INCLUDE_LEVEL__", BuiltinMacro::IncludeLevel),
    ("__DATE__", BuiltinMacro::Date),
    ("__TIME__", BuiltinMacro::Time),
    ("__TIMESTAMP__", BuiltinMacro::Timestamp),
    ("_Pragma", BuiltinMacro::Pragma),
    ("__has_include", BuiltinMacro::HasInclude),
    ("__has_include_next", BuiltinMacro::HasIncludeNext),
    ("__has_embed", BuiltinMacro::HasEmbed),
    ("__has_attribute", BuiltinMacro::Has(Query::Attribute)),
    ("__has_c_attribute", BuiltinMacro::Has(Query::StandardAttribute)),
    ("__has_builtin", BuiltinMacro::Has(Query::Builtin)),
    ("__has_feature", BuiltinMacro::Has(Query::Feature)),
    ("__has_extension", BuiltinMacro::Has(Query::Extension)),
];

/// Clang keeps this one for C++.
const IN_GCC: [(&str, Query); 1] = [("__has_cpp_attribute", Query::StandardAttribute)];

const IN_CLANG: [(&str, Query); 11] = [
    ("__has_constexpr_builtin", Query::Builtin),
    ("__has_declspec_attribute", Query::Declspec),
    ("__has_warning", Query::WarningPragma),
    ("__is_identifier", Query::Identifier),
    ("__is_target_arch", Query::TriplePart),
    ("__is_target_vendor", Query::TriplePart),
    ("__is_target_os", Query::TriplePart),
    ("__is_target_environment", Query::TriplePart),
    ("__is_target_variant_os", Query::Never),
    ("__is_target_variant_environment", Query::Never),
    ("__building_module", Query::Never),
];

impl Preprocessor<'_> {
    pub(super) fn define_builtin_macros(&mut self) {
        let dialect = &self.setup.dialect;
        let compiler_macros: &[_] =
            if dialect.compiler() == Compiler::Clang { &IN_CLANG } else { &IN_GCC };
        let compiler_macros =
            compiler_macros.iter().map(|&(name, query)| (name, BuiltinMacro::Has(query)));
        let microsoft =
            dialect.options().ms_extensions.then_some(("__pragma", BuiltinMacro::MicrosoftPragma));
        for (name, builtin) in IN_EVERY_COMPILER.into_iter().chain(compiler_macros).chain(microsoft)
        {
            let name = self.sources.names.intern(name.as_bytes());
            self.bind(name, Binding::BuiltinMacro(builtin));
        }
    }

    /// The token that replaces `name` and its operands, if any does.
    #[inline(never)]
    pub(super) fn expand_builtin_macro(
        &mut self,
        builtin: BuiltinMacro,
        name: Token,
    ) -> Option<Token> {
        if self.frames.is_empty() {
            self.token_count_before_expansion = self.token_count;
        }
        let number = match builtin {
            // A pragma in a macro's argument takes effect where the argument ends up.
            BuiltinMacro::Pragma | BuiltinMacro::MicrosoftPragma
                if self.isolated_frame_count > 0 =>
            {
                return Some(name);
            }
            BuiltinMacro::Pragma => {
                let operands = self.read_builtin_operands(name)?;
                self.handle_pragma_operator(name.location, &operands);
                return None;
            }
            BuiltinMacro::MicrosoftPragma => {
                let operands = self.read_builtin_operands(name)?;
                self.handle_pragma(name.location, &operands);
                return None;
            }
            BuiltinMacro::Line => {
                self.sources.presumed_location(self.sources.expansion_end(name.location)).1
            }
            BuiltinMacro::Counter => {
                self.counter += 1;
                self.counter - 1
            }
            BuiltinMacro::IncludeLevel => self.files.len().saturating_sub(1) as u32,
            BuiltinMacro::HasInclude | BuiltinMacro::HasIncludeNext => {
                let operands = self.read_builtin_operands(name)?;
                let (header, _) = self.parse_header_name(name.location, &operands)?;
                self.find_header(header, builtin == BuiltinMacro::HasIncludeNext).is_some().into()
            }
            BuiltinMacro::HasEmbed => {
                let operands = self.read_builtin_operands(name)?;
                self.has_embed(name.location, &operands).unwrap_or(0)
            }
            BuiltinMacro::Has(query) => {
                let mut operands = self.read_builtin_operands(name)?;
                if query.expands_macros() {
                    operands = self.expand_all(&operands);
                }
                let value = query.evaluate(&self.setup.dialect, &self.spell_tokens(&operands));
                if value > 1 && self.setup.dialect.compiler() == Compiler::Clang {
                    // Clang makes a date a `long`.
                    return Some(self.make_token(TokenKind::Number, &format!("{value}L"), name));
                }
                value
            }
            _ => {
                let text = self
                    .builtin_macro_text(builtin, name.location)
                    .replace('\\', r"\\")
                    .replace('"', "\\\"");
                return Some(self.make_token(TokenKind::String, &format!("\"{text}\""), name));
            }
        };
        Some(self.make_token(TokenKind::Number, &number.to_string(), name))
    }

    /// The clock is fixed, so that a check gives the same result every time.
    fn builtin_macro_text(&self, builtin: BuiltinMacro, location: Location) -> String {
        let path = || self.sources.presumed_location(self.sources.expansion_location(location)).0;
        match builtin {
            BuiltinMacro::Date => "Jan  1 1970".into(),
            BuiltinMacro::Time => "00:00:00".into(),
            BuiltinMacro::Timestamp => "Thu Jan  1 00:00:00 1970".into(),
            BuiltinMacro::BaseFile => self.sources.path(FileId::MAIN).display().to_string(),
            BuiltinMacro::FileName => path().file_name().unwrap_or_default().display().to_string(),
            _ => path().display().to_string(),
        }
    }

    /// A token that replaces `name` and is spelled in no file.
    pub(super) fn make_token(&mut self, kind: TokenKind, spelling: &str, name: Token) -> Token {
        let call_site = name.location;
        let location = match name.kind {
            TokenKind::Identifier => {
                let expansion = self.sources.add_expansion(
                    name.symbol,
                    call_site.position,
                    call_site,
                    call_site,
                );
                Location { position: 0, expansion }
            }
            _ => call_site,
        };
        self.count_tokens(call_site, spelling.len() + 8);
        Token { kind, symbol: self.sources.names.intern(spelling.as_bytes()), location, ..name }
    }

    /// The tokens between the parentheses after `name`.
    fn read_builtin_operands(&mut self, name: Token) -> Option<Vec<Token>> {
        if !self.eat_left_parenthesis() {
            return self.report_expected(name.location, "`(` after this operator");
        }
        let start = self.scratch.len();
        let is_closed = self.read_argument(true).kind == TokenKind::RParen;
        let operands = self.scratch.split_off(start);
        if !is_closed {
            self.report(
                name.location,
                PreprocessorErrorKind::UnterminatedCall(self.spell_tokens(&[name])),
            );
        }
        self.count_tokens(name.location, 8 + operands.len())?;
        is_closed.then_some(operands)
    }
}

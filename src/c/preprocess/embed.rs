//! `#embed` and `__has_embed`.

use std::io::{self, Read};

use super::include::HeaderName;
use super::setup::Directory;
use super::{Limit, Preprocessor, split_parenthesized, strip_underscores};
use crate::source::{Location, Token, TokenKind};

#[derive(Default)]
struct Parameters<'t> {
    limit: Option<u64>,
    offset: u64,
    prefix: &'t [Token],
    suffix: &'t [Token],
    if_empty: &'t [Token],
}

impl Preprocessor<'_> {
    pub(super) fn handle_embed(&mut self, location: Location, operands: &[Token]) {
        let Some((header, rest)) = self.parse_header_name(location, operands) else { return };
        let Some(parameters) = self.parse_embed_parameters(location, &rest) else {
            return self
                .report_expected(location, "`limit`, `prefix`, `suffix` or `if_empty`")
                .unwrap_or(());
        };
        let bytes = match self.read_resource(header, &parameters) {
            Some(Ok(bytes)) => bytes,
            Some(Err(error)) => {
                return self.report_missing_include(location, header, Some(&error.into()));
            }
            None => return self.report_missing_include(location, header, None),
        };
        if self.count_tokens(location, 2 * bytes.len()).is_none() {
            return;
        }
        let comma = Token { kind: TokenKind::Comma, location, ..Token::default() };
        let numbers: Vec<_> = (0..=u8::MAX)
            .map(|byte| self.make_token(TokenKind::Number, &byte.to_string(), comma))
            .collect();
        let tokens = &mut self.cache.tokens;
        let start = tokens.len();
        if bytes.is_empty() {
            tokens.extend(parameters.if_empty);
        } else {
            tokens.extend(parameters.prefix);
            tokens
                .extend(bytes.iter().flat_map(|&byte| [comma, numbers[usize::from(byte)]]).skip(1));
            tokens.extend(parameters.suffix);
        }
        self.unread = start..tokens.len();
    }

    /// 0 if the resource is not found, 1 if it is, and 2 if it is empty.
    pub(super) fn has_embed(&mut self, location: Location, operands: &[Token]) -> Option<u32> {
        let (header, rest) = self.parse_header_name(location, operands)?;
        let mut parameters = self.parse_embed_parameters(location, &rest)?;
        parameters.limit = Some(parameters.limit.map_or(1, |limit| limit.min(1)));
        Some(if self.read_resource(header, &parameters)?.ok()?.is_empty() { 2 } else { 1 })
    }

    fn parse_embed_parameters<'t>(
        &mut self,
        location: Location,
        mut rest: &'t [Token],
    ) -> Option<Parameters<'t>> {
        let mut parameters = Parameters::default();
        while !rest.is_empty() {
            let (name, after) =
                rest.split_at(rest.iter().position(|token| token.kind == TokenKind::LParen)?);
            let inside;
            (inside, rest) = split_parenthesized(after)?;
            match strip_underscores(self.spell_tokens(name).as_bytes()) {
                b"limit" => parameters.limit = Some(self.evaluate_count(location, inside)?),
                b"clang::offset" | b"gnu::offset" => {
                    parameters.offset = self.evaluate_count(location, inside)?
                }
                b"prefix" => parameters.prefix = inside,
                b"suffix" => parameters.suffix = inside,
                b"if_empty" => parameters.if_empty = inside,
                _ => return None,
            }
        }
        Some(parameters)
    }

    fn evaluate_count(&mut self, location: Location, expression: &[Token]) -> Option<u64> {
        let start = self.cache.tokens.len();
        self.cache.tokens.extend(expression);
        let value = self.evaluate(location, start..start + expression.len());
        self.cache.tokens.truncate(start);
        value?.try_into().ok()
    }

    fn read_resource(
        &self,
        header: HeaderName,
        parameters: &Parameters,
    ) -> Option<io::Result<Vec<u8>>> {
        let name = self.sources.names.text(header.name);
        let search = &self.setup.search;
        let path = [self.directory_of(self.files.last()?.file), &search.working_directory]
            .into_iter()
            .filter(|_| !header.is_angled)
            .chain(search.resources.iter().map(AsRef::as_ref))
            .chain(search.directories.iter().map(Directory::path))
            .map(|directory| directory.join(&*name))
            .find(|path| self.sources.file_system().is_file(path))?;
        let max_size =
            parameters.limit.unwrap_or(u64::MAX).min(Limit::ExpansionSize.value() as u64);
        Some(self.sources.file_system().open(&path).and_then(|mut file| {
            let mut bytes = Vec::new();
            io::Seek::seek(&mut file, io::SeekFrom::Start(parameters.offset))?;
            file.take(max_size).read_to_end(&mut bytes)?;
            Ok(bytes)
        }))
    }
}

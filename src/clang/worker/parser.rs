//! Runs libclang on a file, with a precompiled header where one is requested.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use clang::{Index, SourceError, TranslationUnit, Unsaved};
use tempfile::TempDir;

use super::extract::{Inheritance, extract_unit};
use super::library::Library;
use crate::clang::arguments::{Invocation, SystemHeaders, to_argument};
use crate::clang::protocol::{Request, Response};
use crate::clang::syntax::{Position, Unit};
use crate::clang::toolkit;

/// How many precompiled headers stay on disk.
const MAX_PRECOMPILED_HEADERS: usize = 4;
const PRECOMPILED_NAME: &str = "prefix.pch";

struct PrecompiledHeader {
    invocation: Invocation,
    prefix: Vec<String>,
    /// `None` if the prefix has errors.
    contents: Option<(TempDir, Inheritance)>,
    /// The real paths of the files that it contains.
    real_paths: HashSet<PathBuf>,
}

#[derive(Clone, Copy)]
enum Mode<'a> {
    Source,
    SourceAfter(&'a TempDir),
    Header,
}

pub struct Parser<'l> {
    library: &'l Library,
    precompiled_headers: VecDeque<PrecompiledHeader>,
}

impl<'l> Parser<'l> {
    pub fn new(library: &'l Library) -> Self {
        Self { library, precompiled_headers: VecDeque::new() }
    }

    pub fn answer(&mut self, request: &Request) -> Response {
        if request.invocation.language.has_device_code() {
            toolkit::write_headers(&request.scratch_directory)
                .map_err(|error| format!("cannot write the CUDA headers: {error}"))?;
        }
        let mut units = Vec::from_iter(self.precompile_if_new(request));
        let precompiled = self.find_precompiled_header(request).and_then(|header| {
            let (directory, inheritance) = header.contents.as_ref()?;
            request
                .buffers
                .iter()
                .all(|(path, _)| !header.real_paths.contains(path))
                .then_some(())?;
            let unit = self.read(request, Mode::SourceAfter(directory), inheritance.clone());
            // Errors may be due to the prefix, so only a parse without it reports them. A buffer has
            // errors after most edits, and its prefix is its own.
            let is_in_buffer = |position: Option<Position>| {
                !request.buffers.is_empty() && position.is_some_and(|position| position.file == 0)
            };
            unit.ok().filter(|unit| unit.errors.iter().all(|&(position, _)| is_in_buffer(position)))
        });
        units.push(match precompiled {
            Some(unit) => unit,
            None => self.read(request, Mode::Source, Inheritance::default()).map_err(|error| {
                match error {
                    SourceError::Crash => "libclang crashed on this file",
                    _ => "libclang does not accept the target or the options of this file",
                }
            })?,
        });
        Ok(units)
    }

    fn find_precompiled_header(&self, request: &Request) -> Option<&PrecompiledHeader> {
        (self.precompiled_headers.iter()).find(|header| {
            header.prefix == request.prefix && header.invocation == request.invocation
        })
    }

    /// Returns the unit of the header, which no later parse repeats.
    fn precompile_if_new(&mut self, request: &Request) -> Option<Unit> {
        if request.prefix.is_empty() || self.find_precompiled_header(request).is_some() {
            return None;
        }
        let (unit, contents) = self.precompile(request).unzip();
        // The first file is the request's own.
        let headers = unit.iter().flat_map(|unit| &unit.preprocessing.files[1..]);
        let real_paths: HashSet<_> =
            headers.filter_map(|file| fs::canonicalize(&file.path).ok()).collect();
        let is_outdated = request.buffers.iter().any(|(path, _)| real_paths.contains(path));
        self.precompiled_headers.truncate(MAX_PRECOMPILED_HEADERS - 1);
        self.precompiled_headers.push_front(PrecompiledHeader {
            invocation: request.invocation.clone(),
            prefix: request.prefix.clone(),
            contents,
            real_paths,
        });
        unit.filter(|_| !is_outdated)
    }

    fn precompile(&self, request: &Request) -> Option<(Unit, (TempDir, Inheritance))> {
        let directory = TempDir::new_in(&request.scratch_directory).ok()?;
        let path = directory.path().join("prefix.h");
        let lines = request.prefix.iter().map(|operand| format!("#include {operand}\n"));
        fs::write(&path, String::from_iter(lines)).ok()?;
        let index = self.create_index();
        let parsed = self.parse(&index, request, &path, Mode::Header).ok()?;
        let (unit, inheritance) = extract_unit(&parsed, &path, request, Inheritance::default());
        unit.errors.is_empty().then_some(())?;
        parsed.save(directory.path().join(PRECOMPILED_NAME)).ok()?;
        Some((unit, (directory, inheritance)))
    }

    fn read(
        &self,
        request: &Request,
        mode: Mode,
        inheritance: Inheritance,
    ) -> Result<Unit, SourceError> {
        let index = self.create_index();
        let parsed = self.parse(&index, request, &request.path, mode)?;
        Ok(extract_unit(&parsed, &request.path, request, inheritance).0)
    }

    /// With `excludeDeclarationsFromPCH`, each instantiated function is a child of the unit.
    fn create_index(&self) -> Index<'l> {
        Index::new(&self.library.clang, true, false)
    }

    fn parse<'i>(
        &self,
        index: &'i Index,
        request: &Request,
        path: &Path,
        mode: Mode,
    ) -> Result<TranslationUnit<'i>, SourceError> {
        let arguments = self.list_arguments(request, mode);
        let buffers = if matches!(mode, Mode::Header) { &[][..] } else { &request.buffers };
        // The binding passes C strings. Clang treats a null character as white space.
        let unsaved = Vec::from_iter(
            buffers
                .iter()
                .map(|(path, text)| Unsaved::new(to_argument(path), text.replace('\0', " "))),
        );
        let parse_with = |target_options: &[String]| {
            (index.parser(to_argument(path)))
                .arguments(&[&arguments, target_options].concat())
                .unsaved(&unsaved)
                .detailed_preprocessing_record(true)
                .keep_going(true)
                .incomplete(matches!(mode, Mode::Header))
                .parse()
        };
        // GCC has processors that Clang lacks. Their macros come from the toolchain.
        let processor_options = &request.invocation.processor_options;
        let rejects_option = |parsed: &TranslationUnit| {
            parsed.get_diagnostics().iter().any(|diagnostic| {
                let text = diagnostic.get_text();
                diagnostic.get_location().get_file_location().file.is_none()
                    && (text.contains("'-m") || text.contains("CPU"))
            })
        };
        match parse_with(processor_options) {
            Ok(parsed) if !rejects_option(&parsed) => Ok(parsed),
            Err(SourceError::Crash) => Err(SourceError::Crash),
            _ => parse_with(&request.invocation.substitute_target_options),
        }
    }

    fn list_arguments(&self, request: &Request, mode: Mode) -> Vec<String> {
        let Request { invocation, scratch_directory, .. } = request;
        let resources = &self.library.resource_directory;
        let builtin_headers = resources.join("include");
        let mut arguments = vec!["-resource-dir".into(), to_argument(resources)];
        arguments.extend(
            ["--no-default-config", "-Wno-everything", "-fno-spell-checking", "-x"]
                .map(String::from),
        );
        arguments.push(invocation.language.name().into());
        match mode {
            Mode::Source => {}
            Mode::Header => arguments.push("-fpch-instantiate-templates".into()),
            Mode::SourceAfter(directory) => {
                let path = directory.path().join(PRECOMPILED_NAME);
                arguments.extend(["-include-pch".into(), to_argument(&path)]);
            }
        }
        arguments.extend(toolkit::list_arguments(invocation, scratch_directory, &builtin_headers));
        arguments.extend_from_slice(&invocation.arguments);
        for headers in &invocation.system_headers {
            let directory = match headers {
                SystemHeaders::Builtin => &builtin_headers,
                SystemHeaders::Directory(directory) => directory,
            };
            arguments.extend(["-isystem".into(), to_argument(directory)]);
        }
        // The driver does not add them for every bare-metal target.
        arguments.extend(["-idirafter".into(), to_argument(&builtin_headers)]);
        arguments
    }
}

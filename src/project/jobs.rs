//! Determines the language, targets and compiler of each input, and groups the inputs that agree.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::clang_invocation::ClangInvocation;
use super::compile_command::CompileCommand;
use super::error::ProjectError::{MissingConfigFile, UnknownTarget};
use super::error::{ProjectError, Result};
use super::file_kind::{FileKind, FrontEndChoice};
use super::inputs::{InputFile, Inputs};
use super::invocation::{CompilerInvocation, InvocationContext};
use super::settings::Settings;
use crate::clang::SourceLanguage;
use crate::lint::Report;
use crate::target::Target;

/// Everything that a run will check.
#[derive(Debug, Default)]
pub struct JobList {
    pub groups: Vec<JobGroup>,
    /// An `unchecked` finding for each explicit input in an unsupported language, and for each
    /// input whose command cannot be resolved.
    pub unsupported: Report,
    /// The sources that are excluded, not asked for or in unsupported languages.
    pub unread_paths: Vec<PathBuf>,
    /// How many inputs that are not explicit are in unsupported languages.
    pub skipped_count: usize,
    /// What was not understood and may affect the findings.
    pub warnings: BTreeSet<String>,
}

/// Files that are compiled in the same ways.
#[derive(Debug, Default)]
pub struct JobGroup {
    /// Why one of the commands has no invocation.
    unchecked_reason: Option<String>,
    /// Those for the built-in front end.
    pub invocations: Vec<CompilerInvocation>,
    pub clang_invocations: Vec<ClangInvocation>,
    pub files: Vec<JobFile>,
}

impl JobGroup {
    /// The invocations of both front ends.
    pub fn list_invocations(&self) -> impl Iterator<Item = &CompilerInvocation> {
        self.invocations.iter().chain(self.clang_invocations.iter().map(|clang| &clang.base))
    }
}

#[derive(Debug)]
pub struct JobFile {
    pub path: PathBuf,
    pub is_explicit: bool,
}

type CompileJob = (Rc<CompileCommand>, FileKind);

impl JobList {
    pub fn new(Inputs { files, excluded_paths }: Inputs, settings: &Settings) -> Result<Self> {
        for target in &settings.targets {
            target.parse::<Target>()?;
        }
        // A commit hook may name nothing but excluded files.
        let may_be_empty = files.iter().any(|input| input.is_explicit)
            || (settings.force_exclude && !excluded_paths.is_empty());
        let sources = files.iter().map(|input| &input.path).chain(&excluded_paths);
        let mut context = InvocationContext::new(settings, sources.map(PathBuf::as_path));
        let mut list = Self { unread_paths: excluded_paths, ..Self::default() };
        let mut group_indices = HashMap::<Vec<CompileJob>, usize>::new();
        for input in files {
            match find_jobs(&input, settings) {
                Ok(jobs) => {
                    if !group_indices.contains_key(&jobs) {
                        group_indices.insert(jobs.clone(), list.groups.len());
                        list.add_group(&jobs, settings, &mut context)?;
                    }
                    let file = JobFile { path: input.path, is_explicit: input.is_explicit };
                    list.add_file(group_indices[&jobs], file);
                }
                Err(language) => list.skip_unsupported_language(input, language, settings),
            }
        }
        list.warnings.extend(context.into_warnings());
        match list.skipped_count {
            _ if may_be_empty || !list.groups.is_empty() => Ok(list),
            0 => Err(ProjectError::NoInputs),
            count => Err(ProjectError::OnlyOtherLanguages(count)),
        }
    }

    pub fn has_several_targets(&self) -> bool {
        let invocations = self.groups.iter().flat_map(JobGroup::list_invocations);
        invocations.map(|invocation| &invocation.label).collect::<HashSet<_>>().len() > 1
    }

    fn add_group(
        &mut self,
        jobs: &[CompileJob],
        settings: &Settings,
        context: &mut InvocationContext,
    ) -> Result<()> {
        let mut group = JobGroup::default();
        let named = settings.targets.iter().map(|target| Some(target.as_str()));
        let targets = Vec::from_iter(named.chain(settings.targets.is_empty().then_some(None)));
        for &(ref command, kind) in jobs {
            let Some(language) = kind.base_language() else { continue };
            if matches!(kind, FileKind::Clang(_)) && settings.front_end == FrontEndChoice::Builtin {
                let reason =
                    "the built-in front end reads only C and OpenCL C; use `--frontend auto`";
                group.unchecked_reason = Some(reason.into());
                continue;
            }
            for &target in &targets {
                match CompilerInvocation::new(target, command, language, settings, context) {
                    Ok(base) if let FileKind::Clang(language) = kind => {
                        group.clang_invocations.push(ClangInvocation::new(base, language, command));
                    }
                    Ok(invocation) => group.invocations.push(invocation),
                    Err(error @ (UnknownTarget(_) | MissingConfigFile(_))) => {
                        group.unchecked_reason = Some(error.to_string());
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        self.groups.push(group);
        Ok(())
    }

    fn add_file(&mut self, group_index: usize, file: JobFile) {
        let group = &mut self.groups[group_index];
        if let Some(reason) = &group.unchecked_reason {
            self.unsupported.merge(Report::unchecked(&file.path, reason, &[]));
        }
        match group.list_invocations().count() {
            0 => self.unread_paths.push(file.path),
            _ => group.files.push(file),
        }
    }

    fn skip_unsupported_language(&mut self, input: InputFile, language: &str, settings: &Settings) {
        if input.is_explicit {
            let targets = list_target_names(&input.commands[0], settings);
            let reason = format!("this file is {language}, which is not checked");
            self.unsupported.merge(Report::unchecked(&input.path, &reason, &targets));
        } else {
            self.skipped_count += 1;
        }
        self.unread_paths.push(input.path);
    }
}

/// The ways in which `input` is compiled in a supported language or, if there is none, its language.
fn find_jobs(
    input: &InputFile,
    settings: &Settings,
) -> std::result::Result<Vec<CompileJob>, &'static str> {
    let extension_kind = FileKind::from_path(&input.path);
    let requested = settings.args.iter().rev().find_map(|args| args.language.as_deref());
    // `-x c` after `--` is for the C files of a directory or a build, not for its C++ and assembly.
    let requested = requested
        .filter(|_| input.is_explicit || matches!(extension_kind, Some(FileKind::Builtin(_))));
    let default = if input.is_explicit { FileKind::C } else { FileKind::UNKNOWN };
    let (mut jobs, mut unsupported) = (Vec::new(), "");
    for command in &input.commands {
        let option_kind =
            requested.or(command.args.language.as_deref()).map(FileKind::from_language_option);
        match option_kind.or(extension_kind).unwrap_or(default) {
            FileKind::Unsupported(description) => unsupported = description,
            FileKind::C if settings.front_end == FrontEndChoice::Clang => {
                jobs.push((command.clone(), FileKind::Clang(SourceLanguage::C)));
            }
            kind => jobs.push((command.clone(), kind)),
        }
    }
    if jobs.is_empty() { Err(unsupported) } else { Ok(jobs) }
}

/// The targets that the user or the build names for `command`, or else the host.
fn list_target_names(command: &CompileCommand, settings: &Settings) -> Vec<Arc<str>> {
    if !settings.targets.is_empty() {
        return settings.targets.iter().map(|target| target.as_str().into()).collect();
    }
    let mut args = settings.args.iter().rev().chain([&command.args]);
    let named = args.find_map(|args| args.target.clone()).or(command.implied_target.clone());
    vec![named.unwrap_or_else(|| Target::host().to_string()).into()]
}

//! Asks an installed compiler for its target, standard, macros and include directories.
//!
//! The command comes from an untrusted project: `trust` restricts the programs and files, and
//! `allowlist` the options.

mod allowlist;
mod disk_cache;
mod info;
mod process;
mod trust;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::allowlist::{is_allowed_option, is_plain_value};
use self::disk_cache::CacheSlot;
pub use self::info::CompilerInfo;
use self::process::{CompilerOutput, QueryError, run_compiler};
pub use self::trust::TrustPolicy;
use super::compile_command::CompileArgs;
use super::toolchain::Toolchain;
use crate::c::preprocess::SystemDirectory;
use crate::command_line::{CommandArgument, CompilerName, OptionKind, OptionStyle};
use crate::dialect::{Compiler, Language};
use crate::target::{Os, Triple};

/// Clang's options whose value is a directory that it searches for GCC's headers.
const INSTALLATION_OPTIONS: [&str; 2] = ["--gcc-toolchain=", "--gcc-install-dir="];

/// A compiler's answer for one command.
pub struct QueryResult {
    pub info: Arc<CompilerInfo>,
    /// The values of `--specs` that the compiler has applied.
    pub applied_specs: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct CompilerRun {
    program: PathBuf,
    arguments: Vec<OsString>,
}

/// Runs each compiler once for each distinct set of relevant options.
#[derive(Default)]
pub struct QueryCache {
    programs: HashMap<Toolchain, Option<PathBuf>>,
    specs_paths: HashMap<CompilerRun, Option<PathBuf>>,
    /// By run, and by whether the command's sysroot was withheld from it.
    infos: HashMap<(CompilerRun, bool), Option<Arc<CompilerInfo>>>,
    timed_out_programs: HashSet<PathBuf>,
    /// Why each installed compiler gave no answer.
    pub warnings: BTreeSet<String>,
}

impl QueryCache {
    /// Queries `toolchain` with the allowed options among `args`. Only Clang receives `target`.
    pub fn query_compiler(
        &mut self,
        toolchain: &Toolchain,
        target: Option<&str>,
        language: Language,
        args: &[CompileArgs],
        policy: &TrustPolicy,
    ) -> Option<QueryResult> {
        let program = self.find_program(toolchain, policy)?;
        let real_name = CompilerName::new(&program.to_string_lossy());
        let is_clang = real_name.compiler().or(toolchain.name.compiler()) == Some(Compiler::Clang);
        let mut options = QueryOptions::select(args, is_clang, policy);
        if is_clang {
            // Clang takes its target and mode from the name of a link, which is not what is run.
            let is_cl = real_name.option_style() == OptionStyle::Microsoft;
            let is_default = |target| {
                // A vendor's driver finds its library by its own spelling of the default target.
                real_name.target() == Some(target) && args.iter().all(|part| part.target.is_none())
            };
            if let Some(target) = target.filter(|&target| !is_default(target)) {
                is_plain_value(target).then_some(())?;
                options.arguments.insert(0, format!("--target={target}").into());
            }
            options.arguments.splice(..0, is_cl.then(|| "--driver-mode=gcc".into()));
        }
        let mut run = CompilerRun { program, arguments: options.arguments };
        let (mut applied_specs, mut specs_options) = (Vec::new(), Vec::new());
        for (name, directory) in options.specs {
            if let Some(path) = self.find_trusted_specs(&run, name, directory, policy) {
                applied_specs.push(name.to_owned());
                specs_options.push(join_option("-specs=", &path));
            }
        }
        run.arguments.extend(specs_options);
        run.arguments.splice(..0, ["-E", "-dM", "-v", "-x", language.name(), "-"].map(Into::into));
        let key = (run, options.withholds_sysroot);
        if !self.infos.contains_key(&key) {
            let info = self.read_info(&key.0, options.withholds_sysroot, policy);
            self.infos.insert(key.clone(), info.map(Arc::new));
        }
        Some(QueryResult { info: self.infos[&key].clone()?, applied_specs })
    }

    fn find_program(&mut self, toolchain: &Toolchain, policy: &TrustPolicy) -> Option<PathBuf> {
        let authorize = || {
            let program =
                toolchain.find_program().filter(|_| toolchain.may_accept_gnu_options())?;
            let report = |rejection: &_| {
                self.warnings.insert(format!(
                    "`{}` was not run because {rejection}, so the built-in model is used; \
                     if you trust it, pass its path to --query-driver",
                    program.path.display()
                ));
            };
            policy.authorize_program(&program.path, &program.real_path).inspect_err(report).ok()
        };
        self.programs.entry(toolchain.clone()).or_insert_with(authorize).clone()
    }

    /// The real path of the specs file `name`, unless it is the project's or is missing.
    fn find_trusted_specs(
        &mut self,
        run: &CompilerRun,
        name: &str,
        working_directory: &Path,
        policy: &TrustPolicy,
    ) -> Option<PathBuf> {
        let installed = is_plain_value(name).then(|| {
            let mut search = run.clone();
            search.arguments.insert(0, format!("-print-file-name={name}").into());
            if !self.specs_paths.contains_key(&search) {
                let path = self.run(&search, policy).map(|output| output.stdout.trim().into());
                self.specs_paths.insert(search.clone(), path);
            }
            // GCC prints a name that it does not find as it is.
            self.specs_paths[&search].clone().filter(|path| path.is_absolute())
        });
        let path = installed.flatten().unwrap_or_else(|| working_directory.join(name));
        policy.resolve_outside(&path).filter(|path| path.is_file())
    }

    fn read_info(
        &mut self,
        run: &CompilerRun,
        withholds_sysroot: bool,
        policy: &TrustPolicy,
    ) -> Option<CompilerInfo> {
        let Some(mut info) = CompilerInfo::parse(self.run(run, policy)?) else {
            self.report_error(run, &QueryError::UnknownOutput);
            return None;
        };
        // The command's sysroot replaces the default one. A bare-metal library is not in either.
        if withholds_sysroot && !info.target.parse().is_ok_and(|t: Triple| t.os() == Os::None) {
            info.include_directories.retain(|path| matches!(path, SystemDirectory::Compiler(_)));
        }
        Some(info)
    }

    fn run(&mut self, run: &CompilerRun, policy: &TrustPolicy) -> Option<CompilerOutput> {
        if self.timed_out_programs.contains(&run.program) {
            return None;
        }
        let slot = CacheSlot::new(&run.program, &run.arguments, policy);
        if let Some(output) = slot.as_ref().and_then(CacheSlot::read_output) {
            return Some(output);
        }
        let result = run_compiler(&run.program, &run.arguments, policy);
        let output = result.inspect_err(|error| self.report_error(run, error)).ok()?;
        // The cache only saves time, so a read-only home directory is not an error.
        _ = slot.map(|slot| slot.write_output(&output));
        Some(output)
    }

    fn report_error(&mut self, run: &CompilerRun, error: &QueryError) {
        if let QueryError::Timeout = error {
            self.timed_out_programs.insert(run.program.clone());
        }
        let program = run.program.display();
        self.warnings
            .insert(format!("cannot query `{program}`, so the built-in model is used: {error}"));
    }
}

/// The parts of a command that matter to a query.
#[derive(Default)]
struct QueryOptions<'a> {
    arguments: Vec<OsString>,
    /// Each value of `--specs`, and the directory that it is relative to.
    specs: Vec<(&'a str, &'a Path)>,
    withholds_sysroot: bool,
}

impl<'a> QueryOptions<'a> {
    fn select(args: &'a [CompileArgs], is_clang: bool, policy: &TrustPolicy) -> Self {
        let (mut options, mut sysroot) = (Self::default(), None);
        for part in args {
            let directory = &*part.working_directory;
            for argument in part.parse_arguments() {
                match argument {
                    CommandArgument::Option { kind: OptionKind::Sysroot, value } => {
                        sysroot = value.map(|value| directory.join(value));
                    }
                    CommandArgument::Option { kind: OptionKind::Specs, value } if !is_clang => {
                        options.specs.extend(value.map(|name| (name, directory)));
                    }
                    CommandArgument::Option { kind, value: Some(value) }
                        if is_plain_value(value) =>
                    {
                        options.add_value(kind, value, is_clang);
                    }
                    CommandArgument::Other(option) if is_allowed_option(option) => {
                        options.arguments.push(option.into());
                    }
                    CommandArgument::Other(option) if is_clang => {
                        options.arguments.extend(INSTALLATION_OPTIONS.iter().find_map(|name| {
                            let path = directory.join(option.strip_prefix(name)?);
                            Some(join_option(name, &policy.resolve_search_root(&path)?))
                        }));
                    }
                    _ => {}
                }
            }
        }
        match sysroot.map(|path| policy.resolve_search_root(&path)) {
            Some(Some(path)) => options.arguments.push(join_option("--sysroot=", &path)),
            Some(None) => options.withholds_sysroot = true,
            None => {}
        }
        options
    }

    fn add_value(&mut self, kind: OptionKind, value: &str, is_clang: bool) {
        match kind {
            OptionKind::Standard => self.arguments.push(format!("-std={value}").into()),
            OptionKind::Architecture if is_clang => {
                self.arguments.extend(["-arch", value].map(Into::into));
            }
            OptionKind::TargetFeature if is_clang => {
                let forwarded = ["-Xclang", "-target-feature", "-Xclang", value];
                self.arguments.extend(forwarded.map(Into::into));
            }
            _ => {}
        }
    }
}

fn join_option(name: &str, path: &Path) -> OsString {
    OsString::from_iter([name.as_ref(), path.as_os_str()])
}

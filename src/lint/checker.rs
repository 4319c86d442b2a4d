//! Runs the front end and the rules on a file.

use std::path::Path;
use std::sync::Arc;

use super::{Inspector, Linter, PerFileIgnores, Report, RuleSet};
use crate::c::FrontEnd;
use crate::c::preprocess::Setup;
#[cfg(feature = "clang")]
use crate::clang;
use crate::dialect::Dialect;
use crate::source::{FileSystem, Input, OpenError};

/// One way to compile a file.
#[derive(Clone, Debug)]
pub struct Configuration {
    /// The target, compiler, language and flags.
    pub dialect: Dialect,
    /// The include paths and macros.
    pub setup: Setup,
    /// The target's name in findings.
    pub label: Arc<str>,
}

/// Checks files one after another, and remembers their headers. Give each thread its own.
///
/// ```
/// use std::path::Path;
///
/// use floatty::c::preprocess::Setup;
/// use floatty::dialect::Dialect;
/// use floatty::lint::{Checker, Configuration, Rule, Safety};
///
/// let dialect = Dialect::builder("thumbv7em-none-eabihf".parse()?).build()?;
/// let setup = Setup::new(&dialect, &[], Path::new("."))?;
/// let cortex_m = Configuration { dialect, setup, label: "Cortex-M4F".into() };
///
/// let text = b"float twice(float x) { return x * 2.0; }";
/// let rules = Rule::DoublePromotion.into();
/// let report = Checker::with_fixes().check_text(Path::new("a.c"), text, &[&cortex_m], rules)?;
///
/// assert_eq!(report.findings()[0].cause.name, "2.0");
/// let fixed = report.edits(Safety::Safe)[0].apply(text).unwrap();
/// assert_eq!(fixed, b"float twice(float x) { return x * 2.0f; }");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checker {
    front_end: FrontEnd,
    #[cfg(feature = "clang")]
    clang_front_end: clang::FrontEnd,
    collects_fixes: bool,
    summarizes_initializers: bool,
    per_file_ignores: Option<Arc<dyn PerFileIgnores>>,
}

impl Checker {
    /// A checker whose reports contain findings and no edits.
    pub fn new() -> Self {
        Self {
            front_end: FrontEnd::new(),
            #[cfg(feature = "clang")]
            clang_front_end: clang::FrontEnd::new(clang::WorkerCommand::default()),
            collects_fixes: false,
            summarizes_initializers: false,
            per_file_ignores: None,
        }
    }

    /// A checker whose reports contain edits too. They grow with every `double` literal that is read.
    pub fn with_fixes() -> Self {
        Self { collects_fixes: true, ..Self::new() }
    }

    /// Keeps only the first 1,000 findings of each rule in one braced initializer, and counts the
    /// rest in [`Finding::omitted_count`](super::Finding::omitted_count). A table of any size then
    /// takes bounded memory. The findings that are only counted get no edits.
    #[must_use]
    pub fn summarize_initializers(self) -> Self {
        Self { summarizes_initializers: true, ..self }
    }

    /// Suppresses the findings of the rules that `ignores` turns off in their file, which also
    /// blocks their fixes.
    #[must_use]
    pub fn with_per_file_ignores(self, ignores: Arc<dyn PerFileIgnores>) -> Self {
        Self { per_file_ignores: Some(ignores), ..self }
    }

    /// Reads files through `file_system`, and not directly from disk.
    #[must_use]
    pub fn with_file_system(self, file_system: Arc<dyn FileSystem>) -> Self {
        Self {
            #[cfg(feature = "clang")]
            clang_front_end: self.clang_front_end.with_file_system(file_system.clone()),
            front_end: FrontEnd::with_file_system(file_system),
            ..self
        }
    }

    /// Tells the checker that the file at `path` was changed, created or removed. Without this call
    /// it keeps using the headers that it has read.
    pub fn invalidate(&mut self, path: &Path) {
        self.front_end.invalidate(path);
        #[cfg(feature = "clang")]
        self.clang_front_end.invalidate(path);
    }

    /// Checks the file at `path`. Pass all its configurations at once, since
    /// [`Rule::Portability`](super::Rule::Portability) compares them.
    ///
    /// # Errors
    ///
    /// If the file itself cannot be read. Every other error becomes a finding.
    pub fn check(
        &mut self,
        path: &Path,
        configurations: &[&Configuration],
        rules: RuleSet,
    ) -> Result<Report, OpenError> {
        self.check_input(Input::File(path), configurations, rules)
    }

    /// Checks `bytes` as if they were the file at `name`.
    ///
    /// # Errors
    ///
    /// If the text is too large, or is UTF-16.
    pub fn check_text(
        &mut self,
        name: &Path,
        bytes: &[u8],
        configurations: &[&Configuration],
        rules: RuleSet,
    ) -> Result<Report, OpenError> {
        self.check_input(Input::Text { name, bytes }, configurations, rules)
    }

    /// Passes the expressions of the file at `path` to `inspector`.
    ///
    /// # Errors
    ///
    /// If the file itself cannot be read.
    pub fn inspect(
        &mut self,
        path: &Path,
        configuration: &Configuration,
        inspector: &mut Inspector,
    ) -> Result<(), OpenError> {
        let Configuration { dialect, setup, .. } = configuration;
        self.front_end.read(dialect, setup, Input::File(path), inspector)
    }

    fn check_input(
        &mut self,
        input: Input,
        configurations: &[&Configuration],
        rules: RuleSet,
    ) -> Result<Report, OpenError> {
        let mut linter = self.create_linter(configurations.iter().map(|it| &it.label), rules);
        for Configuration { dialect, setup, label } in configurations {
            linter.set_target(label.clone());
            self.front_end.read(dialect, setup, input, &mut linter)?;
        }
        Ok(linter.into_report())
    }

    fn create_linter<'a>(
        &self,
        mut labels: impl Iterator<Item = &'a Arc<str>>,
        rules: RuleSet,
    ) -> Linter {
        let first = labels.next();
        Linter::new(rules)
            .collect_fixes(self.collects_fixes)
            .summarize_initializers(self.summarizes_initializers)
            .per_file_ignores(self.per_file_ignores.clone())
            .compare_targets(labels.any(|label| Some(label) != first))
    }
}

#[cfg(feature = "clang")]
impl Checker {
    /// Runs libclang in the process that `command` starts.
    #[must_use]
    pub fn with_clang_worker(self, command: clang::WorkerCommand) -> Self {
        Self { clang_front_end: self.clang_front_end.with_command(command), ..self }
    }

    /// Checks the file at `path` with libclang. Each configuration comes with the headers
    /// to precompile.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, libclang is missing, or it crashes.
    pub fn check_with_clang(
        &mut self,
        path: &Path,
        configurations: &[(&clang::Configuration, &clang::Prefix)],
        rules: RuleSet,
    ) -> Result<Report, clang::ReadError> {
        let mut linter = self.create_linter(configurations.iter().map(|(it, _)| &it.label), rules);
        for &(clang::Configuration { dialect, invocation, label }, prefix) in configurations {
            let needs_call_graph = invocation.language().has_device_code()
                || !dialect.computes_in_hardware(crate::format::Format::Double);
            let options = clang::ReadOptions { prefix, needs_call_graph };
            linter.set_target(label.clone());
            self.clang_front_end.read(dialect, invocation, path, options, &mut linter)?;
        }
        Ok(linter.into_report())
    }

    /// Like [`inspect`](Self::inspect), with libclang.
    ///
    /// # Errors
    ///
    /// As for [`check_with_clang`](Self::check_with_clang).
    pub fn inspect_with_clang(
        &mut self,
        path: &Path,
        (configuration, prefix): (&clang::Configuration, &clang::Prefix),
        inspector: &mut Inspector,
    ) -> Result<(), clang::ReadError> {
        let clang::Configuration { dialect, invocation, .. } = configuration;
        let options = clang::ReadOptions { prefix, needs_call_graph: false };
        self.clang_front_end.read(dialect, invocation, path, options, inspector)
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

//! How a dialect is put together.

use alloc::string::String;
use alloc::vec::Vec;

use super::codegen_options::CodeGenOptions;
use super::command_line::CommandLine;
use super::driver_options::DriverOptions;
use super::policy::Policy;
use super::processor::Processor;
use super::{
    CodeGenerator, Compiler, Dialect, DialectError, Language, abi, language, resolve, retarget,
    types,
};
use crate::target::Target;

/// Collects what makes a [`Dialect`].
#[derive(Clone, Debug)]
#[must_use]
pub struct DialectBuilder {
    target: Target,
    compiler: Option<Compiler>,
    language: Option<Language>,
    host: Option<Target>,
    flags: CommandLine,
}

impl DialectBuilder {
    pub(super) fn new(target: Target) -> Self {
        Self { target, compiler: None, language: None, host: None, flags: CommandLine::default() }
    }

    /// Sets the compiler to follow; without one, types and values are Clang's. Shaders, SPIR and
    /// OpenCL C follow Clang in any case, since GCC compiles none of them.
    pub fn compiler(self, compiler: Compiler) -> Self {
        Self { compiler: Some(compiler), ..self }
    }

    /// Sets the language that applies unless a `-x` flag names another.
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// Makes this the device pass of CUDA or HIP, which takes some layouts from the `host`.
    /// As in Clang, a host has no effect on other targets, nor on OpenCL C.
    pub fn host(self, host: Target) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Adds arguments of the compiler's command line. Those with no effect on types are ignored.
    pub fn flags(mut self, flags: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.flags.extend(flags);
        self
    }

    /// Resolves the flags.
    ///
    /// # Errors
    ///
    /// Where the compiler would reject a flag that affects types, or the language on the target.
    pub fn build(self) -> Result<Dialect, DialectError> {
        let Self { target, compiler, language, host, flags } = self;
        let target = retarget::apply(target, &flags)?;
        let language =
            language::resolve_language(&flags, language, target.triple(), host.is_some())?;
        let triple = target.triple();
        let is_c_or_cxx = matches!(language, Language::C | Language::Cxx);
        let has_gcc = is_c_or_cxx && !triple.arch().is_spir() && !triple.is_shader();
        let compilers: &[_] = match compiler {
            Some(Compiler::Gcc) if has_gcc => &[Compiler::Gcc],
            None if has_gcc => &[Compiler::Clang, Compiler::Gcc],
            _ => &[Compiler::Clang],
        };
        let compiler = compilers[0];
        let host = host.as_ref().filter(|_| is_c_or_cxx && triple.is_device());
        let driver = DriverOptions { triple, host, compiler, language, flags: &flags };
        let mut warnings = Vec::new();
        let standard = language::resolve_standard(driver)?;
        let mut processor = Processor::new(driver, &mut warnings);
        processor.apply_custom_hardware(&target);
        let model = abi::resolve_data_model(driver, *target.data_model(), &processor)?;
        let library = if abi::library_follows_flags(driver) { &model } else { target.data_model() };
        let options = resolve::options(driver, standard, &processor, library)?;
        let mut dialect = Dialect {
            reals: types::resolve_real_layouts(driver, &model, &options),
            has_real: types::resolve_available_reals(driver, &model, &processor, &options),
            integers: types::resolve_integers(driver, &model),
            codegen: CodeGenOptions::new(driver),
            code_generators: CodeGenerator::resolve_all(
                compilers, driver, standard, &processor, &options,
            ),
            target,
            compiler,
            language,
            standard,
            model,
            processor,
            options,
            warnings,
            disabled_builtins: flags.values("-fno-builtin-").map(String::from).collect(),
            policy: Policy::default(),
        };
        dialect.policy = Policy::new(&dialect);
        Ok(dialect)
    }
}

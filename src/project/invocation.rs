//! One way to read a file: a target, a compiler, a language and arguments.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::compile_command::{CompileArgs, CompileCommand};
use super::database::find_source_root;
use super::default_args::{
    make_default_args, make_library_args, read_config_args, read_specs_args,
};
use super::error::{ProjectError, Result};
use super::query::{CompilerInfo, QueryCache, TrustPolicy};
use super::settings::Settings;
use super::toolchain::Toolchain;
use crate::c::preprocess::{CompilerDefaults, Setup};
use crate::dialect::{Compiler, Dialect, DialectBuilder, Language, Warning};
use crate::format::Format;
use crate::lint::Configuration;
use crate::target::{Arch, Target};
use crate::types::{Integer, Real};

const OPENCL_TARGET: &str = "spir64";

/// Options that only a compiler for a microcontroller accepts.
const MICROCONTROLLER_OPTIONS: [&str; 5] =
    ["-mcpu=cortex-m", "-mlongcalls", "-mmcu=", "-mprocessor=", "-mthumb"];

/// Targets whose `-march`, `-mcpu` and `-mfpu` values identify a cross compiler.
const CROSS_TARGETS: [&str; 4] =
    ["arm-none-eabi", "aarch64-none-elf", "riscv32-unknown-elf", "riscv64-unknown-elf"];

/// The inputs of a [`Configuration`]. It is small, since a build may have one for every file; only
/// a worker stores the configuration itself.
#[derive(Debug)]
pub struct CompilerInvocation {
    /// The target's name in findings.
    pub label: Arc<str>,
    /// The target before the arguments apply.
    pub target: Arc<str>,
    /// `None` if neither the user nor the build names one.
    pub compiler: Option<Compiler>,
    pub language: Language,
    /// The compiler's defaults, the build's arguments and the user's, in that order.
    pub args: Vec<CompileArgs>,
    /// `None` if no compiler was queried, or the query failed.
    pub compiler_info: Option<Arc<CompilerInfo>>,
}

/// What the invocations of a run share.
pub struct InvocationContext {
    /// `None` if no compiler may be run.
    trust_policy: Option<TrustPolicy>,
    queries: QueryCache,
    warnings: BTreeSet<String>,
}

impl InvocationContext {
    /// The context of a run over `sources`. Their work trees are part of the project, even if the
    /// run starts in a build directory outside them.
    pub fn new<'a>(settings: &Settings, sources: impl Iterator<Item = &'a Path>) -> Self {
        let discovered =
            settings.build_directory.as_deref().filter(|_| settings.is_database_discovered);
        let trust_policy = settings.trust_policy.clone().map(|mut policy| {
            policy.add_work_trees(sources);
            policy.add_roots(discovered.and_then(find_source_root));
            policy
        });
        Self { trust_policy, queries: QueryCache::default(), warnings: BTreeSet::new() }
    }

    /// What was not understood and may affect the findings.
    pub fn into_warnings(self) -> impl Iterator<Item = String> {
        self.warnings.into_iter().chain(self.queries.warnings)
    }
}

impl CompilerInvocation {
    /// Resolves `command` for `requested_target`, or for its own target.
    ///
    /// # Errors
    ///
    /// [`ProjectError::UnknownTarget`] and [`ProjectError::MissingConfigFile`] affect only the
    /// files of `command`.
    pub fn new(
        requested_target: Option<&str>,
        command: &CompileCommand,
        language: Language,
        settings: &Settings,
        context: &mut InvocationContext,
    ) -> Result<Self> {
        let mut args = Vec::from_iter([&command.args].into_iter().chain(&settings.args).cloned());
        args.splice(..0, read_config_args(&args, command.toolchain.as_ref())?);
        let user_target = requested_target.or_else(|| find_target_option(&settings.args));
        let build_target = find_target_option(&args[..args.len() - settings.args.len()]);
        let toolchain = select_toolchain(command, user_target, build_target, settings);
        let explicit_target = user_target.or(build_target);
        let is_queried = matches!(language, Language::C | Language::Cxx);
        let result = match (&toolchain, &context.trust_policy) {
            (Some(toolchain), Some(policy)) if is_queried => {
                let target = explicit_target.or(command.implied_target.as_deref());
                context.queries.query_compiler(toolchain, target, language, &args, policy)
            }
            _ => None,
        };
        let is_other_compiler = (result.as_ref().zip(build_target))
            .is_some_and(|(result, target)| is_gcc_for_other_arch(&result.info, target));
        let result = result.filter(|_| !is_other_compiler);
        let (info, applied_specs) =
            result.map(|result| (result.info, result.applied_specs)).unzip();
        let target: Arc<str> = match explicit_target {
            Some(target) if user_target.is_some() => target.into(),
            Some(target) => validate_target(target)?.into(),
            None => infer_target(command, language, info.as_deref(), &args)?.into(),
        };
        let compiler = (settings.compiler)
            .or(is_other_compiler.then_some(Compiler::Clang))
            .or_else(|| Some(info.as_ref()?.compiler))
            .or_else(|| command.toolchain.as_ref()?.compiler());
        let applied_specs = applied_specs.unwrap_or_default();
        let specs =
            read_specs_args(&args, &applied_specs, toolchain.as_ref(), &mut context.warnings)?;
        args.extend(specs);
        for option in args.iter().flat_map(CompileArgs::list_unsupported_options) {
            context.warnings.insert(format!("`{option}` is not supported, and is ignored"));
        }
        if info.is_none() {
            args.extend(
                toolchain.as_ref().and_then(|toolchain| make_library_args(toolchain, &args)),
            );
        }
        // A vendor's keywords are in the source whichever target it is checked for.
        let source_toolchain = toolchain.as_ref().or(command.toolchain.as_ref());
        args.insert(0, make_default_args(source_toolchain, compiler, info.as_deref(), &args));
        let mut invocation =
            Self { label: target.clone(), target, compiler, language, args, compiler_info: info };
        let dialect = invocation.build_dialect()?;
        context.warnings.extend(invocation.list_warnings(&dialect));
        // `gcc -m32` is not for the host. A target that the user names keeps that name.
        let triple = dialect.target().triple();
        if requested_target.is_none() && invocation.label.parse::<Target>()?.triple() != triple {
            invocation.label = triple.to_string().into();
        }
        Ok(invocation)
    }

    pub fn build_dialect(&self) -> Result<Dialect> {
        let dialect = self.build_dialect_for(self.target.parse()?)?;
        let is_modeled = |format| dialect.computes_in_hardware(format);
        let is_hardware = |format| {
            let info = self.compiler_info.as_ref();
            info.and_then(|info| info.computes_in_hardware(format)).unwrap_or(is_modeled(format))
        };
        if Format::ALL.into_iter().all(|format| is_hardware(format) == is_modeled(format)) {
            return Ok(dialect);
        }
        let formats = Format::ALL.into_iter().filter(|&format| is_hardware(format));
        self.build_dialect_for(
            Target::builder(&dialect.target().to_string()).hardware(formats).build()?,
        )
    }

    pub fn build_configuration(&self) -> Result<Configuration> {
        let dialect = self.build_dialect()?;
        let parts: Vec<_> =
            self.args.iter().map(|args| (&args.arguments[..], &*args.working_directory)).collect();
        let defaults = self.compiler_info.as_ref().map(|info| CompilerDefaults {
            macros: &info.macros,
            include_directories: &info.include_directories,
        });
        let setup = Setup::with_defaults(&dialect, &parts, defaults)?;
        Ok(Configuration { dialect, setup, label: self.label.clone() })
    }

    fn build_dialect_for(&self, target: Target) -> Result<Dialect> {
        (self.compiler.into_iter().fold(Dialect::builder(target), DialectBuilder::compiler))
            .language(self.language)
            .flags(self.args.iter().flat_map(|args| &args.arguments))
            .build()
            .map_err(|error| ProjectError::Dialect(self.label.clone(), error))
    }

    /// The warnings of `dialect`, and each type that the queried compiler describes differently.
    fn list_warnings(&self, dialect: &Dialect) -> Vec<String> {
        let Some(info) = &self.compiler_info else {
            return dialect.warnings().iter().map(ToString::to_string).collect();
        };
        let is_default = |warning: &Warning| matches!(warning, Warning::UnknownProcessor(flag) if self.args[0].arguments.contains(flag));
        let sizes = [
            ("__SIZEOF_INT__", dialect.layout(Integer::Int.into()).size),
            ("__SIZEOF_LONG__", dialect.layout(Integer::Long.into()).size),
            ("__SIZEOF_DOUBLE__", dialect.layout(Real::Double.into()).size),
            ("__SIZEOF_LONG_DOUBLE__", dialect.layout(Real::LongDouble.into()).size),
        ];
        let differences = sizes.into_iter().filter_map(|(name, modeled)| {
            let queried = info.get_integer_macro(name).filter(|&queried| queried != modeled)?;
            let target = &self.target;
            Some(format!(
                "the compiler's `{name}` is {queried}, but {target} is checked with {modeled}"
            ))
        });
        let warnings = dialect.warnings().iter().filter(|warning| !is_default(warning));
        warnings.map(ToString::to_string).chain(differences).collect()
    }
}

fn find_target_option(args: &[CompileArgs]) -> Option<&str> {
    args.iter().rev().find_map(|args| args.target.as_deref())
}

/// The build's compiler, unless the user asks for another target or compiler; or else `TARGET-gcc`.
fn select_toolchain(
    command: &CompileCommand,
    user_target: Option<&str>,
    build_target: Option<&str>,
    settings: &Settings,
) -> Option<Toolchain> {
    let is_build_target = |name: &str| {
        let Ok(target) = name.parse::<Target>() else { return false };
        match build_target.or(command.implied_target.as_deref()) {
            Some(own) => own.parse().is_ok_and(|own: Target| own.triple() == target.triple()),
            None => target.is_host(),
        }
    };
    let own = command.toolchain.clone().filter(|toolchain| {
        user_target.is_none_or(is_build_target)
            && settings.compiler.is_none_or(|compiler| toolchain.compiler() == Some(compiler))
    });
    own.or_else(|| {
        let target = user_target.filter(|_| settings.compiler == Some(Compiler::Gcc))?;
        Some(Toolchain::new(&format!("{target}-gcc"), "".as_ref()))
    })
}

fn validate_target(name: &str) -> Result<&str> {
    match name.parse::<Target>() {
        Ok(_) => Ok(name),
        Err(error) => {
            Err(ProjectError::UnknownTarget(format!("`{name}` is not supported: {error}")))
        }
    }
}

/// The target of a `command` without `--target`.
fn infer_target(
    command: &CompileCommand,
    language: Language,
    info: Option<&CompilerInfo>,
    args: &[CompileArgs],
) -> Result<String> {
    let parse = |name: &str| name.parse::<Target>().ok();
    let implied = command.implied_target.as_deref();
    if let Some(info) = info {
        let queried = parse(&info.target);
        // The name is more specific: `xtensa-esp32s3-elf-gcc` reports `xtensa-esp-elf`.
        let is_consistent = |implied: Target| {
            queried
                .as_ref()
                .is_none_or(|queried| queried.triple().arch() == implied.triple().arch())
        };
        return match implied.filter(|name| parse(name).is_some_and(is_consistent)) {
            Some(name) => Ok(name.to_owned()),
            None if queried.is_some_and(|target| target.is_host()) => {
                Ok(Target::host().to_string())
            }
            None => validate_target(&info.target).map(String::from),
        };
    }
    let mut flags = args.iter().flat_map(CompileArgs::list_flags);
    let reason = match (implied, &command.toolchain) {
        (Some(name), _) => return validate_target(name).map(String::from),
        _ if language == Language::OpenCl => return Ok(OPENCL_TARGET.into()),
        (_, Some(Toolchain { name, .. })) if !name.is_known() => {
            format!("`{name}` is not a known compiler")
        }
        (_, Some(Toolchain { name, .. }))
            if let Some(flag) = flags.find(|flag| is_cross_option(flag)) =>
        {
            format!("`{name}` names no target, and `{flag}` is not for the host")
        }
        _ => return Ok(Target::host().to_string()),
    };
    Err(ProjectError::UnknownTarget(reason))
}

/// Whether `flag` is for another architecture than the host's.
fn is_cross_option(flag: &str) -> bool {
    if MICROCONTROLLER_OPTIONS.iter().any(|prefix| flag.starts_with(prefix)) {
        return Target::host().triple().arch() != Arch::Arm;
    }
    let is_known = |target| {
        Dialect::builder(target)
            .flags([flag])
            .build()
            .is_ok_and(|dialect| dialect.warnings().is_empty())
    };
    ["-march=", "-mcpu=", "-mfpu="].iter().any(|prefix| flag.starts_with(prefix))
        && !is_known(Target::host())
        && CROSS_TARGETS.iter().flat_map(|name| name.parse()).any(is_known)
}

/// Whether `info` is from a GCC that cannot compile for `target`. The build's `cc` was then Clang.
fn is_gcc_for_other_arch(info: &CompilerInfo, target: &str) -> bool {
    let get_arch = |name: &str| Some(name.parse::<Target>().ok()?.triple().arch());
    info.compiler == Compiler::Gcc
        && get_arch(&info.target).zip(get_arch(target)).is_some_and(|(own, other)| own != other)
}

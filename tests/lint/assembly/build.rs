//! A cross compiler with its flags: what it calls, what it links, and what floatty predicts.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use floatty::dialect::Compiler;
use floatty::lint::{Checker, Rule, RuleSet};

use crate::harness::configuration;
use crate::support::{clang, run};

/// The routines that are called on each line.
pub type Calls = BTreeMap<(PathBuf, u32), BTreeSet<String>>;

#[derive(Clone, Copy)]
pub struct Processor {
    pub name: &'static str,
    triple: &'static str,
    gcc: &'static str,
    flags: &'static str,
}

pub const CORTEX_M4F: Processor = Processor {
    name: "cortex-m4f",
    triple: "arm-none-eabi",
    gcc: "arm-none-eabi-gcc",
    flags: "-mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16",
};
pub const CORTEX_M0_PLUS: Processor =
    Processor { name: "cortex-m0plus", flags: "-mthumb -mcpu=cortex-m0plus", ..CORTEX_M4F };
pub const CORTEX_M3: Processor =
    Processor { name: "cortex-m3", flags: "-mthumb -mcpu=cortex-m3", ..CORTEX_M4F };
pub const RV32F: Processor = Processor {
    name: "rv32f",
    triple: "riscv32-unknown-elf",
    gcc: "riscv64-unknown-elf-gcc",
    flags: "-march=rv32imafc -mabi=ilp32f",
};
pub const RV32: Processor =
    Processor { name: "rv32", flags: "-march=rv32imac -mabi=ilp32", ..RV32F };

impl Processor {
    /// The `double` routines in the image that GCC links from `assembly` and libgcc.
    pub fn list_linked_double_routines(&self, assembly: &str) -> Vec<String> {
        let image = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let mut linker = Command::new(self.gcc);
        linker.args(self.flags.split(' ')).args(["-nostdlib", "-xassembler", "-", "-lgcc", "-o"]);
        // The C library is left out, and with it `memcpy`.
        let linked = run(linker.arg(&image).arg("-Wl,--unresolved-symbols=ignore-all"), assembly);
        assert_eq!(linked.code, Some(0), "{}", linked.stderr);
        let symbols = run(Command::new(self.gcc.replace("gcc", "nm")).arg(&image), "").stdout;
        let names = symbols.lines().filter_map(|line| line.rsplit(' ').next());
        names.filter(|name| is_double_routine(name)).map(String::from).collect()
    }

    /// Whether `routine` is a `double` routine, or libgcc links one for it.
    pub fn needs_double(&self, routine: &str) -> bool {
        is_double_routine(routine)
            || is_float_routine(routine)
                && !self.list_linked_double_routines(&format!(".word {routine}\n")).is_empty()
    }
}

pub fn is_double_routine(name: &str) -> bool {
    match name.strip_prefix("__aeabi_") {
        Some(name) => name.starts_with('d') || name.ends_with("2d"),
        None => has_machine_mode(name, "df", "dc3"),
    }
}

pub fn is_float_routine(name: &str) -> bool {
    !is_double_routine(name)
        && match name.strip_prefix("__aeabi_") {
            Some(name) => name.starts_with('f') || name.ends_with("2f"),
            None => has_machine_mode(name, "sf", "sc3"),
        }
}

fn has_machine_mode(name: &str, real: &str, complex: &str) -> bool {
    // `__powidf2` is a function of the source, like `pow`.
    name.strip_prefix("__").is_some_and(|name| {
        !name.contains('_')
            && !["powi", "ieee", "kernel", "isinf", "fpclassify"]
                .iter()
                .any(|p| name.starts_with(p))
            && (name.contains(real) || name.ends_with(complex))
    })
}

#[derive(Clone, Copy)]
pub struct Build {
    pub processor: Processor,
    pub compiler: Compiler,
    /// The `-O` option, and any flags that adjust it.
    pub level: &'static str,
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}{}", self.processor.name, self.compiler, self.level.replace(' ', ""))
    }
}

impl Build {
    pub const fn new(processor: Processor, compiler: Compiler, level: &'static str) -> Self {
        Self { processor, compiler, level }
    }

    fn make_command(&self) -> Command {
        let mut command = match self.compiler {
            Compiler::Gcc => Command::new(self.processor.gcc),
            _ => {
                let mut command = clang();
                command.arg(format!("--target={}", self.processor.triple));
                command.args(["-nostdlibinc", "-fno-addrsig"]);
                command
            }
        };
        command.args(self.processor.flags.split(' ')).args(self.level.split(' '));
        command.args(["-std=gnu17", "-w"]);
        command
    }

    pub fn compile(&self, file: &Path, flags: &[String]) -> String {
        let output = run(self.make_command().args(["-S", "-o-"]).args(flags).arg(file), "");
        assert_eq!(output.code, Some(0), "{}", output.stderr);
        output.stdout
    }

    /// Like [`Self::compile`] with line tables, for a file of the corpus, whose headers never change.
    pub fn compile_cached(&self, file: &Path, flags: &[String], version: &str) -> String {
        let mut hasher = DefaultHasher::new();
        (self.to_string(), version, flags, file, fs::read(file).unwrap()).hash(&mut hasher);
        let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assembly");
        let path = directory.join(format!("{:016x}.s", hasher.finish()));
        fs::read_to_string(&path).unwrap_or_else(|_| {
            let assembly = self.compile(file, &[flags, &["-g1".into()]].concat());
            fs::create_dir_all(&directory).unwrap();
            let temporary = tempfile::NamedTempFile::new_in(&directory).unwrap();
            fs::write(&temporary, &assembly).unwrap();
            temporary.persist(path).unwrap();
            assembly
        })
    }

    pub fn get_version(&self) -> String {
        run(self.make_command().arg("--version"), "").stdout
    }

    /// The lines that `rules` report, with their routines.
    pub fn run_floatty(&self, file: &Path, flags: &[String], rules: RuleSet) -> Calls {
        let Self { processor: Processor { triple, flags: machine, .. }, compiler, level } = self;
        let arguments =
            format!("{triple} {compiler} {machine} {level} -std=gnu17 {}", flags.join(" "));
        let report = Checker::new().check(file, &[&configuration(&arguments)], rules);
        let mut calls = Calls::new();
        for finding in report.unwrap().findings() {
            assert_ne!(finding.rule, Rule::Unchecked, "{finding:?}");
            let location = (resolve_path(&finding.span.file), finding.span.caret.line);
            calls.entry(location).or_default().extend(finding.routines);
        }
        calls
    }
}

/// The calls in `assembly` of the routines that satisfy `is_selected`.
pub fn parse_calls(assembly: &str, mut is_selected: impl FnMut(&str) -> bool) -> Calls {
    let (mut files, mut location, mut calls) = (BTreeMap::new(), None, Calls::new());
    for line in assembly.lines() {
        let mut words = line.split_whitespace();
        match (words.next(), words.next(), words.next()) {
            (Some(".file"), Some(number), Some(_)) => {
                let path: PathBuf = line.split('"').skip(1).step_by(2).collect();
                files.insert(number, resolve_path(&path));
            }
            (Some(".loc"), _, Some("0")) => {}
            (Some(".loc"), Some(file), Some(line)) => location = Some((file, line)),
            (Some(mnemonic), Some(routine), _)
                if (mnemonic.starts_with('b') || matches!(mnemonic, "call" | "tail"))
                    && is_selected(routine) =>
            {
                let (file, line) = location.unwrap();
                let location = (files[file].clone(), line.parse().unwrap());
                calls.entry(location).or_default().insert(routine.to_owned());
            }
            _ => {}
        }
    }
    calls
}

fn resolve_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

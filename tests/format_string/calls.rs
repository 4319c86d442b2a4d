//! Calls to check with the compilers: a full grid of directives and types, and random calls.

use std::collections::{HashMap, HashSet};
use std::fmt;

use fastrand::Rng;
use floatty::dialect::{Dialect, Language};
use floatty::format_string::{Argument, Arguments, Family, FormatProblem};

/// A call, whose arguments are given by the names of their types.
#[derive(Clone, Debug)]
pub struct Call {
    pub family: Family,
    pub format: String,
    pub types: Vec<String>,
}

impl Call {
    pub fn function(&self) -> &'static str {
        if self.family == Family::Scanf { "scanf" } else { "printf" }
    }

    pub fn arguments(&self, dialect: &Dialect) -> Vec<Argument<'_>> {
        self.types.iter().map(|name| Argument::parse(dialect, name).unwrap()).collect()
    }

    pub fn problems(&self, dialect: &Dialect) -> Vec<FormatProblem<'_>> {
        let arguments = self.arguments(dialect);
        dialect.format_call(
            self.family.into(),
            self.format.as_bytes(),
            Arguments::Listed(&arguments),
        )
    }

    /// The inverse of `Display`.
    pub fn parse(text: &str) -> Self {
        let (function, rest) = text.split_once(" \"").unwrap();
        let (format, types) = rest.split_once('"').unwrap();
        Self {
            family: if function == "scanf" { Family::Scanf } else { Family::Printf },
            format: format.replace('␀', "\0"),
            types: types.split(',').skip(1).map(str::to_owned).collect(),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} \"{}\"", self.function(), self.format.replace('\0', "␀"))?;
        self.types.iter().try_for_each(|name| write!(f, ",{name}"))
    }
}

const VALUES: &str = "_Bool,char,signed char,unsigned char,short,unsigned short,int,unsigned,long,\
    unsigned long,long long,unsigned long long,__int128,_BitInt(8),_BitInt(32),size_t,ptrdiff_t,\
    intmax_t,uint8_t,wchar_t,wint_t,char16_t,char32_t,enum e,float,double,long double,_Float16,\
    __fp16,__bf16,__float128,__ibm128,_Complex float,_Complex double,struct s,void *,char *,\
    wchar_t *,int *";
const GCC_VALUES: &str = "__float80,_Float32,_Float64,_Float128,_Float32x,_Float64x,_Decimal32,\
    _Decimal64,_Decimal128";
const OPENCL_VALUES: &str = "bool,char,uchar,short,ushort,int,uint,long,ulong,size_t,half,float,\
    double,char4,uchar4,short4,ushort4,int4,uint4,long4,ulong4,half4,float4,double4,int2,half2,\
    float2,float3,double2,float8,float16,char16";
const POINTERS: &str = "const char *,const int *,volatile float *,const wchar_t *,const void *,\
    const char **,char *const *,char[8],char(*)[8],void(*)(void)";

/// The types that the dialect has, out of those that the tests pass.
pub fn types(dialect: &Dialect) -> Vec<String> {
    let names = |list: &str| list.split(',').map(str::to_owned).collect::<Vec<_>>();
    let mut types = names(VALUES);
    if dialect.compiler() == floatty::dialect::Compiler::Gcc {
        types.extend(names(GCC_VALUES));
    }
    if dialect.language() == Language::OpenCl {
        types = names(OPENCL_VALUES);
        types.extend(names("__constant char *,__global int *,__global void *"));
    } else {
        let pointers = types.iter().filter(|name| !["void *", "char *"].contains(&name.as_str()));
        let pointers: Vec<_> = pointers.map(|name| format!("{name} *")).collect();
        types.extend(pointers.into_iter().chain(names("void **,char **")).chain(names(POINTERS)));
    }
    let mut seen = HashSet::new();
    types.retain(|name| seen.insert(name.clone()) && Argument::parse(dialect, name).is_ok());
    types
}

const LENGTHS: [&str; 22] = [
    "", "hh", "h", "l", "ll", "q", "j", "z", "t", "L", "Z", "H", "D", "DD", "w", "w8", "w64",
    "wf16", "I", "I32", "I64", "hl",
];

/// Every length modifier with one conversion of each kind.
pub fn directives(dialect: &Dialect, family: Family) -> Vec<String> {
    let (prefixes, letters): (&[&str], &[&str]) = match (family, dialect.language()) {
        (Family::Scanf, _) => (&["", "m"], &["d", "x", "f", "c", "s", "C", "S", "[a]", "p", "n"]),
        (_, Language::OpenCl) => (&["", "v2", "v4"], &["d", "u", "f", "c", "s", "p", "n"]),
        _ => (&[""], &["d", "u", "b", "f", "c", "s", "C", "S", "p", "n", "D", "Z"]),
    };
    let mut directives = Vec::new();
    for prefix in prefixes {
        for length in if *prefix == "m" { &LENGTHS[..4] } else { &LENGTHS } {
            directives.extend(letters.iter().map(|letter| format!("%{prefix}{length}{letter}")));
        }
    }
    directives
}

/// The families that the dialect's language has.
pub fn families(dialect: &Dialect) -> &'static [Family] {
    match dialect.language() {
        Language::OpenCl => &[Family::Printf],
        _ => &[Family::Printf, Family::Scanf],
    }
}

/// A source of random calls. Most arguments are chosen to fit, so that about half of the calls
/// are correct and the others have few errors.
pub struct Generator<'a> {
    dialect: &'a Dialect,
    types: Vec<String>,
    /// The types that each conversion takes.
    fitting: HashMap<(Family, String), Vec<String>>,
    rng: Rng,
}

impl<'a> Generator<'a> {
    pub fn new(dialect: &'a Dialect, seed: u64) -> Self {
        Self { dialect, types: types(dialect), fitting: HashMap::new(), rng: Rng::with_seed(seed) }
    }

    pub fn call(&mut self) -> Call {
        let family = self.pick(families(self.dialect));
        let mut call = Call { family, format: String::new(), types: Vec::new() };
        let by_position = self.chance(15);
        for _ in 0..self.pick(&[0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4]) {
            call.format += self.pick(&["", "", " ", "x=", "%%", ", "]);
            let is_positional = by_position != self.chance(3);
            self.directive(&mut call, is_positional);
        }
        match self.rng.u8(..60) {
            0 | 1 => call.types.push("int".into()),
            2 | 3 => drop(call.types.pop()),
            4 => call.format.truncate(self.rng.usize(..=call.format.len())),
            5..8 => {
                let noise = self.pick(b"%$*.0159#+- 'hlLzIw[]^{}v@m\0");
                call.format.insert(self.rng.usize(..=call.format.len()), noise.into());
            }
            _ => {}
        }
        call
    }

    fn directive(&mut self, call: &mut Call, is_positional: bool) {
        let scans = call.family == Family::Scanf;
        let (mut middle, mut has_argument) = (String::new(), true);
        if self.chance(25) {
            let flags: &[u8] = if scans { b"******'I" } else { b"--++  ##00'I" };
            middle.extend((0..self.pick(&[1, 1, 1, 2, 3])).map(|_| char::from(self.pick(flags))));
            has_argument = !middle.contains('*');
        }
        for dot in ["", "."] {
            match self.rng.u8(..if scans && dot == "." { 250 } else { 20 }) {
                0..3 => middle += &format!("{dot}{}", self.pick(&["8", "3", "12", "0", ""])),
                3 | 4 if !scans => {
                    middle += &format!("{dot}*{}", self.position(call, is_positional));
                    let ty = if self.chance(85) { "int".into() } else { self.any_type() };
                    call.types.push(ty);
                }
                _ => {}
            }
        }
        let conversion = self.conversion(scans);
        call.format += &format!("%{}{middle}{conversion}", self.position(call, is_positional));
        if has_argument && !conversion.ends_with(['%', 'm']) {
            let ty = self.type_for(call.family, &conversion);
            call.types.push(ty);
        }
    }

    fn conversion(&mut self, scans: bool) -> String {
        let is_vector = self.dialect.language() == Language::OpenCl && self.chance(50);
        let prefix = match () {
            _ if is_vector => self.pick(&["v4", "v4", "v4", "v2", "v3", "v8", "v16", "v"]),
            _ if scans && self.chance(5) => self.pick(&["m", "a"]),
            _ => "",
        };
        let letters = if self.chance(90) { "ddiuxXofffFeEgGaAcsspn" } else { "bBCSDOUZmyPk@%" };
        let letter = char::from(self.pick(letters.as_bytes()));
        let length = match self.rng.u8(..10) {
            0 => self.pick(&LENGTHS),
            _ if is_vector => self.pick(&["hl", "hl", "h", "l", "hh"]),
            1..6 if "diuxXon".contains(letter) => self.pick(&LENGTHS[1..9]),
            1..5 if "fFeEgGaA".contains(letter) => self.pick(&["l", "L"]),
            _ => "",
        };
        match scans && letter == 's' && self.chance(40) {
            true => format!("{prefix}{length}[{}]", self.pick(&["a-z", "^,", "]%", "^]", "%d"])),
            false => format!("{prefix}{length}{letter}"),
        }
    }

    fn position(&mut self, call: &Call, is_positional: bool) -> String {
        let next = call.types.len() + 1;
        match is_positional {
            true => format!("{}$", if self.chance(85) { next } else { self.rng.usize(..next + 2) }),
            false => String::new(),
        }
    }

    fn type_for(&mut self, family: Family, conversion: &str) -> String {
        let (format, dialect) = (format!("%{conversion}"), self.dialect);
        let fits = |name: &&String| {
            let call = Call { family, format: format.clone(), types: vec![(*name).clone()] };
            call.problems(dialect).is_empty()
        };
        let all = || self.types.iter().filter(fits).cloned().collect();
        let fitting = self.fitting.entry((family, format.clone())).or_insert_with(all);
        match self.rng.choice(fitting.iter()).cloned() {
            Some(name) if self.chance(85) => name,
            _ => self.any_type(),
        }
    }

    fn any_type(&mut self) -> String {
        self.types[self.rng.usize(..self.types.len())].clone()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }
}

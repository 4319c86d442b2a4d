//! A triple and flags: a triple reads back as itself, and a dialect is one that C allows.

#![no_main]

use floatty::c::predefined;
use floatty::dialect::{Compiler, Dialect};
use floatty::target::Target;
use floatty::types::{Integer, Real};

libfuzzer_sys::fuzz_target!(|line: &str| {
    let mut words = line.split_ascii_whitespace();
    let Some(Ok(target)) = words.next().map(str::parse::<Target>) else { return };
    assert_eq!(target.to_string().parse::<Target>().ok().as_ref(), Some(&target), "{target}");

    for compiler in [Compiler::Clang, Compiler::Gcc] {
        let builder = || Dialect::builder(target.clone()).compiler(compiler);
        let plain = builder().flags(words.clone()).build();
        let padded = builder().flags(["-Wall"]).flags(words.clone()).build();
        let describe = |built: &Result<Dialect, _>| built.as_ref().ok().map(predefined::macros);
        assert_eq!(
            describe(&plain),
            describe(&padded),
            "a flag with no effect on types changed something"
        );
        match plain {
            Ok(dialect) => assert_coherent(&dialect),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

fn assert_coherent(dialect: &Dialect) {
    let ranked = [Integer::Char, Integer::Short, Integer::Int, Integer::Long, Integer::LongLong];
    assert!(ranked.map(|integer| dialect.width(integer)).is_sorted());
    assert!(dialect.has_real_type(Real::Float));
    assert!(dialect.format(Real::Double).contains(dialect.format(Real::Float)));
    for real in dialect.reals() {
        let layout = dialect.layout(real.into());
        assert!(layout.size * 8 >= dialect.format(real).bits(), "{real}");
        assert!(layout.align.is_power_of_two(), "{real}");
        assert!(layout.preferred_align >= layout.align, "{real}");
    }
}

//! Checking source text, and the invariants for any text.

use std::cell::RefCell;
use std::path::Path;
use std::sync::LazyLock;

use floatty::c::ExpressionParser;
use floatty::c::preprocess::Setup;
use floatty::dialect::Language;
use floatty::lint::{Checker, Configuration, Position, Report, Rule, RuleSet, Safety};

/// With the file in here and no system directories, a relative `#include` finds only floatty's own headers.
const MISSING_DIRECTORY: &str = "no-such-directory";

static CONFIGURATIONS: LazyLock<Vec<Configuration>> = LazyLock::new(|| {
    let dialects = crate::DIALECTS.iter();
    let checked =
        dialects.filter(|dialect| matches!(dialect.language(), Language::C | Language::OpenCl));
    let flags = ["-nostdinc".to_owned()];
    checked
        .map(|dialect| Configuration {
            setup: Setup::new(dialect, &flags, Path::new(MISSING_DIRECTORY)).unwrap(),
            label: dialect.target().to_string().into(),
            dialect: dialect.clone(),
        })
        .collect()
});

thread_local! {
    /// It lives from one input to the next, as a worker's does, so its caches are fuzzed too.
    static CHECKER: RefCell<Checker> = RefCell::new(Checker::with_fixes());
}

/// The configuration of a [`dialect`](crate::dialect) whose language can be checked.
pub fn configuration(choice: u8) -> &'static Configuration {
    &CONFIGURATIONS[usize::from(choice) % crate::DIALECTS.len() % CONFIGURATIONS.len()]
}

/// The configuration of a dialect of C itself.
pub fn c_configuration(choice: u8) -> &'static Configuration {
    let in_c = CONFIGURATIONS
        .iter()
        .filter(|configuration| configuration.dialect.language() == Language::C);
    in_c.cycle().nth(choice.into()).unwrap()
}

/// Whether a directive in `source` could open a file of this machine.
pub fn has_absolute_path(source: &[u8]) -> bool {
    source.windows(2).any(|pair| matches!(pair, b"\"/" | b"</"))
}

/// Checks `source` with every rule, unless it is rejected as a whole.
pub fn report(source: &[u8], configurations: &[&Configuration]) -> Option<Report> {
    let name = Path::new(MISSING_DIRECTORY).join("input.c");
    CHECKER.with_borrow_mut(|checker| {
        checker.check_text(&name, source, configurations, RuleSet::ALL).ok()
    })
}

/// The line, rule and message of each finding.
pub fn summarize_findings(report: &Report) -> Vec<(u32, Rule, String)> {
    report
        .findings()
        .into_iter()
        .map(|finding| (finding.span.caret.line, finding.rule, finding.message))
        .collect()
}

/// Asserts that findings can be shown and edits made, and that the way in which `source` is saved
/// does not matter.
pub fn assert_properties(source: &[u8], configurations: &[&Configuration]) -> Option<Report> {
    let plain = report(source, configurations)?;
    for finding in plain.findings() {
        assert!(!finding.message.is_empty() && !finding.targets.is_empty(), "{finding:?}");
        let macros = finding.macros.iter().filter_map(|note| note.span.as_ref());
        for span in macros.chain([&finding.span, &finding.cause.span]) {
            let (Position { column, .. }, snippet) = (span.caret, &span.snippet);
            assert!(column > 0 && snippet.text.is_char_boundary(snippet.caret()), "{span:?}");
            assert!(snippet.text.get(snippet.highlight()).is_some(), "{span:?}");
        }
    }
    for edits in plain.edits(Safety::Unsafe) {
        assert!(edits.apply(source).is_some(), "{edits:?}");
    }
    if let Some(windows) = add_bom_and_crlf(source).and_then(|text| report(&text, configurations)) {
        assert_eq!(
            summarize_findings(&plain),
            summarize_findings(&windows),
            "{}",
            source.escape_ascii()
        );
    }
    Some(plain)
}

/// The source with a byte-order mark and CRLF, if it has neither.
fn add_bom_and_crlf(source: &[u8]) -> Option<Vec<u8>> {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    let lines: Vec<_> = source.split(|&byte| byte == b'\n').collect();
    let is_plain = !source.starts_with(BYTE_ORDER_MARK) && !source.contains(&b'\r');
    is_plain.then(|| [BYTE_ORDER_MARK, &lines.join(&b"\r\n"[..])].concat())
}

/// Asserts that running `query` does not change the result of the next query.
pub fn assert_query_is_stateless(queries: &mut ExpressionParser, query: &str) {
    let mut run_query = || {
        let result = queries.read(query).map(|tree| tree.arithmetic(tree.root()));
        result.map_err(|problem| problem.message)
    };
    assert_eq!(run_query(), run_query(), "{query}");
}

//! Any bytes as a file: the findings can be shown, and a byte-order mark and CRLF change none.
//! As a query, the same bytes get the same answer twice.

#![no_main]

use floatty::c::ExpressionParser;
use floatty_fuzz::{check, dialect_and_text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, source @ ..] = input else { return };
    if check::has_absolute_path(source) {
        return;
    }
    check::assert_properties(source, &[check::configuration(*choice)]);
    if let Some((dialect, query)) = dialect_and_text(input) {
        check::assert_query_is_stateless(&mut ExpressionParser::new(dialect), query);
    }
});

//! The type, the conversions and the routines of the expression under the cursor.

use serde_json::json;

use crate::client::{CORTEX_M, Client};

#[test]
fn hover_shows_the_type_each_conversion_and_the_routines() {
    let mut client = Client::start(&[CORTEX_M]);
    client.open("a.c", "/* 😀 */ float f(float x, int n) { n++; return x * 0.1; }");
    let steps = "\n  `x`: float to double (operand); calls __aeabi_f2d\
        \n  `x * 0.1`: calls __aeabi_dmul\
        \n  `x * 0.1`: double to float (return value); calls __aeabi_d2f";
    for (needle, subject) in [("* 0", "`x * 0.1` has type double"), ("x *", "`x` has type float")] {
        assert_eq!(
            client.hover("a.c", needle),
            Some(format!("{subject} on thumbv7em-none-eabihf{steps}"))
        );
    }
    assert_eq!(client.hover("a.c", "return"), None);
}

#[test]
fn hover_has_a_section_for_each_target_that_differs() {
    let settings = "targets = ['thumbv7em-none-eabihf', 'x86_64-linux-gnu', 'aarch64-linux-gnu']";
    let mut client = Client::start(&[("floatty.toml", settings)]);
    client.open("a.h", "double sum(double x, double y) { return x + y; }");
    let expected = "`x + y` has type double on thumbv7em-none-eabihf\n  `x + y`: calls __aeabi_dadd\n\n\
        `x + y` has type double on x86_64-linux-gnu, aarch64-linux-gnu";
    assert_eq!(client.hover("a.h", "+").unwrap(), expected);
}

#[test]
fn source_text_cannot_close_the_markdown_fence() {
    let mut client = Client::spawn(&[CORTEX_M], &[]);
    client.initialize(json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}}));
    client.open("a.c", "float f(float x) { return x + /*\n````\n[a](b) */ x; }");
    let expected =
        "`````text\n`x + /* ```` [a](b) */ x` has type float on thumbv7em-none-eabihf\n`````";
    assert_eq!(client.hover("a.c", "+").unwrap(), expected);
}

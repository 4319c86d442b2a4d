//! Every `console` block of the README, the manual and the specification runs as it is written.

#![cfg(feature = "cli")]

#[test]
fn console_examples_print_what_they_show() {
    trycmd::TestCases::new()
        .register_bin("floatty", std::path::Path::new(env!("CARGO_BIN_EXE_floatty")))
        .case("README.md")
        .case("docs/**/*.md")
        .case("spec/**/*.md");
}

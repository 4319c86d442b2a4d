//! C++ documents, which libclang reads.

use serde_json::json;

use crate::client::{Client, PROMOTIONS};

const SOURCE: &str =
    "#include \"real.hpp\"\nnamespace n { real scale(real x) { return x * 0.1; } }\n";
const HEADER: (&str, &str) = ("real.hpp", "#pragma once\nusing real = float;\n");

#[test]
#[ignore = "requires libclang"]
fn unsaved_source_has_diagnostics_a_hover_and_a_fix() {
    let mut client = Client::start(&[PROMOTIONS, HEADER]);
    client.open("a.cpp", &format!("// é😀 \0\n{SOURCE}"));
    assert_eq!(client.list_findings("a.cpp"), ["double-promotion x"]);
    assert!(client.hover("a.cpp", "* 0.1").unwrap().contains("`x * 0.1`: calls __aeabi_dmul"));
    client.replace("a.cpp", "} }", "} int");
    assert!(client.list_findings("a.cpp").iter().any(|finding| finding.starts_with("unchecked")));
    client.replace("a.cpp", "} int", "} }");
    let action = client.find_action("a.cpp", "x * 0.1", "Fix").unwrap();
    client.apply_action(&action);
    assert!(client.text("a.cpp").contains("x * 0.1f;"));
    assert_eq!(client.list_findings("a.cpp").len(), 0);
}

#[test]
#[ignore = "requires libclang"]
fn precompiled_header_never_hides_a_change() {
    // The include follows a declaration, so only the worker knows that the prefix contains it.
    let outer = ("outer.hpp", "#pragma once\nint count;\n#include \"real.hpp\"\n");
    for included in ["real.hpp", "outer.hpp"] {
        let mut client = Client::start(&[PROMOTIONS, HEADER, outer]);
        client.open("a.cpp", &SOURCE.replace("real.hpp", included));
        assert_eq!(client.list_findings("a.cpp").len(), 1);
        client.open(
            "real.hpp",
            "#pragma once\nusing real = double;\ninline real f(float y) { return y + 0.1; }",
        );
        assert_eq!(client.list_findings("a.cpp").len(), 0);
        assert_eq!(client.list_findings("real.hpp"), ["double-promotion y"]);
        client.close("real.hpp");
        assert_eq!(client.list_findings("a.cpp").len(), 1);
        client.write_file("real.hpp", HEADER.1.replace("float", "double"));
        client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
        assert_eq!(client.list_findings("a.cpp").len(), 0);
    }
}

#[test]
#[ignore = "requires libclang"]
fn source_and_header_that_were_never_saved_are_distinct_files() {
    let mut client = Client::start(&[PROMOTIONS]);
    client.open("a.cpp", SOURCE);
    client.open("real.hpp", "using real = float;\ninline double f(real y) { return y + 0.1; }");
    assert_eq!(client.list_findings("a.cpp"), ["double-promotion x"]);
    assert_eq!(client.list_findings("real.hpp"), ["double-promotion y"]);
}

//! `floatty.toml`, the compilation database, the baseline, and the programs that may run.

use serde_json::json;

use crate::client::{Client, PROMOTIONS};
use crate::support;

const SOURCE: (&str, &str) = ("src/a.c", "double f(float x, REAL y) { return x + y; }\n");
const WIDENING: &str = "double f(float x) { return x + 0.1; }\n";

fn write_database(client: &Client, compiler: &str, definition: &str) {
    let arguments = [compiler, definition, "-c", SOURCE.0];
    let entry =
        json!({"directory": client.make_path(""), "file": SOURCE.0, "arguments": arguments});
    client.write_file("build/compile_commands.json", json!([entry]).to_string());
}

fn save_file(client: &mut Client, name: &str, text: &str) {
    client.write_file(name, text);
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": client.make_uri(name)}}));
}

#[test]
fn settings_file_is_followed_through_creation_errors_and_repair() {
    let mut client = Client::start(&[]);
    client.open("a.c", WIDENING);
    assert_eq!(client.list_findings("a.c"), ["double-promotion x"]);
    save_file(&mut client, "floatty.toml", "select = ['no-such-rule']");
    assert_eq!(client.list_findings("a.c"), ["unchecked "]);
    assert!(client.messages[0].contains("no-such-rule"), "{:?}", client.messages);
    for (settings, count) in [
        ("\u{feff}ignore = ['double-promotion']\r\n", 0),
        ("", 1),
        ("exclude = ['a.c']", 0),
        ("[per-file-ignores]\n'b.c' = ['all']", 1),
        ("[per-file-ignores]\n'*.c' = ['double-promotion']", 0),
    ] {
        save_file(&mut client, "floatty.toml", settings);
        assert_eq!(client.list_findings("a.c").len(), count, "{settings}");
    }
}

#[test]
fn compilation_database_is_followed_without_a_notification() {
    let mut client = Client::spawn(&[SOURCE], &["-p", "build", "--no-query-driver"]);
    client.initialize(json!({}));
    write_database(&client, "cc", "-DREAL=double");
    client.open_file(SOURCE.0);
    assert_eq!(client.list_findings(SOURCE.0), ["double-promotion x"]);
    write_database(&client, "cc", "-DREAL=float");
    client.receive();
    assert_eq!(client.list_findings(SOURCE.0), [""; 0]);
}

#[test]
fn baseline_hides_only_the_recorded_findings() {
    let settings = format!("{}\nbaseline = 'baseline.json'", PROMOTIONS.1);
    let mut client = Client::start(&[("floatty.toml", &settings), ("a.c", WIDENING)]);
    client.open_file("a.c");
    assert_eq!(client.list_findings("a.c"), ["unchecked "]);
    let mut update = support::floatty();
    assert!(
        update
            .args(["check", "--update-baseline"])
            .arg(client.make_path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    client.replace("a.c", "double f", "double g(float y) { return y + 0.1; }\ndouble f");
    assert_eq!(client.list_findings("a.c"), ["double-promotion y"]);
}

#[cfg(unix)]
#[test]
fn compiler_in_the_workspace_runs_only_if_the_user_allows_it() {
    use std::os::unix::fs::PermissionsExt;

    for (arguments, is_run) in [(&[][..], false), (&["--query-driver", "tools/*"], true)] {
        let mut client = Client::spawn(&[SOURCE], arguments);
        let (compiler, marker) = (client.make_path("tools/gcc"), client.make_path("marker"));
        client.write_file("tools/gcc", format!("#!/bin/sh\n: > '{}'\n", marker.display()));
        std::fs::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
        write_database(&client, compiler.to_str().unwrap(), "-DREAL=double");
        client.initialize(json!({}));
        client.open_file(SOURCE.0);
        assert_eq!(client.list_findings(SOURCE.0), ["double-promotion x"]);
        assert_eq!(marker.exists(), is_run);
        assert_eq!(client.messages[0].contains("inside the project"), !is_run);
    }
}

//! `--output sarif`, as GitHub code scanning reads it.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::project::{PROMOTION, Project, assert_contains};
use crate::support::{self, Run};

fn parse_results(run: &Run) -> Vec<Value> {
    let mut log: Value = serde_json::from_str(&run.stdout).unwrap();
    serde_json::from_value(log["runs"][0]["results"].take()).unwrap()
}

fn list_fingerprints(results: &[Value]) -> Vec<String> {
    let fingerprints = results.iter().map(|result| &result["partialFingerprints"]);
    fingerprints.map(|value| value["primaryLocationLineHash"].as_str().unwrap().into()).collect()
}

#[test]
fn columns_count_utf16_and_uris_are_escaped() {
    let project = Project::new(&[("my src/é#.c", &format!("/* é😀 */ {PROMOTION}"))]);
    let log: Value = serde_json::from_str(&project.run("--output sarif --diff").stdout).unwrap();
    assert_eq!(log["version"], "2.1.0");
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!([&rule["id"], &result["ruleId"]], ["double-promotion"; 2]);
    let artifact = json!({ "uri": "my%20src/%C3%A9%23.c" });
    let make_region = |start, end| json!({ "startLine": 1, "startColumn": start, "endLine": 1, "endColumn": end });
    let location = json!({ "artifactLocation": artifact, "region": make_region(37, 38) });
    assert_eq!(result["locations"][0]["physicalLocation"], location);
    let replacement =
        json!({ "deletedRegion": make_region(41, 45), "insertedContent": { "text": "36.6f" } });
    let changes = json!([{ "artifactLocation": artifact, "replacements": [replacement] }]);
    assert_eq!(result["fixes"][0]["artifactChanges"], changes);
    assert_eq!(result["fixes"][0]["properties"]["safety"], "unsafe");
}

#[test]
fn message_links_to_each_related_location_and_none_is_built_in() {
    let source =
        "#include <math.h>\n#define TURN (2 * M_PI)\nint f(float v) { return v > TURN; }\n";
    let project = Project::new(&[("a.c", source), ("b.c", PROMOTION)]);
    let results = parse_results(&project.run("--output sarif --target thumbv7em-none-eabihf"));
    for result in &results {
        let related = result["relatedLocations"].as_array().unwrap();
        assert!(!related.is_empty());
        for location in related {
            let link = format!("]({})", location["id"]);
            assert_contains(result["message"]["text"].as_str().unwrap(), &link);
            let uri = location["physicalLocation"]["artifactLocation"]["uri"].as_str().unwrap();
            assert!(project.path(uri).is_file(), "{uri}");
        }
    }
    assert_contains(results.last().unwrap()["message"]["text"].as_str().unwrap(), "`36.6f`");
}

#[cfg(unix)]
#[test]
fn uris_start_at_the_repository_root_and_resolve_symbolic_links() {
    let project = Project::new(&[(".git/HEAD", ""), ("lib/a.c", PROMOTION), ("app/README", "")]);
    std::os::unix::fs::symlink("../lib", project.path("app/link")).unwrap();
    let mut command = project.command("--output sarif link/a.c");
    let results = parse_results(&support::run(command.current_dir(project.path("app")), ""));
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "lib/a.c"
    );
}

#[test]
fn fingerprints_are_distinct_and_survive_moved_lines() {
    let source = "void f(float x) {\nx = 0.1;\nx = 0.1;\nx = 0.2;\n}\n";
    let project = Project::new(&[("a.c", source)]);
    let fingerprints = list_fingerprints(&parse_results(&project.run("--output sarif")));
    assert_eq!(fingerprints.iter().collect::<HashSet<_>>().len(), 3);
    project.write("a.c", format!("{PROMOTION}{}", source.replace('\n', "\r\n\t")));
    assert_eq!(
        list_fingerprints(&parse_results(&project.run("--output sarif")))[1..],
        fingerprints
    );
}

#[test]
fn log_stays_within_the_upload_limit_and_keeps_each_cause() {
    let table = format!("float table[] = {{\n{}}};\n{PROMOTION}", "0.1,\n".repeat(25_000));
    let run = Project::new(&[("a.c", &table)]).run("--output sarif");
    assert_eq!(run.stdout.matches("\"ruleId\":").count(), 25_000);
    assert!(run.stdout.contains("\"ruleId\":\"double-promotion\""));
    assert_contains(&run.stderr, "only 25000 of the 25001 findings");
}

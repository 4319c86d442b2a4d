//! `--statistics`.

use serde_json::json;

use crate::project::{M4F, Project, assert_contains};

const SOURCE: &str = "\
#include <math.h>
#define GAIN(x) ((x) * 0.1 + 0.3)
float first(float x) { return x > 0.7; }
float scale(float x) { return GAIN(x); }
float turn(float x) { return x * M_PI; }
float gain(float x, float y) { return GAIN(x) > GAIN(y); }
float half_turn(float x) { return x * M_PI; }
void store_first(float *x) { *x = cbrt(*x); }
void store_second(float *x) { *x = cbrt(*x); }
";

#[test]
fn rows_are_ranked_by_calls_and_add_up_to_the_findings() {
    let project = Project::new(&[("a.c", SOURCE), ("b.c", "int i = 1.5;\n")]);
    let findings = project.json(&format!("--target {M4F}")).findings;
    let routines = findings.iter().filter_map(|finding| finding["routines"].as_array());
    let call_count = routines.map(Vec::len).sum::<usize>();

    let run = project.json(&format!("--target {M4F} --statistics"));
    let ([line], 1) = (&run.findings[..], run.code) else { panic!("{:?}", run.findings) };
    let list_values = |table: &str, key: &str| {
        Vec::from_iter(line["statistics"][table].as_array().unwrap().iter().map(|row| &row[key]))
    };
    assert_eq!(json!(list_values("causes", "name")[..3]), json!(["GAIN", "M_PI", "cbrt"]));
    assert_eq!(list_values("functions", "name")[0], "gain");
    assert_eq!(list_values("files", "file"), ["a.c", "b.c"]);
    for table in ["causes", "files"] {
        let sum =
            |key| list_values(table, key).iter().map(|count| count.as_u64().unwrap()).sum::<u64>();
        assert_eq!([call_count as u64, findings.len() as u64], [sum("calls"), sum("findings")]);
    }

    let text = project.run(&format!("--target {M4F} --statistics")).stdout;
    assert_contains(text.lines().nth(1).unwrap(), "macro GAIN (a.c:2)");
    assert_contains(&text, "call cbrt (a.c:8 and 1 more)");
    assert!(!text.contains("warning"), "{text}");
    assert_contains(&project.error("--statistics --output sarif"), "has no SARIF form");
}

#[test]
fn system_constant_that_is_a_cast_is_one_cause() {
    let source = "#include <limit.h>\n\
        int above(float x) { return x > EPSILON; }\nint below(float x) { return x < EPSILON; }\n";
    let header = "#define INNER ((double)2.2e-16L)\n#define EPSILON INNER\n";
    let project = Project::new(&[("a.c", source), ("system/limit.h", header)]);
    let text = project.run("--statistics -- -isystem system").stdout;
    assert_contains(&text, "macro EPSILON (a.c:2 and 1 more)");
}

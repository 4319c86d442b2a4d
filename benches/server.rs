//! The time from an edit to its diagnostics, beside `clang -fsyntax-only` on the same file, and the
//! server's memory over many edits. It reads `/proc`, so it runs only on Linux.
//!
//! ```sh
//! .ci/corpus
//! cargo bench --bench server
//! ```

#[path = "../tests/server/client.rs"]
mod client;
#[path = "../tests/corpus/sets.rs"]
mod sets;
#[path = "../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};
use std::{env, fs};

use client::Client;

const LINE_COUNT: usize = 1000;
const ROUND_COUNT: usize = 21;
const C_HEADERS: [&str; 5] = ["math.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"];
const CXX_HEADERS: [&str; 4] = ["algorithm", "cmath", "string", "vector"];

/// Ten lines. `@` stands for a number and `$` for a literal's suffix.
const C_FUNCTION: &str = "float filter_@(const float *samples, uint32_t count, float gain) {
    float sum = 0.0f, peak = 0.0f;
    for (uint32_t index = 0; index < count; index++) {
        sum += samples[index] * gain;
        peak = fmaxf(peak, fabsf(samples[index]));
    }
    if (peak > 3.3$)
        printf(\"clipped at %u\\n\", (unsigned)count);
    return sqrtf(sum * sum + peak);
}
";
const CXX_FUNCTION: &str = "float filter_@(const std::vector<float> &samples, float gain) {
    float sum = 0.0f, peak = 0.0f;
    for (float sample : samples) {
        sum += sample * gain;
        peak = std::max(peak, std::abs(sample));
    }
    if (peak > 3.3$)
        sum = 0.0f;
    return std::sqrt(sum * sum + peak);
}
";

/// About `LINE_COUNT` lines, with a finding in every fifth function.
fn generate_source(headers: &[&str], function: &str) -> String {
    let includes = headers.iter().map(|header| format!("#include <{header}>\n"));
    let functions = (0..LINE_COUNT / function.lines().count()).map(|index| {
        function
            .replace('@', &index.to_string())
            .replace('$', if index % 5 == 0 { "" } else { "f" })
    });
    includes.chain(functions).collect()
}

/// A document whose last function each edit renames, so that no two versions are equal.
struct Editor {
    client: Client,
    name: &'static str,
    edit_count: usize,
}

impl Editor {
    fn open(client: Client, name: &'static str, source: &str) -> Self {
        client.write_file(name, format!("{source}float edit_0(float x) {{ return x * 0.1; }}\n"));
        let mut editor = Self { client, name, edit_count: 0 };
        editor.client.open_file(name);
        let findings = editor.client.list_findings(name);
        assert!(findings.iter().any(|finding| finding == "double-promotion x"), "{findings:?}");
        assert!(!findings.iter().any(|finding| finding.starts_with("unchecked")), "{findings:?}");
        editor
    }

    fn measure_edit(&mut self) -> Duration {
        let [old, new] = [0, 1].map(|step| format!("edit_{}(", self.edit_count + step));
        self.edit_count += 1;
        let start = Instant::now();
        self.client.replace(self.name, &old, &new);
        let body = self.client.read_body();
        let elapsed = start.elapsed();
        assert!(String::from_utf8_lossy(&body).contains("publishDiagnostics"));
        elapsed
    }

    fn measure_clang(&self) -> Duration {
        let (mut command, start) = (support::clang(), Instant::now());
        command.args(["-fsyntax-only", "-w"]).arg(self.client.make_path(self.name));
        assert!(command.status().expect("Clang 22 is installed").success());
        start.elapsed()
    }

    fn print_latency(&mut self, title: &str) {
        let rounds = (0..ROUND_COUNT).map(|_| (self.measure_edit(), self.measure_clang()));
        let (edits, runs): (Vec<_>, Vec<_>) = rounds.unzip();
        let [edit, clang] =
            [edits, runs].map(|mut times| *times.select_nth_unstable(ROUND_COUNT / 2).1);
        let ratio = clang.div_duration_f64(edit);
        println!("{title:<28}{edit:>10.2?} for an edit{clang:>10.2?} for Clang{ratio:>8.1}×");
    }

    /// Prints the memory of the server and its workers after each of `edit_counts`.
    fn print_memory(&mut self, title: &str, edit_counts: [usize; 3]) {
        for edit_count in edit_counts {
            while self.edit_count < edit_count {
                self.measure_edit();
            }
            let megabytes = read_resident_kib(&self.client.process.id().to_string()) * 1024.0 / 1e6;
            println!("{title:<28}{megabytes:>8.1} MB after {edit_count} edits");
        }
    }
}

/// The resident memory of a process and its descendants.
fn read_resident_kib(process_id: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    let threads = fs::read_dir(format!("/proc/{process_id}/task")).unwrap().flatten();
    let children =
        threads.map(|thread| fs::read_to_string(thread.path().join("children")).unwrap());
    let descendants: f64 =
        String::from_iter(children).split_whitespace().map(read_resident_kib).sum();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() + descendants
}

fn main() {
    // `cargo test --all-targets` runs this program too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("median wall time of {ROUND_COUNT} alternating rounds, with the default rules");
    let mut c = Editor::open(Client::start(&[]), "a.c", &generate_source(&C_HEADERS, C_FUNCTION));
    c.print_latency("generated C");

    let (lua, client) = (sets::corpus("lua"), Client::start(&[]));
    for entry in fs::read_dir(&lua).unwrap().flatten().filter(|entry| entry.path().is_file()) {
        fs::copy(entry.path(), client.make_path("").join(entry.file_name())).unwrap();
    }
    Editor::open(client, "ldo.c", &fs::read_to_string(lua.join("ldo.c")).unwrap())
        .print_latency("Lua's ldo.c");

    let mut cxx =
        Editor::open(Client::start(&[]), "a.cpp", &generate_source(&CXX_HEADERS, CXX_FUNCTION));
    cxx.print_latency("generated C++");
    cxx.client.replace("a.cpp", "sample * gain", "sample *");
    cxx.client.read_body();
    cxx.print_latency("the same, with a syntax error");

    c.print_memory("generated C", [100, 1000, 10_000]);
    cxx.print_memory("generated C++", [50, 100, 200]);
}

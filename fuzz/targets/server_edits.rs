//! A sequence of edits to two sources and two headers: the server's diagnostics are those of a new
//! server that opens the final texts. Hovers and code actions succeed at any position.

#![no_main]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use arbitrary::Arbitrary;
use floatty::project::{ProjectOptions, QueryDriver, SettingsFile};
use floatty::server::Server;
use floatty_fuzz::check;
use serde_json::{Value, json};

/// The names and the saved texts. The last file exists only as a buffer.
const FILES: [(&str, &str); 4] = [
    ("a.c", "#include \"real.h\"\nreal f(real x) { return GAIN(x) * 2.0; }\n"),
    ("b.c", "typedef float real;\nreal g(real x) { return x + 0.1; }\n"),
    ("real.h", "typedef float real;\n#define GAIN(v) ((v) * 0.3)\n"),
    ("new.h", "static inline float h(float y) { return y / 3.0; }\n"),
];

const FRAGMENTS: [&str; 20] = [
    "",
    "\n",
    "\r\n",
    "float ",
    "double ",
    "real ",
    "x",
    "0.1",
    "f",
    ";",
    "}",
    "/*",
    "*/",
    "é😀",
    "// floatty: ignore[all]\n",
    "\n#include \"real.h\"\n",
    "\n#include \"new.h\"\n",
    "\n#if 0\n",
    "\n#endif\n",
    "\n#define GAIN(v) (v)\n",
];

/// On a closed document, any action opens it.
#[derive(Arbitrary, Debug)]
enum Action {
    Close,
    Edit { start: u8, length: u8, fragment: u8 },
    Query { offset: u8 },
}

struct Editor<'a> {
    directory: &'a Path,
    server: Server,
    texts: BTreeMap<&'static str, String>,
    /// The latest diagnostics, by URI.
    diagnostics: BTreeMap<String, Value>,
}

impl<'a> Editor<'a> {
    fn start(directory: &'a Path) -> Self {
        let mut options = ProjectOptions::default();
        options.targets.push("thumbv7em-none-eabihf".into());
        (options.settings_file, options.query_driver) =
            (SettingsFile::Disabled, QueryDriver::Disabled);
        let (texts, diagnostics) = Default::default();
        let mut editor = Self { directory, server: Server::new(options), texts, diagnostics };
        editor
            .request("initialize", json!({"processId": null, "rootUri": null, "capabilities": {}}));
        editor
    }

    fn identify(&self, name: &str) -> Value {
        let uri = format!("file://{}", self.directory.join(name).display());
        json!({"uri": uri, "version": 1, "languageId": "c"})
    }

    fn request(&mut self, method: &str, params: Value) {
        self.send(json!({"id": 1, "method": method, "params": params}));
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": format!("textDocument/{method}"), "params": params}));
    }

    fn send(&mut self, message: Value) {
        let mut output = Vec::new();
        self.server.handle_message(message.to_string().as_bytes(), &mut output).unwrap();
        for frame in str::from_utf8(&output).unwrap().split("Content-Length: ").skip(1) {
            let reply: Value =
                serde_json::from_str(frame.split_once("\r\n\r\n").unwrap().1).unwrap();
            assert!(reply["error"].is_null() && reply["params"]["message"].is_null(), "{reply}");
            if let Some(uri) = reply["params"]["uri"].as_str() {
                self.diagnostics.insert(uri.into(), reply["params"]["diagnostics"].clone());
            }
        }
    }

    fn open(&mut self, name: &'static str, text: &str) {
        let mut item = self.identify(name);
        item["text"] = text.into();
        self.notify("didOpen", json!({"textDocument": item}));
        self.texts.insert(name, text.into());
    }

    fn perform(&mut self, (name, saved): (&'static str, &str), action: Action) {
        let identifier = self.identify(name);
        match (action, self.texts.get_mut(name)) {
            (_, None) => self.open(name, saved),
            (Action::Close, Some(_)) => {
                self.texts.remove(name);
                self.notify("didClose", json!({"textDocument": identifier}));
            }
            (Action::Edit { start, length, fragment }, Some(text)) => {
                let [start, end] = [0, length % 16]
                    .map(|step| find_boundary(text, usize::from(start) + usize::from(step)));
                let range =
                    json!({"start": to_position(text, start), "end": to_position(text, end)});
                let fragment = FRAGMENTS[usize::from(fragment) % FRAGMENTS.len()];
                let edited = [&text[..start], fragment, &text[end..]].concat();
                if !check::has_absolute_path(edited.as_bytes()) {
                    *text = edited;
                    let changes = json!([{"range": range, "text": fragment}]);
                    self.notify(
                        "didChange",
                        json!({"textDocument": identifier, "contentChanges": changes}),
                    );
                }
            }
            (Action::Query { offset }, Some(text)) => {
                let position = to_position(text, find_boundary(text, offset.into()));
                let range = json!({"start": to_position(text, 0), "end": position});
                self.request(
                    "textDocument/hover",
                    json!({"textDocument": identifier, "position": position}),
                );
                let params = json!({"textDocument": identifier, "range": range, "context": {"diagnostics": []}});
                self.request("textDocument/codeAction", params);
            }
        }
    }

    /// The diagnostics of the open documents.
    fn finish(mut self) -> Vec<Value> {
        self.request("shutdown", Value::Null);
        let uris = self.texts.keys().map(|name| self.identify(name)["uri"].take());
        uris.map(|uri| self.diagnostics[uri.as_str().unwrap()].clone()).collect()
    }
}

/// An offset at or before `offset` that is inside neither a character nor a CRLF.
fn find_boundary(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].trim_end_matches('\r').len()
}

fn to_position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

libfuzzer_sys::fuzz_target!(|actions: Vec<(u8, Action)>| {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in &FILES[..FILES.len() - 1] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    let mut editor = Editor::start(directory.path());
    for (file, action) in actions {
        editor.perform(FILES[usize::from(file) % FILES.len()], action);
    }
    let mut fresh = Editor::start(directory.path());
    editor.texts.iter().for_each(|(name, text)| fresh.open(name, text));
    let texts = editor.texts.clone();
    assert_eq!(editor.finish(), fresh.finish(), "{texts:#?}");
});

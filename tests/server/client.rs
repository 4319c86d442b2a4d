//! A minimal editor, which runs `floatty server` on a temporary project.

#![allow(dead_code, reason = "the benchmark uses a part of this module")]

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support;

/// A Cortex-M4F, on which `double` is software.
pub const CORTEX_M: (&str, &str) = ("floatty.toml", "targets = ['thumbv7em-none-eabihf']");
/// The same target, with one rule.
pub const PROMOTIONS: (&str, &str) =
    ("floatty.toml", "targets = ['thumbv7em-none-eabihf']\nselect = ['double-promotion']");

pub struct Client {
    pub process: Child,
    output: BufReader<ChildStdout>,
    directory: TempDir,
    next_id: i32,
    /// The version and the text of each open document, by file name.
    documents: BTreeMap<String, (i32, String)>,
    /// The latest published parameters, by URI.
    published: BTreeMap<String, Value>,
    /// The text of each `window/showMessage` and `window/logMessage`.
    pub messages: Vec<String>,
}

impl Client {
    /// Starts a server outside the project of `files`, and does not initialize it.
    pub fn spawn(files: &[(&str, &str)], arguments: &[&str]) -> Self {
        let mut command = support::floatty();
        command.arg("server").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let directory = TempDir::with_prefix("floatty é").unwrap();
        let (documents, published, messages) = Default::default();
        let client =
            Self { process, output, directory, next_id: 0, documents, published, messages };
        files.iter().for_each(|(name, text)| client.write_file(name, text));
        client
    }

    pub fn start(files: &[(&str, &str)]) -> Self {
        let mut client = Self::spawn(files, &[]);
        client.initialize(json!({}));
        client
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, capabilities: Value) -> Value {
        let params =
            json!({"processId": null, "rootUri": self.make_uri(""), "capabilities": capabilities});
        let result = self.request("initialize", params)["result"].take();
        self.notify("initialized", json!({}));
        result["capabilities"].clone()
    }

    pub fn make_path(&self, name: &str) -> PathBuf {
        self.directory.path().canonicalize().unwrap().join(name)
    }

    pub fn make_uri(&self, name: &str) -> String {
        let path = self.make_path(name).display().to_string();
        format!("file://{}", path.replace(' ', "%20").replace('é', "%C3%A9"))
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.make_path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.process.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(
            &[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat(),
        );
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(
            json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes(),
        );
    }

    /// The body of the next message.
    pub fn read_body(&mut self) -> Vec<u8> {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has ended");
        }
        let mut body =
            vec![0; header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        body
    }

    pub fn receive(&mut self) -> Value {
        let message: Value = serde_json::from_slice(&self.read_body()).unwrap();
        let params = &message["params"];
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                self.published.insert(params["uri"].as_str().unwrap().into(), params.clone());
            }
            Some(_) => self.messages.push(params["message"].as_str().unwrap().into()),
            None => {}
        }
        message
    }

    pub fn receive_response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive())
            .find(|message| message["method"].is_null())
            .unwrap()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.next_id, "method": method, "params": params});
        self.send_body(request.to_string().as_bytes());
        let response = self.receive_response();
        assert_eq!(response["id"], self.next_id, "{response}");
        response
    }

    pub fn open_file(&mut self, name: &str) {
        self.open(name, &fs::read_to_string(self.make_path(name)).unwrap());
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.documents.insert(name.into(), (1, text.into()));
        let item =
            json!({"uri": self.make_uri(name), "languageId": "c", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
    }

    pub fn close(&mut self, name: &str) {
        self.documents.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.make_uri(name)}}));
    }

    pub fn text(&self, name: &str) -> &str {
        &self.documents[name].1
    }

    /// The UTF-16 range of the first `needle` in an open document.
    pub fn find_range(&self, name: &str, needle: &str) -> Value {
        let text = self.text(name);
        let start = text.find(needle).unwrap_or_else(|| panic!("no `{needle}` in {text}"));
        let [start, end] = [start, start + needle.len()].map(|offset| {
            let line = text[..offset].rsplit('\n').next().unwrap();
            json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
        });
        json!({"start": start, "end": end})
    }

    /// Replaces the first `old` in an open document, by an incremental change.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        self.change(name, self.find_range(name, old), new);
    }

    fn change(&mut self, name: &str, range: Value, new: &str) {
        let uri = self.make_uri(name);
        let (version, text) = self.documents.get_mut(name).unwrap();
        *version += 1;
        text.replace_range(
            find_offset(text, &range["start"])..find_offset(text, &range["end"]),
            new,
        );
        let identifier = json!({"uri": uri, "version": version});
        let changes = json!([{"range": range, "text": new}]);
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": identifier, "contentChanges": changes}),
        );
    }

    /// The diagnostics after all messages so far. The server publishes them before any response.
    pub fn get_diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.request("$/synchronize", Value::Null);
        let params = &self.published[&self.make_uri(name)];
        assert_eq!(params["version"], json!(self.documents.get(name).map(|document| document.0)));
        params["diagnostics"].as_array().unwrap().clone()
    }

    /// Each diagnostic of an open document as its rule and the text in its range.
    pub fn list_findings(&mut self, name: &str) -> Vec<String> {
        let diagnostics = self.get_diagnostics(name);
        let describe = |diagnostic: &Value| {
            let [start, end] =
                ["start", "end"].map(|end| find_offset(self.text(name), &diagnostic["range"][end]));
            format!("{} {}", diagnostic["code"].as_str().unwrap(), &self.text(name)[start..end])
        };
        diagnostics.iter().map(describe).collect()
    }

    /// The actions of `kind` for the first `needle`.
    pub fn list_actions(&mut self, name: &str, needle: &str, kind: &str) -> Vec<Value> {
        let params = json!({
            "textDocument": {"uri": self.make_uri(name)},
            "range": self.find_range(name, needle),
            "context": {"diagnostics": [], "only": [kind]},
        });
        self.request("textDocument/codeAction", params)["result"].as_array().unwrap().clone()
    }

    /// The quick fix for the first `needle` whose title starts with `title`.
    pub fn find_action(&mut self, name: &str, needle: &str, title: &str) -> Option<Value> {
        let mut actions = self.list_actions(name, needle, "quickfix").into_iter();
        actions.find(|action| action["title"].as_str().unwrap().starts_with(title))
    }

    /// Applies the unversioned edits of `action`. It opens their files as an editor would.
    pub fn apply_action(&mut self, action: &Value) {
        for (uri, edits) in action["edit"]["changes"].as_object().unwrap() {
            let name = uri.strip_prefix(&self.make_uri("")).unwrap();
            if !self.documents.contains_key(name) {
                let bytes = fs::read(self.make_path(name)).unwrap();
                self.open(name, String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
            }
            for edit in edits.as_array().unwrap().iter().rev() {
                self.change(name, edit["range"].clone(), edit["newText"].as_str().unwrap());
            }
        }
    }

    /// The hover's text at the start of the first `needle`.
    pub fn hover(&mut self, name: &str, needle: &str) -> Option<String> {
        let position = self.find_range(name, needle)["start"].take();
        let params = json!({"textDocument": {"uri": self.make_uri(name)}, "position": position});
        self.request("textDocument/hover", params)["result"]["contents"]["value"]
            .as_str()
            .map(String::from)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Waiting closes standard input, which ends the server.
        self.process.wait().unwrap();
    }
}

fn find_offset(text: &str, position: &Value) -> usize {
    let [line, character] =
        ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units = Vec::from_iter(text[start..].encode_utf16().take(character));
    start + String::from_utf16(&units).unwrap().len()
}

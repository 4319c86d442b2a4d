//! The life cycle, position encodings and malformed messages.

use serde_json::{Value, json};

use crate::client::{Client, PROMOTIONS};

const SOURCE: &str = "/*é😀*/double f(float x) { return x + 0.1; }";

fn get_error_code(client: &mut Client, method: &str) -> Value {
    client.request(method, json!({}))["error"]["code"].take()
}

#[test]
fn requests_are_rejected_outside_the_session() {
    let mut client = Client::spawn(&[], &["--stdio"]);
    assert_eq!(get_error_code(&mut client, "textDocument/hover"), -32002);
    client.initialize(json!({}));
    assert_eq!(get_error_code(&mut client, "initialize"), -32600);
    assert_eq!(get_error_code(&mut client, "textDocument/rename"), -32601);
    assert_eq!(get_error_code(&mut client, "textDocument/hover"), -32602);
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(get_error_code(&mut client, "textDocument/hover"), -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.process.wait().unwrap().code(), Some(0));
}

#[test]
fn exit_without_shutdown_has_status_1() {
    let mut client = Client::start(&[]);
    client.notify("exit", Value::Null);
    assert_eq!(client.process.wait().unwrap().code(), Some(1));
}

#[test]
fn positions_use_the_first_encoding_that_the_client_offers() {
    for (offered, expected, character) in [
        (json!(["utf-8", "utf-16"]), "utf-8", 37),
        (json!(["latin-1", "utf-32"]), "utf-32", 33),
        (json!([]), "utf-16", 34),
    ] {
        let mut client = Client::spawn(&[PROMOTIONS], &[]);
        let capabilities = client.initialize(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(capabilities["positionEncoding"], expected);
        client.open("a.c", SOURCE);
        assert_eq!(client.get_diagnostics("a.c")[0]["range"]["start"]["character"], character);
    }
}

#[test]
fn malformed_messages_get_errors_and_the_session_continues() {
    let mut client = Client::start(&[PROMOTIONS]);
    for (body, id, code) in [
        (&b"{\"id\": 1,"[..], Value::Null, -32700),
        (b"\"\xff\"", Value::Null, -32700),
        (b"", Value::Null, -32700),
        (b"[1, \"shutdown\"]", Value::Null, -32600),
        (b"{\"id\": 1.5, \"method\": \"shutdown\"}", json!(1.5), -32600),
        (b"{\"id\": 7, \"method\": 3}", json!(7), -32600),
    ] {
        client.send_body(body);
        let response = client.receive_response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)));
    }
    client.send_bytes(b"garbage\n\r\nContent-Length: x\r\n\r\n{}");
    client.notify("textDocument/didOpen", json!({"textDocument": 3}));
    let untitled = json!({"uri": "untitled:1", "languageId": "c", "version": 1, "text": SOURCE});
    client.notify("textDocument/didOpen", json!({"textDocument": untitled}));
    client.open("a.c", SOURCE);
    assert_eq!(client.list_findings("a.c"), ["double-promotion x"]);
    assert!(client.messages[0].starts_with("invalid parameters of `textDocument/didOpen`"));
}

#[test]
fn changes_apply_in_order_and_ranges_are_clamped() {
    let mut client = Client::start(&[PROMOTIONS]);
    client.open("a.c", "int n;");
    let end = json!({"line": 99, "character": 99});
    let changes = json!([{"text": "double f(float x) {"}, {"range": {"start": end, "end": end}, "text": "return x + 0.1; }"}]);
    let identifier = json!({"uri": client.make_uri("a.c"), "version": 1});
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": identifier, "contentChanges": changes}),
    );
    assert_eq!(
        client.get_diagnostics("a.c")[0]["range"]["start"],
        json!({"line": 0, "character": 26})
    );
}

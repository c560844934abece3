//! The server's life, bad messages, documents and positions.

use crate::editor::{Editor, URI, framed};
use serde_json::{Value, json};

fn range(start: [u32; 2], end: [u32; 2]) -> Value {
    let position = |[line, character]: [u32; 2]| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

fn ranges(diagnostics: Vec<Value>) -> Vec<Value> {
    diagnostics.iter().map(|diagnostic| diagnostic["range"].clone()).collect()
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    for says_exit in [true, false] {
        assert_eq!(Editor::start().leave(says_exit), Some(1));
        assert_eq!(Editor::new().leave(says_exit), Some(1));
        let mut editor = Editor::new();
        assert_eq!(editor.result("shutdown", Value::Null), Value::Null);
        assert_eq!(editor.leave(says_exit), Some(0));
    }
}

#[test]
fn requests_out_of_turn_are_refused() {
    let mut editor = Editor::start();
    let document = json!({ "uri": URI, "languageId": "zxbasic", "version": 1, "text": "10 PRNT" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    editor.result("initialize", json!({ "capabilities": {} }));
    assert_eq!(editor.request("initialize", json!({}))["error"]["code"], -32600);
    editor.result("shutdown", Value::Null);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    assert!(editor.others.is_empty(), "{:?}", editor.others);
}

#[test]
fn a_bad_message_is_answered_and_the_next_is_served() {
    let mut editor = Editor::with("10 CLS\n");
    let deep = format!("Content-Length: 100000\r\n\r\n{}", "[".repeat(100_000));
    let whole = |message| framed(&message).into_bytes();
    for (bytes, code) in [
        (b"Content-Length: 5\r\n\r\n{\"id\"".to_vec(), -32700),
        (b"Content-Length: 3\r\n\r\n\"\xFF\"".to_vec(), -32700),
        (b"Content-Length: many\r\n\r\n{}".to_vec(), -32700),
        (b"Content-Length: 18446744073709551615\r\n\r\n{}".to_vec(), -32700),
        (b"Content-Length: 900\r\n\r\n{}".to_vec(), -32700),
        (deep.into_bytes(), -32700),
        (whole(json!([1])), -32600),
        (whole(json!({ "id": 1, "method": 2 })), -32600),
        (whole(json!({ "id": [], "method": "shutdown" })), -32600),
        (whole(json!({ "id": 1, "method": "$/unknown" })), -32601),
        (whole(json!({ "id": 1, "method": "textDocument/hover" })), -32602),
        (whole(json!({ "id": 1, "method": "textDocument/hover", "params": editor.document() })), -32602),
        (
            whole(json!({ "id": 1, "method": "workspace/executeCommand", "params": { "command": "x" } })),
            -32602,
        ),
    ] {
        editor.send(&bytes);
        assert!(editor.ask("hover", "^CLS").is_object());
        let codes: Vec<_> = editor.others.drain(..).map(|other| other["error"]["code"].clone()).collect();
        assert_eq!(codes, [code], "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_bad_notification_is_logged_and_an_unknown_one_is_ignored() {
    let mut editor = Editor::with("10 CLS\n");
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    let changes = json!([{ "text": "10 PRNT" }, { "text": 7 }]);
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": URI, "version": 2 }, "contentChanges": changes }),
    );
    assert!(editor.ask("hover", "^CLS").is_object());
    assert_eq!(editor.others.iter().map(|other| &other["method"]).collect::<Vec<_>>(), ["window/logMessage"]);
}

#[test]
fn positions_are_in_the_first_encoding_that_both_sides_have() {
    for (offered, chosen, column) in [
        (Value::Null, "utf-16", 15),
        (json!(["utf-7"]), "utf-16", 15),
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", 19),
        (json!(["utf-32"]), "utf-32", 13),
    ] {
        let mut editor = Editor::start();
        let answer = editor
            .result("initialize", json!({ "capabilities": { "general": { "positionEncodings": offered } } }));
        assert_eq!(answer["capabilities"]["positionEncoding"], chosen);
        for end in ["\n", "\r\n", "\r"] {
            let found = editor.open(
                URI,
                "zxbasic",
                &format!("\u{feff}#!machine zx81{end}{end}1 PRINT \"🮐🮑\";THEN{end}"),
            );
            assert_eq!(ranges(found), [range([2, column], [2, column + 4])], "{chosen} {end:?}");
        }
    }
}

#[test]
fn changes_are_made_in_turn_and_closing_clears_the_diagnostics() {
    let mut editor = Editor::with("#!machine zx81\r\n10 PRINT \"🮐\";1\r\n");
    let mut change = |changes: Value| {
        editor.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": URI, "version": 7 }, "contentChanges": changes }),
        );
        let params = editor.receive()["params"].take();
        assert_eq!(params["version"], 7);
        ranges(params["diagnostics"].as_array().unwrap().clone())
    };
    let typed = json!([
        { "range": range([1, 14], [1, 999]), "text": "THEN" },
        { "range": range([99, 0], [99, 0]), "text": "20 PRNT" },
        { "range": range([1, 0], [1, 0]), "text": "5 CLS\r" },
    ]);
    assert_eq!(change(typed), [range([2, 14], [2, 18]), range([3, 3], [3, 7])]);
    assert_eq!(change(json!([{ "range": range([2, 13], [3, 7]), "text": "" }])), [Value::Null; 0]);
    assert_eq!(change(json!([{ "text": "1 PRNT" }])), [range([0, 2], [0, 6])]);
    editor.notify("textDocument/didClose", editor.document());
    assert!(editor.diagnostics().is_empty());
    assert_eq!(editor.request("textDocument/documentSymbol", editor.document())["error"]["code"], -32602);
}

#[test]
fn the_language_id_decides_and_then_the_extension() {
    let mut editor = Editor::new();
    for (uri, language, is_script) in [
        ("untitled:Untitled-1", "zxtower-script", true),
        ("untitled:Untitled-2", "plaintext", false),
        ("file:///a.zxt", "zxbasic", false),
        ("file:///a%2EZXT", "plaintext", true),
        ("file:///a.zxi", "", true),
        ("file:///a.bas", "freebasic", false),
    ] {
        assert_eq!(editor.open(uri, language, "wait 1s\n").is_empty(), is_script, "{uri}");
    }
}

#[test]
fn every_request_is_answered_anywhere_in_a_half_typed_file() {
    let listing = "\u{feff}#!machine zx81\n@a: 1 FOR I=1 TO\r\n2 PRINT \"🮐\\\n £\";A$(\rGOSUB @a\n2 DEF FN f(x)=x: GO TO 1";
    let script = "case \"🮐\" for n=1 to 2\n| a |\nlet {a}='£'; include \"x\\\n";
    let mut editor = Editor::new();
    for (language, text) in [("zxbasic", listing), ("zxbasic", &listing[18..]), ("zxtower-script", script)] {
        for (end, _) in text.char_indices() {
            let found = editor.open(URI, language, &text[..end]);
            assert!(
                found.iter().all(|it| !it["message"].as_str().unwrap().contains("a bug")),
                "{:?}",
                &text[..end]
            );
            let last = text[..end].matches(['\n', '\r']).count() - text[..end].matches("\r\n").count();
            for (line, character) in [(0, 0), (0, 1), (last, 3), (last, 999), (999, 0)] {
                let mut params = editor.document();
                params["position"] = json!({ "line": line, "character": character });
                params["newName"] = "b".into();
                for method in "hover completion definition references documentHighlight documentSymbol prepareRename rename codeAction semanticTokens/full".split(' ') {
                    let response = editor.request(&format!("textDocument/{method}"), params.clone());
                    let is_refusal = method.ends_with("ename") && response["error"]["code"] == -32803;
                    assert!(is_refusal || response.get("result").is_some(), "{method} {:?}: {response}", &text[..end]);
                }
            }
        }
    }
}

//! An editor's side of a conversation with `zxtower lsp`.

use crate::common::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

pub const URI: &str = "file:///my%20games/%C2%A3.bas";

pub struct Editor {
    pub sandbox: Sandbox,
    server: Child,
    messages: Receiver<Value>,
    /// What the server has sent besides the answers to `request`.
    pub others: Vec<Value>,
    /// The document that was opened last, and its text at that time.
    uri: String,
    text: String,
}

pub fn framed(message: &Value) -> String {
    format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok().filter(|&length| length > 0)?;
    output.read_line(&mut header).unwrap();
    let length = header.strip_prefix("Content-Length: ").unwrap().strip_suffix("\r\n\r\n").unwrap();
    Some(serde_json::from_reader(output.take(length.parse().unwrap())).unwrap())
}

impl Editor {
    /// Before `initialize`.
    pub fn start() -> Self {
        let (sandbox, (sender, messages)) = (Sandbox::default(), channel());
        let mut command = sandbox.command(&["lsp", "--stdio"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).all(|it| sender.send(it).is_ok())
        });
        Self { sandbox, server, messages, others: Vec::new(), uri: String::new(), text: String::new() }
    }

    /// One that can do all that the server uses.
    pub fn new() -> Self {
        let mut editor = Self::start();
        let capabilities = json!({
            "workspace": { "applyEdit": true, "workspaceEdit": { "documentChanges": true } },
            "textDocument": {
                "hover": { "contentFormat": ["markdown"] },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
                "codeAction": { "codeActionLiteralSupport": {} },
                "rename": { "prepareSupport": true },
            },
        });
        editor.result("initialize", json!({ "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn with(listing: &str) -> Self {
        let mut editor = Self::new();
        editor.open(URI, "zxbasic", listing);
        editor
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn receive(&mut self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(60)).expect("a message from the server")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params })));
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(framed(&json!({ "jsonrpc": "2.0", "id": "mine", "method": method, "params": params })));
        loop {
            match self.receive() {
                response if response["id"] == "mine" => return response,
                other => self.others.push(other),
            }
        }
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method}: {response}")).clone()
    }

    /// Returns its diagnostics.
    pub fn open(&mut self, uri: &str, language: &str, text: &str) -> Vec<Value> {
        (self.uri, self.text) = (uri.into(), text.into());
        let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics()
    }

    pub fn diagnostics(&mut self) -> Vec<Value> {
        let message = self.receive();
        assert_eq!(message["method"], "textDocument/publishDiagnostics", "{message}");
        assert_eq!(message["params"]["uri"], self.uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn document(&self) -> Value {
        json!({ "textDocument": { "uri": self.uri } })
    }

    /// Parameters for the place that `^` marks in a piece of the text.
    #[track_caller]
    pub fn at(&self, marked: &str) -> Value {
        let offset = self.text.find(&marked.replace('^', "")).unwrap() + marked.find('^').unwrap();
        let lines: Vec<_> = self.text[..offset].split('\n').collect();
        let position =
            json!({ "line": lines.len() - 1, "character": lines.last().unwrap().encode_utf16().count() });
        json!({ "textDocument": { "uri": self.uri }, "position": position })
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, marked: &str) -> Value {
        self.result(&format!("textDocument/{method}"), self.at(marked))
    }

    /// As `LINE:TEXT`, for a range within a line.
    pub fn shown(&self, range: &Value) -> String {
        format!(
            "{}:{}",
            range["start"]["line"],
            &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
        )
    }

    pub fn all_shown(&self, things: &Value) -> Vec<String> {
        things.as_array().unwrap().iter().map(|thing| self.shown(&thing["range"])).collect()
    }

    /// The text as a `WorkspaceEdit` would leave it.
    pub fn edited(&self, edit: &Value) -> String {
        let (change, mut text) = (&edit["documentChanges"][0], self.text.clone());
        assert_eq!(change["textDocument"], json!({ "uri": self.uri, "version": 1 }), "{edit}");
        for edit in change["edits"].as_array().unwrap().iter().rev() {
            let span = self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]);
            text.replace_range(span, edit["newText"].as_str().unwrap());
        }
        text
    }

    fn offset(&self, position: &Value) -> usize {
        let [line, units] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        let before: Vec<_> = self.text[start..].encode_utf16().take(units).collect();
        start + String::from_utf16(&before).unwrap().len()
    }

    /// The server's exit status, after `exit` with its input still open, or else after that is closed.
    pub fn leave(mut self, says_exit: bool) -> Option<i32> {
        match says_exit {
            true => self.notify("exit", Value::Null),
            false => drop(self.server.stdin.take()),
        }
        let end = self.messages.recv_timeout(Duration::from_secs(60));
        assert_eq!(end, Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

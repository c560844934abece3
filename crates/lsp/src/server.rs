//! The server's life, its open documents, and which feature answers each message.

use crate::client::Client;
use crate::document::Document;
use crate::editor_files::EditorFiles;
use crate::protocol::{Error, ErrorCode, Result, parameter};
use crate::{colouring, completion, diagnostics, hover, navigation, outline, rename, renumber};
use native::transport::{self, Reader};
use runner::files::Files;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How the editor left. The specification wants exit status 0 after `shutdown`, and otherwise 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

/// The protocol's `MessageType`.
#[derive(Clone, Copy)]
enum Level {
    Error = 1,
    Warning = 2,
}

/// Answers messages until `exit` or the end of the input. `files` gives the files that scripts name.
pub fn serve(input: impl Read, mut output: impl Write, files: &dyn Files) -> io::Result<Ending> {
    let mut reader = Reader::new(input);
    let mut server = Server {
        files,
        client: None,
        is_shut_down: false,
        documents: BTreeMap::new(),
        unchecked: BTreeSet::new(),
        outbox: Vec::new(),
        requests_sent: 0,
    };
    while let Some(message) = reader.next_message()? {
        let is_exit = message.as_ref().is_ok_and(|message| message["method"] == "exit");
        match message {
            Ok(_) if is_exit => {}
            Ok(message) => server.receive(&message),
            Err(why) => server.respond(&Value::Null, Err(ErrorCode::ParseError.with(why))),
        }
        // A burst of changes is checked once.
        if !reader.has_more() {
            server.publish_diagnostics();
        }
        server.outbox.drain(..).try_for_each(|message| transport::write(&mut output, &message))?;
        if is_exit {
            break;
        }
    }
    Ok(if server.is_shut_down { Ending::AfterShutdown } else { Ending::WithoutShutdown })
}

struct Server<'a> {
    files: &'a dyn Files,
    /// None until `initialize`.
    client: Option<Client>,
    is_shut_down: bool,
    documents: BTreeMap<String, Document>,
    /// The URIs of the documents whose diagnostics are out of date.
    unchecked: BTreeSet<String>,
    outbox: Vec<Value>,
    requests_sent: u32,
}

impl Server<'_> {
    fn receive(&mut self, message: &Value) {
        let id = message.get("id");
        let is_response = ["result", "error"].iter().any(|key| message.get(key).is_some());
        let valid_id = id.filter(|id| id.is_number() || id.is_string());
        match (message["method"].as_str(), id) {
            (Some(method), None) => {
                if let Err(error) = without_panic(|| self.notification(method, &message["params"])) {
                    self.tell("window/logMessage", Level::Error, format!("{method}: {}", error.message));
                }
            }
            (Some(method), Some(id)) if valid_id.is_some() => {
                self.publish_diagnostics();
                let result = without_panic(|| self.request(method, &message["params"]));
                self.respond(id, result);
            }
            (None, Some(_)) if is_response => self.edit_answered(message),
            _ => {
                let error =
                    ErrorCode::InvalidRequest.with("expected a request, a response or a notification");
                self.respond(valid_id.unwrap_or(&Value::Null), Err(error));
            }
        }
    }

    fn request(&mut self, method: &str, params: &Value) -> Result<Value> {
        let client = match (&self.client, method) {
            _ if self.is_shut_down => return Err(ErrorCode::InvalidRequest.with("the server has shut down")),
            (None, "initialize") => {
                return Ok(description(self.client.insert(Client::new(&params["capabilities"]))));
            }
            (None, _) => return Err(ErrorCode::ServerNotInitialized.with("`initialize` must come first")),
            (Some(_), "initialize") => {
                return Err(ErrorCode::InvalidRequest.with("`initialize` comes only once"));
            }
            (Some(client), _) => client,
        };
        let document = || self.document(params, "/textDocument/uri");
        let offset = || Ok(document()?.text.offset(parameter(params, "/position")?));
        match method {
            "textDocument/semanticTokens/full" => Ok(colouring::semantic_tokens(document()?)),
            "textDocument/completion" => Ok(completion::complete(document()?, offset()?, client)),
            "textDocument/hover" => Ok(hover::hover(document()?, offset()?, client)),
            "textDocument/definition" => Ok(navigation::definition(document()?, offset()?)),
            "textDocument/references" => {
                let with_definitions: Option<bool> = parameter(params, "/context/includeDeclaration")?;
                Ok(navigation::references(document()?, offset()?, with_definitions.unwrap_or(true)))
            }
            "textDocument/documentHighlight" => Ok(navigation::highlights(document()?, offset()?)),
            "textDocument/documentSymbol" => Ok(outline::symbols(document()?, client)),
            "textDocument/prepareRename" => rename::prepare(document()?, offset()?),
            "textDocument/rename" => {
                rename::rename(document()?, offset()?, &parameter::<String>(params, "/newName")?, client)
            }
            "textDocument/codeAction" => {
                Ok(renumber::code_actions(document()?, parameter(params, "/context/only")?, client))
            }
            "workspace/executeCommand" => {
                let command: String = parameter(params, "/command")?;
                if command != renumber::COMMAND {
                    return Err(ErrorCode::InvalidParams.with(format!("there is no command `{command}`")));
                }
                let renumbered = renumber::command(self.document(params, "/arguments/0")?, params, client)?;
                self.apply(renumbered);
                Ok(Value::Null)
            }
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => Err(ErrorCode::MethodNotFound.with(format!("there is no method `{method}`"))),
        }
    }

    fn notification(&mut self, method: &str, params: &Value) -> Result<()> {
        let Some(client) = self.client.as_ref().filter(|_| !self.is_shut_down) else { return Ok(()) };
        let uri = || parameter::<String>(params, "/textDocument/uri");
        match method {
            "textDocument/didOpen" => {
                self.documents.insert(uri()?, Document::open(params, client.encoding)?);
                self.mark_changed(uri()?);
            }
            "textDocument/didChange" => {
                let uri = uri()?;
                self.documents.get_mut(&uri).ok_or_else(|| not_open(&uri))?.change(params)?;
                self.mark_changed(uri);
            }
            "textDocument/didSave" => self.mark_changed(uri()?),
            "textDocument/didClose" => {
                self.mark_changed(uri()?);
                self.documents.remove(&uri()?);
                self.notify("textDocument/publishDiagnostics", json!({ "uri": uri()?, "diagnostics": [] }));
            }
            _ => {}
        }
        Ok(())
    }

    fn document(&self, params: &Value, path: &str) -> Result<&Document> {
        let uri: String = parameter(params, path)?;
        self.documents.get(&uri).ok_or_else(|| not_open(&uri))
    }

    /// Any script may include a script that has changed.
    fn mark_changed(&mut self, uri: String) {
        if self.documents.get(&uri).is_some_and(|document| document.is_script) {
            let includes = |script: &&Document| {
                script.is_script && script.text.as_str().to_ascii_lowercase().contains("include")
            };
            self.unchecked.extend(self.documents.values().filter(includes).map(|script| script.uri.clone()));
        }
        self.unchecked.insert(uri);
    }

    fn publish_diagnostics(&mut self) {
        for uri in std::mem::take(&mut self.unchecked) {
            let Some(document) = self.documents.get(&uri) else { continue };
            let files = EditorFiles::new(self.files, &self.documents);
            // After a failure, the old diagnostics would be in the wrong places.
            let found = without_panic(|| Ok(diagnostics::of(document, &files)))
                .unwrap_or_else(|error| vec![diagnostics::failure(document, &error.message)]);
            let params = json!({ "uri": uri, "version": document.version, "diagnostics": found });
            self.notify("textDocument/publishDiagnostics", params);
        }
    }

    fn apply(&mut self, renumbered: renumber::Renumbered) {
        if let Some(edit) = renumbered.edit {
            self.requests_sent += 1;
            let (id, params) = (self.requests_sent, json!({ "label": "Renumber", "edit": edit }));
            self.outbox.push(
                json!({ "jsonrpc": "2.0", "id": id, "method": "workspace/applyEdit", "params": params }),
            );
        }
        if let Some(warning) = renumbered.warning {
            self.tell("window/showMessage", Level::Warning, warning);
        }
    }

    /// The only request that the server sends is `workspace/applyEdit`.
    fn edit_answered(&mut self, response: &Value) {
        let result = &response["result"];
        if response["id"].is_number() && self.requests_sent > 0 && result["applied"] != true {
            let why = result["failureReason"].as_str().or(response["error"]["message"].as_str());
            let message =
                format!("the listing was not renumbered: {}", why.unwrap_or("the editor refused the edit"));
            self.tell("window/showMessage", Level::Error, message);
        }
    }

    fn respond(&mut self, id: &Value, result: Result<Value>) {
        self.outbox.push(match result {
            Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
            Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
        });
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.outbox.push(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn tell(&mut self, method: &str, level: Level, message: String) {
        self.notify(method, json!({ "type": level as u8, "message": message }));
    }
}

fn not_open(uri: &str) -> Error {
    ErrorCode::InvalidParams.with(format!("{uri} is not open"))
}

/// A bug in one analysis must not take the other documents with it. The panic's message goes to standard error.
fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(ErrorCode::InternalError.with("a bug in zxtower: the server's log has the place"))
    })
}

/// The answer to `initialize`.
fn description(client: &Client) -> Value {
    const INCREMENTAL: u8 = 2;
    // An editor that has not announced these options may be given only `true`.
    let options = |is_known, options| if is_known { options } else { Value::Bool(true) };
    json!({
        "serverInfo": { "name": "zxtower", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": client.encoding.name(),
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
            "semanticTokensProvider": {
                "legend": { "tokenTypes": colouring::LEGEND, "tokenModifiers": [] },
                "full": true,
            },
            "completionProvider": { "triggerCharacters": ["@", "!"] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": options(client.has_prepare_rename, json!({ "prepareProvider": true })),
            "codeActionProvider":
                options(client.has_code_action_literals, json!({ "codeActionKinds": [renumber::ACTION_KIND] })),
            "executeCommandProvider": { "commands": [renumber::COMMAND] },
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use runner::files::Draft;
    use std::path::{Path, PathBuf};

    /// Makes the check of a script panic, at its `include`.
    struct Faulty;

    impl Files for Faulty {
        fn read(&self, _: &Path) -> anyhow::Result<Vec<u8>> {
            panic!("a bug")
        }
        fn write(&self, _: &Path, _: &[u8]) -> anyhow::Result<()> {
            panic!("a bug")
        }
        fn draft(&self, _: &Path) -> anyhow::Result<Box<dyn Draft>> {
            panic!("a bug")
        }
        fn remove(&self, _: &Path) {}
        fn size(&self, _: &Path) -> Option<u64> {
            None
        }
        fn list(&self, _: &Path) -> Vec<PathBuf> {
            Vec::new()
        }
    }

    /// What the server says when a script is opened, `more` comes at once, and it is shut down.
    fn converse(script: &str, more: impl Iterator<Item = Value>) -> Vec<Value> {
        let document = json!({ "uri": "file:///a.zxt", "version": 0, "text": script });
        let first = [
            json!({ "id": 1, "method": "initialize" }),
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        ];
        let (mut input, mut output) = (Vec::new(), Vec::new());
        for message in first.into_iter().chain(more).chain([json!({ "id": 2, "method": "shutdown" })]) {
            transport::write(&mut input, &message).unwrap();
        }
        assert_eq!(serve(&input[..], &mut output, &Faulty).unwrap(), Ending::AfterShutdown);
        let mut reader = Reader::new(&output[..]);
        std::iter::from_fn(|| reader.next_message().unwrap()).map(|message| message.unwrap()).collect()
    }

    #[test]
    fn a_panic_in_a_check_is_reported_and_the_server_goes_on() {
        let said = converse("include \"b.zxi\"", std::iter::empty());
        assert_eq!(
            (&said[1]["params"]["diagnostics"][0]["code"], &said[2]["id"]),
            (&json!("not-checked"), &json!(2))
        );
    }

    #[test]
    fn a_burst_of_changes_is_checked_once() {
        let change = |version| {
            let document = json!({ "uri": "file:///a.zxt", "version": version });
            let params = json!({ "textDocument": document, "contentChanges": [{ "text": "wiat" }] });
            json!({ "method": "textDocument/didChange", "params": params })
        };
        let said = converse("", (1..=20).map(change));
        assert_eq!((said.len(), &said[1]["params"]["version"]), (3, &json!(20)));
    }
}

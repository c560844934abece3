//! What the editor has said that it can do.

use crate::text::Encoding;
use serde_json::Value;

pub struct Client {
    pub encoding: Encoding,
    pub has_markdown_hover: bool,
    pub has_markdown_completion: bool,
    pub has_symbol_tree: bool,
    pub has_code_action_literals: bool,
    pub has_prepare_rename: bool,
    pub has_versioned_edits: bool,
    pub applies_edits: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let (document, workspace) = (&capabilities["textDocument"], &capabilities["workspace"]);
        let has_markdown =
            |formats: &Value| formats.as_array().is_some_and(|all| all.contains(&"markdown".into()));
        // They come in the order that the editor prefers.
        let mut encodings = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        Self {
            encoding: encodings.find_map(|name| Encoding::named(name.as_str()?)).unwrap_or_default(),
            has_markdown_hover: has_markdown(&document["hover"]["contentFormat"]),
            has_markdown_completion: has_markdown(
                &document["completion"]["completionItem"]["documentationFormat"],
            ),
            has_symbol_tree: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            has_code_action_literals: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            has_prepare_rename: document["rename"]["prepareSupport"] == true,
            has_versioned_edits: workspace["workspaceEdit"]["documentChanges"] == true,
            applies_edits: workspace["applyEdit"] == true,
        }
    }
}

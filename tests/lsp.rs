//! `zxtower lsp`, driven as an editor would.

pub mod common;
#[path = "lsp/editor.rs"]
mod editor;
#[path = "lsp/features.rs"]
mod features;
#[path = "lsp/protocol.rs"]
mod protocol;

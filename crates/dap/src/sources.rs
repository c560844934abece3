//! [`Sources`]: the texts in which the client shows the program.

use crate::arguments::Arguments;
use crate::client::Client;
use anyhow::{Context, Result};
use native::FileSystem;
use runner::files::Files;
use runner::{Instance, Listing};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Sources {
    /// BASIC that has no text file, as from a tape. A `sourceReference` counts these from 1.
    listed: Vec<Arc<Listing>>,
    /// The client's own spelling of each path, by the canonical one. With another it would open the file twice.
    spellings: HashMap<PathBuf, PathBuf>,
}

impl Sources {
    pub fn note_spelling(&mut self, path: &Path) {
        self.spellings.insert(FileSystem.canonical(path), path.into());
    }

    fn file(&self, path: &Path) -> Value {
        let known = self.spellings.get(&FileSystem.canonical(path)).map_or(path, PathBuf::as_path);
        let path = std::path::absolute(known).unwrap_or_else(|_| known.into());
        json!({ "name": path.file_name().map(|name| name.to_string_lossy()), "path": path.to_string_lossy() })
    }

    /// The source and the line, as the client counts, of a line of BASIC.
    pub fn of_line(&mut self, line: u16, instance: &Instance, client: &Client) -> Option<(Value, usize)> {
        let origin = instance.origin(line)?;
        let (listing, number) = (&origin.listing, origin.number() - 1 + client.first_line());
        if let Some(path) = &listing.path {
            return Some((self.file(path), number));
        }
        let index = self.listed.iter().position(|known| known.text == listing.text).unwrap_or_else(|| {
            self.listed.push(listing.clone());
            self.listed.len() - 1
        });
        // The extension gives it an editor's colouring.
        let name = Path::new(&listing.name).file_name().unwrap_or_default().to_string_lossy() + ".bas";
        Some((json!({ "name": name, "sourceReference": index + 1 }), number))
    }

    /// Likewise for an instruction, if the symbols say where it is.
    pub fn of_address(&self, address: u16, instance: &Instance, client: &Client) -> Option<(Value, usize)> {
        let lines = instance.symbols.source_lines();
        let from = &lines[lines.partition_point(|line| line.address < address)..];
        let mut here = from.iter().take_while(|line| line.address == address);
        let found = here.find(|line| line.bank.is_none_or(|bank| bank == instance.emulator.top_bank()))?;
        Some((self.file(&found.path), found.line.saturating_sub(1) + client.first_line()))
    }

    /// Likewise for a step, whose place is `FILE:LINE`.
    pub fn of_step(&self, place: &str, client: &Client) -> Option<(Value, usize)> {
        let (path, line) = place.rsplit_once(':')?;
        Some((self.file(Path::new(path)), line.parse::<usize>().ok()?.checked_sub(1)? + client.first_line()))
    }

    pub fn listed(&self, reference: usize) -> Result<&Arc<Listing>> {
        self.listed.get(reference.wrapping_sub(1)).context("there is no source with that `sourceReference`")
    }

    pub fn content(&self, arguments: Arguments) -> Result<Value> {
        let inner = Arguments(&arguments.0["source"]).count("sourceReference")?;
        let reference = if inner > 0 { inner } else { arguments.count("sourceReference")? };
        Ok(json!({ "content": self.listed(reference)?.text }))
    }
}

//! Files as the editor sees them, for a script that includes others.

use crate::document::Document;
use crate::uri;
use anyhow::{Result, bail, ensure};
use runner::files::{self, Draft, Files};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// An open document stands for its file. Nothing can be written.
pub struct EditorFiles<'a> {
    disk: &'a dyn Files,
    open: Vec<(PathBuf, &'a str)>,
}

impl<'a> EditorFiles<'a> {
    pub fn new(disk: &'a dyn Files, documents: &'a BTreeMap<String, Document>) -> Self {
        let files = documents.values().filter(|document| uri::is_file(&document.uri));
        Self { disk, open: files.map(|file| (disk.canonical(&file.path), file.text.as_str())).collect() }
    }

    fn open_text(&self, path: &Path) -> Option<&str> {
        let path = self.disk.canonical(path);
        self.open.iter().find(|(open, _)| *open == path).map(|(_, text)| *text)
    }
}

impl Files for EditorFiles<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(text) = self.open_text(path) {
            return Ok(text.into());
        }
        // Reading a pipe would stop the server until something wrote to it.
        ensure!(
            self.disk.is_file(path) || !self.disk.exists(path),
            "{} is not a plain file",
            files::name(path)
        );
        self.disk.read(path)
    }

    fn size(&self, path: &Path) -> Option<u64> {
        self.open_text(path).map(|text| text.len() as u64).or_else(|| self.disk.size(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.list(folder)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.disk.canonical(path)
    }

    fn write(&self, path: &Path, _: &[u8]) -> Result<()> {
        self.draft(path).map(drop)
    }

    fn draft(&self, path: &Path) -> Result<Box<dyn Draft>> {
        bail!("{}: the language server writes no files", files::name(path))
    }

    fn remove(&self, _: &Path) {}
}

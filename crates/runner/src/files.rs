//! [`Files`], the runner's only access to files, and helpers for file names and text encodings.

use anyhow::Result;
use media::firmware::Firmware;
use media::model::Model;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

/// A disk, a browser's storage, or a table in a test. An error names its file.
pub trait Files: Send + Sync {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
    /// Replaces any file of that name.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()>;
    fn remove(&self, path: &Path);
    /// None unless it is a plain file.
    fn size(&self, path: &Path) -> Option<u64>;
    /// The paths in a folder, each of which starts with `folder`. An empty path is the current folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// A temporary file for a recording, which replaces `path` only when it is committed.
    fn draft(&self, path: &Path) -> Result<Box<dyn Draft>>;

    fn is_file(&self, path: &Path) -> bool {
        self.size(path).is_some()
    }

    /// Whether the name is taken, by a file or anything else.
    fn exists(&self, path: &Path) -> bool {
        self.is_file(path)
    }

    /// Writes a file unless the name is taken. Returns whether it was written.
    fn write_new(&self, path: &Path, bytes: &[u8]) -> Result<bool> {
        if self.exists(path) { Ok(false) } else { self.write(path, bytes).map(|()| true) }
    }

    /// The path with links resolved, so that two paths to one file compare equal.
    fn canonical(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        self.is_file(one) && self.canonical(one) == self.canonical(other)
    }

    /// The user's original ROM for a model, if there is one.
    fn original_rom(&self, _model: Model) -> Result<Option<Firmware>> {
        Ok(None)
    }

    /// The cache entry of that name, if this build wrote it and it has not been evicted.
    fn cached(&self, _name: &str) -> Option<Vec<u8>> {
        None
    }

    fn cache(&self, _name: &str, _bytes: &[u8]) {}
}

pub trait Draft: Write + Seek + Send {
    fn commit(&mut self) -> Result<()>;
}

/// A path as text that is safe to print.
pub fn name(path: &Path) -> String {
    path.display().to_string().replace(char::is_control, "\u{FFFD}")
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The start of the message for a file that cannot be written.
pub fn write_failure(path: &Path) -> String {
    format!("cannot write {}", name(path))
}

pub fn decode(bytes: &[u8]) -> String {
    decode_with_note(bytes).0
}

/// Also returns a note if the encoding is a doubtful guess: `£££` in Windows-1252 looks like Cyrillic.
#[cfg(feature = "encodings")]
pub fn decode_with_note(bytes: &[u8]) -> (String, Option<String>) {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    // Without the hint, a lone `£` is as likely to be taken for a Polish letter.
    let (text, encoding, _) = detector.guess(Some(b"uk"), true).decode(bytes);
    let is_usual = encoding.output_encoding() == encoding_rs::UTF_8 || encoding == encoding_rs::WINDOWS_1252;
    let note = format!(
        "it is not UTF-8, and was read as {}; if it is Windows-1252 or anything else, save it as UTF-8",
        encoding.name()
    );
    (text.into_owned(), (!is_usual).then_some(note))
}

#[cfg(not(feature = "encodings"))]
pub fn decode_with_note(bytes: &[u8]) -> (String, Option<String>) {
    (String::from_utf8_lossy(bytes).into_owned(), None)
}

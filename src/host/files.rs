//! Reading and writing whole files.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// No program, script or picture for these machines comes near this.
const MOST_BYTES: u64 = 64 << 20;

/// A path as text that is safe to print.
pub fn name(path: &Path) -> String {
    path.display().to_string().replace(char::is_control, "\u{FFFD}")
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{}: the file is over {} MiB", name(path), MOST_BYTES >> 20);
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> String {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    // Without the hint, a lone `£` is as likely to be taken for a Polish letter.
    detector.guess(Some(b"uk"), true).decode(bytes).0.into_owned()
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?))
}

/// A new file beside `path`, which can be persisted as `path` and is otherwise deleted.
pub fn draft(path: &Path) -> std::io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        let mut file = draft(path)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", name(path)))
}

/// Writes a file in one step unless the name is taken, and tells whether it was free.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool> {
    let attempt = || -> std::io::Result<bool> {
        let mut file = draft(path)?;
        file.write_all(bytes)?;
        match file.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == std::io::ErrorKind::AlreadyExists => Ok(false),
            written => Ok(written.map(|_| true)?),
        }
    };
    attempt().with_context(|| format!("cannot write {}", name(path)))
}

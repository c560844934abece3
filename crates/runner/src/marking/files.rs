//! [`AssignmentFiles`]: the files as they are while a submission is marked.
//!
//! The script can read what it names. Nothing is written, since many submissions run at once. No folder can be
//! listed, so the machine's `LOAD` finds neither the model answer nor a classmate's.

use super::submission::PLACEHOLDER;
use crate::files::{Draft, Files};
use anyhow::{Result, bail};
use media::firmware::Firmware;
use media::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct AssignmentFiles {
    outer: Arc<dyn Files>,
    bundled: Option<&'static programs::Assignment>,
    submission: Arc<[u8]>,
}

impl AssignmentFiles {
    /// Also returns the path of the script. A bundled assignment's name opens that, unless a file has the name.
    pub fn new(outer: Arc<dyn Files>, path: &Path) -> (Self, PathBuf) {
        let is_named = |known: &&programs::Assignment| path.as_os_str().eq_ignore_ascii_case(known.name);
        let bundled = programs::ASSIGNMENTS.iter().find(is_named).filter(|_| !outer.is_file(path));
        let script = bundled.map_or(path, |assignment| Path::new(assignment.files[0].0));
        (Self { outer, bundled, submission: Arc::default() }, script.into())
    }

    pub fn with_submission(&self, submission: Arc<[u8]>) -> Self {
        Self { submission, ..self.clone() }
    }

    fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        let mut bundled = self.bundled.into_iter().flat_map(|assignment| assignment.files);
        let text = bundled.find(|(name, _)| path == Path::new(name)).map(|(_, text)| text.as_bytes());
        text.or(path.ends_with(PLACEHOLDER).then_some(&self.submission))
    }
}

impl Files for AssignmentFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.in_memory(path).map_or_else(|| self.outer.read(path), |bytes| Ok(bytes.into()))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        self.in_memory(path).map(|bytes| bytes.len() as u64).or_else(|| self.outer.size(path))
    }

    fn write(&self, _path: &Path, _bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    fn remove(&self, _path: &Path) {}

    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    fn draft(&self, _path: &Path) -> Result<Box<dyn Draft>> {
        bail!("an assignment cannot record")
    }

    fn original_rom(&self, model: Model) -> Result<Option<Firmware>> {
        self.outer.original_rom(model)
    }

    fn cached(&self, name: &str) -> Option<Vec<u8>> {
        self.outer.cached(name)
    }

    fn cache(&self, name: &str, bytes: &[u8]) {
        self.outer.cache(name, bytes);
    }
}

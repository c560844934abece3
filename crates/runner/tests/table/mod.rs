//! Files in memory, in one folder.

use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use zxtower_runner::files::{Draft, Files};

#[derive(Default)]
pub struct Table(pub Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Files for Table {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.0.lock().unwrap().get(path).cloned().with_context(|| format!("no {}", path.display()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.0.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.0.lock().unwrap().remove(path);
    }

    fn size(&self, path: &Path) -> Option<u64> {
        self.read(path).ok().map(|bytes| bytes.len() as u64)
    }

    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        self.0.lock().unwrap().keys().cloned().collect()
    }

    fn draft(&self, _path: &Path) -> Result<Box<dyn Draft>> {
        bail!("no recordings here")
    }
}

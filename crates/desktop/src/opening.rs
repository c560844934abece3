//! [`Opening`]: what the user has opened, and with which options. It is all that is needed to start it again.

use anyhow::Result;
use emulator::Emulator;
use runner::load::launch::Setup;
use runner::load::sources::Source;
use std::path::{Path, PathBuf};

const PASTED: &str = "pasted";

#[derive(Clone, Default)]
pub struct Opening {
    /// Paths, or the name of a bundled program. With none and nothing pasted, it is the BASIC prompt.
    pub files: Vec<PathBuf>,
    /// A listing from the clipboard, in place of files.
    pub pasted: Option<String>,
    pub setup: Setup,
    /// Where the files were when they were opened, so that it keeps its slots if they are then removed.
    real_paths: Vec<PathBuf>,
}

impl Opening {
    pub fn of(files: &[PathBuf], setup: Setup) -> Self {
        let real_paths = files.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Self { files: files.into(), pasted: None, setup, real_paths }
    }

    pub fn of_listing(text: String, setup: Setup) -> Self {
        Self { pasted: Some(text), ..Self::of(&[], setup) }
    }

    pub fn with_setup(&self, setup: Setup) -> Self {
        Self { setup, ..self.clone() }
    }

    pub fn has_files_of(&self, other: &Self) -> bool {
        self.real_paths == other.real_paths
    }

    pub fn start(&self) -> Result<(Emulator, Vec<Source>)> {
        let sources = match &self.pasted {
            Some(text) => vec![Source::listing(PASTED, text)],
            None => Source::open_all(&native::host(), Path::new(""), &self.files, &self.setup)?,
        };
        Ok((self.setup.start(&native::host(), &sources)?, sources))
    }

    pub fn is_prompt(&self) -> bool {
        self.files.is_empty() && self.pasted.is_none()
    }

    /// The start of the names of the files that are made from it.
    pub fn stem(&self) -> String {
        match self.files.first().and_then(|path| path.file_stem()) {
            Some(stem) => stem.to_string_lossy().into(),
            None if self.pasted.is_some() => PASTED.into(),
            None => "basic".into(),
        }
    }

    /// As the title and the menu show it.
    pub fn name(&self) -> String {
        match &self.pasted {
            Some(_) => "pasted listing".into(),
            None if self.files.is_empty() => "BASIC".into(),
            None => names(&self.files),
        }
    }

    /// A folder's name that separates programs of one name. Empty for a bundled program and for the prompt.
    pub fn hash(&self) -> String {
        let paths = self.real_paths.iter().map(|path| path.as_os_str().as_encoded_bytes());
        let mut identity = paths.collect::<Vec<_>>().concat();
        identity.extend(self.setup.program.iter().chain(&self.pasted).flat_map(|text| text.bytes()));
        if identity.is_empty() { String::new() } else { format!("{:08x}", crc32fast::hash(&identity)) }
    }

    /// How to play it, if it is a bundled program that does not say so itself.
    pub fn guide(&self) -> Option<&'static programs::Guide> {
        let [name] = &self.files[..] else { return None };
        let bundled =
            programs::ALL.iter().find(|program| name.as_os_str().eq_ignore_ascii_case(program.name));
        bundled.filter(|_| !name.is_file())?.guide
    }
}

/// The last part of each path.
pub fn names(paths: &[PathBuf]) -> String {
    let name = |path: &PathBuf| native::files::name(path.file_name().map_or(path, Path::new));
    paths.iter().map(name).collect::<Vec<_>>().join(" + ")
}

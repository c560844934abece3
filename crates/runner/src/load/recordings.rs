//! RZX recordings as files: finding the snapshots that one only names, and starting a machine on it.

use crate::files::{self, Files};
use anyhow::{Context, Result, bail, ensure};
use emulator::Emulator;
use media::firmware::Firmware;
use media::formats::{rzx, snapshot};
use media::model::Model;
use media::replay::Recording;
use media::snapshot::Snapshot;
use std::cell::OnceCell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// If the recording at `path` names no snapshot, one with its own stem will do. `read_beside` is given the
/// name of a file, with no folder.
pub fn find_snapshots(
    recording: &mut Arc<Recording>,
    path: &Path,
    mut read_beside: impl FnMut(&OsStr) -> Option<Result<Vec<u8>>>,
) -> Result<()> {
    for part in Arc::make_mut(recording).parts.iter_mut().filter(|part| part.snapshot.is_none()) {
        let names: Vec<PathBuf> = match &part.external_name {
            Some(name) => vec![name.into()],
            None => snapshot::Format::ALL.map(|format| path.with_extension(format.extension())).into(),
        };
        let found = names.iter().find_map(|name| Some((name, read_beside(name.file_name()?)?)));
        if let Some((name, bytes)) = found {
            let snapshot = rzx::parse_snapshot(&bytes?, &files::extension(name));
            part.snapshot = Some(snapshot.with_context(|| files::name(name))?.into());
        }
    }
    Ok(())
}

/// As [`find_snapshots`], in the recording's folder. That is listed only if a name differs in letter case.
pub fn find_snapshots_in_folder(
    recording: &mut Arc<Recording>,
    path: &Path,
    files: &dyn Files,
) -> Result<()> {
    let (folder, listed) = (path.parent().unwrap_or(Path::new("")), OnceCell::new());
    find_snapshots(recording, path, |name| {
        let in_any_case = || {
            let paths = listed.get_or_init(|| files.list(folder)).iter();
            paths.filter(|path| is_named(path, name) && files.is_file(path)).min().cloned()
        };
        let path = Some(folder.join(name)).filter(|path| files.is_file(path)).or_else(in_any_case)?;
        Some(files.read(&path))
    })
}

pub fn is_named(path: &Path, name: &OsStr) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub fn start(
    recording: &Arc<Recording>,
    model: Model,
    firmware_for: impl Fn(&Snapshot) -> Result<Firmware>,
) -> Result<Emulator> {
    if let Some(part) = recording.parts.iter().find(|part| part.snapshot.is_none()) {
        match &part.external_name {
            Some(name) => bail!("the recording needs the snapshot {name}: put that beside it"),
            None => bail!("the recording has no snapshot: put one of the same name beside it"),
        }
    }
    let own = recording.model().unwrap_or(model);
    ensure!(own == model, "it is a recording of the {own}, not of the {model}");
    let mut firmwares: Vec<(&Snapshot, Arc<Firmware>)> = Vec::new();
    for snapshot in recording.snapshots() {
        let alike =
            firmwares.iter().find(|(other, _)| other.model == snapshot.model && other.rom == snapshot.rom);
        let firmware = match alike {
            Some((_, firmware)) => firmware.clone(),
            None => firmware_for(snapshot)?.into(),
        };
        firmwares.push((snapshot, firmware));
    }
    Ok(Emulator::playing(recording.clone(), firmwares.into_iter().map(|(_, firmware)| firmware).collect()))
}

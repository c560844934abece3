//! RZX recordings as files: finding the snapshots that one only names, and starting a machine on it.

use crate::files;
use anyhow::{Context, Result, bail, ensure};
use emulator::Emulator;
use media::firmware::Firmware;
use media::formats::{rzx, snapshot};
use media::model::Model;
use media::replay::Recording;
use media::snapshot::Snapshot;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Looks among the files beside the recording at `path`, in any letter case. If it names no snapshot, one with
/// its own stem will do. `read` is given an index into `beside`.
pub fn find_snapshots(
    recording: &mut Arc<Recording>,
    path: &Path,
    beside: impl FnOnce() -> Vec<PathBuf>,
    mut read: impl FnMut(usize, &Path) -> Result<Vec<u8>>,
) -> Result<()> {
    if recording.parts.iter().all(|part| part.snapshot.is_some()) {
        return Ok(());
    }
    let beside = beside();
    for part in Arc::make_mut(recording).parts.iter_mut().filter(|part| part.snapshot.is_none()) {
        let names: Vec<PathBuf> = match &part.external_name {
            Some(name) => vec![name.into()],
            None => {
                snapshot::Format::ALL.iter().map(|format| path.with_extension(format.extension())).collect()
            }
        };
        let is_named = |file: &PathBuf| {
            let mut names = names.iter().filter_map(|name| name.file_name());
            names.any(|name| file.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name)))
        };
        if let Some(index) = beside.iter().position(is_named) {
            let file = &beside[index];
            let snapshot = rzx::parse_snapshot(&read(index, file)?, &files::extension(file));
            part.snapshot = Some(snapshot.with_context(|| files::name(file))?.into());
        }
    }
    Ok(())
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

//! A recording of all that a Spectrum read from its ports, from which a run can be played again.
//!
//! It has no clock. A frame lasts for a number of opcode fetches, and then comes an interrupt.

use crate::model::Model;
use crate::snapshot::Snapshot;
use std::ops::Range;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The emulator that made it.
    pub creator: Option<String>,
    pub is_signed: bool,
    /// There is at least one.
    pub parts: Vec<Part>,
    pub frames: Vec<InputFrame>,
    /// The bytes that port reads gave.
    pub reads: Vec<u8>,
}

/// A snapshot, and the frames that go on from it.
#[derive(Clone, Debug)]
pub struct Part {
    /// None until an external one has been found.
    pub snapshot: Option<Box<Snapshot>>,
    /// The name of the snapshot's file, with no folder, if the recording gives that in its place.
    pub external_name: Option<String>,
    /// The T-state within the first frame.
    pub beam: u64,
    /// In [`Recording::frames`].
    pub frames: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputFrame {
    /// A prefix counts as one, and so does each cycle of a `HALT`. The response to an interrupt does not.
    pub fetches: u16,
    /// In [`Recording::reads`].
    pub reads: Range<u32>,
}

impl Recording {
    pub fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.parts.iter().filter_map(|part| part.snapshot.as_deref())
    }

    /// That of the first snapshot. A later one may be of another.
    pub fn model(&self) -> Option<Model> {
        self.snapshots().next().map(|snapshot| snapshot.model)
    }

    /// How long it takes to play so many frames.
    pub fn duration_of(&self, frames: usize) -> Duration {
        let timing = self.model().unwrap_or(Model::Spectrum48).timing();
        timing.duration(timing.frame() * frames as u64)
    }
}

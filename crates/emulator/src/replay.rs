//! Playing a recording: starting it, going on from each of its snapshots, and telling how it has ended.
//!
//! Meanwhile only breakpoints see the machine's events, since a tape trap or a typed line would lose step.

use crate::Emulator;
use crate::snapshots::HALT;
use machine::{Replay, ReplayState, RomWatch};
use media::firmware::Firmware;
use media::model::Model;
use media::replay::Recording;
use media::snapshot::Snapshot;
use std::sync::Arc;
use z80::State;

#[derive(Clone)]
pub struct Playback {
    recording: Arc<Recording>,
    /// For each part.
    firmwares: Arc<[Arc<Firmware>]>,
    /// Until it has been taken.
    end: Option<ReplayEnd>,
}

#[derive(Clone)]
pub struct ReplayEnd {
    pub recording: Arc<Recording>,
    /// None if it was played to its end.
    pub lost_step: Option<LostStep>,
}

#[derive(Clone, Copy, Debug)]
pub struct LostStep {
    /// From 1.
    pub frame: usize,
    /// Or else fewer than were recorded.
    pub has_read_more: bool,
    /// The model, if the recording was made on its original ROM and the firmware is ours.
    pub lacks_original: Option<Model>,
}

fn snapshot_of(recording: &Recording, part: usize) -> &Snapshot {
    recording.parts[part].snapshot.as_ref().expect("every part has its snapshot")
}

impl Emulator {
    /// A machine at the start of a recording. Each part must have its snapshot, and a firmware.
    pub fn playing(recording: Arc<Recording>, firmwares: Vec<Arc<Firmware>>) -> Self {
        Self::at_part(Playback { recording, firmwares: firmwares.into(), end: None }, 0, 0)
    }

    /// A new machine, whose clock is at `earliest` or within two frames after.
    fn at_part(playback: Playback, part: usize, earliest: u64) -> Self {
        let (recording, firmware) = (&playback.recording, &playback.firmwares[part]);
        let mut snapshot = snapshot_of(recording, part).clone();
        let frame = snapshot.model.timing().frame();
        snapshot.time = frame * earliest.div_ceil(frame.0);
        snapshot.time.0 += recording.parts[part].beam % frame.0;
        // So that its state is taken as it is, and not converted for our firmware.
        snapshot.rom = Some(firmware.bytes().into());
        let mut emulator = Self::resume(&snapshot, firmware);
        emulator.probes.rom_use = None;
        let board = emulator.machine.board_mut();
        board.rom_watch = RomWatch::default();
        board.replay = Some(Replay::new(recording.clone(), part, emulator.frame_end).into());
        emulator.playback = Some(playback);
        emulator
    }

    /// The recording that this machine was started from, even if that has ended.
    pub fn recording(&self) -> Option<&Recording> {
        self.playback.as_ref().map(|playback| &*playback.recording)
    }

    pub fn is_replaying(&self) -> bool {
        self.machine.board().replay.is_some()
    }

    /// How the recording has ended. It is given once.
    pub fn take_replay_end_if(
        &mut self,
        is_wanted: impl FnOnce(&mut ReplayEnd) -> bool,
    ) -> Option<ReplayEnd> {
        self.playback.as_mut()?.end.take_if(is_wanted)
    }

    /// Called at the end of each frame.
    pub(super) fn advance_replay(&mut self) {
        let stopped = self.machine.board_mut().replay.take_if(|replay| replay.state != ReplayState::Playing);
        let Some((replay, playback)) = stopped.zip(self.playback.as_mut()) else { return };
        let recording = playback.recording.clone();
        if !replay.has_lost_step() && replay.part + 1 < recording.parts.len() {
            let playback = playback.clone();
            return self.go_to_part(playback, replay.part + 1);
        }
        let is_foreign = snapshot_of(&recording, replay.part).rom.is_none()
            && playback.firmwares[replay.part].is_ours(self.model);
        let lost_step = replay.has_lost_step().then_some(LostStep {
            frame: replay.frame + 1,
            has_read_more: replay.state == ReplayState::TooManyReads,
            lacks_original: is_foreign.then_some(self.model),
        });
        playback.end = Some(ReplayEnd { recording, lost_step });
    }

    /// The machine is kept if it can be, and with it the breakpoints.
    fn go_to_part(&mut self, playback: Playback, part: usize) {
        let (recording, now) = (&playback.recording, self.now());
        let snapshot = snapshot_of(recording, part);
        if snapshot.model != self.model || playback.firmwares[part].bytes() != self.machine.rom() {
            let mut next = Self::at_part(playback, part, now.0);
            next.set_drawing(!self.machine.frame().pixels.is_empty());
            next.set_sound(!self.samples.is_empty());
            next.samples = std::mem::take(&mut self.samples);
            *self = next;
            return;
        }
        let frame = self.model.timing().frame();
        self.machine.board_mut().now.0 =
            now.0.max((self.frame_end - frame).0 + recording.parts[part].beam % frame.0);
        self.machine.restore(&snapshot.hardware);
        let is_at_halt = snapshot.cpu.state == State::Halted && self.machine.peek(snapshot.cpu.pc) == HALT;
        let (cpu, board) = self.machine.parts_mut();
        *cpu = snapshot.cpu.clone();
        cpu.pc = cpu.pc.wrapping_add(is_at_halt.into());
        board.replay = Some(Replay::new(recording.clone(), part, self.frame_end).into());
    }
}

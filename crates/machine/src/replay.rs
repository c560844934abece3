//! [`Replay`]: a machine's place in a recording that it is playing.

use media::replay::Recording;
use media::time::TStates;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayState {
    Playing,
    /// The frames of this part have all been played.
    PartEnded,
    /// The program has read more ports in this frame than were recorded.
    TooManyReads,
    TooFewReads,
}

/// Unless it is [`ReplayState::Playing`], time passes and the CPU stands still.
#[derive(Clone)]
pub struct Replay {
    pub recording: Arc<Recording>,
    /// Indices into the recording.
    pub part: usize,
    pub frame: usize,
    pub state: ReplayState,
    pub(crate) fetches_left: u16,
    reads_left: Range<u32>,
    /// When the machine's own frame ends, and the recorded one should.
    pub(crate) due: TStates,
    /// A frame has ended, or a later part has begun, and the CPU has yet to be offered its interrupt.
    pub(crate) is_at_interrupt: bool,
    /// Up to this frame, a copy has kept step by the usual rules for interrupts.
    pub(crate) tried_until: usize,
}

impl Replay {
    /// For a machine that is in the state of that part's snapshot. `due` is the end of its present frame.
    pub fn new(recording: Arc<Recording>, part: usize, due: TStates) -> Self {
        let mut replay = Self {
            frame: recording.parts[part].frames.start,
            recording,
            part,
            state: ReplayState::Playing,
            fetches_left: 0,
            reads_left: 0..0,
            due,
            is_at_interrupt: part > 0,
            tried_until: 0,
        };
        replay.begin_frame();
        replay
    }

    pub fn has_lost_step(&self) -> bool {
        matches!(self.state, ReplayState::TooManyReads | ReplayState::TooFewReads)
    }

    pub(crate) fn is_at_start_of_part(&self) -> bool {
        self.frame == self.recording.parts[self.part].frames.start
    }

    fn begin_frame(&mut self) {
        if self.recording.parts[self.part].frames.contains(&self.frame) {
            let frame = &self.recording.frames[self.frame];
            (self.fetches_left, self.reads_left) = (frame.fetches, frame.reads.clone());
        } else {
            self.state = ReplayState::PartEnded;
        }
    }

    pub(crate) fn end_frame(&mut self) {
        if self.reads_left.is_empty() {
            (self.frame, self.is_at_interrupt) = (self.frame + 1, true);
            self.begin_frame();
        } else {
            self.state = ReplayState::TooFewReads;
        }
    }

    /// What the next port read gave.
    #[cold]
    pub(crate) fn read(&mut self) -> u8 {
        let Some(index) = self.reads_left.next() else {
            self.state = ReplayState::TooManyReads;
            return 0xFF;
        };
        self.recording.reads[index as usize]
    }
}

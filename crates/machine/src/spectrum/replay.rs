//! Running a Spectrum from a recording, an instruction at a time.
//!
//! The count of opcode fetches ends a frame, and not the clock. The recorder's timing may have differed from
//! ours, so the clock is made to fit: it jumps on if the fetches end early, and stands still if they run
//! late. Each interrupt thus comes at the top of the picture.
//!
//! Recorders disagree on three kinds of interrupt. There the usual rule is tried on a copy, and the other is
//! taken if only that keeps step:
//!
//! | When | Usually | Or else |
//! |---|---|---|
//! | After `EI` | Taken, unless a very short frame follows to bring it again | The opposite |
//! | After `LD A,I` or `LD A,R` | P/V stays | P/V is cleared, as by a real Z80 |
//! | At a later snapshot | Taken if Fuse made the recording | The opposite |

use super::Spectrum;
use super::bus::FETCH;
use crate::replay::{Replay, ReplayState};
use crate::{Action, Event, Machine, Trace, trace};
use media::time::TStates;
use z80::{Previous, State};

/// A recorded frame that ends this soon is a second response to the same pulse of INT.
const SAME_PULSE: TStates = TStates(100);
/// The most fetches of the one instruction by which `EI` puts an interrupt off.
const ONE_INSTRUCTION: u16 = 2;
const TRIAL_FRAMES: usize = 100;

#[derive(Clone, Copy)]
enum Response {
    Ignore,
    Take,
    TakeKeepingFlags,
}

impl Spectrum {
    fn replay(&mut self) -> &mut Replay {
        self.bus.board.replay.as_mut().expect("a recording is playing")
    }

    /// As [`Machine::run`].
    #[inline(never)]
    pub(super) fn run_replay(&mut self, until: TStates, mut trace: Option<&mut Trace>) -> Option<Event> {
        let mut at_stop = self.bus.board.resumes_at_stop();
        self.bus.set_quiet(false);
        loop {
            if let Some(event) = self.bus.board.take_event(&self.cpu, |at| self.bus.memory.read(at)) {
                return Some(event);
            }
            self.bus.finish_frames();
            if !std::mem::take(&mut at_stop) {
                if self.bus.board.now >= until {
                    return None;
                }
                if self.replay().state != ReplayState::Playing {
                    self.bus.board.now = until;
                    continue;
                }
                if std::mem::take(&mut self.replay().is_at_interrupt) {
                    let response = self.choose_response();
                    if !matches!(response, Response::Ignore) {
                        trace::note(&mut trace, self, Action::Interrupt);
                    }
                    self.respond(response);
                    continue;
                }
                if self.cpu.state == State::Halted {
                    let fetches = std::mem::take(&mut self.replay().fetches_left);
                    self.cpu.advance_r(fetches as u8);
                    self.bus.board.now += FETCH * fetches.min(SAME_PULSE.0 as u16).into();
                }
                if self.replay().fetches_left == 0 {
                    self.end_recorded_frame();
                    continue;
                }
                if self.cpu.state == State::Running && self.bus.board.reaches_stop(self.cpu.pc) {
                    return Some(Event::Reached);
                }
            }
            trace::note(&mut trace, self, Action::Instruction);
            self.step_and_count();
        }
    }

    /// R counts the fetches, unless the instruction loads it.
    #[inline]
    fn step_and_count(&mut self) {
        let (start, r, pc) = (self.bus.board.now, self.cpu.r(), self.cpu.pc);
        let byte = |offset: u16| self.bus.memory.read(pc.wrapping_add(offset));
        let prefixes = u16::from(matches!(byte(0), 0xDD | 0xFD) && self.cpu.state == State::Running);
        let opcode = byte(prefixes);
        let extended = (opcode == 0xED).then(|| byte(prefixes + 1));
        if self.bus.has_snow(self.cpu.i) {
            self.bus.add_snow(&self.cpu);
        }
        self.run_cpu(TStates(0));
        let fetches = match extended {
            Some(0x4F) => prefixes + 2,
            _ => u16::from(self.cpu.r().wrapping_sub(r) & 0x7F),
        };
        let now = self.bus.board.now;
        let replay = self.replay();
        replay.fetches_left = replay.fetches_left.saturating_sub(fetches);
        if now < replay.due || replay.state != ReplayState::Playing {
            return;
        }
        if replay.fetches_left == 0 {
            self.end_recorded_frame();
        } else {
            // The time of an OUT may have been noted for the sound, so it cannot be taken back.
            let is_out = opcode == 0xD3 || extended.is_some_and(|op| op & 0xC7 == 0x41 || op & 0xE7 == 0xA3);
            if !is_out {
                self.bus.board.now = start;
            }
        }
    }

    fn end_recorded_frame(&mut self) {
        let (now, length) = (self.bus.board.now, self.bus.screen_timing.timing.frame());
        let due = self.replay().due;
        if now + length >= due + SAME_PULSE {
            self.bus.board.now = now.max(due);
            self.replay().due = length * (self.bus.board.now.0 / length.0 + 1);
        }
        self.replay().end_frame();
    }

    fn choose_response(&mut self) -> Response {
        if !self.cpu.iff1 {
            return Response::Ignore;
        }
        let previous = self.cpu.previous;
        let replay = self.replay();
        let either = |is_taken| match is_taken {
            true => (Response::Take, Response::Ignore),
            false => (Response::Ignore, Response::Take),
        };
        let (usual, other) = match previous {
            _ if replay.is_at_start_of_part() => {
                either(replay.recording.creator.as_ref().is_some_and(|name| name.starts_with("Fuse")))
            }
            Previous::EnabledInterrupts => either(replay.fetches_left > ONE_INSTRUCTION),
            Previous::ReadIff2 => (Response::TakeKeepingFlags, Response::Take),
            Previous::Other | Previous::SetFlags => return Response::Take,
        };
        let end = replay.frame + TRIAL_FRAMES;
        if replay.frame < replay.tried_until {
            return usual;
        }
        let Some(lost_at) = self.loses_step_before(end, usual) else {
            self.replay().tried_until = end;
            return usual;
        };
        if self.loses_step_before(end, other).is_none_or(|frame| frame > lost_at) { other } else { usual }
    }

    /// The frame at which a copy that responds so loses step, if it does.
    fn loses_step_before(&self, end: usize, response: Response) -> Option<usize> {
        let mut copy = self.clone();
        copy.set_drawing(false);
        copy.bus.board.sound.set_enabled(copy.bus.board.now, false);
        copy.replay().tried_until = usize::MAX;
        copy.respond(response);
        while copy.replay().state == ReplayState::Playing && copy.replay().frame < end {
            let due = copy.replay().due.max(copy.bus.board.now + TStates(1));
            while copy.run_replay(due, None).is_some() {}
        }
        let replay = copy.replay();
        replay.has_lost_step().then_some(replay.frame)
    }

    fn respond(&mut self, response: Response) {
        match response {
            Response::Ignore => return,
            Response::Take => {}
            Response::TakeKeepingFlags => self.cpu.previous = Previous::SetFlags,
        }
        self.interrupt();
    }
}

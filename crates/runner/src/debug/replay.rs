//! Finding an earlier line or instruction, by running copies of the checkpoints again.

use crate::loaded_lines::LoadedLines;
use crate::machine_code::Calls;
use crate::script::Unit;
use anyhow::{Result, bail, ensure};
use basic::NO_LINE;
use emulator::{Emulator, Fingerprint, Pause};
use media::time::TStates;
use std::collections::VecDeque;
use std::sync::Arc;

/// Longer than any instruction, with its delays.
const INSTRUCTION: u64 = 64;

/// Whether a line that is starting counts as a place to go back to.
pub type LineFilter<'a> = &'a mut dyn FnMut(&Emulator, u16) -> bool;

/// All that `back` restores.
#[derive(Clone)]
pub struct State {
    pub emulator: Emulator,
    pub calls: Calls,
    pub lines: LoadedLines,
}

/// A stretch of the run in which nothing outside changed the machine.
#[derive(Clone)]
pub struct Segment {
    pub start: Arc<State>,
    pub end: Fingerprint,
    /// The segment before it could be replayed through it.
    pub is_spare: bool,
    /// How many files had been saved at its start.
    pub saves: usize,
    /// A `hold` step had its key down.
    pub is_holding: bool,
}

impl State {
    /// Runs to the first instruction boundary at or after `time`. What it saves or prints has been written
    /// already, and is dropped.
    fn run_to(&mut self, time: TStates, mut at_pause: impl FnMut(&Emulator, Pause)) {
        while self.emulator.now() < time {
            let pause = self.emulator.run_until(time);
            self.emulator.take_rom_finding_if(|_| true);
            self.emulator.printer_mut().take_output();
            self.emulator.tape_mut().take_events();
            self.lines.follow(&self.emulator, pause);
            at_pause(&self.emulator, pause);
        }
    }
}

impl Segment {
    fn begins(&self) -> TStates {
        self.start.emulator.now()
    }

    fn replay(&self) -> State {
        let mut state = State::clone(&self.start);
        state.emulator.debugger().clear_breakpoints();
        state.emulator.debugger().pause_at_lines(true);
        state
    }

    /// Whether a replay has come to what the run itself came to.
    fn is_ended_by(&self, State { mut emulator, .. }: State) -> bool {
        // A tape trap or the end of a `call` moves the CPU in no time.
        while emulator.now() == self.end.now && *emulator.cpu() != self.end.cpu {
            emulator.run_until(self.end.now + TStates(1));
        }
        emulator.now() == self.end.now
    }

    /// The times, after its start, at which its last `most` lines or instructions began.
    fn starts(&self, unit: Unit, most: usize, counts: LineFilter) -> Result<VecDeque<TStates>> {
        // Going by instructions is slow, so only the end is taken so, and more of it if that has too few.
        let mut window = INSTRUCTION * most as u64;
        loop {
            let (mut state, mut times) = (self.replay(), VecDeque::new());
            let mut note = |time| {
                times.push_back(time);
                times.drain(..times.len().saturating_sub(most));
            };
            let from = TStates(self.end.now.0.saturating_sub(if unit == Unit::Line { 0 } else { window }));
            state.run_to(from, |now, pause| {
                if unit == Unit::Line && matches!(pause, Pause::Line(line @ ..NO_LINE) if counts(now, line)) {
                    note(now.now());
                }
            });
            while state.emulator.now() < self.end.now {
                state.run_to(state.emulator.now() + TStates(1), |_, _| {});
                if state.emulator.cpu().state != z80::State::Halted {
                    note(state.emulator.now());
                }
            }
            ensure!(self.is_ended_by(state), "cannot go back that far, as the run did not repeat itself");
            if unit == Unit::Line || times.len() == most || from <= self.begins() {
                return Ok(times);
            }
            window *= 16;
        }
    }
}

/// Whether the CPU is at the point of the run at which a segment left it. A `poke` or a `let` leaves it so.
/// The start of a `call` does not, but its return is one point with the program's place.
fn is_at_end_of(segment: &Segment, emulator: &Emulator) -> bool {
    (segment.end.cpu.pc, segment.end.cpu.sp) == (emulator.cpu().pc, emulator.cpu().sp)
        || segment.start.emulator.is_in_call() && !emulator.is_in_call()
}

/// The state at the start of the `count`th line or instruction before the present one, and the index of its
/// segment.
pub fn rewind(
    segments: &[Segment],
    present: &Emulator,
    count: u16,
    unit: Unit,
    counts: LineFilter,
) -> Result<(usize, State)> {
    // `is_present`: the machine has not run or been moved since the end of this segment.
    let (mut left, mut is_present) = (usize::from(count), true);
    for (index, segment) in segments.iter().enumerate().rev() {
        let goes_on =
            is_at_end_of(segment, segments.get(index + 1).map_or(present, |next| &next.start.emulator));
        is_present &= goes_on;
        let mut times = segment.starts(unit, left + 1, counts)?;
        if unit == Unit::Instruction
            && (index == 0 || !is_at_end_of(&segments[index - 1], &segment.start.emulator))
        {
            times.push_front(segment.begins());
        }
        times.pop_back_if(|time| is_present && *time == segment.end.now);
        if let Some(&time) = times.iter().nth_back(left - 1) {
            // Where a step changed the machine at that point, the run went on with the change.
            let index = index + usize::from(goes_on && time == segment.end.now);
            let mut state = segments[index].replay();
            state.run_to(time, |_, _| {});
            return Ok((index, state));
        }
        left -= times.len();
        is_present &= segment.begins() == segment.end.now;
    }
    let noun = if unit == Unit::Line { "line" } else { "instruction" };
    match usize::from(count) - left {
        0 => bail!("cannot go back, as the history has no earlier {noun}"),
        1 => bail!("cannot go back {count} {noun}s, as the history has only one"),
        kept => bail!("cannot go back {count} {noun}s, as the history has only {kept}"),
    }
}

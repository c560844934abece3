//! Fixing the numbers that `RND` gives.
//!
//! `RANDOMIZE` with no number copies FRAMES to SEED. That is undone before the next statement, so the sequence
//! goes on as it was. To start it again each time would hang a program that draws until it has a new number.

use crate::{Emulator, Pause};
use basic::{Language, NO_LINE};

/// FRAMES may have counted on since it was copied.
const MOST_DRIFT: u16 = 2;
/// The same, by the time that a report has been printed.
const MOST_DRIFT_TO_EDITOR: u16 = 50;

/// How things stood as the statement under way began.
#[derive(Clone, Default)]
pub struct FixedSeed {
    seed: u16,
    line: u16,
    /// If it is in a direct command, which is gone by the time that the editor waits again.
    command: Vec<u8>,
}

impl Emulator {
    pub fn fix_seed(&mut self, seed: u16) {
        if self.fixed_seed.replace(FixedSeed::default()).is_none() {
            self.debugger().pause_at_lines(true);
        }
        self.machine.poke_word(self.rom.seed_and_frames().0, seed);
        self.note_seed();
    }

    /// Changes the count of frames, from which `RANDOMIZE` takes its seed, as if the machine had been switched on
    /// at another time. The ZX81 needs the top bit as it is.
    pub fn vary_frames(&mut self, random: u16) {
        let address = self.rom.seed_and_frames().1;
        self.machine.poke_word(address, self.machine.peek_word(address) ^ (random & 0x7fff));
    }

    pub(super) fn note_seed(&mut self) {
        if self.fixed_seed.is_some() {
            let (seed, line) = (self.machine.peek_word(self.rom.seed_and_frames().0), self.basic().line());
            let command = if line < NO_LINE { Vec::new() } else { self.basic().edit_line() };
            self.fixed_seed = Some(FixedSeed { seed, line, command });
        }
    }

    pub(crate) fn follow_seed(&mut self, pause: Pause) {
        let (Some(before), Pause::Line(_) | Pause::Statement(_) | Pause::Stopped) = (&self.fixed_seed, pause)
        else {
            return;
        };
        let (address, frames) = self.rom.seed_and_frames();
        let (seed, frames) = (self.machine.peek_word(address), self.machine.peek_word(frames));
        let drift = if pause == Pause::Stopped { MOST_DRIFT_TO_EDITOR } else { MOST_DRIFT };
        let is_from_frames =
            seed != before.seed && frames.wrapping_sub(seed).min(seed.wrapping_sub(frames)) <= drift;
        if is_from_frames && before.may_randomize(self) {
            self.machine.poke_word(address, before.seed);
        }
        self.note_seed();
    }
}

impl FixedSeed {
    /// Whether the line has a `RANDOMIZE` whose argument is not plainly other than 0.
    fn may_randomize(&self, emulator: &Emulator) -> bool {
        let language = emulator.language();
        let keyword =
            basic::keyword_code(if language == Language::Zx81 { "RAND" } else { "RANDOMIZE" }, language);
        let lines = emulator.basic().program().unwrap_or_default().lines;
        let codes =
            lines.iter().find(|line| line.number == self.line).map_or(&self.command, |line| &line.body);
        let is_digit = |code: &u8| matches!(basic::screen_char(*code, language), '1'..='9');
        (0..codes.len()).any(|at| Some(codes[at]) == keyword && !codes.get(at + 1).is_some_and(is_digit))
    }
}

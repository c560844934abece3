//! [`LineCounter`]: the counts and times of the program that is running, by BASIC's line numbers.

use crate::coverage::IfCoverage;
use basic::NO_LINE;
use emulator::{Activity, Emulator, Pause};
use media::time::TStates;
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Tally {
    pub starts: u64,
    pub time: TStates,
    /// By the number of the statement. It means something only for a statement that is an IF.
    pub ways: BTreeMap<u8, IfCoverage>,
}

/// By line number.
pub type Tallies = BTreeMap<u16, Tally>;

#[derive(Clone, Default)]
pub struct LineCounter {
    tallies: Tallies,
    running: Option<(u16, TStates)>,
}

impl LineCounter {
    /// Adds the time since the last pause to the line that was running.
    pub fn add_time(&mut self, emulator: &Emulator) {
        if let Some((line, since)) = self.running {
            self.tallies.entry(line).or_default().time += emulator.now() - since;
        }
    }

    pub fn add_way(&mut self, line: u16, statement: u8, is_true: bool) {
        let ways = self.tallies.entry(line).or_default().ways.entry(statement).or_default();
        *(if is_true { &mut ways.times_true } else { &mut ways.times_false }) += 1;
    }

    /// Takes the tallies so far: those of the lines that `is_own` picks, and the others.
    pub fn take(&mut self, is_own: impl Fn(u16) -> bool) -> (Tallies, Tallies) {
        std::mem::take(&mut self.tallies).into_iter().partition(|&(line, _)| is_own(line))
    }

    pub fn note(&mut self, emulator: &Emulator, pause: Pause) {
        let now = emulator.now();
        let line = match pause {
            Pause::Line(line) | Pause::Statement(line) => Some(line),
            _ if matches!(emulator.activity(), Activity::Reporting | Activity::Stopped) => None,
            _ => self.running.map(|(line, _)| line),
        };
        self.running = line.filter(|&line| line < NO_LINE).map(|line| (line, now));
        if let Pause::Line(line @ ..NO_LINE) = pause {
            self.tallies.entry(line).or_default().starts += 1;
        }
    }
}

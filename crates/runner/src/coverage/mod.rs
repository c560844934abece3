//! Coverage and the profile: what ran, how often and for how long.

mod line_counts;

pub use line_counts::{Counts, Options};

use crate::files::Files;
use crate::load::source_map::SourceMap;
use crate::loaded_lines::Version;
use crate::machine_code::Symbols;
use emulator::{Emulator, Pause};
use line_counts::Counter;
use media::time::TStates;

/// Where the code of one machine came from.
pub(crate) struct Origins<'a> {
    pub files: &'a dyn Files,
    /// Makes the map of the loaded files, on first use.
    pub source_map: &'a dyn Fn() -> SourceMap,
    pub symbols: &'a Symbols,
}

/// Follows one machine.
#[derive(Clone, Default)]
pub(crate) struct Collector {
    is_on: bool,
    counter: Counter,
    counts: Counts,
}

impl Collector {
    pub fn new(options: Options, emulator: &mut Emulator) -> Self {
        if options.follow_lines() {
            emulator.debugger().pause_at_lines(true);
        }
        Self { is_on: options.counts, ..Self::default() }
    }

    /// As [`Emulator::run_until`]. Every run of a step goes through here.
    pub fn run(&mut self, emulator: &mut Emulator, _symbols: &Symbols, limit: TStates) -> Pause {
        emulator.run_until(limit)
    }

    /// Called at each pause. `replaced` is the program that has just given way to another.
    pub fn follow(
        &mut self,
        emulator: &Emulator,
        pause: Pause,
        replaced: Option<&Version>,
        origins: &Origins,
    ) {
        if self.is_on {
            self.counter.add_time(emulator);
            if let Some(version) = replaced {
                self.collect(emulator, version, origins);
            }
            self.counter.note(emulator, pause);
        }
    }

    /// Called when a step has moved the CPU, as `call` and `gosub` do, or the clock, as `back` does.
    pub fn note_jump(&mut self, emulator: &Emulator) {
        self.counter.note(emulator, Pause::Instruction);
    }

    /// Takes what has been counted so far.
    pub fn take(&mut self, emulator: &Emulator, current: &Version, origins: &Origins) -> Counts {
        if self.is_on {
            self.collect(emulator, current, origins);
        }
        std::mem::take(&mut self.counts)
    }

    fn collect(&mut self, emulator: &Emulator, version: &Version, origins: &Origins) {
        let (own, other) = self.counter.take(|line| version.own.contains(&line));
        let timing = emulator.model().timing();
        self.counts.add(origins.files, &own, &(origins.source_map)(), timing);
        if !other.is_empty() {
            let listed = SourceMap::in_memory(version.loads, &version.program, emulator.language());
            self.counts.add(origins.files, &other, &listed, timing);
        }
    }
}

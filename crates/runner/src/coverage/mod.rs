//! Coverage and the profile: what ran, how often and for how long.
//!
//! A `Collector` follows one machine, with a counter from `basic/` and a tracer from `code/`. What they give
//! is merged in [`Counts`], from which `report/` writes the summary, the profile, lcov and HTML.

mod basic;
mod code;
mod report;

pub use report::{FileCoverage, IfCoverage, LineCoverage, LineProfile, RoutineCoverage, RoutineProfile};

use self::basic::{BasicCounts, BranchWatch, LineCounter, Outline, PendingIf};
use crate::files::{self, Files};
use crate::load::source_map::SourceMap;
use crate::loaded_lines::Version;
use crate::machine_code::Symbols;
use code::{CallStack, CodeCounts, Tracer};
use emulator::{Emulator, Pause};
use media::time::TStates;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many places are remembered from which a step has taken the CPU.
const MOST_SUSPENDED: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub counts: bool,
    pub traces: bool,
}

impl Options {
    pub fn follow_lines(self) -> bool {
        self.counts || self.traces
    }
}

/// The counts and times of any number of runs. A run adds only what it ran, and shares the rest.
#[derive(Clone, Default)]
pub struct Counts {
    basic: BasicCounts,
    code: CodeCounts,
}

impl Counts {
    pub fn merge(&mut self, other: Self) {
        self.basic.merge(other.basic);
        self.code.merge(other.code);
    }

    /// The listings, and then the assembly sources and the symbol files.
    pub fn files(&self) -> Vec<FileCoverage> {
        self.basic.files().chain(self.code.files()).collect()
    }

    /// The lines of BASIC that ran, in the order of the listings.
    pub fn lines(&self) -> Vec<LineProfile> {
        self.basic.profile()
    }

    /// The routines of machine code that ran, the one with most time of its own first.
    pub fn routines(&self) -> Vec<RoutineProfile> {
        self.code.profile()
    }

    pub fn lcov(&self) -> String {
        report::lcov(&self.files())
    }

    /// A page that needs no other file.
    pub fn html(&self) -> String {
        report::html(&self.files())
    }

    pub fn summary(&self) -> String {
        report::summary(&self.files())
    }

    pub fn profile(&self) -> String {
        report::profile(&self.lines(), &self.routines())
    }
}

/// Where the code of one machine came from.
pub(crate) struct Origins<'a> {
    pub files: &'a dyn Files,
    /// Makes the map of the loaded files, on first use.
    pub source_map: &'a dyn Fn() -> SourceMap,
    pub symbols: &'a Arc<Symbols>,
}

/// What was under way when a step took the CPU elsewhere, as `call` and `gosub` do.
#[derive(Clone)]
struct Suspended {
    place: (u16, u16),
    pending_if: PendingIf,
    calls: CallStack,
}

/// Follows one machine.
#[derive(Clone, Default)]
pub(crate) struct Collector {
    is_on: bool,
    lines: LineCounter,
    branches: BranchWatch,
    tracer: Tracer,
    /// PC and SP at the end of the last run.
    place: (u16, u16),
    suspended: Vec<Suspended>,
    /// These two are kept so that each case need not make them again.
    loaded: Option<Vec<Arc<Outline>>>,
    in_memory: Option<Vec<Arc<Outline>>>,
    counts: BasicCounts,
}

impl Collector {
    pub fn new(options: Options, emulator: &mut Emulator) -> Self {
        if options.follow_lines() {
            emulator.debugger().pause_at_lines(true);
        }
        Self { is_on: options.counts, place: place(emulator), ..Self::default() }
    }

    /// As [`Emulator::run_until`], with the same pauses. Every run of a step goes through here.
    pub fn run(&mut self, emulator: &mut Emulator, symbols: &Arc<Symbols>, limit: TStates) -> Pause {
        if !self.is_on {
            return emulator.run_until(limit);
        }
        self.tracer.use_symbols(symbols, emulator.model());
        if place(emulator) != self.place {
            let left = self.suspend();
            if !self.resume(emulator) {
                self.suspended.truncate(MOST_SUSPENDED - 1);
                self.suspended.push(left);
                self.tracer.begin_call(emulator);
            }
        }
        loop {
            let pause = if self.branches.follows_ch_add() {
                emulator.run_until_ch_add_moves(limit, self.tracer.trace())
            } else {
                emulator.run_traced(limit, self.tracer.trace())
            };
            self.tracer.follow_trace();
            if pause == Pause::Returned {
                self.suspend();
                self.resume(emulator);
            }
            self.branches.look(emulator, &mut self.lines);
            if pause != Pause::Instruction || emulator.now() >= limit {
                self.place = place(emulator);
                return pause;
            }
        }
    }

    fn suspend(&mut self) -> Suspended {
        let pending_if = std::mem::take(&mut self.branches.pending);
        Suspended { place: self.place, pending_if, calls: self.tracer.suspend() }
    }

    /// Takes up what was under way, if the CPU has been put back to a place that it was taken from.
    fn resume(&mut self, emulator: &Emulator) -> bool {
        let found = self.suspended.iter().rposition(|earlier| earlier.place == place(emulator));
        let Some(earlier) = found.and_then(|index| self.suspended.drain(index..).next()) else {
            return false;
        };
        self.branches.pending = earlier.pending_if;
        self.tracer.resume(earlier.calls);
        true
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
            self.lines.add_time(emulator);
            self.branches.conclude(emulator, pause, &mut self.lines);
            if let Some(version) = replaced {
                self.collect(emulator, version, origins);
                self.in_memory = None;
                self.branches.forget_program();
            }
            self.lines.note(emulator, pause);
            self.branches.begin(emulator, pause);
        }
    }

    /// Called when a step has moved the CPU, as `call` and `gosub` do, or the clock, as `back` does.
    pub fn note_jump(&mut self, emulator: &Emulator) {
        self.lines.note(emulator, Pause::Instruction);
    }

    /// Takes what has been counted so far.
    pub fn take(&mut self, emulator: &Emulator, current: &Version, origins: &Origins) -> Counts {
        if !self.is_on {
            return Counts::default();
        }
        self.collect(emulator, current, origins);
        self.tracer.use_symbols(origins.symbols, emulator.model());
        Counts { basic: std::mem::take(&mut self.counts), code: self.tracer.take(emulator, origins.files) }
    }

    fn collect(&mut self, emulator: &Emulator, version: &Version, origins: &Origins) {
        let (own, other) = self.lines.take(|line| version.own.contains(&line));
        let (timing, language) = (emulator.model().timing(), emulator.language());
        let loaded = self.loaded.get_or_insert_with(|| Outline::all(&(origins.source_map)(), origins.files));
        self.counts.add(loaded, own, timing);
        if !other.is_empty() {
            let list = || SourceMap::in_memory(version.loads, &version.program, language);
            let listed = self.in_memory.get_or_insert_with(|| Outline::all(&list(), origins.files));
            self.counts.add(listed, other, timing);
        }
    }
}

fn place(emulator: &Emulator) -> (u16, u16) {
    (emulator.cpu().pc, emulator.cpu().sp)
}

fn peek_word(emulator: &Emulator, address: u16) -> u16 {
    u16::from_le_bytes([emulator.peek(address), emulator.peek(address.wrapping_add(1))])
}

/// The one path of a file that may be reached by several, and its name from the current folder.
fn identify(files: &dyn Files, path: &Path) -> (PathBuf, String) {
    let (path, current) = (files.canonical(path), files.canonical(Path::new(".")));
    let name = files::name(path.strip_prefix(current).unwrap_or(&path));
    (path, name)
}

//! [`Instance`]: one running emulator, with its source files, verdict, recordings and line counts.
//!
//! Each `load` or `machine` step replaces it.

use super::coverage::{self, Collector, Counts, Origins};
use super::debug::History;
use super::loaded_lines::LoadedLines;
use super::machine_code::{Calls, Symbols};
use super::marking::Guard;
use super::print;
use super::recent_output::RecentOutput;
use super::record_step::Recordings;
use super::verdict::{self, Verdict};
use crate::files::Files;
use crate::load::launch::Setup;
use crate::load::source_map::{SourceLine, SourceMap};
use crate::load::sources::{self, Source};
use crate::mailbox::EmulatorSlot;
use basic::NO_LINE;
use emulator::{Emulator, Pause};
use media::formats::tape::TapeCursor;
use media::time::TStates;
use std::path::Path;
use std::sync::Arc;
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Instance {
    pub emulator: EmulatorSlot,
    pub(crate) files: Arc<dyn Files>,
    pub verdict: Verdict,
    pub recordings: Recordings,
    sources: Arc<[Source]>,
    dialect: Option<basic::Dialect>,
    source_map: Arc<OnceLock<SourceMap>>,
    pub probes: coverage::Options,
    pub(crate) lines: LoadedLines,
    pub(crate) coverage: Collector,
    pub symbols: Arc<Symbols>,
    pub calls: Calls,
    pub(crate) history: History,
    pub recent_output: RecentOutput,
    /// While a submission is marked beside a referee.
    pub(crate) guard: Option<Guard>,
}

impl Instance {
    /// `emulator` has just been started with `setup` and `sources`.
    pub(crate) fn new(
        files: Arc<dyn Files>,
        mut emulator: Emulator,
        setup: &Setup,
        sources: Vec<Source>,
        probes: coverage::Options,
        symbols: Arc<Symbols>,
    ) -> Self {
        Self {
            coverage: Collector::new(probes, &mut emulator),
            lines: LoadedLines::new(&emulator, !sources.is_empty()),
            verdict: Verdict::new(!sources.is_empty()),
            emulator: emulator.into(),
            files,
            recordings: Recordings::default(),
            sources: sources.into(),
            dialect: setup.dialect,
            source_map: Arc::default(),
            probes,
            symbols,
            calls: Calls::default(),
            history: History::default(),
            recent_output: RecentOutput::default(),
            guard: None,
        }
    }

    pub fn dialect(&self) -> Option<basic::Dialect> {
        self.dialect
    }

    pub fn has_files(&self) -> bool {
        !self.sources.is_empty()
    }

    /// As [`Emulator::run_until`]. A pause at a line that only coverage has asked for is counted and not returned.
    pub(crate) fn run(&mut self, limit: TStates) -> Pause {
        let only_counts = self.probes.counts && !self.probes.traces;
        loop {
            let pause = self.coverage.run(&mut self.emulator, &self.symbols, limit);
            let is_at_line = matches!(pause, Pause::Line(_) | Pause::Statement(_));
            if !(only_counts && is_at_line && self.emulator.debugger().line_watchers() == 1) {
                return pause;
            }
            self.follow(pause);
        }
    }

    /// Called at each pause, to track changes to the program and to count its lines.
    pub fn follow(&mut self, pause: Pause) {
        let replaced = self.lines.follow(&self.emulator, pause);
        self.with_coverage(|coverage, emulator, _, origins| {
            coverage.follow(emulator, pause, replaced.as_ref(), origins)
        });
    }

    /// Completes the recordings, and adds the line counts to `counts`.
    pub fn finish(&mut self, counts: &mut Counts) -> anyhow::Result<()> {
        self.with_coverage(|coverage, emulator, lines, origins| {
            counts.merge(coverage.take(emulator, &lines.current, origins))
        });
        self.recordings.finish()
    }

    fn with_coverage(&mut self, work: impl FnOnce(&mut Collector, &Emulator, &LoadedLines, &Origins)) {
        if self.probes.counts {
            let make = || SourceMap::of(&self.sources, self.emulator.language(), self.dialect);
            let source_map = || self.source_map.get_or_init(make).clone();
            let origins = Origins { files: &*self.files, source_map: &source_map, symbols: &self.symbols };
            work(&mut self.coverage, &self.emulator, &self.lines, &origins);
        }
    }

    pub fn source_map(&self) -> &SourceMap {
        self.source_map.get_or_init(|| SourceMap::of(&self.sources, self.emulator.language(), self.dialect))
    }

    /// The line at which the program in memory started by itself when it was loaded.
    pub fn auto_start(&self) -> Option<u16> {
        let (language, in_memory) = (self.emulator.language(), self.emulator.basic().program().ok()?);
        let mut cursor = TapeCursor::first(self.emulator.tape().user_tape().clone());
        let on_tape = cursor.programs().into_iter().find_map(|(position, _)| {
            cursor.position = position;
            cursor.saved_program(language).ok().filter(|recorded| recorded.program == in_memory)
        });
        match on_tape {
            Some(recorded) => recorded.auto_start,
            None if self.lines.current.loads > 0 => None,
            None => {
                let parts = sources::parts(&self.sources, language, self.dialect);
                parts.into_iter().rev().find_map(|part| part.ok()?.auto_start)
            }
        }
    }

    /// Whether this line in memory is still the one from the loaded files.
    pub fn is_own_line(&self, line: u16) -> bool {
        self.lines.is_own(line, &self.emulator)
    }

    /// Whether the loaded files have a line of this number, in memory or not.
    pub fn was_given_line(&self, line: u16) -> bool {
        self.source_map().find(line).is_some()
    }

    /// Where a line of the program in memory comes from.
    pub fn origin(&self, line: u16) -> Option<SourceLine> {
        let in_memory = || {
            SourceMap::in_memory(
                self.lines.current.loads,
                &self.emulator.basic().program().unwrap_or_default(),
                self.emulator.language(),
            )
        };
        let given = self.source_map().find(line).filter(|_| self.is_own_line(line));
        given.or_else(|| in_memory().find(line).filter(|_| line < NO_LINE))
    }

    /// The number of the line of text, from 1, if this line of BASIC is from that listing.
    pub fn text_line(&self, line: u16, listing: &Path) -> Option<usize> {
        let is_in_listing = |origin: &SourceLine| origin.listing.path.as_deref() == Some(listing);
        self.origin(line).filter(is_in_listing).map(|origin| origin.number())
    }

    /// Each of BASIC's variables as `print variables` shows it: its name, and its value.
    pub fn variables(&self) -> Vec<(String, String)> {
        self.emulator
            .basic()
            .variables()
            .iter()
            .map(|stored| print::definition(&self.emulator, stored))
            .collect()
    }

    /// A line's source location and text, as a trace shows it.
    pub fn line_text(&self, line: u16) -> String {
        match self.origin(line) {
            Some(origin) => format!("{}: {}", origin.place(), origin.text()),
            None if line < NO_LINE => format!("line {line}"),
            None => "a direct command".into(),
        }
    }

    /// A description of the report, if BASIC has stopped with one.
    pub fn report_text(&self) -> Option<String> {
        Some(verdict::describe(self.emulator.basic().report()?, self.emulator.language()))
    }

    /// The report with its source line, unless BASIC is running or stopped with report 0.
    pub fn report_note(&self) -> Option<String> {
        let (report, text) =
            self.emulator.basic().report().filter(|report| report.code != '0').zip(self.report_text())?;
        let origin = report.line.and_then(|line| self.origin(line));
        Some(origin.map_or_else(|| format!("note: {text}"), |origin| origin.note(&text)))
    }
}

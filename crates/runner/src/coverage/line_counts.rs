//! Counting and timing the lines of BASIC as they run, for `--coverage`, `--profile` and `--trace`, and
//! formatting the LCOV, summary and profile reports.

use crate::files::{self, Files};
use crate::load::source_map::{SourceLine, SourceMap};
use basic::NO_LINE;
use emulator::{Activity, Emulator, Pause};
use media::model::Timing;
use media::time::TStates;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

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

#[derive(Clone, Copy, Default)]
pub struct Tally {
    starts: u64,
    time: TStates,
}

/// By line number.
type Tallies = BTreeMap<u16, Tally>;

/// The line counts and times of the program that is running.
#[derive(Clone, Default)]
pub struct Counter {
    tallies: Tallies,
    running: Option<(u16, TStates)>,
}

impl Counter {
    /// Adds the time since the last pause to the line that was running.
    pub fn add_time(&mut self, emulator: &Emulator) {
        if let Some((line, since)) = self.running {
            self.tallies.entry(line).or_default().time += emulator.now() - since;
        }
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

#[derive(Clone, Default)]
struct Row {
    starts: u64,
    time: Duration,
    place: String,
    text: String,
}

/// The line counts and times of any number of runs, by file and by line of text.
#[derive(Clone, Default)]
pub struct Counts(BTreeMap<(Option<PathBuf>, String), BTreeMap<usize, Row>>);

impl Counts {
    pub(crate) fn add(
        &mut self,
        files: &dyn Files,
        tallies: &Tallies,
        source_map: &SourceMap,
        timing: Timing,
    ) {
        for (index, listing) in source_map.0.iter().enumerate() {
            // One file may be reached by several paths.
            let path = listing.path.as_ref().map(|path| files.canonical(path));
            let name = path.as_deref().map_or_else(|| listing.name.clone(), |path| short_name(files, path));
            let rows = self.0.entry((path, name.clone())).or_default();
            for origin in listing.lines.keys().map(|&line| SourceLine { listing: listing.clone(), line }) {
                let replaced =
                    source_map.0[index + 1..].iter().any(|later| later.lines.contains_key(&origin.line));
                let tally = tallies.get(&origin.line).filter(|_| !replaced).copied().unwrap_or_default();
                let place =
                    if listing.path.is_some() { format!("{name}:{}", origin.number()) } else { name.clone() };
                let order = if listing.path.is_some() { origin.number() } else { origin.line.into() };
                let row =
                    rows.entry(order).or_insert_with(|| Row { place, text: origin.text(), ..Row::default() });
                row.starts += tally.starts;
                row.time += timing.duration(tally.time);
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (file, rows) in other.0 {
            let own = self.0.entry(file).or_default();
            for (number, row) in rows {
                let (starts, time) = own.get(&number).map(|own| (own.starts, own.time)).unwrap_or_default();
                own.insert(number, Row { starts: starts + row.starts, time: time + row.time, ..row });
            }
        }
    }

    fn listings(&self) -> impl Iterator<Item = (&Path, &str, &BTreeMap<usize, Row>)> {
        self.0.iter().filter_map(|((path, name), rows)| Some((path.as_deref()?, name.as_str(), rows)))
    }

    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (path, _, rows) in self.listings() {
            let lines: String =
                rows.iter().map(|(number, row)| format!("DA:{number},{}\n", row.starts)).collect();
            let (found, hit) = (rows.len(), rows.values().filter(|row| row.starts > 0).count());
            // Windows starts a canonical path with a prefix that lcov's readers do not understand.
            let name = files::name(path).replace(r"\\?\UNC", r"\").replace(r"\\?\", "");
            let _ = write!(text, "TN:\nSF:{name}\n{lines}LF:{found}\nLH:{hit}\nend_of_record\n");
        }
        text
    }

    /// For each listing, how many of its lines ran, and which lines of the file did not.
    pub fn summary(&self) -> String {
        let share = |hit: usize, all: usize| {
            format!("{:5.1}% {:>9}", 100.0 * hit as f64 / all as f64, format!("{hit}/{all}"))
        };
        let (mut text, mut total_hit, mut total) = (String::from("Coverage\n"), 0, 0);
        for (_, name, rows) in self.listings() {
            let missed: Vec<String> = rows
                .iter()
                .filter(|(_, row)| row.starts == 0)
                .map(|(number, _)| number.to_string())
                .collect();
            let tail = match missed.len() {
                0 => String::new(),
                1..=12 => format!("  not run: {}", missed.join(", ")),
                _ => format!("  not run: {}, ...", missed[..12].join(", ")),
            };
            let _ = writeln!(text, "{}  {name}{tail}", share(rows.len() - missed.len(), rows.len()));
            (total_hit, total) = (total_hit + rows.len() - missed.len(), total + rows.len());
        }
        match total {
            0 => "Coverage: no listing was loaded\n".into(),
            _ => format!("{text}{}  total\n", share(total_hit, total)),
        }
    }

    /// The lines that ran, in the order of the listings.
    pub fn profile(&self) -> String {
        let rows =
            || self.0.values().flat_map(BTreeMap::values).filter(|row| row.starts > 0 || !row.time.is_zero());
        let total = rows().map(|row| row.time).sum::<Duration>().as_secs_f64().max(f64::MIN_POSITIVE);
        let width = rows().map(|row| row.place.chars().count()).max().unwrap_or_default();
        let mut text = format!("{:>10} {:>6} {:>9}  {:width$}  line\n", "seconds", "share", "count", "place");
        for Row { starts, time, place, text: source } in rows() {
            let seconds = time.as_secs_f64();
            let _ = writeln!(
                text,
                "{seconds:10.3} {:5.1}% {starts:9}  {place:width$}  {source}",
                100.0 * seconds / total
            );
        }
        text
    }
}

/// Relative to the current folder, if the file is under it.
fn short_name(files: &dyn Files, path: &Path) -> String {
    let current = files.canonical(Path::new("."));
    files::name(path.strip_prefix(current).unwrap_or(path))
}

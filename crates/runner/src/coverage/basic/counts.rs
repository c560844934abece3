//! [`BasicCounts`]: the counts and times of BASIC over any number of runs, by file and by line of text.

use super::ifs::IfFinder;
use super::line_counter::Tallies;
use crate::coverage::report::LineProfile;
use crate::coverage::{FileCoverage, IfCoverage, LineCoverage, identify};
use crate::files::Files;
use crate::load::source_map::{Listing, SourceLine, SourceMap};
use media::model::Timing;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
struct Row {
    origin: SourceLine,
    /// The numbers of the statements that are IFs.
    ifs: Vec<u8>,
}

/// What there is to count in a listing. The runs of one listing share it.
#[derive(Clone)]
pub struct Outline {
    listing: Arc<Listing>,
    /// None for BASIC that came from anything but a text file.
    path: Option<PathBuf>,
    name: String,
    /// By [`row_number`].
    rows: BTreeMap<usize, Row>,
}

/// The line of the text, or else BASIC's own number, which stays as a program in memory is edited.
fn row_number(listing: &Listing, line: u16) -> usize {
    if listing.path.is_some() { listing.lines[&line].0 } else { line.into() }
}

impl Outline {
    pub fn all(source_map: &SourceMap, files: &dyn Files) -> Vec<Arc<Self>> {
        source_map.0.iter().map(|listing| Arc::new(Self::new(listing, files))).collect()
    }

    fn new(listing: &Arc<Listing>, files: &dyn Files) -> Self {
        let (path, name) = listing.path.as_ref().map(|path| identify(files, path)).unzip();
        let finder = IfFinder::new(listing.language);
        let lines = listing.program.lines.iter().filter(|line| listing.lines.contains_key(&line.number));
        let rows = lines.map(|line| {
            let origin = SourceLine { listing: listing.clone(), line: line.number };
            let ifs = finder.find(&line.body).iter().map(|found| found.statement).collect();
            (row_number(listing, line.number), Row { origin, ifs })
        });
        let name = name.unwrap_or_else(|| listing.name.clone());
        Self { listing: listing.clone(), path, name, rows: rows.collect() }
    }
}

#[derive(Clone, Default)]
struct Count {
    starts: u64,
    time: Duration,
    /// For each of the row's IFs.
    ifs: Vec<IfCoverage>,
}

#[derive(Clone)]
struct ListingCounts {
    outline: Arc<Outline>,
    /// Only the rows that ran.
    counts: BTreeMap<usize, Count>,
}

impl ListingCounts {
    fn add(&mut self, number: usize, count: Count) {
        let own = self.counts.entry(number).or_default();
        own.starts += count.starts;
        own.time += count.time;
        own.ifs.resize(own.ifs.len().max(count.ifs.len()), IfCoverage::default());
        for (own, other) in own.ifs.iter_mut().zip(count.ifs) {
            own.times_true += other.times_true;
            own.times_false += other.times_false;
        }
    }
}

#[derive(Clone, Default)]
pub struct BasicCounts(BTreeMap<(Option<PathBuf>, String), ListingCounts>);

impl BasicCounts {
    /// `outlines` are in the order of merging, so a line belongs to the last that has it.
    pub fn add(&mut self, outlines: &[Arc<Outline>], mut tallies: Tallies, timing: Timing) {
        for outline in outlines.iter().rev() {
            let own = self.counts_of(outline);
            for (line, tally) in tallies.extract_if(.., |line, _| outline.listing.lines.contains_key(line)) {
                let number = row_number(&outline.listing, line);
                let statements = outline.rows.get(&number).into_iter().flat_map(|row| &row.ifs);
                let ifs = statements.map(|at| tally.ways.get(at).copied().unwrap_or_default()).collect();
                own.add(number, Count { starts: tally.starts, time: timing.duration(tally.time), ifs });
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        for listing in other.0.into_values() {
            let own = self.counts_of(&listing.outline);
            listing.counts.into_iter().for_each(|(number, count)| own.add(number, count));
        }
    }

    /// Two programs in memory may go by one name, and then the rows are those of both.
    fn counts_of(&mut self, outline: &Arc<Outline>) -> &mut ListingCounts {
        let new = || ListingCounts { outline: outline.clone(), counts: BTreeMap::new() };
        let own = self.0.entry((outline.path.clone(), outline.name.clone())).or_insert_with(new);
        if !Arc::ptr_eq(&own.outline, outline) {
            let earlier = std::mem::replace(&mut own.outline, outline.clone());
            for (&number, row) in earlier.rows.iter().filter(|(at, _)| !outline.rows.contains_key(at)) {
                Arc::make_mut(&mut own.outline).rows.insert(number, row.clone());
            }
        }
        own
    }

    /// The listings that are text files.
    pub fn files(&self) -> impl Iterator<Item = FileCoverage> {
        self.0.values().filter_map(|ListingCounts { outline, counts }| {
            let line = |(&number, row): (&usize, &Row)| {
                let Count { starts, mut ifs, .. } = counts.get(&number).cloned().unwrap_or_default();
                ifs.resize(row.ifs.len(), IfCoverage::default());
                (number, LineCoverage { count: starts, ifs })
            };
            Some(FileCoverage {
                path: outline.path.clone()?,
                name: outline.name.clone(),
                text: Some(outline.listing.text.clone()),
                lines: outline.rows.iter().map(line).collect(),
                routines: Vec::new(),
            })
        })
    }

    /// The lines that ran, in the order of the listings.
    pub fn profile(&self) -> Vec<LineProfile> {
        let mut lines = Vec::new();
        for ListingCounts { outline, counts } in self.0.values() {
            for (number, count) in counts.iter().filter(|(_, it)| it.starts > 0 || !it.time.is_zero()) {
                let name = &outline.name;
                let place = if outline.path.is_some() { format!("{name}:{number}") } else { name.clone() };
                let text = outline.rows.get(number).map(|row| row.origin.text()).unwrap_or_default();
                lines.push(LineProfile { starts: count.starts, time: count.time, place, text });
            }
        }
        lines
    }
}

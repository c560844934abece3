//! The results of coverage and of the profile as plain values, and the formats that they are written in.

mod html;
mod lcov;
mod profile;
mod summary;

pub(super) use html::html;
pub(super) use lcov::lcov;
pub(super) use profile::profile;
pub(super) use summary::summary;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// A listing, an assembly source, or a symbol file whose routines have no source lines.
#[derive(Clone, Debug)]
pub struct FileCoverage {
    pub path: PathBuf,
    /// From the current folder, and safe to print.
    pub name: String,
    /// None for a symbol file, and for a source that cannot be read.
    pub text: Option<String>,
    /// The lines that can run, by their numbers in the file.
    pub lines: BTreeMap<usize, LineCoverage>,
    pub routines: Vec<RoutineCoverage>,
}

#[derive(Clone, Debug, Default)]
pub struct LineCoverage {
    pub count: u64,
    /// From left to right.
    pub ifs: Vec<IfCoverage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IfCoverage {
    pub times_true: u64,
    pub times_false: u64,
}

#[derive(Clone, Debug)]
pub struct RoutineCoverage {
    pub name: String,
    pub address: u16,
    /// Of its first instruction.
    pub line: Option<usize>,
    pub calls: u64,
    /// It may have run with no call, if it was entered in the middle.
    pub has_run: bool,
}

#[derive(Clone, Debug, Default)]
pub struct RoutineProfile {
    pub name: String,
    pub calls: u64,
    /// The T-states of its own instructions.
    pub own: u64,
    /// The T-states from its start to its return.
    pub inclusive: u64,
    /// With the number of calls from each, the most first.
    pub callers: Vec<(String, u64)>,
}

pub struct LineProfile {
    pub starts: u64,
    pub time: Duration,
    pub place: String,
    pub text: String,
}

/// How many of some things ran.
#[derive(Clone, Copy, Default)]
struct Share {
    hit: usize,
    all: usize,
}

impl Share {
    fn of(have_run: impl Iterator<Item = bool>) -> Self {
        have_run.map(|has_run| Self { hit: has_run.into(), all: 1 }).sum()
    }

    /// To one decimal place. It is 100 only if nothing was missed.
    fn percent(self) -> String {
        let most = if self.hit < self.all { 99.9 } else { 100.0 };
        format!("{:.1}%", (100.0 * self.hit as f64 / self.all as f64).min(most))
    }
}

impl std::iter::Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::default(), |sum, one| Self { hit: sum.hit + one.hit, all: sum.all + one.all })
    }
}

impl FileCoverage {
    fn line_share(&self) -> Share {
        Share::of(self.lines.values().map(|line| line.count > 0))
    }

    fn branch_share(&self) -> Share {
        let ifs = self.lines.values().flat_map(|line| &line.ifs);
        Share::of(ifs.flat_map(|ways| [ways.times_true > 0, ways.times_false > 0]))
    }

    fn routine_share(&self) -> Share {
        Share::of(self.routines.iter().map(|routine| routine.has_run))
    }
}

impl IfCoverage {
    /// The way that it never went, if it went only the other.
    fn missed_way(self) -> Option<bool> {
        ((self.times_true == 0) != (self.times_false == 0)).then_some(self.times_true == 0)
    }
}

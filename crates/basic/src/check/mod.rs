//! Finds a program's mistakes, and warns of its likely slips. `docs/checking.md` has the rules.
//!
//! A warning is given only where the text alone shows it to be true. So a computed jump may reach any line,
//! and a program that merges more of itself may have any line or variable.

pub(crate) mod comments;
mod lines;
mod names;
mod reach;
mod rom_slips;

use std::collections::HashMap;

use super::Language;
use super::diagnostic::Diagnostic;
use super::finding::{Finding, Severity};
use super::merge::Merge;
use super::notation::Dialect;
use super::scan::{Reading, Scan, ScannedLine};
use super::statement::{Jump, Statement};
use comments::Comments;

/// The codes of the warnings that can be silenced.
pub const WARNINGS: [&str; 7] = [
    "missing-line",
    "missing-data",
    "missing-function",
    "unset-variable",
    "next-without-for",
    "unreachable",
    "rom-slip",
];

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dialect: Option<Dialect>,
    pub room: Option<Room>,
    /// Those that were saved with the program, as the machine keeps them.
    pub variables: Vec<u8>,
    pub has_unknown_variables: bool,
}

/// The memory that a machine has for a program and its variables.
#[derive(Clone, Debug)]
pub struct Room {
    pub bytes: usize,
    pub machine: String,
}

/// The lines of all the listings, merged. Each line and statement comes with the index of its listing.
struct Whole<'a> {
    lines: Vec<(usize, &'a ScannedLine)>,
    statements: Vec<(usize, Statement<'a>)>,
    /// For each line and for the end, the index of its first statement.
    first_statements: Vec<usize>,
    auto_start: Option<(usize, Jump)>,
}

/// Warnings, each with the index of its listing.
type Warnings = Vec<(usize, Finding)>;

impl<'a> Whole<'a> {
    fn of(scans: &'a [Scan<'a>]) -> Self {
        let all = || {
            scans.iter().enumerate().flat_map(|(file, scan)| scan.lines.iter().map(move |line| (file, line)))
        };
        let owners: HashMap<u16, usize> = all().map(|(file, line)| (line.number, file)).collect();
        let mut lines: Vec<_> = all().filter(|(file, line)| owners[&line.number] == *file).collect();
        if scans.len() > 1 {
            lines.sort_by_key(|(_, line)| line.number);
        }
        let (mut statements, mut first_statements) = (Vec::new(), vec![0]);
        for &(file, line) in &lines {
            statements.extend(scans[file].statements(line).map(|statement| (file, statement)));
            first_statements.push(statements.len());
        }
        let auto_start =
            scans.iter().enumerate().rev().find_map(|(file, scan)| Some((file, scan.auto_start()?)));
        Self { lines, statements, first_statements, auto_start }
    }

    /// The index of the line that a jump to this number comes to, or of the end.
    fn landing(&self, number: u16) -> usize {
        self.lines.partition_point(|(_, line)| line.number < number)
    }

    fn has(&self, keyword: &str) -> bool {
        self.statements.iter().any(|(_, statement)| statement.keyword() == keyword)
    }

    fn has_unread_lines(&self) -> bool {
        self.lines.iter().any(|(_, line)| line.reading == Reading::Unread)
    }

    /// Those that warnings may be given for.
    fn checked_statements(&self) -> impl Iterator<Item = &(usize, Statement<'a>)> {
        self.statements.iter().filter(|(_, it)| it.line.reading == Reading::Checked && !it.is_for_add_on())
    }
}

/// The findings of each listing in the order of its text. The listings are merged into one program.
pub fn check(texts: &[&str], language: Language, options: &Options) -> Vec<Vec<Finding>> {
    let mut merge = Merge::default();
    let placed: Vec<_> = texts.iter().map(|text| merge.place(text, options.dialect)).collect();
    let scans: Vec<Scan> = placed.into_iter().map(|placed| merge.scan(placed, language)).collect();
    let comments: Vec<Comments> = scans.iter().map(Comments::read).collect();
    let whole = Whole::of(&scans);
    let variables = scans.iter().fold(options.variables.clone(), |all, scan| {
        crate::variables::merge(&all, &scan.variables, language)
    });

    let mut warnings = rom_slips::warnings(&whole);
    let is_part = matches!(&comments[..], [Comments { part: Some(_), .. }]);
    let is_cut_short = scans.iter().any(|scan| scan.lines.len() < scan.source.lines.len());
    let is_in_order = whole.lines.is_sorted_by_key(|(_, line)| line.number);
    if !is_part && !is_cut_short && !whole.has("MERGE") {
        if is_in_order {
            warnings.extend(lines::warnings(&whole));
            warnings.extend(reach::warnings(&whole));
        }
        if !whole.has_unread_lines() {
            let saved = crate::variables::parse(&variables, language);
            warnings.extend(names::warnings(&whole, (!options.has_unknown_variables).then_some(&saved)));
        }
    }
    warnings.retain(|(file, warning)| !comments[*file].allows(warning));
    let room = options.room.as_ref().filter(|_| !is_cut_short);
    warnings.extend(room.and_then(|room| too_big(&whole, variables.len(), room)));

    let of_listing = |(scan, comments): (&Scan, Comments)| -> Vec<Finding> {
        let notes =
            scan.source.notes.iter().map(|note| Finding::new(Severity::Note, "reading", note.clone()));
        scan.mistakes.iter().cloned().chain(notes).chain(comments.faults).collect()
    };
    let mut findings: Vec<Vec<Finding>> = scans.iter().zip(comments).map(of_listing).collect();
    warnings.into_iter().for_each(|(file, warning)| findings[file].push(warning));
    findings.iter_mut().for_each(|findings| findings.sort_by_key(|finding| finding.span.start));
    findings
}

/// At the first line that does not fit.
fn too_big(whole: &Whole, variables: usize, room: &Room) -> Option<(usize, Finding)> {
    let mut size = variables;
    let &(file, line) = whole.lines.iter().find(|(_, line)| {
        size += line.stored.size();
        size > room.bytes
    })?;
    let total = variables + whole.lines.iter().map(|(_, line)| line.stored.size()).sum::<usize>();
    let Room { bytes, machine } = room;
    let message = format!(
        "with this line the program is too big: it takes {total} bytes, and the {machine} has room for {bytes}"
    );
    Some((file, Finding::new(Severity::Mistake, "too-big", Diagnostic::new(message, line.digits.clone()))))
}

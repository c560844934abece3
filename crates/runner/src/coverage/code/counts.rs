//! [`CodeCounts`]: the counts and times of machine code over any number of runs.
//!
//! They are kept by index for each set of symbols, which makes a merge cheap. Names are put to them at the end.

use super::code_map::{CodeMap, Routine};
use super::code_or_data::find_code;
use super::tallies::{Caller, Tallies};
use crate::coverage::{FileCoverage, RoutineCoverage, RoutineProfile, identify};
use crate::files::{self, Files};
use emulator::Emulator;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A program as its symbols describe it. The cases of a script share it.
pub struct Subject {
    pub map: CodeMap,
    /// The sources and the symbol files, with no counts, by the paths that the symbols give.
    files: OnceLock<BTreeMap<PathBuf, FileCoverage>>,
    /// Which labels seem to be on code: before any has run, when it may not be in memory yet, and after.
    is_code: [OnceLock<Vec<bool>>; 2],
}

impl Subject {
    pub fn new(map: CodeMap) -> Self {
        Self { map, files: OnceLock::new(), is_code: Default::default() }
    }

    fn read_files(&self, files: &dyn Files) -> BTreeMap<PathBuf, FileCoverage> {
        let sources: BTreeSet<&PathBuf> = self.map.instructions.iter().map(|line| &line.path).collect();
        let symbol_files: BTreeSet<&PathBuf> = self.map.labels.iter().map(|it| &it.symbol_file).collect();
        let file = |&given: &&PathBuf| {
            let (path, name) = identify(files, given);
            let is_source = sources.contains(given) && files.is_file(given);
            let text = is_source.then(|| files.read(given).ok()).flatten().map(|it| files::decode(&it));
            (given.clone(), FileCoverage { path, name, text, lines: BTreeMap::new(), routines: Vec::new() })
        };
        sources.union(&symbol_files).map(file).collect()
    }

    fn file(&self, path: &Path) -> &FileCoverage {
        &self.files.get().expect("they are read before anything is counted")[path]
    }
}

#[derive(Clone)]
struct SubjectCounts {
    subject: Arc<Subject>,
    tallies: Tallies,
    is_code: Vec<bool>,
}

#[derive(Clone, Default)]
pub struct CodeCounts(Vec<SubjectCounts>);

impl CodeCounts {
    pub fn add(&mut self, subject: Arc<Subject>, tallies: Tallies, emulator: &Emulator, files: &dyn Files) {
        subject.files.get_or_init(|| subject.read_files(files));
        let has_run = tallies.routines.keys().any(|routine| routine.label().is_some());
        let is_code = subject.is_code[usize::from(has_run)].get_or_init(|| find_code(&subject.map, emulator));
        self.merge(Self(vec![SubjectCounts { is_code: is_code.clone(), subject, tallies }]));
    }

    pub fn merge(&mut self, other: Self) {
        for new in other.0 {
            let is_same = |own: &&mut SubjectCounts| {
                let (one, other) = (&own.subject.map, &new.subject.map);
                std::ptr::eq(one, other)
                    || one.labels == other.labels && one.instructions == other.instructions
            };
            match self.0.iter_mut().find(is_same) {
                Some(own) => {
                    own.tallies.merge(new.tallies);
                    own.is_code.iter_mut().zip(new.is_code).for_each(|(own, is_code)| *own |= is_code);
                    // More of the same are likely to follow, and will then match at once.
                    own.subject = new.subject;
                }
                None => self.0.push(new),
            }
        }
    }

    /// A routine is listed under its source if it has one, and else under its symbol file.
    pub fn files(&self) -> Vec<FileCoverage> {
        let mut files: BTreeMap<&Path, FileCoverage> = BTreeMap::new();
        let mut instructions: BTreeMap<(&Path, usize, u16, Option<u8>), u64> = BTreeMap::new();
        let mut routines: BTreeMap<(&Path, &str), RoutineCoverage> = BTreeMap::new();
        for SubjectCounts { subject, tallies, is_code } in &self.0 {
            let map = &subject.map;
            let mut path_of = |given: &Path| {
                let file = subject.file(given);
                files.entry(&file.path).or_insert_with(|| file.clone());
                &*file.path
            };
            for (index, line) in map.instructions.iter().enumerate() {
                *instructions
                    .entry((path_of(&line.path), line.line, line.address, line.bank))
                    .or_default() += tallies.instructions.get(index).copied().unwrap_or_default();
            }
            for ((index, label), &is_code) in (0..).zip(&map.labels).zip(is_code) {
                let tally = tallies.routines.get(&Routine::Named(index));
                // What runs some way past a label of data, such as an interrupt's jump, does not make it code.
                let mut later =
                    tallies.routines.range(Routine::After(index, 0)..=Routine::After(index, u16::MAX));
                let has_run = tally.is_some_and(|tally| tally.own > 0) || is_code && later.next().is_some();
                if !is_code && !has_run || is_library(&label.name) {
                    continue;
                }
                let source = map.first_instruction(label).map(|index| &map.instructions[index]);
                let path = path_of(source.map_or(&label.symbol_file, |source| &source.path));
                let routine = routines.entry((path, &label.name)).or_insert_with(|| RoutineCoverage {
                    name: label.name.clone(),
                    address: label.address,
                    line: source.map(|source| source.line),
                    calls: 0,
                    has_run,
                });
                routine.calls += tally.map_or(0, |tally| tally.callers.values().sum());
                routine.has_run |= has_run;
            }
        }
        // A line with several instructions, such as a macro's, has the count of the one that ran most.
        for ((path, number, ..), count) in instructions {
            let line = files.get_mut(path).map(|file| file.lines.entry(number).or_default());
            line.into_iter().for_each(|line| line.count = line.count.max(count));
        }
        for ((path, _), routine) in routines {
            files.entry(path).and_modify(|file| file.routines.push(routine));
        }
        files.values_mut().for_each(|file| file.routines.sort_by_key(|it| (it.line, it.address)));
        files.into_values().collect()
    }

    pub fn profile(&self) -> Vec<RoutineProfile> {
        // Two programs may each have a routine of some name.
        let mut rows: BTreeMap<(String, Option<&FileName>), (RoutineProfile, Callers)> = BTreeMap::new();
        for SubjectCounts { subject, tallies, .. } in &self.0 {
            let map = &subject.map;
            for (&routine, tally) in tallies.routines.iter().filter(|(_, tally)| tally.inclusive > 0) {
                let file = routine.label().map(|index| &subject.file(&map.labels[index].symbol_file).name);
                let (row, callers) = rows.entry((map.name(routine), file)).or_default();
                row.own += tally.own;
                row.inclusive += tally.inclusive;
                for (&caller, count) in &tally.callers {
                    row.calls += count;
                    *callers.entry(caller_name(map, caller)).or_default() += count;
                }
            }
        }
        let names: Vec<String> = rows.keys().map(|(name, _)| name.clone()).collect();
        let mut profile = Vec::new();
        for (index, ((name, file), (row, callers))) in rows.into_iter().enumerate() {
            let is_shared = names.get(index + 1) == Some(&name) || names[..index].last() == Some(&name);
            let name = file.filter(|_| is_shared).map_or(name.clone(), |file| format!("{name} ({file})"));
            let mut callers: Vec<(String, u64)> = callers.into_iter().collect();
            callers.sort_by_key(|&(_, count)| Reverse(count));
            profile.push(RoutineProfile { name, callers, ..row });
        }
        profile.sort_by_key(|row| Reverse(row.own));
        profile
    }
}

type FileName = String;
type Callers = BTreeMap<String, u64>;

/// Boriel's compiler adds its run-time routines to every program, and tests are not meant to cover them.
fn is_library(name: &str) -> bool {
    name.starts_with(".core.") && name != ".core.__MAIN_PROGRAM__"
}

fn caller_name(map: &CodeMap, caller: Caller) -> String {
    match caller {
        Caller::Step => "(script)".into(),
        Caller::Call(routine) => map.name(routine),
        Caller::Jump(routine) => format!("{} (jump)", map.name(routine)),
        Caller::Interrupt => "(interrupt)".into(),
    }
}

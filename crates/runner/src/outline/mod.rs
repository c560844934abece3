//! [`Outline`]: a script as its set-up and its cases, with the files that it includes. `docs/cases.md`
//! describes them.
//!
//! It holds only spans of the text. A case is filled in and parsed once to find its mistakes, and again when
//! it runs, so that a long table takes little memory.

mod case;
mod for_clause;
mod mistakes;
mod place;
mod reader;
mod row;
mod table;

pub use mistakes::{mistakes, with_other_mistakes};
pub use place::{Place, StepFile};
pub use reader::Reader;
pub use row::Row;

use crate::script::{self, Scanner, Step};
use basic::diagnostic::RenderedDiagnostic;
use case::Case;
use reader::Parts;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::path::PathBuf;

const MOST_CASES: usize = 100_000;
/// Of all the cases together, with their values and their includes.
const MOST_STEP_BYTES: usize = 128 << 20;

/// The steps of the set-up, or of one case.
#[derive(Default)]
pub struct Steps {
    pub list: Vec<(Step, Place)>,
    pub row: Row,
    bytes: usize,
}

#[derive(Default)]
pub struct Outline {
    parts: Parts,
    /// For each written case, the number of tests up to its end.
    ends: Vec<usize>,
    /// The statements of each included file whose name depends on a row.
    included_by_rows: HashMap<PathBuf, Vec<Place>>,
}

impl Outline {
    /// Finds every mistake that can be found without a machine. `visit` is given the set-up, and then each case.
    pub fn read(
        reader: &mut Reader,
        file: StepFile,
        mut visit: impl FnMut(Option<usize>, Steps),
    ) -> Result<Self, RenderedDiagnostic> {
        let mut outline = Self::default();
        reader.read(file, &mut outline.parts)?;
        visit(None, outline.steps(None)?);
        if reader.has_passed_over_includes() {
            // They may hold the rows or the steps that a case lacks.
            return Ok(outline);
        }
        outline.count_cases()?;
        let (mut names, mut bytes) = (HashMap::new(), 0);
        for index in 0..outline.case_count() {
            outline.include_for_row(reader, index)?;
            let (steps, (case, _)) = (outline.steps(Some(index))?, outline.find(index));
            let name = case.name_for(&steps.row)?;
            bytes += steps.bytes + name.len();
            if steps.list.is_empty() {
                let advice = if reader.has_files() { "" } else { ", and only `zxtower test` runs cases" };
                return Err(case.name.mistake_in(&steps.row, &format!("this case has no steps{advice}")));
            } else if bytes > MOST_STEP_BYTES {
                return Err(too_long(case));
            }
            // Only a hash is kept of each name.
            if let Some(other) = names.insert(names.hasher().hash_one(&name), index)
                && outline.case_name(other)? == name
            {
                let (other, _) = outline.find(other);
                let message = if std::ptr::eq(case, other) {
                    format!("two rows make a case called \"{name}\": put more of their values in its name")
                } else {
                    format!("there is already a case called \"{name}\", at {}", other.name.line())
                };
                return Err(case.name.mistake_in(&steps.row, &message));
            }
            visit(Some(index), steps);
        }
        Ok(outline)
    }

    fn count_cases(&mut self) -> Result<(), RenderedDiagnostic> {
        let mut bytes = 0_usize;
        for case in &self.parts.cases {
            if let Some(table) = case.table.as_ref().filter(|table| table.rows.is_empty()) {
                return Err(table.header.mistake("this table has no rows: the first only names the columns"));
            }
            let end = self.case_count().saturating_add(case.count());
            if end > MOST_CASES {
                return Err(case.name.mistake(&format!("a script may have at most {MOST_CASES} cases")));
            }
            let length: usize = case.statements.iter().map(|statement| statement.span.len()).sum();
            bytes = bytes.saturating_add(length.saturating_mul(case.count()));
            if bytes > MOST_STEP_BYTES {
                return Err(too_long(case));
            }
            self.ends.push(end);
        }
        Ok(())
    }

    fn include_for_row(&mut self, reader: &mut Reader, index: usize) -> Result<(), RenderedDiagnostic> {
        let (case, row) = self.find(index);
        let includes: Vec<Place> =
            case.statements.iter().filter(|place| reader::starts_with(place, "include")).cloned().collect();
        let row = if includes.is_empty() { return Ok(()) } else { case.row(row)? };
        for place in includes {
            if let Entry::Vacant(entry) = self.included_by_rows.entry(included_path(&place, &row)?) {
                let mut parts = Parts::default();
                reader.include(&place, entry.key(), &mut parts)?;
                if let Some(case) = parts.cases.first() {
                    return Err(case.name.mistake_in(&row, "a file that a row chooses cannot have cases"));
                }
                entry.insert(parts.set_up);
            }
        }
        Ok(())
    }

    /// With each row counted as a case.
    pub fn case_count(&self) -> usize {
        self.ends.last().copied().unwrap_or_default()
    }

    pub fn first_case(&self) -> Option<&Place> {
        self.parts.cases.first().map(|case| &case.name)
    }

    pub fn is_empty(&self) -> bool {
        self.parts.set_up.is_empty() && self.parts.cases.is_empty()
    }

    pub fn case_name(&self, index: usize) -> Result<String, RenderedDiagnostic> {
        let (case, row) = self.find(index);
        case.name_for(&case.row(row)?)
    }

    /// The steps of a case, or with None those of the set-up.
    pub fn steps(&self, case: Option<usize>) -> Result<Steps, RenderedDiagnostic> {
        let mut steps = Steps::default();
        let Some((case, row)) = case.map(|index| self.find(index)) else {
            for place in &self.parts.set_up {
                steps.add(place.text(), |span| place.part(span))?;
            }
            return Ok(steps);
        };
        steps.row = case.row(row)?;
        // A value takes time to copy even if no step uses it.
        steps.bytes = steps.row.values.iter().map(|(name, value)| name.len() + value.len()).sum();
        for place in &case.statements {
            let statements = if reader::starts_with(place, "include") {
                self.included_by_rows[&included_path(place, &steps.row)?].as_slice()
            } else {
                std::slice::from_ref(place)
            };
            for place in statements {
                let filled = steps.row.fill(place)?;
                steps.add(&filled.text, |span| place.part(filled.original(span)))?;
                if steps.bytes > MOST_STEP_BYTES {
                    return Err(too_long(case));
                }
            }
        }
        Ok(steps)
    }

    /// The written case that makes this one, and which of its rows does.
    fn find(&self, index: usize) -> (&Case, usize) {
        let written = self.ends.partition_point(|&end| end <= index);
        (&self.parts.cases[written], index - written.checked_sub(1).map_or(0, |earlier| self.ends[earlier]))
    }
}

impl Steps {
    /// `locate` gives the place of a span of `text`.
    fn add(
        &mut self,
        text: &str,
        locate: impl Fn(std::ops::Range<usize>) -> Place,
    ) -> Result<(), RenderedDiagnostic> {
        let parsed =
            script::parse(text).map_err(|error| locate(error.span).mistake_in(&self.row, &error.message))?;
        self.list.extend(parsed.into_iter().map(|(step, span)| (step, locate(span))));
        self.bytes += text.len();
        Ok(())
    }
}

/// Whether the text is a script. No other file is read.
pub fn is_script(text: &str) -> bool {
    let (mut reader, mut parts) = (Reader::new(None, None), Parts::default());
    let is_step = |place: &Place| script::parse(place.text()).is_ok();
    reader.read(StepFile { text: text.into(), ..StepFile::default() }, &mut parts).is_ok()
        && parts.set_up.iter().all(is_step)
        && (!parts.set_up.is_empty() || !parts.cases.is_empty() || reader.has_passed_over_includes())
}

fn included_path(place: &Place, row: &Row) -> Result<PathBuf, RenderedDiagnostic> {
    let name = Scanner::new(&row.fill(place)?.text).whole(reader::included_name);
    Ok(place.folder().join(name.map_err(|error| place.mistake_in(row, &error.message))?))
}

fn too_long(case: &Case) -> RenderedDiagnostic {
    case.name.mistake(&format!("the steps of all the cases come to more than {} MiB", MOST_STEP_BYTES >> 20))
}

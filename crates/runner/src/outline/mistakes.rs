//! All the mistakes of a script, where reading it stops at the first.
//!
//! Each statement is parsed on its own, and that of a case with the first row. What depends on another row,
//! or on the cases together, is found only by reading the script, so one such mistake is given at a time.

use super::reader::{Parts, has_placeholder, starts_with};
use super::{Outline, Place, Reader, Row, StepFile, Steps};
use crate::files::{self, Files};
use basic::diagnostic::{Diagnostic, MOST_SHOWN, RenderedDiagnostic};
use std::path::Path;

pub fn mistakes(files: &dyn Files, path: &Path, file: StepFile) -> Vec<RenderedDiagnostic> {
    let mut reader = Reader::new(Some(files), Some(path));
    // A file that is made to be included may use the values of the case that includes it.
    if files::extension(path) == "zxi" {
        return in_statements(&reader, file, true);
    }
    match Outline::read(&mut reader, file.clone(), |_, _| {}) {
        Ok(outline) if outline.is_empty() => {
            let mistake = Diagnostic::new("the script is empty: it has no steps", 0..0);
            vec![RenderedDiagnostic::new(&mistake, &file.name, &file.text)]
        }
        Ok(_) => Vec::new(),
        Err(first) => starting_with(first, &reader, file).collect(),
    }
}

/// `first` is the mistake at which `reader` stopped.
pub fn with_other_mistakes(first: RenderedDiagnostic, reader: &Reader, file: StepFile) -> RenderedDiagnostic {
    starting_with(first, reader, file).reduce(RenderedDiagnostic::followed_by).expect("there is the first")
}

fn starting_with(
    first: RenderedDiagnostic,
    reader: &Reader,
    file: StepFile,
) -> impl Iterator<Item = RenderedDiagnostic> {
    let mut all = in_statements(reader, file, false);
    all.insert(0, first);
    let mut places = std::collections::HashSet::new();
    all.retain(|mistake| places.insert((mistake.file_name.clone(), mistake.diagnostic.span.start)));
    all.sort_by_key(|mistake| {
        mistake.included_at.as_ref().map_or(mistake.diagnostic.span.start, |it| it.0.start)
    });
    all.into_iter()
}

fn in_statements(reader: &Reader, file: StepFile, is_included: bool) -> Vec<RenderedDiagnostic> {
    let (mut reader, mut parts) = (reader.restarted(), Parts::default());
    // It fails only when it has as many mistakes as can be shown.
    drop(reader.read(file, &mut parts));
    let mut mistakes = reader.mistakes.take().unwrap_or_default();
    let set_up = parts.set_up.iter().filter(|place| !(is_included && has_placeholder(place.text())));
    let set_up = set_up.filter_map(|place| Steps::default().add(place.text(), |span| place.part(span)).err());
    let cases = parts.cases.iter().flat_map(|case| {
        let row = (!case.is_faulty && case.count() > 0).then(|| case.row(0).ok()).flatten();
        let steps = case.statements.iter().filter(|place| !starts_with(place, "include"));
        steps.filter_map(move |place| match &row {
            None if has_placeholder(place.text()) => None,
            None => parse(place, &Row::default()).err(),
            Some(row) => parse(place, row).err(),
        })
    });
    let room = MOST_SHOWN - mistakes.len();
    mistakes.extend(set_up.chain(cases).take(room));
    mistakes
}

fn parse(place: &Place, row: &Row) -> Result<(), RenderedDiagnostic> {
    let filled = row.fill(place)?;
    let parsed = crate::script::parse(&filled.text);
    parsed.map(drop).map_err(|error| place.part(filled.original(error.span)).mistake_in(row, &error.message))
}

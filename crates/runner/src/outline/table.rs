//! [`Table`]: the rows of `| a | b |` over which a case is repeated. A row is split only when it is needed.

use super::place::Place;
use super::row::{is_name_character, unit};
use basic::diagnostic::RenderedDiagnostic;
use std::ops::Range;

const MOST_COLUMNS: usize = 256;

pub struct Table {
    pub header: Place,
    pub columns: Vec<String>,
    pub rows: Vec<Place>,
}

impl Table {
    /// `taken` has the names that the case's `for` gives.
    pub fn new(header: Place, taken: &[&str]) -> Result<Self, RenderedDiagnostic> {
        let mut columns: Vec<String> = Vec::new();
        for cell in cells(&header)?.into_iter().map(|span| header.part(span)) {
            let name = cell.text();
            let problem = if name.is_empty() || !name.chars().all(is_name_character) {
                "the first row names the columns, with letters, digits, `_` and `$`".into()
            } else if taken.contains(&name) || columns.iter().any(|other| other == name) {
                format!("this case already has a value called `{name}`")
            } else if columns.len() == MOST_COLUMNS {
                format!("a table has at most {MOST_COLUMNS} columns")
            } else {
                columns.push(name.into());
                continue;
            };
            return Err(cell.mistake(&problem));
        }
        Ok(Self { header, columns, rows: Vec::new() })
    }

    pub fn add(&mut self, row: Place) -> Result<(), RenderedDiagnostic> {
        let cells = values(&row)?;
        // A rule has nothing between its bars and its dashes, or three dashes. So `| - |` is a value.
        let is_dashes = |cell: &&str| cell.contains('-') && cell.trim_matches([':', '-']).is_empty();
        if cells.iter().all(is_dashes)
            && ["|-", "--", ":-", "-:"].iter().any(|sign| row.text().contains(sign))
        {
            return Ok(());
        }
        let (found, wanted) = (cells.len(), self.columns.len());
        if found != wanted {
            let cells = if found == 1 { "cell" } else { "cells" };
            let header = self.header.line();
            return Err(row.mistake(&format!(
                "this row has {found} {cells}, but the first, at {header}, has {wanted}"
            )));
        }
        self.rows.push(row);
        Ok(())
    }
}

pub fn values(row: &Place) -> Result<Vec<&str>, RenderedDiagnostic> {
    Ok(cells(row)?.into_iter().map(|span| &row.text()[span]).collect())
}

/// The span of each cell in the row, less the spaces around it. The last bar may be left out.
fn cells(row: &Place) -> Result<Vec<Range<usize>>, RenderedDiagnostic> {
    let text = row.text();
    let trimmed = |span: Range<usize>| {
        let start = span.end - text[span.clone()].trim_start().len();
        start..start + text[span].trim().len()
    };
    let (mut cells, mut start, mut at, mut quote) = (Vec::new(), 1, 1, None);
    while let Some(&byte) = text.as_bytes().get(at) {
        match (byte, quote) {
            (b'#', None) => break,
            (b'|', None) => {
                cells.push(trimmed(start..at));
                start = at + 1;
            }
            (b'"', _) => quote = quote.xor(Some(at)),
            _ => {}
        }
        at += unit(&text[at..], quote.is_some());
    }
    if let Some(quote) = quote {
        return Err(row.part(quote..at).mistake("this quote is never closed"));
    }
    let last = trimmed(start..at);
    if !last.is_empty() && at < text.len() {
        return Err(row.part(at..at + 1).mistake(
            "this `#` starts a comment within a cell: put the cell in quotes, or close it with `|`",
        ));
    }
    if !last.is_empty() || cells.is_empty() {
        cells.push(last);
    }
    Ok(cells)
}

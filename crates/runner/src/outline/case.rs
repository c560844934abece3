//! [`Case`]: a `case` as it is written, which its table and its `for` may repeat many times.

use super::for_clause::{self, Variable};
use super::place::Place;
use super::row::Row;
use super::table::{self, Table};
use crate::script::Scanner;
use basic::diagnostic::{RenderedDiagnostic, excerpt};

pub struct Case {
    /// With its quotes.
    pub name: Place,
    variables: Vec<Variable>,
    pub table: Option<Table>,
    pub statements: Vec<Place>,
    /// Its heading or its table's could not be read, so its values are not known.
    pub is_faulty: bool,
}

impl Case {
    pub fn new(heading: &Place) -> Result<Self, RenderedDiagnostic> {
        let (name, variables) = heading.scan(|scanner| {
            scanner.word();
            scanner.run_of(|_| false);
            let start = scanner.end();
            if scanner.string("the case's name")?.trim().is_empty() {
                return Err(scanner.error("a case needs a name"));
            }
            Ok((start..scanner.end(), for_clause::parse(scanner)?))
        })?;
        // Otherwise `for note = C#4, D4` would quietly be one case.
        let end = heading.span.len();
        if !variables.is_empty()
            && heading.text().ends_with(char::is_alphanumeric)
            && heading.file.text[heading.span.end..].starts_with('#')
        {
            let message = "this `#` starts a comment: put the value in quotes, or a space before the comment";
            return Err(heading.part(end..end + 1).mistake(message));
        }
        Ok(Self {
            name: heading.part(name),
            variables,
            table: None,
            statements: Vec::new(),
            is_faulty: false,
        })
    }

    pub fn faulty(heading: &Place) -> Self {
        Self {
            name: heading.clone(),
            variables: Vec::new(),
            table: None,
            statements: Vec::new(),
            is_faulty: true,
        }
    }

    pub fn add_row(&mut self, row: Place) -> Result<(), RenderedDiagnostic> {
        if let Some(table) = &mut self.table {
            return table.add(row);
        } else if self.is_faulty {
            return Ok(());
        }
        let taken: Vec<&str> = self.variables.iter().map(|variable| variable.name.as_str()).collect();
        self.table = Some(Table::new(row, &taken).inspect_err(|_| self.is_faulty = true)?);
        Ok(())
    }

    /// How many tests it makes.
    pub fn count(&self) -> usize {
        let rows = self.table.as_ref().map_or(1, |table| table.rows.len());
        self.variables.iter().map(Variable::count).fold(rows, usize::saturating_mul)
    }

    /// The table varies fastest, and the first variable slowest.
    pub fn row(&self, mut index: usize) -> Result<Row, RenderedDiagnostic> {
        let mut take_digit = |base: usize| {
            let digit = index % base;
            index /= base;
            digit
        };
        let place = self.table.as_ref().map(|table| table.rows[take_digit(table.rows.len())].clone());
        let mut values = Vec::new();
        for variable in self.variables.iter().rev() {
            values.insert(0, (variable.name.clone(), variable.value(take_digit(variable.count()))));
        }
        if let Some((table, place)) = self.table.as_ref().zip(place.as_ref()) {
            values.extend(
                table.columns.iter().cloned().zip(table::values(place)?.into_iter().map(String::from)),
            );
        }
        Ok(Row { values, place })
    }

    /// As text that is safe to print.
    pub fn name_for(&self, row: &Row) -> Result<String, RenderedDiagnostic> {
        let filled = row.fill(&self.name)?;
        let name = Scanner::new(&filled.text).string("a name");
        let name = name.map_err(|error| self.name.mistake_in(row, &error.message))?;
        let name = excerpt(&name.replace('\n', r"\n"), usize::MAX);
        Ok(if filled.has_values() || row.values.is_empty() {
            name
        } else {
            format!("{name} ({})", row.list())
        })
    }
}

//! Warnings of jumps to lines that are missing, and of `READ` and `RESTORE` with no `DATA` to find.

use super::{Warnings, Whole};
use crate::finding::Finding;
use crate::source::LAST_LINE;
use crate::statement::{Destination, Jump, Purpose};

pub(super) fn warnings(whole: &Whole) -> Warnings {
    let mut warnings = Warnings::new();
    let last_data = whole.statements.iter().rfind(|(_, statement)| statement.keyword() == "DATA");
    let last_data = last_data.map(|(_, statement)| statement.line.number);
    let first_read = whole.checked_statements().find(|(_, statement)| statement.keyword() == "READ");
    let knows_data = !whole.has_unread_lines();
    if let Some((file, read)) = first_read.filter(|_| knows_data && last_data.is_none()) {
        warnings
            .push((*file, Finding::warning("missing-data", "the program has no DATA to read", read.span())));
    }
    if let Some((file, jump)) = &whole.auto_start {
        warnings.extend(missing_line(whole, jump).map(|warning| (*file, warning)));
    }
    for (file, statement) in whole.checked_statements() {
        for jump in statement.jumps() {
            let warning = match (jump.purpose, jump.destination.line(), last_data) {
                (Purpose::Run | Purpose::Start, ..) => missing_line(whole, &jump),
                (Purpose::Restore, Some(line), Some(last)) if knows_data && line > last => {
                    let message = format!("there is no DATA from line {line} on: the last is in line {last}");
                    Some(Finding::warning("missing-data", message, jump.span))
                }
                _ => None,
            };
            warnings.extend(warning.map(|warning| (*file, warning)));
        }
    }
    warnings
}

/// By custom, 0 and 1 mean the start of the program and 9999 its end, whether or not it has such lines.
fn missing_line(whole: &Whole, jump: &Jump) -> Option<Finding> {
    let Destination::Number(number) = jump.destination else { return None };
    let result = match whole.lines.get(whole.landing(number)) {
        _ if number <= 1 || number == LAST_LINE => return None,
        Some((_, line)) if line.number == number => return None,
        Some((_, line)) => format!("so this goes to line {}", line.number),
        None => "nor any after it, so this ends the program".into(),
    };
    Some(Finding::warning("missing-line", format!("there is no line {number}, {result}"), jump.span.clone()))
}

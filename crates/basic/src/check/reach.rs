//! Warnings of statements that nothing reaches.
//!
//! Every `IF` is taken to go both ways, and every `GO SUB` to return. There are no warnings at all if the
//! program can come to something that could go to any line: a computed jump, or machine code.

use std::collections::HashMap;

use super::{Warnings, Whole};
use crate::finding::Finding;
use crate::grammar::Type;
use crate::lexer::Kind;
use crate::scan::Reading;
use crate::statement::{Purpose, Statement};

/// These have their use without being run.
const PASSIVE: [&str; 3] = ["REM", "DATA", "DEF FN"];
/// These are often written as a guard, or for `CONTINUE` to find.
const ENDINGS: [&str; 6] = ["STOP", "RETURN", "RUN", "GO TO", "GOTO", "NEW"];
/// Lines that have these are started by hand.
const BY_HAND: [&str; 8] = ["SAVE", "LOAD", "VERIFY", "LIST", "LLIST", "ERASE", "CAT", "COPY"];

pub(super) fn warnings(whole: &Whole) -> Warnings {
    let Some(reached) = reached(whole).filter(|_| !whole.has_unread_lines()) else { return Warnings::new() };
    let all: Vec<_> = whole.statements.iter().zip(reached).collect();
    let runs =
        all.chunk_by(|((file, _), reached), ((next_file, _), next)| file == next_file && reached == next);
    let warning = |run: &[(&(usize, Statement), bool)]| {
        let mut active = run.iter().map(|(it, _)| &it.1).filter(|it| !PASSIVE.contains(&it.keyword()));
        active.clone().find(|it| !ENDINGS.contains(&it.keyword()))?;
        let (first, last) = (active.clone().next()?, active.next_back()?);
        let starts_line = first.line.items[0].span == first.items[0].span;
        let (from, to) = (first.line.number, last.line.number);
        let message = match (starts_line, from == to) {
            (true, true) => format!("nothing reaches line {from}"),
            (true, false) => format!("nothing reaches lines {from} to {to}"),
            (false, true) => format!("nothing reaches the rest of line {from}"),
            (false, false) => format!("nothing reaches from here to line {to}"),
        };
        let warning = Finding::warning("unreachable", message, first.span());
        (first.line.reading == Reading::Checked).then_some((run[0].0.0, warning))
    };
    runs.filter(|run| !run[0].1).filter_map(warning).collect()
}

/// For each statement, whether it can be run. None if any might be.
fn reached(whole: &Whole) -> Option<Vec<bool>> {
    let start_of = |line: u16| whole.first_statements[whole.landing(line)];
    let count = whole.statements.len();
    // A program that tells its user to continue goes on after STOP.
    let continues = whole.statements.iter().any(|(_, statement)| mentions_continue(statement));
    let mut successors = vec![Vec::new(); count];
    let mut goes_anywhere = vec![false; count];
    let mut waiting = vec![0];
    waiting.extend(whole.auto_start.as_ref().and_then(|(_, jump)| jump.destination.line()).map(start_of));
    let mut nexts = HashMap::new();
    // The first of the statements that lead straight to the one that is run by hand.
    let mut is_by_hand = false;
    for &[first, end] in whole.first_statements.array_windows().rev() {
        for at in (first..end).rev() {
            let (statement, next) = (&whole.statements[at].1, &mut successors[at]);
            let variable = || statement.items.get(1).map(|item| statement.name(item));
            let goes_on = match statement.keyword() {
                "GO TO" | "GOTO" | "RUN" | "RETURN" | "NEW" => statement.line.reading != Reading::Checked,
                "STOP" => at + 1 < end || continues,
                _ => true,
            };
            next.extend(goes_on.then_some(at + 1));
            match statement.keyword() {
                "IF" => next.push(end),
                "NEXT" => drop(nexts.insert(variable(), at)),
                // A loop that is to run no times goes on from its NEXT.
                "FOR" => next.extend(nexts.get(&variable())),
                _ => {}
            }
            is_by_hand = is_by_hand && goes_on || BY_HAND.contains(&statement.keyword());
            waiting.extend(is_by_hand.then_some(at));
            goes_anywhere[at] = calls_machine_code(statement) || statement.pokes_next_line();
            for jump in
                statement.jumps().iter().filter(|it| matches!(it.purpose, Purpose::Run | Purpose::Start))
            {
                match jump.destination.line() {
                    Some(line) => next.push(start_of(line)),
                    None => goes_anywhere[at] = true,
                }
            }
        }
    }
    let mut reached = vec![false; count];
    while let Some(at) = waiting.pop() {
        if at < count && !std::mem::replace(&mut reached[at], true) {
            if goes_anywhere[at] {
                return None;
            }
            waiting.extend(&successors[at]);
        }
    }
    Some(reached)
}

/// `USR "a"` is only the address of a graphic.
fn calls_machine_code(statement: &Statement) -> bool {
    statement.items.array_windows().any(|[function, argument]| {
        let is_text =
            matches!(argument.kind, Kind::Literal(Type::Text) | Kind::Name { holds: Type::Text, .. });
        function.is("USR") && !is_text && !argument.is("CHR$")
    })
}

fn mentions_continue(statement: &Statement) -> bool {
    let strings = statement.items.iter().filter(|item| matches!(item.kind, Kind::Literal(Type::Text)));
    let mut words =
        strings.flat_map(|item| statement.text[item.span.clone()].split(|it: char| !it.is_alphabetic()));
    words.any(|word| word == "CONT" || word == "CONTINUE")
}

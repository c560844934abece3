//! A tape as the rows of a list: one for each file, group, other block or branch of a menu.

use media::formats::tape::name_of;
use media::formats::tzx::{self, id};
use media::tape::catalogue::{Header, Kind, Label};
use media::tape::{Block, Tape};
use std::collections::HashMap;

const LONGEST_TEXT: usize = 44;

#[derive(Clone, Debug)]
pub struct Row {
    /// At most 44 characters, none of them a control character.
    pub text: String,
    pub(super) position: usize,
    /// The tape as it plays after this choice of a menu.
    pub(super) branch: Option<Tape>,
}

impl Row {
    fn new(text: &str, position: usize, branch: Option<Tape>) -> Self {
        let is_long = text.chars().count() > LONGEST_TEXT;
        let text = if is_long {
            text.chars().take(LONGEST_TEXT - 3).chain("...".chars()).collect()
        } else {
            text.into()
        };
        Self { text, position, branch }
    }

    pub fn is_branch(&self) -> bool {
        self.branch.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// The row that is playing, or that plays next. None at the end of the tape.
    pub current: Option<usize>,
}

/// Blocks that a loop repeats have one row.
pub fn rows(tape: &Tape, current: usize) -> Rows {
    let (mut list, branches) = (Rows::default(), tape.branches().unwrap_or_default());
    let (mut position, mut row_of_block) = (0, HashMap::new());
    while let Some(block) = tape.at(position) {
        let (text, end) = row_at(tape, position, block);
        let (number, next_row) = (tape.number(position), list.rows.len());
        let row = *row_of_block.entry(number).or_insert(next_row);
        if row == next_row && matches!(block, Block::Menu(_)) {
            for branch in branches.iter().filter(|branch| branch.menu == number) {
                let text = format!("Choose: {}", tzx::text(&branch.text));
                list.rows.push(Row::new(&text, branch.fork, Some(branch.tape.clone())));
            }
        } else if let Some(text) = text {
            list.rows.extend((row == next_row).then(|| Row::new(&text, position, None)));
            list.current = list.current.or((current < end).then_some(row));
        }
        position = end;
    }
    list
}

/// The text of the row that starts here, if any does, and the position after it.
fn row_at(tape: &Tape, position: usize, block: &Block) -> (Option<String>, usize) {
    let next = position + 1;
    let run_end =
        |goes_on: fn(&Block) -> bool| (next..).find(|&at| !tape.at(at).is_some_and(goes_on)).unwrap_or(next);
    if let Some(header) = Header::of(block) {
        let has_data =
            tape.at(next).is_some_and(|data| data.standard_bytes().is_some() && Header::of(data).is_none());
        return (Some(file_text(&header)), next + usize::from(has_data));
    }
    let (text, end) = match block {
        Block::Data(data) if block.standard_bytes().is_some() => {
            (format!("Data, {}", bytes(data.bits.bytes.len().saturating_sub(2))), next)
        }
        Block::Zx81 { bytes: saved, .. } => {
            let name = Label::of(block).as_ref().map(name_of).unwrap_or_default();
            (format!("Program \"{name}\", {}", bytes(saved.len())), next)
        }
        // A custom loader's block is often stored in pieces: a tone, some pulses, and data with no pilot.
        Block::Data(_) | Block::Tone { .. } | Block::Pulses(_) => {
            let tones_end = match block {
                Block::Data(_) => next,
                _ => run_end(|block| matches!(block, Block::Tone { .. } | Block::Pulses(_))),
            };
            let is_piece = |block: &Block| match block {
                Block::Data(data) => data.leader.is_none(),
                _ => matches!(block, Block::Pulses(_)),
            };
            let end = (tones_end..).find(|&at| !tape.at(at).is_some_and(is_piece)).unwrap_or(next);
            match size(tape, position..end) {
                0 => ("Tone".into(), end),
                size => (format!("Turbo data, {}", bytes(size)), end),
            }
        }
        Block::Samples { .. } | Block::Recording { .. } => ("Recording".into(), next),
        Block::Symbols(symbols) => (format!("Custom data, {}", bytes(symbols.stream.len())), next),
        Block::Stop => ("Stop the tape".into(), next),
        Block::StopIf48K => ("Stop the tape on a 48K".into(), next),
        Block::Note { id: id::GROUP_START, .. } => {
            // A group that holds files or menus is only their heading.
            let end = run_end(|block| {
                !matches!(block, Block::Note { id: id::GROUP_START | id::GROUP_END, .. } | Block::Menu(_))
                    && block.standard_bytes().is_none()
                    && Label::of(block).is_none()
            });
            let is_whole = matches!(tape.at(end), Some(Block::Note { id: id::GROUP_END, .. }));
            (note_text(block).unwrap_or_else(|| "Group".into()), if is_whole { end } else { next })
        }
        _ => return (note_text(block), next),
    };
    (Some(text), end)
}

/// What a text, a message or the start of a group says.
pub fn note_text(block: &Block) -> Option<String> {
    let Block::Note { id: id @ (id::GROUP_START | id::TEXT | id::MESSAGE), body } = block else {
        return None;
    };
    tzx::read_note(*id, body).1.pop().filter(|text| !text.is_empty())
}

fn file_text(header: &Header) -> String {
    let kind = match header.kind {
        Kind::Program => "Program",
        Kind::Numbers => "Numbers",
        Kind::Characters => "Characters",
        Kind::Code if (header.start, header.length) == (16384, 6912) => "Screen",
        Kind::Code => "Code",
    };
    format!("{kind} \"{}\", {}", name_of(&Label::spectrum(header)), bytes(header.length.into()))
}

fn size(tape: &Tape, positions: std::ops::Range<usize>) -> usize {
    positions
        .map(|at| if let Some(Block::Data(data)) = tape.at(at) { data.bits.bytes.len() } else { 0 })
        .sum()
}

fn bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

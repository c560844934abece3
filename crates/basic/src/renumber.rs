//! Renumbers a listing by edits to its text, so that its comments and layout stay.

use std::ops::{Range, RangeInclusive};

use super::Language;
use super::check::comments::Comments;
use super::moved_rems;
use super::notation::Dialect;
use super::scan::{Reading, Scan};
use super::source::{AUTOMATIC_STEP, LAST_LINE};
use super::statement::{Destination, Jump, Purpose};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug)]
pub struct Options {
    pub start: u16,
    pub step: u16,
    /// The lines to renumber, by their present numbers.
    pub lines: RangeInclusive<u16>,
    pub dialect: Option<Dialect>,
}

impl Default for Options {
    fn default() -> Self {
        Self { start: 10, step: 10, lines: 0..=u16::MAX, dialect: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Bytes of the text.
    pub span: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Renumbered {
    /// In order, and none overlaps another.
    pub edits: Vec<Edit>,
    /// The jumps that were left as they are, and may now go to the wrong line.
    pub unfollowed: Vec<Diagnostic>,
}

impl Renumbered {
    pub fn apply(&self, text: &str) -> String {
        let (mut changed, mut end) = (String::new(), 0);
        for edit in &self.edits {
            changed.extend([&text[end..edit.span.start], &edit.text]);
            end = edit.span.end;
        }
        changed + &text[end..]
    }
}

/// Fails if the listing has a mistake, which could hide a jump, if the new numbers do not fit, or if they would
/// move a `REM` whose address the program uses.
pub fn renumber(text: &str, language: Language, options: &Options) -> Result<Renumbered, Diagnostic> {
    let scan = Scan::of(text, language, options.dialect);
    if let Some(mistake) = scan.mistakes.first() {
        return Err(mistake.diagnostic());
    }
    let old: Vec<u16> = scan.lines.iter().map(|line| line.number).collect();
    let numbers = Numbers { new: new_numbers(&scan, options)?, old, part: Comments::read(&scan).part };
    let mut result = Renumbered::default();
    if numbers.old == numbers.new {
        return Ok(result);
    }
    result.edits = line_edits(&scan, &numbers.new);
    let mut jumps = Vec::from_iter(scan.auto_start());
    let mut leave = |message: &str, span| result.unfollowed.push(Diagnostic::new(message, span));
    if let Some(span) = numbers.part.clone() {
        leave("the jumps of the program's other files to these lines are not changed", span);
    }
    for line in &scan.lines {
        if line.reading == Reading::Unread {
            leave(
                "this line is stored as it is written, so any jump in it is not changed",
                line.digits.clone(),
            );
        }
        for statement in scan.statements(line) {
            jumps.extend(statement.jumps());
            if statement.keyword() == "MERGE" {
                leave("the lines that this merges are not renumbered", statement.span());
            } else if statement.pokes_next_line() {
                leave("this POKE chooses the next line to run, and is not changed", statement.span());
            }
        }
    }
    for jump in jumps {
        match numbers.follow(&jump) {
            Ok(Some(number)) => result.edits.push(Edit { span: jump.span, text: number.to_string() }),
            Ok(None) => {}
            Err(message) => leave(&message, jump.span),
        }
    }
    result.edits.sort_by_key(|edit| edit.span.start);
    let renumbered = result.apply(text);
    result.unfollowed.extend(moved_rems::check(&scan, || Scan::of(&renumbered, language, options.dialect))?);
    result.unfollowed.sort_by_key(|jump| jump.span.start);
    Ok(result)
}

/// Each line's number before and after, in rising order.
struct Numbers {
    old: Vec<u16>,
    new: Vec<u16>,
    /// The comment which says that other files have more of the program.
    part: Option<Range<usize>>,
}

impl Numbers {
    /// The jump's new number, if it needs one; or else why it cannot be followed.
    fn follow(&self, jump: &Jump) -> Result<Option<u16>, String> {
        let number = match jump.destination {
            Destination::Number(number) => number,
            Destination::Label(_) => return Ok(None),
            Destination::Computed => return Err("this line number is computed, so it is not changed".into()),
        };
        // A jump to a missing line goes on to the next, and the end of a range goes back to the one before.
        let is_end = jump.purpose == Purpose::RangeEnd;
        let place = |lines: &[u16]| lines.partition_point(|&line| line < number || is_end && line == number);
        let at = place(&self.old);
        let new = match self.old.binary_search(&number) {
            Ok(found) => self.new[found],
            Err(_) if self.part.is_some() => {
                return match (self.new.binary_search(&number), at == place(&self.new)) {
                    (Err(_), true) => Ok(None),
                    _ => Err(format!("line {number} is in another file, and the new numbers overlap it")),
                };
            }
            Err(_) if at == place(&self.new) => number,
            Err(_) if is_end => at.checked_sub(1).map_or(0, |before| self.new[before]),
            Err(_) => self.new.get(at).copied().unwrap_or_else(|| LAST_LINE.max(self.new[at - 1] + 1)),
        };
        Ok((new != number).then_some(new))
    }
}

/// Line 0 keeps its number, which is there to stop it being edited. A line with no number written follows the
/// one above it in the text, as it did before.
fn new_numbers(scan: &Scan, options: &Options) -> Result<Vec<u16>, Diagnostic> {
    let lines = &scan.lines;
    if let Some([_, line]) =
        lines.array_windows().find(|[a, b]| a.number >= b.number && b.number > 0 || a.number > b.number)
    {
        return Err(Diagnostic::new(
            "this line is out of order, so the listing cannot be renumbered",
            line.digits.clone(),
        ));
    }
    if options.start == 0 || options.step == 0 {
        return Err(Diagnostic::new("the start and the step must be 1 or more", 0..0));
    }
    let mut in_text: Vec<usize> = (0..lines.len()).collect();
    in_text.sort_by_key(|&index| lines[index].digits.start);
    let mut above = vec![None; lines.len()];
    in_text.array_windows().for_each(|&[first, second]| above[second] = Some(first));

    let (mut new, mut next) = (Vec::<u16>::new(), u32::from(options.start));
    for (line, above) in lines.iter().zip(above) {
        let previous = new.last().map(|&number| u32::from(number));
        let number = if line.digits.is_empty() {
            let above = above.and_then(|above| new.get(above));
            let number =
                above.map_or(line.number.into(), |&above| u32::from(above) + u32::from(AUTOMATIC_STEP));
            while options.lines.contains(&line.number) && next <= number {
                next += u32::from(options.step);
            }
            number
        } else if line.number > 0 && options.lines.contains(&line.number) {
            next += u32::from(options.step);
            next - u32::from(options.step)
        } else {
            line.number.into()
        };
        let problem = match previous {
            _ if number > u32::from(LAST_LINE) && number != u32::from(line.number) => {
                format!("this would be line {number}, and line numbers go up to {LAST_LINE}")
            }
            Some(previous) if number <= previous && line.number > 0 => {
                format!("this would be line {number}, but the one before it would be line {previous}")
            }
            _ => {
                new.push(number as u16);
                continue;
            }
        };
        return Err(Diagnostic::new(format!("{problem}: choose another start or step"), line.digits.clone()));
    }
    if !lines.iter().any(|line| options.lines.contains(&line.number)) {
        return Err(Diagnostic::new("the listing has no lines in that range", 0..0));
    }
    Ok(new)
}

/// Numbers that were lined up on the right, with spaces or with zeros, stay so.
fn line_edits(scan: &Scan, new: &[u16]) -> Vec<Edit> {
    let text = scan.text;
    let written = || scan.lines.iter().zip(new).filter(|(line, _)| !line.digits.is_empty());
    let padded = |digits: &Range<usize>| text[..digits.start].trim_end_matches(' ').len()..digits.end;
    let width = written().next().map_or(0, |(line, _)| padded(&line.digits).len());
    let is_aligned = written().all(|(line, _)| padded(&line.digits).len() == width)
        && written().any(|(line, _)| line.digits.len() < width);
    let has_zeros =
        written().any(|(line, _)| line.digits.len() > 1 && text[line.digits.clone()].starts_with('0'));
    let edits = written().filter(|&(line, &number)| line.number != number).map(|(line, number)| {
        let digits = line.digits.clone();
        if is_aligned {
            Edit { span: padded(&digits), text: format!("{number:width$}") }
        } else {
            let width = if has_zeros { digits.len() } else { 0 };
            Edit { span: digits, text: format!("{number:0width$}") }
        }
    });
    edits.collect()
}

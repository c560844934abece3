//! Parsing `expect sound`, `expect silence` and `expect printed`.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;
use std::fmt;
use std::ops::RangeInclusive;

const NOTES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
/// A4, in hertz and in semitones above C0.
const CONCERT_PITCH: (f64, f64) = (440.0, 57.0);
const PITCHES: RangeInclusive<f64> = 8.0..=20_000.0;
const PITCH: &str = "a pitch from 8 to 20000 Hz, such as `440`, `A4`, `C#5` or `Bb3`";

/// A check of what the machine has put out since the previous step that let time pass.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputCheck {
    Silence,
    /// With these pitches, in this order. There may be none.
    Sound(Vec<Pitch>),
    Printed {
        text: String,
        present: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pitch {
    pub hertz: f64,
}

impl Pitch {
    /// A third of a semitone. The 128K's faster clock makes every `BEEP` 1.3% sharp.
    const TOLERANCE: f64 = 0.02;

    pub fn matches(self, hertz: f64) -> bool {
        (hertz / self.hertz - 1.0).abs() <= Self::TOLERANCE
    }

    fn of_note(semitones: f64) -> Self {
        Self { hertz: CONCERT_PITCH.0 * ((semitones - CONCERT_PITCH.1) / 12.0).exp2() }
    }

    /// The name of the note, if it is close enough to one.
    pub fn note(self) -> Option<String> {
        let semitones = (CONCERT_PITCH.1 + 12.0 * (self.hertz / CONCERT_PITCH.0).log2()).round();
        let is_note = semitones >= 0.0 && Self::of_note(semitones).matches(self.hertz);
        is_note.then(|| format!("{}{}", NOTES[semitones as usize % 12], semitones as usize / 12))
    }
}

impl fmt::Display for Pitch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0} Hz", self.hertz)?;
        self.note().map_or(Ok(()), |note| write!(formatter, " ({note})"))
    }
}

/// Called after `expect`. None, with the scanner unmoved, if the words are rather about a variable.
pub(super) fn output_check(scanner: &mut Scanner) -> Result<Option<OutputCheck>, Diagnostic> {
    let mut after = scanner.clone();
    let present = !after.accept("no");
    let check = match after.run_of(char::is_alphanumeric).to_lowercase().as_str() {
        "printed" if after.at_quote() || after.at_step_end() => {
            OutputCheck::Printed { text: after.string("the text")?, present }
        }
        "silence" if present && after.at_step_end() => OutputCheck::Silence,
        "sound" if !present && after.at_step_end() => OutputCheck::Silence,
        "sound" if !present && !is_expression(after.clone()) => {
            return Err(after.expected("the end of the step, as `no sound` takes no pitch"));
        }
        "sound" if present && !is_expression(after.clone()) => OutputCheck::Sound(pitches(&mut after)?),
        _ => return Ok(None),
    };
    *scanner = after;
    Ok(Some(check))
}

/// Whether the `#` that `rest` starts with is the sharp of a note in `step`, and so not a comment.
pub(crate) fn is_sharp(step: &str, rest: &str) -> bool {
    let is_note = |word: &str| NOTES.iter().any(|note| note.eq_ignore_ascii_case(word));
    let mut start = Scanner::new(step);
    rest.strip_prefix('#').is_some_and(|after| after.starts_with(|octave: char| octave.is_ascii_digit()))
        && step.rsplit([' ', '\t', ',']).next().is_some_and(is_note)
        && start.accept("expect")
        && start.accept("sound")
        && !is_expression(start)
}

/// Whether what follows the word `sound` makes it a name in a condition.
fn is_expression(mut scanner: Scanner) -> bool {
    let has_operator = ["AND", "OR"].iter().any(|word| scanner.clone().accept(word));
    let rest = scanner.run_of(|character| character != '"');
    has_operator
        || rest.contains(['=', '<', '>'])
        || rest.starts_with(['(', '$', '+', '-', '*', '/', '^', '_'])
}

fn pitches(scanner: &mut Scanner) -> Result<Vec<Pitch>, Diagnostic> {
    let mut all = Vec::new();
    while !scanner.at_step_end() {
        if scanner.at_quote() {
            let text = scanner.string(PITCH)?;
            let mut inner = Scanner::new(&text);
            let quoted = pitches(&mut inner)
                .ok()
                .filter(|quoted| !quoted.is_empty() && inner.end() == text.trim_end().len());
            all.extend(quoted.ok_or_else(|| scanner.error(format!("expected {PITCH}")))?);
        } else {
            let mut start = scanner.clone();
            let pitch = pitch(scanner).filter(|pitch| PITCHES.contains(&pitch.hertz));
            all.push(pitch.ok_or_else(|| start.expected(PITCH))?);
        }
        scanner.accept(",");
    }
    Ok(all)
}

fn pitch(scanner: &mut Scanner) -> Option<Pitch> {
    if scanner.at_digit() {
        let number: f64 =
            scanner.run_of(|character| character.is_ascii_digit() || character == '.').parse().ok()?;
        let unit = [("hz", 1.0), ("khz", 1000.0)].into_iter().find(|(unit, _)| scanner.accept(unit));
        return Some(Pitch { hertz: number * unit.map_or(1.0, |(_, hertz)| hertz) });
    }
    let mut name =
        scanner.run_of(|character| character.is_alphanumeric() || "♯♭".contains(character)).to_owned();
    // A `#` straight after a note's letter is a sharp, and not the start of a comment.
    let end = scanner.end();
    if name.len() == 1 && scanner.accept("#") && scanner.end() == end + 1 {
        name = name + "♯" + scanner.run_of(char::is_alphanumeric);
    }
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = NOTES.iter().position(|note| note.eq_ignore_ascii_case(letter))?;
    let signs = [("♯", 1.0), ("♭", -1.0), ("b", -1.0), ("B", -1.0), ("", 0.0)];
    let (octave, shift) =
        signs.into_iter().find_map(|(sign, shift)| Some((rest.strip_prefix(sign)?, shift)))?;
    Some(Pitch::of_note(12.0 * f64::from(octave.parse::<u8>().ok()?) + natural as f64 + shift))
}

//! The places in a program that read the keyboard, and what each means to do with the key.
//!
//! `IF INKEY$="" THEN GOTO 10` followed by `LET A$=INKEY$` must see one key twice, while two
//! prompts in a row must not. Only the text of the statement tells them apart.

use super::family::Family;
use crate::basic;
use crate::machine::Machine;

/// How far into a statement to look for its THEN.
const MOST_CODES: usize = 200;

/// One place that reads keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reader {
    /// The instruction that reads, or that calls the scan.
    pub address: u16,
    /// The port, whose high byte selects half-rows. 0 selects them all.
    pub port: u16,
    /// Where the interpreter is, if the read is BASIC's.
    position: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// `IF INKEY$<>"" THEN`
    AwaitRelease,
    /// `IF INKEY$="" THEN`
    AwaitKey,
    /// `INKEY$="8"`
    Compare(char),
    /// Any other condition, and all machine code: something else may go on to read the same key.
    Glance,
    /// `LET A$=INKEY$`
    Take,
}

/// A read as its statement shows it.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub intent: Intent,
    /// Equal for two reads in one statement.
    pub statement_end: u16,
}

impl Reader {
    pub fn new(family: &dyn Family, machine: &dyn Machine, address: u16, port: u16) -> Self {
        let landmarks = family.landmarks();
        let position = (address < landmarks.ram_start).then(|| machine.peek_word(landmarks.ch_add));
        Self { address, port, position }
    }

    pub fn reading(self, family: &dyn Family, machine: &dyn Machine) -> Reading {
        let Some(position) = self.position else {
            return Reading { intent: Intent::Glance, statement_end: self.address };
        };
        let (codes, statement_end) = rest_of_statement(family, machine, position);
        let text = basic::decode_text(&codes, family.language()).replace(' ', "");
        Reading { intent: intent(text.strip_prefix("INKEY$").unwrap_or(&text)), statement_end }
    }
}

/// The codes from `address` on, less the stored values of numbers, and where they end.
fn rest_of_statement(family: &dyn Family, machine: &dyn Machine, mut address: u16) -> (Vec<u8>, u16) {
    let punctuation = family.punctuation();
    let (mut codes, mut quoted) = (Vec::new(), false);
    for _ in 0..MOST_CODES {
        match machine.peek(address) {
            code if code == punctuation.line_end || !quoted && Some(code) == punctuation.separator => break,
            code if code == punctuation.number_mark && !quoted => address = address.wrapping_add(5),
            code => {
                quoted ^= code == punctuation.quote;
                codes.push(code);
            }
        }
        address = address.wrapping_add(1);
    }
    (codes, address)
}

/// `after` is the rest of the statement, without spaces.
fn intent(after: &str) -> Intent {
    let after = after.trim_start_matches(')');
    let starts = |forms: &[&str]| forms.iter().any(|form| after.starts_with(form));
    let compared = after.strip_prefix("=\"").or_else(|| after.strip_prefix("<>\""));
    if starts(&["<>\"\"THEN", ">\"\"THEN", "<>0THEN", ">0THEN", "THEN"]) {
        Intent::AwaitRelease
    } else if starts(&["=\"\"THEN", "=0THEN"]) {
        Intent::AwaitKey
    } else if let Some(character) = compared.and_then(|literal| literal.chars().next()) {
        Intent::Compare(character)
    } else if starts(&["=", "<", ">"]) || after.contains("THEN") {
        Intent::Glance
    } else {
        Intent::Take
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_statement_tells_the_intent() {
        for (after, expected) in [
            ("<>\"\"THENGOTO10", Intent::AwaitRelease),
            ("=\"\"THENGOTO10", Intent::AwaitKey),
            ("=\"8\")-(INKEY$=\"5\")", Intent::Compare('8')),
            ("=CHR$118THENSTOP", Intent::Glance),
            ("-28", Intent::Take),
            ("", Intent::Take),
        ] {
            assert_eq!(intent(after), expected, "{after}");
        }
    }
}

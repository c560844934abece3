//! Finds where the IFs are in a stored line. Which way they go is for the firmware to show.

use basic::Language;

const NUMBER_SIZE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct If {
    /// From 1. As on a Spectrum, THEN starts a new statement.
    pub statement: u8,
    /// The offset in the line's body of the keyword after THEN.
    pub consequence: usize,
}

pub struct IfFinder {
    is_zx81: bool,
    keywords: [Option<u8>; 3],
}

impl IfFinder {
    pub fn new(language: Language) -> Self {
        let keywords = ["IF", "THEN", "REM"].map(|name| basic::keyword_code(name, language));
        Self { is_zx81: language == Language::Zx81, keywords }
    }

    /// `body` has its end byte.
    pub fn find(&self, body: &[u8]) -> Vec<If> {
        let [if_code, then_code, rem_code] = self.keywords;
        let (quote, number_mark, separator) =
            if self.is_zx81 { (0x0B, 0x7E, None) } else { (b'"', 0x0E, Some(b':')) };
        let (mut ifs, mut statement, mut at) = (Vec::new(), 1u8, self.after_blanks(body, 0));
        let mut keyword = body.get(at).copied();
        while let Some(&code) = body.get(at).filter(|_| keyword != rem_code) {
            at += 1;
            if code == quote {
                at += body[at..].iter().position(|&code| code == quote).map_or(body.len(), |end| end + 1);
            } else if code == number_mark {
                at += NUMBER_SIZE;
            } else if [separator, then_code].contains(&Some(code)) {
                at = self.after_blanks(body, at);
                // With nothing after THEN, a ZX81 does the same either way.
                if keyword == if_code && Some(code) == then_code && !(self.is_zx81 && at + 1 >= body.len()) {
                    ifs.push(If { statement, consequence: at });
                }
                (statement, keyword) = (statement.saturating_add(1), body.get(at).copied());
            }
            at = self.after_blanks(body, at);
        }
        ifs
    }

    /// Passes spaces, and a Spectrum's colour and position codes with their operands.
    fn after_blanks(&self, body: &[u8], mut at: usize) -> usize {
        loop {
            at += match (self.is_zx81, body.get(at)) {
                (true, Some(0)) | (false, Some(b' ')) => 1,
                (false, Some(0x10..=0x15)) => 2,
                (false, Some(0x16..=0x17)) => 3,
                _ => return at,
            };
        }
    }
}

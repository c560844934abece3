//! Program bytes to a listing that builds back to the same bytes.
//!
//! Each line is written as a person would type it and then read back. One that comes back
//! changed, or not at all, is written verbatim instead.

use super::Language;
use super::lexer::Context;
use super::notation::{Dialect, NO_END};
use super::number::{self, Rounding};
use super::program::Program;
use super::source::LAST_LINE;
use super::tables::{Part, Role, Tables};

pub fn list(program: &Program, language: Language, auto_start: Option<u16>) -> String {
    let tables = language.tables();
    let [editor, exact] =
        [Rounding::Editor, Rounding::Exact].map(|rounding| write_lines(program, tables, rounding));
    let mut listing = format!("#!machine {}\n", tables.machine);
    if let Some(line) = auto_start {
        listing += &format!("#!autostart {line}\n");
    }
    let in_order = program.lines.is_sorted_by(|first, second| first.number < second.number);
    let highest = program.lines.last().map(|line| line.number.max(auto_start.unwrap_or(0)));
    if !in_order || highest.is_none_or(|number| number > LAST_LINE) {
        listing += "#!lines verbatim\n";
    }
    // The shorter listing has fewer numbers whose stored values need spelling out.
    if exact.len() < editor.len() { listing + "#!numbers exact\n" + &exact } else { listing + &editor }
}

fn write_lines(program: &Program, tables: &'static Tables, rounding: Rounding) -> String {
    let writer = Writer { tables, rounding };
    let mut texts: Vec<String> =
        program.lines.iter().map(|line| writer.line(&line.body, Writer::as_typed)).collect();
    let mut context = Context::new(tables, Dialect::Zxtext2p, Some(rounding));
    // Rewriting a line can change the names that the listing assigns, and so how others read.
    let mut settled = false;
    while !settled {
        settled = true;
        context.learn_names(texts.iter().map(String::as_str));
        for (text, line) in texts.iter_mut().zip(&program.lines) {
            if !context.line_body(text, 0..text.len()).is_ok_and(|body| body == line.body) {
                let verbatim = writer.line(&line.body, Writer::verbatim);
                settled &= *text == verbatim;
                *text = verbatim;
            }
        }
    }
    let numbered = program.lines.iter().zip(texts);
    numbered.map(|(line, text)| format!("{} {text}\n", line.number)).collect()
}

struct Writer {
    tables: &'static Tables,
    rounding: Rounding,
}

impl Writer {
    fn line(&self, body: &[u8], write: fn(&Self, &[u8]) -> String) -> String {
        match body.strip_suffix(&[self.tables.end_of_line]) {
            Some(codes) => write(self, codes),
            None => format!("{}\\{{{NO_END}}}", write(self, body)),
        }
    }

    fn is(&self, code: u8, character: char) -> bool {
        (self.tables.encode)(character) == Some(code)
    }

    fn as_typed(&self, mut codes: &[u8]) -> String {
        // Starting with a space keeps the first keyword from adding one.
        let mut text = String::from(' ');
        let mut digits_start = 0;
        let mut in_name = false;
        let mut kept = 0;
        while let [code, rest @ ..] = codes {
            codes = rest;
            if let Some(keyword) = self.tables.keyword(*code) {
                keyword.spell(&mut text);
                if matches!(keyword.role, Role::Statement([Part::Comment])) && !rest.is_empty() {
                    return text.split_off(1) + &self.unquoted(rest);
                }
                kept = text.trim_end().len();
                (digits_start, in_name) = (text.len(), false);
                continue;
            }
            if self.is(*code, '"') {
                let length = rest.iter().position(|&code| self.is(code, '"')).unwrap_or(rest.len());
                text += &format!("\"{}\"", self.quoted(&rest[..length]));
                codes = rest.get(length + 1..).unwrap_or_default();
            } else if *code == self.tables.number_marker
                && let Some((value, rest)) = rest.split_first_chunk()
            {
                let own =
                    number::from_digits(trailing_number(&text[digits_start..]), self.rounding, self.tables);
                if own != Some(*value) {
                    text += &stored_value(*value);
                }
                codes = rest;
                digits_start = text.len();
            } else if self.is(*code, ' ') && !(in_name && self.name_goes_on(rest)) {
                text += &(self.tables.write_byte)(*code);
                digits_start = text.len();
            } else {
                text += &self.quoted(&[*code]);
            }
            let glyph = (self.tables.glyph)(*code).unwrap_or_default();
            in_name = glyph.is_alphabetic() || in_name && (glyph == ' ' || glyph.is_numeric());
            kept = text.len();
        }
        text[..kept].trim_start().to_owned()
    }

    fn name_goes_on(&self, codes: &[u8]) -> bool {
        let next = codes.iter().take(32).find(|&&code| !self.is(code, ' '));
        next.and_then(|&code| (self.tables.glyph)(code)).is_some_and(char::is_alphanumeric)
    }

    fn verbatim(&self, codes: &[u8]) -> String {
        let Some((&first, mut rest)) = codes.split_first() else { return String::new() };
        let mut text = match self.tables.keyword(first) {
            Some(_) => self.quoted(&[first]),
            None => (self.tables.write_byte)(first),
        };
        while let Some((at, value)) = self.find_value(rest) {
            text += &(self.quoted(&rest[..at]) + &stored_value(value));
            rest = &rest[at + 1 + value.len()..];
        }
        text + &self.unquoted(rest)
    }

    /// The first number marker with a well-formed value after it.
    fn find_value(&self, codes: &[u8]) -> Option<(usize, [u8; 5])> {
        codes.array_windows().enumerate().find_map(|(at, &[marker, ref value @ ..]): (_, &[u8; 6])| {
            (marker == self.tables.number_marker && number::is_well_formed(*value)).then_some((at, *value))
        })
    }

    /// Text that runs to the end of the line, where a plain space would be lost.
    fn unquoted(&self, codes: &[u8]) -> String {
        match codes {
            [rest @ .., last] if self.is(*last, ' ') => self.quoted(rest) + &(self.tables.write_byte)(*last),
            _ => self.quoted(codes),
        }
    }

    /// Characters as themselves and keywords by name. Among bytes that are neither, as in machine
    /// code, a keyword is there by chance and is written as a byte too.
    fn quoted(&self, codes: &[u8]) -> String {
        let tables = self.tables;
        let write = |&code: &u8| (tables.write_character)(code);
        let is_text = codes.iter().all(|code| write(code).is_some() || tables.keyword(*code).is_some());
        let escape = |code: u8| match tables.keyword(code) {
            Some(keyword) if is_text => format!("\\{{{}}}", keyword.name()),
            _ => (tables.write_byte)(code),
        };
        codes.iter().map(|code| write(code).unwrap_or_else(|| escape(*code))).collect()
    }
}

fn stored_value(value: [u8; 5]) -> String {
    format!("\\{{={}}}", number::to_digits(value))
}

/// The digits, point and exponent with which a text ends.
fn trailing_number(text: &str) -> &str {
    let is_digit = |character: char| character.is_ascii_digit() || character == '.';
    let before = text.trim_end_matches(is_digit);
    let mantissa = before.strip_suffix(['+', '-']).unwrap_or(before).strip_suffix('E');
    let mantissa = mantissa.filter(|mantissa| {
        let before = mantissa.trim_end_matches(is_digit);
        before.len() < mantissa.len() && !before.ends_with(char::is_alphabetic)
    });
    &text[mantissa.map_or(before, |mantissa| mantissa.trim_end_matches(is_digit)).len()..]
}

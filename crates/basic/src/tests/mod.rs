//! Listings to bytes and back.

mod by_hand;
mod checking;
mod other_tools;
mod properties;
mod spectrum;
mod zx81;

use super::{Language, Program, list, tokenize};

fn build(text: &str, language: Language) -> Program {
    tokenize(text, language, None).unwrap_or_else(|error| panic!("{}", error.render("test", text))).program
}

/// The bytes of a one-line listing's statement, less the end byte.
fn codes(statement: &str, language: Language) -> Vec<u8> {
    let body = build(&format!("1 {statement}"), language).lines.remove(0).body;
    body.strip_suffix(&[language.tables().end_of_line]).unwrap().to_vec()
}

/// The five bytes after a literal, first byte highest.
fn literal(digits: &str, rounding: &str, language: Language) -> u64 {
    let bytes = build(&format!("#!numbers {rounding}\n1 PRINT {digits}"), language).to_bytes();
    bytes[bytes.len() - 6..][..5].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The lines as `list` writes them, which shows each keyword by its spacing.
fn relisted(text: &str, language: Language) -> String {
    let stored = Program::from_bytes(&build(text, language).to_bytes(), language).unwrap();
    list(&stored, language, None).split_once('\n').unwrap().1.trim_end().to_owned()
}

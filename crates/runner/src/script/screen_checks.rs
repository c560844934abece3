//! Parsing the checks of the screen by position, and the region of a golden.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;

/// A number that is read from the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenQuantity {
    Border,
}

impl ScreenQuantity {
    pub fn largest(self) -> u8 {
        7
    }
}

/// `at ROW,COLUMN "TEXT"`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextAt {}

/// Part of the screen, in character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {}

/// Whether this lower-case word starts a check that goes on with two numbers.
pub(super) fn takes_position(word: &str) -> bool {
    matches!(word, "at" | "ink" | "paper" | "bright" | "flash" | "inverse" | "pixel")
}

/// None, with the scanner unmoved, if no quantity's word is next.
pub(super) fn quantity(scanner: &mut Scanner) -> Result<Option<ScreenQuantity>, Diagnostic> {
    Ok(scanner.accept("border").then_some(ScreenQuantity::Border))
}

/// A value given by name, as a colour may be.
pub(super) fn named_value(_scanner: &mut Scanner, _quantity: ScreenQuantity) -> Option<u8> {
    None
}

/// None, with the scanner unmoved, unless `at` is next.
pub(super) fn text_at(_scanner: &mut Scanner) -> Result<Option<TextAt>, Diagnostic> {
    Ok(None)
}

/// What may follow the name of a golden.
pub(super) fn region(_scanner: &mut Scanner) -> Result<Option<Region>, Diagnostic> {
    Ok(None)
}

/// What may follow `wait still`, before any `within`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stillness {}

pub(super) fn stillness(_scanner: &mut Scanner) -> Result<Stillness, Diagnostic> {
    Ok(Stillness {})
}

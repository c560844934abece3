//! BASIC as text and as the bytes that the machine stores. Nothing here runs a program.
//!
//! A listing goes through `source` (lines, directives and labels), `notation` (escapes), `lexer`
//! (keywords, names and numbers) and `syntax` (the check that the machine's editor makes).
//! `scan` keeps what they find, for `tokenize`, `check`, `references` and `renumber`.
//! `list` goes the other way. They learn what is particular to a machine from its `Tables`.
//! `docs/listings.md` describes the notation.

pub mod analysis;
pub mod check;
mod detect_dialect;
mod detect_language;
pub mod diagnostic;
mod directives;
mod edit_line;
mod editor_float;
pub mod finding;
mod formula;
mod grammar;
mod keyword_or_name;
mod keyword_uses;
mod keywords;
mod lexer;
mod list;
mod logical_lines;
mod merge;
mod moved_rems;
mod notation;
pub mod number;
mod other_languages;
mod program;
pub mod references;
pub mod renumber;
mod scan;
mod source;
mod spectrum;
mod statement;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod tokenize;
mod tokenize_line;
mod value;
pub mod variables;
mod zx81;

pub use detect_language::guess;
pub use directives::declared_machine;
pub use edit_line::{keyword_name, tokenize_edit_line, tokenize_input_reply};
pub use formula::{Formula, FormulaReader};
pub use keyword_uses::{KeywordUse, keyword_uses, variable_uses};
pub use list::list;
pub use merge::Merge;
pub use notation::Dialect;
pub use program::{NO_LINE, Program, ProgramError};
pub use text::{
    decode_text, encode_text, keyword_code, report_text, screen_char, shown_as, starts_with_statement,
};
pub use tokenize::{Listing, tokenize, tokenize_typed};
pub use value::{Value, rounded};

/// A member of the Sinclair BASIC family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Zx81,
    Spectrum,
    /// The Spectrum's, with `SPECTRUM` and `PLAY` in place of the last two user graphics.
    Spectrum128,
    /// The Spectrum's, with `ON ERR`, `SOUND`, `STICK`, `FREE`, `DELETE` and `RESET`.
    Ts2068,
}

impl Language {
    const ALL: [Self; 4] = [Self::Zx81, Self::Spectrum, Self::Spectrum128, Self::Ts2068];

    fn tables(self) -> &'static tables::Tables {
        match self {
            Self::Zx81 => &zx81::TABLES,
            Self::Spectrum => &spectrum::TABLES,
            Self::Spectrum128 => &spectrum::TABLES_128,
            Self::Ts2068 => &spectrum::TABLES_TS2068,
        }
    }
}

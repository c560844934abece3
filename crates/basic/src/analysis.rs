//! What an editor needs to know of a listing that may be half typed: its tokens, and all its mistakes.

use std::ops::Range;

use super::Language;
use super::grammar::{Role, Type};
use super::lexer::{Context, Item, Kind};
use super::logical_lines::logical_lines;
use super::notation;
use super::scan::Scan;
use super::source::{MOST_TEXT, label_definition};
use crate::diagnostic::{self, Diagnostic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    Directive,
    LineNumber,
    Label,
    Statement,
    Function,
    /// Such as `AND`, `TO` and `THEN`.
    Operator,
    Number,
    Text,
    Variable,
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// In order. Signs and spaces are left out.
    pub tokens: Vec<(Range<usize>, TokenKind)>,
    /// If there are none, the listing can be tokenized.
    pub mistakes: Vec<Diagnostic>,
    pub notes: Vec<Diagnostic>,
}

pub fn analyse(text: &str, language: Language) -> Analysis {
    let scan = Scan::of(text, language, None);
    let mut mistakes: Vec<_> = scan.mistakes.iter().map(|mistake| mistake.diagnostic()).collect();
    mistakes.sort_by_key(|mistake| mistake.span.start);
    let tokens =
        if text.len() <= MOST_TEXT { tokens(text, &scan.context, scan.source.dialect) } else { Vec::new() };
    Analysis { tokens, mistakes, notes: scan.source.notes }
}

fn tokens(
    text: &str,
    context: &Context,
    dialect: Option<notation::Dialect>,
) -> Vec<(Range<usize>, TokenKind)> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    for line in logical_lines(text, dialect) {
        tokens.extend(comments(text, end..line.span.start));
        let mut rest = line.span.clone();
        let mut take = |rest: &mut Range<usize>, length: usize, kind| {
            tokens.extend((length > 0).then_some((rest.start..rest.start + length, kind)));
            rest.start = rest.end - text[rest.start + length..rest.end].trim_start().len();
        };
        let label = label_definition(&text[rest.clone()]).map_or(0, |name| name.len() + "@:".len());
        take(&mut rest, label, TokenKind::Label);
        let digits = text[rest.clone()].bytes().take_while(u8::is_ascii_digit).count();
        take(&mut rest, digits, TokenKind::LineNumber);
        let atoms = notation::read_atoms(text, rest, context.dialect, context.tables).unwrap_or_default();
        let items = context.lex_with_aliases(&atoms, true).unwrap_or_default().items;
        tokens.extend(items.iter().filter_map(|item| Some((item.span.clone(), kind_of(item, text)?))));
        end = line.span.end;
    }
    tokens.extend(comments(text, end..text.len()));
    tokens
}

/// All that lies between the lines of BASIC.
fn comments(text: &str, gap: Range<usize>) -> impl Iterator<Item = (Range<usize>, TokenKind)> {
    let start = gap.start;
    diagnostic::lines(&text[gap]).filter_map(move |line| {
        let span = start + line.start..start + line.end;
        let words = text[span.clone()].trim_start();
        (!words.is_empty())
            .then(|| (span, if words.starts_with("#!") { TokenKind::Directive } else { TokenKind::Comment }))
    })
}

fn kind_of(item: &Item, text: &str) -> Option<TokenKind> {
    Some(match item.kind {
        Kind::Keyword(keyword) if keyword.name() == "REM" => TokenKind::Comment,
        Kind::Keyword(keyword) if !keyword.is_word() => return None,
        Kind::Keyword(keyword) => match keyword.role {
            Role::Statement(_) | Role::Colour => TokenKind::Statement,
            Role::Operator(_) | Role::Link | Role::Then | Role::Line | Role::PrintItem(_) => {
                TokenKind::Operator
            }
            _ => TokenKind::Function,
        },
        Kind::Literal(Type::Number) if text[item.span.clone()].starts_with('@') => TokenKind::Label,
        Kind::Literal(Type::Number) => TokenKind::Number,
        Kind::Literal(Type::Text) | Kind::UnclosedString => TokenKind::Text,
        Kind::Name { .. } => TokenKind::Variable,
        Kind::Sign(_) | Kind::Other => return None,
    })
}

/// The keywords that are words, as `LIST` shows them.
pub fn keywords(language: Language) -> impl Iterator<Item = (&'static str, TokenKind)> {
    let all = (0..=u8::MAX).filter_map(move |code| language.tables().keyword(code));
    all.filter_map(|keyword| {
        let kind = kind_of(&Item { kind: Kind::Keyword(keyword), span: 0..0, stored: 0..0 }, "")?;
        Some((keyword.name(), if kind == TokenKind::Comment { TokenKind::Statement } else { kind }))
    })
}

/// The block graphics and the user-defined graphics, as a listing may have them.
pub fn graphics(language: Language) -> Vec<char> {
    let tables = language.tables();
    let is_graphic = |&(code, glyph): &(u8, char)| {
        glyph >= 'Ⓐ' && (tables.encode)(glyph) == Some(code) && tables.keyword(code).is_none()
    };
    (0..=u8::MAX)
        .filter_map(|code| Some((code, (tables.glyph)(code)?)))
        .filter(is_graphic)
        .map(|(_, glyph)| glyph)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokenize;
    use TokenKind::*;

    #[test]
    fn every_line_has_its_tokens_and_its_mistake() {
        let text = "#!machine zx81\n# why\n@top: 10 LET SCORE=SQR 2\n20 PRINT \"🮐\n30 IF A THEN GOTO @top\n40 PRNT\n50 REM OR";
        let analysis = analyse(text, Language::Zx81);
        let tokens: Vec<_> =
            analysis.tokens.iter().map(|(span, kind)| (&text[span.clone()], *kind)).collect();
        let first = [
            ("#!machine zx81", Directive),
            ("# why", Comment),
            ("@top:", Label),
            ("10", LineNumber),
            ("LET", Statement),
            ("SCORE", Variable),
            ("SQR", Function),
            ("2", Number),
        ];
        assert_eq!(tokens[..8], first);
        for token in [("\"🮐", Text), ("THEN", Operator), ("@top", Label), ("REM OR", Comment)] {
            assert!(tokens.contains(&token), "{token:?} in {tokens:?}");
        }
        let places: Vec<_> = analysis.mistakes.iter().map(|mistake| &text[mistake.span.clone()]).collect();
        assert_eq!(places, ["\"🮐", "PRNT"]);
    }

    #[test]
    fn a_listing_cut_anywhere_has_tokens_in_order() {
        let text = "' old\r\n10 PRINT \"£▞\\a\";\\\r\n  1  ' note\r\n@a: # x\r\n20 GO TO @a\r\n20 DATA 1E";
        for (end, _) in text.char_indices() {
            let tokens = analyse(&text[..end], Language::Spectrum).tokens;
            assert!(tokens.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start), "{:?}", &text[..end]);
        }
    }

    #[test]
    fn each_graphic_can_be_typed() {
        for language in Language::ALL {
            let all: String = graphics(language).into_iter().collect();
            assert!(all.contains('▞') && tokenize(&format!("10 PRINT \"{all}\""), language, None).is_ok());
        }
    }
}

//! Telling which dialect and which BASIC a listing is in, when it does not say.

use super::Language;
use super::lexer::{Context, Kind};
use super::notation::{Dialect, Symbol, read_symbol};
use super::source::{Source, SourceLine};
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// Bytes of text that a guess reads: more than a listing of plain BASIC that fits a machine.
const LONGEST_SAMPLE: usize = 96 << 10;

/// The language in which fewest lines are wrong. `None` if the ZX81's and the Spectrum's suit the
/// listing as well as any.
pub fn guess_language(text: &str) -> Option<Language> {
    let mut source = Source::read(text).ok()?;
    let mut size = 0;
    source.lines.retain(|line| {
        size += line.body.len();
        size <= LONGEST_SAMPLE
    });
    let lines = || source.lines.iter().map(|line| &text[line.body.clone()]);
    if source.dialect == Some(Dialect::Zxtext2p) {
        return Some(Language::Zx81);
    }
    let context = |language: Language| {
        let tables = language.tables();
        let dialect = choose_dialect(text, &source, tables).unwrap_or(tables.dialects[0]);
        Context::for_listing(text, &source, tables, dialect)
    };
    let timex = context(Language::Ts2068);
    // These lines are good on a Spectrum too, but would not do what their writer meant.
    let zx81_only = lines().filter(|line| shows_zx81_characters(line)).count();
    let timex_only = lines().filter(|line| uses_free(line, &timex)).count();
    let wrong =
        |context: &Context| lines().filter(|line| context.line(0, line, 0..line.len()).is_err()).count();
    let scores = [
        (wrong(&context(Language::Spectrum)) + zx81_only + timex_only, Language::Spectrum),
        (wrong(&context(Language::Zx81)) + timex_only, Language::Zx81),
        (wrong(&timex) + zx81_only, Language::Ts2068),
        (wrong(&context(Language::Spectrum128)) + zx81_only + timex_only, Language::Spectrum128),
    ];
    let (_, best) = scores.into_iter().min_by_key(|&(score, _)| score)?;
    (best != Language::Spectrum || scores[0].0 < scores[1].0).then_some(best)
}

/// A grey block, or two inverse letters in a row.
fn shows_zx81_characters(line: &str) -> bool {
    let inverse_pair = |window: &[u8; 4]| matches!(window, [b'%', b'A'..=b'Z', b'%', b'A'..=b'Z']);
    line.contains(r"\@@") || line.as_bytes().array_windows().any(inverse_pair)
}

/// The Spectrum would read this one keyword as a variable.
fn uses_free(line: &str, timex: &Context) -> bool {
    let is_free = |kind| matches!(kind, Kind::Keyword(keyword) if keyword.name() == "FREE");
    timex.lex_line(line).is_some_and(|lexed| lexed.items.iter().any(|item| is_free(item.kind)))
}

/// The dialect that the language always has, or that the listing names or shows.
pub fn choose_dialect(text: &str, source: &Source, tables: &Tables) -> Result<Dialect, Diagnostic> {
    match (tables.dialects, source.dialect) {
        (&[only], _) => Ok(only),
        (_, Some(named)) => Ok(named),
        _ => detect_dialect(text, &source.lines, tables),
    }
}

/// Tells the dialect by the escapes that only one of them can read.
fn detect_dialect(text: &str, lines: &[SourceLine], tables: &Tables) -> Result<Dialect, Diagnostic> {
    let mut first: Option<(Dialect, &str, usize)> = None;
    for line in lines {
        let mut at = line.body.start;
        while at < line.body.end {
            let (sign, length) = dialect_sign(&text[at..line.body.end], tables);
            let escape = &text[at..at + length];
            match (sign, first) {
                (Some(dialect), None) => first = Some((dialect, escape, line.text_line)),
                (Some(dialect), Some((other, other_escape, other_line))) if dialect != other => {
                    let message = format!(
                        "this listing mixes two dialects: `{other_escape}` on line {other_line} is \
                         {other}, but `{escape}` on line {} is {dialect}",
                        line.text_line
                    );
                    return Err(Diagnostic::new(message, at..at + length));
                }
                _ => {}
            }
            at += length;
        }
    }
    Ok(first.map_or(Dialect::Zxtext2p, |(dialect, ..)| dialect))
}

/// The dialect that the start of a text gives away, if any, and how far to move on.
fn dialect_sign(text: &str, tables: &Tables) -> (Option<Dialect>, usize) {
    let [zxtext2p, zmakebas] = [Dialect::Zxtext2p, Dialect::Zmakebas].map(|dialect| {
        read_symbol(text, dialect, tables).filter(|(symbol, _)| !matches!(symbol, Symbol::Plain(_)))
    });
    match (zxtext2p, zmakebas) {
        (Some((_, length)), None) => (Some(Dialect::Zxtext2p), length),
        (None, Some((_, length))) => (Some(Dialect::Zmakebas), length),
        // `\@@` is far likelier to be a grey block than an inverse sign and a plain one.
        // `\12` could as well be either.
        (Some((_, long)), Some((_, short))) => {
            let grey = long > short && text.as_bytes()[1].is_ascii_punctuation();
            (grey.then_some(Dialect::Zxtext2p), long)
        }
        (None, None) => (None, text.ceil_char_boundary(1)),
    }
}

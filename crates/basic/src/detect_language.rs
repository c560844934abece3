//! Guesses which machine's BASIC a listing is in, when no directive says.
//!
//! The listing is checked in each language, and the one with the fewest bad lines wins. Some lines pass
//! the check but were meant for another machine, such as the TS2068's `FREE` read as a variable, and
//! `Hints` counts those as bad too. On a tie the order is Spectrum, ZX81, TS2068, 128K, except that a
//! tie between the first two is left to the caller.
//!
//! Only the first 96 KiB are read. Nothing is run, so a `POKE` address or a `PLOT` range is no evidence.

use super::Language;
use super::detect_dialect::choose_dialect;
use super::grammar::{Part, Role};
use super::lexer::{Context, Item, Kind};
use super::logical_lines::{Region, regions};
use super::notation::Dialect;
use super::source::Source;
use super::tables::Tables;

/// Bytes of text that a guess reads: more than a listing of plain BASIC that fits a machine.
const LONGEST_SAMPLE: usize = 96 << 10;

/// Keywords that both families have, but with different pixels, addresses, codes or letter case.
const DIFFERING_KEYWORDS: [&str; 7] = ["PLOT", "PEEK", "POKE", "USR", "CODE", "CHR$", "INKEY$"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    /// `None` if the ZX81 and the Spectrum tie for the best match.
    pub language: Option<Language>,
    /// It could have been written for a ZX81 or for a Spectrum, and they would run it differently.
    pub suits_both: bool,
}

/// A listing's bad lines in one language. Counts are compared by `wrong` first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ErrorCount {
    /// Lines that are wrong, or that would not do what their writer meant.
    wrong: usize,
    /// Lines that pass only with keyword aliases from the other family.
    with_aliases: usize,
}

impl ErrorCount {
    const HOPELESS: Self = Self { wrong: usize::MAX / 2, with_aliases: 0 };

    fn plus(self, lines: usize) -> Self {
        Self { wrong: self.wrong + lines, ..self }
    }
}

/// Finds the language with the fewest bad lines. A Spectrum-only dialect in `asked` rules out the ZX81.
pub fn guess(text: &str, asked: Option<Dialect>) -> Guess {
    let for_spectrum = |dialect: &Dialect| !Language::Zx81.tables().dialects.contains(dialect);
    let mut source = Source::read(text, asked.filter(for_spectrum), None);
    if source.lines.is_empty() {
        return Guess::default();
    }
    if source.dialect == Some(Dialect::Zxtext2p) {
        return Guess { language: Some(Language::Zx81), suits_both: false };
    }
    let mut size = 0;
    source.lines.retain(|line| {
        size += line.body.len();
        size <= LONGEST_SAMPLE
    });
    let lines: Vec<&str> = source.lines.iter().map(|line| &text[line.body.clone()]).collect();
    let dialect =
        |tables: &'static Tables| choose_dialect(text, &source, tables).unwrap_or(tables.dialects[0]);
    let context = |language: Language| {
        Context::for_listing(text, &source, language.tables(), dialect(language.tables()))
    };
    let mut spectrum_context = context(Language::Spectrum);
    let (spectrum, rejected) = count_errors(&lines, &mut spectrum_context);
    // An editor asks after each key, so a language is read in full only if it could win. The Spectrum's
    // relatives assign to the same names as it does.
    let relative = |language: Language| Context {
        tables: language.tables(),
        dialect: dialect(language.tables()),
        labels: spectrum_context.labels.clone(),
        names: spectrum_context.names.clone(),
        ..spectrum_context
    };
    let mut timex = relative(Language::Ts2068);
    let mut hints = Hints::default();
    let (marked, plain): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| Hints::may_count_as_wrong(line));
    marked.iter().for_each(|line| hints.scan_line(line, &timex));

    let spectrum_score = spectrum.plus(hints.grey + hints.inverse + hints.free + hints.ram_disk);
    let has_lost = lines.iter().filter(|line| has_colon(line)).nth(spectrum_score.wrong).is_some();
    let zx81 = match has_lost || source.dialect.filter(for_spectrum).is_some() {
        true => ErrorCount::HOPELESS,
        false => count_errors(&lines, &mut context(Language::Zx81)).0,
    };
    if [spectrum, zx81] == [ErrorCount::default(); 2] {
        plain.iter().for_each(|line| hints.scan_line(line, &timex));
    }
    let count_if_better = |context: &mut Context| {
        let is_no_better =
            count_errors(&rejected, context).0.plus(hints.grey + hints.inverse) >= spectrum_score;
        if is_no_better { ErrorCount::HOPELESS } else { count_errors(&lines, context).0 }
    };
    let (timex, spectrum128) =
        (count_if_better(&mut timex), count_if_better(&mut relative(Language::Spectrum128)));
    let Hints { grey, inverse, free, ram_disk, binary, colour_keywords, differing } = hints;
    let zx81_only = grey + inverse;
    let scores = [
        (spectrum_score, Language::Spectrum),
        (zx81.plus(free + binary), Language::Zx81),
        (timex.plus(zx81_only + ram_disk), Language::Ts2068),
        (spectrum128.plus(zx81_only + free), Language::Spectrum128),
    ];
    let best = scores.into_iter().min_by_key(|&(score, _)| score).map(|(_, language)| language);
    Guess {
        language: best.filter(|&best| best != Language::Spectrum || scores[0].0 < scores[1].0),
        suits_both: [spectrum, zx81] == [ErrorCount::default(); 2]
            && grey + colour_keywords == 0
            && differing > 0,
    }
}

/// Whether a line surely has several statements, which the ZX81 refuses.
fn has_colon(line: &str) -> bool {
    !line.contains(['\\', '%'])
        && regions(line, Region::Statement)
            .any(|(at, region)| region == Region::Statement && line.as_bytes()[at] == b':')
}

/// Also gives the lines that were counted.
fn count_errors<'a>(lines: &[&'a str], context: &mut Context) -> (ErrorCount, Vec<&'a str>) {
    let is_wrong = |line: &str, context: &Context| context.line(0, line, 0..line.len()).is_err();
    context.accepts_aliases = false;
    let rejected: Vec<&str> = lines.iter().copied().filter(|line| is_wrong(line, context)).collect();
    context.accepts_aliases = true;
    let wrong = rejected.iter().filter(|line| is_wrong(line, context)).count();
    (ErrorCount { wrong, with_aliases: rejected.len() - wrong }, rejected)
}

/// Counts of lines that pass the check on several machines, but were meant for one.
#[derive(Default)]
struct Hints {
    /// With the ZX81's inverse grey block.
    grey: usize,
    /// With two inverse letters in a row, and no grey block.
    inverse: usize,
    /// With the TS2068's `FREE`, which the others read as a variable.
    free: usize,
    /// With the `!` of the 128K's RAM disk.
    ram_disk: usize,
    /// With `BIN` and a digit, which the ZX81 reads as a variable.
    binary: usize,
    /// With any keyword that the ZX81 lacks.
    colour_keywords: usize,
    /// With one of the [`DIFFERING_KEYWORDS`], or what a ZX81 would read as an inverse letter.
    differing: usize,
}

impl Hints {
    /// Any other line adds only to `colour_keywords` and `differing`.
    fn may_count_as_wrong(line: &str) -> bool {
        let upper = line.to_ascii_uppercase();
        ["\\", "%", "!", "FREE", "BIN"].into_iter().any(|mark| upper.contains(mark))
    }

    fn scan_line(&mut self, line: &str, timex: &Context) {
        let inverse_pair = |window: &[u8; 4]| matches!(window, [b'%', b'A'..=b'Z', b'%', b'A'..=b'Z']);
        if line.contains(r"\@@") {
            self.grey += 1;
        } else if line.as_bytes().array_windows().any(inverse_pair) {
            self.inverse += 1;
        }
        let Some(lexed) = timex.lex_line(line) else { return };
        let keywords = || {
            lexed.items.iter().filter_map(|item| match item.kind {
                Kind::Keyword(keyword) => Some(keyword.name()),
                _ => None,
            })
        };
        let zx81 = &Language::Zx81.tables().keywords;
        let has_inverse = line.as_bytes().array_windows().any(|pair| matches!(pair, [b'%', b'A'..=b'Z']));
        self.differing +=
            usize::from(has_inverse || keywords().any(|name| DIFFERING_KEYWORDS.contains(&name)));
        self.free += usize::from(keywords().any(|name| name == "FREE"));
        self.colour_keywords += usize::from(keywords().any(|name| zx81.named(name).is_none()));
        self.ram_disk += usize::from(lexed.items.array_windows().any(names_ram_disk));
        let is_a_name = || timex.names.iter().any(|name| name.starts_with("BIN"));
        self.binary += usize::from(lexed.items.iter().any(|item| is_binary(item, line)) && !is_a_name());
    }
}

fn names_ram_disk([first, second]: &[Item; 2]) -> bool {
    matches!(
        (first.kind, second.kind),
        (Kind::Keyword(keyword), Kind::Sign('!'))
            if matches!(keyword.role, Role::Statement([Part::File(_) | Part::Unchecked]))
    )
}

/// `BIN1` is left out, since it could as well be a variable that a merged program has saved.
fn is_binary(item: &Item, line: &str) -> bool {
    let starts = line[item.span.start..].get(.."BIN ".len());
    matches!(item.kind, Kind::Literal(_)) && starts.is_some_and(|start| start.eq_ignore_ascii_case("BIN "))
}

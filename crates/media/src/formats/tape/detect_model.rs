//! Guesses which model a tape needs.
//!
//! Most tapes do not say. A ZX81 file means a ZX81. Otherwise the first of these decides: a TZX
//! hardware block, a keyword or `OUT 32765` in the BASIC that the 48K lacks, and evidence that the
//! program fills the 128K's RAM banks. If the program chains to another, that one is examined too. The
//! default is the 48K.
//!
//! Machine code is searched only for `LD BC,7FFD`, so a packed or encrypted 128K program may be missed.

use super::{TapeCursor, name_of};
use crate::extras::Extras;
use crate::formats::tzx::{self, Compatibility};
use crate::model::Model;
use crate::tape::Block;
use crate::tape::catalogue::{Header, Kind};
use basic::Language;

/// In a TZX hardware block: the 48K's first board, and the AY as the 128K has it, in mono or stereo.
const EARLY_48K: u8 = 2;
const LATER_48K: u8 = 1;
const AY_BOARDS: [u8; 3] = [0, 4, 5];

const FIRST_STATEMENT: u8 = 0xCE;
const THEN: u8 = 0xCB;
const REM: u8 = 0xEA;
const NUMBER_MARK: u8 = 0x0E;
/// The mark, and the five bytes after it.
const HIDDEN_NUMBER: usize = 6;
const LINE_END: u8 = 0x0D;
/// `DELETE`, `ON ERR`, `SOUND` and `RESET`; `STICK` and `FREE`; `SPECTRUM` and `PLAY`.
const TIMEX_STATEMENTS: [u8; 4] = [0x0C, 0x7B, 0x7D, 0x7F];
const TIMEX_FUNCTIONS: [u8; 2] = [0x7C, 0x7E];
const STATEMENTS_OF_128: [u8; 2] = [0xA3, 0xA4];
const LOAD_NEXT: [u8; 3] = *b"\xEF\"\"";
/// `LD BC,7FFD`
const LOAD_PAGING_PORT: [u8; 3] = [0x01, 0xFD, 0x7F];
/// All of RAM, a loading picture and a loader.
const MOST_FOR_48K: usize = 60 << 10;
/// A loading picture, and the code that shows it.
const MOST_FOR_PICTURE: u16 = 6912 + 512;
const MOST_FILES_COMPARED: usize = 16;
const PAGING_OUT: &[u8] = b"\xDF32765";
/// With this value the `OUT` locks a 128K in 48K mode, so the program does not need a 128K.
const LOCK_AS_48K: u8 = 48;
/// The values that keep BASIC's ROM, and choose another bank or screen than the usual.
const OTHER_BANKS: std::ops::RangeInclusive<u8> = 17..=31;
/// The address of BANKM, from which 128 BASIC pages memory again after each statement.
const BANKM: &[u8] = b"23388";
/// `ERASE`, `CAT`, `MERGE`, `VERIFY`, `LOAD` and `SAVE`. With `!` they are for the RAM disc.
const FILE_STATEMENTS: [u8; 6] = [0xD2, 0xCF, 0xD5, 0xD6, 0xEF, 0xF8];

/// Something in a line of BASIC that the 48K lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Feature {
    TimexKeyword,
    KeywordOf128,
    RamDisc,
    /// `OUT 32765`, with its value if that is a plain number.
    PagingOut(Option<u8>),
}

impl Feature {
    fn model(self) -> Option<Model> {
        match self {
            Self::TimexKeyword => Some(Model::Ts2068),
            Self::RamDisc | Self::PagingOut(Some(LOCK_AS_48K)) => None,
            Self::KeywordOf128 | Self::PagingOut(_) => Some(Model::Spectrum128),
        }
    }
}

impl TapeCursor {
    /// The ZX81 or the 48K, unless the tape clearly needs another model.
    pub fn model(&self) -> Model {
        if self.is_for_zx81() == Some(true) {
            return Model::Zx81;
        }
        match self.own_model() {
            Model::Spectrum48 => self.chained().map_or(Model::Spectrum48, |next| next.own_model()),
            own => own,
        }
    }

    /// What the tape's hardware blocks say that it needs or uses, besides a model.
    pub fn extras(&self) -> Extras {
        let computer =
            |number, fit| tzx::hardware(&self.tape, tzx::COMPUTERS).any(|entry| entry == (number, fit));
        let is_used_ay = |(number, fit)| AY_BOARDS.contains(&number) && fit == Compatibility::UsesItsFeatures;
        Extras {
            ay: tzx::hardware(&self.tape, tzx::SOUND_DEVICES).any(is_used_ay),
            issue2: computer(EARLY_48K, Compatibility::UsesItsFeatures)
                || computer(EARLY_48K, Compatibility::Runs) && computer(LATER_48K, Compatibility::DoesNotRun),
            ulaplus: false,
        }
    }

    /// A hardware block for a tape that is meant for `model`, if nothing else on it would tell a loader so.
    pub fn declaration_of(&self, model: Model) -> Option<Block> {
        let is_silent = tzx::hardware(&self.tape, tzx::COMPUTERS).next().is_none();
        let needs_telling = matches!(model, Model::Spectrum16 | Model::Plus2a | Model::Pentagon) && is_silent;
        (0..=u8::MAX).find(|&number| needs_telling && computer(number) == Some(model)).map(tzx::computer_note)
    }

    /// Whether its BASIC pages memory in a way that 128 BASIC would undo, and has no use for 128 BASIC.
    pub fn needs_usr0(&self) -> bool {
        let later = || self.programs().into_iter().filter(|&(position, _)| position >= self.position);
        let uses_128_basic =
            |(position, _)| Self { tape: self.tape.clone(), position }.has_line(line_uses_128_basic);
        (self.has_line(line_pages_memory)
            || self.chained().is_some_and(|next| next.has_line(line_pages_memory)))
            && !later().take(MOST_FILES_COMPARED).any(uses_128_basic)
    }

    fn has_line(&self, test: fn(&[u8]) -> bool) -> bool {
        self.saved_program(Language::Spectrum)
            .unwrap_or_default()
            .program
            .lines
            .iter()
            .any(|line| test(&line.body))
    }

    /// The next program, if this one does little but load it.
    fn chained(&self) -> Option<Self> {
        let mut blocks = self.tape.signals(self.position).skip(1);
        let ((_, text), (position, next)) = (blocks.next()?, blocks.next()?);
        let loads = data(text).array_windows().any(|codes| *codes == LOAD_NEXT);
        (loads && Header::of(next)?.kind == Kind::Program).then(|| Self { tape: self.tape.clone(), position })
    }

    fn own_model(&self) -> Model {
        let lines = self.saved_program(Language::Spectrum).unwrap_or_default().program.lines;
        (self.declared_model())
            .or_else(|| lines.iter().find_map(|line| model_of_line(&line.body)))
            .unwrap_or(if self.fills_banks() { Model::Spectrum128 } else { Model::Spectrum48 })
    }

    /// Whether the program uses the 128K's RAM banks. Size, paging code or name alone is not enough: a
    /// 48K program may have several levels, or test for a 128K, or have any number in its name.
    fn fills_banks(&self) -> bool {
        let programs = self.programs();
        let next = programs.iter().map(|&(position, _)| position).find(|&next| next > self.position);
        let own = self.tape.signals(self.position).take_while(|&(position, _)| Some(position) != next);
        let blocks: Vec<&Block> = own.map(|(_, block)| block).collect();
        let name = programs.iter().find(|&&(position, _)| position == self.position);
        let name = name.map(|(_, label)| name_of(label)).unwrap_or_default();
        let has = |number: &str| name.split(|code: char| !code.is_ascii_digit()).any(|part| part == number);
        let features = [
            blocks.iter().map(|block| data(block).len()).sum::<usize>() > MOST_FOR_48K,
            blocks.iter().copied().any(has_paging_code),
            has("128") && !has("48"),
        ];
        features.into_iter().filter(|&feature| feature).count() >= 2 || pages_a_file_away(&blocks)
    }

    fn declared_model(&self) -> Option<Model> {
        let fits: Vec<(Model, Compatibility)> = tzx::hardware(&self.tape, tzx::COMPUTERS)
            .filter_map(|(number, fit)| Some((computer(number)?, fit)))
            .collect();
        let first = |wanted: Compatibility| {
            let models = fits.iter().filter(|&&(model, fit)| fit == wanted && model != Model::Spectrum48);
            // Among its kin the 128K runs the most.
            models.map(|&(model, _)| model).min_by_key(|&model| model != Model::Spectrum128)
        };
        let runs_on_48 =
            fits.iter().any(|&(model, fit)| model == Model::Spectrum48 && fit != Compatibility::DoesNotRun);
        first(Compatibility::UsesItsFeatures).or_else(|| first(Compatibility::Runs).filter(|_| !runs_on_48))
    }
}

fn computer(tzx_number: u8) -> Option<Model> {
    match tzx_number {
        0 => Some(Model::Spectrum16),
        LATER_48K | EARLY_48K => Some(Model::Spectrum48),
        3 | 4 | 0x0E => Some(Model::Spectrum128),
        5 => Some(Model::Plus2a),
        6 => Some(Model::Tc2048),
        7 => Some(Model::Ts2068),
        8 => Some(Model::Pentagon),
        _ => None,
    }
}

fn has_paging_code(block: &Block) -> bool {
    data(block).array_windows().any(|code| *code == LOAD_PAGING_PORT)
}

fn data(block: &Block) -> &[u8] {
    if let Block::Data(data) = block { &data.bits.bytes } else { &[] }
}

/// Whether a bigger file loads over an earlier one after paging code has loaded. The earlier file was
/// then probably moved to another bank.
fn pages_a_file_away(blocks: &[&Block]) -> bool {
    let (mut can_page, mut loaded) = (false, Vec::new());
    blocks.iter().any(|block| {
        can_page |= has_paging_code(block);
        let is_big_code = |header: &Header| header.kind == Kind::Code && header.length > MOST_FOR_PICTURE;
        let Some(header) = Header::of(block).filter(is_big_code) else { return false };
        let (start, length) = (usize::from(header.start), usize::from(header.length));
        let is_covered =
            |&(from, size): &(usize, usize)| from >= start && size < length && from + size <= start + length;
        let covers = can_page && loaded.iter().rev().take(MOST_FILES_COMPARED).any(is_covered);
        loaded.push((start, length));
        covers
    })
}

/// The model for the last thing in a line that the 48K lacks.
fn model_of_line(body: &[u8]) -> Option<Model> {
    features_in(body)?.into_iter().rev().find_map(Feature::model)
}

fn line_pages_memory(body: &[u8]) -> bool {
    features_in(body).into_iter().flatten().any(|feature| match feature {
        Feature::PagingOut(value) => value.is_none_or(|value| OTHER_BANKS.contains(&value)),
        _ => false,
    })
}

fn line_uses_128_basic(body: &[u8]) -> bool {
    body.windows(BANKM.len()).any(|digits| digits == BANKM)
        || features_in(body)
            .into_iter()
            .flatten()
            .any(|feature| matches!(feature, Feature::KeywordOf128 | Feature::RamDisc))
}

/// The number after a comma, if the statement ends with it.
fn plain_value(codes: &[u8]) -> Option<u8> {
    let codes = codes.strip_prefix(b",")?;
    let mark = codes.iter().position(|&code| code == NUMBER_MARK)?;
    let value = str::from_utf8(&codes[..mark]).ok()?.trim().parse().ok();
    value.filter(|_| matches!(codes.get(mark + HIDDEN_NUMBER), None | Some(b':')))
}

/// Only a line that is BASIC throughout counts, since machine code may hold any bytes.
fn features_in(body: &[u8]) -> Option<Vec<Feature>> {
    let (mut features, mut at_start, mut quoted) = (Vec::new(), true, false);
    let mut codes = body.strip_suffix(&[LINE_END])?.iter();
    while let Some(&code) = codes.next() {
        match code {
            b'"' if !at_start => quoted = !quoted,
            _ if quoted => {}
            b' ' => continue,
            b':' | THEN => {}
            REM if at_start => break,
            _ if at_start && TIMEX_STATEMENTS.contains(&code) => features.push(Feature::TimexKeyword),
            _ if at_start && STATEMENTS_OF_128.contains(&code) => features.push(Feature::KeywordOf128),
            _ if at_start
                && FILE_STATEMENTS.contains(&code)
                && codes.as_slice().trim_ascii_start().starts_with(b"!") =>
            {
                features.push(Feature::RamDisc)
            }
            _ if at_start && code == PAGING_OUT[0] && codes.as_slice().starts_with(&PAGING_OUT[1..]) => {
                let value = codes.as_slice().get(PAGING_OUT[1..].len() + HIDDEN_NUMBER..);
                features.push(Feature::PagingOut(value.and_then(plain_value)));
            }
            ..FIRST_STATEMENT if at_start => return None,
            NUMBER_MARK => _ = codes.nth(4)?,
            ..b' ' => return None,
            _ if TIMEX_FUNCTIONS.contains(&code) => features.push(Feature::TimexKeyword),
            _ => {}
        }
        at_start = !quoted && matches!(code, b':' | THEN);
    }
    Some(features)
}

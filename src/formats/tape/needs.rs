//! The machine that a tape needs.

use super::Cued;
use crate::basic::Language;
use crate::formats::tzx::{self, Fit};
use crate::model::Model;
use crate::tape::Block;

const FIRST_STATEMENT: u8 = 0xCE;
const THEN: u8 = 0xCB;
const REM: u8 = 0xEA;
const NUMBER_MARK: u8 = 0x0E;
const LINE_END: u8 = 0x0D;
/// `DELETE`, `ON ERR`, `SOUND` and `RESET`; `STICK` and `FREE`; `SPECTRUM` and `PLAY`.
const TIMEX_STATEMENTS: [u8; 4] = [0x0C, 0x7B, 0x7D, 0x7F];
const TIMEX_FUNCTIONS: [u8; 2] = [0x7C, 0x7E];
const STATEMENTS_OF_128: [u8; 2] = [0xA3, 0xA4];
/// `LD BC,7FFD`
const LOAD_PAGING_PORT: [u8; 3] = [0x01, 0xFD, 0x7F];
/// All of RAM, a loading picture and a loader.
const MOST_FOR_48K: usize = 60 << 10;
const PAGING_OUT: &[u8] = b"\xDF32765";

impl Cued {
    /// The plain model of its family, unless the tape clearly needs another.
    pub fn model(&self) -> Model {
        if self.is_for_zx81() == Some(true) {
            return Model::Zx81;
        }
        let lines = self.recorded(Language::Spectrum).unwrap_or_default().program.lines;
        (self.declared_model())
            .or_else(|| lines.iter().find_map(|line| model_for_line(&line.body)))
            .unwrap_or(if self.fills_banks() { Model::Spectrum128 } else { Model::Spectrum48 })
    }

    /// Whether the program is more than 48K can hold, and has the code to page the rest in.
    fn fills_banks(&self) -> bool {
        let next =
            self.programs().into_iter().map(|(position, _)| position).find(|&next| next > self.position);
        let data = || {
            let own = self.tape.signals(self.position).take_while(|&(position, _)| Some(position) != next);
            own.filter_map(
                |(_, block)| if let Block::Data(data) = block { Some(&data.bits.bytes) } else { None },
            )
        };
        data().map(Vec::len).sum::<usize>() > MOST_FOR_48K
            && data().any(|bytes| bytes.array_windows().any(|code| *code == LOAD_PAGING_PORT))
    }

    fn declared_model(&self) -> Option<Model> {
        let fits: Vec<(Model, Fit)> =
            tzx::computers(&self.tape).filter_map(|(number, fit)| Some((computer(number)?, fit))).collect();
        let first = |wanted: Fit| {
            fits.iter()
                .find(|&&(model, fit)| fit == wanted && model != Model::Spectrum48)
                .map(|&(model, _)| model)
        };
        let runs_on_48 =
            fits.iter().any(|&(model, fit)| model == Model::Spectrum48 && fit != Fit::DoesNotRun);
        first(Fit::UsesItsFeatures).or_else(|| first(Fit::Runs).filter(|_| !runs_on_48))
    }
}

fn computer(tzx_number: u8) -> Option<Model> {
    match tzx_number {
        0..=2 => Some(Model::Spectrum48),
        3..=5 | 0x0E => Some(Model::Spectrum128),
        6 => Some(Model::Tc2048),
        7 => Some(Model::Ts2068),
        _ => None,
    }
}

/// Only a line that is BASIC throughout counts, since machine code may hold any bytes.
fn model_for_line(body: &[u8]) -> Option<Model> {
    let (mut model, mut at_start, mut quoted) = (None, true, false);
    let mut codes = body.strip_suffix(&[LINE_END])?.iter();
    while let Some(&code) = codes.next() {
        match code {
            b'"' if !at_start => quoted = !quoted,
            _ if quoted => {}
            b' ' => continue,
            b':' | THEN => {}
            REM if at_start => break,
            _ if at_start && TIMEX_STATEMENTS.contains(&code) => model = Some(Model::Ts2068),
            _ if at_start && STATEMENTS_OF_128.contains(&code) => model = Some(Model::Spectrum128),
            _ if at_start && code == PAGING_OUT[0] && codes.as_slice().starts_with(&PAGING_OUT[1..]) => {
                model = Some(Model::Spectrum128);
            }
            ..FIRST_STATEMENT if at_start => return None,
            NUMBER_MARK => _ = codes.nth(4)?,
            ..b' ' => return None,
            _ if TIMEX_FUNCTIONS.contains(&code) => model = Some(Model::Ts2068),
            _ => {}
        }
        at_start = !quoted && matches!(code, b':' | THEN);
    }
    model
}

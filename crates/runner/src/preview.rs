//! Running a program with nobody at the keys, to take the one picture that shows it best.
//!
//! The screen is looked at once a second. The picture with the most different cells wins, but one that is
//! changing all over counts for less, since it may be half drawn or hold data that is being unpacked.

use crate::Host;
use crate::load::launch::Setup;
use crate::load::sources::Source;
use crate::saves::save_folder::SaveFolder;
use crate::verdict;
use anyhow::{Context, Result, bail};
use emulator::{Activity, Emulator, Pause};
use media::frame::{BORDER, Frame, WIDTH};
use media::model::Model;
use media::time::TStates;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

/// More than a 128K game takes from a tape at the standard speed.
const LONGEST_LOAD: Duration = Duration::from_mins(15);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
const BETWEEN_LOOKS_AT_LOAD: Duration = Duration::from_secs(10);
/// The different cells of a line or so of text. With fewer, a program is offered a key.
const SPARSE: usize = 24;
/// A picture that has stayed the same for so many looks is taken to be waiting for a key.
const STILL_LOOKS: u32 = 5;

pub struct Preview {
    pub frame: Frame,
    pub model: Model,
    /// The error with which BASIC has stopped, if any.
    pub report: Option<String>,
}

/// `time` is how long the program may run, besides loading. What it saves or prints stays in memory.
pub fn take(host: &Host, setup: &Setup, source: Source, time: Duration) -> Result<Preview> {
    let (sources, name) = (std::slice::from_ref(&source), || source.name.clone());
    let mut emulator = setup.start(host, sources)?;
    let mut saves = SaveFolder::new(host.clone(), PathBuf::new(), sources);
    saves.keep_in_memory();
    let (mut loaded, mut run) = (Duration::ZERO, Duration::ZERO);
    let (mut best, mut earlier_cells, mut still_looks) = (None::<(usize, Frame)>, Vec::new(), 0);
    while run < time && loaded < LONGEST_LOAD {
        let is_loading = emulator.tape().progress().is_some() && emulator.tape().is_loading();
        let stretch = if is_loading { BETWEEN_LOOKS_AT_LOAD } else { BETWEEN_LOOKS };
        *(if is_loading { &mut loaded } else { &mut run }) += stretch;
        let end = emulator.now() + emulator.model().timing().t_states(stretch);
        run_to(&mut emulator, &mut saves, end).with_context(name)?;

        let frame = emulator.screen().next_frame();
        let cells = cells(&frame);
        let changed = cells.iter().zip(&earlier_cells).filter(|(now, earlier)| now != earlier).count();
        let variety = cells.iter().collect::<HashSet<_>>().len();
        let is_settled = !earlier_cells.is_empty() && changed <= cells.len() / 4;
        let has_ended = emulator.activity() == Activity::Stopped && !emulator.tape().is_loading();
        let score = if is_settled || has_ended { variety * 4 } else { variety };
        if variety > 1 && best.as_ref().is_none_or(|(best, _)| score >= *best) {
            best = Some((score, frame));
        }
        still_looks = if is_settled && changed == 0 && !is_loading { still_looks + 1 } else { 0 };
        earlier_cells = cells;
        if has_ended || still_looks >= STILL_LOOKS && variety >= SPARSE {
            break;
        }
        if still_looks == STILL_LOOKS - 2 && variety < SPARSE && emulator.activity() != Activity::Input {
            let keys = emulator.keyboard().keys_named("enter");
            keys.into_iter().for_each(|keys| emulator.keyboard_mut().press(keys));
        }
    }
    let error = emulator.basic().report().filter(|report| report.is_error);
    let report = error.map(|report| verdict::describe(report, emulator.language()));
    match best {
        Some((_, frame)) => Ok(Preview { frame: frame.squared(), model: emulator.model(), report }),
        None if loaded >= LONGEST_LOAD => bail!("{}: it was still loading after 15 minutes", name()),
        None => bail!("{}: the screen was still blank after {} s", name(), run.as_secs()),
    }
}

fn run_to(emulator: &mut Emulator, saves: &mut SaveFolder, end: TStates) -> Result<()> {
    /// A machine that pauses this often with no time passing will never go on.
    const MOST_PAUSES: u32 = 100_000;
    let mut pauses = 0;
    while emulator.now() < end {
        let pause = emulator.run();
        saves.serve(emulator, pause)?;
        pauses = if pause == Pause::Frame { 0 } else { pauses + 1 };
        if pauses > MOST_PAUSES {
            bail!("the machine has hung");
        }
    }
    Ok(())
}

/// A hash of each 8×8 cell within the border.
fn cells(frame: &Frame) -> Vec<u32> {
    let (top, side) = ((frame.height().saturating_sub(192)) / 2, frame.width * BORDER / WIDTH);
    let columns = (frame.width - 2 * side) / 8;
    let mut cells = vec![0_u32; 24 * columns];
    for (y, row) in frame.pixels.chunks(frame.width).skip(top).take(192).enumerate() {
        for (cell, pixels) in cells[y / 8 * columns..][..columns].iter_mut().zip(row[side..].chunks(8)) {
            *cell =
                pixels.iter().fold(*cell, |hash, &pixel| hash.wrapping_mul(0x0100_0193) ^ u32::from(pixel));
        }
    }
    cells
}

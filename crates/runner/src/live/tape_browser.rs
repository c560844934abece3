//! The tape browser: listing the tape in the deck, winding it, changing it and turning it over.
//!
//! None of this resets the machine, and a loader that is waiting goes on with the new tape. All that changes is
//! kept in the [`Emulator`], so it stays right through a rewind or the loading of a slot.

pub use super::tape_rows::{Row, Rows};

use super::side_names::SideName;
use super::tape_rows;
use crate::load::launch::Setup;
use crate::load::sources::Source;
use crate::{Host, files};
use anyhow::{Context, Result, bail, ensure};
use emulator::Emulator;
use media::formats::archive::{self, Archive};
use media::formats::tape::Format;
use media::formats::tzx::id;
use media::model::Family;
use media::tape::{Block, Origin, Tape};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Empty if there is no tape.
pub fn rows(emulator: &Emulator) -> Rows {
    let deck = emulator.tape().own_deck();
    tape_rows::rows(deck.tape(), deck.shown_position())
}

/// Winds to one of the present [`rows`], or takes its branch.
pub fn go_to(row: &Row, emulator: &mut Emulator) {
    let tape = emulator.tape().own_deck().tape();
    let chosen = row.branch.as_ref().unwrap_or(tape).clone().with_origin(tape.origin().cloned());
    emulator.tape_mut().insert(chosen, row.position);
}

/// Of files that were opened together, those to start a machine with: no `.pok`, and only the first side of a
/// game, since the BASIC of the others is not to be merged with it.
pub fn files_to_start(opened: &[PathBuf]) -> Vec<PathBuf> {
    let side = |path: &PathBuf| {
        (is_tape_name(path) || files::extension(path) == "zip").then(|| SideName::of(&stem_of(path)))
    };
    let sides: Vec<SideName> = opened.iter().filter_map(side).collect();
    let is_later =
        |own: SideName| sides.iter().any(|other| other.is_same_game(&own) && other.side() < own.side());
    opened
        .iter()
        .filter(|path| !super::pokes::is_pok(path) && !side(path).is_some_and(is_later))
        .cloned()
        .collect()
}

/// The part of the tape browser that needs files.
#[derive(Clone)]
pub struct TapeBrowser {
    host: Host,
    setup: Setup,
    opened: Vec<PathBuf>,
    /// The file of the tape that the machine was started with.
    first: OnceLock<Option<Origin>>,
}

impl TapeBrowser {
    /// For a machine that was started with `setup` and the files `opened`. It reads nothing yet.
    pub fn new(host: Host, setup: &Setup, opened: &[PathBuf]) -> Self {
        Self { host, setup: setup.clone(), opened: opened.into(), first: OnceLock::new() }
    }

    /// The name of the file in the deck, without its folder. None if there is no tape, or it has no file.
    pub fn name(&self, emulator: &Emulator) -> Option<String> {
        self.origin(emulator).as_ref().map(file_name)
    }

    /// Puts in a tape, a ZX81 program, or the first of those in a zip. Returns what to tell the user.
    pub fn insert(&self, path: &Path, emulator: &mut Emulator) -> Result<String> {
        let entry = self.tapes_in_zip(path).into_iter().next().and_then(|first| first.entry);
        self.put_in(Origin { path: self.host.files.canonical(path), entry }, emulator)
    }

    /// Goes to the start of the next side, and from the last back to the first. Returns what to tell the user.
    pub fn turn_over(&self, emulator: &mut Emulator) -> Result<String> {
        let tape = emulator.tape().own_deck().tape().clone();
        ensure!(!tape.blocks().is_empty(), "there is no tape in the deck");
        let origin = self.origin(emulator);
        let given = origin.as_ref().map(|origin| self.given_with(origin)).unwrap_or_default();
        if let Some(origin) = &origin
            && let Some(next) = next_by_name(origin, &given).or_else(|| self.next_beside(origin))
        {
            return self.put_in(next, emulator);
        }
        let mut starts = marked_sides(&tape);
        if starts.is_empty() {
            if let Some(next) = origin.as_ref().and_then(|origin| next_in_order(origin, &given)) {
                return self.put_in(next, emulator);
            }
            starts.extend(only_stop(&tape));
        }
        if starts.is_empty() {
            let name = origin.as_ref().map_or("this tape".into(), file_name);
            bail!("found no other side of {name}: insert it as another tape");
        }
        // A tape that has played to the end of a side is still on that side.
        let (position, is_wound) =
            (emulator.tape().own_deck().position(), emulator.tape().is_positioned_by_user());
        let is_ahead = |&start: &usize| {
            let first_signal = tape.signals(start).next().map_or(start, |(first, _)| first);
            position < start || position <= first_signal && !is_wound
        };
        let next = starts.iter().position(is_ahead);
        emulator.tape_mut().insert(tape, next.map_or(0, |side| starts[side]));
        Ok(format!("the tape is at the start of side {}", next.map_or(1, |side| side + 2)))
    }

    fn origin(&self, emulator: &Emulator) -> Option<Origin> {
        let tape = Some(emulator.tape().own_deck().tape()).filter(|tape| !tape.blocks().is_empty())?;
        let first = || files_to_start(&self.opened).iter().find_map(|path| self.origin_of_opened(path));
        tape.origin().or_else(|| self.first.get_or_init(first).as_ref()).cloned()
    }

    fn origin_of_opened(&self, path: &Path) -> Option<Origin> {
        let in_zip = self.tapes_in_zip(path);
        let plain = Origin { path: self.host.files.canonical(path), entry: None };
        if in_zip.is_empty() && is_tape_name(path) {
            return Some(plain);
        }
        let source = Source::open(&self.host, Path::new(""), path, &self.setup).ok()?;
        source.for_the_deck().ok()?;
        let is_chosen = |tape: &Origin| source.member == Some(files::name(inner_path(tape)));
        Some(in_zip.into_iter().find(is_chosen).unwrap_or(plain))
    }

    /// Empty unless the file is a zip.
    fn tapes_in_zip(&self, path: &Path) -> Vec<Origin> {
        let may_be_zip = !is_tape_name(path) && self.host.files.is_file(path);
        let bytes = may_be_zip.then(|| self.host.files.read(path).ok()).flatten();
        let zip =
            bytes.as_deref().filter(|bytes| archive::is_zip(bytes)).and_then(|zip| Archive::open(zip).ok());
        let (names, path) = (zip.iter().flat_map(Archive::files), self.host.files.canonical(path));
        names
            .filter(|(_, name)| is_tape_name(Path::new(name)))
            .map(|(_, name)| Origin { path: path.clone(), entry: Some(name) })
            .collect()
    }

    /// The tapes in the same zip, or else among the opened files if this is one of them.
    fn given_with(&self, origin: &Origin) -> Vec<Origin> {
        let in_zip = self.tapes_in_zip(&origin.path);
        if in_zip.iter().any(|other| stem(other) != stem(origin)) {
            return in_zip;
        }
        let opened: Vec<Origin> = self.opened.iter().filter_map(|path| self.origin_of_opened(path)).collect();
        if opened.contains(origin) { opened } else { Vec::new() }
    }

    /// Each side may be in a zip of its own.
    fn next_beside(&self, origin: &Origin) -> Option<Origin> {
        let paths = self.host.files.list(origin.path.parent()?).into_iter();
        let beside: Vec<Origin> = paths
            .filter(|path| is_tape_name(path) || files::extension(path) == "zip")
            .map(|path| Origin { path, entry: None })
            .collect();
        let next = next_by_name(&Origin { entry: None, ..origin.clone() }, &beside)?;
        Some(self.tapes_in_zip(&next.path).into_iter().next().unwrap_or(next))
    }

    fn put_in(&self, origin: Origin, emulator: &mut Emulator) -> Result<String> {
        let name = file_name(&origin);
        let mut bytes = self.host.files.read(&origin.path)?;
        if let Some(entry) = &origin.entry {
            bytes = unzip(&bytes, entry).with_context(|| format!("{}: {name}", files::name(&origin.path)))?;
        }
        let tape = Source::from_bytes(inner_path(&origin), &bytes, &Setup::default())?.for_the_deck()?;
        let (model, first_file) = (emulator.model(), tape.files(0).next());
        let fits =
            first_file.is_none_or(|(_, label)| label.kind.is_none() == (model.family() == Family::Zx81));
        ensure!(fits, "{name} is a tape for another machine than the {model}");
        emulator.tape_mut().insert(tape.with_origin(Some(origin)), 0);
        Ok(format!("{name} is in the deck"))
    }
}

fn unzip(zip: &[u8], entry: &str) -> Result<Vec<u8>> {
    let mut archive = Archive::open(zip)?;
    let found = archive.files().into_iter().find(|(_, name)| name == entry);
    Ok(archive.read(found.context("it is no longer in the zip")?.0)?)
}

fn is_tape_name(path: &Path) -> bool {
    let extension = files::extension(path);
    Format::named_for_reading(&extension).is_some() || matches!(&extension[..], "p" | "81")
}

fn inner_path(origin: &Origin) -> &Path {
    origin.entry.as_ref().map_or(&origin.path, Path::new)
}

fn file_name(origin: &Origin) -> String {
    files::name(Path::new(inner_path(origin).file_name().unwrap_or_default()))
}

/// Without the extensions of a name such as `game.tzx.zip`.
pub(super) fn stem_of(path: &Path) -> String {
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let stem = if is_tape_name(stem) { stem.file_stem().unwrap_or_default() } else { stem.as_os_str() };
    stem.to_string_lossy().into()
}

fn stem(origin: &Origin) -> String {
    stem_of(inner_path(origin))
}

/// Of several copies of that side, the one whose name is most like the present one's.
fn next_by_name(origin: &Origin, tapes: &[Origin]) -> Option<Origin> {
    let (own, own_path) = (SideName::of(&stem(origin)), inner_path(origin));
    let named = tapes.iter().map(|tape| (SideName::of(&stem(tape)), tape));
    let sides = named.filter(|(name, _)| name.is_same_game(&own) && name.side() != own.side());
    let best = sides.min_by_key(|(name, tape)| {
        let path = inner_path(tape);
        let differences = [
            name.marks.is_empty(),
            name.rest != own.rest,
            path.parent() != own_path.parent(),
            files::extension(path) != files::extension(own_path),
        ];
        (name.side() < own.side(), name.side().to_vec(), differences, path)
    });
    best.map(|(_, tape)| tape.clone())
}

/// The same name in another format is the same side.
fn next_in_order(origin: &Origin, tapes: &[Origin]) -> Option<Origin> {
    let (before, after) = tapes.split_at(tapes.iter().position(|tape| tape == origin)?);
    after.iter().chain(before).find(|tape| !stem(tape).eq_ignore_ascii_case(&stem(origin))).cloned()
}

/// Where the later sides of one file start: at a text such as "Side B", or where two files were joined.
fn marked_sides(tape: &Tape) -> Vec<usize> {
    let (mut starts, mut marked, mut has_signal, mut side) = (Vec::new(), None, false, vec![1]);
    for (position, block) in (0..).map_while(|position| Some((position, tape.at(position)?))) {
        let text = tape_rows::note_text(block).filter(|text| !text.to_lowercase().contains("part"));
        let named = text.map(|text| SideName::of(&text).marks).filter(|marks| *marks > side);
        if named.is_some() || matches!(block, Block::Note { id: id::GLUE, .. }) {
            marked = marked.or(Some(position)).filter(|_| has_signal);
            side = named.unwrap_or(side);
        } else if block.has_signal() {
            starts.extend(marked.take());
            has_signal = true;
        }
    }
    starts
}

/// The position after the one stop block that divides the tape. Several are more likely to divide levels.
fn only_stop(tape: &Tape) -> Option<usize> {
    let (first, last) = (tape.signals(0).next()?.0, tape.signals(0).last()?.0);
    let mut stops = (first..last).filter(|&position| tape.at(position) == Some(&Block::Stop));
    stops.next().filter(|_| stops.next().is_none()).map(|stop| stop + 1)
}

//! Save slots: a machine as bytes, with its tape and a thumbnail.
//!
//! A slot is an ordinary `.szx` or `.zxs` snapshot with two more chunks, so any snapshot opens as a slot.

use crate::Host;
use crate::load::content::Content;
use crate::load::launch::{Rom, Setup};
use crate::load::sources::Source;
use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use media::formats::snapshot::{Format, slot_chunks};
use media::frame::{Frame, WIDTH};
use std::io::Cursor;
use std::path::Path;

/// Taller than any machine's frame.
const MOST_ROWS: usize = 1024;

pub fn extension(emulator: &Emulator) -> &'static str {
    Format::native(emulator.model()).extension()
}

pub fn save(emulator: &Emulator) -> Result<Vec<u8>> {
    let snapshot = emulator.snapshot();
    let tape = emulator.tape().store(snapshot.time);
    let most = slot_chunks::MOST_TAPE_BYTES;
    ensure!(tape.len() <= most, "the tape is too long for a slot: it takes over {} MiB", most >> 20);
    let mut bytes = Format::native(snapshot.model).write(&snapshot)?;
    slot_chunks::add(&mut bytes, &media::formats::png::encode(&emulator.screen().next_frame()), &tape);
    Ok(bytes)
}

/// The slot's machine and firmware, whatever `setup` names. `path` is only for messages. A plain snapshot has no
/// tape, and gets that of `current`, rewound.
pub fn load(
    host: &Host,
    setup: &Setup,
    path: &Path,
    bytes: &[u8],
    current: Option<&Emulator>,
) -> Result<Emulator> {
    let usual = Setup { real_tape: setup.real_tape, ..Setup::default() };
    let source = [Source::from_bytes(path, bytes, &usual)?];
    let snapshot = Format::signed(bytes).and_then(|format| format.parse(bytes).ok());
    // A slot holds its firmware unless that is an original, which the user may have given as a file.
    let on_given_rom = snapshot
        .filter(|snapshot| snapshot.rom.is_none() && matches!(setup.rom, Rom::File(_)))
        .map(|snapshot| Setup { model: Some(snapshot.model), rom: setup.rom.clone(), ..usual.clone() })
        .and_then(|setup| setup.start(host, &source).ok());
    let mut emulator = on_given_rom.map_or_else(|| usual.start(host, &source), Ok)?;
    let has_tape = restore_tape(bytes, &mut emulator).with_context(|| source[0].name.clone())?;
    if let Some(current) = current.filter(|_| !has_tape) {
        emulator.tape_mut().insert(current.tape().own_deck().tape().clone(), 0);
    }
    Ok(emulator)
}

/// For a machine that has just been started with `sources`: if they are one slot, it gets the slot's tape.
pub fn restore_tape_if_opened(host: &Host, sources: &[Source], emulator: &mut Emulator) -> Result<()> {
    if let [Source { path: Some(path), content: Content::Snapshot(..), name, .. }] = sources {
        restore_tape(&host.files.read(path)?, emulator).with_context(|| name.clone())?;
    }
    Ok(())
}

/// Returns whether the bytes have a tape.
fn restore_tape(bytes: &[u8], emulator: &mut Emulator) -> Result<bool> {
    let Some(tape) = slot_chunks::tape(bytes)? else { return Ok(false) };
    emulator.tape_mut().restore(&tape).context("the snapshot is damaged: its tape cannot be read")?;
    Ok(true)
}

/// The whole picture, as a PNG file. None for a plain snapshot, or a damaged one.
pub fn thumbnail_png(bytes: &[u8]) -> Option<Vec<u8>> {
    slot_chunks::thumbnail(bytes).ok()?
}

/// As [`thumbnail_png`], decoded.
pub fn thumbnail(bytes: &[u8]) -> Option<Frame> {
    let mut reader = png::Decoder::new(Cursor::new(thumbnail_png(bytes)?)).read_info().ok()?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let is_frame = [WIDTH, 2 * WIDTH].contains(&width) && height <= MOST_ROWS;
    (is_frame && reader.output_buffer_size()? == width * height).then_some(())?;
    let mut frame = Frame::new(0, 0);
    (frame.width, frame.pixels) = (width, vec![0; width * height]);
    reader.next_frame(&mut frame.pixels).ok()?;
    let colours = reader.info().palette.as_deref()?.as_chunks().0;
    frame.palette.get_mut(..colours.len())?.copy_from_slice(colours);
    frame.pixels.iter().all(|&index| usize::from(index) < colours.len()).then_some(frame)
}

//! One function for each parser. `docs/fuzzing.md` says how to run them.

use basic::{Language, Program};
use emulator::Emulator;
use media::firmware::Firmware;
use media::replay::{InputFrame, Part, Recording};
use media::{formats, tape};
use runner::script;
use formats::snapshot::Format as Snapshot;
use formats::tape::{TapeCursor, Format as Tape};

const LANGUAGES: [Language; 4] =
    [Language::Zx81, Language::Spectrum, Language::Spectrum128, Language::Ts2068];

/// The first byte picks the BASIC.
fn language(bytes: &[u8]) -> (Language, &[u8]) {
    bytes
        .split_first()
        .map_or((Language::Zx81, bytes), |(&first, rest)| (LANGUAGES[usize::from(first % 4)], rest))
}

/// It stops short of `TapeCursor::first`, which decodes pulses: they have a target of their own.
fn read_tape(format: Tape, bytes: &[u8]) {
    if let Ok(tape) = format.parse(bytes) {
        tape.pulses().take(50).for_each(drop);
        let cursor = TapeCursor { tape, position: 0 };
        drop((formats::tape::describe(&cursor), cursor.entries()));
    }
}

pub fn p(bytes: &[u8]) {
    drop(formats::p::PFile::parse(bytes).map(|file| (file.auto_start(), file.program())));
}

pub fn p81(bytes: &[u8]) {
    read_tape(Tape::P81, bytes);
}

pub fn tap(bytes: &[u8]) {
    read_tape(Tape::Tap, bytes);
}

pub fn tzx(bytes: &[u8]) {
    read_tape(Tape::Tzx, &[b"ZXTape!\x1A\x01\x14", bytes].concat());
}

pub fn wav(bytes: &[u8]) {
    read_tape(Tape::Wav, &[b"RIFF\0\0\0\x01WAVE", bytes].concat());
}

pub fn pzx(bytes: &[u8]) {
    read_tape(Tape::Pzx, &[b"PZXT", bytes].concat());
}

pub fn csw(bytes: &[u8]) {
    read_tape(Tape::Csw, &[b"Compressed Square Wave\x1A", bytes].concat());
}

/// The first seven bytes are the type, the length and the parameters, and the rest are the data.
pub fn plus3dos(bytes: &[u8]) {
    let (header, data) = bytes.split_at(bytes.len().min(7));
    read_tape(Tape::Plus3Dos, &[b"PLUS3DOS\x1A\x01\0\0\0\0\0", header, &[0; 106], data].concat());
}

pub fn unsupported(bytes: &[u8]) {
    use formats::unsupported::Unsupported;
    drop((Unsupported::identify(bytes, "o"), Unsupported::by_weak_test(bytes)));
}

/// A block takes hundreds of pulses, so each three bytes stand for many: a count and a length, or
/// else a zero, how many of the last pulses to repeat, and how often.
pub fn pulses(bytes: &[u8]) {
    const MOST: usize = 4096;
    let mut lengths = Vec::new();
    for &run in bytes.as_chunks().0 {
        match run {
            [0, last, times] => {
                let phrase = &lengths[lengths.len().saturating_sub(last.into())..];
                let room = MOST.saturating_sub(lengths.len()).checked_div(phrase.len()).unwrap_or(0);
                lengths.extend(phrase.repeat(room.min(times.into())));
            }
            [count, 0xFF, 0xFF] => lengths.resize(lengths.len() + usize::from(count), u32::MAX),
            [count, low, high] => {
                lengths.resize(lengths.len() + usize::from(count), u16::from_le_bytes([low, high]).into());
            }
        }
    }
    drop(tape::decode(&lengths[..lengths.len().min(MOST)]));
}

/// The format has fixed sizes, so the first byte picks one and the rest go around the 48K of RAM.
pub fn sna(bytes: &[u8]) {
    let Some((&[size], rest)) = bytes.split_first_chunk() else { return };
    let (header, tail) = rest.split_at(rest.len().min(27));
    let mut file = vec![0; [49179, 131103, 147487, 49179 + tail.len()][usize::from(size % 4)]];
    file[..header.len()].copy_from_slice(header);
    file.iter_mut().skip(49179).zip(tail).for_each(|(to, from)| *to = *from);
    drop(Snapshot::Sna.parse(&file));
}

pub fn z80(bytes: &[u8]) {
    drop(Snapshot::Z80.parse(bytes));
}

pub fn szx(bytes: &[u8]) {
    drop(Snapshot::Szx.parse(&[b"ZXST", bytes].concat()));
}

pub fn zxs(bytes: &[u8]) {
    drop(Snapshot::Zxs.parse(&[b"ZX81STATE\x1A", bytes].concat()));
}

pub fn scr(bytes: &[u8]) {
    let sizes = [0, 6910, 12286].map(|padding| [&vec![0; padding], bytes].concat());
    sizes.iter().for_each(|file| drop(formats::scr::parse(file)));
}

pub fn dck(bytes: &[u8]) {
    let padded = [bytes, &[0; 8192]].concat();
    [bytes, &padded]
        .iter()
        .for_each(|file| drop(formats::dck::parse(file).map(|chunks| formats::dck::kind(&chunks))));
}

pub fn listing(bytes: &[u8]) {
    let (language, text) = language(bytes);
    drop(basic::tokenize(&String::from_utf8_lossy(text), language, None));
}

pub fn guess(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (basic::declared_machine(&text), basic::guess(&text, None));
}

/// The same bytes as text for `type`, and as the codes in the editor.
pub fn typed(bytes: &[u8]) {
    let (language, bytes) = language(bytes);
    drop(basic::tokenize_typed(&String::from_utf8_lossy(bytes), language));
    drop(basic::tokenize_input_reply(bytes, &Program::default(), language));
}

pub fn program(bytes: &[u8]) {
    let (language, bytes) = language(bytes);
    drop(Program::from_bytes(bytes, language).map(|program| basic::list(&program, language, None)));
}

pub fn variables(bytes: &[u8]) {
    let (language, bytes) = language(bytes);
    drop(basic::variables::parse(bytes, language));
}

pub fn script(bytes: &[u8]) {
    drop(script::parse(&String::from_utf8_lossy(bytes)));
}

/// The first byte picks a format that is known by its first line, or none.
pub fn symbols(bytes: &[u8]) {
    let Some((&first, rest)) = bytes.split_first() else { return };
    let start = ["", "|SLD.data.version|1\n", "ASxxxx Linker\n"][usize::from(first % 3)];
    drop(runner::machine_code::SymbolFile::parse(&format!("{start}{}", String::from_utf8_lossy(rest))));
}

pub fn pok(bytes: &[u8]) {
    drop(formats::pok::parse(&String::from_utf8_lossy(bytes)));
}

const RZX_HEADER: &[u8] = b"RZX!\0\x0D\0\0\0\0";

pub fn rzx(bytes: &[u8]) {
    drop(formats::rzx::parse(&[RZX_HEADER, bytes].concat()));
}

/// Plays a recording. The first 27 bytes are the registers of a `.sna`, the next 32 are code, and each three
/// after those are a frame: its fetches, in two factors, and its count of reads. The snapshot comes twice.
pub fn replay(bytes: &[u8]) {
    let Some((header, rest)) = bytes.split_first_chunk::<27>() else { return };
    let Some((code, frames)) = rest.split_first_chunk::<32>() else { return };
    let Ok(mut snapshot) = Snapshot::Sna.parse(&[header, &code.repeat(0xC000 / 32)[..]].concat()) else { return };
    snapshot.cpu.pc |= 0x4000;
    let frame = |&[fetches, scale, reads]: &[u8; 3]| InputFrame {
        fetches: u16::from(fetches) << (scale % 8),
        reads: 0..u32::from(reads % 4),
    };
    let frames: Vec<InputFrame> = frames.as_chunks().0.iter().take(6).map(frame).collect();
    let (count, beam) = (frames.len(), u64::from(snapshot.cpu.ix()) * 2);
    let part = |frames| Part { snapshot: Some(snapshot.clone().into()), external_name: None, beam, frames };
    let parts = vec![part(0..count / 2), part(count / 2..count)];
    let recording = Recording { parts, frames, reads: code.into(), ..Recording::default() };
    let mut emulator = Emulator::playing(recording.into(), vec![Firmware::builtin(snapshot.model).into(); 2]);
    emulator.set_drawing(code[0] & 1 == 0);
    emulator.set_sound(code[0] & 2 == 0);
    while emulator.is_replaying() {
        emulator.run_frame();
    }
}

//! `.tzx` files, version 1.20, and their text, archive info and hardware blocks. The blocks for the Commodore
//! 64 are kept, and make no sound.

mod block_size;
mod read;
mod write;

pub use read::parse;
pub use write::{write, write_blocks};

use crate::tape::{Block, Tape};

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";

pub mod id {
    pub const STANDARD: u8 = 0x10;
    pub const TURBO: u8 = 0x11;
    pub const TONE: u8 = 0x12;
    pub const PULSES: u8 = 0x13;
    pub const PURE_DATA: u8 = 0x14;
    pub const DIRECT: u8 = 0x15;
    pub const C64_STANDARD: u8 = 0x16;
    pub const C64_TURBO: u8 = 0x17;
    pub const CSW: u8 = 0x18;
    pub const GENERALISED: u8 = 0x19;
    pub const PAUSE: u8 = 0x20;
    pub const GROUP_START: u8 = 0x21;
    pub const GROUP_END: u8 = 0x22;
    pub const JUMP: u8 = 0x23;
    pub const LOOP_START: u8 = 0x24;
    pub const LOOP_END: u8 = 0x25;
    pub const CALL: u8 = 0x26;
    pub const RETURN: u8 = 0x27;
    pub const SELECT: u8 = 0x28;
    pub const STOP_IF_48K: u8 = 0x2A;
    pub const LEVEL: u8 = 0x2B;
    pub const TEXT: u8 = 0x30;
    pub const MESSAGE: u8 = 0x31;
    pub const ARCHIVE: u8 = 0x32;
    pub const HARDWARE: u8 = 0x33;
    pub const EMULATION: u8 = 0x34;
    pub const CUSTOM: u8 = 0x35;
    pub const SNAPSHOT: u8 = 0x40;
    pub const GLUE: u8 = 0x5A;
}

/// What a hardware block says about the tape on one computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compatibility {
    Runs,
    UsesItsFeatures,
    DoesNotRun,
}

/// The kinds of hardware that a hardware block lists.
pub const COMPUTERS: u8 = 0;
pub const SOUND_DEVICES: u8 = 3;

/// The hardware of one kind that the tape's hardware blocks name, by its TZX numbers.
pub fn hardware(tape: &Tape, kind: u8) -> impl Iterator<Item = (u8, Compatibility)> {
    let lists = tape.blocks().iter().filter_map(|block| match block {
        Block::Note { id: id::HARDWARE, body } => body.get(1..),
        _ => None,
    });
    lists.flat_map(|list| list.as_chunks().0).filter(move |entry| entry[0] == kind).map(
        |&[_, number, fit]| match fit {
            1 => (number, Compatibility::UsesItsFeatures),
            3 => (number, Compatibility::DoesNotRun),
            _ => (number, Compatibility::Runs),
        },
    )
}

/// A hardware block which says that the tape uses the features of one computer.
pub fn computer_note(number: u8) -> Block {
    Block::Note { id: id::HARDWARE, body: vec![1, COMPUTERS, number, 1] }
}

/// What kind of note this is, and any texts in it.
pub fn read_note(id: u8, body: &[u8]) -> (&'static str, Vec<String>) {
    let after = |skipped: usize| body.get(skipped..).unwrap_or_default();
    // Each entry has a byte for its kind, and then a text after its length.
    let entries = || {
        let mut fields = super::Fields::new(after(3));
        std::iter::from_fn(|| fields.byte().and_then(|_| fields.counted(1))).collect()
    };
    let (kind, texts) = match id {
        id::GROUP_START => ("group", vec![after(1)]),
        id::GROUP_END => ("end of group", vec![]),
        id::TEXT => ("text", vec![after(1)]),
        id::MESSAGE => ("message", vec![after(2)]),
        id::ARCHIVE => ("about", entries()),
        id::HARDWARE => ("list of hardware", vec![]),
        id::CUSTOM => ("custom information", body.get(..16).into_iter().collect()),
        id::GLUE => ("start of a joined file", vec![]),
        _ => ("not played", vec![]),
    };
    (kind, texts.into_iter().map(text).collect())
}

/// A text of the file, made safe to print.
pub fn text(bytes: &[u8]) -> String {
    yore::code_pages::CP1252.decode(bytes).replace(char::is_control, " ").trim().to_owned()
}

/// A text block, to hold a comment from another format.
pub fn text_note(text: &str) -> Block {
    Block::Note { id: id::TEXT, body: counted_text(text) }
}

/// An archive info block, from texts and their IDs. At most 254 are kept, so that its length fits a word.
pub fn archive_note(entries: impl Iterator<Item = (u8, String)>) -> Block {
    let entries: Vec<Vec<u8>> =
        entries.take(254).map(|(kind, text)| [vec![kind], counted_text(&text)].concat()).collect();
    let body = [vec![entries.len() as u8], entries.concat()].concat();
    Block::Note { id: id::ARCHIVE, body: [&(body.len() as u16).to_le_bytes()[..], &body].concat() }
}

/// After a byte of length, in the characters that Latin-1 and Windows-1252 share.
fn counted_text(text: &str) -> Vec<u8> {
    let code = |character: char| character.try_into().ok().filter(|code| !matches!(code, 0x80..0xA0));
    let codes: Vec<u8> =
        text.chars().take(u8::MAX.into()).map(|character| code(character).unwrap_or(b'?')).collect();
    [vec![codes.len() as u8], codes].concat()
}

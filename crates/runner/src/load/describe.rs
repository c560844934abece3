//! Descriptions of a file's contents, for `zxtower info`.

use crate::load::content::Content;
use basic::Program;
use media::extras::Extras;
use media::formats::{dck, tape};
use media::replay::Recording;
use media::screen::HI_RES;
use media::snapshot::{Chunk, Hardware, Snapshot};
use std::time::Duration;

/// The first line follows the file's name.
pub fn content(content: &Content) -> Vec<String> {
    match content {
        Content::Listing(text) => vec![format!("a listing, {} lines of text", text.lines().count())],
        Content::PFile(file) => vec![format!("a ZX81 program, {} bytes", file.bytes().len())],
        Content::Tape(cursor) => tape::describe(cursor),
        Content::Snapshot(format, state) => {
            [vec![format!("a .{} snapshot", format.extension())], snapshot(state)].concat()
        }
        Content::Recording(played) => recording(played),
        Content::Cartridge(chunks) => cartridge(chunks),
        Content::Picture(picture) => vec![match picture.control {
            0 => "a screen, 256×192".into(),
            control if control & HI_RES != 0 => "a Timex screen, 512×192".into(),
            _ => "a Timex screen, 256×192 with 8×1 colour".into(),
        }],
    }
}

pub fn program(program: &Program, auto_start: Option<u16>) -> String {
    let start = auto_start.map(|line| format!(", starts at line {line}")).unwrap_or_default();
    format!("BASIC: {} lines, {} bytes{start}", program.lines.len(), program.to_bytes().len())
}

fn snapshot(snapshot: &Snapshot) -> Vec<String> {
    let cpu = &snapshot.cpu;
    let interrupts = if cpu.iff1 { "on" } else { "off" };
    let mut lines =
        vec![format!("PC {:04X}, SP {:04X}, IM {}, interrupts {interrupts}", cpu.pc, cpu.sp, cpu.im)];
    match &snapshot.hardware {
        Hardware::Zx81(state) => lines.push(format!("RAM: {} KiB", state.ram_kib)),
        Hardware::Spectrum(state) => {
            let (ulaplus, ay, issue2) = (state.ulaplus.is_some(), state.has_extra_ay, state.is_issue_2);
            let extras = Extras { ulaplus, ay, issue2 }.options();
            lines.extend((!extras.is_empty()).then(|| format!("extras: {}", extras.join(" "))));
            let ports = state.paging;
            lines.push(format!(
                "border {}, port 7FFD {:02X}, F4 {:02X}, FF {:02X}",
                state.ula & 7,
                ports.banks,
                ports.chunks,
                ports.control
            ));
            lines.extend(state.cartridge.iter().map(chunk));
        }
    }
    lines.extend(snapshot.rom.as_ref().map(|_| "holds its own firmware".into()));
    lines
}

/// As `M:SS`, or `H:MM:SS`.
pub fn clock(duration: Duration) -> String {
    let seconds = duration.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn recording(recording: &Recording) -> Vec<String> {
    let frames = recording.frames.len();
    let mut lines =
        vec![format!("an RZX recording, {frames} frames, {}", clock(recording.duration_of(frames)))];
    lines.extend(recording.creator.iter().map(|creator| format!("made by {creator}")));
    lines.extend(recording.is_signed.then(|| "signed; the signature is not checked".into()));
    lines.extend(recording.parts.iter().map(|part| {
        let start = match (&part.snapshot, &part.external_name) {
            (Some(snapshot), None) => format!("a snapshot of the {}", snapshot.model),
            (Some(snapshot), Some(name)) => format!("{name}, a snapshot of the {}", snapshot.model),
            (None, Some(name)) => format!("{name}, which is not beside it"),
            (None, None) => "a snapshot that it does not name".into(),
        };
        format!("{} frames from {start}", part.frames.len())
    }));
    lines
}

fn cartridge(chunks: &[Chunk]) -> Vec<String> {
    let kind = match dck::kind(chunks) {
        dck::Kind::Lros => "LROS",
        dck::Kind::BasicAros => "AROS in BASIC",
        dck::Kind::CodeAros => "AROS in machine code",
        dck::Kind::Rom => "a ROM that OUT 244,3 pages in",
        dck::Kind::Memory => "no header",
    };
    std::iter::once(format!("a TS2068 cartridge, {kind}")).chain(chunks.iter().map(chunk)).collect()
}

fn chunk(chunk: &Chunk) -> String {
    let bank = format!("{:?}", chunk.bank).to_uppercase();
    format!("{bank} chunk {}: {}", chunk.number, if chunk.is_ram { "RAM" } else { "ROM" })
}

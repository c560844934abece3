//! `.rzx` input recordings, up to version 0.13.
//!
//! After a header of ten bytes come blocks, each with a type and a length that counts those five bytes too.
//! A signature is noted but not checked, and a block of an unknown type is skipped.

use super::Fields;
use super::snapshot::{Format, SnapshotError};
use crate::model::Family;
use crate::replay::{InputFrame, Part, Recording};
use crate::snapshot::Snapshot;
use flate2::read::ZlibDecoder;
use std::borrow::Cow;
use std::io::Read;

pub const SIGNATURE: &[u8] = b"RZX!";

const CREATOR: u8 = 0x10;
const SECURITY: [u8; 2] = [0x20, 0x21];
const SNAPSHOT: u8 = 0x30;
const INPUT: u8 = 0x80;
const BLOCK_HEADER: usize = 5;

/// In a snapshot's flags.
const EXTERNAL: usize = 1;
/// In the flags of frames.
const ENCRYPTED: usize = 1;
const COMPRESSED: usize = 2;
/// In place of a count of reads: they are those of the frame before.
const REPEATED: u16 = 0xFFFF;

/// Over 27 hours.
const MOST_FRAMES: usize = 5_000_000;
const MOST_SNAPSHOTS: usize = 1000;
const MOST_BLOCKS: usize = 10_000;
/// For all the blocks together.
const MOST_UNPACKED: usize = 256 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RzxError {
    #[error("the recording is cut short: it ends inside its header")]
    NoHeader,
    #[error("the recording has RZX version {0}.{1}, which needs a newer zxtower")]
    TooNew(u8, u8),
    #[error("the recording has no frames")]
    Empty,
    #[error("block {number} of the recording, at byte {offset}: {problem}")]
    Block { number: usize, offset: usize, problem: Problem },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("it is cut short")]
    Cut,
    #[error("it ends after {0} of its {1} frames")]
    FramesCut(usize, usize),
    #[error("its compressed data is damaged")]
    Damaged,
    #[error("its frames are encrypted")]
    Encrypted,
    #[error("its snapshot is a .{0} file, which zxtower does not read")]
    UnknownSnapshot(String),
    #[error("its snapshot is not of a Spectrum")]
    NotSpectrum,
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error("the recording has over {0} {1}")]
    TooMany(usize, &'static str),
    #[error("the recording unpacks to over {} MiB", MOST_UNPACKED >> 20)]
    TooBig,
}

pub fn parse(bytes: &[u8]) -> Result<Recording, RzxError> {
    let mut fields = Fields::new(bytes);
    let header = fields.bytes(10).filter(|header| header.starts_with(SIGNATURE)).ok_or(RzxError::NoHeader)?;
    if header[4] != 0 {
        return Err(RzxError::TooNew(header[4], header[5]));
    }
    let mut reader = Reader::default();
    for number in 1.. {
        // A disk or a file transfer may have padded the file.
        if fields.rest().iter().all(|&byte| byte == 0 || byte == 0x1A) {
            break;
        }
        let offset = bytes.len() - fields.rest().len();
        let read = match number {
            ..=MOST_BLOCKS => reader.block(&mut fields),
            _ => Err(Problem::TooMany(MOST_BLOCKS, "blocks")),
        };
        read.map_err(|problem| RzxError::Block { number, offset, problem })?;
    }
    if reader.recording.frames.is_empty() { Err(RzxError::Empty) } else { Ok(reader.recording) }
}

/// A snapshot that a recording holds or names. `extension` is in lower case.
pub fn parse_snapshot(bytes: &[u8], extension: &str) -> Result<Snapshot, Problem> {
    let format = Format::signed(bytes).or(Format::named(extension));
    let snapshot = format.ok_or_else(|| Problem::UnknownSnapshot(extension.into()))?.parse(bytes)?;
    if snapshot.model.family() == Family::Spectrum { Ok(snapshot) } else { Err(Problem::NotSpectrum) }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    unpacked: usize,
}

impl Reader {
    fn block(&mut self, fields: &mut Fields) -> Result<(), Problem> {
        let (kind, length) = fields.byte().zip(fields.number(4)).ok_or(Problem::Cut)?;
        let body = length.checked_sub(BLOCK_HEADER).and_then(|length| fields.bytes(length));
        let mut body = Fields::new(body.ok_or(Problem::Cut)?);
        match kind {
            CREATOR if self.recording.creator.is_none() => self.recording.creator = body.bytes(20).map(text),
            SNAPSHOT => self.snapshot(body)?,
            INPUT => self.frames(body)?,
            _ => self.recording.is_signed |= SECURITY.contains(&kind),
        }
        Ok(())
    }

    fn snapshot(&mut self, mut body: Fields) -> Result<(), Problem> {
        if self.recording.parts.len() == MOST_SNAPSHOTS {
            return Err(Problem::TooMany(MOST_SNAPSHOTS, "snapshots"));
        }
        // The stated length is not needed.
        let ((flags, extension), _) =
            body.number(4).zip(body.bytes(4)).zip(body.number(4)).ok_or(Problem::Cut)?;
        if flags & EXTERNAL != 0 {
            // A checksum comes first. The path is of another computer, so only its last part counts.
            let path = text(body.rest().get(4..).ok_or(Problem::Cut)?);
            let name = path.rsplit(['/', '\\', ':']).next().filter(|name| !name.is_empty());
            self.add_part(None, name.map(Into::into));
        } else {
            let extension = text(extension).trim_start_matches('.').to_lowercase();
            let snapshot = parse_snapshot(&self.unpack(flags, body.rest())?, &extension)?;
            self.add_part(Some(snapshot.into()), None);
        }
        Ok(())
    }

    fn add_part(&mut self, snapshot: Option<Box<Snapshot>>, external_name: Option<String>) {
        let next = self.recording.frames.len();
        self.recording.parts.push(Part { snapshot, external_name, beam: 0, frames: next..next });
    }

    fn frames(&mut self, mut body: Fields) -> Result<(), Problem> {
        let (((count, _), beam), flags) =
            body.number(4).zip(body.byte()).zip(body.number(4)).zip(body.number(4)).ok_or(Problem::Cut)?;
        if flags & ENCRYPTED != 0 {
            return Err(Problem::Encrypted);
        }
        if count > MOST_FRAMES - self.recording.frames.len() {
            return Err(Problem::TooMany(MOST_FRAMES, "frames"));
        }
        if count == 0 {
            return Ok(());
        }
        let bytes = self.unpack(flags, body.rest())?;
        let mut fields = Fields::new(&bytes);
        for done in 0..count {
            self.frame(&mut fields).ok_or(Problem::FramesCut(done, count))?;
        }
        let end = self.recording.frames.len();
        match self.recording.parts.last_mut() {
            Some(part) if !part.frames.is_empty() => part.frames.end = end,
            Some(part) => (part.beam, part.frames.end) = (beam as u64, end),
            None => {
                let part = Part { snapshot: None, external_name: None, beam: beam as u64, frames: 0..end };
                self.recording.parts.push(part);
            }
        }
        Ok(())
    }

    fn frame(&mut self, fields: &mut Fields) -> Option<()> {
        let Recording { frames, reads, .. } = &mut self.recording;
        let (fetches, count) = (fields.word()?, fields.word()?);
        let reads = if count == REPEATED {
            frames.last().map_or(0..0, |frame| frame.reads.clone())
        } else {
            let start = reads.len() as u32;
            reads.extend_from_slice(fields.bytes(count.into())?);
            start..reads.len() as u32
        };
        frames.push(InputFrame { fetches, reads });
        Some(())
    }

    fn unpack<'a>(&mut self, flags: usize, stored: &'a [u8]) -> Result<Cow<'a, [u8]>, Problem> {
        let room = MOST_UNPACKED - self.unpacked;
        let mut bytes = Cow::Borrowed(stored);
        if flags & COMPRESSED != 0 {
            let mut unpacked = Vec::new();
            let read = ZlibDecoder::new(stored).take(room as u64 + 1).read_to_end(&mut unpacked);
            // Some recorders do not finish the stream. If data is missing, what reads it will say so.
            if read.is_err_and(|error| error.kind() != std::io::ErrorKind::UnexpectedEof) {
                return Err(Problem::Damaged);
            }
            bytes = Cow::Owned(unpacked);
        }
        if bytes.len() > room {
            return Err(Problem::TooBig);
        }
        self.unpacked += bytes.len();
        Ok(bytes)
    }
}

/// Up to the first zero, and safe to print.
fn text(bytes: &[u8]) -> String {
    const LONGEST: usize = 1024;
    let length = bytes.iter().take(LONGEST).take_while(|&&byte| byte != 0).count();
    String::from_utf8_lossy(&bytes[..length]).trim().replace(char::is_control, "\u{FFFD}")
}

//! Detecting a file's format from its bytes and its extension, and parsing it.

use crate::files;
use anyhow::{Result, bail, ensure};
use media::formats::p::PFile;
use media::formats::scr::{self, Picture};
use media::formats::tape::{self, TapeCursor};
use media::formats::unsupported::{self, Unsupported};
use media::formats::{dck, plus3dos, pok, rzx, snapshot};
use media::replay::Recording;
use media::snapshot::{Chunk, Snapshot};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub enum Content {
    Listing(String),
    PFile(PFile),
    Tape(TapeCursor),
    Snapshot(snapshot::Format, Box<Snapshot>),
    Cartridge(Vec<Chunk>),
    Picture(Picture),
    Recording(Arc<Recording>),
}

/// The extensions of what can be run, in the order of preference within a zip.
pub const EXTENSIONS: &[&str] = &[
    "tap", "tzx", "p", "81", "p81", "dck", "szx", "zxs", "z80", "sna", "wav", "bas", "pzx", "csw", "rzx",
    "scr",
];

/// The error for a file that is not damaged, but has nothing to do with these machines.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotAProgram(pub &'static str);

/// The most padding that a disk or a file transfer adds to the end of a file.
const MOST_PADDING: usize = 1024;

impl Content {
    /// As [`Self::recognise`], and a file that holds no name of its own takes that of `path`.
    pub fn of_file(bytes: &[u8], path: &Path) -> Result<Self> {
        if bytes.starts_with(plus3dos::SIGNATURE) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            return Ok(Self::Tape(TapeCursor::first(plus3dos::parse(bytes, &name)?)));
        }
        Self::recognise(bytes, &files::extension(path))
    }

    /// A signature decides. Most formats have none, so the extension's format is tried first, and its error
    /// is returned if no other format fits.
    pub fn recognise(bytes: &[u8], extension: &str) -> Result<Self> {
        ensure!(!bytes.is_empty(), "the file is empty");
        if let Some(format) = snapshot::Format::signed(bytes) {
            return Ok(Self::Snapshot(format, format.parse(bytes)?.into()));
        }
        if let Some(format) = tape::Format::signed(bytes) {
            return Ok(Self::Tape(TapeCursor::first(format.parse(bytes)?)));
        }
        if bytes.starts_with(rzx::SIGNATURE) && !unsupported::is_text(bytes) {
            return Ok(Self::Recording(rzx::parse(bytes)?.into()));
        }
        if let Some(format) = Unsupported::identify(bytes, extension) {
            return Err(format.into());
        }
        let tape = tape::Format::of(bytes);
        let problem = match Self::read_as(bytes, extension) {
            Some(Ok(content)) if tape.is_none() || content.is_sure(bytes) => return Ok(content),
            Some(read) => read.err(),
            None => Unsupported::named(extension).filter(|_| !unsupported::is_text(bytes)).map(Into::into),
        };
        if let Ok(chunks) = dck::parse(bytes) {
            return Ok(Self::Cartridge(chunks));
        }
        // The directory of a disk can pass for a ZX81's system variables, with most of the file left over.
        let may_be_other =
            || Unsupported::named(extension).or_else(|| Unsupported::by_weak_test(bytes)).is_some();
        if let Ok(file) = PFile::parse(bytes)
            && (bytes.len() - file.bytes().len() <= MOST_PADDING || !may_be_other())
        {
            return Ok(Self::PFile(file));
        }
        match tape.map(|format| format.parse(bytes)) {
            Some(Ok(tape)) => return Ok(Self::Tape(TapeCursor::first(tape))),
            Some(Err(error)) if problem.is_none() => return Err(error.into()),
            _ => {}
        }
        // Guessing an encoding is slow, and only UTF-16 has zeros in its text.
        let may_be_text = !bytes.contains(&0) || matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        if let Some(text) = may_be_text.then(|| files::decode(bytes)).filter(|text| !text.contains('\0')) {
            let is_pokes = extension == "pok" && pok::parse(&text).is_ok();
            ensure!(!is_pokes, NotAProgram("it holds POKEs: open their game, and choose POKEs in the menu"));
            return Ok(Self::Listing(text));
        }
        let sure = |extension| Self::read_as(bytes, extension)?.ok().filter(|content| content.is_sure(bytes));
        if let Some(content) = ["sna", "scr", "z80"].into_iter().find_map(sure) {
            return Ok(content);
        }
        match Unsupported::by_weak_test(bytes).map(Into::into).or(problem) {
            Some(problem) => Err(problem),
            None => bail!(NotAProgram("not a BASIC listing or any other kind of file that zxtower opens")),
        }
    }

    /// Whether the parse is unlikely to have succeeded by chance. Almost any bytes parse as a version 1
    /// `.z80`, so that needs its end marker or its exact length.
    fn is_sure(&self, bytes: &[u8]) -> bool {
        !matches!(self, Self::Snapshot(snapshot::Format::Z80, _))
            || bytes[6..8] == [0, 0]
            || bytes.ends_with(&[0, 0xED, 0xED, 0])
            || bytes.len() == 30 + 0xC000
    }

    fn read_as(bytes: &[u8], extension: &str) -> Option<Result<Self>> {
        let read = || -> Result<Option<Self>> {
            Ok(Some(match extension {
                "p" | "81" => Self::PFile(PFile::parse(bytes)?),
                "dck" => Self::Cartridge(dck::parse(bytes)?),
                "rzx" => bail!("it does not start as an RZX recording does"),
                "scr" => Self::Picture(scr::parse(bytes)?),
                _ if let Some(format) = snapshot::Format::named(extension) => {
                    Self::Snapshot(format, format.parse(bytes)?.into())
                }
                _ if let Some(format) = tape::Format::named_for_reading(extension) => {
                    Self::Tape(TapeCursor::first(format.parse(bytes)?))
                }
                _ => return Ok(None),
            }))
        };
        read().transpose()
    }

    /// False for text in which most lines have no number.
    pub fn looks_runnable(&self) -> bool {
        let Self::Listing(text) = self else { return true };
        let is_numbered = |line: &str| line.trim_start().starts_with(|first: char| first.is_ascii_digit());
        text.lines().filter(|line| is_numbered(line)).count() * 2 > text.lines().count()
    }

    /// The usual extension of the format that it was read in, from `bytes`.
    pub fn format(&self, bytes: &[u8], extension: &str) -> &'static str {
        match self {
            Self::Listing(_) => "bas",
            Self::PFile(_) => "p",
            Self::Tape(_) => {
                let named = tape::Format::named_for_reading(extension);
                let is_as_named = |format: &tape::Format| format.parse(bytes).is_ok();
                let format = match tape::Format::of(bytes) {
                    Some(likely) if named == Some(likely) => Some(likely),
                    likely => tape::Format::signed(bytes).or(named.filter(is_as_named)).or(likely),
                };
                match format {
                    Some(tape::Format::Tap) | None => "tap",
                    Some(tape::Format::Tzx) => "tzx",
                    Some(tape::Format::Wav) => "wav",
                    Some(tape::Format::P81) => "p81",
                    Some(tape::Format::Pzx) => "pzx",
                    Some(tape::Format::Csw) => "csw",
                    Some(tape::Format::Plus3Dos) => "plus3dos",
                }
            }
            Self::Snapshot(format, _) => format.extension(),
            Self::Cartridge(_) => "dck",
            Self::Picture(_) => "scr",
            Self::Recording(_) => "rzx",
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Listing(_) => "a text file",
            Self::PFile(_) => "a ZX81 program",
            Self::Tape(_) => "a tape",
            Self::Snapshot(..) => "a snapshot",
            Self::Cartridge(_) => "a cartridge",
            Self::Picture(_) => "a screen",
            Self::Recording(_) => "a recording",
        }
    }
}

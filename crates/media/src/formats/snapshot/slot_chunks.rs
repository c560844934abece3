//! The two chunks that make an `.szx` or a `.zxs` file a save slot. Other emulators skip them.

use super::chunks;
use super::{Format, SnapshotError, cut, damaged, szx, zxs};
use crate::formats::Fields;
use flate2::read::ZlibDecoder;
use std::io::Read;

/// Each chunk starts with it.
const VERSION: u8 = 1;
const THUMBNAIL: &[u8] = b"ZXTP";
const TAPE: &[u8] = b"ZXTT";
/// Over two hours of a recording that could not be decoded.
pub const MOST_TAPE_BYTES: usize = 128 << 20;

pub fn add(file: &mut Vec<u8>, png: &[u8], tape: &[u8]) {
    chunks::add(file, THUMBNAIL, &[&[VERSION], png]);
    chunks::add(file, TAPE, &[&[VERSION], &chunks::deflate(tape)]);
}

/// A PNG file. None for a plain snapshot.
pub fn thumbnail(file: &[u8]) -> Result<Option<Vec<u8>>, SnapshotError> {
    find(file, THUMBNAIL)
}

/// None for a plain snapshot.
pub fn tape(file: &[u8]) -> Result<Option<Vec<u8>>, SnapshotError> {
    let Some(packed) = find(file, TAPE)? else { return Ok(None) };
    let mut bytes = Vec::new();
    match ZlibDecoder::new(&packed[..]).take(MOST_TAPE_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(..=MOST_TAPE_BYTES) => Ok(Some(bytes)),
        _ => Err(damaged("its tape cannot be unpacked")),
    }
}

fn find(file: &[u8], wanted: &[u8]) -> Result<Option<Vec<u8>>, SnapshotError> {
    let header = match Format::signed(file) {
        Some(Format::Szx) => szx::SIGNATURE.len() + 4,
        Some(Format::Zxs) => zxs::SIGNATURE.len() + 3,
        _ => return Ok(None),
    };
    let mut found = None;
    chunks::each(Fields::new(file.get(header..).ok_or_else(|| cut("its header"))?), |id, mut body| {
        if id == wanted {
            found = Some((body.byte()?, body.rest().to_vec()));
        }
        Some(())
    })?;
    match found {
        Some((version, _)) if version > VERSION => Err(SnapshotError::TooNew(version)),
        found => Ok(found.map(|(_, body)| body)),
    }
}

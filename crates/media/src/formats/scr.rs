//! `.scr` files: display memory, in the three sizes that the video modes need, and then any ULAplus palette.

use crate::screen::{ATTRIBUTES, BITMAP, HI_RES, SECOND, SECOND_BITMAP, Screen};
use crate::ulaplus::{self, UlaPlus};

pub fn encode(screen: Screen) -> Vec<u8> {
    let palette = screen.ulaplus.filter(|ulaplus| ulaplus.is_on).map_or(&[][..], |ulaplus| &ulaplus.palette);
    [&memory(screen), palette].concat()
}

fn memory(screen: Screen) -> Vec<u8> {
    let bitmaps = || [&screen.memory[..BITMAP], &screen.memory[SECOND..][..BITMAP]].concat();
    if screen.control & HI_RES != 0 {
        [bitmaps(), vec![screen.control & 0x3F]].concat()
    } else if screen.control & SECOND_BITMAP != 0 {
        bitmaps()
    } else {
        screen.memory[usize::from(screen.control & 1) * SECOND..][..BITMAP + ATTRIBUTES].to_vec()
    }
}

/// Display memory from 4000h on, and the mode that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub memory: Vec<u8>,
    pub control: u8,
    pub ulaplus: Option<UlaPlus>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a .scr has 6912, 12288 or 12289 bytes, or 64 more with a palette, not {0}")]
pub struct WrongSize(usize);

pub fn parse(bytes: &[u8]) -> Result<Picture, WrongSize> {
    let with_palette = || {
        let (memory, &palette) = bytes.split_last_chunk::<{ ulaplus::COLOURS }>()?;
        Some(Picture {
            ulaplus: Some(UlaPlus { selected: 0, is_on: true, palette }),
            ..parse_memory(memory)?
        })
    };
    parse_memory(bytes).or_else(with_palette).ok_or(WrongSize(bytes.len()))
}

fn parse_memory(bytes: &[u8]) -> Option<Picture> {
    let control = match bytes.get(2 * BITMAP..) {
        None if bytes.len() == BITMAP + ATTRIBUTES => {
            return Some(Picture { memory: bytes.into(), control: 0, ulaplus: None });
        }
        Some([]) => SECOND_BITMAP,
        Some([control]) => control & 0x38 | HI_RES | SECOND_BITMAP,
        _ => return None,
    };
    Some(Picture {
        ulaplus: None,
        memory: [&bytes[..BITMAP], &[0; SECOND - BITMAP], &bytes[BITMAP..2 * BITMAP]].concat(),
        control,
    })
}

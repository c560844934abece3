//! `.scr` files: display memory, in the three sizes that the video modes need.

use crate::screen::{ATTRIBUTES, BITMAP, HI_RES, SECOND, SECOND_BITMAP, Screen};

pub fn encode(screen: Screen) -> Vec<u8> {
    let bitmaps = || [&screen.memory[..BITMAP], &screen.memory[SECOND..][..BITMAP]].concat();
    if screen.control & HI_RES != 0 {
        [bitmaps(), vec![screen.control & 0x3F]].concat()
    } else if screen.control & SECOND_BITMAP != 0 {
        bitmaps()
    } else {
        screen.memory[usize::from(screen.control & 1) * SECOND..][..BITMAP + ATTRIBUTES].to_vec()
    }
}

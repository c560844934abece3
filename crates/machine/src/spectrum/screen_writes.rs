//! Changes to the screen that the beam may have passed, kept until the picture is next drawn.
//!
//! What the beam has passed must be drawn before it changes. Drawing in the middle of an instruction would put a call
//! in every opcode that writes, so the write is made and noted, and taken back for the drawing.

use super::bus::SpectrumBus;

const CAPACITY: usize = 128;
/// No instruction writes more bytes.
const MOST_IN_AN_INSTRUCTION: usize = 2;

#[derive(Clone, Copy, Default)]
struct Write {
    beam: u32,
    address: u16,
    /// What memory does not hold: the old byte, or the new one while the write is taken back.
    other_byte: u8,
}

#[derive(Clone)]
pub struct ScreenWrites {
    list: [Write; CAPACITY],
    count: usize,
}

impl ScreenWrites {
    pub fn new() -> Self {
        Self { list: [Write::default(); CAPACITY], count: 0 }
    }

    /// Returns whether there is still room for another instruction's writes.
    #[inline(always)]
    pub fn add(&mut self, beam: u64, address: u16, old: u8) -> bool {
        self.list[self.count % CAPACITY] = Write { beam: beam as u32, address, other_byte: old };
        self.count += 1;
        self.count + MOST_IN_AN_INSTRUCTION < CAPACITY
    }
}

impl SpectrumBus {
    /// It must be called before the paging, the border or the palette changes, and when a run ends.
    #[inline]
    pub fn draw_before_writes(&mut self) {
        if self.screen_writes.count != 0 {
            self.replay_writes();
        }
    }

    #[inline]
    pub fn make_room_for_writes(&mut self) {
        if self.screen_writes.count + 2 * MOST_IN_AN_INSTRUCTION >= CAPACITY {
            self.replay_writes();
        }
    }

    #[inline(never)]
    fn replay_writes(&mut self) {
        let Self { screen_writes, memory, video, board, ula, .. } = self;
        let writes = &mut screen_writes.list[..std::mem::take(&mut screen_writes.count)];
        let is_seen =
            |write: &Write| !board.fast_paths || video.awaits_drawing(write.address, write.beam.into());
        let Some(first) = writes.iter().position(is_seen) else { return };
        for write in writes[first..].iter_mut().rev() {
            write.other_byte = memory.replace(write.address, write.other_byte);
        }
        for write in &writes[first..] {
            if !board.fast_paths || video.awaits_drawing(write.address, write.beam.into()) {
                video.draw_until(write.beam.into(), memory.screen(), *ula & 7);
            }
            memory.replace(write.address, write.other_byte);
        }
    }
}

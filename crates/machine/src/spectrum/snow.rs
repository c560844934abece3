//! Snow: while I points at the RAM that the ULA reads, the CPU's refresh cycles corrupt the ULA's reads.
//!
//! The ULA reads two cells in each 8 T. A refresh that meets the first gives it R in place of the low
//! seven bits of its address. One that meets the second makes it miss, and show the first again.
//! The +2A, the Pentagon and the Timex machines have other chips, and no snow.

use super::bus::{FETCH, SpectrumBus};
use super::video::SnowCell;
use media::screen::COLUMNS;
use z80::{Cpu, State};

const PREFIXES: [u8; 4] = [0xCB, 0xDD, 0xED, 0xFD];
const ATTRIBUTES: usize = 0x1800;
const FROM_R: usize = 0x7F;

impl SpectrumBus {
    /// Snow changes nothing but the picture, so it is left out while none is drawn.
    #[inline]
    pub fn has_snow(&self, i: u8) -> bool {
        self.video.is_drawing()
            && self.memory.is_delayed(u16::from(i) << 8)
            && self.screen_timing.ula.has_snow
    }

    /// For the fetches of the instruction that is about to run.
    #[inline(never)]
    pub fn add_snow(&mut self, cpu: &Cpu) {
        let has_prefix = cpu.state == State::Running && PREFIXES.contains(&self.memory.read(cpu.pc));
        let mut beam = self.beam();
        for fetch in 0..=u8::from(has_prefix) {
            if self.memory.is_contended(cpu.pc.wrapping_add(fetch.into())) {
                beam += self.delays.at(beam);
            }
            beam += FETCH.0;
            self.refresh_at(beam - 1, cpu.r().wrapping_add(fetch));
        }
    }

    fn refresh_at(&mut self, beam: u64, r: u8) {
        let Some((y, column, phase)) = self.screen_timing.read_at(beam) else { return };
        let pixels = (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | column;
        let first = [pixels, ATTRIBUTES + y / 8 * COLUMNS + column];
        let (column, addresses) = match phase {
            2 => (column, first.map(|address| address & !FROM_R | usize::from(r) & FROM_R)),
            4 => (column + 1, first),
            _ => return,
        };
        let [pattern, attribute] = addresses.map(|address| self.memory.screen().memory[address]);
        self.video.add_snow_cell(SnowCell { y, column, pattern, attribute });
    }
}

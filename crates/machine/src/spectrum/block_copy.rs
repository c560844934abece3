//! Many rounds of `LDIR` or `LDDR` at once, for an instruction in plain memory.

use super::bus::SpectrumBus;
use media::snapshot::CHUNK;
use z80::Bus;

const LDIR: [u8; 2] = [0xED, 0xB0];
const LDDR: [u8; 2] = [0xED, 0xB8];
const IN_CHUNK: u16 = CHUNK as u16 - 1;
const ROUND: u64 = 21;
const TWO_FETCHES: u64 = 8;
/// With the longest delay before each of its contended cycles.
const SLOWEST_ROUND: u64 = ROUND + 9 * 7;

impl SpectrumBus {
    /// How many rounds keep within one chunk of memory, and stop short of a watched address and of the instruction.
    fn unchecked_rounds(&self, start: u16, from: u16, to: u16, step: i16) -> u16 {
        let (board, watched) = (&self.board, &self.board.watched_writes);
        let code = [start, start.wrapping_add(1)];
        // The round before may have written over it.
        let is_intact = code.map(|address| self.memory.read(address)) == if step > 0 { LDIR } else { LDDR };
        if !is_intact || board.rom_watch.watches_read(from) {
            return 0;
        }
        let distance = |first: u16, other: u16| other.wrapping_sub(first).wrapping_mul(step as u16);
        let in_chunk =
            |first: u16| 1 + distance(first, if step > 0 { first | IN_CHUNK } else { first & !IN_CHUNK });
        // Another chunk may hold the same page as the instruction's.
        let code = code.map(|address| to & !IN_CHUNK | address & IN_CHUNK);
        // A write within the watched addresses would have ended the run.
        let ends = [watched.start, watched.end.wrapping_sub(1)].into_iter().filter(|_| !watched.is_empty());
        let to_checks = ends.chain(code).map(|address| distance(to, address));
        to_checks.chain([in_chunk(from), in_chunk(to)]).fold(distance(from, board.watched_read), u16::min)
    }

    /// As [`Bus::copy_rounds`].
    #[inline(never)]
    pub fn copy_rounds(&mut self, start: u16, from: u16, to: u16, step: i16, most: u16) -> u16 {
        let most = most.min(self.unchecked_rounds(start, from, to, step));
        let memory = &self.memory;
        let is_instant = !memory.is_delayed(from) && !memory.is_delayed(to) && !memory.is_being_drawn(to);
        let mut cycles = self.cycles();
        let mut rounds = 0;
        if is_instant {
            rounds = most.min(cycles.rounds_that_fit(ROUND));
            cycles.beam += u64::from(rounds) * ROUND;
            cycles.bus.memory.copy(from, to, step, rounds.into());
        }
        // The list of screen writes ends the run when it fills, so it is emptied here.
        while !is_instant && rounds < most && cycles.beam + SLOWEST_ROUND < cycles.bus.board.deadline {
            cycles.bus.make_room_for_writes();
            let [from, to] = [from, to].map(|first| first.wrapping_add(rounds.wrapping_mul(step as u16)));
            cycles.beam += TWO_FETCHES;
            let byte = cycles.read(from);
            cycles.write(to, byte);
            cycles.idle(to, 7);
            rounds += 1;
        }
        cycles.bus.set_beam(cycles.beam);
        rounds
    }
}

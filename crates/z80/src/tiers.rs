//! Choosing, before an instruction runs, a bus that leaves out the checks that it does not need.
//!
//! Each tier gives the same result wherever it applies. Port cycles are the same in all.

use super::decode::{MEMORY, Prefix, fields};
use super::{Bus, Core, Cpu, Index};

/// What a bus may take for granted. It is a number since it is a generic argument.
pub type Tier = u8;
/// No cycle is delayed, paged or watched.
pub const PLAIN: Tier = 0;
/// The same, except that every cycle on data is delayed.
pub const DELAYED_DATA: Tier = 1;
/// Nothing.
pub const CHECKED: Tier = 2;

/// A CPU and its bus behind one pointer, which leaves the host a register to spare.
pub trait Computer {
    /// If it is false, only [`CHECKED`] is asked for.
    const HAS_TIERS: bool;

    /// The bus starts from `clock`, and keeps it apart so that it can stay in a register of the host.
    fn split<const TIER: Tier>(&mut self, clock: u64) -> (&mut Cpu, impl TierBus);
}

pub trait TierBus: Bus {
    fn clock(&self) -> u64;

    /// Whether the run may go on to `pc`, and an instruction there is in plain memory, as is the refresh address.
    fn has_plain_code(&self, _pc: u16) -> bool {
        false
    }

    /// A byte of such an instruction. It takes no time.
    fn peek_code(&self, _address: u16) -> u8 {
        0
    }

    /// Whether this tier can read the byte at `address` and the next, and with `writes` write them too.
    fn allows(&self, _address: u16, _writes: bool) -> bool {
        true
    }
}

/// An `LDIR` or `LDDR` with more rounds to go may be done in bulk.
pub(super) const SHORT_COPY: u16 = 8;

impl Core<'_> {
    /// Whether the opcode that has just been fetched from plain memory may run on this bus.
    #[inline(always)]
    pub(super) fn fits<const TIER: Tier>(&self, bus: &impl TierBus, prefix: Prefix, opcode: u8) -> bool {
        let index = match prefix {
            Prefix::Dd => Index::Ix,
            Prefix::Fd => Index::Iy,
            _ => Index::Hl,
        };
        let (first, second) = (bus.peek_code(self.pc), bus.peek_code(self.pc.wrapping_add(1)));
        let word = u16::from_le_bytes([first, second]);
        let memory = self.indexed(index).wrapping_add_signed(if index == Index::Hl {
            0
        } else {
            (first as i8).into()
        });
        let (push, pop) = ((self.sp.wrapping_sub(2), true), (self.sp, false));

        let (address, writes) = match (prefix, fields(opcode)) {
            // BIT b,(HL), and the other operations on bits of (HL)
            (Prefix::Cb, (x, _, MEMORY)) => (memory, x != 1),
            // LD (nn),rr / LD rr,(nn)
            (Prefix::Ed, (1, y, 3)) => (word, y & 1 == 0),
            // LDI / LDD / LDIR / LDDR
            (Prefix::Ed, (2, y @ 4.., 0)) => {
                return (y < 6 || self.bc().wrapping_sub(1) < SHORT_COPY)
                    && bus.allows(self.hl(), false)
                    && bus.allows(self.de(), true);
            }
            // RETN / RRD / RLD, and the other block instructions
            (Prefix::Ed, (1, _, 5) | (1, 4 | 5, 7) | (2, 4.., ..4)) => return false,
            (Prefix::Cb | Prefix::Ed, _) => return TIER == PLAIN,

            // DJNZ e / JR NZ,e / JP NZ,nn
            (_, (0, 2 | 4, 0) | (3, 0, 2)) => return TIER == PLAIN && !self.may_be_delay_loop(bus, opcode),
            // LD (BC),A / LD A,(BC) / LD (DE),A / LD A,(DE), and the loads and stores at (nn)
            (_, (0, y @ ..4, 2)) => (self.pair(y >> 1, Index::Hl), y & 1 == 0),
            (_, (0, y, 2)) => (word, y & 1 == 0),
            // HALT
            (_, (1, MEMORY, MEMORY)) => return TIER == PLAIN,
            // INC (HL) / DEC (HL) / LD (HL),n / LD (HL),r, and DD CB and FD CB
            (_, (0, MEMORY, 4..=6) | (1, MEMORY, _)) | (Prefix::Dd | Prefix::Fd, (3, 1, 3)) => (memory, true),
            // LD r,(HL), and arithmetic on (HL)
            (_, (1 | 2, _, MEMORY)) => (memory, false),
            // RET cc / CALL cc, not taken
            (_, (3, y, 0 | 4)) if !self.condition(y) => return TIER == PLAIN,
            // RET cc / RET / POP
            (_, (3, _, 0) | (3, 0 | 1 | 2 | 4 | 6, 1)) => pop,
            // EX (SP),HL
            (_, (3, 4, 3)) => (self.sp, true),
            // CALL cc / RST / CALL / PUSH
            (_, (3, _, 4 | 7) | (3, 0 | 1 | 2 | 4 | 6, 5)) => push,
            _ => return TIER == PLAIN,
        };
        bus.allows(address, writes)
    }
}

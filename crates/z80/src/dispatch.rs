//! Opcode dispatch, in three ways that give the same result, and the steps that they share.
//!
//! | Function | Decodes opcodes | Suits |
//! |---|---|---|
//! | [`Cpu::step`] | As it runs | A bus that runs little, and tests |
//! | [`crate::run_switched`] | Either way, in one loop | WebAssembly, and an unoptimised build |
//! | [`crate::run_threaded`] | At compile time, into a function for each | Any other build |

use super::core::Carried;
use super::decode::Prefix;
use super::{Bus, CHECKED, Computer, Core, Cpu, Index, PLAIN, State, Tier, TierBus};

/// Calls a macro with one token, and then the numbers from 0 to 255.
macro_rules! each_opcode {
    ($call:ident $first:tt) => { each_opcode!($call $first [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]) };
    ($call:ident $first:tt $digits:tt) => { each_opcode!($call $first $digits $digits) };
    ($call:ident $first:tt [$($high:literal)*] $digits:tt) => { each_opcode!($call $first $(($high $digits))*) };
    ($call:ident $first:tt $(($high:literal [$($low:literal)*]))*) => { $call!($first $($({ $high << 4 | $low })*)*) };
}

pub(super) use each_opcode;

impl Cpu {
    /// Runs one instruction, then more for as long as the bus allows. A halted CPU does one cycle.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) {
        let mut core = Core::new(self);
        let mut next = core.begin(bus);
        while let Some(prefix) = next {
            let opcode = core.fetch(bus);
            next = core
                .execute_opcode(bus, prefix, opcode)
                .or(bus.may_continue(core.pc).then_some(Prefix::None));
        }
        core.put_back();
    }
}

impl Carried {
    /// Also gives the prefix of the first opcode, unless the CPU is halted.
    #[inline(always)]
    pub(super) fn begin(computer: &mut impl Computer, clock: u64) -> (Self, Option<Prefix>) {
        let (cpu, mut bus) = computer.split::<CHECKED>(clock);
        let mut core = Core::new(cpu);
        let prefix = core.begin(&mut bus);
        (core.carry(&bus), prefix)
    }

    /// Returns the clock.
    #[inline(always)]
    pub(super) fn end(self, computer: &mut impl Computer) -> u64 {
        Core::resume::<CHECKED>(computer, self).0.put_back();
        self.clock
    }

    #[inline(always)]
    pub(super) fn may_continue(self, computer: &mut impl Computer) -> bool {
        computer.split::<CHECKED>(self.clock).1.may_continue(self.pc)
    }

    #[inline(always)]
    pub(super) fn has_plain_code<C: Computer>(self, computer: &mut C) -> bool {
        C::HAS_TIERS && computer.split::<PLAIN>(self.clock).1.has_plain_code(self.pc)
    }

    #[inline(always)]
    pub(super) fn fetch<const TIER: Tier>(&mut self, computer: &mut impl Computer) -> u8 {
        let (mut core, mut bus) = Core::resume::<TIER>(computer, *self);
        let opcode = core.fetch(&mut bus);
        *self = core.carry(&bus);
        opcode
    }

    #[inline(always)]
    pub(super) fn fits<const TIER: Tier>(
        self,
        computer: &mut impl Computer,
        prefix: Prefix,
        opcode: u8,
    ) -> bool {
        let (core, bus) = Core::resume::<TIER>(computer, self);
        core.fits::<TIER>(&bus, prefix, opcode)
    }

    /// If the opcode is a prefix, it is returned.
    #[inline(always)]
    pub(super) fn execute<const TIER: Tier>(
        &mut self,
        computer: &mut impl Computer,
        prefix: Prefix,
        opcode: u8,
    ) -> Option<Prefix> {
        let (mut core, mut bus) = Core::resume::<TIER>(computer, *self);
        let next = core.execute_opcode(&mut bus, prefix, opcode);
        *self = core.carry(&bus);
        next
    }
}

impl Core<'_> {
    /// Gives the prefix of the first opcode, unless the CPU is halted.
    #[inline(always)]
    fn begin(&mut self, bus: &mut impl Bus) -> Option<Prefix> {
        Some(match std::mem::take(&mut self.state) {
            State::Running => Prefix::None,
            State::Prefixed(Index::Ix) => Prefix::Dd,
            State::Prefixed(_) => Prefix::Fd,
            State::Halted => {
                self.state = State::Halted;
                bus.fetch_halted(self.pc, self.refresh());
                return None;
            }
        })
    }

    /// If the opcode is a prefix, it is returned.
    #[inline(always)]
    fn execute_opcode(&mut self, bus: &mut impl Bus, prefix: Prefix, opcode: u8) -> Option<Prefix> {
        match (prefix, opcode) {
            (Prefix::None, 0xCB) => return Some(Prefix::Cb),
            (Prefix::None, 0xDD) => return Some(Prefix::Dd),
            (Prefix::None | Prefix::Dd | Prefix::Fd, 0xED) => return Some(Prefix::Ed),
            (Prefix::None, 0xFD) => return Some(Prefix::Fd),
            _ => {}
        }
        let previous = std::mem::take(&mut self.previous);
        match prefix {
            Prefix::None => self.execute(bus, opcode, Index::Hl, previous),
            Prefix::Dd => self.execute(bus, opcode, Index::Ix, previous),
            Prefix::Fd => self.execute(bus, opcode, Index::Iy, previous),
            Prefix::Cb => self.execute_bits(bus, opcode),
            Prefix::Ed => self.execute_extended(bus, opcode),
        }
        None
    }
}

//! The ZX81, TS1000 and TS1500.
//!
//! The CPU makes the picture: it "executes" the display file above 8000h, where the ULA takes
//! each byte as a character and feeds the CPU a NOP. INT is wired to A6, so the refresh counter
//! times each line, and NMIs count the lines of the margins while the program runs.
//!
//! Not modelled: sound add-ons.

mod bus;
mod memory;
mod run;
mod sync;
mod television;
#[cfg(test)]
mod tests;

use super::{Board, Event, Machine, Trace};
use bus::{Cycles, Zx81Bus};
use media::frame::Frame;
use media::model::Model;
use media::snapshot::{Hardware, Zx81State};
use media::time::TStates;
use z80::{Computer, Cpu, Tier, TierBus};

#[derive(Clone)]
pub struct Zx81 {
    cpu: Cpu,
    bus: Zx81Bus,
}

impl Zx81 {
    pub fn new(model: Model, rom: &[u8], ram_kib: usize) -> Self {
        Self { cpu: Cpu::new(), bus: Zx81Bus::new(model, rom, ram_kib) }
    }
}

impl Computer for Zx81 {
    const HAS_TIERS: bool = false;

    #[inline(always)]
    fn split<const TIER: Tier>(&mut self, clock: u64) -> (&mut Cpu, impl TierBus) {
        (&mut self.cpu, Cycles { bus: &mut self.bus, now: TStates(clock) })
    }
}

impl Machine for Zx81 {
    fn run(&mut self, until: TStates) -> Option<Event> {
        self.run_until::<false>(until, &mut Trace::new())
    }

    fn run_traced(&mut self, until: TStates, trace: &mut Trace) -> Option<Event> {
        self.run_until::<true>(until, trace)
    }

    fn parts(&self) -> (&Cpu, &Board) {
        (&self.cpu, &self.bus.board)
    }

    fn parts_mut(&mut self) -> (&mut Cpu, &mut Board) {
        (&mut self.cpu, &mut self.bus.board)
    }

    fn peek(&self, address: u16) -> u8 {
        self.bus.memory.read(address)
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.bus.memory.write(address, value);
    }

    fn decode(&self, address: u16) -> u16 {
        self.bus.memory.decode(address)
    }

    fn basic_rom(&self) -> &[u8] {
        self.bus.memory.rom()
    }

    fn nmi_is_on(&self) -> bool {
        self.bus.sync.nmi_is_on()
    }

    fn switch_nmi(&mut self, on: bool) {
        self.bus.sync.switch_nmi(self.bus.board.now, on);
        self.bus.sync.forget_nmi();
    }

    fn set_drawing(&mut self, drawing: bool) {
        self.bus.sync.television.drawing = drawing;
    }

    fn frame(&self) -> &Frame {
        self.bus.sync.television.frame()
    }

    fn rom(&self) -> Vec<u8> {
        self.bus.memory.rom().into()
    }

    fn save(&self) -> Hardware {
        let Zx81Bus { memory, sync, refresh, .. } = &self.bus;
        let (ram_kib, memory) = (memory.ram_kib(), memory.ram().into());
        Hardware::Zx81(Zx81State { ram_kib, memory, address_bus: *refresh, ..sync.save(self.bus.board.now) })
    }

    fn restore(&mut self, hardware: &Hardware) {
        let Hardware::Zx81(state) = hardware else { return };
        self.bus.memory.set_ram(&state.memory);
        self.bus.refresh = state.address_bus;
        self.bus.sync.restore(state);
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

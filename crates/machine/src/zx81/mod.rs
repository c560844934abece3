//! The ZX81, TS1000 and TS1500.
//!
//! The CPU makes the picture: it "executes" the display file above 8000h, where the ULA takes
//! each byte as a character and feeds the CPU a NOP. INT is wired to A6, so the refresh counter
//! times each line, and NMIs count the lines of the margins while the program runs.
//!
//! Not modelled: sound add-ons.

mod bus;
mod memory;
mod sync;
mod television;
#[cfg(test)]
mod tests;

use super::{Board, Event, Machine, dispatch};
use bus::{Cycles, FETCH, Zx81Bus};
use media::frame::Frame;
use media::model::Model;
use media::snapshot::{Hardware, Zx81State};
use media::time::TStates;
use z80::{Computer, Cpu, Previous, State, Tier, TierBus};

#[derive(Clone)]
pub struct Zx81 {
    cpu: Cpu,
    bus: Zx81Bus,
}

impl Zx81 {
    pub fn new(model: Model, rom: &[u8], ram_kib: usize) -> Self {
        Self { cpu: Cpu::new(), bus: Zx81Bus::new(model, rom, ram_kib) }
    }

    /// Responds to NMI or INT if one is due, and returns whether it did.
    #[inline]
    fn take_interrupt(&mut self) -> bool {
        let is_nmi = self.cpu.accepts_nmi() && self.bus.sync.take_nmi(self.bus.board.now);
        let is_due = is_nmi || self.cpu.accepts_interrupt() && self.bus.int_is_active();
        if is_due {
            let mut cycles = self.bus.cycles();
            if is_nmi {
                self.cpu.nmi(&mut cycles)
            } else {
                self.cpu.interrupt(&mut cycles)
            }
            cycles.end();
        }
        is_due
    }

    /// Takes a row's forced NOPs, its HALT and the halted cycles in one step, and returns whether it could.
    #[inline]
    fn skip_nops(&mut self, deadline: TStates) -> bool {
        let (cpu, bus) = (&mut self.cpu, &mut self.bus);
        let halted = cpu.state == State::Halted;
        if !(halted
            || cpu.state == State::Running && cpu.pc >= bus.memory.display_start && !bus.sync.nmi_is_on())
        {
            return false;
        }
        // The fetch that refreshes with bit 6 of R clear is the last before INT.
        let r = cpu.r();
        let before_int = if r & 0x40 == 0 { 1 } else { 0x81 - (r & 0x7F) };
        let in_time = (deadline - bus.board.now).0.div_ceil(FETCH.0);
        let most = in_time.min(if cpu.iff1 { before_int.into() } else { 0x7F }) as u8;
        let characters = if halted { 0 } else { bus.characters_at(cpu.pc, most) };
        let end = cpu.pc.wrapping_add(characters.into());
        let halts = !halted && characters < most && bus.halts_at(end);
        let count = if halted || halts { most } else { characters };
        if count == 0 {
            return false;
        }
        let refresh = |fetches: u8| u16::from_be_bytes([cpu.i, r & 0x80 | r.wrapping_add(fetches) & 0x7F]);
        bus.skip_fetches(cpu.pc, characters, count, refresh);
        (cpu.pc, cpu.previous) = (end.wrapping_add(halts.into()), Previous::Other);
        if halts {
            cpu.state = State::Halted;
        }
        cpu.advance_r(count);
        true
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
        let mut at_stop = self.bus.board.resumes_at_stop();
        self.bus.board.rom_watch.resume_at(self.cpu.pc, self.bus.memory.display_start - 1);
        loop {
            if let Some(event) = self.bus.board.take_event(&self.cpu, |at| self.bus.memory.read(at)) {
                return Some(event);
            }
            // Only the driver of a text picture runs with interrupts on.
            self.bus.memory.extra_ram_is_bitmap = !self.cpu.iff1;
            let deadline = until.min(self.bus.sync.nmi_due());
            if !std::mem::take(&mut at_stop) {
                if self.bus.board.now >= until {
                    self.bus.sync.catch_up(self.bus.board.now);
                    return None;
                }
                if self.take_interrupt() || self.bus.board.fast_paths && self.skip_nops(deadline) {
                    continue;
                }
                if self.cpu.state == State::Running && self.bus.board.reaches_stop(self.cpu.pc) {
                    return Some(Event::Reached);
                }
            }
            // With interrupts on, any instruction may be the last: INT follows the refresh address.
            self.bus.board.begin_run(if self.cpu.iff1 { TStates(0) } else { deadline }, TStates(0));
            let Board { now, fast_paths, .. } = self.bus.board;
            self.bus.board.now = TStates(dispatch::run(self, now.0, fast_paths));
        }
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

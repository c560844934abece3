//! The ZX Spectrums from the 16K to the +2A, the Pentagon, and their Timex kin.
//!
//! They share a ULA that reads the screen from RAM and holds the CPU up while it does. They
//! differ in their timing, their ports and what can be paged in, as each `ModelSpec` says.
//!
//! Not modelled: late timing.

mod block_copy;
mod bus;
mod cycles;
mod drawn_lines;
mod masks;
mod memory;
mod ports;
mod replay;
mod run;
mod screen_timing;
mod screen_writes;
mod snow;
#[cfg(test)]
mod tests;
mod video;

use super::{Board, Event, Machine, RomPage, Trace};
use bus::SpectrumBus;
use cycles::Cycles;
use media::extras::Extras;
use media::frame::Frame;
use media::model::Model;
use media::screen::Screen;
use media::snapshot::{Hardware, Paging, SpectrumState};
use media::time::TStates;
use z80::{Computer, Cpu, Tier, TierBus};

/// It and its parts start with the fields that every instruction uses. On x86-64 a field in the first 128 bytes
/// takes shorter instructions, and their length limits the speed.
#[derive(Clone)]
#[repr(C)]
pub struct Spectrum {
    cpu: Cpu,
    bus: SpectrumBus,
}

impl Spectrum {
    pub fn new(model: Model, rom: &[u8]) -> Self {
        Self { cpu: Cpu::new(), bus: SpectrumBus::new(model, rom) }
    }
}

impl Computer for Spectrum {
    const HAS_TIERS: bool = true;

    #[inline(always)]
    fn split<const TIER: Tier>(&mut self, clock: u64) -> (&mut Cpu, impl TierBus) {
        (&mut self.cpu, Cycles::<TIER> { bus: &mut self.bus, beam: clock })
    }
}

impl Machine for Spectrum {
    fn run(&mut self, until: TStates) -> Option<Event> {
        self.run_until(until, None)
    }

    fn run_traced(&mut self, until: TStates, trace: &mut Trace) -> Option<Event> {
        self.run_until(until, Some(trace))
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
        self.bus.draw_to_beam();
        self.bus.memory.write(address, value);
    }

    fn basic_rom(&self) -> &[u8] {
        self.bus.memory.basic_rom()
    }

    fn rom_page(&self) -> RomPage {
        self.bus.memory.rom_page()
    }

    fn top_bank(&self) -> u8 {
        self.bus.memory.paging().banks & 7
    }

    fn paging(&self) -> Paging {
        self.bus.memory.paging()
    }

    fn set_banks(&mut self, banks: u8) {
        if self.bus.spec.has_ram_banks {
            self.bus.draw_to_beam();
            self.bus.memory.set_paging(Paging { banks, ..self.bus.memory.paging() });
        }
    }

    fn set_special_paging(&mut self, special: u8) {
        if self.bus.spec.has_gate_array {
            self.bus.memory.set_paging(Paging { special, ..self.bus.memory.paging() });
        }
    }

    fn extras(&self) -> Extras {
        let SpectrumBus { memory, board, .. } = &self.bus;
        Extras { ulaplus: memory.ulaplus.is_some(), ay: board.has_extra_ay, issue2: board.is_issue_2 }
    }

    fn add_extras(&mut self, extras: Extras) {
        self.bus.board.has_extra_ay |= extras.ay;
        self.bus.board.is_issue_2 |= extras.issue2;
        if extras.ulaplus {
            self.bus.memory.ulaplus.get_or_insert_default();
        }
    }

    fn border(&self) -> Option<u8> {
        Some(self.bus.ula & 7)
    }

    fn peek_unpaged(&self, address: u16) -> u8 {
        self.bus.memory.read_unpaged(address)
    }

    fn poke_unpaged(&mut self, address: u16, value: u8) {
        self.bus.draw_to_beam();
        self.bus.memory.write_unpaged(address, value);
    }

    fn screen(&self) -> Option<Screen<'_>> {
        Some(self.bus.memory.screen())
    }

    fn set_drawing(&mut self, drawing: bool) {
        self.bus.video.set_drawing(drawing);
        self.bus.memory.set_drawing(drawing);
    }

    fn frame(&self) -> &Frame {
        self.bus.video.frame()
    }

    fn rom(&self) -> Vec<u8> {
        self.bus.memory.rom()
    }

    fn save(&self) -> Hardware {
        let SpectrumBus { memory, board, ula, .. } = &self.bus;
        Hardware::Spectrum(SpectrumState {
            ram: memory.ram(),
            ula: *ula,
            paging: memory.paging(),
            ay: board.sound.registers(),
            ay_selected: board.sound.selected_register(),
            cartridge: memory.cartridge(),
            swapped_home_chunks: memory.swapped_home_chunks,
            is_issue_2: board.is_issue_2,
            has_extra_ay: board.has_extra_ay,
            ulaplus: memory.ulaplus,
        })
    }

    fn restore(&mut self, hardware: &Hardware) {
        let Hardware::Spectrum(state) = hardware else { return };
        self.bus.finish_frames();
        self.bus.memory.restore(state);
        self.bus.ula = state.ula;
        (self.bus.board.is_issue_2, self.bus.board.has_extra_ay) = (state.is_issue_2, state.has_extra_ay);
        let Board { sound, now, has_extra_ay, .. } = &mut self.bus.board;
        sound.set_speaker(*now, state.ula);
        if self.bus.spec.ay.is_some() || *has_extra_ay {
            for (register, value) in (0..).zip(state.ay) {
                sound.select_register(register);
                sound.write_register(*now, value);
            }
        }
        sound.select_register(state.ay_selected);
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

//! The machine cycles of a Spectrum, and how the ULA delays them.

use super::memory::Memory;
use super::screen_timing::{DELAYS, ScreenTiming};
use super::video::Video;
use crate::Board;
use media::model::{Model, ModelSpec};
use media::time::TStates;
use std::sync::Arc;
use z80::Bus;

pub const FETCH: TStates = TStates(4);
const ACCESS: TStates = TStates(3);
const NO_INTERRUPTS: u8 = 0x40;

#[derive(Clone)]
pub struct SpectrumBus {
    pub board: Board,
    pub memory: Memory,
    pub video: Video,
    pub spec: &'static ModelSpec,
    pub screen_timing: ScreenTiming,
    /// The last byte written to port FE.
    pub ula: u8,
    /// A byte for the +2A's parallel printer, until it is strobed.
    pub centronics: Option<u8>,
    frame_start: TStates,
    delays: Arc<[u8; DELAYS]>,
}

impl SpectrumBus {
    pub fn new(model: Model, rom: &[u8]) -> Self {
        let screen_timing = ScreenTiming::of(model.spec());
        Self {
            board: Board::new(model),
            memory: Memory::new(model.spec(), rom),
            video: Video::new(screen_timing),
            spec: model.spec(),
            screen_timing,
            ula: 0,
            centronics: None,
            frame_start: TStates(0),
            delays: screen_timing.delays(),
        }
    }

    /// T-states since the start of INT.
    #[inline(always)]
    pub fn beam(&self) -> u64 {
        self.board.now.0 - self.frame_start.0
    }

    #[inline]
    pub fn finish_frames(&mut self) {
        let length = self.screen_timing.timing.frame();
        while self.beam() >= length.0 {
            self.draw_to_beam();
            self.frame_start += length;
            self.video.start_frame(self.frame_start.0 / length.0, self.memory.screen());
        }
    }

    /// Draws what the beam has passed, before something changes it.
    pub fn draw_to_beam(&mut self) {
        self.video.draw_until(self.beam(), self.memory.screen(), self.ula & 7);
    }

    #[inline]
    pub fn int_is_active(&self) -> bool {
        self.beam() < self.screen_timing.ula.int_length && self.memory.paging().control & NO_INTERRUPTS == 0
    }

    /// When INT next falls.
    #[inline]
    pub fn next_int_edge(&self) -> TStates {
        self.frame_start + self.screen_timing.timing.frame()
    }

    #[inline(always)]
    pub fn delay_at(&self, beam: u64) -> u64 {
        self.delays[beam as usize % DELAYS].into()
    }

    #[inline(always)]
    fn cycle(&mut self, contended: bool, length: TStates) {
        if contended {
            // Most code is in ROM or upper RAM, and is faster for having no jump to take here.
            std::hint::cold_path();
            self.board.now += TStates(self.delay_at(self.beam()));
        }
        self.board.now += length;
    }

    #[inline(always)]
    fn read_cycle(&mut self, address: u16, length: TStates) -> u8 {
        if let Some(byte) = self.memory.read_plain(address) {
            self.board.now += length;
            return byte;
        }
        std::hint::cold_path();
        self.cycle(self.memory.is_contended(address), length);
        self.memory.read(address)
    }

    /// The second and third T-states of a port access, and any wait before the fourth.
    fn port_middle(&mut self, port: u16) {
        if self.is_ula_port(port) {
            self.cycle(true, TStates(2));
        } else {
            let contended = self.memory.stops_clock(port);
            for length in [1, 1, 0] {
                self.cycle(contended, TStates(length));
            }
        }
    }
}

impl Bus for SpectrumBus {
    const IS_HOT: bool = cfg!(threaded_z80);

    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.read_cycle(address, FETCH)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.board.note_read(address);
        self.read_operand(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read_cycle(address, ACCESS)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        let contended = self.memory.is_contended(address);
        self.cycle(contended, ACCESS);
        if contended && self.video.is_drawing() && self.video.has_undrawn_row_of(address, self.beam()) {
            self.draw_to_beam();
        }
        self.board.note_write(address);
        self.memory.write(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.cycle(self.memory.stops_clock(port), TStates(1));
        self.port_middle(port);
        let value = self.read_port(port);
        self.board.now += TStates(1);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.cycle(self.memory.stops_clock(port), TStates(1));
        self.write_port(port, value);
        self.port_middle(port);
        self.board.now += TStates(1);
        self.end_port_write(port, value);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if self.memory.stops_clock(address) {
            std::hint::cold_path();
            (0..t_states).for_each(|_| self.cycle(true, TStates(1)));
        } else {
            self.board.now += TStates(t_states.into());
        }
    }

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        self.board.now += TStates(7);
        0xFF
    }

    #[inline(always)]
    fn jumps_to(&mut self, address: u16, from: u16) {
        self.board.note_jump(address, from);
    }

    #[inline(always)]
    fn may_continue(&self, pc: u16) -> bool {
        self.board.may_continue(pc)
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.board.end_run();
    }

    #[inline(always)]
    fn clock(&mut self) -> Option<&mut u64> {
        Some(&mut self.board.now.0)
    }
}

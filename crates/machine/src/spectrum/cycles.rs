//! The machine cycles of a Spectrum, and how the ULA delays them.

use super::bus::{FETCH, SpectrumBus};
use crate::board::marks::{ROM_CODE, WATCH};
use media::time::TStates;
use z80::{Bus, CHECKED, DELAYED_DATA, Tier, TierBus};

const ACCESS: u64 = 3;

/// The bus during a run. The board's clock is out of date until [`SpectrumBus::end_run_at`].
pub struct Cycles<'a, const TIER: Tier> {
    pub bus: &'a mut SpectrumBus,
    /// T-states since the start of INT.
    pub beam: u64,
}

impl SpectrumBus {
    #[inline(always)]
    pub fn cycles(&mut self) -> Cycles<'_, CHECKED> {
        Cycles { beam: self.beam(), bus: self }
    }

    #[inline(always)]
    pub fn set_beam(&mut self, beam: u64) {
        self.board.now = self.frame_start + TStates(beam);
    }

    #[inline(always)]
    pub fn end_run_at(&mut self, beam: u64) {
        self.set_beam(beam);
        self.draw_before_writes();
    }
}

impl<const TIER: Tier> Cycles<'_, TIER> {
    #[inline(always)]
    fn is_marked(&self, address: u16, mask: u8) -> bool {
        self.bus.board.marks.at(address) & mask != 0
    }

    #[inline(always)]
    fn memory_cycle(&mut self, address: u16, length: u64, is_data: bool) {
        if TIER == CHECKED && self.bus.memory.is_delayed(address) || TIER == DELAYED_DATA && is_data {
            self.beam += self.bus.delays.at(self.beam);
        }
        self.beam += length;
    }

    #[inline(always)]
    fn read_cycle(&mut self, address: u16, length: u64, is_data: bool) -> u8 {
        self.memory_cycle(address, length, is_data);
        if TIER == CHECKED { self.bus.memory.read(address) } else { self.bus.memory.read_plain(address) }
    }

    #[inline(always)]
    fn idle_cycles(&mut self, address: u16, t_states: u8, is_data: bool) {
        if TIER == CHECKED && self.bus.memory.stops_clock(address) || TIER == DELAYED_DATA && is_data {
            self.beam = self.bus.delays.after_idling(self.beam, t_states);
        } else {
            self.beam += u64::from(t_states);
        }
    }

    /// How many rounds of `t_states` can pass and leave time for another.
    #[inline(always)]
    pub fn rounds_that_fit(&self, t_states: u64) -> u16 {
        (self.bus.board.deadline.saturating_sub(self.beam) as u16 / t_states as u16).saturating_sub(1)
    }
}

impl<const TIER: Tier> TierBus for Cycles<'_, TIER> {
    #[inline(always)]
    fn clock(&self) -> u64 {
        self.beam
    }

    #[inline(always)]
    fn has_plain_code(&self, pc: u16) -> bool {
        self.beam < self.bus.board.deadline && !self.is_marked(pc, self.bus.masks.code)
    }

    #[inline(always)]
    fn peek_code(&self, address: u16) -> u8 {
        self.bus.memory.read_plain(address)
    }

    #[inline(always)]
    fn allows(&self, address: u16, writes: bool) -> bool {
        !self.is_marked(address, self.bus.masks.for_data(TIER, writes))
    }
}

impl<const TIER: Tier> Bus for Cycles<'_, TIER> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.read_cycle(address, FETCH.0, false)
    }

    #[inline(always)]
    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        if TIER == CHECKED && self.is_marked(address, WATCH | ROM_CODE) {
            std::hint::cold_path();
            self.bus.board.note_read(address);
        }
        self.read_cycle(address, ACCESS, true)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read_cycle(address, ACCESS, false)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(address, ACCESS, true);
        if TIER != CHECKED {
            return self.bus.memory.write_plain(address, value);
        }
        if self.is_marked(address, WATCH) {
            std::hint::cold_path();
            self.bus.board.note_write(address);
        }
        let old = self.bus.memory.replace(address, value);
        if self.bus.memory.is_being_drawn(address)
            && old != value
            && !self.bus.screen_writes.add(self.beam, address, old)
        {
            self.end_run();
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.beam) = self.bus.input(port, self.beam);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.beam = self.bus.output(port, value, self.beam);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.idle_cycles(address, t_states, true);
    }

    #[inline(always)]
    fn idle_on_code(&mut self, address: u16, t_states: u8) {
        self.idle_cycles(address, t_states, false);
    }

    #[inline(always)]
    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        self.beam += 7;
        0xFF
    }

    #[inline(always)]
    fn jumps_to(&mut self, address: u16, from: u16) {
        self.bus.board.note_jump(address, from);
    }

    #[inline(always)]
    fn may_continue(&self, pc: u16) -> bool {
        self.beam < self.bus.board.deadline && !self.bus.board.stops_at(pc)
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.bus.board.end_run();
    }

    #[inline(always)]
    fn peek_loop(&self, address: u16) -> Option<u8> {
        if TIER == CHECKED && self.has_plain_code(address) { Some(self.peek_code(address)) } else { None }
    }

    #[inline(always)]
    fn skip_rounds(&mut self, start: u16, length: u16, t_states: u8, most: u16) -> u16 {
        if TIER != CHECKED {
            return 0;
        }
        for offset in 0..length {
            if !self.has_plain_code(start.wrapping_add(offset)) {
                return 0;
            }
        }
        let rounds = most.min(self.rounds_that_fit(t_states.into()));
        self.beam += u64::from(rounds) * u64::from(t_states);
        rounds
    }

    #[inline(always)]
    fn copy_rounds(&mut self, start: u16, from: u16, to: u16, step: i16, most: u16) -> u16 {
        if TIER != CHECKED || !self.has_plain_code(start) {
            return 0;
        }
        self.bus.set_beam(self.beam);
        let rounds = self.bus.copy_rounds(start, from, to, step, most);
        self.beam = self.bus.beam();
        rounds
    }
}

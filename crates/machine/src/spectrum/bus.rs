//! All of a Spectrum but its CPU, and its frames.

use super::masks::Masks;
use super::memory::Memory;
use super::screen_timing::{Delays, ScreenTiming};
use super::screen_writes::ScreenWrites;
use super::video::Video;
use crate::board::{Board, marks};
use media::model::{Model, ModelSpec};
use media::time::TStates;

pub const FETCH: TStates = TStates(4);
const NO_INTERRUPTS: u8 = 0x40;

#[derive(Clone)]
#[repr(C)]
pub struct SpectrumBus {
    pub masks: Masks,
    pub delays: Delays,
    pub board: Board,
    pub memory: Memory,
    pub video: Video,
    pub spec: &'static ModelSpec,
    pub screen_timing: ScreenTiming,
    /// The last byte written to port FE.
    pub ula: u8,
    /// A byte for the +2A's parallel printer, until it is strobed.
    pub centronics: Option<u8>,
    pub frame_start: TStates,
    pub screen_writes: ScreenWrites,
}

impl SpectrumBus {
    pub fn new(model: Model, rom: &[u8]) -> Self {
        let screen_timing = ScreenTiming::of(model.spec());
        let mut board = Board::new(model);
        board.marks.add_to_data(0x4000..if model.spec().has_scld { 0x7B00 } else { 0x5B00 }, marks::SCREEN);
        Self {
            board,
            memory: Memory::new(model.spec(), rom),
            video: Video::new(screen_timing),
            spec: model.spec(),
            screen_timing,
            ula: 0,
            centronics: None,
            frame_start: TStates(0),
            delays: Delays::of(model),
            screen_writes: ScreenWrites::new(),
            masks: Masks::default(),
        }
    }

    /// T-states since the start of INT.
    #[inline(always)]
    pub fn beam(&self) -> u64 {
        self.board.now.0 - self.frame_start.0
    }

    #[inline(always)]
    pub fn finish_frames(&mut self) {
        while self.board.now >= self.next_int_edge() {
            self.finish_frame();
        }
    }

    #[inline(never)]
    fn finish_frame(&mut self) {
        let length = self.screen_timing.timing.frame();
        self.draw_to_beam();
        self.frame_start += length;
        self.video.start_frame(self.frame_start.0 / length.0, self.memory.screen(), self.board.fast_paths);
    }

    /// Draws what the beam has passed, before something changes it.
    #[inline]
    pub fn draw_to_beam(&mut self) {
        self.draw_before_writes();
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

    /// Whether the beam is in the border above or below the picture, where nothing is contended and a write to the
    /// screen needs no drawing first; and when that changes.
    #[inline]
    pub fn quiet_period(&self) -> (bool, TStates) {
        let busy = self.screen_timing.busy_period();
        match self.beam() {
            beam if beam < busy.start => (true, self.frame_start + TStates(busy.start)),
            beam if beam < busy.end => (false, self.frame_start + TStates(busy.end)),
            _ => (true, self.next_int_edge()),
        }
    }

    #[inline]
    pub fn set_quiet(&mut self, is_quiet: bool) {
        if is_quiet != self.memory.is_quiet() {
            self.draw_to_beam();
            self.memory.set_quiet(is_quiet);
        }
    }
}

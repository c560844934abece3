//! The loop that runs a Spectrum: its interrupts, its stops, and the CPU between them.

use super::Spectrum;
use super::bus::FETCH;
use crate::{Action, Event, Trace, TraceEntry, dispatch, trace};
use media::time::TStates;
use z80::State;

impl Spectrum {
    /// As [`crate::Machine::run`], with a trace or without.
    #[inline(never)]
    pub(super) fn run_until(&mut self, until: TStates, mut trace: Option<&mut Trace>) -> Option<Event> {
        if self.bus.board.replay.is_some() {
            return self.run_replay(until, trace);
        }
        let mut at_stop = self.bus.board.resumes_at_stop();
        self.bus.board.rom_watch.resume_at(self.cpu.pc, u16::MAX);
        loop {
            if let Some(event) = self.bus.board.take_event(&self.cpu, |at| self.bus.memory.read(at)) {
                return Some(event);
            }
            self.bus.finish_frames();
            if !at_stop && self.bus.board.now >= until {
                return None;
            }
            let (is_quiet, period_end) = self.bus.quiet_period();
            self.bus.set_quiet(is_quiet && self.bus.board.fast_paths);
            let has_snow = self.bus.has_snow(self.cpu.i);
            // While INT is low, any instruction may be the last. Snow is worked out for each.
            let int = self.bus.int_is_active();
            let deadline = if int || has_snow { TStates(0) } else { until.min(period_end) };
            if !std::mem::take(&mut at_stop) {
                if int && self.cpu.accepts_interrupt() {
                    trace::note(&mut trace, self, Action::Interrupt);
                    self.interrupt();
                    continue;
                }
                if self.bus.board.fast_paths && !has_snow && self.cpu.state == State::Halted {
                    trace::note(&mut trace, self, Action::Idle);
                    self.skip_halt(deadline);
                    continue;
                }
                if self.cpu.state == State::Running && self.bus.board.reaches_stop(self.cpu.pc) {
                    return Some(Event::Reached);
                }
            }
            if has_snow {
                self.bus.add_snow(&self.cpu);
            }
            match &mut trace {
                Some(trace) => self.trace_cpu(deadline, trace),
                None => self.run_cpu(deadline),
            }
        }
    }

    /// Takes the halted cycles up to `deadline` in one step.
    fn skip_halt(&mut self, deadline: TStates) {
        let (bus, mut fetches) = (&mut self.bus, 0);
        if bus.memory.is_delayed(self.cpu.pc) {
            while fetches == 0 || bus.board.now < deadline {
                bus.board.now += TStates(bus.delays.at(bus.beam())) + FETCH;
                fetches += 1;
            }
        } else {
            fetches = (deadline - bus.board.now).0.div_ceil(FETCH.0).max(1);
            bus.board.now += FETCH * fetches;
        }
        self.cpu.advance_r(fetches as u8);
    }

    pub(super) fn interrupt(&mut self) {
        let mut cycles = self.bus.cycles();
        self.cpu.interrupt(&mut cycles);
        cycles.bus.end_run_at(cycles.beam);
    }

    #[inline(always)]
    fn begin_run(&mut self, deadline: TStates) {
        // For a single instruction, the masks would take longer to work out than they save.
        if deadline > self.bus.board.now + FETCH && self.bus.board.fast_paths {
            self.bus.set_masks(self.cpu.i);
        } else {
            self.bus.masks.code = u8::MAX;
        }
        self.bus.board.begin_run(deadline, self.bus.frame_start);
    }

    /// Runs one instruction, and more until `deadline` at the latest.
    #[inline(always)]
    pub(super) fn run_cpu(&mut self, deadline: TStates) {
        self.begin_run(deadline);
        let beam = dispatch::run(self, self.bus.beam(), self.bus.board.fast_paths);
        self.bus.end_run_at(beam);
    }

    /// As [`Self::run_cpu`], an instruction at a time.
    fn trace_cpu(&mut self, deadline: TStates, trace: &mut Trace) {
        self.begin_run(deadline);
        let (deadline, mut beam) = (self.bus.board.deadline, self.bus.beam());
        loop {
            trace.push(TraceEntry::of(self, Action::Instruction));
            self.bus.board.deadline = deadline.min(beam + 1);
            beam = dispatch::run(self, beam, self.bus.board.fast_paths);
            self.bus.set_beam(beam);
            let board = &self.bus.board;
            if beam >= deadline || board.has_ended_run() || board.stops_at(self.cpu.pc) {
                return self.bus.end_run_at(beam);
            }
        }
    }
}

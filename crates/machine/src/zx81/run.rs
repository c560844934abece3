//! The loop that runs a ZX81: its interrupts, its stops, the rows of its display, and the CPU between them.

use super::Zx81;
use super::bus::FETCH;
use crate::{Action, Board, Event, Trace, TraceEntry, dispatch};
use media::time::TStates;
use z80::{Previous, State};

impl Zx81 {
    /// As [`crate::Machine::run`]. The loop comes round every few instructions, so it is compiled apart for a trace.
    #[inline]
    pub(super) fn run_until<const TRACES: bool>(
        &mut self,
        until: TStates,
        trace: &mut Trace,
    ) -> Option<Event> {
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
                if self.take_interrupt::<TRACES>(trace)
                    || self.bus.board.fast_paths && self.skip_nops::<TRACES>(deadline, trace)
                {
                    continue;
                }
                if self.cpu.state == State::Running && self.bus.board.reaches_stop(self.cpu.pc) {
                    return Some(Event::Reached);
                }
            }
            // With interrupts on, any instruction may be the last: INT follows the refresh address.
            let is_single = self.cpu.iff1 || TRACES;
            self.bus.board.begin_run(if is_single { TStates(0) } else { deadline }, TStates(0));
            self.note::<TRACES>(trace, Action::Instruction);
            let Board { now, fast_paths, .. } = self.bus.board;
            self.bus.board.now = TStates(dispatch::run(self, now.0, fast_paths));
        }
    }

    /// Responds to NMI or INT if one is due, and returns whether it did.
    #[inline]
    fn take_interrupt<const TRACES: bool>(&mut self, trace: &mut Trace) -> bool {
        let is_nmi = self.cpu.accepts_nmi() && self.bus.sync.take_nmi(self.bus.board.now);
        let is_due = is_nmi || self.cpu.accepts_interrupt() && self.bus.int_is_active();
        if is_due {
            self.note::<TRACES>(trace, Action::Interrupt);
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
    fn skip_nops<const TRACES: bool>(&mut self, deadline: TStates, trace: &mut Trace) -> bool {
        let (cpu, bus) = (&self.cpu, &self.bus);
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
        self.note::<TRACES>(trace, Action::Idle);
        let (cpu, bus) = (&mut self.cpu, &mut self.bus);
        let refresh = |fetches: u8| u16::from_be_bytes([cpu.i, r & 0x80 | r.wrapping_add(fetches) & 0x7F]);
        bus.skip_fetches(cpu.pc, characters, count, refresh);
        (cpu.pc, cpu.previous) = (end.wrapping_add(halts.into()), Previous::Other);
        if halts {
            cpu.state = State::Halted;
        }
        cpu.advance_r(count);
        true
    }

    #[inline(always)]
    fn note<const TRACES: bool>(&self, trace: &mut Trace, action: Action) {
        if TRACES {
            trace.push(TraceEntry::of(self, action));
        }
    }
}

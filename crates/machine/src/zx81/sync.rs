//! The ULA's counters: HSYNC with its NMI and WAIT, VSYNC, and the line within a character.
//!
//! They run lazily, and catch up when the CPU touches them.

use super::television::Television;
use media::model::Timing;
use media::snapshot::Zx81State;
use media::time::TStates;

const LINE: TStates = TStates(207);
const HSYNC: TStates = TStates(16);
/// From the start of the response to INT, which clears the counter, to the next HSYNC. With this
/// value the pulses of the margins and of the picture line up.
const INT_TO_HSYNC: TStates = TStates(20);
/// NMI must fall this long before an instruction ends to be taken after it.
const NMI_SETUP: TStates = TStates(1);

#[derive(Clone)]
pub struct SyncGenerator {
    pub television: Television,
    /// The start of the first pulse that the counters have not seen.
    next_hsync: TStates,
    nmi_on: bool,
    /// The first fall of NMI that the CPU has not responded to, be it past or to come.
    nmi_falls: TStates,
    /// The start of the first pulse that may still stall the CPU.
    wait_falls: TStates,
    vsync: bool,
    character_line: u8,
}

impl SyncGenerator {
    pub fn new(timing: Timing) -> Self {
        Self {
            television: Television::new(timing),
            next_hsync: LINE,
            nmi_on: false,
            nmi_falls: TStates::NEVER,
            wait_falls: TStates::NEVER,
            vsync: false,
            character_line: 0,
        }
    }

    /// A state with the counters filled in, and no memory.
    pub fn save(&self, now: TStates) -> Zx81State {
        let mut sync = self.clone();
        sync.catch_up(now);
        let Self { next_hsync, nmi_on, nmi_falls, vsync, character_line, .. } = sync;
        // A halted CPU does not look at WAIT, so the pulses that it slept through are still counted.
        sync.stall(now - HSYNC);
        let (wait_falls, beam) = (sync.wait_falls, sync.television.beam);
        Zx81State {
            ram_kib: 0,
            memory: Vec::new(),
            address_bus: 0,
            next_hsync,
            nmi_on,
            nmi_falls,
            wait_falls,
            vsync,
            character_line,
            beam,
        }
    }

    pub fn restore(&mut self, state: &Zx81State) {
        (self.next_hsync, self.nmi_falls, self.wait_falls) =
            (state.next_hsync, state.nmi_falls, state.wait_falls);
        (self.nmi_on, self.vsync, self.character_line) = (state.nmi_on, state.vsync, state.character_line);
        self.television.beam = state.beam;
    }

    #[inline]
    pub fn catch_up(&mut self, now: TStates) {
        while self.next_hsync <= now {
            self.television.start_line(self.next_hsync);
            self.character_line = if self.vsync { 0 } else { (self.character_line + 1) % 8 };
            self.next_hsync += LINE;
        }
    }

    #[inline]
    pub fn character_line(&mut self, now: TStates) -> u8 {
        self.catch_up(now);
        self.character_line
    }

    pub fn start_vsync(&mut self, now: TStates) {
        if !self.nmi_on && !self.vsync {
            self.catch_up(now);
            self.vsync = true;
            self.character_line = 0;
            self.television.start_sync(now);
        }
    }

    pub fn end_vsync(&mut self, now: TStates) {
        self.catch_up(now);
        self.vsync = false;
        self.television.end_sync(now);
    }

    #[inline(always)]
    pub fn restart_line(&mut self, now: TStates) {
        self.catch_up(now);
        self.next_hsync = now + INT_TO_HSYNC;
        if self.nmi_on {
            self.schedule_nmi(now, self.next_hsync);
        }
    }

    #[inline]
    pub fn nmi_is_on(&self) -> bool {
        self.nmi_on
    }

    pub fn switch_nmi(&mut self, now: TStates, on: bool) {
        self.catch_up(now);
        if on != self.nmi_on {
            self.nmi_on = on;
            let last = self.next_hsync - LINE;
            let pulse = if last <= now && now < last + HSYNC { last } else { self.next_hsync };
            self.schedule_nmi(now, if on { pulse } else { TStates::NEVER });
        }
    }

    /// Drops an NMI that has fallen and that the CPU has yet to take, if the generator is off.
    pub fn forget_nmi(&mut self) {
        if !self.nmi_on {
            self.nmi_falls = TStates::NEVER;
        }
    }

    /// Makes `pulse` the next one on NMI and WAIT. The CPU remembers a fall that has happened.
    fn schedule_nmi(&mut self, now: TStates, pulse: TStates) {
        self.wait_falls = pulse;
        if self.nmi_falls > now {
            self.nmi_falls = pulse;
        }
    }

    /// The CPU responds to NMI at the first instruction boundary at or after this.
    #[inline]
    pub fn nmi_due(&self) -> TStates {
        self.nmi_falls + NMI_SETUP
    }

    #[inline(always)]
    pub fn take_nmi(&mut self, now: TStates) -> bool {
        let due = now >= self.nmi_due();
        if due {
            self.catch_up(now);
            self.nmi_falls = if self.nmi_on { self.next_hsync } else { TStates::NEVER };
        }
        due
    }

    /// How long a cycle that looks at WAIT at the time `sample` is held up.
    #[inline(always)]
    pub fn stall(&mut self, sample: TStates) -> TStates {
        if sample < self.wait_falls { TStates(0) } else { self.stall_to_end_of_pulse(sample) }
    }

    #[cold]
    fn stall_to_end_of_pulse(&mut self, sample: TStates) -> TStates {
        let mut stall = TStates(0);
        while self.wait_falls <= sample {
            stall = self.wait_falls + HSYNC - sample;
            self.wait_falls += LINE;
        }
        stall
    }
}

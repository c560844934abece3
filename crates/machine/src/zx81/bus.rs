//! The machine cycles of a ZX81: forced NOPs, WAIT, and the ports.

use super::memory::Memory;
use super::sync::SyncGenerator;
use crate::{Board, printer};
use media::model::{Model, TvStandard};
use media::time::TStates;
use z80::{Bus, TierBus};

pub const FETCH: TStates = TStates(4);
const FONT: u16 = 0x1E00;
const ROW: u8 = 32;
const NOT_CHARACTER: u8 = 0x40;
const NOP: u8 = 0x00;
const HALT: u8 = 0x76;

#[derive(Clone)]
pub struct Zx81Bus {
    pub board: Board,
    pub memory: Memory,
    pub sync: SyncGenerator,
    tv_standard: TvStandard,
    /// The last refresh address. Only these reach INT: programs are written for emulators that
    /// work so, and some leave interrupts on while they read memory with A6 low.
    pub refresh: u16,
}

/// Whether the ULA takes a byte fetched above 8000h for itself.
fn is_character(byte: u8) -> bool {
    byte & NOT_CHARACTER == 0
}

impl Zx81Bus {
    pub fn new(model: Model, rom: &[u8], ram_kib: usize) -> Self {
        let timing = model.timing();
        Self {
            board: Board::new(model),
            memory: Memory::new(rom, ram_kib),
            sync: SyncGenerator::new(timing),
            tv_standard: timing.tv,
            refresh: 0,
        }
    }

    #[inline]
    pub fn int_is_active(&self) -> bool {
        self.refresh & 0x40 == 0
    }

    /// How many characters in a row, up to `most`, the ULA would take from `address` on.
    #[inline]
    pub fn characters_at(&self, address: u16, most: u8) -> u8 {
        let bytes = self.memory.echo_from(address);
        let bytes = &bytes[..bytes.len().min(most.into())];
        let all_characters =
            |eight: &&[u8; 8]| u64::from_ne_bytes(**eight) & u64::from_ne_bytes([NOT_CHARACTER; 8]) == 0;
        let whole = 8 * bytes.as_chunks().0.iter().take_while(all_characters).count();
        (whole + bytes[whole..].iter().take_while(|&&byte| is_character(byte)).count()) as u8
    }

    /// Whether the display file has a HALT at `address`, with no stop on it.
    #[inline]
    pub fn halts_at(&self, address: u16) -> bool {
        address >= self.memory.display_start
            && self.memory.read_echo(address) == HALT
            && !self.board.stops_at(address)
    }

    /// Skips `count` fetches with no WAIT, of which the first are `characters` at `row`.
    #[inline]
    pub fn skip_fetches(&mut self, row: u16, characters: u8, count: u8, refresh: impl Fn(u8) -> u16) {
        let end = self.board.now + FETCH * count.into();
        if self.sync.television.drawing {
            for index in 0..characters {
                self.board.now += FETCH;
                self.show(self.memory.read_echo(row + u16::from(index)), refresh(index));
            }
        }
        (self.board.now, self.refresh) = (end, refresh(count - 1));
        if characters >= ROW && self.refresh < FONT {
            self.board.shown_rom_code = Some(self.refresh & 0xFE00);
        }
    }

    /// Sends a character's pixels to the television, starting now.
    #[inline]
    fn show(&mut self, character: u8, refresh: u16) {
        let line = self.sync.character_line(self.board.now);
        let pattern = self.memory.pattern(refresh, character, line);
        self.sync.television.show(self.board.now, if character & 0x80 == 0 { pattern } else { !pattern });
    }

    #[cold]
    fn force_nop(&mut self, character: u8, refresh: u16) -> u8 {
        if self.sync.television.drawing {
            self.show(character, refresh);
        }
        NOP
    }

    #[inline(always)]
    pub fn cycles(&mut self) -> Cycles<'_> {
        Cycles { now: self.board.now, bus: self }
    }

    /// Times a cycle of `length` T that looks at WAIT `sample` T after it starts.
    fn cycle(&mut self, sample: u64, length: u64) {
        let mut cycles = self.cycles();
        cycles.cycle(sample, length);
        cycles.end();
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.cycle(2, 4);
        if port & 1 != 0 {
            return if port as u8 == printer::PORT { self.board.printer.read() } else { 0xFF };
        }
        self.sync.start_vsync(self.board.now);
        let standard = if self.tv_standard == TvStandard::Hz50 { 0x40 } else { 0 };
        // MIC is the sync signal, which a read lowers only while NMI is off.
        if !self.sync.nmi_is_on() {
            self.board.write_mic(false, false);
        }
        let ear = if self.board.read_ear() == Some(true) { 0x80 } else { 0 };
        self.board.read_keys(port) | 0x20 | standard | ear
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        // The port acts before the CPU looks at WAIT, so switching NMI off also ends a stall.
        let strobe = self.board.now + TStates(1);
        self.sync.end_vsync(strobe);
        self.board.write_mic(true, false);
        if port as u8 == printer::PORT {
            self.board.printer.write(value);
            // A driver's tests of BREAK between its writes make edges that are not meant for the tape.
            self.board.recorder.cut();
        }
        match port & 3 {
            0 | 1 => self.sync.switch_nmi(strobe, false),
            2 => self.sync.switch_nmi(strobe, true),
            _ => {}
        }
        self.cycle(2, 4);
        self.board.end_run();
    }
}

/// The bus during a run, with the clock taken out so that it can stay in a register of the host.
pub struct Cycles<'a> {
    pub bus: &'a mut Zx81Bus,
    pub now: TStates,
}

impl Cycles<'_> {
    #[inline(always)]
    pub fn end(self) {
        self.bus.board.now = self.now;
    }

    #[inline(always)]
    fn with_clock<T>(&mut self, work: impl FnOnce(&mut Zx81Bus) -> T) -> T {
        self.bus.board.now = self.now;
        let result = work(self.bus);
        self.now = self.bus.board.now;
        result
    }

    #[inline(always)]
    fn cycle(&mut self, sample: u64, length: u64) {
        self.now += self.bus.sync.stall(self.now + TStates(sample)) + TStates(length);
    }
}

impl Bus for Cycles<'_> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(1, FETCH.0);
        self.bus.refresh = refresh;
        let memory = &self.bus.memory;
        if memory.is_plain(address) {
            return memory.read(address);
        }
        std::hint::cold_path();
        if address < memory.display_start {
            return memory.read(address);
        }
        let byte = memory.read_echo(address);
        if is_character(byte) { self.with_clock(|bus| bus.force_nop(byte, refresh)) } else { byte }
    }

    #[inline(always)]
    fn fetch_halted(&mut self, _address: u16, refresh: u16) {
        self.now += FETCH;
        self.bus.refresh = refresh;
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.bus.board.note_read(address);
        self.read_operand(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.cycle(1, 3);
        self.bus.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(1, 3);
        self.bus.board.note_write(address);
        self.bus.memory.write(address, value);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.with_clock(|bus| bus.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.with_clock(|bus| bus.output(port, value));
    }

    #[inline(always)]
    fn idle(&mut self, _address: u16, t_states: u8) {
        self.now += TStates(t_states.into());
    }

    #[inline(always)]
    fn acknowledge(&mut self, refresh: u16) -> u8 {
        self.bus.sync.restart_line(self.now);
        self.cycle(3, 7);
        self.bus.refresh = refresh;
        0xFF
    }

    #[inline(always)]
    fn jumps_to(&mut self, address: u16, from: u16) {
        self.bus.board.note_jump(address, from);
    }

    #[inline(always)]
    fn may_continue(&self, pc: u16) -> bool {
        // The machine takes the display a row at a time.
        self.now.0 < self.bus.board.deadline && !self.bus.board.stops_at(pc) && self.bus.memory.is_plain(pc)
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.bus.board.end_run();
    }
}

impl TierBus for Cycles<'_> {
    #[inline(always)]
    fn clock(&self) -> u64 {
        self.now.0
    }
}

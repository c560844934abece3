//! The probe that detects when a program needs an original ROM, because it uses a part that differs in ours.
//!
//! The machine's [`RomWatch`] catches machine code that jumps into the ROM or reads it. It cannot catch
//! `PEEK` and `USR`, which run inside the ROM, so the probe sets stops (internal breakpoints) on them, and on
//! the places where our BASIC differs from the original.

mod finding;
mod map;
mod read_analysis;

use super::firmware_family::FirmwareFamily;
use super::probe::{BasicStatus, Flow, Probe};
use super::{Emulator, Pause};
use basic::Program;
use finding::{Address, Finding, RomUse};
use machine::{Event, Machine, RomAccess, RomPage, RomWatch, StopReason};
use map::RomMap;
use media::model::Model;
use read_analysis::Purpose;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// How many instructions may be spent in all on analysing reads.
const MOST_STEPS: usize = 2_000_000;
/// Code is taken to be a copy if this many of its bytes are still as they were made.
const SHORTEST_COPY: usize = 6;
const EXTENSION_END: u16 = 0x2000;

/// Bytes in RAM that were made from the ROM's code, with their addresses, in order.
#[derive(Clone)]
struct RomCopy {
    source: u16,
    bytes: Arc<[(u16, u8)]>,
}

#[derive(Clone)]
pub struct RomUseDetector {
    map: &'static RomMap,
    rom: &'static dyn FirmwareFamily,
    finding: Option<Finding>,
    has_warned: bool,
    /// Nothing more is looked for after a fatal finding.
    is_done: bool,
    /// BASIC has not stopped since a program began to load from tape.
    pub is_loading: bool,
    first_read: Option<u16>,
    /// A word that the program has stacked under a jump to the ROM, and what SP is if that returns to it.
    stacked_return: Option<(u16, u16)>,
    /// The instructions whose reads have been analysed, each with the high byte of an address.
    analysed: FxHashSet<(u16, u8)>,
    steps_left: usize,
    copies: Vec<RomCopy>,
    /// The lines whose `PEEK` of the ROM has been checked.
    peeking_lines: FxHashSet<u16>,
}

impl RomUseDetector {
    pub fn attach(model: Model, rom: &'static dyn FirmwareFamily, machine: &mut dyn Machine) -> Self {
        let map = RomMap::of(model);
        let board = machine.board_mut();
        board.watch_rom(RomWatch::new(map.rom_end, map.entries.clone(), map.readable.clone()));
        for address in [map.peek, map.usr].into_iter().chain(map.differences.iter().map(|&(at, _)| at)) {
            board.set_stop(address, StopReason::RomUse, true);
        }
        Self {
            map,
            rom,
            finding: None,
            has_warned: false,
            is_done: false,
            is_loading: false,
            first_read: None,
            stacked_return: None,
            analysed: FxHashSet::default(),
            steps_left: MOST_STEPS,
            copies: Vec::new(),
            peeking_lines: FxHashSet::default(),
        }
    }

    /// For a snapshot of our own firmware, whose stacks lead back into it.
    pub fn allow_stacked_returns(&self, machine: &mut dyn Machine) {
        const DEEPEST_CALL: u16 = 40;
        let under_basic = machine.peek_word(self.rom.profile().err_sp).wrapping_sub(DEEPEST_CALL);
        let mut watch = std::mem::take(&mut machine.board_mut().rom_watch);
        for sp in [machine.cpu().sp, under_basic] {
            watch.allow_returns(sp, |at| machine.peek_word(at));
        }
        machine.board_mut().rom_watch = watch;
    }

    /// Only the first warning is kept, and the first fatal finding.
    #[inline]
    fn record(&mut self, usage: Option<RomUse>, machine: &mut dyn Machine) {
        let Some(usage) = usage.filter(|_| !self.is_done) else { return };
        let finding = Finding { usage, line: self.line(machine) };
        self.is_done = finding.is_fatal();
        if self.is_done {
            machine.board_mut().rom_watch = RomWatch::default();
        }
        if self.is_done || !std::mem::replace(&mut self.has_warned, true) {
            self.finding = Some(finding);
        }
    }

    fn line(&self, machine: &dyn Machine) -> u16 {
        machine.peek_word(self.rom.profile().ppc)
    }

    /// Whether BASIC's ROM is paged in there, and not a cartridge or another ROM.
    fn is_paged_in(&self, address: u16, machine: &dyn Machine) -> bool {
        let start = address & !7;
        machine.peek_range(start, start + 8) == machine.basic_rom()[start.into()..][..8]
    }

    fn entered(&self, address: u16, from: u16, machine: &mut dyn Machine) -> Option<RomUse> {
        let usage = match machine.rom_page() {
            _ if self.map.own_ram.iter().any(|range| range.contains(&from)) => None,
            RomPage::Extension if address < EXTENSION_END => Some(RomUse::ExtensionEntry(address)),
            _ if self.is_paged_in(address, machine) => Some(RomUse::Entry(address)),
            _ => None,
        };
        machine.board_mut().rom_watch.entries.insert(address);
        usage
    }

    fn unsupported_vector(&self, machine: &dyn Machine) -> Option<u16> {
        let (cpu, vector) = (machine.cpu(), u16::from_be_bytes([machine.cpu().i, 0xFF]));
        let is_supported = || {
            self.map.data.contains(vector)
                && (self.map.data.contains(vector + 1) || !self.map.is_code(vector + 1))
        };
        (cpu.im == 2 && vector < self.map.rom_end && !is_supported() && self.is_paged_in(vector, machine))
            .then_some(vector)
    }

    fn read(&mut self, address: u16, machine: &mut dyn Machine) -> Option<RomUse> {
        let pc = machine.cpu().pc;
        if self.steps_left == 0
            || !self.analysed.insert((pc, address.to_be_bytes()[0]))
            || self.map.own_ram.iter().any(|range| range.contains(&pc))
            || !self.is_paged_in(address, machine)
        {
            return None;
        }
        self.first_read.get_or_insert(address);
        let reading = read_analysis::analyse(machine, self.map, address);
        self.steps_left = self.steps_left.saturating_sub(reading.steps);
        self.analysed.extend(reading.addresses.iter().map(|address| (pc, address.to_be_bytes()[0])));
        match reading.purpose {
            Purpose::Unknown => None,
            Purpose::Lookup => Some(RomUse::Lookup(address)),
            Purpose::Checksum => {
                let last = reading.addresses.last().copied().unwrap_or(address);
                let length = usize::from(last.abs_diff(address)).max(reading.addresses.len()) + 1;
                Some(RomUse::Checksum { start: address.min(last), length })
            }
            Purpose::Copy(bytes) => {
                bytes.iter().for_each(|&(at, _)| machine.board_mut().set_stop(at, StopReason::RomUse, true));
                let source = reading.addresses.iter().copied().fold(address, u16::min);
                self.copies.push(RomCopy { source, bytes: bytes.into() });
                None
            }
        }
    }

    fn reached(&mut self, machine: &mut dyn Machine) -> Option<RomUse> {
        let pc = machine.cpu().pc;
        if pc >= self.map.rom_end {
            machine.board_mut().set_stop(pc, StopReason::RomUse, false);
            return self.copies.iter().find_map(|copy| self.runs_copy(copy, machine));
        }
        let sp = machine.cpu().sp;
        if self.stacked_return == Some((pc, sp)) && machine.peek_word(sp.wrapping_sub(2)) == pc {
            return self.is_paged_in(pc, machine).then_some(RomUse::Entry(pc));
        }
        if pc != self.map.peek && pc != self.map.usr {
            let difference = self.map.differences.iter().find(|&&(at, _)| at == pc);
            let is_needed = difference.is_some() || self.stacked_return.is_some_and(|(at, _)| at == pc);
            machine.board_mut().set_stop(pc, StopReason::RomUse, is_needed);
            return difference
                .filter(|_| self.is_paged_in(pc, machine))
                .map(|&(_, words)| RomUse::Difference(words));
        }
        let address = self.argument(machine).filter(|&address| address < self.map.rom_end)?;
        if !self.is_paged_in(pc, machine) || !self.is_paged_in(address, machine) {
            None
        } else if pc == self.map.usr {
            (!self.map.entries.contains(address)).then_some(RomUse::Usr(address))
        } else if self.map.is_code(address) && self.peeking_lines.insert(self.line(machine)) {
            self.first_read.get_or_insert(address);
            (!self.line_has_rnd(machine)).then_some(RomUse::Peek(address))
        } else {
            None
        }
    }

    fn runs_copy(&self, copy: &RomCopy, machine: &dyn Machine) -> Option<RomUse> {
        let start = copy.bytes.binary_search_by_key(&machine.cpu().pc, |&(at, _)| at).ok()?;
        let code = copy.bytes.get(start..start + SHORTEST_COPY)?;
        // A run of one value is as likely to have been put there since.
        let is_whole = code.iter().all(|&(at, value)| machine.peek(at) == value)
            && code.iter().any(|&(_, value)| value != code[0].1);
        let source = copy.source.wrapping_add(code[0].0 - copy.bytes[0].0).min(self.map.rom_end - 1);
        is_whole.then_some(if self.map.copyable.contains(source) {
            RomUse::RunsCopyOfRoutine(source)
        } else {
            RomUse::RunsCopy(source)
        })
    }

    /// The number on top of the calculator stack, as an address.
    fn argument(&self, machine: &dyn Machine) -> Option<u16> {
        let top = machine.peek_word(self.rom.profile().stkend).wrapping_sub(5);
        let bytes = std::array::from_fn(|index| machine.peek(top.wrapping_add(index as u16)));
        u16::try_from(basic::number::to_f64(bytes, self.rom.profile().language).round() as i64).ok()
    }

    /// Such a line takes the ROM's bytes as random numbers.
    fn line_has_rnd(&self, machine: &dyn Machine) -> bool {
        let (area, language) = (self.rom.program_area(machine), self.rom.profile().language);
        let program =
            Program::from_bytes(&machine.peek_range(area.start, area.end), language).unwrap_or_default();
        let line = program.lines.iter().find(|line| line.number == self.line(machine));
        line.zip(basic::keyword_code("RND", language)).is_some_and(|(line, rnd)| line.body.contains(&rnd))
    }
}

impl Probe for RomUseDetector {
    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        let usage = match event {
            Event::RomUsed(RomAccess::Entered { address, from }) => self.entered(address, from, machine),
            Event::RomUsed(RomAccess::MayReturnTo(address)) => {
                machine.board_mut().set_stop(address, StopReason::RomUse, true);
                self.stacked_return = Some((address, machine.cpu().sp.wrapping_add(2)));
                None
            }
            Event::RomUsed(RomAccess::Read(address)) => self.read(address, machine),
            Event::Reached if machine.board().has_stop(machine.cpu().pc, StopReason::RomUse) => {
                self.reached(machine)
            }
            _ => None,
        };
        self.record(usage, machine);
        Flow::Pass
    }

    fn paused(&mut self, pause: Pause, status: BasicStatus, machine: &mut dyn Machine) {
        if pause == Pause::Stopped {
            // PPC is 0 only after a reset.
            let was_reset = self.line(machine) == 0 && !status.has_report;
            let is_suspect = std::mem::take(&mut self.is_loading) || self.first_read.is_some();
            self.record((was_reset && is_suspect).then_some(RomUse::Reset(self.first_read)), machine);
        }
    }

    fn end_frame(&mut self, _status: BasicStatus, machine: &mut dyn Machine) {
        machine.board_mut().rom_watch.start_frame();
        let vector = self.unsupported_vector(machine).filter(|_| machine.cpu().iff1);
        self.record(
            machine.board().shown_rom_code.map(RomUse::Pixels).or(vector.map(RomUse::InterruptVector)),
            machine,
        );
    }
}

impl Emulator {
    /// How the program has come to need an original ROM, once.
    pub fn take_rom_finding_if(&mut self, is_wanted: impl FnOnce(&mut Finding) -> bool) -> Option<Finding> {
        self.probes.rom_use.as_mut()?.finding.take_if(is_wanted)
    }

    /// For a failure that has no other explanation.
    pub fn rom_reading_note(&self) -> Option<String> {
        let detector =
            self.probes.rom_use.as_ref().filter(|detector| !detector.has_warned && !detector.is_done)?;
        let address = Address(detector.first_read?);
        Some(format!(
            "the program has read the ROM at {address}, where the built-in firmware has other bytes"
        ))
    }
}

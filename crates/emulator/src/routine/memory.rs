//! Putting code into a running machine, and keeping stacks out of its way.

use super::{Ending, Request, Start};
use crate::{Activity, Emulator};
use media::model::Family;
use std::ops::Range;

/// Addresses. The end may be 65536.
pub type Span = Range<u32>;

/// What a stack needs under it, for the firmware's deepest calls.
const STACK_ROOM: u32 = 128;
/// An SP further than this below RAMTOP is a program's own, and not BASIC's.
const DEEPEST_BASIC_STACK: u32 = 1024;
/// The original 128K's editor has a stack in the printer buffer.
const EDITOR_STACK: Range<u16> = 0x5B00..0x5C00;
/// Where a TS2068 has its stack, which is contended.
const TIMEX_STACK: Range<u16> = 0x6000..0x6201;
const UNCONTENDED: u32 = 0x8000;

fn overlaps(one: &Span, other: &Span) -> bool {
    one.start < other.end && other.start < one.end
}

/// The highest address from `top` down that has `size` bytes under it which are not taken.
fn free_below(mut top: u32, size: u32, taken: &[Span]) -> Option<u32> {
    loop {
        let wanted = top.checked_sub(size)?..top;
        match taken.iter().find(|span| overlaps(span, &wanted)) {
            Some(span) => top = span.start,
            None => return Some(top),
        }
    }
}

impl Emulator {
    /// Whether the address has a byte of RAM to itself.
    pub fn is_ram(&mut self, address: u16) -> bool {
        let old = self.peek(address);
        self.poke(address, &[!old]);
        let has_changed = self.peek(address) != old;
        self.poke(address, &[old]);
        has_changed && self.machine.decode(address) == address
    }

    /// Writes `code`, which must fit in RAM. If that would harm BASIC's stack, the stack and RAMTOP first move
    /// below it, clear of what was `loaded` before.
    pub fn load_code(&mut self, address: u16, code: &[u8], loaded: &[Span]) {
        let span = u32::from(address)..u32::from(address) + code.len() as u32;
        if let Some(stack) = self.basic_stack(loaded)
            && overlaps(&span, &(stack.start.saturating_sub(STACK_ROOM)..stack.end))
            && let Some(end) = free_below(span.start, stack.len() as u32 + STACK_ROOM, loaded)
            && end >= self.program_end() + stack.len() as u32 + STACK_ROOM
            && end < stack.end
        {
            self.move_basic_stack(stack, end);
        }
        self.poke(address, code);
    }

    pub(super) fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    fn variable_address(&self, name: &str) -> Option<u16> {
        self.basic().system_variable(name).map(|(address, _)| address)
    }

    fn program_end(&self) -> u32 {
        self.word(self.rom.profile().stkend).into()
    }

    /// One past the last byte that BASIC may use. A ZX81's RAMTOP is just that, and a Spectrum's one less.
    fn basic_end(&self) -> u32 {
        let ramtop = self.variable_address("RAMTOP").map_or(0, |address| self.word(address));
        u32::from(ramtop) + u32::from(self.model.family() == Family::Spectrum)
    }

    /// Whether the system variables are still BASIC's. A program may take their memory for itself.
    pub(super) fn has_basic(&self, loaded: &[Span]) -> bool {
        let profile = self.rom.profile();
        let variables = profile.system_variables.start.into()..u32::from(profile.stkend) + 2;
        self.cpu().iy() == profile.err_nr
            && !loaded.iter().any(|span| overlaps(span, &variables))
            && (profile.system_variables.end.into()..self.basic_end()).contains(&self.program_end())
    }

    /// Where BASIC's SP is kept, if the CPU is on the editor's stack.
    fn old_sp(&self) -> Option<u16> {
        let is_on_editor_stack =
            self.activity() != Activity::Running && EDITOR_STACK.contains(&self.cpu().sp);
        self.rom.profile().paged_basic.as_ref().filter(|_| is_on_editor_stack).map(|basic| basic.old_sp)
    }

    fn basic_sp(&self) -> u16 {
        self.old_sp().map_or(self.cpu().sp, |address| self.word(address))
    }

    /// The part of the stack under RAMTOP that is in use, if the CPU is using that stack.
    fn basic_stack(&self, loaded: &[Span]) -> Option<Span> {
        let stack = u32::from(self.basic_sp())..self.basic_end();
        (stack.start <= stack.end && stack.len() as u32 <= DEEPEST_BASIC_STACK && self.has_basic(loaded))
            .then_some(stack)
    }

    /// A word that points into the stack, as a saved ERR_SP does, moves with it.
    fn move_basic_stack(&mut self, stack: Span, new_end: u32) {
        let distance = (stack.end - new_end) as u16;
        let moved = |word: u16| match (stack.start.min(stack.end - 1)..=stack.end).contains(&word.into()) {
            true => word.wrapping_sub(distance),
            false => word,
        };
        let mut bytes: Vec<u8> = stack.clone().map(|address| self.peek(address as u16)).collect();
        for word in bytes.as_chunks_mut().0 {
            *word = moved(u16::from_le_bytes(*word)).to_le_bytes();
        }
        self.poke(stack.start as u16 - distance, &bytes);
        let variables = ["ERR_SP", "LIST_SP", "RAMTOP"].map(|name| self.variable_address(name));
        for address in variables.into_iter().flatten().chain(self.old_sp()) {
            self.poke(address, &moved(self.word(address)).to_le_bytes());
        }
        self.machine.cpu_mut().sp = moved(self.cpu().sp);
    }

    /// The top of a stack that harms neither the program nor the loaded code, nor the request's own stack.
    pub(super) fn stack_for_call(&self, request: &Request) -> Option<u16> {
        let (mut taken, has_basic) = (request.loaded.to_vec(), self.has_basic(&request.loaded));
        let is_timex = self.model.spec().has_dock && TIMEX_STACK.contains(&self.cpu().sp);
        let top = match self.basic_end() {
            end if is_timex && has_basic && end > self.program_end().max(UNCONTENDED) + STACK_ROOM => end - 1,
            _ => u32::from(self.basic_sp().wrapping_sub(1)) + 1,
        };
        if request.has_own_stack {
            let own = u32::from(request.registers.sp.wrapping_sub(1)) + 1;
            taken.push(own.saturating_sub(2 * STACK_ROOM)..own + 32);
        }
        let free = free_below(top, STACK_ROOM, &taken)?;
        if free != top && has_basic {
            taken.push(self.rom.profile().system_variables.start.into()..self.program_end());
        }
        let ram_start = self.rom.profile().ram_start;
        free_below(top, STACK_ROOM, &taken).filter(|&top| top > ram_start.into()).map(|top| top as u16)
    }

    /// Undoes what a call has done to BASIC's handling of errors, and what a stack of its own did to BASIC's.
    pub(super) fn restore_basic_stack(&mut self, start: &Start, ending: Ending) {
        let (profile, before, own) = (self.rom.profile(), &start.before, u32::from(start.entry.sp) + 2);
        let mut spans = Vec::new();
        if start.error_stack == Some(self.word(profile.err_sp)) {
            spans.push(profile.err_sp.into()..u32::from(profile.err_sp) + 2);
        }
        if matches!(ending, Ending::Report(_)) {
            spans.push(profile.err_nr.into()..u32::from(profile.err_nr) + 1);
        }
        if start.request.has_own_stack {
            let timex =
                Some(before.cpu().sp).filter(|sp| self.model.spec().has_dock && TIMEX_STACK.contains(sp));
            let stack = before
                .basic_stack(&start.request.loaded)
                .or(timex.map(|sp| sp.into()..TIMEX_STACK.end.into()));
            let near = stack.filter(|stack| own <= stack.end + DEEPEST_BASIC_STACK);
            spans.extend(near.map(|stack| stack.start..stack.end.min(own)));
        }
        for address in spans.into_iter().flatten() {
            self.poke(address as u16, &[before.peek(address as u16)]);
        }
    }
}

//! Finding out why a call went wrong, by running it again on a copy, an instruction at a time.

use super::{Finished, SHORTEST_EMPTY, Start};
use crate::Emulator;
use crate::snapshots::HALT;
use media::time::TStates;
use z80::{Cpu, State};

/// How many instructions are searched for a fault. Recursion fills the whole memory in fewer.
const MOST_INSTRUCTIONS: usize = 500_000;
/// Of a longer call, only this much of the end is followed as well.
const LAST_PART: TStates = TStates(20_000);
const TRAIL_LENGTH: usize = 12;
/// A routine may return this far past its caller, over data that follows the call.
const LONGEST_INLINE_DATA: u16 = 256;
/// Code may have a run of NOPs for a delay, but none longer than this unless it was loaded.
const LONGEST_DELAY: u16 = 1024;
/// A stack that has grown by less than this has not run away.
const LEAST_OVERFLOW: u32 = 64;

/// An instruction as it was when it ran.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub address: u16,
    pub bytes: [u8; 4],
}

/// The first thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A `RET` took something else than a return address, with `left` bytes too many on the stack, or too few.
    StrayReturn { at: u16, to: u16, left: i16 },
    /// The CPU came to memory with no code in it.
    EmptyMemory { at: u16 },
    /// The stack grew by `bytes`, with `calls` under way, into code, the system variables or the ROM.
    Overflow { bytes: u32, calls: usize, at: u16 },
}

#[derive(Clone, Default)]
pub struct Replay {
    pub fault: Option<Fault>,
    /// Otherwise the fault may be a trick that was meant.
    pub is_certain: bool,
    /// The last instructions up to the fault, or else up to the end. One that was repeated comes once.
    /// What a routine in RAM calls in the ROM is left out.
    pub trail: Vec<Instruction>,
}

impl Finished {
    /// It is empty if the replay goes another way, as it may after a debugger has changed something.
    pub fn replay(&self) -> Replay {
        let (mut copy, end) = (self.start.before.clone(), self.start.time + self.t_states);
        copy.set_drawing(false);
        copy.begin_call(self.start.request.clone());
        let mut follower = Follower::new(&self.start);
        let mut steps = 0;
        while copy.now() < end && copy.is_in_call() {
            if steps < MOST_INSTRUCTIONS && !follower.found.as_ref().is_some_and(|found| found.is_certain) {
                follower.step(&mut copy);
                steps += 1;
            } else if let Some(found) = follower.found {
                return found;
            } else if copy.now() + LAST_PART < end {
                follower.trail.clear();
                copy.run_until(end - LAST_PART);
            } else {
                follower.run_one(&mut copy);
            }
        }
        match (copy.now(), copy.cpu().pc) == (end, self.registers.pc) {
            true => follower.found.unwrap_or(Replay { trail: follower.trail, ..Replay::default() }),
            false => Replay::default(),
        }
    }
}

/// A call that has not returned.
#[derive(Clone, Copy)]
struct Frame {
    /// Where its return address is on the stack.
    slot: u16,
    returns_to: u16,
}

struct Follower<'a> {
    start: &'a Start,
    trail: Vec<Instruction>,
    frames: Vec<Frame>,
    /// The first three bytes from each instruction that has run.
    has_run: Vec<bool>,
    /// The bytes pushed, less those popped, since SP was last loaded.
    growth: u32,
    /// The length of the present run of NOPs, and the trail up to its first.
    nops: (u16, Vec<Instruction>),
    found: Option<Replay>,
    /// A stray `RET` may be a jump that was meant. It was, if one of this many outer calls still returns.
    outer_frames: usize,
}

impl<'a> Follower<'a> {
    fn new(start: &'a Start) -> Self {
        Self {
            start,
            trail: Vec::new(),
            frames: vec![Frame { slot: start.entry.sp, returns_to: start.return_address }],
            has_run: vec![false; 0x10000],
            growth: 0,
            nops: (0, Vec::new()),
            found: None,
            outer_frames: 0,
        }
    }

    fn note(&mut self, fault: Fault, trail: Vec<Instruction>) {
        let found = self.found.get_or_insert(Replay { fault: Some(fault), is_certain: false, trail });
        found.is_certain = !matches!(fault, Fault::StrayReturn { .. });
    }

    /// Runs an instruction or the response to an interrupt, and returns the CPU and the code from before it.
    fn run_one(&mut self, copy: &mut Emulator) -> Option<(Cpu, [u8; 4])> {
        let (cpu, time) = (copy.cpu().clone(), copy.now());
        let bytes = [0, 1, 2, 3].map(|offset| copy.machine.peek(cpu.pc.wrapping_add(offset)));
        copy.run_until(time + TStates(1));
        if copy.now() == time {
            return None;
        }
        let sp = copy.cpu().sp;
        let was_interrupt = sp == cpu.sp.wrapping_sub(2)
            && copy.machine.peek_word(sp) == cpu.pc
            && !copy.cpu().iff1
            && !(1..=2).contains(&copy.cpu().pc.wrapping_sub(cpu.pc));
        if was_interrupt || cpu.state != State::Running {
            return Some((cpu, [HALT; 4]));
        }
        if self.is_own(cpu.pc) || !self.is_own(self.start.entry.pc) {
            self.trail.retain(|earlier| earlier.address != cpu.pc);
            self.trail.push(Instruction { address: cpu.pc, bytes });
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_LENGTH));
        }
        Some((cpu, bytes))
    }

    fn step(&mut self, copy: &mut Emulator) {
        let Some((before, bytes)) = self.run_one(copy) else { return };
        let &Cpu { pc, sp, .. } = copy.cpu();
        (0..3).for_each(|offset| self.has_run[usize::from(before.pc.wrapping_add(offset))] = true);
        self.count_nop(before.pc, bytes[0] == 0);
        let is_return = matches!(bytes, [0xC9, ..] | [0xED, 0x45 | 0x4D, ..]) || bytes[0] & 0xC7 == 0xC0;
        match sp.wrapping_sub(before.sp).cast_signed() {
            -2 => {
                let word = copy.machine.peek_word(sp);
                if word.wrapping_sub(before.pc) <= 3 && pc != word {
                    while self.frames.pop_if(|frame| frame.slot <= sp).is_some() {}
                    self.frames.push(Frame { slot: sp, returns_to: word });
                }
                self.grow(sp);
            }
            2 => {
                self.growth = self.growth.saturating_sub(2);
                if is_return {
                    self.follow_return(before.pc, before.sp, pc);
                }
            }
            -1..=1 => {}
            _ => self.growth = 0,
        }
    }

    fn grow(&mut self, sp: u16) {
        let profile = self.start.before.rom.profile();
        let is_in_use = |address: u16| {
            self.has_run[usize::from(address)]
                || address < profile.ram_start
                || profile.system_variables.contains(&address)
        };
        self.growth += 2;
        if self.growth >= LEAST_OVERFLOW && (is_in_use(sp) || is_in_use(sp.wrapping_add(1))) {
            let calls = self.frames.len().saturating_sub(1);
            self.note(Fault::Overflow { bytes: self.growth, calls, at: sp }, self.trail.clone());
        }
    }

    fn follow_return(&mut self, at: u16, slot: u16, to: u16) {
        let left = self.frames.last().map_or(0, |frame| frame.slot.wrapping_sub(slot).cast_signed());
        while self.frames.pop_if(|frame| frame.slot < slot).is_some() {}
        let frame = self.frames.pop_if(|frame| frame.slot == slot);
        if frame.is_some_and(|frame| to.wrapping_sub(frame.returns_to) < LONGEST_INLINE_DATA) {
            self.found.take_if(|_| self.frames.len() < self.outer_frames);
        } else if self.found.is_none()
            && to != self.start.return_address
            && self.is_own(at)
            && !self.start.is_loaded(to)
        {
            self.outer_frames = self.frames.len();
            self.note(Fault::StrayReturn { at, to, left }, self.trail.clone());
        }
    }

    /// Not the firmware, which jumps with `RET` all the time.
    fn is_own(&self, address: u16) -> bool {
        address >= self.start.before.rom.profile().ram_start || self.start.is_loaded(address)
    }

    fn count_nop(&mut self, address: u16, is_nop: bool) {
        if !is_nop || self.start.is_loaded(address) || !self.is_own(address) {
            self.nops.0 = 0;
            return;
        }
        if self.nops.0 == 0 {
            self.nops.1.clone_from(&self.trail);
        }
        self.nops.0 = self.nops.0.saturating_add(1);
        let first = address.wrapping_sub(self.nops.0 - 1);
        let from = self.nops.1.iter().rev().nth(1).map(|instruction| instruction.address);
        let has_strayed = matches!(self.found, Some(Replay { fault: Some(Fault::StrayReturn { to, .. }), .. }) if to == first);
        let is_too_long = match from {
            Some(from) if has_strayed || self.start.is_loaded(from) => self.nops.0 >= SHORTEST_EMPTY,
            _ => self.nops.0 > LONGEST_DELAY,
        };
        if is_too_long {
            self.found.take_if(|_| !has_strayed);
            self.note(Fault::EmptyMemory { at: first }, self.nops.1.clone());
        }
    }
}

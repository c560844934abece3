//! [`CallStack`]: the routines that are under way, from which come their callers and inclusive times.
//!
//! A call adds a frame. So does a jump into another routine, and that frame ends with the call that it is part
//! of. Z80 code pops its return address, or borrows SP as a pointer, so SP alone does not show a return: the
//! CPU must also arrive where one would lead.

use super::code_map::{Routine, Spot};
use super::tallies::{Caller, Tallies};
use std::mem::{replace, take};

/// Past this depth, the older frames of a recursion are forgotten. No time is lost with them.
const DEEPEST: usize = 4096;
/// Above any SP.
const NEVER_RETURNS: u32 = u32::MAX;

/// Where a call's return address is, and what it is.
#[derive(Clone, Copy)]
pub struct Return {
    pub sp: u32,
    /// None if the call was not seen. `sp` is then only a lower limit.
    pub address: Option<u16>,
}

#[derive(Clone)]
struct Frame {
    routine: Routine,
    back: Return,
    /// It was reached by a jump, and shares `back` with the frame before it.
    is_jump: bool,
    /// When its inclusive time was last brought up to date. None within a recursion, which counts once.
    since: Option<u64>,
    /// Its own time and its caller, which are not in the tallies yet. One lookup then serves a whole call.
    own: u64,
    caller: Option<Caller>,
    /// So it may move SP, and still return.
    has_saved_sp: bool,
    /// It has thrown its return address away, and ends when it jumps.
    has_reset_sp: bool,
}

/// How the CPU came to an address, other than by a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    RunsOn,
    Jump,
    IndirectJump,
    Return,
}

impl Transfer {
    /// So it may go to a return address.
    pub fn is_computed(self) -> bool {
        matches!(self, Self::IndirectJump | Self::Return)
    }
}

#[derive(Clone, Default)]
pub struct CallStack {
    frames: Vec<Frame>,
    clock: u64,
}

impl CallStack {
    pub fn current(&self) -> Option<Routine> {
        self.frames.last().map(|frame| frame.routine)
    }

    pub fn spend(&mut self, t_states: u64) {
        self.clock += t_states;
        if let Some(frame) = self.frames.last_mut() {
            frame.own += t_states;
        }
    }

    /// Brings the tallies of all the frames up to date.
    pub fn settle(&mut self, tallies: &mut Tallies) {
        self.settle_from(0, tallies);
    }

    fn settle_from(&mut self, first: usize, tallies: &mut Tallies) {
        for frame in &mut self.frames[first..] {
            let inclusive = frame.since.as_mut().map_or(0, |since| self.clock - replace(since, self.clock));
            if inclusive > 0 || frame.own > 0 || frame.caller.is_some() {
                let tally = tallies.of(frame.routine);
                tally.inclusive += inclusive;
                tally.own += take(&mut frame.own);
                if let Some(caller) = frame.caller.take() {
                    *tally.callers.entry(caller).or_default() += 1;
                }
            }
        }
    }

    fn truncate(&mut self, length: usize, tallies: &mut Tallies) {
        self.settle_from(length, tallies);
        self.frames.truncate(length);
    }

    fn push(&mut self, routine: Routine, back: Return, caller: Option<Caller>, tallies: &mut Tallies) {
        if self.frames.len() >= DEEPEST {
            self.settle(tallies);
            let newer = self.frames.split_off(DEEPEST / 2);
            self.frames.retain(|frame| frame.since.is_some());
            self.frames.extend(newer);
        }
        let is_recursion = self.frames.iter().any(|frame| frame.routine == routine);
        self.frames.push(Frame {
            routine,
            back,
            is_jump: false,
            since: (!is_recursion).then_some(self.clock),
            own: 0,
            caller,
            has_saved_sp: false,
            has_reset_sp: false,
        });
    }

    /// Adds a frame to the call that is under way.
    fn push_jump(&mut self, routine: Routine, caller: Option<Caller>, tallies: &mut Tallies) {
        let Some(&Frame { back, has_saved_sp, .. }) = self.frames.last() else { return };
        self.push(routine, back, caller, tallies);
        if let Some(frame) = self.frames.last_mut() {
            (frame.is_jump, frame.has_saved_sp) = (true, has_saved_sp);
        }
    }

    /// For code that was already running.
    pub fn start_within(&mut self, routine: Routine, sp: u32, tallies: &mut Tallies) {
        let sp = if routine.is_rom() { NEVER_RETURNS } else { sp };
        self.push(routine, Return { sp, address: None }, None, tallies);
    }

    /// The firmware's calls of itself are not followed.
    pub fn call(&mut self, to: Spot, back: Return, caller: Caller, tallies: &mut Tallies) {
        let routine = match (to.routine, caller) {
            (Routine::Rom, _) if self.current().is_some_and(Routine::is_rom) => return,
            (Routine::Rom, Caller::Interrupt) => Routine::RomInterrupt,
            (Routine::Rom, _) => Routine::RomAt(to.address),
            // A routine's call of an unnamed part of itself does not start it again.
            (Routine::Named(_), Caller::Call(from)) if !to.is_entry && from.is_same_code(to.routine) => {
                return self.push(from, back, None, tallies);
            }
            (Routine::Named(index), _) if !to.is_entry => Routine::After(index, to.address),
            (routine, _) => routine,
        };
        self.push(routine, back, Some(caller), tallies);
    }

    pub fn note_saved_sp(&mut self) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| !frame.routine.is_rom()) {
            frame.has_saved_sp = true;
        }
    }

    /// SP has been loaded. The calls whose return addresses it has passed are over, unless they have saved SP.
    pub fn note_loaded_sp(&mut self, sp: u32, tallies: &mut Tallies) {
        let Some(current) = self.current() else { return };
        let survives = |frame: &Frame| frame.back.sp >= sp || frame.has_saved_sp && !current.is_rom();
        let length = self.frames.iter().rposition(survives).unwrap_or(0) + 1;
        if length < self.frames.len() {
            self.truncate(length, tallies);
            if !self.go_back_to(current, tallies) {
                self.push_jump(current, None, tallies);
                self.frames.last_mut().into_iter().for_each(|frame| frame.has_reset_sp = true);
            }
        }
    }

    /// The index of the first frame of the call that the frame at `index` is part of.
    fn call_start(&self, index: usize) -> usize {
        self.frames[..=index].iter().rposition(|frame| !frame.is_jump).unwrap_or(0)
    }

    /// The index of the routine's frame, among those of the call that ends before `end`.
    fn find_in_call(&self, routine: Routine, end: usize) -> Option<usize> {
        let start = self.call_start(end.checked_sub(1)?);
        (start..end).rfind(|&index| self.frames[index].routine.is_same_code(routine))
    }

    /// A jump back to a routine of the same call is a loop, and ends the frames after that routine's.
    fn go_back_to(&mut self, routine: Routine, tallies: &mut Tallies) -> bool {
        let found = self.find_in_call(routine, self.frames.len());
        found.inspect(|index| self.truncate(index + 1, tallies)).is_some()
    }

    /// How many frames are left, if this transfer has ended any calls.
    fn left_after(&self, to: Spot, transfer: Transfer, sp: u32) -> Option<usize> {
        let (mut end, last) = (self.frames.len(), self.frames.last()?);
        // A routine may leave something on the stack for its caller.
        if last.back.sp >= sp && transfer.is_computed() && last.back.address == Some(to.address) {
            return Some(self.call_start(end - 1));
        }
        // The ROM's own calls have no frames, and one may have used the place of a return address that was moved.
        let is_return = transfer == Transfer::Return && !(last.routine.is_rom() && to.routine.is_rom());
        while end > 0 && self.frames[end - 1].back.sp < sp {
            let (back, start) = (self.frames[end - 1].back, self.call_start(end - 1));
            let is_popped = is_return && (back.sp + 2 == sp || back.address.is_none());
            if is_popped || back.address == Some(to.address) || self.find_in_call(to.routine, start).is_some()
            {
                // A call that the ROM has passed on shares its return address.
                let shared = self.frames[..start].iter().rev().take_while(|frame| frame.back.sp == back.sp);
                return Some(
                    start - shared.take_while(|frame| frame.routine.is_rom() && !frame.is_jump).count(),
                );
            }
            end = start;
        }
        None
    }

    /// Called after a return, an indirect jump, or any instruction that has led into another routine.
    /// `top` is the word at SP.
    pub fn arrive(&mut self, to: Spot, transfer: Transfer, (sp, top): (u32, u16), tallies: &mut Tallies) {
        let left = if transfer == Transfer::RunsOn { None } else { self.left_after(to, transfer, sp) };
        if let Some(length) = left {
            self.truncate(length, tallies);
        }
        let Some(from) = self.current().filter(|from| !from.is_same_code(to.routine)) else { return };
        if self.go_back_to(to.routine, tallies) {
            return;
        }
        if from.is_rom() {
            // `USR` starts a routine with no CALL.
            let is_start = to.is_entry || to.routine == Routine::Unnamed;
            let back = Return { sp, address: is_start.then_some(top) };
            return self.push(to.routine, back, is_start.then_some(Caller::Call(from)), tallies);
        }
        let has_reset_sp = self.frames.last().is_some_and(|frame| frame.has_reset_sp);
        if has_reset_sp && transfer != Transfer::RunsOn {
            self.truncate(self.frames.len() - 1, tallies);
        }
        let routine = if to.routine == Routine::Rom { Routine::RomAt(to.address) } else { to.routine };
        self.push_jump(
            routine,
            (to.is_entry || routine.label().is_none()).then_some(Caller::Jump(from)),
            tallies,
        );
    }
}

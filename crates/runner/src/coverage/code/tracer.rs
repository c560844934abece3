//! [`Tracer`]: runs the CPU one instruction at a time, and tells the [`CallStack`] what each one did.

use super::call_stack::{CallStack, Return, Transfer};
use super::code_map::{CodeMap, Routine, Spot};
use super::counts::{CodeCounts, Subject};
use super::tallies::{Caller, Tallies};
use crate::coverage::peek_word;
use crate::files::Files;
use crate::machine_code::Symbols;
use emulator::{Emulator, Pause};
use media::model::Model;
use media::time::TStates;
use std::sync::Arc;
use z80::{Cpu, State};

/// What an instruction may do, if its condition holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Calls,
    Returns,
    Jumps,
    MayJump,
    JumpsIndirectly,
    SavesSp,
    LoadsSp,
    /// `LDIR` and its kin, which are one step for each byte.
    Repeats,
    Other,
}

fn effect_at(emulator: &Emulator, pc: u16) -> Effect {
    let second = || emulator.peek(pc.wrapping_add(1));
    let opcode = match emulator.peek(pc) {
        0xDD | 0xFD => second(),
        0xED => {
            return match second() {
                0x73 => Effect::SavesSp,
                0x7B => Effect::LoadsSp,
                opcode if opcode & 0xC7 == 0x45 => Effect::Returns,
                opcode if opcode & 0xF4 == 0xB0 => Effect::Repeats,
                _ => Effect::Other,
            };
        }
        opcode => opcode,
    };
    match (opcode, opcode & 0xC7) {
        (0xCD, _) | (_, 0xC4 | 0xC7) => Effect::Calls,
        (0xC9, _) | (_, 0xC0) => Effect::Returns,
        (0xC3 | 0x18, _) => Effect::Jumps,
        (0x10 | 0x20 | 0x28 | 0x30 | 0x38, _) | (_, 0xC2) => Effect::MayJump,
        (0xE9, _) => Effect::JumpsIndirectly,
        (0x39, _) => Effect::SavesSp,
        (0x31 | 0xF9, _) => Effect::LoadsSp,
        _ => Effect::Other,
    }
}

/// A stack that starts at 0 lies at the very top of memory.
fn stack_height(cpu: &Cpu) -> u32 {
    u32::from(cpu.sp.wrapping_sub(1)) + 1
}

fn spot(map: &CodeMap, emulator: &Emulator) -> Spot {
    map.spot(emulator.cpu().pc, || emulator.top_bank())
}

/// For a call that has just been made.
fn return_on_stack(emulator: &Emulator) -> Return {
    Return { sp: stack_height(emulator.cpu()), address: Some(peek_word(emulator, emulator.cpu().sp)) }
}

#[derive(Clone, Default)]
pub struct Tracer {
    /// None as long as there are no symbols.
    subject: Option<(Arc<Symbols>, Arc<Subject>)>,
    stack: CallStack,
    tallies: Tallies,
    /// What ran before the last `symbols` step.
    earlier: Vec<(Arc<Subject>, Tallies)>,
}

impl Tracer {
    pub fn is_on(&self) -> bool {
        self.subject.is_some()
    }

    pub fn use_symbols(&mut self, symbols: &Arc<Symbols>, model: Model) {
        let is_known = self.subject.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, symbols));
        if is_known || symbols.is_empty() && symbols.source_lines().is_empty() {
            return;
        }
        self.suspend();
        let subject = Arc::new(Subject::new(CodeMap::new(symbols, model)));
        if let Some((_, earlier)) = self.subject.replace((symbols.clone(), subject)) {
            self.earlier.push((earlier, std::mem::take(&mut self.tallies)));
        }
    }

    pub fn suspend(&mut self) -> CallStack {
        self.stack.settle(&mut self.tallies);
        std::mem::take(&mut self.stack)
    }

    pub fn resume(&mut self, stack: CallStack) {
        self.stack = stack;
    }

    /// A step has moved the CPU. The middle of a routine is not where a `call` would put it.
    pub fn begin_call(&mut self, emulator: &Emulator) {
        if let Some((_, subject)) = &self.subject {
            let to = spot(&subject.map, emulator);
            if to.is_entry || !matches!(to.routine, Routine::Named(_)) {
                self.stack.call(to, return_on_stack(emulator), Caller::Step, &mut self.tallies);
            }
        }
    }

    pub fn take(&mut self, emulator: &Emulator, files: &dyn Files) -> CodeCounts {
        self.stack.settle(&mut self.tallies);
        let current = (self.subject.as_ref()).map(|(_, it)| (it.clone(), std::mem::take(&mut self.tallies)));
        let mut counts = CodeCounts::default();
        for (subject, tallies) in self.earlier.drain(..).chain(current) {
            counts.add(subject, tallies, emulator, files);
        }
        counts
    }

    /// Runs one instruction, one cycle of a HALT or the response to an interrupt, or less if there is a pause.
    pub fn step(&mut self, emulator: &mut Emulator) -> Pause {
        let start = emulator.now();
        let Self { subject: Some((_, subject)), stack, tallies, .. } = self else {
            return emulator.run_until(start + TStates(1));
        };
        let &Cpu { pc, sp, state, .. } = emulator.cpu();
        let (from, height) = (spot(&subject.map, emulator), stack_height(emulator.cpu()));
        let effect = if state == State::Running { effect_at(emulator, pc) } else { Effect::Other };

        let pause = emulator.run_until(start + TStates(1));

        let (cpu, spent) = (emulator.cpu(), (emulator.now() - start).0);
        if spent == 0 && cpu.pc == pc {
            return pause;
        }
        if stack.current().is_none() {
            stack.start_within(from.routine, height, tallies);
        }
        let (to, distance) = (spot(&subject.map, emulator), cpu.pc.wrapping_sub(pc));
        let has_pushed = cpu.sp == sp.wrapping_sub(2);
        // Only an interrupt pushes PC itself, and goes elsewhere.
        if has_pushed && !(1..=2).contains(&distance) && peek_word(emulator, cpu.sp) == pc {
            stack.call(to, return_on_stack(emulator), Caller::Interrupt, tallies);
            stack.spend(spent);
            return pause;
        }
        stack.spend(spent);
        let is_whole = state == State::Running && !(effect == Effect::Repeats && distance == 0);
        if let Some(index) = from.instruction.filter(|_| is_whole) {
            tallies.count_instruction(index);
        }
        // The CPU may already have been put back to where it was before the step.
        if pause == Pause::Returned {
            return pause;
        }
        let current = stack.current().unwrap_or(from.routine);
        let transfer = match effect {
            Effect::Calls if has_pushed => {
                stack.call(to, return_on_stack(emulator), Caller::Call(current), tallies);
                return pause;
            }
            Effect::Returns if cpu.sp != sp => Transfer::Return,
            Effect::Jumps => Transfer::Jump,
            Effect::JumpsIndirectly => Transfer::IndirectJump,
            Effect::MayJump if !(2..=3).contains(&distance) => Transfer::Jump,
            Effect::SavesSp => {
                stack.note_saved_sp();
                Transfer::RunsOn
            }
            Effect::LoadsSp if cpu.sp != sp => {
                stack.note_loaded_sp(stack_height(cpu), tallies);
                Transfer::RunsOn
            }
            _ => Transfer::RunsOn,
        };
        // During a HALT, PC is already on the next instruction.
        if cpu.state == State::Running && (transfer.is_computed() || !current.is_same_code(to.routine)) {
            stack.arrive(to, transfer, (stack_height(cpu), peek_word(emulator, cpu.sp)), tallies);
        }
        pause
    }
}

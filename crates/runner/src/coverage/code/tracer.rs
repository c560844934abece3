//! [`Tracer`]: reads the CPU's trace, and tells the [`CallStack`] what each instruction did.

use super::call_stack::{CallStack, Return, Transfer};
use super::code_map::{CodeMap, Routine, Spot};
use super::counts::{CodeCounts, Subject};
use super::effect::Effect;
use super::tallies::{Caller, Tallies};
use crate::files::Files;
use crate::machine_code::Symbols;
use emulator::{Action, Emulator, Trace, TraceEntry};
use media::model::Model;
use std::sync::Arc;

/// A stack that starts at 0 lies at the very top of memory.
fn stack_height(entry: &TraceEntry) -> u32 {
    u32::from(entry.sp.wrapping_sub(1)) + 1
}

fn spot(map: &CodeMap, entry: &TraceEntry) -> Spot {
    map.spot(entry.pc, entry.bank)
}

/// For a call that has just been made.
fn return_on_stack(entry: &TraceEntry) -> Return {
    Return { sp: stack_height(entry), address: Some(entry.top) }
}

#[derive(Clone, Default)]
pub struct Tracer {
    /// None as long as there are no symbols.
    subject: Option<(Arc<Symbols>, Arc<Subject>)>,
    stack: CallStack,
    tallies: Tallies,
    /// What ran before the last `symbols` step.
    earlier: Vec<(Arc<Subject>, Tallies)>,
    /// It is empty between runs.
    trace: Trace,
}

impl Tracer {
    /// For the next run, if machine code is being counted.
    pub fn trace(&mut self) -> Option<&mut Trace> {
        self.subject.is_some().then_some(&mut self.trace)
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
            let entry = emulator.trace_entry();
            let to = spot(&subject.map, &entry);
            if to.is_entry || !matches!(to.routine, Routine::Named(_)) {
                self.stack.call(to, return_on_stack(&entry), Caller::Step, &mut self.tallies);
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

    /// Counts the run that has just been traced.
    pub fn follow_trace(&mut self) {
        let Self { subject: Some((_, subject)), stack, tallies, trace, .. } = self else { return };
        let (map, mut rest) = (&subject.map, &trace[..]);
        while let [before, after, ..] = rest {
            follow(before, after, map, stack, tallies);
            rest = &rest[1..];
            if stack.current().is_some_and(|current| current.is_same_code(spot(map, after).routine)) {
                rest = follow_within_routine(rest, map, stack, tallies);
            }
        }
        trace.clear();
    }
}

/// As [`follow`], quickly, for as long as the instructions only take time. Returns the rest of the trace.
fn follow_within_routine<'a>(
    trace: &'a [TraceEntry],
    map: &CodeMap,
    stack: &mut CallStack,
    tallies: &mut Tallies,
) -> &'a [TraceEntry] {
    let (routine, mut instruction) = map.cell(trace[0].pc, trace[0].bank);
    let mut rest = trace;
    while let [before, after, ..] = rest
        && let TraceEntry { action: Action::Instruction, is_running: true, code, .. } = *before
        && Effect::of(code).is_local()
        && let (next_routine, next_instruction) = map.cell(after.pc, after.bank)
        && next_routine == routine
    {
        if let Some(index) = instruction {
            tallies.count_instruction(index);
        }
        (instruction, rest) = (next_instruction, &rest[1..]);
    }
    stack.spend((rest[0].time - trace[0].time).0);
    rest
}

/// Counts what the CPU did between two entries.
fn follow(
    before: &TraceEntry,
    after: &TraceEntry,
    map: &CodeMap,
    stack: &mut CallStack,
    tallies: &mut Tallies,
) {
    let (spent, distance) = ((after.time - before.time).0, after.pc.wrapping_sub(before.pc));
    if spent == 0 && distance == 0 {
        return;
    }
    let (from, to) = (spot(map, before), spot(map, after));
    if stack.current().is_none() {
        stack.start_within(from.routine, stack_height(before), tallies);
    }
    if before.action == Action::Interrupt {
        stack.call(to, return_on_stack(after), Caller::Interrupt, tallies);
        return stack.spend(spent);
    }
    stack.spend(spent);
    let is_instruction = before.action == Action::Instruction && before.is_running;
    let effect = if is_instruction { Effect::of(before.code) } else { Effect::Other };
    let is_whole = is_instruction && !(effect == Effect::Repeats && distance == 0);
    if let Some(index) = from.instruction.filter(|_| is_whole) {
        tallies.count_instruction(index);
    }
    let current = stack.current().unwrap_or(from.routine);
    let transfer = match effect {
        Effect::Calls if after.sp == before.sp.wrapping_sub(2) => {
            return stack.call(to, return_on_stack(after), Caller::Call(current), tallies);
        }
        Effect::Returns if after.sp != before.sp => Transfer::Return,
        Effect::Jumps => Transfer::Jump,
        Effect::JumpsIndirectly => Transfer::IndirectJump,
        Effect::MayJump if !matches!(distance, 2 | 3) => Transfer::Jump,
        Effect::SavesSp => {
            stack.note_saved_sp();
            Transfer::RunsOn
        }
        Effect::LoadsSp if after.sp != before.sp => {
            stack.note_loaded_sp(stack_height(after), tallies);
            Transfer::RunsOn
        }
        _ => Transfer::RunsOn,
    };
    // During a HALT, PC is already on the next instruction.
    if after.is_running && (transfer.is_computed() || !current.is_same_code(to.routine)) {
        stack.arrive(to, transfer, (stack_height(after), after.top), tallies);
    }
}

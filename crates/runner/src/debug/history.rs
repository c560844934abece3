//! [`History`]: earlier states of the machine, for `back`.
//!
//! The machine is deterministic, so any earlier state is a checkpoint and a replay from it. A replay knows
//! nothing of the steps. So there is a checkpoint wherever something outside has changed the machine, and
//! others now and then to keep replays short.

use super::replay::{self, LineFilter, Segment, State};
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::{DebugStep, Step, Time, Unit};
use crate::{Event, Notice, Stop, machine_code};
use anyhow::anyhow;
use emulator::{Emulator, Pause};
use media::keyboard::Keys;
use std::collections::VecDeque;
use std::sync::Arc;

/// The checkpoints that no replay could do without. Past this the oldest is forgotten.
const MOST_NEEDED: usize = 100;
/// The checkpoints that only keep replays short. Past this they are thinned out.
const MOST_SPARE: usize = 24;
const SPARE_INTERVAL: Time = Time::Frames(500);

#[derive(Clone, Default)]
pub struct History {
    /// Some step may go back, so that states are worth keeping.
    pub is_on: bool,
    /// The oldest first.
    segments: VecDeque<Segment>,
    /// Something outside may have changed the machine since it last ran.
    is_changed: bool,
    is_new_step: bool,
    /// The step under way is a `hold`.
    is_holding: bool,
    is_recording: bool,
}

impl History {
    /// Called before each step, and after it.
    pub fn note_step(&mut self, step: &Step) {
        let only_runs = matches!(step, Step::WaitFor(_) | Step::Debug(DebugStep::Go { .. }));
        self.is_changed |= !only_runs && !step.only_looks();
        self.is_holding = matches!(step, Step::Hold { .. });
        self.is_recording |= matches!(step, Step::Record(_));
        self.is_new_step = true;
    }

    /// Called when a person's keys have reached the machine in the middle of a step.
    pub fn note_keys(&mut self) {
        self.is_changed = true;
    }

    /// Whether the machine last ran for a routine of a `call` step.
    pub(super) fn ends_in_call(&self) -> bool {
        self.segments.back().is_some_and(|last| last.start.emulator.is_in_call())
    }

    /// Called at each pause, once the tape and the printer have been served.
    pub fn follow(&mut self, emulator: &Emulator, pause: Pause) {
        if let Some(segment) = self.segments.back_mut() {
            segment.end = emulator.fingerprint();
        }
        // The save folder may have put a tape in the deck, or a `call` may be about to get its results.
        self.is_changed |= matches!(pause, Pause::Tape | Pause::Returned);
    }

    fn push(&mut self, segment: Segment) {
        self.segments.push_back(segment);
        let spare = || (1..self.segments.len()).filter(|&index| self.segments[index].is_spare);
        if spare().count() > MOST_SPARE {
            // The older a stretch is, the longer it may grow.
            let now = self.segments[self.segments.len() - 1].end.now;
            let cost = |&index: &usize| {
                let (start, end) =
                    (self.segments[index - 1].start.emulator.now(), self.segments[index].end.now);
                (end.0.abs_diff(start.0) << 10) / (now.0.abs_diff(end.0) + 1)
            };
            let cheapest = spare().filter(|&index| index + 1 < self.segments.len()).min_by_key(cost);
            if let Some((index, merged)) =
                cheapest.and_then(|index| Some((index, self.segments.remove(index)?)))
            {
                self.segments[index - 1].end = merged.end;
            }
        }
        if self.segments.iter().filter(|segment| !segment.is_spare).count() > MOST_NEEDED {
            self.segments.pop_front();
            while self.segments.pop_front_if(|segment| segment.is_spare).is_some() {}
        }
    }
}

/// Called as the machine is about to run. `saves` is how many files it has saved.
pub fn keep_history(instance: &mut Instance, saves: usize) {
    let Instance { history, emulator, calls, lines, .. } = instance;
    if !history.is_on {
        return;
    }
    // Between steps the watch for input goes off and on, which may move the time at which a key is let up.
    let is_retyping = std::mem::take(&mut history.is_new_step) && emulator.keyboard().is_typing();
    let (is_changed, end) = (std::mem::take(&mut history.is_changed) || is_retyping, emulator.fingerprint());
    let same_run =
        history.segments.back().filter(|last| !is_changed && last.end == end && last.saves == saves);
    let interval = SPARE_INTERVAL.t_states(emulator.model().timing());
    if same_run.is_some_and(|last| end.now < last.start.emulator.now() + interval) {
        return;
    }
    let is_spare = same_run.is_some();
    history.segments.pop_back_if(|last| last.start.emulator.now() == end.now);
    let start =
        Arc::new(State { emulator: Emulator::clone(emulator), calls: calls.clone(), lines: lines.clone() });
    history.push(Segment { start, end, is_spare, saves, is_holding: history.is_holding });
}

/// Puts the machine back to the start of an earlier line or instruction, and forgets what came after.
pub fn go_back(context: &mut StepContext, count: u16, unit: Unit, counts: LineFilter) -> Result<(), Stop> {
    let instance = &mut *context.instance;
    let history = &mut instance.history;
    if !history.is_on {
        return Err(anyhow!("no history has been kept, so `back` has nowhere to go").into());
    }
    let (index, mut state) =
        replay::rewind(history.segments.make_contiguous(), &instance.emulator, count, unit, counts)?;
    history.segments.truncate(index + 1);
    let segment = &mut history.segments[index];
    (segment.end, history.is_changed) = (state.emulator.fingerprint(), true);

    // What a step had turned on at that time is off now, and what is on now stays on.
    let emulator = &mut state.emulator;
    emulator.debugger().copy_pauses_from(&instance.emulator);
    emulator.keyboard_mut().watch_for_input(false);
    if segment.is_holding {
        emulator.keyboard_mut().hold(Keys::NONE);
    }
    if history.is_recording {
        emulator.set_drawing(true);
        emulator.set_sound(true);
    }
    if segment.saves < context.save_folder.saves() {
        let warning = "`back` has passed a SAVE, whose file stays; running on will save another";
        context.mailbox.send(Event::Notice(Notice::Warning(warning.into())));
    }
    (*instance.emulator, instance.calls, instance.lines) = (state.emulator, state.calls, state.lines);
    instance.coverage.note_jump(&instance.emulator);
    instance.verdict.note_going_back(&instance.emulator);
    context.breakpoints.note_jump(instance);
    // As after a step, the registers that checks see are now the CPU's, and not those of an earlier `call`.
    machine_code::follow(instance, Pause::Instruction, instance.emulator.now())
}

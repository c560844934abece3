//! [`Breakpoints`]: those that are set, and which of them a pause of the machine fires.

use super::attachment::{Aim, Attachment};
use super::condition::Condition;
use super::{DebugStop, EditorBreakpoint, Reason, reach, wording};
use crate::instance::Instance;
use crate::machine_code::Symbols;
use crate::script::{Breakpoint, Check, Variable};
use crate::{Stop, print};
use anyhow::{Result, bail, ensure};
use basic::NO_LINE;
use emulator::{Access, Activity, Emulator, Pause, Watchpoint};
use std::collections::HashMap;

/// A [`Breakpoint`] with its symbols looked up.
#[derive(Clone, PartialEq)]
enum Target {
    Line(u16),
    Address(u16),
    Change(Variable),
    Access(Watchpoint),
}

#[derive(Clone)]
struct Entry {
    place: Breakpoint,
    target: Target,
    condition: Option<Condition>,
    /// The watched variable's value at the last check.
    value: Option<String>,
    /// Its line or variable has been in a program since it was set.
    is_reachable: bool,
    /// Its line is in the loaded files, so the same line number in another program does not trigger it.
    is_in_files: bool,
}

#[derive(Clone, Default)]
pub struct Breakpoints {
    list: Vec<Entry>,
    /// Those of the attached debugger, by their ids.
    editors: Vec<(u64, Entry)>,
    pub(super) attachment: Option<Attachment>,
    /// The line that ran last, to which a variable's change is attributed.
    last_line: Option<u16>,
    /// The machine has been asked to pause at lines, for some entry.
    follows_lines: bool,
    /// As `last_line`, for the attached debugger, which sees each pause before the step does.
    editors_last_line: Option<u16>,
    pub(super) last_stop: Option<DebugStop>,
}

impl Target {
    fn of(place: &Breakpoint, symbols: &Symbols) -> Result<Self> {
        Ok(match place {
            Breakpoint::Line(line) => Self::Line(*line),
            Breakpoint::Address(address) => Self::Address(symbols.address(address)?),
            Breakpoint::Change(variable) => Self::Change(variable.clone()),
            Breakpoint::Access { first, last, is_write } => {
                let addresses = symbols.address(first)?..=symbols.address(last.as_ref().unwrap_or(first))?;
                ensure!(!addresses.is_empty(), "the range of `{place}` ends before it starts");
                Self::Access(Watchpoint { addresses, is_write: *is_write })
            }
        })
    }
}

fn covers(watchpoint: &Watchpoint, access: &Access, emulator: &Emulator) -> bool {
    watchpoint.is_write == access.is_write
        && (watchpoint.addresses.contains(&access.address)
            || watchpoint.addresses.clone().any(|address| emulator.is_same_byte(address, access.address)))
}

impl Entry {
    fn new(place: &Breakpoint, condition: Option<&Check>, instance: &Instance) -> Result<Self, Stop> {
        let mut entry = Self {
            place: place.clone(),
            target: Target::of(place, &instance.symbols)?,
            condition: condition.map(|check| Condition::new(check, instance)).transpose()?,
            value: None,
            is_reachable: false,
            is_in_files: false,
        };
        entry.attach_to(instance);
        Ok(entry)
    }

    fn look_at(&mut self, instance: &Instance) {
        if let Target::Change(variable) = &self.target {
            self.value = print::value(&instance.emulator, variable);
        }
        self.note_reachable(&instance.emulator);
    }

    fn attach_to(&mut self, instance: &Instance) {
        self.is_in_files = matches!(self.target, Target::Line(line)
            if instance.was_given_line(line) && instance.is_own_line(line));
        self.is_reachable |= self.is_in_files;
        self.look_at(instance);
    }

    fn note_reachable(&mut self, emulator: &Emulator) {
        self.is_reachable = self.is_reachable || reach::has_place(&self.place, emulator);
        self.condition.iter_mut().for_each(|condition| condition.note_program(emulator));
    }

    /// Why it fires at this pause, whatever its condition.
    fn triggers(&mut self, instance: &Instance, pause: Pause, last_line: Option<u16>) -> Vec<Reason> {
        let emulator = &instance.emulator;
        let is_here = match self.target {
            Target::Line(line) => {
                pause == Pause::Line(line) && (!self.is_in_files || instance.is_own_line(line))
            }
            Target::Address(address) => pause == Pause::Address(address),
            Target::Access(ref watchpoint) => {
                let covered =
                    emulator.watched_accesses().iter().filter(|access| covers(watchpoint, access, emulator));
                return covered.map(|&access| Reason::Accessed(self.place.clone(), access)).collect();
            }
            // In the middle of a statement the variables may be half moved.
            Target::Change(ref variable)
                if matches!(pause, Pause::Line(_) | Pause::Statement(_) | Pause::Returned)
                    || emulator.activity() == Activity::Stopped =>
            {
                let to = print::value(emulator, variable);
                let from = std::mem::replace(&mut self.value, to.clone());
                let line = last_line.filter(|&line| line < NO_LINE);
                return Vec::from_iter((from != to).then(|| Reason::Changed {
                    variable: variable.clone(),
                    from,
                    to,
                    line,
                }));
            }
            Target::Change(_) => false,
        };
        Vec::from_iter(is_here.then(|| Reason::Breakpoint(self.place.clone())))
    }

    fn check(&self) -> Option<&Check> {
        self.condition.as_ref().map(|condition| &condition.check)
    }

    /// The step that sets it.
    fn step(&self) -> String {
        let condition = self.check().map(|check| format!(" if {}", check.text));
        format!("break {}{}", self.place, condition.unwrap_or_default())
    }
}

impl Breakpoints {
    pub(super) fn add(
        &mut self,
        place: &Breakpoint,
        condition: Option<&Check>,
        instance: &mut Instance,
    ) -> Result<(), Stop> {
        let entry = Entry::new(place, condition, instance)?;
        self.list.retain(|other| (&other.target, other.check()) != (&entry.target, entry.check()));
        self.list.push(entry);
        self.last_line = Some(instance.emulator.basic().line());
        self.apply(&mut instance.emulator);
        Ok(())
    }

    /// None removes them all, and succeeds even if there are none.
    pub(super) fn remove(&mut self, which: Option<&Breakpoint>, instance: &mut Instance) -> Result<()> {
        let target = which.map(|place| Target::of(place, &instance.symbols)).transpose()?;
        let is_named = |entry: &mut Entry| {
            which.is_none_or(|place| *place == entry.place) || Some(&entry.target) == target.as_ref()
        };
        let count = self.list.extract_if(.., is_named).count();
        ensure!(count > 0 || which.is_none(), "there is no such breakpoint");
        self.apply(&mut instance.emulator);
        Ok(())
    }

    pub(crate) fn attach(&mut self) {
        self.attachment = Some(Attachment::default());
    }

    /// An entry that is as it was keeps the value that it is watching.
    pub(super) fn set_for_editor(
        &mut self,
        wanted: &[EditorBreakpoint],
        instance: &mut Instance,
    ) -> Vec<Result<(), Stop>> {
        let mut old: HashMap<u64, Entry> = self.editors.drain(..).collect();
        let mut set = |EditorBreakpoint { id, place, condition }: &EditorBreakpoint| {
            let target = Target::of(place, &instance.symbols)?;
            let entry = match old
                .remove(id)
                .filter(|old| old.target == target && old.check() == condition.as_ref())
            {
                Some(entry) => entry,
                None => Entry::new(place, condition.as_ref(), instance)?,
            };
            self.editors.push((*id, entry));
            Ok(())
        };
        let outcomes = wanted.iter().map(&mut set).collect();
        self.editors_last_line = Some(instance.emulator.basic().line());
        self.apply(&mut instance.emulator);
        outcomes
    }

    /// The ids of the attached debugger's entries that this pause fires, and why. A condition that cannot be
    /// tested stops the machine, and does not fail the step.
    pub(super) fn editor_hits(&mut self, instance: &Instance, pause: Pause) -> (Vec<u64>, Vec<Reason>) {
        let (mut ids, mut reasons) = (Vec::new(), Vec::new());
        for (id, entry) in &mut self.editors {
            let found = entry.triggers(instance, pause, self.editors_last_line);
            if !found.is_empty()
                && entry.condition.as_mut().is_none_or(|condition| condition.holds(instance).unwrap_or(true))
            {
                ids.push(*id);
                reasons.extend(found);
            }
        }
        if let Pause::Line(line) | Pause::Statement(line) = pause {
            self.editors_last_line = Some(line);
        }
        (ids, reasons)
    }

    /// Those of `ids` that are on this line, and whose conditions hold. `emulator` is a copy that is starting the
    /// line, and takes the place of `scratch`'s own.
    pub(super) fn on_line(
        &mut self,
        ids: &[u64],
        line: u16,
        emulator: &Emulator,
        scratch: &mut Instance,
    ) -> Vec<u64> {
        let mut found = Vec::new();
        for (id, entry) in &mut self.editors {
            if entry.target == Target::Line(line) && ids.contains(id) {
                let holds = |condition: &mut Condition| {
                    scratch.emulator = emulator.clone().into();
                    condition.holds(scratch).unwrap_or(true)
                };
                found.extend(entry.condition.as_mut().is_none_or(holds).then_some(*id));
            }
        }
        found
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.list.iter_mut().chain(self.editors.iter_mut().map(|(_, entry)| entry))
    }

    /// Makes the machine pause wherever an entry may fire, or a motion arrive.
    pub(super) fn apply(&mut self, emulator: &mut Emulator) {
        let aim = self.attachment.as_ref().and_then(|attachment| attachment.aim.as_ref());
        let mut needs_lines = aim.is_some_and(Aim::needs_lines);
        let (mut addresses, mut watchpoints) = (Vec::new(), Vec::new());
        for entry in self.entries() {
            match &entry.target {
                Target::Address(address) => addresses.push(*address),
                Target::Access(watchpoint) => watchpoints.push(watchpoint.clone()),
                Target::Line(_) | Target::Change(_) => needs_lines = true,
            }
        }
        emulator.debugger().set_breakpoints(addresses, &watchpoints);
        if std::mem::replace(&mut self.follows_lines, needs_lines) != needs_lines {
            emulator.debugger().pause_at_lines(needs_lines);
        }
    }

    /// For a machine that has just been started. A symbol is looked up again, as its code may have moved.
    pub(crate) fn move_to(&mut self, instance: &mut Instance) {
        self.attachment.iter_mut().for_each(Attachment::note_new_machine);
        for entry in self.entries() {
            if let Ok(target) = Target::of(&entry.place, &instance.symbols) {
                entry.target = target;
            }
            entry.attach_to(instance);
        }
        (self.follows_lines, self.last_stop) = (false, None);
        self.apply(&mut instance.emulator);
    }

    /// Called when a step has changed the machine, so that a `watch` does not blame the program for that.
    pub(crate) fn note_jump(&mut self, instance: &Instance) {
        self.editors_last_line = Some(instance.emulator.basic().line());
        self.entries().for_each(|entry| entry.look_at(instance));
        // A `let` takes time, but leaves the program where it had stopped.
        if let Some(stop) = self.last_stop.as_mut().filter(|stop| stop.pc == instance.emulator.cpu().pc) {
            stop.t_states = instance.emulator.now().0;
        }
        self.last_line = Some(instance.emulator.basic().line());
    }

    pub(crate) fn note_reachable(&mut self, instance: &Instance) {
        self.list.iter_mut().for_each(|entry| entry.note_reachable(&instance.emulator));
    }

    /// Fails if a breakpoint's line or variable has been in no program, or its condition has a mistake.
    pub(crate) fn check_reachable(&mut self, instance: &Instance) -> Result<()> {
        self.note_reachable(instance);
        for entry in &self.list {
            match (&entry.place, entry.is_reachable, entry.condition.as_ref().and_then(Condition::mistake)) {
                (Breakpoint::Change(variable), false, _) => {
                    bail!("`watch {variable}` cannot be reached, as the program has no variable {variable}")
                }
                (line, false, _) => bail!("`break {line}` cannot be reached, as the program has no {line}"),
                (_, true, Some(cause)) => bail!("`{}` cannot be reached, as {cause}", entry.step()),
                (_, true, None) => {}
            }
        }
        Ok(())
    }

    pub(crate) fn describe(&self) -> String {
        let lines: Vec<String> = self.list.iter().map(Entry::step).collect();
        if lines.is_empty() { "no breakpoints".into() } else { lines.join("\n") }
    }

    /// The debugger's latest stop, unless the machine has run on from it.
    pub(crate) fn last_stop(&self, emulator: &Emulator) -> Option<&DebugStop> {
        self.last_stop.as_ref().filter(|stop| stop.t_states == emulator.now().0)
    }

    /// The message for the breakpoints that this pause fires, if any. They become the last stop.
    pub(crate) fn hit(&mut self, instance: &Instance, pause: Pause) -> Result<Option<String>, Stop> {
        let mut reasons = Vec::new();
        for entry in &mut self.list {
            let found = entry.triggers(instance, pause, self.last_line);
            entry.is_reachable |= !found.is_empty();
            if !found.is_empty()
                && entry.condition.as_mut().map_or(Ok(true), |condition| condition.holds(instance))?
            {
                reasons.extend(
                    found
                        .into_iter()
                        .filter(|new| !reasons.iter().any(|old| is_repeat(old, new)))
                        .collect::<Vec<_>>(),
                );
            }
        }
        if let Pause::Line(line) | Pause::Statement(line) = pause {
            self.last_line = Some(line);
        }
        if reasons.is_empty() {
            return Ok(None);
        }
        let is_in_machine_code = is_in_code(&reasons, &instance.emulator);
        let stop = self.last_stop.insert(DebugStop::here(instance, reasons, is_in_machine_code));
        Ok(Some(wording::describe(stop, instance)))
    }
}

/// Whether breakpoints that have fired for these reasons stop the machine in machine code.
pub(super) fn is_in_code(reasons: &[Reason], emulator: &Emulator) -> bool {
    reasons.iter().any(|reason| match reason {
        Reason::Accessed(_, access) => access.instruction.is_some_and(|at| emulator.is_user_code(at)),
        _ => matches!(reason, Reason::Breakpoint(Breakpoint::Address(_))),
    })
}

/// Two watchpoints may cover one access, and two conditions may share one place.
fn is_repeat(one: &Reason, other: &Reason) -> bool {
    one == other
        || matches!((one, other), (Reason::Accessed(_, one), Reason::Accessed(_, other)) if one == other)
}

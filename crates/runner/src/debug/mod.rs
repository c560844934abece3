//! Breakpoints, and the debugger's steps: `break`, `watch`, `unbreak`, `continue` and `step`.

mod history;

pub use history::History;

use super::context::StepContext;
use super::instance::Instance;
use super::verdict::{Pending, is_idle};
use super::{Stop, machine_code, print};
use crate::script::{Breakpoint, DebugStep, Motion, Time};
use anyhow::{Result, bail, ensure};
use basic::NO_LINE;
use emulator::{Activity, Emulator, Pause};
use std::time::Duration;
use z80::State;

/// A game polls the keyboard all the time, so `continue` stops for input only after this much polling.
const POLLING: Time = Time::Clock(Duration::from_secs(10));
const LONGEST_HALT: Time = Time::Frames(3);

#[derive(Clone)]
struct Entry {
    breakpoint: Breakpoint,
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
    /// The line that ran last, to which a variable's change is attributed.
    last_line: Option<u16>,
}

/// Turns a breakpoint on or off in the emulator. Returns the watched variable's value, if any.
fn attach(breakpoint: &Breakpoint, emulator: &mut Emulator, on: bool) -> Option<String> {
    match breakpoint {
        Breakpoint::Address(address) => emulator.debugger().set_breakpoint(address.offset as u16, on),
        Breakpoint::Line(_) | Breakpoint::Change(_) => emulator.debugger().pause_at_lines(on),
    }
    let Breakpoint::Change(variable) = breakpoint else { return None };
    print::value(emulator, variable)
}

impl Entry {
    fn attach_to(&mut self, instance: &mut Instance) {
        self.value = attach(&self.breakpoint, &mut instance.emulator, true);
        self.is_in_files = matches!(self.breakpoint, Breakpoint::Line(line)
            if instance.was_given_line(line) && instance.is_own_line(line));
        self.is_reachable |= self.is_in_files || is_reachable(&self.breakpoint, &instance.emulator);
    }
}

/// Whether the program in memory has the breakpoint's line, or may have its variable.
fn is_reachable(breakpoint: &Breakpoint, emulator: &Emulator) -> bool {
    let lines = emulator.basic().program().unwrap_or_default().lines;
    match breakpoint {
        Breakpoint::Address(_) => true,
        Breakpoint::Line(number) => lines.iter().any(|line| line.number == *number),
        Breakpoint::Change(variable) => {
            let shown = |&code: &u8| basic::screen_char(code, emulator.language()).to_ascii_uppercase();
            let letters =
                |codes: &[u8]| codes.iter().map(shown).filter(|&shown| shown != ' ').collect::<String>();
            print::value(emulator, variable).is_some()
                || lines.iter().any(|line| letters(&line.body).contains(&variable.name))
        }
    }
}

impl Breakpoints {
    fn add(&mut self, breakpoint: &Breakpoint, instance: &mut Instance) {
        self.remove(Some(breakpoint), &mut instance.emulator);
        let mut entry =
            Entry { breakpoint: breakpoint.clone(), value: None, is_reachable: false, is_in_files: false };
        entry.attach_to(instance);
        self.list.push(entry);
        self.last_line = Some(instance.emulator.basic().line());
    }

    /// None removes them all. Returns whether any was removed.
    fn remove(&mut self, which: Option<&Breakpoint>, emulator: &mut Emulator) -> bool {
        let removed = self.list.extract_if(.., |entry| which.is_none_or(|which| *which == entry.breakpoint));
        removed.map(|entry| attach(&entry.breakpoint, emulator, false)).count() > 0
    }

    pub fn move_to(&mut self, instance: &mut Instance) {
        self.list.iter_mut().for_each(|entry| entry.attach_to(instance));
    }

    pub fn note_reachable(&mut self, instance: &Instance) {
        for entry in self.list.iter_mut().filter(|entry| !entry.is_reachable) {
            entry.is_reachable = is_reachable(&entry.breakpoint, &instance.emulator);
        }
    }

    /// Fails if a breakpoint's line or variable has been in no program.
    pub fn check_reachable(&mut self, instance: &Instance) -> Result<()> {
        self.note_reachable(instance);
        match self.list.iter().find(|entry| !entry.is_reachable).map(|entry| &entry.breakpoint) {
            Some(Breakpoint::Change(variable)) => {
                bail!("`watch {variable}` cannot be reached, as the program has no variable {variable}")
            }
            Some(line) => bail!("`break {line}` cannot be reached, as the program has no {line}"),
            None => Ok(()),
        }
    }

    pub fn describe(&self) -> String {
        let lines: Vec<String> =
            self.list.iter().map(|entry| format!("break {}", entry.breakpoint)).collect();
        if lines.is_empty() { "no breakpoints".into() } else { lines.join("\n") }
    }

    /// The message for the breakpoints that this pause triggers, if any.
    pub fn hit(&mut self, instance: &Instance, pause: Pause) -> Result<Option<String>, Stop> {
        let emulator = &instance.emulator;
        // In the middle of a statement the variables may be half moved.
        let is_between_statements =
            matches!(pause, Pause::Line(_) | Pause::Statement(_)) || emulator.activity() == Activity::Stopped;
        let mut reasons = Vec::new();
        for Entry { breakpoint, value: last, is_reachable, is_in_files } in &mut self.list {
            let count = reasons.len();
            match (&*breakpoint, pause) {
                (Breakpoint::Line(_), Pause::Line(found)) if *is_in_files && !instance.is_own_line(found) => {
                }
                (Breakpoint::Address(wanted), Pause::Address(found)) if wanted.offset == found.into() => {
                    reasons.push(format!("break at {breakpoint}"));
                }
                (Breakpoint::Line(wanted), Pause::Line(found)) if *wanted == found => {
                    reasons.push(format!("break at {breakpoint}"));
                }
                (Breakpoint::Change(variable), _) if is_between_statements => {
                    let now = print::value(emulator, variable);
                    if now != *last {
                        let [from, to] = [&*last, &now].map(|value| value.as_deref().unwrap_or("nothing"));
                        let by = self
                            .last_line
                            .filter(|&line| line < NO_LINE)
                            .map(|line| format!(" in line {line}"));
                        reasons.push(format!(
                            "{variable} changed from {from} to {to}{}",
                            by.unwrap_or_default()
                        ));
                        *last = now;
                    }
                }
                _ => {}
            }
            *is_reachable |= reasons.len() > count;
        }
        if let Pause::Line(line) | Pause::Statement(line) = pause {
            self.last_line = Some(line);
        }
        let place = || match pause {
            Pause::Address(address) => machine_code::disassembly(instance, address, 1),
            _ => print::position(instance),
        };
        Ok((!reasons.is_empty()).then(|| format!("{}\n{}", reasons.join("\n"), place())))
    }
}

pub async fn step(context: &mut StepContext<'_>, step: &DebugStep) -> Result<(), Stop> {
    match step {
        DebugStep::Break(breakpoint) => context.breakpoints.add(breakpoint, context.instance),
        DebugStep::Unbreak(which) => remove_breakpoint(context, which.as_ref())?,
        DebugStep::Go { motion, within } => {
            context.instance.verdict.stop_awaiting_response(Pending::Nothing);
            go(context, *motion, *within).await?
        }
    }
    Ok(())
}

/// None removes them all, and succeeds even if there are none.
fn remove_breakpoint(context: &mut StepContext, which: Option<&Breakpoint>) -> Result<()> {
    let found = context.breakpoints.remove(which, &mut context.instance.emulator);
    ensure!(found || which.is_none(), "there is no such breakpoint");
    Ok(())
}

/// Runs a `continue` or a `step`, and prints where it stopped.
async fn go(context: &mut StepContext<'_>, motion: Motion, within: Time) -> Result<(), Stop> {
    let lines = match motion {
        Motion::Instructions(count) => return instructions(context, count).await,
        Motion::Lines(count) => Some(count.max(1)),
        Motion::Continue => None,
    };
    let emulator = context.emulator();
    let (polling, mut left, mut asked_at) = (POLLING.t_states(emulator.model().timing()), lines, None);
    emulator.debugger().pause_at_lines(true);
    emulator.keyboard_mut().watch_for_input(true);
    let arrived = context
        .run_until(within, |now, pause| {
            if let (Pause::Line(..NO_LINE), Some(left)) = (pause, &mut left) {
                *left -= 1;
            }
            asked_at = asked_at.or(now.keyboard().wants_input().then(|| now.now()));
            let is_waiting = matches!(now.activity(), Activity::Input | Activity::Prompt)
                || asked_at.is_some_and(|time| now.now() > time + polling);
            left == Some(0) || is_idle(now) || now.keyboard().wants_input() && is_waiting
        })
        .await;
    context.emulator().keyboard_mut().watch_for_input(false);
    context.emulator().debugger().pause_at_lines(false);
    let why = match arrived? {
        false => format!("still running after {within}\n"),
        true if left != Some(0) && !is_idle(context.emulator()) => "the program wants a key\n".into(),
        true => String::new(),
    };
    context.print_line(&(why + &print::position(context.instance)));
    Ok(())
}

/// A `HALT` is one step, up to the interrupt that ends it.
async fn instructions(context: &mut StepContext<'_>, count: u16) -> Result<(), Stop> {
    let is_halted = |emulator: &Emulator| emulator.cpu().state == State::Halted;
    let mut was_halted = false;
    for _ in 0..count {
        let start = context.emulator().now();
        let limit = start + LONGEST_HALT.t_states(context.emulator().model().timing());
        while context.emulator().now() == start
            || is_halted(context.emulator()) && context.emulator().now() < limit
        {
            was_halted |= is_halted(context.emulator());
            context.advance_instruction().await?;
        }
        if is_halted(context.emulator()) {
            context.print_line("the CPU is halted, and no interrupt comes");
            return Ok(());
        }
    }
    if was_halted {
        context.print_line("the CPU was halted until an interrupt");
    }
    context.print_line(&machine_code::disassembly(context.instance, context.instance.emulator.cpu().pc, 1));
    Ok(())
}

//! [`StepContext`]: the state that one step works on, and the loop that runs the emulator for it.
//!
//! After each pause of the emulator, the loop updates the saves, probes, breakpoints, recordings and verdict.

use super::debug::{self, Breakpoints, Hold};
use super::instance::Instance;
use super::script_file::for_machine;
use super::{Event, Stop};
use crate::files::Files;
use crate::load::rom_help;
use crate::mailbox::Mailbox;
use crate::overwrite::Inputs;
use crate::saves::save_folder::SaveFolder;
use crate::script::Time;
use anyhow::anyhow;
use basic::NO_LINE;
use emulator::{Emulator, Pause};
use media::time::TStates;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtBreakpoint {
    EndStep,
    /// For a `wait` or `expect` in a script, which prints the first breakpoint that it passes and goes on.
    Report,
    GoOn,
}

pub(super) struct StepContext<'a> {
    pub instance: &'a mut Instance,
    pub files: &'a dyn Files,
    pub mailbox: &'a Mailbox,
    pub save_folder: &'a mut SaveFolder,
    pub inputs: &'a mut Inputs,
    pub breakpoints: &'a mut Breakpoints,
    pub at_breakpoint: AtBreakpoint,
    /// The step is not a check, and has yet to run the machine. When it does, recent output starts anew.
    pub is_output_due: &'a mut bool,
}

impl StepContext<'_> {
    pub fn emulator(&mut self) -> &mut Emulator {
        &mut self.instance.emulator
    }

    /// Runs until `done` returns true, or for `time`. Returns false on a timeout.
    pub async fn run_until(
        &mut self,
        time: Time,
        done: impl FnMut(&Emulator, Pause) -> bool,
    ) -> Result<bool, Stop> {
        let end = self.emulator().now() + time.t_states(self.emulator().model().timing());
        self.run_to(end, done).await
    }

    pub async fn run_to(
        &mut self,
        end: TStates,
        mut done: impl FnMut(&Emulator, Pause) -> bool,
    ) -> Result<bool, Stop> {
        let (line, start) = (self.emulator().model().timing().line, self.emulator().now());
        // Time is not up at the start of a line, or coverage and traces, which pause there, would shorten a wait.
        let mut is_at_line = false;
        // Frames end a few T-states late, by amounts that vary, and that must not cost a frame more.
        while is_at_line || self.emulator().now() + line < end {
            let pause = self.advance(TStates::NEVER).await?;
            is_at_line = matches!(pause, Pause::Line(_) | Pause::Statement(_));
            // Skips a breakpoint at the very start, or a step could never leave it.
            if self.emulator().now() > start
                && let Some(reason) = self.breakpoints.hit(self.instance, pause)?
            {
                match self.at_breakpoint {
                    AtBreakpoint::EndStep => return Err(Stop::Break(reason)),
                    AtBreakpoint::Report => {
                        self.print_line(&format!("{reason}\nthe wait goes on; `continue` would stop here"))
                    }
                    AtBreakpoint::GoOn => {}
                }
                self.at_breakpoint = AtBreakpoint::GoOn;
            }
            // When BASIC stops, the step still runs to the end of the frame.
            if pause != Pause::Stopped && done(self.emulator(), pause) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn run_for(&mut self, time: Time) -> Result<(), Stop> {
        let Time::Frames(frames @ 1..) = time else {
            return self.run_until(time, |_, _| false).await.map(drop);
        };
        // Counts frame ends, not T-states: live input arrives at frame ends, and a replay must match it.
        let mut left = frames;
        let done = |_: &Emulator, pause| {
            left -= u32::from(pause == Pause::Frame);
            left == 0
        };
        self.run_until(Time::Frames(frames.saturating_add(1)), done).await.map(drop)
    }

    pub async fn advance_instruction(&mut self) -> Result<Pause, Stop> {
        let limit = self.emulator().now() + TStates(1);
        self.advance(limit).await
    }

    /// Runs the emulator to its next pause or to `limit`, and updates everything that tracks it.
    pub async fn advance(&mut self, limit: TStates) -> Result<Pause, Stop> {
        match self.breakpoints.attached() {
            // Boxed, so that the future of every step is not as large as a held machine.
            Some(_) => Box::pin(self.advance_attached(limit)).await,
            None => self.run_to_pause(limit).await,
        }
    }

    async fn advance_attached(&mut self, limit: TStates) -> Result<Pause, Stop> {
        if std::mem::take(&mut self.mailbox.open().has_keys) {
            self.instance.history.note_keys();
        }
        let is_wanted = std::mem::take(&mut self.mailbox.open().wants_hold);
        if self.breakpoints.attached().is_some_and(|attached| attached.has_news(self.instance)) || is_wanted {
            debug::hold(self, Hold::Visit).await?;
        }
        let emulator = &self.instance.emulator;
        let limit = self.breakpoints.attached().map_or(limit, |attached| attached.limit(limit, emulator));
        let outcome = self.run_to_pause(limit).await;
        // An error report fails the step at once if keys are queued, and is to be seen before that.
        let pause = match outcome {
            Ok(pause) => pause,
            Err(Stop::UnexpectedError(_)) => Pause::Stopped,
            Err(stop) => return Err(stop),
        };
        if let Some(why) = self.breakpoints.hold_at(self.instance, pause) {
            debug::hold(self, why).await?;
        }
        outcome
    }

    async fn run_to_pause(&mut self, limit: TStates) -> Result<Pause, Stop> {
        let instance = &mut *self.instance;
        instance.recent_output.before_run(&mut instance.emulator, std::mem::take(self.is_output_due));
        instance.calls.before_run(&mut instance.emulator);
        instance.verdict.early_gestures = None;
        debug::keep_history(instance, self.save_folder.saves());
        let subroutines = instance.emulator.subroutines_under_way();
        let pause = instance.run(limit);
        let judged = instance.verdict.judge_rom_use(&mut instance.emulator);
        let judged = judged.and(instance.verdict.judge_replay(&mut instance.emulator));
        self.save_folder.serve(&mut instance.emulator, pause)?;
        instance.recent_output.follow(&instance.emulator, pause, self.save_folder.just_printed.take());
        instance.history.follow(&instance.emulator, pause);
        instance.follow(pause);
        crate::machine_code::follow(instance, pause, limit)?;
        judged?;
        instance.guard.as_mut().map_or(Ok(()), |guard| guard.follow(&instance.emulator, pause))?;
        match pause {
            Pause::Line(line @ ..NO_LINE) if instance.probes.traces => {
                self.mailbox.send(Event::Trace { line, text: instance.line_text(line) })
            }
            Pause::Stopped => {
                self.breakpoints.note_reachable(instance);
                let judged = instance.verdict.note_stop(&instance.emulator);
                judged.inspect_err(|_| instance.emulator.keyboard_mut().cancel_typing())?;
            }
            Pause::Returned => {
                // The routine of a `call` gives this pause too.
                if instance.emulator.subroutines_under_way() < subroutines {
                    instance.verdict.note_return(&instance.emulator);
                }
                instance.coverage.note_jump(&instance.emulator);
            }
            Pause::Frame => {
                instance.recordings.add_frame(&instance.emulator)?;
                if let Some(reason) = instance.emulator.snapshot_problem() {
                    return Err(anyhow!(rom_help::needed(reason, instance.emulator.model())).into());
                }
                if !self.mailbox.end_frame(&mut instance.emulator).await {
                    return Err(Stop::Abandoned);
                }
            }
            _ => {}
        }
        Ok(pause)
    }

    pub fn print_line(&mut self, text: &str) {
        self.mailbox.send(Event::Output(format!("{text}\n")));
    }

    /// As [`Self::resolve`], for an output. Fails if it would replace an input or a source file.
    pub fn claim(&mut self, folder: &Path, path: &Path) -> anyhow::Result<PathBuf> {
        let path = self.resolve(folder, path);
        self.inputs.claim(&path).map(|()| path)
    }

    /// `path` within `folder`, with the machine's name in the place of `{machine}`.
    pub fn resolve(&self, folder: &Path, path: &Path) -> PathBuf {
        folder.join(for_machine(path, self.instance.emulator.model()))
    }
}

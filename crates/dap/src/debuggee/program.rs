//! [`Program`]: a program that runs by itself, except while steps from `launch` or the console are playing.

use super::{Progress, exit_code};
use crate::client::Client;
use emulator::Activity;
use runner::load::sources::Source;
use runner::script::{DebugStep, Motion, Step, Time};
use runner::{Event, Reason, Runner, Script, Stop, Task, framed_screen};
use std::collections::VecDeque;

/// How long a program that is waiting for a key is left before it is looked at again.
const WAIT: Time = Time::Frames(50);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doing {
    Loading,
    Steps,
    /// The step `continue`, which comes back when the program ends or wants a key.
    Running,
    /// Letting time pass at its true speed: in a window, or since the program wants a key.
    Waiting,
    Finishing,
}

pub struct Program {
    pub(super) runner: Runner,
    doing: Doing,
    scripts: VecDeque<Script>,
    is_abandoned: bool,
    exit_code: u8,
    /// The screen when the last task ended, and the last one that the user was shown.
    last_screen: String,
    shown_screen: String,
}

impl Program {
    pub fn new(mut runner: Runner, sources: Vec<Source>, steps: Script) -> Self {
        runner.begin(Task::Load(sources));
        Self {
            runner,
            doing: Doing::Loading,
            scripts: [steps].into(),
            is_abandoned: false,
            exit_code: 0,
            last_screen: String::new(),
            shown_screen: String::new(),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.doing == Doing::Waiting
    }

    /// Called when the user has done something that may let the program go on.
    pub fn wake(&mut self) {
        if self.is_waiting() {
            self.runner.abandon();
        }
    }

    /// Plays steps, after any that are playing now.
    pub fn play(&mut self, script: Script) {
        self.scripts.push_back(script);
        if matches!(self.doing, Doing::Running | Doing::Waiting) {
            self.runner.abandon();
        }
    }

    pub(super) fn abandon(&mut self) {
        self.is_abandoned = true;
        self.runner.abandon();
    }

    pub(super) fn poll(&mut self, client: &mut Client, has_window: bool) -> Progress {
        match self.runner.poll() {
            None => return Progress::Ended(self.exit_code),
            Some(Event::Frame) => return Progress::Frame,
            Some(Event::Finished(outcome)) => return self.end_task(outcome, client, has_window),
            // Our own `continue` says where it has stopped.
            Some(Event::Output(_)) if self.doing == Doing::Running => {}
            Some(event) => client.relay(event),
        }
        Progress::Other
    }

    fn end_task(&mut self, outcome: Result<(), Stop>, client: &mut Client, has_window: bool) -> Progress {
        let is_complete = outcome.is_ok();
        match outcome {
            Ok(()) | Err(Stop::Abandoned) => {}
            Err(Stop::Break(reason)) => client.print(&reason),
            Err(stop) if matches!(self.doing, Doing::Steps | Doing::Finishing) => {
                client.print_failure(&stop.to_string());
                self.exit_code = self.exit_code.max(exit_code(&stop));
            }
            Err(stop) => return Progress::Failed(stop),
        }
        let script = self.scripts.pop_front();
        let next = match self.doing {
            Doing::Finishing => return Progress::Ended(self.exit_code),
            _ if self.is_abandoned => Doing::Finishing,
            _ if script.is_some() => Doing::Steps,
            _ if has_window => Doing::Waiting,
            Doing::Running | Doing::Waiting if is_complete => self.look(client),
            _ => Doing::Running,
        };
        let within = Time::DEFAULT_TIMEOUT;
        self.runner.begin(match (next, script) {
            (Doing::Steps, Some(script)) => Task::Perform(script),
            (Doing::Finishing, _) => Task::Finish,
            (Doing::Waiting, _) => Task::Step(Step::WaitFor(if has_window { within } else { WAIT })),
            _ => Task::Step(Step::Debug(DebugStep::Go { motion: Motion::Continue, unit: None, within })),
        });
        self.doing = next;
        Progress::Other
    }

    /// With no window, shows the screen if the program has ended or is waiting, and says what to do next.
    fn look(&mut self, client: &mut Client) -> Doing {
        let session = self.runner.session();
        let Some(instance) = session.instance() else { return Doing::Running };
        let is_because = |reason| session.last_stop().is_some_and(|stop| stop.reasons == [reason]);
        let (emulator, screen) = (&instance.emulator, framed_screen(&instance.emulator));
        if self.doing == Doing::Running && is_because(Reason::Ended) {
            client.print(&screen);
            instance.report_text().inspect(|report| client.tell(report));
            let is_error = emulator.basic().report().is_some_and(|report| report.is_error);
            self.exit_code = self.exit_code.max(is_error.into());
            return Doing::Finishing;
        }
        // A program may poll the keyboard as it works, so one whose screen changes is not taken to be waiting.
        let is_still = std::mem::replace(&mut self.last_screen, screen) == self.last_screen;
        let is_waiting = match (self.doing, emulator.activity()) {
            (_, Activity::Stopped) => false,
            (Doing::Waiting, _) => is_still,
            (_, activity) => is_because(Reason::WantsKey) && (is_still || activity != Activity::Running),
        };
        if is_waiting && self.shown_screen != self.last_screen {
            self.shown_screen.clone_from(&self.last_screen);
            client.print(&self.shown_screen);
            client.tell(r#"The program wants a key. Give it here, as in: type "7\n", or: press ENTER"#);
        }
        if is_waiting { Doing::Waiting } else { Doing::Running }
    }
}

//! [`Tests`]: the cases of a script, on each of its machines, with their verdicts.

use super::{Progress, exit_code};
use crate::client::Client;
use runner::{Event, Runner, Stop, TestEvent, TestRun, framed_screen};
use std::collections::VecDeque;

pub struct Tests {
    /// One for each machine, with its name in the report. The first is under way.
    runs: VecDeque<(String, TestRun)>,
    case: Option<String>,
    /// Of the latest test, if it has passed. A failure shows its own.
    screen: Option<String>,
    exit_code: u8,
}

impl Tests {
    pub fn new(runs: VecDeque<(String, TestRun)>) -> Self {
        Self { runs, case: None, screen: None, exit_code: 0 }
    }

    pub(super) fn runner(&mut self) -> Option<&mut Runner> {
        self.runs.front_mut()?.1.runner()
    }

    /// Tests that have not all run have not passed.
    pub(super) fn abandon(&mut self) {
        self.runs.truncate(1);
        self.runs.iter_mut().for_each(|(_, run)| run.abandon());
        self.exit_code = self.exit_code.max(1);
    }

    pub(super) fn poll(&mut self, client: &mut Client, has_window: bool) -> Progress {
        let Some((file, run)) = self.runs.front_mut() else {
            self.screen.take().filter(|_| !has_window).inspect(|screen| client.print(screen));
            return Progress::Ended(self.exit_code);
        };
        match run.poll() {
            None => drop(self.runs.pop_front()),
            Some(TestEvent::Running(Event::Frame)) => return Progress::Frame,
            Some(TestEvent::Running(Event::Finished(outcome))) => {
                let name = self.case.take().map_or(file.clone(), |case| format!("{file}: {case}"));
                let emulator = run.runner().and_then(Runner::emulator).filter(|_| outcome.is_ok());
                self.screen = emulator.map(|emulator| framed_screen(emulator));
                match outcome {
                    Ok(()) => client.print(&format!("pass {name}")),
                    Err(Stop::Abandoned) => client.tell(&format!("{name} was stopped")),
                    Err(stop) => {
                        client.print_failure(&format!("FAIL {name}\n{stop}"));
                        self.exit_code = self.exit_code.max(exit_code(&stop));
                    }
                }
            }
            Some(TestEvent::Running(event)) => client.relay(event),
            // A case starts from a copy, which has the breakpoints as they were at the end of the set-up.
            Some(TestEvent::Started { case, .. }) => {
                self.case = case;
                run.runner().into_iter().for_each(Runner::hold);
            }
            Some(TestEvent::SetUp) => {}
        }
        Progress::Other
    }
}

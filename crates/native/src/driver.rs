//! [`drive`]: the blocking loop that polls a runner until its task has finished.

use crate::{FileSystem, interrupt, notice};
use emulator::Emulator;
use runner::load::launch::Setup;
use runner::load::sources::Source;
use runner::{Event, Options, Runner, Stop, Task};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

/// Receives the frames of a task, and what its steps print.
pub trait Observer {
    /// Returns false to abandon the task.
    fn frame(&mut self, _emulator: &mut Emulator) -> bool {
        true
    }

    /// A write error is ignored, so that the steps still reach their verdict.
    fn output(&mut self, text: &str) {
        let _ = std::io::stdout().write_all(text.as_bytes());
    }

    /// Is given every event but a frame and the last.
    fn event(&mut self, event: Event) {
        match event {
            Event::Output(text) => self.output(&text),
            Event::Trace { text, .. } => self.output(&(text + "\n")),
            Event::Notice(message) => notice::tell(message.to_string()),
            Event::Value { .. } | Event::Frame | Event::Finished(_) => {}
        }
    }
}

pub struct Headless;

impl Observer for Headless {}

/// Draws frames and mixes sound as a window would, for `--render`, and passes the other events on.
pub struct Rendering<T>(pub T);

impl<T: Observer> Observer for Rendering<T> {
    fn event(&mut self, event: Event) {
        self.0.event(event);
    }

    fn frame(&mut self, emulator: &mut Emulator) -> bool {
        emulator.set_drawing(true);
        emulator.set_sound(true);
        true
    }
}

/// As [`Runner::new`], on the real file system.
pub fn new_runner(setup: Setup, sources: Vec<Source>, folder: &Path, options: Options) -> Runner {
    Runner::new(Arc::new(FileSystem), setup, sources, folder, options)
}

/// Runs a task to its end. Ctrl-C abandons it, and [`Task::Play`] completes its files before the exit.
pub fn drive(runner: &mut Runner, task: Task, observer: &mut dyn Observer) -> Result<(), Stop> {
    let _deferral = matches!(task, Task::Play(_)).then(interrupt::defer);
    runner.begin(task);
    while let Some(event) = runner.poll() {
        match event {
            Event::Frame => {
                if interrupt::is_pending()
                    || runner.emulator().is_some_and(|emulator| !observer.frame(emulator))
                {
                    runner.abandon();
                }
            }
            Event::Finished(outcome) => return outcome,
            event => observer.event(event),
        }
    }
    Ok(())
}

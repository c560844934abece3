//! The runner as a front end sees it: give it a task, and poll it until that has finished.
//!
//! One poll runs the machine for a frame at most. It may also open files, boot a machine, or run a copy of it
//! ahead for up to a minute of emulated time, which takes some tenths of a second.

use crate::context::StepContext;
use crate::files::Files;
use crate::load::launch::Setup;
use crate::load::sources::Source;
use crate::mailbox::Mailbox;
use crate::script::Step;
use crate::{Held, Notice, Options, Script, Session, Stop};
use emulator::Emulator;
use std::path::Path;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

pub enum Task {
    /// Runs a whole script, gives its verdict and completes its output files.
    Play(Script),
    /// Runs the steps before the first case of a script, with no verdict. [`crate::TestRun`] gives this task.
    SetUp(Script),
    /// As [`Task::Play`] for one case, on a [`Runner::copy`] that was made after the set-up.
    Case(Script, usize),
    /// Runs some steps, with no final verdict, since more may follow.
    Perform(Script),
    /// Runs one step that has no source text, as the Rust API gives it.
    Step(Step),
    /// Starts again with these files, after the current machine's verdict.
    Load(Vec<Source>),
    /// Runs a machine from [`Session::restart_with`] until its tape has loaded.
    AwaitLoad,
    /// Starts a machine unless one is running, and gives the verdict on what has happened so far.
    JudgeSoFar,
    /// Lets the machine act on its last key or load, as it does before a check.
    Settle,
    /// Gives the final verdict on steps that were run a few at a time.
    End,
    /// Completes the current machine's saves, printout, recordings and line counts.
    Finish,
    /// Runs one frame of live use, with no verdict.
    RunFrame,
}

#[derive(Debug)]
pub enum Event {
    /// A step has run the machine for a frame. [`Runner::emulator`] has its picture and its sound.
    Frame,
    /// What a step prints, with its line end.
    Output(String),
    /// A line of BASIC is starting, in a trace. `text` has its place and its source, with no line end.
    Trace {
        line: u16,
        text: String,
    },
    /// A value that `print` has found. The next event is the [`Event::Output`] that shows it.
    Value {
        name: String,
        value: basic::Value,
    },
    Notice(Notice),
    /// The task's last event, with its verdict.
    Finished(Result<(), Stop>),
}

type Running = Pin<Box<dyn Future<Output = (Box<Session>, Result<(), Stop>)> + Send>>;

pub struct Runner {
    /// None while a task has it.
    session: Option<Box<Session>>,
    /// The mutex is never locked. It only lets a runner be shared between threads.
    task: Mutex<Option<Running>>,
    mailbox: Mailbox,
    /// Held here while the task is suspended at a frame.
    emulator: Option<Box<Emulator>>,
}

impl Runner {
    /// The first step that needs a machine starts one with `sources`. `folder` is where its `SAVE` writes.
    pub fn new(
        files: Arc<dyn Files>,
        setup: Setup,
        sources: Vec<Source>,
        folder: &Path,
        options: Options,
    ) -> Self {
        let mailbox = Mailbox::default();
        let session = Session::new(mailbox.host(files), mailbox.clone(), setup, sources, folder, options);
        Self::with_session(session, mailbox)
    }

    pub(crate) fn beside(context: &StepContext) -> Self {
        let mailbox = Mailbox::default();
        Self::with_session(Session::beside(context, mailbox.clone()), mailbox)
    }

    fn with_session(session: Session, mailbox: Mailbox) -> Self {
        Self { session: Some(session.into()), task: Mutex::new(None), mailbox, emulator: None }
    }

    /// An independent runner in the same state: its machine, what its verdict awaits, its saves in memory, its
    /// symbols, seed and breakpoints. Recordings stay with the original.
    ///
    /// # Panics
    ///
    /// If the last task has not finished.
    pub fn copy(&self) -> Self {
        let mailbox = Mailbox::default();
        Self::with_session(self.session().copy(mailbox.clone()), mailbox)
    }

    /// # Panics
    ///
    /// If the last task has not finished.
    pub fn begin(&mut self, task: Task) {
        let mut session = self.session.take().expect("the last task has finished");
        self.mailbox.open().is_abandoned = false;
        self.task = Mutex::new(Some(Box::pin(async move {
            let outcome = session.run_task(task).await;
            (session, outcome)
        })));
    }

    /// The next event. None once the task has finished.
    pub fn poll(&mut self) -> Option<Event> {
        if let Some(event) = self.mailbox.open().events.pop_front() {
            return Some(event);
        }
        let task = self.task.get_mut().unwrap_or_else(PoisonError::into_inner);
        let running = task.as_mut()?;
        self.mailbox.open().emulator = self.emulator.take();
        let last = match running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Event::Frame,
            Poll::Ready((session, outcome)) => {
                (self.session, *task) = (Some(session), None);
                Event::Finished(outcome)
            }
        };
        let mut contents = self.mailbox.open();
        self.emulator = contents.emulator.take();
        contents.events.push_back(last);
        contents.events.pop_front()
    }

    /// The task stops at its present frame, with [`Stop::Abandoned`]. It must still be polled to its end,
    /// in which it completes its files.
    pub fn abandon(&mut self) {
        self.mailbox.open().is_abandoned = true;
    }

    /// After [`Session::attach_debugger`], asks that the machine be held before it next runs.
    pub fn hold(&mut self) {
        self.mailbox.open().wants_hold = true;
    }

    /// The machine, if the last [`Event::Frame`] was no frame but a stop of the attached debugger.
    pub fn take_held(&mut self) -> Option<Box<Held>> {
        self.mailbox.open().held.take()
    }

    pub fn resume(&mut self, held: Box<Held>) {
        self.mailbox.open().resumed = Some(held);
    }

    /// Tells the attached debugger's history that a person's keys have gone to [`Self::emulator`].
    pub fn note_keys(&mut self) {
        self.mailbox.open().has_keys = true;
    }

    /// The machine, at a frame or between tasks. None until a step has needed one.
    pub fn emulator(&mut self) -> Option<&mut Emulator> {
        self.emulator.as_deref_mut().or(self.session.as_mut().and_then(|session| session.emulator()))
    }

    /// # Panics
    ///
    /// If the last task has not finished.
    pub fn session(&self) -> &Session {
        self.session.as_ref().expect("the last task has finished")
    }

    /// As [`Self::session`].
    pub fn session_mut(&mut self) -> &mut Session {
        self.session.as_mut().expect("the last task has finished")
    }
}

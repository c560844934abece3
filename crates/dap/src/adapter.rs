//! [`Adapter`]: the main loop, and the machine's way from running to stopped and back.

use crate::arguments::Arguments;
use crate::breakpoints::Breakpoints;
use crate::client::Client;
use crate::debuggee::{Debuggee, Progress, exit_code};
use crate::launch::Launch;
use crate::sources::Sources;
use crate::variables::Variables;
use crate::{OpenWindow, Window, console};
use anyhow::{Context, Result, anyhow, bail, ensure};
use native::interrupt;
use runner::script::{Motion, Unit};
use runner::{Held, Hold, Host, Reason};
use serde_json::{Value, json};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// The machine has one CPU.
pub const THREAD: u64 = 1;
const FRAME_TIME: Duration = Duration::from_millis(20);

pub struct Adapter {
    pub client: Client,
    pub launch: Launch,
    /// None before `launch`, and after the end.
    pub debuggee: Option<Debuggee>,
    /// While the user has it stopped, while a request needs it, and until `configurationDone`.
    pub held: Option<Box<Held>>,
    pub is_stopped: bool,
    pub is_configured: bool,
    pub is_disconnected: bool,
    pub stops_at_errors: bool,
    pub stops_at_failures: bool,
    /// The `reason` of the stop at which the present motion will arrive.
    pub arrival: &'static str,
    /// Events that must follow the response to the present request.
    pub after_response: Vec<(&'static str, Value)>,
    pub breakpoints: Breakpoints,
    pub sources: Sources,
    pub variables: Variables,
    window: Option<Box<dyn Window>>,
    open_window: OpenWindow,
}

impl Adapter {
    pub fn new(client: Client, open_window: OpenWindow) -> Self {
        Self {
            client,
            launch: Launch::default(),
            debuggee: None,
            held: None,
            is_stopped: false,
            is_configured: false,
            is_disconnected: false,
            stops_at_errors: true,
            stops_at_failures: false,
            arrival: "step",
            after_response: Vec::new(),
            breakpoints: Breakpoints::default(),
            sources: Sources::default(),
            variables: Variables::default(),
            window: None,
            open_window,
        }
    }

    pub fn run(mut self, messages: &Receiver<Result<Value, String>>) {
        // A signal lets the saves and the recordings be completed.
        let _deferral = interrupt::defer();
        let mut pause = Duration::ZERO;
        while !self.is_disconnected && !interrupt::is_pending() {
            match messages.recv_timeout(std::mem::take(&mut pause)) {
                Ok(Ok(message)) => self.answer(&message),
                Ok(Err(error)) => self.client.tell(&format!("warning: a message was ignored: {error:#}")),
                Err(RecvTimeoutError::Timeout) => pause = self.work(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.abandon();
    }

    /// Runs or shows a frame. Returns how long there is then nothing to do.
    fn work(&mut self) -> Duration {
        if self.window.as_ref().is_some_and(|window| window.is_closed()) {
            self.abandon();
        }
        if self.is_configured && !self.is_stopped {
            self.resume();
        }
        if self.is_configured && !self.is_stopped && self.debuggee.is_some() {
            self.advance_or_end();
            let program = self.debuggee.as_mut().and_then(Debuggee::program);
            let is_paced = program.is_some_and(|program| program.is_waiting()) && self.window.is_none();
            return if is_paced { FRAME_TIME } else { Duration::ZERO };
        }
        match (&mut self.window, &mut self.held) {
            (Some(window), Some(held)) => window.show_stopped(held.emulator()),
            _ => return FRAME_TIME * 5,
        }
        Duration::ZERO
    }

    pub fn start(&mut self, arguments: Arguments) -> Result<()> {
        ensure!(self.debuggee.is_none(), "a program has already been launched");
        self.launch = Launch::read(arguments)?;
        let (sender, notices) = mpsc::channel();
        let started =
            self.launch.start(&Host::new(native::host().files, move |notice| drop(sender.send(notice))));
        notices.try_iter().for_each(|notice| self.client.tell(&notice.to_string()));
        // A program is loaded at once, so that a mistake in it fails the launch. A test has a verdict instead.
        let is_program = self.debuggee.insert(started?).program().is_some();
        while is_program && self.held.is_none() && self.debuggee.is_some() {
            self.advance().map_err(|stop| anyhow!("{stop}"))?;
        }
        Ok(())
    }

    /// The machine, which is held for the moment if it is running.
    pub fn machine(&mut self) -> Result<&mut Held> {
        while self.held.is_none() {
            let debuggee = self.debuggee.as_mut().context("no program is running")?;
            debuggee.runner().into_iter().for_each(|runner| runner.hold());
            self.advance_or_end();
        }
        self.held.as_deref_mut().context("no program is running")
    }

    pub fn stopped_machine(&mut self) -> Result<&mut Held> {
        self.held.as_deref_mut().filter(|_| self.is_stopped).context("the program has not stopped")
    }

    /// Lets a stopped machine go on, once the request has been answered.
    pub fn go(&mut self, motion: Motion, unit: Option<Unit>) -> Result<()> {
        self.stopped_machine()?.aim(motion, unit)?;
        (self.is_stopped, self.arrival) = (false, "step");
        self.variables.clear();
        self.debuggee.as_mut().and_then(Debuggee::program).into_iter().for_each(|program| program.wake());
        Ok(())
    }

    pub fn pause(&mut self) -> Result<()> {
        if !self.launch.is_debugging {
            bail!("the program was started without debugging");
        }
        self.machine()?;
        if !self.is_stopped {
            self.machine()?.aim_to_pause();
            self.arrival = "pause";
        }
        Ok(())
    }

    fn resume(&mut self) {
        let Some(held) = &mut self.held else { return };
        if std::mem::take(&mut self.launch.stops_on_entry) {
            self.arrival = "entry";
            // A snapshot of machine code may never start a line of BASIC.
            if held.is_in_machine_code() || held.aim(Motion::Step(1), Some(Unit::Line)).is_err() {
                return self.stop("entry", None, &[]);
            }
        }
        self.give_back();
    }

    fn give_back(&mut self) {
        if let Some((held, runner)) = self.held.take().zip(self.debuggee.as_mut().and_then(Debuggee::runner))
        {
            runner.resume(held);
        }
    }

    fn advance_or_end(&mut self) {
        if let Err(stop) = self.advance() {
            self.client.print_failure(&stop.to_string());
            self.end(exit_code(&stop));
        }
    }

    /// Polls once. After an error there is no debuggee.
    fn advance(&mut self) -> Result<(), runner::Stop> {
        let Some(debuggee) = &mut self.debuggee else { return Ok(()) };
        match debuggee.poll(&mut self.client, self.window.is_some()) {
            Progress::Other => {}
            Progress::Ended(code) => self.end(code),
            Progress::Failed(stop) => {
                self.debuggee = None;
                return Err(stop);
            }
            Progress::Frame => {
                let Some(runner) = debuggee.runner() else { return Ok(()) };
                if let Some(held) = runner.take_held() {
                    self.receive(held);
                } else if let Some((window, emulator)) = self.window.as_mut().zip(runner.emulator())
                    && window.play_frame(emulator)
                {
                    runner.note_keys();
                }
            }
        }
        Ok(())
    }

    /// Decides whether the user is to see this hold as a stop.
    fn receive(&mut self, held: Box<Held>) {
        let held = self.held.insert(held);
        if std::mem::take(&mut self.launch.wants_window) {
            match (self.open_window)(held.emulator(), &self.launch.files) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.client.tell(&format!("{error:#}. The program runs headless.")),
            }
        }
        match held.why.clone() {
            _ if !self.launch.is_debugging => {}
            Hold::Visit => self.breakpoints.install(held, &mut self.sources, &mut self.client),
            Hold::Error if self.stops_at_errors => {
                let report = held.instance().report_text();
                self.stop("exception", report, &[]);
            }
            Hold::Failure(message) if self.stops_at_failures => {
                self.stop("exception", message.lines().next().map(String::from), &[]);
            }
            Hold::Error | Hold::Failure(_) => {}
            Hold::Stop { stop, mut ids } => {
                ids.retain(|&id| match self.breakpoints.log_message(id) {
                    Some(message) => {
                        self.client.print(&console::interpolate(held, message));
                        false
                    }
                    None => true,
                });
                let findings = Some(held.findings().join("; ")).filter(|text| !text.is_empty());
                match ids.first() {
                    Some(&id) => self.stop(self.breakpoints.reason(id), findings, &ids),
                    None if stop.reasons.contains(&Reason::Arrived) => self.stop(self.arrival, None, &[]),
                    None => {}
                }
            }
        }
    }

    fn stop(&mut self, reason: &str, text: Option<String>, ids: &[u64]) {
        self.is_stopped = true;
        if reason == "data breakpoint" {
            text.iter().for_each(|text| self.client.tell(text));
        }
        self.client.event("stopped", stopped(reason, text, ids));
    }

    /// Ends the program or the tests where they are.
    pub fn abandon(&mut self) {
        self.debuggee.iter_mut().for_each(Debuggee::abandon);
        (self.launch.is_debugging, self.launch.wants_window, self.window) = (false, false, None);
        while self.debuggee.is_some() {
            self.give_back();
            self.advance_or_end();
        }
    }

    fn end(&mut self, code: u8) {
        (self.debuggee, self.held, self.window, self.is_stopped) = (None, None, None, false);
        self.client.event("exited", json!({ "exitCode": code }));
        self.client.event("terminated", Value::Null);
    }
}

/// The body of a `stopped` event.
pub fn stopped(reason: &str, text: Option<String>, ids: &[u64]) -> Value {
    json!({
        "reason": reason, "threadId": THREAD, "allThreadsStopped": true, "text": text,
        "hitBreakpointIds": (!ids.is_empty()).then_some(ids),
    })
}

//! Answering each request, or handing it to the module that does.

use crate::adapter::{self, Adapter, THREAD};
use crate::arguments::Arguments;
use crate::breakpoints::Group;
use crate::client::headline;
use crate::debuggee::Debuggee;
use crate::{console, memory, stack};
use anyhow::{Context, Result, bail};
use basic::diagnostic::excerpt;
use runner::script::{Motion, Unit};
use runner::{Event, Held, Hold, Stop};
use serde_json::{Value, json};

const ERROR_FILTER: &str = "error";
const FAILURE_FILTER: &str = "failure";

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsFunctionBreakpoints": true,
        "supportsDataBreakpoints": true,
        "supportsDataBreakpointBytes": true,
        "supportsInstructionBreakpoints": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsReadMemoryRequest": true,
        "supportsWriteMemoryRequest": true,
        "supportsDisassembleRequest": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [{
            "filter": ERROR_FILTER,
            "label": "Error reports",
            "description": "Stop when BASIC gives any report but OK, STOP or BREAK",
            "default": true,
        }, {
            "filter": FAILURE_FILTER,
            "label": "Failed steps",
            "description": "Stop when a check or a wait of a test fails",
            "default": false,
        }],
    })
}

impl Adapter {
    pub fn answer(&mut self, message: &Value) {
        if message["type"] != "request" || !message["seq"].is_u64() {
            return self.client.tell("warning: a message was ignored: it is not a request with a `seq`");
        }
        let command = message["command"].as_str().unwrap_or_default();
        let outcome = self.dispatch(command, Arguments(&message["arguments"]));
        self.client.respond(message, outcome);
        for (name, body) in self.after_response.drain(..) {
            self.client.event(name, body);
        }
    }

    /// The body of the response.
    fn dispatch(&mut self, command: &str, arguments: Arguments) -> Result<Value> {
        let unit = (arguments.0["granularity"] == "instruction").then_some(Unit::Instruction);
        match command {
            "initialize" => {
                self.client.features = arguments.0.clone();
                self.after_response.push(("initialized", Value::Null));
                return Ok(capabilities());
            }
            "launch" => self.start(arguments)?,
            "configurationDone" => self.is_configured = true,
            "terminate" | "disconnect" => {
                self.abandon();
                self.is_disconnected = command == "disconnect";
            }
            "setBreakpoints" => return self.set_breakpoints(Group::of_source(arguments)?, arguments),
            "setFunctionBreakpoints" => return self.set_breakpoints(Group::Functions, arguments),
            "setDataBreakpoints" => return self.set_breakpoints(Group::Data, arguments),
            "setInstructionBreakpoints" => return self.set_breakpoints(Group::Instructions, arguments),
            "setExceptionBreakpoints" => {
                let filters = arguments.texts("filters")?;
                self.stops_at_errors = filters.contains(&ERROR_FILTER);
                self.stops_at_failures = filters.contains(&FAILURE_FILTER);
            }
            "continue" => {
                self.go(Motion::Continue, None)?;
                return Ok(json!({ "allThreadsContinued": true }));
            }
            "stepIn" => self.go(Motion::Step(1), unit)?,
            "next" => self.go(Motion::Next(1), unit)?,
            "stepOut" => self.go(Motion::Finish, unit)?,
            "stepBack" => self.go_back(|held| held.go_back(unit))?,
            "reverseContinue" => {
                let ids = self.breakpoints.that_stop();
                self.go_back(|held| held.go_back_to_breakpoint(&ids))
                    .context("no earlier stop at a line breakpoint was found")?
            }
            "pause" => self.pause()?,
            "threads" => return Ok(json!({ "threads": [{ "id": THREAD, "name": "Z80" }] })),
            "stackTrace" => {
                let held = self
                    .held
                    .as_deref_mut()
                    .filter(|_| self.is_stopped)
                    .context("the program has not stopped")?;
                let step = held.step().filter(|_| matches!(self.debuggee, Some(Debuggee::Tests(_))));
                return stack::trace(held, step, arguments, &mut self.sources, &self.client);
            }
            "exceptionInfo" => return self.exception_info(),
            "source" => return self.sources.content(arguments),
            "evaluate" => return console::evaluate(self, arguments),
            "scopes" | "variables" | "setVariable" | "setExpression" | "dataBreakpointInfo"
            | "readMemory" | "writeMemory" | "disassemble" => return self.inspect(command, arguments),
            _ => bail!("there is no request `{}`", excerpt(command, 60)),
        }
        Ok(Value::Null)
    }

    fn inspect(&mut self, command: &str, arguments: Arguments) -> Result<Value> {
        self.machine()?;
        let held = self.held.as_deref_mut().context("no program is running")?;
        match command {
            "scopes" => Ok(self.variables.scopes(held)),
            "variables" => self.variables.children(held.instance(), arguments),
            "setVariable" => self.variables.set(held, arguments),
            "setExpression" => console::set_expression(held, arguments),
            "dataBreakpointInfo" => self.variables.data_breakpoint(held.instance(), arguments),
            "readMemory" => memory::read(held.instance(), arguments),
            "writeMemory" => memory::write(held, arguments),
            _ => memory::disassemble(held.instance(), arguments, &mut self.sources, &self.client),
        }
    }

    fn set_breakpoints(&mut self, group: Group, arguments: Arguments) -> Result<Value> {
        // A test that has yet to start is left alone, so that it cannot end before `configurationDone`.
        if self.is_configured && self.debuggee.is_some() {
            drop(self.machine());
        }
        self.breakpoints.replace(&group, arguments, &mut self.sources, &self.client)?;
        if let Some(held) = self.held.as_mut().filter(|_| self.launch.is_debugging) {
            self.breakpoints.install(held, &mut self.sources, &mut self.client);
        }
        Ok(json!({ "breakpoints": self.breakpoints.report(&group) }))
    }

    fn go_back(&mut self, go: impl FnOnce(&mut Held) -> Result<Vec<Event>, Stop>) -> Result<()> {
        let held = self.stopped_machine()?;
        held.aim(Motion::Continue, None)?;
        let warnings = go(held).map_err(headline)?;
        let stopped = match &held.why {
            Hold::Stop { ids, .. } if !ids.is_empty() => adapter::stopped("breakpoint", None, ids),
            _ => adapter::stopped("step", None, &[]),
        };
        warnings.into_iter().for_each(|warning| self.client.relay(warning));
        self.variables.clear();
        self.after_response.push(("stopped", stopped));
        Ok(())
    }

    fn exception_info(&mut self) -> Result<Value> {
        let held = self.stopped_machine()?;
        let (name, description) = match (&held.why, held.instance().emulator.basic().report()) {
            (Hold::Error, Some(report)) => (format!("report {}", report.code), held.instance().report_text()),
            (Hold::Failure(message), _) => ("failed step".into(), Some(message.trim_end().into())),
            _ => bail!("the program has not stopped at an error"),
        };
        Ok(json!({ "exceptionId": name, "description": description, "breakMode": "always" }))
    }
}

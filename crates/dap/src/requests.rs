//! Answering each request, or handing it to the module that does.

use crate::adapter::{self, Adapter, THREAD};
use crate::arguments::Arguments;
use crate::breakpoints::Group;
use crate::client::headline;
use crate::{console, memory, stack};
use anyhow::{Context, Result, bail};
use basic::diagnostic::excerpt;
use runner::Hold;
use runner::script::{Motion, Unit};
use serde_json::{Value, json};

const ERROR_FILTER: &str = "error";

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
                self.stops_at_errors = arguments.texts("filters")?.contains(&ERROR_FILTER)
            }
            "continue" => {
                self.go(Motion::Continue, None)?;
                return Ok(json!({ "allThreadsContinued": true }));
            }
            "stepIn" => self.go(Motion::Step(1), unit)?,
            "next" => self.go(Motion::Next(1), unit)?,
            "stepOut" => self.go(Motion::Finish, unit)?,
            "stepBack" => self.step_back(unit)?,
            "reverseContinue" => bail!("the machine goes back a step at a time, and not to a breakpoint"),
            "pause" => self.pause()?,
            "threads" => {
                let name = self.held.as_ref().map(|held| held.instance().emulator.model().to_string());
                return Ok(
                    json!({ "threads": [{ "id": THREAD, "name": name.as_deref().unwrap_or("Z80") }] }),
                );
            }
            "stackTrace" => {
                let held = self
                    .held
                    .as_deref()
                    .filter(|_| self.is_stopped)
                    .context("the program has not stopped")?;
                return stack::trace(held, arguments, &mut self.sources, &self.client);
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

    fn step_back(&mut self, unit: Option<Unit>) -> Result<()> {
        let held = self.stopped_machine()?;
        held.aim(Motion::Continue, None)?;
        for event in held.go_back(unit).map_err(headline)? {
            if matches!(event, runner::Event::Notice(_)) {
                self.client.relay(event);
            }
        }
        self.variables.clear();
        self.after_response.push(("stopped", adapter::stopped("step", None, &[])));
        Ok(())
    }

    fn exception_info(&mut self) -> Result<Value> {
        let held = self.stopped_machine()?;
        let report = held.instance().emulator.basic().report().filter(|_| held.why == Hold::Error);
        let report = report.context("the program has not stopped at an error")?;
        Ok(json!({
            "exceptionId": format!("report {}", report.code),
            "description": held.instance().report_text(),
            "breakMode": "always",
        }))
    }
}

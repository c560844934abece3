//! The state of a machine, as the fields of an event.

use emulator::Activity;
use runner::script::Register;
use runner::{Reason, Session};
use serde_json::{Map, Value, json};

const REGISTERS: [&str; 8] = ["af", "bc", "de", "hl", "ix", "iy", "sp", "pc"];

/// Null if no machine is running, as after a `machine` step.
pub fn state(session: &Session) -> Value {
    let Some(instance) = session.instance() else { return Value::Null };
    let (emulator, cpu) = (&instance.emulator, instance.calls.registers(&instance.emulator));
    let activity = match emulator.activity() {
        Activity::Busy | Activity::Running | Activity::Reporting => "running",
        Activity::Input | Activity::Prompt => "input",
        Activity::Stopped => "stopped",
    };
    let report = emulator.basic().report().map(|report| {
        json!({ "code": report.code, "line": report.line, "text": report.shown, "is_error": report.is_error })
    });
    let register =
        |name: &str| (name.into(), Register::named(name).map(|register| register.read(&cpu)).into());
    let stop = session.last_stop().map(|stop| {
        let reasons: Vec<&str> = stop.reasons.iter().map(reason).collect();
        json!({ "reasons": reasons, "line": stop.line, "pc": stop.pc })
    });
    json!({
        "machine": emulator.model().name(),
        "screen": emulator.screen().text().lines().collect::<Vec<_>>(),
        "activity": activity,
        "report": report,
        "registers": Map::from_iter(REGISTERS.map(register)),
        "t_states": emulator.now().0,
        "stop": stop,
    })
}

fn reason(reason: &Reason) -> &'static str {
    match reason {
        Reason::Breakpoint(_) => "breakpoint",
        Reason::Changed { .. } => "changed",
        Reason::Accessed(..) => "accessed",
        Reason::Arrived | Reason::Woken => "arrived",
        Reason::Halted => "halted",
        Reason::SubroutineReturned | Reason::CallReturned => "returned",
        Reason::WantsKey => "wants_key",
        Reason::Ended => "ended",
        Reason::TimedOut(_) => "timed_out",
    }
}

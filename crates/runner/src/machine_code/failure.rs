//! The message for a `call` that has failed: its cause, and the last instructions that it ran.

use super::disassembly::listing;
use crate::Stop;
use crate::instance::Instance;
use crate::script::Time;
use emulator::routine::{Ending, Fault, Finished, Replay};

/// Why a call was abandoned.
pub enum Cause {
    Timeout(Time),
    /// A timeout, in the firmware's wait for a key.
    WantsKey(Time),
    Halted,
    WentToBasic,
    /// As the verdict has put it.
    Error(String),
}

pub fn explain(instance: &Instance, finished: &Finished, cause: Option<Cause>, replay: &Replay) -> Stop {
    let place = |address| instance.symbols.describe(address);
    let outcome = match (finished.ending, &cause) {
        (Ending::Returned, _) => None,
        (Ending::Unbalanced(left), _) => Some(format!("wrecked its stack: it returned {}", imbalance(left))),
        (Ending::Reset, _) => Some("reset the machine".into()),
        (Ending::Report(code), _) => {
            let words = basic::report_text(code, instance.emulator.language());
            Some(format!(
                "raised BASIC's report {code}{}",
                words.map(|words| format!(" ({words})")).unwrap_or_default()
            ))
        }
        (_, Some(Cause::Timeout(time))) => Some(format!("did not return within {time}")),
        (_, Some(Cause::WantsKey(time))) => {
            Some(format!("did not return within {time}, as the firmware is waiting for a key"))
        }
        (_, Some(Cause::Halted)) => Some("halted with interrupts off, so it can never return".into()),
        (_, Some(Cause::WentToBasic)) => Some("went into BASIC's editor, and did not return".into()),
        (_, Some(Cause::Error(_)) | None) => None,
    };
    let fault = replay.fault.map(|fault| match fault {
        Fault::StrayReturn { at, to, left } => {
            format!("wrecked its stack: the RET at {} went to {}, {}", place(at), place(to), imbalance(left))
        }
        Fault::EmptyMemory { at } if at == finished.address() => {
            "has no code: the memory there is empty".into()
        }
        Fault::EmptyMemory { at } => format!("ran into empty memory at {}", place(at)),
        Fault::Overflow { bytes, calls, at } => {
            format!(
                "wrecked its stack: that grew by {bytes} bytes, in {calls} nested calls, down to ${at:04X}"
            )
        }
    });
    let trail = match replay.trail.is_empty() {
        true => format!("it got as far as {}", place(finished.registers.pc)),
        false => {
            format!("the last instructions:\n{}", listing(&instance.symbols, replay.trail.iter().copied()))
        }
    };
    let pc = finished.registers.pc;
    let is_in_rom = pc < 0x4000 && replay.trail.last().is_some_and(|last| last.address >= 0x4000);
    let trail = match is_in_rom && finished.ending == Ending::Abandoned && fault.is_none() {
        true => format!("{trail}\nit was then in the ROM, at {}\n", place(pc)),
        false => trail + "\n",
    };
    let routine = format!("the routine at {}", place(finished.address()));
    Stop::Failed(match (fault, outcome, cause) {
        (Some(fault), Some(outcome), _) if !matches!(finished.ending, Ending::Unbalanced(_)) => {
            format!("{routine} {fault}\nafter that, it {outcome}\n{trail}")
        }
        (Some(what), ..)
        | (None, Some(what), Some(Cause::WantsKey(_) | Cause::Halted | Cause::WentToBasic) | None) => {
            format!("{routine} {what}\n{trail}")
        }
        (None, Some(timeout), _) => {
            format!("{routine} {timeout}\n{trail}help: `within TIME` sets the limit\n")
        }
        (None, None, Some(Cause::Error(error))) => return Stop::UnexpectedError(format!("{error}{trail}")),
        (None, None, _) => format!("{routine} did not return\n{trail}"),
    })
}

fn imbalance(left: i16) -> String {
    match left {
        0 => "as its return address had been changed".into(),
        1.. => format!("with {left} bytes still on the stack"),
        _ => format!("with {} bytes too many taken off the stack", left.unsigned_abs()),
    }
}

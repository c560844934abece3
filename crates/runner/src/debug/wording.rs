//! A [`DebugStop`] as the debugger prints it.

use super::{DebugStop, Reason};
use crate::instance::Instance;
use crate::{machine_code, print};
use emulator::Access;

/// A line for each reason, and then the place.
pub fn describe(stop: &DebugStop, instance: &Instance) -> String {
    let mut lines: Vec<String> = stop.reasons.iter().filter_map(|reason| why(reason, instance)).collect();
    let access = stop.reasons.iter().find_map(|reason| match reason {
        Reason::Accessed(_, access) => Some(access),
        _ => None,
    });
    if let Some(access) = access {
        lines.push(match access.instruction {
            Some(address) => machine_code::disassembly(instance, address, 1),
            None => "by an interrupt".into(),
        });
        lines.extend(stop.line.map(|line| instance.line_text(line)));
    } else if matches!(stop.reasons[..], [Reason::Halted | Reason::CallReturned]) {
        // The reason says where the CPU is.
    } else if !stop.is_in_machine_code {
        lines.push(print::position(instance));
    } else {
        lines.push(machine_code::disassembly(instance, stop.pc, 1));
    }
    lines.join("\n")
}

pub(super) fn why(reason: &Reason, instance: &Instance) -> Option<String> {
    Some(match reason {
        Reason::Breakpoint(place) => format!("break at {place}"),
        Reason::Changed { variable, from, to, line } => {
            let [from, to] = [from, to].map(|value| value.as_deref().unwrap_or("nothing"));
            let by = line.map(|line| format!(" in line {line}")).unwrap_or_default();
            format!("{variable} changed from {from} to {to}{by}")
        }
        &Reason::Accessed(_, Access { address, is_write, old, new, .. }) => {
            let (hex, name) = (format!("${address:04X}"), instance.symbols.describe(address));
            let place = if name == hex { format!("{hex} ({address})") } else { format!("{name} ({hex})") };
            if is_write {
                format!("break at a write to {place}, from {old} to {new}")
            } else {
                format!("break at a read of {place}, which holds {old}")
            }
        }
        Reason::Woken => "the CPU was halted until an interrupt".into(),
        Reason::Halted => "the CPU is halted, and no interrupt comes".into(),
        Reason::SubroutineReturned => "the subroutine has returned".into(),
        Reason::CallReturned => "the routine has returned".into(),
        Reason::WantsKey => "the program wants a key".into(),
        Reason::TimedOut(time) => format!("still running after {time}"),
        Reason::Arrived | Reason::Ended => return None,
    })
}

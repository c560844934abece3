//! The debugger's steps: `break`, `watch`, `unbreak`, `continue`, `step`, `next`, `finish` and `back`.
//!
//! Each motion ends in a [`DebugStop`], which says why and where. Only `wording` turns that into text.

mod attachment;
mod breakpoints;
mod condition;
mod held;
mod history;
mod line_goal;
mod motion;
mod reach;
mod replay;
mod stop;
mod wording;

pub use attachment::Hold;
pub use breakpoints::Breakpoints;
pub use held::{EditorBreakpoint, Held, hold};
pub use history::{History, keep_history};
pub use stop::{DebugStop, Reason};

use super::Stop;
use super::context::StepContext;
use super::verdict::Pending;
use crate::script::DebugStep;

pub async fn step(context: &mut StepContext<'_>, step: &DebugStep) -> Result<(), Stop> {
    match *step {
        DebugStep::Break(ref place, ref condition) => {
            context.breakpoints.add(place, condition.as_ref(), context.instance)?
        }
        DebugStep::Unbreak(ref which) => context.breakpoints.remove(which.as_ref(), context.instance)?,
        DebugStep::Go { motion, unit, within } => {
            context.instance.verdict.stop_awaiting_response(Pending::Nothing);
            let stop = motion::go(context, motion, unit, within).await?;
            context.print_line(&wording::describe(&stop, context.instance));
            context.breakpoints.last_stop = Some(stop);
        }
    }
    Ok(())
}

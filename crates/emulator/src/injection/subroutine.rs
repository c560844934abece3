//! Calling a subroutine from outside the program, and going back to the program when it returns.

use super::saved_context::SavedContext;
use super::{InjectionError, UPPER_ROWS};
use crate::report::ReportWatch;
use crate::{Activity, Emulator, Pause};
use media::model::Family;

/// A subroutine that has yet to return.
#[derive(Clone)]
pub struct Subroutine {
    context: SavedContext,
    reports: ReportWatch,
    /// What an `INPUT` that was waiting had on the screen.
    lower_rows: Option<Vec<String>>,
}

impl Emulator {
    /// Starts the subroutine at a [safe point](Self::next_safe_point). Its `RETURN` gives [`Pause::Returned`].
    pub fn call_subroutine(&mut self, line: u16) -> Result<(), InjectionError> {
        match self.activity() {
            Activity::Stopped => self.make_room_to_print()?,
            // Whether the `INPUT` can go on is known only once the subroutine has run.
            _ if self.has_half_typed_reply() => return Err(InjectionError::HalfTyped),
            Activity::Input if self.rom.position_before_input(self.machine.as_ref()).is_some() => {
                self.restart_statement()
            }
            _ => {}
        }
        let lower_rows = (self.activity() == Activity::Input).then(|| self.lower_rows());
        let context = SavedContext::take(self)?;
        let machine = self.machine.as_mut();
        let e_line = machine.peek_word(self.rom.profile().e_line);
        self.rom.clear_workspace(machine, e_line);
        self.rom.enter_subroutine(machine, line, context.stack);
        self.subroutines.push(Subroutine {
            context,
            reports: self.probes.monitor.reports.clone(),
            lower_rows,
        });
        self.probes.monitor.activity = Activity::Running;
        self.debugger().pause_at_lines(true);
        Ok(())
    }

    /// How many calls of [`Self::call_subroutine`] have yet to return. A report ends them all.
    pub fn subroutines_under_way(&self) -> usize {
        self.subroutines.len()
    }

    /// Whether the program can go no further without a key: at `INPUT`, `scroll?` or a long `PAUSE`.
    pub fn waits_for_key(&self) -> bool {
        matches!(self.activity(), Activity::Input | Activity::Prompt)
            || self.keyboard().wants_input() && self.rom.is_pausing(self.machine.as_ref())
    }

    pub(crate) fn follow_subroutines(&mut self, pause: Pause) -> Pause {
        if self.subroutines.is_empty() {
            return pause;
        }
        let profile = self.rom.profile();
        let err_sp = self.machine.peek_word(profile.err_sp);
        let starts_statement = matches!(pause, Pause::Line(_) | Pause::Statement(_));
        if pause == Pause::Stopped {
            while self.subroutines.pop().is_some() {
                self.debugger().pause_at_lines(false);
            }
        }
        let Some(call) = self.subroutines.pop_if(|call| starts_statement && err_sp == call.context.stack - 4)
        else {
            return pause;
        };
        let is_disturbed = call.lower_rows.is_none_or(|rows| rows != self.lower_rows());
        call.context.restore(self, self.machine.peek_word(profile.e_line), is_disturbed);
        self.probes.monitor.reports = call.reports;
        self.debugger().pause_at_lines(false);
        Pause::Returned
    }

    fn lower_rows(&self) -> Vec<String> {
        self.screen().rows().split_off(self.screen().lower_screen_start().min(UPPER_ROWS))
    }

    /// A command clears the editor's listing away, and so does this. A ZX81 always clears the screen, and so
    /// does not keep its print position when it stops. Here it keeps the screen, and prints below the rest.
    fn make_room_to_print(&mut self) -> Result<(), InjectionError> {
        if self.probes.monitor.reports.editor_took_key {
            self.probes.monitor.reports = ReportWatch::default();
            self.run_own("CLS")
        } else if self.model.family() == Family::Zx81 && self.screen().print_position().0 >= UPPER_ROWS {
            let last_used = self.screen().rows()[..UPPER_ROWS].iter().rposition(|row| !row.trim().is_empty());
            self.print_at(last_used.map_or(0, |row| row + 1), 0)
        } else {
            Ok(())
        }
    }
}

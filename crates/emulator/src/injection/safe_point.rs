//! Finding the next moment at which BASIC can be run from outside the program.
//!
//! A step usually ends with its frame, in the middle of a statement that may be moving the variables or
//! storing one. A copy is run ahead to learn when that is over.

use crate::{Activity, Emulator, Pause};
use basic::{NO_LINE, variables};
use media::time::TStates;
use std::borrow::Cow;

/// Short enough to find the CPU in a ZX81's keyboard scan.
const STRIDE: TStates = TStates(200);
/// A statement that has moved no variables for this long, such as a long `BEEP` or a `LOAD` with no tape, is
/// not going to.
const MOST_FRAMES: u64 = 100;
/// For one that keeps moving them, as a ZX81 does while it expands its display in SLOW mode.
const MOST_FRAMES_OF_MOVING: u64 = 3000;

impl Emulator {
    /// The time to run to before [`Self::assign`] or [`Self::call_subroutine`]. It may be now.
    pub fn next_safe_point(&self) -> TStates {
        let mut ahead = self.at_safe_point(|_| false).unwrap_or(Cow::Borrowed(self));
        let end = ahead.now() + self.model.timing().frame() * 2;
        while ahead.safe_at != ahead.now()
            && self.rom.is_in_display(ahead.machine.as_ref())
            && ahead.now() < end
        {
            let limit = ahead.now() + STRIDE;
            ahead.to_mut().run_until(limit);
        }
        ahead.now()
    }

    /// A copy in which the variables are whole. It is of this very moment, unless the firmware is changing them.
    pub(super) fn with_whole_variables(&self) -> Self {
        if self.is_safe() {
            return self.clone();
        }
        // The editor may have its own ROM and stack in place, or be about to clear the variables.
        if self.activity() == Activity::Busy {
            return self.at_safe_point(|_| false).unwrap_or(Cow::Borrowed(self)).into_owned();
        }
        let area = self.basic().variables_area();
        let is_unchanged = |ahead: &Self| ahead.basic().variables_area() == area;
        let is_idle =
            |ahead: &Self| is_unchanged(ahead) && variables::layout(&area, self.language()).is_some();
        self.at_safe_point(is_idle)
            .filter(|ahead| !is_unchanged(ahead))
            .unwrap_or(Cow::Borrowed(self))
            .into_owned()
    }

    /// None if there is none soon, or if `give_up` says so, which is asked once a frame's time has passed.
    fn at_safe_point(&self, give_up: impl Fn(&Self) -> bool) -> Option<Cow<'_, Self>> {
        if self.is_safe() {
            return Some(Cow::Borrowed(self));
        }
        let (mut ahead, frame) = (self.clone(), self.model.timing().frame());
        ahead.set_drawing(false);
        ahead.debugger().pause_at_lines(true);
        // The command that starts a program would clear its variables, so it is run too.
        let is_starting = self.activity() == Activity::Busy;
        let end_of_variables = |now: &Self| now.machine.peek_word(now.rom.profile().e_line);
        let (mut last_end, mut moved_at) = (end_of_variables(self), self.now());
        while ahead.now() < (moved_at + frame * MOST_FRAMES).min(self.now() + frame * MOST_FRAMES_OF_MOVING) {
            if last_end != end_of_variables(&ahead) {
                (last_end, moved_at) = (end_of_variables(&ahead), ahead.now());
            }
            match ahead.run_until(ahead.now() + STRIDE) {
                Pause::Line(NO_LINE..) | Pause::Statement(NO_LINE..) if !is_starting => {
                    ahead.safe_at = ahead.now()
                }
                Pause::Frame if ahead.now() >= self.now() + frame && give_up(&ahead) => return None,
                _ => {}
            }
            // An interrupt handler in RAM may have cut into a statement.
            let is_in_handler = ahead.cpu().im == 2 && !ahead.cpu().iff1 && ahead.safe_at != ahead.now();
            if ahead.is_safe() && !is_in_handler {
                return Some(Cow::Owned(ahead));
            }
        }
        None
    }

    fn is_safe(&self) -> bool {
        self.safe_at == self.now()
            || match self.activity() {
                Activity::Input | Activity::Prompt | Activity::Stopped => true,
                Activity::Running => self.rom.is_pausing(self.machine.as_ref()) || self.is_in_machine_code(),
                Activity::Busy | Activity::Reporting => false,
            }
    }

    /// Below the program lies the firmware's own code for paging. A ZX81 runs its display above 8000h.
    pub(super) fn is_in_machine_code(&self) -> bool {
        let machine = self.machine.as_ref();
        machine.cpu().pc >= self.rom.program_area(machine).start && !self.rom.is_in_display(machine)
    }
}

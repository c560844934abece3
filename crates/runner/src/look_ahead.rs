//! Running a copy of the emulator ahead, to learn what the program will do without changing the steps'
//! timing.

use crate::script::Time;
use emulator::{Emulator, Pause, Report};
use std::time::Duration;

/// The longest that a program's response to a key is followed.
pub const LONGEST_RESPONSE: Time = Time::Clock(Duration::from_mins(1));
/// From an error to the editor's wait for a key, on the slowest firmware.
const REPORTING: Time = Time::Frames(50);
/// An error within this many statements, and this many frames, of an awaited text counts as part of it.
const NEXT_STATEMENTS: u32 = 10;
const NEXT_FRAMES: Time = Time::Frames(20);

pub struct LookAhead(Emulator);

impl LookAhead {
    pub fn of(emulator: &Emulator) -> Self {
        let mut copy = emulator.clone();
        copy.set_drawing(false);
        copy.debugger().clear_breakpoints();
        Self(copy)
    }

    /// Runs until `done` returns true, or for `time`. Returns false on a timeout.
    pub fn run_until(&mut self, time: Time, mut done: impl FnMut(&Emulator, Pause) -> bool) -> bool {
        let end = self.0.now() + time.t_states(self.0.model().timing());
        while self.0.now() < end {
            let pause = self.0.run();
            if done(&self.0, pause) {
                return true;
            }
        }
        false
    }

    /// Runs until the program next waits for a key or stops, or until `interrupt` returns true at a frame's
    /// end.
    pub fn through_response(mut self, mut interrupt: impl FnMut(&Emulator) -> bool) -> Self {
        self.0.keyboard_mut().watch_for_input(true);
        self.run_until(LONGEST_RESPONSE, |now, pause| {
            pause == Pause::Frame && (interrupt(now) || now.keyboard().wants_input())
        });
        self
    }

    /// Makes the copy pause at each statement, and detect when the program waits for a key.
    pub fn following_program(mut self) -> Self {
        self.0.debugger().pause_at_lines(true);
        self.0.keyboard_mut().watch_for_input(true);
        self
    }

    pub fn through_next_statements(self) -> Self {
        let (mut ahead, mut statements) = (self.following_program(), 0);
        ahead.run_until(NEXT_FRAMES, |now, pause| {
            statements += u32::from(matches!(pause, Pause::Line(_) | Pause::Statement(_)));
            statements > NEXT_STATEMENTS || now.keyboard().wants_input()
        });
        ahead.through_report()
    }

    /// If an error has been raised, runs until its report is on the screen.
    pub fn through_report(mut self) -> Self {
        if self.0.basic().may_be_stopping() {
            self.run_until(REPORTING, |now, _| !now.basic().may_be_stopping());
        }
        self
    }

    pub fn emulator(&self) -> &Emulator {
        &self.0
    }

    pub fn report(&self) -> Option<&Report> {
        self.0.basic().report()
    }

    pub fn ends_in_error(&self) -> bool {
        self.report().is_some_and(|report| report.is_error)
    }
}

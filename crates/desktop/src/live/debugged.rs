//! Live use under an editor's debugger, which runs and stops the machine itself.

use super::Live;
use crate::console::{Command, Input, LiveCommand, MachineCommand};
use emulator::Emulator;

impl Live {
    /// Shows the frame that has just run, and gives the machine the user's keys. Returns whether there were any.
    pub fn play_debugged_frame(&mut self, emulator: &mut Emulator) -> bool {
        if self.still.take().is_some() {
            self.notice = None;
            self.key_input.release_all(emulator);
        }
        self.is_handed_over = true;
        emulator.set_drawing(true);
        self.key_input.end_frame(emulator);
        let inputs = self.after_frame(emulator);
        let has_input = !inputs.is_empty();
        for input in inputs {
            match input {
                Input::Command(command) => self.run_debugged_command(command, emulator),
                input => self.handle_input(input, emulator),
            }
        }
        has_input
    }

    /// Keeps the window alive at a stop. Keys do not reach the machine.
    pub fn show_stopped(&mut self, emulator: &mut Emulator) {
        // The last frame that was drawn is older than what the program has just printed.
        if self.still.as_ref().is_none_or(|(time, _)| *time != emulator.now()) {
            self.still = Some((emulator.now(), emulator.screen().next_frame()));
            self.notice = Some(("stopped in the debugger".into(), None));
        }
        let timing = emulator.model().timing();
        self.audio.play(emulator, false);
        self.pacer.finish_frame(timing.duration(timing.frame()), crate::Speed::TRUE);
        self.show(emulator);
        for input in self.console.read() {
            if let Input::Command(command @ Command::Live(_)) = input {
                self.run_debugged_command(command, emulator);
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        self.ending.is_some()
    }

    /// A command that pauses or replaces the machine would go behind the debugger's back.
    fn run_debugged_command(&mut self, command: Command, emulator: &mut Emulator) {
        match command {
            Command::Live(LiveCommand::Pause) => self.show_briefly("pause it from the editor"),
            Command::Live(command) if command != LiveCommand::Menu => {
                self.run_live_command(command, emulator)
            }
            Command::Machine(command @ (MachineCommand::Tape(_) | MachineCommand::Paste)) => {
                self.run_machine_command(command, emulator)
            }
            _ => self.show_briefly("that cannot be done under the debugger"),
        }
    }
}

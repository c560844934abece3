//! Checks of the screen by position, of sound and of the printer, as `docs/screen-and-sound.md` gives them.

pub mod common;

#[path = "screen_and_sound/position.rs"]
mod position;
#[path = "screen_and_sound/printer.rs"]
mod printer;
#[path = "screen_and_sound/sound.rs"]
mod sound;
#[path = "screen_and_sound/still.rs"]
mod still;

use common::{Outcome, Sandbox, originals};

const ZX81S: [&str; 3] = ["zx81", "ts1000", "ts1500"];
const COLOUR_MACHINES: [&str; 4] = ["spectrum48", "spectrum128", "tc2048", "ts2068"];

/// A listing, and the machine and firmware on which steps run it.
struct Program<'a> {
    sandbox: Sandbox,
    machine: &'a str,
    rom: &'a str,
}

impl<'a> Program<'a> {
    fn new(machine: &'a str, rom: &'a str, listing: &str) -> Self {
        Self { sandbox: Sandbox::with("a.bas", listing), machine, rom }
    }

    fn run(&self, steps: &str, more: &[&str]) -> Outcome {
        println!("{} {}: {steps}", self.machine, self.rom);
        let arguments = ["run", "a.bas", "--machine", self.machine, "--rom", self.rom, "--do", steps];
        Outcome::of(self.sandbox.command_with_roms(&arguments).args(more))
    }

    #[track_caller]
    fn passes(&self, steps: &str) {
        self.run(steps, &[]).success();
    }

    #[track_caller]
    fn fails(&self, steps: &str, message: &str) {
        self.run(steps, &[]).fails(1, &[message]);
    }

    #[track_caller]
    fn refuses(&self, steps: &str, message: &str) {
        self.run(steps, &[]).fails(2, &[message]);
    }
}

/// Makes two tests of each function that takes a firmware.
macro_rules! on_both_firmwares {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn builtin() {
                super::$name("builtin");
            }

            #[test]
            #[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
            fn original_roms() {
                assert!(crate::originals().is_some(), "set ZXTOWER_ROMS");
                super::$name("original");
            }
        }
    )*};
}
use on_both_firmwares;

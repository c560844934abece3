//! `zxtower dap`: the debug adapter on standard input and output, with the window if the build has one.

use super::Status;
use anyhow::Result;

pub const EXAMPLES: &str = "Examples:
  zxtower dap        what an editor starts; it speaks the Debug Adapter Protocol
  zxtower debug      the same debugger at a prompt";

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<Status> {
    dap::serve(std::io::stdin(), std::io::stdout(), window::open);
    Ok(Status::Success)
}

#[cfg(feature = "desktop")]
mod window {
    use anyhow::{Result, anyhow};
    use desktop::{Live, Opening, Settings, Window};
    use emulator::Emulator;
    use runner::load::launch::Setup;
    use std::path::PathBuf;

    struct LiveWindow(Live);

    pub fn open(emulator: &Emulator, files: &[PathBuf]) -> Result<Box<dyn dap::Window>> {
        let (model, settings) = (emulator.model(), Settings::load()?);
        let opening = Opening::of(files, Setup::default());
        // Its own message gives advice for the command line.
        let window = Window::open(model, &settings, opening.guide().is_some())
            .map_err(|_| anyhow!("There can be no window, as there seems to be no display"))?;
        Ok(Box::new(LiveWindow(Live::new(Box::new(window), model, &settings, opening))))
    }

    impl dap::Window for LiveWindow {
        fn play_frame(&mut self, emulator: &mut Emulator) -> bool {
            self.0.play_debugged_frame(emulator)
        }

        fn show_stopped(&mut self, emulator: &mut Emulator) {
            self.0.show_stopped(emulator);
        }

        fn is_closed(&self) -> bool {
            self.0.is_closed()
        }
    }
}

#[cfg(not(feature = "desktop"))]
mod window {
    pub fn open(_: &emulator::Emulator, _: &[std::path::PathBuf]) -> anyhow::Result<Box<dyn dap::Window>> {
        anyhow::bail!("This build has no window")
    }
}

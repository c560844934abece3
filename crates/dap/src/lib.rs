//! The debug adapter: the Debug Adapter Protocol on one side, and the runner's attached debugger on the other.
//!
//! A thread reads messages. The caller's thread answers them, and between them polls the `Debuggee` a frame at a
//! time. A request that needs the machine has it held for the moment, so it is answered while the program runs too.

mod adapter;
mod arguments;
mod breakpoints;
mod client;
mod console;
mod debuggee;
mod launch;
mod memory;
mod requests;
mod sources;
mod stack;
mod variables;

use anyhow::Result;
use emulator::Emulator;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc;

/// How many messages may wait to be answered before the reader waits too.
const QUEUED_MESSAGES: usize = 16;

/// Where the machine is shown and played. Each call takes about the time of a frame.
pub trait Window {
    /// Shows the frame that has just run, and gives the machine the user's keys. Returns whether there were any.
    fn play_frame(&mut self, emulator: &mut Emulator) -> bool;
    /// Shows a machine that has stopped.
    fn show_stopped(&mut self, emulator: &mut Emulator);
    fn is_closed(&self) -> bool;
}

/// Opens a window for a machine and the files that were launched. The error says why there can be none.
pub type OpenWindow = fn(&Emulator, &[PathBuf]) -> Result<Box<dyn Window>>;

/// Serves one client, until it disconnects or `input` ends.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + 'static, open_window: OpenWindow) {
    let (sender, messages) = mpsc::sync_channel(QUEUED_MESSAGES);
    std::thread::spawn(move || {
        let mut reader = native::transport::Reader::new(input);
        std::iter::from_fn(|| reader.next_message().ok()?).try_for_each(|message| sender.send(message))
    });
    adapter::Adapter::new(client::Client::new(Box::new(output)), open_window).run(&messages);
}

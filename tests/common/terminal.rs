//! The binary on a real pseudo-terminal, and what a terminal would show of its output.

use super::Sandbox;
use super::desktop::eventually;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

pub const UP: &str = "\x1B[A";
pub const DOWN: &str = "\x1B[B";
pub const RIGHT: &str = "\x1B[C";
pub const LEFT: &str = "\x1B[D";
pub const F4: &str = "\x1BOS";
pub const CTRL_C: &str = "\x03";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    /// The screen, and how many bytes have been written to it.
    output: Arc<Mutex<(vt100::Parser, usize)>>,
    reader: Option<JoinHandle<()>>,
    first_modes: String,
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

impl Terminal {
    /// In 80 columns and 24 rows, with no sound.
    pub fn open(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(pty.master.as_ref());
        let plain = sandbox.command(arguments);
        let mut command = CommandBuilder::new(plain.get_program());
        command.args(plain.get_args());
        command.arg("--mute");
        command.cwd(sandbox.path(""));
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            }
        }
        let child = pty.slave.spawn_command(command).unwrap();
        let output =
            Arc::new(Mutex::new((vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0), 0)));
        let (mut source, shared) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&output));
        let reader = std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(length @ 1..) = source.read(&mut bytes) {
                let mut output = shared.lock().unwrap();
                output.0.process(&bytes[..length]);
                output.1 += length;
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { child, master: pty.master, keyboard, output, reader: Some(reader), first_modes }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn paste(&mut self, text: &str) {
        eventually("bracketed paste", || self.screen().bracketed_paste().then_some(()));
        self.send(&format!("\x1B[200~{text}\x1B[201~"));
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.output
            .lock()
            .unwrap()
            .0
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn signal(&self, name: &str) {
        let command = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub fn bytes_written(&self) -> usize {
        self.output.lock().unwrap().1
    }

    /// Waits for text to show, and gives its row and column.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> (u16, u16) {
        eventually(text, || {
            let column = |row: &str| Some(row[..row.find(text)?].chars().count() as u16);
            self.screen().rows(0, u16::MAX).zip(0..).find_map(|(row, number)| Some((number, column(&row)?)))
        })
    }

    /// Waits for the program to end, and checks that it has left the terminal as it found it.
    #[track_caller]
    pub fn wait_for_end(&mut self) -> ExitStatus {
        let status = eventually("the end", || self.child.try_wait().unwrap());
        self.reader.take().unwrap().join().unwrap();
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.bgcolor(), vt100::Color::Default);
        assert_eq!(modes(self.master.as_ref()), self.first_modes);
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen().contents());
        }
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

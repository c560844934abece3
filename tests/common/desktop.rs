//! A private X server, and the binary's window on it. Needs Xvfb, xdotool and xwd.

use super::Sandbox;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A child process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Asks until there is an answer. The limit is only there to end a test that has failed.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "never saw {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub struct Desktop {
    _program: Running,
    _server: Running,
    pub display: String,
    pub window: String,
}

impl Desktop {
    pub fn open(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        Self::with_layout(sandbox, arguments, "us")
    }

    pub fn with_layout(sandbox: &Sandbox, arguments: &[&str], layout: &str) -> Self {
        Self::showing(sandbox.command(&[arguments, &["--scale", "2"]].concat()), "zxtower", layout)
    }

    /// On a display of this size, such as `1280x720`, with a window that suits it.
    pub fn on_display(sandbox: &Sandbox, arguments: &[&str], size: &str) -> Self {
        Self::start(sandbox.command(arguments), "zxtower", "us", size)
    }

    /// Any program, whose window has `title` in its name or its class.
    pub fn showing(program: Command, title: &str, layout: &str) -> Self {
        Self::start(program, title, layout, "2000x1600")
    }

    fn start(mut program: Command, title: &str, layout: &str, size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{size}x24"),
        ]);
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        // The server takes on the layout of xdotool's keyboard at its first key, so that comes first.
        for (tool, arguments) in [("xdotool", ["key", "shift"]), ("setxkbmap", ["-layout", layout])] {
            assert!(Command::new(tool).args(arguments).env("DISPLAY", &display).status().unwrap().success());
        }
        let program = Running(program.env("DISPLAY", &display).spawn().unwrap());
        let mut desktop = Self { _program: program, _server: server, display, window: String::new() };
        desktop.window = eventually("the window", || {
            desktop
                .xdotool(&["search", "--onlyvisible", "--name", "--class", title])
                .lines()
                .next()
                .map(String::from)
        });
        desktop.xdotool(&["windowfocus", "--sync", &desktop.window]);
        desktop
    }

    pub fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        Command::new(program).args(arguments).env("DISPLAY", &self.display).output().unwrap().stdout
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        String::from_utf8(self.tool("xdotool", arguments)).unwrap()
    }

    /// A chain of xdotool's commands.
    pub fn act(&self, commands: &str) {
        self.xdotool(&Vec::from_iter(commands.split(' ')));
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        eventually(words, || self.xdotool(&["getwindowname", &self.window]).contains(words).then_some(()));
    }

    /// Opens the menu, and on each page types the start of an item's name and presses Enter.
    #[track_caller]
    pub fn choose(&self, items: &[&str]) {
        self.act("key F4");
        self.wait_for_title("Menu: ");
        items.iter().for_each(|item| drop(self.xdotool(&["type", "--delay", "2", &format!("{item}\r")])));
    }

    #[track_caller]
    pub fn wait_for_size(&self, size: (usize, usize)) {
        let is_right = |(width, pixels): (usize, Vec<_>)| (width, pixels.len() / width) == size;
        eventually("the size", || is_right(self.picture()).then_some(()));
    }

    /// The window's width, and its pixels as red, green and blue.
    pub fn picture(&self) -> (usize, Vec<[u8; 3]>) {
        let dump = self.tool("xwd", &["-silent", "-id", &self.window]);
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (width, row_bytes, start) = (field(4), field(12), field(0) + 12 * field(19));
        let rows = dump[start..].chunks(row_bytes).flat_map(|row| row.chunks(field(11) / 8).take(width));
        (width, rows.map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect())
    }

    /// Waits until the window shows a PNG that `save` wrote, enlarged `scale` times. A panel beside it is ignored.
    #[track_caller]
    pub fn wait_for(&self, png: &[u8], scale: usize) {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        let widened = |row: &[[u8; 3]]| row.iter().flat_map(|&pixel| vec![pixel; scale]).collect::<Vec<_>>();
        let rows = bytes.as_chunks().0.chunks(width).flat_map(|row| widened(row).repeat(scale));
        let expected: Vec<[u8; 3]> = rows.collect();
        eventually("the picture", || {
            let (all, pixels) = self.picture();
            pixels.chunks(all).flat_map(|row| row.iter().take(width * scale)).eq(&expected).then_some(())
        });
    }
}

//! The terminal front end, which shows the picture as coloured characters.

mod cells;
mod keys;
mod layout;
mod menu;
mod paint;
mod raw_mode;

use super::console::{Command, Console, Input, LiveCommand, Status};
use anyhow::{Context, Result, ensure};
use cells::Grid;
use emulator::Emulator;
use keys::Keyboard;
use layout::Layout;
use media::frame::Frame;
use paint::Painter;
use raw_mode::RawModeGuard;
use std::io::{IsTerminal, Write, stdin, stdout};

/// For a terminal that does not know its own size, as on a serial line.
const USUAL_SIZE: (usize, usize) = (80, 24);
/// Columns or rows beyond these are left empty.
const MOST_CELLS: u16 = 500;

pub struct Terminal {
    keyboard: Keyboard,
    size: (usize, usize),
    frame: Frame,
    picture: Grid,
    layout: Layout,
    painter: Painter,
    /// The first item of the menu that shows.
    menu_top: usize,
    /// The status on screen. None forces a new layout.
    status: Option<Status>,
    raw_mode: RawModeGuard,
}

impl Terminal {
    pub fn is_present() -> bool {
        stdin().is_terminal() && stdout().is_terminal()
    }

    pub fn open() -> Result<Self> {
        for (name, is_terminal) in [("input", stdin().is_terminal()), ("output", stdout().is_terminal())] {
            ensure!(
                is_terminal,
                "standard {name} is not a terminal, which --terminal needs\n\
                 To run without one, give only steps, such as: --do 'wait input'"
            );
        }
        let raw_mode = RawModeGuard::begin().context("cannot take over the terminal")?;
        Ok(Self {
            keyboard: Keyboard::listen(),
            size: size(),
            frame: Frame::new(0, 0),
            picture: Grid::default(),
            layout: Layout::default(),
            painter: Painter::default(),
            menu_top: 0,
            status: None,
            raw_mode,
        })
    }
}

fn size() -> (usize, usize) {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.min(MOST_CELLS).into(), rows.min(MOST_CELLS).into()),
        _ => USUAL_SIZE,
    }
}

fn help(status: &Status) -> String {
    let own = [("Alt", "The machine's own SHIFT"), ("Ctrl-L", "Draw again"), ("Ctrl-C", "Quit")];
    let lines = status.shortcuts().into_iter().chain(own.map(|(key, action)| (key, action.into())));
    lines.map(|(key, action)| format!("{key:9}{action}\n")).collect()
}

impl Console for Terminal {
    fn read(&mut self) -> Vec<Input> {
        let is_in_menu = self.status.as_ref().is_some_and(|status| status.menu.is_some());
        let mut inputs = self.keyboard.read(is_in_menu);
        if self.keyboard.take_redraw_request() {
            (self.size, self.painter, self.status) = (size(), Painter::default(), None);
        }
        // After a hang-up, standard input is no longer a terminal, even if no signal came.
        if self.raw_mode.is_restored() || !Self::is_present() {
            inputs.push(Input::Command(Command::Live(LiveCommand::Quit)));
        }
        inputs
    }

    fn show(&mut self, emulator: &Emulator, frame: &Frame, status: &Status) {
        if self.frame != *frame {
            self.frame.clone_from(frame);
            let picture = Grid::of(&self.frame, &emulator.screen().glyphs());
            self.layout.follow(&self.picture, &picture, self.size);
            self.picture = picture;
        } else if self.status.as_ref() == Some(status) {
            return;
        }
        let page = if let Some(view) = &status.menu {
            menu::page(view, &mut self.menu_top, self.size)
        } else {
            let phrases = [status.phrases(), vec!["Ctrl-C: quit".into()]].concat();
            let notice = if status.shows_help { Some(help(status)) } else { status.notice.clone() };
            self.layout.page(&self.picture, &phrases, status.guide, notice.as_deref(), self.size)
        };
        let mut output = stdout().lock();
        // An error means a hang-up, which `read` notices.
        let _ = output.write_all(self.painter.update(page).as_bytes()).and_then(|()| output.flush());
        self.status = Some(status.clone());
    }

    fn log(&mut self, notice: &str) {
        self.raw_mode.log(notice);
    }

    fn print(&mut self, text: &str) {
        self.log(text.trim_end());
    }
}

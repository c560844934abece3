//! The window front end, on minifb: the picture, the menu, the help page and notices.

mod banner;
mod canvas;
mod guide;
mod help;
mod key_events;
mod keycaps;
mod keymap;
mod menu;
mod mouse;
mod scale;
mod scene;
mod shape;
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "other_systems.rs")]
mod system;
mod television;

use super::console::{Command, Console, Input, LiveCommand, Pointer, Status};
use crate::Settings;
use anyhow::{Context, Result, anyhow};
use emulator::{Activity, Emulator};
use keycaps::Keycaps;
use keymap::{Focus, Keymap};
use media::frame::Frame;
use media::keyboard::{KeyboardMode, Keys};
use media::model::Model;
use menu::Target;
use minifb::{ScaleMode, WindowOptions};
use mouse::{Mouse, MouseEvent, Point};
use native::notice;
use scale::Look;
use scene::Scene;
use shape::Shape;
use std::time::{Duration, Instant};
use system::NativeWindow;

/// An unchanged picture is still sent this often, in case the window has been uncovered.
const REFRESH_FRAMES: u32 = 25;
/// After the mouse has moved, the menu's button shows for this long.
const BUTTON_TIME: Duration = Duration::from_secs(2);
const TOGGLE_MENU: Input = Input::Command(Command::Live(LiveCommand::Menu));

pub struct Window {
    window: minifb::Window,
    native: Option<NativeWindow>,
    keymap: Keymap,
    mouse: Mouse,
    display: Option<(usize, usize)>,
    shape: Shape,
    look: Look,
    title: String,
    /// Present while the help page is shown.
    keycaps: Option<Keycaps>,
    mouse_moved: Option<Instant>,
    has_pointer: bool,
    shown: Option<(Frame, Scene)>,
    frames_unsent: u32,
    buffer: Vec<u32>,
}

impl Window {
    pub fn open(model: Model, settings: &Settings, has_guide: bool) -> Result<Self> {
        let display = system::display_size();
        let shape = Shape { is_full_screen: false, ..Shape::new(model, settings, has_guide, display) };
        let mut window = open_minifb(shape.size, false)?;
        let mut opened = Self {
            native: NativeWindow::attach(&window).ok(),
            keymap: Keymap::attach(&mut window),
            window,
            mouse: Mouse::default(),
            display,
            shape,
            look: Look { border: settings.border, is_television: settings.television },
            title: String::new(),
            keycaps: None,
            mouse_moved: None,
            has_pointer: true,
            shown: None,
            frames_unsent: 0,
            buffer: Vec::new(),
        };
        if let Err(error) = opened.apply(model, settings, has_guide) {
            notice::print(&format!("note: {error:#}"));
        }
        Ok(opened)
    }

    fn reshape(&mut self, shape: Shape) -> Result<()> {
        let unknown = "the display's size is not known: use your desktop's own key for full screen";
        let size = if shape.is_full_screen { self.display.context(unknown)? } else { shape.size };
        if let Some(native) = &self.native {
            return native.reshape(size, shape.is_full_screen);
        }
        self.window = open_minifb(size, shape.is_full_screen)?;
        self.keymap.attach_again(&mut self.window);
        (self.title, self.shown) = (String::new(), None);
        Ok(())
    }

    fn show_title(&mut self, status: &Status) {
        let mut phrases = status.phrases();
        phrases.extend(status.menu.as_ref().map(|view| view.title.clone()));
        let message = status.menu.as_ref().map_or(&status.notice, |view| &view.message);
        phrases.extend(message.as_ref().and_then(|text| text.lines().next()).map(String::from));
        let title = format!("zxtower - {}", phrases.join(" - ")).replace(char::is_control, " ");
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    fn on_mouse(&mut self, event: MouseEvent) -> Vec<Input> {
        if let MouseEvent::Moved(_) = event {
            self.mouse_moved = Some(Instant::now());
        }
        let Some((_, scene)) = &self.shown else { return Vec::new() };
        if let Some(view) = &scene.status.menu {
            return Vec::from_iter(in_menu(event, |point| scene.menu_layout.target(view, point)));
        }
        match (event, &mut self.keycaps) {
            (MouseEvent::RightPress, _) => vec![TOGGLE_MENU],
            (MouseEvent::Press(point), Some(keycaps)) => {
                help::locate(point, scene.size).map(|place| keycaps.press(place)).unwrap_or_default()
            }
            (MouseEvent::Release, Some(keycaps)) => Vec::from_iter(keycaps.release()),
            (MouseEvent::Press((x, y)), None) => {
                let (button, scale) = menu::button(scene.size.0);
                Vec::from_iter(button.contains((x / scale, y / scale)).then_some(TOGGLE_MENU))
            }
            _ => Vec::new(),
        }
    }
}

fn in_menu(event: MouseEvent, target: impl Fn(Point) -> Target) -> Option<Input> {
    Some(Input::Pointer(match event {
        MouseEvent::Moved(point) if let Target::Item(item) = target(point) => Pointer::Over(item),
        MouseEvent::Press(point) => match target(point) {
            Target::Item(item) => Pointer::Click(item),
            Target::Back => Pointer::Back,
            Target::Outside => return Some(TOGGLE_MENU),
            Target::Panel => return None,
        },
        MouseEvent::RightPress => Pointer::Back,
        MouseEvent::Wheel(notches) => Pointer::Wheel(3 * notches),
        MouseEvent::Moved(_) | MouseEvent::Release => return None,
    }))
}

fn open_minifb((width, height): (usize, usize), is_full_screen: bool) -> Result<minifb::Window> {
    let options = WindowOptions {
        resize: !is_full_screen,
        none: is_full_screen,
        borderless: is_full_screen,
        title: !is_full_screen,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = minifb::Window::new("zxtower", width, height, options).map_err(|error| {
        anyhow!(
            "cannot open a window: there seems to be no display ({error:?})\n\
             To run without one, use --terminal, or give steps with --do, such as: --do 'wait input'"
        )
    })?;
    window.set_target_fps(0);
    if is_full_screen {
        window.set_position(0, 0);
    }
    Ok(window)
}

impl Console for Window {
    fn read(&mut self) -> Vec<Input> {
        let mut inputs = self.keymap.read(self.window.is_active());
        for event in self.mouse.read(&self.window, self.native.as_ref().map(NativeWindow::buttons)) {
            inputs.extend(self.on_mouse(event));
        }
        inputs.extend((!self.window.is_open()).then_some(Input::Command(Command::Live(LiveCommand::Quit))));
        inputs
    }

    fn show(&mut self, emulator: &Emulator, frame: &Frame, status: &Status) {
        self.show_title(status);
        let is_typing =
            status.keyboard_mode == KeyboardMode::Natural && emulator.activity() != Activity::Running;
        self.keymap.focus = match status.menu {
            Some(_) => Focus::Menu,
            None if is_typing => Focus::Editor,
            None => Focus::Program,
        };
        // The page stays until a key that the mouse holds has come up.
        if !self.keycaps.as_ref().is_some_and(Keycaps::is_held) {
            let kept = self.keycaps.take().filter(|keycaps| keycaps.model == status.model);
            self.keycaps = status.shows_help.then(|| kept.unwrap_or_else(|| help::keycaps(emulator)));
        }
        let (width, height) = self.window.get_size();
        let size = (width.max(1), height.max(1));
        let last_layout = self.shown.as_ref().map(|(_, scene)| scene.menu_layout).unwrap_or_default();
        let has_mouse_moved = self.mouse_moved.is_some_and(|time| time.elapsed() < BUTTON_TIME);
        let has_pointer =
            has_mouse_moved || status.menu.is_some() || status.shows_help || !self.shape.is_full_screen;
        if std::mem::replace(&mut self.has_pointer, has_pointer) != has_pointer {
            self.window.set_cursor_visibility(has_pointer);
        }
        let scene = Scene {
            size,
            status: Status { shows_help: self.keycaps.is_some(), ..status.clone() },
            look: self.look,
            lit: self
                .keycaps
                .as_ref()
                .map_or(Keys::NONE, |keycaps| keycaps.lit(emulator.keyboard().keys_down())),
            menu_layout: status.menu.as_ref().map(|view| last_layout.follow(view, size)).unwrap_or_default(),
            shows_menu_button: has_mouse_moved && self.keycaps.is_none(),
        };
        let changed = self.shown.as_ref().is_none_or(|old| (&old.0, &old.1) != (frame, &scene));
        if changed {
            scene.draw(frame, self.keycaps.as_ref(), &mut self.buffer);
            self.shown = Some((frame.clone(), scene));
        }
        self.frames_unsent += 1;
        if (changed || self.frames_unsent >= REFRESH_FRAMES)
            && self.window.update_with_buffer(&self.buffer, size.0, size.1).is_ok()
        {
            self.frames_unsent = 0;
        } else {
            self.window.update();
        }
    }

    fn is_window(&self) -> bool {
        true
    }

    fn apply(&mut self, model: Model, settings: &Settings, has_guide: bool) -> Result<()> {
        self.look = Look { border: settings.border, is_television: settings.television };
        let shape = Shape::new(model, settings, has_guide, self.display);
        // The window follows the program, unless the user has dragged it to a size or it would have to open again.
        let may_follow = self.native.is_some() && self.window.get_size() == self.shape.size;
        let needs_size = shape.scale != self.shape.scale || may_follow && shape.size != self.shape.size;
        if shape.is_full_screen != self.shape.is_full_screen || needs_size && !shape.is_full_screen {
            self.reshape(shape)?;
        }
        self.shape = shape;
        Ok(())
    }

    fn log(&mut self, notice: &str) {
        notice::print(notice);
    }
}

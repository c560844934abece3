//! [`Scene`]: all that the window's pixels depend on besides the frame, and how they are drawn from it.

use super::canvas::Area;
use super::keycaps::Keycaps;
use super::scale::{self, Look};
use super::{banner, guide, help, menu};
use crate::console::Status;
use media::frame::Frame;
use media::keyboard::Keys;

#[derive(PartialEq)]
pub struct Scene {
    pub size: (usize, usize),
    pub status: Status,
    pub look: Look,
    pub lit: Keys,
    pub menu_layout: menu::Layout,
    pub shows_menu_button: bool,
}

impl Scene {
    pub fn draw(&self, frame: &Frame, keycaps: Option<&Keycaps>, buffer: &mut Vec<u32>) {
        let (size @ (width, height), status) = (self.size, &self.status);
        buffer.resize(width * height, 0);
        if let Some(keycaps) = keycaps {
            help::draw(frame, status, (keycaps, self.lit), size, buffer);
        } else {
            let guide_scale = guide::scale(scale::visible_size(self.look.border, frame.height()).0, size);
            let guide = status.guide.filter(|_| guide_scale > 0);
            let picture =
                Area { x: 0, y: 0, width: width - guide.map_or(0, |_| guide::WIDTH * guide_scale), height };
            scale::fit(frame, self.look, picture, buffer, width);
            guide.inspect(|guide| guide::draw(guide, guide_scale, buffer, size));
        }
        if let Some(view) = &status.menu {
            return self.menu_layout.draw(view, buffer, width);
        }
        if let Some(words) = banner::words(status) {
            banner::draw(&words, status.is_alert, buffer, size);
        }
        if self.shows_menu_button {
            menu::draw_button(buffer, width);
        }
    }
}

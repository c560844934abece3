//! The menu as a page of character cells.

use super::cells::Grid;
use super::layout::{NOTICE_COLOURS, wrap, write};
use crate::menu::View;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Ink and paper among the terminal's 256 colours.
const BAR: (u8, u8) = (221, 237);
const PLAIN: (u8, u8) = (255, 234);
const FAINT: (u8, u8) = (246, 234);
const SELECTED: (u8, u8) = (231, 25);
const WIDEST: usize = 72;
const LIST_TOP: usize = 2;
const FOOTER_LINES: usize = 2;

/// `top` is the first item that shows, and follows the selection.
pub fn page(view: &View, top: &mut usize, size: (usize, usize)) -> Grid {
    let (mut page, width) = (Grid::empty(size), size.0.min(WIDEST));
    let mut footer = wrap(view.footer(), width.saturating_sub(2));
    let most_lines = if view.message.is_some() { size.1 / 2 } else { FOOTER_LINES };
    footer.resize(footer.len().min(most_lines).max(FOOTER_LINES), String::new());
    let room = size.1.saturating_sub(LIST_TOP + footer.len()).max(1);
    *top = view.scroll(*top, room);

    let mut line = |row: usize, left: &str, right: &str, colours: (u8, u8)| {
        let right: String = right.chars().take(width / 2).collect();
        let start = width.saturating_sub(right.width() + 2);
        write(&mut page, (0, row), &" ".repeat(width), Some(colours));
        let mut used = 1;
        let fits = |character: &char| {
            used += character.width().unwrap_or(1);
            used <= start
        };
        write(&mut page, (1, row), &String::from_iter(left.chars().take_while(fits)), Some(colours));
        write(&mut page, (start, row), &format!(" {right} "), Some(colours));
    };
    line(0, &view.title, "Esc: back", BAR);
    match &*view.typed {
        "" => line(1, view.prompt, "", FAINT),
        typed => {
            let hidden = (typed.chars().count() + 4).saturating_sub(width);
            line(1, &format!("{}_", String::from_iter(typed.chars().skip(hidden))), "", (BAR.0, PLAIN.1));
        }
    }
    for (row, index) in (LIST_TOP..).zip(*top..).take(room) {
        match view.items.get(index) {
            Some(item) => {
                let usual = if item.action.is_some() { PLAIN } else { FAINT };
                let value = format!("{} {}", item.value, if item.leads_to_page() { '>' } else { ' ' });
                line(row, &item.label, &value, if index == view.selected { SELECTED } else { usual });
            }
            None => line(row, "", "", PLAIN),
        }
    }
    for (row, text) in (LIST_TOP + room..).zip(&footer) {
        let colours = if view.message.is_some() { NOTICE_COLOURS } else { (FAINT.0, BAR.1) };
        write(&mut page, (0, row), &format!("{:width$}", format!(" {text}")), Some(colours));
    }
    page
}

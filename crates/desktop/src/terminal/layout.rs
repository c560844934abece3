//! Laying out the picture, the status and a notice in a terminal of any size.

use super::cells::{Cell, Grid};
use media::frame::WIDTH;
use media::screen::{COLUMNS, ROWS};
use programs::Guide;
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

/// Black on pale yellow.
pub const NOTICE_COLOURS: (u8, u8) = (16, 229);
/// Stands in the second cell of a wide character.
pub const COVERED: char = '\0';
/// With this many columns to spare, the status goes beside the picture.
const PANEL: usize = 20;

/// One axis of the picture: its size in cells, with and without the border.
#[derive(Clone, Copy)]
struct Axis {
    all: usize,
    text: usize,
}

impl Axis {
    fn both(picture: &Grid) -> [Self; 2] {
        let text = COLUMNS * picture.columns / (WIDTH / 8);
        [Self { all: picture.columns, text }, Self { all: picture.rows, text: ROWS }]
    }

    /// The cells that show in `room`. The border is cropped first, and then the text scrolls.
    fn view(self, room: usize, scroll: usize) -> Range<usize> {
        let length = room.min(self.all);
        let start = (self.all - length.max(self.text)) / 2 + scroll.min(self.text.saturating_sub(room));
        start..start + length
    }
}

/// How far the text has scrolled, across and down, in a terminal too small for it.
#[derive(Default)]
pub struct Layout([usize; 2]);

impl Layout {
    /// Scrolls to the text that has changed, unless some of it is in view.
    pub fn follow(&mut self, old: &Grid, new: &Grid, size: (usize, usize)) {
        let (axes, room) = (Axis::both(new), room(new, size));
        if old.size() != new.size() || (0..2).all(|way| room[way] >= axes[way].text) {
            return;
        }
        let within = |place: &[usize; 2], views: &[Range<usize>; 2]| {
            (0..2).all(|way| views[way].contains(&place[way]))
        };
        let text = axes.map(|axis| axis.view(axis.text, 0));
        let views = [0, 1].map(|way| axes[way].view(room[way], self.0[way]));
        let mut changes = (0..new.cells.len())
            .filter(|&at| old.cells[at] != new.cells[at])
            .map(|at| [at % new.columns, at / new.columns])
            .filter(|place| within(place, &text));
        if !changes.clone().any(|place| within(&place, &views))
            && let Some(place) = changes.next_back()
        {
            for way in (0..2).filter(|&way| !views[way].contains(&place[way])) {
                self.0[way] = (place[way] - text[way].start).saturating_sub(room[way] / 2);
            }
        }
    }

    pub fn page(
        &self,
        picture: &Grid,
        status: &[String],
        guide: Option<&Guide>,
        notice: Option<&str>,
        size: (usize, usize),
    ) -> Grid {
        let mut page = Grid::empty(size);
        let (axes, room) = (Axis::both(picture), room(picture, size));
        let [across, down] = [0, 1].map(|way| axes[way].view(room[way], self.0[way]));
        for (row, source) in down.clone().enumerate() {
            let cells = &picture.cells[source * picture.columns..][across.clone()];
            page.cells[row * size.0..][..cells.len()].copy_from_slice(cells);
        }

        let is_cut = (0..2).any(|way| room[way] < axes[way].text);
        let need = is_cut.then(|| format!("enlarge to {}x{}", axes[0].text, axes[1].text));
        let phrases: Vec<&str> = need.iter().chain(status).map(String::as_str).collect();
        if has_panel(picture, size) {
            let left = across.len() + 2;
            let mut lines: Vec<String> = phrases.iter().map(|&phrase| phrase.into()).collect();
            lines.extend(guide.map(|guide| guide_lines(guide, size.0 - left)).unwrap_or_default());
            for (row, line) in lines.iter().enumerate() {
                write(&mut page, (left, row + 1), line, None);
            }
        } else {
            write(&mut page, (0, down.len()), &phrases.join(" - "), None);
        }

        // A notice of one line need not hide the picture. A longer one is laid out for a full width.
        let is_aside = has_panel(picture, size) && notice.is_some_and(|text| !text.contains('\n'));
        let (left, top) = if is_aside { (across.len() + 2, phrases.len() + 2) } else { (0, 0) };
        let width = size.0 - left;
        let lines = notice.into_iter().flat_map(str::lines).map(|line| line.chars().collect::<Vec<char>>());
        let rows = lines.flat_map(|line| line.chunks(width).map(String::from_iter).collect::<Vec<_>>());
        for (text, row) in rows.zip(top..size.1) {
            write(&mut page, (left, row), &format!("{text:width$}"), Some(NOTICE_COLOURS));
        }
        page
    }
}

fn guide_lines(guide: &Guide, width: usize) -> Vec<String> {
    const KEY_WIDTH: usize = 6;
    let mut lines = [vec![String::new()], wrap(guide.rules, width), vec![String::new()]].concat();
    for (key, action) in guide.keys {
        let keys = [*key].into_iter().chain(std::iter::repeat(""));
        lines.extend(
            keys.zip(wrap(action, width - KEY_WIDTH)).map(|(key, line)| format!("{key:KEY_WIDTH$}{line}")),
        );
    }
    lines
}

/// Breaks a text into lines of at most `width` cells.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    crate::wrap::lines(text, width, width_of).into_iter().map(String::from).collect()
}

fn has_panel(picture: &Grid, size: (usize, usize)) -> bool {
    size.0 >= picture.columns + PANEL
}

/// The columns and rows for the picture. The status row is dropped if that lets all the text show.
fn room(picture: &Grid, size: (usize, usize)) -> [usize; 2] {
    let takes_row = !has_panel(picture, size) && size.1 != ROWS && size.1 > 1;
    [size.0, size.1 - usize::from(takes_row)]
}

/// Whatever the text holds, no control character reaches the terminal.
pub fn write(page: &mut Grid, (column, row): (usize, usize), text: &str, colours: Option<(u8, u8)>) {
    let Some(cells) = page.cells.chunks_mut(page.columns).nth(row) else { return };
    let mut rest = cells.get_mut(column..).unwrap_or_default();
    for character in text.chars().map(|character| if character.is_control() { ' ' } else { character }) {
        let Some(taken) = rest.split_off_mut(..width_of(character)) else { return };
        for (cell, character) in taken.iter_mut().zip([character, COVERED]) {
            *cell = Cell { character, colours };
        }
    }
}

fn width_of(character: char) -> usize {
    character.width().unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_brought_into_view_at_any_size() {
        for grid in [(44, 36), (88, 30)] {
            let (old, mut new) = (Grid::empty(grid), Grid::empty(grid));
            new.cells[26 * grid.0 + 36].character = '#';
            for size in (1..120).step_by(7).flat_map(|columns| (1..40).map(move |rows| (columns, rows))) {
                let mut layout = Layout::default();
                layout.follow(&old, &new, size);
                let page = layout.page(&new, &["zx81".into()], None, None, size);
                assert!(page.cells.iter().any(|cell| cell.character == '#'), "{size:?}");
            }
        }
    }

    #[test]
    fn a_wide_character_takes_two_cells() {
        let mut page = Grid::empty((6, 1));
        write(&mut page, (0, 0), "a日b本語", None);
        assert_eq!(page.cells.iter().map(|cell| cell.character).collect::<String>(), "a日\0b本\0");
    }

    #[test]
    fn a_notice_wraps_and_stays_text() {
        let page = Layout::default().page(&Grid::empty((44, 36)), &[], None, Some("a\x1B[2Jbc\nd"), (4, 3));
        assert_eq!(page.cells.iter().map(|cell| cell.character).collect::<String>(), "a [2Jbc d   ");
    }
}

//! What each line of a frame was drawn from, so that one that has not changed need not be drawn again.

use media::screen::COLUMNS;

/// All that decides the pixels of a line, in the standard colours and at the standard width.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Source {
    border: u8,
    flash: bool,
    patterns: [u8; COLUMNS],
    attributes: [u8; COLUMNS],
}

#[derive(Clone, Default)]
pub struct DrawnLines(Vec<Option<Source>>);

impl DrawnLines {
    /// Notes that a whole line is to show this, and returns whether it does already. A line of the border has no `cells`.
    #[inline]
    pub fn update(&mut self, line: usize, border: u8, flash: bool, cells: Option<(&[u8], &[u8])>) -> bool {
        let array = |bytes: &[u8]| *bytes.first_chunk().expect("a line has this many");
        let (patterns, attributes) = cells.map(|cells| (array(cells.0), array(cells.1))).unwrap_or_default();
        let source = Some(Source { border, flash: flash && cells.is_some(), patterns, attributes });
        if self.0.len() <= line {
            self.0.resize(line + 1, None);
        }
        let is_same = self.0[line] == source;
        if !is_same {
            self.0[line] = source;
        }
        is_same
    }

    #[inline]
    pub fn forget(&mut self, line: usize) {
        self.0.get_mut(line).into_iter().for_each(|source| *source = None);
    }

    pub fn forget_all(&mut self) {
        self.0.clear();
    }
}

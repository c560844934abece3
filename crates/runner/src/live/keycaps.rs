//! The machine's keyboard as it lies, for one that is clicked or touched.

use media::keyboard::Keys;
use media::model::Model;

/// Four rows of ten.
pub const KEYCAPS: usize = 40;
/// The half-rows of the matrix, left and right, that make each row of keys.
const ROWS: [(usize, usize); 4] = [(3, 4), (2, 5), (1, 6), (0, 7)];

/// The key at an index below [`KEYCAPS`], counted along each row from the top left.
pub fn keycap(index: usize) -> Keys {
    let ((left, right), column) = (ROWS[index / 10], index % 10);
    Keys::at(if column < 5 { 5 * left + column } else { 5 * right + 9 - column })
}

/// A shift that has been clicked stays down for the next key.
#[derive(Clone, Copy, Default)]
pub struct ShiftLatch(pub Keys);

impl ShiftLatch {
    /// The keys to put down for a click, unless it only latches a shift or lets it go.
    pub fn click(&mut self, key: Keys, model: Model) -> Option<Keys> {
        let latched = std::mem::take(&mut self.0);
        let is_shift = key == Keys::SHIFT || key == Keys::SYMBOL && model.spec().has_symbol_shift;
        if is_shift && (latched.is_empty() || latched == key) {
            self.0 = key.without(latched);
            return None;
        }
        Some(latched | key)
    }
}

//! The registers of ULAplus: four tables of eight inks and eight papers, chosen by an attribute's FLASH and
//! BRIGHT bits.

pub const REGISTER_PORT: u16 = 0xBF3B;
pub const DATA_PORT: u16 = 0xFF3B;
pub const COLOURS: usize = 64;

/// The top two bits of a register's number, if it is the mode and not a colour.
const MODE_GROUP: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UlaPlus {
    /// The last byte written to [`REGISTER_PORT`].
    pub selected: u8,
    /// Whether the picture takes its colours from the palette.
    pub is_on: bool,
    /// Each is GGGRRRBB, and so an index into [`crate::frame::ULAPLUS_PALETTE`].
    pub palette: [u8; COLOURS],
}

impl Default for UlaPlus {
    fn default() -> Self {
        Self { selected: 0, is_on: false, palette: [0; COLOURS] }
    }
}

impl UlaPlus {
    /// A read of [`DATA_PORT`].
    pub fn read(&self) -> u8 {
        match self.palette.get(usize::from(self.selected)) {
            Some(&colour) => colour,
            None if self.selected >> 6 == MODE_GROUP => self.is_on.into(),
            None => 0xFF,
        }
    }

    /// A write to [`DATA_PORT`].
    pub fn write(&mut self, value: u8) {
        match self.palette.get_mut(usize::from(self.selected)) {
            Some(colour) => *colour = value,
            None if self.selected >> 6 == MODE_GROUP => self.is_on = value & 1 != 0,
            None => {}
        }
    }

    /// The ink and the paper of an attribute.
    pub fn colours(&self, attribute: u8) -> (u8, u8) {
        let table = &self.palette[usize::from(attribute >> 6) * 16..];
        (table[usize::from(attribute & 7)], table[8 + usize::from(attribute >> 3 & 7)])
    }
}

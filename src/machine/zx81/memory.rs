//! The memory map. Few address lines are decoded, so ROM and RAM repeat.

const RAM_START: u16 = 0x4000;

#[derive(Clone)]
pub struct Memory {
    bytes: Box<[u8; 0x10000]>,
    /// For each quarter of the address space, the lines that reach its chips.
    masks: [u16; 4],
}

impl Memory {
    pub fn new(rom: &[u8], ram_kib: usize) -> Self {
        let mut bytes = Box::new([0; 0x10000]);
        bytes[..rom.len()].copy_from_slice(rom);
        let rom_mask = rom.len() as u16 - 1;
        let ram_mask = RAM_START | (ram_kib * 1024 - 1) as u16;
        Self { bytes, masks: [rom_mask, ram_mask, rom_mask, ram_mask] }
    }

    pub fn rom(&self) -> &[u8] {
        &self.bytes[..=self.masks[0].into()]
    }

    #[inline(always)]
    fn decode(&self, address: u16) -> u16 {
        address & self.masks[usize::from(address >> 14)]
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[usize::from(self.decode(address))]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        let cell = self.decode(address);
        if cell >= RAM_START {
            self.bytes[usize::from(cell)] = value;
        }
    }

    /// The eight pixels that the ULA reads during a refresh. It puts the character and the line
    /// on the ROM's address lines only: RAM sees the refresh address, which gives true hi-res.
    #[inline]
    pub fn pattern(&self, refresh: u16, character: u8, line: u8) -> u8 {
        if self.decode(refresh) >= RAM_START {
            self.read(refresh)
        } else {
            self.read(refresh & 0xFE00 | u16::from(character & 0x3F) << 3 | u16::from(line))
        }
    }
}

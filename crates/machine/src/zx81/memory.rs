//! The memory map. Few address lines are decoded, so ROM and RAM repeat.
//!
//! With 16 KiB or more there is also RAM at 2000h, as font and hi-res boards add. It starts as a
//! copy of the ROM that would show there. The larger packs let code run below C000h ("M1NOT").

const EXTRA_RAM: u16 = 0x2000;
const RAM_START: u16 = 0x4000;

#[derive(Clone)]
pub struct Memory {
    bytes: Box<[u8; 0x10000]>,
    rom: Vec<u8>,
    ram_kib: usize,
    /// For each quarter of the address space, the lines that reach its chips.
    masks: [u16; 4],
    plain_end: u16,
    first_writable: u16,
    /// The ULA takes its characters from the fetches at and above this address.
    pub display_start: u16,
    /// Whether the RAM at 2000h holds pixels rather than a font. Boards have a switch for that.
    pub extra_ram_is_bitmap: bool,
}

impl Memory {
    pub fn new(rom: &[u8], ram_kib: usize) -> Self {
        let mut bytes = Box::new([0; 0x10000]);
        bytes[..RAM_START.into()].chunks_mut(rom.len()).for_each(|copy| copy.copy_from_slice(rom));
        let low = RAM_START - 1;
        let ram = RAM_START | (ram_kib.min(16) * 1024 - 1) as u16;
        let fitted = |kib: usize, echo: u16| if ram_kib >= kib { u16::MAX } else { echo };
        Self {
            bytes,
            rom: rom.into(),
            ram_kib,
            masks: [low, ram, fitted(32, low), fitted(48, ram)],
            plain_end: ram + 1,
            first_writable: if ram_kib >= 16 { EXTRA_RAM } else { RAM_START },
            display_start: if ram_kib >= 32 { 0xC000 } else { 0x8000 },
            extra_ram_is_bitmap: false,
        }
    }

    pub fn rom(&self) -> &[u8] {
        &self.rom
    }

    pub fn ram_kib(&self) -> usize {
        self.ram_kib
    }

    /// Everything from 2000h to the top of RAM.
    pub fn ram(&self) -> &[u8] {
        &self.bytes[EXTRA_RAM.into()..usize::from(RAM_START) + self.ram_kib * 1024]
    }

    pub fn set_ram(&mut self, bytes: &[u8]) {
        self.bytes[EXTRA_RAM.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    #[inline(always)]
    pub fn decode(&self, address: u16) -> u16 {
        address & self.masks[usize::from(address >> 14)]
    }

    /// Whether the address is below every echo of RAM, and so below the display.
    #[inline(always)]
    pub fn is_plain(&self, address: u16) -> bool {
        address < self.plain_end
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        // A predicted branch lets the host CPU load at once. A mask would put a table lookup before the
        // load.
        if self.is_plain(address) {
            return self.bytes[usize::from(address)];
        }
        std::hint::cold_path();
        self.bytes[usize::from(self.decode(address))]
    }

    /// An opcode fetch in the display's part of memory, which is an echo whatever RAM is fitted.
    #[inline(always)]
    pub fn read_echo(&self, address: u16) -> u8 {
        self.read(address & 0x7FFF)
    }

    /// What [`Self::read_echo`] gives from `address` on, up to where the memory repeats.
    #[inline]
    pub fn echo_from(&self, address: u16) -> &[u8] {
        let address = address & 0x7FFF;
        &self.bytes[self.decode(address).into()..=self.masks[usize::from(address >> 14)].into()]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        let cell = self.decode(address);
        if cell >= self.first_writable {
            self.bytes[usize::from(cell)] = value;
        }
    }

    /// The eight pixels that the ULA reads during a refresh. It puts the character and the line
    /// on the address lines of the ROM and of font RAM only: other RAM sees the refresh address,
    /// which gives true hi-res.
    #[inline]
    pub fn pattern(&self, refresh: u16, character: u8, line: u8) -> u8 {
        let cell = self.decode(refresh);
        let in_ram = cell >= self.first_writable;
        if cell >= RAM_START || in_ram && self.extra_ram_is_bitmap {
            return self.read(refresh);
        }
        // An odd I gives a font in RAM 128 characters.
        let upper_half = if in_ram && refresh & 0x100 != 0 { u16::from(character & 0x80) << 2 } else { 0 };
        self.read(refresh & 0xFE00 | upper_half | u16::from(character & 0x3F) << 3 | u16::from(line))
    }
}

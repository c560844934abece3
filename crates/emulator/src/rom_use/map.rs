//! What a program may use of each built-in ROM, from the maps that `roms/link.py` writes.

use machine::AddressSet;
use media::model::Model;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// `roms/README.md` describes each kind of line.
#[derive(Default)]
pub struct RomMap {
    pub rom_end: u16,
    /// With those of the TS2068's extension ROM.
    pub entries: AddressSet,
    /// The bytes that equal the original's.
    pub data: AddressSet,
    /// Those, and the font.
    pub readable: AddressSet,
    pub copyable: AddressSet,
    pub own_ram: Vec<RangeInclusive<u16>>,
    pub peek: u16,
    pub usr: u16,
    pub differences: Vec<(u16, &'static str)>,
}

impl RomMap {
    pub fn of(model: Model) -> &'static Self {
        static MAPS: [OnceLock<RomMap>; 4] = [const { OnceLock::new() }; 4];
        let (index, rom_end, text) = match model {
            Model::Zx81 | Model::Ts1000 | Model::Ts1500 => (0, 0x2000, roms::ZX81.map),
            Model::Spectrum16 | Model::Spectrum48 | Model::Tc2048 => (1, 0x4000, roms::SPECTRUM.map),
            Model::Spectrum128 | Model::Plus2a | Model::Pentagon => (2, 0x4000, roms::SPECTRUM128.map),
            Model::Ts2068 | Model::Tc2068 => (3, 0x4000, roms::TS2068.map),
        };
        MAPS[index].get_or_init(|| Self::parse(text, rom_end).expect("link.py writes only such lines"))
    }

    fn parse(text: &'static str, rom_end: u16) -> Option<Self> {
        let mut map = Self { rom_end, ..Self::default() };
        for line in text.lines() {
            let mut fields = line.splitn(3, ' ');
            let (kind, place) = (fields.next()?, fields.next()?);
            let (first, last) = place.split_once('-').unwrap_or((place, place));
            let (first, last) = (u16::from_str_radix(first, 16).ok()?, u16::from_str_radix(last, 16).ok()?);
            match kind {
                "entry" | "extension" => map.entries.insert_all(first..=last),
                "data" => [&mut map.data, &mut map.readable]
                    .into_iter()
                    .for_each(|set| set.insert_all(first..=last)),
                "font" => map.readable.insert_all(first..=last),
                "copy" => map.copyable.insert_all(first..=last),
                "ram" => map.own_ram.push(first..=last),
                "peek" => map.peek = first,
                "usr" => map.usr = first,
                "differs" => map.differences.push((first, fields.next()?)),
                _ => return None,
            }
        }
        Some(map)
    }

    /// Whether the byte is one in which our ROM need not agree with the original.
    pub fn is_code(&self, address: u16) -> bool {
        address < self.rom_end && !self.readable.contains(address)
    }
}

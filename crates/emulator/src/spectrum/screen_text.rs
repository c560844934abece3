//! Reading a screen of pixels back as characters.

use crate::basic_memory::peek;
use basic::Language;
use machine::Machine;
use media::screen::ROWS;
use rustc_hash::FxHashMap;

const CHARS: u16 = 23606;
const UDG: u16 = 23675;
const USER_GRAPHICS: std::ops::Range<u8> = 0x90..0xA5;
const ROM_FONT: usize = 0x3D00;
const FONT_SIZE: u16 = 96 * 8;

/// The pixels of the block graphic with this code.
fn block(code: u8) -> u64 {
    let [top, bottom] = [code, code >> 2].map(|bits| [0x00, 0x0F, 0xF0, 0xFF][usize::from(bits & 3)]);
    u64::from_le_bytes([top, top, top, top, bottom, bottom, bottom, bottom])
}

/// The pixels and code of each character in the program's own font, if it has one, then in the ROM's.
pub fn font(machine: &dyn Machine) -> Vec<(u64, u8)> {
    let chars = machine.peek_word(CHARS).wrapping_add(0x100);
    let own_font = match usize::from(chars) {
        ROM_FONT => Vec::new(),
        _ => (0..FONT_SIZE).map(|offset| peek(machine, chars.wrapping_add(offset))).collect(),
    };
    let fonts = [&own_font, &machine.basic_rom()[ROM_FONT..]];
    fonts
        .into_iter()
        .flat_map(|font| font.as_chunks().0.iter().map(|&lines| u64::from_le_bytes(lines)).zip(0x20..))
        .collect()
}

/// The pixels and code of each user-defined graphic, from the last to the first.
fn user_graphics(machine: &dyn Machine) -> Vec<(u64, u8)> {
    let graphic = |code: u8| {
        let start = machine.peek_word(UDG).wrapping_add(8 * u16::from(code - USER_GRAPHICS.start));
        (u64::from_le_bytes(std::array::from_fn(|line| peek(machine, start.wrapping_add(line as u16)))), code)
    };
    USER_GRAPHICS.rev().map(graphic).collect()
}

/// The code of each pattern that the machine can print.
fn codes(machine: &dyn Machine) -> FxHashMap<u64, u8> {
    // A later entry replaces an earlier one, so what a cell looks like most plainly comes last.
    let mut codes: FxHashMap<u64, u8> = FxHashMap::with_capacity_and_hasher(512, Default::default());
    for glyphs in [user_graphics(machine), font(machine)] {
        codes.extend(glyphs.iter().map(|&(pixels, code)| (!pixels, code)));
        codes.extend(glyphs);
    }
    codes.extend((0x81..0x90).map(|code| (block(code), code)));
    codes
}

/// The character that these pixels read as, and whether they are its inverse. A full block is an inverse space.
pub fn read(machine: &dyn Machine, language: Language, pixels: u64) -> (char, bool) {
    let code = codes(machine).get(&pixels).copied();
    let is_plain = |code: u8| {
        let mut glyphs = font(machine).into_iter().chain(user_graphics(machine));
        (0x81..0x8F).contains(&code) || glyphs.any(|glyph| glyph == (pixels, code))
    };
    match pixels {
        0 => (' ', false),
        _ => (character(code, language), code.is_some_and(|code| !is_plain(code))),
    }
}

fn character(code: Option<u8>, language: Language) -> char {
    code.map_or(char::REPLACEMENT_CHARACTER, |code| basic::screen_char(code, language))
}

pub fn characters(machine: &dyn Machine, language: Language) -> FxHashMap<u64, char> {
    codes(machine).into_iter().map(|(pixels, code)| (pixels, basic::screen_char(code, language))).collect()
}

pub fn rows(machine: &dyn Machine, language: Language) -> Vec<String> {
    let Some(screen) = machine.screen() else { return Vec::new() };
    let codes = codes(machine);
    let read = |pixels: u64| match pixels {
        0 => ' ',
        _ => character(codes.get(&pixels).copied(), language),
    };
    (0..ROWS).map(|row| screen.cells(row).map(read).collect()).collect()
}

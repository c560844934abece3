//! The ports of ULAplus, and its colours in the picture.

use super::*;
use media::ulaplus::{DATA_PORT, REGISTER_PORT};

const MODE: u8 = 64;
const RED: u8 = 0b0001_1100;
const GREEN: u8 = 0b1110_0000;
const DIM_BLUE: u8 = 0b0000_0001;

fn fitted() -> Spectrum {
    let mut machine = machine(Model::Spectrum48);
    machine.add_extras(Extras { ulaplus: true, ..Extras::default() });
    machine
}

fn set(machine: &mut Spectrum, register: u8, value: u8) {
    output(machine, REGISTER_PORT, register);
    output(machine, DATA_PORT, value);
}

fn colours(machine: &mut Spectrum) -> Vec<Vec<[u8; 3]>> {
    let (lines, palette) = (picture(machine), machine.frame().palette);
    lines.iter().map(|line| line.iter().map(|&pixel| palette[usize::from(pixel)]).collect()).collect()
}

#[test]
fn registers_read_back_only_if_it_is_fitted() {
    for (mut machine, expected) in [(fitted(), [90, 1]), (machine(Model::Spectrum48), [0xFF; 2])] {
        set(&mut machine, 63, 90);
        set(&mut machine, MODE, 1);
        let read = [63, MODE].map(|register| {
            output(&mut machine, REGISTER_PORT, register);
            input(&mut machine, DATA_PORT)
        });
        assert_eq!(read, expected);
    }
}

#[test]
fn flash_and_bright_choose_a_table_and_the_border_is_a_paper_of_the_first() {
    let mut machine = fitted();
    machine.poke(0x4000, 0x80);
    machine.poke(0x5800, 0b1101_0011);
    output(&mut machine, 0xFE, 5);
    for (register, value) in [(48 + 3, RED), (48 + 8 + 2, GREEN), (8 + 5, DIM_BLUE), (MODE, 1)] {
        set(&mut machine, register, value);
    }
    assert_eq!(colours(&mut machine)[0][BORDER - 1..][..3], [[0, 0, 0x6D], [0xFF, 0, 0], [0, 0xFF, 0]]);
    set(&mut machine, MODE, 0);
    assert_eq!(colours(&mut machine)[0][BORDER - 1..][..3], [[0, 0xD7, 0xD7], [0xFF, 0, 0xFF], [0xFF, 0, 0]]);
}

#[test]
fn the_mode_and_the_palette_can_change_within_a_frame() {
    let mut machine = fitted();
    output(&mut machine, 0xFE, 4);
    set(&mut machine, 8 + 4, RED);
    set(at(&mut machine, 14336 + 50 * 224), MODE, 1);
    set(at(&mut machine, 14336 + 100 * 224), 8 + 4, DIM_BLUE);
    let lines = colours(&mut machine);
    let expected = [[0, 0xDB, 0], [0xFF, 0, 0], [0xFF, 0, 0], [0, 0, 0x6D]];
    assert_eq!([50, 51, 100, 101].map(|y| lines[y][0]), expected);
}

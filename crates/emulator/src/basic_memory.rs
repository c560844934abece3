//! Memory as a BASIC program sees it. The original 128K's editor pages in a bank of its own while it
//! works, which hides the top of the program's memory from the CPU.

use machine::Machine;
use std::ops::Range;

const EDITOR_BANK: u8 = 7;
/// The editor's ROM, and its paging routines in the printer buffer, lie below this.
const EDITOR_END: u16 = 0x5C00;

pub fn is_hidden(machine: &dyn Machine) -> bool {
    machine.top_bank() == EDITOR_BANK && machine.rom_page().is_128_basic() && machine.cpu().pc < EDITOR_END
}

pub fn read(machine: &dyn Machine, addresses: Range<u16>) -> Vec<u8> {
    if is_hidden(machine) {
        addresses.map(|address| machine.peek_unpaged(address)).collect()
    } else {
        machine.peek_range(addresses.start, addresses.end)
    }
}

pub fn peek(machine: &dyn Machine, address: u16) -> u8 {
    if is_hidden(machine) { machine.peek_unpaged(address) } else { machine.peek(address) }
}

pub fn poke(machine: &mut dyn Machine, start: u16, bytes: &[u8]) {
    if !is_hidden(machine) {
        return machine.poke_all(start, bytes);
    }
    for (offset, &byte) in bytes.iter().enumerate() {
        machine.poke_unpaged(start.wrapping_add(offset as u16), byte);
    }
}

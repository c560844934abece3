//! The calls that have led to the present instruction: `GO SUB`, `FN` and machine code.
//!
//! A chain is kept as a hash of the set of its call sites. As a set, it stays the same in a program
//! that recurses, or that leaves its subroutines by `GO TO`.

use super::firmware_family::{DIRECT_COMMAND, FirmwareFamily};
use machine::Machine;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// The high byte of the word under the oldest GO SUB.
const END_OF_STACK: u8 = 0x3E;
/// The editor and INPUT each put a handler on the stack, with the old ERR_SP this near above it.
const HANDLER_REACH: u16 = 200;
/// How many entries of a stack count towards a chain.
const DEPTH: usize = 64;
/// A routine's calls are taken to lie within this many bytes of its start.
const LONGEST_ROUTINE: u16 = 2048;
const CALL: u8 = 0xCD;
const CONDITIONAL_CALL: u8 = 0xC4;
const CONDITION_BITS: u8 = 0x38;

/// The line and the statement of each GO SUB that has not returned, the latest first; and whether the
/// end mark follows them.
pub fn whole_gosub_stack(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> (Vec<(u16, u8)>, bool) {
    gosubs(rom, machine, usize::MAX)
}

fn gosubs(rom: &dyn FirmwareFamily, machine: &dyn Machine, most: usize) -> (Vec<(u16, u8)>, bool) {
    let mut address = machine.peek_word(rom.profile().err_sp).wrapping_add(2);
    // The line of a direct command's GO SUB could pass for an address just above a stack at the top of memory.
    while (address..address.saturating_add(HANDLER_REACH).min(DIRECT_COMMAND))
        .contains(&machine.peek_word(address))
    {
        address = machine.peek_word(address).saturating_add(2);
    }
    let mut calls = Vec::new();
    while machine.peek(address.wrapping_add(1)) != END_OF_STACK {
        let (line, statement, size) = rom.gosub_at(machine, address);
        let Some(next) = address.checked_add(size).filter(|_| calls.len() < most) else {
            return (calls, false);
        };
        calls.push((line, statement));
        address = next;
    }
    (calls, true)
}

/// The statement under way and the GO SUBs that led to it. 0 if machine code has left BASIC's stack,
/// since it may then use the system variables for anything.
pub fn of_statement(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> u64 {
    if basic_stack_size(rom, machine).is_none() {
        return 0;
    }
    let profile = rom.profile();
    let statement = (machine.peek_word(profile.ppc), profile.subppc.map_or(1, |at| machine.peek(at)));
    let (mut sites, _) = gosubs(rom, machine, DEPTH);
    sites.push(statement);
    hash_of_set(sites)
}

/// The places to which the `FN`s under way will return, or None if there are none.
pub fn of_functions(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> Option<u64> {
    rom.profile().defadd.filter(|&defadd| machine.peek(defadd + 1) != 0)?;
    let program = rom.program_area(machine);
    Some(hash_of_set(stack(rom, machine).filter(|word| program.contains(word)).collect()))
}

/// The return addresses that lead to `address`. The stack has data on it too, so a word counts only if
/// it follows a CALL of the routine that the chain has reached.
pub fn of_machine_code(rom: &dyn FirmwareFamily, machine: &dyn Machine, address: u16) -> u64 {
    // Under an interrupt handler lie the calls of whatever it interrupted.
    if machine.cpu().im == 2 && !machine.cpu().iff1 {
        return 0;
    }
    let (mut sites, mut inner) = (Vec::new(), address);
    for word in stack(rom, machine).filter(|&word| word != address && word > rom.profile().ram_start) {
        let opcode = machine.peek(word - 3);
        if opcode == CALL || opcode & !CONDITION_BITS == CONDITIONAL_CALL {
            if inner.wrapping_sub(machine.peek_word(word - 2)) < LONGEST_ROUTINE {
                inner = word;
                sites.push(word);
            } else if opcode == CALL {
                break;
            }
        }
    }
    hash_of_set(sites)
}

/// Whether some word near the top of the stack follows a `CALL` or an `RST`.
pub fn has_return_address(machine: &dyn Machine) -> bool {
    const RESTART: u8 = 0xC7;
    let follows_call = |word: u16| {
        let [call, restart] = [3, 1].map(|length| machine.peek(word.wrapping_sub(length)));
        word != 0
            && (call == CALL || call & !CONDITION_BITS == CONDITIONAL_CALL || restart & RESTART == RESTART)
    };
    let top = (machine.cpu().sp..u16::MAX).step_by(2).take(DEPTH);
    top.map(|address| machine.peek_word(address)).any(follows_call)
}

/// The words on the machine stack, from the top.
fn stack(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> impl Iterator<Item = u16> {
    let words = basic_stack_size(rom, machine).map_or(DEPTH, |size| DEPTH.min(usize::from(size / 2)));
    (machine.cpu().sp..u16::MAX).step_by(2).take(words).map(|address| machine.peek_word(address))
}

/// The bytes from SP up to ERR_SP, if SP is still on BASIC's stack.
fn basic_stack_size(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> Option<u16> {
    let size = machine.peek_word(rom.profile().err_sp).checked_sub(machine.cpu().sp)?;
    (size < 2 * HANDLER_REACH).then_some(size)
}

fn hash_of_set<T: Ord + std::hash::Hash>(mut sites: Vec<T>) -> u64 {
    sites.sort_unstable();
    sites.dedup();
    FxBuildHasher.hash_one(sites)
}

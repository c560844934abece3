//! Tells the labels of code from those of data, so that data does not count as a routine that never ran.
//!
//! Source lines settle it. Without them it is a guess, from how the bytes disassemble and how other code
//! uses the label.

use super::code_map::{CodeMap, Label};
use emulator::Emulator;
use std::collections::BTreeSet;

/// No more than this is read after a label.
const LONGEST: usize = 4096;
const NOP: u8 = 0x00;
const RST_38: u8 = 0xFF;

/// The bytes from one label to the next, read as instructions.
#[derive(Default)]
struct Reading {
    /// There is a return, or a jump to a likely place, that has no condition.
    has_exit: bool,
    /// The instructions end exactly at the next label, and there the last is such an exit.
    ends_with_exit: bool,
    /// Likewise, but the last is not.
    runs_on: bool,
    /// Before the first exit there is a relative jump to an unlikely place, as in graphics.
    has_stray_jump: bool,
    targets: Vec<u16>,
    /// The addresses that are read or written.
    variables: Vec<u16>,
    pointers: Vec<u16>,
}

fn read(emulator: &Emulator, start: u16, end: usize, labels: &BTreeSet<u16>) -> Reading {
    let (mut reading, mut at) = (Reading::default(), usize::from(start));
    let byte = |at: usize| emulator.peek(at as u16);
    let is_filler =
        |at: usize| byte(at) == RST_38 || byte(at) == NOP && (at + 1 == end || byte(at + 1) == NOP);
    let is_text = end - at > 3 && (at..end - 1).all(|at| matches!(byte(at), b' '..=b'~' | b'\r'));
    while at < end && !is_text && !is_filler(at) {
        let (text, next) = z80::disassemble(|at| emulator.peek(at), at as u16);
        at += usize::from(next.wrapping_sub(at as u16));
        let operand = text.split_once('$').and_then(|(_, rest)| u16::from_str_radix(rest.get(..4)?, 16).ok());
        let mnemonic = text.split(' ').next().unwrap_or_default();
        let is_likely = |target: u16| {
            let is_within = (start.into()..end).contains(&target.into()) && !is_filler(target.into());
            labels.contains(&target) || is_within || target < 0x4000
        };
        let is_exit = match mnemonic {
            "RET" | "RETI" | "RETN" => text == mnemonic,
            "JP" | "JR" => !text.contains(',') && operand.is_none_or(is_likely),
            // It is how a program raises a report.
            "RST" => text.ends_with("08"),
            _ => false,
        };
        match mnemonic {
            _ if at > end => break,
            "CALL" | "JP" | "JR" | "DJNZ" => reading.targets.extend(operand),
            _ if text.contains("($") => reading.variables.extend(operand),
            _ => reading.pointers.extend(operand),
        }
        reading.has_stray_jump |= !reading.has_exit && mnemonic == "JR" && !operand.is_some_and(is_likely);
        reading.has_exit |= is_exit;
        (reading.ends_with_exit, reading.runs_on) = (at == end && is_exit, at == end && !is_exit);
    }
    reading
}

/// For each of the map's labels, whether it seems to be on code.
pub fn find_code(map: &CodeMap, emulator: &Emulator) -> Vec<bool> {
    let has_line = |label: &Label| map.first_instruction(label).is_some();
    let with_lines: BTreeSet<_> =
        map.labels.iter().filter(|it| has_line(it)).map(|it| &it.symbol_file).collect();
    let starts: BTreeSet<u16> = map.labels.iter().map(|label| label.address).collect();
    let reading = |label: &Label| {
        let next = starts.range(label.address..).nth(1).map_or(0x10000, |&next| next.into());
        let end = next.min(usize::from(label.address) + LONGEST);
        (!with_lines.contains(&label.symbol_file)).then(|| read(emulator, label.address, end, &starts))
    };
    let readings: Vec<Option<Reading>> = map.labels.iter().map(reading).collect();
    let used = |addresses: fn(&Reading) -> &Vec<u16>| -> BTreeSet<u16> {
        let likely_code = readings.iter().flatten().filter(|it| it.has_exit || it.runs_on);
        likely_code.flat_map(addresses).copied().collect()
    };
    let (targets, variables) = (used(|it| &it.targets), used(|it| &it.variables));
    let pointers = used(|it| &it.pointers);

    let mut is_code = vec![false; map.labels.len() + 1];
    for (index, (label, reading)) in map.labels.iter().zip(&readings).enumerate().rev() {
        let address = &label.address;
        is_code[index] = match reading {
            None => has_line(label),
            Some(reading) if targets.contains(address) => reading.has_exit || reading.runs_on,
            Some(_) if variables.contains(address) => false,
            Some(reading) if pointers.contains(address) || reading.has_stray_jump => reading.ends_with_exit,
            Some(reading) => reading.has_exit || reading.runs_on && is_code[index + 1],
        };
    }
    is_code.pop();
    is_code
}

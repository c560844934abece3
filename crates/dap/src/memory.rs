//! Reading, writing and disassembling the 64 KiB that the CPU sees.

use crate::arguments::Arguments;
use crate::client::{Client, headline};
use crate::sources::Sources;
use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use runner::machine_code::instruction_at;
use runner::script::{Number, Step};
use runner::{Held, Instance};
use serde_json::{Value, json};

const END: i64 = 0x1_0000;
const LONGEST_INSTRUCTION: i64 = 4;
/// Decoding that starts in the middle of an instruction has nearly always fallen into step after this many.
const LEAD_IN: i64 = 8;

pub fn reference(address: i64) -> String {
    if address < 0 { address.to_string() } else { format!("0x{address:04X}") }
}

/// The reference in the field `name`, plus `offset`. It may be outside memory.
pub fn address(arguments: Arguments, name: &str) -> Result<i64> {
    let text = arguments.text(name)?.trim();
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X")).or(text.strip_prefix('$'));
    let base = hex.map_or_else(|| text.parse(), |digits| i32::from_str_radix(digits, 16));
    Ok(i64::from(base.ok().with_context(|| format!("`{name}` is not an address"))?)
        + arguments.offset("offset")?)
}

pub fn read(instance: &Instance, arguments: Arguments) -> Result<Value> {
    let asked = address(arguments, "memoryReference")?;
    let (start, end) = (asked.max(0), END.min(asked + arguments.count("count")? as i64));
    let bytes: Vec<u8> = (start..end).map(|address| instance.emulator.peek(address as u16)).collect();
    Ok(json!({ "address": reference(start), "data": BASE64_STANDARD.encode(bytes) }))
}

pub fn write(held: &mut Held, arguments: Arguments) -> Result<Value> {
    let start = address(arguments, "memoryReference")?;
    let data = arguments.optional_text("data")?.unwrap_or_default();
    let bytes = BASE64_STANDARD.decode(data).context("`data` is not base64")?;
    ensure!(start >= 0 && start + bytes.len() as i64 <= END, "memory is from 0x0000 to 0xFFFF");
    // It is tried on a copy, so that a write that is partly to ROM changes nothing.
    let mut trial = held.emulator().clone();
    trial.poke(start as u16, &bytes);
    let taken =
        (start..).zip(&bytes).take_while(|&(address, &byte)| trial.peek(address as u16) == byte).count();
    let is_allowed = taken == bytes.len() || arguments.flag("allowPartial")?;
    ensure!(is_allowed, "there is no RAM at {}", reference(start + taken as i64));
    let bytes = bytes[..taken].iter().map(|&byte| Number::from(i64::from(byte))).collect();
    held.perform(Step::Poke { address: start.into(), bytes }).map_err(headline)?;
    Ok(json!({ "bytesWritten": taken }))
}

/// Whether an instruction is known to start here, so that data before it must not run into it.
fn is_known_start(instance: &Instance, address: u16) -> bool {
    address == instance.emulator.cpu().pc
        || instance.symbols.source_lines().binary_search_by_key(&address, |line| line.address).is_ok()
        || instance.symbols.source_lines().is_empty() && instance.symbols.label(address).is_some()
}

/// The instruction's text and its length.
fn decode(instance: &Instance, address: u16) -> (String, u16) {
    let (text, next) = instruction_at(instance, address);
    let length = next.wrapping_sub(address).max(1);
    let runs_on = (1..length).any(|offset| is_known_start(instance, address.wrapping_add(offset)));
    if runs_on && !is_known_start(instance, address) {
        (format!("DEFB ${:02X}", instance.emulator.peek(address)), 1)
    } else {
        (text, length)
    }
}

/// Outside memory, each byte counts as an instruction.
fn after(instance: &Instance, address: i64) -> i64 {
    address + i64::from(u16::try_from(address).map_or(1, |address| decode(instance, address).1))
}

/// Where the instructions start, from `offset` instructions after the one at `base`.
fn starts(instance: &Instance, base: i64, offset: i64) -> impl Iterator<Item = i64> {
    let from = |start| std::iter::successors(Some(start), |&address| Some(after(instance, address)));
    let back = (-offset).max(0);
    let earlier: Vec<i64> =
        from(base - (back + LEAD_IN) * LONGEST_INSTRUCTION).take_while(|&address| address < base).collect();
    let surplus = earlier.len().saturating_sub(back as usize);
    earlier.into_iter().skip(surplus).chain(from(base).skip(offset.max(0) as usize))
}

pub fn disassemble(
    instance: &Instance,
    arguments: Arguments,
    sources: &mut Sources,
    client: &Client,
) -> Result<Value> {
    let (count, offset) = (arguments.count("instructionCount")?, arguments.offset("instructionOffset")?);
    ensure!(count as i64 <= END && offset.abs() <= END, "memory has room for {END} instructions at most");
    let describe = |start: i64| {
        let Ok(address) = u16::try_from(start) else {
            return json!({ "address": reference(start), "instruction": "", "presentationHint": "invalid" });
        };
        let bytes =
            (start..after(instance, start)).map(|at| format!("{:02X}", instance.emulator.peek(at as u16)));
        let (location, line) = sources.of_address(address, instance, client).unzip();
        json!({
            "address": reference(start),
            "instructionBytes": bytes.collect::<Vec<_>>().join(" "),
            "instruction": decode(instance, address).0,
            "symbol": instance.symbols.label(address),
            "location": location,
            "line": line,
        })
    };
    let starts = starts(instance, address(arguments, "memoryReference")?, offset);
    Ok(json!({ "instructions": starts.take(count).map(describe).collect::<Value>() }))
}

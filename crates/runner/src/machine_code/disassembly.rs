//! Disassembly, with labels above instructions and names for their operands.

use super::Symbols;
use crate::instance::Instance;
use crate::print::hex;
use emulator::routine::Instruction;

pub(crate) fn disassembly(instance: &Instance, start: u16, count: u16) -> String {
    let peek = |address: u16| instance.emulator.peek(address);
    let addresses = std::iter::successors(Some(start), |&address| Some(z80::disassemble(peek, address).1));
    let at = |address: u16| Instruction {
        address,
        bytes: [0, 1, 2, 3].map(|offset| peek(address.wrapping_add(offset))),
    };
    listing(&instance.symbols, addresses.take(count.into()).map(at))
}

/// An instruction that does not follow the one before it has its place above it, if it has no label.
pub(super) fn listing(symbols: &Symbols, instructions: impl Iterator<Item = Instruction>) -> String {
    let (mut rows, mut expected) = (Vec::new(), None);
    for Instruction { address, bytes } in instructions {
        let peek = |at: u16| bytes.get(usize::from(at.wrapping_sub(address))).copied().unwrap_or(0);
        let (text, next) = z80::disassemble(peek, address);
        let label = match expected.replace(next) == Some(address) {
            true => symbols.label(address).map(String::from),
            false => symbols.place(address),
        };
        rows.extend(label.map(|label| format!("{label}:")));
        let code = hex(&bytes[..next.wrapping_sub(address).into()]);
        rows.push(format!("{address:04X}  {code:12} {}", with_name(&text, symbols).unwrap_or(text)));
    }
    rows.join("\n")
}

/// The instruction at an address, with a name for its operand, and the address of the next.
pub fn instruction_at(instance: &Instance, address: u16) -> (String, u16) {
    let (text, next) = z80::disassemble(|at| instance.emulator.peek(at), address);
    (with_name(&text, &instance.symbols).unwrap_or(text), next)
}

/// The instruction with a name for its 16-bit operand. A number that is loaded into a register may be no
/// address at all, so only an exact label will do for it.
fn with_name(text: &str, symbols: &Symbols) -> Option<String> {
    let (start, rest) = text.split_once('$')?;
    let (digits, end) = rest.split_at_checked(4)?;
    let value = u16::from_str_radix(digits, 16).ok()?;
    let name = match start.starts_with("LD ") && !start.ends_with('(') {
        true => symbols.label(value).filter(|_| value > 0xFF)?.into(),
        false => symbols.place(value)?,
    };
    Some(format!("{start}{name}{end}"))
}

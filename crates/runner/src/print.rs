//! The `print` step: variables, the GO SUB stack, registers, memory, disassembly and the screen as text.

use super::context::StepContext;
use super::instance::Instance;
use super::{Event, Stop, check};
use crate::machine_code;
use crate::script::{Expression, Subject, Variable};
use basic::Value;
use basic::diagnostic::excerpt;
use basic::variables::{self, Value as Stored};
use emulator::{Activity, Emulator};
use std::collections::HashMap;

pub fn print(context: &mut StepContext, subject: &Subject) -> Result<(), Stop> {
    let (instance, emulator) = (&*context.instance, &context.instance.emulator);
    let or = |lines: Vec<String>, none: &str| if lines.is_empty() { none.into() } else { lines.join("\n") };
    let text = match *subject {
        Subject::Variables => or(
            instance.variables().iter().map(|(name, value)| format!("{name} = {value}")).collect(),
            "no variables",
        ),
        Subject::Expression(ref expression) => return print_expression(context, expression),
        Subject::Stack => stack(instance),
        Subject::Registers => registers(instance),
        Subject::Memory { ref address, length } => {
            memory(emulator, instance.symbols.address(address)?, length)
        }
        Subject::Disassembly { ref address, count } => {
            let start = address.as_ref().map(|address| instance.symbols.address(address)).transpose()?;
            machine_code::disassembly(instance, start.unwrap_or(emulator.cpu().pc), count)
        }
        Subject::Screen => framed_screen(emulator),
        Subject::Line => position(instance),
        Subject::Breakpoints => context.breakpoints.describe(),
    };
    context.print_line(&text);
    Ok(())
}

/// An array, and a system variable, are shown in forms of their own.
fn print_expression(context: &mut StepContext, expression: &Expression) -> Result<(), Stop> {
    let emulator = &context.instance.emulator;
    let variable = expression.variable.as_ref();
    let is_scalar =
        |variable: &&Variable| emulator.basic().variable(&variable.name, &variable.subscripts).is_some();
    let special = |variable| value(emulator, variable).or_else(|| system_variable(emulator, variable));
    let line = match variable
        .filter(|variable| !is_scalar(variable))
        .and_then(|variable| Some((variable, special(variable)?)))
    {
        Some((variable, shown)) => format!("{variable} = {shown}"),
        None => {
            let name = variable
                .filter(is_scalar)
                .map_or_else(|| excerpt(&expression.text, usize::MAX), Variable::to_string);
            let value = check::value(context.instance, expression)?;
            let line = format!("{name} = {value}");
            context.mailbox.send(Event::Value { name, value });
            line
        }
    };
    context.print_line(&line);
    Ok(())
}

fn stack(instance: &Instance) -> String {
    let Some(calls) = instance.emulator.basic().gosubs() else { return "the GO SUB stack is damaged".into() };
    // Cached, since a deep recursion repeats a few lines, and each may have to be listed from memory.
    let mut texts = HashMap::new();
    let call = |&(line, statement): &(u16, u8)| {
        let text = texts.entry(line).or_insert_with(|| instance.line_text(line));
        match statement {
            1 => format!("called from {text}"),
            _ => format!("called from statement {statement} of {text}"),
        }
    };
    if calls.is_empty() {
        "the GO SUB stack is empty".into()
    } else {
        calls.iter().map(call).collect::<Vec<_>>().join("\n")
    }
}

/// A number if it has up to three bytes, and otherwise the bytes.
fn system_variable(emulator: &Emulator, variable: &Variable) -> Option<String> {
    let (address, bytes) =
        emulator.basic().system_variable(&variable.name).filter(|_| variable.subscripts.is_empty())?;
    let value = match bytes.len() {
        ..=3 => bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)).to_string(),
        _ => hex(&bytes).trim_end().into(),
    };
    Some(format!("{value} (the system variable at {address})"))
}

/// The line that BASIC is at, or how it stopped.
pub fn position(instance: &Instance) -> String {
    match instance.emulator.activity() {
        Activity::Stopped => instance
            .report_note()
            .or_else(|| instance.report_text())
            .unwrap_or("no program is running".into()),
        _ => instance.line_text(instance.emulator.basic().line()),
    }
}

/// A name with no subscripts means the whole array if there is no simple variable of that name.
pub fn value(emulator: &Emulator, variable: &Variable) -> Option<String> {
    let whole = || {
        let stored = emulator.basic().variables().into_iter().find(|stored| stored.name == variable.name);
        stored.filter(|_| variable.subscripts.is_empty()).map(|stored| contents(emulator, &stored.value))
    };
    emulator
        .basic()
        .variable(&variable.name, &variable.subscripts)
        .map(|value| value.to_string())
        .or_else(whole)
}

pub fn definition(emulator: &Emulator, stored: &variables::Variable) -> (String, String) {
    let subscripts = match &stored.value {
        Stored::Numbers { dimensions, .. } | Stored::Characters { dimensions, .. } => dimensions.clone(),
        _ => Vec::new(),
    };
    let dim = if subscripts.is_empty() { "" } else { "DIM " };
    (
        format!("{dim}{}", Variable { name: stored.name.clone(), subscripts }),
        contents(emulator, &stored.value),
    )
}

fn contents(emulator: &Emulator, stored: &Stored) -> String {
    let number = |&number: &f64| Value::Number(number).to_string();
    let text = |codes: &[u8]| Value::Text(basic::decode_text(codes, emulator.language())).to_string();
    match stored {
        Stored::Number(value) => number(value),
        Stored::Loop { value, limit, step, .. } => {
            format!("{} (FOR ... TO {} STEP {})", number(value), number(limit), number(step))
        }
        Stored::Text(codes) => text(codes),
        Stored::Numbers { dimensions, elements } => nested(elements.iter().map(number).collect(), dimensions),
        Stored::Characters { dimensions, elements } => {
            let (&length, outer) = dimensions.split_last().unwrap_or((&1, &[]));
            nested(elements.chunks(length.max(1)).map(text).collect(), outer)
        }
    }
}

fn nested(elements: Vec<String>, dimensions: &[usize]) -> String {
    let group = |parts: Vec<String>, &size: &usize| {
        parts.chunks(size.max(1)).map(|row| format!("[{}]", row.join(", "))).collect()
    };
    dimensions.iter().rfold(elements, group).concat()
}

fn registers(instance: &Instance) -> String {
    let (emulator, cpu) = (&instance.emulator, instance.calls.registers(&instance.emulator));
    let flags: String = "SZ5H3PNC"
        .chars()
        .zip((0..8).rev())
        .map(|(name, bit)| if cpu.f >> bit & 1 == 1 { name } else { '-' })
        .collect();
    let [af, bc, de, hl, ix, iy, r] =
        [cpu.af(), cpu.bc(), cpu.de(), cpu.hl(), cpu.ix(), cpu.iy(), cpu.r().into()];
    let z80::Cpu { af_alt, bc_alt, de_alt, hl_alt, sp, pc, i, im, .. } = cpu;
    format!(
        "AF={af:04X}  BC={bc:04X}  DE={de:04X}  HL={hl:04X}  IX={ix:04X} IY={iy:04X} SP={sp:04X} PC={pc:04X}\n\
         AF'={af_alt:04X} BC'={bc_alt:04X} DE'={de_alt:04X} HL'={hl_alt:04X} I={i:02X} R={r:02X} IM={im} IFF={} F={flags} T={}",
        u8::from(cpu.iff1),
        emulator.now().0
    )
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X} ")).collect()
}

pub fn bytes(emulator: &Emulator, start: u16, length: u16) -> Vec<u8> {
    (0..length).map(|offset| emulator.peek(start.wrapping_add(offset))).collect()
}

fn memory(emulator: &Emulator, address: u16, length: u16) -> String {
    let row = |offset: u16| {
        let (start, language) = (address.wrapping_add(offset), emulator.language());
        let bytes = bytes(emulator, start, (length - offset).min(16));
        let character = |&code: &u8| {
            Some(basic::screen_char(code, language)).filter(|shown| *shown != '?').unwrap_or('.')
        };
        format!("{start:04X}  {:48} {}", hex(&bytes), bytes.iter().map(character).collect::<String>())
    };
    (0..length).step_by(16).map(row).collect::<Vec<_>>().join("\n")
}

pub fn framed_screen(emulator: &Emulator) -> String {
    let text = emulator.screen().text();
    let width = text.lines().map(|row| row.chars().count()).fold(32, usize::max);
    let rows: String = text.lines().map(|row| format!("│{row:width$}│\n")).collect();
    format!("┌{0}┐\n{rows}└{0}┘", "─".repeat(width))
}

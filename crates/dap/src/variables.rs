//! [`Variables`]: the scopes, and the trees of BASIC's variables, the registers and the screen.

use crate::arguments::Arguments;
use crate::client::headline;
use crate::console::{self, one_step};
use crate::memory;
use anyhow::{Context, Result, bail, ensure};
use basic::variables::Value as Stored;
use runner::script::{Breakpoint, DebugStep, Register, Step, Variable, parse_variable};
use runner::{Held, Instance};
use serde_json::{Value, json};
use std::collections::HashMap;

const REGISTERS: [&str; 21] = [
    "PC", "SP", "A", "AF", "BC", "DE", "HL", "IX", "IY", "AF'", "BC'", "DE'", "HL'", "I", "R", "SF", "ZF",
    "HF", "PF", "NF", "CF",
];

/// What has a `variablesReference`.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Basic,
    Registers,
    Screen,
    /// An array by its name, or the part of it that these first subscripts choose.
    Array(String, Vec<usize>),
}

#[derive(Default)]
pub struct Variables {
    nodes: Vec<Node>,
    references: HashMap<Node, usize>,
}

/// The sizes that a user sees as an array's. The last of a character array's is the length of its strings.
fn shape(stored: &Stored) -> &[usize] {
    match stored {
        Stored::Numbers { dimensions, .. } => dimensions,
        Stored::Characters { dimensions, .. } => dimensions.split_last().map_or(&[], |(_, outer)| outer),
        _ => &[],
    }
}

/// The value at these subscripts, of which there are as many as [`shape`] has.
fn element(stored: &Stored, subscripts: &[usize], instance: &Instance) -> Option<basic::Value> {
    let text = |codes: &[u8]| basic::Value::Text(basic::decode_text(codes, instance.emulator.language()));
    let index = subscripts
        .iter()
        .zip(shape(stored))
        .try_fold(0_usize, |index, (subscript, &size)| index.checked_mul(size)?.checked_add(subscript - 1))?;
    Some(match stored {
        Stored::Number(value) | Stored::Loop { value, .. } => basic::Value::Number(*value),
        Stored::Text(codes) => text(codes),
        Stored::Numbers { elements, .. } => basic::Value::Number(*elements.get(index)?),
        Stored::Characters { dimensions, elements } => {
            text(elements.chunks(1.max(*dimensions.last()?)).nth(index)?)
        }
    })
}

impl Variables {
    /// References last until the machine moves.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn reference(&mut self, node: Node) -> usize {
        *self.references.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len()
        })
    }

    fn node(&self, arguments: Arguments) -> Result<Node> {
        let index = arguments.count("variablesReference")?.wrapping_sub(1);
        self.nodes.get(index).cloned().context("there is no such `variablesReference`")
    }

    pub fn scopes(&mut self, held: &Held) -> Value {
        let mut scopes = [
            ("Variables", Some("locals"), Node::Basic),
            ("Screen", None, Node::Screen),
            ("Registers", Some("registers"), Node::Registers),
        ];
        // A client opens the first.
        scopes.rotate_right(held.is_in_machine_code().into());
        let scope = |(name, hint, node)| json!({ "name": name, "presentationHint": hint, "variablesReference": self.reference(node), "expensive": false });
        json!({ "scopes": scopes.map(scope) })
    }

    fn describe(
        &mut self,
        stored: &basic::variables::Variable,
        subscripts: Vec<usize>,
        instance: &Instance,
    ) -> Value {
        let variable = Variable { name: stored.name.clone(), subscripts };
        let left = shape(&stored.value).get(variable.subscripts.len()..).unwrap_or_default();
        let Some(&size) = left.first() else {
            let value = element(&stored.value, &variable.subscripts, instance);
            let kind = match stored.value {
                Stored::Loop { limit, step, .. } => {
                    format!("FOR ... TO {} STEP {}", basic::Value::Number(limit), basic::Value::Number(step))
                }
                Stored::Text(_) | Stored::Characters { .. } => "string".into(),
                _ => "number".into(),
            };
            return json!({
                "name": variable.to_string(), "evaluateName": variable.to_string(), "type": kind,
                "value": value.map_or("?".into(), |value| value.to_string()), "variablesReference": 0,
            });
        };
        // An array may have the name of a simple variable.
        let name =
            if variable.subscripts.is_empty() { format!("{variable}()") } else { variable.to_string() };
        let sizes: Vec<String> = left.iter().map(usize::to_string).collect();
        json!({
            "name": name, "value": format!("array of {}", sizes.join(" by ")), "indexedVariables": size,
            "variablesReference": self.reference(Node::Array(variable.name, variable.subscripts)),
        })
    }

    pub fn children(&mut self, instance: &Instance, arguments: Arguments) -> Result<Value> {
        let (node, emulator) = (self.node(arguments)?, &instance.emulator);
        let count = Some(arguments.count("count")?).filter(|&count| count > 0).unwrap_or(usize::MAX);
        let start = arguments.count("start")?;
        let other_kind = if matches!(node, Node::Array(..)) { "named" } else { "indexed" };
        let page = |all: Vec<Value>| all.into_iter().skip(start).take(count).collect();
        let mut stored = emulator.basic().variables();
        let children: Vec<Value> = match node {
            _ if arguments.0["filter"] == other_kind => Vec::new(),
            Node::Basic => {
                stored.sort_by(|one, other| one.name.cmp(&other.name));
                page(stored.iter().map(|one| self.describe(one, Vec::new(), instance)).collect())
            }
            Node::Registers => page(REGISTERS.iter().filter_map(|name| register(name, instance)).collect()),
            Node::Screen => page(emulator.screen().text().lines().enumerate().map(screen_row).collect()),
            Node::Array(name, first) => {
                let array =
                    stored.iter().find(|one| one.name == name && shape(&one.value).len() > first.len());
                let array = array.with_context(|| format!("there is no longer such an array {name}"))?;
                let subscripts = (1..=shape(&array.value)[first.len()]).skip(start).take(count);
                subscripts
                    .map(|last| self.describe(array, [&first[..], &[last]].concat(), instance))
                    .collect()
            }
        };
        Ok(json!({ "variables": children }))
    }

    /// The body of `evaluate`, if the text is just the name of a variable. A simple one comes before an array.
    pub fn evaluate(&mut self, instance: &Instance, text: &str) -> Option<Value> {
        let name = text.strip_suffix("()").unwrap_or(text);
        let stored = instance.emulator.basic().variables();
        let named = stored.iter().filter(|one| one.name.eq_ignore_ascii_case(name));
        let found = named.min_by_key(|one| shape(&one.value).is_empty() != (name == text))?;
        let shown = self.describe(found, Vec::new(), instance);
        Some(json!({
            "result": shown["value"], "type": shown["type"],
            "variablesReference": shown["variablesReference"], "indexedVariables": shown["indexedVariables"],
        }))
    }

    pub fn set(&self, held: &mut Held, arguments: Arguments) -> Result<Value> {
        let (name, value) = (arguments.text("name")?, arguments.text("value")?);
        match self.node(arguments)? {
            Node::Screen => bail!("the screen can only be looked at"),
            Node::Registers => {
                ensure!(held.is_in_machine_code(), "registers can be changed at a stop in machine code");
                held.perform(one_step(&format!("set {name} = {value}"))?).map_err(headline)?;
                let shown = register(name, held.instance()).context("there is no such register")?;
                Ok(json!({ "value": shown["value"], "memoryReference": shown["memoryReference"] }))
            }
            Node::Basic | Node::Array(..) => Ok(json!({ "value": console::assign(held, name, value)? })),
        }
    }

    /// A `dataId` is `change VARIABLE`, or a range of addresses.
    pub fn data_breakpoint(&self, instance: &Instance, arguments: Arguments) -> Result<Value> {
        let name = arguments.text("name")?;
        if arguments.flag("asAddress")? {
            let Step::Debug(DebugStep::Break(Breakpoint::Address(first), None)) =
                one_step(&format!("break address {name}"))?
            else {
                bail!("this is not an address");
            };
            let first = usize::from(instance.symbols.address(&first)?);
            let last = first + arguments.count("bytes")?.max(1) - 1;
            ensure!(last <= u16::MAX.into(), "memory ends at 0xFFFF");
            let range = format!("${first:04X} to ${last:04X}");
            return Ok(
                json!({ "dataId": range, "description": range, "accessTypes": ["read", "write"], "canPersist": true }),
            );
        }
        let is_basic = !matches!(self.node(arguments), Ok(Node::Registers | Node::Screen));
        Ok(match parse_variable(name.strip_suffix("()").unwrap_or(name)).filter(|_| is_basic) {
            Some(variable) => json!({
                "dataId": format!("change {variable}"), "description": variable.to_string(),
                "accessTypes": ["write"], "canPersist": true,
            }),
            None => json!({ "description": "only a variable of BASIC, or memory, can be watched" }),
        })
    }
}

fn register(name: &str, instance: &Instance) -> Option<Value> {
    let register = Register::named(name)?;
    let value = register.read(&instance.calls.registers(&instance.emulator));
    let shown = match register.bits() {
        1 => value.to_string(),
        8 => format!("0x{value:02X}"),
        _ => format!("0x{value:04X}"),
    };
    let address = (register.bits() == 16).then(|| memory::reference(value.into()));
    Some(json!({ "name": name, "value": shown, "variablesReference": 0, "memoryReference": address }))
}

/// The bar keeps a client from trimming the spaces at the start.
fn screen_row((row, text): (usize, &str)) -> Value {
    json!({
        "name": format!("{row:02}"), "value": format!("│{text}"), "variablesReference": 0,
        "presentationHint": { "attributes": ["readOnly"] },
    })
}

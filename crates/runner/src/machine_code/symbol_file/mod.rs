//! [`SymbolFile`]: the symbol files of assemblers and compilers, told apart by what their lines look like.

use anyhow::{Result, bail, ensure};
use std::collections::HashSet;

/// In the order of preference, where several symbols have one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It may start a routine.
    Label,
    Variable,
    /// A place within a routine.
    Local,
    Constant,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: String,
    pub value: i64,
    pub kind: Kind,
}

#[derive(Debug, Default)]
pub struct SymbolFile<'a> {
    pub definitions: Vec<Definition>,
    /// Each instruction's address, its bank, and its source file and line as the assembler gave them.
    pub instructions: Vec<(u16, Option<u8>, &'a str, usize)>,
    /// The 128K bank of each label that lies in paged memory.
    pub banks: Vec<(String, u8)>,
    has_banks: bool,
}

const RAM_START: i64 = 0x4000;

impl<'a> SymbolFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut file = Self::default();
        let first = text.trim_start();
        ensure!(!first.is_empty(), "it is empty");
        if first.starts_with("|SLD.data.version|") {
            each_line(text, |line| file.add_sld_line(line))?;
        } else if first.starts_with("ASxxxx Assembler") {
            bail!("it is from before linking, and has no final addresses: use SDCC's .noi or .map file");
        } else if first.starts_with("ASxxxx Linker") || first.starts_with("Hexadecimal") {
            file.definitions = sdcc_map(text);
        } else {
            file.definitions = one_on_each_line(text)?;
        }
        // An assembler numbers the labels that are private to a macro or a procedure.
        file.definitions.retain(|symbol| symbol.name.starts_with(|first: char| !first.is_ascii_digit()));
        ensure!(!file.definitions.is_empty() || !file.instructions.is_empty(), "it has no symbols");
        Ok(file)
    }

    /// `source|line|macro's source|macro's line|page|value|type|data`
    fn add_sld_line(&mut self, line: &'a str) -> Option<()> {
        if line.starts_with('|') {
            return Some(());
        }
        let [source, place, _, _, page, value, kind, data] = line.splitn(8, '|').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let value = i64::from(value.parse::<i32>().ok()?);
        self.has_banks |= kind == "Z" && data.starts_with("pages.size:16384,pages.count:8,");
        let bank = page.parse().ok().filter(|&bank| self.has_banks && bank < 8 && value >= 0xC000);
        let mut add = |name: String, kind| {
            self.banks.extend(bank.map(|bank| (name.clone(), bank)));
            self.definitions.push(Definition { name, value, kind })
        };
        match (kind, &data.split(',').collect::<Vec<_>>()[..]) {
            ("T", _) => {
                self.instructions.push((value as u16, bank, source, place.split(':').next()?.parse().ok()?))
            }
            ("L", [module, main, local, traits @ ..]) => {
                let has = |wanted: &[&str]| traits.iter().any(|one| wanted.contains(one));
                let parts: Vec<&str> =
                    [*module, *main, *local].into_iter().filter(|part| !part.is_empty()).collect();
                match () {
                    _ if has(&["+module", "+endmod", "+sizeof"]) && main.is_empty() => {}
                    _ if has(&["+equ", "+struct_def"]) => add(parts.join("."), Kind::Constant),
                    _ if has(&["+struct_data"]) => add(parts.join("."), Kind::Variable),
                    _ if has(&["+local", "+macro"]) || !local.is_empty() => add(parts.join("."), Kind::Local),
                    _ => add(parts.join("."), Kind::Label),
                }
            }
            // Version 0 has only these. Version 1 repeats each as an `L`, which then takes its place.
            ("F", _) => add(data.into(), Kind::Label),
            ("D", _) => add(data.into(), Kind::Constant),
            _ => {}
        }
        if let [.., old, new] = &self.definitions[..]
            && (&old.name, old.value) == (&new.name, new.value)
        {
            self.definitions.swap_remove(self.definitions.len() - 2);
        }
        Some(())
    }
}

fn each_line<'a>(text: &'a str, mut read: impl FnMut(&'a str) -> Option<()>) -> Result<()> {
    let lines = text
        .lines()
        .enumerate()
        .flat_map(|(at, line)| line.split('\r').map(move |line| (at + 1, line.trim())));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with([';', '\x1A'])) {
        ensure!(
            read(line).is_some(),
            "line {number} is not a symbol as pasmo, sjasmplus, z88dk, SDCC or Boriel's compiler writes one"
        );
    }
    Ok(())
}

fn one_on_each_line(text: &str) -> Result<Vec<Definition>> {
    let (mut definitions, mut untold) = (Vec::new(), Vec::new());
    each_line(text, |line| {
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        let words: Vec<&str> = code.split([' ', '\t', '=']).filter(|word| !word.is_empty()).collect();
        let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
        let (name, value, kind) = match words[..] {
            // pasmo, and sjasmplus's --sym and --exp
            [name, equ, value] if is(equ, "EQU") => (name.trim_end_matches(':'), number(value)?, None),
            // z88dk's .def
            [defc, name, value] if is(defc, "DEFC") => (name, number(value)?, None),
            ["PUBLIC", _] => return Some(()),
            // z88dk's .map and .sym
            [name, value] if code.contains('=') => (name, number(value)?, z88dk_kind(name, comment)),
            // SDCC's .noi
            ["DEF", name, value] => {
                definitions.extend(sdcc_symbol(name, number(value)?, Kind::Label));
                return Some(());
            }
            ["LOAD" | "FILE" | "FUNC" | "SFUNC" | "ENDF" | "ENDFILE" | "LINE" | "DEFS", ..] => {
                return Some(());
            }
            [place, name] => match place.split_once(':') {
                Some((address, "")) => (name, hex(address)?, Some(boriel_kind(name))),
                Some((page, offset)) => (name, labels_list_address(page, hex(offset)?)?, None),
                // The firmware's own
                None if place.len() == 4 => (name, hex(place)?, None),
                None => return None,
            },
            _ => return None,
        };
        if name.is_empty() || name.contains(char::is_control) {
            return None;
        }
        let list = if kind.is_some() { &mut definitions } else { &mut untold };
        list.push(Definition { name: name.into(), value, kind: kind.unwrap_or(Kind::Label) });
        Some(())
    })?;
    mark_boriel_variables(&mut definitions);
    guess_kinds(&mut untold);
    definitions.append(&mut untold);
    Ok(definitions)
}

/// sjasmplus writes a negative number in 32 bits.
fn hex(digits: &str) -> Option<i64> {
    u32::from_str_radix(digits, 16).ok().map(|value| (value as i32).into())
}

fn number(word: &str) -> Option<i64> {
    let prefixed = ["0x", "0X", "$", "#"].into_iter().find_map(|prefix| word.strip_prefix(prefix));
    match prefixed.or_else(|| word.strip_suffix(['H', 'h'])) {
        // z88dk may write one in 64.
        Some(digits) => hex(digits.strip_prefix("FFFFFFFF").filter(|low| low.len() == 8).unwrap_or(digits)),
        None => word.parse::<i32>().ok().map(i64::from),
    }
}

/// `LABELSLIST` gives a 128K's RAM bank and an offset in it, or else no bank and an address.
fn labels_list_address(page: &str, offset: i64) -> Option<i64> {
    if page.is_empty() {
        return Some(offset);
    }
    Some(match page.parse::<u8>().ok()? {
        5 => 0x4000 + offset,
        2 => 0x8000 + offset,
        _ => 0xC000 + offset,
    })
}

/// The comment is `type, scope, def, module, section, source`. Old versions have none of that.
fn z88dk_kind(name: &str, comment: &str) -> Option<Kind> {
    let fields: Vec<&str> = comment.split(',').map(str::trim).collect();
    let is_data = |section: &&str| {
        ["bss", "data", "rodata"].iter().any(|start| section.to_lowercase().starts_with(start))
    };
    let is_generated = ["i_", "l_", "__"].iter().any(|start| name.starts_with(start));
    match fields[..] {
        ["const", ..] => Some(Kind::Constant),
        ["addr" | "comput", ..] if fields.get(4).is_some_and(is_data) => Some(Kind::Variable),
        ["addr" | "comput", "local", ..] if is_generated => Some(Kind::Local),
        ["addr" | "comput", ..] => Some(Kind::Label),
        _ => None,
    }
}

fn boriel_kind(name: &str) -> Kind {
    let is_line_or_generated =
        |label: &str| label.starts_with(|first: char| first == '_' || first.is_ascii_digit());
    match name.ends_with("__leave") || name.strip_prefix(".LABEL._").is_some_and(is_line_or_generated) {
        true => Kind::Local,
        false => Kind::Label,
    }
}

fn mark_boriel_variables(definitions: &mut [Definition]) {
    let find = |name: &str| definitions.iter().find(|symbol| symbol.name == name).map(|symbol| symbol.value);
    let (Some(start), Some(end)) = (find(".core.ZXBASIC_USER_DATA"), find(".core.ZXBASIC_USER_DATA_END"))
    else {
        return;
    };
    for symbol in definitions {
        if symbol.name == ".core.ZXBASIC_USER_DATA_END" {
            symbol.kind = Kind::Constant;
        } else if (start..end).contains(&symbol.value) {
            symbol.kind = Kind::Variable;
        }
    }
}

/// Rows of `VALUE NAME`, one to a line with its module or else several with `|` between, under each area.
fn sdcc_map(text: &str) -> Vec<Definition> {
    let (mut definitions, mut kind) = (Vec::new(), Kind::Label);
    for row in text.split(['\n', '\r', '|']) {
        let mut words = row.split_whitespace().skip_while(|word| word.ends_with(':'));
        let (Some(first), Some(second)) = (words.next(), words.next()) else { continue };
        if row.contains(" bytes (") {
            let is_data =
                ["_DATA", "_INITIALIZED", "_INITIALIZER", "_BSS", "_HEAP", "_DABS"].contains(&first);
            kind = if is_data { Kind::Variable } else { Kind::Label };
        } else if let Some(value) = hex(first).filter(|_| first.len() >= 4 && row.starts_with(' ')) {
            definitions.extend(sdcc_symbol(second, value, kind));
        }
    }
    definitions
}

/// `--debug` adds records whose names have `$`. Of those, `Fmodule$name$...` is all that a static name has.
fn sdcc_symbol(name: &str, value: i64, kind: Kind) -> Option<Definition> {
    let is_of_an_area = ["s__", "l__", ".__."].iter().any(|start| name.starts_with(start));
    let name = match name.split_once('$') {
        Some((module, rest)) if module.starts_with('F') => format!("_{}", rest.split('$').next()?),
        Some(_) => return None,
        None => name.into(),
    };
    let kind = if is_of_an_area { Kind::Constant } else { kind };
    (!name.contains(char::is_control)).then_some(Definition { name, value, kind })
}

/// For the formats that write a label and an `EQU` alike.
fn guess_kinds(definitions: &mut [Definition]) {
    let count = |range: std::ops::Range<i64>| {
        definitions.iter().filter(|symbol| range.contains(&symbol.value)).count()
    };
    let is_for_rom =
        count(0x100..RAM_START) > 4 * count(RAM_START..0x1_0000) || count(RAM_START..0x1_0000) == 0;
    let is_capitals = |name: &str| !name.contains(char::is_lowercase);
    let has_lower_case = definitions.iter().any(|symbol| !is_capitals(&symbol.name));
    let names: HashSet<String> = definitions.iter().map(|symbol| symbol.name.clone()).collect();
    for Definition { name, value, kind } in definitions {
        let is_constant = match *value {
            0..RAM_START => !is_for_rom || has_lower_case && is_capitals(name),
            RAM_START..=0xFFFF => name.starts_with("__") && name.ends_with("_size"),
            _ => true,
        };
        if is_constant {
            *kind = Kind::Constant;
        } else if name.rsplit_once('.').is_some_and(|(owner, _)| owner.is_empty() || names.contains(owner)) {
            *kind = Kind::Local;
        }
    }
}

#[cfg(test)]
mod tests;

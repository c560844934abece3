//! [`Symbols`]: the names of addresses, and the source lines of instructions, from the `symbols` steps so far.

use super::symbol_file::{Definition, Kind, SymbolFile};
use crate::files::{self, Files};
use crate::script::Number;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use strsim::osa_distance;

/// The place in an assembly source of the instruction at an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub address: u16,
    /// Of a 128K, for an address in paged memory.
    pub bank: Option<u8>,
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
}

#[derive(Clone)]
struct Symbol {
    definition: Definition,
    file: Arc<Path>,
}

#[derive(Clone, Default)]
pub struct Symbols {
    /// By value, and for one value the best name first.
    all: Vec<Symbol>,
    /// Indices into `all`, by the name in lower case.
    by_name: HashMap<String, Vec<usize>>,
    source_lines: Vec<SourceLine>,
    banks: HashMap<String, u8>,
}

/// What compilers put before a name of the source: C's, and Boriel's for a routine, a label and the rest.
const PREFIXES: [&str; 6] = ["", "_", "._", ".LABEL._", ".", ".core."];
/// An address further than this past a label is not named after it.
const LONGEST_OFFSET: i64 = 1024;

impl Symbols {
    /// Adds the symbols of a file, whichever tool wrote it. They replace earlier ones of the same names.
    pub fn read(&mut self, files: &dyn Files, path: &Path) -> Result<()> {
        let text = files::decode(&files.read(path)?);
        let parsed = SymbolFile::parse(&text)
            .with_context(|| format!("cannot read symbols from {}", files::name(path)))?;

        let mut sources = HashMap::new();
        let lines: Vec<SourceLine> = (parsed.instructions.iter())
            .map(|&(address, bank, source, line)| {
                let path = sources.entry(source).or_insert_with(|| find_source(files, path, source)).clone();
                SourceLine { address, bank, path, line }
            })
            .collect();
        let new_lines: HashSet<_> = lines.iter().map(|line| (line.address, &line.path)).collect();
        self.source_lines.retain(|old| !new_lines.contains(&(old.address, &old.path)));
        self.source_lines.extend(lines);
        self.source_lines.sort_by_key(|line| line.address);
        self.banks.extend(parsed.banks);
        self.add(parsed.definitions, path);
        Ok(())
    }

    fn add(&mut self, definitions: Vec<Definition>, path: &Path) {
        let names: HashSet<&str> = definitions.iter().map(|new| new.name.as_str()).collect();
        self.all.retain(|old| !names.contains(old.definition.name.as_str()));
        let file: Arc<Path> = path.into();
        self.all.extend(definitions.into_iter().map(|definition| Symbol { definition, file: file.clone() }));
        // By custom, a name in capitals is a constant's or a library's.
        self.all.sort_by_cached_key(|Symbol { definition: Definition { name, value, kind }, .. }| {
            (*value, *kind, name.starts_with(".core."), !name.contains(char::is_lowercase), name.clone())
        });
        self.all.dedup_by(|one, other| one.definition == other.definition);
        self.by_name.clear();
        for (index, symbol) in self.all.iter().enumerate() {
            self.by_name.entry(symbol.definition.name.to_lowercase()).or_default().push(index);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<i64> {
        only_value(&self.matches(name))
    }

    /// The symbols that `name` may mean: with its own letter case if there are any, or else with any.
    fn matches(&self, name: &str) -> Vec<&Definition> {
        let with = |prefix: &str, is_exact: bool| -> Vec<&Definition> {
            let whole = format!("{prefix}{name}");
            let indices = self.by_name.get(&whole.to_lowercase()).into_iter().flatten();
            let found = indices.map(|&index| &self.all[index].definition);
            found.filter(|symbol| !is_exact || symbol.name == whole).collect()
        };
        let ways = [true, false].into_iter().flat_map(|is_exact| PREFIXES.map(|prefix| (prefix, is_exact)));
        ways.map(|(prefix, is_exact)| with(prefix, is_exact))
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// As [`Self::get`], with the reason for a failure.
    pub fn look_up(&self, name: &str) -> Result<i64> {
        let found = self.matches(name);
        if let Some(value) = only_value(&found) {
            return Ok(value);
        }
        let meanings: Vec<String> =
            found.iter().take(4).map(|symbol| format!("`{}` (${:04X})", symbol.name, symbol.value)).collect();
        ensure!(found.is_empty(), "the symbol `{name}` could be {}", meanings.join(" or "));
        ensure!(!self.is_empty(), "there is no symbol `{name}`: no `symbols` step has read any");
        match self.nearest_name(name) {
            Some(nearest) => bail!("there is no symbol `{name}`; did you mean `{nearest}`?"),
            None => bail!("there is no symbol `{name}`"),
        }
    }

    /// Compares whole names and their last parts, since a module or a prefix is easily left out.
    fn nearest_name(&self, name: &str) -> Option<&str> {
        let wanted = Some(name.to_lowercase()).filter(|name| name.len() <= 100)?;
        let names = self.all.iter().map(|symbol| symbol.definition.name.as_str());
        let distances = names.filter(|known| known.len() <= 100).map(|known| {
            let whole = known.to_lowercase();
            let last_part = whole.rsplit('.').next().unwrap_or_default().trim_start_matches('_');
            (osa_distance(&wanted, &whole).min(osa_distance(&wanted, last_part)), known)
        });
        distances
            .min()
            .filter(|&(distance, _)| distance <= wanted.len().div_ceil(3).min(3))
            .map(|(_, known)| known)
    }

    /// The labels that may start a routine, in the order of their addresses: no constants and no local
    /// labels, as far as the file tells them apart. Each comes with the file that named it.
    /// An address with several names comes once for each bank.
    pub fn routines(&self) -> Vec<(u16, &str, &Path)> {
        let labels = self.all.iter().filter(|symbol| symbol.definition.kind == Kind::Label);
        let mut routines: Vec<_> = labels
            .filter_map(|Symbol { definition, file }| {
                Some((u16::try_from(definition.value).ok()?, definition.name.as_str(), &**file))
            })
            .collect();
        let mut seen = HashSet::new();
        routines.retain(|&(address, name, _)| seen.insert((address, self.bank_of(name))));
        routines
    }

    /// The 128K bank of a label in paged memory, if its file gives one.
    pub fn bank_of(&self, name: &str) -> Option<u8> {
        self.banks.get(name).copied()
    }

    /// In the order of their addresses.
    pub fn source_lines(&self) -> &[SourceLine] {
        &self.source_lines
    }

    /// The symbols from `address` down, and for one value the best name last.
    fn at_or_below(&self, address: u16) -> impl Iterator<Item = &Definition> {
        let end = self.all.partition_point(|symbol| symbol.definition.value <= address.into());
        self.all[..end].iter().rev().map(|symbol| &symbol.definition)
    }

    fn best_at(&self, address: u16) -> Option<&Definition> {
        self.at_or_below(address).take_while(|symbol| symbol.value == address.into()).last()
    }

    /// The label of exactly this address.
    pub fn label(&self, address: u16) -> Option<&str> {
        self.best_at(address)
            .filter(|symbol| symbol.kind != Kind::Constant)
            .map(|symbol| symbol.name.as_str())
    }

    /// The name for a number that is known to be an address. A constant will do, unless it is small.
    pub fn name_of(&self, address: u16) -> Option<&str> {
        let best = self.best_at(address).filter(|symbol| symbol.kind != Kind::Constant || address > 0xFF);
        best.map(|symbol| symbol.name.as_str())
    }

    /// `name` or `name+3`, if there is a label at the address or not far before it.
    pub fn place(&self, address: u16) -> Option<String> {
        if let Some(name) = self.name_of(address) {
            return Some(name.into());
        }
        let mut near = self
            .at_or_below(address)
            .take_while(|symbol| i64::from(address) - symbol.value <= LONGEST_OFFSET);
        let start = u16::try_from(near.find(|symbol| symbol.kind != Kind::Constant)?.value).ok()?;
        Some(format!("{}+{}", self.label(start)?, address - start))
    }

    /// `name` or `name+3`, or else the address in hex.
    pub fn describe(&self, address: u16) -> String {
        self.place(address).unwrap_or_else(|| format!("${address:04X}"))
    }

    pub fn value(&self, number: &Number, range: RangeInclusive<i64>) -> Result<i64> {
        let value =
            number.symbol.as_ref().map_or(Ok(0), |name| self.look_up(name))?.saturating_add(number.offset);
        ensure!(range.contains(&value), "{number} is {value}, not from {} to {}", range.start(), range.end());
        Ok(value)
    }

    pub fn address(&self, number: &Number) -> Result<u16> {
        Ok(self.value(number, Number::ADDRESSES)? as u16)
    }

    pub fn bytes(&self, numbers: &[Number]) -> Result<Vec<u8>> {
        numbers.iter().map(|number| Ok(self.value(number, Number::BYTES)? as u8)).collect()
    }
}

fn only_value(symbols: &[&Definition]) -> Option<i64> {
    let first = symbols.first()?.value;
    symbols.iter().all(|symbol| symbol.value == first).then_some(first)
}

/// The assembler names a source from the folder in which it ran. That is taken to be the nearest one that
/// has such a file, from the symbol file's own folder upwards.
fn find_source(files: &dyn Files, symbol_file: &Path, source: &str) -> PathBuf {
    let source = source.replace('\\', "/");
    let folder = symbol_file.parent().unwrap_or(Path::new(""));
    let absolute = files.canonical(symbol_file);
    let candidates = folder.ancestors().chain(absolute.ancestors().skip(1));
    let mut paths = candidates.map(|folder| folder.join(&source));
    paths.find(|path| files.is_file(path)).unwrap_or_else(|| folder.join(&source))
}

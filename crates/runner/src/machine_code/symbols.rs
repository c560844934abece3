//! [`Symbols`]: the names of addresses, and the source lines of instructions, from the `symbols` steps so far.

use crate::files::Files;
use crate::script::Number;
use anyhow::{Context, Result, bail, ensure};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// The place in an assembly source of the instruction at an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub address: u16,
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Default)]
pub struct Symbols {}

impl Symbols {
    /// Adds the symbols of a file, whichever tool wrote it.
    pub fn read(&mut self, _files: &dyn Files, _path: &Path) -> Result<()> {
        bail!("not built yet")
    }

    pub fn is_empty(&self) -> bool {
        true
    }

    pub fn get(&self, _name: &str) -> Option<i64> {
        None
    }

    /// The labels that may start a routine, in the order of their addresses: no constants and no local
    /// labels, as far as the file tells them apart. Each comes with the file that named it.
    pub fn routines(&self) -> Vec<(u16, &str, &Path)> {
        Vec::new()
    }

    pub fn source_lines(&self) -> &[SourceLine] {
        &[]
    }

    /// `name` or `name+3`, or else the address in hex.
    pub fn describe(&self, address: u16) -> String {
        format!("${address:04X}")
    }

    pub fn value(&self, number: &Number, range: RangeInclusive<i64>) -> Result<i64> {
        let base = |name: &String| self.get(name).with_context(|| format!("there is no symbol `{name}`"));
        let value = number.symbol.as_ref().map_or(Ok(0), base)? + number.offset;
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

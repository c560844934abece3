//! The step `load "F" at ADDRESS`, which puts raw code, or a tape's `CODE` block, into the running machine.

use crate::context::StepContext;
use crate::script::Number;
use crate::{Stop, files};
use anyhow::{Context, Result, bail, ensure};
use media::formats::tape::Format;
use media::tape::block::parity;
use media::tape::catalogue::{Header, Kind};
use std::path::Path;

pub(crate) fn load(
    context: &mut StepContext,
    folder: &Path,
    path: &Path,
    address: &Number,
) -> Result<(), Stop> {
    let (path, address) = (context.resolve(folder, path), context.instance.symbols.address(address)?);
    let file = match context.save_folder.in_memory(&path) {
        Some(bytes) => bytes.to_vec(),
        None => context.files.read(&path)?,
    };
    let loaded =
        code_of(file, &files::extension(&path), address).and_then(|code| place(context, address, &code));
    loaded.with_context(|| format!("cannot load {} at {address}", files::name(&path)))?;
    context.inputs.add([path]);
    Ok(())
}

fn place(context: &mut StepContext, address: u16, code: &[u8]) -> Result<()> {
    let (instance, end) = (&mut *context.instance, usize::from(address) + code.len());
    ensure!(!code.is_empty(), "it is empty");
    ensure!(end <= 0x10000, "its {} bytes would run {} past address 65535", code.len(), end - 0x10000);
    if let Some(lacking) = (address..=(end - 1) as u16).find(|&address| !instance.emulator.is_ram(address)) {
        let what = if lacking < 0x4000 { "ROM" } else { "no RAM" };
        bail!("this {} has {what} at address {lacking}", instance.emulator.model());
    }
    let span = address.into()..end as u32;
    instance.emulator.load_code(address, code, &instance.calls.loaded);
    let earlier = instance.calls.loaded.iter().filter(|&earlier| *earlier != span).cloned();
    instance.calls.loaded = earlier.chain([span.clone()]).collect();
    Ok(())
}

fn code_of(file: Vec<u8>, extension: &str, address: u16) -> Result<Vec<u8>> {
    let is_hex_text = |byte: &u8| byte.is_ascii_hexdigit() || b":\r\n".contains(byte);
    ensure!(
        !(file.starts_with(b":") && file.len() > 10 && file.iter().all(is_hex_text)),
        "it is Intel HEX text; `objcopy -I ihex -O binary` makes raw code of it"
    );
    let starts_with_header =
        file.starts_with(&[19, 0, 0]) && file.get(2..21).is_some_and(|block| parity(block) == 0);
    match Format::signed(&file) {
        Some(format) => code_block(format, &file, address),
        None if starts_with_header || extension == "tap" && !file.is_empty() => {
            code_block(Format::Tap, &file, address)
        }
        None => Ok(file),
    }
}

/// The tape's only `CODE` block, or else the one that was saved from `address`.
fn code_block(format: Format, file: &[u8], address: u16) -> Result<Vec<u8>> {
    let tape = format.parse(file)?;
    let blocks: Vec<&[u8]> = tape.blocks().iter().filter_map(|block| block.standard_bytes()).collect();
    let mut found = Vec::new();
    for pair in blocks.windows(2) {
        if let [[0, header @ .., _], [0xFF, code @ .., _]] = pair
            && let Some(header) = Header::parse(header).filter(|header| header.kind == Kind::Code)
        {
            found.push((header.start, code, parity(pair[1]) == 0));
        }
    }
    let Some(&(_, code, is_whole)) = found.iter().find(|(start, ..)| found.len() == 1 || *start == address)
    else {
        let starts: Vec<String> = found.iter().take(10).map(|(start, ..)| start.to_string()).collect();
        ensure!(!found.is_empty(), "the tape has no CODE block");
        bail!("the tape has several CODE blocks, which were saved from {}", starts.join(", "));
    };
    ensure!(is_whole, "the tape's CODE block is damaged");
    Ok(code.to_vec())
}

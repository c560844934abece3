//! `zxtower renumber`: gives a listing's lines new numbers, and changes its jumps to match.

use super::Status;
use anyhow::{Context, Result};
use basic::Dialect;
use basic::diagnostic::{MOST_SHOWN, RenderedDiagnostic};
use basic::renumber::{Options, renumber};
use clap::value_parser;
use media::model::Model;
use native::{files, notice};
use runner::load::launch::Setup;
use runner::load::sources::{self, Source};
use runner::overwrite::Inputs;
use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  zxtower renumber game.bas -o tidy.bas
  zxtower renumber game.bas --lines 500-799 --start 500 --step 5";

#[derive(clap::Args)]
pub struct Arguments {
    /// A listing. It is not changed
    file: PathBuf,
    /// The first new number [default: 10, or the start of --lines]
    #[arg(long, value_name = "LINE", value_parser = value_parser!(u16).range(1..=9999))]
    start: Option<u16>,
    /// From each new number to the next
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=9999))]
    step: u16,
    /// Renumber only these lines. Either end may be left out
    #[arg(long, value_name = "FIRST-LAST", value_parser = line_range, allow_hyphen_values = true)]
    lines: Option<RangeInclusive<u16>>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The machine whose BASIC it is [default: what the file wants]
    #[arg(long, short, value_name = "MODEL")]
    machine: Option<Model>,
    /// How it writes graphics: zxtext2p, zmakebas, basin or bas2tap [default: what its escapes show]
    #[arg(long)]
    dialect: Option<Dialect>,
}

fn line_range(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = end(first, 0).zip(end(last, u16::MAX)).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected line numbers such as 100-200, 100- or -200".into())
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let Arguments { file, start, step, lines, output, machine, dialect } = arguments;
    if let Some(output) = output {
        let mut guard = Inputs::new(native::host().files);
        guard.add([file.clone()]);
        guard.claim(output)?;
    }
    let bytes = files::read(file)?;
    let sources = [Source::from_bytes(file, &bytes, &Setup { dialect: *dialect, ..Setup::default() })?];
    let name = &sources[0].name;
    let text =
        sources[0].text().with_context(|| format!("{name} is not a listing: `zxtower list` makes one"))?;
    let language = emulator::language(sources::wanted_model(*machine, &sources)?);
    // This reports all the mistakes, where renumbering would give the first.
    sources::merge(&native::host(), &sources, language, *dialect)?;

    let usual = Options::default();
    let lines = lines.clone().unwrap_or(usual.lines);
    let start = start.or(Some(*lines.start()).filter(|&first| first > 0)).unwrap_or(usual.start);
    let renumbered = renumber(text, language, &Options { start, step: *step, lines, dialect: *dialect })
        .map_err(|mistake| RenderedDiagnostic::new(&mistake, name, text))?;
    let result = encode_like(&bytes, text, &renumbered.apply(text));
    match output {
        Some(output) => files::write(output, &result)?,
        None => match std::io::stdout().write_all(&result) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written?,
        },
    }
    for jump in renumbered.unfollowed.iter().take(MOST_SHOWN) {
        notice::print(&format!("{}\n", jump.render_warning("not-followed", name, text)));
    }
    if renumbered.unfollowed.len() > MOST_SHOWN {
        notice::print(&format!("{name}: {} more are not shown", renumbered.unfollowed.len() - MOST_SHOWN));
    }
    Ok(Status::Success)
}

/// `new` in the encoding by which `bytes` were `old`, or else in UTF-8. It has only ASCII that `old` lacks.
fn encode_like(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        bytes[..2].iter().copied().chain(new.encode_utf16().flat_map(order)).collect()
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, ..] => [&bytes[..3], new.as_bytes()].concat(),
        [0xFF, 0xFE, ..] => utf16(u16::to_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::to_be_bytes),
        _ if old.chars().count() == bytes.len() => {
            let codes: std::collections::HashMap<char, u8> = old.chars().zip(bytes.iter().copied()).collect();
            new.chars().map(|character| codes.get(&character).copied().unwrap_or(character as u8)).collect()
        }
        _ => new.into(),
    }
}

//! `zxtower info`: describes what each file holds.

use super::options::Target;
use super::walk::{self, Found};
use super::{Status, json, print, report_stop};
use anyhow::Result;
use clap::Args;
use media::formats::archive::{self, Archive};
use media::model::Model;
use native::{FileSystem, files, notice};
use runner::files::Files;
use runner::load::launch::Setup;
use runner::load::sources::{self, Source};
use runner::{Host, Notice, Stop};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{BufRead, BufReader, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

/// A larger file would hold the job up for too long.
const MOST_HASHED: u64 = 1 << 30;

#[derive(Args)]
pub struct Arguments {
    /// Files, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
    /// Write one JSON object a line for each file, with its hashes
    #[arg(long = "json")]
    is_json: bool,
    /// In folders too, run each 48K tape briefly to see whether it needs a 128K. This is much slower
    #[arg(long)]
    try_tapes: bool,
    /// How many files to read at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// As much as could be found out about a file.
#[derive(Default)]
struct Description {
    size: Option<u64>,
    hashes: Option<Hashes>,
    members: Option<Vec<Value>>,
    /// With the zip's member, if any.
    name: String,
    member: Option<String>,
    format: Option<&'static str>,
    model: Option<Model>,
    lines: Vec<String>,
    notices: Vec<Notice>,
    error: Option<anyhow::Error>,
}

/// A bad file is reported, and the others are still described.
pub fn run(arguments: &Arguments) -> Result<Status> {
    let (setup, mut status) = (arguments.target.setup(), Status::Success);
    let (bar, shares_terminal) = (walk::progress_bar(&arguments.paths), std::io::stdout().is_terminal());
    let work = |found| {
        let mut description = Description::default();
        description.error = description.fill(found, &setup, arguments).err();
        Ok(description)
    };
    walk::for_each_file(&arguments.paths, arguments.jobs, &bar, work, |path, described| {
        let description =
            described.unwrap_or_else(|error| Description { error: Some(error), ..Default::default() });
        if description.error.is_some() {
            status = Status::BadInput;
        }
        let has_messages =
            !arguments.is_json && (description.error.is_some() || !description.notices.is_empty());
        let write = || {
            if arguments.is_json {
                json::send("file", &[json::versions(), description.json(path)]);
                return Ok(());
            }
            description.print()
        };
        if shares_terminal || has_messages { bar.suspend(write) } else { write() }
    })?;
    Ok(status)
}

impl Description {
    fn fill(&mut self, found: Found, setup: &Setup, arguments: &Arguments) -> Result<()> {
        found.problem.map_or(Ok(()), Err)?;
        let (sender, notices) = mpsc::channel();
        let host = Host::new(Arc::new(FileSystem), move |notice| drop(sender.send(notice)));
        let mut source = if found.is_named && !found.path.exists() {
            Source::open(&host, Path::new(""), &found.path, setup)?
        } else {
            let bytes = self.read(&found.path, arguments.is_json)?;
            Source::of_file(&host, &found.path, &bytes, setup)?
        };
        (self.name, self.member, self.format) =
            (source.name.clone(), source.member.clone(), Some(source.format));
        if !found.is_named {
            source.refuse_other_text().inspect_err(|_| self.format = None)?;
            source.skips_trial = !arguments.try_tapes;
        }
        let model = sources::choose_model(&host, setup.model, std::slice::from_ref(&source))?;
        (self.model, self.notices) = (Some(model), notices.try_iter().collect());
        self.lines = source.describe(model, setup.dialect)?;
        Ok(())
    }

    fn read(&mut self, path: &Path, wants_hashes: bool) -> Result<Vec<u8>> {
        let read = files::read(path);
        match &read {
            _ if !wants_hashes => {}
            Ok(bytes) => {
                (self.size, self.hashes) = (Some(bytes.len() as u64), Hashes::of(&bytes[..]));
                if archive::is_zip(bytes) {
                    (self.format, self.members) = (Some("zip"), members(bytes));
                }
            }
            Err(_) => {
                self.size = FileSystem.size(path);
                let file = self.size.filter(|&size| size <= MOST_HASHED).and_then(|_| File::open(path).ok());
                let limited = file.map(|file| file.take(MOST_HASHED));
                self.hashes = limited.and_then(|file| Hashes::of(BufReader::with_capacity(1 << 16, file)));
            }
        }
        read
    }

    fn print(self) -> Result<()> {
        self.notices.iter().for_each(|message| notice::print(&message.to_string()));
        match self.error {
            Some(error) => _ = report_stop(&Stop::BadInput(error)),
            None => print(&format!("{}: {}\n", self.name, self.lines.join("\n  ")))?,
        }
        Ok(())
    }

    fn json(self, path: &Path) -> Value {
        let error = self.error.map(|error| Stop::BadInput(error).to_string());
        let notices: Vec<String> = self.notices.iter().map(Notice::to_string).collect();
        json!({
            "path": path.to_string_lossy(),
            "path_hex": path.to_str().is_none().then(|| hex(path.as_os_str().as_encoded_bytes())),
            "size": self.size,
            "sha256": self.hashes.as_ref().map(|hashes| &hashes.sha256),
            "crc32": self.hashes.as_ref().map(|hashes| &hashes.crc32),
            "format": if self.member.is_some() { Some("zip") } else { self.format },
            "members": self.members,
            "member": self.member.as_ref().map(|name| json!({ "name": name, "format": self.format })),
            "machine": self.model.map(|model| model.to_string()),
            "contents": error.is_none().then(|| self.lines.iter().map(|line| line.trim()).collect::<Vec<_>>()),
            "notes": notices,
            "error": error.as_ref().map(|error| error.strip_prefix("error: ").unwrap_or(error)),
        })
    }
}

/// A member that is damaged, or past the limit on unpacking, has only its name.
fn members(zip: &[u8]) -> Option<Vec<Value>> {
    let mut archive = Archive::open(zip).ok()?;
    let files = archive.files();
    let describe = |(index, name): (usize, String)| {
        let bytes = archive.read(index).ok();
        let hashes = bytes.as_deref().and_then(Hashes::of).map(|hashes| (hashes.sha256, hashes.crc32));
        let (sha256, crc32) = hashes.unzip();
        json!({ "name": name, "size": bytes.map(|bytes| bytes.len()), "sha256": sha256, "crc32": crc32 })
    };
    Some(files.into_iter().map(describe).collect())
}

/// In hexadecimal.
struct Hashes {
    sha256: String,
    crc32: String,
}

impl Hashes {
    fn of(mut reader: impl BufRead) -> Option<Self> {
        let (mut sha256, mut crc32) = (Sha256::new(), crc32fast::Hasher::new());
        while let bytes @ [_, ..] = reader.fill_buf().ok()? {
            sha256.update(bytes);
            crc32.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Some(Self { sha256: format!("{:x}", sha256.finalize()), crc32: format!("{:08x}", crc32.finalize()) })
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

//! Writing printer output to `printout.png`, `.txt` and `.prn`, and keeping those files up to date.

use crate::Host;
use crate::files::{self, Files};
use crate::saves::paper::{Paper, PaperFormat};
use anyhow::Result;
use emulator::Printed;
use std::path::{Path, PathBuf};

/// In lines of text. Then another roll begins, with files of its own.
const ROLL_LENGTH: usize = 8000;
/// A program that prints in a loop must not fill the disk.
const MOST_ROLLS: usize = 10;
/// The printer counts as busy for this many frames after a row.
const BUSY_FRAMES: u32 = 25;
/// The frames between rewrites of the files: when the printer is idle, and when it is busy.
const SHORTEST_INTERVAL: usize = 50;
const BUSY_INTERVAL: usize = 250;
/// The whole roll is rewritten each time, so every this many lines add another interval.
const LINES_PER_INTERVAL: usize = 50;

#[derive(Clone, Default)]
struct Roll {
    paper: Paper,
    /// The number in the files' names, once there are files.
    number: Option<u64>,
    /// The checksum of each format's file, as it was last written.
    written: [Option<u32>; 3],
}

#[derive(Clone)]
pub struct Printout {
    pub host: Host,
    folder: PathBuf,
    /// For a test, which writes no files.
    pub is_in_memory: bool,
    rolls: Vec<Roll>,
    has_run_out: bool,
    busy_frames: u32,
    /// How many frames the last roll has had unwritten output for.
    unwritten_frames: Option<usize>,
}

impl Printout {
    pub fn new(host: Host, folder: PathBuf) -> Self {
        Self {
            host,
            folder,
            is_in_memory: false,
            rolls: Vec::new(),
            has_run_out: false,
            busy_frames: 0,
            unwritten_frames: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.busy_frames > 0
    }

    pub fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
        (1..).zip(&self.rolls).filter(|_| self.is_in_memory).find_map(|(number, roll)| {
            let is_named =
                |format: &PaperFormat| plain(&file_path(&self.folder, number, *format)) == plain(path);
            roll.paper.bytes(PaperFormat::ALL.into_iter().find(is_named)?)
        })
    }

    pub fn add(&mut self, printed: Printed) -> Result<()> {
        self.busy_frames = BUSY_FRAMES;
        if printed.rows.is_empty() && printed.serial.is_empty() {
            return Ok(());
        }
        let mut written = Ok(());
        if self.rolls.last().is_none_or(|roll| roll.paper.length() >= ROLL_LENGTH) {
            written = self.write();
            if self.rolls.len() == MOST_ROLLS {
                if !std::mem::replace(&mut self.has_run_out, true) {
                    let lines = MOST_ROLLS * ROLL_LENGTH;
                    self.host.warn(format!("the paper has run out after {lines} lines, and no more is kept"));
                }
                return written;
            }
            self.rolls.push(Roll::default());
        }
        if let Some(roll) = self.rolls.last_mut() {
            roll.paper.add(printed);
        }
        self.unwritten_frames.get_or_insert(0);
        written
    }

    pub fn end_frame(&mut self) -> Result<()> {
        self.busy_frames = self.busy_frames.saturating_sub(1);
        let interval = if self.is_busy() { BUSY_INTERVAL } else { SHORTEST_INTERVAL };
        let Some((frames, roll)) = self.unwritten_frames.as_mut().zip(self.rolls.last()) else {
            return Ok(());
        };
        *frames += 1;
        if *frames >= interval * (1 + roll.paper.length() / LINES_PER_INTERVAL) {
            self.write()
        } else {
            Ok(())
        }
    }

    /// Brings the files up to date.
    pub fn write(&mut self) -> Result<()> {
        let is_due = self.unwritten_frames.is_some() && !self.is_in_memory;
        let Some(roll) = self.rolls.last_mut().filter(|_| is_due) else { return Ok(()) };
        self.unwritten_frames = None;
        if roll.paper.has_only_load_messages() {
            return Ok(());
        }
        let mut new_files = Vec::new();
        while !roll.write(&*self.host.files, &self.folder, &mut new_files)? {
            (roll.number, roll.written) = (None, [None; 3]);
        }
        if !new_files.is_empty() {
            self.host.note(format!("printed to {}", new_files.join(" and ")));
        }
        Ok(())
    }
}

impl Roll {
    /// Returns false if writing would replace a file that another process has made or changed.
    fn write(&mut self, files: &dyn Files, folder: &Path, new_files: &mut Vec<String>) -> Result<bool> {
        // A dangling link takes a name too, and only the folder's listing shows it.
        let taken = if self.number.is_none() { files.list(folder) } else { Vec::new() };
        let is_free = |number: &u64| {
            PaperFormat::ALL.iter().all(|&format| {
                let path = file_path(folder, *number, format);
                !taken.contains(&path) && !files.exists(&path)
            })
        };
        let number = *self.number.get_or_insert_with(|| (1..).find(is_free).unwrap_or(u64::MAX));
        for format in PaperFormat::ALL {
            let (path, written) = (file_path(folder, number, format), &mut self.written[format as usize]);
            let Some(bytes) = self.paper.bytes(format) else { continue };
            if written.is_some() && files.read(&path).ok().map(|old| crc32fast::hash(&old)) == *written {
                files.write(&path, bytes)?;
            } else if files.write_new(&path, bytes)? {
                new_files.push(files::name(&path));
            } else {
                return Ok(false);
            }
            *written = Some(crc32fast::hash(bytes));
        }
        Ok(true)
    }
}

fn file_path(folder: &Path, number: u64, format: PaperFormat) -> PathBuf {
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    folder.join(format!("printout{suffix}.{}", format.extension()))
}

//! `--record`: writing live input to a script that replays it.
//!
//! Input reaches the machine only between frames, so steps with a frame count before each replay it exactly.
//! The file always ends with the wait so far, which the next write replaces, so it is always a valid script.

use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use media::formats::png;
use media::model::Model;
use native::files;
use native::notice;
use runner::live::InputLog;
use runner::load::launch::{Rom, Setup};
use runner::load::sources::Source;
use runner::script::quote;
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The last wait is brought up to date this often.
const FRAMES_PER_WRITE: u32 = 50;
/// Steps share a line while a key is down, until it is this long.
const FULL_LINE: usize = 70;

pub struct InputRecorder {
    path: PathBuf,
    file: File,
    /// The file offset at which the finished steps end.
    end: u64,
    /// The length of the line that is still open.
    line: usize,
    /// Since the last step.
    frames: u32,
    has_failed: bool,
}

impl InputRecorder {
    pub fn check_name(path: &Path) -> Result<()> {
        let name = files::name(path);
        ensure!(files::extension(path) == "zxt", "--record {name}: the name must end in .zxt");
        ensure!(!path.exists(), "--record {name}: the file exists; remove it, or choose another name");
        Ok(())
    }

    /// Starts a new file with the steps that start this machine with these programs.
    pub fn create(path: &Path, model: Model, setup: &Setup, programs: &[PathBuf]) -> Result<Self> {
        let attempt = || -> Result<Self> {
            let folder = folder_of(path);
            std::fs::create_dir_all(&folder)?;
            let opening = opening(&folder.canonicalize()?, model, setup, programs)?;
            let mut file = File::create_new(path)?;
            file.write_all(opening.as_bytes())?;
            Ok(Self {
                path: path.into(),
                file,
                end: opening.len() as u64,
                line: 0,
                frames: 0,
                has_failed: false,
            })
        };
        attempt().with_context(|| format!("cannot write {}", files::name(path)))
    }

    pub fn count_frame(&mut self) {
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_PER_WRITE) {
            self.write_last_wait();
        }
    }

    pub fn add(&mut self, step: &str, ends_line: bool) {
        let mut text = self.wait();
        text += if self.line + text.len() > 0 { "; " } else { "" };
        text += step;
        self.write(&format!("{text}\n"));
        self.line += text.len();
        self.end += text.len() as u64;
        if ends_line || self.line >= FULL_LINE {
            (self.line, self.end) = (0, self.end + 1);
        }
        self.frames = 0;
    }

    /// Writes goldens of the text and of the pixels under a free name, and returns that name's stem.
    pub fn expect_screen(&mut self, emulator: &Emulator) -> Result<String> {
        let script = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let golden = |stem: &str, extension: &str| self.path.with_file_name(format!("{stem}.{extension}"));
        let stem = (1..u32::MAX)
            .map(|number| format!("{script}-{number}"))
            .find(|stem| !golden(stem, "txt").exists() && !golden(stem, "png").exists())
            .context("every name for a golden is taken")?;
        files::write(&golden(&stem, "txt"), emulator.screen().text().as_bytes())?;
        files::write(&golden(&stem, "png"), &png::encode(&emulator.screen().screenshot()))?;
        for extension in ["txt", "png"] {
            self.add(&format!("expect screen {}", quote(&format!("{stem}.{extension}"))), extension == "png");
        }
        Ok(stem)
    }

    /// The `wait` step for the frames since the last step, with a separator if the line is open.
    fn wait(&self) -> String {
        let separator = if self.line > 0 { "; " } else { "" };
        match self.frames {
            0 => String::new(),
            1 => format!("{separator}wait 1 frame"),
            frames => format!("{separator}wait {frames} frames"),
        }
    }

    fn write_last_wait(&mut self) {
        if self.frames > 0 {
            self.write(&(self.wait() + "\n"));
        }
    }

    /// The text after the finished steps only grows, so the file needs no truncating.
    fn write(&mut self, text: &str) {
        if !self.has_failed
            && let Err(error) =
                self.file.seek(SeekFrom::Start(self.end)).and_then(|_| self.file.write_all(text.as_bytes()))
        {
            self.has_failed = true;
            notice::tell(format!(
                "error: the recording has stopped: cannot write {}: {error}",
                files::name(&self.path)
            ));
        }
    }
}

impl Drop for InputRecorder {
    fn drop(&mut self) {
        self.write_last_wait();
        if !self.has_failed {
            notice::tell(format!("recorded {}", files::name(&self.path)));
        }
    }
}

/// The `machine` and `load` lines. The firmware is named, since the frame counts depend on it.
fn opening(folder: &Path, model: Model, setup: &Setup, programs: &[PathBuf]) -> Result<String> {
    let rom = match &setup.rom {
        Rom::Usual | Rom::Builtin => "builtin".into(),
        Rom::Original | Rom::OriginalIfAny => "original".into(),
        Rom::File(path) => relative(path, folder)?,
    };
    let mut text = format!("machine {model} --rom {rom}");
    text.extend(setup.ram_kib.map(|size| format!(" --ram {size}")));
    text.extend(setup.dialect.map(|dialect| format!(" --dialect {dialect}")));
    text.extend(setup.extras.fitting(model).options().iter().map(|option| format!(" {option}")));
    text.extend(setup.real_tape.then_some(" --real-tape"));
    // Naming the machine turns off the detection of `--usr0`, so it is done here. A pipe cannot be read
    // twice.
    let on_disk = programs.iter().filter(|path| path.is_file());
    let sources: Vec<Source> =
        on_disk.flat_map(|path| Source::open(&native::host(), Path::new(""), path, setup)).collect();
    text.extend(setup.starts_in_usr0(model, &sources).then_some(" --usr0"));
    if !programs.is_empty() {
        let names: Vec<String> = programs.iter().map(|path| relative(path, folder)).collect::<Result<_>>()?;
        text += &format!("\nload {}", names.join(" "));
        text.extend(setup.program.as_ref().map(|program| format!(" --program {}", quote(program))));
    }
    Ok(text + "\n")
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(Path::new("")))
}

/// A file's quoted path, relative to a script in `folder`. A bundled program's name stays as it is.
fn relative(path: &Path, folder: &Path) -> Result<String> {
    let mut name = path.to_path_buf();
    if path.is_file() {
        // Only the folder is resolved: the file may be a link, whose own extension gives its format.
        let beside = folder_of(path).canonicalize()?;
        let full = beside.join(path.file_name().unwrap_or_default());
        name = pathdiff::diff_paths(&full, folder).unwrap_or(full);
    }
    let text = name.to_str().with_context(|| format!("the name {} is not Unicode", files::name(path)))?;
    Ok(quote(&text.replace(std::path::MAIN_SEPARATOR, "/")))
}

/// The script that is being recorded, if one is.
#[derive(Default)]
pub struct Recording(pub Option<InputRecorder>);

impl InputLog for Recording {
    fn record(&mut self, step: impl FnOnce() -> String, are_keys_up: bool) {
        if let Some(recorder) = &mut self.0 {
            recorder.add(&step(), are_keys_up);
        }
    }

    fn count_frame(&mut self) {
        self.0.iter_mut().for_each(InputRecorder::count_frame);
    }

    fn refuse(&mut self, reason: String) {
        notice::tell(reason);
    }
}

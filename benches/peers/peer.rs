//! The command lines of the three emulators, in a folder of their own.

use super::works::Work;
use crate::common::{output, project, zxtower};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub struct Bench {
    folder: TempDir,
    pub fuses: Vec<PathBuf>,
    pub rounds: usize,
}

impl Bench {
    pub fn new(fuses: Vec<PathBuf>, rounds: usize) -> std::io::Result<Self> {
        let fuses = fuses.into_iter().map(|path| path.canonicalize().unwrap_or(path)).collect();
        Ok(Self { folder: TempDir::new()?, fuses, rounds })
    }

    pub fn roms(&self) -> PathBuf {
        self.folder.path().join("roms")
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).expect("the folder is our own");
    }

    pub fn zxtower(&self, arguments: &[&str]) -> Command {
        let mut command = zxtower(arguments);
        command.current_dir(self.folder.path()).env("ZXTOWER_ROMS", self.roms());
        command.env("XDG_CACHE_HOME", self.folder.path().join("cache"));
        command
    }

    pub fn ours(&self, arguments: &[&str]) -> Command {
        self.zxtower(&[&["run", "--rom", "original"], arguments].concat())
    }

    /// Debian keeps MAME among the games.
    fn program(&self, name: impl AsRef<Path>) -> Result<Command, String> {
        let name = name.as_ref();
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let mut places =
            std::env::split_paths(&folders).chain(["/usr/games".into()]).map(|folder| folder.join(name));
        let mut command = Command::new(
            places.find(|path| path.is_file()).ok_or(format!("{} is not installed", name.display()))?,
        );
        command.current_dir(self.folder.path()).env("HOME", self.folder.path());
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        Ok(command)
    }

    /// Copies an installed chip to where a peer looks for it.
    fn chip(&self, checksum: &str, name: &str) -> Result<PathBuf, String> {
        let path = self.folder.path().join("chips").join(name);
        let copied = std::fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| std::fs::copy(self.roms().join(format!("{checksum}.rom")), &path));
        copied.map(|_| path).map_err(|_| format!("no ROM with CRC-32 {checksum}"))
    }

    pub fn fuse(&self, fuse: &Path, work: &Work, seconds: u32) -> Result<Command, String> {
        let (mut command, counter) = (self.program(fuse)?, self.folder.path().join("frames.so"));
        if !counter.exists() {
            let mut compiler = self.program("cc")?;
            compiler.args(["-shared", "-fPIC", "-o"]).arg(&counter).arg(project("benches/peers/frames.c"));
            output(&mut compiler).ok_or("cc failed")?;
        }
        command.env("LD_PRELOAD", counter).env("FRAMES", (50 * seconds).to_string());
        command.args(["--no-sound", "--speed", "1000000", "--rom-48"]).arg(self.chip("ddee531f", "48.rom")?);
        match work.machine() {
            "spectrum48" => {}
            "spectrum128" => {
                command.args(["--machine", "128", "--rom-128-0"]).arg(self.chip("e76799d2", "128-0.rom")?);
                command.arg("--rom-128-1").arg(self.chip("b96a36be", "128-1.rom")?);
            }
            other => return Err(format!("it is for the {other}, and not a 48K or a 128K")),
        }
        command.args(work.snapshot().into_iter().flat_map(|name| ["--snapshot", name]));
        Ok(command)
    }

    pub fn mame(&self, machine: &str, snapshot: Option<&str>, seconds: u32) -> Result<Command, String> {
        let (driver, chips): (&str, &[(&str, &str)]) = match machine {
            "zx81" => ("zx81", &[("4b1dd6eb", "zx81b.rom")]),
            "ts2068" => ("ts2068", &[("bf44ec3f", "ts2068_h.rom"), ("ae16233a", "ts2068_x.rom")]),
            _ => ("spectrum", &[("ddee531f", "spectrum.rom")]),
        };
        for (checksum, name) in chips {
            self.chip(checksum, &format!("{driver}/{name}"))?;
        }
        let mut command = self.program("mame")?;
        command.args([driver, "-rompath", "chips", "-video", "none", "-sound", "none", "-nothrottle"]);
        command.args(["-skip_gameinfo", "-seconds_to_run", &seconds.to_string()]);
        command.args(snapshot.into_iter().flat_map(|name| ["-dump", name]));
        Ok(command)
    }
}

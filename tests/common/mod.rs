//! Running the binary as a user would.

pub mod desktop;
#[cfg(unix)]
pub mod terminal;

use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of original ROMs that the tests were given, if any.
pub fn originals() -> Option<PathBuf> {
    std::env::var_os("ZXTOWER_ROMS")
        .filter(|folder| !folder.is_empty())
        .map(|folder| project("").join(folder))
}

/// An empty folder that is the current folder and the home of every command run in it.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Sandbox {
    /// A sandbox that holds one file.
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::default();
        sandbox.write(name, content);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zxtower"));
        command.args(arguments).current_dir(self.0.path()).env("HOME", self.0.path());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XDG_CACHE_HOME",
            "XDG_CONFIG_HOME",
            "XDG_DATA_HOME",
            "ZXTOWER_ROMS",
        ] {
            command.env_remove(name);
        }
        command.env("APPDATA", self.path(".config")).env("LOCALAPPDATA", self.path(".cache"));
        // Original ROMs that the system has must not be found.
        command.env("XDG_DATA_DIRS", self.path("system"));
        // The only sound device is a server that the test itself starts.
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse.socket").display()));
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    /// As [`Self::command`], with `--rom original` able to find the [`originals`].
    pub fn command_with_roms(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        command.envs(originals().map(|folder| ("ZXTOWER_ROMS", folder)));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}

/// The picture that steps leave when there is no window.
pub fn headless(sandbox: &Sandbox, arguments: &[&str], steps: &str) -> Vec<u8> {
    sandbox.run(&[arguments, &["--do", &format!("{steps}; save \"expected.png\"")]].concat()).success();
    sandbox.read("expected.png")
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Standard output, given that the command succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Checks the exit status, and that standard error has each of `words`.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in:\n{}", self.stderr);
        }
    }
}

//! What the emulators are timed on. zxtower starts each program, and all resume its snapshot.

use super::peer::Bench;
use crate::common::{BUSY_BASIC, output, project};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

const SNAPSHOT: &str = "work.z80";
const LISTING: &str = "work.bas";
/// Three tones, one of them under the envelope, and a pitch that moves.
const CHORD: &str = "1 FOR r=0 TO 13: READ v: OUT 65533,r: OUT 49149,v: NEXT r: OUT 65533,0\n\
                     2 DATA 200,0,50,1,120,1,9,56,13,12,16,0,8,14\n35 OUT 49149,100+100*RND\n";
const CALLER: &str = "10 PAUSE 9: RANDOMIZE USR 28000\n";
/// With interrupts off, adds one to each byte of the screen, for ever.
const SCRIBBLE: &str = "poke 28000 $F3 $21 $00 $40 $01 $00 $1B $34 $23 $0B $78 $B1 $20 $F9 $18 $F1";

#[derive(Default)]
pub struct Work {
    pub title: String,
    /// If it is not set, the files pick it.
    machine: OnceCell<String>,
    /// With no listing and no files, the machine is left at its prompt.
    listing: Option<String>,
    files: Vec<PathBuf>,
    /// What is done before the snapshot is taken.
    steps: String,
}

impl Work {
    fn at_prompt(title: &str, machine: &str) -> Self {
        Self { title: title.into(), machine: String::from(machine).into(), ..Self::default() }
    }

    fn basic(title: &str, machine: &str, listing: &str, first: &str) -> Self {
        let steps = format!("{first}\nwait 2s");
        Self {
            listing: Some(listing.into()),
            files: vec![LISTING.into()],
            steps,
            ..Self::at_prompt(title, machine)
        }
    }

    /// Known once it is prepared.
    pub fn machine(&self) -> &str {
        self.machine.get().map_or("", String::as_str)
    }

    pub fn snapshot(&self) -> Option<&'static str> {
        (!self.files.is_empty()).then_some(SNAPSHOT)
    }

    pub fn prepare(&self, bench: &Bench) -> Result<(), String> {
        if self.files.is_empty() {
            return Ok(());
        }
        self.listing.iter().for_each(|text| bench.write(LISTING, text));
        let mut command = bench.ours(&["--do", &format!("{}\nsave \"{SNAPSHOT}\"", self.steps)]);
        command.args(&self.files).args(self.machine.get().into_iter().flat_map(|name| ["--machine", name]));
        let ran = command.output().map_err(|error| error.to_string())?;
        if !ran.status.success() {
            return Err(String::from_utf8_lossy(&ran.stderr).lines().next().unwrap_or_default().into());
        }
        let described = output(&mut bench.zxtower(&["info", SNAPSHOT])).unwrap_or_default();
        let machine = described.lines().find_map(|line| line.trim().strip_prefix("machine: "));
        self.machine.get_or_init(|| machine.unwrap_or_default().into());
        Ok(())
    }
}

pub fn loops() -> [Work; 3] {
    [
        Work::basic("48K, BASIC", "spectrum48", BUSY_BASIC, ""),
        Work::basic("48K, contended code", "spectrum48", CALLER, SCRIBBLE),
        Work::basic("128K, BASIC with the AY", "spectrum128", &format!("{CHORD}{BUSY_BASIC}"), ""),
    ]
}

/// Tower's referee, trying the model solver on every position.
pub fn marking() -> Work {
    let files = ["referee.bas", "solver.bas"].map(|name| project("programs/tower").join(name)).into();
    Work { files, steps: "wait 20s".into(), ..Work::at_prompt("Marking Tower", "spectrum48") }
}

pub fn for_mame() -> [Work; 3] {
    [
        Work::at_prompt("ZX81 in SLOW, at the prompt", "zx81"),
        Work::at_prompt("TS2068, at the prompt", "ts2068"),
        Work::basic("TS2068, BASIC", "ts2068", BUSY_BASIC, ""),
    ]
}

pub fn in_folder(folder: &Path) -> std::io::Result<Vec<Work>> {
    let mut paths =
        Vec::from_iter(std::fs::read_dir(folder.canonicalize()?)?.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.is_file() && path.extension().is_none_or(|extension| extension != "steps"));
    paths.sort();
    let work = |path: PathBuf| Work {
        title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        steps: std::fs::read_to_string(path.with_extension("steps")).unwrap_or("wait 20s".into()),
        files: vec![path],
        ..Work::default()
    };
    Ok(paths.into_iter().map(work).collect())
}

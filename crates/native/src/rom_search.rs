//! Searching another emulator's folder for original ROMs, at a cost that does not grow with the folder.
//!
//! | The folder has | What is looked at |
//! |---|---|
//! | Few zips | Each zip, and each file of a ROM's size |
//! | Many zips | Each file of a ROM's size, and the zips of MAME's sets for our machines |
//! | More entries than are listed | Only the names that MAME and Fuse use |
//!
//! The subfolders of those sets, and RetroArch's `fuse`, are treated likewise. Whatever cannot be read is
//! passed over. Only regular files are opened, since opening a pipe would block.

use crate::files;
use media::firmware::ORIGINALS;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MOST_LISTED: usize = 1000;
const MOST_ZIPS: usize = 32;
/// A damaged zip would otherwise be searched from end to end for its directory.
const MOST_READ_OF_ZIP: usize = 2 << 20;
const CHIP_SIZES: [u64; 2] = [8 << 10, 16 << 10];
const SET_SIZES: [u64; 3] = [24 << 10, 32 << 10, 64 << 10];

/// Each is a zip or a folder. A merged set has its clones' ROMs too.
const MAME_SETS: [&str; 10] = [
    "zx81", "ts1000", "ts1500", "spectrum", "spec128", "specpl2a", "specpls3", "pentagon", "tc2048", "ts2068",
];
const SUBFOLDER: &str = "fuse";
const USUAL_NAMES: [&str; 17] = [
    "48", "128-0", "128-1", "plus3-0", "plus3-1", "plus3-2", "plus3-3", "128p-0", "128p-1", "tc2068-0",
    "tc2068-1", "tc2048", "ts2068-0", "ts2068-1", "ts2068", "ts1500", "zx81",
];

/// Calls `take` with each image that may be an original ROM, and the path of its file.
pub fn search(folder: &Path, take: &mut dyn FnMut(&Path, &[u8])) {
    let entries = list(folder);
    search_files(&entries, take);
    for subfolder in entries.iter().filter(|path| is_set(path) || has_stem(path, SUBFOLDER)) {
        search_files(&list(subfolder), take);
    }
}

fn has_stem(path: &Path, stem: &str) -> bool {
    path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

fn is_set(path: &Path) -> bool {
    MAME_SETS.iter().any(|set| has_stem(path, set))
}

/// The folder's entries, sorted. For a huge folder they are the usual names, which need not exist.
fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().take(MOST_LISTED + 1);
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    if paths.len() > MOST_LISTED {
        let sets = MAME_SETS.into_iter().flat_map(|set| [set.into(), format!("{set}.zip")]);
        let names = sets.chain(USUAL_NAMES.map(|name| format!("{name}.rom"))).chain([SUBFOLDER.into()]);
        paths =
            names.flat_map(|name: String| [folder.join(name.to_uppercase()), folder.join(name)]).collect();
    }
    paths.sort();
    paths
}

fn search_files(paths: &[PathBuf], take: &mut dyn FnMut(&Path, &[u8])) {
    let is_zip = |path: &Path| files::extension(path) == "zip";
    let has_few_zips = paths.iter().filter(|path| is_zip(path)).count() <= MOST_ZIPS;
    for path in paths.iter().filter(|path| has_few_zips || !is_zip(path) || is_set(path)) {
        let Some(metadata) = path.metadata().ok().filter(|metadata| metadata.is_file()) else { continue };
        if is_zip(path) {
            search_zip(path, take);
        } else if (CHIP_SIZES.contains(&metadata.len()) || SET_SIZES.contains(&metadata.len()))
            && let Ok(image) = files::read(path)
        {
            take(path, &image);
        }
    }
}

/// A single chip is recognised by its CRC-32 in the zip's directory. A pair in one file must be unpacked.
fn search_zip(path: &Path, take: &mut dyn FnMut(&Path, &[u8])) -> Option<()> {
    let file = LimitedFile { file: File::open(path).ok()?, left: MOST_READ_OF_ZIP };
    let mut zip = ZipArchive::new(BufReader::new(file)).ok()?;
    let is_chip = |checksum| ORIGINALS.iter().any(|original| original.chips.contains(&checksum));
    for index in 0..zip.len() {
        let (size, checksum) = zip.by_index_data(index).map(|entry| (entry.size(), entry.crc32())).ok()?;
        let mut image = Vec::new();
        if (CHIP_SIZES.contains(&size) && is_chip(checksum) || SET_SIZES.contains(&size))
            && zip.by_index(index).is_ok_and(|entry| entry.take(size).read_to_end(&mut image).is_ok())
        {
            take(path, &image);
        }
    }
    Some(())
}

/// A file whose reads fail after a total number of bytes, at whatever offsets.
struct LimitedFile {
    file: File,
    left: usize,
}

impl Read for LimitedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.left = self.left.checked_sub(buffer.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        self.file.read(buffer)
    }
}

impl Seek for LimitedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

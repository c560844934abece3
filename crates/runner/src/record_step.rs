//! The `record` step: a WAV or a GIF grows frame by frame in a temporary file, which is committed at the end.

use super::gif_encoder::Gif;
use crate::files::{self, Draft, Files, write_failure};
use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use hound::{SampleFormat, WavSpec, WavWriter};
use machine::sound::SAMPLE_RATE;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A WAV file cannot pass 4 GiB.
const MOST_WAV_HOURS: u32 = 12;

/// Writes one format of recording.
pub trait Encoder: Send + Sync {
    fn add_frame(&mut self, emulator: &Emulator) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}

struct Recording {
    encoder: Box<dyn Encoder>,
    draft: SharedDraft,
    path: PathBuf,
}

/// An encoder takes ownership of its file, so the recording keeps a second handle with which to commit it.
#[derive(Clone)]
pub struct SharedDraft(Arc<Mutex<Box<dyn Draft>>>);

impl SharedDraft {
    fn lock(&self) -> MutexGuard<'_, Box<dyn Draft>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock().flush()
    }
}

impl Seek for SharedDraft {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.lock().seek(place)
    }
}

/// The recordings in progress.
#[derive(Default)]
pub struct Recordings(Vec<Recording>);

/// A copy of a machine is not recorded, since one file cannot follow both.
impl Clone for Recordings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Recordings {
    pub fn start(&mut self, files: &dyn Files, emulator: &mut Emulator, path: &Path) -> Result<()> {
        let draft = SharedDraft(Arc::new(Mutex::new(files.draft(path)?)));
        let (file, failure) = (draft.clone(), || write_failure(path));
        let encoder: Box<dyn Encoder> = match files::extension(path).as_str() {
            "gif" => Box::new(Gif::start(emulator, file).with_context(failure)?),
            _ => Box::new(Wav::start(emulator, file).with_context(failure)?),
        };
        self.0.push(Recording { encoder, draft, path: path.into() });
        Ok(())
    }

    pub fn add_frame(&mut self, emulator: &Emulator) -> Result<()> {
        self.0.iter_mut().try_for_each(|Recording { encoder, path, .. }| {
            encoder.add_frame(emulator).with_context(|| write_failure(path))
        })
    }

    /// Completes them all, even if one fails.
    pub fn finish(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for Recording { encoder, draft, path } in self.0.drain(..) {
            let finished = encoder.finish().with_context(|| write_failure(&path));
            outcome = outcome.and(finished.and_then(|()| draft.lock().commit()));
        }
        outcome
    }
}

struct Wav(WavWriter<SharedDraft>);

impl Wav {
    fn start(emulator: &mut Emulator, file: SharedDraft) -> Result<Self> {
        emulator.set_sound(true);
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        Ok(Self(WavWriter::new(file, spec)?))
    }
}

impl Encoder for Wav {
    fn add_frame(&mut self, emulator: &Emulator) -> Result<()> {
        let has_room = self.0.duration() < MOST_WAV_HOURS * 3600 * SAMPLE_RATE;
        ensure!(has_room, "a .wav holds no more than {MOST_WAV_HOURS} hours");
        let mut writer = self.0.get_i16_writer(emulator.samples().len() as u32);
        emulator.samples().iter().for_each(|&sample| writer.write_sample(sample));
        Ok(writer.flush()?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.0.finalize()?)
    }
}

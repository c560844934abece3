//! The host's default sound output.

use super::queue::{self, Feeder, Player};
use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::Once;
use std::time::Duration;

/// Left to choose, PulseAudio asks for two seconds at a time. Half of this breaks up on a busy host.
const BUFFER: BufferSize = BufferSize::Fixed(1024);
const MOST_TIME_TO_OPEN: Duration = Duration::from_secs(2);

pub struct Device {
    feeder: Feeder,
    _stream: Stream,
}

impl Device {
    pub fn open() -> Result<Self> {
        // Otherwise libasound prints a screenful when there is no sound card.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();

        let output = cpal::default_host().default_output_device().context("there is no sound device")?;
        let usual = output.default_output_config().context("cannot open the sound device")?;
        let start = |buffer_size| {
            Self::start(&output, StreamConfig { buffer_size, ..usual.config() }, usual.sample_format())
        };
        start(BUFFER).or_else(|_| start(BufferSize::Default)).context("cannot start the sound device")
    }

    pub fn play(&mut self, samples: &[i16], audible: bool) {
        self.feeder.feed(samples, audible);
    }

    fn start(output: &cpal::Device, config: StreamConfig, format: SampleFormat) -> Result<Self> {
        let (feeder, player) = queue::open(config.sample_rate);
        let build = match format {
            SampleFormat::U8 => build::<u8>,
            SampleFormat::I8 => build::<i8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::U32 => build::<u32>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            other => bail!("it wants samples as {other}"),
        };
        let stream = build(output, config, player)?;
        stream.play()?;
        Ok(Self { feeder, _stream: stream })
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    output: &cpal::Device,
    config: StreamConfig,
    mut player: Player,
) -> Result<Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let fill = move |buffer: &mut [T], _: &_| {
        let samples = player.play(buffer.len() / channels);
        for (sample, frame) in samples.zip(buffer.chunks_mut(channels)) {
            frame.fill(T::from_sample(sample));
        }
    };
    let warning = Once::new();
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            warning.call_once(|| super::warn(error.into()));
        }
    };
    output.build_output_stream(config, fill, on_error, Some(MOST_TIME_TO_OPEN))
}

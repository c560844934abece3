//! Live sound, for the window and the terminal. The host's clock paces the frames, not the sound device.

#[cfg(feature = "sound")]
mod device;
#[cfg(feature = "sound")]
mod queue;

#[cfg(not(feature = "sound"))]
mod device {
    pub enum Device {}

    impl Device {
        pub fn open() -> anyhow::Result<Self> {
            anyhow::bail!("this build lacks the `sound` feature")
        }

        pub fn play(&mut self, _: &[i16], _: bool) -> bool {
            match *self {}
        }

        pub fn reopen(self) -> std::thread::JoinHandle<Self> {
            match self {}
        }
    }
}

use device::Device;
use emulator::Emulator;
use media::model::Model;
use native::notice;
use std::thread::JoinHandle;

pub struct Audio {
    pub muted: bool,
    /// The device is opened once, for the first machine that can make a sound.
    may_open: bool,
    device: Option<Device>,
    /// The device has failed, and a thread is trying to open it again.
    reopening: Option<JoinHandle<Device>>,
}

impl Audio {
    pub fn open(model: Model, muted: bool) -> Self {
        let mut audio = Self { muted, may_open: true, device: None, reopening: None };
        audio.prepare(model);
        audio
    }

    /// Plays the frame that has just been run.
    pub fn play(&mut self, emulator: &mut Emulator, audible: bool) {
        self.prepare(emulator.model());
        if let Some(reopened) = self.reopening.take_if(|thread| thread.is_finished()) {
            self.device = reopened.join().ok();
            notice::tell("the sound is back");
        }
        let has_failed = |device: &mut Device| {
            emulator.set_sound(true);
            !device.play(emulator.samples(), audible && !self.muted)
        };
        if let Some(device) = self.device.take_if(has_failed) {
            notice::tell("the sound device has gone; waiting for it");
            self.reopening = Some(device.reopen());
        }
    }

    fn prepare(&mut self, model: Model) {
        if model.spec().has_sound && !self.muted && std::mem::take(&mut self.may_open) {
            self.device = Device::open().map_err(warn).ok();
        }
    }
}

fn warn(cause: anyhow::Error) {
    notice::tell(format!("note: running with no sound (--mute hides this): {cause:#}"));
}

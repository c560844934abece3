//! The beeper and the AY, turned into samples.
//!
//! The work is done per edge of the signal, in integers, and only while sound is on. The
//! samples depend neither on the host nor on how often they are taken.
//!
//! A `Listener` finds the tones in the same signal, for checks, with no samples.

mod ay;
mod edges;
mod kernel;
mod key_click;
mod listener;
mod mixer;
#[cfg(test)]
mod tests;

pub use kernel::{TAPS, interpolate};
pub use listener::{MOST_TONES, Tone};

use ay::Ay;
use key_click::KeyClick;
use listener::Listener;
use media::time::TStates;
use mixer::Mixer;

pub const SAMPLE_RATE: u32 = 48_000;

/// The beeper's level for bits 4 (speaker) and 3 (MIC) of port FE.
const BEEPER_LEVELS: [i16; 4] = [0, 600, 9000, 9600];

#[derive(Clone)]
pub struct Sound {
    cpu_clock_hz: u64,
    beeper: i16,
    ay: Ay,
    /// None while sound is off.
    mixer: Option<Mixer>,
    /// None until someone listens.
    listener: Option<Box<Listener>>,
    click: KeyClick,
}

impl Sound {
    /// An AY's clock is the CPU's divided by a whole number. Without an AY, call none of the
    /// register methods.
    pub fn new(cpu_clock_hz: u64, ay_clock_hz: Option<u64>) -> Self {
        let divisor = ay_clock_hz.map_or(1, |hz| (cpu_clock_hz + hz / 2) / hz);
        let (ay, click) = (Ay::new(TStates(divisor)), KeyClick::None);
        Self { cpu_clock_hz, beeper: 0, ay, mixer: None, listener: None, click }
    }

    #[inline]
    pub fn set_speaker(&mut self, now: TStates, port_fe: u8) {
        let level = BEEPER_LEVELS[usize::from(port_fe >> 3 & 3)];
        if let Some(mixer) = &mut self.mixer {
            mixer.step(now, level - self.beeper);
        }
        if self.listener.is_some() {
            self.note_speaker(now, level);
        }
        self.beeper = level;
    }

    /// MIC alone is the tape's signal, and is left out.
    #[cold]
    fn note_speaker(&mut self, now: TStates, level: i16) {
        let is_edge = (level >= BEEPER_LEVELS[2]) != (self.beeper >= BEEPER_LEVELS[2]);
        if let Some(listener) = &mut self.listener
            && is_edge
            && !self.click.takes_edge(now)
        {
            listener.add_beeper_edge(now);
        }
    }

    /// The firmware is about to click for a key, and [`Self::tones`] is to leave that out.
    pub fn expect_key_click(&mut self, now: TStates) {
        self.click = KeyClick::Due(now);
    }

    /// Forgets the tones so far, and notes those from now on.
    pub fn listen(&mut self, now: TStates) {
        self.ay.run(now, self.mixer.as_mut());
        self.listener = Some(Listener::new(now, &self.ay).into());
    }

    /// What has sounded since [`Self::listen`], in the order in which it began. None if that was not called.
    pub fn tones(&self, now: TStates) -> Option<Vec<Tone>> {
        Some(self.listener.as_ref()?.tones(now, self.cpu_clock_hz))
    }

    /// A number above 15 selects nothing: writes are lost and reads give FF.
    pub fn select_register(&mut self, register: u8) {
        self.ay.selected = register;
    }

    pub fn selected_register(&self) -> u8 {
        self.ay.selected
    }

    pub fn write_register(&mut self, now: TStates, value: u8) {
        self.ay.write(now, value, self.mixer.as_mut());
        if let Some(listener) = &mut self.listener {
            listener.follow_ay(now, &self.ay);
        }
    }

    /// A port that is set to input reads FF: the machine ANDs in whatever pulls its pins low.
    pub fn read_register(&self) -> u8 {
        self.ay.read()
    }

    pub fn registers(&self) -> [u8; 16] {
        self.ay.registers()
    }

    /// Turning it off drops the samples not yet taken.
    pub fn set_enabled(&mut self, now: TStates, on: bool) {
        if on != self.mixer.is_some() {
            self.ay.run(now, None);
            self.mixer = on.then(|| Mixer::new(self.cpu_clock_hz, now));
        }
    }

    /// Appends the mono samples from the last call, or from when sound was enabled, up to `now`.
    pub fn take_samples(&mut self, now: TStates, out: &mut Vec<i16>) {
        if let Some(mixer) = &mut self.mixer {
            self.ay.run(now, Some(mixer));
            mixer.take(now, out);
        }
    }
}

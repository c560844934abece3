//! The AY-3-8912: three tones, noise and an envelope, run from one audible edge to the next.
//!
//! Not modelled: the levels of a real chip, which are here 3 dB apart, and how its channels load each other.

use super::mixer::Mixer;
use media::time::TStates;

const NOISE_PERIOD: usize = 6;
const ENABLES: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const SHAPE: usize = 13;
const PORTS: usize = 14;
const USED_BITS: [u8; 16] = [255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255];

const USE_ENVELOPE: u8 = 16;
const CONTINUE: u8 = 8;
const ATTACK: u8 = 4;
const ALTERNATE: u8 = 2;
const HOLD: u8 = 1;

/// A channel's level at each volume: 3 dB apart.
const LEVELS: [i16; 16] = [0, 42, 60, 84, 119, 169, 239, 338, 477, 675, 955, 1350, 1909, 2700, 3818, 5400];

/// A shorter tone period is above 27 kHz, where only its mean level is heard.
const SHORTEST_AUDIBLE_TONE: u64 = 5;

/// The counters are the three tones and these two.
const NOISE: usize = 3;
const ENVELOPE: usize = 4;

/// Fires each time that it has counted a period.
#[derive(Clone, Copy)]
struct Counter {
    period: TStates,
    next: TStates,
    /// How often it has fired: a tone's phase, or the envelope's step.
    fired: u64,
}

impl Counter {
    fn skip_to(&mut self, now: TStates) {
        if self.next <= now {
            let count = (now - self.next).0 / self.period.0 + 1;
            self.next += self.period * count;
            self.fired += count;
        }
    }

    /// The count so far stands. If it is already past the new period, it fires at once.
    fn set_period(&mut self, period: TStates, next_tick: TStates) {
        self.next = (self.next + period - self.period).max(next_tick);
        self.period = period;
    }
}

/// What the registers and the envelope make of one channel.
#[derive(Clone, Copy)]
struct Voice {
    level: i16,
    ignores_tone: bool,
    ignores_noise: bool,
}

/// What a channel plays until the registers next change.
#[derive(Clone, Copy)]
pub enum Output {
    /// A constant level, which is silent.
    Level(i16),
    /// The period is in T-states, and noise has none. The envelope silences it at `until`.
    Wave { period: Option<TStates>, until: TStates },
}

#[derive(Clone)]
pub struct Ay {
    pub selected: u8,
    registers: [u8; 16],
    /// Eight cycles of the chip's clock, which is what the counters count.
    tick: TStates,
    counters: [Counter; 5],
    /// The 17-bit shift register. It is not clocked while no channel plays noise.
    noise: u32,
}

impl Ay {
    pub fn new(cycle: TStates) -> Self {
        let tick = cycle * 8;
        let mut counters = [Counter { period: tick, next: tick, fired: 0 }; 5];
        counters[NOISE].set_period(tick * 2, tick);
        Self { selected: 0, registers: [0; 16], tick, counters, noise: 1 }
    }

    pub fn registers(&self) -> [u8; 16] {
        self.registers
    }

    pub fn read(&self) -> u8 {
        match usize::from(self.selected) {
            register @ ..PORTS => self.registers[register],
            port @ PORTS..16 if self.registers[ENABLES] & 0x40 << (port - PORTS) != 0 => self.registers[port],
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, now: TStates, value: u8, mut mixer: Option<&mut Mixer>) {
        let register = usize::from(self.selected);
        let Some(value) = USED_BITS.get(register).map(|used| value & used) else { return };
        if value == self.registers[register] && register != SHAPE {
            return;
        }
        self.run(now, mixer.as_deref_mut());
        let before = self.level();
        self.registers[register] = value;
        self.retime(register, now);
        if let Some(mixer) = mixer {
            mixer.step(now, self.level() - before);
        }
    }

    pub fn output(&self, channel: usize) -> Output {
        let (shape, envelope) = (self.registers[SHAPE], self.counters[ENVELOPE]);
        let is_shaped = self.registers[VOLUMES + channel] & USE_ENVELOPE != 0 && !self.envelope_has_ended();
        let Voice { level, ignores_tone, ignores_noise } = self.voices()[channel];
        if !is_shaped && (level == 0 || ignores_tone && ignores_noise) {
            return Output::Level(level);
        }
        let repeats = shape & (CONTINUE | HOLD) == CONTINUE;
        let ends_loud = shape & CONTINUE != 0 && (shape & ATTACK != 0) != (shape & ALTERNATE != 0);
        let until = if is_shaped && !repeats && (!ends_loud || ignores_tone && ignores_noise) {
            envelope.next + envelope.period * (15 - envelope.fired)
        } else {
            TStates::NEVER
        };
        let period = if ignores_tone {
            let steps = if shape & ALTERNATE != 0 { 32 } else { 16 };
            (ignores_noise && repeats).then(|| envelope.period * steps)
        } else {
            Some(self.counters[channel].period * 2)
        };
        Output::Wave { period, until }
    }

    /// Whether the last write restarted an envelope that this channel uses, as a new note does.
    pub fn has_struck(&self, channel: usize) -> bool {
        usize::from(self.selected) == SHAPE && self.registers[VOLUMES + channel] & USE_ENVELOPE != 0
    }

    /// Brings the chip up to `now`, giving the mixer every edge on the way.
    pub fn run(&mut self, now: TStates, mixer: Option<&mut Mixer>) {
        if let Some(mixer) = mixer {
            self.play(now, mixer);
        }
        self.counters.iter_mut().for_each(|counter| counter.skip_to(now));
    }

    fn play(&mut self, now: TStates, mixer: &mut Mixer) {
        let mut due: [TStates; 5] = std::array::from_fn(|index| {
            if self.is_heard(index) { self.counters[index].next } else { TStates::NEVER }
        });
        let mut voices = self.voices();
        let mut level = self.mix(voices);
        loop {
            let time = TStates(due.into_iter().fold(u64::MAX, |first, due| first.min(due.0)));
            if time > now {
                return;
            }
            let envelope_steps = due[ENVELOPE] == time;
            if due[NOISE] == time {
                self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16;
            }
            for (due, counter) in due.iter_mut().zip(&mut self.counters) {
                if *due == time {
                    counter.fired += 1;
                    counter.next += counter.period;
                    *due = counter.next;
                }
            }
            if envelope_steps {
                voices = self.voices();
                if self.envelope_has_ended() {
                    due[ENVELOPE] = TStates::NEVER;
                }
            }
            let before = std::mem::replace(&mut level, self.mix(voices));
            mixer.step(time, level - before);
        }
    }

    /// Passes on to the counters what was just written to `register`.
    fn retime(&mut self, register: usize, now: TStates) {
        let last_tick = TStates(now.0 - now.0 % self.tick.0);
        let (counter, ticks) = match register {
            ..NOISE_PERIOD => (register / 2, self.pair(register & !1)),
            NOISE_PERIOD => (NOISE, 2 * u64::from(self.registers[NOISE_PERIOD].max(1))),
            ENVELOPE_PERIOD..SHAPE => (ENVELOPE, 2 * self.pair(ENVELOPE_PERIOD)),
            SHAPE => {
                let envelope = &mut self.counters[ENVELOPE];
                (envelope.fired, envelope.next) = (0, last_tick + envelope.period);
                return;
            }
            _ => return,
        };
        self.counters[counter].set_period(self.tick * ticks.max(1), last_tick + self.tick);
    }

    /// Whether this counter can change the output, with the registers as they are.
    fn is_heard(&self, counter: usize) -> bool {
        let volumes = &self.registers[VOLUMES..ENVELOPE_PERIOD];
        match counter {
            NOISE => (0..3).any(|channel| volumes[channel] != 0 && self.has_noise(channel)),
            ENVELOPE => volumes.iter().any(|volume| volume & USE_ENVELOPE != 0),
            channel => volumes[channel] != 0 && self.has_tone(channel) && !self.is_ultrasonic(channel),
        }
    }

    fn level(&self) -> i16 {
        self.mix(self.voices())
    }

    fn voices(&self) -> [Voice; 3] {
        std::array::from_fn(|channel| {
            let volume = self.registers[VOLUMES + channel];
            let volume = if volume & USE_ENVELOPE == 0 { volume } else { self.envelope_volume() };
            let is_averaged = self.has_tone(channel) && self.is_ultrasonic(channel);
            Voice {
                level: LEVELS[usize::from(volume & 15)] >> u8::from(is_averaged),
                ignores_tone: !self.has_tone(channel) || is_averaged,
                ignores_noise: !self.has_noise(channel),
            }
        })
    }

    /// Has no branches, since noise would defeat their prediction.
    #[inline]
    fn mix(&self, voices: [Voice; 3]) -> i16 {
        let levels = voices.iter().zip(&self.counters).map(|(voice, tone)| {
            let tone_is_high = voice.ignores_tone | (tone.fired & 1 != 0);
            let noise_is_high = voice.ignores_noise | (self.noise & 1 != 0);
            voice.level * i16::from(tone_is_high & noise_is_high)
        });
        levels.sum()
    }

    fn envelope_volume(&self) -> u8 {
        let shape = self.registers[SHAPE];
        let step = self.counters[ENVELOPE].fired;
        let (attack, alternate) = (shape & ATTACK != 0, shape & ALTERNATE != 0);
        if self.envelope_has_ended() {
            return if shape & CONTINUE != 0 && attack != alternate { 15 } else { 0 };
        }
        let rising = attack != (alternate && step & 16 != 0);
        (if rising { step } else { !step }) as u8 & 15
    }

    fn envelope_has_ended(&self) -> bool {
        self.counters[ENVELOPE].fired >= 16 && self.registers[SHAPE] & (CONTINUE | HOLD) != CONTINUE
    }

    fn has_tone(&self, channel: usize) -> bool {
        self.registers[ENABLES] & 1 << channel == 0
    }

    fn has_noise(&self, channel: usize) -> bool {
        self.registers[ENABLES] & 8 << channel == 0
    }

    fn is_ultrasonic(&self, channel: usize) -> bool {
        self.pair(2 * channel) < SHORTEST_AUDIBLE_TONE
    }

    fn pair(&self, low: usize) -> u64 {
        u16::from_le_bytes([self.registers[low], self.registers[low + 1]]).into()
    }
}

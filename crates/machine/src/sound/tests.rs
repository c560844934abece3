//! The samples, measured for pitch, loudness and aliases.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The TS2068's.
const CLOCK: u64 = 3_528_000;
const SECOND: TStates = TStates(CLOCK);
const RATE: usize = SAMPLE_RATE as usize;

fn listening() -> Sound {
    let mut sound = Sound::new(CLOCK, Some(CLOCK / 2));
    sound.set_enabled(TStates(0), true);
    sound
}

fn write(sound: &mut Sound, now: TStates, register: u8, value: u8) {
    sound.select_register(register);
    sound.write_register(now, value);
}

fn take(sound: &mut Sound, now: TStates) -> Vec<i16> {
    let mut samples = Vec::new();
    sound.take_samples(now, &mut samples);
    samples
}

/// The second second of the AY with these registers, by when any DC has gone.
fn ay(registers: &[(u8, u8)]) -> Vec<i16> {
    let mut sound = listening();
    registers.iter().for_each(|&(register, value)| write(&mut sound, TStates(0), register, value));
    take(&mut sound, SECOND * 2).split_off(RATE)
}

/// The second second of the beeper, with port FE going through `pattern` of values and lengths.
fn beeper(pattern: &[(u8, u64)]) -> Vec<i16> {
    let (mut sound, mut now) = (listening(), TStates(0));
    for &(value, length) in pattern.iter().cycle() {
        if now >= SECOND * 2 {
            break;
        }
        sound.set_speaker(now, value);
        now += TStates(length);
    }
    take(&mut sound, SECOND * 2).split_off(RATE)
}

fn rms(samples: &[i16]) -> f64 {
    (samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// The RMS of one frequency's part in a second of samples.
fn tone(samples: &[i16], hertz: f64) -> f64 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let angle = std::f64::consts::TAU * hertz * index as f64 / RATE as f64;
        sine += f64::from(sample) * angle.sin();
        cosine += f64::from(sample) * angle.cos();
    }
    sine.hypot(cosine) * 2f64.sqrt() / RATE as f64
}

#[test]
fn a_high_beep_has_its_harmonics_and_no_aliases() {
    let samples = beeper(&[(0x10, 504), (0, 504)]);
    let harmonics: f64 = [1.0, 3.0, 5.0].iter().map(|n| tone(&samples, 3500.0 * n).powi(2)).sum();
    let rest = (rms(&samples).powi(2) - harmonics).abs().sqrt();
    assert!(harmonics.sqrt() > 4000.0 && rest < harmonics.sqrt() / 500.0, "{rest}");
}

#[test]
fn pulses_shorter_than_a_sample_are_averaged() {
    // A 441 Hz square wave whose upper half is chopped to a quarter by pulses of 10 T-states.
    let chopped = [[(0x10, 10), (0, 30)].repeat(100), vec![(0, 4000)]].concat();
    let ratio = tone(&beeper(&chopped), 441.0) / tone(&beeper(&[(0x10, 4000), (0, 4000)]), 441.0);
    assert!((ratio - 0.25).abs() < 0.002, "{ratio}");
}

#[test]
fn mic_is_faint_and_the_border_is_silent() {
    let loudness = |bits| rms(&beeper(&[(bits, 4000), (0, 4000)]));
    assert!((0.02..0.1).contains(&(loudness(0x08) / loudness(0x10))));
    assert_eq!(loudness(0xE7), 0.0);
}

#[test]
fn a_steady_level_is_silence_and_starting_to_listen_does_not_click() {
    assert_eq!(rms(&beeper(&[(0x18, 1000)])), 0.0);
    let mut sound = Sound::new(CLOCK, Some(CLOCK / 2));
    sound.set_speaker(TStates(0), 0x18);
    write(&mut sound, TStates(0), 7, 0x3F);
    write(&mut sound, TStates(0), 8, 15);
    assert_eq!(take(&mut sound, SECOND), []);
    sound.set_enabled(SECOND, true);
    assert_eq!(take(&mut sound, SECOND * 2), [0; RATE]);
}

/// Only the short pieces fall wholly within the silence, which the mixer skips.
#[test]
fn a_silence_between_clicks_is_the_same_in_pieces() {
    let (mut once, mut often, mut pieces) = (listening(), listening(), Vec::new());
    for (half_second, speaker) in (0..).zip([0x10, 0, 0x10, 0x08]) {
        let start = TStates(CLOCK / 2 * half_second);
        [&mut once, &mut often].into_iter().for_each(|sound| sound.set_speaker(start, speaker));
        (1..=500).for_each(|piece| often.take_samples(start + TStates(CLOCK / 1000 * piece), &mut pieces));
    }
    assert!(pieces.iter().any(|&sample| sample != 0));
    assert!(take(&mut once, SECOND * 2) == pieces);
}

#[test]
fn the_count_of_samples_does_not_drift() {
    let mut sound = Sound::new(3_546_900, None);
    let start = TStates(3_546_900) * 3600 * 1000;
    sound.set_enabled(start, true);
    let frames = (1..=30_000).map(|frame| take(&mut sound, start + TStates(70_908) * frame).len());
    assert_eq!(frames.sum::<usize>(), 30_000 * 70_908 * RATE / 3_546_900);
}

#[test]
fn each_channel_plays_the_clock_over_16_periods() {
    for channel in 0..3 {
        for (period, hertz) in [(250u16, 441.0), (1050, 105.0), (10, 11_025.0)] {
            let [low, high] = period.to_le_bytes();
            let samples =
                ay(&[(2 * channel, low), (2 * channel + 1, high), (7, !(1 << channel)), (8 + channel, 15)]);
            assert!(tone(&samples, hertz) > 2300.0, "{channel} {period}");
        }
    }
}

#[test]
fn volume_1_is_quiet_but_audible() {
    let loudness = |volume| rms(&ay(&[(0, 250), (7, 0x3E), (8, volume)]));
    assert!(loudness(1) > 15.0 && loudness(1) < loudness(15) / 50.0);
    assert!((1..=15).all(|volume| loudness(volume) > loudness(volume - 1) * 1.3));
}

#[test]
fn noise_has_no_pitch_and_is_silent_at_volume_0() {
    let samples = ay(&[(6, 31), (7, 0x37), (8, 15)]);
    assert!(rms(&samples) > 2000.0);
    assert!((1..40).all(|step| tone(&samples, f64::from(step) * 97.0) < 300.0));
    // Held for a period at a time, noise has a null at the rate of its clock.
    assert!(tone(&samples, 1_764_000.0 / 16.0 / 31.0) < 1.0);
    assert_eq!(rms(&ay(&[(6, 31), (7, 0), (8, 0)])), 0.0);
}

#[test]
fn the_shortest_tone_periods_leave_no_alias() {
    for period in 0..=4 {
        assert_eq!(rms(&ay(&[(0, period), (7, 0x3E), (8, 15)])), 0.0);
    }
}

#[test]
fn volume_writes_play_samples() {
    for (enables, amplitude) in [(0x3F, 2430.0), (0x3E, 1215.0)] {
        let mut sound = listening();
        write(&mut sound, TStates(0), 7, enables);
        (0..882).for_each(|half| write(&mut sound, TStates(4000) * half, 8, half as u8 % 2 * 15));
        assert!((tone(&take(&mut sound, SECOND), 441.0) / amplitude - 1.0).abs() < 0.01);
    }
}

#[test]
fn envelopes_have_their_shapes() {
    let shapes = ["\\__", "\\__", "\\__", "\\__", "/__", "/__", "/__", "/__"];
    let continued = ["\\\\\\", "\\__", "\\/\\", "\\^^", "///", "/^^", "/\\/", "/__"];
    for (shape, picture) in shapes.iter().chain(&continued).enumerate() {
        let mut sound = listening();
        // A ramp of 256 x 1378 cycles takes a fifth of a second. Writing the shape again restarts it.
        for (register, value) in [(0, 20), (7, 0x3E), (8, 16), (11, 0x62), (12, 5), (13, shape as u8)] {
            write(&mut sound, TStates(0), register, value);
        }
        let start = TStates(1_000_000);
        sound.write_register(start, shape as u8);
        take(&mut sound, start);
        let samples = take(&mut sound, start + SECOND);
        let ramps = samples.chunks(RATE / 5).take(3).map(|ramp| {
            let swing = |part: &[i16]| part.iter().max().unwrap() - part.iter().min().unwrap() > 3000;
            match (swing(&ramp[700..1100]), swing(&ramp[8500..8900])) {
                (true, false) => '\\',
                (false, true) => '/',
                (true, true) => '^',
                (false, false) => '_',
            }
        });
        assert_eq!(ramps.collect::<String>(), *picture, "shape {shape}");
    }
}

#[test]
fn registers_read_back_without_their_unused_bits() {
    let mut sound = Sound::new(CLOCK, Some(CLOCK / 2));
    let mut echo = |register, value| {
        write(&mut sound, TStates(0), register, value);
        sound.read_register()
    };
    assert_eq!([echo(0, 0xFF), echo(1, 0xFF), echo(6, 0xFF), echo(8, 0xFF)], [0xFF, 0x0F, 0x1F, 0x1F]);
    assert_eq!([echo(14, 5), echo(7, 0x40), echo(14, 5), echo(16, 5)], [0xFF, 0x40, 5, 0xFF]);
    assert_eq!((sound.selected_register(), sound.registers()[0]), (16, 0xFF));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Taking samples brings every counter up to date, as running tick by tick would.
    #[test]
    fn samples_do_not_depend_on_when_they_are_taken(
        writes in prop::collection::vec((0..9000u64, 0..15u8, prop_oneof![0..20u8, any::<u8>()]), 1..100),
        interval in 8..500usize,
    ) {
        let (mut once, mut often) = (listening(), listening());
        let (mut now, mut pieces) = (TStates(0), Vec::new());
        for (delay, register, value) in writes {
            for time in (now.0..now.0 + delay).step_by(interval) {
                often.take_samples(TStates(time), &mut pieces);
            }
            now += TStates(delay);
            for sound in [&mut once, &mut often] {
                match register {
                    14 => sound.set_speaker(now, value),
                    _ => write(sound, now, register, value),
                }
            }
        }
        often.take_samples(now, &mut pieces);
        prop_assert_eq!(take(&mut once, now), pieces);
    }
}

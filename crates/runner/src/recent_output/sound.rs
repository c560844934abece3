//! `expect sound` and `expect silence`.

use super::Tone;
use crate::script::Pitch;
use anyhow::{Result, ensure};
use machine::sound::MOST_TONES;
use media::model::Model;
use std::time::Duration;

/// Notes that overlap and start within this time are a chord, which has no order.
const CHORD_SPREAD: Duration = Duration::from_millis(30);
const MOST_LISTED: usize = 16;

pub fn silence_failure(tones: &[Tone]) -> Option<String> {
    (!tones.is_empty()).then(|| format!("expected silence, but there was sound\n{}", list(tones, 0)))
}

pub fn failure(model: Model, tones: &[Tone], pitches: &[Pitch]) -> Result<Option<String>> {
    ensure!(model.spec().has_sound, "the {model} has no sound");
    if tones.is_empty() {
        return Ok(Some(
            "expected sound, but there was silence during the last step that let time pass".into(),
        ));
    }
    let mut matched: Vec<usize> = Vec::new();
    for (number, pitch) in pitches.iter().enumerate() {
        let latest = matched.iter().max().copied();
        let fits = |&index: &usize| {
            tones[index].hertz.is_some_and(|hertz| pitch.matches(hertz))
                && latest.is_none_or(|latest| {
                    index > latest || is_chord(tones[index], tones[latest]) && !matched.contains(&index)
                })
        };
        let Some(index) = (0..tones.len()).find(fits) else {
            let after = number.checked_sub(1).map(|before| format!(" after {}", pitches[before]));
            let first_listed = latest.unwrap_or(0).saturating_sub(MOST_LISTED / 2);
            return Ok(Some(format!(
                "{pitch} did not sound{}\n{}",
                after.unwrap_or_default(),
                list(tones, first_listed)
            )));
        };
        matched.push(index);
    }
    Ok(None)
}

fn is_chord(earlier: Tone, later: Tone) -> bool {
    later.start - earlier.start <= CHORD_SPREAD.min(earlier.length / 2)
}

/// A line for each of some tones, from the one at `first` on.
fn list(tones: &[Tone], first: usize) -> String {
    let mut text = if first > 0 { format!("heard: {first} earlier\n") } else { String::new() };
    for tone in tones.iter().skip(first).take(MOST_LISTED) {
        let what = match tone.hertz {
            Some(hertz) => Pitch { hertz }.to_string(),
            None if tone.length < Duration::from_millis(10) => "a click".into(),
            None => "noise".into(),
        };
        text += &format!(
            "heard: {what} for {:.3}s, from {:.3}s\n",
            tone.length.as_secs_f64(),
            tone.start.as_secs_f64()
        );
    }
    if let Some(more @ 1..) = tones.len().checked_sub(first + MOST_LISTED) {
        text += &format!("heard: {more} more\n");
    }
    if tones.len() >= MOST_TONES {
        text += &format!("note: only the first {MOST_TONES} tones of a step are kept\n");
    }
    text
}

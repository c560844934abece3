//! Translating the terminal's key events into [`Input`]s.
//!
//! A terminal reports no key releases, but games need held keys. So each key is a tap, unless its timing
//! shows the host's auto-repeat: one long gap, and then short ones.
//!
//! | Phase | Event | Next phase | Input |
//! |---|---|---|---|
//! | `Tapped` or `MayBeRepeating` | The same key, after [`FIRST_REPEAT`] | `MayBeRepeating` | Tap |
//! | `MayBeRepeating` | The same key, after [`NEXT_REPEAT`] | `Held` | Down |
//! | `Held` | The repeats stop, or another key comes | None, or `Tapped` | Up |
//!
//! Only one key can be held at a time, and only after the host's repeat delay.

use crate::console::{Command, Input, Key, LiveCommand, MachineCommand};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use media::keyboard::{Edit, Keys};
use std::ops::Range;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

const FIRST_REPEAT: Range<Duration> = Duration::from_millis(150)..Duration::from_millis(1100);
/// Keys that come closer together than this are a burst, not a repeat.
const NEXT_REPEAT: Range<Duration> = Duration::from_millis(5)..Duration::from_millis(110);

pub struct Keyboard {
    events: Receiver<(Event, Instant)>,
    repeats: Repeats,
    wants_redraw: bool,
}

impl Keyboard {
    /// A thread reads, since a read can block on half of an escape sequence or of a paste.
    pub fn listen() -> Self {
        let (sender, events) = channel();
        // crossterm reports resizes only from the first poll on.
        let _ = event::poll(Duration::ZERO);
        std::thread::spawn(move || {
            while event::read().is_ok_and(|event| sender.send((event, Instant::now())).is_ok()) {}
        });
        Self { events, repeats: Repeats::default(), wants_redraw: false }
    }

    /// In the menu every repeat is a tap.
    pub fn read(&mut self, is_in_menu: bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (event, time) in self.events.try_iter() {
            match event {
                Event::Resize(..)
                | Event::Key(KeyEvent {
                    code: KeyCode::Char('l'), modifiers: KeyModifiers::CONTROL, ..
                }) => self.wants_redraw = true,
                Event::Key(event) if !event.is_release() => match meaning(event) {
                    Some(Input::Tap(key)) if !is_in_menu => inputs.extend(self.repeats.on_key(key, time)),
                    other => inputs.extend(other),
                },
                Event::Paste(text) => inputs.push(Input::Paste(text)),
                _ => {}
            }
        }
        inputs.extend(self.repeats.expire(Instant::now()));
        inputs
    }

    pub fn take_redraw_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_redraw)
    }
}

/// Terminals have no Ctrl with a digit, so Alt is the machine's SHIFT as well.
fn meaning(event: KeyEvent) -> Option<Input> {
    let [control, alt, shift] = [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT]
        .map(|key| event.modifiers.contains(key));
    Some(Input::Tap(match event.code {
        KeyCode::Char('c') if control => return Some(Input::Command(Command::Live(LiveCommand::Quit))),
        KeyCode::Tab => return Some(Input::Command(Command::Live(LiveCommand::Turbo))),
        KeyCode::PageUp => return Some(Input::Command(Command::Machine(MachineCommand::Rewind))),
        KeyCode::F(number) => return Command::on_function_key(number, shift).map(Input::Command),
        KeyCode::Enter if alt => Key::Named("FUNCTION"),
        KeyCode::Char('.') if alt => Key::Named("EXTEND"),
        // Some terminals send these for Enter and Backspace.
        KeyCode::Char('j') if control => Key::Named("ENTER"),
        KeyCode::Char('h') if control => Key::Named("DELETE"),
        // Both at once are AltGr, on Windows.
        KeyCode::Char(legend) if control != alt => Key::Shifted(Keys::SHIFT, legend),
        KeyCode::Char(character) => Key::Character(character),
        KeyCode::Enter => Key::Named("ENTER"),
        KeyCode::Backspace => Key::Named("DELETE"),
        KeyCode::Insert => Key::Named("EDIT"),
        KeyCode::Esc => Key::Edit(Edit::Escape),
        KeyCode::Home => Key::Edit(Edit::Home),
        KeyCode::End => Key::Edit(Edit::End),
        KeyCode::Delete => Key::Edit(Edit::Delete),
        KeyCode::PageDown => Key::Named("PAGE DOWN"),
        KeyCode::Left => Key::Named("LEFT"),
        KeyCode::Right => Key::Named("RIGHT"),
        KeyCode::Up => Key::Named("UP"),
        KeyCode::Down => Key::Named("DOWN"),
        _ => return None,
    }))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Tapped,
    MayBeRepeating,
    Held,
}

/// The last key, and when it last arrived.
#[derive(Default)]
struct Repeats(Option<(Key, Instant, Phase)>);

impl Repeats {
    fn on_key(&mut self, key: Key, now: Instant) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.expire(now));
        let (phase, input) = match self.0 {
            Some((last, _, Phase::Held)) if last == key => (Phase::Held, None),
            Some((last, _, Phase::Held)) => {
                inputs.push(Input::Up(last));
                (Phase::Tapped, Some(Input::Tap(key)))
            }
            Some((last, then, Phase::MayBeRepeating))
                if last == key && NEXT_REPEAT.contains(&(now - then)) =>
            {
                (Phase::Held, Some(Input::Down(key)))
            }
            Some((last, then, _)) if last == key && FIRST_REPEAT.contains(&(now - then)) => {
                (Phase::MayBeRepeating, Some(Input::Tap(key)))
            }
            _ => (Phase::Tapped, Some(Input::Tap(key))),
        };
        self.0 = Some((key, now, phase));
        inputs.extend(input);
        inputs
    }

    /// Releases a held key once its repeats have stopped.
    fn expire(&mut self, now: Instant) -> Option<Input> {
        let ended =
            self.0.take_if(|(_, then, phase)| *phase == Phase::Held && now - *then >= NEXT_REPEAT.end);
        ended.map(|(key, ..)| Input::Up(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: Key = Key::Character('0');

    fn heard(milliseconds: &[u64]) -> Vec<Input> {
        let (start, mut repeats) = (Instant::now(), Repeats::default());
        let mut inputs: Vec<Input> = milliseconds
            .iter()
            .flat_map(|&time| repeats.on_key(KEY, start + Duration::from_millis(time)))
            .collect();
        inputs.extend(repeats.expire(start + Duration::from_secs(9)));
        inputs
    }

    #[test]
    fn a_repeating_key_is_held_until_the_repeats_stop() {
        let expected = [Input::Tap(KEY), Input::Tap(KEY), Input::Down(KEY), Input::Up(KEY)];
        assert_eq!(heard(&[0, 500, 533, 566, 600, 600, 666]), expected);
    }

    #[test]
    fn even_typing_and_bursts_are_all_taps() {
        for times in [[0, 0, 0, 0], [0, 30, 60, 90], [0, 200, 400, 600], [0, 500, 500, 500]] {
            assert_eq!(heard(&times), vec![Input::Tap(KEY); 4]);
        }
    }
}

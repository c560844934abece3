//! The key that is being typed, and which readers have seen it.

use super::polling::{PendingRead, PollingLoop, SLOW_LOOP_FRAMES};
use crate::Activity;
use crate::key_reader::{Intent, KeyRead, KeyReader};
use media::keyboard::{KeyboardMode, Keys};

/// After one reader has seen a key, others may for this many frames: about the length of a key press.
const LINGER_FRAMES: u64 = 25;
/// The user's tap is dropped if a running program has not read it within this many frames.
const TAP_FRAMES: u64 = 200;
/// The same, if the program reads other half-rows but not the key's.
const IGNORED_TAP_FRAMES: u64 = 5;
/// An offer that has not been taken after this many scans is withdrawn and made anew.
const STALE_OFFER_SCANS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Script,
    /// The first character of a text. The text stays queued, since the editor may need it as keywords.
    QueuedText,
    User {
        frame: u64,
        keyboard_mode: KeyboardMode,
    },
}

/// Who is waiting for the firmware's scan to notice a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyConsumer {
    Editor,
    Pause,
    Program,
}

#[derive(Clone)]
pub struct Keystroke {
    pub keys: Keys,
    pub origin: Origin,
    pressed: u64,
    /// While the firmware's scan may see the key: for which consumer, and how many scans have seen it.
    offer: Option<(KeyConsumer, u32)>,
    shows_once_more: bool,
    was_shown: bool,
    /// The firmware has noticed the key with no offer, because the user held it down.
    pub was_noticed: bool,
    was_skipped: bool,
    last_read: Option<u64>,
    readings: Vec<(KeyReader, KeyRead)>,
    /// The loop of the first reader to see it.
    pub polling: PollingLoop,
}

impl Keystroke {
    pub fn new(keys: Keys, origin: Origin, frame: u64) -> Self {
        Self {
            keys,
            origin,
            pressed: frame,
            offer: None,
            shows_once_more: false,
            was_shown: false,
            was_noticed: false,
            was_skipped: false,
            last_read: None,
            readings: Vec::new(),
            polling: PollingLoop::default(),
        }
    }

    pub fn is_read(&self) -> bool {
        self.last_read.is_some()
    }

    /// Whether a reader has yet to see it. One that is to end a `PAUSE` counts as read a scan early.
    pub fn is_pending(&self) -> bool {
        !self.is_read() || self.shows_once_more
    }

    pub fn mark_read(&mut self, frame: u64) {
        self.last_read = Some(frame);
    }

    pub fn note_reading(&mut self, reader: KeyReader, reading: KeyRead) {
        self.readings.push((reader, reading));
    }

    pub fn note_skipped(&mut self) {
        self.was_skipped = true;
    }

    pub fn offer(&mut self, consumer: KeyConsumer, firmware_is_ready: bool) {
        self.offer = match self.offer {
            Some((same, scans)) if same == consumer && scans < STALE_OFFER_SCANS => self.offer,
            // A ZX81 that is showing its picture in a PAUSE looks like machine code that waits.
            Some((KeyConsumer::Pause, ..STALE_OFFER_SCANS)) if consumer == KeyConsumer::Program => self.offer,
            None if firmware_is_ready => Some((consumer, 0)),
            _ => None,
        };
    }

    pub fn has_registered(&self, scans_needed: u32) -> bool {
        !self.is_read() && self.offer.is_some_and(|(_, scans)| scans >= scans_needed)
    }

    /// The firmware keeps a key for a busy editor, even after the offer has been withdrawn.
    pub fn was_shown_unread(&self) -> bool {
        (self.was_shown || self.was_noticed) && !self.is_read()
    }

    pub fn show_once_more(&mut self) {
        self.shows_once_more = true;
    }

    /// Whether the firmware's scan that is starting is to see the key.
    pub fn show_to_service(&mut self) -> bool {
        let Some((consumer, scans)) = &mut self.offer else { return false };
        *scans += 1;
        self.was_shown = true;
        // LAST_K is all that a program which polls it has, so it must linger there too.
        let lingers = *consumer == KeyConsumer::Program && !self.is_taken();
        std::mem::take(&mut self.shows_once_more) || !self.is_read() || lingers
    }

    /// Whether `reader` would only do again what another in its loop does with the key.
    pub fn is_hidden_from(&self, reader: KeyReader) -> bool {
        self.polling.readers.contains(&reader)
            && self.polling.recipients.as_ref().is_some_and(|recipients| !recipients.contains(&reader))
    }

    /// Whether a reader may see the key without taking it for a second press.
    pub fn is_new_to(&self, read: PendingRead, reading: KeyRead, frame: u64, pollers: &[KeyReader]) -> bool {
        let (Some(last_read), reader) = (self.last_read, read.reader) else { return true };
        if self.was_seen_by(&reader) || self.is_recipient(&reader) {
            return !self.was_seen_by(&reader);
        }
        // Each sharer starts afresh, together with the reads that it leads to.
        let start = self.readings.iter().rposition(|(earlier, _)| self.is_recipient(earlier)).unwrap_or(0);
        let readings = &self.readings[start..];
        let in_the_loop = pollers.contains(&reader) || self.polling.readers.contains(&reader);
        let allows = |(_, earlier): &(KeyReader, KeyRead)| match earlier.intent {
            _ if earlier.statement == reading.statement => true,
            Intent::Take => false,
            Intent::AwaitKey => reading.intent != Intent::AwaitKey,
            Intent::Compare(wanted) => {
                in_the_loop || Keys::for_char(wanted) != Some(self.keys.without_shifts())
            }
            Intent::Test => true,
        };
        let is_called_again = readings.iter().any(|(earlier, _)| earlier.is_at_same_place(reader));
        (in_the_loop || frame - last_read <= LINGER_FRAMES)
            && readings.iter().all(allows)
            && !(is_called_again && read.is_new_wait(|other| self.was_seen_by(other)))
    }

    fn was_seen_by(&self, reader: &KeyReader) -> bool {
        self.readings.iter().any(|(earlier, _)| earlier == reader)
    }

    fn is_recipient(&self, reader: &KeyReader) -> bool {
        self.polling.recipients.as_ref().is_some_and(|recipients| recipients.contains(reader))
    }

    /// Whether it is time for the key to come up, though nothing has read it again.
    pub fn should_release(&self, frame: u64, activity: Activity, pollers: &[KeyReader]) -> bool {
        match (self.last_read, self.origin) {
            (Some(last_read), _) => {
                let is_due = |reader: &KeyReader| !self.was_seen_by(reader);
                let awaited = match &self.polling.recipients {
                    Some(recipients) => recipients.iter().any(is_due),
                    None => !self.is_taken() && pollers.iter().chain(&self.polling.readers).any(is_due),
                };
                frame - last_read > if awaited { SLOW_LOOP_FRAMES } else { LINGER_FRAMES }
            }
            (None, Origin::User { frame: tapped, .. }) if activity == Activity::Running => {
                frame - tapped > TAP_FRAMES || self.was_skipped && frame - self.pressed > IGNORED_TAP_FRAMES
            }
            (None, _) => false,
        }
    }

    fn is_taken(&self) -> bool {
        self.readings.iter().any(|(_, reading)| reading.intent == Intent::Take)
    }
}

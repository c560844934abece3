//! The state that a running task shares with its [`crate::Runner`]: events, the emulator and the abandon
//! flag.
//!
//! A step is written as a plain sequence in an `async fn`, so that the compiler makes the state machine that
//! polling needs. It suspends only in [`Mailbox::end_frame`], and at a stop of an attached debugger. Its
//! future owns the session meanwhile, so the emulator is left here for the front end to draw.

use crate::files::Files;
use crate::{Event, Held, Host};
use emulator::Emulator;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

#[derive(Default)]
pub struct Contents {
    pub events: VecDeque<Event>,
    pub emulator: Option<Box<Emulator>>,
    pub is_abandoned: bool,
    /// For an attached debugger: its request, the machine on its way to it, and on its way back.
    pub wants_hold: bool,
    pub held: Option<Box<Held>>,
    pub resumed: Option<Box<Held>>,
    /// The front end has given the emulator keys.
    pub has_keys: bool,
    /// Of the last [`Event::Value`].
    pub last_value: Option<basic::Value>,
    /// How many events have been sent.
    pub sent: u64,
}

#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<Contents>>);

impl Mailbox {
    pub fn open(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, event: Event) {
        let mut contents = self.open();
        if let Event::Value { value, .. } = &event {
            contents.last_value = Some(value.clone());
        }
        contents.sent += 1;
        contents.events.push_back(event);
    }

    /// A host whose notices come here.
    pub fn host(&self, files: Arc<dyn Files>) -> Host {
        let mailbox = self.clone();
        Host::new(files, move |notice| mailbox.send(Event::Notice(notice)))
    }

    /// Suspends the task, and lends the emulator to the front end. Returns false if the task was abandoned.
    pub async fn end_frame(&self, emulator: &mut EmulatorSlot) -> bool {
        std::future::poll_fn(|_| {
            let mut contents = self.open();
            std::mem::swap(&mut contents.emulator, &mut emulator.0);
            if emulator.0.is_some() { Poll::Ready(!contents.is_abandoned) } else { Poll::Pending }
        })
        .await
    }
}

/// An emulator. It is absent only while its task is suspended, when none of the task's code runs.
#[derive(Clone)]
pub struct EmulatorSlot(Option<Box<Emulator>>);

impl From<Emulator> for EmulatorSlot {
    fn from(emulator: Emulator) -> Self {
        Self(Some(emulator.into()))
    }
}

impl Deref for EmulatorSlot {
    type Target = Emulator;

    fn deref(&self) -> &Emulator {
        self.0.as_ref().expect("the task is running")
    }
}

impl DerefMut for EmulatorSlot {
    fn deref_mut(&mut self) -> &mut Emulator {
        self.0.as_mut().expect("the task is running")
    }
}

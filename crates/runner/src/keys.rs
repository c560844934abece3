//! The keyboard steps: `type`, `press`, `hold`, `key`, `tap`, `paste`, `keyboard` and `edit`.

use super::context::StepContext;
use super::verdict::Pending;
use super::{Stop, wait};
use crate::script::{Gesture, Time};
use anyhow::{Context, Result};
use emulator::Emulator;
use media::keyboard::Keys;

pub async fn type_text(context: &mut StepContext<'_>, text: &str, within: Time) -> Result<(), Stop> {
    begin(context, Pending::Key)?;
    queue(context.emulator(), text)?;
    until_read(context, within).await
}

pub async fn press(context: &mut StepContext<'_>, names: &[String], within: Time) -> Result<(), Stop> {
    let presses: Vec<Keys> =
        names.iter().map(|name| named(context.emulator(), name)).collect::<Result<_>>()?;
    begin(context, Pending::Key)?;
    presses.into_iter().for_each(|keys| context.emulator().keyboard_mut().press(keys));
    until_read(context, within).await
}

pub async fn hold(context: &mut StepContext<'_>, name: &str, time: Time) -> Result<(), Stop> {
    let keys = named(context.emulator(), name)?;
    begin(context, Pending::Gesture)?;
    note_screen(context);
    context.emulator().keyboard_mut().hold(keys);
    let held = context.run_for(time).await;
    context.emulator().keyboard_mut().hold(Keys::NONE);
    held
}

pub fn apply_gesture(context: &mut StepContext, gesture: &Gesture) -> Result<(), Stop> {
    let verdict = &mut context.instance.verdict;
    if matches!(verdict.pending, Pending::Load | Pending::Key) {
        verdict.early_gestures.get_or_insert((verdict.pending, Vec::new()));
    }
    verdict.early_gestures.iter_mut().for_each(|(_, gestures)| gestures.push(gesture.clone()));
    if !matches!(gesture, Gesture::Up(_) | Gesture::KeyboardMode(_)) {
        begin(context, Pending::Gesture)?;
        note_screen(context);
    }
    let emulator = context.emulator();
    match gesture {
        Gesture::Down(name) => {
            let keys = named(emulator, name)?;
            emulator.keyboard_mut().key_down(keys)
        }
        Gesture::Up(name) => {
            let keys = named(emulator, name)?;
            emulator.keyboard_mut().key_up(keys)
        }
        Gesture::Tap(name) => {
            let keys = named(emulator, name)?;
            emulator.keyboard_mut().tap(keys)
        }
        Gesture::Paste(text) => queue(emulator, text)?,
        Gesture::KeyboardMode(keyboard_mode) => emulator.keyboard_mut().set_mode(*keyboard_mode),
        Gesture::Edit(edit) => emulator.keyboard_mut().edit(*edit),
    }
    Ok(())
}

fn begin(context: &mut StepContext, pending: Pending) -> Result<(), Stop> {
    context.instance.verdict.begin_keys(&context.instance.emulator)?;
    context.instance.verdict.pending = pending;
    Ok(())
}

async fn until_read(context: &mut StepContext<'_>, within: Time) -> Result<(), Stop> {
    wait::until_typed(context, within).await?;
    note_screen(context);
    Ok(())
}

fn note_screen(context: &mut StepContext) {
    context.instance.verdict.earlier_screen = Some(context.instance.emulator.screen().rows());
}

fn queue(emulator: &mut Emulator, text: &str) -> Result<()> {
    emulator.keyboard_mut().type_text(text).context("cannot type this")
}

fn named(emulator: &Emulator, name: &str) -> Result<Keys> {
    let unknown =
        || format!("unknown key `{name}`: try a letter, a digit, ENTER, SPACE, LEFT, BREAK or SHIFT+5");
    emulator.keyboard().keys_named(name).with_context(unknown)
}

//! `wait "TEXT"`, `expect "TEXT"` and `expect no "TEXT"`, and the same for text at a place.
//!
//! `screen_search` decides where on the screen text counts; this module decides when. Text can be stale or
//! half printed, so a copy of the emulator is run ahead to find out:
//!
//! | The text | Rule |
//! |---|---|
//! | Was on the screen before the last key | It must survive the program's response to that key |
//! | May be the start of a longer number | `wait` takes it only if no further digits follow |
//! | Is in a line that is still printing | `wait` goes on to the next line of BASIC, if that is soon |
//! | Is only in the report | It passes, and the report counts as expected |
//!
//! `wait` looks only at frame ends, so it misses text that comes and goes within a frame. Old and new
//! occurrences are told apart by their number, not by their positions.

use super::context::StepContext;
use super::look_ahead::LookAhead;
use super::screen_search::{Kind, Occurrence, Search};
use super::verdict::{Pending, is_idle};
use super::{Stop, wait};
use crate::script::{TextAt, Time, quote};
use emulator::{Activity, Emulator, Pause};
use media::screen::ROWS;

/// The longest that a `wait` for text goes on after a match, for the line that is printing it to finish.
const FINISHING_FRAMES: u32 = 30;
/// The longest that a program may take between the digits of a number.
const SLOWEST_NUMBER: Time = Time::Frames(150);
const WIPED: &str = "it was there before the last key, and the program's answer wipes it";

/// Tells new occurrences from those that were on the screen before the last key.
struct MatchTracker {
    /// How many of the earlier occurrences may remain.
    earlier: usize,
    /// A look-ahead has shown that the earlier occurrences will all be erased.
    will_be_wiped: bool,
    pixels_seen: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Match {
    New,
    Earlier,
}

impl MatchTracker {
    fn look(&mut self, search: &Search, emulator: &Emulator) -> Option<Match> {
        // Until the editor has acted on the last key, the screen shows what was typed.
        let may_differ = emulator.activity() != Activity::Busy
            && (emulator.screen().has_changed(&mut self.pixels_seen) || is_idle(emulator));
        let count = may_differ.then(|| search.count(emulator))?;
        self.earlier = self.earlier.min(count);
        if count > self.earlier {
            Some(Match::New)
        } else {
            (count > 0 && !self.will_be_wiped).then_some(Match::Earlier)
        }
    }
}

pub async fn until_shown(context: &mut StepContext<'_>, text: &str, within: Time) -> Result<(), Stop> {
    let search = Search::new(text, &context.instance.emulator, &context.instance.verdict)?;
    until_found(context, search, &format!("{text:?} to appear"), within).await
}

pub async fn until_shown_at(
    context: &mut StepContext<'_>,
    wanted: &TextAt,
    within: Time,
) -> Result<(), Stop> {
    let search = Search::at(wanted, &context.instance.emulator, &context.instance.verdict)?;
    until_found(context, search, &format!("{} to appear at {}", quote(&wanted.text), wanted.place), within)
        .await
}

async fn until_found(
    context: &mut StepContext<'_>,
    search: Search,
    awaited: &str,
    within: Time,
) -> Result<(), Stop> {
    let timing = context.emulator().model().timing();
    let end = context.emulator().now() + within.t_states(timing);
    let earlier = earlier_count(context, &search);
    let mut tracker = MatchTracker { earlier, will_be_wiped: false, pixels_seen: Vec::new() };
    let mut latest_match = tracker.look(&search, context.emulator());
    loop {
        if latest_match.is_none() && !is_idle(context.emulator()) {
            // Checks only at frame ends, so that tracing or coverage does not change the result.
            context
                .run_to(end, |now, pause| {
                    latest_match = (pause == Pause::Frame).then(|| tracker.look(&search, now)).flatten();
                    latest_match.is_some() || pause == Pause::Frame && is_idle(now)
                })
                .await?;
        }
        match latest_match.take() {
            None => break,
            Some(Match::Earlier) if survives_response(context, &search, false).await? => {
                return accept(context, &search).await;
            }
            Some(Match::Earlier) => tracker.will_be_wiped = true,
            Some(Match::New) if is_complete(context.emulator(), &search) => {
                finish_printing(context, &search).await?;
                context.instance.verdict.stop_awaiting_response(Pending::AfterText);
                return accept(context, &search).await;
            }
            Some(Match::New) => {}
        }
    }
    let why_not = search.why_not(context.emulator()).or(tracker.will_be_wiped.then(|| WIPED.into()));
    let detail = why_not.or_else(|| search.found_instead(context.emulator()));
    Err(wait::failure(context, awaited, within, detail))
}

pub async fn expect_shown(context: &mut StepContext<'_>, text: &str) -> Result<(), Stop> {
    let search = Search::new(text, &context.instance.emulator, &context.instance.verdict)?;
    expect_found(context, search, &format!("{text:?}"), &format!("{text:?} is not on the screen")).await
}

pub async fn expect_shown_at(context: &mut StepContext<'_>, wanted: &TextAt) -> Result<(), Stop> {
    let search = Search::at(wanted, &context.instance.emulator, &context.instance.verdict)?;
    let (text, found) = (quote(&wanted.text), search.found_instead(context.emulator()).unwrap_or_default());
    expect_found(context, search, &format!("{text} at {}", wanted.place), &format!("{found}, not {text}"))
        .await
}

/// `name` is the text as a message gives it, and `absence` the message if it is not there at all.
async fn expect_found(
    context: &mut StepContext<'_>,
    search: Search,
    name: &str,
    absence: &str,
) -> Result<(), Stop> {
    let (count, earlier) = (search.count(context.emulator()), earlier_count(context, &search));
    let why_not = if count == 0 {
        search.why_not(context.emulator())
    } else if count > earlier || survives_response(context, &search, true).await? {
        return accept(context, &search).await;
    } else {
        Some(WIPED.into())
    };
    let (emulator, verdict) = (&context.instance.emulator, &context.instance.verdict);
    let cause = verdict.keys_went_to_editor().then(|| format!("; {}", verdict.cause_of_stop(emulator)));
    let problem = why_not.map_or(absence.into(), |why_not| format!("{name} does not count: {why_not}"));
    Err(Stop::Failed(problem + &cause.unwrap_or_default()))
}

/// Here the editor's text counts too, so that a doubtful case fails.
pub fn expect_absent(context: &mut StepContext, text: &str) -> Result<(), Stop> {
    let emulator = &context.instance.emulator;
    let search = Search::new(text, emulator, &context.instance.verdict)?;
    search.check_is_possible(emulator)?;
    match search.count_in(&emulator.screen().rows()) {
        0 => Ok(()),
        _ => Err(Stop::Failed(format!("{text:?} is on the screen"))),
    }
}

fn earlier_count(context: &StepContext, search: &Search) -> usize {
    context.instance.verdict.earlier_screen.as_ref().map_or(0, |rows| search.count_in(rows))
}

/// Whether the text stays until the program next waits for a key or stops. With `may_return`, it can also be
/// erased and printed again. If the response ends in an error, the machine is run to that error now.
async fn survives_response(
    context: &mut StepContext<'_>,
    search: &Search,
    may_return: bool,
) -> Result<bool, Stop> {
    if is_idle(context.emulator()) {
        return Ok(true);
    }
    let (mut pixels_seen, mut was_gone) = (Vec::new(), false);
    let ahead = LookAhead::of(context.emulator()).through_response(|now| {
        let is_shown = now.screen().has_changed(&mut pixels_seen).then(|| search.count(now) > 0);
        was_gone |= is_shown == Some(false);
        was_gone && (!may_return || is_shown == Some(true))
    });
    let survives = search.count(ahead.emulator()) > 0;
    if survives && ahead.ends_in_error() {
        wait::until_stopped(context).await?;
    }
    Ok(survives)
}

/// Passes the check. If the text is only in the report, the report counts as expected.
async fn accept(context: &mut StepContext<'_>, search: &Search) -> Result<(), Stop> {
    let only = |emulator: &Emulator, is_so: fn(&Occurrence) -> bool| {
        let found: Vec<Occurrence> =
            search.occurrences(emulator).into_iter().filter(Occurrence::counts).collect();
        !found.is_empty() && found.iter().all(is_so)
    };
    let emulator = &context.instance.emulator;
    if emulator.basic().may_be_stopping()
        && only(emulator, |found| found.place.end.0 == ROWS - 1)
        && LookAhead::of(emulator).through_report().report().is_some()
    {
        wait::until_stopped(context).await?;
    }
    if only(context.emulator(), |found| found.kind == Kind::Report) {
        context.instance.verdict.accept_report();
    }
    Ok(())
}

/// A number is first seen with only some of its digits printed. Returns whether the text still counts once
/// the print position has moved past it.
fn is_complete(emulator: &Emulator, search: &Search) -> bool {
    if !search.may_grow_into_number() || is_idle(emulator) {
        return true;
    }
    let found = search.occurrences(emulator).into_iter().filter(Occurrence::counts);
    let places: Vec<_> = found.map(|occurrence| occurrence.place).collect();
    let (mut left, mut pixels_seen, mut frames) = (Vec::new(), Vec::new(), 0);
    LookAhead::of(emulator).following_program().run_until(SLOWEST_NUMBER, |now, pause| {
        if now.screen().has_changed(&mut pixels_seen) || is_idle(now) {
            left = search.occurrences(now);
            left.retain(|occurrence| places.contains(&occurrence.place));
        }
        frames += u32::from(pause == Pause::Frame);
        let (row, column) = now.screen().print_position();
        // A point, or an E and its sign, is only known to be part of the number once a digit follows.
        let is_at = |&(end_row, end): &(usize, usize)| end_row == row && (end..=end + 2).contains(&column);
        let is_open = left.iter().any(|found| is_at(&found.place.end));
        let may_be_done = matches!(pause, Pause::Line(_) | Pause::Statement(_)) || frames >= FINISHING_FRAMES;
        !left.iter().any(Occurrence::counts) || may_be_done && !is_open || now.keyboard().wants_input()
    });
    left.is_empty() || left.iter().any(Occurrence::counts)
}

/// Text is first seen with its line half printed. Runs to the start of the next BASIC line, unless a
/// look-ahead shows that this takes long or erases the text.
async fn finish_printing(context: &mut StepContext<'_>, search: &Search) -> Result<(), Stop> {
    let printing = context.emulator().basic().line();
    let finished = |now: &Emulator, pause| match pause {
        Pause::Line(_) => true,
        Pause::Statement(line) if line != printing => true,
        _ => now.activity() != Activity::Running,
    };
    if !context.emulator().basic().is_printing() {
        return Ok(());
    }
    context.emulator().debugger().pause_at_lines(true);
    let mut ahead = LookAhead::of(context.emulator());
    let in_time = ahead.run_until(Time::Frames(FINISHING_FRAMES - 1), finished);
    let frames = if in_time && search.count(ahead.emulator()) > 0 { FINISHING_FRAMES } else { 0 };
    let outcome = context.run_until(Time::Frames(frames), finished).await;
    context.emulator().debugger().pause_at_lines(false);
    outcome.map(drop)
}

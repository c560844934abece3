//! The rules by which a run passes or fails, in a test, `--do`, the debugger or the Rust API.
//!
//! Each step could pass while the program is broken: it may stop with an error that the next key clears, or a
//! check may see the screen from before the last key. These rules prevent that.
//!
//! | Rule | Where |
//! |---|---|
//! | An error report must be expected before the next key, the next `load` or the end | [`Verdict::judge`] |
//! | A program that cannot run correctly on the built-in firmware fails | [`Verdict::judge_rom_use`] |
//! | A recording that loses step fails | [`Verdict::judge_replay`] |
//! | Only a run that ended in a report has one | [`Ending`] |
//! | The subroutine of each `gosub` returns, unless a step names its report | [`Verdict::judge_return`] |
//! | The machine acts on a key or a load before it is checked, and before the end | [`Pending`] |
//! | Text from before a key must survive the response to it | [`Verdict::earlier_screen`], `wait_text` |
//! | The editor's text is not output, and a match may not split a number | `screen_search` |
//!
//! The response to the last key is followed for about a minute of emulated time. A later error is missed.

use super::Stop;
use crate::load::rom_help;
use crate::recording_end;
use crate::script::{Gesture, ReportCode, Time};
use basic::Language;
use emulator::{Activity, Emulator, Report};

/// The input or work that the machine has not yet had time to finish.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pending {
    #[default]
    Nothing,
    Load,
    /// From `type` or `press`.
    Key,
    /// From `hold`, `tap` and the like, after which a check does not wait.
    Gesture,
    /// The statements just after the one that printed an awaited text.
    AfterText,
}

/// Why the editor is waiting.
#[derive(Clone, Default)]
enum Ending {
    #[default]
    NothingRun,
    Restart,
    Report(Report),
    /// A step's keys all went to the editor, and nothing ran. Holds the report from before them.
    Edited(Option<Report>),
    /// The subroutine of a `gosub` step has returned to the editor. Any report is from before it.
    Returned(u16),
}

/// The subroutine of a `gosub` step.
#[derive(Clone, Copy)]
pub struct Subroutine {
    pub line: u16,
    pub within: Time,
    /// [`Emulator::subroutines_under_way`] while it runs.
    pub depth: usize,
}

#[derive(Clone, Default)]
pub struct Verdict {
    pub pending: Pending,
    /// Errors do not fail the run, since a person is watching.
    pub is_lenient: bool,
    /// The rows of the screen at the last key, until the machine is known to have responded to it.
    pub earlier_screen: Option<Vec<String>>,
    ending: Ending,
    unexpected_error: Option<Report>,
    /// An unexpected error that `back` has undone. A later run that ends well does not excuse it.
    undone_error: Option<Report>,
    /// A step has waited for the latest report or checked it, so later keys are meant for the editor.
    is_end_known: bool,
    has_loaded: bool,
    /// Keys have gone to the editor that were meant for a program.
    keys_went_to_editor: bool,
    /// [`emulator::KeyboardView::keys_read`] when the latest key step began.
    keys_read_before: u64,
    /// The subroutines that have not returned, with the innermost last.
    unreturned: Vec<Subroutine>,
    /// The latest report came from the last of those, so naming it excuses that one.
    has_subroutine_stopped: bool,
    /// The gestures since the machine last ran, and the key or the load that it had yet to act on before them.
    pub early_gestures: Option<(Pending, Vec<Gesture>)>,
}

impl Verdict {
    pub fn new(has_loaded: bool) -> Self {
        Self { has_loaded, ..Self::default() }
    }

    pub fn keys_went_to_editor(&self) -> bool {
        self.keys_went_to_editor
    }

    /// Called before a step sends keys.
    pub fn begin_keys(&mut self, emulator: &Emulator) -> Result<(), Stop> {
        self.judge_before_more(emulator)?;
        self.keys_read_before = emulator.keyboard().keys_read();
        if emulator.activity() == Activity::Stopped {
            self.keys_went_to_editor |= self.has_loaded && !self.is_end_known;
            self.ending = Ending::Edited(self.last_report().cloned());
        }
        Ok(())
    }

    /// Called before keys or a `gosub`, either of which may wipe a report or bring another.
    pub fn judge_before_more(&mut self, emulator: &Emulator) -> Result<(), Stop> {
        self.judge(emulator.language())?;
        let has_ended =
            self.unreturned.last().is_some_and(|last| last.depth > emulator.subroutines_under_way());
        let judged = if has_ended { self.judge_return(emulator) } else { Ok(()) };
        if self.is_lenient { Ok(()) } else { judged }
    }

    /// From here on, checks take the screen as it is, and not as the response to an earlier key or load.
    pub fn stop_awaiting_response(&mut self, pending: Pending) {
        (self.pending, self.earlier_screen) = (pending, None);
    }

    /// Called when BASIC stops. An error fails at once if keys are queued, since they would clear its report.
    pub fn note_stop(&mut self, emulator: &Emulator) -> Result<(), Stop> {
        let (report, is_typing) = (emulator.basic().report().cloned(), emulator.keyboard().is_typing());
        self.unexpected_error = report.clone().filter(|report| report.is_error && !report.is_inherited);
        (self.is_end_known, self.keys_went_to_editor) = (false, self.has_loaded && is_typing);
        self.has_subroutine_stopped = !self.unreturned.is_empty();
        self.ending = match report {
            _ if is_typing && emulator.keyboard().keys_read() == self.keys_read_before => {
                Ending::Edited(report)
            }
            Some(report) => Ending::Report(report),
            None => Ending::Restart,
        };
        if is_typing { self.judge(emulator.language()) } else { Ok(()) }
    }

    /// Called when `back` has put the machine back to an earlier time.
    pub fn note_going_back(&mut self, emulator: &Emulator) {
        self.undone_error = self.undone_error.take().or(self.unexpected_error.take());
        self.ending = emulator.basic().report().cloned().map_or(Ending::NothingRun, Ending::Report);
        (self.is_end_known, self.keys_went_to_editor) = (false, false);
        self.unreturned.retain(|subroutine| subroutine.depth <= emulator.subroutines_under_way());
        self.has_subroutine_stopped = false;
    }

    /// Fails, once, if BASIC stopped with an error that no step has expected.
    pub fn judge(&mut self, language: Language) -> Result<(), Stop> {
        self.unexpected_error.take().or(self.undone_error.take()).filter(|_| !self.is_lenient).map_or(Ok(()), |report| {
            Err(Stop::UnexpectedError(format!(
                "{}, which no step expects\nhelp: if the error is meant, say so with `expect report {}`\n",
                describe(&report, language),
                report.code
            )))
        })
    }

    /// Fails on a fatal use of the ROM. Any other finding is left in the emulator, to become a warning.
    pub fn judge_rom_use(&self, emulator: &mut Emulator) -> Result<(), Stop> {
        match emulator.take_rom_finding_if(|finding| finding.is_fatal() && !self.is_lenient) {
            Some(finding) => {
                emulator.keyboard_mut().cancel_typing();
                Err(Stop::UnexpectedError(format!("{finding}\nhelp: {}\n", rom_help::TRY_ORIGINAL)))
            }
            None => Ok(()),
        }
    }

    /// Fails if a recording has just lost step. Any other end is left in the emulator, to become a notice.
    pub fn judge_replay(&self, emulator: &mut Emulator) -> Result<(), Stop> {
        let end = emulator.take_replay_end_if(|end| end.lost_step.is_some() && !self.is_lenient);
        end.as_ref().and_then(recording_end::failure).map_or(Ok(()), |failure| Err(Stop::Failed(failure)))
    }

    /// Called when a step has expected the error, or a failure message has shown it.
    pub fn accept_report(&mut self) {
        self.undone_error.take_if(|undone| self.unexpected_error.as_ref() == Some(undone));
        (self.unexpected_error, self.is_end_known) = (None, true);
        if std::mem::take(&mut self.has_subroutine_stopped) {
            self.unreturned.pop();
        }
    }

    /// Called when a step has failed, so that a caller who goes on does not meet the same failure again.
    pub fn accept_failure(&mut self) {
        self.accept_report();
        self.unreturned.clear();
    }

    /// Called as a `gosub` step starts its subroutine.
    pub fn await_return(&mut self, subroutine: Subroutine) {
        self.unreturned.push(subroutine);
        self.has_subroutine_stopped = false;
    }

    /// Called when the innermost subroutine has returned.
    pub fn note_return(&mut self, emulator: &Emulator) {
        let returned = self.unreturned.pop_if(|last| last.depth > emulator.subroutines_under_way());
        if let Some(subroutine) = returned.filter(|_| emulator.activity() == Activity::Stopped) {
            self.ending = Ending::Returned(subroutine.line);
        }
    }

    /// The innermost subroutine that may yet return.
    pub fn subroutine_under_way(&self, emulator: &Emulator) -> Option<Subroutine> {
        self.unreturned.last().copied().filter(|last| last.depth <= emulator.subroutines_under_way())
    }

    /// Fails, once, if the subroutine of a `gosub` step has not returned.
    pub fn judge_return(&mut self, emulator: &Emulator) -> Result<(), Stop> {
        let Some(&Subroutine { line, .. }) = self.unreturned.last() else { return Ok(()) };
        let cause = match self.report(emulator) {
            _ if self.subroutine_under_way(emulator).is_some() => "it waited for a key".into(),
            Some(Report { code, .. }) if self.has_subroutine_stopped => format!(
                "{}\nhelp: if that is meant, say so with `expect report {code}`\n",
                self.cause_of_stop(emulator)
            ),
            _ => self.cause_of_stop(emulator),
        };
        self.unreturned.clear();
        Err(Stop::Failed(format!("the subroutine at line {line} did not return: {cause}")))
    }

    /// The report that ended the last run, unless the editor has taken keys since.
    pub fn report(&self, emulator: &Emulator) -> Option<&Report> {
        let Ending::Report(report) = &self.ending else { return None };
        (is_idle(emulator) && !emulator.basic().has_refused_line()).then_some(report)
    }

    /// Whether BASIC has stopped with that report, which then counts as expected. None matches any report,
    /// but does not excuse an error.
    pub fn check_report(&mut self, emulator: &Emulator, wanted: Option<ReportCode>) -> bool {
        let found = self.report(emulator).map(|report| report.code);
        let is_met = found.is_some_and(|code| wanted.is_none_or(|wanted| wanted.matches(code)));
        self.is_end_known |= is_met;
        if is_met && wanted.is_some() {
            self.accept_report();
        }
        is_met
    }

    /// Why no program is running, worded to follow "but" in a message.
    pub fn cause_of_stop(&self, emulator: &Emulator) -> String {
        let stopped = self.last_report().map(|report| describe(report, emulator.language()));
        match (stopped, &self.ending) {
            (_, Ending::Returned(line)) => format!("the subroutine at line {line} returned, with no report"),
            (Some(stopped), _) if self.keys_went_to_editor && emulator.basic().has_refused_line() => {
                format!("{stopped}, so the keys went to the editor, which refused the line")
            }
            _ if emulator.basic().has_refused_line() => "the editor refused the line".into(),
            (Some(stopped), _) if self.keys_went_to_editor => {
                format!("{stopped}, so the keys went to the editor")
            }
            (Some(stopped), Ending::Report(_)) => stopped,
            (Some(stopped), _) => format!("nothing has run since {stopped}"),
            (None, Ending::Restart) => "the machine was reset or given NEW, which leaves no report".into(),
            (None, _) => "no program is running, and nothing has run".into(),
        }
    }

    fn last_report(&self) -> Option<&Report> {
        match &self.ending {
            Ending::Report(report) | Ending::Edited(Some(report)) => Some(report),
            _ => None,
        }
    }
}

/// Whether the editor is waiting, with no key queued.
pub fn is_idle(emulator: &Emulator) -> bool {
    emulator.activity() == Activity::Stopped && !emulator.keyboard().is_typing()
}

/// A ZX81 shows only the code, so its meaning is added.
pub fn describe(report: &Report, language: Language) -> String {
    match basic::report_text(report.code, language).filter(|_| language == Language::Zx81) {
        Some(words) => format!("BASIC stopped with report {} ({words})", report.shown),
        None => format!("BASIC stopped with report {}", report.shown),
    }
}

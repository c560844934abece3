//! `expect printed` and `expect no printed`.

use crate::instance::Instance;
use crate::saves::paper::Paper;
use crate::screen_search::Search;
use crate::script::quote;
use anyhow::{Result, ensure};
use emulator::{Activity, Emulator, Pause, Printed};
use media::time::TStates;
use std::sync::Arc;

/// Later lines of one step are not kept.
const MOST_LINES: usize = 8000;
const MOST_LISTED: usize = 24;
/// A statement may still be printing this many frames after its last output, at the slowest baud rate.
const LONGEST_PAUSE: u64 = 10;

#[derive(Clone, Default)]
pub struct Printing {
    paper: Arc<Paper>,
    /// The start of a line that the previous step left half printed. It counts once more follows.
    carried: Option<Printed>,
    /// The time and the BASIC line of the last output, until another statement is seen to start.
    last_output: Option<(TStates, u16)>,
}

impl Printing {
    pub fn begin(&mut self, emulator: &Emulator) {
        let carried = self.carried.take();
        self.carried =
            self.is_busy(emulator).then(|| carried.unwrap_or_else(|| self.paper.unfinished_line()));
        self.paper = Arc::default();
    }

    pub fn follow(&mut self, emulator: &Emulator, pause: Pause, printed: Option<Printed>) {
        if let Some(printed) = printed {
            self.last_output = Some((emulator.now(), emulator.basic().line()));
            self.add(printed);
        }
        if matches!(pause, Pause::Line(_) | Pause::Statement(_) | Pause::Stopped | Pause::Returned) {
            self.last_output = None;
        }
    }

    fn add(&mut self, printed: Printed) {
        if !self.is_full() {
            let paper = Arc::make_mut(&mut self.paper);
            self.carried.take().into_iter().chain([printed]).for_each(|part| paper.add(part));
        }
    }

    fn is_full(&self) -> bool {
        self.paper.length() >= MOST_LINES
    }

    fn is_busy(&self, emulator: &Emulator) -> bool {
        let pause = emulator.model().timing().frame() * LONGEST_PAUSE;
        let is_recent =
            |(time, line)| line == emulator.basic().line() && (time..time + pause).contains(&emulator.now());
        emulator.activity() == Activity::Running && self.last_output.is_some_and(is_recent)
    }

    /// A statement that is printing is completed on a copy, so that no line or number is cut short.
    pub fn lines(&self, emulator: &Emulator) -> Vec<String> {
        let mut all = self.clone();
        emulator
            .clone()
            .printer_mut()
            .finish(self.is_busy(emulator))
            .into_iter()
            .for_each(|more| all.add(more));
        all.paper.lines()
    }
}

pub fn failure(instance: &Instance, text: &str, present: bool) -> Result<Option<String>> {
    let (emulator, printing) = (&instance.emulator, &instance.recent_output.printing);
    let search = Search::new(text, emulator, &instance.verdict)?;
    if !present {
        search.check_is_printable(emulator)?;
    }
    let (lines, text) = (printing.lines(emulator), quote(text));
    let is_printed = search.count_in(&lines) > 0;
    ensure!(
        is_printed || !printing.is_full(),
        "the step printed more than the {MOST_LINES} lines that can be checked"
    );
    if is_printed == present {
        return Ok(None);
    }
    let mut message = match search.number_cut_in(&lines) {
        _ if is_printed => format!("{text} was printed\n"),
        Some(number) => format!("{text} does not count: it is only part of the number {number}\n"),
        None if lines.is_empty() => {
            format!("{text} was not printed, nor was anything during the last step that let time pass\n")
        }
        None => format!("{text} was not printed\n"),
    };
    message
        .extend(lines.iter().take(MOST_LISTED).map(|line| format!("printed: {}\n", quote(line.trim_end()))));
    if lines.len() > MOST_LISTED {
        message += &format!("printed: {} more lines\n", lines.len() - MOST_LISTED);
    }
    if present && !printing.is_busy(emulator) && has_buffered_text(emulator) {
        message += "note: the printer's buffer holds a line that has not ended, and so is not on the paper\n";
    }
    Ok(Some(message))
}

/// The colour machines count the buffer's columns down from 33. A ZX81 has the low byte of an address in it.
fn has_buffered_text(emulator: &Emulator) -> bool {
    let byte = |name| emulator.basic().system_variable(name).and_then(|(_, bytes)| bytes.first().copied());
    match byte("P_POSN") {
        Some(columns_left) => (1..33).contains(&columns_left),
        None => byte("PR_CC").is_some_and(|address| address & 0x7F != 0x3C),
    }
}

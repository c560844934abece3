//! [`LineGoal`]: where `step`, `next` and `finish` arrive, when they go by lines of BASIC.

use crate::verdict::is_idle;
use anyhow::{Context, Result};
use basic::NO_LINE;
use emulator::{Activity, Emulator, Pause};
use media::model::Family;

#[derive(Clone)]
pub enum LineGoal {
    Step {
        left: u16,
    },
    /// Lines that are more than `level` subroutines deep do not count.
    Next {
        left: u16,
        level: usize,
    },
    /// Before the statement that follows the `GO SUB` in `line`, be that in the same line or the next.
    Finish {
        line: u16,
        is_last: bool,
        level: usize,
    },
}

impl LineGoal {
    pub fn next(count: u16, emulator: &Emulator) -> Self {
        // A command that has yet to start the program is not a line to step over.
        let is_in_program = emulator.basic().line() < NO_LINE
            && !matches!(emulator.activity(), Activity::Busy | Activity::Stopped);
        Self::Next { left: count, level: if is_in_program { depth(emulator) } else { usize::MAX } }
    }

    pub fn finish(emulator: &Emulator) -> Result<Self> {
        let calls = emulator.basic().gosubs().context("the GO SUB stack is damaged")?;
        let &(line, statement) = calls
            .first()
            .filter(|_| !is_idle(emulator))
            .context("there is no subroutine to finish, as no GO SUB is under way")?;
        Ok(Self::Finish {
            line,
            is_last: statements_in(line, emulator) <= statement.into(),
            level: calls.len(),
        })
    }

    /// Called at each pause, until it is true.
    pub fn has_arrived(&mut self, emulator: &Emulator, pause: Pause) -> bool {
        let (Pause::Line(found @ ..NO_LINE) | Pause::Statement(found @ ..NO_LINE)) = pause else {
            return false;
        };
        let is_new_line = pause == Pause::Line(found);
        match self {
            Self::Step { left } => {
                *left -= u16::from(is_new_line);
                *left == 0
            }
            Self::Next { left, level } => {
                let depth = depth(emulator);
                *left -= u16::from(is_new_line && depth <= *level);
                *level = depth.min(*level);
                *left == 0
            }
            Self::Finish { line, is_last, level } => {
                (is_new_line || !*is_last || found != *line) && depth(emulator) < *level
            }
        }
    }
}

/// How many `GO SUB`s have not returned.
fn depth(emulator: &Emulator) -> usize {
    emulator.basic().gosubs().map_or(0, |calls| calls.len())
}

/// As the firmware numbers them, so that `THEN` starts another.
fn statements_in(number: u16, emulator: &Emulator) -> usize {
    const NUMBER_MARK: u8 = 0x0E;
    let program = emulator.basic().program().unwrap_or_default();
    let line = program.lines.iter().find(|line| line.number == number);
    let Some(line) = line.filter(|_| emulator.model().family() == Family::Spectrum) else { return 1 };
    let [then, remark] = ["THEN", "REM"].map(|name| basic::keyword_code(name, emulator.language()));
    let (mut codes, mut count, mut is_quoted) = (line.body.iter().copied(), 1, false);
    while let Some(code) = codes.next() {
        match code {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            NUMBER_MARK => codes.by_ref().take(5).for_each(drop),
            _ if Some(code) == remark => break,
            _ => count += usize::from(code == b':' || Some(code) == then),
        }
    }
    count
}

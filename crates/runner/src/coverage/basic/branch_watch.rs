//! [`BranchWatch`]: tells which way each IF went, from the system variables that the firmware keeps.
//!
//! | | Spectrum family | ZX81 family |
//! |---|---|---|
//! | True | SUBPPC counts on to the statement after THEN | CH_ADD moves past the keyword after THEN |
//! | False | The next line starts, and NSPPC shows no jump | The next line starts |
//!
//! An IF was false too if the program ends there with no error. After an error, even one that `ON ERR`
//! traps, it went neither way.

use super::LineCounter;
use super::ifs::{If, IfFinder};
use crate::coverage::peek_word;
use basic::{Language, NO_LINE};
use emulator::{Emulator, Pause};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

const NSPPC: u16 = 23620;
const SUBPPC: u16 = 23623;
const NO_JUMP: u8 = 0x80;
const ZX81_CH_ADD: u16 = 16406;
const ZX81_PROGRAM: usize = 16509;

/// A line of a ZX81 that starts with IF.
pub struct IfLine {
    number: u16,
    body: Range<usize>,
    ifs: Vec<If>,
}

/// What may turn out to be an IF that has yet to go either way.
#[derive(Clone, Default)]
pub enum PendingIf {
    #[default]
    Nothing,
    /// Every statement of a Spectrum is followed. Those that are not IFs are left out later.
    Statement { line: u16, statement: u8 },
    /// CH_ADD may still be where this line's last run left it.
    Zx81Starting(Arc<IfLine>),
    /// With the index of the IF.
    Zx81Condition(Arc<IfLine>, usize),
}

#[derive(Clone, Default)]
pub struct BranchWatch {
    pub pending: PendingIf,
    zx81_lines: Option<Arc<BTreeMap<u16, Arc<IfLine>>>>,
}

impl BranchWatch {
    pub fn forget_program(&mut self) {
        self.zx81_lines = None;
    }

    /// Whether [`Self::look`] must be called whenever CH_ADD moves.
    pub fn follows_ch_add(&self) -> bool {
        matches!(self.pending, PendingIf::Zx81Starting(_) | PendingIf::Zx81Condition(..))
    }

    /// Follows a ZX81 along its line.
    pub fn look(&mut self, emulator: &Emulator, counter: &mut LineCounter) {
        let offset = |line: &IfLine| {
            let address = usize::from(peek_word(emulator, ZX81_CH_ADD));
            line.body.contains(&address).then(|| address - line.body.start)
        };
        match &mut self.pending {
            PendingIf::Zx81Starting(line) if offset(line).is_some_and(|at| at < line.ifs[0].consequence) => {
                self.pending = PendingIf::Zx81Condition(line.clone(), 0);
            }
            PendingIf::Zx81Condition(line, index) if offset(line) > Some(line.ifs[*index].consequence) => {
                counter.add_way(line.number, line.ifs[*index].statement, true);
                *index += 1;
                if *index == line.ifs.len() {
                    self.pending = PendingIf::Nothing;
                }
            }
            _ => {}
        }
    }

    /// Called at each pause, to count the way of the pending IF if the pause shows it.
    pub fn conclude(&mut self, emulator: &Emulator, pause: Pause, counter: &mut LineCounter) {
        if !matches!(pause, Pause::Line(_) | Pause::Statement(_) | Pause::Stopped) {
            return;
        }
        let (line, statement) = match std::mem::take(&mut self.pending) {
            PendingIf::Statement { line, statement } => (line, statement),
            PendingIf::Zx81Condition(line, index) => (line.number, line.ifs[index].statement),
            PendingIf::Nothing | PendingIf::Zx81Starting(_) => return,
        };
        let is_zx81 = emulator.language() == Language::Zx81;
        let is_true = match pause {
            Pause::Line(_) => (is_zx81 || !is_jumping(emulator)).then_some(false),
            Pause::Statement(now) => {
                let is_next = now == line && emulator.peek(SUBPPC) == statement.wrapping_add(1);
                (is_next && !is_jumping(emulator)).then_some(true)
            }
            // A ZX81 looks for BREAK, which is its report D, only between lines.
            _ => (emulator.basic().report())
                .filter(|report| report.code == '0' || is_zx81 && report.code == 'D')
                .map(|_| false),
        };
        if let Some(is_true) = is_true {
            counter.add_way(line, statement, is_true);
        }
    }

    /// Called after [`Self::conclude`], to follow the statement that is starting.
    pub fn begin(&mut self, emulator: &Emulator, pause: Pause) {
        match pause {
            Pause::Line(number) if emulator.language() == Language::Zx81 => {
                let lines = self.zx81_lines.get_or_insert_with(|| Arc::new(zx81_lines(emulator)));
                self.pending = lines.get(&number).cloned().map(PendingIf::Zx81Starting).unwrap_or_default();
            }
            // During a jump, SUBPPC is still that of the line that was left.
            Pause::Statement(line @ ..NO_LINE) if !is_jumping(emulator) => {
                self.pending = PendingIf::Statement { line, statement: emulator.peek(SUBPPC) };
            }
            _ => {}
        }
    }
}

fn is_jumping(emulator: &Emulator) -> bool {
    emulator.peek(NSPPC) & NO_JUMP == 0
}

fn zx81_lines(emulator: &Emulator) -> BTreeMap<u16, Arc<IfLine>> {
    let (finder, mut end, mut lines) = (IfFinder::new(Language::Zx81), ZX81_PROGRAM, BTreeMap::new());
    for line in emulator.basic().program().unwrap_or_default().lines {
        end += line.size();
        let (number, body, ifs) = (line.number, end - line.body.len()..end, finder.find(&line.body));
        if !ifs.is_empty() {
            lines.insert(number, Arc::new(IfLine { number, body, ifs }));
        }
    }
    lines
}

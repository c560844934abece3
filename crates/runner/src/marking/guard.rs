//! [`Guard`]: watches a submission that shares one BASIC program with the referee.
//!
//! It looks at each statement's line number, and does more only where the run passes from one to the other:
//!
//! | The submission may not | How that is seen |
//! |---|---|
//! | Change the referee's lines, or what a `keeps` rule names | They are compared on its way in and out |
//! | Print the referee's words that the script looks for | They are counted on the screen, likewise |
//! | Leave but by `RETURN` or an allowed call | The GO SUB stack tells how it left |
//! | End the program, if the referee called it | BASIC stops in its lines |
//!
//! Machine code could still fool it, so an assignment for BASIC should have `submission without USR`.

use super::Submission;
use super::submission::shown_name;
use crate::Stop;
use crate::script::Rule;
use crate::verdict::describe;
use basic::variables::{self, Value};
use basic::{NO_LINE, Program};
use emulator::{Emulator, Pause};
use std::sync::Arc;

#[derive(Clone)]
pub struct Guard {
    setting: Arc<Setting>,
    /// The line of the last statement.
    line: u16,
    /// While the submission's lines are running.
    visit: Option<Visit>,
    /// How often each verdict was on the screen when the submission last began to have a say in it.
    verdicts_before: Option<Vec<usize>>,
    /// The referee has come to the submission by `GO SUB`, and so must get it back.
    was_called: bool,
    /// Where the CPU is when the interpreter starts a line. A `POKE` to the line number comes from elsewhere.
    line_start: Option<u16>,
    has_objected: bool,
    /// For the heads of the variables that have been met, the name if it is one to keep.
    names: Vec<(Vec<u8>, Option<String>)>,
}

struct Setting {
    submission: Arc<Submission>,
    /// In order.
    own_lines: Vec<u16>,
    referee_lines: Vec<u16>,
    verdicts: Vec<String>,
    writes_memory: bool,
}

/// What there was when the submission's lines were entered.
#[derive(Clone)]
struct Visit {
    kept: Kept,
    /// The line of the referee's latest GO SUB, and how many lie under that.
    caller: Option<(u16, usize)>,
}

#[derive(Clone, Default, PartialEq)]
struct Kept {
    /// Each with its index in [`Guard::names`].
    variables: Vec<(usize, Vec<u8>)>,
    memory: Vec<(u16, u8)>,
    program: Option<Program>,
}

impl Guard {
    pub fn new(
        submission: Arc<Submission>,
        own: &Program,
        referee: Program,
        verdicts: Vec<String>,
        writes_memory: bool,
    ) -> Self {
        let [own_lines, referee_lines] = [own, &referee].map(|program| {
            let mut numbers: Vec<u16> = program.lines.iter().map(|line| line.number).collect();
            numbers.sort_unstable();
            numbers
        });
        Self {
            setting: Arc::new(Setting { submission, own_lines, referee_lines, verdicts, writes_memory }),
            line: NO_LINE,
            visit: None,
            verdicts_before: None,
            was_called: false,
            line_start: None,
            has_objected: false,
            names: Vec::new(),
        }
    }

    /// The emulator must pause at lines.
    pub fn follow(&mut self, emulator: &Emulator, pause: Pause) -> Result<(), Stop> {
        let line = match pause {
            Pause::Line(line) | Pause::Statement(line) => line,
            Pause::Stopped | Pause::Returned => NO_LINE,
            _ => return Ok(()),
        };
        self.line_start = self.line_start.or((line < NO_LINE).then(|| emulator.cpu().pc));
        match (self.visit.is_some(), self.is_own(line)) {
            (false, true) => self.enter(emulator),
            (true, false) => {
                let left = self.leave(emulator, pause, line);
                self.has_objected = left.is_err();
                left.map_err(Stop::Failed)?
            }
            _ => {}
        }
        self.line = line;
        Ok(())
    }

    /// Whether the step has failed for what the submission did, and not for what the step looks for.
    pub fn has_objected(&self) -> bool {
        self.has_objected
    }

    /// Called after each step, which may have ended in the submission's lines.
    pub fn check_after_step(&mut self, emulator: &Emulator, changes_machine: bool) -> Result<(), Stop> {
        if let Some(visit) = self.visit.take() {
            // In the middle of a statement the variables may be half moved, so they wait for the way out.
            self.visit =
                Some(if changes_machine { Visit { kept: self.kept(emulator), ..visit } } else { visit });
        }
        self.check_screen(emulator).map_err(Stop::Failed)
    }

    fn is_own(&self, line: u16) -> bool {
        self.setting.own_lines.binary_search(&line).is_ok()
    }

    fn enter(&mut self, emulator: &Emulator) {
        let calls = emulator.basic().gosubs().unwrap_or_default();
        let caller = calls.iter().position(|&(line, _)| !self.is_own(line));
        if caller == Some(0) && calls[0].0 == self.line {
            self.was_called = self.line < NO_LINE;
        }
        let caller = caller.map(|at| (calls[at].0, calls.len() - at - 1));
        self.visit = Some(Visit { kept: self.kept(emulator), caller });
        if self.verdicts_before.is_none() {
            self.verdicts_before = Some(self.verdicts_shown(emulator));
        }
    }

    /// `to` is the line that is starting, if one of the program is.
    fn leave(&mut self, emulator: &Emulator, pause: Pause, to: u16) -> Result<(), String> {
        let Some(visit) = self.visit.take() else { return Ok(()) };
        let report = emulator.basic().report().filter(|_| pause == Pause::Stopped);
        // An error fails by itself, and tells more than what came before it.
        if report.is_some_and(|report| report.is_error) {
            return Ok(());
        }
        self.check_screen(emulator)?;
        if pause == Pause::Stopped && self.was_called {
            let how =
                report.map_or("the machine was reset".into(), |report| describe(report, emulator.language()));
            return Err(format!("the submission ends the program, and does not return: {how}"));
        }
        let is_trusted = to >= NO_LINE || self.check_way_out(emulator, &visit, to)?;
        self.check_kept(emulator, &visit.kept)?;
        self.verdicts_before.take_if(|_| is_trusted);
        Ok(())
    }

    /// Returns whether what the referee prints from here on is its own doing. After a call that no rule names
    /// it is not, since that may be of the very line that says `PASS`.
    fn check_way_out(&mut self, emulator: &Emulator, visit: &Visit, to: u16) -> Result<bool, String> {
        let (from, setting) = (self.line, self.setting.clone());
        // A jump to a line that does not exist goes to the next that does.
        let at_or_after = |line: u16| setting.referee_lines.iter().copied().find(|&known| known >= line);
        let mut allowed = setting
            .submission
            .rules
            .iter()
            .filter_map(|rule| if let Rule::Calls(line) = rule { Some(*line) } else { None })
            .peekable();
        let has_rule = allowed.peek().is_some();
        let calls = emulator.basic().gosubs().unwrap_or_default();
        let returns = visit.caller.is_some_and(|(line, under)| {
            calls.len() == under && (to == line || Some(to) == at_or_after(line.saturating_add(1)))
        });
        let (is_call, runs_on) =
            (calls.first().is_some_and(|&(line, _)| line == from), Some(to) == at_or_after(from));
        if setting.writes_memory && self.line_start != Some(emulator.cpu().pc) {
            Err(format!("line {from} changes the number of the line that is running"))
        } else if returns {
            self.was_called = false;
            Ok(true)
        } else if allowed.any(|line| at_or_after(line) == Some(to)) || runs_on && !self.was_called {
            Ok(true)
        } else if is_call && !has_rule {
            Ok(false)
        } else if runs_on && !is_call {
            Err(format!("line {from} runs on into the referee, with no RETURN"))
        } else {
            Err(format!("line {from} goes to line {to} of the referee, which the assignment does not allow"))
        }
    }

    fn verdicts_shown(&self, emulator: &Emulator) -> Vec<usize> {
        let screen =
            if self.setting.verdicts.is_empty() { String::new() } else { emulator.screen().rows().concat() };
        let count = |text: &String| screen.matches(emulator.screen().as_shown(text).trim()).count();
        self.setting.verdicts.iter().map(count).collect()
    }

    fn check_screen(&self, emulator: &Emulator) -> Result<(), String> {
        let Some(before) = &self.verdicts_before else { return Ok(()) };
        let is_new =
            self.verdicts_shown(emulator).into_iter().zip(before).position(|(now, &before)| now > before);
        is_new.map_or(Ok(()), |at| {
            Err(format!(
                "the submission prints {:?}, which is the referee's to say",
                self.setting.verdicts[at]
            ))
        })
    }

    fn kept(&mut self, emulator: &Emulator) -> Kept {
        let (setting, area, language) =
            (self.setting.clone(), emulator.basic().variables_area(), emulator.language());
        let mut kept = Kept::default();
        for record in variables::records(&area, language) {
            let index = self.names.iter().position(|(head, _)| head == record.head).unwrap_or_else(|| {
                let name =
                    variables::parse(record.bytes, language).pop().map(|variable| match variable.value {
                        Value::Numbers { .. } => variable.name + "(",
                        _ => variable.name,
                    });
                let is_kept =
                    |name: &String| setting.submission.rules.contains(&Rule::KeepsVariable(name.clone()));
                self.names.push((record.head.into(), name.filter(is_kept)));
                self.names.len() - 1
            });
            if self.names[index].1.is_some() {
                kept.variables.push((index, record.bytes.into()));
            }
        }
        if setting.writes_memory {
            let ranges = setting.submission.rules.iter().filter_map(|rule| {
                if let Rule::KeepsMemory(range) = rule { Some(range.clone()) } else { None }
            });
            kept.memory = ranges.flatten().map(|address| (address, emulator.peek(address))).collect();
            kept.program = emulator.basic().program().ok();
            kept.program
                .iter_mut()
                .for_each(|program| program.lines.retain(|line| !self.is_own(line.number)));
        }
        kept
    }

    fn check_kept(&mut self, emulator: &Emulator, before: &Kept) -> Result<(), String> {
        let now = self.kept(emulator);
        if now == *before {
            return Ok(());
        }
        let mut variables = before.variables.iter().chain(&now.variables);
        let changed = variables
            .find(|variable| !(before.variables.contains(variable) && now.variables.contains(variable)));
        let what = match (changed, now.memory.iter().zip(&before.memory).find(|(now, before)| now != before))
        {
            (Some(&(index, _)), _) => shown_name(self.names[index].1.as_deref().unwrap_or_default()),
            (_, Some(((address, _), _))) => format!("address {address}"),
            _ if now.program != before.program => {
                return Err("the submission changes the referee's lines".into());
            }
            _ => return Ok(()),
        };
        Err(format!("the submission changes {what}, which is the referee's"))
    }
}

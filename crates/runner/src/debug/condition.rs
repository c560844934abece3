//! [`Condition`]: the `if` of a breakpoint, and the mistakes that would keep it from ever holding.

use super::reach;
use crate::Stop;
use crate::check::Checker;
use crate::instance::Instance;
use crate::script::{Check, Variable};
use anyhow::anyhow;
use emulator::Emulator;

#[derive(Clone)]
pub struct Condition {
    pub check: Check,
    /// It has been true or false at least once. Until then it may have a mistake in it.
    has_had_value: bool,
    /// Its variables that have been in no program.
    unseen: Vec<Variable>,
    /// Why it had no value when its breakpoint was first reached.
    trouble: Option<String>,
}

impl Condition {
    /// It is tried at once, so that a mistake shows even if its breakpoint is never reached.
    pub fn new(check: &Check, instance: &Instance) -> Result<Self, Stop> {
        let mut checker = Checker::new(check);
        if let Err(mistake @ Stop::BadInput(_)) = checker.holds(instance) {
            return Err(mistake);
        }
        let unseen = reach::variables_in(check, &instance.emulator);
        Ok(Self { check: check.clone(), has_had_value: !checker.had_no_value, unseen, trouble: None })
    }

    pub fn holds(&mut self, instance: &Instance) -> Result<bool, Stop> {
        let mut checker = Checker::new(&self.check);
        let holds = checker.holds(instance).map_err(|stop| match stop {
            Stop::BadInput(error) => anyhow!("in the condition `{}`: {error:#}", self.check.text).into(),
            Stop::Failed(message) => {
                Stop::Failed(format!("in the condition `{}`: {message}", self.check.text))
            }
            stop => stop,
        })?;
        self.has_had_value |= !checker.had_no_value;
        if !self.has_had_value && self.trouble.is_none() {
            self.trouble = checker.failure(instance)?;
        }
        Ok(holds)
    }

    pub fn note_program(&mut self, emulator: &Emulator) {
        self.unseen.retain(|variable| !reach::may_have(variable, emulator));
    }

    /// Why it cannot have held, worded to follow "as".
    pub fn mistake(&self) -> Option<String> {
        let unseen = self.unseen.first().map(|variable| format!("the program has no variable {variable}"));
        let trouble =
            self.trouble.as_ref().map(|cause| format!("its condition has never had a value: {cause}"));
        unseen.or(trouble).filter(|_| !self.has_had_value)
    }
}

//! The methods that run BASIC from outside the program: expressions, assignments and subroutines.

use super::{Emulator, Error, error};
use runner::Task;
use runner::script::{Step, Time};

/// A value of BASIC. A condition is the number 1 or 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// The machine keeps 32 bits of it.
    Number(f64),
    /// As `PRINT` would show it.
    Text(String),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Emulator {
    /// The value of any BASIC expression. The machine's own BASIC works it out, on a copy.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("spectrum48")?;
    /// zx.load_listing("10 LET w$=\"HELLO\"")?;
    /// assert_eq!(zx.evaluate("w$(2 TO 3)")?, "EL".into());
    /// assert!(zx.holds("LEN w$>4")?);
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, Error> {
        self.settled()?;
        self.step_written(&format!("print {expression}"))?;
        match self.runner.session_mut().take_value() {
            Some(basic::Value::Number(number)) => Ok(Value::Number(number)),
            Some(basic::Value::Text(text)) => Ok(Value::Text(text)),
            None => Err(Error(format!("error: `{expression}` has no single value"))),
        }
    }

    /// Whether a BASIC condition is true.
    pub fn holds(&mut self, condition: &str) -> Result<bool, Error> {
        match self.evaluate(condition)? {
            Value::Number(number) => Ok(number != 0.0),
            Value::Text(_) => Err(Error(format!("error: `{condition}` is a string, not a condition"))),
        }
    }

    /// Anything that may follow the step `expect`. The error shows the values that were found.
    pub fn expect(&mut self, check: &str) -> Result<(), Error> {
        self.step_written(&format!("expect {check}"))
    }

    /// Runs until a condition holds, which is tried before each statement. Fails at once if BASIC stops first.
    pub fn wait_until(&mut self, condition: &str) -> Result<(), Error> {
        self.step_written(&format!("wait until {condition}"))
    }

    /// Sets a variable, an element such as `D(1,3)` or a slice, wherever the program is paused.
    pub fn assign(&mut self, variable: &str, value: impl Into<Value>) -> Result<(), Error> {
        let assignment = match value.into() {
            Value::Number(number) if number.is_finite() => format!("{variable}={number:E}"),
            Value::Number(number) => return Err(Error(format!("error: BASIC has no number {number}"))),
            Value::Text(text) => {
                let is_zx81 = self.settled()?.emulator.language() == basic::Language::Zx81;
                let text = if is_zx81 { text } else { text.replace('\\', "\\\\") };
                format!("{variable}=\"{}\"", text.replace('"', "\"\""))
            }
        };
        self.step(Step::Let(assignment))
    }

    /// Runs a subroutine up to its `RETURN`, or until it waits for a key. The program is then as it was.
    pub fn gosub(&mut self, line: u16) -> Result<(), Error> {
        self.step(Step::GoSub { line: line.to_string(), within: Time::DEFAULT_TIMEOUT })?;
        self.carry_out(Task::JudgeSoFar).map_err(error)
    }

    /// Fixes the numbers that `RND` gives, even after `RANDOMIZE`, and for later loads too.
    pub fn seed(&mut self, seed: u16) -> Result<(), Error> {
        self.step(Step::Seed(seed))
    }
}

//! Running one statement from outside the program, for an expression or an assignment.
//!
//! The statement is put at the end of the variables, as a string that has no name. There it moves no address
//! that a program may `PEEK`, and the firmware keeps track of it when it makes room.

use super::saved_context::{END_OF_VARIABLES, SavedContext};
use super::{InjectionError, UPPER_ROWS};
use crate::report::{NO_ERROR, code_of};
use crate::{Activity, Emulator};
use basic::variables::Value as Stored;
use basic::{Formula, FormulaReader, Value};
use machine::{Event, StopReason};
use media::keyboard::Keys;
use media::screen::COLUMNS;
use std::time::Duration;

/// The first byte of a string whose name is no letter.
const NAMELESS_STRING: u8 = 0x40;
/// Takes the value of a numeric expression. No program is likely to have it.
const RESULT: &str = "Z9Q8Z";
const OUT_OF_MEMORY: InjectionError = InjectionError::Report('4');
const LONGEST: Duration = Duration::from_mins(1);

impl Emulator {
    /// Works the expression out on a copy, so that nothing changes here.
    pub fn evaluate(&self, formula: &Formula) -> Result<Value, InjectionError> {
        let (mut copy, language) = (self.with_whole_variables(), self.language());
        let name = if formula.is_text { copy.spare_string().ok_or(OUT_OF_MEMORY)? } else { RESULT.into() };
        let mut statement = Vec::from_iter(basic::keyword_code("LET", language));
        statement.extend(basic::encode_text(&format!("{name}="), language).unwrap_or_default());
        statement.extend(&formula.codes);
        let stack = SavedContext::take(&mut copy)?.stack;
        let mut variables = copy.run_statement(&statement, stack)?;
        variables.pop();
        // The firmware adds a new value at the end.
        if !formula.is_text {
            let bytes = variables.last_chunk().ok_or(InjectionError::NoBasic)?;
            return Ok(Value::Number(basic::number::to_f64(*bytes, language)));
        }
        match basic::variables::parse(&variables, language).into_iter().find(|variable| variable.name == name)
        {
            Some(basic::variables::Variable { value: Stored::Text(codes), .. }) => {
                Ok(Value::Text(basic::decode_text(&codes, language)))
            }
            _ => Err(InjectionError::NoBasic),
        }
    }

    /// Runs a statement such as `LET`, at a [safe point](Self::next_safe_point). An error changes nothing.
    pub fn assign(&mut self, statement: &[u8]) -> Result<(), InjectionError> {
        let mut copy = self.clone();
        let context = SavedContext::take(&mut copy)?;
        let variables = copy.run_statement(statement, context.stack)?;
        let start = copy.machine.peek_word(self.rom.profile().vars);
        let e_line = start + variables.len() as u16;
        if !context.has_room(&copy, e_line) {
            return Err(OUT_OF_MEMORY);
        }
        copy.machine.poke_all(start, &variables);
        context.restore(&mut copy, e_line, false);
        if self.has_half_typed_reply() && copy.activity() != Activity::Input {
            return Err(InjectionError::HalfTyped);
        }
        copy.note_seed();
        *self = copy;
        Ok(())
    }

    /// The `INPUT` of a string starts with a pair of quotes.
    pub(super) fn has_half_typed_reply(&self) -> bool {
        let is_empty =
            |line: Vec<u8>| line.is_empty() || basic::decode_text(&line, self.language()) == "\"\"";
        self.activity() == Activity::Input && !is_empty(self.basic().edit_line())
    }

    /// Abandons the statement that is waiting for a key, so that it starts again.
    pub(super) fn restart_statement(&mut self) {
        let position = self.rom.position_before_input(self.machine.as_ref());
        self.rom.restart_statement(self.machine.as_mut());
        (self.probes.monitor.activity, self.safe_at) = (Activity::Running, self.now());
        if let Some((row, column)) = position {
            // With no memory for this, the program's next `PRINT` gives the report.
            let _ = self.print_at(row + column / COLUMNS, column % COLUMNS);
        }
    }

    pub(super) fn print_at(&mut self, row: usize, column: usize) -> Result<(), InjectionError> {
        self.run_own(&format!("PRINT AT {},{column};", row.min(UPPER_ROWS - 1)))
    }

    pub(super) fn run_own(&mut self, statement: &str) -> Result<(), InjectionError> {
        let reader = FormulaReader::new(self.language(), None, std::iter::empty());
        self.assign(&reader.statement(statement).expect("every BASIC has the statement"))
    }

    /// A string array would cut or pad the value.
    fn spare_string(&self) -> Option<String> {
        let variables = self.basic().variables();
        let is_array = |name: &String| {
            variables
                .iter()
                .any(|known| known.name == *name && matches!(known.value, Stored::Characters { .. }))
        };
        ('A'..='Z').map(|letter| format!("{letter}$")).find(|name| !is_array(name))
    }

    /// No probe sees it. Returns the variables that it leaves, with their end mark.
    fn run_statement(&mut self, statement: &[u8], stack: u16) -> Result<Vec<u8>, InjectionError> {
        let (rom, machine) = (self.rom, self.machine.as_mut());
        let (profile, bytes) = (rom.profile(), rom.as_runnable(statement));
        let length = u16::try_from(bytes.len()).map_err(|_| OUT_OF_MEMORY)?;
        let holder = [&[NAMELESS_STRING][..], &length.to_le_bytes(), &bytes].concat();
        let start = machine.peek_word(profile.e_line) - 1;
        let end = Some(usize::from(start) + holder.len())
            .filter(|&end| end < rom.memory_limit(machine, stack).into());
        let end = end.ok_or(OUT_OF_MEMORY)? as u16;
        machine.poke_all(start, &holder);
        machine.poke(end, END_OF_VARIABLES);
        rom.clear_workspace(machine, end + 1);
        let done = rom.enter_statement(machine, end - length, stack);

        let board = machine.board_mut();
        let (keys, began, had_stop) = (board.keys, board.now, board.has_stop(done, StopReason::Breakpoint));
        if keys.contains(profile.break_keys) {
            board.keys = Keys::NONE;
        }
        board.set_stop(done, StopReason::Breakpoint, true);
        let limit = began + self.model.timing().t_states(LONGEST);
        while machine.run(limit).ok_or(InjectionError::Endless)? != Event::Reached
            || machine.cpu().pc != done
            || machine.board().now == began
        {}
        machine.board_mut().set_stop(done, StopReason::Breakpoint, had_stop);
        machine.board_mut().keys = keys;
        let number = machine.peek(profile.err_nr);
        if number != NO_ERROR {
            return Err(InjectionError::Report(code_of(number, profile.language)));
        }
        let mut variables = rom.variables_area(machine);
        let at = variables
            .windows(holder.len())
            .rposition(|found| found == holder)
            .ok_or(InjectionError::NoBasic)?;
        variables.drain(at..at + holder.len());
        Ok(variables)
    }
}

//! Warnings of expressions that meet a slip of the original ROM. `roms/README.md` lists the slips.

use super::{Warnings, Whole};
use crate::Language;
use crate::finding::Finding;
use crate::grammar::{Part, Role};
use crate::lexer::{Item, Kind};
use crate::statement::Statement;

pub(super) fn warnings(whole: &Whole) -> Warnings {
    let mut warnings = Warnings::new();
    for (file, statement) in whole.checked_statements().filter(|(_, it)| it.language != Language::Zx81) {
        let is_sinclair = statement.language != Language::Ts2068;
        let prints = statement.keyword() == "PRINT";
        let assigns =
            matches!(statement.first_part(), Some(Part::Assignment | Part::LoopVariable | Part::Definition));
        let assignment = statement.items.iter().position(|item| assigns && item.is_sign("="));
        let (mut has_colour, mut has_control) = (false, false);
        for (at, item) in statement.items.iter().enumerate() {
            let Kind::Keyword(keyword) = item.kind else { continue };
            let (before, after) = (&statement.items[..at], &statement.items[at + 1..]);
            let is_right_operand = || waiting_operator(before).is_some_and(|it| Some(it) != assignment);
            let message = match keyword.name() {
                "SCREEN$" if is_sinclair && is_right_operand() => {
                    "the ROM stacks the result of SCREEN$ twice, so what is left of the operator before it is \
                     lost: give it to a variable first"
                }
                "STR$" if is_sinclair && is_fraction(statement, after) && is_right_operand() => {
                    "in the ROM, STR$ of a number between -1 and 1 loses what is left of the operator before it: \
                     give it to a variable first"
                }
                "STR$" if prints && std::mem::take(&mut has_colour) => {
                    "in the ROM, STR$ ends the colours that this PRINT has set: give it to a variable first"
                }
                "INT" if argument(statement, after) == Some(-65536.0) => "in the ROM, INT -65536 is -1",
                // After another CHR$, it may be a colour or a position.
                "CHR$"
                    if !std::mem::replace(&mut has_control, true)
                        && is_sinclair
                        && prints
                        && argument(statement, after) == Some(9.0)
                        && !before.iter().any(|item| item.is_sign("#")) =>
                {
                    "in the ROM, CHR$ 9 does not move the print position: use TAB or AT"
                }
                _ => {
                    has_colour |= keyword.role == Role::Colour;
                    continue;
                }
            };
            warnings.push((*file, Finding::warning("rom-slip", message, item.span.clone())));
        }
    }
    warnings
}

/// The index of an operator between two operands, if the right one starts or goes on after these items.
fn waiting_operator(before: &[Item]) -> Option<usize> {
    let opens = |item: &Item| item.is_sign("(") || matches!(item.role(), Some(Role::Function { .. }));
    let at = before.iter().rposition(|item| !opens(item))?;
    let left = before[..at].last()?;
    let has_left = left.is_sign(")")
        || matches!(left.kind, Kind::Literal(_) | Kind::Name { .. })
        || matches!(left.role(), Some(Role::Constant(_)));
    let is_operator = before[at].is_sign("+-*/^=<>") || matches!(before[at].role(), Some(Role::Operator(_)));
    (has_left && is_operator).then_some(at)
}

/// The argument that these items start with, if it is a number as written, with any sign and brackets.
fn argument(statement: &Statement, items: &[Item]) -> Option<f64> {
    let is_bracketed = items.first()?.is_sign("(");
    let items = &items[usize::from(is_bracketed)..];
    let is_negative = items.first()?.is_sign("-");
    let [number, rest @ ..] = &items[usize::from(is_negative)..] else { return None };
    let is_whole_argument = !is_bracketed || rest.first()?.is_sign(")");
    let value = statement.value(number).filter(|_| is_whole_argument)?;
    Some(if is_negative { -value } else { value })
}

fn is_fraction(statement: &Statement, items: &[Item]) -> bool {
    items.first().is_some_and(|item| item.is("RND"))
        || argument(statement, items).is_some_and(|it| it != 0.0 && it.abs() < 1.0)
}

//! Warnings of variables, loops and functions that are used, but that nothing in the program creates.

use std::collections::HashSet;

use super::{Warnings, Whole};
use crate::finding::Finding;
use crate::references::{Reference, Symbol, names};
use crate::scan::Reading;
use crate::variables::{Value, Variable};

/// Each name gets one warning, at its first use. `saved` is None if any variable may have been saved.
pub(super) fn warnings(whole: &Whole, saved: Option<&Vec<Variable>>) -> Warnings {
    let (mut defined, mut loops, mut uses) = (HashSet::new(), HashSet::new(), Vec::new());
    for Variable { name, value } in saved.into_iter().flatten() {
        let name = name.to_ascii_uppercase().replace(' ', "");
        let symbol =
            Symbol::Variable(if matches!(value, Value::Numbers { .. }) { name + "()" } else { name });
        loops.extend(matches!(value, Value::Loop { .. }).then(|| symbol.clone()));
        defined.insert(symbol);
    }
    let (mut previous_line, mut read_by_machine_code) = (None, 0..0);
    for (file, statement) in &whole.statements {
        // Add-ons in machine code take the rest of the line as their own, as in `IF USR H THEN LPRINT DRAW;1,2`.
        if !previous_line.replace(statement.line).is_some_and(|line| std::ptr::eq(line, statement.line)) {
            let mut after_call = statement.line.items.iter().skip_while(|item| !item.is("USR")).skip(2);
            read_by_machine_code = after_call.next().map_or(0..0, |item| item.span.start..usize::MAX);
        }
        // A line with a mistake, or an add-on's statement, may be meant to create any name in it.
        let is_unsure = statement.line.reading != Reading::Checked || statement.is_for_add_on();
        for reference in names(statement) {
            if is_unsure || reference.is_definition && reference.statement == "FOR" {
                loops.insert(reference.symbol.clone());
            }
            if is_unsure || reference.is_definition {
                defined.insert(reference.symbol);
            } else if !read_by_machine_code.contains(&reference.span.start) {
                uses.push((*file, statement.text, reference));
            }
        }
    }
    let mut warnings = Warnings::new();
    for (file, text, Reference { symbol, span, statement, .. }) in uses {
        let written = &text[span.clone()];
        let (code, message) = match &symbol {
            Symbol::Variable(_) if saved.is_none() => continue,
            Symbol::Variable(_) if statement == "NEXT" && loops.insert(symbol.clone()) => {
                ("next-without-for", format!("there is no `FOR {written}` for this NEXT"))
            }
            _ if defined.contains(&symbol) => continue,
            Symbol::Function(_) => ("missing-function", format!("there is no `DEF FN {written}`")),
            Symbol::Variable(name) if name.ends_with("()") => {
                ("unset-variable", format!("the array `{written}` is used, but no DIM makes it"))
            }
            _ => ("unset-variable", format!("`{written}` is used, but nothing gives it a value")),
        };
        defined.insert(symbol);
        warnings.push((file, Finding::warning(code, message, span)));
    }
    warnings
}

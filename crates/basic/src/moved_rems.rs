//! Finds the machine code or data in a `REM` that renumbering would move, since a longer number takes more room.

use std::ops::Range;

use super::Language;
use super::scan::Scan;
use super::statement::Statement;
use crate::diagnostic::Diagnostic;

const RET: u8 = 0xC9;

struct Rem<'a> {
    line: u16,
    bytes: &'a [u8],
    addresses: Range<usize>,
}

/// Where a program starts, with no add-on that moves it.
fn program_start(language: Language) -> usize {
    match language {
        Language::Zx81 => 16509,
        Language::Spectrum | Language::Spectrum128 => 23755,
        Language::Ts2068 => 26710,
    }
}

fn rems<'a>(scan: &'a Scan) -> Vec<Rem<'a>> {
    let (mut end, mut rems) = (program_start(scan.language), Vec::new());
    for line in &scan.lines {
        end += line.stored.size();
        // A REM is the last item of its line, and a verbatim line has no items.
        let start = line.items.last().map_or(0, |item| item.stored.start);
        if let [first, bytes @ ..] = &line.stored.body[start..]
            && scan.language.tables().keyword(*first).is_some_and(|keyword| keyword.name() == "REM")
        {
            rems.push(Rem { line: line.number, bytes, addresses: end - bytes.len()..end });
        }
    }
    rems
}

/// Fails if the program names an address in such a `REM`. Otherwise gives any `USR` that may lead to one.
/// `scan_new` reads the renumbered listing, which most programs do not need.
pub fn check<'a>(old: &Scan, scan_new: impl FnOnce() -> Scan<'a>) -> Result<Option<Diagnostic>, Diagnostic> {
    let statements: Vec<Statement> = old.lines.iter().flat_map(|line| old.statements(line)).collect();
    let addresses: Vec<_> = statements.iter().flat_map(Statement::addresses).collect();
    let call = statements.iter().flat_map(|statement| statement.items).find(|item| item.is("USR"));
    if addresses.is_empty() && call.is_none() {
        return Ok(None);
    }
    let new = scan_new();
    let pairs = rems(old).into_iter().zip(rems(&new));
    let moved: Vec<Rem> =
        pairs.filter(|(old, new)| old.addresses != new.addresses).map(|(old, _)| old).collect();
    for (address, span) in addresses {
        let at = moved.partition_point(|rem| rem.addresses.end <= address.into());
        if let Some(Rem { line, .. }) = moved.get(at).filter(|rem| rem.addresses.contains(&address.into())) {
            let message = format!(
                "this address is in the REM of line {line}, which would move, since a number before it would \
                 change its length: renumber other lines, or to numbers as long as the old"
            );
            return Err(Diagnostic::new(message, span));
        }
    }
    let code = moved.iter().find(|rem| rem.bytes.contains(&RET));
    Ok(code.zip(call).map(|(Rem { line, .. }, call)| {
        let message = format!("the REM of line {line} has moved, and this may call machine code in it");
        Diagnostic::new(message, call.span.clone())
    }))
}

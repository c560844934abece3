//! One loop that switches on the opcode, for builds that cannot have threaded code.

use super::core::Carried;
use super::decode::{Prefix, same_as};
use super::dispatch::each_opcode;
use super::{CHECKED, Computer, DELAYED_DATA, PLAIN};

/// Evaluates `$body` with `$opcode` as a constant, in an arm for each value, if `$unrolls` is true.
macro_rules! switch {
    (($unrolls:ident $opcode:ident $body:block) $($value:expr)*) => {
        if const { $unrolls } {
            match $opcode {
                $(_ if $opcode == $value => { let $opcode: u8 = $value; $body })*
                _ => unreachable!(),
            }
        } else $body
    };
}

/// As [`crate::Cpu::step`], from `clock`. Returns the clock.
///
/// With `UNROLLS`, the commonest opcodes are decoded at compile time, which is faster, and larger.
#[inline(never)]
pub fn run_switched<C: Computer, const UNROLLS: bool>(computer: &mut C, clock: u64) -> u64 {
    let (mut carried, next) = Carried::begin(computer, clock);
    let Some(prefix) = next else { return carried.end(computer) };
    if prefix != Prefix::None || !carried.has_plain_code(computer) {
        let opcode = carried.fetch::<CHECKED>(computer);
        if const { !C::HAS_TIERS } {
            // A ZX81's runs are a few instructions long, so a second call would cost WebAssembly a sixth of its speed.
            return run_checked::<C, UNROLLS>(computer, carried, prefix, opcode).end(computer);
        }
        carried = run_checked_apart::<C, UNROLLS>(computer, carried, prefix, opcode);
    }
    loop {
        let (prefix, opcode) = if carried.has_plain_code(computer) {
            let first = carried.fetch::<PLAIN>(computer);
            if each_opcode!(switch (UNROLLS first { try_unchecked(computer, &mut carried, Prefix::None, first) }))
            {
                continue;
            }
            macro_rules! prefixed {
                ($prefix:expr) => {{
                    let second = carried.fetch::<PLAIN>(computer);
                    if each_opcode!(switch (UNROLLS second { try_unchecked(computer, &mut carried, $prefix, second) })) {
                        continue;
                    }
                    ($prefix, second)
                }};
            }
            match first {
                0xCB => prefixed!(Prefix::Cb),
                0xDD => prefixed!(Prefix::Dd),
                0xED => prefixed!(Prefix::Ed),
                0xFD => prefixed!(Prefix::Fd),
                _ => (Prefix::None, first),
            }
        } else if carried.may_continue(computer) {
            (Prefix::None, carried.fetch::<CHECKED>(computer))
        } else {
            return carried.end(computer);
        };
        carried = run_checked_apart::<C, UNROLLS>(computer, carried, prefix, opcode);
    }
}

/// Returns whether the opcode has run. A prefix never does, nor one whose prefix is needless.
#[inline(always)]
fn try_unchecked(computer: &mut impl Computer, carried: &mut Carried, prefix: Prefix, opcode: u8) -> bool {
    if same_as(prefix, opcode).0 != prefix {
        false
    } else if carried.fits::<PLAIN>(computer, prefix, opcode) {
        carried.execute::<PLAIN>(computer, prefix, opcode).is_none()
    } else {
        carried.fits::<DELAYED_DATA>(computer, prefix, opcode)
            && carried.execute::<DELAYED_DATA>(computer, prefix, opcode).is_none()
    }
}

/// Kept out of the loop of the other tiers, which then has more of the host's registers.
#[inline(never)]
fn run_checked_apart<C: Computer, const UNROLLS: bool>(
    computer: &mut C,
    carried: Carried,
    prefix: Prefix,
    opcode: u8,
) -> Carried {
    run_checked::<C, UNROLLS>(computer, carried, prefix, opcode)
}

/// Runs from an opcode that has been fetched, up to plain code or the end of the run.
#[inline(always)]
fn run_checked<C: Computer, const UNROLLS: bool>(
    computer: &mut C,
    mut carried: Carried,
    mut prefix: Prefix,
    mut opcode: u8,
) -> Carried {
    loop {
        let next = match prefix {
            Prefix::None => {
                each_opcode!(switch (UNROLLS opcode { carried.execute::<CHECKED>(computer, Prefix::None, opcode) }))
            }
            _ => carried.execute::<CHECKED>(computer, prefix, opcode),
        };
        prefix = match next {
            Some(prefix) => prefix,
            None if carried.has_plain_code(computer) || !carried.may_continue(computer) => return carried,
            None => Prefix::None,
        };
        opcode = carried.fetch::<CHECKED>(computer);
    }
}

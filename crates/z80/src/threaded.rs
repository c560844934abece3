//! Threaded code: a function for each opcode and tier, which ends by calling the next.
//!
//! The compiler makes that call a jump, and the host predicts those many jumps much better than a loop's single one.
//! Rust does not guarantee them, so [`crate::Bus::may_continue`] bounds the chain of calls. Keep every other call out
//! of the plain tiers: even a cold one gives the function a stack frame, and costs 20%.

use super::core::Carried;
use super::decode::{PREFIXES, Prefix, same_as};
use super::dispatch::each_opcode;
use super::{CHECKED, Computer, DELAYED_DATA, PLAIN, Tier};

/// The fields of [`Carried`] are passed one by one, since a struct of three would go through memory.
type Handler<C> = fn(&mut C, u64, u16, u32) -> u64;

/// As [`crate::Cpu::step`], from `clock`. Returns the clock.
#[inline(always)]
pub fn run_threaded<C: Computer>(computer: &mut C, clock: u64) -> u64 {
    match Carried::begin(computer, clock) {
        (carried, Some(Prefix::None)) if carried.has_plain_code(computer) => {
            fetch_and_jump::<C, PLAIN>(computer, carried, Prefix::None)
        }
        (carried, Some(prefix)) => fetch_and_jump::<C, CHECKED>(computer, carried, prefix),
        (carried, None) => carried.end(computer),
    }
}

#[inline(always)]
fn jump<C>(handler: Handler<C>, computer: &mut C, carried: Carried) -> u64 {
    handler(computer, carried.clock, carried.pc, carried.r_count)
}

#[inline(always)]
fn fetch_and_jump<C: Computer, const TIER: Tier>(
    computer: &mut C,
    mut carried: Carried,
    prefix: Prefix,
) -> u64 {
    let opcode = carried.fetch::<TIER>(computer);
    let handlers = if const { TIER == CHECKED || !C::HAS_TIERS } {
        const { &checked_handlers::<C>() }
    } else {
        const { &plain_handlers::<C>() }
    };
    jump(handlers[prefix as usize][usize::from(opcode)], computer, carried)
}

#[inline(never)]
fn plain<C: Computer, const PREFIX: usize, const OPCODE: u8>(
    computer: &mut C,
    clock: u64,
    pc: u16,
    r_count: u32,
) -> u64 {
    let (mut carried, prefix) = (Carried { clock, pc, r_count }, PREFIXES[PREFIX]);
    if carried.fits::<PLAIN>(computer, prefix, OPCODE) {
        if let Some(prefix) = carried.execute::<PLAIN>(computer, prefix, OPCODE) {
            return fetch_and_jump::<C, PLAIN>(computer, carried, prefix);
        }
    } else if carried.fits::<DELAYED_DATA>(computer, prefix, OPCODE) {
        std::hint::cold_path();
        carried.execute::<DELAYED_DATA>(computer, prefix, OPCODE);
    } else {
        std::hint::cold_path();
        return jump(checked::<C, PREFIX, OPCODE>, computer, carried);
    }
    if carried.has_plain_code(computer) {
        return fetch_and_jump::<C, PLAIN>(computer, carried, Prefix::None);
    }
    jump(leave_plain_code, computer, carried)
}

#[inline(never)]
fn checked<C: Computer, const PREFIX: usize, const OPCODE: u8>(
    computer: &mut C,
    clock: u64,
    pc: u16,
    r_count: u32,
) -> u64 {
    let mut carried = Carried { clock, pc, r_count };
    match carried.execute::<CHECKED>(computer, PREFIXES[PREFIX], OPCODE) {
        Some(prefix) => fetch_and_jump::<C, CHECKED>(computer, carried, prefix),
        None if carried.has_plain_code(computer) => {
            fetch_and_jump::<C, PLAIN>(computer, carried, Prefix::None)
        }
        None => go_on_checked(computer, carried),
    }
}

/// It is not marked as cold: with the layout that gives, BASIC runs 7% slower.
#[inline(never)]
fn leave_plain_code<C: Computer>(computer: &mut C, clock: u64, pc: u16, r_count: u32) -> u64 {
    go_on_checked(computer, Carried { clock, pc, r_count })
}

#[inline(always)]
fn go_on_checked<C: Computer>(computer: &mut C, carried: Carried) -> u64 {
    if !carried.may_continue(computer) {
        std::hint::cold_path();
        return carried.end(computer);
    }
    fetch_and_jump::<C, CHECKED>(computer, carried, Prefix::None)
}

/// By prefix and opcode. Opcodes that do the same share a function, which nearly halves the time to compile them.
macro_rules! handlers {
    (($function:ident $prefix:literal) $($opcode:expr)*) => {[$(
        $function::<C, { same_as(PREFIXES[$prefix], $opcode).0 as usize }, { same_as(PREFIXES[$prefix], $opcode).1 }>
    ),*]};
    ($function:ident: $($prefix:literal)*) => { [$(each_opcode!(handlers ($function $prefix))),*] };
}

const fn plain_handlers<C: Computer>() -> [[Handler<C>; 256]; 5] {
    handlers!(plain: 0 1 2 3 4)
}

const fn checked_handlers<C: Computer>() -> [[Handler<C>; 256]; 5] {
    handlers!(checked: 0 1 2 3 4)
}

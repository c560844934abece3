//! The steps `set` and `call`, and the registers that pass between them.

use super::failure::{self, Cause};
use crate::Stop;
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::{Number, Quantity, Register, Time};
use crate::verdict::Pending;
use anyhow::anyhow;
use emulator::routine::{Channel, Ending, Finished, Request, Span};
use emulator::{Emulator, Pause};
use media::time::TStates;
use std::sync::Arc;
use std::time::Duration;
use z80::{Cpu, State};

/// For a `call` with no `within`.
const LONGEST_CALL: Time = Time::Clock(Duration::from_mins(1));

/// What `set` and `call` have left, for the checks and the calls that follow.
///
/// These registers are kept apart from the CPU's, which belong to the program that is running.
#[derive(Clone, Default)]
pub struct Calls {
    registers: Option<Cpu>,
    has_own_stack: bool,
    /// What `set` has set since the machine last ran.
    changes: Vec<(Register, u16)>,
    /// The program is at a breakpoint or has been stepped, or `set` has moved its PC.
    is_debugging: bool,
    t_states: Option<u64>,
    /// See [`Finished::paging`].
    paging: Option<media::snapshot::Paging>,
    channel: Option<Channel>,
    pub(super) loaded: Arc<[Span]>,
}

impl Calls {
    /// The T-states of the last `call`, if it has returned.
    pub fn t_states(&self) -> Option<u64> {
        self.t_states
    }

    /// The registers as `expect register` and `print registers` see them.
    pub fn registers(&self, emulator: &Emulator) -> Cpu {
        self.registers.as_ref().filter(|_| !emulator.is_in_call()).unwrap_or(emulator.cpu()).clone()
    }

    /// Called as the machine is about to run, for any step. `call` is one of them.
    pub(crate) fn before_run(&mut self, emulator: &mut Emulator) {
        if self.changes.is_empty() && self.paging.is_none() || emulator.is_in_call() {
            return;
        }
        if let Some(banks) = self.paging.take() {
            emulator.restore_paging(banks);
        }
        let changes = std::mem::take(&mut self.changes);
        if self.is_debugging && !changes.is_empty() {
            changes.into_iter().for_each(|(register, value)| write(emulator.cpu_mut(), register, value));
            (self.registers, self.has_own_stack) = (None, false);
        }
    }
}

fn write(cpu: &mut Cpu, register: Register, value: u16) {
    register.write(cpu, value);
    if register.is_part_of("PC") {
        cpu.state = State::Running;
    }
}

pub(crate) fn set(context: &mut StepContext, values: &[(Register, Number)]) -> Result<(), Stop> {
    let Instance { emulator, calls, symbols, .. } = &mut *context.instance;
    for &(register, ref number) in values {
        let value = symbols.value(number, Quantity::Register(register).range())? as u16;
        if emulator.is_in_call() {
            write(emulator.cpu_mut(), register, value);
            continue;
        }
        write(calls.registers.get_or_insert_with(|| emulator.cpu().clone()), register, value);
        calls.changes.push((register, value));
        calls.has_own_stack |= register.is_part_of("SP");
        calls.is_debugging |= register.is_part_of("PC");
    }
    Ok(())
}

pub(crate) async fn call(
    context: &mut StepContext<'_>,
    address: &Number,
    within: Option<Time>,
) -> Result<(), Stop> {
    begin(context.instance, address)?;
    let within = within.unwrap_or(LONGEST_CALL);
    let start = context.emulator().now();
    let end = start + within.t_states(context.emulator().model().timing());
    while context.emulator().is_in_call() {
        if context.emulator().now() >= end {
            return abandon(context.instance, Cause::Timeout(within));
        }
        let pause = match context.advance(end).await {
            Err(Stop::UnexpectedError(error)) if context.emulator().is_in_call() => {
                return abandon(context.instance, Cause::Error(error));
            }
            pause => pause?,
        };
        if let Some(reason) = context.breakpoints.hit(context.instance, pause)? {
            return Err(Stop::Break(reason));
        }
    }
    Ok(())
}

fn begin(instance: &mut Instance, address: &Number) -> Result<(), Stop> {
    let Instance { emulator, calls, symbols, coverage, verdict, .. } = instance;
    let (mut registers, address) = (calls.registers(emulator), symbols.address(address)?);
    // A call that is at a breakpoint gives way to the new one.
    if emulator.abandon_call().is_some() {
        registers.sp = calls.registers(emulator).sp;
    }
    registers.pc = address;
    let (sp, has_own_stack) = (registers.sp, calls.has_own_stack);
    if !emulator.begin_call(Request {
        registers,
        has_own_stack,
        loaded: calls.loaded.clone(),
        channel: calls.channel,
    }) {
        return Err(match has_own_stack {
            true => anyhow!("SP is {sp}, and there is no RAM under that for the return address").into(),
            false => {
                anyhow!("there is no free RAM for a stack; choose a place with `set SP = ADDRESS`").into()
            }
        });
    }
    calls.changes.clear();
    calls.t_states = None;
    coverage.note_jump(emulator);
    verdict.stop_awaiting_response(Pending::Nothing);
    Ok(())
}

/// Called at each pause of any step, since one that follows a breakpoint may be the one to complete a call.
pub(crate) fn follow(instance: &mut Instance, pause: Pause, limit: TStates) -> Result<(), Stop> {
    if let Some(finished) = instance.emulator.take_finished_call() {
        return end(instance, &finished, None);
    }
    if !instance.emulator.is_in_call() {
        let calls = &mut instance.calls;
        calls.channel = None;
        calls.is_debugging =
            matches!(pause, Pause::Address(_) | Pause::Watchpoint { .. }) || limit != TStates::NEVER;
        if calls.is_debugging {
            (calls.registers, calls.has_own_stack) = (None, false);
        }
        return Ok(());
    }
    match pause {
        Pause::Stopped => abandon(instance, Cause::WentToBasic),
        _ if instance.emulator.is_halted_for_good() => abandon(instance, Cause::Halted),
        _ => Ok(()),
    }
}

fn abandon(instance: &mut Instance, cause: Cause) -> Result<(), Stop> {
    let cause = match cause {
        Cause::Timeout(time) if instance.emulator.activity() != emulator::Activity::Running => {
            Cause::WantsKey(time)
        }
        cause => cause,
    };
    instance.emulator.abandon_call().map_or(Ok(()), |finished| end(instance, &finished, Some(cause)))
}

fn end(instance: &mut Instance, finished: &Finished, cause: Option<Cause>) -> Result<(), Stop> {
    instance.coverage.note_jump(&instance.emulator);
    let calls = &mut instance.calls;
    calls.paging = calls.paging.or(finished.paging);
    (calls.registers, calls.channel) = (Some(finished.registers.clone()), finished.channel);
    let has_returned = finished.ending == Ending::Returned;
    let replay = (!has_returned || finished.is_suspect).then(|| finished.replay());
    match replay.filter(|replay| !has_returned || replay.is_certain) {
        Some(replay) => {
            // What a routine does to the ROM after it has gone astray is no reason to try another.
            instance.emulator.take_rom_finding_if(|_| replay.fault.is_some());
            Err(failure::explain(instance, finished, cause, &replay))
        }
        None => {
            calls.t_states = Some(finished.t_states.0);
            Ok(())
        }
    }
}

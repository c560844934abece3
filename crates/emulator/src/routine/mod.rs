//! Calling a machine-code routine from outside the program.
//!
//! The routine borrows the CPU. It runs at full speed until it meets one of the [`Call`]'s stops, and the
//! program that was interrupted then has the CPU back, as it left it. Memory keeps what the routine wrote.

mod console;
mod memory;
mod replay;

pub use console::Channel;
pub use memory::Span;
pub use replay::{Fault, Instruction, Replay};

use crate::paging::{self, BANKM, TOP_BANK};
use crate::probe::{Flow, Probe};
use crate::{Activity, Emulator, Pause, report, zx81};
use machine::{Event, Machine, StopReason};
use media::model::Family;
use media::snapshot::Paging;
use media::snapshot::{Hardware, Zx81State};
use media::time::TStates;
use std::sync::Arc;
use z80::{Cpu, Previous, State};

/// Where in its frame a Spectrum starts a routine: past the interrupt, and long before contention begins.
const START_IN_FRAME: u64 = 64;
/// Copies of the return address above the first, so that a routine that pops too much still comes back.
const SPARE_RETURNS: u16 = 2;
/// RAM has a stop at this interval, to notice a routine that runs through empty memory.
const SAMPLE_INTERVAL: usize = 64;
const SHORTEST_EMPTY: u16 = 16;
const ZX81_IS_DISPLAYING: u8 = 0x80;

#[derive(Clone)]
pub struct Request {
    /// The routine's registers, with its address in PC.
    pub registers: Cpu,
    /// The return address is to go under the SP of `registers`, and not on a stack that is chosen for it.
    pub has_own_stack: bool,
    /// What [`Emulator::load_code`] has filled.
    pub loaded: Arc<[Span]>,
    /// From the last call, if the machine has not run since.
    pub channel: Option<Channel>,
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Returned,
    /// It returned with this many bytes more on the stack than it was given, or fewer.
    Unbalanced(i16),
    /// It raised the BASIC report with this code.
    Report(char),
    Reset,
    /// By [`Emulator::abandon_call`].
    Abandoned,
}

/// A call that has ended.
#[derive(Clone)]
pub struct Finished {
    pub ending: Ending,
    pub registers: Cpu,
    pub t_states: TStates,
    /// It may have run through empty memory. [`Self::replay`] can tell.
    pub is_suspect: bool,
    /// If the routine has changed a 128K's paging: what [`Emulator::restore_paging`] must be given before the
    /// program goes on.
    pub paging: Option<Paging>,
    /// Where it was printing, if the editor now has its own channel back.
    pub channel: Option<Channel>,
    start: Arc<Start>,
}

impl Finished {
    pub fn address(&self) -> u16 {
        self.start.entry.pc
    }
}

struct Start {
    /// The machine as the call found it.
    before: Emulator,
    request: Request,
    /// The CPU, the time and the paging at the routine's first instruction.
    entry: Cpu,
    time: TStates,
    paging: Paging,
    /// The routine returns here, and an error to the next address. They are system variables, so no code.
    return_address: u16,
    /// What ERR_SP holds during the call, unless BASIC is gone.
    error_stack: Option<u16>,
}

/// The probe that waits for the routine's end.
#[derive(Clone)]
pub struct Call {
    start: Arc<Start>,
    is_suspect: bool,
    ending: Option<Ending>,
    finished: Option<Finished>,
}

impl Start {
    fn set_stops(&self, machine: &mut dyn Machine, on: bool) {
        let last = if self.before.model.family() == Family::Zx81 { 0x7FFF } else { u16::MAX };
        let (samples, board) = ((0x4000..=last).step_by(SAMPLE_INTERVAL), machine.board_mut());
        for address in samples.chain([0, self.return_address, self.return_address + 1]) {
            board.set_stop(address, StopReason::Call, on);
        }
    }

    fn is_loaded(&self, address: u16) -> bool {
        self.request.loaded.iter().any(|span| span.contains(&address.into()))
    }

    fn ending_at(&self, machine: &dyn Machine) -> Option<Ending> {
        let (cpu, profile) = (machine.cpu(), self.before.rom.profile());
        if cpu.pc == self.return_address {
            let left = self.entry.sp.wrapping_add(2).wrapping_sub(cpu.sp).cast_signed();
            // A routine may take its arguments off a stack that was made for it.
            let is_balanced = left == 0 || left < 0 && self.request.has_own_stack;
            Some(if is_balanced { Ending::Returned } else { Ending::Unbalanced(left) })
        } else if cpu.pc == self.return_address + 1 {
            Some(Ending::Report(report::code_of(machine.peek(profile.err_nr), profile.language)))
        } else {
            (cpu.pc == 0).then_some(Ending::Reset)
        }
        .filter(|_| cpu.state == State::Running)
    }
}

impl Probe for Call {
    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        let pc = machine.cpu().pc;
        if event != Event::Reached || !machine.board().has_stop(pc, StopReason::Call) {
            return Flow::Pass;
        }
        self.ending = self.start.ending_at(machine);
        if self.ending.is_some() {
            return Flow::Pause(Pause::Returned);
        }
        machine.board_mut().set_stop(pc, StopReason::Call, false);
        self.is_suspect |= (0..SHORTEST_EMPTY).all(|offset| machine.peek(pc.wrapping_add(offset)) == 0);
        Flow::Pass
    }
}

impl Emulator {
    /// Gives the CPU to a routine, with interrupts off. [`Self::run`] then runs it, and pauses with
    /// [`Pause::Returned`]. Returns false, with nothing changed, if there is no RAM for its stack.
    pub fn begin_call(&mut self, request: Request) -> bool {
        let (profile, mut entry) = (self.rom.profile(), request.registers.clone());
        let return_address = profile.ppc;
        let error_stack = self.stack_for_call(&request).map(|top| top.wrapping_sub(2));
        let returns = if request.has_own_stack { 1 } else { 1 + SPARE_RETURNS };
        let top = if request.has_own_stack { Some(entry.sp) } else { error_stack };
        let Some(top) =
            top.filter(|top| self.is_ram(top.wrapping_sub(1)) && self.is_ram(top.wrapping_sub(2)))
        else {
            return false;
        };
        let error_stack = error_stack.filter(|_| self.has_basic(&request.loaded));
        self.probes.call = None;
        let before = self.clone();

        if self.machine.rom_page().is_128_basic() {
            let is_editors_bank =
                self.machine.top_bank() == TOP_BANK && self.cpu().pc < profile.system_variables.start;
            let paging = paging::with_48_basic(self.machine.paging());
            self.page(Paging { banks: paging.banks & !if is_editors_bank { TOP_BANK } else { 0 }, ..paging });
        }
        if error_stack.is_some() && self.is_editing() {
            self.open_upper_screen(request.channel);
        }
        let machine = self.machine.as_mut();
        if let Some(address) = error_stack {
            machine.poke_word(address, return_address + 1);
            machine.poke_word(profile.err_sp, address);
        }
        entry.sp = top.wrapping_sub(2 * returns);
        (0..returns).for_each(|index| machine.poke_word(entry.sp.wrapping_add(2 * index), return_address));
        (entry.iff1, entry.iff2, entry.state, entry.previous) =
            (false, false, State::Running, Previous::Other);
        *machine.cpu_mut() = entry.clone();
        machine.switch_nmi(false);
        let board = machine.board_mut();
        board.passing_stop = false;
        if self.model.family() == Family::Spectrum {
            let frame = self.model.timing().frame().0;
            board.now =
                TStates(board.now.0.saturating_sub(START_IN_FRAME).div_ceil(frame) * frame + START_IN_FRAME);
        }
        self.probes.monitor.activity = Activity::Running;

        let (time, paging) = (board.now, machine.paging());
        let start = Arc::new(Start { before, request, entry, time, paging, return_address, error_stack });
        start.set_stops(machine, true);
        self.probes.call = Some(Box::new(Call { start, is_suspect: false, ending: None, finished: None }));
        true
    }

    /// Whether a routine has the CPU.
    pub fn is_in_call(&self) -> bool {
        self.probes.call.as_ref().is_some_and(|call| call.finished.is_none())
    }

    /// Whether the CPU is halted, and no interrupt can end that.
    pub fn is_halted_for_good(&self) -> bool {
        self.cpu().state == State::Halted && !self.cpu().iff1 && !self.machine.nmi_is_on()
    }

    /// The call that has ended, once. That includes one whose last instruction has only just run.
    pub fn take_finished_call(&mut self) -> Option<Finished> {
        let call = self.probes.call.as_mut()?;
        if call.finished.is_none() {
            call.ending = call.start.ending_at(self.machine.as_ref());
            self.note_return();
        }
        self.probes.call.take_if(|call| call.finished.is_some())?.finished
    }

    /// Takes the CPU from the routine that has it, if one does.
    pub fn abandon_call(&mut self) -> Option<Finished> {
        self.probes.call.as_mut()?.ending = Some(Ending::Abandoned);
        self.note_return();
        self.take_finished_call()
    }

    /// For a debugger.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        self.machine.cpu_mut()
    }

    /// Gives the program its ROM back, and its top bank if its stack or its code is there.
    pub fn restore_paging(&mut self, before: Paging) {
        let banks = before.banks;
        let needs_bank =
            self.cpu().sp.wrapping_sub(1).max(self.cpu().pc) >= 0xC000 || banks & TOP_BANK == TOP_BANK;
        let needed = Paging::SECOND_ROM | if needs_bank { TOP_BANK } else { 0 };
        self.page(Paging { banks: self.machine.paging().banks & !needed | banks & needed, ..before });
    }

    fn page(&mut self, wanted: Paging) {
        if self.probes.rom_use.is_none() && self.machine.peek(BANKM) == self.machine.paging().banks {
            paging::set_with_copies(self.machine.as_mut(), wanted);
        } else {
            paging::set(self.machine.as_mut(), wanted);
        }
    }

    /// Called at each pause. If the routine has ended, gives the CPU back to the program.
    pub(crate) fn note_return(&mut self) {
        let Some(call) = &self.probes.call else { return };
        let was_editing = call.start.error_stack.is_some() && call.start.before.is_editing();
        let channel = self.channel().filter(|_| was_editing);
        let Some(call) = &mut self.probes.call else { return };
        let Some(ending) = call.ending.take().filter(|_| call.finished.is_none()) else { return };
        let (start, machine) = (call.start.clone(), self.machine.as_mut());
        let (registers, before) = (machine.cpu().clone(), start.before.machine.paging());
        let has_other_banks =
            |one: Paging, other: Paging| (one.banks, one.special) != (other.banks, other.special);
        let keeps_paging = ending == Ending::Returned && has_other_banks(machine.paging(), start.paging);
        call.finished = Some(Finished {
            ending,
            registers: registers.clone(),
            t_states: machine.board().now - start.time,
            is_suspect: call.is_suspect,
            paging: keeps_paging.then_some(before),
            channel,
            start: start.clone(),
        });
        start.set_stops(machine, false);
        *machine.cpu_mut() = start.before.cpu().clone();
        // A routine that has put in its own interrupt handler or font means it to stay.
        if ending == Ending::Returned && (registers.i, registers.im) != (start.entry.i, start.entry.im) {
            (machine.cpu_mut().i, machine.cpu_mut().im) = (registers.i, registers.im);
        }
        machine.board_mut().passing_stop = start.before.machine.board().passing_stop;
        self.probes.monitor.activity = start.before.activity();
        if !keeps_paging && has_other_banks(self.machine.paging(), before) {
            self.page(before);
        }
        self.restore_basic_stack(&start, ending);
        if let Some(editors) = channel.and(start.before.channel()) {
            self.set_channel(editors);
        }
        if self.model.family() == Family::Zx81 {
            self.restore_display(&start.before);
        }
        self.count_as_output(&start.before);
    }

    /// The CPU makes a ZX81's picture, in step with the ULA's counters. So they go back to where it left them.
    fn restore_display(&mut self, before: &Emulator) {
        let (Hardware::Zx81(now), Hardware::Zx81(then)) = (self.machine.save(), before.machine.save()) else {
            return;
        };
        let times = [then.next_hsync, then.nmi_falls, then.wait_falls];
        let [next_hsync, nmi_falls, wait_falls] =
            times.map(|time| (time + (self.now() - before.now())).min(TStates::NEVER));
        let state =
            Zx81State { memory: now.memory, beam: now.beam, next_hsync, nmi_falls, wait_falls, ..then };
        self.machine.restore(&Hardware::Zx81(state));
        if before.cpu().iy() == self.rom.profile().err_nr {
            let mode = self.peek(zx81::CDFLAG) & !ZX81_IS_DISPLAYING
                | before.peek(zx81::CDFLAG) & ZX81_IS_DISPLAYING;
            self.poke(zx81::CDFLAG, &[mode]);
        }
    }
}

//! [`SavedContext`]: where the program was, to be put back after BASIC has run something else.
//!
//! The variables, the screen and the rest of memory stay as that left them. If the variables have grown or
//! shrunk, the edit line and the workspace above them move, and so does whatever points into those.

use super::InjectionError;
use crate::paging::{self, TOP_BANK};
use crate::rom_profile::RomProfile;
use crate::{Activity, Emulator, basic_memory};
use basic::variables;
use machine::{Machine, RomPage};
use media::snapshot::Paging;
use z80::Cpu;

pub const END_OF_VARIABLES: u8 = 0x80;
/// A stack pointer that is further below ERR_SP belongs to machine code that has a stack of its own.
const DEEPEST_STACK: u16 = 400;
/// How much of BASIC's stack such machine code may need when it returns.
const KEPT_STACK: u16 = 256;
/// The most that an error handler of the editor or of `INPUT` lies below BASIC's own.
const HANDLER_REACH: u16 = 32;
/// Bit 4 of FLAGS.
pub const IN_128_MODE: u8 = 0x10;
/// Bit 1 of FLAGX: the variable that is being assigned does not exist yet.
const NEW_VARIABLE: u8 = 0x02;

#[derive(Clone)]
pub struct SavedContext {
    cpu: Cpu,
    paging: Paging,
    nmi_was_on: bool,
    was_in_firmware: bool,
    pub activity: Activity,
    /// Bytes at fixed addresses, each with the bits that count.
    fixed: Vec<(u16, u8, u8)>,
    /// From the edit line to the end of the calculator stack.
    workspace: Vec<u8>,
    e_line: u16,
    /// For a statement that is waiting for a key, and so may hold the address of a variable.
    variables: Option<(u16, Vec<(u8, usize)>)>,
    /// The top of the stack that is free for use.
    pub stack: u16,
}

impl SavedContext {
    /// Also pages in what BASIC sees, and turns the interrupts off.
    pub fn take(emulator: &mut Emulator) -> Result<Self, InjectionError> {
        let (profile, activity) = (emulator.rom.profile(), emulator.activity());
        let was_in_firmware = !emulator.is_in_machine_code();
        let machine = emulator.machine.as_mut();
        let (cpu, paging, nmi_was_on) = (machine.cpu().clone(), machine.paging(), machine.nmi_is_on());
        let [vars, e_line, stkend, err_sp] = [profile.vars, profile.e_line, profile.stkend, profile.err_sp]
            .map(|address| machine.peek_word(address));
        let is_whole = profile.system_variables.end <= vars.min(err_sp)
            && vars < e_line
            && e_line <= stkend
            && basic_memory::peek(machine, e_line - 1) == END_OF_VARIABLES
            && matches!(machine.rom_page(), RomPage::Basic | RomPage::Editor | RomPage::Plus3);
        if !is_whole {
            return Err(InjectionError::NoBasic);
        }
        let banks = paging.banks & !if basic_memory::is_hidden(machine) { TOP_BANK } else { 0 };
        paging::set(machine, paging::with_48_basic(Paging { banks, ..paging }));
        machine.switch_nmi(false);

        let is_on_basics_stack = err_sp.wrapping_sub(cpu.sp) < DEEPEST_STACK;
        let stack = if is_on_basics_stack { cpu.sp } else { err_sp };
        let covered = (stack - KEPT_STACK..stack)
            .filter(|&address| !is_on_basics_stack && !(vars..stkend).contains(&address));
        let bits = emulator
            .rom
            .context()
            .iter()
            .flat_map(|(range, bits)| range.clone().map(|address| (address, *bits)));
        let kept = paging_variables(profile, machine).map(|address| (address, 0xFF));
        let fixed = bits.chain(kept).chain(covered.map(|address| (address, 0xFF)));
        let layout =
            || variables::layout(&machine.peek_range(vars, e_line), profile.language).unwrap_or_default();
        Ok(Self {
            fixed: fixed.map(|(address, bits)| (address, machine.peek(address), bits)).collect(),
            workspace: machine.peek_range(e_line, stkend),
            variables: matches!(activity, Activity::Input | Activity::Prompt).then(|| (vars, layout())),
            cpu,
            paging,
            nmi_was_on,
            was_in_firmware,
            activity,
            e_line,
            stack,
        })
    }

    /// `e_line` is where the variables now end.
    pub fn has_room(&self, emulator: &Emulator, e_line: u16) -> bool {
        usize::from(e_line) + self.workspace.len()
            < emulator.rom.memory_limit(emulator.machine.as_ref(), self.stack).into()
    }

    /// A statement that was waiting for a key starts again if it cannot go on, or if `is_disturbed`.
    pub fn restore(&self, emulator: &mut Emulator, e_line: u16, is_disturbed: bool) {
        let (rom, machine) = (emulator.rom, emulator.machine.as_mut());
        let profile = rom.profile();
        for &(address, byte, bits) in &self.fixed {
            machine.poke(address, machine.peek(address) & !bits | byte & bits);
        }
        machine.poke_all(e_line, &self.workspace);
        let (growth, old) =
            (e_line.wrapping_sub(self.e_line), self.e_line..=self.e_line + self.workspace.len() as u16);
        let moved = |word: u16| if old.contains(&word) { word.wrapping_add(growth) } else { word };
        let mut cpu = self.cpu.clone();
        let mut pointers = rom.pointers().to_vec();
        if self.was_in_firmware && growth != 0 {
            cpu.set_bc(moved(cpu.bc()));
            cpu.set_de(moved(cpu.de()));
            cpu.set_hl(moved(cpu.hl()));
            let top = machine.peek_word(profile.err_sp).saturating_add(HANDLER_REACH);
            pointers.extend((cpu.sp..top).step_by(2).filter(|_| self.stack == cpu.sp));
        }
        pointers
            .into_iter()
            .for_each(|address| machine.poke_word(address, moved(machine.peek_word(address))));
        let must_restart = self.variables.as_ref().is_some_and(|(start, before)| {
            let vars = machine.peek_word(profile.vars);
            let now =
                variables::layout(&machine.peek_range(vars, e_line), profile.language).unwrap_or_default();
            let may_add = machine.peek(profile.flagx) & NEW_VARIABLE == 0 && self.activity == Activity::Input;
            is_disturbed || vars != *start || !(now == *before || may_add && now.starts_with(before))
        });
        *machine.cpu_mut() = cpu;
        paging::set(machine, self.paging);
        machine.switch_nmi(self.nmi_was_on);
        emulator.probes.monitor.activity = self.activity;
        emulator.safe_at = emulator.now();
        if must_restart {
            emulator.restart_statement();
        }
    }
}

/// Whether an original's 128 BASIC or +3 BASIC is in charge.
pub fn is_in_128_basic(machine: &mut dyn Machine) -> bool {
    const FLAGS: u16 = 23611;
    let before = machine.paging();
    paging::set(machine, Paging::default());
    let has_editor = machine.rom_page() == RomPage::Editor;
    paging::set(machine, before);
    has_editor && machine.peek(FLAGS) & IN_128_MODE != 0
}

/// What that BASIC keeps in the printer buffer about its calls between ROMs.
fn paging_variables(profile: &RomProfile, machine: &mut dyn Machine) -> impl Iterator<Item = u16> + use<> {
    let basic = profile.paged_basic.as_ref().filter(|_| is_in_128_basic(machine));
    basic.map_or(&[][..], |basic| basic.variables).iter().cloned().flatten()
}

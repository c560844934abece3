//! What the CPU needs from a machine, and the cycles that instructions are made of.

use super::Core;

/// A machine as the Z80 sees it. Each cycle advances the machine's clock.
pub trait Bus {
    /// An opcode fetch of 4 T. `refresh` is on the address bus during its second half.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A fetch whose result the CPU ignores, with the HALT pin active.
    fn fetch_halted(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    /// A memory read of 3 T.
    fn read(&mut self, address: u16) -> u8;

    /// A memory read of 3 T that takes part of the instruction itself.
    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    /// A memory write of 3 T.
    fn write(&mut self, address: u16, value: u8);

    /// A port read of 4 T.
    fn input(&mut self, port: u16) -> u8;

    /// A port write of 4 T.
    fn output(&mut self, port: u16, value: u8);

    /// Internal work that leaves `address` on the bus.
    fn idle(&mut self, address: u16, t_states: u8);

    /// As [`Self::idle`], where the address is that of an operand or of a refresh.
    #[inline(always)]
    fn idle_on_code(&mut self, address: u16, t_states: u8) {
        self.idle(address, t_states);
    }

    /// The 7 T that begin the response to INT. Returns the byte on the data bus.
    fn acknowledge(&mut self, refresh: u16) -> u8;

    /// Any jump, call, return or interrupt but a relative jump. It takes no time, and is for observers.
    #[inline(always)]
    fn jumps_to(&mut self, _address: u16, _from: u16) {}

    /// Whether a run may go on to the instruction at `pc`. For [`super::Cpu::run_threaded`] it must say no
    /// every few thousand instructions. That bounds the stack, since Rust does not guarantee tail calls.
    fn may_continue(&self, pc: u16) -> bool;

    /// The CPU has left [`super::State::Running`], enabled interrupts or changed I, so the next
    /// [`Bus::may_continue`] must say no.
    fn end_run(&mut self);

    /// The byte at `address`, if the bus lets loops there be skipped. It takes no time.
    #[inline(always)]
    fn peek_loop(&self, _address: u16) -> Option<u8> {
        None
    }

    /// Lets up to `most` rounds of a loop pass, and returns how many. The loop is the `length` bytes at `start`, uses
    /// no other memory, and takes `t_states` if nothing delays it. One more whole round must fit in the run.
    #[inline(always)]
    fn skip_rounds(&mut self, _start: u16, _length: u16, _t_states: u8, _most: u16) -> u16 {
        0
    }

    /// Does up to `most` rounds of the `LDIR` or `LDDR` at `start`, and returns how many. One more must fit in the run.
    #[inline(always)]
    fn copy_rounds(&mut self, _start: u16, _from: u16, _to: u16, _step: i16, _most: u16) -> u16 {
        0
    }
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let opcode = bus.fetch(self.pc, self.refresh());
        self.pc = self.pc.wrapping_add(1);
        opcode
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, bus: &mut impl Bus) -> u8 {
        let value = bus.read_operand(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    pub(super) fn operand_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.operand(bus), self.operand(bus)])
    }

    /// Internal work just after an operand was read.
    #[inline(always)]
    pub(super) fn idle_on_operand(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle_on_code(self.pc.wrapping_sub(1), t_states);
    }

    /// Internal work just after an opcode fetch, with its refresh address still on the bus.
    #[inline(always)]
    pub(super) fn idle_on_refresh(&self, bus: &mut impl Bus, t_states: u8) {
        bus.idle_on_code(self.last_refresh(), t_states);
    }

    /// `LD rr,(nn)`
    #[inline(always)]
    pub(super) fn load_word(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.operand_word(bus);
        self.memptr = address.wrapping_add(1);
        u16::from_le_bytes([bus.read(address), bus.read(self.memptr)])
    }

    /// `LD (nn),rr`
    #[inline(always)]
    pub(super) fn store_word(&mut self, bus: &mut impl Bus, value: u16) {
        let address = self.operand_word(bus);
        self.memptr = address.wrapping_add(1);
        bus.write(address, value as u8);
        bus.write(self.memptr, (value >> 8) as u8);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bus: &mut impl Bus, value: u16) {
        let sp = self.sp.wrapping_sub(2);
        self.sp = sp;
        bus.write(sp.wrapping_add(1), (value >> 8) as u8);
        bus.write(sp, value as u8);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, bus: &mut impl Bus) -> u16 {
        let value = u16::from_le_bytes([bus.read(self.sp), bus.read(self.sp.wrapping_add(1))]);
        self.sp = self.sp.wrapping_add(2);
        value
    }

    /// Leaves MEMPTR alone.
    #[inline(always)]
    pub(super) fn go_to(&mut self, bus: &mut impl Bus, address: u16) {
        bus.jumps_to(address, self.pc);
        self.pc = address;
    }

    #[inline(always)]
    pub(super) fn jump(&mut self, bus: &mut impl Bus, address: u16) {
        self.go_to(bus, address);
        self.memptr = address;
    }

    #[inline(always)]
    pub(super) fn call(&mut self, bus: &mut impl Bus, address: u16) {
        self.push(bus, self.pc);
        self.jump(bus, address);
    }

    #[inline(always)]
    pub(super) fn ret(&mut self, bus: &mut impl Bus) {
        let address = self.pop(bus);
        self.jump(bus, address);
    }
}

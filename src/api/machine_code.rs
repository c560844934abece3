//! The methods for machine code: loading it, its symbols, its registers and calling it.

use super::{Emulator, Error};
use runner::script::{Number, Register, Step};
use std::path::Path;

fn number(value: u16) -> Number {
    i64::from(value).into()
}

fn named(register: &str) -> Result<Register, Error> {
    Register::named(register)
        .ok_or_else(|| Error(format!("error: the Z80 has no register or flag `{register}`")))
}

impl Emulator {
    /// Puts a file of raw code into the machine as it is, with no restart.
    pub fn load_code(&mut self, path: impl AsRef<Path>, address: u16) -> Result<(), Error> {
        self.step(Step::LoadCode { path: path.as_ref().into(), address: number(address) })
    }

    /// Reads a symbol file of pasmo, sjasmplus, z88dk, SDCC or Boriel's compiler.
    pub fn load_symbols(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.step(Step::Symbols(path.as_ref().into()))
    }

    /// The address that a symbol names.
    pub fn symbol(&self, name: &str) -> Result<u16, Error> {
        let symbol = Number { symbol: Some(name.into()), offset: 0 };
        self.runner.session().symbols().address(&symbol).map_err(super::error)
    }

    /// Writes memory, as the CPU would.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) -> Result<(), Error> {
        self.step(Step::Poke {
            address: number(address),
            bytes: bytes.iter().map(|&byte| number(byte.into())).collect(),
        })
    }

    /// Two bytes of memory, the low one first.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Sets a register such as `A`, `HL` or `BC'`, or a flag such as `CF` or `ZF`, for the next [`Self::call`].
    pub fn set_register(&mut self, register: &str, value: u16) -> Result<(), Error> {
        self.step(Step::Set(vec![(named(register)?, number(value))]))
    }

    /// A register or a flag, as the last [`Self::call`] left it, or else as it is now.
    pub fn register(&mut self, register: &str) -> Result<u16, Error> {
        let (register, instance) = (named(register)?, self.settled()?);
        Ok(register.read(&instance.calls.registers(&instance.emulator)))
    }

    /// Runs a routine up to its `RET` with interrupts off, and returns the T-states that it took.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("spectrum48")?;
    /// zx.poke(32768, &[0x29, 0xC9])?; // ADD HL,HL; RET
    /// zx.set_register("HL", 300)?;
    /// assert_eq!(zx.call(32768)?, 21);
    /// assert_eq!(zx.register("HL")?, 600);
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn call(&mut self, address: u16) -> Result<u64, Error> {
        self.step(Step::Call { address: number(address), within: None })?;
        let t_states = self.runner.session().instance().and_then(|instance| instance.calls.t_states());
        t_states.ok_or_else(|| Error("error: the routine did not return".into()))
    }
}

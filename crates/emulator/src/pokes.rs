//! Reading and writing one byte for a player's POKE, which may name a bank that is not paged in.

use crate::Emulator;
use media::model::Model;
use media::snapshot::{BANK, Hardware};

const TOP: u16 = 0xC000;
const BANK_BITS: u8 = 7;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PokeError {
    #[error("address {0} is in the ROM")]
    Rom(u16),
    #[error("this {1} has no RAM at address {0}")]
    NoRam(u16, Model),
    #[error("the {1} has no bank {0}: the POKE is for a 128K")]
    NoBank(u8, Model),
    #[error("bank {0} cannot be reached while the program has memory paged as it is")]
    Unreachable(u8),
}

impl Emulator {
    /// The bank, if it matters. From 4000h to BFFFh the banks are fixed, and files often give 0 for none.
    fn paged_bank(&self, bank: Option<u8>, address: u16) -> Result<Option<u8>, PokeError> {
        match bank.filter(|_| !(0x4000..TOP).contains(&address)) {
            Some(bank) if self.model.spec().has_ram_banks => Ok(Some(bank & BANK_BITS)),
            None | Some(0) => Ok(None),
            Some(bank) => Err(PokeError::NoBank(bank, self.model)),
        }
    }

    pub fn peek_in_bank(&self, bank: Option<u8>, address: u16) -> Result<u8, PokeError> {
        Ok(match self.paged_bank(bank, address)?.map(|bank| (bank, self.machine.save())) {
            Some((bank, Hardware::Spectrum(state))) => state.bank(bank.into())[usize::from(address) % BANK],
            _ => self.peek(address),
        })
    }

    /// Returns the byte that was there.
    pub fn poke_in_bank(&mut self, bank: Option<u8>, address: u16, value: u8) -> Result<u8, PokeError> {
        let Some(bank) = self.paged_bank(bank, address)? else { return self.poke_ram(address, value) };
        let (old, paging) = (self.peek_in_bank(Some(bank), address)?, self.machine.banks());
        self.machine.set_banks(paging & !BANK_BITS | bank);
        let replaced = self.machine.peek(address | TOP);
        self.machine.poke(address | TOP, value);
        // A +2A that has RAM in place of its ROM ignores the choice of bank.
        let has_reached = self.peek_in_bank(Some(bank), address) == Ok(value);
        if !has_reached || old == value {
            self.machine.poke(address | TOP, replaced);
        }
        self.machine.set_banks(paging);
        if has_reached { Ok(old) } else { Err(PokeError::Unreachable(bank)) }
    }

    fn poke_ram(&mut self, address: u16, value: u8) -> Result<u8, PokeError> {
        let old = self.peek(address);
        self.poke(address, &[!old]);
        if self.peek(address) == old {
            let is_rom = self.machine.decode(address) < 0x4000;
            return Err(if is_rom { PokeError::Rom(address) } else { PokeError::NoRam(address, self.model) });
        }
        self.poke(address, &[value]);
        Ok(old)
    }
}

//! Enabling sound, collecting each frame's audio samples, and listening for tones.

use super::Emulator;
use machine::sound::Tone;

impl Emulator {
    /// Sound is off by default, for speed.
    pub fn set_sound(&mut self, on: bool) {
        let board = self.machine.board_mut();
        board.sound.set_enabled(board.now, on);
    }

    /// The sound of the last frame that was run: mono, at [`machine::sound::SAMPLE_RATE`].
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// Forgets the tones so far, and notes those from now on.
    pub fn listen(&mut self) {
        let board = self.machine.board_mut();
        board.sound.listen(board.now);
    }

    /// What has sounded since [`Self::listen`], without the editor's key click. None if that was not called.
    pub fn tones(&self) -> Option<Vec<Tone>> {
        self.machine.board().sound.tones(self.now())
    }

    pub(super) fn collect_samples(&mut self) {
        self.samples.clear();
        let board = self.machine.board_mut();
        board.sound.take_samples(board.now, &mut self.samples);
    }
}

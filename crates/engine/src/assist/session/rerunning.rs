//! Running again through time that has been run before, when the logged inputs take the assistant's place.

use super::Session;
use tsplay_machine::Input;
use tsplay_media::time::Tstates;

impl Session {
    /// The inputs that have come since `earlier`, if `log`, which ends now, still has them all.
    pub fn inputs_since<'a>(&self, earlier: &Session, log: &'a [(Tstates, Input)]) -> Option<&'a [(Tstates, Input)]> {
        let count = self.inputs_applied.checked_sub(earlier.inputs_applied)?;
        log.get(log.len().checked_sub(count as usize)?..)
    }

    /// Drops what has been logged, printed and saved, which was collected the first time.
    pub fn discard_output(&mut self) {
        self.log.clear();
        self.machine.emitted().discard();
    }

    /// Forgets the keys that the assistant holds or has yet to type. The machine learns of it at the next frame.
    pub fn forget_keys(&mut self) {
        (self.assistant.presses, self.assistant.typist) = Default::default();
    }

    /// Becomes `present`, whose machine this one has caught up with, and keeps what has yet to be collected.
    pub fn rejoin(&mut self, mut present: Session) {
        std::mem::swap(self.machine.emitted(), present.machine.emitted());
        std::mem::swap(&mut self.log, &mut present.log);
        self.jump_to(present);
    }
}

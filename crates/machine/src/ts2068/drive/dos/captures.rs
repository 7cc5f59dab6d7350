//! Resumes a memory capture.

use super::*;
use crate::poke_all;
use crate::ts2068::snapshot::set_registers;
use tsplay_media::disk::capture::Capture;
use tsplay_media::snapshot::Registers;

impl Turn<'_> {
    pub(super) fn resume(&mut self, file: &DiskFile) -> Done {
        let capture = Capture::of(file);
        if capture.is_spectrum() != self.rom.is_spectrum {
            let rom = if capture.is_spectrum() { "Spectrum" } else { "2068" };
            let number =
                self.drive.disk.files.iter().filter(|it| it.kind.can_start() && it.block <= file.block).count();
            let message = format!("\"{}\" needs the {rom} ROM. Open it as program {number}.", file.shown_name());
            return Err(Refusal::OtherRom(message, number as u32));
        }
        self.board.set_controls(0, capture.video_mode());
        let (start, bytes) = capture.memory();
        poke_all(self.board, start, &bytes[..bytes.len().min(0x10000 - usize::from(start))]);
        let after_save = || Registers {
            pc: self.rom.end_statement,
            sp: self.board.word(ERR_SP),
            hl_alt: self.rom.calculator_return,
            iy: SYSTEM_VARIABLES,
            i: 0x3F,
            im: 1,
            iff1: true,
            iff2: true,
            ..Registers::default()
        };
        set_registers(self.cpu, &capture.registers().unwrap_or_else(after_save));
        // The border's port cannot be read, so no capture has it. BASIC's own note of it is the best guess.
        self.board.write_port_fe(self.board.byte(BORDCR) >> 3 & 7);
        self.drive.state.awaited = Awaited::Nothing;
        Ok(())
    }
}

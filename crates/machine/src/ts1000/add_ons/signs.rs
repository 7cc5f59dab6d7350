//! What a program has done so far that points to a board which is not fitted yet.

use super::sound::{QUICKSILVA_DATA, QUICKSILVA_SELECT};
use tsplay_media::saved::saved_as;
use tsplay_media::time::Tstates;

const REGISTERS: u8 = 16;
const MIXER: u8 = 7;
/// The two writes of a PUSH, a CALL or a 16-bit LD are this far apart. Those of two instructions are further.
const ONE_INSTRUCTION: Tstates = 3;

#[derive(Clone, Default)]
pub struct Signs {
    pub(super) zon_x_register: Option<u8>,
    quicksilva_register: Option<u8>,
    pub(super) quicksilva_values: [u8; 16],
    has_set_mixer: bool,
    written_at: Tstates,
    /// A write just below the character board shows a program that takes the whole area for RAM.
    pub(super) swept_into_characters: bool,
}

saved_as!(struct Signs => AddOnSigns {
    zon_x_register, quicksilva_register, quicksilva_values, has_set_mixer, written_at, swept_into_characters,
});

impl Signs {
    pub(super) fn select_on_zon_x(&mut self, register: u8) {
        self.zon_x_register = Some(register).filter(|&register| register < REGISTERS);
    }

    /// The Quicksilva's two addresses are also the top of a 16K pack, which memory tests, stacks and block moves all
    /// write. So the board is wanted only after an unbroken run of single writes has set the mixer and raised a
    /// volume. Gives the selected register once that is so.
    pub(super) fn write_to_quicksilva(&mut self, now: Tstates, address: u16, value: u8) -> Option<u8> {
        let is_single = now.wrapping_sub(std::mem::replace(&mut self.written_at, now)) > ONE_INSTRUCTION;
        match address {
            QUICKSILVA_SELECT if is_single && value < REGISTERS => self.quicksilva_register = Some(value),
            QUICKSILVA_DATA if is_single => {
                let register = self.quicksilva_register?;
                *self.quicksilva_values.get_mut(usize::from(register))? = value;
                self.has_set_mixer |= register == MIXER;
                let [.., a, b, c, _, _, _, _, _] = self.quicksilva_values;
                return (self.has_set_mixer && (a | b | c) & 0x1F != 0).then_some(register);
            }
            _ => {
                (self.quicksilva_register, self.quicksilva_values) = (None, [0; 16]);
                (self.has_set_mixer, self.written_at) = (false, 0);
            }
        }
        None
    }
}

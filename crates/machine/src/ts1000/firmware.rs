//! Addresses in the TS1000's ROM and system variables, and the hooks on them. The TS1500's ROM has the same ones.

mod inspection;
mod symbols;

pub(crate) use inspection::{BASIC_LAYOUT, ROM_MAP, SYSTEM_VARIABLES};

use super::Ts1000Board;
use crate::observed::between;
use crate::screen_text::{ScreenText, Shown};
use crate::z80::{Cpu, Pair, Reg};
use crate::{BasicView, Edit, Report, Stop, Wait, Wanted, poke_all};
use tsplay_basic::to_char;
use tsplay_media::tape::{Block, PImage, ts1000_name};

const COLD_START: u16 = 0x0000;
/// Goes back to SLOW if that is wanted, and returns: the end of LOAD and SAVE.
const RESUME_DISPLAY: u16 = 0x0207;
/// Begins a frame. In FAST, the editor and PAUSE wait here.
const DISPLAY: u16 = 0x0229;
const SAVE: u16 = 0x02FC;
const LOAD: u16 = 0x0347;
/// Where LOAD comes round to while the tape is silent.
const LOAD_RETRY: u16 = 0x0366;
const CLEARED: u16 = 0x040D;
/// The editor's wait in SLOW, and its return address in FAST.
const KEY_WAIT: u16 = 0x04CF;
const KEY_TAKEN: u16 = 0x04D3;
/// Acts on the code in A, with D at 0.
const KEY_DECODED: u16 = 0x0516;
const NEXT_LINE: u16 = 0x066C;
/// Calls the interpreter. No register holds a pointer now, so a debugger may move the program.
const RUN_LINE: u16 = 0x0673;
const REPORT: u16 = 0x06AE;
/// An IF is true, and jumps to the statement after its THEN.
const THEN: u16 = 0x0DB6;
pub(crate) const AFTER_THEN: u16 = 0x0CDE;
const PAUSE_RETURN: u16 = 0x0F3D;
const INKEY: u16 = 0x0FA1;
const COMPARISON: u16 = 0x1B03;

const ERR_NR: u16 = 0x4000;
const FLAGS: u16 = 0x4001;
const MODE: u16 = 0x4006;
const PPC: u16 = 0x4007;
/// The first byte that goes to tape.
const VERSN: u16 = 0x4009;
const D_FILE: u16 = 0x400C;
const VARS: u16 = 0x4010;
const E_LINE: u16 = 0x4014;
const CH_ADD: u16 = 0x4016;
const STKBOT: u16 = 0x401A;
const STKEND: u16 = 0x401C;
const LAST_K: u16 = 0x4025;
const FLAGX: u16 = 0x402D;
const SEED: u16 = 0x4032;
const FRAMES: u16 = 0x4034;
const CDFLAG: u16 = 0x403B;
const PROGRAM: u16 = 0x407D;

const UP: u8 = 0x70;
const DOWN: u8 = 0x71;
const LEFT: u8 = 0x72;
const RIGHT: u8 = 0x73;
const ENTER: u8 = 0x76;
const DELETE: u8 = 0x77;
const CURSOR: u8 = 0x7F;
const STOP: u8 = 0xE3;

/// The room that the ROM itself keeps below the stack.
const HEADROOM: usize = 36;

pub(super) const FRAMES_AND_SEED: [u16; 2] = [FRAMES, SEED];
/// The ROM's way from the last line of the picture back to the program.
pub(super) const AFTER_PICTURE: std::ops::Range<u16> = 0x028B..0x02A9;
pub(super) const KEY_VARIABLES: [u16; 3] = [LAST_K, LAST_K + 1, LAST_K];

static HOOKED: [bool; 0x10000] = {
    let sites = [
        COLD_START, DISPLAY, SAVE, LOAD, LOAD_RETRY, CLEARED, KEY_WAIT, KEY_TAKEN, NEXT_LINE, RUN_LINE, REPORT, INKEY,
        COMPARISON, THEN,
    ];
    let mut table = [false; 0x10000];
    let mut place = 0;
    while place < sites.len() {
        table[sites[place] as usize] = true;
        place += 1;
    }
    table
};

#[inline(always)]
pub(super) fn may_hook(pc: u16) -> bool {
    HOOKED[usize::from(pc)]
}

impl Ts1000Board {
    /// Call before the instruction at an address for which [`may_hook`] is true.
    #[inline(never)]
    pub(super) fn hook(&mut self, cpu: &mut Cpu) {
        let now = self.peripherals.now;
        match cpu.pc {
            KEY_WAIT => self.serve_editor(cpu, 0),
            KEY_TAKEN => self.peripherals.observed.note_editor_key(),
            DISPLAY if self.memory.read(CDFLAG) & 0x80 == 0 => match self.word(cpu.sp) {
                KEY_WAIT => self.serve_editor(cpu, 2),
                PAUSE_RETURN => self.peripherals.observed.note_wait(Wait::of_pause(self.word(FRAMES)), now),
                _ => {}
            },
            COLD_START | CLEARED => self.peripherals.observed.note_restart(cpu.pc == COLD_START, now),
            NEXT_LINE => self.peripherals.observed.note_statement(now),
            // The answer to an INPUT comes this way too.
            RUN_LINE if self.memory.read(FLAGX) & 0x20 == 0 => self.peripherals.offer_statement_stop(),
            REPORT => {
                let (number, line) = (self.memory.read(ERR_NR).wrapping_add(1), self.running_line().unwrap_or(0));
                self.peripherals.observed.note_report(Report { number, line, statement: 1 }, now);
                self.peripherals.offer_statement_stop();
            }
            INKEY => {
                self.peripherals.observed.note_inkey(self.word(CH_ADD), now);
                self.peripherals.stop_for(Stop::Inkey);
            }
            COMPARISON | THEN => self.peripherals.offer_comparison_stop(),
            LOAD | LOAD_RETRY => self.load(cpu),
            SAVE => self.save(cpu),
            _ => {}
        }
    }

    fn word(&self, addr: u16) -> u16 {
        u16::from_le_bytes([self.memory.read(addr), self.memory.read(addr.wrapping_add(1))])
    }

    fn running_line(&self) -> Option<u16> {
        Some(self.word(PPC)).filter(|&line| line < 0x4000)
    }

    /// A name in memory, up to the code with bit 7 set.
    fn name_at(&self, addr: u16) -> Vec<u8> {
        let bytes = &self.memory.bytes[usize::from(addr)..];
        ts1000_name::split(bytes).map_or(Vec::new(), |(name, _)| name.to_vec())
    }

    fn load(&mut self, cpu: &mut Cpu) {
        let name = if cpu.reg(Reg::D) & 0x80 == 0 { self.name_at(cpu.pair(Pair::DE)) } else { Vec::new() };
        self.peripherals.advance_deck(self.peripherals.now);
        // A .p file has no name of its own, so a tape of one program answers to any.
        let any = name.is_empty() || self.peripherals.deck.tape().is_some_and(|tape| tape.blocks().len() == 1);
        let next = self.peripherals.deck.next_ts1000_program().filter(|_| self.peripherals.fast_load);
        match next
            .map(|(found, data)| PImage::new(data).filter(|_| any || found == name).map(|image| image.bytes().to_vec()))
        {
            Some(Some(bytes)) => {
                self.peripherals.deck.skip_block();
                poke_all(self, VERSN, &bytes);
                (cpu.pc, self.peripherals.observed.wanted) = (RESUME_DISPLAY, None);
                return;
            }
            Some(None) => self.peripherals.deck.skip_block(),
            None => {}
        }
        self.peripherals.observed.wanted = Some(Wanted { file_type: Some(0), name });
    }

    /// The program is recorded even if the ROM goes on to play it.
    fn save(&mut self, cpu: &mut Cpu) {
        let data = between(&self.memory.bytes, VERSN, self.word(E_LINE));
        self.peripherals.record_rom_block(Block::ts1000(&self.name_at(cpu.pair(Pair::HL)), data));
        if self.peripherals.fast_load {
            cpu.pc = RESUME_DISPLAY;
        }
    }

    /// The editor is asking for a key, from so many bytes of stack deeper than its own.
    fn serve_editor(&mut self, cpu: &mut Cpu, depth: u16) {
        let wait = if self.memory.read(FLAGX) & 0x20 == 0 { Wait::Command } else { Wait::Input };
        self.peripherals.observed.note_wait(wait, self.peripherals.now);
        let code = match self.peripherals.pending_edit.take() {
            None => return,
            Some(Edit::Insert(code)) => code,
            Some(Edit::Delete) => DELETE,
            Some(Edit::Left) => LEFT,
            Some(Edit::Right) => RIGHT,
            Some(Edit::Up) => UP,
            Some(Edit::Down) => DOWN,
            Some(Edit::Enter) => ENTER,
            Some(Edit::Line(line)) => self.replace_line(&line, cpu.sp, ENTER),
            Some(Edit::Escape) if wait == Wait::Command => self.replace_line(&[], cpu.sp, RIGHT),
            Some(Edit::Escape) => self.replace_line(&[STOP], cpu.sp, ENTER),
        };
        cpu.set_reg(Reg::A, code);
        cpu.set_reg(Reg::D, 0);
        (cpu.pc, cpu.sp) = (KEY_DECODED, cpu.sp.wrapping_add(depth));
        self.peripherals.observed.note_editor_key();
    }

    /// Gives `then`, or a key that does nothing if the line does not fit and the old one has been left.
    fn replace_line(&mut self, line: &[u8], sp: u16, then: u8) -> u8 {
        let (start, bytes) = (self.word(E_LINE), [line, &[CURSOR, ENTER]].concat());
        if usize::from(start) + bytes.len() + HEADROOM > usize::from(sp) {
            return RIGHT;
        }
        poke_all(self, start, &bytes);
        for pointer in [STKBOT, STKEND] {
            poke_all(self, pointer, &(start + bytes.len() as u16).to_le_bytes());
        }
        then
    }

    pub(super) fn basic_view(&self) -> BasicView<'_> {
        let bytes = &self.memory.bytes;
        let line = between(bytes, self.word(E_LINE), self.word(STKBOT).wrapping_sub(1));
        let mut halves = line.splitn(2, |&code| code == CURSOR);
        BasicView {
            dialect: self.config.model.dialect(),
            program: between(bytes, PROGRAM, self.word(D_FILE)),
            variables: between(bytes, self.word(VARS), self.word(E_LINE).wrapping_sub(1)),
            udgs: &[],
            edit_line: [(); 2].map(|()| halves.next().unwrap_or_default()),
            cursor: match self.memory.read(MODE) {
                0 if self.memory.read(FLAGS) & 0x04 == 0 => 'K',
                0 => 'L',
                1 => 'F',
                _ => 'G',
            },
            caps_lock: false,
            wants_number: self.memory.read(FLAGS) & 0x40 != 0,
            line: self.running_line(),
        }
    }

    /// Text comes from the display file, since in FAST there is no picture to read it from.
    pub(super) fn display_file_text(&self) -> ScreenText {
        let start = self.word(D_FILE);
        let mut codes = (1..).map(|offset| self.memory.read(start.wrapping_add(offset)));
        let mut text = ScreenText::default();
        for _ in 0..24 {
            let show = |code: u8| Shown {
                character: if code & 0x40 == 0 { to_char(code, self.config.model.dialect()) } else { ' ' },
                is_inverse: code & 0x80 != 0,
            };
            text.add_row(codes.by_ref().take(33).take_while(|&code| code != ENTER).map(show).collect());
        }
        text
    }
}

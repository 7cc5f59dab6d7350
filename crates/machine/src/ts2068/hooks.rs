//! The ROM routines that are watched for, and which of them a bank holds.

use super::memory::{BANKS, Memory};
use tsplay_media::cartridge::{Bank, CHUNK};
use tsplay_media::checksum::crc32;

#[derive(Clone, Copy)]
pub(super) enum Hook {
    Start,
    Statement,
    Report,
    Inkey,
    Pause,
    SavePrompt,
    Comparison,
    /// An address at which an interface would page itself in.
    Interface,
    /// `editor` is the return address when the line editor is the caller.
    KeyWait {
        editor: u16,
        spectrum: bool,
    },
    /// `exit` is a RET that ends the routine.
    Load {
        exit: u16,
    },
    Save {
        exit: u16,
    },
}

pub(super) struct Site {
    address: u16,
    /// The routine is known by the CRC-32 of so many bytes from its address on.
    length: u8,
    crc: u32,
    pub hook: Hook,
}

const fn site(address: u16, length: u8, crc: u32, hook: Hook) -> Site {
    Site { address, length, crc, hook }
}

pub(super) static SITES: [Site; 23] = [
    // The 2068's HOME ROM
    site(0x0D31, 8, 0xA35FE254, Hook::Start),
    site(0x1A45, 9, 0x1381D82A, Hook::Statement),
    site(0x0EE3, 10, 0x6C85EC17, Hook::Report),
    site(0x2A04, 8, 0xEA7B643A, Hook::Inkey),
    site(0x1FF2, 14, 0x196C3F37, Hook::Pause),
    site(0x11D9, 8, 0x5F8AEA7F, Hook::KeyWait { editor: 0x0A91, spectrum: false }),
    // That ROM and the Spectrum's alike
    site(0x000A, 4, 0xC4A8A1CC, Hook::Interface),
    site(0x0062, 4, 0xFFFFFFFF, Hook::Interface),
    site(0x0064, 2, 0xFFFF0000, Hook::Interface),
    site(0x0066, 4, 0x9BDF5466, Hook::Interface),
    // The 2068's EXROM
    site(0x0111, 154, 0x1B179001, Hook::Load { exit: 0x0188 }),
    site(0x0076, 111, 0x2D90B400, Hook::Save { exit: 0x00E4 }),
    site(0x08B5, 9, 0x9FC8C65D, Hook::SavePrompt),
    // The Spectrum's ROM
    site(0x11CB, 8, 0xA35FE254, Hook::Start),
    site(0x1B29, 9, 0xC6A08B9A, Hook::Statement),
    site(0x1313, 10, 0x6C85EC17, Hook::Report),
    site(0x2646, 8, 0x1227BA35, Hook::Inkey),
    site(0x1F3D, 14, 0x196C3F37, Hook::Pause),
    site(0x15DE, 8, 0x01BC96E7, Hook::KeyWait { editor: 0x0F3B, spectrum: true }),
    site(0x056B, 154, 0xD634BA42, Hook::Load { exit: 0x05E2 }),
    site(0x04D0, 111, 0xD748E099, Hook::Save { exit: 0x053E }),
    // The 2068's HOME ROM, and the Spectrum's
    site(0x3956, 8, 0x8FF6343F, Hook::Comparison),
    site(0x353B, 8, 0x8FF6343F, Hook::Comparison),
];

/// The places in `SITES`, as bits, of a statement, a report and the wait for a key. Each means little without the others.
const TIMEX_BASIC: u32 = 0b10_0110;
const SPECTRUM_BASIC: u32 = TIMEX_BASIC << 13;
/// The two starts, which NEW passes on its way to the editor.
const STARTS: u32 = 1 | 1 << 13;

/// For each address, the place in `SITES` of its hook, counted from 1.
pub(super) static SITE_AT: [u8; 0x10000] = {
    let mut table = [0; 0x10000];
    let mut place = 0;
    while place < SITES.len() {
        table[SITES[place].address as usize] = place as u8 + 1;
        place += 1;
    }
    table
};

#[inline(always)]
pub(super) fn may_hook(pc: u16) -> bool {
    SITE_AT[usize::from(pc)] != 0
}

/// For each bank, a bit for each site whose routine is there.
#[derive(Clone)]
pub(super) struct Firmware(pub [u32; BANKS.len()]);

impl Firmware {
    pub fn recognise(memory: &Memory) -> Self {
        let holds = |bank: Bank, site: &Site| {
            let (index, offset) = (usize::from(site.address) / CHUNK, usize::from(site.address) % CHUNK);
            let Some((bytes, false)) = memory.chunk(bank, index) else { return false };
            crc32(&bytes[offset..offset + usize::from(site.length)]) == site.crc
        };
        let mut found = [0; BANKS.len()];
        for bank in BANKS {
            found[bank as usize] = SITES.iter().rev().fold(0, |bits, site| bits << 1 | u32::from(holds(bank, site)));
        }
        Self(found)
    }

    /// Whether the HOME ROM has a BASIC that can be followed.
    pub fn knows_basic(&self) -> bool {
        let home = self.0[Bank::Home as usize];
        home & TIMEX_BASIC == TIMEX_BASIC || home & SPECTRUM_BASIC == SPECTRUM_BASIC
    }

    pub fn forget_basic(&mut self) {
        self.0[Bank::Home as usize] &= !(TIMEX_BASIC | SPECTRUM_BASIC | STARTS);
    }
}

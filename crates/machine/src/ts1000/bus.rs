//! What each machine cycle does on the TS1000: forced NOPs, sync, NMI and WAIT.

use super::Ts1000Board;
use super::add_ons::{is_watched_address, is_watched_port};
use super::firmware::may_hook;
use super::memory::{FONT, LOW_RAM, ROM_END};
use super::ula::LINE;
use crate::board::Board;
use crate::z80::{Bus, Cpu, Fetch};
use tsplay_media::time::Tstates;

const HSYNC_LENGTH: Tstates = 16;
/// From the start of an interrupt response to HSYNC.
const INT_TO_HSYNC: Tstates = 20;
const NOP: u8 = 0x00;

impl Ts1000Board {
    /// Begins each HSYNC that is due by `time`.
    fn reach(&mut self, time: Tstates) {
        while self.ula.next_hsync <= time {
            let start = self.ula.next_hsync;
            (self.ula.hsync_end, self.ula.next_hsync) = (start + HSYNC_LENGTH, start + LINE);
            self.ula.line_counter = if self.ula.vsync { 0 } else { self.ula.line_counter.wrapping_add(1) & 7 };
            self.peripherals.nmi |= self.ula.nmi_on;
            if self.tv.hsync(start) {
                self.peripherals.limit = 0;
            }
        }
    }

    /// WAIT is low while NMI is, unless the CPU is halted. The CPU looks at it in a cycle's second T-state.
    #[inline(never)]
    fn sync_and_wait(&mut self, halted: bool) {
        let sampled = self.peripherals.now + 1;
        self.reach(sampled);
        let nmi_low = self.ula.nmi_on && sampled < self.ula.hsync_end;
        if nmi_low && !halted {
            self.peripherals.now = self.ula.hsync_end - 1;
        }
        self.attention_at = if nmi_low { 0 } else { self.ula.next_hsync - 1 };
    }

    #[inline(always)]
    fn cycle(&mut self, addr: u16, tstates: Tstates, halted: bool) {
        if self.peripherals.now >= self.attention_at {
            self.sync_and_wait(halted);
        }
        self.peripherals.now += tstates;
        self.ula.address = addr;
    }

    /// Kept out of line, as a second inlined interpreter would cost more in download than it gains in speed.
    #[inline(never)]
    fn memory_cycle(&mut self, addr: u16) -> u8 {
        self.cycle(addr, 3, false);
        match self.memory.rom_byte(addr) {
            Some(value) => value,
            None => self.read_memory(addr),
        }
    }

    /// What a fetch above 32K finds. Even a 64K pack answers those at C000 from 4000, or there could be no picture.
    #[inline(always)]
    pub(super) fn high_opcode(&self, pc: u16) -> u8 {
        self.read_memory(if pc >= 0xC000 { pc & 0x7FFF } else { pc })
    }

    /// The eight pixels of a character in this line.
    #[inline(always)]
    fn pattern(&self, character: u8, ir: u16) -> u8 {
        // The ULA's own low address lines reach only the ROM. RAM sees the plain refresh address, which is WRX.
        let glyph_line = ir & 0xFE00 | u16::from(character & 0x3F) << 3 | u16::from(self.ula.line_counter & 7);
        let pattern = if self.shows_board_characters && ir & 0xFE00 == FONT {
            self.board_pattern(character, self.ula.line_counter)
        } else if let Some(pattern) = self.memory.rom_byte(glyph_line) {
            pattern
        } else if !self.memory.is_ram(ir) {
            self.memory.read(glyph_line)
        } else {
            self.memory.read(if ir < LOW_RAM.end { self.low_pattern_address(character, ir, glyph_line) } else { ir })
        };
        if character & 0x80 == 0 { pattern } else { !pattern }
    }

    /// Unless bit 6 is set, the ULA takes the byte as a character and gives the CPU a NOP.
    #[inline(never)]
    fn fetch_above_rom(&mut self, pc: u16, ir: u16, halted: bool) -> u8 {
        if pc < 0x8000 || halted {
            return self.read_memory(pc);
        }
        let character = self.high_opcode(pc);
        if character & 0x40 != 0 {
            return character;
        }
        self.tv.has_characters = true;
        self.tv.shift_out(self.peripherals.now - 2, self.pattern(character, ir));
        NOP
    }

    /// Runs those NOPs without the CPU, for as long as nothing else can happen; they are half of all that it does.
    /// Says whether there were any.
    #[inline(never)]
    pub(super) fn run_characters(&mut self, cpu: &mut Cpu) -> bool {
        let (start, ir) = (self.peripherals.now, cpu.ir());
        if LOW_RAM.contains(&ir) {
            self.wire_low_ram(cpu);
        }
        let fetches_left = self.attention_at.min(self.peripherals.limit).saturating_sub(start).div_ceil(4);
        // INT is wired to A6, so it ends the run at the first refresh address that has that bit clear.
        let until_int = if ir & 0x40 == 0 { 1 } else { 0x81 - (ir & 0x7F) };
        let until_rom = cpu.pc.wrapping_neg();
        let most = fetches_left.min(if cpu.iff1 { until_int.min(until_rom) } else { until_rom }.into()) as u16;
        let (first, refresh) = (cpu.pc, |count: u16| ir & 0xFF80 | ir.wrapping_add(count) & 0x7F);
        // Most of a picture is spaces.
        let (spaces_are_blank, mut count) = (ir < ROM_END && self.pattern(0, ir) == 0, 0);
        while count < most {
            let character = self.high_opcode(first + count);
            if character != 0 || !spaces_are_blank {
                if character & 0x40 != 0 {
                    break;
                }
                self.tv.shift_out(start + 4 * Tstates::from(count) + 2, self.pattern(character, refresh(count)));
            }
            count += 1;
        }
        if count > 0 {
            self.peripherals.now = start + 4 * Tstates::from(count);
            (self.ula.address, cpu.pc) = (refresh(count - 1), first.wrapping_add(count));
            cpu.skip_refreshes(count.into());
            self.tv.has_characters = true;
        }
        count > 0
    }

    fn port_cycle(&mut self, port: u16) {
        self.cycle(port, 4, false);
        self.reach(self.peripherals.now - 1);
        self.attention_at = 0;
    }
}

impl Bus for Ts1000Board {
    #[inline(always)]
    fn fetch(&mut self, pc: u16, ir: u16, kind: Fetch) -> u8 {
        self.cycle(ir, 4, kind == Fetch::Halted);
        match self.memory.rom_byte(pc) {
            Some(opcode) => opcode,
            None => self.fetch_above_rom(pc, ir, kind == Fetch::Halted),
        }
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        self.memory_cycle(addr)
    }

    #[inline(never)]
    fn write(&mut self, addr: u16, value: u8) {
        self.cycle(addr, 3, false);
        self.write_memory(addr, value);
        if is_watched_address(addr) {
            self.watch_memory(addr, value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, tstates: u8) {
        self.peripherals.now += Tstates::from(tstates);
        self.ula.address = addr;
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.port_cycle(port);
        if port & 0x01 != 0 {
            return self.peripherals.read_expansion_port(port).value;
        }
        if !self.ula.nmi_on {
            (self.ula.vsync, self.ula.line_counter) = (true, 0);
            self.tv.sync(self.peripherals.now, true);
            self.peripherals.set_mic(false);
        }
        let (keys, ear) = self.peripherals.read_keys_and_ear(port, self.peripherals.now - 1);
        keys | 0x20 | u8::from(self.config.hz == 50) << 6 | u8::from(ear) << 7
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.port_cycle(port);
        self.ula.vsync = false;
        self.tv.sync(self.peripherals.now, false);
        self.peripherals.set_mic(true);
        if port & 0x02 == 0 {
            self.ula.nmi_on = false;
        } else if port & 0x01 == 0 && !self.ula.nmi_on {
            self.ula.nmi_on = true;
            self.peripherals.nmi |= self.peripherals.now <= self.ula.hsync_end;
        }
        if self.peripherals.write_expansion_port(port, value) {
            self.map_memory();
        }
        if is_watched_port(port) {
            self.watch_port(port, value);
        }
    }

    fn read_r(&mut self, r: u8) -> u8 {
        self.peripherals.read_r(r)
    }

    fn int_ack(&mut self, _pc: u16, ir: u16) -> u8 {
        self.reach(self.peripherals.now);
        (self.ula.next_hsync, self.attention_at) = (self.peripherals.now + INT_TO_HSYNC, 0);
        self.cycle(ir, 6, false);
        0xFF
    }

    #[inline(always)]
    fn int(&self) -> bool {
        self.ula.address & 0x40 == 0
    }

    #[inline(always)]
    fn take_nmi(&mut self) -> bool {
        if self.peripherals.now > self.ula.next_hsync {
            self.reach(self.peripherals.now - 1);
        }
        self.peripherals.nmi && std::mem::take(&mut self.peripherals.nmi)
    }

    #[inline(always)]
    fn runs_on(&self, pc: u16, iff1: bool) -> bool {
        let in_time = self.peripherals.now < self.attention_at && self.peripherals.now < self.peripherals.limit;
        in_time && !iff1 && !self.peripherals.nmi && pc < 0x8000 && !may_hook(pc)
    }
}

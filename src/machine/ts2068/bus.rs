//! What each machine cycle does on the 2068: contention, memory and ports.

use super::Board;
use super::firmware::may_hook;
use super::scld::Mode;
use crate::audio::Voice;
use crate::time::Tstates;
use crate::z80::{Bus, Fetch};

pub(super) const LINE: Tstates = 224;
/// How long the beam takes over the lines of paper.
pub(super) const PAPER_TIME: Tstates = 192 * LINE;

/// The wait before an access, by the T-state counted from just before the first pixel. The pattern is the 48K
/// Spectrum's, as in Fuse; an oscilloscope has confirmed only its outline on a real SCLD.
static DELAYS: [u8; PAPER_TIME as usize] = {
    let mut delays = [0; PAPER_TIME as usize];
    let mut time = 0;
    while time < delays.len() {
        if time % (LINE as usize) < 128 {
            delays[time] = [6, 5, 4, 3, 2, 1, 0, 0][time % 8];
        }
        time += 1;
    }
    delays
};

#[inline(always)]
pub(super) fn is_contended(addr: u16) -> bool {
    addr >> 14 == 1
}

/// Traits set a page of 256 bytes apart from plain HOME RAM, so that one look at a table serves each access.
const CONTENDED: u8 = 1;
/// It is in another bank.
const PAGED: u8 = 2;
/// A write is more than a store.
pub(super) const GUARDED: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Port {
    Paging,
    Control,
    Keyboard,
    AySelect,
    AyData,
    Kempston,
    Printer,
    Nothing,
}

impl Board {
    /// Call when the paging or the video mode has changed.
    pub(super) fn work_out_traits(&mut self) {
        let (mut page, mode) = (0, Mode::of(self.port_ff));
        while page < self.traits.len() {
            let (addr, chunk) = ((page as u16) << 8, page / 32);
            self.traits[page] = (CONTENDED * u8::from(is_contended(addr)))
                | (PAGED * (self.memory.port_f4() >> chunk & 1))
                | (GUARDED * u8::from(!self.memory.is_home_ram(chunk) || mode.shows(addr)));
            page += 1;
        }
    }

    /// The time at which an access to contended memory that is wanted at `now` can begin.
    #[inline(always)]
    pub(super) fn contended(&self, now: Tstates) -> Tstates {
        let since = now.wrapping_sub(self.contention_start);
        if since < PAPER_TIME { now + u64::from(DELAYS[since as usize]) } else { now }
    }

    #[cold]
    #[inline(never)]
    fn after_contended_idle(&self, mut now: Tstates, mut tstates: u8) -> Tstates {
        while tstates > 0 {
            (now, tstates) = (self.contended(now) + 1, tstates - 1);
        }
        now
    }

    /// Lets the CPU run on the board.
    #[inline(always)]
    pub(super) fn with_bus<T>(&mut self, work: impl FnOnce(&mut BoardBus) -> T) -> T {
        let mut bus = BoardBus { now: self.wiring.now, board: self };
        let result = work(&mut bus);
        self.wiring.now = bus.now;
        result
    }

    /// This and the others marked cold are not rare, but the mark keeps the interpreter's values in registers.
    #[cold]
    #[inline(never)]
    fn read_paged(&self, addr: u16) -> u8 {
        self.memory.read(addr)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn write_guarded(&mut self, addr: u16, value: u8) {
        if !self.memory.is_home_ram(usize::from(addr >> 13)) {
            self.spin.note_effect();
            self.memory.write_paged(addr, value);
        } else if self.memory.home[usize::from(addr)] != value {
            self.spin.note_write(addr, self.memory.home[usize::from(addr)], Mode::of(self.port_ff));
            self.scld.before_write(self.wiring.now, &self.memory.home, addr);
            self.memory.home[usize::from(addr)] = value;
        }
    }

    fn decode(&self, port: u16) -> Port {
        match port as u8 {
            0xF4 => Port::Paging,
            0xF5 => Port::AySelect,
            0xF6 => Port::AyData,
            0xFE => Port::Keyboard,
            0xFF => Port::Control,
            low if self.spectrum_ports && low & 0x01 == 0 => Port::Keyboard,
            low if low & 0x84 == 0x80 => Port::Printer,
            low if self.spectrum_ports && low & 0x20 == 0 => Port::Kempston,
            _ => Port::Nothing,
        }
    }

    /// The first T-state of a port cycle.
    fn start_port_cycle(&mut self, port: u16) -> Port {
        self.wiring.now = 1 + if is_contended(port) { self.contended(self.wiring.now) } else { self.wiring.now };
        self.decode(port)
    }

    /// The other three.
    fn finish_port_cycle(&mut self, port: u16, device: Port) {
        self.wiring.now = match device {
            Port::Paging | Port::Control | Port::Keyboard => self.contended(self.wiring.now) + 3,
            _ if is_contended(port) => self.after_contended_idle(self.wiring.now, 3),
            _ => self.wiring.now + 3,
        };
    }

    pub(super) fn write_port_fe(&mut self, value: u8) {
        self.port_fe = value;
        self.scld.set_border(self.wiring.now, &self.memory.home, value & 7);
        // The beeper and the tape output share a pin, so both BEEP and SAVE are heard.
        self.wiring.emitted.sound.switch(self.wiring.now, Voice::Beeper, (value >> 4 ^ value >> 3) & 1 != 0);
    }

    /// A8 and A9 each connect a stick to the AY's port.
    fn read_ay(&mut self, port: u16) -> u8 {
        // The ROM's start-up reads this port too, with other bits in the high byte.
        self.wiring.observed.read_joystick |= self.ay.port_selected() && matches!(port >> 8, 1..=3);
        let pins =
            |number: usize| if port >> 8 >> number & 1 == 0 { 0xFF } else { self.wiring.joysticks[number].timex() };
        self.ay.read(pins(0) & pins(1))
    }

    #[cold]
    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        let device = self.start_port_cycle(port);
        self.finish_port_cycle(port, device);
        match device {
            Port::Keyboard => {
                let (keys, ear) = self.wiring.read_keys_and_ear(port, self.wiring.now - 1);
                keys | u8::from(ear) << 6 | if self.spectrum_ports { 0xA0 } else { 0 }
            }
            Port::Paging => self.memory.port_f4(),
            Port::Control => self.port_ff,
            Port::AyData => self.read_ay(port),
            Port::Printer => {
                self.spin.note_effect();
                self.wiring.read_printer()
            }
            Port::Kempston => {
                self.wiring.observed.read_kempston = true;
                self.wiring.joysticks[0].kempston()
            }
            // No floating bus is emulated.
            Port::AySelect | Port::Nothing => 0xFF,
        }
    }

    #[cold]
    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        let device = self.start_port_cycle(port);
        self.spin.note_effect();
        match device {
            Port::Keyboard => self.write_port_fe(value),
            Port::Paging => self.set_controls(value, self.port_ff),
            Port::Control => self.set_controls(self.memory.port_f4(), value),
            Port::AySelect => self.ay.select(value),
            Port::AyData => self.ay.write(self.wiring.now, value, &mut self.wiring.emitted.sound),
            Port::Printer => self.wiring.write_printer(value),
            Port::Kempston | Port::Nothing => {}
        }
        self.finish_port_cycle(port, device);
    }
}

/// The board as the CPU sees it. It holds the clock by value, so that the compiler can keep that in a register.
pub(super) struct BoardBus<'a> {
    now: Tstates,
    board: &'a mut Board,
}

impl BoardBus<'_> {
    /// Lets the time of an access pass, and gives the traits of its address.
    #[inline(always)]
    fn access(&mut self, addr: u16, tstates: Tstates) -> u8 {
        let traits = self.board.traits[usize::from(addr >> 8)];
        if traits & CONTENDED != 0 {
            self.now = self.board.contended(self.now);
        }
        self.now += tstates;
        traits
    }

    #[inline(always)]
    fn read_for(&mut self, addr: u16, tstates: Tstates) -> u8 {
        if self.access(addr, tstates) & PAGED == 0 {
            self.board.memory.home[usize::from(addr)]
        } else {
            self.board.read_paged(addr)
        }
    }
}

impl Bus for BoardBus<'_> {
    #[inline(always)]
    fn fetch(&mut self, pc: u16, _ir: u16, _kind: Fetch) -> u8 {
        self.read_for(pc, 4)
    }

    #[inline(always)]
    fn read(&mut self, addr: u16) -> u8 {
        self.read_for(addr, 3)
    }

    #[inline(always)]
    fn write(&mut self, addr: u16, value: u8) {
        if self.access(addr, 3) & GUARDED != 0 {
            self.board.wiring.now = self.now;
            self.board.write_guarded(addr, value);
        } else {
            self.board.memory.home[usize::from(addr)] = value;
        }
    }

    #[inline(always)]
    fn idle(&mut self, addr: u16, tstates: u8) {
        if is_contended(addr) {
            self.now = self.board.after_contended_idle(self.now, tstates);
        } else {
            self.now += Tstates::from(tstates);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.board.wiring.now = self.now;
        let value = self.board.input(port);
        self.now = self.board.wiring.now;
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.board.wiring.now = self.now;
        self.board.output(port, value);
        self.now = self.board.wiring.now;
    }

    fn int_ack(&mut self, _pc: u16, _ir: u16) -> u8 {
        self.now += 6;
        0xFF
    }

    #[inline(always)]
    fn int(&self) -> bool {
        self.now < self.board.int_until
    }

    #[inline(always)]
    fn take_nmi(&mut self) -> bool {
        std::mem::take(&mut self.board.wiring.nmi)
    }

    #[inline(always)]
    fn runs_on(&self, pc: u16, _iff1: bool) -> bool {
        self.now < self.board.quiet_until && !may_hook(pc)
    }
}

//! The board as other emulators' snapshots and screen files describe it.

use super::Ts2068Board;
use crate::devices::Ay;
use crate::z80::{Cpu, Pair, Previous};
use crate::{Config, Model, poke_all};
use tsplay_media::cartridge::DockCartridge;
use tsplay_media::cartridge::{Bank, CHUNK, Chunk};
use tsplay_media::screen::Screen;
use tsplay_media::snapshot::Snapshot;
use tsplay_media::snapshot::{self, AyRegisters, Registers};

const RAM_START: usize = 0x4000;

/// A snapshot's cartridge, with any ROM of its own as chunks that replace the machine's.
pub(crate) fn cartridge_in(snapshot: &Snapshot) -> Option<DockCartridge> {
    let mut cartridge = snapshot.cartridge.clone();
    let places = [(Bank::Home, 0), (Bank::Home, 1), (Bank::Exrom, 0)];
    for (bytes, (bank, index)) in snapshot.rom.iter().flat_map(|rom| rom.chunks_exact(CHUNK)).zip(places) {
        cartridge.put(Chunk { bank, index, writable: false, bytes: bytes.to_vec() });
    }
    Some(cartridge).filter(|cartridge| !cartridge.chunks.is_empty())
}

pub(super) fn set_registers(cpu: &mut Cpu, saved: &Registers) {
    cpu.set_af(saved.af);
    for (pair, value) in [Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY]
        .into_iter()
        .zip([saved.bc, saved.de, saved.hl, saved.ix, saved.iy])
    {
        cpu.set_pair(pair, value);
    }
    cpu.set_alternates([saved.af_alt, saved.bc_alt, saved.de_alt, saved.hl_alt]);
    cpu.set_ir(u16::from_be_bytes([saved.i, saved.r]));
    (cpu.sp, cpu.pc, cpu.wz, cpu.im) = (saved.sp, saved.pc, saved.memptr, saved.im);
    (cpu.iff1, cpu.iff2) = (saved.iff1, saved.iff2);
    cpu.set_halted(saved.halted);
    cpu.previous = match (saved.after_ei, saved.flags_changed) {
        (true, _) => Previous::EnabledInterrupts,
        (false, true) => Previous::SetFlags,
        (false, false) => Previous::Plain,
    };
}

impl Ts2068Board {
    pub fn restore_snapshot(&mut self, cpu: &mut Cpu, snapshot: &Snapshot) {
        set_registers(cpu, &snapshot.registers);
        self.memory.home[RAM_START..].iter_mut().zip(&snapshot.ram).for_each(|(byte, &value)| *byte = value);
        self.peripherals.now = u64::from(snapshot.tstates) % self.frame_length;
        self.ay = Ay::new(self.peripherals.now);
        if let Some(ay) = snapshot.ay {
            for (register, value) in (0..).zip(ay.values) {
                self.ay.select(register);
                self.ay.write(self.peripherals.now, value, &mut self.peripherals.emitted.sound);
            }
            self.ay.select(ay.selected);
        }
        self.resume(snapshot.border, snapshot.port_f4, snapshot.port_ff);
    }

    pub fn to_snapshot(&self, cpu: &Cpu, config: Config, inserted: Option<&DockCartridge>) -> Snapshot {
        let [af_alt, bc_alt, de_alt, hl_alt] = cpu.alternates();
        let [bc, de, hl, ix, iy] = [Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY].map(|pair| cpu.pair(pair));
        let ([i, r], (selected, values)) = (cpu.ir().to_be_bytes(), self.ay.registers());
        let mut cartridge = inserted.cloned().unwrap_or_default();
        let home_replaced = config.model == Model::Spectrum || cartridge.chunk(Bank::Home, 0).is_some();
        cartridge.chunks.retain(|chunk| chunk.bank != Bank::Home);
        for chunk in &mut cartridge.chunks {
            if let Some((bytes, _)) = self.memory.chunk(chunk.bank, chunk.index.into()) {
                chunk.bytes = bytes.to_vec();
            }
        }
        let exrom = self.memory.chunk(Bank::Exrom, 0).map_or(&[0xFF; CHUNK][..], |(bytes, _)| bytes);
        Snapshot {
            warnings: Vec::new(),
            model: if config.hz == 50 { snapshot::Model::Tc2068 } else { snapshot::Model::Ts2068 },
            registers: Registers {
                af: cpu.af(),
                bc,
                de,
                hl,
                af_alt,
                bc_alt,
                de_alt,
                hl_alt,
                ix,
                iy,
                sp: cpu.sp,
                pc: cpu.pc,
                memptr: cpu.wz,
                i,
                r,
                im: cpu.im,
                iff1: cpu.iff1,
                iff2: cpu.iff2,
                halted: cpu.halted(),
                after_ei: cpu.previous == Previous::EnabledInterrupts,
                flags_changed: matches!(cpu.previous, Previous::SetFlags | Previous::ReadIr),
            },
            ram: self.memory.home[RAM_START..].to_vec(),
            border: self.port_fe & 7,
            tstates: (self.peripherals.now - self.frame_start) as u32,
            port_f4: self.memory.port_f4(),
            port_ff: self.port_ff,
            ay: Some(AyRegisters { selected, values }),
            cartridge,
            rom: home_replaced.then(|| [&self.memory.home[..RAM_START], exrom].concat()),
        }
    }

    pub fn show_screen(&mut self, screen: &Screen) {
        poke_all(self, 0x4000, &screen.primary);
        poke_all(self, 0x6000, &screen.secondary);
        self.resume(0, 0, screen.port_ff);
    }
}

//! A made-up device on each board, since those that are always there overlay nothing.

use super::*;
use crate::video::Picture;
use crate::z80::{Cpu, Reg};
use crate::{Board, Machine, Model, ts1000, ts2068};

const PORT: u8 = 0x37;

/// Pages 256 bytes of RAM over 0100 when its port is written. Reading the port counts the reads.
#[derive(Clone)]
struct RamBoard {
    is_paged_in: bool,
    bytes: [u8; 256],
    reads: u64,
    written_at: Tstates,
}

impl Device for RamBoard {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn save(&self, _: &mut Chunks) {}

    fn restore(&mut self, _: &mut Chunks) -> Result<(), ChunkError> {
        Ok(())
    }

    fn read_port(&mut self, port: u16, _: &mut Connector) -> Option<Answer> {
        self.reads += 1;
        (port as u8 == PORT).then_some(Answer { value: 0, has_effect: true })
    }

    fn write_port(&mut self, port: u16, value: u8, _: &mut Connector) -> bool {
        self.is_paged_in = value != 0;
        port as u8 == PORT
    }

    fn overlays(&self, page: u8) -> bool {
        self.is_paged_in && page == 1
    }

    fn read_memory(&self, address: u16) -> Option<u8> {
        Some(self.bytes[usize::from(address as u8)])
    }

    fn write_memory(&mut self, address: u16, value: u8, connector: &mut Connector) -> bool {
        (self.bytes[usize::from(address as u8)], self.written_at) = (value, connector.now);
        true
    }
}

/// A machine with `code` for a ROM, and 0x55 at 0100.
fn fitted(model: Model, code: &[u8]) -> Machine {
    let (config, mut rom) = (Config::new(model), code.to_vec());
    rom.resize(0x100, 0);
    rom.push(0x55);
    let board: Box<dyn Board> = match model {
        Model::Ts1000 => ts1000::Ts1000Board::new(config, &rom),
        _ => ts2068::Ts2068Board::new(config, &rom, &[], None),
    };
    let mut machine = Machine { config, cartridge: None, replacement: None, cpu: Cpu::new(), board };
    let board = machine.parts().1;
    let device = RamBoard { is_paged_in: false, bytes: [0; 256], reads: 0, written_at: 0 };
    board.peripherals_mut().expansions.plug_in(Box::new(device));
    board.map_memory();
    machine
}

fn device(machine: &Machine) -> &RamBoard {
    machine.board.peripherals().expansions.get().unwrap()
}

#[test]
fn a_device_can_page_memory_over_the_rom_and_have_it_run() {
    for model in [Model::Ts2068, Model::Ts1000] {
        #[rustfmt::skip]
        let mut machine = fitted(model, &[
            0x3E, 0xE9, 0xD3, PORT, // LD A,E9; OUT (PORT),A
            0x32, 0x00, 0x01,       // LD (0100),A, which is JP (HL)
            0x21, 0x0D, 0x00,       // LD HL,000D
            0xC3, 0x00, 0x01,       // JP 0100
            0xAF, 0xD3, PORT,       // XOR A; OUT (PORT),A
            0x3A, 0x00, 0x01, 0x76, // LD A,(0100); HALT
        ]);
        (0..3).for_each(|_| machine.step());
        let paged_in = machine.clone();
        machine.run_until(200, &mut Picture::default());
        machine.run_until(200, &mut Picture::default());
        assert_eq!((machine.cpu().pc, machine.cpu().reg(Reg::A), machine.peek(0x100)), (0x14, 0x55, 0x55), "{model:?}");
        assert_eq!((paged_in.peek(0x100), device(&paged_in).written_at), (0xE9, 7 + 11 + 13), "{model:?}");
    }
}

#[test]
fn a_loop_is_not_skipped_as_idle_while_its_reads_change_a_device() {
    // XOR A; IN A,(PORT); JR back: 27 T-states, with the same registers each time round.
    let mut machine = fitted(Model::Ts2068, &[0xAF, 0xDB, PORT, 0x18, 0xFB]);
    machine.run_until(27 * 20_000, &mut Picture::default());
    assert_eq!(device(&machine).reads, 20_000);
}

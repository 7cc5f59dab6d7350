//! SZX (zx-state) snapshots, the only common kind that holds a 2068's cartridge.

use super::packed;
use super::reader::Reader;
use super::snapshot;
use tsplay_media::cartridge::{Bank, CHUNK, Chunk};
use tsplay_media::error::{Error, Result};
use tsplay_media::snapshot::{Model, Snapshot};

pub(super) const SIGNATURE: &[u8] = b"ZXST";

const PAGE: usize = 0x4000;
/// The pages at 4000, 8000 and C000.
const PAGES: [u8; 3] = [5, 2, 0];
const MODELS: [(u8, Model); 6] = [
    (1, Model::Spectrum48),
    (8, Model::Tc2048),
    (9, Model::Tc2068),
    (12, Model::Ts2068),
    (SPECTRUM_16K, Model::Spectrum48),
    (15, Model::Spectrum48),
];
const SPECTRUM_16K: u8 = 0;
const HALT: u8 = 0x76;
/// More chunks of memory than a machine has. Each one costs time to unpack, however small it is in the file.
const MOST_CHUNKS: usize = 1024;

const COMPRESSED: u16 = 1;
const DOCK_IS_RAM: u16 = 2;
const DOCK_NOT_EXROM: u16 = 4;
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_CHANGED: u8 = 4;

pub(super) fn read(bytes: &[u8]) -> Result<Snapshot> {
    let mut reader = Reader::new(bytes);
    let &[.., major, _minor, machine, _flags] = reader.take(8).first_chunk::<8>().ok_or_else(snapshot::damaged)?;
    if major > 1 {
        return Err(Error::unsupported("The file is of an SZX version later than 1."));
    }
    let model = MODELS.iter().find(|(id, _)| *id == machine).ok_or_else(snapshot::needs_128k)?.1;
    let mut snapshot = Snapshot::blank(model);
    let mut missing_pages = [true, machine != SPECTRUM_16K, machine != SPECTRUM_16K];
    let (mut has_registers, mut swaps_af) = (false, false);
    for _ in 0..MOST_CHUNKS {
        if reader.rest.is_empty() {
            break;
        }
        let tag = reader.take(4);
        let body = &mut Reader::new(reader.counted(4));
        match tag {
            b"CRTR" => swaps_af = is_early_libspectrum(body.rest),
            b"Z80R" => {
                read_registers(&mut snapshot, body);
                has_registers = true;
            }
            b"SPCR" => snapshot.border = body.byte() & 7,
            b"SCLD" => (snapshot.port_f4, snapshot.port_ff) = (body.byte(), body.byte()),
            b"AY\0\0" => {
                body.byte();
                snapshot.ay = Some(snapshot::read_ay(body));
            }
            b"RAMP" => {
                let (flags, number) = (body.word(), body.byte());
                if let Some(slot) = PAGES.iter().position(|&page| page == number) {
                    snapshot.ram[slot * PAGE..][..PAGE].copy_from_slice(&memory(body.rest, flags, PAGE)?);
                    missing_pages[slot] = false;
                }
            }
            b"DOCK" => {
                let (flags, index) = (body.word(), body.byte() & 7);
                let bank = if flags & DOCK_NOT_EXROM != 0 { Bank::Dock } else { Bank::Exrom };
                let bytes = memory(body.rest, flags, CHUNK)?;
                snapshot.cartridge.put(Chunk { bank, index, writable: flags & DOCK_IS_RAM != 0, bytes });
            }
            b"ROM\0" => {
                let (flags, size) = (body.word(), body.number(4) as usize);
                let size =
                    Some(size).filter(|size| [PAGE, PAGE + CHUNK].contains(size)).ok_or_else(snapshot::damaged)?;
                snapshot.rom = Some(memory(body.rest, flags, size)?);
            }
            b"TAPE" => snapshot::leave_out(&mut snapshot, "a tape"),
            b"DSK\0" | b"BDSK" | b"PDSK" | b"ODSK" => snapshot::leave_out(&mut snapshot, "a disk"),
            b"MDRV" => snapshot::leave_out(&mut snapshot, "a Microdrive cartridge"),
            b"IF2R" => snapshot::leave_out(&mut snapshot, "an Interface 2 cartridge"),
            _ => {}
        }
        reader.cut |= body.cut;
    }
    if reader.cut || !reader.rest.is_empty() || !has_registers || missing_pages.contains(&true) {
        return Err(snapshot::damaged());
    }
    // Fuse leaves the program counter on the HALT, and others leave it after.
    let is_on_halt = snapshot.peek(snapshot.registers.pc).is_none_or(|opcode| opcode == HALT);
    let z80 = &mut snapshot.registers;
    z80.pc = z80.pc.wrapping_add((z80.halted && is_on_halt).into());
    if swaps_af {
        (z80.af, z80.af_alt) = (z80.af.swap_bytes(), z80.af_alt.swap_bytes());
    }
    Ok(snapshot)
}

/// Up to version 0.5.0, libspectrum wrote A and F the wrong way round.
fn is_early_libspectrum(creator: &[u8]) -> bool {
    const NAME: &[u8] = b"libspectrum: 0.";
    let version = creator.windows(NAME.len()).position(|text| text == NAME).map(|at| &creator[at + NAME.len()..]);
    matches!(version, Some([b'0'..=b'4', b'.', ..] | [b'5', b'.', b'0', b'\n' | 0, ..]))
}

fn memory(stored: &[u8], flags: u16, size: usize) -> Result<Vec<u8>> {
    if flags & COMPRESSED == 0 {
        return stored.get(..size).map(<[u8]>::to_vec).ok_or_else(snapshot::damaged);
    }
    let mut bytes = vec![0; size];
    if packed::inflate_into(&mut bytes, stored, true) { Ok(bytes) } else { Err(snapshot::damaged()) }
}

fn read_registers(snapshot: &mut Snapshot, body: &mut Reader) {
    let z80 = &mut snapshot.registers;
    [z80.af, z80.bc, z80.de, z80.hl] = body.words();
    [z80.af_alt, z80.bc_alt, z80.de_alt, z80.hl_alt] = body.words();
    [z80.ix, z80.iy, z80.sp, z80.pc] = body.words();
    (z80.i, z80.r, z80.iff1, z80.iff2, z80.im) =
        (body.byte(), body.byte(), body.byte() != 0, body.byte() != 0, body.byte().min(2));
    snapshot.tstates = body.number(4);
    // Version 1.0 ends here.
    let mut later = Reader::new(body.rest);
    let [_interrupt_length, flags] = later.word().to_le_bytes();
    (z80.after_ei, z80.halted, z80.flags_changed) =
        (flags & AFTER_EI != 0, flags & HALTED != 0, flags & FLAGS_CHANGED != 0);
    z80.memptr = later.word();
}

/// The snapshot as an SZX file. HOME chunks of its cartridge are left out, since they belong in `rom` and `ram`.
pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let machine = MODELS.iter().find(|(_, model)| *model == snapshot.model).map_or(1, |(id, _)| *id);
    let mut file = [SIGNATURE, &[1, 5, machine, 0]].concat();
    let mut chunk = |tag: &[u8; 4], head: &[u8], body: &[u8]| {
        for part in [tag, &((head.len() + body.len()) as u32).to_le_bytes(), head, body] {
            file.extend_from_slice(part);
        }
    };
    chunk(b"Z80R", &[], &registers(snapshot));
    chunk(b"SPCR", &[snapshot.border, 0, 0, snapshot.border], &[0; 4]);
    if snapshot.model != Model::Spectrum48 {
        chunk(b"SCLD", &[snapshot.port_f4, snapshot.port_ff], &[]);
    }
    if let Some(ay) = &snapshot.ay {
        const ADDED_TO_48K: u8 = 2;
        chunk(b"AY\0\0", &[ADDED_TO_48K * u8::from(snapshot.model == Model::Spectrum48), ay.selected], &ay.values);
    }
    if let Some(rom) = &snapshot.rom {
        chunk(b"ROM\0", &[&[0, 0][..], &(rom.len() as u32).to_le_bytes()].concat(), rom);
    }
    for (number, page) in PAGES.into_iter().zip(snapshot.ram.chunks(PAGE)) {
        chunk(b"RAMP", &[0, 0, number], page);
    }
    for page in snapshot.cartridge.chunks.iter().filter(|page| page.bank != Bank::Home) {
        let flags = (DOCK_IS_RAM * u16::from(page.writable)) | (DOCK_NOT_EXROM * u16::from(page.bank == Bank::Dock));
        chunk(b"DOCK", &[flags as u8, 0, page.index], &page.bytes);
    }
    file
}

fn registers(snapshot: &Snapshot) -> Vec<u8> {
    let z80 = &snapshot.registers;
    let pc = z80.pc.wrapping_sub(z80.halted.into());
    let pairs =
        [z80.af, z80.bc, z80.de, z80.hl, z80.af_alt, z80.bc_alt, z80.de_alt, z80.hl_alt, z80.ix, z80.iy, z80.sp, pc];
    let flags = (AFTER_EI * u8::from(z80.after_ei))
        | (HALTED * u8::from(z80.halted))
        | (FLAGS_CHANGED * u8::from(z80.flags_changed));
    [
        pairs.map(u16::to_le_bytes).as_flattened(),
        &[z80.i, z80.r, z80.iff1.into(), z80.iff2.into(), z80.im],
        &snapshot.tstates.to_le_bytes(),
        &[0, flags],
        &z80.memptr.to_le_bytes(),
    ]
    .concat()
}

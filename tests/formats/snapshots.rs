//! Snapshots, against libspectrum's `snapdump` and `snapconv`.

use super::build::*;
use crate::common::{read_shared, shared};
use std::path::Path;
use tsplay_formats::{Media, read, szx};
use tsplay_media::cartridge::{Bank, Chunk, DockCartridge};
use tsplay_media::snapshot::{AyRegisters, Model, Registers, Snapshot};

fn snapshot(bytes: &[u8]) -> Snapshot {
    let Media::Snapshot(snapshot) = read(bytes, "").unwrap() else { panic!("not a snapshot") };
    *snapshot
}

pub fn sample() -> Snapshot {
    let mut cartridge = DockCartridge::default();
    cartridge.put(Chunk { bank: Bank::Exrom, index: 1, writable: true, bytes: noise(1, 8192) });
    cartridge.put(Chunk { bank: Bank::Dock, index: 4, writable: false, bytes: noise(2, 8192) });
    #[rustfmt::skip]
    let registers = Registers {
        af: 0x0102, bc: 0x0304, de: 0x0506, hl: 0x0708, af_alt: 0x090A, bc_alt: 0x0B0C, de_alt: 0x0D0E, hl_alt: 0x0F10,
        ix: 0x1112, iy: 0x1314, sp: 0x9516, pc: 0x1718, memptr: 0x191A, i: 0x1B, r: 0x9C, im: 2,
        iff1: true, iff2: true, halted: true, after_ei: false, flags_changed: true,
    };
    let ay = Some(AyRegisters { selected: 7, values: noise(3, 16).try_into().unwrap() });
    let (model, ram) = (Model::Ts2068, noise(4, 0xC000));
    Snapshot {
        model,
        registers,
        ram,
        border: 5,
        tstates: 31_000,
        port_f4: 0x10,
        port_ff: 6,
        ay,
        cartridge,
        ..Snapshot::default()
    }
}

fn snapconv(from: &Path, extension: &str) -> Snapshot {
    let to = tempfile::Builder::new().suffix(extension).tempfile().unwrap();
    assert!(crate::common::program("snapconv").arg(from).arg(to.path()).output().unwrap().status.success());
    snapshot(&std::fs::read(to).unwrap())
}

#[test]
fn registers_are_those_that_snapdump_reads() {
    let suite = ["empty.szx", "empty.z80"].map(|name| shared(&format!("suites/libspectrum/{name}")));
    for file in corpus(&["z80", "sna"]).into_iter().chain(suite).filter(|file| !file.ends_with("basic-128k.z80")) {
        let dump = String::from_utf8(crate::common::program("snapdump").arg(&file).output().unwrap().stdout).unwrap();
        let field = |name: &str| {
            let value = dump.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap().trim();
            value.strip_prefix("0x").map_or_else(|| value.parse(), |hex| u32::from_str_radix(hex, 16)).unwrap()
        };
        let ours = snapshot(&std::fs::read(&file).unwrap());
        let z = ours.registers;
        let pairs = [z.pc, z.sp, z.af, z.af_alt, z.bc, z.bc_alt, z.de, z.de_alt, z.hl, z.hl_alt, z.ix, z.iy];
        let values = pairs.into_iter().chain([z.i, z.r, z.im, z.iff1.into(), z.iff2.into()].map(u16::from));
        for (name, value) in "PC SP AF AF' BC BC' DE DE' HL HL' IX IY I R IM IFF1 IFF2".split(' ').zip(values) {
            assert_eq!(u32::from(value), field(name), "{name} of {file:?}");
        }
        assert!(snapconv(&file, ".szx").ram == ours.ram, "{file:?}");
        if file.ends_with("ts2068-basic.z80") {
            assert_eq!((ours.model, ours.tstates), (Model::Ts2068, field("tstates")));
        }
    }
}

#[test]
fn our_szx_reads_back_and_passes_through_libspectrum() {
    let file = tempfile::Builder::new().suffix(".szx").tempfile().unwrap();
    let bytes = szx::write(&sample());
    assert!(snapshot(&bytes) == sample());
    std::fs::write(&file, bytes).unwrap();
    let mut copy = snapconv(file.path(), ".szx");
    copy.cartridge.chunks.sort_by_key(|chunk| chunk.index);
    assert!(copy == sample());
    // A .z80 has no cartridge and no hidden CPU state, and goes back to the HALT.
    let registers = Registers { pc: 0x1717, halted: false, flags_changed: false, memptr: 0, ..sample().registers };
    assert!(snapconv(file.path(), ".z80") == Snapshot { registers, cartridge: DockCartridge::default(), ..sample() });
}

#[test]
fn a_128k_or_a_cut_snapshot_is_refused() {
    let mut file = szx::write(&sample());
    assert!(refusal(&file[..40_000], "").message.contains("cut short"));
    file[6] = 2;
    assert!(refusal(&file, "").message.contains("128K"));
    let file = read_shared("corpus/spectrum/basic-128k.z80");
    assert!(refusal(&file, "").message.contains("128K"));
    assert!(refusal(&read_shared("corpus/spectrum/monty-v3.z80")[..30_000], "").message.contains("cut short"));
}

/// The codes are from the format's description in the comp.sys.sinclair FAQ.
#[test]
fn each_hardware_code_of_a_z80_file_is_told_apart() {
    let outcome = |extra: u8, code: u8| {
        let mut file = vec![0; 32 + usize::from(extra)];
        (file[30], file[34]) = (extra, code);
        [8, 4, 5].into_iter().for_each(|page| file.extend([&[0xFF, 0xFF, page][..], &[1; 0x4000]].concat()));
        match tsplay_formats::read(&file, "") {
            Ok(tsplay_formats::Media::Snapshot(snapshot)) => format!("{:?}", snapshot.model),
            other => other.unwrap_err().to_string(),
        }
    };
    let (small, large) = ("Spectrum48", "128K");
    let version_2 = [small, small, "SamRam", large, large, "damaged", "damaged"];
    let version_3 = [small, small, "SamRam", small, large, large, large];
    let later = [large, large, large, large, small, large, large, "Tc2048", "Tc2068", "damaged"];
    for (extra, first) in [(23, version_2), (54, version_3), (55, version_3)] {
        for (code, expected) in (0..).zip(first.into_iter().chain(later)).chain([(128, "Ts2068")]) {
            let found = outcome(extra, code);
            assert!(found.contains(expected) && found.contains(large) == (expected == large), "{code}: {found}");
        }
    }
}

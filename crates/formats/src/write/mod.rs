//! Tapes and cartridges to files.

mod pulses;
pub mod sound;
mod tzx;
mod wav;

use crate::size_limit::size_limit;
use crate::{dck, limits};
use tsplay_media::cartridge::Cartridge;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Tape};

/// The formats that a tape can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeFormat {
    /// Only blocks that the 2068's ROM can read.
    Tap,
    /// Almost anything.
    Tzx,
    /// One TS1000 program, without its name.
    P,
    /// TS1000 programs with their names.
    P81,
    /// Sound for a real machine: 44.1 kHz, 8 bits, mono.
    Wav,
    /// Anything, with loops unrolled.
    Pzx,
    /// Pulses at 44.1 kHz.
    Csw,
}

impl TapeFormat {
    /// The format for an extension, in either case and without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "tap" => Self::Tap,
            "tzx" => Self::Tzx,
            "p" | "81" => Self::P,
            "p81" => Self::P81,
            "wav" => Self::Wav,
            "pzx" => Self::Pzx,
            "csw" => Self::Csw,
            _ => return None,
        })
    }
}

/// The tape as a file. It is an error if the format cannot hold the tape, or if the file would be too big to read.
pub fn write(tape: &Tape, format: TapeFormat) -> Result<Vec<u8>> {
    write_with(tape, |tape, file| match format {
        TapeFormat::Tap | TapeFormat::P | TapeFormat::P81 => bytes_only(tape, format, file),
        TapeFormat::Tzx => tzx::write(tape, file),
        TapeFormat::Wav => wav::write(tape, file),
        TapeFormat::Pzx => pulses::write_pzx(tape, file),
        TapeFormat::Csw => pulses::write_csw(tape, file),
    })
}

/// As [`write`] with [`TapeFormat::Tzx`], for code that must not bring in the other formats' writers.
pub fn write_tzx(tape: &Tape) -> Result<Vec<u8>> {
    write_with(tape, tzx::write)
}

/// A 2068's cartridge as a `.dck` file, or a TS1510's as its bare ROM.
pub fn write_cartridge(cartridge: &Cartridge) -> Vec<u8> {
    match cartridge {
        Cartridge::Dock(dock) => dck::write(dock),
        Cartridge::Ts1510(rom) => rom.bytes().to_vec(),
    }
}

fn write_with(tape: &Tape, writer: impl FnOnce(&Tape, &mut Output) -> Result<()>) -> Result<Vec<u8>> {
    if !tape.blocks().iter().any(Block::is_payload) {
        return Err(Error::bad_input("The tape has nothing on it."));
    }
    let mut file = Output::default();
    writer(tape, &mut file)?;
    file.check_size()?;
    Ok(file.bytes)
}

/// A file being written.
#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
}

impl Output {
    fn put(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Little-endian numbers, each with its width in bytes.
    fn numbers(&mut self, fields: &[(u32, usize)]) {
        fields.iter().for_each(|&(number, width)| self.put(&number.to_le_bytes()[..width]));
    }

    fn check_size(&self) -> Result<()> {
        let limit = size_limit(&self.bytes);
        if self.bytes.len() > limit { Err(too_long(limit)) } else { Ok(()) }
    }
}

fn too_long(limit: usize) -> Error {
    Error::too_large(format!("In that format the tape would take over {} MB, which is the limit.", limit >> 20))
}

/// The formats that hold bytes and no timing.
fn bytes_only(tape: &Tape, format: TapeFormat, file: &mut Output) -> Result<()> {
    let payloads = tape.playing_order().take(limits::PLAYED_BLOCKS).filter(|&index| tape.blocks()[index].is_payload());
    for (count, index) in payloads.enumerate() {
        if count == limits::BLOCKS {
            return Err(Error::too_large("With its loops unrolled, the tape would have too many blocks. Use TZX."));
        }
        let block = &tape.blocks()[index];
        let refuse = |why: &str| {
            Error::unsupported(format!(
                "Block {} ({}) does not fit: {why}. Use TZX or WAV.",
                index + 1,
                tape.label(index)
            ))
        };
        match (format, block.rom_bytes(), block.ts1000_program()) {
            (TapeFormat::Tap, Some(bytes), _) if bytes.len() <= 0xFFFF => {
                file.numbers(&[(bytes.len() as u32, 2)]);
                file.put(bytes);
            }
            (TapeFormat::Tap, ..) => return Err(refuse("a TAP file holds only what the 2068's ROM can load")),
            (_, _, None) => return Err(refuse("a P file holds only what the TS1000's ROM can load")),
            (TapeFormat::P, ..) if count > 0 => return Err(refuse("a P file holds only one program")),
            (_, _, Some((name, data))) => {
                file.put(if format == TapeFormat::P { &[] } else { name });
                file.put(data);
            }
        }
        file.check_size()?;
    }
    Ok(())
}

//! ROM images, known by their checksums. `roms/manifest.json` says where they come from.

use std::sync::Arc;

use crate::ReplacementRom;
use tsplay_media::checksum::crc32;
use tsplay_media::error::{Error, ErrorKind, Result};

/// One of the images that the machines need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rom {
    /// The 2068's 16K HOME ROM.
    Ts2068Home,
    /// The 2068's 8K extension.
    Ts2068Exrom,
    /// The 48K Spectrum's.
    Spectrum,
    /// The TS1000's.
    Ts1000,
    /// The TS1500's.
    Ts1500,
}

/// Each image's CRC-32. The Spectrum's has a twin that differs by one byte in the NMI routine.
const CHECKSUMS: [(Rom, u32); 6] = [
    (Rom::Ts2068Home, 0xBF44EC3F),
    (Rom::Ts2068Exrom, 0xAE16233A),
    (Rom::Spectrum, 0xDDEE531F),
    (Rom::Spectrum, 0x246B0125),
    (Rom::Ts1000, 0x4B1DD6EB),
    (Rom::Ts1500, 0x7DD19C48),
];

impl Rom {
    /// Every image.
    pub const ALL: [Self; 5] = [Self::Ts2068Home, Self::Ts2068Exrom, Self::Spectrum, Self::Ts1000, Self::Ts1500];

    /// Its name in the manifest and on disk.
    pub fn file_name(self) -> &'static str {
        ["ts2068-0.rom", "ts2068-1.rom", "spectrum48.rom", "ts1000.rom", "ts1500.rom"][self as usize]
    }

    /// The error for a machine that lacks it.
    pub fn missing(self) -> Error {
        let title = ["TS2068 HOME ROM", "TS2068 EXROM", "Spectrum ROM", "TS1000 ROM", "TS1500 ROM"][self as usize];
        Error::new(ErrorKind::MissingRom, format!("The {title} ({}) is missing.", self.file_name()))
    }

    fn of(bytes: &[u8]) -> Option<Self> {
        let crc = crc32(bytes);
        CHECKSUMS.iter().find(|&&(_, known)| known == crc).map(|&(rom, _)| rom)
    }
}

/// The images at hand. Clones share their bytes.
#[derive(Clone, Debug, Default)]
pub struct Roms {
    images: [Option<Arc<[u8]>>; Rom::ALL.len()],
    replacement: Option<Arc<ReplacementRom>>,
}

impl Roms {
    /// Keeps whichever images these bytes are: one, both of the 2068's joined, or none.
    pub fn add(&mut self, bytes: &[u8]) -> Vec<Rom> {
        let parts = if matches!(bytes.len(), 0x2000 | 0x4000 | 0x6000) { bytes.chunks(0x4000) } else { [].chunks(1) };
        let mut keep = |part: &[u8]| Rom::of(part).inspect(|&rom| self.images[rom as usize] = Some(part.into()));
        parts.filter_map(&mut keep).collect()
    }

    /// Takes each image that another set has.
    pub fn extend(&mut self, other: Self) {
        self.images.iter_mut().zip(other.images).for_each(|(own, new)| *own = new.or(own.take()));
    }

    /// The same images, with or without a replacement that goes before them.
    pub fn with(&self, replacement: Option<&Arc<ReplacementRom>>) -> Self {
        Self { images: self.images.clone(), replacement: replacement.cloned() }
    }

    /// That replacement.
    pub fn replacement(&self) -> Option<&Arc<ReplacementRom>> {
        self.replacement.as_ref()
    }

    fn find(&self, rom: Rom) -> Option<&[u8]> {
        let replaced = match (rom, &self.replacement) {
            (Rom::Ts2068Home | Rom::Spectrum, Some(replacement)) => replacement.home(),
            (Rom::Ts2068Exrom, Some(replacement)) => replacement.exrom(),
            _ => None,
        };
        replaced.or(self.images[rom as usize].as_deref())
    }

    /// An image, or the error that says that it is missing.
    pub fn get(&self, rom: Rom) -> Result<&[u8]> {
        self.find(rom).ok_or_else(|| rom.missing())
    }

    /// Whether an image is at hand.
    pub fn has(&self, rom: Rom) -> bool {
        self.find(rom).is_some()
    }
}

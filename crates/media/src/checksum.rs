//! CRC-32, as zip has it.

use crc::{CRC_32_ISO_HDLC, Crc};

/// The checksum of some bytes. This crate's table adds 1 kB to a first play, where `crc32fast`'s adds 16.
pub fn crc32(bytes: &[u8]) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

//! CRC-32, as zip has it. The libraries' tables would add 16 kB to the download, and nothing here needs their speed.

static TABLE: [u32; 16] = {
    let mut table = [0; 16];
    let mut step = 0;
    while step < 16 * 4 {
        let entry = if step % 4 == 0 { step as u32 / 4 } else { table[step / 4] };
        table[step / 4] = (entry >> 1) ^ (0xEDB8_8320 * (entry & 1));
        step += 1;
    }
    table
};

/// The checksum of some bytes.
pub fn crc32(bytes: &[u8]) -> u32 {
    let nibble = |crc: u32| (crc >> 4) ^ TABLE[crc as usize & 15];
    !bytes.iter().fold(!0, |crc, &byte| nibble(nibble(crc ^ u32::from(byte))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn gives_the_standard_check_value() {
        assert_eq!(super::crc32(b"123456789"), 0xCBF4_3926);
    }
}

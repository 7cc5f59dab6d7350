//! The signals that the ROMs save, in tape clocks.

/// Tape lengths count clocks of this rate, as TZX and PZX do, whichever machine plays them.
pub const TAPE_HZ: u32 = 3_500_000;
/// One millisecond.
pub const MILLISECOND: u32 = TAPE_HZ / 1000;

/// A pulse of the 2068's pilot tone.
pub const PILOT: u32 = 2168;
/// The two pulses that end the pilot tone.
pub const SYNC: [u32; 2] = [667, 735];
/// Each of the two pulses of a 0 bit.
pub const ZERO: u32 = 855;
/// Each of the two pulses of a 1 bit.
pub const ONE: u32 = 1710;

/// The high and the low half of a TS1000 pulse.
pub const TS1000_PULSE: [u32; 2] = [530, 520];
/// The low level that ends a TS1000 bit.
pub const TS1000_GAP: u32 = 4689;
/// How many pulses make a 0 and a 1 on the TS1000.
pub const TS1000_BURSTS: [usize; 2] = [4, 9];

/// How many pilot pulses come before a block with this flag byte. Headers get the longer tone.
pub fn pilot_count(flag: u8) -> u16 {
    if flag < 0x80 { 8063 } else { 3223 }
}

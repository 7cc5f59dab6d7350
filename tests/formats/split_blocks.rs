//! Blocks in the ROM's format that an image stores in pieces.

use super::build::*;
use tsplay_formats::{TapeFormat, write};
use tsplay_media::tape::{Block, Content, Header, Tape, catalogue};

/// The ROM's pilot tone and sync, as blocks of their own.
fn leader() -> Vec<u8> {
    [tone(2168, 3223), vec![0x13, 2], words(&[667, 735])].concat()
}

/// A pure data block of some of these bytes' bits, at the ROM's timing.
fn piece(bytes: &[u8], bits: std::ops::Range<usize>, pause: u16) -> Vec<u8> {
    let mut own = vec![0; bits.len().div_ceil(8)];
    for (place, bit) in bits.clone().enumerate() {
        own[place / 8] |= (bytes[bit / 8] << (bit % 8) & 0x80) >> (place % 8);
    }
    let mut fields = data_fields(&own, pause);
    fields[0] = (bits.len() as u8).wrapping_sub(1) % 8 + 1;
    [block(0x14, &[855, 1710]), fields].concat()
}

fn file(data: &[u8]) -> [Vec<u8>; 2] {
    Block::file(&Header::code(b"c", data.len() as u16, 40_000), data).map(|block| block.rom_bytes().unwrap().to_vec())
}

#[test]
fn a_block_is_the_same_wherever_it_is_split() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Zeros make every piece's checksum right.
        let data = if seed % 3 == 0 { vec![0; 20] } else { noise(seed, random.usize(1..40)) };
        let whole = file(&data);
        let mut blocks = Vec::new();
        for bytes in &whole {
            let mut ends: Vec<_> = (0..random.usize(..5)).map(|_| random.usize(1..8 * bytes.len())).collect();
            ends.extend([0, 8 * bytes.len()]);
            ends.sort();
            ends.dedup();
            blocks.push(leader());
            for pair in ends.windows(2) {
                blocks.push(piece(bytes, pair[0]..pair[1], if pair[1] == 8 * bytes.len() { 1000 } else { 0 }));
                blocks.extend(random.bool().then(|| b"\x30\x01-".to_vec()));
            }
        }
        let image = tzx(&blocks);
        is_common(&image, "a");
        let joined = tape(&image);
        assert_eq!((&payloads(&joined)[..], joined.warnings()), (&whole[..], &[][..]), "seed {seed}");
        assert_eq!(catalogue(&joined)[0].data, data, "seed {seed}");
    }
}

#[test]
fn joining_changes_no_pulse_and_a_pzx_is_joined_too() {
    let [header, data] = file(&noise(1, 9));
    let stored = |ends: &[usize]| {
        let pieces = ends.windows(2).map(|pair| piece(&data, pair[0]..pair[1], if pair[1] == 88 { 1000 } else { 0 }));
        tzx(&[vec![standard_block(&header), leader()], pieces.collect()].concat())
    };
    let (whole, split) = (tape(&stored(&[0, 88])), stored(&[0, 13, 40, 88]));
    assert!(tape(&split).pulses().eq(whole.pulses()));
    // This reader leaves the pieces apart.
    let apart = tsplay_formats::read_tzx(&split).unwrap();
    assert_eq!(apart.blocks().len(), whole.blocks().len() + 2);
    assert_eq!(payloads(&tape(&write(&apart, TapeFormat::Pzx).unwrap())), [header, data]);
}

#[test]
fn what_follows_a_whole_block_or_a_pause_is_left_for_a_loader() {
    let [header, data] = file(&[1, 2, 3]);
    let own = piece(&[7, 7], 0..16, 1000);
    let after_whole = tape(&tzx(&[standard_block(&header), leader(), piece(&data, 0..40, 0), own.clone()]));
    let after_pause = tape(&tzx(&[leader(), piece(&data, 0..24, 5), own]));
    assert_eq!((&payloads(&after_whole)[1], &payloads(&after_pause)[0][..]), (&data, &data[..3]));
    for tape in [after_whole, after_pause] {
        assert_eq!(tape.label(tape.blocks().len() - 1), "Custom data, 2 bytes");
    }
}

#[test]
fn a_jump_still_leads_to_its_block() {
    let [header, data] = file(&[1, 2, 3]);
    let jump = |by: u16| block(0x23, &[by]);
    let pieces = [leader(), piece(&data, 0..16, 0), piece(&data, 16..40, 1000)].concat();
    let target = |tape: &Tape| if let Content::Jump(to) = tape.blocks()[0].content() { *to as usize } else { panic!() };
    let over = tape(&tzx(&[jump(5), pieces.clone(), standard_block(&header)]));
    assert_eq!((over.blocks().len(), over.label(target(&over))), (5, "Code \"c\"".into()));
    let into = tape(&tzx(&[jump(4), pieces]));
    assert_eq!(into.label(target(&into)), "Custom data, 3 bytes");
}

use super::build::*;
use std::sync::Arc;
use tsplay_formats::{TapeFormat, write};
use tsplay_media::saved::Saved;
use tsplay_media::tape::{Block, Content, Deck, DeckState, Run, Signal, Tape};
use tsplay_media::time::NEVER;

fn deck(tape: Tape, clock_hz: u32) -> Deck {
    let mut deck = Deck::new(clock_hz);
    deck.insert(Arc::new(tape));
    deck
}

fn edges(deck: &mut Deck, until: u64) -> Vec<(u64, bool)> {
    let mut edges = Vec::new();
    deck.advance(until, |time, level| edges.push((time, level)));
    edges
}

fn play(tape: Tape, clock_hz: u32) -> Vec<(u64, bool)> {
    let mut deck = deck(tape, clock_hz);
    deck.play(0);
    edges(&mut deck, NEVER)
}

#[test]
fn lengths_convert_to_each_clock_without_drift() {
    for (clock_hz, a_second) in [(3_528_000, 3_528_000), (3_250_000, 3_250_000)] {
        let edges = play(tape(&tzx(&[tone(875, 4001)])), clock_hz);
        assert_eq!(edges[4000], (a_second, true));
    }
}

#[test]
fn slicing_pausing_and_saving_change_nothing() {
    let tape = Arc::new(tape(&sample_tzx()));
    let expected = play((*tape).clone(), 3_528_000);
    let mut random = fastrand::Rng::with_seed(1);
    let mut deck = deck((*tape).clone(), 3_528_000);
    let (mut now, mut stopped_for, mut heard) = (0, 0, Vec::new());
    deck.play(0);
    loop {
        now += random.u64(..3000);
        heard.extend(edges(&mut deck, now).into_iter().map(|(time, level)| (time - stopped_for, level)));
        if !deck.is_playing() {
            break;
        }
        let level = deck.level();
        deck.stop(now);
        assert_eq!((deck.next_edge(), deck.level()), (NEVER, false));
        let state = DeckState::from_record(deck.state().to_record());
        deck = Deck::new(3_528_000);
        deck.restore(state, Some(tape.clone())).unwrap();
        (now, stopped_for) = (now + 77, stopped_for + 77);
        deck.play(now);
        assert_eq!(deck.level(), level);
    }
    assert_eq!(heard, expected);
}

#[test]
fn a_state_is_refused_with_a_tape_or_a_clock_that_it_does_not_fit() {
    let mut wound = deck(sample_2068(), 3_528_000);
    wound.seek(3);
    let state = || wound.state().clone();
    assert!(Deck::new(3_528_000).restore(state(), None).is_err());
    assert!(Deck::new(3_528_000).restore(state(), Some(Arc::new(sample_1000()))).is_err());
    assert!(Deck::new(3_250_000).restore(state(), wound.tape().cloned()).is_err());
}

#[test]
fn a_stop_block_stops_the_deck_after_an_edge_ends_the_last_pulse() {
    let mut deck = deck(tape(&tzx(&[tone(100, 2), block(0x20, &[0]), tone(50, 1)])), 3_500_000);
    deck.play(0);
    assert_eq!(edges(&mut deck, 10_000), [(0, true), (100, false), (200, true), (3700, false)]);
    assert!(!deck.is_playing() && !deck.at_end());
    deck.play(20_000);
    assert_eq!(edges(&mut deck, 30_000), [(20_000, true), (20_050, false)]);
    assert!(!deck.is_playing() && deck.at_end());
}

#[test]
fn tapes_that_go_nowhere_stop_the_deck() {
    let pulses = |length, count| Block::from(Signal { lead: vec![Run::tone(length, count)], ..Signal::default() });
    let back = || Block::new(Content::Jump(0));
    for blocks in [vec![back()], vec![pulses(0, 65535), back()], vec![pulses(0, 65535), pulses(1, 1), back()]] {
        let mut deck = deck(Tape::new(blocks), 3_528_000);
        assert_eq!(deck.next_rom_block(), None);
        deck.play(0);
        edges(&mut deck, 3_528_000);
        assert!(!deck.is_playing());
    }
}

#[test]
fn a_tape_that_jumps_back_over_signal_plays_for_ever() {
    let mut deck = deck(tape(&tzx(&[tone(1000, 1), block(0x23, &[0xFFFF])])), 3_500_000);
    deck.play(0);
    assert_eq!(edges(&mut deck, 999_999_999).len(), 1_000_000);
    assert!(deck.is_playing());
}

#[test]
fn traps_get_the_same_blocks_from_every_format() {
    let expected = payloads(&sample_2068());
    let in_pieces = expected.iter().flat_map(|bytes| {
        let data = [block(0x14, &[855, 1710]), data_fields(bytes, 100)].concat();
        [b"\x30\x01x".to_vec(), tone(2168, 3223), vec![0x13, 2, 0x9B, 2, 0xDF, 2], data, block(0x20, &[0])]
    });
    let formats = [TapeFormat::Tap, TapeFormat::Tzx, TapeFormat::Pzx, TapeFormat::Csw, TapeFormat::Wav];
    let files = formats.map(|format| write(&sample_2068(), format).unwrap());
    for file in files.into_iter().chain([tzx(&in_pieces.collect::<Vec<_>>())]) {
        let mut deck = deck(tape(&file), 3_528_000);
        for bytes in &expected {
            assert!(!deck.at_end());
            assert_eq!(deck.next_rom_block(), Some(&bytes[..]));
            deck.skip_block();
        }
        assert!(deck.at_end() && deck.next_rom_block().is_none());
    }
}

#[test]
fn a_trap_gets_the_block_whose_pilot_is_playing_and_then_the_next() {
    let expected = payloads(&sample_2068());
    let mut deck = deck(sample_2068(), 3_500_000);
    deck.play(0);
    edges(&mut deck, 8000 * 2168);
    assert_eq!(deck.next_rom_block(), Some(&expected[0][..]));
    assert!(matches!(deck.position(), (0, 800..850)));
    edges(&mut deck, 8063 * 2168 + 5000);
    assert_eq!(deck.next_rom_block(), Some(&expected[1][..]));
}

#[test]
fn a_turbo_block_needs_pulses_and_follows_the_pause_of_a_skipped_block() {
    let mut deck = deck(tape(&tzx(&[standard_block(&[0xFF, 1, 0xFE]), turbo_block(&[1, 2, 3])])), 3_500_000);
    deck.skip_block();
    assert!(deck.next_rom_block().is_none() && !deck.at_end());
    deck.play(0);
    assert_eq!(edges(&mut deck, 3_503_000).iter().map(|edge| edge.0).collect::<Vec<_>>(), [0, 3_500_000, 3_502_168]);
}

#[test]
fn a_ts1000_tape_rests_low_and_sends_four_pulses_for_0_and_nine_for_1() {
    let edges = play(sample_1000(), 3_250_000);
    let rises: Vec<u64> = edges.iter().filter(|edge| edge.1).map(|edge| edge.0).collect();
    let bursts: Vec<usize> = rises.chunk_by(|a, b| b - a < 2000).map(<[u64]>::len).collect();
    // "D" is 29 hex.
    assert_eq!(bursts[..8], [4, 4, 9, 4, 9, 4, 4, 9]);
    assert_eq!((bursts.len(), edges.last().unwrap().1), (8 * (4 + sample_p().len()), false));

    let deck = deck(sample_1000(), 3_250_000);
    assert_eq!(deck.next_ts1000_program(), Some((&[0x29, 0x2A, 0x32, 0xB4][..], &sample_p()[..])));
    assert_eq!(deck.next_rom_block(), None);
}

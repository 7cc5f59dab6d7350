use super::build::*;
use crate::common::read_shared;
use tsplay_formats::members::{self, Member};
use tsplay_formats::{FileReader, Media, TapeFormat, Zip, read, write};
use tsplay_media::error::ErrorKind;

fn open(bytes: Vec<u8>) -> Zip<'static> {
    let Media::Zip(zip) = read(bytes, "a.zip").unwrap() else { panic!("not a zip") };
    zip
}

fn ordered(names: &[&'static str]) -> [Vec<&'static str>; 2] {
    let members: Vec<_> = names.iter().map(|&name| Member { name: name.into(), size: 100 }).collect();
    let order = members::order(&members);
    [order.playable, order.notes].map(|indices| indices.into_iter().map(|index| names[index]).collect())
}

#[test]
fn names_alone_give_an_order() {
    let names = [
        "__MACOSX/G/._a.tap",
        "G/",
        "G/._b.tap",
        "G/dirinfo.tap",
        "G/a.wav",
        "G/Part 10.tap",
        "G/part 2.TZX",
        "G/part 2.tap",
        "G/lkdos/x.tap",
        "G/a.img",
        "G/a.pdf",
        "G/a.mp3",
        "G/Notes.txt",
        "G/a.scr",
        "G/a.z80",
    ];
    let playable =
        vec!["G/part 2.tap", "G/part 2.TZX", "G/Part 10.tap", "G/a.z80", "G/a.img", "G/a.wav", "G/a.mp3", "G/a.scr"];
    assert_eq!(ordered(&names), [playable, vec!["G/Notes.txt"]]);
    assert_eq!(ordered(&["lkdos/x.tap", "a.img"])[0], ["a.img", "lkdos/x.tap"]);
    assert_eq!(ordered(&["listing.txt"])[0], ["listing.txt"]);
}

#[test]
fn an_undamaged_image_beats_a_damaged_one_and_either_beats_a_wav() {
    let (whole, wav) =
        (write(&sample_2068(), TapeFormat::Tzx).unwrap(), write(&sample_2068(), TapeFormat::Wav).unwrap());
    let damaged = sample_tap()[..200].to_vec();
    let all: [(&str, &[u8]); 4] = [("a.wav", &wav), ("0.tap", b""), ("a.tap", &damaged), ("a.tzx", &whole)];
    for (count, expected) in [(4, "a.tzx"), (3, "a.tap"), (2, "a.wav")] {
        assert_eq!(open(zip(&all[..count])).choose(FileReader::ALL).unwrap().0, expected);
    }
}

#[test]
fn the_common_reader_chooses_as_the_full_one_does_or_says_that_it_cannot() {
    let (tap, wav) = (sample_tap(), write(&sample_2068(), TapeFormat::Wav).unwrap());
    let choose = |members: &[(&str, &[u8])]| open(zip(members)).choose(FileReader::COMMON).map(|chosen| chosen.0);
    assert_eq!(choose(&[("a.wav", &wav), ("a.tap", &tap)]).unwrap(), "a.tap");
    assert_eq!(choose(&[("a.wav", &wav), ("a.tap", b"")]).unwrap_err().kind, ErrorKind::NoReader);
}

#[test]
fn members_are_found_by_path_or_name_and_notes_are_read() {
    let zip = open(zip(&[("T/cards.p", &sample_p()), ("T/Tarot.txt", b"Shuffle \xA3")]));
    assert_eq!(zip.extract("T/cards.p").unwrap(), sample_p());
    assert_eq!(zip.extract("CARDS.P").unwrap(), sample_p());
    assert_eq!(zip.extract("x.p").unwrap_err().message, "a.zip has no member named x.p.");
    assert_eq!(zip.notes(), [("T/Tarot.txt".into(), "Shuffle £".into())]);
}

#[test]
fn a_zip_with_nothing_to_play_says_what_it_has() {
    let failure = |members: &[(&str, &[u8])]| open(zip(members)).choose(FileReader::ALL).unwrap_err().to_string();
    assert!(
        failure(&[("d/Games.trd", &[0; 99]), ("read.txt", b"Hi")])
            .starts_with("a.zip holds only disk images that TSPlay cannot read, such as Games.trd.")
    );
    assert!(failure(&[("a.pdf", b"%PDF-")]).contains("no tape, cartridge, snapshot or listing"));
    assert_eq!(failure(&[("a.tap", b"")]), "a.tap is empty.");
}

#[test]
fn a_wrong_crc_is_refused() {
    let mut file = zip(&[("a.tap", &sample_tap())]);
    let directory = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[directory + 16] ^= 1;
    assert!(open(file).extract("a.tap").unwrap_err().message.starts_with("a.tap is damaged"));
}

#[test]
fn one_zip_inside_another_is_opened_and_no_deeper() {
    let twice = zip(&[("inner.zip", &zip(&[("a.tap", &sample_tap())]))]);
    assert_eq!(kind(&open(twice.clone()).choose(FileReader::ALL).unwrap().1), "tape");
    assert!(open(zip(&[("outer.zip", &twice)])).choose(FileReader::ALL).is_err());
}

#[test]
fn the_corpus_zip_opens() {
    let file = read_shared("corpus/spectrum/neptunes-caverns.tzx.zip");
    assert_eq!(kind(&open(file).choose(FileReader::ALL).unwrap().1), "tape");
}

//! Oliger disks. Both versions begin with "file 0", a short BASIC menu. After it V2 has a directory, while V1 has only
//! captures, of ten tracks each.

use super::directory::{Directory, Pieces, begins_with_line};
use super::fields::{BLANK, is_name, word};
use super::tracks::{Order, TRACK, Tracks, first_track};
use tsplay_basic::keyword::{LOAD, PRINT};
use tsplay_basic::statements::{literals, statements};
use tsplay_basic::{Dialect, lines};
use tsplay_media::disk::capture::{self, OLIGER_LENGTH, OLIGER_START};
use tsplay_media::disk::{Disk, DiskFile, DiskFileKind, Dos, OLIGER_MENU};
use tsplay_media::error::Result;
use tsplay_media::tape::whole_lines;

/// File 0 ends here. In V2 the directory's head comes next, and in V1 the first capture.
const AFTER_MENU: usize = 0x600;
const ENTRY: usize = 20;
const DIRECTORY_END: u8 = 0x80;
const VARIABLES_TYPE: u8 = 5;
const V1_TRACKS: usize = 10;
/// Where a V1 capture has the number of cylinders on the disk, which the number of sides follows, and its own first
/// cylinder.
const V1_CYLINDERS_AT: usize = AFTER_MENU + 0x101;
const V1_PLACE_AT: usize = AFTER_MENU + 0x108;

/// The cylinders on each side, and the sides.
#[derive(Clone, Copy)]
struct Shape(usize, usize);

enum Version {
    V1(Shape),
    V2(Shape),
}

pub(super) fn read(bytes: &[u8]) -> Option<Result<Disk>> {
    version(bytes).map(|version| match version {
        Version::V1(shape) => read_v1(bytes, shape, menu(bytes)),
        Version::V2(shape) => read_v2(bytes, shape, menu(bytes)),
    })
}

/// None if this is no Oliger disk.
fn version(bytes: &[u8]) -> Option<Version> {
    let (first, menu) = (first_track(bytes), menu(bytes));
    let shape = |at: usize| match first.get(at..at + 2)? {
        &[cylinders @ 10..=u8::MAX, sides @ (1 | 2)] => Some(Shape(cylinders.into(), sides.into())),
        _ => None,
    };
    // The directory's head also counts the tracks that are left for files.
    if let Some(shape) = shape(AFTER_MENU).filter(|shape| shape.0 * shape.1 == 1 + usize::from(word(first, 0x602))) {
        return Some(Version::V2(shape));
    }
    let shape = shape(V1_CYLINDERS_AT).filter(|_| first.get(V1_PLACE_AT) == Some(&0));
    let loads_by_number = menu.as_ref().is_some_and(|menu| menu.data.windows(2).any(|pair| pair == [LOAD, b'/']));
    let has_capture = first.get(AFTER_MENU..).is_some_and(capture::has_oliger_registers);
    let is_v1 = loads_by_number && bytes.len() > AFTER_MENU || shape.is_some() && (has_capture || menu.is_some());
    is_v1.then(|| Version::V1(shape.unwrap_or(Shape(80, 2))))
}

/// File 0 is two lengths, with and without its variables, and then BASIC.
fn menu(bytes: &[u8]) -> Option<DiskFile> {
    let data = bytes[..bytes.len().min(AFTER_MENU)].get(4..4 + usize::from(word(bytes, 0)))?;
    let program = data.get(..word(bytes, 2).into())?;
    let is_basic = begins_with_line(program) && whole_lines(program, 0x0D) == program;
    let file = DiskFile::new(OLIGER_MENU.into(), DiskFileKind::Program, [0, word(bytes, 2)], data.to_vec());
    is_basic.then(|| DiskFile { title: Some("Disk menu".into()), ..file })
}

/// An image of about half its disk's size has either stopped early or lost every other cylinder.
fn orders(bytes: &[u8], Shape(cylinders, sides): Shape) -> Vec<Order> {
    let mut orders = vec![if sides == 1 { Order::OneSide } else { Order::Alternating }];
    orders.push(if sides == 1 { Order::Alternating } else { Order::SideAfterSide });
    let held = bytes.len() / TRACK;
    if cylinders >= 70 && held <= cylinders + 6 {
        orders.insert(if sides == 2 && held + 2 >= cylinders { 0 } else { 2 }, Order::EvenCylinders);
    }
    orders
}

fn read_v2(bytes: &[u8], shape: Shape, menu: Option<DiskFile>) -> Result<Disk> {
    let first = first_track(bytes);
    let listed = first.get(AFTER_MENU + 0x20..).unwrap_or_default().chunks(ENTRY);
    let (entries, spoilt): (Vec<_>, Vec<_>) = listed
        .take_while(|entry| entry[0] != DIRECTORY_END)
        .partition(|entry| entry.len() == ENTRY && is_name(&entry[..10]) && entry[10] <= VARIABLES_TYPE);
    // A file runs on from its first track, changing side before it changes cylinder.
    let track = |tracks: Tracks<'_>, entry: &[u8], index: usize| -> Vec<u8> {
        let place = usize::from(entry[17]) * shape.1 + usize::from(entry[18] != 0) + index;
        tracks.get(place / shape.1, place % shape.1).to_vec()
    };
    let tracks = Tracks::likeliest(bytes, &orders(bytes, shape), |tracks| {
        let evidence = |entry: &&[u8]| match kind(entry) {
            DiskFileKind::Program => usize::from(begins_with_line(&track(tracks, entry, 0))),
            DiskFileKind::Capture => {
                capture::oliger_evidence(&track(tracks, entry, 0), &track(tracks, entry, 1), TRACK as u16)
            }
            _ => 0,
        };
        entries.iter().map(evidence).sum()
    });
    let mut directory = Directory::default();
    if !spoilt.is_empty() {
        directory.pass_over_entry();
    }
    for entry in entries {
        let (name, length) = (DiskFile::name_of(&entry[..10]), word(entry, 11));
        let indices: Vec<u8> = (0..usize::from(length).div_ceil(TRACK) as u8).collect();
        directory.claim(&name, &indices, TRACK)?;
        let mut pieces = Pieces::default();
        indices.iter().for_each(|&index| pieces.push(&track(tracks, entry, index.into()), TRACK));
        let title = menu.as_ref().and_then(|menu| title_in(menu, &name));
        directory.add(name, kind(entry), [word(entry, 13), word(entry, 15)], length, pieces).title = title;
    }
    let label = DiskFile::name_of(first.get(AFTER_MENU + 0x10..AFTER_MENU + 0x20).unwrap_or_default());
    Ok(Disk { first_track: first.to_vec(), ..finish(directory, tracks, Dos::OligerV2, label, menu) })
}

fn kind(entry: &[u8]) -> DiskFileKind {
    match entry[10] {
        _ if [word(entry, 11), word(entry, 13)] == [OLIGER_LENGTH, OLIGER_START] => DiskFileKind::Capture,
        VARIABLES_TYPE => DiskFileKind::Variables,
        other => DiskFileKind::of_type(other),
    }
}

/// Files fill side 0 and then side 1. Each leaves room for a menu at its start, though only the first has one.
fn read_v1(bytes: &[u8], shape @ Shape(cylinders, sides): Shape, menu: Option<DiskFile>) -> Result<Disk> {
    let on_a_side = cylinders / V1_TRACKS;
    let places: Vec<_> = (0..on_a_side * sides).map(|file| (file % on_a_side * V1_TRACKS, file / on_a_side)).collect();
    let is_in_place = |track: &[u8], cylinder: usize| {
        [V1_CYLINDERS_AT, V1_PLACE_AT].map(|at| track.get(at).copied())
            == [cylinders, cylinder].map(|it| Some(it as u8))
    };
    let tracks = Tracks::likeliest(bytes, &orders(bytes, shape), |tracks| {
        places.iter().filter(|&&(cylinder, side)| is_in_place(tracks.get(cylinder, side), cylinder)).count()
    });
    let mut directory = Directory::default();
    for (number, &(cylinder, side)) in (1..).zip(&places) {
        let (name, first) = (format!("{number}"), tracks.get(cylinder, side));
        // The menus give the tenth file the key 0, and go on with letters.
        let key = char::from_digit(if number < 11 { number % 10 } else { number - 1 }, 36).map(String::from);
        let title = menu.as_ref().zip(key).and_then(|(menu, key)| title_in(menu, &key));
        let is_blank = first.iter().skip(AFTER_MENU).all(|&byte| byte == BLANK);
        if is_blank && (title.is_none() || first.len() == TRACK) {
            continue;
        }
        let mut pieces = Pieces::default();
        // An image that has lost a sector has everything after it in the wrong place.
        if is_in_place(first, cylinder) {
            (0..V1_TRACKS).for_each(|index| pieces.push(tracks.get(cylinder + index, side), TRACK));
        }
        pieces.skip(AFTER_MENU);
        directory.add(name, DiskFileKind::Capture, [OLIGER_START, 0], OLIGER_LENGTH, pieces).title = title;
    }
    Ok(finish(directory, tracks, Dos::OligerV1, String::new(), menu))
}

/// The menu goes last, so that a program's number is also its number on the disk.
fn finish(mut directory: Directory, tracks: Tracks, dos: Dos, label: String, menu: Option<DiskFile>) -> Disk {
    directory.files.extend(menu);
    directory.note_half_read(tracks.order == Order::EvenCylinders);
    directory.finish(dos, label, |file| file.name == OLIGER_MENU)
}

/// What a menu prints after a key, as in `PRINT "3. Pinball (Spectrum)"`.
fn title_in(menu: &DiskFile, key: &str) -> Option<String> {
    let bodies = lines(&menu.data[..menu.parameters[1].into()], Dialect::Ts2068).map(|(_, body)| body);
    let all = bodies.flat_map(|body| statements(body).map(move |range| &body[range]));
    let mut printed =
        all.filter(|text| text.first() == Some(&PRINT)).flat_map(|text| literals(text).map(|at| &text[at]));
    printed.find_map(|text| {
        let text = DiskFile::name_of(text);
        let title = text.split_once(". ").filter(|(first, _)| key.len() == 1 && first.eq_ignore_ascii_case(key))?.1;
        let title = title.trim_end_matches("(2068)").trim_end_matches("(Spectrum)").trim();
        (!title.is_empty()).then(|| title.into())
    })
}

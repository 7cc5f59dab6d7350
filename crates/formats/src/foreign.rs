//! Files that people try to open and that cannot be played, so that the message can say what each one is.

use crate::reader::Reader;
use tsplay_media::error::Error;

/// How each file on a +3's disk begins.
pub(crate) const PLUS_3_DOS: &[u8] = b"PLUS3DOS\x1A";

const DISK_ADVICE: &str = "TSPlay reads only raw Larken, Oliger and Aerco images, and Zebra DSK files";
const AUDIO_ADVICE: &str = "Convert it to WAV first";
const ARCHIVE_ADVICE: &str = "Unpack it first, or use a zip";
const NO_PROGRAM: &str = "It holds no program";
const SNAPSHOT_ADVICE: &str = "TSPlay reads only SZX, Z80 and SNA snapshots";
const FILE_ADVICE: &str = "Look for a tape of it";
const OTHER_COMPUTER: &str = "TSPlay does not emulate that computer";

fn refusal(what: &str, advice: &str) -> Error {
    Error::unsupported(format!("The file is {what}. {advice}."))
}

/// Knows a file by its first bytes.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Error> {
    const SIGNATURES: &[(&[u8], &str, &str)] = &[
        (b"RZX!\0", "an RZX recording of someone's game", FILE_ADVICE),
        (PLUS_3_DOS, "a +3DOS file, from a disk of the Spectrum +3", FILE_ADVICE),
        (b"NextV1.", "a NEX program for the ZX Spectrum Next", OTHER_COMPUTER),
        (b"[MACHINE]", "a Z81 snapshot of EightyOne's", "Look for a .p file of it"),
        (b"[CPU]", "a Z81 snapshot of EightyOne's", "Look for a .p file of it"),
        (b"MV - SNA", "a snapshot of an Amstrad CPC", OTHER_COMPUTER),
        (b"C64-TAPE-RAW", "a tape for the Commodore 64", OTHER_COMPUTER),
        (b"C64S tape", "a tape for the Commodore 64", OTHER_COMPUTER),
        (b"C64 tape image", "a tape for the Commodore 64", OTHER_COMPUTER),
        (b"UEF File!\0", "a UEF tape for an Acorn", OTHER_COMPUTER),
        (b"\x1F\xA6\xDE\xBA\xCC\x13\x7D\x74", "a CAS tape for an MSX", OTHER_COMPUTER),
        (b"\x16\x16\x16\x24", "a tape for the Oric", OTHER_COMPUTER),
        (b"Aley's disk backup", "a SAD disk image for the SAM Coupé", OTHER_COMPUTER),
        (b"Creative Voice File\x1A", "a VOC recording", AUDIO_ADVICE),
        (b".snd\0\0", "an AU recording", AUDIO_ADVICE),
        (b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", "WMA sound or WMV video", AUDIO_ADVICE),
        (b"\x1A\x45\xDF\xA3", "WebM or Matroska sound or video", AUDIO_ADVICE),
        (b"CAPS\0\0\0\x0C", "an IPF disk image", DISK_ADVICE),
        (b"\xFD7zXZ\0", "packed with xz", ARCHIVE_ADVICE),
        (b"HXCPICFE", "an HFE disk image", DISK_ADVICE),
        (b"HXCHFEV3", "an HFE disk image", DISK_ADVICE),
        (b"IMD 1.", "an ImageDisk disk image", DISK_ADVICE),
        (b"UDI!", "a UDI disk image", DISK_ADVICE),
        (b"RS-IDE\x1A", "an HDF hard disk image", DISK_ADVICE),
        (b"Rar!\x1A", "a RAR archive", ARCHIVE_ADVICE),
        (b"7z\xBC\xAF", "a 7-Zip archive", ARCHIVE_ADVICE),
        (b"%PDF-", "a PDF document", NO_PROGRAM),
        (b"\x89PNG", "a PNG picture", NO_PROGRAM),
        (b"\xFF\xD8\xFF\xE0", "a JPEG picture", NO_PROGRAM),
        (b"\xFF\xD8\xFF\xE1", "a JPEG picture", NO_PROGRAM),
        (b"GIF8", "a GIF picture", NO_PROGRAM),
    ];
    if let Some((_, what, advice)) = SIGNATURES.iter().find(|(signature, ..)| bytes.starts_with(signature)) {
        return Some(refusal(what, advice));
    }
    (bytes.get(4..8) == Some(b"ftyp")).then(|| refusal("MP4 or M4A sound or video", AUDIO_ADVICE))
}

/// Knows a file by a short mark or none, together with fields that agree with each other or with its size.
pub(super) fn by_header(bytes: &[u8]) -> Option<Error> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
    let (what, advice) = match *bytes {
        _ if is_zx80(bytes) => ("a program for the ZX80 (a .o or .80 file)", OTHER_COMPUTER),
        _ if is_hobeta(bytes) => ("a Hobeta file, from a TR-DOS disk", FILE_ADVICE),
        [12, 0, 0, 0, ..] if has(8, &[0xFF; 4]) => ("a tape in Warajevo's own format", "Convert it to TZX first"),
        [b'S', b'P', ..] if bytes.len() == 38 + word(bytes, 2) && has(4, &[0, 0x40]) => {
            ("an SP snapshot", SNAPSHOT_ADVICE)
        }
        _ if has(0, b"RIFF") && has(8, b"SNAP") => ("a ZXS snapshot", SNAPSHOT_ADVICE),
        [b'T', b'D', 0, _, 10..=21, ..] | [b't', b'd', 0, _, 10..=21, ..] => ("a Teledisk disk image", DISK_ADVICE),
        [b'F', b'D', b'I', 0 | 1, _, 0, 1 | 2, 0, ..] => ("an FDI disk image", DISK_ADVICE),
        [b'S', b'C', b'P', ..] if has(0x2B0, b"TRK") || has(0x2A8, b"TRK") => {
            ("an SCP image of a disk's flux", DISK_ADVICE)
        }
        _ if has(204, b"SDOS") && bytes.len().is_multiple_of(9 * 512) => ("a Didaktik disk image", DISK_ADVICE),
        _ if has(257, b"ustar\0") || has(257, b"ustar  \0") => ("a tar archive", ARCHIVE_ADVICE),
        _ if has(0, b"BZh") && has(4, b"1AY&SY") => ("packed with bzip2", ARCHIVE_ADVICE),
        [_, _, b'-', b'l', b'h', b'0'..=b'7', b'-', _, _, _, 0, ..] => ("an LHA archive", ARCHIVE_ADVICE),
        _ => return None,
    };
    Some(refusal(what, advice))
}

fn word(bytes: &[u8], at: usize) -> usize {
    Reader::new(bytes.get(at..).unwrap_or_default()).word().into()
}

/// The ZX80 saves its memory from 4000 up to E_LINE, and so ends with the marker after its variables.
fn is_zx80(bytes: &[u8]) -> bool {
    const PROGRAM: usize = 0x4028;
    let (variables, end) = (word(bytes, 8), word(bytes, 10));
    (PROGRAM..end).contains(&variables) && bytes.get(end - 0x4001) == Some(&0x80) && bytes.len() < end - 0x4000 + 256
}

/// Its header ends with a checksum, and counts the sectors that follow.
fn is_hobeta(bytes: &[u8]) -> bool {
    let Some((header, data)) = bytes.split_first_chunk::<17>() else { return false };
    let sum: usize = header[..15].iter().map(|&byte| usize::from(byte)).sum();
    (257 * sum + 105) % 0x10000 == word(header, 15) && data.len().div_ceil(256) == usize::from(header[14])
}

/// The Ace's tapes are laid out as a TAP is, and have that name too. Its header is longer, and no block has a flag.
pub(super) fn as_jupiter_ace(bytes: &[u8]) -> Option<Error> {
    let is_ace = bytes.starts_with(&[26, 0]) && word(bytes, 13) + 1 == word(bytes, 28);
    is_ace.then(|| refusal("a tape for the Jupiter Ace", OTHER_COMPUTER))
}

pub(super) fn may_be_scl(bytes: &[u8]) -> bool {
    bytes.starts_with(b"SINCLAIR") && bytes.len() > 256
}

/// An SCL file's signature is a word that could also begin a text.
pub(super) fn as_scl(bytes: &[u8]) -> Option<Error> {
    (may_be_scl(bytes) && super::text::decode(bytes).is_none()).then(|| refusal("an SCL disk image", DISK_ADVICE))
}

/// Guesses at a file that is nothing else, from its size and a byte or two.
pub(super) fn by_shape(bytes: &[u8]) -> Option<Error> {
    const TRDOS_MARK: usize = 0x8E7;
    let size = bytes.len();
    // The ROMs begin with DI, or on the TS1000 by switching the NMI generator off.
    if matches!(size, 0x1000 | 0x2000 | 0x4000 | 0x6000 | 0x8000) && matches!(bytes, [0xF3, ..] | [0xD3, 0xFD, ..]) {
        return Some(refusal(
            "a ROM image, not a program",
            "Name it as a replacement ROM to run under it. A 2068 cartridge has to be a .dck file",
        ));
    }
    let what = match size {
        137_923 | 137_922 => "a Microdrive cartridge image",
        ..80_000 => return None,
        _ if size.is_multiple_of(256) && bytes[TRDOS_MARK] == 0x10 => "a TR-DOS disk image",
        _ if size.is_multiple_of(256) => "probably a raw disk image, but has no directory that TSPlay knows",
        _ => return None,
    };
    Some(refusal(what, DISK_ADVICE))
}

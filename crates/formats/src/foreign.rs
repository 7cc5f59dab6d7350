//! Files that people try to open and that cannot be played, so that the message can say what each one is.

use tsplay_media::error::Error;

const DISK_ADVICE: &str = "TSPlay reads only raw Larken, Oliger and Aerco images, and Zebra DSK files";
const AUDIO_ADVICE: &str = "Convert it to WAV first";
const ARCHIVE_ADVICE: &str = "Unpack it first, or use a zip";
const NO_PROGRAM: &str = "It holds no program";

fn refusal(what: &str, advice: &str) -> Error {
    Error::unsupported(format!("The file is {what}. {advice}."))
}

/// Knows a file by its first bytes.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Error> {
    const SIGNATURES: [(&[u8], &str, &str); 12] = [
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
        return Some(refusal("a ROM image, not a program", "A 2068 cartridge has to be a .dck file"));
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

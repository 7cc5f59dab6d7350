//! T81, EightyOne's tape of TS1000 programs. Each has 32 bytes of name and 16 of length before it, both as text.

use super::reader::Reader;
use super::{limits, p};
use tsplay_media::error::{Error, Result, add_warning};
use tsplay_media::tape::{PImage, Tape, ts1000_name};

pub(super) const SIGNATURE: &[u8] = b"EO81";

fn text(field: &[u8]) -> &str {
    field.split(|&byte| byte == 0).next().and_then(|text| str::from_utf8(text).ok()).unwrap_or_default().trim_ascii()
}

pub(super) fn read(bytes: &[u8]) -> Result<Tape> {
    let mut reader = Reader::new(&bytes[SIGNATURE.len()..]);
    let (mut blocks, mut warnings) = (Vec::new(), Vec::new());
    while !reader.rest.is_empty() {
        let rest = reader.rest;
        let (label, length) = (text(reader.take(32)), text(reader.take(16)));
        let Ok(length) = length.parse::<u32>() else {
            warnings.extend(rest.iter().any(|&byte| byte != 0).then(|| p::ignored_after(rest.len(), blocks.len())));
            break;
        };
        // A pause has a length and no bytes. Other names in these brackets are some tool's own data.
        let data = if label == "<Silence>" { &[] } else { reader.take(length) };
        if label.starts_with('<') && label.ends_with('>') {
            if !data.is_empty() {
                add_warning(&mut warnings, p::ignored_after(data.len(), blocks.len()));
            }
            continue;
        }
        // The tape name may be left out. A program begins with one of these bytes, and a name hardly ever.
        let from_label = ts1000_name::encode(label);
        let named =
            if let [0 | 1 | 0xFF, ..] = data { Some((&from_label[..], data)) } else { ts1000_name::split(data) };
        let program = named.and_then(|(name, data)| Some((name, PImage::new(data).filter(PImage::is_recognisable)?)));
        let found = program.map(|(name, image)| p::block(name, image));
        let block = found.or_else(|| Some(p::packed_program(data, label)?.0)).ok_or_else(|| {
            Error::unsupported("The file is a T81 tape with something on it that is no TS1000 or ZX81 program.")
        })?;
        limits::check_blocks(blocks.len() + 1)?;
        blocks.push(block);
    }
    let mut tape = Tape::new(blocks);
    warnings.into_iter().for_each(|warning| tape.warn(warning));
    Ok(tape)
}

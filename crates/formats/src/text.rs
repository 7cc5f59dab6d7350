//! Text in whichever encoding it came.

/// UTF-8 if the bytes are that, and Windows-1252 otherwise.
///
/// Listings are not like prose, so guessing does harm: even told to expect English, `chardetng` reads Windows's
/// `10 PRINT "£££ £££ £££"` as Cyrillic, and it misread 71 of 894 such test listings. With `encoding_rs` it also weighs
/// 155 kB of gzipped wasm, where this table weighs 1.
pub(super) fn narrow(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => yore::code_pages::CP1252.decode(bytes).into(),
    }
}

/// Text from inside a tape image, where a carriage return ends a line. Other control codes become spaces.
pub(super) fn note(bytes: &[u8]) -> String {
    let lines = narrow(bytes).replace("\r\n", "\n").replace('\r', "\n");
    lines.replace(|c: char| c.is_control() && c != '\n', " ").trim_ascii().into()
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, unless the file is binary.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |bytes: &[u8], low: usize| {
        let units = bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[low], pair[1 - low]]));
        char::decode_utf16(units).map(|c| c.unwrap_or('\0')).collect::<String>()
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, 0),
        [0xFE, 0xFF, rest @ ..] => wide(rest, 1),
        [0xEF, 0xBB, 0xBF, rest @ ..] => narrow(rest),
        [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => wide(bytes, 0),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => wide(bytes, 1),
        _ => narrow(bytes),
    };
    // DOS and CP/M end a file with Ctrl-Z, and fill its last sector.
    let text = text.trim_end_matches(['\x1A', '\0']);
    let (mut plain, mut odd, mut all) = (0usize, 0, 0);
    for c in text.chars() {
        plain += usize::from(c.is_ascii_graphic() || c.is_ascii_whitespace());
        odd += usize::from(c.is_control() && !c.is_ascii_whitespace());
        all += 1;
    }
    (plain > all / 3 && odd <= all / 100).then(|| text.into())
}

/// A changed text in the encoding of the file that it came from, with the same marks at its start and end. It is
/// UTF-8 if that encoding cannot hold it.
pub fn encode_like(text: &str, file: &[u8]) -> Vec<u8> {
    type Encode = fn(&str) -> Option<Vec<u8>>;
    let encodings: [(&[u8], Encode); 4] = [
        (b"\xEF\xBB\xBF", |text| Some(text.into())),
        (b"\xFF\xFE", |text| Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())),
        (b"\xFE\xFF", |text| Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())),
        (b"", |text| yore::code_pages::CP1252.encode(text).ok().map(Into::into)),
    ];
    let old = decode(file);
    let like = |(mark, encode): (&[u8], Encode)| {
        let start = if file.starts_with(mark) { mark } else { &[] };
        let end = file[start.len()..].strip_prefix(&encode(old.as_ref()?)?[..])?;
        Some([start, &encode(text)?, end].concat())
    };
    encodings.into_iter().find_map(like).unwrap_or_else(|| text.into())
}

/// Whether text is a web page, as a server sends in place of a file that it lacks.
pub fn is_web_page(text: &str) -> bool {
    let start = text.trim_ascii_start().as_bytes();
    let opens_with = |tag: &str| start.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag.as_bytes()));
    ["<!doctype", "<html", "<head", "<body", "<?xml", "<!--", "<title", "<h1"].into_iter().any(opens_with)
}

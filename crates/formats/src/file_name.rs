//! What a file's name says: `Title (Year)(Publisher or Last, First)(Machine)(Country)(Type).zip`, give or take.
//!
//! www/source/file-name.ts reads the same names where there is no wasm. tests/collection/names.json holds both to the
//! same cases.

use crate::member_order::{Rank, expected_rank};

/// What may stand before a machine's own name.
const MAKERS: [&str; 8] = ["", "ts", "tc", "zx", "timex", "sinclair", "timexsinclair", "sinclairzx"];
const MACHINES: [(&str, MachineTag); 9] = [
    ("2068", MachineTag::Ts2068),
    ("1000", MachineTag::Ts1000),
    ("1500", MachineTag::Ts1500),
    ("zx81", MachineTag::Zx81),
    ("zx80", MachineTag::Zx80),
    ("pc8300", MachineTag::Pc8300),
    ("spectrum", MachineTag::Spectrum),
    ("2048", MachineTag::Tc2048),
    ("ql", MachineTag::Ql),
];
/// After a comma, these are no first name.
const COMPANIES: [&str; 6] = ["inc", "ltd", "llc", "co", "corp", "the"];

/// A machine that a name can be tagged with. A name with several is for the least of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MachineTag {
    Ts2068,
    Ts1000,
    Ts1500,
    Zx81,
    Zx80,
    Pc8300,
    Spectrum,
    Tc2048,
    Ql,
}

/// The parts of a name, but for its [`machines`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileName {
    pub title: String,
    /// It may be "198x".
    pub year: Option<String>,
    pub publisher: Option<String>,
    /// Such as "Program" or "Cartridge".
    pub media: Option<String>,
}

impl FileName {
    /// Reads the last part of a path.
    pub fn parse(path: &str) -> Self {
        let (title, tags) = title_and_tags(parts(path).last().unwrap_or_default());
        let mut tags = groups(tags, '(', ')').map(|(_, tag)| tag).peekable();
        let date = tags.next_if(|tag| is_date(tag));
        let publisher = tags.next_if(|tag| date.is_some() && !is_about_machine(tag));
        Self {
            title: title.into(),
            year: date.and_then(year_in),
            publisher: publisher.filter(|name| name.len() > 1).map(person),
            // Two letters are a country.
            media: tags.filter(|tag| tag.len() > 2 && !is_about_machine(tag)).last().map(Into::into),
        }
    }

    /// Whether it is in the archive's style, and so was named for what it holds.
    pub fn is_tagged(&self) -> bool {
        self.year.is_some() || self.media.is_some()
    }
}

/// The title as far as its first bracket. A zip's is preferred to its member's, which is often cut short.
pub fn short_title(path: &str) -> String {
    let tagged_zip = parts(path).find(|part| part.contains('(') && squeezed(part).ends_with("zip"));
    let (title, _) = title_and_tags(tagged_zip.or(parts(path).last()).unwrap_or_default());
    let short = title.split('(').next().filter(|short| !short.is_empty()).unwrap_or(title);
    short.trim().chars().filter(|character| !character.is_control()).collect()
}

/// The machines that have a pair of brackets to themselves, anywhere in a path.
pub fn machines(path: &str) -> impl Iterator<Item = MachineTag> {
    let tags = groups(path, '(', ')').chain(groups(path, '[', ']'));
    tags.filter_map(|(_, tag)| machine_in(&squeezed(tag), str::is_empty))
}

/// The year with which text starts, as in "1984", "198x" and "1985-10".
pub fn year_in(text: &str) -> Option<String> {
    starts_with_year(text).then(|| text[..4].to_ascii_lowercase().replace('?', "x"))
}

/// Letters and digits alone, in lower case, so that names can be compared whatever their punctuation.
pub fn squeezed(text: &str) -> String {
    text.chars().filter(|&character| is_letter_or_digit(character)).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// Goes by Unicode's blocks, since its tables would add to every visitor's download.
fn is_letter_or_digit(character: char) -> bool {
    match character {
        '×' | '÷' | '\u{2B0}'..='\u{36F}' | '\u{2000}'..='\u{303F}' => false,
        '\u{C0}'..='\u{D7FF}' => true,
        _ => character.is_ascii_alphanumeric(),
    }
}

/// The folders and the file's own name.
fn parts(path: &str) -> impl Iterator<Item = &str> {
    let slashes = path.match_indices(['/', '\\']).map(|(at, _)| at).filter(|&at| !is_in_maker(path, at));
    let mut start = 0;
    slashes.chain([path.len()]).map(move |end| &path[std::mem::replace(&mut start, end + 1)..end])
}

/// Whether a slash is that of "T/S 2068".
fn is_in_maker(path: &str, slash: usize) -> bool {
    let (before, after) = (path[..slash].strip_suffix('T'), path[slash..].strip_prefix("/S"));
    before.is_some_and(|before| !before.ends_with(is_letter_or_digit))
        && after.is_some_and(|after| matches!(after.bytes().next(), Some(b' ' | b'-' | b'0'..=b'9')))
}

fn title_and_tags(name: &str) -> (&str, &str) {
    let stem = without_extensions(name);
    // A title may have brackets of its own, so the year is the surer mark of where it ends.
    let first_tag = groups(stem, '(', ')').find(|(_, tag)| is_date(tag)).or(groups(stem, '(', ')').next());
    let (title, tags) = stem.split_at(first_tag.map_or(stem.len(), |(at, _)| at));
    (if title.trim().is_empty() { stem } else { title.trim() }, tags)
}

/// `caverns.tzx.zip` is caverns, but `Term v2.5` and `Mr.Do.tap` keep their stops.
fn without_extensions(name: &str) -> &str {
    let mut stem = name;
    while let Some((before, ending)) = stem.rsplit_once('.') {
        let is_known = expected_rank(stem) != Rank::Unknown
            || ["zip", "markdown"].iter().any(|known| known.eq_ignore_ascii_case(ending));
        let is_likely = ending.len() <= 3 && ending.starts_with(|letter: char| letter.is_ascii_alphabetic());
        if !(is_known || is_likely && stem.len() == name.len()) {
            break;
        }
        stem = before;
    }
    stem
}

/// What each pair of brackets holds, and where it opens.
fn groups(text: &str, open: char, close: char) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(open).filter_map(move |(at, _)| Some((at, text[at + 1..].split_once(close)?.0.trim())))
}

/// A dash stands for a year that nobody knows.
fn is_date(tag: &str) -> bool {
    tag == "-" || starts_with_year(tag)
}

fn starts_with_year(text: &str) -> bool {
    let Some((year, rest)) = text.split_at_checked(4) else { return false };
    (year.starts_with("19") || year.starts_with("20") && year != "2068" && year != "2048")
        && year.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'x' | b'X' | b'?'))
        && !rest.starts_with(is_letter_or_digit)
}

/// The machine with which a [`squeezed`] tag begins, if what follows it is allowed.
fn machine_in(tag: &str, may_follow: fn(&str) -> bool) -> Option<MachineTag> {
    MAKERS.iter().filter_map(|maker| tag.strip_prefix(maker)).find_map(|model| {
        let found = MACHINES.iter().find(|(name, _)| model.strip_prefix(name).is_some_and(may_follow));
        found.map(|&(_, machine)| machine)
    })
}

/// A size or a second machine may follow, as in "Spectrum 48K" and "TS1000-TS1500".
fn is_about_machine(tag: &str) -> bool {
    let may_follow =
        |rest: &str| rest.starts_with("ts") || rest.trim_end_matches('k').bytes().all(|byte| byte.is_ascii_digit());
    machine_in(&squeezed(tag), may_follow).is_some()
}

/// "White, Simon" is Simon White.
fn person(name: &str) -> String {
    match name.split_once(", ") {
        Some((last, first))
            if !name.contains('&') && !first.contains(',') && !COMPANIES.contains(&squeezed(first).as_str()) =>
        {
            format!("{first} {last}")
        }
        _ => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// The library has one filter for all that a TS1000 runs.
    fn as_the_library_shows(machine: MachineTag) -> &'static str {
        match machine {
            MachineTag::Ts2068 => "TS2068",
            MachineTag::Ts1000 | MachineTag::Zx81 | MachineTag::Zx80 | MachineTag::Pc8300 => "TS1000",
            MachineTag::Ts1500 => "TS1500",
            MachineTag::Spectrum | MachineTag::Tc2048 => "Spectrum",
            MachineTag::Ql => "QL",
        }
    }

    #[test]
    fn names_are_read_as_the_page_reads_them() {
        let cases: Vec<(String, BTreeMap<String, String>)> =
            serde_json::from_str(include_str!("../../../tests/collection/names.json")).unwrap();
        for (name, expected) in cases {
            let FileName { title, year, publisher, media } = FileName::parse(&name);
            let machine = machines(&name).min().map(|machine| as_the_library_shows(machine).into());
            let parts = [
                ("title", Some(title)),
                ("year", year),
                ("publisher", publisher),
                ("machine", machine),
                ("type", media),
            ];
            let found: BTreeMap<_, _> = parts.into_iter().filter_map(|(key, part)| Some((key.into(), part?))).collect();
            assert_eq!(found, expected, "{name}");
        }
    }

    #[test]
    fn titles_lose_folders_tags_and_extensions() {
        for (path, title) in [
            ("Tarot (1983)(Timex)(US)(TS1000)(Cassette).zip/x/cards.p", "Tarot"),
            ("ZX Term 80 v2.5 (1987)(Nachbaur, Fred).zip", "ZX Term 80 v2.5"),
            ("VU-Calc (80 Col) (198x)(-)(T/S 2068).zip/a.tap", "VU-Calc"),
            ("games/caverns.tzx.zip", "caverns"),
            ("LIST/S 1.tap", "S 1"),
            ("Cups.p", "Cups"),
            ("Term v2.5.81", "Term v2.5"),
            ("Mr.Do.flac", "Mr.Do"),
            ("(é.tap", "(é"),
            ("", ""),
        ] {
            assert_eq!(short_title(path), title);
        }
    }

    #[test]
    fn squeezing_keeps_the_letters_of_any_alphabet() {
        assert_eq!(squeezed("3-D Maze™ £5 ▒ «Тетрис» ção"), "3dmaze5Тетрисção");
    }
}

//! Whether a file is named after a program, as `05-ON ERROR (1985).tap` is after "On Error".

use super::address::base_name;
use tsplay_formats::file_name::squeezed;
use tsplay_formats::members::stem_and_extension;

/// A tape's header has room for this many characters of a name, and members are often named from their headers.
const HEADER_NAME: usize = 10;

/// How well a name fits. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// The same but for case and punctuation.
    Whole,
    /// The same once the file's track number and tags are left out.
    Title,
    /// The file has only as much of the name as a header holds.
    CutShort,
    /// The same once the wanted name's own track number and tags are left out too.
    Renumbered,
}

/// A file's name without its folders and its extension.
pub(super) fn stem(path: &str) -> &str {
    stem_and_extension(base_name(path)).0
}

pub(super) fn fit(path: &str, wanted: &str) -> Option<Fit> {
    let (stem, whole) = (stem(path), squeezed(wanted));
    // Digits that run into the title may be a track number, as in `05CHESS`, or part of it, as in `3D Maze`.
    let glued = stem.bytes().take_while(u8::is_ascii_digit).count();
    let mut titles = titles(stem);
    titles.extend((glued >= 2 && stem[glued..].starts_with(char::is_alphabetic)).then(|| untagged(&stem[glued..])));
    let has = |name: &str| !name.is_empty() && titles.iter().any(|title| squeezed(title) == name);
    let cuts =
        [squeezed(&wanted.chars().take(HEADER_NAME).collect::<String>()), whole.chars().take(HEADER_NAME).collect()];
    if !whole.is_empty() && whole == squeezed(stem) || wanted.eq_ignore_ascii_case(base_name(path)) {
        Some(Fit::Whole)
    } else if has(&whole) {
        Some(Fit::Title)
    } else if cuts.iter().any(|cut| has(cut)) {
        Some(Fit::CutShort)
    } else {
        self::titles(wanted).iter().any(|title| has(&squeezed(title))).then_some(Fit::Renumbered)
    }
}

/// A name, and what is left of it as each word of a track number is taken from its start; each also without its tags.
pub(super) fn titles(name: &str) -> Vec<&str> {
    let mut titles = Vec::new();
    let mut rest = name;
    loop {
        titles.extend([rest, untagged(rest)]);
        let words = rest.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        match words.split_once(|letter: char| !letter.is_alphanumeric()) {
            Some((word, after)) if is_track_word(word) || titles[0].len() > rest.len() && word.len() == 1 => {
                rest = after
            }
            _ => return titles,
        }
    }
}

fn untagged(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or(name)
}

/// Such as `05`, `A3`, `12b`, `Track` and `side2`.
fn is_track_word(word: &str) -> bool {
    let letters = word.trim_matches(|letter: char| letter.is_ascii_digit());
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(letters));
    is_among(&["track", "side", "tape"]) || letters.len() < word.len() && is_among(&["", "a", "b"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_whatever_the_track_number_case_or_punctuation() {
        for (path, wanted, expected) in [
            ("d/On_Error.TAP", "ON ERROR", Some(Fit::Whole)),
            ("05-ON ERROR.tap", "05-on error.tap", Some(Fit::Whole)),
            ("05-ON ERROR.tap", "On Error!", Some(Fit::Title)),
            ("05ONERROR.tap", "On Error", Some(Fit::Title)),
            ("Side A - 12. On-Error (1985)[a].tzx", "on error", Some(Fit::Title)),
            ("B07_3D Maze.p", "3-D Maze", Some(Fit::Title)),
            ("03 1984.tap", "1984", Some(Fit::Title)),
            ("11-Star Raide.tap", "Star Raiders", Some(Fit::CutShort)),
            ("05-Chess.tap", "07 Chess (v2)", Some(Fit::Renumbered)),
            ("3D Maze.tap", "Maze", None),
            ("05-Chess 2.tap", "Chess", None),
            ("05-Super Chess.tap", "Chess", None),
            ("---.tap", "?", None),
        ] {
            assert_eq!(fit(path, wanted), expected, "{path} {wanted}");
        }
    }
}

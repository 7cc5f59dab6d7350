//! Text as the search sees it. www/catalogue/words.ts must cut a query in the same way.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Anything longer is data, and nobody will type it.
const LONGEST: usize = 30;

/// In lower case, without accents or apostrophes, and cut at whatever else is not a letter or a digit.
pub fn words(text: &str) -> Vec<String> {
    let plain = DecomposingNormalizerBorrowed::new_nfd().normalize(text).to_lowercase();
    let plain = plain.replace(|letter| matches!(letter, '\u{300}'..='\u{36F}' | '\'' | '’'), "");
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().take(LONGEST).collect()).collect()
}

/// All the words as one, so that "vucalc" is VU-Calc.
pub fn as_one_word(text: &str) -> String {
    words(text).concat().chars().take(LONGEST).collect()
}

/// Single letters and small numbers are in nearly every program, so they are kept only for titles.
pub fn is_telling(word: &str) -> bool {
    word.chars().count() >= if word.bytes().all(|byte| byte.is_ascii_digit()) { 4 } else { 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cut_as_the_page_cuts_them() {
        let cases: Vec<(String, Vec<String>)> =
            serde_json::from_str(include_str!("../../../../tests/collection/words.json")).unwrap();
        for (text, expected) in cases {
            assert_eq!(words(&text), expected);
        }
    }
}

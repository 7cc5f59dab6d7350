//! What a mend would change, word by word.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How many words and signs are shown on either side of a change.
const CONTEXT: usize = 3;

/// A stretch of a line that stays as it is, and then one that is replaced.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename = "MendChange")]
pub struct Change {
    /// A long one has its middle left out.
    pub kept: String,
    /// The end of a row is shown as ↵.
    pub old: String,
    /// What takes its place.
    pub new: String,
}

/// Names and numbers are whole, and so are runs of spaces and of row ends. Any other sign stands alone.
fn words(line: &str) -> Vec<&str> {
    let is_of_word = |sign: char| sign.is_alphanumeric() || sign == '$';
    let (mut words, mut start, mut previous) = (Vec::new(), 0, None);
    for (at, sign) in line.char_indices() {
        let goes_on = |before: char| is_of_word(before) && is_of_word(sign) || before == sign && sign.is_whitespace();
        if previous.replace(sign).is_some_and(|before| !goes_on(before)) {
            words.push(&line[std::mem::replace(&mut start, at)..at]);
        }
    }
    words.extend((start < line.len()).then(|| &line[start..]));
    words
}

fn shortened(words: &[&str], head: usize, tail: usize) -> String {
    match words.len().checked_sub(tail).filter(|&end| end > head + 2) {
        Some(end) => [&words[..head], &["…"], &words[end..]].concat().concat(),
        None => words.concat(),
    }
}

pub(super) fn changes(old: &str, new: &str) -> Vec<Change> {
    let (old, new) = (words(old), words(new));
    let (mut changes, mut change) = (Vec::new(), Change::default());
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, was, now) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            let head = if was.start == 0 { 0 } else { CONTEXT };
            let tail = if was.end == old.len() && now.end == new.len() { 0 } else { CONTEXT };
            change.kept = shortened(&old[was], head, tail).replace('\n', " ");
        } else {
            [change.old, change.new] = [&old[was], &new[now]].map(|words| words.concat().replace('\n', "↵"));
            changes.push(std::mem::take(&mut change));
        }
    }
    changes.extend((!change.kept.is_empty()).then_some(change));
    changes
}

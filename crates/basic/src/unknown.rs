//! Names what the tokeniser did not understand. It is apart from that, since typing at the prompt needs none of it.

use super::escape;
use super::text::skip_name;
use super::tokenize::{BAD_ESCAPE, Fault, NO_KEYWORD};

/// The fault's message, with the word or escape in it where that helps.
pub fn message(fault: &Fault, line: &[char]) -> String {
    match &fault.message[..] {
        BAD_ESCAPE => BAD_ESCAPE.replacen("This", &escape::as_written(line, fault.at), 1),
        NO_KEYWORD => {
            let word = String::from_iter(&line[fault.at..skip_name(line, fault.at).max(fault.at + 1)]);
            if ["PLAY", "SPECTRUM"].iter().any(|known| word.eq_ignore_ascii_case(known)) {
                format!("{word} is a keyword of the 128K Spectrum, which this machine does not have.")
            } else {
                format!("A statement must start with a keyword, and \"{word:.20}\" is not one.")
            }
        }
        other => other.to_owned(),
    }
}

//! The keys that make a command on a real keyboard, where each keyword is one key.

use tsplay_machine::Model;

/// A `+` at either end of a key stands for the shift that gives signs.
const WORDS: &[(&str, &[&str])] = &[
    ("LOAD", &["J"]),
    ("RUN", &["R"]),
    ("GO TO", &["G"]),
    ("GOTO", &["G"]),
    ("CLS", &["V"]),
    ("CLEAR", &["X"]),
    ("PAUSE", &["M"]),
    ("POKE", &["O"]),
    ("NEW", &["A"]),
    ("RANDOMIZE", &["T"]),
    ("USR", &[EXTEND, "L"]),
    ("OUT", &[EXTEND, "+O"]),
    ("CODE", &[EXTEND, "I"]),
    ("DATA", &[EXTEND, "D"]),
    ("RESTORE", &[EXTEND, "S"]),
    ("SCREEN$", &[EXTEND, "+K"]),
    ("\"", &["+P"]),
    (":", &["+Z"]),
    ("$", &["+4"]),
    ("()", &["+8", "+9"]),
];
/// Both shifts, which put a 2068 in its extended mode.
const EXTEND: &str = "CAPS SHIFT+";

/// Each press, up to ENTER. Keys that are held together are joined by `+`.
pub(super) fn presses(command: &str, model: Model) -> Vec<String> {
    let shift = match model {
        Model::Ts2068 => "SYMBL SHIFT",
        Model::Spectrum => "SYMBOL SHIFT",
        Model::Ts1000 | Model::Ts1500 => "SHIFT",
    };
    let with_shift = |key: &str| match key {
        EXTEND => format!("{key}{shift}"),
        _ if key.starts_with('+') => format!("{shift}{key}"),
        _ => key.into(),
    };
    let (mut presses, mut rest) = (Vec::new(), command);
    while let Some(first) = rest.chars().next() {
        let word = WORDS.iter().find(|(word, _)| rest.starts_with(word));
        match (word, first) {
            (Some((_, keys)), _) => presses.extend(keys.iter().copied().map(with_shift)),
            (_, ' ') => {}
            (_, ',') => presses.push(with_shift(if model.is_ts1000() { "+." } else { "+N" })),
            _ => presses.push(first.to_ascii_uppercase().into()),
        }
        rest = &rest[word.map_or(first.len_utf8(), |(word, _)| word.len())..];
    }
    presses.push("ENTER".into());
    presses
}

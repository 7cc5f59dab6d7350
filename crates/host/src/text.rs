//! Wording for messages and reports.

/// Names from files stay text: they can neither break a line nor reach a terminal as commands.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// "1 file", "2 files".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

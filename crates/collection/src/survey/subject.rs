//! A file or a member, and how the report names it.

use tsplay_formats::members;

use super::row::Row;

#[derive(Clone, Default)]
pub struct Subject {
    /// See [`Row::file`].
    pub file: String,
    /// The name that the emulator sees, which may carry a tag for the machine.
    pub name: String,
    pub member: Option<String>,
    /// The only program to check.
    pub program: Option<String>,
    /// The parts of a link that name the file.
    pub link: Vec<(&'static str, String)>,
}

impl Subject {
    pub fn new(file: &str) -> Self {
        Self { file: file.into(), name: file.rsplit('/').next().unwrap_or(file).into(), ..Self::default() }
    }

    /// A member of this zip.
    pub fn inside(&self, member: &str) -> Self {
        Self { name: format!("{}/{member}", self.name), member: Some(member.into()), ..self.clone() }
    }

    /// A row with no verdict yet.
    pub fn row(&self) -> Row {
        let title = members::stem_and_extension(self.name.rsplit('/').next().unwrap_or_default()).0.into();
        Row { file: self.file.clone(), member: self.member.clone(), title, ..Row::default() }
    }
}

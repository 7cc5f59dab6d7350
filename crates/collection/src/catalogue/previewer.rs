//! Has a survey take each program's preview, as the overrides say.

use tsplay_engine::contents::Contents;
use tsplay_machine::Model;
use tsplay_media::error::Result;
use tsplay_tools::Emulator;

use super::overrides::Override;
use super::preview::Preview;
use crate::survey::extension::{Extension, ProgramPlace};
use crate::survey::row::{Extra, Row};
use crate::survey::store::Store;

pub struct Previewer<'a> {
    pub store: &'a Store,
    pub overrides: &'a [Override],
    /// From a source's name to the path by which an override would name it.
    pub path_of: fn(&str) -> String,
}

impl Previewer<'_> {
    /// The overrides that change how a file is run. The last comes first, since it wins.
    fn for_file(&self, file: &str) -> impl Iterator<Item = &Override> {
        let path = (self.path_of)(file);
        self.overrides.iter().rev().filter(move |it| it.changes_run() && it.names(&path))
    }

    fn for_program(&self, program: &ProgramPlace) -> impl Iterator<Item = &Override> {
        self.for_file(program.file).filter(|it| it.choice.holds(program.member, program.number, program.name))
    }
}

impl Extension for Previewer<'_> {
    fn conditions(&self, file: &str) -> String {
        format!("{:?}", self.for_file(file).map(|it| (&it.choice, it.machine, &it.press)).collect::<Vec<_>>())
    }

    fn machine(&self, program: &ProgramPlace) -> Option<Model> {
        self.for_program(program).find_map(|it| it.machine)
    }

    fn inspect(
        &self,
        program: &ProgramPlace,
        emulator: &mut Emulator,
        contents: &Contents,
    ) -> Result<(Extra, Vec<u8>)> {
        let keys = self.for_program(program).find_map(|it| it.press.as_deref());
        let (preview, poster) = Preview::take(emulator, contents, keys, self.store)?;
        Ok((Extra { files: preview.files().cloned().collect(), facts: serde_json::json!(preview) }, poster))
    }
}

/// Takes the preview out of a row. A program that could not be started has none.
pub fn take_preview(row: &mut Row) -> Option<Preview> {
    serde_json::from_value(row.extra.take()?.facts).ok()
}

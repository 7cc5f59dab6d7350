//! The BASIC that the visitor has made their own: its text for the editor, starting it afresh, and sharing it.

mod edited_start;
mod listing_link;

pub use edited_start::{EditedStart, Made};
pub use listing_link::ListingLink;
use serde::Serialize;
use tsplay_basic::{Part, Program, compile, compile_all, detect_dialect, lines, list_for_editing};
use tsplay_engine::contents::Medium;
use tsplay_engine::game::Game;
use tsplay_formats::Media;
use tsplay_media::tape::File;

/// How the BASIC in memory stands to the file that was opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Kinship {
    /// It is that file's, so the file's own link leads to it.
    Same,
    /// It is a listing that the visitor has changed.
    ChangedListing,
    /// It is from a tape, a disk or a snapshot, and the visitor has changed it.
    ChangedFile,
    /// It was typed, or loaded from somewhere else.
    Other,
}

/// The length of the BASIC before the visitor changed it, if they have.
fn original_length(game: &Game) -> usize {
    game.session.edited_from.map_or(game.machine().basic().program.len(), usize::from)
}

pub(crate) fn original_file<'a>(game: &Game, files: &'a [File<'a>]) -> Option<&'a File<'a>> {
    files.iter().find(|file| file.has_basic_of_length(original_length(game)))
}

fn medium(game: &Game) -> &Medium {
    &game.origin.opened.contents.medium
}

/// See [`Kinship`].
pub fn kinship(game: &Game) -> Kinship {
    let (machine, medium) = (game.machine(), medium(game));
    let is_stranger = (game.has_other_tape() || matches!(medium, Medium::Nothing))
        && original_file(game, &medium.files()).is_none()
        && lines(machine.basic().program, machine.basic().dialect).next().is_some();
    match (game.session.edited_from, medium) {
        (Some(0), _) => Kinship::Other,
        _ if is_stranger && !machine.runs_cartridge_basic() => Kinship::Other,
        (None, _) => Kinship::Same,
        (_, Medium::Listing(..)) => Kinship::ChangedListing,
        _ => Kinship::ChangedFile,
    }
}

/// The program in memory, with nothing of what was saved with it.
pub(crate) fn in_memory(game: &Game) -> Program {
    let view = game.machine().basic();
    Program::bare(view.dialect, view.program, &[])
}

/// The text to edit. For a listing that is still as it was opened, it is that text, with whatever the compiler left out.
pub fn text_for_editing(game: &Game) -> String {
    let (contents, program) = (&game.origin.opened.contents, in_memory(game));
    let is_as_opened = matches!(contents.medium, Medium::Listing(..)) && kinship(game) == Kinship::Same;
    let text = match tsplay_formats::read(&contents.source[..], &contents.name) {
        Ok(Media::Text(text)) if is_as_opened => text_of_part(text, &program, contents.plan.program),
        _ => None,
    };
    match text {
        Some(text) if detect_dialect(&text) == program.dialect => text,
        Some(text) => format!("# machine: {}\n{text}", program.dialect.name()),
        None => list_for_editing(&program),
    }
}

/// The whole text, unless running it would start another of its programs than the one with this number.
fn text_of_part(text: String, program: &Program, number: Option<usize>) -> Option<String> {
    let (listing, index) = (compile_all(&text, Some(program.dialect)), number.unwrap_or(1).saturating_sub(1));
    // In an older state, number 1 may be what is now another program.
    let is_it = |part: &&Part| part.program.as_ref().is_ok_and(|it| it.lines.len() == program.lines.len());
    let span = listing.parts.get(index).filter(|part| listing.parts.len() == 1 || is_it(part))?.span.clone();
    Some(if index == listing.main { text } else { text[span].to_owned() })
}

fn is_from_file(game: &Game) -> bool {
    !matches!(medium(game), Medium::Nothing | Medium::Listing(..))
        && kinship(game) != Kinship::Other
        && !game.machine().runs_cartridge_basic()
}

/// The lines in memory, with the variables and the start that a version of them would have. It is empty unless they
/// are from a file.
pub fn listing_as_saved(game: &Game) -> String {
    if !is_from_file(game) {
        return String::new();
    }
    let files = medium(game).files();
    let file = original_file(game, &files);
    // A snapshot has no file of BASIC, and starts with whatever was in memory.
    let variables = file.and_then(File::basic).map_or(game.machine().basic().variables, |[_, saved]| saved).into();
    list_for_editing(&Program { variables, autostart: file.and_then(|file| file.autostart), ..in_memory(game) })
}

/// Whether a text is a version of a program that came with other things, such as code or variables. It should then be
/// run by an [`EditedStart`], and not by itself.
pub fn is_version_of_file(game: &Game, text: &str) -> bool {
    let view = game.machine().basic();
    let shares_a_line = |program: Program| {
        let old: Vec<_> = lines(view.program, view.dialect).collect();
        program.dialect == view.dialect && lines(&program.lines, view.dialect).any(|line| old.contains(&line))
    };
    is_from_file(game) && compile(text, None).is_ok_and(shares_a_line)
}

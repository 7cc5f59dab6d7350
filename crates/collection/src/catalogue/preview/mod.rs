//! What a catalogue needs to know of a program beyond its verdict: its best picture, its words, and what it uses.

mod identity;
mod png;
mod poster_score;
mod run;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsplay_basic::{SpanKind, key_use, spans};
use tsplay_engine::assist::Status;
use tsplay_engine::contents::{Contents, Kind, Options};
use tsplay_media::error::Result;
use tsplay_tools::Emulator;

use crate::survey::store::{PICTURES, RESULTS, Store};
pub use identity::{basic_digest, basic_lines};
use run::PreviewRun;

/// One program, as a visitor would see it. The names of files are paths in the store.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Preview {
    /// The same for every copy of the program, wherever it is.
    pub identity: String,
    /// See [`basic_digest`].
    pub basic: Option<String>,
    pub thumbnail: String,
    pub clip: Option<String>,
    /// A [`Text`].
    pub text: String,
    /// How much the poster shows. A blank one has 0.
    pub poster_score: u32,
    /// Those of [`FEATURES`] that it has.
    pub seen: Vec<String>,
    pub is_cartridge: bool,
    /// It is code or data that nothing starts.
    pub is_data: bool,
}

const FEATURES: [&str; 4] = ["sound", "joystick", "printer", "two-part"];

/// The words by which a program can be found.
#[derive(Default, Serialize, Deserialize)]
pub struct Text {
    /// The rows that its screens showed.
    pub screen: Vec<String>,
    pub basic: Vec<String>,
    /// The keywords that stand outside strings and REMs.
    pub keywords: BTreeSet<String>,
}

impl Preview {
    /// Starts the emulator's program afresh and watches it. `keys` are typed in place of our own guesses, and the
    /// poster is then what they lead to. Gives the poster too, as a PNG.
    pub fn take(
        emulator: &mut Emulator,
        contents: &Contents,
        keys: Option<&str>,
        store: &Store,
    ) -> Result<(Self, Vec<u8>)> {
        let needs_tape = emulator.activity().status == Status::NeedsTape;
        emulator.restart(None, None)?;
        let program = identity::Program::of(emulator, contents);
        let mut run = PreviewRun::of(emulator, keys)?;
        // With fast loading, a loading screen is gone before it has been seen.
        if let Some(screen) = program.screen.as_ref().filter(|_| keys.is_none()) {
            let mut viewer = emulator.sibling();
            if viewer.open(Some(screen.clone()), Options::named("loading.scr"), |_| None).is_ok() {
                viewer.run_seconds(0.1);
                run.offer_still(&viewer);
            }
        }

        let listed = spans(&program.lines, program.dialect, &[]);
        let keywords = listed.iter().flat_map(|line| &line.spans).filter(|span| span.kind == SpanKind::Keyword);
        let keywords: BTreeSet<String> = keywords.flat_map(|span| keywords_in(&span.text, program.dialect)).collect();
        let uses = |wanted: &[&str]| wanted.iter().any(|&word| keywords.contains(word));
        let has = [
            run.made_sound || uses(&["BEEP", "SOUND"]),
            run.read_joystick || uses(&["STICK"]) || key_use(&program.lines, program.dialect).kempston,
            run.printed || uses(&["LPRINT", "LLIST", "COPY"]),
            needs_tape || program.has_parts,
        ];
        let text = Text { screen: run.rows(), basic: basic_lines(&program.lines, program.dialect), keywords };
        let (plan, (poster, poster_score)) = (emulator.plan(), run.poster());
        let preview = Self {
            identity: program.identity,
            basic: basic_digest(&text.basic),
            thumbnail: store.save_picture(&png::thumbnail(poster)?)?,
            clip: run.clip()?.map(|gif| store.keep(PICTURES, "gif", &gif)).transpose()?,
            text: store.keep(RESULTS, "json", &serde_json::to_vec(&text).unwrap_or_default())?,
            poster_score,
            seen: FEATURES.iter().zip(has).filter(|&(_, has)| has).map(|(&name, _)| name.into()).collect(),
            is_cartridge: plan.kind == Kind::Cartridge,
            is_data: plan.kind == Kind::Tape
                && program.lines.is_empty()
                && program.screen.is_none()
                && poster_score == 0,
        };
        Ok((preview, png::poster(poster)?))
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        [&self.thumbnail, &self.text].into_iter().chain(&self.clip)
    }
}

/// Keywords that follow one another are one span, and some keywords are two words.
fn keywords_in(span: &str, dialect: tsplay_basic::Dialect) -> Vec<String> {
    let spaced = format!(" {} ", span.replace(['<', '>', '=', '*'], " "));
    let known = tsplay_basic::keywords(dialect).into_iter().map(str::trim);
    known.filter(|word| spaced.contains(word) && spaced.contains(&format!(" {word} "))).map(Into::into).collect()
}

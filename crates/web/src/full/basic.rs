//! BASIC as text.

use serde::Serialize;
use tsify::{Ts, Tsify};
use tsplay_basic::{self as basic, Diagnostic, Dialect, ListedLine, PrintedSpan, Span, Variable};
use tsplay_engine::contents::{program_of, start_line, tape_of_listing, with_other_parts};
use tsplay_formats::{FileReader, Media, TapeFormat, fragment};
use tsplay_machine::Model;
use tsplay_tools::own_program::{self, Kinship};
use wasm_bindgen::prelude::*;

use super::files::{TapeFileType, format_of};
use crate::emulator::Emulator;
use crate::values::{Js, plain, typed};

fn dialect(machine: Ts<Model>) -> Js<Dialect> {
    plain(machine).map(Model::dialect)
}

#[wasm_bindgen]
impl Emulator {
    /// The program in memory, as text that compiles back to the same lines.
    #[wasm_bindgen(js_name = listingText)]
    pub fn listing_text(&self) -> String {
        own_program::text_for_editing(&self.player.emulator().game)
    }

    /// For a "proofread" job.
    #[wasm_bindgen(js_name = listingAsSaved)]
    pub fn listing_as_saved(&self) -> String {
        own_program::listing_as_saved(&self.player.emulator().game)
    }

    pub fn kinship(&self) -> Ts<Kinship> {
        typed(&own_program::kinship(&self.player.emulator().game))
    }

    /// Whether this text is to be run by an "edited" job, and not as a file.
    #[wasm_bindgen(js_name = isVersionOfFile)]
    pub fn is_version_of_file(&self, text: &str) -> bool {
        own_program::is_version_of_file(&self.player.emulator().game, text)
    }

    pub fn listing(&self) -> Vec<Ts<ListedLine>> {
        let view = self.player.emulator().machine().basic();
        basic::spans(view.program, view.dialect, view.udgs).iter().map(typed).collect()
    }

    pub fn variables(&self) -> Vec<Ts<Variable>> {
        let view = self.player.emulator().machine().basic();
        basic::variables(view.variables, view.dialect).iter().map(typed).collect()
    }
}

/// The listings of the page that an embed is on.
#[wasm_bindgen]
pub struct PrintedListings(basic::PrintedListings);

#[wasm_bindgen]
impl PrintedListings {
    #[wasm_bindgen(constructor)]
    pub fn new(texts: Vec<String>) -> Self {
        Self(basic::PrintedListings::new(texts))
    }

    /// Where they print this line of the program in memory.
    pub fn find(&mut self, emulator: &Emulator, line: u16) -> Option<Ts<PrintedSpan>> {
        let view = emulator.player.emulator().machine().basic();
        self.0.find(view.program, view.dialect, line).as_ref().map(typed)
    }
}

/// The machine that a listing is for, and the first error that keeps it from being made.
#[derive(Serialize, Tsify)]
pub struct ListingCheck {
    machine: Dialect,
    error: Option<Diagnostic>,
}

#[wasm_bindgen(js_name = checkListing)]
pub fn check_listing(text: &str, machine: Option<Ts<Model>>) -> Js<Ts<ListingCheck>> {
    let chosen = machine.map(dialect).transpose()?;
    let (machine, error) = match basic::compile(text, chosen) {
        Ok(program) => (program.dialect, None),
        Err(errors) => (chosen.unwrap_or_else(|| basic::detect_dialect(text)), errors.into_iter().next()),
    };
    Ok(typed(&ListingCheck { machine, error }))
}

/// The text in a file, or in a member of a zip.
#[wasm_bindgen(js_name = textIn)]
pub fn text_in(file: &[u8], member: Option<String>) -> Option<String> {
    match FileReader::ALL.read(file, "").ok()? {
        Media::Text(text) => Some(text),
        Media::Zip(zip) => text_in(&zip.extract(&member?).ok()?, None),
        _ => None,
    }
}

/// Splits one line of source. The spans' texts join to give the line.
#[wasm_bindgen]
pub fn highlight(line: &str, machine: Ts<Model>) -> Js<Vec<Ts<Span>>> {
    Ok(basic::highlight(line, dialect(machine)?).iter().map(typed).collect())
}

#[wasm_bindgen]
pub fn keywords(machine: Ts<Model>) -> Js<Vec<String>> {
    Ok(basic::keywords(dialect(machine)?).into_iter().map(String::from).collect())
}

#[wasm_bindgen(js_name = makeTape)]
pub fn make_tape(text: &str, name: &str, file_type: Ts<TapeFileType>, machine: Option<Ts<Model>>) -> Js<Vec<u8>> {
    let (listing, format) = (basic::compile_all(text, machine.map(dialect).transpose()?), format_of(file_type)?);
    let program = program_of(&listing.parts[listing.main])?;
    let tape = tape_of_listing(program, name, Some(start_line(program)))?;
    let tape = if format == TapeFormat::P { tape } else { with_other_parts(&tape, &listing)?.0 };
    Ok(tsplay_formats::write(&tape, format)?)
}

/// The value of a `#basic=` link.
#[wasm_bindgen(js_name = packText)]
pub fn pack_text(text: &str) -> String {
    fragment::pack_text(text)
}

#[wasm_bindgen(js_name = unpackText)]
pub fn unpack_text(link: &str) -> Js<String> {
    Ok(fragment::unpack_text(link)?)
}

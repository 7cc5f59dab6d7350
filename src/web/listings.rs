//! The wasm's functions for BASIC as text.

use wasm_bindgen::prelude::*;

use super::{Console, Js, json, tape_format};
use crate::assist::start::tape_of_listing;
use crate::basic::{self, Dialect, Program};
use crate::error::{Error, Result};
use crate::history::packed;
use crate::rare::rarely;
use crate::{Model, formats};

fn dialect(machine: &str) -> Result<Dialect> {
    Ok(machine.parse::<Model>()?.dialect())
}

#[wasm_bindgen]
impl Console {
    pub fn listing_text(&self) -> Js<String> {
        let view = self.emulator.machine().basic();
        let (dialect, lines, variables) = (view.dialect, view.program.to_vec(), Vec::new());
        let program = Program { dialect, lines, variables, name: None, autostart: None, warnings: Vec::new() };
        Ok(rarely(|| Ok(basic::list_for_editing(&program)))?)
    }

    pub fn listing(&self) -> Js<String> {
        let view = self.emulator.machine().basic();
        Ok(rarely(|| Ok(json(&basic::spans(view.program, view.dialect, view.udgs))))?)
    }

    pub fn variables(&self) -> Js<String> {
        let view = self.emulator.machine().basic();
        Ok(rarely(|| Ok(json(&basic::variables(view.variables, view.dialect))))?)
    }
}

/// Gives the machine and the diagnostics.
#[wasm_bindgen]
pub fn check_listing(text: &str, machine: Option<String>) -> Js<String> {
    let chosen = machine.as_deref().map(dialect).transpose()?;
    Ok(rarely(|| {
        Ok(json(&match basic::compile(text, chosen) {
            Ok(program) => (program.dialect, program.warnings),
            Err(diagnostics) => (chosen.unwrap_or_else(|| basic::detect_dialect(text)), diagnostics),
        }))
    })?)
}

#[wasm_bindgen]
pub fn highlight(line: &str, machine: &str) -> Js<String> {
    Ok(rarely(|| Ok(json(&basic::highlight(line, dialect(machine)?))))?)
}

#[wasm_bindgen]
pub fn keywords(machine: &str) -> Js<String> {
    Ok(rarely(|| Ok(json(&basic::keywords(dialect(machine)?))))?)
}

#[wasm_bindgen]
pub fn make_tape(text: &str, name: &str, format: &str, machine: Option<String>) -> Js<Vec<u8>> {
    Ok(rarely(|| {
        let program = basic::compile(text, machine.as_deref().map(dialect).transpose()?)
            .map_err(|diagnostics| Error::bad_input(diagnostics.first().map_or(String::new(), ToString::to_string)))?;
        let first_line = basic::lines(&program.lines, program.dialect).next().map(|(number, _)| number);
        formats::write(&tape_of_listing(&program, name, program.autostart.or(first_line))?, tape_format(format)?)
    })?)
}

#[wasm_bindgen]
pub fn pack_text(text: &str) -> Js<String> {
    Ok(rarely(|| Ok(packed::pack_text(text)))?)
}

#[wasm_bindgen]
pub fn unpack_text(link: &str) -> Js<String> {
    Ok(rarely(|| packed::unpack_text(link))?)
}

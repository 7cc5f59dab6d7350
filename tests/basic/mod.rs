//! BASIC as text and as bytes.

mod bas2tap;
mod basin;
mod display;
mod edit_line;
mod format_1;
mod joined;
mod key_use;
mod labels;
mod layout;
mod limits;
mod notation;
mod numerals;
mod on_the_machine;
mod oracles;
mod pages;
mod printed;
mod proofreading;
mod round_trip;
mod several;
mod syntax_check;

use tsplay_basic::{Diagnostic, Dialect, Program, compile, lines};
use tsplay_formats::{self as formats, Media};
use tsplay_media::tape::{FileKind, PImage, catalogue};

use crate::common::shared;

fn program(text: &str, dialect: Dialect) -> Program {
    compile(text, Some(dialect)).unwrap_or_else(|errors| panic!("{}\nin:\n{text}", errors[0]))
}

/// The bytes of one line, given without its number.
fn body(text: &str, dialect: Dialect) -> Vec<u8> {
    lines(&program(&format!("1 {text}"), dialect).lines, dialect).next().unwrap().1.to_vec()
}

fn first_error(text: &str, dialect: Option<Dialect>) -> Diagnostic {
    compile(text, dialect).expect_err(text).remove(0)
}

fn warns(program: &Program, words: &str) -> bool {
    program.warnings.iter().any(|warning| warning.message.contains(words))
}

/// The BASIC programs on a tape.
fn programs_on(bytes: &[u8], name: &str) -> Vec<Program> {
    let Ok(Media::Tape(tape)) = formats::read(bytes, name) else { return Vec::new() };
    let files = catalogue(&tape);
    let programs = files.iter().filter(|file| file.kind.is_program()).map(|file| {
        let (dialect, (lines, variables)) = if file.kind == FileKind::Ts1000Program {
            let image = PImage::new(file.data).unwrap();
            (Dialect::Ts1000, (image.program(), image.variables()))
        } else {
            (Dialect::Ts2068, file.data.split_at(file.variables_offset.unwrap().min(file.data.len())))
        };
        Program {
            dialect,
            lines: lines.to_vec(),
            variables: variables.to_vec(),
            name: None,
            autostart: file.autostart,
            warnings: Vec::new(),
        }
    });
    programs.collect()
}

/// Every BASIC program of the corpus, with its file's name.
fn corpus() -> Vec<(String, Program)> {
    let mut found = Vec::new();
    for folder in ["ts2068", "spectrum", "ts1000", "pages"] {
        let mut paths: Vec<_> = std::fs::read_dir(shared(&format!("corpus/{folder}")))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end != "png" && end != "wav")) {
            let name = path.file_name().unwrap().to_str().unwrap();
            found
                .extend(programs_on(&std::fs::read(path).unwrap(), name).into_iter().map(|one| (name.to_owned(), one)));
        }
    }
    found
}

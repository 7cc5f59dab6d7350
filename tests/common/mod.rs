//! What tests need from outside the repository: ROMs, programs, and other people's work in `../shared`.
//!
//! Where one is lacking, the function that looks for it ends the test as ignored.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod harness;

use std::path::{Path, PathBuf};
use std::process::Command;

use harness::skip;
use tsplay::Rom;

/// A folder that has every ROM: `roms/`, where the build puts them, or else the one in `../shared`.
pub fn rom_folder() -> PathBuf {
    let folders = ["roms", "../shared/roms"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let has_all = |folder: &PathBuf| Rom::ALL.iter().all(|rom| folder.join(rom.file_name()).is_file());
    folders.into_iter().find(has_all).unwrap_or_else(|| skip("every ROM in roms/"))
}

/// The image that has this name in the manifest.
pub fn read_rom(name: &str) -> Vec<u8> {
    std::fs::read(rom_folder().join(name)).unwrap()
}

/// A path under `../shared`. With no such folder the test is skipped; with it, a missing file fails.
pub fn shared(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !root.is_dir() {
        skip(&format!("../shared/{path}"));
    }
    let file = root.join(path);
    assert!(file.exists(), "../shared/{path} is missing");
    file
}

/// The bytes of a file under `../shared`; see [`shared`].
pub fn read_shared(path: &str) -> Vec<u8> {
    std::fs::read(shared(path)).unwrap()
}

/// The rows of the index of a folder of the corpus, each as a function from a column's name to its value.
pub fn corpus_index(folder: &str) -> Vec<impl Fn(&str) -> String> {
    let text = String::from_utf8(read_shared(&format!("corpus/{folder}/index.tsv"))).unwrap();
    let mut rows = text.lines().map(|row| row.split('\t').map(String::from).collect::<Vec<_>>());
    let names = rows.next().unwrap();
    rows.map(|row| (names.clone(), row))
        .map(|(names, row)| move |name: &str| row[names.iter().position(|known| known == name).unwrap()].clone())
        .collect()
}

/// An outside program, ready for its arguments.
#[expect(clippy::disallowed_methods, reason = "this is the one way to an outside program")]
pub fn program(name: &str) -> Command {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|file| file.is_file());
    Command::new(found.unwrap_or_else(|| skip(&format!("{name} on PATH"))))
}

/// A PNG's size and bytes, with any palette looked up.
pub fn pixels(path: &Path) -> (png::OutputInfo, Vec<u8>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap(), bytes)
}

//! Access to other people's work, which tests read in place from `../shared`.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says that a test did not run. Writes past the harness, which would swallow `eprintln!`.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("SKIPPED {test}: {reason}\n").as_bytes()).unwrap();
}

/// A path under `../shared`. With no such folder the test is skipped; with it, a missing file fails.
pub fn shared(path: &str) -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if !root.is_dir() {
        skip(&format!("it needs ../shared/{path}"));
        return None;
    }
    let file = root.join(path);
    assert!(file.exists(), "../shared/{path} is missing");
    Some(file)
}

/// The bytes of a file under `../shared`; see [`shared`].
pub fn read_shared(path: &str) -> Option<Vec<u8>> {
    shared(path).map(|file| std::fs::read(file).unwrap())
}

/// Whether an independent tool is installed. CI installs them all, so there a missing one fails.
pub fn has_oracle(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{program} is not installed");
        skip(&format!("it needs {program} on PATH"));
    }
    found
}

/// A PNG's size and bytes, with any palette looked up.
pub fn pixels(path: &Path) -> (png::OutputInfo, Vec<u8>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut bytes).unwrap(), bytes)
}

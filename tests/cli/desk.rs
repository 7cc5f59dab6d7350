//! Runs the command in a folder of its own.

use crate::common;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_media::tape::{Block, Header, Tape};

/// A folder to work in, and the ROMs.
pub struct Desk {
    pub folder: tempfile::TempDir,
    pub roms: PathBuf,
    /// The server that stands in for archive.org, or nothing.
    pub mirror: String,
}

impl Desk {
    pub fn new() -> Self {
        Self { roms: common::rom_folder(), folder: tempfile::tempdir().unwrap(), mirror: String::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = super::binary();
        command
            .current_dir(&self.folder)
            .env("TSPLAY_ROMS", &self.roms)
            .env("TSPLAY_MIRROR", &self.mirror)
            .env("NO_PROXY", "127.0.0.1")
            .args(arguments.split(' '));
        // At its usual effort, playing would take most of the tests' time.
        let is_survey = ["check ", "catalogue "].iter().any(|name| arguments.starts_with(name));
        if is_survey && !arguments.contains("--effort") && !arguments.contains("--merge") {
            command.args(["--effort", "0"]);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The exit status and the message.
    pub fn fail(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    /// Some fields of each row of a report.
    pub fn rows(&self, out: &str, fields: &str) -> Value {
        let rows: Vec<Value> = serde_json::from_str(&self.text(&format!("{out}/report.json"))).unwrap();
        rows.iter().map(|row| fields.split(' ').map(|field| row[field].clone()).collect::<Value>()).collect()
    }
}

/// A TAP of programs that start themselves.
pub fn tap(programs: &[(&str, &str)]) -> Vec<u8> {
    let blocks = programs.iter().flat_map(|(name, listing)| {
        let lines = tsplay_basic::compile(listing, Some(tsplay_basic::Dialect::Ts2068)).unwrap().lines;
        Block::file(&Header::program(name.as_bytes(), lines.len() as u16, Some(1), lines.len() as u16), &lines)
    });
    formats::write(&Tape::new(blocks.collect()), TapeFormat::Tap).unwrap()
}

pub fn hello() -> Vec<u8> {
    tap(&[("hello", "10 PRINT \"hello\"")])
}

pub fn club() -> Vec<u8> {
    tap(&[("first", "10 PRINT \"one\""), ("second", "40 PRINT x")])
}

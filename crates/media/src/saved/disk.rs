//! The disk drive, and what programs have saved beside its disk.

use serde::{Deserialize, Serialize};

use super::chunks::tags;

tags! {
    b'I': Drive,
    b'W': DiskChanges,
    b'Y': Drives,
}

/// The disk itself is the program's file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    pub folder: String,
    pub takes_next_statement: bool,
    pub is_paged_in: bool,
    pub awaited: Awaited,
    pub verb: u8,
    pub arguments: Vec<Argument>,
    pub unprinted: Vec<u8>,
    pub fast_loop: Option<FastLoop>,
    pub error: Option<DosError>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Awaited {
    Nothing,
    Workspace,
    Value,
    Printing,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    Word(u8),
    Text(String),
    Number(u16),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FastLoop {
    pub counter: u16,
    pub limit: u16,
    pub line: u16,
    pub statement: u8,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DosError {
    pub message: String,
    pub program: Option<u32>,
}

/// A browser also stores this by itself, beside the image.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiskChanges(pub Vec<DiskChange>);

/// It is absent while only the first drive has been used. Drives are counted from 0.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Drives {
    pub chosen: u8,
    /// The drive of each of the [`DiskChanges`].
    pub of_changes: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DiskChange {
    pub name: String,
    pub kind: DiskFileKind,
    pub parameters: [u16; 2],
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
    pub is_erased: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum DiskFileKind {
    Program,
    Numbers,
    Characters,
    Code,
    Screen,
    Variables,
    Capture,
    Unknown,
}

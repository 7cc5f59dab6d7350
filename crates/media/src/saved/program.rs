//! The memory, and the program that the state is of.

use serde::{Deserialize, Serialize};

use super::chunks::tags;

tags! {
    b'G': Program,
    b'F': File,
    b'C': Cartridge,
    b'X': OtherTape,
    b'R': Contents,
    b'D': Difference,
    b'Q': SecondEdition,
}

/// What was opened, so that nothing need be worked out again before a restart.
#[derive(Serialize, Deserialize)]
pub struct Program {
    pub kind: Kind,
    pub title: String,
    pub number: Option<u32>,
    pub first_block: u32,
    pub manual: bool,
    pub code_address: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub enum Kind {
    Prompt,
    Tape,
    Listing,
    Cartridge,
    Snapshot,
    Screen,
}

/// The opened file. A link names it instead.
#[derive(Serialize, Deserialize)]
pub struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// The file was read by the rules of the second edition. It is absent where those of the first give the same.
#[derive(Serialize, Deserialize)]
pub struct SecondEdition;

/// A cartridge beside the program, as DCK.
#[derive(Serialize, Deserialize)]
pub struct Cartridge(#[serde(with = "serde_bytes")] pub Vec<u8>);

/// What is in the deck in place of the program's own tape, as TZX. It is empty for an empty deck.
#[derive(Serialize, Deserialize)]
pub struct OtherTape(#[serde(with = "serde_bytes")] pub Vec<u8>);

/// The RAM, and the blocks of the program's tape that are not as its file has them.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub made_blocks: Vec<MadeBlock>,
    #[serde(with = "serde_bytes")]
    pub ram: Vec<u8>,
}

/// A block that was compiled from a listing, or mended.
#[derive(Serialize, Deserialize)]
pub struct MadeBlock {
    pub index: u32,
    pub is_ts1000: bool,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// In a link: [`Contents`], as its difference from the pieces of ROM and program that have these checksums.
#[derive(Serialize, Deserialize)]
pub struct Difference {
    pub pieces: Vec<u32>,
    pub delta: Delta,
}

/// Each copy is a count of literals to take first, an offset and a length. Literals that are left over come last.
#[derive(Serialize, Deserialize)]
pub struct Delta {
    pub copies: Vec<(u32, u32, u32)>,
    pub literals: Vec<u8>,
}

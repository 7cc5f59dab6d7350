//! One file of a collection.

use std::path::PathBuf;

/// A file to check.
pub struct Source {
    /// Its path or address, as the report shows it.
    pub name: String,
    pub place: Place,
    /// Its checksum, if that is known without fetching it.
    pub version: Option<String>,
}

impl Source {
    pub fn new(name: String, place: Place) -> Self {
        Self { name, place, version: None }
    }
}

pub enum Place {
    /// With its path from the folder that was named, and whether it was only found there.
    Disk { path: PathBuf, relative: String, was_found: bool },
    /// The name is the address.
    Web,
}

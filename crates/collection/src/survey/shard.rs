//! A part of a collection, for one of several machines.

use std::str::FromStr;

use super::source::{Place, Source};
use super::store::digest;

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("use I/N, with I from 1 to N"),
        }
    }
}

impl Shard {
    /// Goes by a hash of the name, so that adding a file moves no other, and each machine may mount the folder
    /// where it likes.
    pub(crate) fn holds(self, source: &Source) -> bool {
        let name = if let Place::Disk { relative, .. } = &source.place { relative } else { &source.name };
        u64::from_str_radix(&digest(name.as_bytes())[..16], 16).is_ok_and(|hash| hash % self.count == self.index - 1)
    }
}

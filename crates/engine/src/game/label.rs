//! What a page calls a game, and the keys under which it stores things for it. Stored work depends on these forms.

use serde::{Deserialize, Serialize};

use crate::contents::{Kind, Plan, UNNAMED};

/// A game's title and keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Label {
    /// The page's own number for it.
    pub tag: u32,
    /// For a heading.
    pub title: String,
    /// It is a listing that has no name of its own, so the title is only a stand-in.
    pub is_unnamed: bool,
    /// The same for the same program on every visit: saves and key mappings are filed under it.
    pub identity: String,
    /// The same for every program of one disk.
    pub disk_key: String,
    /// It was picked up part way through, from a save or a link to a moment.
    pub restored: bool,
    /// The visitor has named a program, and need not be offered the tape's menu.
    pub is_chosen: bool,
}

impl Label {
    /// `origin` is the file's address or its [`fingerprint`]. A bare prompt has neither.
    pub fn of(plan: &Plan, origin: Option<&str>) -> Self {
        let is_unnamed = plan.kind == Kind::Listing && ["", UNNAMED].contains(&&*plan.title);
        let title = match () {
            _ if is_unnamed => "BASIC listing".into(),
            _ if !plan.title.is_empty() => plan.title.clone(),
            _ => format!("{} BASIC", plan.machine.dialect().title()),
        };
        let (member, program) = (plan.member.as_deref(), plan.program.map(|number| number.to_string()));
        let parts = [origin.or(Some(plan.machine.dialect().name())), member, program.as_deref()];
        Self { title, is_unnamed, identity: parts.map(Option::unwrap_or_default).join("|"), ..Self::default() }
    }

    /// Fills in the key of a disk, which is the identity less the program's number.
    pub(crate) fn with_disk_key(self) -> Self {
        Self { disk_key: self.identity.rsplit_once('|').map_or("", |(disk, _)| disk).into(), ..self }
    }
}

/// Tells local files apart, by FNV-1a. A long recording is known well enough by its start and its length.
pub fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{}-{}", bytes.len(), bytes.iter().take(1 << 20).fold(0x811C_9DC5, step))
}

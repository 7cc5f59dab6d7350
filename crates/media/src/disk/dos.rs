//! The disk systems, and how each names its files.

use super::file::{DiskFile, DiskFileKind};

/// What the DOS calls file 0 here. No other file can have a name so long.
pub const OLIGER_MENU: &str = "Disk menu 0";

/// The file that Larken's DOS starts by itself.
pub const LARKEN_MENU: &str = "AUTOSTART";

/// The disk system that wrote a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dos {
    /// Larken's LKDOS.
    Larken,
    /// The first version of Oliger's JLO SAFE, whose files have numbers and no directory.
    OligerV1,
    /// The second, whose files have names.
    OligerV2,
    /// The Aerco FD-68.
    Aerco,
    /// Zebra's FDD, which runs the Timex Operating System.
    Zebra,
}

impl Dos {
    /// Its maker's name.
    pub fn title(self) -> &'static str {
        match self {
            Self::Larken => "Larken",
            Self::OligerV1 => "Oliger V1",
            Self::OligerV2 => "Oliger V2",
            Self::Aerco => "Aerco",
            Self::Zebra => "Zebra",
        }
    }

    /// Whether two names mean the same file.
    pub fn same_name(self, one: &str, other: &str) -> bool {
        one == other || matches!(self, Self::Aerco | Self::Zebra) && one.eq_ignore_ascii_case(other)
    }

    /// Whether saving one would replace the other.
    pub fn same_file(self, one: &DiskFile, other: &DiskFile) -> bool {
        self.same_name(&one.name, &other.name) && (one.kind == other.kind || !self.tells_kinds_apart())
    }

    /// Whether files of different kinds may share a name.
    pub fn tells_kinds_apart(self) -> bool {
        !matches!(self, Self::Larken | Self::Zebra)
    }
}

/// The ending that a command of Aerco's puts on a name, for each type of file in turn.
pub const AERCO_TYPES: [(&str, DiskFileKind); 9] = [
    ("bas", DiskFileKind::Program),
    ("dat", DiskFileKind::Numbers),
    ("chr", DiskFileKind::Characters),
    ("bin", DiskFileKind::Code),
    ("scr", DiskFileKind::Screen),
    ("aro", DiskFileKind::Unknown),
    ("lro", DiskFileKind::Unknown),
    ("but", DiskFileKind::Unknown),
    ("var", DiskFileKind::Variables),
];

/// The name and the kind that a command such as `CAT "a:menu.bas",` asks for.
pub fn split_aerco_name(typed: &str) -> Option<(&str, DiskFileKind)> {
    let (name, ending) = typed.rsplit(':').next()?.rsplit_once('.')?;
    AERCO_TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(ending)).map(|&(_, kind)| (name, kind))
}

//! The curator's own file of corrections.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use tsplay_formats::text;
use tsplay_host::files::{bad_file, io_error, read_input};
use tsplay_machine::Model;
use tsplay_media::error::{Error, Result};
use tsplay_tools::Emulator;

const MAPPED: [&str; 6] = ["up", "down", "left", "right", "fire", "buttons"];
const SIGNATURES: [(&[u8], &str); 4] =
    [(b"\x89PNG", "png"), (b"\xFF\xD8\xFF", "jpg"), (b"GIF8", "gif"), (b"RIFF", "webp")];

/// One item of the file. docs/catalogue.md describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    file: String,
    member: Option<String>,
    program: Option<String>,
    title: Option<String>,
    poster: Option<PathBuf>,
    machine: Option<String>,
    keys: Option<String>,
    press: Option<String>,
    #[serde(default, alias = "hidden")]
    hide: bool,
}

pub struct Override {
    /// The name of a file or of a page, with or without its folders.
    pub file: String,
    pub choice: Choice,
    pub machine: Option<Model>,
    /// Typed before the poster is taken.
    pub press: Option<String>,
    pub title: Option<String>,
    /// A picture, and the extension that it should have.
    pub poster: Option<(Vec<u8>, &'static str)>,
    /// For a link's `keys=`.
    pub keys: Option<String>,
    pub hide: bool,
}

/// Some programs of a file. What is left out does not narrow it.
#[derive(Debug)]
pub struct Choice {
    /// A path in a zip, with or without its folders.
    pub member: Option<String>,
    /// A name, or a number counted from 1.
    pub program: Option<String>,
}

impl Choice {
    pub fn holds(&self, member: Option<&str>, number: usize, name: &str) -> bool {
        let same = |one: &str, other: &str| one.trim().eq_ignore_ascii_case(other.trim());
        let is_member = |wanted: &String| {
            member.is_some_and(|path| same(path, wanted) || same(path.rsplit('/').next().unwrap_or(path), wanted))
        };
        self.member.as_ref().is_none_or(is_member)
            && self.program.as_ref().is_none_or(|wanted| same(wanted, name) || same(wanted, &number.to_string()))
    }
}

/// A mistake here stops the command, since going on might publish what was meant to be hidden.
pub fn read(path: &Path) -> Result<Vec<Override>> {
    let text = text::decode(&read_input(path)?).unwrap_or_default();
    if text.is_empty() && path.metadata().is_ok_and(|file| file.len() > 3) {
        return Err(bad_file("understand", path, "it is not text"));
    }
    let items: Option<Vec<Item>> =
        serde_norway::from_str(&text).map_err(|cause| bad_file("understand", path, cause))?;
    let checked = |item: Item| {
        let file = item.file.clone();
        item.checked(path.parent().unwrap_or(path))
            .map_err(|error| Error::new(error.kind, format!("In {}, for {file}: {error}", path.display())))
    };
    items.unwrap_or_default().into_iter().map(checked).collect()
}

impl Item {
    fn checked(self, folder: &Path) -> Result<Override> {
        let machine = self.machine.map(|name| {
            let model = Model::ALL.into_iter().find(|model| model.name().eq_ignore_ascii_case(name.trim()));
            let known = Model::ALL.map(Model::name).join(", ");
            model.ok_or_else(|| Error::bad_input(format!("The machine can be {known}, but not {name}.")))
        });
        let keys = self.keys.map(|keys| keys.replace(' ', ""));
        let is_mapped =
            |pair: &str| pair.split_once(':').is_some_and(|(name, _)| MAPPED.contains(&&*name.to_lowercase()));
        if keys.as_ref().is_some_and(|keys| !keys.split(',').all(is_mapped)) {
            return Err(Error::bad_input(
                "`keys` is a mapping such as left:5,right:8. For keys to type before the poster is taken, use `press`.",
            ));
        }
        if let Some(press) = &self.press {
            Emulator::default().type_keys(press)?;
        }
        let poster = self.poster.map(|path| {
            let bytes = std::fs::read(folder.join(&path)).map_err(|cause| io_error("read", &path, cause))?;
            let known = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start));
            let (_, extension) = known.ok_or_else(|| bad_file("use", &path, "it is not a PNG, JPEG, GIF or WebP"))?;
            Ok::<_, Error>((bytes, *extension))
        });
        Ok(Override {
            file: self.file.trim().into(),
            choice: Choice { member: self.member, program: self.program },
            machine: machine.transpose()?,
            press: self.press,
            title: self.title,
            poster: poster.transpose()?,
            keys,
            hide: self.hide,
        })
    }
}

impl Override {
    /// `path` has the file's folders, and is not encoded.
    pub fn names(&self, path: &str) -> bool {
        let start = path.len().saturating_sub(self.file.len());
        path.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(&self.file))
            && (start == 0 || path[..start].ends_with('/'))
    }

    /// Whether the program must be run in another way for it.
    pub fn changes_run(&self) -> bool {
        self.machine.is_some() || self.press.is_some()
    }
}

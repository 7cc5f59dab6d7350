//! A whole item of archive.org as the files to check.

use serde::Deserialize;
use tsplay_engine::link::{Goal, Lookup, Stepper, encode};
use tsplay_formats::members::{self, Rank};
use tsplay_host::remote::{self, Downloader};
use tsplay_media::error::{Error, Result};
use url::Url;

use super::source::{Place, Source};

const ARCHIVE: &str = "https://archive.org";

#[derive(Deserialize)]
struct Metadata {
    result: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    name: String,
    #[serde(default)]
    source: String,
    md5: Option<String>,
}

/// An item of archive.org, or of a server with the same paths.
pub struct ArchiveItem {
    root: String,
    /// As it stands in an address.
    name: String,
}

impl ArchiveItem {
    /// From the address of its page, of its downloads or of its metadata.
    pub fn at(address: &str) -> Option<Self> {
        let url = Url::parse(address.trim()).ok()?;
        // A link to some words on the item's page names one zip.
        if url.fragment().is_some_and(|fragment| fragment.starts_with(":~:")) {
            return None;
        }
        let path = url.path().trim_end_matches('/');
        let path = path.strip_suffix("/files").filter(|path| path.contains("/metadata/")).unwrap_or(path);
        let (before, name) = path.rsplit_once('/')?;
        let (folder, route) = before.rsplit_once('/')?;
        let is_archive = matches!(url.host_str(), Some("archive.org" | "www.archive.org"));
        // Any site may have a folder called download, with files in it.
        let is_item = matches!(route, "details" | "metadata" | "download") && (is_archive || !name.contains('.'));
        let is_item = is_item && (is_archive || route != "download" || url.path().ends_with('/'));
        let root = if is_archive { ARCHIVE.into() } else { url.origin().ascii_serialization() + folder };
        is_item.then(|| Self { root, name: name.into() })
    }

    /// The programs that were uploaded to it. Each comes with its checksum, so one that is unchanged costs no request.
    pub fn sources(&self) -> Result<Vec<Source>> {
        let Self { root, name } = self;
        let wanted = remote::wanted(Goal::Play)?;
        let server = wanted.mirror.as_ref().filter(|_| root == ARCHIVE).unwrap_or(root);
        let address = remote::address(&format!("{server}/metadata/{name}/files"))?;
        let list = Downloader::default().find(Stepper::new(Lookup::ALL, address, wanted))?;
        let metadata: Metadata = serde_json::from_slice(&list.bytes)
            .map_err(|_| Error::bad_input(format!("{root} did not list the files of an item called {name}.")))?;
        // Replaced zips live on under history/.
        let is_program = |file: &File| {
            let is_zip = members::stem_and_extension(&file.name).1.eq_ignore_ascii_case("zip");
            file.source == "original"
                && !file.name.starts_with("history/")
                && !members::is_document(&file.name)
                && (is_zip || members::expected_rank(&file.name) != Rank::Unknown)
        };
        let source = |file: File| Source {
            version: file.md5.map(|md5| format!("md5 {md5}")),
            ..Source::new(format!("{root}/download/{name}/{}", encode(&file.name).replace("%2F", "/")), Place::Web)
        };
        Ok(metadata.result.into_iter().filter(is_program).map(source).collect())
    }
}

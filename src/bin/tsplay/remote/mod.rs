//! Files on the web: links, downloads, and archive.org's zips.

mod archive;
mod download;
mod link;

pub use archive::Listing;
pub use download::{Downloader, Reply, refusal};
pub use link::{Link, encode, file_name};

use tsplay::error::Result;
use url::Url;

/// A downloaded file.
pub struct Fetched {
    pub bytes: Vec<u8>,
    /// The file's name, or for a member fetched alone, the zip's name, a slash and the member's.
    pub name: String,
    /// The member, if it was fetched alone. Otherwise any that was asked for is still inside `bytes`.
    pub member: Option<String>,
}

/// Downloads a file. From a zip on archive.org, only the wanted member or the best one is fetched.
pub fn fetch(downloader: &Downloader, url: &Url, member: Option<&str>) -> Result<Fetched> {
    let Some(listing) = Listing::fetch(downloader, url)? else {
        return Ok(Fetched { bytes: downloader.get(url)?, name: file_name(url), member: None });
    };
    let (member, bytes) = listing.fetch_best(downloader, member)?;
    Ok(Fetched { bytes, name: format!("{}/{member}", file_name(url)), member: Some(member) })
}

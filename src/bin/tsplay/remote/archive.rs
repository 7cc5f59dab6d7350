//! archive.org lists a zip at `ZIP/` and unpacks a member at `ZIP/MEMBER`. Many zips are large only for a recording
//! that is not needed.

use super::download::{Downloader, Reply};
use super::link::{archive_zip, encode, file_name, is_archive_org};
use tsplay::error::{Error, Result};
use tsplay::formats::members::{self, Member};
use tsplay::formats::{limits, text};
use url::Url;

/// What a zip on archive.org holds.
pub struct Listing {
    url: Url,
    pub members: Vec<Member>,
    /// The listing's table, which changes when the zip does.
    pub table: String,
}

impl Listing {
    /// `None` if the address is not of such a zip, so that the file has to be fetched whole.
    pub fn fetch(downloader: &Downloader, url: &Url) -> Result<Option<Self>> {
        if archive_zip(url).is_none() {
            return Ok(None);
        }
        let address = inside(url, "");
        let page = match downloader.request(&address, None)? {
            Reply::Refused(_) if !is_archive_org(url) => return Ok(None),
            reply => reply.into_body(url)?,
        };
        let page = String::from_utf8_lossy(&page);
        match between(&page, "archext", "</table>") {
            Some(table) => Ok(Some(Self { url: url.clone(), members: rows(table)?, table: table.into() })),
            None if is_archive_org(url) => {
                Err(Error::bad_input(format!("archive.org did not list what {} holds.", file_name(url))))
            }
            None => Ok(None),
        }
    }

    /// The name and the bytes of the wanted member, or else of the best. No more are fetched than it takes to know.
    pub fn fetch_best(&self, downloader: &Downloader, wanted: Option<&str>) -> Result<(String, Vec<u8>)> {
        let zip_name = file_name(&self.url);
        let candidates = members::candidates(&self.members, wanted, &zip_name)?;
        let (index, bytes) =
            members::best(&self.members, &candidates, &zip_name, &mut |index| self.fetch_member(downloader, index))?;
        Ok((self.members[index].name.clone(), bytes))
    }

    /// Reports disagree on whether the slashes of a member's path should be escaped, so both ways are tried.
    pub fn fetch_member(&self, downloader: &Downloader, index: usize) -> Result<Vec<u8>> {
        let Member { name, size } = &self.members[index];
        let escaped = encode(name);
        let address = inside(&self.url, &escaped.replace("%2F", "/"));
        let mut reply = downloader.request(&address, None)?;
        let is_missing = |reply: &Reply| match reply {
            Reply::Body(bytes, _) => *size > 0 && is_no_file(bytes),
            other => matches!(other, Reply::Refused(404)),
        };
        if is_missing(&reply) && name.contains('/') {
            reply = downloader.request(&inside(&self.url, &escaped), None)?;
        }
        if matches!(reply, Reply::Body(..)) && is_missing(&reply) {
            return Err(Error::bad_input(format!(
                "Cannot download {address}: the server sent no file, or a web page."
            )));
        }
        reply.into_body(&address)
    }
}

/// A failure to unpack a member can come with the status 200.
fn is_no_file(bytes: &[u8]) -> bool {
    bytes.is_empty() || text::is_web_page(&String::from_utf8_lossy(&bytes[..bytes.len().min(256)]))
}

fn inside(zip: &Url, path: &str) -> Url {
    let mut url = zip.clone();
    url.set_path(&format!("{}/{path}", zip.path()));
    url
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The page leaves its cells unclosed. A member's path is the text of its row's link, and its size is the last cell.
fn rows(table: &str) -> Result<Vec<Member>> {
    let member = |row: &str| {
        let name = html_escape::decode_html_entities(between(row, "<a ", "</a>")?.split_once('>')?.1).into_owned();
        let size = row.rsplit_once("<td")?.1.split(['>', '<']).nth(1)?.trim().parse().unwrap_or(0);
        (!name.ends_with('/')).then_some(Member { name, size })
    };
    let checked =
        |(index, member): (usize, Member)| limits::check_member(index, member.name.as_bytes()).map(|()| member);
    table.split("<tr").filter_map(member).enumerate().map(checked).collect()
}

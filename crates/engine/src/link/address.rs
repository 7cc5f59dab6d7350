//! The address of a file, and the shapes that archive.org gives it.

use super::escapes::{decode, encode, encode_path};
use tsplay_media::error::{Error, Result};

pub(super) const ARCHIVE: &str = "https://archive.org";
const CORS_HOST: &str = "https://cors.archive.org";
pub(super) const DEFAULT_ITEM: &str = "timex-sinclair-software-archive";

/// Makes an address absolute against a base and normalises it, as the URL Standard says. The caller supplies this,
/// since a browser has it built in.
pub type Resolve = fn(address: &str, base: Option<&str>) -> Option<String>;

/// A file on the web, or one member of a zip there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// Absolute, http or https, and with no fragment, user name or password.
    pub url: String,
    /// A path inside the zip, not encoded.
    pub member: Option<String>,
}

impl Address {
    /// Reads an address that may end in `#member`, or on archive.org in `/member`.
    pub fn parse(text: &str, base: Option<&str>, resolve: Resolve) -> Result<Self> {
        let text = text.trim();
        if let Some(address) = on_archive_org(text) {
            return Ok(address);
        }
        let (address, fragment) = cut(text, '#');
        let url = web_url(address, base, resolve)?;
        if let Some(address) = on_archive_org(&format!("{url}#{fragment}")) {
            return Ok(address);
        }
        Ok(match split_after_zip(&url) {
            Some((zip, rest)) if rest.starts_with('/') && ItemFile::of(zip).is_some() => {
                Self::new(zip.into(), member_in(rest).unwrap_or(fragment))
            }
            _ => Self::new(url, fragment),
        })
    }

    fn new(url: String, encoded_member: &str) -> Self {
        Self { url, member: (!encoded_member.is_empty()).then(|| decode(encoded_member)) }
    }

    /// The last part of the path, or else the host.
    pub fn file_name(&self) -> String {
        file_name(&self.url)
    }

    /// The shortest parts of a link that name the file.
    pub fn link_parts(&self) -> Vec<(&'static str, String)> {
        let zip = ItemFile::of(&self.url).filter(|file| file.root == ARCHIVE && !file.is_cors && is_zip(file.path));
        match zip.map(|zip| cut(zip.path, '/')) {
            Some((DEFAULT_ITEM, zip)) => vec![("zip", decode(zip))],
            Some((item, zip)) => vec![("zip", decode(zip)), ("item", decode(item))],
            None => vec![("url", self.url.clone())],
        }
    }
}

/// A file of an item, on archive.org or on a host that has the same paths.
pub(super) struct ItemFile<'a> {
    /// What stands before `/download/` or `/cors/`.
    pub root: &'a str,
    /// `ITEM/FILE`, encoded.
    pub path: &'a str,
    pub is_cors: bool,
}

impl<'a> ItemFile<'a> {
    pub fn of(url: &'a str) -> Option<Self> {
        let file = match url.split_once("/cors/") {
            Some((ARCHIVE | CORS_HOST, path)) => Self { root: ARCHIVE, path, is_cors: true },
            _ => url.split_once("/download/").map(|(root, path)| Self { root, path, is_cors: false })?,
        };
        (file.path.contains('/') && !url.contains('?') && (file.root == ARCHIVE || is_zip(url))).then_some(file)
    }

    pub fn url(&self, root: &str, route: &str) -> String {
        format!("{root}/{route}/{}", self.path)
    }
}

/// Neither name is encoded.
pub(super) fn archive_url(start: &str, route: &str, item: &str, file: &str) -> String {
    format!("{start}/{route}/{}/{}", encode(item), encode_path(file))
}

/// This reads text, not a parsed URL: a link that lost one level of encoding has `#` and `?` inside its names.
fn on_archive_org(text: &str) -> Option<Address> {
    let (scheme, rest) = text.split_once("//")?;
    let (host, rest) = cut(rest, '/');
    let (route, rest) = cut(rest, '/');
    let is_among = |word: &str, words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if !(is_among(scheme, &["", "http:", "https:"])
        && is_among(host, &["archive.org", "www.archive.org", "cors.archive.org"])
        && is_among(route, &["download", "details", "cors"]))
    {
        return None;
    }
    let (start, route) = match (is_among(route, &["cors"]), is_among(host, &["cors.archive.org"])) {
        (true, true) => (CORS_HOST, "cors"),
        (true, false) => (ARCHIVE, "cors"),
        (false, _) => (ARCHIVE, "download"),
    };
    let (item, rest) = rest.split_at(rest.find(['/', '#', '?'])?);
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    // A browser's link to some words on the item's page, where the words are a zip's name.
    let (file, member) = match split_after_zip(rest.strip_prefix("#:~:text=").unwrap_or(rest)) {
        Some((zip, after)) => (zip, member_in(after).unwrap_or(cut(after, '#').1)),
        None => cut(rest, '#'),
    };
    let is_file = !item.is_empty() && !file.is_empty() && (is_zip(file) || !file.contains('?'));
    is_file.then(|| Address::new(archive_url(start, route, &decode(item), &decode(file)), member))
}

/// Parts text after the first `.zip` that ends a name.
fn split_after_zip(text: &str) -> Option<(&str, &str)> {
    let ends_name = |end: usize| matches!(text.as_bytes().get(end), None | Some(b'/' | b'?' | b'#'));
    (1..=text.len())
        .filter(|&end| ends_name(end))
        .filter_map(|end| text.split_at_checked(end))
        .find(|(zip, _)| is_zip(zip))
}

/// The `/member` that follows a zip's name. A `?` is part of the name, unless a query follows it.
fn member_in(after_zip: &str) -> Option<&str> {
    let path = cut(after_zip.strip_prefix('/')?, '#').0;
    let (before, query) = cut(path, '?');
    Some(if query.contains('=') { before } else { path }).filter(|member| !member.is_empty())
}

/// What stands before the first `mark`, and what stands after it, if anything.
pub(super) fn cut(text: &str, mark: char) -> (&str, &str) {
    text.split_once(mark).unwrap_or((text, ""))
}

pub(super) fn is_zip(name: &str) -> bool {
    name.as_bytes().last_chunk::<4>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".zip"))
}

pub(super) fn host(url: &str) -> &str {
    cut(cut(url, ':').1.trim_start_matches('/'), '/').0
}

pub(super) fn file_name(url: &str) -> String {
    decode(Some(base_name(cut(url, '?').0)).filter(|name| !name.is_empty()).unwrap_or(host(url)))
}

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Makes an address absolute, and refuses what may not be fetched.
pub(super) fn web_url(address: &str, base: Option<&str>, resolve: Resolve) -> Result<String> {
    let Some(url) = resolve(address, base) else {
        let start: String = address.chars().take(80).collect();
        return Err(Error::bad_input(format!("\"{start}\" is not a web address.")));
    };
    if !matches!(cut(&url, ':').0, "http" | "https") {
        return Err(Error::bad_input("A link can only open http and https addresses."));
    }
    if host(&url).contains('@') {
        return Err(Error::bad_input("A link may not hold a user name or a password."));
    }
    Ok(url)
}

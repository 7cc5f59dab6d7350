//! The site's links, as docs/links.md gives them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tsplay::error::{Error, Result};
use url::{Url, form_urlencoded};

const ARCHIVE: &str = "https://archive.org";
const DEFAULT_ITEM: &str = "timex-sinclair-software-archive";
/// Brackets are escaped too, since chat apps end a link at one.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Escapes one value of a link, or one part of a path.
pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8().map_or_else(|_| text.into(), Into::into)
}

/// The last part of an address.
pub fn file_name(url: &Url) -> String {
    let last = url.path_segments().and_then(|mut segments| segments.next_back()).filter(|last| !last.is_empty());
    decode(last.or(url.host_str()).unwrap_or_default())
}

fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

pub(super) fn is_archive_org(url: &Url) -> bool {
    matches!(url.host_str(), Some("archive.org" | "www.archive.org" | "cors.archive.org"))
}

/// The item and the file, if the address has the shape of a zip on archive.org or on a mirror of it.
pub(super) fn archive_zip(url: &Url) -> Option<(String, String)> {
    let (item, file) = url.path().split_once("/download/")?.1.split_once('/')?;
    is_zip(file).then(|| (decode(item), decode(file)))
}

/// A file's address, or a link to a player that holds one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub url: Option<Url>,
    pub member: Option<String>,
    /// The other parts of a player's link, from its query and its fragment.
    parts: Vec<(String, String)>,
    /// The player's own address, to which those in its link may be relative.
    page: Option<Url>,
}

impl Link {
    /// Whether an argument is meant as an address, and not as a path.
    pub fn is_one(text: &str) -> bool {
        text.trim_start()
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.len() > 1 && scheme.bytes().all(|c| c.is_ascii_alphabetic()))
    }

    /// Reads either kind. Nothing is fetched.
    pub fn parse(text: &str) -> Result<Self> {
        let page = web_address(text, None)?;
        let fragment = page.fragment().unwrap_or_default();
        let is_packed = fragment.starts_with("basic=") || fragment.starts_with("state=");
        let packed = form_urlencoded::parse(if is_packed { fragment.as_bytes() } else { b"" });
        let parts = page.query_pairs().chain(packed).map(|(name, value)| (name.into(), value.into())).collect();
        let player = Self { parts, page: Some(page.clone()), ..Self::default() };
        let is_page = page.path().ends_with('/') || page.path().ends_with(".html");
        let file = match (player.part("url"), player.part("zip")) {
            (Some(url), _) if is_page => Self::of_file(url, Some(&page))?,
            (_, Some(zip)) if is_page => {
                let (item, suffix) =
                    (player.part("item").unwrap_or(DEFAULT_ITEM), if is_zip(zip) { "" } else { ".zip" });
                Self::of_file(
                    &format!("{ARCHIVE}/download/{}/{}{suffix}", encode(item), encode(zip).replace("%2F", "/")),
                    None,
                )?
            }
            _ if is_packed || (is_page && player.part("machine").or(player.part("cart")).is_some()) => {
                return Ok(player);
            }
            _ => return Self::of_file(text, None),
        };
        // In a link whose "#" was not escaped, the member has become the page's own fragment.
        let stray = (!is_packed && !fragment.is_empty() && file.url.as_ref().is_some_and(|url| is_zip(url.path())))
            .then(|| decode(fragment));
        Ok(Self { member: player.part("file").map(Into::into).or(file.member).or(stray), url: file.url, ..player })
    }

    /// An address that may end in `#member`, or on archive.org in `/member`.
    pub fn of_file(text: &str, page: Option<&Url>) -> Result<Self> {
        let mut url = web_address(text, page)?;
        let mut member = url.fragment().filter(|member| !member.is_empty()).map(decode);
        url.set_fragment(None);
        let mut path = url.path().to_owned();
        if is_archive_org(&url) {
            path = path.replacen("/cors/", "/download/", 1).replacen("/details/", "/download/", 1);
            // A browser's link to some words on the item's page, where the words are a zip's name.
            if let Some(zip) =
                member.as_deref().and_then(|words| words.strip_prefix(":~:text=")).filter(|it| is_zip(it))
            {
                path = format!("{}/{}", path.trim_end_matches('/'), encode(zip));
                member = None;
            }
            // The other names are not known to serve listings.
            url.set_host(Some("archive.org")).map_err(|cause| Error::bad_input(cause.to_string()))?;
        }
        if let Some(end) = path.to_ascii_lowercase().find(".zip/").filter(|_| path.contains("/download/")) {
            let inside = path.split_off(end + ".zip".len());
            member = Some(decode(&inside[1..])).filter(|inside| !inside.is_empty()).or(member);
        }
        url.set_path(&path);
        Ok(Self { url: Some(url), member, ..Self::default() })
    }

    /// A part of a player's link: `program`, `machine`, `hz`, `memory`, `cart`, `basic`, `state` and so on.
    pub fn part(&self, name: &str) -> Option<&str> {
        self.parts.iter().find(|(found, value)| found == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// The cartridge that a player's link puts beside its tape.
    pub fn cartridge(&self) -> Result<Option<Self>> {
        self.part("cart").map(|cart| Self::of_file(cart, self.page.as_ref())).transpose()
    }

    /// The shortest parts of a link that name this address.
    pub fn parts_for(url: &Url) -> Vec<(&'static str, String)> {
        match archive_zip(url).filter(|_| is_archive_org(url)) {
            Some((item, zip)) if item == DEFAULT_ITEM => vec![("zip", zip)],
            Some((item, zip)) => vec![("zip", zip), ("item", item)],
            None => vec![("url", url.to_string())],
        }
    }
}

fn web_address(text: &str, page: Option<&Url>) -> Result<Url> {
    let text = text.trim();
    let url = Url::options()
        .base_url(page)
        .parse(text)
        .map_err(|_| Error::bad_input(format!("{text} is not a web address.")))?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::bad_input("Only http and https addresses can be opened."));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Error::bad_input("An address may not hold a user name or a password."));
    }
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_link_names_the_same_member() {
        let zip = "https://archive.org/download/timex-sinclair-software-archive/A%20%26%20B.zip";
        let links = [
            format!("{zip}#d/a b.tap"),
            format!("{zip}/d/a%20b.tap"),
            format!("{}/d%2Fa%20b.tap", zip.replace("download", "cors")),
            format!("{}/d/a%20b.tap", zip.replace("download", "cors").replace("//", "//cors.")),
            format!(
                "https://example.org/?file=d/a+b.tap&url={}",
                encode(&zip.replace("download", "details").replace("/A", "#:~:text=A"))
            ),
            format!("https://example.org/?url={}", encode(&format!("{zip}#d/a b.tap"))),
            format!("https://example.org/index.html?url={}#d/a%20b.tap", encode(zip)),
            "https://example.org/embed.html?zip=A+%26+B&file=d/a+b.tap".into(),
        ];
        for text in links {
            let link = Link::parse(&text).unwrap();
            assert_eq!(
                (link.url.as_ref().unwrap().as_str(), link.member.as_deref()),
                (zip, Some("d/a b.tap")),
                "{text}"
            );
            assert_eq!(Link::parts_for(&link.url.unwrap()), [("zip", "A & B.zip".into())]);
        }
    }

    #[test]
    fn a_link_may_be_relative_or_packed_but_only_to_the_web() {
        let link = Link::parse("https://example.org/play/?url=a.tap&program=2#state=xyz").unwrap();
        assert_eq!(link.url.as_ref().unwrap().as_str(), "https://example.org/play/a.tap");
        assert_eq!((link.part("program"), link.part("state")), (Some("2"), Some("xyz")));
        assert_eq!(Link::parse("https://example.org/#basic=abc").unwrap().url, None);
        assert_eq!(Link::parse("https://example.org/?machine=ts1000").unwrap().url, None);
        let beside = Link::parse("https://example.org/play/?url=tapes/a.tap&cart=b.dck").unwrap().cartridge();
        assert_eq!(beside.unwrap().unwrap().url.unwrap().as_str(), "https://example.org/play/b.dck");
        assert!(Link::parse("https://example.org/?url=file:///a.tap").is_err());
        assert!(Link::parse("https://me:secret@example.org/a.tap").is_err());
    }
}

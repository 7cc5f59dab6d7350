//! The archive's pages: Markdown with front matter, and perhaps a listing.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use rayon::prelude::*;
use tsplay_basic::{Dialect, Program, compile, looks_like_listing};
use tsplay_formats::file_name::year_in;
use tsplay_formats::{members, text};
use tsplay_host::files::{io_error, read_input, with_slashes};
use tsplay_media::error::{Error, Result};
use url::Url;

use super::front_matter::FrontMatter;
use super::problems::Problem;

const EXTENSIONS: [&str; 3] = ["md", "markdown", "txt"];
const LISTING_HEADING: &str = "Source Code";
const LONGEST_DESCRIPTION: usize = 600;
const MOST_PROSE: usize = 12_000;

#[derive(Default)]
pub struct Page {
    /// From the folder of pages.
    pub path: String,
    pub title: String,
    /// Where visitors can read it.
    pub url: Option<String>,
    pub description: Option<String>,
    /// Its paragraphs as plain text.
    pub prose: Vec<String>,
    pub authors: Vec<String>,
    pub genres: Vec<String>,
    pub year: Option<String>,
    pub download: Option<String>,
    pub member: Option<String>,
    /// Its id and its own `url`, by which other pages refer to it.
    pub references: Vec<String>,
    /// References to the compilation that holds its program.
    pub compilations: Vec<String>,
    pub listing: Option<Program>,
}

/// Every page under `folder`, in order of path. `site` replaces the `localhost` in their addresses.
pub fn read_all(folder: &Path, site: &str, problems: &mut Vec<Problem>) -> Result<Vec<Page>> {
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_page_name(&entry.file_name().to_string_lossy()) => {
                paths.push(entry.into_path());
            }
            Err(cause) if cause.depth() == 0 => {
                return Err(io_error("read", folder, std::io::Error::from(cause)));
            }
            _ => {}
        }
    }
    let read = |path: &PathBuf| {
        let name = path.strip_prefix(folder).ok().filter(|name| !name.as_os_str().is_empty()).unwrap_or(path);
        let name = with_slashes(name);
        let mut problems = Vec::new();
        let text = read_input(path).and_then(|bytes| text::decode(&bytes).ok_or(Error::bad_input("It is not text.")));
        let page = match text {
            Ok(text) => Page::parse(name, &text, site, &mut problems),
            Err(error) => {
                problems.push(Problem::new(&name, "page", format!("The page cannot be read. {error}")));
                None
            }
        };
        (page, problems)
    };
    let (pages, found): (Vec<_>, Vec<_>) = paths.par_iter().map(read).unzip();
    problems.extend(found.into_iter().flatten());
    Ok(pages.into_iter().flatten().collect())
}

fn is_page_name(name: &str) -> bool {
    !name.starts_with('.') && EXTENSIONS.contains(&members::stem_and_extension(name).1.to_ascii_lowercase().as_str())
}

impl Page {
    /// None for text that has neither front matter nor a listing, and for a page about a machine that we lack.
    fn parse(path: String, text: &str, site: &str, problems: &mut Vec<Problem>) -> Option<Self> {
        let (matter, body) = match FrontMatter::split(text) {
            Some(Ok(split)) => split,
            Some(Err(cause)) => {
                problems.push(Problem::new(&path, "page", format!("Its front matter cannot be read: {cause}")));
                return None;
            }
            None if text.contains(LISTING_HEADING) && looks_like_listing(text) => (FrontMatter::default(), text),
            None => return None,
        };
        let models = matter.terms("model", "slug");
        let is_only_for =
            |names: &[&str]| !models.is_empty() && models.iter().all(|it| names.iter().any(|name| it.ends_with(name)));
        if is_only_for(&["ql"]) {
            return None;
        }
        let dialect = is_only_for(&["1000", "1500", "zx81", "zx-81"])
            .then(|| if is_only_for(&["1500"]) { Dialect::Ts1500 } else { Dialect::Ts1000 });
        let source = matter.text("source_code");
        let has_listing = (body.contains("```") || body.contains(LISTING_HEADING)) && looks_like_listing(text);
        let listing = source.as_deref().or(has_listing.then_some(text)).and_then(|listing| {
            let failed = |errors: Vec<_>| {
                let first = errors.first().map(ToString::to_string).unwrap_or_default();
                problems.push(Problem::new(&path, "listing", format!("Its listing does not compile. {first}")));
            };
            compile(listing, dialect).map_err(failed).ok()
        });

        let names = |key: &str| matter.terms(key, "name").iter().map(|name| readable(name)).collect::<Vec<_>>();
        let first_of = |keys: &[&str]| keys.iter().map(|key| names(key)).find(|found| !found.is_empty());
        let file_name = path.rsplit('/').next().unwrap_or_default();
        let title = matter.text("title").map(|title| readable(&title));
        let title = title.unwrap_or_else(|| file_name.split('.').next().unwrap_or_default().into());
        let prose = paragraphs(body, &title);
        let dates = ["mediadate", "pubdate"].iter().filter_map(|key| matter.text(key));
        Some(Self {
            url: matter.text("url").and_then(|url| public_address(&url, site)),
            description: matter.text("excerpt").map(|it| readable(&it)).or(prose.first().cloned()).map(shortened),
            // The field `author` is whoever wrote the page.
            authors: first_of(&["programmers", "authors_r", "indiv"]).unwrap_or_default(),
            genres: first_of(&["genre", "media_type_tags"]).unwrap_or_default(),
            year: dates.flat_map(|date| date.split([' ', '/']).find_map(year_in)).next(),
            download: matter.text("download_url"),
            member: matter.text("tsrun_member"),
            references: ["id", "url"].iter().filter_map(|key| matter.text(key)).collect(),
            compilations: ["id", "url"].iter().flat_map(|field| matter.terms("media_contents", field)).collect(),
            path,
            title,
            prose,
            listing,
        })
    }
}

/// WordPress leaves entities in its fields.
fn readable(text: &str) -> String {
    html_escape::decode_html_entities(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shortened(text: String) -> String {
    let Some((end, _)) = text.char_indices().nth(LONGEST_DESCRIPTION) else { return text };
    match text[..end].rfind(". ") {
        Some(stop) => text[..=stop].into(),
        None => format!("{}…", &text[..end]),
    }
}

/// Only a web address is any use as a link, and the archive's own name `localhost`.
fn public_address(address: &str, site: &str) -> Option<String> {
    let site = Url::parse(&format!("{}/", site.trim_end_matches('/'))).ok()?;
    let url = site.join(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let is_private = matches!(url.host_str(), Some("localhost" | "127.0.0.1"));
    Some(if is_private { site.join(&format!(".{}", url.path())).ok()? } else { url }.into())
}

/// The text before the listing, without headings, code or marks.
fn paragraphs(body: &str, title: &str) -> Vec<String> {
    let body = body.split(LISTING_HEADING).next().unwrap_or_default().trim();
    // In a page that is all one line, a heading would take in whatever follows it.
    let unflattened = (!body.contains('\n')).then(|| {
        let body = body.split("```").next().unwrap_or_default().trim_start_matches(['#', ' ']);
        body.strip_prefix(title).unwrap_or(body).replace(" ### ", "\n\n").replace(" ## ", "\n\n")
    });
    let (mut paragraphs, mut text, mut length) = (Vec::new(), String::new(), 0);
    for event in Parser::new(unflattened.as_deref().unwrap_or(body)) {
        match event {
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => text.push_str(&words),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Image) => text.clear(),
            Event::Start(Tag::Item | Tag::Image { .. }) | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                let paragraph = std::mem::take(&mut text).split_whitespace().collect::<Vec<_>>().join(" ");
                length += paragraph.len();
                if !paragraph.is_empty() && (length <= MOST_PROSE || paragraphs.is_empty()) {
                    paragraphs.push(paragraph);
                }
            }
            _ => {}
        }
    }
    paragraphs
}

//! The small page that a shared link leads to. Chat apps read its title and picture, and a browser goes on to play.

use html_escape::encode_double_quoted_attribute as escaped;

use super::copies::ProgramCopy;
use super::entries::Entry;

/// The folder of these pages.
pub const PAGES: &str = "p";
/// It is a file of its own, for hosts whose policy allows no inline script. A refresh would take the apps along too.
pub const SCRIPT: (&str, &str) = ("play.js", "location.replace(document.links[0].href);\n");

pub fn path_of(copy: &ProgramCopy) -> String {
    format!("{PAGES}/{}.html", copy.id())
}

/// `link` and `picture` are addresses.
pub fn page(entry: &Entry, link: &str, picture: &str) -> String {
    let description = entry.page.and_then(|page| page.description.as_deref());
    let description = escaped(description.unwrap_or("A Timex Sinclair program, to play in your browser."));
    let (title, link, picture, script) = (escaped(&entry.title), escaped(link), escaped(picture), SCRIPT.0);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>{title} · TSPlay</title>
<meta name="description" content="{description}">
<meta property="og:type" content="website">
<meta property="og:site_name" content="TSPlay">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta property="og:image" content="{picture}">
<meta name="twitter:card" content="summary_large_image">
<p><a href="{link}">Play {title}</a></p>
<script src="{script}"></script>
</html>
"#
    )
}

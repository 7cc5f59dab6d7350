//! The web page on which archive.org lists a zip.

use super::address::cut;
use tsplay_formats::limits;
use tsplay_formats::members::Member;
use tsplay_media::error::Result;

/// The table of members. A page without one is a failure, not an empty zip.
pub(super) fn table(page: &str) -> Option<&str> {
    let table = page.split("<table").skip(1).find(|table| cut(table, '>').0.contains("archext"))?;
    Some(table.split_once("</table>")?.0)
}

/// The page leaves its cells unclosed. A member's path is the text of its row's link, and its size is the last cell.
pub(super) fn members(table: &str) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    for row in table.split("<tr").skip(1) {
        let Some((_, link)) = row.split_once("<a ") else { continue };
        let name = unescape(text_after_tag(link));
        if !name.is_empty() && !name.ends_with('/') {
            limits::check_member(members.len(), name.as_bytes())?;
            let size = row.split("<td").skip(1).last().and_then(|cell| text_after_tag(cell).trim().parse().ok());
            members.push(Member { name, size: size.unwrap_or(0) });
        }
    }
    Ok(members)
}

fn text_after_tag(html: &str) -> &str {
    cut(cut(html, '>').1, '<').0
}

/// The page is UTF-8, so it escapes only markup. `html-escape`, with its table of every entity, would add 28 kB of
/// gzipped wasm to each first play.
fn unescape(html: &str) -> String {
    let mut pieces = html.split('&');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (entity, rest) = cut(piece, ';');
        let code = match entity.as_bytes() {
            b"amp" => Some('&'.into()),
            b"lt" => Some('<'.into()),
            b"gt" => Some('>'.into()),
            b"quot" => Some('"'.into()),
            b"apos" => Some('\''.into()),
            [b'#', b'x' | b'X', ..] => u32::from_str_radix(&entity[2..], 16).ok(),
            [b'#', ..] => entity[1..].parse().ok(),
            _ => None,
        };
        let (character, rest) = code.and_then(char::from_u32).map_or(('&', piece), |character| (character, rest));
        text.push(character);
        text.push_str(rest);
    }
    text
}

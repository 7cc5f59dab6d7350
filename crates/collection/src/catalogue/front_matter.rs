//! The YAML at the head of a page.

use serde_norway::Value;

/// The keys of the archive's terms and images, which are the only things that it nests.
const NESTED_KEYS: [&str; 7] = ["name:", "slug:", "taxonomy:", "url:", "id:", "title:", "type:"];

#[derive(Default)]
pub struct FrontMatter(Value);

impl FrontMatter {
    /// The front matter and what follows it, if the text has any. The error says what is wrong with it.
    pub fn split(page: &str) -> Option<Result<(Self, &str), String>> {
        let rest = page.trim_start().strip_prefix("---")?;
        let (yaml, body) = if rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) {
            let Some(end) = rest.find("\n---").or(rest.find("\r---")) else {
                return Some(Err("It has no closing ---.".into()));
            };
            (rest[..end].to_owned(), &rest[end + 4..])
        } else {
            unflatten(rest)?
        };
        Some(serde_norway::from_str(&yaml).map(|value| (Self(value), body)).map_err(|cause| format!("{cause}.")))
    }

    /// A value as text. The archive writes an absent one as `false`.
    pub fn text(&self, key: &str) -> Option<String> {
        scalar(self.0.get(key)?)
    }

    /// One `field` of each term in a list. A term may also be a bare value, and stand alone.
    pub fn terms(&self, key: &str, field: &str) -> Vec<String> {
        let Some(value) = self.0.get(key) else { return Vec::new() };
        let terms = value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice);
        terms.iter().filter_map(|term| scalar(term.get(field).unwrap_or(term))).collect()
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Gives back its lines to front matter that was copied from a browser as one line.
fn unflatten(mut rest: &str) -> Option<(String, &str)> {
    let mut yaml = String::new();
    // The keys of the term or the image that is being read.
    let mut nested: Option<Vec<&str>> = None;
    let mut previous = "";
    loop {
        rest = rest.trim_start();
        let (token, after) = rest.split_at(token_length(rest)?);
        rest = after;
        let is_key = token.ends_with(':') && !token.starts_with('"');
        if token == "---" {
            return Some((yaml, rest));
        } else if token == "-" {
            nested = Some(Vec::new());
            yaml.push_str("\n  -");
        } else if is_key {
            let opens = previous.ends_with(':') && NESTED_KEYS.contains(&token);
            let keys = nested.take().or(opens.then(Vec::new));
            nested = keys.filter(|keys| NESTED_KEYS.contains(&token) && !keys.contains(&token));
            yaml.push_str(if nested.is_some() { "\n    " } else { "\n" });
            nested.iter_mut().for_each(|keys| keys.push(token));
            yaml.push_str(token);
        } else {
            yaml.extend([" ", token]);
        }
        previous = token;
    }
}

/// A quoted string, or else a word.
fn token_length(text: &str) -> Option<usize> {
    let Some(quoted) = text.strip_prefix('"') else {
        return Some(text.find(char::is_whitespace).unwrap_or(text.len())).filter(|&length| length > 0);
    };
    let mut is_escaped = false;
    let end = quoted.find(|letter| {
        let ends = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    });
    end.map(|end| end + 2)
}

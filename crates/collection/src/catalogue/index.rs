//! The search index: for each term, the entries that have it. It is cut into small files in order of term, so that a
//! search downloads little however large the catalogue is. www/catalogue/search.ts reads it.

use std::collections::{BTreeMap, HashMap};

use super::copies::base_name;
use super::entries::Entry;
use super::preview::Text;
use super::words::{as_one_word, is_telling, words};

/// A posting is the step from the last entry, times this, plus its best [`Field`].
const FIELDS: u32 = 8;
/// About 12 kB in a file.
const POSTINGS_IN_A_FILE: usize = 3000;
/// A word of these lengths may be offered in place of a typo.
const CORRECTED: std::ops::RangeInclusive<usize> = 3..=20;
/// So many characters at the end of a packed listing tell it from others.
const LISTING_TAIL: usize = 24;

/// Where a word was found, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Title,
    Author,
    Keyword,
    Description,
    Screen,
    Basic,
}

/// An entry's terms. Those that are not words begin with a mark: `:` for a filter, `@` for a place that holds it, `=`
/// for a whole title, and `^` for the first letter or two of a word in a title.
pub fn terms_of(entry: &Entry, text: &Text, facets: &[(&str, String)]) -> BTreeMap<String, Field> {
    let mut terms: BTreeMap<String, Field> = BTreeMap::new();
    let mut add = |term: String, field: Field| {
        terms.entry(term).and_modify(|best| *best = field.min(*best)).or_insert(field);
    };
    for title in [&entry.title].into_iter().chain(entry.copies.iter().map(|copy| &copy.title)) {
        add(format!("={}", as_one_word(title)), Field::Title);
        for word in words(title).into_iter().chain([as_one_word(title)]) {
            (1..=2).for_each(|count| add(format!("^{}", word.chars().take(count).collect::<String>()), Field::Title));
            add(word, Field::Title);
        }
    }
    let pages = || entry.page.iter();
    let described = pages().flat_map(|page| page.description.iter().chain(&page.prose).chain(&page.genres));
    let described = described.chain(&entry.year).chain(entry.copies.iter().map(|copy| &copy.file.title));
    let sources: [(Vec<&String>, Field); 4] = [
        (entry.authors.iter().collect(), Field::Author),
        (described.collect(), Field::Description),
        (text.screen.iter().collect(), Field::Screen),
        (text.basic.iter().collect(), Field::Basic),
    ];
    for (lines, field) in sources {
        // A line's number is no part of what it says.
        let all = lines.iter().flat_map(|line| words(line).into_iter().skip((field == Field::Basic).into()));
        all.filter(|word| is_telling(word)).for_each(|word| add(word, field));
    }
    // Machine code reads a joystick with no keyword.
    let has_stick = entry.main().preview.seen.iter().any(|seen| seen == "joystick");
    for keyword in
        text.keywords.iter().map(String::as_str).chain(["STICK", "joystick"].into_iter().filter(|_| has_stick))
    {
        words(keyword).into_iter().chain([as_one_word(keyword)]).for_each(|word| add(word, Field::Keyword));
    }

    facets.iter().for_each(|(name, value)| add(format!(":{name}:{value}"), Field::Title));
    entry.authors.iter().for_each(|author| add(format!(":by:{}", as_one_word(author)), Field::Title));
    for copy in &entry.copies {
        add(format!(":id:{}", copy.id()), Field::Title);
        if let Some((_, packed)) = copy.link().split_once("#basic=") {
            add(format!("@#{}", &packed[packed.len().saturating_sub(LISTING_TAIL)..]), Field::Title);
            continue;
        }
        let (file, number) = (base_name(&copy.path), copy.row.number.unwrap_or(1));
        let member = copy.row.member.as_deref().map(base_name).unwrap_or_default();
        add(format!(":on:{file}"), Field::Title);
        let names = [Some(&copy.title), copy.row.program.as_ref()].into_iter().flatten().map(|name| as_one_word(name));
        for program in names.chain([number.to_string()]).chain((number == 1).then(String::new)) {
            [&member[..], ""].into_iter().for_each(|member| add(format!("@{file}|{member}|{program}"), Field::Title));
        }
    }
    terms.remove("");
    terms
}

#[derive(Default)]
pub struct Index {
    /// With the last entry that had each term.
    postings: HashMap<String, (u32, Vec<u32>)>,
}

impl Index {
    /// Entries must come in order.
    pub fn add(&mut self, entry: u32, terms: BTreeMap<String, Field>) {
        for (term, field) in terms {
            let (last, postings) = self.postings.entry(term).or_default();
            postings.push((entry - std::mem::replace(last, entry)) * FIELDS + field as u32);
        }
    }

    /// The entries that have a term.
    pub fn holders(&self, term: &str) -> Vec<usize> {
        let steps = self.postings.get(term).into_iter().flat_map(|(_, postings)| postings);
        let sum = |entry: &mut usize, posting: &u32| {
            *entry += (posting / FIELDS) as usize;
            Some(*entry)
        };
        steps.scan(0, sum).collect()
    }

    /// The terms in order, cut into files.
    pub fn files(&self) -> Vec<Vec<(&str, &[u32])>> {
        let mut terms: Vec<_> = self.postings.iter().map(|(term, (_, postings))| (&term[..], &postings[..])).collect();
        // As JavaScript compares strings.
        terms.sort_by(|one, other| one.0.encode_utf16().cmp(other.0.encode_utf16()));
        let (mut files, mut size) = (vec![Vec::new()], 0);
        for (term, postings) in terms {
            let own = postings.len() + term.len() / 2;
            if size > 0 && size + own > POSTINGS_IN_A_FILE {
                files.push(Vec::new());
                size = 0;
            }
            size += own;
            files.last_mut().into_iter().for_each(|file| file.push((term, postings)));
        }
        files
    }

    /// For each length, the words that have it.
    pub fn lexicon(&self) -> BTreeMap<usize, Vec<&str>> {
        let mut lexicon: BTreeMap<usize, Vec<&str>> = CORRECTED.map(|length| (length, Vec::new())).collect();
        for term in self.postings.keys().filter(|term| term.bytes().all(|byte| byte.is_ascii_lowercase())) {
            lexicon.entry(term.len()).and_modify(|words| words.push(term));
        }
        lexicon.values_mut().for_each(|words| words.sort_unstable());
        lexicon
    }
}

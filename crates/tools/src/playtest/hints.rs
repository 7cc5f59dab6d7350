//! Better actions, from the values that the program has compared the player's with.
//!
//! If one side of a comparison is what was typed, or part of it, the other side is worth typing in its place. Fuzzers
//! call this input-to-state correspondence.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use tsplay_basic::keyword::{ABS, IF, INKEY, INT, LEN};
use tsplay_basic::{Dialect, from_char, to_char};
use tsplay_machine::{Comparison, Operand};

use super::action::Action;
use super::program::{Programs, Site, Statement};
use super::turn::Event;

/// For one turn. A search of a word list makes one for each word.
const MOST_HINTS: usize = 120;
const LONGEST_ANSWER: usize = 40;
/// The statements after an answer among which any check of it lies.
const MOST_CHECKS: usize = 12;

/// A comparison, by its statement and its place among those that the statement makes.
pub type Test = (Site, u8);

/// For each test that looks a word up in a list, the most of that list that has been seen.
pub type WordLists = BTreeMap<Test, Vec<String>>;

/// Some actions to take in the place of the last few.
#[derive(Clone, PartialEq)]
pub struct Hint {
    /// How many it replaces.
    pub back: usize,
    pub actions: Vec<Action>,
    pub test: Test,
    /// How the other tests of that statement came out.
    pub context: Outcomes,
    /// What the test wants.
    pub wanted: String,
    pub is_equality: bool,
}

/// Each statement that was run, with its comparisons. The first may have begun in the turn before.
pub fn by_statement(first: Site, events: &[Event]) -> impl Iterator<Item = (Site, Vec<&Comparison>)> {
    events.chunk_by(|_, next| matches!(next, Event::Comparison(_))).map(move |events| {
        let site = if let Event::Statement(site) = events[0] { site } else { first };
        (site, events.iter().filter_map(|it| if let Event::Comparison(it) = it { Some(it) } else { None }).collect())
    })
}

/// How the tests of one statement have come out.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcomes {
    /// How many found their two sides equal.
    pub matches: u8,
    /// Two for each.
    bits: u32,
}

pub fn outcomes(comparisons: &[&Comparison]) -> Outcomes {
    comparisons.iter().take(16).fold(Outcomes::default(), |Outcomes { matches, bits }, comparison| Outcomes {
        matches: matches + u8::from(comparison.outcome() == Ordering::Equal),
        bits: bits << 2 | (comparison.outcome() as i32 + 2) as u32,
    })
}

/// What a turn has shown of the actions that led to it.
pub struct Reader<'a> {
    pub programs: &'a Programs,
    pub dialect: Dialect,
    /// The statement that the turn began in.
    pub site: Site,
    pub events: &'a [Event],
    /// The last few actions, with this turn's at the end.
    pub recent: &'a [Action],
}

impl Reader<'_> {
    fn text(&self, codes: &[u8]) -> Option<String> {
        let character = |&code: &u8| {
            let mut known = [to_char(code, self.dialect)].into_iter().chain("\n⌫⇦⇨⇧⇩".chars());
            known.find(|&it| from_char(it, self.dialect) == Some(code) && (it.is_ascii() || codes.len() == 1))
        };
        let text: String = codes.iter().map(character).collect::<Option<_>>()?;
        Some(if text.len() > 1 { text.trim_matches(' ').into() } else { text })
    }

    /// Whether the program has looked for just what this turn's action gave.
    pub fn is_expected(&self) -> bool {
        let Some(given) = self.recent.last().and_then(Action::text).map(|it| it.to_uppercase()) else { return false };
        let asking = self.programs.statement(self.site);
        let key =
            self.recent.last().and_then(|action| if let Action::Key(key, _) = *action { Some(key) } else { None });
        let code = key.and_then(|key| from_char(key, self.dialect)).filter(|&code| code > 0).map(f64::from);
        by_statement(self.site, self.events).any(|(site, comparisons)| {
            let statement = self.programs.statement(site);
            let mut equal = comparisons.iter().filter(|it| it.is_equality && it.outcome() == Ordering::Equal);
            equal.any(|comparison| match &comparison.operands[0] {
                // Many programs look only at the first letters of a word.
                Operand::String(codes) => self.text(codes).map(|text| text.to_uppercase()).is_some_and(|text| {
                    text == given
                        || text.len() > 2 && given.starts_with(&text) && given.chars().all(char::is_alphabetic)
                }),
                &Operand::Number(number) => {
                    statement.shares_a_name_with(asking) && !statement.has(INT) && given.parse() == Ok(number)
                        || code == Some(number)
                }
            })
        })
    }

    /// Whether the program has checked this turn's answer against two bounds of its own, and let it through.
    pub fn is_within_bounds(&self) -> bool {
        let given = self.recent.last().and_then(|action| action.text()?.parse::<f64>().ok());
        let mut names = Vec::from_iter(&self.programs.statement(self.site).names);
        let (mut bounds, mut passed) = (Vec::new(), 0);
        let statements = Vec::from_iter(by_statement(self.site, self.events).take(MOST_CHECKS));
        for (place, (site, comparisons)) in statements.iter().enumerate() {
            let statement = self.programs.statement(*site);
            if !statement.names.iter().any(|name| names.contains(&name)) || statement.has(LEN) {
                continue;
            }
            names.extend(&statement.assigned);
            let is_untaken = statement.has(IF) && statements.get(place + 1).is_some_and(|next| next.0 != site.next());
            for comparison in comparisons.iter().filter(|it| !it.is_equality) {
                passed += u32::from(is_untaken);
                if let [Operand::Number(left), Operand::Number(bound)] = comparison.operands {
                    bounds.extend((Some(left) == given).then_some(bound));
                }
            }
        }
        let is_between = |given: f64| {
            bounds.iter().any(|&least| least <= given && bounds.iter().any(|&most| least < most && given <= most))
        };
        passed > 1 || given.is_some_and(is_between)
    }

    pub fn hints(&self, lists: &mut WordLists) -> Vec<Hint> {
        let (mut hints, mut distance) = (Vec::new(), None);
        for (site, comparisons) in by_statement(self.site, self.events) {
            let (statement, context) = (self.programs.statement(site), outcomes(&comparisons));
            let has_distance = distance.is_some_and(|name| statement.names.contains(name));
            if statement.has(ABS) && statement.shares_a_name_with(self.programs.statement(self.site)) {
                distance = statement.assigned.as_ref().or(distance);
            }
            for (place, comparison) in (0..=u8::MAX).zip(comparisons) {
                let [left, right] = &comparison.operands;
                let is_equality = comparison.is_equality;
                if left == right && is_equality {
                    continue;
                }
                let mut found = self.replacements(left, right, statement, is_equality);
                if found.iter().all(|it| it.0 > 1) {
                    found.extend(self.replacements(right, left, statement, is_equality));
                }
                let by_distance = self.by_distance(comparison).filter(|_| statement.has(ABS) || has_distance);
                let is_equality = is_equality || found.is_empty() && by_distance.is_some();
                found.extend(by_distance.filter(|_| found.is_empty()).into_iter().flatten());
                for (back, actions, wanted) in found {
                    if hints.len() < MOST_HINTS
                        && !hints.iter().any(|it: &Hint| it.actions == actions && it.back == back)
                    {
                        hints.push(Hint { back, actions, test: (site, place), context, wanted, is_equality });
                    }
                }
            }
        }
        hints.extend(self.letter_by_letter());
        hints.extend(self.by_word_numbers(lists));
        hints
    }

    /// For a test of how far the answer is from the right one, which lies that far to one side or the other.
    fn by_distance(&self, comparison: &Comparison) -> Option<Vec<(usize, Vec<Action>, String)>> {
        let (Action::Answer(given), Operand::Number(distance)) = (self.recent.last()?, &comparison.operands[0]) else {
            return None;
        };
        let given = given.parse::<f64>().ok().filter(|_| (1e-4..1e9).contains(distance))?;
        let sides = [given + distance, given - distance].into_iter().filter(|&side| side > 0.0);
        Some(
            sides
                .map(|side| ((side * 1e4).round() / 1e4).to_string())
                .map(|text| (1, vec![Action::Answer(text.clone())], text))
                .collect(),
        )
    }

    /// How many actions to go back, what to do from there, and the wanted value as text.
    fn replacements(
        &self,
        given: &Operand,
        wanted: &Operand,
        statement: &Statement,
        is_equality: bool,
    ) -> Vec<(usize, Vec<Action>, String)> {
        let instead = |back: usize, actions: Vec<Action>, wanted: &str| {
            let after = &self.recent[self.recent.len() + 1 - back..];
            Vec::from_iter(actions.into_iter().map(|action| (back, [&[action], after].concat(), wanted.to_owned())))
        };
        let mut earlier = (1..).zip(self.recent.iter().rev());
        match (given, wanted) {
            (&Operand::Number(given), &Operand::Number(wanted)) => {
                let around: &[f64] = if is_equality { &[0.0] } else { &[0.0, 1.0, -1.0] };
                let found = earlier.take(6).find_map(|(back, action)| {
                    let actions =
                        around.iter().filter_map(|step| self.for_number(action, given, wanted + step, statement));
                    Some((back, Vec::from_iter(actions)))
                        .filter(|it| !it.1.is_empty() && (back == 1 || matches!(action, Action::Answer(_))))
                });
                found.map_or(Vec::new(), |(back, actions)| instead(back, actions, &wanted.to_string()))
            }
            (Operand::String(given), Operand::String(wanted)) => {
                let Some((given, wanted)) = self.text(given).zip(self.text(wanted)).filter(|it| !it.1.is_empty())
                else {
                    return Vec::new();
                };
                let found = earlier.find_map(|(back, action)| {
                    let is_whole = action.text().is_some_and(|text| text.eq_ignore_ascii_case(&given));
                    let is_near = back == 1 || is_whole && (back == 2 || matches!(action, Action::Answer(_)));
                    Some((back, for_string(action, &given, &wanted, statement).filter(|_| is_near)?))
                });
                match found {
                    Some((back, action)) => instead(back, vec![action], &wanted),
                    None => self.for_typed_word(&given, &wanted).into_iter().collect(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn for_number(&self, action: &Action, given: f64, wanted: f64, statement: &Statement) -> Option<Action> {
        let text = action.text()?;
        let code = text.chars().next().and_then(|first| from_char(first, self.dialect)).map(f64::from);
        let of_code = || self.text(&[Some(wanted as u8).filter(|&it| f64::from(it) == wanted)?]);
        let field = text.split(|it: char| !it.is_ascii_digit()).find(|field| field.parse() == Ok(given));
        let new = match text.parse::<f64>() {
            _ if statement.has(LEN) && given == text.len() as f64 && matches!(action, Action::Answer(_)) => {
                let filler = if text.parse::<f64>().is_ok() { "1234567890" } else { "abcdefghij" };
                text.chars().chain(filler.chars().cycle()).take((wanted as usize).min(LONGEST_ANSWER + 1)).collect()
            }
            Ok(number) if number == given => Some(wanted).filter(|it| it.abs() < 1e9)?.to_string(),
            // One field of a date, or of a pair of numbers.
            Err(_) if wanted >= 0.0 && wanted.fract() == 0.0 && field.is_some() => {
                field.map(|field| text.replacen(field, &format!("{wanted:0width$}", width = field.len()), 1))?
            }
            _ if code == Some(given) => match (of_code(), action) {
                (None, Action::Key(..)) => return chord_for_code(wanted as u8, self.dialect),
                (text, _) => text?,
            },
            _ => return None,
        };
        with_text(action, new)
    }

    /// For a word that has been gathered from INKEY$.
    fn for_typed_word(&self, given: &str, wanted: &str) -> Option<(usize, Vec<Action>, String)> {
        let key = |action: &Action| if let Action::Key(key, _) = *action { key.to_ascii_uppercase() } else { '\0' };
        let (keys, word) = (Vec::from_iter(self.recent.iter().map(key)), Vec::from_iter(given.to_uppercase().chars()));
        let start = keys.windows(word.len().max(2)).rposition(|keys| keys == word)?;
        let typed = wanted.chars().map(|character| Action::Key(character, 0));
        Some((
            keys.len() - start,
            typed.chain(self.recent[start + word.len()..].iter().cloned()).collect(),
            wanted.into(),
        ))
    }

    /// An adventure looks each word up in a list, and from then on tests only its number.
    fn by_word_numbers(&self, lists: &mut WordLists) -> Vec<Hint> {
        let Some(action @ Action::Answer(_)) = self.recent.last() else { return Vec::new() };
        let (mut looked_up, mut found, mut hints) = (WordLists::new(), BTreeMap::new(), Vec::<Hint>::new());
        for (site, comparisons) in by_statement(self.site, self.events) {
            let context = outcomes(&comparisons);
            for (place, comparison) in (0..=u8::MAX).zip(comparisons).filter(|it| it.1.is_equality) {
                match &comparison.operands {
                    [Operand::String(left), Operand::String(right)] => {
                        let [left, right] = [left, right].map(|codes| self.text(codes).unwrap_or_default());
                        let is_given = |word: &str| {
                            word.len() > 1 && for_string(action, word, "?", self.programs.statement(site)).is_some()
                        };
                        let (given, listed) = if is_given(&left) { (left, right) } else { (right, left) };
                        if !is_given(&given) {
                            continue;
                        }
                        let list = looked_up.entry((site, place)).or_default();
                        if given == listed {
                            found.insert((site, place), (list.len() + 1, given));
                        }
                        list.push(listed);
                        if lists.get(&(site, place)).map_or(1, Vec::len) < list.len() && list.len() <= MOST_HINTS {
                            lists.insert((site, place), list.clone());
                        }
                    }
                    &[Operand::Number(left), Operand::Number(right)] if left != right => {
                        for (list, (_, given)) in found.iter().filter(|(_, (number, _))| *number as f64 == left) {
                            let wanted = lists.get(list).and_then(|list| list.get((right as usize).checked_sub(1)?));
                            let new = wanted.and_then(|wanted| {
                                Some((for_string(action, given, wanted, self.programs.statement(site))?, wanted))
                            });
                            if let Some((new, wanted)) = new.filter(|_| hints.len() < MOST_HINTS) {
                                hints.push(Hint {
                                    back: 1,
                                    actions: vec![new],
                                    test: (site, place),
                                    context,
                                    wanted: wanted.clone(),
                                    is_equality: true,
                                });
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        hints
    }

    /// For an answer whose characters are each compared in turn with those of a secret.
    fn letter_by_letter(&self) -> Vec<Hint> {
        let Some(Action::Answer(answer)) = self.recent.last().filter(|it| it.text().is_some_and(|text| text.len() > 1))
        else {
            return Vec::new();
        };
        let mut tests = BTreeMap::<Test, [String; 2]>::new();
        for (site, comparisons) in by_statement(self.site, self.events) {
            for (place, comparison) in (0..=u8::MAX).zip(comparisons) {
                let sides = tests.entry((site, place)).or_default();
                for (side, operand) in sides.iter_mut().zip(&comparison.operands) {
                    *side += &match operand {
                        Operand::Number(number) => number.to_string(),
                        Operand::String(codes) => self.text(codes).unwrap_or_default(),
                    };
                }
            }
        }
        let hint = |(test, [left, right]): (Test, [String; 2])| {
            let wanted = if left.eq_ignore_ascii_case(answer) {
                right
            } else {
                right.eq_ignore_ascii_case(answer).then_some(left)?
            };
            let actions = vec![Action::Answer(
                Some(wanted.clone()).filter(|it| it.len() == answer.len() && it != answer && !it.trim().is_empty())?,
            )];
            Some(Hint { back: 1, actions, test, context: Outcomes::default(), wanted, is_equality: true })
        };
        tests.into_iter().filter_map(hint).collect()
    }
}

/// The keys for which INKEY$ gives a code that is no character.
fn chord_for_code(code: u8, dialect: Dialect) -> Option<Action> {
    let on = |shift: &str, keys: &str, codes: &[u8]| {
        Some(Action::Chord(format!("{shift}+{}", keys.chars().nth(codes.iter().position(|&it| it == code)?)?), 0))
    };
    match dialect.is_zx81() {
        true => on(
            "CAPS",
            "12349QWERTYASDFGH",
            &[117, 218, 222, 223, 116, 192, 217, 224, 219, 221, 220, 227, 225, 228, 229, 226, 216],
        ),
        false => on("CAPS", "12349", &[7, 6, 4, 5, 15])
            .or_else(|| on("SYM", "QWEYUIASDFG", &[199, 201, 200, 198, 197, 172, 226, 195, 205, 204, 203])),
    }
}

fn with_text(action: &Action, text: String) -> Option<Action> {
    let mut characters = text.chars();
    let new = match (action, characters.next(), characters.next()) {
        (Action::Answer(_), ..)
            if text.is_ascii() && !text.contains('\n') && !text.trim().is_empty() && text.len() <= LONGEST_ANSWER =>
        {
            Action::Answer(text)
        }
        (Action::Key(..) | Action::Wait(_), Some(key), None) => Action::Key(key, action.frames()),
        _ => return None,
    };
    (new != *action).then_some(new)
}

fn for_string(action: &Action, given: &str, wanted: &str, statement: &Statement) -> Option<Action> {
    let Action::Answer(answer) = action else {
        let is_key = action.text().is_some_and(|key| key.eq_ignore_ascii_case(given))
            || given.is_empty() && statement.has(INKEY);
        return with_text(action, is_key.then(|| wanted.into())?);
    };
    // The first few letters may run on past a short word.
    let given = given
        .split_once(' ')
        .filter(|_| given.len() < answer.len() && !wanted.contains(' '))
        .map_or(given, |words| words.0);
    let start = answer.to_ascii_uppercase().find(&given.to_ascii_uppercase()).filter(|_| wanted.trim() != "")?;
    let word_end = answer[start..].find(' ').map_or(answer.len(), |length| start + length);
    let begins_word = start == 0 || answer[..start].ends_with(' ');
    let new = match given.trim().len() {
        _ if given.len() == answer.len() => wanted.into(),
        // A second word may be missing.
        0 => (wanted.len() > 1 && !answer.contains(' ')).then(|| format!("{answer} {wanted}"))?,
        1 if start == 0 && answer.contains(' ') && wanted.len() == 1 => wanted.into(),
        // Many programs look only at the first letters of a word.
        length if begins_word && length.max(wanted.len()) > 1 => {
            [&answer[..start], wanted, &answer[word_end.max(start + given.len())..]].concat()
        }
        _ => [&answer[..start], wanted, &answer[start + given.len()..]].concat(),
    };
    with_text(action, new)
}

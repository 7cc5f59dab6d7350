//! What the screen asks for: a number in a range, one of some choices, or a date.

use tsplay_engine::controls::keys_on_screen;
use tsplay_machine::Machine;

use super::action::Sense;
use super::turn::Pause;

/// Words with which a menu asks, and with which a prompt asks for a number.
const CHOOSING: [&str; 9] = ["CHOICE", "CHOOSE", "OPTION", "SELECT", "SELECTION", "WHICH", "PICK", "ONE", "COMMAND"];
const COUNTING: [&str; 8] = ["MANY", "MUCH", "NUMBER", "AMOUNT", "AGE", "YEAR", "BET", "VALUE"];
const EXAMPLE_LEADS: [&str; 4] = ["EG", "IE", "EXAMPLE", "LIKE"];
const UNITS_OF_TEXT: [&str; 7] = ["LETTERS", "LETTER", "CHARACTERS", "CHARS", "CHAR", "DIGITS", "DIGIT"];
/// The first is a leap year.
const YEARS: [&str; 2] = ["1984", "1986"];
const LONGEST_TEXT: usize = 40;
/// A range with no more numbers than this is tried whole.
const SHORT_RANGE: f64 = 12.0;
/// The rows in which a 2068's INPUT prints.
const LOWER_SCREEN: usize = 22;

/// What a program says that it takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prompt {
    /// The least and the greatest number.
    pub range: Option<[f64; 2]>,
    /// The most characters.
    longest: Option<usize>,
    /// Answers that it names, in small letters.
    pub choices: Vec<String>,
    /// Whether it rules out any other answer.
    is_closed: bool,
    /// Whether it asks for a number, if only in words.
    pub is_numeric: bool,
    /// Whether it is for one key, and not an INPUT.
    is_for_key: bool,
    /// The least number, where there is no greatest.
    least: Option<f64>,
    /// A date or a time, whose form an answer must have.
    form: Option<String>,
    /// Answers that it gives or describes.
    examples: Vec<String>,
    /// Answers that may be meant, from elsewhere on the screen.
    pub suggestions: Vec<String>,
}

impl Prompt {
    pub fn read(machine: &Machine, pause: Pause) -> Self {
        let rows = machine.screen_text();
        let mut filled =
            rows.iter().enumerate().rev().filter(|(_, row)| {
                row.trim().chars().count() > 1 && words(row).iter().any(|it| it.len() > 1 || it == "?")
            });
        // An INPUT's own words, or else the last that were printed.
        let has_own = pause.is_input()
            && !machine.config().model.is_ts1000()
            && filled.clone().next().is_some_and(|it| it.0 >= LOWER_SCREEN);
        let near: Vec<&str> = match has_own {
            true => rows[LOWER_SCREEN - 1..].iter().map(String::as_str).collect(),
            false => Vec::from_iter(filled.by_ref().take(2).map(|it| it.1.as_str())).into_iter().rev().collect(),
        };
        let mut prompt = Self::of_text(&near.join(" "));
        (prompt.is_numeric, prompt.is_for_key) = (prompt.is_numeric || pause == Pause::Number, !pause.is_input());
        let marked = keys_on_screen(machine).into_iter().filter(|it| it.is_marked && it.key != '^');
        let mut menu = Vec::from_iter(marked.map(|it| it.key.to_ascii_lowercase().to_string()));
        menu.retain(|key| {
            !pause.is_input()
                || key.contains(|it: char| it.is_ascii_digit() || it.is_alphabetic() && pause == Pause::Text)
        });
        menu.extend(numbered_rows(&rows).filter(|number| pause.is_input() || number.len() == 1));
        let is_choosing = words(&near.join(" ")).iter().any(|word| CHOOSING.contains(&word.as_str()));
        if !pause.is_input() || prompt.range.is_none() && prompt.choices.is_empty() && (is_choosing || !has_own) {
            prompt.is_closed |= menu.len() > 1 && (is_choosing || !pause.is_input());
            prompt.choices.append(&mut menu);
        }
        prompt.suggestions.extend(menu);
        let elsewhere = rows.iter().rev().find_map(|row| range(&words(row))).filter(|_| prompt.range.is_none());
        prompt.suggestions.extend(elsewhere.into_iter().flat_map(numbers_in));
        prompt.choices.sort();
        prompt.choices.dedup();
        prompt
    }

    fn of_text(text: &str) -> Self {
        let words = words(text);
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        let (range, choices) = (range(&words), alternatives(&words));
        let form = text.split([' ', '(', ')']).find_map(date);
        let is_bound = |pair: &&[String]| ["LEAST", "MIN", "MINIMUM"].contains(&pair[0].as_str());
        let least =
            words.windows(2).filter(is_bound).find_map(|pair| pair[1].parse::<f64>().ok()).filter(|_| range.is_none());
        let mut examples = Vec::from_iter(form.clone().into_iter().chain(least.map(|least| least.to_string())));
        let suggestions = Vec::from_iter(YEARS.into_iter().filter(|_| has("YEAR")).map(String::from));
        let tokens = Vec::from_iter(text.split([' ', '(', ')', '"', ':']).filter(|token| !token.is_empty()));
        let is_lead =
            |token: &str| EXAMPLE_LEADS.contains(&token.to_ascii_uppercase().replace(['.', ','], "").as_str());
        let named = tokens.windows(2).filter(|pair| is_lead(pair[0]));
        examples.extend(
            named
                .map(|pair| pair[1].trim_end_matches(['?', '.', ',']).to_owned())
                .filter(|it| it.contains(char::is_numeric)),
        );
        // "Up to 20 letters" is no range of numbers.
        let longest = words
            .windows(2)
            .rfind(|pair| UNITS_OF_TEXT.contains(&pair[1].as_str()))
            .and_then(|pair| pair[0].parse::<usize>().ok());
        let is_digits = has("DIGIT") || has("DIGITS");
        let filler = if is_digits { "1234567890" } else { "abcdefghij" };
        examples.extend(longest.map(|length| filler.chars().cycle().take(length.min(LONGEST_TEXT)).collect()));
        let range = range.filter(|range| longest != Some(range[1] as usize));
        let is_numeric = range.is_some() || is_digits || COUNTING.iter().any(|word| has(word));
        Self {
            range,
            is_closed: !choices.is_empty(),
            choices,
            longest,
            is_numeric,
            is_for_key: false,
            least,
            form,
            examples,
            suggestions,
        }
    }

    /// Every choice and example, and the telling numbers of the range.
    pub fn offers(&self) -> Vec<String> {
        self.choices
            .iter()
            .chain(self.examples.iter().filter(|_| !self.is_for_key))
            .cloned()
            .chain(self.range.into_iter().flat_map(numbers_in))
            .collect()
    }

    pub fn sense_of(&self, answer: &str) -> Sense {
        let number = answer.parse::<f64>().ok();
        let fits = |[least, most]: [f64; 2], it: f64| {
            (least..=most).contains(&it) && (it.fract() == 0.0 || least.fract() != 0.0 || most.fract() != 0.0)
        };
        match (self.range, number) {
            _ if self.choices.contains(&answer.to_lowercase()) => Sense::Offered,
            _ if self.examples.iter().any(|example| example == answer) => Sense::Offered,
            _ if self.form.as_ref().is_some_and(|form| !shape(form).eq(shape(answer))) && !self.is_for_key => {
                Sense::Senseless
            }
            _ if self.form.is_some() => Sense::Guess,
            (_, Some(number)) if self.least.is_some_and(|least| number < least) => Sense::Senseless,
            (Some(range), Some(number)) if fits(range, number) => Sense::Offered,
            _ if self.is_closed || self.range.is_some() || answer.trim().is_empty() && !self.is_for_key => {
                Sense::Senseless
            }
            _ if self.is_for_key => Sense::Guess,
            _ if self.longest.is_some_and(|longest| answer.len() > longest) => Sense::Senseless,
            (_, None) if self.is_numeric => Sense::Senseless,
            _ if self.longest.is_some() && number.is_some() == self.is_numeric => Sense::Offered,
            (_, Some(number)) if !(0.0..100_000.0).contains(&number) || number == 0.0 => Sense::Senseless,
            _ => Sense::Guess,
        }
    }

    /// Ends a sentence that says why an answer makes no sense.
    pub fn demand(&self) -> String {
        match self.range {
            Some([least, most]) => format!(", where the program asks for {least} to {most}"),
            None if self.is_closed => ", which the program does not offer".into(),
            None if self.least.is_some() || self.form.is_some() => ", which is not what the program asks for".into(),
            None => self
                .longest
                .map_or(String::new(), |most| format!(", where the program asks for up to {most} characters")),
        }
    }
}

/// Runs of letters in capitals, numbers, and single signs.
fn words(text: &str) -> Vec<String> {
    let (characters, mut words) = (Vec::from_iter(text.chars()), Vec::<String>::new());
    for (at, &character) in characters.iter().enumerate() {
        let before = if at > 0 { characters[at - 1] } else { ' ' };
        let is_in_number = |it: usize| {
            it > 0
                && matches!(characters[it], '.' | ',')
                && characters[it - 1].is_ascii_digit()
                && characters.get(it + 1).is_some_and(char::is_ascii_digit)
                && (characters[it] == '.'
                    || characters[it + 1..].iter().take_while(|it| it.is_ascii_digit()).count() == 3)
        };
        let goes_on = match character {
            '0'..='9' => before.is_ascii_digit() || at > 0 && is_in_number(at - 1),
            _ => is_in_number(at) || character.is_alphabetic() && before.is_alphabetic(),
        };
        match words.last_mut().filter(|_| goes_on) {
            Some(word) => word.extend((character != ',').then_some(character.to_ascii_uppercase())),
            None => words.extend((character != ' ').then(|| character.to_ascii_uppercase().into())),
        }
    }
    words
}

/// The last range in some words: "1-9", "-5 TO 5", "BETWEEN 1 AND 100" or "MAX 20".
fn range(words: &[String]) -> Option<[f64; 2]> {
    let words =
        Vec::from_iter(words.iter().map(String::as_str).filter(|word| !matches!(*word, "$" | "£" | "." | "=" | ":")));
    let number = |word: &str| word.parse::<f64>().ok().filter(|_| word.starts_with(|it: char| it.is_ascii_digit()));
    (0..words.len()).rev().find_map(|at| {
        let before = |back: usize| at.checked_sub(back).map_or("", |place| words[place]);
        let last = number(words[at]);
        let range = match (before(3), before(2), before(1)) {
            ("-", least, "TO") if number(before(4)).is_none() => [-number(least)?, last?],
            (_, "OUT", "OF") => [0.0, last?],
            (_, least, "-" | "TO" | "THRU" | "THROUGH")
                if number(least).is_some() && !matches!(before(3), "IS" | "-" | "+") =>
            {
                [number(least)?, last?]
            }
            ("BETWEEN", least, "AND" | "&") => [number(least)?, last?],
            (_, _, "MAX" | "MAXIMUM") | (_, "UP", "TO") | (_, "MAXIMUM", "OF") => [1.0, last?],
            _ if matches!(words[at], "MAX" | "MAXIMUM") => [1.0, number(before(1))?],
            _ => return None,
        };
        (range[0] < range[1]).then_some(range)
    })
}

/// Its ends and a few between, or every whole number of a short one.
fn numbers_in([least, most]: [f64; 2]) -> Vec<String> {
    let numbers = match most - least <= SHORT_RANGE {
        true => {
            (0..=SHORT_RANGE as u8).map(|step| least + f64::from(step)).filter(|&it| it < most).chain([most]).collect()
        }
        false => vec![least, least + 1.0, (least + (most - least) * 0.37).round(), most - 1.0, most],
    };
    numbers.iter().map(f64::to_string).collect()
}

/// The last list such as "Y/N", "YES OR NO" and "(A, B OR C)".
fn alternatives(words: &[String]) -> Vec<String> {
    let is_choice =
        |word: &String| word.contains(char::is_alphanumeric) && word.len() == 1 || word == "YES" || word == "NO";
    let is_link = |word: &String| matches!(word.as_str(), "/" | "OR" | ",");
    let words = Vec::from_iter(words.iter().filter(|word| !matches!(word.as_str(), "\"" | "'")).cloned());
    let mut lists = words
        .chunk_by(|one, next| is_choice(one) && is_link(next) || is_link(one) && (is_choice(next) || is_link(next)));
    let is_list = |list: &&[String]| {
        list.iter().filter(|word| is_choice(word)).count() > 1
            && list.iter().any(|word| word == "OR" || word == "/" && !list[0].contains(char::is_numeric))
    };
    lists.rfind(is_list).into_iter().flatten().filter(|word| is_choice(word)).map(|word| word.to_lowercase()).collect()
}

/// A date or a time in the form of "MM/DD/YY".
fn date(form: &str) -> Option<String> {
    let form = form.to_ascii_uppercase();
    let parts = [("YYYY", "1986"), ("YY", "86"), ("MM", "10"), ("DD", "12"), ("HH", "11"), ("SS", "30")];
    let date = parts
        .iter()
        .fold(form.trim_end_matches(['?', ':', '.']).to_owned(), |date, (part, value)| date.replace(part, value));
    (date != form && date.len() > 3 && !date.contains(char::is_alphabetic) && form.contains(char::is_alphabetic))
        .then_some(date)
}

fn shape(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| if character.is_ascii_digit() { '9' } else { character })
}

/// The numbers of a list whose rows begin 1, 2, 3 and so on.
fn numbered_rows(rows: &[String]) -> impl Iterator<Item = String> {
    let number = |row: &String| words(row).iter().find(|word| word.contains(char::is_alphanumeric))?.parse::<u8>().ok();
    let numbers = Vec::from_iter(rows.iter().filter(|row| row.contains(char::is_alphabetic)).filter_map(number));
    let count = (1..u8::MAX).take_while(|number| numbers.contains(number)).count() as u8;
    let first = u8::from(!numbers.contains(&0));
    (first..=count).filter(move |_| count > 1).map(|number| number.to_string())
}

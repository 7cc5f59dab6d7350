//! BASIC's variables by name.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use tsplay_basic::Dialect;
use tsplay_basic::{StoredVariable, number_text, number_value, stored_variables, string_text};
use tsplay_machine::Machine;
use tsplay_media::error::{Error, Result};

/// Characters of a string that a sentence quotes.
const LONGEST_QUOTED: usize = 24;

/// What a variable holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// A number with no fraction.
    Whole(i64),
    /// Any other, to the nine digits that the machine can be trusted for.
    Number(f64),
    /// A string, or a row of an array of characters.
    Text(String),
    /// An array, or a row of one.
    List(Vec<Value>),
}

/// A name in lower case. That of an array of numbers ends in `()`, since a plain number may have the same letter.
pub(crate) fn key(variable: &StoredVariable) -> String {
    let is_numbers = !variable.is_string() && !variable.dimensions.is_empty();
    variable.name.to_ascii_lowercase() + if is_numbers { "()" } else { "" }
}

/// Every variable, by its key.
pub(crate) fn values(machine: &Machine) -> BTreeMap<String, Value> {
    let view = machine.basic();
    let mut values = BTreeMap::new();
    for variable in stored_variables(view.variables, view.dialect) {
        let bytes = &view.variables[variable.value.clone()];
        // Of two with one name, the ROM finds the first.
        values.entry(key(&variable)).or_insert(value(bytes, variable.subscripts(), &variable, view.dialect));
    }
    values
}

fn value(bytes: &[u8], subscripts: &[usize], variable: &StoredVariable, dialect: Dialect) -> Value {
    if let [count, rest @ ..] = subscripts {
        let rows = bytes.chunks((bytes.len() / count.max(&1)).max(variable.element_length()));
        return Value::List(rows.map(|row| value(row, rest, variable, dialect)).collect());
    }
    if variable.is_string() {
        return Value::Text(string_text(bytes, dialect));
    }
    match number_value(bytes, dialect) {
        number if number == number as i64 as f64 => Value::Whole(number as i64),
        number => Value::Number(format!("{number:.8e}").parse().unwrap_or(number)),
    }
}

/// A variable, a whole array or one element, as in `n`, `a$`, `a()` and `a(2,3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reference {
    key: String,
    subscripts: Vec<usize>,
    text: String,
}

impl Reference {
    pub fn parse(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        let malformed =
            || Error::bad_input(format!("\"{text}\" is not a variable. Write one as n, a$, a() or a(2,3)."));
        let (name, inside) = match text.split_once('(') {
            Some((name, rest)) => (name, Some(rest.strip_suffix(')').ok_or_else(malformed)?)),
            None => (&text[..], None),
        };
        let letters = name.strip_suffix('$').unwrap_or(name);
        if !letters.starts_with(char::is_alphabetic) || !letters.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(malformed());
        }
        let subscripts = inside.unwrap_or_default().split_terminator(',').map(|number| number.parse().ok());
        let subscripts = subscripts.collect::<Option<_>>().ok_or_else(malformed)?;
        let key = name.to_ascii_lowercase() + if inside.is_some() && letters == name { "()" } else { "" };
        Ok(Self { key, subscripts, text })
    }

    /// The variable, and where in the variables area the bytes lie that this means.
    pub fn find(&self, machine: &Machine) -> Option<(StoredVariable, Range<usize>)> {
        let view = machine.basic();
        let variable = stored_variables(view.variables, view.dialect).find(|variable| key(variable) == self.key)?;
        let mut range = variable.value.clone();
        for (place, &subscript) in self.subscripts.iter().enumerate() {
            let count = *variable.dimensions.get(place).filter(|&&count| (1..=count).contains(&subscript))?;
            let length = range.len() / count;
            range = range.start + (subscript - 1) * length..range.start + subscript * length;
        }
        Some((variable, range))
    }

    pub fn bytes<'a>(&self, machine: &'a Machine) -> Option<&'a [u8]> {
        self.find(machine).map(|(_, range)| &machine.basic().variables[range])
    }

    /// Such as "changes n from 1 to 2".
    pub fn describe_change(&self, old: Option<&[u8]>, machine: &Machine) -> String {
        let (name, dialect) = (&self.text, machine.basic().dialect);
        let Some((variable, range)) = self.find(machine) else { return format!("clears {name}") };
        let show = |bytes: &[u8]| match variable.is_string() {
            true if bytes.len() > LONGEST_QUOTED => format!("\"{}…", string_text(&bytes[..LONGEST_QUOTED], dialect)),
            true => format!("\"{}\"", string_text(bytes, dialect)),
            false => number_text(bytes, dialect),
        };
        let new = &machine.basic().variables[range];
        match old {
            _ if self.subscripts.len() < variable.subscripts().len() => format!("changes {name}"),
            Some(old) => format!("changes {name} from {} to {}", show(old), show(new)),
            None => format!("sets {name} to {}", show(new)),
        }
    }
}

/// The name of each element of a variable, as in `a(2,3)`, with its bytes.
pub(crate) fn elements<'a>(variable: &'a StoredVariable, area: &'a [u8]) -> impl Iterator<Item = (String, &'a [u8])> {
    area[variable.value.clone()].chunks(variable.element_length()).enumerate().map(|(mut index, bytes)| {
        let mut subscripts = Vec::new();
        for &count in variable.subscripts().iter().rev() {
            subscripts.insert(0, (index % count.max(1) + 1).to_string());
            index /= count.max(1);
        }
        (format!("{}({})", variable.name, subscripts.join(",")), bytes)
    })
}

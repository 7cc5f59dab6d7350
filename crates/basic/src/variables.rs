//! The variables area, for display.

use serde::Serialize;

use super::Dialect;
use super::charset::{FIRST_UDG, LAST_UDG, to_char};
use super::values::number_text;
use super::variable_area::{NUMBER, StoredVariable, stored_variables};

/// A value is cut short once it is longer than this.
const LONGEST_VALUE: usize = 96;

/// A variable and its value, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variable {
    /// With any `$` and dimensions, as in `a$(8,13)`.
    pub name: String,
    /// A long one ends in an ellipsis.
    pub value: String,
}

/// Reads the variables area up to its end marker, or as far as it makes sense.
pub fn variables(bytes: &[u8], dialect: Dialect) -> Vec<Variable> {
    stored_variables(bytes, dialect).map(|variable| in_words(&variable, bytes, dialect)).collect()
}

fn in_words(variable: &StoredVariable, area: &[u8], dialect: Dialect) -> Variable {
    let (mut name, bytes) = (variable.name.clone(), &area[variable.value.clone()]);
    let element =
        |bytes: &[u8]| if variable.is_string() { quoted(bytes, dialect) } else { number_text(bytes, dialect) };
    if variable.dimensions.is_empty() {
        let mut value = element(bytes);
        if let Some(control) = &variable.control {
            let [limit, step] = [0, NUMBER].map(|at| element(&area[control.start + at..][..NUMBER]));
            value.push_str(&format!(" (TO {limit} STEP {step})"));
        }
        return Variable { name, value };
    }
    name.push_str(&format!("({})", variable.dimensions.iter().map(usize::to_string).collect::<Vec<_>>().join(",")));
    let mut value = String::new();
    for bytes in bytes.chunks(variable.element_length()) {
        if !value.is_empty() {
            value.push_str(", ");
        }
        if value.len() > LONGEST_VALUE {
            value.push('…');
            break;
        }
        value.push_str(&element(bytes));
    }
    Variable { name, value }
}

fn quoted(codes: &[u8], dialect: Dialect) -> String {
    let mut text = String::from('"');
    for &code in codes.iter().take(LONGEST_VALUE) {
        if !dialect.is_zx81() && matches!(code, FIRST_UDG..=LAST_UDG) {
            text.extend(super::escape::write(code, dialect));
        } else {
            text.push(to_char(code, dialect));
        }
    }
    text.push(if codes.len() > LONGEST_VALUE { '…' } else { '"' });
    text
}

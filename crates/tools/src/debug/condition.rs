//! The condition of a breakpoint, such as `a = 5 and (hl) > $7F`.

use super::Names;
use super::code::{register, registers};
use tsplay_machine::Machine;
use tsplay_media::error::{Error, Result};

const HELP: &str = "Write comparisons such as a=5 and (hl)>$7F";

#[derive(Clone)]
enum Operand {
    Number(u16),
    Register(String),
    /// The byte that was read or written.
    Value,
    /// The byte at an address.
    At(Box<Operand>),
}

#[derive(Clone)]
struct Comparison {
    operands: [Operand; 2],
    /// Whether it holds when the first is less, equal and greater.
    holds_if: [bool; 3],
}

/// It holds if every comparison of any one group does, or if there are none.
#[derive(Clone, Default)]
pub(super) struct Condition(Vec<Vec<Comparison>>);

impl Condition {
    pub fn parse(text: &str, names: &Names) -> Result<Self> {
        let text = text.to_ascii_lowercase().replace("&&", " and ").replace("||", " or ");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let group = |group: &str| group.split(" and ").map(|part| Comparison::parse(part, names)).collect();
        text.split_terminator(" or ").map(group).collect::<Result<_>>().map(Self)
    }

    pub fn holds(&self, machine: &Machine, value: u8) -> bool {
        let holds = |comparison: &Comparison| {
            let [left, right] = &comparison.operands;
            comparison.holds_if[(left.get(machine, value).cmp(&right.get(machine, value)) as i8 + 1) as usize]
        };
        self.0.is_empty() || self.0.iter().any(|group| group.iter().all(holds))
    }
}

impl Comparison {
    fn parse(text: &str, names: &Names) -> Result<Self> {
        let is_sign = |character: char| "<=>!".contains(character);
        let malformed = || Error::bad_input(format!("\"{text}\" is not a comparison. {HELP}."));
        let (left, rest) = text.split_at(text.find(is_sign).ok_or_else(malformed)?);
        let right = rest.trim_start_matches(is_sign);
        let holds_if = match &rest[..rest.len() - right.len()] {
            "<>" | "!=" => [true, false, true],
            sign @ ("=" | "==" | "<" | "<=" | ">" | ">=") => ['<', '=', '>'].map(|part| sign.contains(part)),
            _ => return Err(malformed()),
        };
        Ok(Self { operands: [Operand::parse(left, names)?, Operand::parse(right, names)?], holds_if })
    }
}

impl Operand {
    fn parse(text: &str, names: &Names) -> Result<Self> {
        let text = text.trim();
        match text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')')) {
            Some(inside) => Ok(Self::At(Box::new(Self::parse_plain(inside.trim(), names)?))),
            None => Self::parse_plain(text, names),
        }
    }

    fn parse_plain(text: &str, names: &Names) -> Result<Self> {
        Ok(match text {
            "value" => Self::Value,
            _ if register(&registers(&Default::default()), text).is_some() => Self::Register(text.into()),
            _ => Self::Number(names.value_of(text)?),
        })
    }

    fn get(&self, machine: &Machine, value: u8) -> u16 {
        match self {
            Self::Number(number) => *number,
            Self::Register(name) => register(&registers(machine.cpu()), name).unwrap_or(0),
            Self::Value => value.into(),
            Self::At(address) => machine.peek(address.get(machine, value)).into(),
        }
    }
}

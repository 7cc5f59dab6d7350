//! What a front end shows of a machine that is being debugged.

use serde::Serialize;

use super::variables::{Reference, elements};
use super::{Names, Row, code};
use tsplay_basic::{self as basic, Span, statements};
use tsplay_basic::{NUMBER, number_text, stored_variables, string_text};
use tsplay_machine::Machine;
use tsplay_machine::inspection::Chips;

const ROWS_BEFORE: usize = 5;
const ROWS: usize = 18;
const STACK_WORDS: u16 = 8;
const MEMORY_BYTES: u16 = 64;
/// An array is shown up to so many elements. The rest can be reached by name.
const MOST_ELEMENTS: usize = 400;

/// A line of the program.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineView {
    /// Its number.
    pub number: u16,
    /// Its statements, in order.
    pub statements: Vec<Vec<Span>>,
}

/// A variable, or an element of an array.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct VariableView {
    /// As in `n`, `a$`, `a()` and `a(2,3)`.
    pub name: String,
    /// Without quotes. For an array, its dimensions.
    pub value: String,
    /// Whether it is an array, and so has elements in place of a value.
    pub is_array: bool,
    /// For the counter of a FOR loop, the rest of the loop in words.
    pub for_loop: Option<String>,
    /// An array's elements, if they were asked for.
    pub elements: Vec<VariableView>,
}

/// The processor and what surrounds it.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CodeView {
    rows: Vec<Row>,
    pc: u16,
    registers: Vec<(&'static str, u16)>,
    /// The flags that are set, the interrupt mode, and whether interrupts are on.
    flags: String,
    /// Each word from the top, with its name.
    stack: Vec<(u16, Option<String>)>,
    memory_start: u16,
    memory: Vec<u8>,
    chips: Option<Chips>,
    /// Its x and y in the frame.
    beam: (i32, i32),
}

pub(crate) fn lines(machine: &Machine) -> Vec<LineView> {
    let view = machine.basic();
    let listed = basic::spans(&machine.running_program(), view.dialect, view.udgs).into_iter();
    listed.map(|line| LineView { number: line.number, statements: statements::cut(line.spans, view.dialect) }).collect()
}

/// `unfolded` names the arrays whose elements are wanted.
pub(crate) fn variables(machine: &Machine, unfolded: &[String]) -> Vec<VariableView> {
    let (area, dialect) = (machine.basic().variables, machine.basic().dialect);
    let plain = |name: String, bytes: &[u8], is_string: bool| {
        let value = if is_string { string_text(bytes, dialect) } else { number_text(bytes, dialect) };
        VariableView { name, value, is_array: false, for_loop: None, elements: Vec::new() }
    };
    let view = |variable: basic::StoredVariable| {
        let is_string = variable.is_string();
        if variable.subscripts().is_empty() {
            let for_loop = variable.control.clone().map(|control| {
                let (limit, rest) = area[control].split_at(NUMBER);
                let (step, line) =
                    (number_text(&rest[..NUMBER], dialect), u16::from_le_bytes([rest[NUMBER], rest[NUMBER + 1]]));
                // A TS1000 keeps the line after the FOR, and a 2068 keeps no line for a direct command.
                let place = if line < 0x4000 { format!(", back to line {line}") } else { String::new() };
                format!("to {} step {step}{place}", number_text(limit, dialect))
            });
            return VariableView { for_loop, ..plain(variable.name, &area[variable.value], is_string) };
        }
        let name = format!("{}{}", variable.name, if is_string { "" } else { "()" });
        let is_unfolded = unfolded.iter().any(|other| Reference::parse(other) == Reference::parse(&name));
        let shown = elements(&variable, area).take(if is_unfolded { MOST_ELEMENTS } else { 0 });
        let sizes: Vec<_> = variable.dimensions.iter().map(usize::to_string).collect();
        let elements = shown.map(|(name, bytes)| plain(name, bytes, is_string)).collect();
        VariableView { name, value: sizes.join(" × "), is_array: true, for_loop: None, elements }
    };
    stored_variables(area, dialect).map(view).collect()
}

/// The code is shown from `start`, or else around PC.
pub(crate) fn code(machine: &Machine, names: &Names, start: Option<u16>, memory_start: u16) -> CodeView {
    let cpu = machine.cpu();
    let set = "SZ.H.PNC".chars().enumerate().filter(|&(bit, name)| name != '.' && cpu.af() << bit & 0x80 != 0);
    let set: String = set.map(|(_, name)| name).collect();
    let stack = (0..STACK_WORDS).map(|depth| machine.peek_word(cpu.sp.wrapping_add(2 * depth)));
    let start = start.unwrap_or_else(|| code::lead_in(cpu.pc, ROWS_BEFORE, machine));
    CodeView {
        rows: code::rows(start, machine, names).take(ROWS).collect(),
        pc: cpu.pc,
        registers: code::registers(cpu).into(),
        flags: format!("{set} IM {} {}", cpu.im, if cpu.iff1 { "EI" } else { "DI" }).trim().into(),
        stack: stack.map(|word| (word, names.name_of(word))).collect(),
        memory_start,
        memory: (0..MEMORY_BYTES).map(|offset| machine.peek(memory_start.wrapping_add(offset))).collect(),
        chips: machine.chips(),
        beam: machine.beam().into(),
    }
}

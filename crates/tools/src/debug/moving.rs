//! Where an edit moves the bytes of a program, and whether anything may be left pointing at their old place.

use super::program::{HEADER, layout};
use tsplay_basic::keyword::{PEEK, POKE, REM, USR, VAL};
use tsplay_basic::{Dialect, Item, SpanKind, items, lines, number_value, spans, stored_variables, to_char};
use tsplay_machine::Machine;

/// The offset in `new` of the byte at `offset` in `old`. None if it was in no line, or its line has gone.
pub(super) fn moved_to(offset: usize, old: &[u8], new: &[u8], dialect: Dialect) -> Option<usize> {
    let (number, was) = layout(old, dialect).find(|(_, range)| range.contains(&offset))?;
    let body = &old[was.start + HEADER..was.end];
    let same_text = || layout(new, dialect).find(|(_, range)| new[range.start + HEADER..range.end] == *body);
    // A line that has been renumbered is known by its text.
    let (_, now) = layout(new, dialect)
        .find(|(other, range)| *other == number && new[range.start + HEADER..range.end] == *body)
        .or_else(same_text)
        .or_else(|| layout(new, dialect).find(|&(other, _)| other == number))?;
    let alike = body.iter().zip(&new[now.start + HEADER..now.end]).take_while(|(one, other)| one == other).count();
    let is_before_change = offset < was.start + HEADER + alike || was.len() == now.len();
    if is_before_change { Some(now.start + offset - was.start) } else { now.end.checked_sub(was.end - offset) }
}

/// A warning, if `new` would move something whose address the program seems to hold. System variables are seen to.
pub(crate) fn warning(machine: &Machine, new: &[u8]) -> Option<String> {
    let (view, start) = (machine.basic(), usize::from(machine.basic_bounds()[0]));
    let (old, dialect) = (view.program, view.dialect);
    let moves = |offset: usize| moved_to(offset, old, new, dialect).is_some_and(|moved| moved != offset);
    let line_at = |offset: usize| layout(old, dialect).find(|(_, range)| range.contains(&offset)).map(|(line, _)| line);
    let mut calls_unknown_code = false;
    for (user, body) in lines(old, dialect) {
        let items = items(body, dialect);
        for (at, item) in items.iter().enumerate() {
            let Item::Keyword(word @ (USR | PEEK | POKE)) = *item else { continue };
            let operand = &items[at + 1..];
            let offset = address_in(operand, machine).and_then(|address| address.checked_sub(start));
            if let Some(line) = offset.filter(|&offset| moves(offset)).and_then(line_at) {
                return Some(format!("This moves line {line}, and line {user} would still use its old address."));
            }
            // `USR "a"` is the address of a graphic, and calls nothing.
            let is_graphic = match operand.first() {
                Some(Item::Name(name)) => name.last().is_some_and(|&last| to_char(last, dialect) == '$'),
                other => matches!(other, Some(Item::String(_) | Item::Keyword(tsplay_basic::keyword::CHR))),
            };
            calls_unknown_code |= word == USR && !is_graphic;
        }
    }
    let is_code = |range: &std::ops::Range<usize>| {
        let listed = spans(&old[range.clone()], dialect, &[]).into_iter().flat_map(|line| line.spans);
        let has_codes = listed.filter(|span| matches!(span.kind, SpanKind::Escape | SpanKind::Glyph)).nth(1).is_some();
        has_codes && tsplay_basic::keyword::decode(old[range.start + HEADER], dialect) == Some(REM)
    };
    let (line, _) =
        layout(old, dialect).find(|(_, range)| calls_unknown_code && is_code(range) && moves(range.end - 1))?;
    Some(format!("This moves line {line}, which seems to hold machine code. That may work only at its old address."))
}

/// The number with which an expression begins: as it stands, in `VAL "…"`, or as a variable's value.
fn address_in(expression: &[Item], machine: &Machine) -> Option<usize> {
    let view = machine.basic();
    let text = |codes: &[u8]| codes.iter().map(|&code| to_char(code, view.dialect)).collect::<String>();
    let value = match expression.iter().find(|item| !matches!(item, Item::Sign('(') | Item::Keyword(VAL)))? {
        Item::Number(value) => *value,
        Item::String(codes) => text(codes).trim().parse::<u16>().ok()?.into(),
        Item::Name(codes) => {
            let mut plain = stored_variables(view.variables, view.dialect).filter(|it| it.dimensions.is_empty());
            let variable = plain.find(|it| !it.is_string() && it.name.eq_ignore_ascii_case(&text(codes)))?;
            number_value(&view.variables[variable.value], view.dialect)
        }
        _ => return None,
    };
    Some(value as usize)
}

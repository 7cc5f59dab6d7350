//! The lines at which a program is meant to be started.

use super::charset::to_char;
use super::program::{Item, items, lines};
use super::{Dialect, keyword};

/// A routine that sets fewer variables than this is no set-up.
const FEWEST_ASSIGNMENTS: usize = 6;

/// For a program whose first line fails for want of variables: the line that its own SAVE names, and the start of the
/// routine that begins by setting the most variables.
pub fn other_entry_points(program: &[u8], dialect: Dialect) -> [Option<u16>; 2] {
    let (mut routine, mut best) = (None, (None, FEWEST_ASSIGNMENTS - 1));
    let mut falls_through = true;
    for (number, body) in lines(program, dialect) {
        let code = items(body, dialect);
        if !falls_through {
            routine = Some((number, 0));
        }
        let sets_up = matches!(code.first(), None | Some(Item::Keyword(keyword::LET | keyword::DIM | keyword::REM)));
        routine = routine.filter(|_| sets_up);
        if let Some((start, assignments)) = &mut routine {
            *assignments +=
                code.iter().filter(|item| matches!(item, Item::Keyword(keyword::LET | keyword::DIM))).count();
            if *assignments > best.1 {
                best = (Some(*start), *assignments);
            }
        }
        falls_through = !matches!(code.first(), Some(Item::Keyword(keyword::STOP | keyword::RETURN)));
    }
    [saved_line(program, dialect), best.0]
}

/// A TS1000 program is made to start by itself by running a SAVE. Where that comes first, it is no part of the program.
pub fn line_after_self_save(program: &[u8], dialect: Dialect) -> Option<u16> {
    let mut working =
        lines(program, dialect).map(|(number, body)| (number, items(body, dialect))).filter(|it| !it.1.is_empty());
    let saves = working.next()?.1[0] == Item::Keyword(keyword::SAVE);
    working.next().filter(|_| saves && dialect.is_zx81()).map(|(number, _)| number)
}

/// The line in the program's own `SAVE ... LINE`.
fn saved_line(program: &[u8], dialect: Dialect) -> Option<u16> {
    lines(program, dialect).filter(|line| line.1.contains(&keyword::SAVE)).find_map(|(_, body)| {
        items(body, dialect).windows(2).find_map(|pair| match *pair {
            [Item::Keyword(keyword::LINE), Item::Number(line)] if line <= 9999.0 => Some(line as u16),
            _ => None,
        })
    })
}

/// That line, unless starting there would wait for more of a tape.
pub fn saved_autostart(program: &[u8], dialect: Dialect) -> Option<u16> {
    let hint = saved_line(program, dialect)?;
    let mut from_there = lines(program, dialect).filter(|line| line.0 >= hint).take(3).peekable();
    from_there.peek()?;
    (!from_there.any(|(_, body)| items(body, dialect).contains(&Item::Keyword(keyword::LOAD)))).then_some(hint)
}

/// The name under which the program saves itself.
pub fn saved_name(program: &[u8], dialect: Dialect) -> Option<String> {
    lines(program, dialect).find_map(|(_, body)| {
        let code = items(body, dialect);
        statements(&code).find_map(|statement| {
            let [Item::Keyword(keyword::SAVE), Item::String(name), ref rest @ ..] = *statement else { return None };
            let name: String = name.iter().map(|&code| to_char(code, dialect)).collect();
            let is_program = matches!(rest, [] | [Item::Keyword(keyword::LINE), ..]);
            (is_program && !name.trim().is_empty()).then(|| name.trim().to_owned())
        })
    })
}

/// Whether it has a LOAD of another program, and not only of code or data.
pub fn loads_program(program: &[u8], dialect: Dialect) -> bool {
    lines(program, dialect).any(|(_, body)| {
        let code = items(body, dialect);
        statements(&code).any(|it| matches!(it, [Item::Keyword(keyword::LOAD), Item::String(_) | Item::Name(_)]))
    })
}

fn statements<'a>(code: &'a [Item<'a>]) -> impl Iterator<Item = &'a [Item<'a>]> {
    code.split(|item| matches!(item, Item::Sign(':') | Item::Keyword(keyword::THEN)))
}

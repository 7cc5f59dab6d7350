//! Which keys are directions: by what they do to a position on the screen, or else by custom.

use super::{Arrows, item, same_name};
use crate::keyword;
use crate::program::Item;

/// Left, right, up and down, as programs customarily have them.
const CUSTOMS: [[char; 4]; 4] =
    [['5', '8', '7', '6'], ['⇦', '⇨', '⇧', '⇩'], ['O', 'P', 'Q', 'A'], ['A', 'D', 'W', 'S']];
const FIRE_KEYS: [char; 6] = ['0', ' ', 'M', 'F', '\n', '9'];
/// How far from a comparison its effect is looked for, in items.
const REACH: usize = 40;

/// `tested` has each key with the index of its comparison.
pub fn find(code: &[Item], tested: &[(char, usize)], keys: &[char]) -> Arrows {
    let mut directions = [None; 4];
    let axes = axes(code);
    for &(key, at) in tested {
        let key = key.to_ascii_uppercase();
        let direction = effect(code, at).and_then(|(name, rises)| {
            let axis = axes.iter().find(|axis| same_name(axis.0, name))?;
            Some(axis.1 ^ usize::from(!rises))
        });
        if let Some(direction) = direction.filter(|_| !directions.contains(&Some(key))) {
            directions[direction].get_or_insert(key);
        }
    }
    // A key that moves one way with none for the other is more likely to rub out a letter.
    for axis in directions.chunks_mut(2).filter(|axis| axis.contains(&None)) {
        axis.fill(None);
    }
    // With many keys, 5 and 8 are just two more entries of a menu.
    let has = |key| keys.contains(&key);
    let is_menu = keys.len() > 12 || "1234".chars().all(has);
    for custom in CUSTOMS {
        let arrows_drawn = custom[0] == '⇦';
        for axis in [0, 2] {
            let (one, other) = (custom[axis], custom[axis + 1]);
            // Letters pair up by chance, so their up and down count only beside their left and right.
            let likely = arrows_drawn || (!is_menu && (axis == 0 || one == '7' || directions[0] == Some(custom[0])));
            let free = |index: usize| directions[index].is_none_or(|key| key == custom[index]);
            let unused = |index: usize| directions[index].is_some() || !directions.contains(&Some(custom[index]));
            let whole = one != 'A' || custom.into_iter().all(has) || keys.len() <= 4;
            if likely
                && whole
                && has(one)
                && has(other)
                && [axis, axis + 1].into_iter().all(|index| free(index) && unused(index))
            {
                (directions[axis], directions[axis + 1]) = (Some(one), Some(other));
            }
        }
    }
    let fire = FIRE_KEYS.into_iter().find(|&key| has(key) && !directions.contains(&Some(key)));
    let [left, right, up, down] = directions;
    Arrows { up, down, left, right, fire: fire.filter(|_| directions != [None; 4] || keys.len() == 1) }
}

/// Variables that place something on the screen, each with the direction in which it rises: an index of a custom.
fn axes<'a>(code: &[Item<'a>]) -> Vec<(&'a [u8], usize)> {
    let mut axes: Vec<(&[u8], usize)> = Vec::new();
    for at in 0..code.len() {
        let (first, second) = match code[at] {
            Item::Keyword(keyword::AT) => (3, 1),
            Item::Keyword(keyword::PLOT) => (1, 2),
            _ => continue,
        };
        let comma = (at..at + 8).find(|&at| item(code, at) == Item::Sign(','));
        for (start, direction) in [(at, first), (comma.unwrap_or(code.len()), second)] {
            if let Item::Name(name) = item(code, start + 1)
                && item(code, start + 2) != Item::Sign('(')
                && axes.len() < 64
                && !axes.iter().any(|axis| same_name(axis.0, name))
            {
                axes.push((name, direction));
            }
        }
    }
    axes
}

/// The variable that the comparison at `at` changes, and whether it rises.
fn effect<'a>(code: &[Item<'a>], at: usize) -> Option<(&'a [u8], bool)> {
    // LET x=x+, or LET x=x-
    let step = |at: usize| match *code.get(at..at + 5)? {
        [
            Item::Keyword(keyword::LET),
            Item::Name(name),
            Item::Sign('='),
            Item::Name(again),
            Item::Sign(sign @ ('+' | '-')),
        ] => same_name(name, again).then_some((name, sign == '+')),
        _ => None,
    };
    if item(code, at) != Item::Sign('=') {
        return None;
    }
    let behind = || (at.saturating_sub(REACH)..at).rev();
    let start = behind().find(|&at| matches!(code[at], Item::Keyword(word) if keyword::is_statement(word)))?;
    if code[start] == Item::Keyword(keyword::IF) {
        return (at..at + REACH).take_while(|&at| item(code, at) != Item::Sign('\n')).find_map(step);
    }
    // As in LET x=x+(INKEY$="8")-(INKEY$="5"): the sign is the last one outside brackets.
    let (name, _) = step(start)?;
    let (mut depth, mut rises) = (0, true);
    for item in &code[start..at] {
        match item {
            Item::Sign('(') => depth += 1,
            Item::Sign(')') => depth -= 1,
            Item::Sign(sign @ ('+' | '-')) if depth == 0 => rises = *sign == '+',
            Item::Sign('-') if depth == 1 && code[at - 2] == Item::Sign('(') => rises = !rises,
            _ => {}
        }
    }
    Some((name, rises))
}

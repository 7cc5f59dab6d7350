//! A row of the screen as text, once a board has recognised its cells.

const SOLID: char = '█';

/// What one cell shows.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub character: char,
    pub is_inverse: bool,
}

/// An inverse space looks just like a solid block. A run of them that touches inverse writing is taken for spaces.
pub(super) fn row_as_text(cells: &[Shown]) -> String {
    let is_writing = |cell: &Shown| cell.is_inverse && (cell.character.is_ascii_graphic() || cell.character == '£');
    let is_not_solid = |cell: &&Shown| cell.character != SOLID;
    let mut text = String::new();
    for (place, cell) in cells.iter().enumerate() {
        let is_space = cell.character == SOLID
            && (cells[..place].iter().rfind(is_not_solid).is_some_and(is_writing)
                || cells[place..].iter().find(is_not_solid).is_some_and(is_writing));
        text.push(if is_space { ' ' } else { cell.character });
    }
    text.truncate(text.trim_end_matches(' ').len());
    text
}

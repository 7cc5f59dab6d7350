//! Editing BASIC's line directly.

use tsplay_media::saved::saved_as;

/// What can be done in the ROM's line editor without the keyboard's help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Inserts a character or a token, whatever the cursor.
    Insert(u8),
    /// Deletes to the left.
    Delete,
    /// Moves the cursor.
    Left,
    /// Moves the cursor.
    Right,
    /// Moves to the line above in the listing.
    Up,
    /// Moves to the line below.
    Down,
    /// Presses ENTER.
    Enter,
    /// Replaces the whole line, and presses ENTER.
    Line(Vec<u8>),
    /// Stops an INPUT, or clears a command.
    Escape,
}

saved_as!(enum Edit => Edit { Insert(value), Delete, Left, Right, Up, Down, Enter, Line(value), Escape });

//! The last unseen moments: from the command that starts a program to the first thing worth seeing.

use super::launcher::Opened;
use crate::assist::Session;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Machine, Wait};

/// Slices in which a program is run up to its first statement, and the most of them.
const SLICE: u64 = 200;
const MOST_SLICES: u32 = 20_000;
/// Frames of preparation that are passed over, provided that something then appears.
const LONGEST_PREPARATION: u32 = 300;
/// What the ROM leaves on the screen as it loads.
const LOADING_MESSAGES: [&str; 2] = ["Program: ", "Bytes: "];

impl Opened {
    /// The session for the visitor. `chance` goes in at the first statement: after the load that could overwrite
    /// it, and before any RANDOMIZE that would read it.
    pub fn started(&self, chance: &[Input]) -> Session {
        self.started_with(None, chance)
    }

    /// The same, with what had been saved beside the disk in place before anything is loaded.
    pub(crate) fn started_with(&self, disk_changes: Option<Input>, chance: &[Input]) -> Session {
        let mut session = self.session.clone();
        disk_changes.into_iter().filter(|_| self.session.machine().disk().is_some()).for_each(|it| session.apply(it));
        // Anywhere else, machine code may have put anything where the system variables were.
        if session.machine().wait() == Some(Wait::Command) {
            run_to_first_statement(&mut session);
            chance.iter().for_each(|input| session.apply(input.clone()));
            session = prepared(&session).unwrap_or(session);
        }
        session
    }
}

/// The command is one statement, and the program's first is another.
fn run_to_first_statement(session: &mut Session) {
    let (before, mut picture) = (session.machine().observed().statements, Picture::default());
    for _ in 0..MOST_SLICES {
        let machine = session.machine();
        if machine.observed().statements.wrapping_sub(before) >= 2 || machine.editor_is_idle() || session.is_loading() {
            break;
        }
        session.run_until(machine.now() + SLICE, &mut picture);
    }
}

/// Many programs poke graphics or fill arrays for a second or two first. Gives the frame before any sign of life.
fn prepared(start: &Session) -> Option<Session> {
    let (mut session, mut picture) = (start.clone(), Picture::default());
    for _ in 0..LONGEST_PREPARATION {
        let (mut next, revision) = (session.clone(), picture.revision);
        next.machine_mut().emitted().sound.listen(true);
        next.run_frame(&mut picture);
        let sound = &mut next.machine_mut().emitted().sound;
        let heard = sound.edges.iter().any(|edge| edge.level != 0);
        sound.listen(false);
        let has_written = !next.machine_mut().emitted().written.is_empty();
        let machine = next.machine();
        let listens = machine.wait().is_some() || machine.observed().inkeys != start.machine().observed().inkeys;
        let is_seen = picture.revision != revision && machine.frame_period().is_some() && shows(machine, &picture, 24);
        if heard || has_written || listens || next.is_listening_to_tape() || is_seen {
            return Some(session);
        }
        session = next;
    }
    None
}

/// Whether the first so many rows have anything but the ROM's messages about loading.
pub(super) fn shows(machine: &Machine, picture: &Picture, rows: usize) -> bool {
    let is_message = |text: &String| LOADING_MESSAGES.iter().any(|message| text.starts_with(message));
    let is_drawn = |(row, text)| !is_message(text) && !picture.frame.is_blank_in(row..row + 1);
    machine.screen_text().iter().enumerate().take(rows).any(is_drawn)
}

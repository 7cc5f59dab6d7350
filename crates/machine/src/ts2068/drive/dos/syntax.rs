//! Which statements are a DOS's.

use super::*;
use tsplay_basic::keyword::{CAT, ERASE, FORMAT, GO_TO, LOAD, MERGE, MOVE, NEXT, PRINT, SAVE, VERIFY};
use tsplay_basic::statements::{is_bare_print, statement_length};

const FILE_VERBS: [u8; 8] = [LOAD, SAVE, MERGE, VERIFY, CAT, ERASE, MOVE, FORMAT];

impl Turn<'_> {
    /// The keyword of a statement that is the DOS's, and the length of what comes before its arguments.
    pub(super) fn command_here(&mut self, is_running: bool) -> Option<(u8, usize)> {
        let start = self.board.word(CH_ADD);
        let first = self.board.read_paged(start);
        let is_taken = is_running && std::mem::take(&mut self.drive.state.takes_next_statement);
        let second = significant(&self.bytes(start, 8)).nth(1);
        let is_marked = |mark: u8| second.is_some_and(|(_, code)| code == mark) && first >= CAT;
        let after_marks = |turn: &Self| {
            let text = turn.text();
            significant(&text).skip(1).find(|(_, code)| !b"/*#".contains(code)).map_or(1, |(at, _)| at)
        };
        let is_command = match self.dos() {
            _ if first == CAT || is_running && first == LOAD && self.file_in_deck().is_some() => true,
            Dos::OligerV1 | Dos::OligerV2 => {
                is_marked(b'/') || first == NEXT && second.is_some_and(|(_, code)| matches!(code, b':' | ENTER))
            }
            Dos::Zebra if first == ATTR => second.is_some_and(|(_, code)| code == b'*') && !self.is_first_edition(),
            Dos::Zebra => is_marked(b'*') || is_marked(b'#') && self.text()[..8].contains(&b'*') && first < GO_TO,
            Dos::Aerco => matches!(first, MOVE | ERASE | FORMAT),
            Dos::Larken if first == PRINT && is_running && !is_taken => {
                let text = self.text();
                let (statement, rest) = text.split_at(statement_length(&text));
                let leads_to_file = significant(rest).nth(1).is_some_and(|(_, next)| FILE_VERBS.contains(&next));
                let stream: Vec<u8> = significant(statement).skip(2).map(|(_, code)| code).collect();
                // Any other stream must be worked out before it is known whose it is.
                let may_be_ours = !matches!(stream[..], [] | [b'0'..=b'3']) && !self.is_first_edition();
                is_bare_print(statement) && (leads_to_file || stream.starts_with(b"4") || may_be_ours)
            }
            Dos::Larken => is_taken && first >= CAT,
        };
        let verb = match first {
            // A tape's LOAD, and Larken's way in, take the places of keywords that begin no statement.
            LOAD if self.file_in_deck().is_some() && !is_taken => FROM_DECK,
            PRINT if self.dos() == Dos::Larken && !is_taken => LARKEN_PREFIX,
            other => other,
        };
        is_command.then(|| (verb, after_marks(self)))
    }

    /// The file at the deck's place, if this statement is `LOAD ""` and that file is the DOS's to start.
    fn file_in_deck(&self) -> Option<DiskFile> {
        let text = self.bytes(self.board.word(CH_ADD), 12);
        let codes: Vec<u8> = significant(&text).map(|(_, code)| code).take(4).collect();
        let (deck, disk) = (&self.board.peripherals.deck, &self.drive.disk);
        if !matches!(codes[..], [LOAD, b'"', b'"', b':' | ENTER]) || deck.tape() != Some(&self.drive.cassette) {
            return None;
        }
        let (block, is_typed) = (deck.position().0, self.board.running_line().is_none());
        // After a file has been loaded from the tape, the deck may still be in its last pause.
        let file = disk.file_at(block).or(disk.file_at(block + 1).filter(|_| !disk.is_image))?;
        (file.is_capture() || disk.is_image && is_typed && file.kind.can_start()).then(|| file.clone())
    }
}

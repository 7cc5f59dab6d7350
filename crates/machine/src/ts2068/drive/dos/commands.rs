//! What each DOS's commands do.

use super::request::{Request, chosen_drive};
use super::*;
use tsplay_basic::keyword::{
    CAT, CLOSE, ERASE, FOR, GO_SUB, GO_TO, LET, LOAD, MERGE, MOVE, NEXT, OPEN, PRINT, RUN, SAVE, TO, VERIFY,
};
use tsplay_basic::{Dialect, keyword_name, stored_variables};
use tsplay_media::disk::OLIGER_MENU;
use tsplay_media::saved::FastLoop;

impl Turn<'_> {
    /// Carries out the command whose arguments have all been gathered.
    pub(super) fn obey(&mut self) -> Done {
        let (verb, dos) = (self.drive.state.verb, self.dos());
        let mut arguments = std::mem::take(&mut self.drive.state.arguments);
        if let (Dos::Aerco, Some(Argument::Text(name))) = (dos, arguments.first_mut()) {
            *name = self.string_named(name).unwrap_or(name.clone());
        }
        let is_oliger = matches!(dos, Dos::OligerV1 | Dos::OligerV2);
        let is_known_now = !self.is_first_edition();
        let chosen = chosen_drive(verb, &arguments, dos);
        self.drive.chosen = chosen.unwrap_or(self.drive.chosen);
        match (verb, Request::of(&arguments, dos)) {
            (FROM_DECK, _) => self.load_from_deck(),
            (LARKEN_PREFIX, _) => self.print_nothing(&arguments),
            (CAT, Some(request)) if dos == Dos::Aerco => self.load(&request, false),
            (MOVE, Some(request)) if dos == Dos::Aerco => self.save(&request),
            (CAT, _) => self.print(SCREEN_STREAM, self.catalogue().as_bytes()),
            (LOAD | RUN, Some(request)) => self.load(&request, false),
            (MERGE, Some(request)) => self.load(&request, true),
            (SAVE, Some(request)) => self.save(&request),
            (VERIFY, Some(request)) => self.find(&request).and_then(|_| self.finish()),
            (ERASE, Some(request)) => self.erase(&request),
            (PRINT | LPRINT, Some(request)) if dos == Dos::Larken && is_known_now => {
                self.print_file(&request, SCREEN_STREAM + u8::from(verb == LPRINT))
            }
            (NEW, _) if dos == Dos::Larken && is_known_now => self.start_again(),
            (FOR, _) if is_oliger => self.begin_fast_loop(&arguments),
            (NEXT, _) if is_oliger => self.repeat_fast_loop(),
            _ if chosen.is_some() => self.finish(),
            (GO_TO | GO_SUB, Some(request)) if dos == Dos::Zebra => {
                self.drive.state.folder = request.name;
                self.finish()
            }
            // Settings, and the stream through which Larken's DOS is called.
            (LET, _) if is_oliger => self.finish(),
            (ATTR, _) => self.finish(),
            (GO_TO | CLOSE, _) if dos == Dos::Larken => self.finish(),
            (OPEN, _) if matches!(arguments.last(), Some(Argument::Text(name)) if name.eq_ignore_ascii_case("dd")) => {
                self.finish()
            }
            _ => Err(Refusal::Unserved(format!("the command {}", keyword_name(verb)))),
        }
    }

    /// `PRINT #` with a stream alone. Unless that is one of the ROM's own, it calls Larken's DOS for the next statement.
    fn print_nothing(&mut self, arguments: &[Argument]) -> Done {
        const INVALID_STREAM: u8 = 24;
        /// Where STRMS has stream 0, and what it holds for the keyboard, the screen and the printer.
        const STREAMS: u16 = 0x5C16;
        const ROM_CHANNELS: [u16; 3] = [1, 6, 16];
        match *arguments {
            _ if self.is_first_edition() => {}
            [Argument::Number(16..)] => return Err(Refusal::Error(INVALID_STREAM, "There is no such stream.".into())),
            [Argument::Number(stream)]
                if stream < 4 || ROM_CHANNELS.contains(&self.board.word(STREAMS + 2 * stream)) =>
            {
                return self.print(stream as u8, &[ENTER]);
            }
            _ => {}
        }
        self.drive.state.takes_next_statement = true;
        self.finish()
    }

    /// To Aerco's DOS, a name such as "a$" stands for that variable.
    fn string_named(&self, name: &str) -> Option<String> {
        let area = self.board.basic_view().variables;
        let mut strings = stored_variables(area, Dialect::Ts2068).filter(|variable| variable.is_string());
        strings.find(|string| string.name.eq_ignore_ascii_case(name)).map(|it| DiskFile::name_of(&area[it.value]))
    }

    fn catalogue(&self) -> String {
        let line =
            |file: &DiskFile| format!("{:<13.12}{:<13.12}{:>5}\r", file.name, file.kind.short_title(), file.length);
        let label: String = self.drive.disk.label.chars().take(31).collect();
        let files = self.drive.files(self.drive.chosen).filter(|file| file.name != OLIGER_MENU);
        [label + "\r"].into_iter().chain(files.map(line)).collect()
    }

    /// Oliger's `FOR /n` and `FOR /a TO b`, which count in whichever variable was made first.
    fn begin_fast_loop(&mut self, arguments: &[Argument]) -> Done {
        let (counter, limit) = match *arguments {
            [Argument::Number(limit)] => (1, limit),
            [Argument::Number(first), Argument::Word(TO), Argument::Number(limit)] => (first, limit),
            _ => return Err(Refusal::Unserved("this form of FOR".into())),
        };
        let (line, statement) = (self.board.word(PPC), self.board.byte(SUBPPC).wrapping_add(1));
        self.count(FastLoop { counter, limit, line, statement })
    }

    fn repeat_fast_loop(&mut self) -> Done {
        let fast_loop = self.drive.state.fast_loop.clone().ok_or(Refusal::Error(1, "NEXT has no FOR.".into()))?;
        if fast_loop.counter >= fast_loop.limit {
            return self.finish();
        }
        self.jump_to(fast_loop.line, fast_loop.statement);
        self.count(FastLoop { counter: fast_loop.counter + 1, ..fast_loop })
    }

    fn count(&mut self, fast_loop: FastLoop) -> Done {
        let first = stored_variables(self.board.basic_view().variables, Dialect::Ts2068).next();
        if let Some(variable) = first.filter(|variable| !variable.is_string() && variable.dimensions.is_empty()) {
            let ([low, high], address) = (fast_loop.counter.to_le_bytes(), self.board.word(VARS));
            crate::poke_all(self.board, address + variable.value.start as u16, &[0, 0, low, high, 0]);
        }
        self.drive.state.fast_loop = Some(fast_loop);
        self.finish()
    }

    /// Takes effect when the statement ends.
    pub(super) fn jump_to(&mut self, line: u16, statement: u8) {
        self.board.set_word(NEWPPC, line);
        self.board.write_guarded(NSPPC, statement);
    }
}

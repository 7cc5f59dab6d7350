//! The statements, bar those that work on files.

use tsplay_basic::keyword::*;
use tsplay_basic::reading::NO_KEYWORD;

use super::cursor::{END, MARK};
use super::expression::{NO_BRACKET, NO_COMMA};
use super::{Event, Kind, Name, Parse, Parser, Shape, Type, limits};

const NO_EQUALS: &str = "An equals sign is needed here.";
const ONE_LETTER: &str = "A loop's variable must be one letter.";
/// Larken's DOS is called at this address.
const LARKEN: f64 = 100.0;

impl Parser<'_> {
    /// Moves past a statement and its colon, or an IF and its THEN.
    pub(super) fn next_statement(&mut self) {
        let (start, is_for_dos) = (self.text, std::mem::take(&mut self.is_for_dos));
        self.statement = start.at;
        self.parameters.clear();
        let parsed = match start.code {
            _ if start.at_statement_end() => Ok(()),
            REM => return self.text.finish(),
            IF => match self.condition() {
                Ok(()) => return,
                refused => refused,
            },
            _ if is_for_dos
                && is_statement(start.code)
                && !matches!(start.code, LET | FOR | NEXT | GO_SUB | RETURN)
                || self.is_extension() =>
            {
                self.extension()
            }
            _ => self.command(),
        };
        let has_ended = self.text.at_statement_end();
        if parsed
            .and_then(|()| if has_ended { Ok(()) } else { self.unexpected("The statement should end here.") })
            .is_err()
        {
            self.text = start;
            self.is_conditional |= start.code == IF;
            self.pass_over();
            self.note(start.at, Event::Unknown);
            self.out.refusals.last_mut().into_iter().for_each(|refusal| refusal.statement.end = self.text.at);
            self.is_conditional |= self.text.take(THEN);
        }
        self.text.take(b':');
    }

    /// Moves to the end of a statement that is not understood.
    pub(super) fn pass_over(&mut self) {
        let mut may_give = !is_statement(self.text.code);
        while !self.text.at_statement_end() && self.text.code != THEN {
            may_give = may_give && self.text.code != b'='
                || matches!(self.text.code, LET | FOR | DIM | READ | INPUT | DEF_FN | DATA);
            let start = self.text.at;
            match self.text.code {
                b'"' => drop(self.text.string()),
                REM => self.text.finish(),
                b'a'..=b'z' => {
                    let name = self.name();
                    self.note(start, Event::Mention(name, may_give));
                }
                _ => self.text.advance(),
            }
        }
    }

    fn condition(&mut self) -> Parse {
        self.text.advance();
        self.number()?;
        if self.text.at_statement_end() || is_statement(self.text.code) {
            return self.refuse("IF needs a THEN here.");
        } else if !self.text.take(THEN) {
            return self.unexpected("IF needs a THEN here.");
        }
        self.is_conditional = true;
        Ok(())
    }

    fn command(&mut self) -> Parse {
        let (word, start) = (self.text.code, self.text.at);
        if !is_statement(word) {
            return self.refuse(NO_KEYWORD);
        }
        self.text.advance();
        let is_bare = self.text.at_statement_end();
        match word {
            LET => self.assignment()?,
            FOR => self.for_loop()?,
            // Oliger's DOS has loops with no name.
            NEXT if is_bare && !self.dialect.is_zx81() => {
                self.note(start, Event::Use(Name::new(Kind::Loop, []), Shape::default()));
            }
            NEXT => {
                let at = self.text.at;
                let name = Name::new(Kind::Loop, [self.letter(ONE_LETTER)?]);
                self.note(at, Event::Use(name, Shape::default()));
            }
            DIM => self.dim()?,
            DEF_FN => self.definition()?,
            INPUT if is_bare || self.dialect.is_zx81() => drop(self.target()?),
            PRINT | LPRINT | INPUT => {
                let mut stream = self.text;
                let items = self.items(word == INPUT)?;
                self.is_for_dos = word == PRINT && items == 1 && stream.take(b'#');
            }
            READ | DATA => loop {
                let at = self.text.at;
                let event =
                    if word == READ { Event::Read(self.target()?) } else { Event::Datum(self.expression()?.kind) };
                self.note(at, event);
                if !self.text.take(b',') {
                    break;
                }
            },
            RUN | RESTORE if is_bare => self.note(start, Event::Jump(word, Some(0))),
            GO_TO | GO_SUB | RUN | RESTORE => self.jump(word)?,
            RETURN | STOP | NEW | CONTINUE => self.note(start, Event::Leave(word)),
            CLS | COPY | FAST | SLOW | SCROLL => {}
            CLEAR => {
                if !is_bare && !self.dialect.is_zx81() {
                    self.number()?;
                }
                self.note(start, Event::Meddle(CLEAR));
            }
            RANDOMIZE | LIST | LLIST if is_bare => {}
            RANDOMIZE => {
                self.called = None;
                self.number()?;
                self.is_for_dos = self.called == Some(LARKEN);
            }
            LIST | LLIST if self.text.take(b'#') => {
                self.number()?;
                if self.text.take(b';') || self.text.take(b',') {
                    self.number()?;
                }
            }
            LIST | LLIST | PAUSE | BORDER | INK..=OVER => drop(self.argument(word, 0)?),
            POKE => {
                self.pair(word)?;
                self.note(start, Event::Meddle(POKE));
            }
            OUT | BEEP | UNPLOT => self.pair(word)?,
            PLOT | DRAW | CIRCLE => self.drawing(word)?,
            SAVE | LOAD | VERIFY | MERGE => self.tape(word, start)?,
            _ => self.timex(word)?,
        }
        Ok(())
    }

    /// Those that only the TS2068 has.
    fn timex(&mut self, word: u8) -> Parse {
        match word {
            ON_ERR if self.text.take(GO_TO) => self.jump(ON_ERR),
            ON_ERR if self.text.take(CONTINUE) || self.text.take(RESET) => Ok(()),
            ON_ERR => self.refuse("ON ERR needs GO TO, CONTINUE or RESET."),
            SOUND => loop {
                self.pair(word)?;
                if !self.text.take(b';') {
                    return Ok(());
                }
            },
            DELETE => {
                if self.text.code != b',' {
                    self.number()?;
                }
                self.expect(b',', NO_COMMA)?;
                if self.text.at_statement_end() { Ok(()) } else { self.number().map(drop) }
            }
            _ if self.text.take(b'#') => self.number().map(drop),
            _ => Ok(()),
        }
    }

    pub(super) fn jump(&mut self, word: u8) -> Parse {
        let start = self.text.at;
        let line = self.number()?;
        self.check(start, line, Some(limits::LINE_NUMBER));
        let line = line.map(|line| line.round() as u32);
        self.note(start, Event::Jump(word, line));
        Ok(())
    }

    /// The variable of an INPUT or a READ.
    fn target(&mut self) -> Parse<Type> {
        let start = self.text.at;
        let variable = self.variable()?;
        match variable.shape {
            Some(_) => self.note_use(start, &variable),
            None => self.note(start, Event::Give(variable.name, Shape::default())),
        }
        Ok(variable.kind)
    }

    fn assignment(&mut self) -> Parse {
        let start = self.text.at;
        let variable = self.variable()?;
        let (name, at) = (variable.name, start..variable.end);
        if variable.shape.is_some() {
            self.note_use(start, &variable);
        }
        self.expect(b'=', NO_EQUALS)?;
        let first = self.out.facts.len();
        self.typed(variable.kind, 0)?;
        if variable.shape.is_none() {
            let is_update =
                self.out.facts[first..].iter().any(|it| matches!(it.event, Event::Use(used, _) if used == name));
            self.note_at(at, if is_update { Event::Update(name) } else { Event::Give(name, Shape::default()) });
        }
        Ok(())
    }

    fn for_loop(&mut self) -> Parse {
        let at = self.text.at..self.text.at + 1;
        let name = Name::new(Kind::Loop, [self.letter(ONE_LETTER)?]);
        self.expect(b'=', NO_EQUALS)?;
        let first = self.number()?;
        self.expect(TO, "FOR needs a TO here.")?;
        let last = self.number()?;
        let step = if self.text.take(STEP) { self.number()? } else { Some(1.0) };
        // Fractions are not exact, so their last turn is in doubt.
        let step = step.filter(|step| step.fract() == 0.0 && *step != 0.0);
        let turns = first.zip(last).zip(step).map(|((first, last), step)| ((last - first) / step + 1.0) as u32);
        self.note_at(at.clone(), Event::Give(name.as_kind(Kind::Number), Shape::default()));
        self.note_at(at.clone(), Event::Give(name, Shape::default()));
        self.note_at(at, Event::Turns(name, turns));
        Ok(())
    }

    fn dim(&mut self) -> Parse {
        let start = self.text.at;
        let name = Name::new(Kind::Array, [self.letter("An array's name must be one letter.")?]);
        let is_string = self.text.take(b'$');
        let (at, open, mut shape) = (start..self.text.end, self.text.at, Shape::default());
        self.expect(b'(', NO_BRACKET)?;
        while shape.count == 0 || self.text.take(b',') {
            shape.push(Type::Number, self.number()?);
        }
        self.close(open)?;
        if is_string {
            self.note_at(at.clone(), Event::Give(name.as_kind(Kind::String), Shape::default()));
        }
        self.note_at(at, Event::Give(if is_string { name.as_kind(Kind::StringArray) } else { name }, shape));
        Ok(())
    }

    fn definition(&mut self) -> Parse {
        let start = self.text.at;
        let (name, kind) = self.function_name()?;
        let (at, open, mut shape) = (start..self.text.end, self.text.at, Shape::default());
        self.expect(b'(', NO_BRACKET)?;
        while self.text.code != b')' || shape.count > 0 {
            let letter = self.letter("A parameter's name must be one letter.")?;
            let is_string = self.text.take(b'$');
            self.parameters.push(Name::new(if is_string { Kind::String } else { Kind::Number }, [letter]));
            shape.push(if is_string { Type::String } else { Type::Number }, None);
            self.text.take(MARK);
            if !self.text.take(b',') {
                break;
            }
        }
        self.close(open)?;
        self.expect(b'=', NO_EQUALS)?;
        self.note_at(at, Event::Give(name, shape));
        self.typed(kind, 0).map(drop)
    }

    fn drawing(&mut self, word: u8) -> Parse {
        while is_colour(self.text.code) {
            let colour = self.text.code;
            self.text.advance();
            self.argument(colour, 0)?;
            if !self.text.take(b',') {
                self.expect(b';', "A semicolon is needed here.")?;
            }
        }
        self.pair(word)?;
        if word == CIRCLE || word == DRAW && self.text.code == b',' {
            self.expect(b',', NO_COMMA)?;
            self.number()?;
        }
        Ok(())
    }

    /// What a PRINT or an INPUT lists. Gives how many items and separators there are.
    fn items(&mut self, is_input: bool) -> Parse<usize> {
        let (mut count, mut is_parted) = (0, true);
        loop {
            let (code, start) = (self.text.code, self.text.at);
            let is_separator = matches!(code, b';' | b',' | b'\'');
            match code {
                _ if is_separator => self.text.advance(),
                END | b':' | b')' => return Ok(count),
                _ if !is_parted => return Ok(count),
                b'(' if is_input => {
                    self.text.advance();
                    self.items(false)?;
                    self.close(start)?;
                }
                LINE if is_input => {
                    self.text.advance();
                    if self.target()? != Type::String {
                        return self.refuse_at(start..self.text.end, "LINE needs a string variable.");
                    }
                }
                b'a'..=b'z' if is_input => drop(self.target()?),
                AT => {
                    self.text.advance();
                    self.pair(AT)?;
                }
                TAB | b'#' | INK..=OVER => {
                    self.text.advance();
                    self.argument(code, 0)?;
                }
                _ => drop(self.expression()?),
            }
            (count, is_parted) = (count + 1, is_separator);
        }
    }
}

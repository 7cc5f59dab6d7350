//! What can be read from the BASIC that play goes through: its statements, and the words in it.

use std::collections::{BTreeMap, BTreeSet};

use tsplay_basic::keyword::*;
use tsplay_basic::statements::statements;
use tsplay_basic::{Dialect, Item, items, lines, to_char};
use tsplay_machine::Machine;

/// A program that merges or deletes lines is another each time. Past so many, the last one read is replaced.
const MOST_PROGRAMS: usize = 24;
/// The system variables that hold the last key: two of a 2068's, and a TS1000's.
const KEY_VARIABLES: [f64; 4] = [23556.0, 23560.0, 16421.0, 16422.0];
/// Larken's DOS is called with `USR 100`.
const LARKEN: f64 = 100.0;
const LONGEST_WORD: usize = 16;

/// A statement, of whichever program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub line: u16,
    pub statement: u8,
    /// A hash of the line, which tells it from a line of that number in another part of the tape.
    version: u16,
}

impl Site {
    /// The next in its line.
    pub fn next(self) -> Self {
        Self { statement: self.statement.wrapping_add(1), ..self }
    }
}

/// What a statement says.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    keywords: Vec<u8>,
    /// The variables that it mentions, in small letters.
    pub names: Vec<String>,
    /// The one that it gives a value.
    pub assigned: Option<String>,
    /// Those that are not simply printed or copied, and whose values could therefore stop it.
    pub operands: Vec<String>,
    /// It is such as `LET n=n+1`.
    pub counts: bool,
    /// It reads the keys or a joystick by IN, STICK or PEEK.
    pub polls: bool,
    /// It has `INKEY$<>""`, which is mostly a wait for the last key to be let go.
    pub awaits_release: bool,
    /// It is NEW or `USR 0`.
    pub resets: bool,
    /// It is a command of some disk system or microdrive.
    pub needs_drive: bool,
    is_counted: bool,
}

impl Statement {
    fn read(code: &[Item], dialect: Dialect) -> Self {
        let (mut read, mut is_in_at, mut depth) = (Self::default(), false, 0);
        let spelt = |name: &[u8]| name.iter().map(|&code| to_char(code, dialect).to_ascii_lowercase()).collect();
        for (at, item) in code.iter().enumerate() {
            let rest = &code[at + 1..];
            is_in_at = *item == Item::Keyword(AT) || is_in_at && *item != Item::Sign(';');
            depth += i32::from(*item == Item::Sign('(')) - i32::from(*item == Item::Sign(')'));
            match *item {
                Item::Keyword(word) => {
                    read.keywords.push(word);
                    let argument = constant(rest);
                    read.polls |= matches!(word, IN | STICK)
                        || word == PEEK && argument.is_some_and(|address| KEY_VARIABLES.contains(&address));
                    read.awaits_release |=
                        word == INKEY && matches!(rest, [Item::Keyword(UNEQUAL), Item::String([]), ..]);
                    read.resets |= word == NEW || word == USR && argument == Some(0.0);
                    read.needs_drive |= matches!(word, CAT | FORMAT | MOVE | ERASE)
                        || word == USR && argument == Some(LARKEN)
                        || matches!((word, rest), (LOAD | SAVE | MERGE | VERIFY, [Item::Sign('*' | '/'), ..]));
                }
                Item::Name(name) => {
                    let name: String = spelt(name);
                    let is_alone = matches!(
                        code[..at].last(),
                        Some(Item::Sign(';' | ',' | '\'' | '=') | Item::Keyword(PRINT | LPRINT | LET))
                    ) && matches!(rest.first(), None | Some(Item::Sign(';' | ',' | '\'' | '=' | '/')));
                    if !is_alone || is_in_at || depth > 0 {
                        read.operands.push(name.clone());
                    }
                    read.counts |= read.assigned.as_ref() == Some(&name);
                    if at > 0 && matches!(code[at - 1], Item::Keyword(LET | FOR | DIM | READ)) {
                        read.assigned = Some(name.clone());
                    }
                    read.names.push(name);
                }
                _ => {}
            }
        }
        read.is_counted = matches!(code.first(), Some(&Item::Keyword(word)) if !matches!(word, DATA | DEF_FN));
        read
    }

    pub fn has(&self, word: u8) -> bool {
        self.keywords.contains(&word)
    }

    pub fn shares_a_name_with(&self, other: &Self) -> bool {
        self.names.iter().any(|name| other.names.contains(name))
    }
}

/// A number, perhaps written so as to save memory.
fn constant(code: &[Item]) -> Option<f64> {
    match *code {
        [Item::Number(number), ..] => Some(number),
        [Item::Keyword(VAL), Item::String(digits), ..] => std::str::from_utf8(digits).ok()?.parse().ok(),
        [Item::Keyword(NOT), Item::Keyword(PI), ..] => Some(0.0),
        _ => None,
    }
}

/// Every program that has been in memory.
#[derive(Default)]
pub struct Programs {
    /// Each by its length, since a POKE into a REM makes no other program: the version of each line.
    versions: Vec<(usize, BTreeMap<u16, u16>)>,
    statements: BTreeMap<Site, Statement>,
    /// Those after which another has been run.
    passed: BTreeSet<Site>,
    counted: usize,
    /// In how many turns each has been run.
    reached: BTreeMap<Site, u32>,
    /// Short strings that the programs hold.
    pub words: Vec<String>,
    /// What a direct command, or a line that cannot be found, is taken to say.
    nothing: Statement,
}

/// How much of a program has been run.
#[derive(Default)]
pub struct Coverage {
    pub statements: u32,
    pub reached: u32,
    pub unreached: Vec<u16>,
}

impl Programs {
    /// A statement of the program that is in memory.
    pub fn site(&mut self, machine: &Machine, line: u16, statement: u8) -> Site {
        let length = if machine.runs_cartridge_basic() { usize::MAX } else { machine.basic().program.len() };
        let known = self.versions.iter().position(|program| program.0 == length);
        let program = known.unwrap_or_else(|| self.read(machine, length));
        Site { line, statement, version: self.versions[program].1.get(&line).copied().unwrap_or(0) }
    }

    fn read(&mut self, machine: &Machine, length: usize) -> usize {
        let (program, dialect, mut versions) = (machine.running_program(), machine.basic().dialect, BTreeMap::new());
        for (line, body) in lines(&program, dialect) {
            let version = *versions.entry(line).or_insert(crc32fast::hash(body) as u16);
            let code = items(body, dialect);
            let read: Vec<_> = match dialect.is_zx81() {
                true => {
                    code.split(|item| *item == Item::Keyword(THEN)).map(|code| Statement::read(code, dialect)).collect()
                }
                false => {
                    statements(body).map(|range| Statement::read(&items(&body[range], dialect), dialect)).collect()
                }
            };
            for (statement, read) in (1..=u8::MAX).zip(read) {
                self.statements.entry(Site { line, statement, version }).or_insert(read);
            }
            self.collect_words(&code, dialect);
        }
        self.counted = self.statements.values().filter(|statement| statement.is_counted).count();
        self.versions.truncate(MOST_PROGRAMS - 1);
        self.versions.push((length, versions));
        self.versions.len() - 1
    }

    fn collect_words(&mut self, code: &[Item], dialect: Dialect) {
        for pair in code.windows(2).filter(|_| !code.contains(&Item::Keyword(PRINT))) {
            if let [Item::Keyword(DATA) | Item::Sign(',' | '='), Item::String(codes)] = *pair {
                let word: String = codes.iter().map(|&code| to_char(code, dialect)).collect();
                let is_word = word.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
                if is_word && (1..=LONGEST_WORD).contains(&word.trim().len()) && !self.words.contains(&word) {
                    self.words.push(word);
                }
            }
        }
    }

    pub fn statement(&self, site: Site) -> &Statement {
        self.statements.get(&site).unwrap_or(&self.nothing)
    }

    /// Gives the number of turns in which it has now been run.
    pub fn note_reached(&mut self, site: Site) -> u32 {
        *self.reached.entry(site).and_modify(|turns| *turns += 1).or_insert(1)
    }

    pub fn is_last(&self, site: Site) -> bool {
        self.statements.range(site..).skip(1).all(|(_, statement)| !statement.is_counted)
    }

    pub fn note_passed(&mut self, site: Site) {
        self.passed.insert(site);
    }

    pub fn has_passed(&self, site: Site) -> bool {
        self.passed.contains(&site)
    }

    /// Whether it is an IF whose THEN has never been taken.
    pub fn is_untaken(&self, site: Site) -> bool {
        self.statement(site).has(IF) && !self.reached.contains_key(&site.next())
    }

    pub fn turns_of(&self, site: Site) -> u32 {
        self.reached.get(&site).copied().unwrap_or(0)
    }

    /// How many statements have not been run.
    pub fn unreached(&self) -> usize {
        self.counted.saturating_sub(self.reached.len())
    }

    /// Whether any statement that has been run uses one of these keywords.
    pub fn has_used(&self, words: &[u8]) -> bool {
        self.reached.keys().any(|&site| words.iter().any(|&word| self.statement(site).has(word)))
    }

    /// Whether what one statement reads from the player could be in some variables of another, by way of any LETs that have run.
    pub fn may_reach(&self, from: Site, to: Site, used: &[String]) -> bool {
        let mut names = BTreeSet::from_iter(&self.statement(from).names);
        let assignments = self.reached.keys().map(|&site| self.statement(site));
        loop {
            let takes = |statement: &&Statement| statement.names.iter().any(|name| names.contains(name));
            let more = assignments.clone().filter(takes).filter_map(|statement| statement.assigned.as_ref());
            let more = Vec::from_iter(more.filter(|name| !names.contains(name)));
            if more.is_empty() {
                return from == to || used.iter().any(|name| names.contains(name));
            }
            names.extend(more);
        }
    }

    /// That of the program of which most has been run, so that a loader does not count.
    pub fn coverage(&self) -> Coverage {
        let coverage = |(_, versions): &(usize, BTreeMap<u16, u16>)| {
            let mut coverage = Coverage::default();
            for (&line, &version) in versions {
                let sites = (1..=u8::MAX).map(|statement| Site { line, statement, version });
                let counted = sites.map_while(|site| Some((site, self.statements.get(&site)?.is_counted)));
                let run = Vec::from_iter(counted.filter(|it| it.1).map(|(site, _)| self.reached.contains_key(&site)));
                coverage.statements += run.len() as u32;
                coverage.reached += run.iter().filter(|&&is_run| is_run).count() as u32;
                coverage.unreached.extend((!run.is_empty() && !run.contains(&true)).then_some(line));
            }
            coverage
        };
        self.versions.iter().map(coverage).max_by_key(|it| (it.reached, it.statements)).unwrap_or_default()
    }
}

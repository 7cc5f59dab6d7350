//! One turn: an action, and then a run to the next point at which the player has a say.

use tsplay_basic::keyword::{CLS, INKEY, PAUSE, PRINT, STOP, USR};
use tsplay_basic::typed_code;
use tsplay_engine::assist::{Session, Status};
use tsplay_machine::devices::{Joystick, Keys};
use tsplay_machine::inspection::Place;
use tsplay_machine::video::Picture;
use tsplay_machine::{Comparison, Edit, Input, Machine, Stop, Wait};
use tsplay_media::time::Tstates;

use super::action::Action;
use super::clock::Clock;
use super::program::{Programs, Site};

/// Milliseconds after which a turn ends whatever the program is doing, and the same while a tape is loading.
const LONGEST_TURN: u64 = 10_000;
const LONGEST_LOAD: u64 = 300_000;
/// With no statement begun for so long, a USR is likely to read the keys by itself.
const MACHINE_CODE_AFTER: u64 = 300;
/// Frames between the looks for polls that have no hook. The time doubles each time that there is none.
const FIRST_LOOK: u32 = 8;
/// So many statements and comparisons after a key are likely to be its doing.
const SOON: usize = 60;
/// The work of such a look, and of a frame that a 2068 spends in HALT.
const LOOK_COST: f64 = 8.0;
const HALTED_COST: f64 = 0.15;
/// The bytes of its own SAVEs that a program can load again, and the work of one.
const MOST_RECORDED: usize = 50_000;
const SAVE_COST: f64 = 60.0;
/// The work of a frame in which a TS1000's CPU also makes the picture.
const TS1000_COST: f64 = 1.8;

/// Where a turn has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pause {
    /// At an INPUT.
    Number,
    Text,
    /// An INKEY$ is about to read the keys, or a statement that reads them by other means. Its address tells which.
    Poll(u16),
    /// In a PAUSE that only a key will end soon.
    AnyKey,
    /// Machine code is reading the keys at this site.
    Unhooked(u32),
    /// At "scroll?", or SAVE's prompt.
    Scroll,
    /// It has stopped, and the screen says to type CONTINUE.
    Stopped,
    /// Nothing has read the keys for a while.
    Busy,
    /// It has finished.
    Over,
    /// It wants a tape that is not there.
    NoTape,
    /// It has stopped with an error, or crashed.
    Failed,
}

impl Pause {
    pub fn is_end(self) -> bool {
        matches!(self, Self::Over | Self::NoTape | Self::Failed)
    }

    pub fn is_input(self) -> bool {
        matches!(self, Self::Number | Self::Text)
    }

    pub fn is_poll(self) -> bool {
        matches!(self, Self::Poll(_) | Self::Unhooked(_))
    }

    /// Whether there is nothing to do but go on.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Scroll | Self::Stopped | Self::Busy)
    }

    pub fn allows(self, action: &Action) -> bool {
        match action {
            Action::GoOn | Action::Deal(_) => self.is_forced(),
            Action::Answer(text) => self == Self::Text || self == Self::Number && is_expression(text),
            Action::Wait(_) => self.is_poll(),
            _ => self.is_poll() || self == Self::AnyKey,
        }
    }
}

/// The ROM would refuse anything else, and stay in its editor.
fn is_expression(text: &str) -> bool {
    text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic)
        || text.len() == 1 && text.contains(char::is_alphabetic)
}

/// Something that BASIC has done.
pub enum Event {
    Statement(Site),
    /// In the last statement.
    Comparison(Comparison),
}

/// What came of an action.
pub struct Turn {
    pub pause: Pause,
    /// The statement that it has ended in.
    pub site: Site,
    pub events: Vec<Event>,
    /// Some addresses at which machine code has run.
    pub addresses: Vec<u16>,
}

/// A turn that is under way.
struct Player<'a> {
    session: &'a mut Session,
    programs: &'a mut Programs,
    from: Pause,
    site: Site,
    events: Vec<Event>,
    /// The action goes on for at least so long.
    until: Tstates,
    is_tap: bool,
    /// None while the action goes on.
    ended_at: Option<Tstates>,
    /// The polls since the action began, or since it ended.
    polls: Vec<u16>,
    /// Whether the screen has been written to since the keys went down.
    has_printed: bool,
    chance: Option<u16>,
}

/// Takes a turn from a pause, in a statement.
pub async fn take(
    session: &mut Session,
    (from, site): (Pause, Site),
    action: &Action,
    programs: &mut Programs,
    clock: &Clock,
) -> Turn {
    let (start, config) = (session.machine().now(), session.machine().config());
    let mut player = Player::begin(session, programs, (from, site), action);
    let (mut picture, mut addresses) = (Picture::default(), Vec::new());
    let (mut frames, mut look_at, mut gap) = (0, 0, FIRST_LOOK);
    let mut recorded = player.session.recording.clone();
    player.session.machine_mut().stop_at_comparisons(true);
    let pause = loop {
        let frame = player.session.next_frame();
        player.session.machine_mut().stop_at_next_statement(true);
        let stop = player.session.run_to_stop(frame, &mut picture);
        if !player.session.recording.is_same(&recorded) {
            player.session.recording.shorten_to(MOST_RECORDED);
            recorded = player.session.recording.clone();
            clock.spend(SAVE_COST).await;
        }
        if let Some(pause) = player.on_stop(stop) {
            break pause;
        }
        if player.machine().now() < frame {
            continue;
        }
        if let Some(pause) = player.on_frame() {
            break pause;
        }
        let machine = player.machine();
        clock.spend(frame_cost(machine)).await;
        frames += 1;
        if !machine.is_system_code(machine.cpu().pc) {
            addresses.push(machine.cpu().pc);
        }
        let is_loading = player.session.is_loading();
        let is_long =
            machine.now() >= player.until + config.milliseconds(if is_loading { LONGEST_LOAD } else { LONGEST_TURN });
        if !is_loading && (is_long || frames >= look_at && player.may_poll_unseen(start)) {
            (look_at, gap) = (frames + gap, 2 * gap);
            clock.spend(LOOK_COST).await;
            if let Some(poll) = player.quiet_copy().next_polls().iter().rfind(|poll| !poll.is_hooked) {
                break Pause::Unhooked(poll.site);
            }
        }
        if is_long {
            break Pause::Busy;
        }
    };
    player.let_go();
    player.session.machine_mut().stop_at_next_statement(false);
    player.session.machine_mut().stop_at_comparisons(false);
    player.session.machine_mut().emitted().discard();
    Turn { pause, site: player.site, events: player.events, addresses }
}

fn frame_cost(machine: &Machine) -> f64 {
    match machine.cpu().halted() || machine.wait() == Some(Wait::Pause) {
        _ if machine.config().model.is_ts1000() && machine.frame_period().is_some() => TS1000_COST,
        true => HALTED_COST,
        false => 1.0,
    }
}

impl<'a> Player<'a> {
    fn begin(
        session: &'a mut Session,
        programs: &'a mut Programs,
        (from, site): (Pause, Site),
        action: &Action,
    ) -> Self {
        let machine = session.machine();
        let (now, config) = (machine.now(), machine.config());
        let keys = if from == Pause::Scroll { Keys::ENTER } else { action.keys(machine) };
        // INKEY$ reads the keys themselves. Anything else may need the ROM to have scanned them.
        let least = match from {
            Pause::Poll(_) if programs.statement(site).has(INKEY) => 0,
            _ => config.milliseconds(machine.keyboard().times.button_hold),
        };
        let chance = if let Action::Deal(number) = *action { Some(number) } else { None };
        match action {
            Action::Answer(text) => session.apply(Input::Edit(Edit::Line(edit_line(text, machine)))),
            &Action::Stick(switches, _) => (0..2).for_each(|it| session.apply(Input::Joystick(it, Joystick(switches)))),
            _ if from == Pause::Stopped => session.command("CONTINUE".into()),
            _ => session.hold(keys),
        }
        let is_instant = matches!(from, Pause::Busy | Pause::Stopped) || from.is_input();
        Self {
            session,
            programs,
            from,
            site,
            events: Vec::new(),
            until: now + least.max(u64::from(action.frames()) * config.frame_length()),
            is_tap: action.frames() == 0,
            ended_at: is_instant.then_some(now),
            polls: if let Pause::Poll(address) = from { vec![address] } else { Vec::new() },
            has_printed: false,
            chance,
        }
    }

    fn machine(&self) -> &Machine {
        self.session.machine()
    }

    fn quiet_copy(&self) -> Machine {
        let mut copy = self.machine().clone();
        copy.stop_at_comparisons(false);
        copy
    }

    fn has_passed(&self, since: Tstates, milliseconds: u64) -> bool {
        self.machine().now() >= since + self.machine().config().milliseconds(milliseconds)
    }

    fn let_go(&mut self) {
        if self.ended_at.is_none() {
            self.session.hold(Keys::NONE);
            self.session.release_all();
            self.ended_at = Some(self.machine().now());
            self.polls.clear();
        }
    }

    fn on_stop(&mut self, stop: Stop) -> Option<Pause> {
        let machine = self.session.machine();
        match stop {
            Stop::Watched => match machine.comparison() {
                Some(comparison) => self.events.push(Event::Comparison(comparison)),
                None => return self.on_statement(self.site.line, self.site.statement.saturating_add(1)),
            },
            Stop::Inkey => return self.on_poll(machine.observed().inkey_site),
            Stop::Statement if machine.observed().report.is_none() => {
                let Place { line, statement } = machine.beginning_statement()?;
                return self.on_statement(line, statement);
            }
            _ => {}
        }
        None
    }

    fn on_statement(&mut self, line: u16, statement: u8) -> Option<Pause> {
        let machine = self.session.machine();
        self.programs.note_passed(self.site);
        self.site = self.programs.site(machine, line, statement);
        self.events.push(Event::Statement(self.site));
        let (address, statement) =
            (machine.peek_word(machine.basic_layout().next_character), self.programs.statement(self.site));
        self.has_printed |= statement.has(PRINT) || statement.has(CLS);
        // Nobody holds a key on into a new screen.
        if statement.has(CLS) && !self.is_tap && self.ended_at.is_none() && self.events.len() < SOON {
            (self.is_tap, self.until) = (true, machine.now());
        }
        for input in self.chance.take().into_iter().flat_map(|number| [Input::Clock(number), Input::Seed(number)]) {
            self.session.apply(input);
        }
        if statement.polls { self.on_poll(address) } else { None }
    }

    /// Keys change only between two passes of a loop, so that every poll of one pass sees the same.
    fn on_poll(&mut self, address: u16) -> Option<Pause> {
        let (has_come_round, is_first) = (self.polls.contains(&address), self.from == Pause::Poll(address));
        let is_due = self.machine().now() >= self.until;
        if self.ended_at.is_none() && is_due {
            let leads_pass = self.polls.first() == Some(&address) || self.polls.last() == Some(&address);
            if has_come_round && (leads_pass || self.is_tap) || self.is_tap && self.has_printed {
                self.let_go();
            }
        }
        let statement = self.programs.statement(self.site);
        let is_wanted = !statement.awaits_release || is_first && self.is_tap || self.polls.contains(&address);
        // The ROM takes a key for a new one only after a gap.
        let is_rested = |at: Tstates| statement.has(INKEY) || self.has_passed(at, self.machine().keyboard().times.gap);
        if self.ended_at.is_some_and(is_rested) && is_wanted {
            return Some(Pause::Poll(address));
        }
        if !self.polls.contains(&address) || self.ended_at.is_none() && self.polls.len() < 1000 {
            self.polls.push(address);
        }
        None
    }

    fn on_frame(&mut self) -> Option<Pause> {
        let (machine, times) = (self.machine(), &self.machine().keyboard().times);
        let (wait, began) = (machine.wait(), machine.observed().statement_at.unwrap_or(0));
        match self.session.status(false) {
            Status::Crashed => return Some(Pause::Failed),
            Status::Error if machine.observed().report.is_some_and(|report| !report.is_break()) => {
                return Some(Pause::Failed);
            }
            // The report stays until the command has been taken.
            Status::Finished
                if self.from == Pause::Stopped
                    && self.events.is_empty()
                    && !self.has_passed(self.until, LONGEST_TURN) =>
            {
                return None;
            }
            Status::Finished
                if self.programs.statement(self.site).has(STOP)
                    && machine.screen_text().iter().any(|row| row.contains("CONT")) =>
            {
                return Some(Pause::Stopped);
            }
            Status::Error | Status::Finished => return Some(Pause::Over),
            Status::NeedsTape => return Some(Pause::NoTape),
            Status::NoProgram if machine.editor_is_idle() => return Some(Pause::Over),
            _ => {}
        }
        let Some(ended_at) = self.ended_at else {
            let is_polled = matches!(self.from, Pause::Poll(_)) || !self.polls.is_empty();
            let patience =
                if is_polled && wait.is_none() && !self.is_in_machine_code() { times.unseen_hold } else { 0 };
            if self.has_passed(self.until, patience) {
                self.let_go();
            }
            return None;
        };
        let statement = self.programs.statement(self.site);
        match wait? {
            Wait::Input if machine.editor_is_idle() => {
                Some(if machine.basic().wants_number { Pause::Number } else { Pause::Text })
            }
            // A wait that a key has ended is still noted for a few frames.
            Wait::Key if self.has_passed(ended_at, times.gap) && self.has_passed(began, times.start_of_pause) => {
                let is_asking = statement.has(PAUSE) || statement.has(USR) || self.site == Site::default();
                Some(if is_asking { Pause::AnyKey } else { Pause::Scroll })
            }
            _ => None,
        }
    }

    fn is_in_machine_code(&self) -> bool {
        let is_called = self.site == Site::default() || self.programs.statement(self.site).has(USR);
        is_called && self.machine().observed().statement_at.is_none_or(|at| self.has_passed(at, MACHINE_CODE_AFTER))
    }

    fn may_poll_unseen(&self, start: Tstates) -> bool {
        let is_rested = self.ended_at.is_some_and(|at| self.has_passed(at, self.machine().keyboard().times.gap));
        // A loop of BASIC may call a short routine that reads the keys.
        let calls = || {
            self.events
                .iter()
                .rev()
                .take(20)
                .any(|event| matches!(event, &Event::Statement(site) if self.programs.statement(site).has(USR)))
        };
        let is_likely =
            matches!(self.from, Pause::Unhooked(_)) || self.has_passed(start, 2 * MACHINE_CODE_AFTER) && calls();
        is_rested
            && matches!(self.machine().wait(), None | Some(Wait::Pause))
            && (self.is_in_machine_code() || is_likely && self.machine().wait().is_none())
    }
}

/// An answer as the editor holds it, between the quotes that a string's INPUT has put there.
fn edit_line(text: &str, machine: &Machine) -> Vec<u8> {
    let view = machine.basic();
    let code_of = |character: char| typed_code(character, view.dialect);
    let quote = code_of('"').filter(|quote| view.edit_line[0].first() == Some(quote));
    quote.into_iter().chain(text.chars().filter(|&it| it != '"').filter_map(code_of)).chain(quote).collect()
}

//! Types a queue of strokes, each when the program is ready to take it.

mod readers;

use super::key_presses::KeyPresses;
use super::line_editor;
use super::reading::{INPUT, LEAD, LOOK_AHEAD, MOST_SITES, Reading, comes_to};
use super::signs::plainer;
use super::space_bar::harmless;
use super::stroke::Stroke;
use tsplay_basic::key_use;
use tsplay_machine::devices::Keys;
use tsplay_machine::{Edit, Input, Machine, Wait};
use tsplay_media::saved::{self, Chunks, Saved};
use tsplay_media::time::Tstates;

/// Frames for which a key waits for a program that is busy.
const LONG_PATIENCE: u32 = 60 * 60;
/// The same for BASIC that never reads a key.
const SHORT_PATIENCE: u32 = 3 * 60;
/// The same for a program that reads the keys and does nothing with this one.
const DEAF_PATIENCE: u32 = 2 * 60;
/// The visitor's keys may not be meant for a new prompt if they have waited so long; nor for a game, after the second.
const STALE: [u32; 2] = [3 * 60, 20];
/// With no statement begun for so many milliseconds, machine code is in charge.
const MACHINE_CODE_AFTER: u64 = 2000;
/// Milliseconds into a PAUSE by which the ROM has surely forgotten a key.
const FORGETTING: u64 = 120;
/// More strokes than this are typed at a reader as fast as the host can run it.
const LONG_TEXT: usize = 40;

#[derive(Clone, Debug, Default)]
pub(super) struct Typist {
    queue: Vec<Stroke>,
    /// Frames for which the first stroke has waited.
    waited: u32,
    /// How long it will while BASIC runs, once that is known.
    patience: Option<u32>,
    /// Patience ran out, so the rest of the queue waits no more.
    gave_up: bool,
    /// Places that have looked for a key and found none. One that comes round again is waiting for a press.
    idle_sites: Vec<u16>,
    /// The reader that took the last key, unless a game has run since.
    reader: Option<u16>,
}

fn is_recent(time: Tstates, milliseconds: u64, machine: &Machine) -> bool {
    machine.now().saturating_sub(time) < machine.config().milliseconds(milliseconds)
}

fn is_in_basic(machine: &Machine) -> bool {
    machine.observed().statement_at.is_some_and(|at| is_recent(at, MACHINE_CODE_AFTER, machine))
}

impl Typist {
    pub fn save(&self, chunks: &mut Chunks) {
        let &Self { waited, patience, gave_up, .. } = self;
        let (queue, idle_sites) = (self.queue.to_record(), self.idle_sites.clone());
        chunks.put(&saved::Typist { queue, waited, patience, gave_up, idle_sites });
        self.reader.into_iter().for_each(|site| chunks.put(&saved::Reader(site)));
    }

    pub fn restore(chunks: &mut Chunks) -> Self {
        let reader = chunks.take_or_drop().map(|saved::Reader(site)| site);
        let Some(saved::Typist { queue, waited, patience, gave_up, idle_sites }) = chunks.take_or_drop() else {
            return Self::default();
        };
        Self { queue: Saved::from_record(queue), waited, patience, gave_up, idle_sites, reader }
    }

    pub fn queue(&mut self, strokes: impl IntoIterator<Item = Stroke>) {
        self.queue.extend(strokes);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn is_done(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether a command that starts the program has yet to be given.
    pub fn has_command(&self) -> bool {
        matches!(self.queue.first(), Some(Stroke::Command(_)))
    }

    /// Whether the next thing to do is to press a key.
    pub fn has_keys(&self) -> bool {
        !matches!(self.queue.first(), None | Some(Stroke::Command(_) | Stroke::Wait(_)))
    }

    /// Whether a key that is pressed while the program is busy will be kept for it.
    pub fn keeps_keys(&self) -> bool {
        self.has_keys() || self.is_done() && self.reader.is_some()
    }

    /// Whether it is so far behind that nobody would want to watch.
    pub fn is_behind(&self, machine: &Machine) -> bool {
        let has_text = matches!(self.queue.first(), Some(Stroke::Char(_) | Stroke::Command(_)));
        has_text && (self.queue.len() > 1 || self.waited > 0) && machine.wait().is_some_and(Wait::is_editor)
            || self.has_keys() && self.reader.is_some() && self.queue.len() > LONG_TEXT
    }

    fn advance(&mut self) {
        self.queue.remove(0);
        self.begin_stroke();
    }

    fn begin_stroke(&mut self) {
        (self.waited, self.patience) = (0, None);
        self.gave_up &= !self.queue.is_empty();
        self.idle_sites.clear();
    }

    fn is_live(&self) -> bool {
        matches!(self.queue.first(), Some(Stroke::Live(_)))
    }

    /// The keys of the first stroke, if they could go down at once.
    fn next_keys(&self, machine: &Machine, presses: &KeyPresses) -> Option<Keys> {
        let keyboard = machine.keyboard();
        let keys = match *self.queue.first()? {
            Stroke::Char(character) => harmless(keyboard.chord_for(plainer(character, keyboard))?, machine),
            Stroke::Live(keys) => harmless(keys, machine),
            Stroke::Chord(keys) => keys,
            Stroke::Break => keyboard.break_chord(),
            _ => return None,
        };
        // A TS1000's editor that has hung would never be ready.
        (self.waited >= LONG_PATIENCE || presses.can_tap(keys, machine)).then_some(keys)
    }

    /// Taps the first stroke, from one time until it has been taken at another.
    fn tap(&mut self, keys: Keys, times: [Tstates; 2], machine: &Machine, presses: &mut KeyPresses) {
        let is_live = self.is_live();
        self.advance();
        presses.strike(keys, times, is_live.then_some(self.is_done()), machine);
    }

    fn tap_now(&mut self, machine: &Machine, presses: &mut KeyPresses) {
        if let Some(keys) = self.next_keys(machine, presses) {
            self.tap(keys, [machine.now(); 2], machine, presses);
        }
    }

    fn tap_hooked(&mut self, site: u16, machine: &Machine, presses: &mut KeyPresses) {
        if self.next_keys(machine, presses).is_some()
            && self.arrive(&Reading::hooked(machine, site), false, machine, presses)
        {
            self.tap_now(machine, presses);
        }
    }

    /// The ROM is waiting for any key. A 2068's forgets the last two only by counting interrupts, which a BEEP holds up.
    fn end_wait(&mut self, machine: &Machine, presses: &mut KeyPresses) {
        let (site, soon) = (machine.basic().line.unwrap_or(0), machine.next_frame());
        let is_ignored = |keys: Keys| {
            let plain = keys.without(machine.keyboard().shift_in(keys));
            Reading::hooked(machine, site).taken_at(plain).is_none_or(|time| time > soon)
        };
        let has_just_begun = machine.observed().statement_at.is_some_and(|at| is_recent(at, FORGETTING, machine));
        if !(has_just_begun && self.reader == Some(site) && self.next_keys(machine, presses).is_some_and(is_ignored)) {
            self.tap_hooked(site, machine, presses);
        }
    }

    /// INKEY$ is about to read the keyboard.
    pub fn on_inkey(&mut self, machine: &Machine, presses: &mut KeyPresses) {
        let site = machine.observed().inkey_site;
        if machine.keys() != Keys::NONE {
            self.idle_sites.clear();
        } else if self.idle_sites.contains(&site) {
            self.tap_hooked(site, machine, presses);
        } else if !self.is_done() && self.idle_sites.len() < MOST_SITES {
            self.idle_sites.push(site);
        }
    }

    pub fn on_frame(&mut self, machine: &Machine, presses: &mut KeyPresses, loading: bool) -> Option<Input> {
        let stroke = self.queue.first()?;
        let (wait, keyboard) = (machine.wait(), machine.keyboard());
        if loading && *stroke != Stroke::Break || presses.has_taps() {
            return None;
        }
        self.waited = self.waited.saturating_add(1);
        let is_break = *stroke == Stroke::Break;
        match *stroke {
            Stroke::Wait(milliseconds) => {
                let config = machine.config();
                if u64::from(self.waited) * config.frame_length() >= config.milliseconds(milliseconds.into()) {
                    self.advance();
                }
            }
            Stroke::Mode(is_extended) => {
                self.advance();
                return machine.extended_mode(is_extended);
            }
            Stroke::Command(_) if wait != Some(Wait::Command) => {}
            // An editor that stays busy has been left for machine code, and keys must not wait for ever.
            _ if wait.is_some_and(Wait::is_editor) && self.waited < LONG_PATIENCE => {
                if machine.editor_is_idle() {
                    return self.edit(machine, presses).map(Input::Edit);
                }
            }
            Stroke::Command(_) | Stroke::Code(_) => self.advance(),
            Stroke::Char(character) if keyboard.chord_for(plainer(character, keyboard)).is_none() => self.advance(),
            _ => {
                if is_break || self.has_given_up(machine) {
                    self.tap_now(machine, presses);
                } else if wait == Some(Wait::Key) {
                    self.end_wait(machine, presses);
                } else if self.is_for_pause(machine) {
                    self.tap_now(machine, presses);
                } else {
                    self.look_ahead(machine, presses);
                }
            }
        }
        None
    }

    /// Whether the first stroke is a key by itself, and a long PAUSE that is not a reader's own is there to be ended.
    fn is_for_pause(&self, machine: &Machine) -> bool {
        machine.wait() == Some(Wait::Pause)
            && !is_in_basic(machine)
            && matches!(self.queue.get(1), None | Some(Stroke::Wait(_)))
            && self.reader.is_none_or(|site| self.waited % 60 == 1 && !comes_to(site, machine))
    }

    fn has_given_up(&mut self, machine: &Machine) -> bool {
        let patience = if is_in_basic(machine) && self.reader.is_none() && self.waited > SHORT_PATIENCE {
            *self.patience.get_or_insert_with(|| {
                let view = machine.basic();
                let usage = key_use(view.program, view.dialect);
                if usage.asks || usage.peeks { LONG_PATIENCE } else { SHORT_PATIENCE }
            })
        } else {
            LONG_PATIENCE
        };
        if self.waited > patience {
            (self.gave_up, self.reader) = (true, None);
        }
        self.gave_up
    }

    /// Plans the tap for a program that reads the keys by a port or a system variable.
    fn look_ahead(&mut self, machine: &Machine, presses: &mut KeyPresses) {
        let Some(keys) = self.next_keys(machine, presses) else { return self.waited -= 1 };
        // Each look begins where the last one ended.
        if self.waited % (LOOK_AHEAD - LEAD) != 1 {
            return;
        }
        let frames = if self.waited == 1 { 0 } else { LEAD }..LOOK_AHEAD;
        let reading = Reading::find(machine, frames, &mut self.idle_sites);
        // The polls of a ROM that is not known cannot be seen.
        if reading.is_none() && !machine.knows_basic() && machine.is_firmware(machine.cpu().pc) {
            return self.tap_now(machine, presses);
        }
        let Some(reading) = reading.filter(|reading| !reading.is_hooked) else { return };
        if let Some(&Stroke::Char(sign)) = self.queue.first()
            && let Some(keys) = machine.keyboard().extended_chord_for(sign)
            && machine.extended_mode(true).is_some()
        {
            self.advance();
            for stroke in [Stroke::Mode(false), Stroke::Chord(keys), Stroke::Mode(true)] {
                self.queue.insert(0, stroke);
            }
            return;
        }
        // Many a game ignores the key, and each try at one takes its whole length.
        let is_hoping = self.reader.is_none() && !self.is_live() && self.waited <= DEAF_PATIENCE;
        if is_hoping && !(self.waited / (LOOK_AHEAD - LEAD) + 1).is_power_of_two() {
            return;
        }
        let taken = reading.taken_at(keys);
        if is_hoping && taken.is_none() {
            return;
        }
        if !self.arrive(&reading, taken.is_none(), machine, presses) {
            return;
        }
        let is_game = self.reader.is_none();
        if taken.is_some() || is_game && self.is_live() || self.waited > DEAF_PATIENCE {
            self.gave_up = is_game && taken.is_none();
            self.tap(keys, [reading.time(), taken.unwrap_or(reading.time())], machine, presses);
        }
    }

    fn edit(&mut self, machine: &Machine, presses: &mut KeyPresses) -> Option<Edit> {
        let is_input = machine.wait() == Some(Wait::Input);
        if let Some(&Stroke::Live(keys)) = self.queue.first() {
            let character = machine.keyboard().character_of(keys);
            let is_stale =
                if is_input { self.reader != Some(INPUT) && self.is_impatience() } else { self.waited > STALE[0] };
            // With nothing before them, these are only impatience.
            if is_stale || self.waited > STALE[1] && matches!(character, Some(' ' | '\n')) {
                self.queue.remove(0);
                self.waited *= u32::from(self.is_live());
                return None;
            }
            self.queue[0] = character.map_or(Stroke::Chord(keys), Stroke::Char);
        }
        let is_tap = match self.queue.first() {
            Some(&Stroke::Char(character)) => character.is_ascii_alphanumeric() && !line_editor::is_spelling(machine),
            stroke => matches!(stroke, Some(Stroke::Chord(_))),
        };
        if is_tap {
            self.tap_now(machine, presses);
            return None;
        }
        (self.gave_up, self.reader) = (false, is_input.then_some(INPUT));
        let edit = line_editor::edit(&mut self.queue, machine);
        self.begin_stroke();
        edit
    }
}

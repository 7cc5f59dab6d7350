//! Keys held on the matrix. A short press is stretched until the program has had its chance to see it.
//!
//! A BASIC loop often evaluates INKEY$ several times in one pass, and passes vary tenfold in length between programs,
//! so no fixed hold suits them all. A tap is therefore held from the INKEY$ that first sees it until that same
//! INKEY$ comes round again: exactly one pass.

use tsplay_machine::devices::Keys;
use tsplay_machine::{KeyTimes, Machine, Wait};
use tsplay_media::saved::saved_as;
use tsplay_media::time::Tstates;

/// What holds a key down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    /// A key of the visitor's own keyboard, by a hash of its name. It stays down while held.
    Host(u32),
    /// The same, for a key that took Shift to make a character that must come without CAPS SHIFT here.
    Unshifted(u32),
    /// A button or the typist. It waits its turn, and moves once before it begins to repeat.
    Button(Keys),
}

saved_as!(enum Holder => Holder { Host(value), Unshifted(value), Button(value) });

impl Holder {
    fn is_button(self) -> bool {
        matches!(self, Self::Button(_))
    }
}

/// Milliseconds after which a button that is held begins to repeat.
const REPEAT_AFTER: u64 = 350;
/// The same for a real key that made way for the next. A typist's finger has left it by then.
const RETURN_AFTER: u64 = 500;
/// With no key for so long, a program has seen the last one go.
const AT_REST_AFTER: u64 = 250;
/// More taps than this, still waiting their turn, are dropped.
const MOST_PRESSES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// Waiting for earlier taps to finish.
    Queued,
    Unseen,
    /// Seen by the INKEY$ at this place, at this time.
    Seen(u16, Tstates),
    /// Has made its move, or has left that to the typist, and is off the key until it repeats.
    Resting,
    /// Simply held.
    Held,
    /// Goes down when the press begins, and will have been taken at this time.
    Planned(Tstates),
    /// Down as planned. The press counts from when it is taken.
    Taken,
}

saved_as!(enum Phase => Phase { Queued, Unseen, Seen(site, time), Resting, Held, Planned(time), Taken });

#[derive(Clone, Debug)]
struct Press {
    holder: Holder,
    keys: Keys,
    phase: Phase,
    since: Tstates,
    released: bool,
}

saved_as!(struct Press => Press { holder, keys, phase, since, released });

impl Press {
    fn is_down(&self) -> bool {
        !matches!(self.phase, Phase::Queued | Phase::Resting | Phase::Planned(_))
    }

    fn is_shift(&self, machine: &Machine) -> bool {
        self.keys == Keys::CAPS || self.keys == machine.keyboard().sign_shift
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct KeyPresses {
    presses: Vec<Press>,
    /// The keys last let go of, and when.
    last_released: (Keys, Tstates),
}

saved_as!(struct KeyPresses => KeyPresses { presses, last_released });

fn times(machine: &Machine) -> &'static KeyTimes {
    &machine.keyboard().times
}

fn has_passed(machine: &Machine, since: Tstates, milliseconds: u64) -> bool {
    machine.now().saturating_sub(since) >= machine.config().milliseconds(milliseconds)
}

fn expects_inkey(machine: &Machine) -> bool {
    machine.observed().inkey_at.is_some_and(|at| !has_passed(machine, at, times(machine).inkey_memory))
}

fn has_had_its_chance(press: &Press, machine: &Machine) -> bool {
    let least = if press.holder.is_button() { times(machine).button_hold } else { times(machine).host_hold };
    match press.phase {
        Phase::Queued | Phase::Planned(_) => false,
        Phase::Unseen if expects_inkey(machine) && machine.wait().is_none_or(|wait| wait == Wait::Pause) => {
            has_passed(machine, press.since, times(machine).unseen_hold)
        }
        Phase::Seen(_, at) if machine.wait().is_none() => has_passed(machine, at, times(machine).longest_pass),
        Phase::Unseen | Phase::Seen(..) | Phase::Taken => has_passed(machine, press.since, least),
        Phase::Resting | Phase::Held => true,
    }
}

impl KeyPresses {
    pub fn keys(&self) -> Keys {
        self.presses.iter().filter(|press| press.is_down()).fold(Keys::NONE, |keys, press| match press.holder {
            Holder::Unshifted(_) => keys.without(Keys::CAPS) | press.keys,
            _ => keys | press.keys,
        })
    }

    /// Whether any press that has ended is still being played out.
    pub fn has_taps(&self) -> bool {
        self.presses.iter().any(|press| press.released)
    }

    pub fn is_holding(&self, holder: Holder) -> bool {
        self.presses.iter().any(|press| press.holder == holder && !press.released)
    }

    pub fn press(&mut self, holder: Holder, keys: Keys, machine: &Machine) {
        if self.is_holding(holder) || self.presses.len() >= MOST_PRESSES {
            return;
        }
        // The ROM takes one key at a time, so there even a real key waits for a tap that is still being stretched.
        let in_basic =
            machine.observed().statement_at.is_some_and(|at| !has_passed(machine, at, times(machine).inkey_memory));
        let rom_reads_keys = machine.wait().is_some() || in_basic && expects_inkey(machine);
        let phase = if holder.is_button() || rom_reads_keys { Phase::Queued } else { Phase::Unseen };
        self.presses.push(Press { holder, keys, phase, since: machine.now(), released: false });
        self.start_queued(machine);
    }

    pub fn release(&mut self, holder: Holder, machine: &Machine) {
        self.presses.iter_mut().for_each(|press| press.released |= press.holder == holder);
        self.remove(machine, |press| has_had_its_chance(press, machine));
        self.start_queued(machine);
    }

    /// Puts these keys down in the place of all others.
    pub fn hold(&mut self, keys: Keys, machine: &Machine) {
        let press = Press { holder: Holder::Host(0), keys, phase: Phase::Held, since: machine.now(), released: false };
        self.presses.clear();
        self.presses.extend((keys != Keys::NONE).then_some(press));
    }

    pub fn release_all(&mut self) {
        self.presses.iter_mut().for_each(|press| press.released = true);
    }

    /// Forgets the presses that have ended and are still being played out.
    pub fn drop_taps(&mut self) {
        self.presses.retain(|press| !press.released && press.is_down());
    }

    /// The keys of a new press, with the shifts that are held.
    pub fn chord(&self, holder: Holder, keys: Keys, machine: &Machine) -> Keys {
        let shifts = self.presses.iter().filter(|press| !press.released && press.is_shift(machine));
        let shifts = shifts.fold(Keys::NONE, |keys, press| keys | press.keys);
        // A space among capitals is no BREAK.
        let is_plain = matches!(holder, Holder::Unshifted(_)) || keys == Keys::SPACE && !holder.is_button();
        keys | if is_plain { shifts.without(Keys::CAPS) } else { shifts }
    }

    /// Notes a key that is held while the typist has its stroke. Any that are down make way, since no reader takes two.
    pub fn stand_by(&mut self, holder: Holder, keys: Keys, machine: &Machine) {
        let resting =
            |holder, keys| Press { holder, keys, phase: Phase::Resting, since: machine.now(), released: false };
        for place in 0..self.presses.len() {
            let press = &mut self.presses[place];
            if !press.released && press.phase != Phase::Resting {
                let (held, is_shift) = (resting(press.holder, press.keys), press.is_shift(machine));
                (press.released, press.phase) = (true, if is_shift { Phase::Resting } else { press.phase });
                self.presses.push(held);
            }
        }
        self.presses.push(resting(holder, keys));
    }

    /// The typist's tap. `live` is set for the visitor's own key, and says whether it is their latest: that one stays
    /// down for as long as they hold it.
    pub fn strike(&mut self, keys: Keys, [since, taken]: [Tstates; 2], live: Option<bool>, machine: &Machine) {
        let holder = if live.is_some() { Holder::Host(0) } else { Holder::Button(keys) };
        let mut tap = Press { holder, keys, phase: Phase::Planned(taken), since, released: true };
        let shift = machine.keyboard().shift_in(keys);
        if shift != Keys::NONE && taken > since {
            // A scan that is under way would otherwise find the key without its shift.
            self.presses.push(Press { keys: shift, ..tap });
            tap.since += machine.config().frame_length();
        }
        match self.presses.iter_mut().rfind(|press| press.phase == Phase::Resting && press.keys == keys) {
            Some(held) if live == Some(true) && !held.released => (held.phase, held.since) = (tap.phase, tap.since),
            _ => self.presses.push(tap),
        }
        self.start_planned(machine);
    }

    fn start_planned(&mut self, machine: &Machine) {
        for press in &mut self.presses {
            if let Phase::Planned(taken) = press.phase
                && machine.now() >= press.since
            {
                (press.phase, press.since) = (if taken > press.since { Phase::Taken } else { Phase::Unseen }, taken);
            }
        }
    }

    /// Puts down the keys that are held, now that the typist has dropped their strokes.
    pub fn hold_resting_keys(&mut self) {
        self.presses
            .iter_mut()
            .filter(|press| press.phase == Phase::Resting)
            .for_each(|press| press.phase = Phase::Held);
    }

    /// Since when every key has been up, if that is some time ago.
    pub fn rest(&self, machine: &Machine) -> Option<Tstates> {
        let (is_clear, since) = (self.presses.iter().all(|press| press.is_shift(machine)), self.last_released.1);
        (is_clear && has_passed(machine, since, AT_REST_AFTER)).then_some(since)
    }

    /// Whether a tap of these keys would go down at once.
    pub fn can_tap(&self, keys: Keys, machine: &Machine) -> bool {
        !self.has_taps() && self.is_ready_for(keys, machine)
    }

    fn is_ready_for(&self, keys: Keys, machine: &Machine) -> bool {
        let (released, at) = self.last_released;
        let in_editor = machine.wait().is_some_and(Wait::is_editor);
        let fussy = in_editor && machine.keyboard().editor_needs_gaps;
        let needs_gap = fussy || released.without(Keys::CAPS).overlaps(keys);
        let just_paused =
            machine.observed().statement_at.is_some_and(|at| !has_passed(machine, at, times(machine).start_of_pause));
        if just_paused && machine.wait() == Some(Wait::Key) {
            return false;
        }
        // A loop that waits for a key to be let go must get to see that.
        let release_seen = machine.observed().inkey_at.is_none_or(|looked| looked >= at)
            || has_passed(machine, at, times(machine).release_wait);
        release_seen
            && (!needs_gap || has_passed(machine, at, times(machine).gap))
            && (!fussy || machine.editor_is_idle())
    }

    fn start_queued(&mut self, machine: &Machine) {
        for place in 0..self.presses.len() {
            let press = &self.presses[place];
            if press.phase == Phase::Queued {
                // A shift that has been let go of still belongs to the key that was pressed with it.
                let is_tap = |earlier: &Press| earlier.released && earlier.keys.without(Keys::CAPS) != Keys::NONE;
                if self.presses[..place].iter().any(is_tap) || !self.is_ready_for(press.keys, machine) {
                    return;
                }
                (self.presses[place].phase, self.presses[place].since) = (Phase::Unseen, machine.now());
            }
        }
    }

    /// INKEY$ is about to read the keyboard.
    pub fn on_inkey(&mut self, machine: &Machine) {
        let site = machine.observed().inkey_site;
        for press in &mut self.presses {
            let rests = matches!(press.holder, Holder::Button(keys) if keys != Keys::CAPS && keys != Keys::SYMBOL);
            press.phase = match press.phase {
                Phase::Unseen | Phase::Taken => Phase::Seen(site, machine.now()),
                Phase::Seen(first, _) if first == site && rests && !has_passed(machine, press.since, REPEAT_AFTER) => {
                    self.last_released = (press.keys, machine.now());
                    Phase::Resting
                }
                Phase::Seen(first, _) if first == site => Phase::Held,
                phase => phase,
            };
        }
        self.remove(machine, |press| matches!(press.phase, Phase::Resting | Phase::Held));
    }

    pub fn on_frame(&mut self, machine: &Machine, typist_has_keys: bool) {
        self.remove(machine, |press| has_had_its_chance(press, machine));
        self.start_planned(machine);
        let is_typing = typist_has_keys || self.has_taps();
        for press in &mut self.presses {
            let rest = if press.holder.is_button() { REPEAT_AFTER } else { RETURN_AFTER };
            if press.phase == Phase::Resting && !is_typing && has_passed(machine, press.since, rest) {
                press.phase = Phase::Held;
            }
        }
        self.start_queued(machine);
    }

    fn remove(&mut self, machine: &Machine, is_finished: impl Fn(&Press) -> bool) {
        self.presses.retain(|press| {
            let goes = press.released && is_finished(press);
            if goes && press.phase != Phase::Resting {
                self.last_released = (press.keys, machine.now());
            }
            !goes
        });
    }
}

//! A replay's bytes. These types are the stored format, so a change to one takes a new [`VERSION`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use tsplay_engine::game::copy;
use tsplay_engine::history::Action;
use tsplay_engine::readers::{REPLAY_MAGIC, Readers};
use tsplay_formats::fragment;
use tsplay_formats::read_tzx;
use tsplay_formats::state::StoredState;
use tsplay_machine::{Input, Machine};
use tsplay_media::checksum::crc32;
use tsplay_media::disk::changes;
use tsplay_media::error::{Error, Result};
use tsplay_media::saved::{self, Chunks};
use tsplay_media::tape::Tape;
use tsplay_media::time::Tstates;

/// Goes before the value of a `#replay=` link, where that takes the place of a moment in the options.
pub const LINK_PREFIX: &str = "replay=";
const VERSION: u8 = 1;
/// Rises when a correction to the machine's timing sends older replays astray.
pub(super) const EPOCH: u8 = 1;

pub(super) const SECONDS_TO_A_HASH: u64 = 10;
pub(crate) const MOST_HOURS: u64 = 4;
const MOST_INPUTS: usize = 1 << 16;
const MOST_TAPES: usize = 32;
/// Of all the pokes and typed lines, counting each as often as it is used.
const MOST_INPUT_BYTES: usize = 4 << 20;
const WHAT: &str = "The replay";

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    epoch: u8,
    /// A state: a file's bytes, or a link's before base64.
    start: &'a [u8],
    /// A deflated [`Script`].
    script: &'a [u8],
}

/// The places of an input: as the frame begins or with the input before, and at the frame's next INKEY$. Nearly every input
/// comes at one of the two, so a link needs no T-states.
pub(super) const AT_ONCE: u32 = 0;
pub(super) const AT_INKEY: u32 = 1;
/// Any other place is this, plus the T-states since the frame began.
pub(super) const EXACTLY: u32 = 2;

/// For each input: the frames since the last, its place in its frame, and which action it is.
type Columns = [Vec<u32>; 3];

/// All that follows the start.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Script {
    #[serde(skip)]
    pub(super) epoch: u8,
    pub(super) length: Tstates,
    /// Each different one, once.
    pub(super) actions: Vec<Action>,
    pub(super) hashes: Vec<[u8; 2]>,
    pub(super) last_hash: [u8; 4],
    /// See [`tape_hash`].
    pub(super) tape_hash: [u8; 2],
    /// The assistant's chunks at the end.
    pub(super) assistant: Chunks,
    /// The inputs that follow a press are in the second, and the rest in the first. Each column then holds numbers that
    /// are alike, and deflates to about half of what rows would.
    pub(super) lanes: [Columns; 2],
    #[serde(skip)]
    pub(super) lane: usize,
}

/// An input, and the soonest time at which it comes.
pub(super) struct Event {
    pub time: Tstates,
    pub awaits_inkey: bool,
    pub input: Input,
}

/// A replay that has been read, and waits for its program's file and its ROMs.
pub struct Replay {
    pub(crate) start: StoredState,
    pub(crate) script: Script,
}

/// It only explains why a replay has gone astray, so a change to some other program on the tape does no harm.
pub(super) fn tape_hash(tape: Option<&Arc<Tape>>) -> [u8; 2] {
    let signals = tape.iter().flat_map(|tape| tape.blocks()).filter_map(|block| block.signal());
    let [low, high, ..] = crc32(&signals.flat_map(|signal| &signal.bytes).copied().collect::<Vec<_>>()).to_le_bytes();
    [low, high]
}

fn corrupt() -> Error {
    Error::bad_input(format!("{WHAT} is corrupt."))
}

pub(super) fn too_long() -> Error {
    Error::too_large(format!("{WHAT} is longer than the limit of {MOST_HOURS} hours."))
}

impl Replay {
    /// Reads a file.
    pub fn from_file(bytes: &[u8]) -> Result<Self> {
        Self::unseal(bytes.get(REPLAY_MAGIC.len()..).unwrap_or_default(), StoredState::from_file)
    }

    /// Reads the value of a `#replay=` link.
    pub fn from_link(value: &str) -> Result<Self> {
        Self::unseal(&fragment::decode(value, WHAT)?, |start| StoredState::from_link(&fragment::encode(start)))
    }

    fn unseal(bytes: &[u8], read_start: fn(&[u8]) -> Result<StoredState>) -> Result<Self> {
        let Some((&[version, ref checksum @ ..], body)) = bytes.split_first_chunk::<5>() else {
            return Err(Error::bad_input(format!("{WHAT} is cut short.")));
        };
        if crc32(body) != u32::from_le_bytes(*checksum) {
            return Err(Error::bad_input(format!("{WHAT} is corrupt or cut short: its checksum is wrong.")));
        }
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "{WHAT} is from a newer TSPlay: its format is {version}, and this one reads up to {VERSION}."
            )));
        }
        let envelope: Envelope = postcard::from_bytes(body).map_err(|_| corrupt())?;
        let script: Script = postcard::from_bytes(&fragment::inflate(envelope.script, WHAT)?).map_err(|_| corrupt())?;
        script.check_limits()?;
        Ok(Self { start: read_start(envelope.start)?, script: Script { epoch: envelope.epoch, ..script } })
    }
}

impl Script {
    /// The form in which it travels with a game that has been opened.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        copy::to_bytes(&(self.epoch, self))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        copy::from_bytes(bytes).map(|(epoch, script)| Self { epoch, ..script })
    }

    /// How many inputs it has.
    pub(super) fn count(&self) -> usize {
        self.lanes.iter().map(|[.., choices]| choices.len()).sum()
    }

    pub(super) fn push(&mut self, frames: u32, place: u32, choice: u32) {
        self.lanes[self.lane].iter_mut().zip([frames, place, choice]).for_each(|(column, value)| column.push(value));
        self.lane = next_lane(&self.actions[choice as usize]);
    }

    fn check_limits(&self) -> Result<()> {
        let too_many = |what| Err(Error::too_large(format!("{WHAT} has more than the limit of {what}.")));
        let chosen =
            self.lanes.iter().flat_map(|[.., choices]| choices).map(|&choice| self.actions.get(choice as usize));
        let bytes = chosen.map(|action| match action {
            Some(Action::Poke(_, bytes) | Action::Edit(saved::Edit::Line(bytes))) => bytes.len() as u64,
            _ => 0,
        });
        if self.count().max(self.actions.len()) > MOST_INPUTS {
            too_many(format!("{MOST_INPUTS} inputs"))
        } else if self
            .actions
            .iter()
            .filter(|action| matches!(action, Action::OtherTape(_) | Action::DiskChanges(_)))
            .count()
            > MOST_TAPES
        {
            too_many(format!("{MOST_TAPES} tapes"))
        } else if bytes.sum::<u64>() > MOST_INPUT_BYTES as u64 {
            too_many(format!("{} MB of typing and pokes", MOST_INPUT_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    fn seal(&self, start: &[u8]) -> Result<Vec<u8>> {
        self.check_limits()?;
        // Writing plain data to a Vec cannot fail.
        let script = postcard::to_allocvec(self).unwrap_or_default();
        if script.len() > fragment::MOST_BYTES {
            return Err(Error::too_large("The tapes that this game used are too large for a replay."));
        }
        let lengths = self.lanes.as_flattened().iter().map(|it| postcard::to_allocvec(it).unwrap_or_default().len());
        let (mut rest, mut sections) = (&script[..], Vec::new());
        sections.extend(lengths.rev().filter_map(|length| rest.split_off(rest.len() - length..)));
        sections.push(rest);
        sections.reverse();
        let deflated = std::cmp::min_by_key(fragment::deflate_apart(&sections), fragment::deflate(&script), Vec::len);
        let envelope = Envelope { epoch: EPOCH, start, script: &deflated };
        let body = postcard::to_allocvec(&envelope).unwrap_or_default();
        Ok([&[VERSION][..], &crc32(&body).to_le_bytes(), &body].concat())
    }

    pub(super) fn to_file(&self, start: &[u8]) -> Result<Vec<u8>> {
        Ok([REPLAY_MAGIC, &self.seal(start)?].concat())
    }

    pub(super) fn to_link(&self, start: &str) -> Result<String> {
        Ok(fragment::encode(&self.seal(&fragment::decode(start, WHAT)?)?))
    }

    /// Takes out the inputs, for a machine that is at the start.
    pub(super) fn take_events(
        &mut self,
        machine: &Machine,
        own_tape: Option<&Arc<Tape>>,
        readers: Readers,
    ) -> Result<Vec<Event>> {
        let (second, frame_length) = (Tstates::from(machine.config().clock_hz()), machine.config().frame_length());
        if self.length > MOST_HOURS * 3600 * second {
            return Err(too_long());
        }
        let end = machine.now().checked_add(self.length).ok_or_else(corrupt)?;
        if self.hashes.len() as u64 != self.length / (SECONDS_TO_A_HASH * second) {
            return Err(corrupt());
        }
        let read = |action: Action| Ok((next_lane(&action), upgraded(action).into_input(own_tape, readers)?));
        let inputs: Vec<_> = self.actions.drain(..).map(read).collect::<Result<_>>()?;
        let mut lanes = self.lanes.each_ref().map(|[frames, places, choices]| frames.iter().zip(places).zip(choices));
        let (mut frame, mut lane) = (machine.now() - machine.now() % frame_length, 0);
        let event = |_| {
            let ((&frames, &place), &choice) = lanes[lane].next().ok_or_else(corrupt)?;
            frame = frame.saturating_add(Tstates::from(frames) * frame_length);
            let time = frame.saturating_add(place.saturating_sub(EXACTLY).into());
            let (next_lane, input) = inputs.get(choice as usize).filter(|_| time <= end).ok_or_else(corrupt)?;
            lane = *next_lane;
            Ok(Event { time, awaits_inkey: place == AT_INKEY, input: input.clone() })
        };
        (0..self.count()).map(event).collect()
    }
}

fn next_lane(action: &Action) -> usize {
    matches!(action, Action::Keys(1..) | Action::Joystick(_, 1..)).into()
}

/// Replays from before [`Action::DiskChanges`] hold the same bytes in a block of a tape, after a note.
fn upgraded(action: Action) -> Action {
    const NOTE: &str = "TSPlay: files saved beside a disk";
    let changes_on = |tzx: &[u8]| {
        let tape = read_tzx(tzx).ok().filter(|tape| tape.notes().any(|note| note == NOTE))?;
        let block = tape.blocks().iter().find(|block| block.is_payload())?;
        let [_flag, bytes @ .., _checksum] = block.rom_bytes()? else { return None };
        changes::from_bytes(bytes).is_ok().then(|| bytes.to_vec())
    };
    match &action {
        Action::OtherTape(tzx) => changes_on(tzx).map_or(action, Action::DiskChanges),
        _ => action,
    }
}

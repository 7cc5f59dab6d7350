//! Runs a machine unseen, and takes its hash at regular times. Recording and checking must do this alike.

use super::format::SECONDS_TO_A_HASH;
use tsplay_engine::assist::Session;
use tsplay_machine::video::Picture;
use tsplay_machine::{Input, Machine, Stop};
use tsplay_media::checksum::crc32;
use tsplay_media::time::Tstates;

/// A few milliseconds of work.
const FRAMES_IN_A_STEP: Tstates = 30;

/// It takes in only what the real machine has, so that a change to the format of states voids no replay.
pub(super) fn hash(machine: &Machine) -> [u8; 4] {
    let (mut bytes, cpu) = (machine.save().1, machine.cpu());
    bytes.extend([cpu.pc, cpu.sp].map(u16::to_le_bytes).as_flattened());
    bytes.extend(machine.now().to_le_bytes());
    crc32(&bytes).to_le_bytes()
}

/// Where a step that begins now should end.
pub(super) fn end_of_step(machine: &Machine) -> Tstates {
    machine.now().saturating_add(FRAMES_IN_A_STEP * machine.config().frame_length())
}

pub(super) struct Tracer {
    pub session: Session,
    /// Whether BASIC is about to read the keyboard for INKEY$, and has had no input since.
    pub is_at_inkey: bool,
    pub hashes: Vec<[u8; 2]>,
    /// When the last of those was taken.
    pub hashed_at: Tstates,
    start: Tstates,
    picture: Picture,
}

impl Tracer {
    pub fn new(session: Session) -> Self {
        let start = session.machine().now();
        Self { session, is_at_inkey: false, hashes: Vec::new(), hashed_at: start, start, picture: Picture::default() }
    }

    pub fn now(&self) -> Tstates {
        self.session.machine().now()
    }

    /// Runs towards a later time, and stops sooner for INKEY$ or a hash.
    pub fn advance(&mut self, until: Tstates) {
        let interval = SECONDS_TO_A_HASH * Tstates::from(self.session.machine().config().clock_hz());
        let due = self.start + (self.hashes.len() as Tstates + 1) * interval;
        self.is_at_inkey = self.session.machine_mut().run(until.min(due), &mut self.picture) == Stop::Inkey;
        self.session.discard_output();
        if self.now() >= due {
            let [low, high, ..] = hash(self.session.machine());
            self.hashes.push([low, high]);
            self.hashed_at = self.now();
        }
    }

    pub fn run_to(&mut self, until: Tstates) {
        while self.now() < until {
            self.advance(until);
        }
    }

    pub fn apply(&mut self, input: Input) {
        self.session.apply(input);
        self.is_at_inkey = false;
    }
}

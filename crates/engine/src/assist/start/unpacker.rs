//! Unwraps a file down to the one thing in it that can run.

use std::sync::Arc;

use crate::contents::{Contents, Medium, Note, Plan, may_have_end_marker};
use crate::readers::{Hearing, Readers};
use tsplay_basic::Dialect;
use tsplay_formats::{Media, Recording, Zip, members, write_tzx};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Tape, catalogue};

/// Zips within zips are followed this far.
const DEEPEST: u8 = 3;

/// What is done to a listing or a damaged tape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// It is compiled or mended.
    ToRun,
    /// The same, but just as it was for the states of format 1, which do not hold the result.
    AsForFormat1,
    /// Nothing: a tape keeps its damage, and a listing gives no medium.
    None,
}

enum Work {
    Bytes(Vec<u8>),
    Decoding(Recording<'static>),
    Done,
}

/// Takes a file down to its [`Contents`]. Only a recording takes more than a step or two.
pub struct Unpacker {
    readers: Readers,
    work: Work,
    name: String,
    member: Option<String>,
    dialect: Option<Dialect>,
    preparation: Preparation,
    depth: u8,
    plan: Plan,
}

impl Unpacker {
    /// `member` chooses within a zip, and `dialect` is for a listing.
    pub fn new(readers: Readers, bytes: Vec<u8>, name: &str, member: Option<String>, dialect: Option<Dialect>) -> Self {
        Self {
            readers,
            work: Work::Bytes(bytes),
            name: name.into(),
            member,
            dialect,
            preparation: Preparation::ToRun,
            depth: 0,
            plan: Plan::new(name),
        }
    }

    pub(crate) fn preparing(self, preparation: Preparation) -> Self {
        Self { preparation, ..self }
    }

    /// Does every step that is left.
    pub fn finish(mut self) -> Result<Contents> {
        loop {
            if let Some(contents) = self.step()? {
                return Ok(contents);
            }
        }
    }

    /// How much of a recording has been decoded, in thousandths.
    pub fn progress(&self) -> Option<u32> {
        if let Work::Decoding(recording) = &self.work { Some(recording.progress()) } else { None }
    }

    /// Does a few milliseconds of work.
    pub fn step(&mut self) -> Result<Option<Contents>> {
        match std::mem::replace(&mut self.work, Work::Done) {
            Work::Bytes(bytes) => return self.read(bytes),
            Work::Decoding(recording) => {
                self.work = match (self.readers.extras()?.listen)(recording)? {
                    Hearing::Continue(recording) => Work::Decoding(recording),
                    Hearing::Break(tape) => self.decoded(&tape)?,
                }
            }
            Work::Done => return Err(Error::bad_input("The file has already been read.")),
        }
        Ok(None)
    }

    /// Going through TZX means that a saved state can carry the tape without the sound.
    fn decoded(&mut self, tape: &Tape) -> Result<Work> {
        self.plan.steps.push("Decoded the recording.".into());
        self.warn(tape.warnings());
        write_tzx(tape).map(Work::Bytes)
    }

    fn warn(&mut self, warnings: &[String]) {
        for warning in warnings {
            if !self.plan.warnings.contains(warning) {
                self.plan.warnings.push(warning.clone());
            }
        }
    }

    fn read(&mut self, bytes: Vec<u8>) -> Result<Option<Contents>> {
        let mut stored_tape = None;
        let medium = match self.readers.files.read(&bytes[..], &self.name)? {
            Media::Zip(zip) => return self.enter(&zip).map(|()| None),
            Media::Recording(borrowed) => {
                // Decoding takes many steps, so the recording must own the bytes.
                drop(borrowed);
                if let Media::Recording(recording) = self.readers.files.read(bytes, &self.name)? {
                    self.work = Work::Decoding(recording.with_decoder(self.readers.decoder));
                }
                return Ok(None);
            }
            Media::Tape(tape) => Medium::Tape(self.prepared(stored_tape.insert(Arc::new(tape)))?),
            Media::Captures(tape, disk) => {
                let tape = self.prepared(stored_tape.insert(Arc::new(tape)))?;
                Medium::Captures((self.readers.extras()?.drive)(disk, Some(tape)))
            }
            Media::Disk(disk) => {
                self.warn(&disk.warnings);
                let drive = (self.readers.extras()?.drive)(disk, None);
                stored_tape = Some(drive.cassette().clone());
                Medium::Disk(drive)
            }
            Media::Text(_) if self.preparation == Preparation::None => Medium::Nothing,
            Media::Text(text) => {
                let extras = self.readers.extras()?;
                let is_format_1 = self.preparation == Preparation::AsForFormat1;
                let compile = if is_format_1 { extras.compile_as_for_format_1 } else { extras.compile };
                compile(&text, self.dialect, &mut self.plan)?
            }
            Media::Cartridge(cartridge) => Medium::Cartridge(Arc::new(cartridge)),
            Media::Snapshot(snapshot) => {
                self.warn(&snapshot.warnings);
                Medium::Snapshot(snapshot.into())
            }
            Media::Screen(screen) => Medium::Screen(Arc::new(screen)),
        };
        self.plan.warnings.extend(self.member.take().map(|member| members::not_a_zip(&member)));
        Ok(Some(Contents {
            medium,
            source: bytes.into(),
            name: self.name.clone(),
            plan: self.plan.clone(),
            stored_tape,
        }))
    }

    /// Puts a tape's warnings and notes in the plan, and mends it if that is wanted.
    fn prepared(&mut self, tape: &Arc<Tape>) -> Result<Arc<Tape>> {
        self.warn(tape.warnings());
        self.plan.notes.extend(tape.notes().map(|text| Note { name: "On the tape".into(), text: text.into() }));
        let is_damaged = tape.blocks().iter().any(|block| block.damage().is_some());
        let is_mended = is_damaged && self.preparation != Preparation::None;
        let tape = if is_mended { Arc::new((self.readers.extras()?.mended)(tape)) } else { tape.clone() };
        if self.preparation == Preparation::ToRun && (is_mended || catalogue(&tape).iter().any(may_have_end_marker)) {
            return Ok((self.readers.extras()?.mended_further)(&tape, &mut self.plan));
        }
        Ok(tape)
    }

    fn enter(&mut self, zip: &Zip) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Error::too_large("The file has zips within zips more than three deep."));
        }
        let (path, bytes) = (self.readers.extras()?.take_from_zip)(zip, self.member.take(), &mut self.plan)?;
        (self.name, self.work) = (format!("{}/{path}", self.name), Work::Bytes(bytes));
        Ok(())
    }
}

//! From a running program to a file or a link.

use std::sync::Arc;

use super::{SavedState, dictionary};
use crate::assist::Session;
use crate::assist::start::Opened;
use crate::contents::Medium;
use tsplay_formats::{state, write_cartridge, write_tzx};
use tsplay_machine::Roms;
use tsplay_media::edition::Edition;
use tsplay_media::error::Result;
use tsplay_media::saved::{self, Chunks};
use tsplay_media::tape::{Block, Tape};

impl SavedState {
    /// A file that holds the state and everything that it needs but the ROMs.
    pub fn to_file(opened: &Opened, session: &Session) -> Result<Vec<u8>> {
        Self::to_file_with(opened, session, &opened.contents.source)
    }

    /// The same, with these bytes for the program's file. [`state::with_program`] fills in an empty one.
    pub fn to_file_with(opened: &Opened, session: &Session, program: &[u8]) -> Result<Vec<u8>> {
        let (mut chunks, contents) = common_chunks(opened, session, opened.contents.stored_tape().as_deref())?;
        chunks.put(&contents);
        chunks.put(&saved::File { name: opened.contents.name.clone(), bytes: program.to_vec() });
        if let Some(cartridge) = &opened.side_cartridge {
            chunks.put(&saved::Cartridge(write_cartridge(cartridge)));
        }
        Ok(state::to_file(&chunks))
    }

    /// The value of a `#state=` link. It leaves out whatever the opened file can supply.
    pub fn to_link(opened: &Opened, session: &Session, roms: &Roms) -> Result<String> {
        let tape = opened.contents.stored_tape();
        let (mut chunks, contents) = common_chunks(opened, session, tape.as_deref())?;
        let stored = tape.map_or_else(|| opened.contents.medium.clone(), Medium::Tape);
        chunks.put(&dictionary::difference(&contents, dictionary::pieces(&stored, session.machine(), roms)?));
        Ok(state::to_link(&chunks))
    }
}

/// The chunks that files and links both have, and what each stores in its own way.
fn common_chunks(opened: &Opened, session: &Session, stored: Option<&Tape>) -> Result<(Chunks, saved::Contents)> {
    let (mut chunks, plan, own_tape) = (Chunks::default(), &opened.contents.plan, opened.contents.medium.tape());
    let ram = session.save_into(&mut chunks);
    chunks.put(&saved::Program {
        kind: match opened.contents.medium {
            Medium::Nothing => saved::Kind::Prompt,
            Medium::Tape(_) | Medium::Disk(_) | Medium::Captures(_) => saved::Kind::Tape,
            Medium::Listing(..) => saved::Kind::Listing,
            Medium::Cartridge(_) => saved::Kind::Cartridge,
            Medium::Snapshot(_) => saved::Kind::Snapshot,
            Medium::Screen(_) => saved::Kind::Screen,
        },
        title: plan.title.clone(),
        number: plan.program.map(|number| number as u32),
        first_block: opened.first_block as u32,
        manual: opened.manual,
        code_address: plan.code_address,
    });
    match (session.machine().deck().tape(), own_tape) {
        (Some(playing), Some(own)) if Arc::ptr_eq(playing, own) => {}
        (Some(other), _) => chunks.put(&saved::OtherTape(write_tzx(other)?)),
        (None, _) => chunks.put(&saved::OtherTape(Vec::new())),
    }
    let editions = [stored.map(Tape::edition), opened.contents.medium.drive().map(|drive| drive.disk().edition)];
    if editions.contains(&Some(Edition::Second)) {
        chunks.put(&saved::SecondEdition);
    }
    let made_blocks = made_blocks(own_tape.map_or(&[], |tape| tape.blocks()), stored.map_or(&[], Tape::blocks));
    Ok((chunks, saved::Contents { made_blocks, ram }))
}

/// The blocks that compiling or mending made. With these in the state, restoring it does neither.
fn made_blocks(played: &[Block], stored: &[Block]) -> Vec<saved::MadeBlock> {
    let mut made = Vec::new();
    for (index, block) in played.iter().enumerate().filter(|_| !std::ptr::eq(played, stored)) {
        let is_as_stored =
            stored.get(index).is_some_and(|old| old.signal() == block.signal() && old.damage().is_none());
        let is_left_damaged = block.damage().is_some() && index < stored.len();
        if let Some(signal) = block.signal().filter(|_| !is_as_stored && !is_left_damaged) {
            let (is_ts1000, bytes) = (block.ts1000_program().is_some(), signal.bytes.clone());
            made.push(saved::MadeBlock { index: index as u32, is_ts1000, bytes });
        }
    }
    made
}

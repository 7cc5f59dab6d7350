//! Blocks in the ROM's format that an image stores in pieces, with no gap between them.

use std::collections::BTreeSet;

use super::block::{Role, has_rom_bits, join_leaders};
use super::{Block, Content, Damage, Header, Signal, Tape, checksum};
use crate::edition::Edition;

impl Tape {
    /// As [`Tape::new`], but with the pieces of each split block made into one, which is what a ROM would hear.
    pub fn joining(mut blocks: Vec<Block>) -> Self {
        join_leaders(&mut blocks);
        let mut targets = BTreeSet::new();
        for block in &blocks {
            match block.content() {
                Content::Jump(target) => _ = targets.insert(*target),
                Content::Call(all) => targets.extend(all),
                Content::Select(choices) => targets.extend(choices.iter().map(|(target, _)| target)),
                _ => {}
            }
        }
        let (mut is_kept, mut header) = (vec![true; blocks.len()], None);
        for first in 0..blocks.len() {
            if blocks[first].role != Role::Rom {
                continue;
            }
            // A piece that a jump leads to is also played by itself.
            let later = (first + 1..blocks.len()).take_while(|&index| !targets.contains(&(index as u32)));
            let pieces = later.filter(|&index| !is_remark(&blocks[index]));
            if let Some((whole, used)) = joined(&blocks, first, pieces, header) {
                blocks[first] = whole;
                used.into_iter().for_each(|index| is_kept[index] = false);
            }
            header = blocks[first].header();
        }
        if !is_kept.contains(&false) {
            return Self::new(blocks);
        }
        let (mut kept, mut places) = (Vec::new(), Vec::new());
        for (block, is_kept) in blocks.into_iter().zip(is_kept) {
            places.push(kept.len() as u32);
            kept.extend(is_kept.then_some(block));
        }
        let end = kept.len() as u32;
        kept.iter_mut().for_each(|block| block.retarget(&|target| places.get(target as usize).copied().unwrap_or(end)));
        Self::new(kept).since(Edition::Second)
    }

    /// Whether [`Tape::joining`] might find a split block. A small build has room only for this.
    pub fn may_have_split_block(&self) -> bool {
        let mut runs_on = false;
        self.blocks.iter().any(|block| {
            let Some(signal) = block.signal() else { return false };
            std::mem::replace(&mut runs_on, block.role == Role::Rom && signal.pause == 0) && is_piece(block)
        })
    }
}

/// Bits that a ROM could read, with no pilot tone of their own.
fn is_piece(block: &Block) -> bool {
    let is_bare = |signal: &Signal| signal.lead.iter().all(|run| run.length == 0) && has_rom_bits(signal);
    block.role == Role::Custom && block.signal().is_some_and(is_bare)
}

fn is_remark(block: &Block) -> bool {
    matches!(block.content(), Content::Text(_) | Content::Group(_) | Content::GroupEnd)
}

/// The block that begins at `first`, and the later pieces that it has used. `header` is the one before it.
fn joined(
    blocks: &[Block],
    first: usize,
    later: impl Iterator<Item = usize>,
    header: Option<Header>,
) -> Option<(Block, Vec<usize>)> {
    let (mut whole, mut used, mut is_cut) = (blocks[first].signal()?.clone(), Vec::new(), false);
    for index in later.take_while(|&index| is_piece(&blocks[index])) {
        if whole.pause > 0 || whole.tail > 0 || is_complete(&whole, header) {
            break;
        }
        append(&mut whole, blocks[index].signal()?);
        is_cut = blocks[index].damage() == Some(Damage::Cut);
        used.push(index);
    }
    // A sound block that is spoilt by what follows it was whole already.
    if used.is_empty() || blocks[first].damage().is_none() && checksum(whole.whole_bytes()) != 0 && !is_cut {
        return None;
    }
    let mut block = Block::from(whole).damaged(is_cut.then_some(Damage::Cut));
    block.role = Role::Rom;
    Some((block, used))
}

/// Whether the ROM would stop here, and leave what follows to a loader that it has just loaded.
fn is_complete(signal: &Signal, header: Option<Header>) -> bool {
    let bytes = signal.whole_bytes();
    let has_length = |header: Header| bytes.len() == usize::from(header.length) + 2;
    (header.is_some_and(has_length) || Header::from_block(bytes).is_some()) && checksum(bytes) == 0
}

/// A piece may end in the middle of a byte.
fn append(whole: &mut Signal, piece: &Signal) {
    whole.bytes.truncate(whole.count.div_ceil(8) as usize);
    let used_bits = whole.count % 8;
    for &byte in &piece.bytes {
        match whole.bytes.last_mut().filter(|_| used_bits > 0) {
            Some(last) => {
                *last = *last & !(0xFF >> used_bits) | byte >> used_bits;
                whole.bytes.push(byte << (8 - used_bits));
            }
            None => whole.bytes.push(byte),
        }
    }
    (whole.count, whole.tail, whole.pause) = (whole.count.saturating_add(piece.count), piece.tail, piece.pause);
    whole.bytes.truncate(whole.count.div_ceil(8) as usize);
}

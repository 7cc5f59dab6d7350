//! Which block comes next: loops, jumps and calls.

use super::{Block, Content};
use crate::saved::saved_as;
/// A block, with the loop and the call that it is inside. TZX lets neither nest within its own kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flow {
    pub block: u32,
    loop_start: u32,
    turns_left: u16,
    /// The calling block, and which of its targets is being played.
    call: Option<(u32, u16)>,
}

saved_as!(struct Flow => Flow { block, loop_start, turns_left, call });

impl Flow {
    pub fn at(block: u32) -> Self {
        Self { block, ..Self::default() }
    }

    pub fn current<'a>(&self, blocks: &'a [Block]) -> Option<&'a Block> {
        blocks.get(self.block as usize)
    }

    /// Leaves the current block, doing what it says.
    pub fn step(&mut self, blocks: &[Block]) {
        let Some(block) = self.current(blocks) else { return };
        let here = self.block;
        self.block += 1;
        match *block.content() {
            Content::Jump(target) => self.block = target,
            Content::LoopStart(turns) => (self.loop_start, self.turns_left) = (self.block, turns.saturating_sub(1)),
            Content::LoopEnd if self.turns_left > 0 => {
                self.turns_left -= 1;
                self.block = self.loop_start;
            }
            Content::Call(_) => self.enter_call(blocks, here, 0),
            Content::Return => {
                if let Some((caller, index)) = self.call {
                    self.enter_call(blocks, caller, index.saturating_add(1));
                }
            }
            _ => {}
        }
        self.block = self.block.min(blocks.len() as u32);
    }

    fn enter_call(&mut self, blocks: &[Block], caller: u32, index: u16) {
        let target = match blocks.get(caller as usize).map(Block::content) {
            Some(Content::Call(targets)) => targets.get(usize::from(index)),
            _ => None,
        };
        self.call = target.map(|_| (caller, index));
        self.block = target.copied().unwrap_or(caller.saturating_add(1));
    }
}

/// The blocks in playing order, up to where the tape repeats itself.
pub(super) struct Order<'a> {
    blocks: &'a [Block],
    flow: Flow,
    /// Outside loops and calls, the future depends on the block alone, so a second visit starts an endless cycle.
    visited: Vec<bool>,
}

impl<'a> Order<'a> {
    pub fn new(blocks: &'a [Block]) -> Self {
        Self { blocks, flow: Flow::default(), visited: vec![false; blocks.len()] }
    }
}

impl Iterator for Order<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = self.flow.block as usize;
        let visited = self.visited.get_mut(index)?;
        if self.flow.turns_left == 0 && self.flow.call.is_none() && std::mem::replace(visited, true) {
            return None;
        }
        self.flow.step(self.blocks);
        Some(index)
    }
}

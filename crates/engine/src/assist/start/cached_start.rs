//! How a search ended, so that the next one for the same tape can go straight there.

use super::trial::Verdict;

const VERDICTS: [Verdict; 7] = {
    use Verdict::*;
    [Crashed, Unstarted, Failed, Lifeless, Doubtful, NeedsTape, Good]
};

/// A way of starting that did well. It holds only for the same file, options and build.
#[derive(Clone, Copy)]
pub(crate) struct CachedStart {
    /// Its place among the machines to try.
    pub(super) machine: u8,
    /// Its place among the commands that are guessed at, counted from 1; or 0 for none of them.
    pub(super) starter: u8,
    /// What became of the first machine, which the plan explains.
    pub(super) first_verdict: Verdict,
    /// Frames of the trial up to the point at which the visitor's run begins.
    pub(super) frames: u16,
}

impl CachedStart {
    /// One number for the page to store. It is never 0.
    pub fn pack(self) -> u32 {
        u32::from(self.frames) << 16
            | u32::from(self.starter) << 8
            | u32::from(self.machine) << 4
            | (self.first_verdict as u32 + 1)
    }

    pub fn unpack(number: u32) -> Option<Self> {
        let first_verdict = *VERDICTS.get((number as usize & 15).checked_sub(1)?)?;
        Some(Self {
            machine: number as u8 >> 4,
            starter: (number >> 8) as u8,
            first_verdict,
            frames: (number >> 16) as u16,
        })
    }
}

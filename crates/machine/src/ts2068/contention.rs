//! How the SCLD holds up the CPU while it draws the paper.

use super::Ts2068Board;
pub(super) use crate::profile::ts2068::LINE;
use tsplay_media::time::Tstates;

/// How long the beam takes over the lines of paper.
pub(super) const PAPER_TIME: Tstates = 192 * LINE;

/// The wait before an access, by the T-state counted from just before the first pixel. The pattern is the 48K
/// Spectrum's, as in Fuse; an oscilloscope has confirmed only its outline on a real SCLD.
static DELAYS: [u8; PAPER_TIME as usize] = {
    let mut delays = [0; PAPER_TIME as usize];
    let mut time = 0;
    while time < delays.len() {
        if time % (LINE as usize) < 128 {
            delays[time] = [6, 5, 4, 3, 2, 1, 0, 0][time % 8];
        }
        time += 1;
    }
    delays
};

#[inline(always)]
pub(super) fn is_contended(addr: u16) -> bool {
    addr >> 14 == 1
}

impl Ts2068Board {
    /// The time at which an access to contended memory that is wanted at `now` can begin.
    #[inline(always)]
    pub(super) fn contended(&self, now: Tstates) -> Tstates {
        let since = now.wrapping_sub(self.contention_start);
        if since < PAPER_TIME { now + u64::from(DELAYS[since as usize]) } else { now }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn after_contended_idle(&self, mut now: Tstates, mut tstates: u8) -> Tstates {
        while tstates > 0 {
            (now, tstates) = (self.contended(now) + 1, tstates - 1);
        }
        now
    }
}

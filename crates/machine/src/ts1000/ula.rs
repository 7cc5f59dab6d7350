//! The state of the chip that makes the TS1000's sync and interrupts.

pub(super) use crate::profile::ts1000::LINE;
use tsplay_media::saved::saved_as;
use tsplay_media::time::Tstates;

#[derive(Clone, Debug, Default)]
pub(super) struct Ula {
    pub next_hsync: Tstates,
    /// When the last HSYNC ends.
    pub hsync_end: Tstates,
    pub nmi_on: bool,
    pub vsync: bool,
    /// Which of a character's eight lines is being drawn.
    pub line_counter: u8,
    /// The address bus in the last T-state. INT is wired to A6.
    pub address: u16,
}

saved_as!(struct Ula => Ula { next_hsync, hsync_end, nmi_on, vsync, line_counter, address });

impl Ula {
    /// Whether a state from outside can be run from `now`.
    pub fn is_at(&self, now: Tstates) -> bool {
        self.next_hsync.abs_diff(now) <= 2 * LINE && self.hsync_end <= now + LINE
    }
}

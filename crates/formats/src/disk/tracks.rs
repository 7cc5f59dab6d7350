//! A raw image: tracks of ten sectors one after another, in an order that the file does not state.

pub(super) const TRACK: usize = 5120;

/// How an imaging tool laid the tracks out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// Side 0 and side 1 of each cylinder in turn.
    Alternating,
    /// Side 0 alone.
    OneSide,
    /// All of side 0, and then all of side 1.
    SideAfterSide,
    /// As `Alternating`, but an 80-track disk was read as if it had 40, which passes over every other cylinder.
    EvenCylinders,
}

#[derive(Clone, Copy)]
pub(super) struct Tracks<'a> {
    bytes: &'a [u8],
    pub order: Order,
}

impl<'a> Tracks<'a> {
    /// The order with the most evidence for it. Between equals, the earlier wins.
    pub fn likeliest(bytes: &'a [u8], orders: &[Order], evidence: impl Fn(Self) -> usize) -> Self {
        let best = orders.iter().rev().map(|&order| Self { bytes, order }).max_by_key(|&tracks| evidence(tracks));
        best.unwrap_or(Self { bytes, order: Order::Alternating })
    }

    /// As much of a track as the image has.
    pub fn get(self, cylinder: usize, side: usize) -> &'a [u8] {
        let place = match self.order {
            Order::Alternating => 2 * cylinder + side,
            Order::OneSide if side == 0 => cylinder,
            Order::SideAfterSide => side * (self.bytes.len() / TRACK / 2) + cylinder,
            Order::EvenCylinders if cylinder.is_multiple_of(2) => cylinder + side,
            Order::OneSide | Order::EvenCylinders => return &[],
        };
        let rest = self.bytes.get(place * TRACK..).unwrap_or_default();
        &rest[..rest.len().min(TRACK)]
    }
}

/// As much of the first track as the image has. Every order begins with it.
pub(super) fn first_track(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(TRACK)]
}

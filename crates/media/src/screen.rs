//! The contents of display memory.

/// A picture, as the memory and the video mode that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    /// For address 4000: pixels, then attributes.
    pub primary: Vec<u8>,
    /// For address 6000. Empty in the ordinary mode.
    pub secondary: Vec<u8>,
    /// The value of port FF that selects the video mode.
    pub port_ff: u8,
}

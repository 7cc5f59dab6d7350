//! `.scr`: a dump of display memory.

const PIXELS: usize = 6144;
const ATTRIBUTES: usize = 768;
const BLACK_ON_WHITE: u8 = 0x38;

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

impl Screen {
    /// A screen has nothing to know it by but its size.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let (primary, secondary, port_ff) = match bytes.len() {
            6144 | 6912 => (bytes, &[][..], 0),
            12288 => (&bytes[..PIXELS], &bytes[PIXELS..], 0x02),
            12289 => (&bytes[..PIXELS], &bytes[PIXELS..2 * PIXELS], 0x06 | bytes[2 * PIXELS] & 0x38),
            _ => return None,
        };
        let mut primary = primary.to_vec();
        primary.resize(PIXELS + ATTRIBUTES, BLACK_ON_WHITE);
        Some(Self { primary, secondary: secondary.to_vec(), port_ff })
    }
}

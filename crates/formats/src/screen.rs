//! `.scr`: a dump of display memory.

use tsplay_media::screen::Screen;

const PIXELS: usize = 6144;
const ATTRIBUTES: usize = 768;
const BLACK_ON_WHITE: u8 = 0x38;

/// A screen has nothing to know it by but its size.
pub(super) fn read(bytes: &[u8]) -> Option<Screen> {
    let (primary, secondary, port_ff) = match bytes.len() {
        6144 | 6912 => (bytes, &[][..], 0),
        12288 => (&bytes[..PIXELS], &bytes[PIXELS..], 0x02),
        12289 => (&bytes[..PIXELS], &bytes[PIXELS..2 * PIXELS], 0x06 | bytes[2 * PIXELS] & 0x38),
        _ => return None,
    };
    let mut primary = primary.to_vec();
    primary.resize(PIXELS + ATTRIBUTES, BLACK_ON_WHITE);
    Some(Screen { primary, secondary: secondary.to_vec(), port_ff })
}

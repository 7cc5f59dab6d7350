//! Pictures that many visitors will download, and so are worth squeezing.

use png::{BitDepth, ColorType, Compression, Filter};
use tsplay_host::pictures::encode;
use tsplay_machine::video::{Frame, HEIGHT, PALETTE, WIDTH};
use tsplay_media::error::Result;

/// 640x480.
pub fn poster(frame: &Frame) -> Result<Vec<u8>> {
    indexed(WIDTH, 2 * HEIGHT, |x, y| frame.colour_at(x, y / 2))
}

/// A dot for each of the machine's own: 320x240, or 640x240 if the picture has narrow ones.
pub fn thumbnail(frame: &Frame) -> Result<Vec<u8>> {
    let is_fine = frame.lines.iter().flatten().any(|cell| (cell.parts().0 ^ cell.parts().0 >> 1) & 0x5555 != 0);
    let step = if is_fine { 1 } else { 2 };
    indexed(WIDTH / step, HEIGHT, |x, y| frame.colour_at(x * step, y))
}

/// With only the colours that are used, and as few bits as they need.
fn indexed(width: usize, height: usize, colour_at: impl Fn(usize, usize) -> u8) -> Result<Vec<u8>> {
    let mut pixels = Vec::with_capacity(width * height);
    let (mut palette, mut places) = (Vec::new(), [None; 16]);
    for y in 0..height {
        for x in 0..width {
            let colour = usize::from(colour_at(x, y));
            pixels.push(*places[colour].get_or_insert_with(|| {
                palette.push(PALETTE[colour]);
                palette.len() as u8 - 1
            }));
        }
    }
    let depth = match palette.len() {
        ..=2 => BitDepth::One,
        3..=4 => BitDepth::Two,
        _ => BitDepth::Four,
    };
    let pack = |pixels: &[u8]| pixels.iter().fold(0, |byte: u8, pixel| byte << depth as u8 | pixel);
    let packed: Vec<u8> = pixels.chunks(8 / depth as usize).map(pack).collect();
    encode(width, height, &packed, |png| {
        png.set_color(ColorType::Indexed);
        png.set_depth(depth);
        png.set_palette(palette.concat());
        png.set_compression(Compression::Balanced);
        png.set_filter(Filter::NoFilter);
    })
}

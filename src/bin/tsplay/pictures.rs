//! PNG files of the screen and of the printout.

use png::{BitDepth, ColorType, Encoder};
use tsplay::devices::DotRow;
use tsplay::error::{Error, Result};
use tsplay::video::{Frame, HEIGHT, PALETTE, WIDTH};

/// 640x480, each line doubled, with the paper at (64,48).
pub fn screen(frame: &Frame) -> Result<Vec<u8>> {
    let mut pixels = Vec::with_capacity(WIDTH * HEIGHT * 6);
    for y in 0..HEIGHT {
        pixels.extend((0..WIDTH).flat_map(|x| PALETTE[usize::from(frame.colour_at(x, y))]));
        pixels.extend_from_within(pixels.len() - WIDTH * 3..);
    }
    encode(WIDTH, 2 * HEIGHT, ColorType::Rgb, &pixels)
}

/// 256 dots wide, black on white. An empty printout is one white row, since a PNG cannot have none.
pub fn printout(rows: &[DotRow]) -> Result<Vec<u8>> {
    let rows = if rows.is_empty() { &[[0; 32]] } else { rows };
    let dots = |byte: u8| (0..8).map(move |bit| if byte << bit & 0x80 == 0 { 0xFF } else { 0 });
    encode(
        256,
        rows.len(),
        ColorType::Grayscale,
        &rows.as_flattened().iter().copied().flat_map(dots).collect::<Vec<_>>(),
    )
}

fn encode(width: usize, height: usize, colour: ColorType, pixels: &[u8]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::Eight);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.map_err(|cause| Error::bad_input(format!("Cannot make a PNG: {cause}.")))?;
    Ok(file)
}

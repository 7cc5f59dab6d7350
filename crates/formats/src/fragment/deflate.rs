//! Raw deflate, with a limit on what it may unpack to.

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use tsplay_media::error::{Error, Result};

/// The most that a link may unpack to.
pub const MOST_BYTES: usize = 4 << 20;

/// As small as it can be made.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 9)
}

/// One stream in which each section has codes of its own, and short matches are left alone.
pub fn deflate_apart(sections: &[&[u8]]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(9, 0, CompressionStrategy::Filtered as i32);
    let (mut compressor, mut stream) = (CompressorOxide::new(flags), Vec::new());
    for (index, section) in sections.iter().enumerate() {
        let flush = if index + 1 == sections.len() { TDEFLFlush::Finish } else { TDEFLFlush::Sync };
        compress_to_output(&mut compressor, section, flush, |bytes| {
            stream.extend_from_slice(bytes);
            true
        });
    }
    stream
}

/// `what` begins the message if the bytes are no good.
pub fn inflate(bytes: &[u8], what: &str) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(bytes, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::too_large(format!("{what} unpacks to more than {} MB.", MOST_BYTES >> 20)),
        TINFLStatus::FailedCannotMakeProgress => Error::bad_input(format!("{what} is cut short.")),
        _ => Error::bad_input(format!("{what} is corrupt.")),
    })
}

//! Base64url with no padding.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use tsplay_media::error::{Error, Result};

/// Text that needs no escapes in a link.
pub fn encode(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

/// `what` begins the message if the text is no good.
pub fn decode(packed: &str, what: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD
        .decode(packed.trim().trim_end_matches('='))
        .map_err(|_| Error::bad_input(format!("{what} is cut short or has been altered.")))
}

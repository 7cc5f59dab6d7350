//! A ROM that someone has written for the 2068, in the place of Timex's.

use serde::{Deserialize, Serialize};

use tsplay_media::checksum::crc32;
use tsplay_media::error::{Error, ErrorKind, Result};
use tsplay_media::saved;

const HOME: usize = 0x4000;
const EXROM: usize = 0x2000;
const LONGEST_NAME: usize = 40;

/// A HOME ROM, an EXROM or both. Whichever it lacks is Timex's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplacementRom {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl ReplacementRom {
    /// The name that a link gives Timex's own ROM.
    pub const STANDARD: &str = "ts2068";

    /// Reads a file: 16K of HOME ROM, 8K of EXROM, or the two joined, perhaps filled out to fit a chip of 32K.
    pub fn read(file_name: &str, bytes: &[u8]) -> Result<Self> {
        let (name, bytes) =
            (Self::name_of(file_name), if bytes.len() == 2 * HOME { &bytes[..HOME + EXROM] } else { bytes });
        if ![HOME, EXROM, HOME + EXROM].contains(&bytes.len()) {
            let length = bytes.len();
            return Err(Error::bad_input(format!(
                "The ROM \"{name}\" has {length} bytes. A 2068's has 16K, or 8K for the EXROM, or 24K for both."
            )));
        }
        // A TS1000's begins by turning NMI off.
        if bytes.starts_with(&[0xD3, 0xFD]) {
            return Err(Error::unsupported(format!(
                "The ROM \"{name}\" is a TS1000's, and only a 2068's can be replaced."
            )));
        }
        Ok(Self { name, bytes: bytes.into() })
    }

    /// Reads one file, or the two halves in either order.
    pub fn join(files: &[(String, Vec<u8>)]) -> Result<Self> {
        let mut parts = files.iter().map(|(name, bytes)| Self::read(name, bytes)).collect::<Result<Vec<_>>>()?;
        parts.sort_by_key(|part| part.home().is_none());
        match &parts[..] {
            [whole] => Ok(whole.clone()),
            [home, exrom] if home.exrom().is_none() && exrom.home().is_none() => {
                Ok(Self { name: home.name.clone(), bytes: [&home.bytes[..], &exrom.bytes].concat() })
            }
            _ => Err(Error::bad_input("Give one ROM at a time: one file, or its 16K and its 8K together.")),
        }
    }

    /// Whether a file that is nothing else is likely to be one. A HOME ROM begins with DI, XOR A or a jump.
    pub fn is_likely(file_name: &str, bytes: &[u8]) -> bool {
        let extension = file_name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase();
        let has_size = [HOME, EXROM, HOME + EXROM, 2 * HOME].contains(&bytes.len());
        has_size && (extension == "rom" || extension == "bin" && matches!(bytes[0], 0xF3 | 0xAF | 0xC3 | 0x18))
    }

    /// Whether a host could have a ROM of this name, as `NAME-0.rom` and `NAME-1.rom`.
    pub fn is_hosted_name(name: &str) -> bool {
        (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    /// The file in which a host has the HOME ROM of this name.
    pub fn hosted_file(name: &str) -> String {
        format!("{name}-0.rom")
    }

    /// Where the EXROM would be, if these bytes are a HOME ROM whose path or address marks it as the first half.
    pub fn second_half(location: &str, bytes: &[u8]) -> Option<String> {
        let (start, extension) = location.rsplit_once("-0.").filter(|_| bytes.len() == HOME)?;
        extension.eq_ignore_ascii_case("rom").then(|| format!("{start}-1.{extension}"))
    }

    /// The file's name, without its folder, its extension or the number of its half.
    fn name_of(file_name: &str) -> String {
        let base = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = base.rsplit_once('.').map_or(base, |(stem, _)| stem);
        let stem = stem.strip_suffix("-0").or(stem.strip_suffix("-1")).unwrap_or(stem);
        let name: String = stem.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        if name.trim().is_empty() { "unnamed".into() } else { name }
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What [`ReplacementRom::read`] makes it from again.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn home(&self) -> Option<&[u8]> {
        self.bytes.get(..HOME)
    }

    pub(crate) fn exrom(&self) -> Option<&[u8]> {
        self.bytes.get(self.bytes.len() / HOME * HOME..).filter(|rest| rest.len() == EXROM)
    }

    /// What a state says of it.
    pub fn id(&self) -> saved::ReplacementRom {
        saved::ReplacementRom { name: self.name.clone(), crc: crc32(&self.bytes) }
    }

    /// The error for a state whose ROM is not at hand.
    pub fn missing(saved::ReplacementRom { name, crc }: &saved::ReplacementRom) -> Error {
        let name = Self::name_of(&format!("{name}.rom"));
        let message =
            format!("This was saved under the replacement ROM \"{name}\" (CRC-32 {crc:08x}), which is missing.");
        Error::new(ErrorKind::MissingRom, message)
    }
}

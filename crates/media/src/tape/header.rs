//! The 17 bytes that name a 2068 file.

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// 2068 or Spectrum BASIC.
    Program,
    /// Bytes for an address.
    Code,
    /// Bytes that fill the display file.
    Screen,
    /// An array of numbers.
    NumberArray,
    /// An array of characters.
    CharacterArray,
    /// A block in the ROM's format with no header before it.
    Headerless,
    /// A TS1000 memory image.
    Ts1000Program,
}

impl FileKind {
    /// The kind in words, as the start of a label.
    pub fn title(self) -> &'static str {
        match self {
            Self::Program | Self::Ts1000Program => "Program",
            Self::Code => "Code",
            Self::Screen => "Screen",
            Self::NumberArray => "Number array",
            Self::CharacterArray => "Character array",
            Self::Headerless => "Headerless data",
        }
    }

    /// Whether `LOAD ""` would take it.
    pub fn is_program(self) -> bool {
        matches!(self, Self::Program | Self::Ts1000Program)
    }
}

/// The header of a 2068 or Spectrum file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// 0 for a program, 1 for numbers, 2 for characters, 3 for code.
    pub file_type: u8,
    /// Padded with spaces.
    pub name: [u8; 10],
    /// Of the data.
    pub length: u16,
    /// A program's auto-start line and the offset of its variables; code's address; an array's name, in the high byte.
    pub parameters: [u16; 2],
}

/// In place of a line or an unused parameter.
const NONE: u16 = 0x8000;

impl Header {
    fn new(file_type: u8, name: &[u8], length: u16, parameters: [u16; 2]) -> Self {
        let name = std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '));
        Self { file_type, name, length, parameters }
    }

    /// For a program of `length` bytes, of which those from `variables_offset` on are variables.
    pub fn program(name: &[u8], length: u16, autostart: Option<u16>, variables_offset: u16) -> Self {
        Self::new(0, name, length, [autostart.unwrap_or(NONE), variables_offset])
    }

    /// For `length` bytes that load at `address`.
    pub fn code(name: &[u8], length: u16, address: u16) -> Self {
        Self::new(3, name, length, [address, NONE])
    }

    /// Reads a whole block, from flag to checksum. The checksum is not tested.
    pub fn from_block(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; 19] = bytes.try_into().ok()?;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        (bytes[0] == 0 && bytes[1] <= 3).then(|| Self::new(bytes[1], &bytes[2..12], word(12), [word(14), word(16)]))
    }

    /// The bytes between the flag and the checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [length, first, second] = [self.length, self.parameters[0], self.parameters[1]].map(u16::to_le_bytes);
        [&[self.file_type][..], &self.name, &length, &first, &second].concat()
    }

    /// What the file holds.
    pub fn kind(&self) -> FileKind {
        match (self.file_type, self.parameters[0], self.length) {
            (0, ..) => FileKind::Program,
            (1, ..) => FileKind::NumberArray,
            (2, ..) => FileKind::CharacterArray,
            (_, 0x4000, 6144 | 6912) => FileKind::Screen,
            _ => FileKind::Code,
        }
    }

    /// The line at which a program starts itself.
    pub fn autostart(&self) -> Option<u16> {
        // The ROM tests the top two bits.
        Some(self.parameters[0]).filter(|&line| self.file_type == 0 && line < 0x4000)
    }

    /// The name without its padding and colour codes, with `?` for each keyword or graphic.
    pub fn printable_name(&self) -> String {
        let mut name = String::new();
        let mut operands = 0;
        for &code in &self.name {
            match code {
                _ if operands > 0 => operands -= 1,
                0x10..=0x15 => operands = 1,
                0x16 | 0x17 => operands = 2,
                0..0x20 => {}
                0x60 => name.push('£'),
                0x7F => name.push('©'),
                0x80.. => name.push('?'),
                _ => name.push(code.into()),
            }
        }
        name.trim_ascii().into()
    }
}

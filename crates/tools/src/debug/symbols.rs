//! Names for addresses: the ROM's, the system variables, and those from an assembler's symbol file.

use tsplay_formats::text;
use tsplay_machine::Machine;
use tsplay_media::error::{Error, Result};

/// A thousand times what a real one holds.
const LONGEST_FILE: usize = 8 << 20;

/// The labels of a program's own machine code.
#[derive(Clone, Default)]
pub(crate) struct Symbols(Vec<(u16, String)>);

impl Symbols {
    /// Reads what `pasmo SOURCE OUT SYMBOLS` and `sjasmplus --sym` write: lines of a name, `EQU` and a number.
    pub fn parse(file: &[u8]) -> Result<Self> {
        if file.len() > LONGEST_FILE {
            return Err(Error::too_large("The file is longer than the limit of 8 MB for symbols."));
        }
        let symbol = |line: &str| {
            let line = line.split(';').next()?.replace(':', " ");
            let [name, word, value] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            (word.eq_ignore_ascii_case("equ") || word == "=").then_some((number(value)?, name.to_owned()))
        };
        let symbols: Vec<_> = text::decode(file).unwrap_or_default().split(['\n', '\r']).filter_map(symbol).collect();
        if symbols.is_empty() {
            return Err(Error::bad_input(
                "The file has no symbols. Each should be a line such as \"start EQU 08000H\".",
            ));
        }
        Ok(Self(symbols))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Decimal; or hex, as `$8000`, `#8000`, `0x8000` or `8000h`.
fn number(text: &str) -> Option<u16> {
    let text = text.to_ascii_lowercase();
    let suffixed = || text.strip_suffix('h').filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit()));
    match text.strip_prefix(['$', '#', '&']).or_else(|| text.strip_prefix("0x")).or_else(suffixed) {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

struct Name<'a> {
    address: u16,
    length: u16,
    name: &'a str,
    /// What the machine's manual calls it.
    alias: &'a str,
}

/// The names that hold for a machine as it is paged now.
#[derive(Default)]
pub(crate) struct Names<'a> {
    /// In order of address. Of several for one address, the program's own comes first.
    names: Vec<Name<'a>>,
    /// Where the ROM keeps IY.
    pub iy: u16,
}

impl<'a> Names<'a> {
    pub fn of(machine: &Machine, symbols: &'a Symbols) -> Self {
        let words =
            |lists: [&'static str; 2]| lists.map(str::split_whitespace).into_iter().flatten().collect::<Vec<_>>();
        let hex = |digits| u16::from_str_radix(digits, 16).unwrap_or(0);
        let own = symbols.0.iter().map(|(address, name)| Name { address: *address, length: 1, name, alias: "" });
        let mut names: Vec<Name> = own.collect();
        // Each 8K can show another ROM.
        for chunk in [0x0000, 0x2000] {
            let routines = machine.rom_at(chunk).map_or(Vec::new(), |rom| words(rom.routines));
            let routines =
                routines.chunks(2).map(|pair| Name { address: hex(pair[0]), length: 1, name: pair[1], alias: "" });
            names.extend(routines.filter(|routine| routine.address & 0xE000 == chunk));
        }
        let variables = machine.system_variables();
        for row in words(variables.lists).chunks(4) {
            names.push(Name { address: hex(row[0]), length: row[1].parse().unwrap_or(1), name: row[2], alias: row[3] });
        }
        names.sort_by_key(|name| name.address);
        Self { names, iy: variables.iy }
    }

    /// Such as `frame_count`, or `frame_count+1` within a system variable.
    pub fn name_of(&self, address: u16) -> Option<String> {
        let (before, after) = self.names.split_at(self.names.partition_point(|name| name.address < address));
        if let Some(exact) = after.first().filter(|name| name.address == address) {
            return Some(exact.name.into());
        }
        let within = before.last().filter(|name| address - name.address < name.length)?;
        Some(format!("{}+{}", within.name, address - within.address))
    }

    /// Reads a number, a name, or a sum of them.
    pub fn value_of(&self, text: &str) -> Result<u16> {
        let term = |term: &str| {
            let term = term.trim();
            let is_like = |name: &&Name| [name.name, name.alias].iter().any(|name| name.eq_ignore_ascii_case(term));
            let named = || self.names.iter().find(|name| name.name == term).or_else(|| self.names.iter().find(is_like));
            number(term).or_else(|| Some(named().filter(|_| !term.is_empty())?.address))
        };
        text.split('+').try_fold(0, |sum: u16, part| sum.checked_add(term(part)?)).ok_or_else(|| {
            let text = text.trim();
            Error::bad_input(format!(
                "\"{text}\" is neither a known name nor a number from 0 to 65535. Hex is written $8000."
            ))
        })
    }
}

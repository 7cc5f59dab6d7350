//! What a command's arguments ask for, in the same terms for every DOS.

use tsplay_basic::keyword::{ABS, CAT, CODE, DATA, GO_SUB, GO_TO, LET, SCREEN, VAL};
use tsplay_media::disk::DiskFileKind::{self, Capture, Characters, Code, Numbers, Program, Screen, Unknown, Variables};
use tsplay_media::disk::{Dos, OLIGER_MENU, split_aerco_name};
use tsplay_media::saved::Argument;

const SCREEN_PLACE: [u16; 2] = [0x4000, 6912];

#[derive(Clone, Default)]
pub(super) struct Request {
    pub name: String,
    /// The kinds of file that would do, best first. A file is saved as the first.
    pub kinds: &'static [DiskFileKind],
    /// A line to start at; or an address and a length.
    pub numbers: Vec<u16>,
    /// The letter of an array.
    pub letter: Option<u8>,
    /// A drive that the name gives, in place of the chosen one.
    pub drive: Option<u8>,
}

impl Request {
    /// None if the first argument names no file.
    pub fn of(arguments: &[Argument], dos: Dos) -> Option<Self> {
        let (first, rest) = arguments.split_first()?;
        let has = |word: u8| rest.contains(&Argument::Word(word));
        let number = |argument: &Argument| if let Argument::Number(number) = argument { Some(*number) } else { None };
        let letter = rest.iter().find_map(|argument| match argument {
            Argument::Word(letter) if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase()),
            _ => None,
        });
        let (name, kinds): (String, &[DiskFileKind]) = match first {
            Argument::Number(0) => (OLIGER_MENU.into(), &[Program]),
            Argument::Number(number) => (number.to_string(), &[Capture, Program]),
            Argument::Text(typed) if dos == Dos::Aerco => {
                let (name, kind) = split_aerco_name(typed)?;
                (name.into(), kinds_for(kind))
            }
            Argument::Text(path) => {
                let kind = match () {
                    () if has(DATA) && has(b'$') => Characters,
                    () if has(DATA) => Numbers,
                    () if has(CODE) || has(SCREEN) => Code,
                    () if has(ABS) => Capture,
                    () if has(VAL) => Variables,
                    () => Program,
                };
                // Zebra's paths part their folders with colons.
                let name = path.rsplit(':').next().filter(|_| dos == Dos::Zebra).unwrap_or(path);
                (name.into(), kinds_for(kind))
            }
            Argument::Word(_) => return None,
        };
        let is_screen = has(SCREEN) || kinds[0] == Screen;
        let numbers = if is_screen { SCREEN_PLACE.into() } else { rest.iter().filter_map(number).collect() };
        let drive = match first {
            Argument::Text(typed) if dos == Dos::Aerco => {
                typed.split_once(':').and_then(|(drive, _)| drive_named(drive))
            }
            _ => None,
        };
        Some(Self { name, kinds, numbers, letter, drive })
    }
}

/// The drive that a command chooses, if that is what it does.
pub(super) fn chosen_drive(verb: u8, arguments: &[Argument], dos: Dos) -> Option<u8> {
    match (dos, verb, arguments) {
        (Dos::Larken, GO_TO, [Argument::Number(number)])
        | (Dos::OligerV1 | Dos::OligerV2, LET, [Argument::Word(b'd' | b'D'), _, Argument::Number(number)]) => {
            u8::try_from(*number).ok()
        }
        (Dos::Aerco, CAT, [Argument::Text(name), ..]) => drive_named(name.strip_suffix(':')?),
        (Dos::Zebra, GO_TO | GO_SUB, [Argument::Text(name), Argument::Word(b'd' | b'D')]) => drive_named(name),
        _ => None,
    }
}

fn drive_named(name: &str) -> Option<u8> {
    match name.to_ascii_lowercase().as_bytes() {
        &[letter @ b'a'..=b'd'] => Some(letter - b'a'),
        _ => None,
    }
}

/// A Larken capture is loaded as code, and a reader cannot always tell a file's kind.
fn kinds_for(kind: DiskFileKind) -> &'static [DiskFileKind] {
    match kind {
        Program => &[Program, Capture],
        Numbers => &[Numbers],
        Characters => &[Characters],
        Code => &[Code, Capture, Unknown],
        Screen => &[Screen],
        Variables => &[Variables],
        Capture => &[Capture],
        Unknown => &[Unknown],
    }
}

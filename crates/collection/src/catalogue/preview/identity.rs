//! What makes two copies one program: the same BASIC, and the same files for it to load.
//!
//! The name, the autostart line and the variables do not count, since each club saved its copy in its own way.

use tsplay_basic::{Dialect, ListedLine, SpanKind, spans};
use tsplay_engine::contents::{Contents, Medium};
use tsplay_host::contents::program_parts;
use tsplay_media::tape::{File, FileKind};
use tsplay_tools::Emulator;

use crate::survey::store::digest;

/// BASIC of fewer bytes than this is only a loader, so a program that it loads is part of it.
const LOADER_BYTES: usize = 1000;
/// Variables that outweigh both this and the BASIC are the point of the copy, as in a filled-in database.
const DATA_BYTES: usize = 2000;

/// The program that was started, as it is stored.
pub struct Program {
    pub identity: String,
    pub dialect: Dialect,
    pub lines: Vec<u8>,
    /// Whether it loads other files.
    pub has_parts: bool,
    /// A picture among those files.
    pub screen: Option<Vec<u8>>,
}

impl Program {
    pub fn of(emulator: &Emulator, contents: &Contents) -> Self {
        let dialect = emulator.plan().machine.dialect();
        let files = contents.medium.files();
        let mut programs = (0..files.len()).filter(|&place| files[place].kind.is_program());
        let Some(place) = programs.nth(emulator.plan().program.unwrap_or(1).saturating_sub(1)) else {
            let lines = match &contents.medium {
                Medium::Cartridge(cartridge) => cartridge.basic_lines(),
                Medium::Snapshot(_) => Some(emulator.machine().basic().program.to_vec()),
                _ => None,
            };
            // The same files are the same thing in a TAP and in a TZX.
            let data: Vec<u8> = files.iter().flat_map(|file| file.data).copied().collect();
            let identity = digest(if data.is_empty() { &contents.source } else { &data });
            return Self { identity, dialect, lines: lines.unwrap_or_default(), has_parts: false, screen: None };
        };

        let (lines, variables, _) = program_parts(&files[place]);
        // Spectrum BASIC is part of the 2068's, so one copy is listed as another is, whichever ROM ran it.
        let listing = basic_lines(lines, if dialect.is_zx81() { Dialect::Ts1000 } else { Dialect::Ts2068 });
        let parts = parts(&files, place, &spans(lines, dialect, &[]), lines.len() < LOADER_BYTES);
        let mut whole = format!("{} {}", dialect.is_zx81(), listing.join("\n")).into_bytes();
        // Machine code can hide after the last line that can be listed.
        let listed_bytes: usize = tsplay_basic::lines(lines, dialect).map(|(_, body)| body.len() + 5).sum();
        whole.extend(lines.get(listed_bytes..).unwrap_or_default());
        if listing.is_empty() || variables.len() > DATA_BYTES.max(lines.len()) {
            whole.extend(variables);
        }
        whole.extend(parts.iter().flat_map(|part| part.data));
        Self {
            identity: digest(&whole),
            dialect,
            lines: lines.to_vec(),
            has_parts: !parts.is_empty(),
            screen: parts.iter().find(|part| part.kind == FileKind::Screen).map(|part| part.data.to_vec()),
        }
    }
}

/// The files that the program at `place` loads.
fn parts<'a>(files: &'a [File<'a>], place: usize, listing: &[ListedLine], is_loader: bool) -> Vec<&'a File<'a>> {
    let mut places = Vec::new();
    let mut next = place + 1;
    for name in loaded_names(listing) {
        let found = match name.as_str() {
            "" => Some(next).filter(|&next| files.get(next).is_some_and(|file| is_loader || !file.kind.is_program())),
            name => (next..files.len()).chain(0..next).find(|&at| at != place && files[at].name.trim() == name),
        };
        places.extend(found);
        next = found.map_or(next, |found| next.max(found + 1));
    }
    // These have no header, so only a loader in machine code could want them.
    places.extend((next..files.len()).take_while(|&at| files[at].kind == FileKind::Headerless));
    places.into_iter().map(|at| &files[at]).collect()
}

/// The string after each LOAD and MERGE.
fn loaded_names(listing: &[ListedLine]) -> Vec<String> {
    let mut names = Vec::new();
    for line in listing {
        let mut is_loading = false;
        for span in &line.spans {
            match span.kind {
                SpanKind::Keyword => is_loading = ["LOAD", "MERGE"].iter().any(|&verb| span.text.contains(verb)),
                SpanKind::String if std::mem::take(&mut is_loading) => {
                    names.push(span.text.trim_matches('"').trim().into());
                }
                _ => is_loading &= !span.text.contains(':'),
            }
        }
    }
    names
}

/// Each line as LIST shows it.
pub fn basic_lines(lines: &[u8], dialect: Dialect) -> Vec<String> {
    let text = |line: ListedLine| {
        let body: String = line.spans.iter().map(|span| span.text.as_str()).collect();
        format!("{} {}", line.number, body.trim())
    };
    spans(lines, dialect, &[]).into_iter().map(text).collect()
}

/// Equal for listings that differ at most in their spaces, which web pages lose.
pub fn basic_digest(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| digest(lines.join("\n").replace(' ', "").as_bytes()))
}

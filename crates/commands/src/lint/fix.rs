//! Makes the mends in a new file: a listing for a listing, and a tape for a tape.

use std::path::{Path, PathBuf};

use tsplay_basic::{Program, compile, list_program};
use tsplay_formats::members::stem_and_extension;
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_host::Input;
use tsplay_host::proofs::Proofread;
use tsplay_host::text::counted;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::{Block, Header, PImage, Tape};
use tsplay_proofreader::mended;

use super::Located;
use super::destination::Destination;
use super::sources::{Body, Source, Stored};
use crate::make::TapeFile;

/// A file that was written.
pub struct Fixed {
    path: PathBuf,
    has_replaced: bool,
    /// Each line that was mended, before and after.
    pub changes: Vec<[String; 2]>,
    /// The findings of the new file.
    pub left: Vec<Located>,
}

impl Fixed {
    pub fn sentence(&self) -> String {
        let replacing = if self.has_replaced { ", in place of the file that was there" } else { "" };
        format!("Wrote {} with {} mended{replacing}.", self.path.display(), counted(self.changes.len(), "line"))
    }
}

/// `inputs` are never written to.
pub fn fix(source: &Source, output: Option<&Path>, inputs: &[Input]) -> Result<Fixed> {
    let asked = output.and_then(TapeFile::at).map(|tape| tape.format);
    let own = stem_and_extension(&source.name).1;
    let (extension, bytes, body) = match &source.body {
        Body::Stored { tape: Some(tape), programs } if output.is_none() || asked.is_some() => {
            // A recording or a bare image becomes a TZX, which holds any tape.
            let own = TapeFormat::from_extension(own).filter(|_| !own.eq_ignore_ascii_case("wav")).map(|it| (own, it));
            let (extension, format) = own.unwrap_or(("tzx", TapeFormat::Tzx));
            let programs = programs.iter().map(mend_program).collect::<Result<Vec<_>>>()?;
            let bytes = formats::write(&with_programs(tape, &programs)?, asked.unwrap_or(format))?;
            (extension, bytes, Body::Stored { tape: None, programs })
        }
        _ if asked.is_some() => {
            return Err(Error::bad_input("The mended copy is a listing, so call it .bas. `tsplay make` gives a tape."));
        }
        Body::Stored { programs, .. } => {
            let listed = programs.iter().map(|stored| mend_program(stored).map(|it| list_program(&it.program)));
            let text = listed.collect::<Result<Vec<_>>>()?.join("\n");
            ("bas", text.clone().into_bytes(), Body::text(Vec::new(), &text, None, None)?)
        }
        Body::Text { bytes, dialect, part, proof, .. } => {
            let (text, wanted) = (mended(&proof.text, &proof.findings), part.map(|index| (index + 1).to_string()));
            let body = Body::text(Vec::new(), &text, *dialect, wanted.as_deref())?;
            (if own.is_empty() { "bas" } else { own }, formats::text::encode_like(&text, bytes), body)
        }
    };
    let destination = Destination::choose(source, extension, output, &bytes, inputs)?;
    destination.write(&bytes)?;
    let Destination { path, has_replaced } = destination;
    let written = Source { file: path.to_string_lossy().into(), member: None, name: String::new(), body };
    let changes = source.proofs().into_iter().flat_map(changes).collect();
    Ok(Fixed { path, has_replaced, changes, left: written.findings() })
}

fn changes(proof: &Proofread) -> Vec<[String; 2]> {
    let mut mends: Vec<_> = proof.findings.iter().filter_map(|finding| finding.mend.as_ref()).collect();
    mends.dedup();
    mends.into_iter().map(|mend| [proof.text[mend.span.clone()].into(), mend.line.clone()]).collect()
}

fn mend_program(stored: &Stored) -> Result<Stored> {
    let Stored { program, proof, .. } = stored;
    let text = mended(&proof.text, &proof.findings);
    let refused = |faults: Vec<_>| Error::bad_input(format!("The mended program cannot be made. {}", faults[0]));
    let lines = match text == proof.text {
        true => program.lines.clone(),
        false => compile(&text, Some(program.dialect)).map_err(refused)?.lines,
    };
    let program = Program { lines, ..program.clone() };
    Ok(Stored { proof: Proofread::of_program(&program), program, ..*stored })
}

/// The tape with these programs in the places of its own. Every other block stays as it is.
fn with_programs(tape: &Tape, programs: &[Stored]) -> Result<Tape> {
    let (mut blocks, files) = (tape.blocks().to_vec(), tsplay_media::tape::catalogue(tape));
    for Stored { block, program, .. } in programs {
        let Program { lines, variables, autostart, .. } = program;
        let is_changed = |file: &&_| tsplay_host::contents::program_parts(file).0 != lines;
        let Some(file) = files.iter().find(|file| file.block == *block).filter(is_changed) else { continue };
        let new = match file.header {
            Some(Header { parameters: [start, _], name, file_type, .. }) => {
                let data = [&lines[..], variables].concat();
                let length = data.len().try_into().map_err(|_| Error::too_large("The program is longer than 64K."))?;
                let header = Header { file_type, name, length, parameters: [start, lines.len() as u16] };
                Block::file(&header, &data).into()
            }
            None => vec![Block::ts1000(file.name_bytes, &PImage::build(lines, variables, *autostart)?)],
        };
        let old = blocks[*block..].iter_mut().filter(|it| it.rom_bytes().is_some() || it.ts1000_program().is_some());
        old.zip(new).for_each(|(old, new)| *old = new);
    }
    Ok(Tape::new(blocks))
}

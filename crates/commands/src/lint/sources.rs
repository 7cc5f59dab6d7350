//! Every BASIC program of an input, proofread.

use std::sync::Arc;

use tsplay_basic::{Dialect, Listing, Program, compile_all, looks_like_listing};
use tsplay_engine::contents::{Medium, Options, Plan, choose_file, choose_part, take_from_zip};
use tsplay_formats::members::{is_note, not_a_zip};
use tsplay_formats::state::StoredState;
use tsplay_formats::{self as formats, Media};
use tsplay_host::proofs::Proofread;
use tsplay_host::{Host, Input, contents};
use tsplay_machine::Model;
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::Tape;

use super::Located;
use crate::list::in_memory;

/// Zips within zips are followed this far.
const DEEPEST: usize = 3;

/// What can be mended into one new file.
pub struct Source {
    /// The input, as it was given.
    pub file: String,
    pub member: Option<String>,
    /// The name of the file that the programs are in.
    pub name: String,
    pub body: Body,
}

pub enum Body {
    /// A listing or a page. `part` is the only one that is wanted.
    Text { bytes: Vec<u8>, dialect: Option<Dialect>, listing: Listing, part: Option<usize>, proof: Proofread },
    /// Programs as a machine holds them, with the tape that they are on.
    Stored { tape: Option<Arc<Tape>>, programs: Vec<Stored> },
}

pub struct Stored {
    /// Counted from 1.
    pub number: usize,
    pub is_one_of_many: bool,
    /// Where it begins on the tape.
    pub block: usize,
    pub program: Program,
    pub proof: Proofread,
}

impl Stored {
    fn alone(program: Program) -> Self {
        Self { number: 1, is_one_of_many: false, block: 0, proof: Proofread::of_program(&program), program }
    }
}

impl Body {
    pub fn text(bytes: Vec<u8>, text: &str, dialect: Option<Dialect>, wanted: Option<&str>) -> Result<Self> {
        let (listing, mut proof) = (compile_all(text, dialect), Proofread::of_text(text, dialect));
        let part = wanted.map(|_| choose_part(&listing, wanted)).transpose()?;
        if let Some(index) = part {
            proof = proof.only_part(index, &listing);
        }
        Ok(Self::Text { bytes, dialect, listing, part, proof })
    }

    fn alone(program: Program) -> Self {
        Self::Stored { tape: None, programs: vec![Stored::alone(program)] }
    }
}

impl Source {
    pub fn proofs(&self) -> Vec<&Proofread> {
        match &self.body {
            Body::Text { proof, .. } => vec![proof],
            Body::Stored { programs, .. } => programs.iter().map(|stored| &stored.proof).collect(),
        }
    }

    pub fn has_mends(&self) -> bool {
        self.proofs().iter().flat_map(|proof| &proof.findings).any(|finding| finding.mend.is_some())
    }

    pub fn programs(&self) -> usize {
        match &self.body {
            Body::Text { listing, part, .. } => part.map_or(listing.parts.len(), |_| 1),
            Body::Stored { programs, .. } => programs.len(),
        }
    }

    pub fn findings(&self) -> Vec<Located> {
        let locate = |remark, program: &Option<String>, number, is_one_of_many| {
            let (file, member, program) = (self.file.clone(), self.member.clone(), program.clone());
            Located { file, member, program, number, remark, is_one_of_many }
        };
        match &self.body {
            Body::Text { listing, proof, .. } => (proof.findings.iter())
                .map(|finding| {
                    let index = proof.part_of(finding, listing);
                    locate(proof.remark(finding), &listing.parts[index].name, index + 1, listing.parts.len() > 1)
                })
                .collect(),
            Body::Stored { programs, .. } => (programs.iter())
                .flat_map(|it| it.proof.remarks().into_iter().map(move |remark| (remark, it)))
                .map(|(remark, it)| locate(remark, &it.program.name, it.number, it.is_one_of_many))
                .collect(),
        }
    }
}

/// Gives `visit` each source of an input, or why a part of it cannot be read.
pub fn read(input: &Input, host: &Host, mut visit: impl FnMut(Result<Source>)) {
    let (file, mut is_empty) = (&input.location, true);
    let read = input.read_each(host, |member, bytes, mut options| {
        let mut member = member.map(String::from);
        match bytes.and_then(|bytes| bodies(bytes, &mut member, &mut options, host)) {
            Ok(bodies) => bodies.into_iter().for_each(|body| {
                is_empty = false;
                visit(Ok(Source { file: file.clone(), member: member.clone(), name: options.name.clone(), body }));
            }),
            Err(error) => {
                is_empty = false;
                visit(Err(naming(error, member.as_ref().map_or(file.clone(), |member| format!("{file}#{member}")))));
            }
        }
    });
    match read {
        Err(error) => visit(Err(naming(error, file.clone()))),
        Ok(()) if is_empty => {
            host.reporter.tell(&format!("There is no BASIC program in {} to proofread.", label(file)))
        }
        Ok(()) => {}
    }
}

/// An input as a message names it. A link may hold a whole listing.
pub fn label(file: &str) -> &str {
    match file {
        "-" => "standard input",
        _ => ["#basic=", "#state=", "#replay="].iter().find_map(|part| file.find(part)).map_or(file, |at| &file[..at]),
    }
}

/// Among many inputs, a message has to say which it is about.
fn naming(error: Error, file: String) -> Error {
    let is_named = error.message.contains(file.rsplit(['/', '#']).next().unwrap_or_default()) && !file.contains('#');
    if is_named { error } else { Error::new(error.kind, format!("{}: {}", label(&file), error.message)) }
}

fn bodies(
    bytes: Option<Vec<u8>>,
    member: &mut Option<String>,
    options: &mut Options,
    host: &Host,
) -> Result<Vec<Body>> {
    let dialect = options.machine.map(Model::dialect);
    let mut bytes = match bytes {
        Some(file) if options.moment.is_none() && !StoredState::is_file(&file) => file,
        bytes => return Ok(in_memory(bytes, options.clone(), host)?.map(Body::alone).into_iter().collect()),
    };
    // A listing is taken here, since one with errors would not open.
    for _ in 0..=DEEPEST {
        match formats::read(&bytes[..], &options.name) {
            Ok(Media::Zip(zip)) => {
                let (path, inner) = take_from_zip(&zip, options.member.take(), &mut Plan::new(""))?;
                member.get_or_insert(path.clone());
                (options.name, bytes) = (path, inner);
            }
            Ok(Media::Text(text)) if member.as_deref().is_some_and(is_note) && !looks_like_listing(&text) => {
                return Ok(Vec::new());
            }
            Ok(Media::Text(text)) => {
                host.warn(options.member.as_deref().map(not_a_zip));
                return Ok(vec![Body::text(bytes.clone(), &text, dialect, options.program.as_deref())?]);
            }
            _ => break,
        }
    }
    let contents = contents::read(bytes, options, &*host.reporter)?;
    host.warn(contents.plan.warnings.iter().map(|warning| format!("{}: {warning}", contents.name)));
    let program = match &contents.medium {
        Medium::Cartridge(cartridge) => {
            cartridge.basic_lines().map(|lines| Program::bare(Dialect::Ts2068, &lines, &[]))
        }
        Medium::Snapshot(_) => in_memory(Some(contents.source.to_vec()), options.clone(), host)?,
        medium => return among_files(medium, options.program.as_deref(), dialect),
    };
    Ok(program.map(Body::alone).into_iter().collect())
}

/// A tape's programs go together, and each of a disk's goes by itself.
fn among_files(medium: &Medium, wanted: Option<&str>, dialect: Option<Dialect>) -> Result<Vec<Body>> {
    let files = medium.files();
    let chosen = wanted.map(|_| choose_file(&files, wanted, &mut Plan::new(""))).transpose()?.flatten();
    let all: Vec<_> = files.iter().filter(|file| file.kind.is_program()).collect();
    let programs = (1..)
        .zip(&all)
        .filter(|(_, file)| !file.data.is_empty() && chosen.is_none_or(|chosen| chosen.block == file.block))
        .map(|(number, file)| {
            let alone = Stored::alone(contents::program_in(file, dialect));
            Stored { number, is_one_of_many: all.len() > 1, block: file.block, ..alone }
        });
    let programs: Vec<_> = programs.collect();
    Ok(match medium {
        Medium::Tape(tape) if !programs.is_empty() => vec![Body::Stored { tape: Some(tape.clone()), programs }],
        _ => programs.into_iter().map(|program| Body::Stored { tape: None, programs: vec![program] }).collect(),
    })
}

//! A tape from a BASIC listing.

use std::path::{Path, PathBuf};

use tsplay_basic::{Dialect, Listing, Program, compile_all};
use tsplay_engine::contents::{choose_part, tape_of_listing, with_other_parts};
use tsplay_formats::{self as formats, TapeFormat};
use tsplay_host::files::read_input;
use tsplay_host::proofs::{Proofread, Remark};
use tsplay_host::{Host, atomic};
use tsplay_machine::Model;
use tsplay_media::error::{Error, Result};

use crate::list::tell_of_others;

const MOST_TOLD: usize = 50;
const MOST_IN_A_LINE: usize = 6;

/// A tape to write.
#[derive(Clone, Debug)]
pub struct TapeFile {
    pub path: PathBuf,
    pub format: TapeFormat,
}

impl TapeFile {
    /// None unless the path's extension names a format.
    pub fn at(path: &Path) -> Option<Self> {
        Some(Self { path: path.into(), format: TapeFormat::from_extension(path.extension()?.to_str()?)? })
    }
}

/// What tape to make of a listing.
#[derive(Clone, Debug)]
pub struct Options {
    pub output: TapeFile,
    /// The name on tape; otherwise the listing's own, or the output file's.
    pub name: Option<String>,
    /// The line at which the program starts itself; otherwise the listing's own, or none.
    pub line: Option<u16>,
    /// One of several programs, by name or number; otherwise as many as the format holds.
    pub program: Option<String>,
    pub machine: Option<Model>,
}

/// Writes the tape. `-` is standard input.
pub fn make(listing: &Path, options: &Options, host: &Host) -> Result<()> {
    let file = if listing == Path::new("-") { "The input".into() } else { listing.to_string_lossy() };
    let bytes = read_input(listing)?;
    let problem =
        if bytes.is_empty() { "is empty" } else { "is not text, or has many control codes, so it is no listing" };
    let text = formats::text::decode(&bytes).ok_or_else(|| Error::bad_input(format!("{file} {problem}.")))?;
    make_from_text(&text, &file, options, host)
}

/// `file` names the text in messages.
pub(crate) fn make_from_text(text: &str, file: &str, options: &Options, host: &Host) -> Result<()> {
    let TapeFile { path, format } = &options.output;
    let (listing, chosen, program) = compile_for(text, file, options)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = options.name.as_deref().or(program.name.as_deref()).unwrap_or(&stem);
    let tape = tape_of_listing(&program, name, options.line.or(program.autostart))?;
    let is_alone = options.program.is_some() || *format == TapeFormat::P;
    let (tape, warnings) = if is_alone { (tape, Vec::new()) } else { with_other_parts(&tape, &listing)? };
    atomic::write(path, &formats::write(&tape, *format)?)?;
    if is_alone && options.program.is_none() && listing.parts.len() > 1 {
        tell_of_others(chosen + 1, listing.parts.len(), host);
    }
    // The proofreader has the compiler's own warnings among its findings.
    let compiled = listing.parts.iter().flat_map(|part| &part.program).flat_map(|program| &program.warnings);
    let compiled: Vec<_> = compiled.map(ToString::to_string).collect();
    host.warn(warnings.iter().filter(|warning| !compiled.contains(warning)));
    let is_mixed = listing.parts.iter().any(|part| part.dialect != program.dialect);
    let proof =
        Proofread::of_text(text, if is_mixed { options.machine.map(Model::dialect) } else { Some(program.dialect) });
    tell_of(&if is_alone { proof.only_part(chosen, &listing) } else { proof }.remarks(), host);
    if options.name.is_some() && *format == TapeFormat::P {
        host.warn(["--name was ignored, since this format holds no name. A .p81 or a .tzx does."]);
    }
    Ok(())
}

fn tell_of(findings: &[Remark], host: &Host) {
    host.warn(findings.iter().take(MOST_TOLD));
    if findings.len() > MOST_TOLD {
        host.reporter.tell(&format!("`tsplay lint` shows {} more.", findings.len() - MOST_TOLD));
    }
    if findings.iter().any(|finding| finding.fix.is_some()) {
        host.reporter.tell("`tsplay lint` shows the mends, and with --fix it makes them in a new file.");
    }
}

/// The listing, and the index and program of the part that goes first on the tape.
fn compile_for(text: &str, file: &str, options: &Options) -> Result<(Listing, usize, Program)> {
    // Where the format is one family's alone, that settles a listing that either could run.
    let family = match options.output.format {
        TapeFormat::Tap => Some(Dialect::Ts2068),
        TapeFormat::P | TapeFormat::P81 => Some(Dialect::Ts1000),
        _ => None,
    };
    let misfits = |dialect: Dialect| family.is_some_and(|family| family.is_zx81() != dialect.is_zx81());
    let compile = |dialect| {
        let listing = compile_all(text, dialect);
        choose_part(&listing, options.program.as_deref()).map(|chosen| (listing, chosen))
    };
    let (mut listing, mut chosen) = compile(options.machine.map(Model::dialect))?;
    let likeliest = listing.parts[chosen].dialect;
    if options.machine.is_none() && misfits(likeliest) {
        (listing, chosen) = compile(family)?;
    }
    let outcome = listing.parts[chosen].program.clone();
    let meant = Some(outcome.as_ref().map_or(likeliest, |program| program.dialect));
    let advice = match meant.filter(|&meant| misfits(meant)) {
        Some(meant) if meant.is_zx81() => " This is a TS1000 program: write it as .p or .tzx.",
        Some(_) => " This is a TS2068 program: write it as .tap or .tzx.",
        None => "",
    };
    match outcome {
        Ok(program) if advice.is_empty() => Ok((listing, chosen, program)),
        Ok(_) => Err(Error::bad_input(format!("{file}:{advice}"))),
        Err(diagnostics) if !advice.is_empty() => Err(Error::bad_input(format!("{file}: {}{advice}", diagnostics[0]))),
        Err(diagnostics) => {
            let proof = Proofread::of_text(text, Some(listing.parts[chosen].dialect));
            let findings = proof.only_part(chosen, &listing).remarks();
            // Bad input gets one line, so the errors share it.
            let errors: Vec<_> = findings.iter().filter(|it| it.is_error()).map(Remark::to_string).collect();
            let cause = match errors.len() {
                0 => diagnostics[0].to_string(),
                1..=MOST_IN_A_LINE => errors.join(" "),
                count => format!("{} `tsplay lint` shows all {count} errors.", errors[..MOST_IN_A_LINE].join(" ")),
            };
            Err(Error::bad_input(format!("{file}: {cause}")))
        }
    }
}

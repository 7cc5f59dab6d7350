//! INPUT: a file, a URL or a link of the site, with the options that say how to open it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tsplay::error::{Error, Result};
use tsplay::formats::{self, limits};
use tsplay::history::packed;
use tsplay::{Model, Options};

use crate::atomic::file_error;
use crate::remote::{self, Downloader, Link};

/// Reads the value of `--machine`.
pub fn machine_parser() -> impl TypedValueParser<Value = Model> {
    PossibleValuesParser::new(Model::ALL.map(Model::name)).try_map(|name| name.parse::<Model>())
}

#[derive(Args)]
pub struct Input {
    /// A file, a URL or a link of the site; - is standard input
    pub input: String,
    /// The machine to use, otherwise worked out from the input
    #[arg(long, value_parser = machine_parser())]
    pub machine: Option<Model>,
    /// Frames a second
    #[arg(long, value_parser = PossibleValuesParser::new(["60", "50"]).try_map(|hz| hz.parse::<u8>()))]
    pub hz: Option<u8>,
    /// A TS1000's RAM in kilobytes
    #[arg(long, value_name = "K", value_parser = PossibleValuesParser::new(["1", "2", "16", "32", "48", "56"]).try_map(|size| size.parse::<u8>()))]
    pub memory: Option<u8>,
    /// One file of a zip
    #[arg(long, value_name = "PATH")]
    pub member: Option<String>,
    /// One program of a tape, by name or counted from 1
    #[arg(long, value_name = "NAME|N")]
    pub program: Option<String>,
    /// A cartridge to go beside the tape
    #[arg(long, value_name = "FILE")]
    pub cart: Option<String>,
}

impl Input {
    /// The file's bytes, which a link to a bare machine lacks, and how to open them. Options override a link's parts.
    pub fn read(&self) -> Result<(Option<Vec<u8>>, Options)> {
        let (bytes, from_link) = read(&self.input, self.member.as_deref())?;
        let cartridge = self.cart.as_deref().map(|cart| read(cart, None)).transpose()?.and_then(|(bytes, _)| bytes);
        let options = Options {
            machine: self.machine.or(from_link.machine),
            hz: self.hz.or(from_link.hz),
            memory: self.memory.or(from_link.memory),
            program: self.program.clone().or(from_link.program),
            cartridge: cartridge.or(from_link.cartridge),
            ..from_link
        };
        Ok((bytes, options))
    }
}

fn read(input: &str, member: Option<&str>) -> Result<(Option<Vec<u8>>, Options)> {
    if Link::is_one(input) {
        return read_link(&Link::parse(input)?, member);
    }
    let name = if input == "-" { "" } else { input };
    Ok((Some(read_file(Path::new(input))?), Options { member: member.map(Into::into), ..Options::named(name) }))
}

fn read_link(link: &Link, member: Option<&str>) -> Result<(Option<Vec<u8>>, Options)> {
    let number = |part: &str| {
        let parse = |text: &str| {
            text.parse().map_err(|_| Error::bad_input(format!("The link's {part} is not a usable number: {text}.")))
        };
        link.part(part).map(parse).transpose()
    };
    let mut options = Options {
        machine: link.part("machine").map(str::parse).transpose()?,
        hz: number("hz")?,
        memory: number("memory")?,
        program: link.part("program").map(Into::into),
        moment: link.part("state").map(Into::into),
        ..Options::default()
    };
    if let Some(cart) = link.part("cart") {
        options.cartridge = read_link(&Link::of_file(cart, link.url.as_ref())?, None)?.0;
    }
    if let Some(listing) = link.part("basic") {
        return Ok((Some(packed::unpack_text(listing)?.into_bytes()), options));
    }
    let Some(url) = &link.url else { return Ok((None, options)) };
    let member = member.or(link.member.as_deref());
    let fetched = remote::fetch(&Downloader::default(), url, member)?;
    (options.name, options.member) = (fetched.name, member.filter(|_| fetched.member.is_none()).map(Into::into));
    Ok((Some(fetched.bytes), options))
}

/// Reads a file, or standard input for `-`. One that is past the limit for its kind is refused at once.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause| file_error("read", path, cause);
    let (mut reader, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(std::io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::new();
    reader.by_ref().take(12).read_to_end(&mut bytes).map_err(failed)?;
    // A saved state may hold a tape of the largest size, and another in the deck.
    let limit = if tsplay::history::SavedState::is_file(&bytes) {
        limits::RECORDING_BYTES
    } else {
        formats::size_limit(&bytes)
    };
    if size <= limit as u64 {
        bytes.reserve_exact(size as usize);
        reader.take(limit as u64).read_to_end(&mut bytes).map_err(failed)?;
    }
    if size.max(bytes.len() as u64) > limit as u64 {
        return Err(Error::too_large(format!("{} is larger than the limit of {} MB.", path.display(), limit >> 20)));
    }
    Ok(bytes)
}

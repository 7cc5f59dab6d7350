//! INPUT: a file, a URL or a link of the site, with the options that say how to open it.

use std::path::Path;
use std::sync::Arc;

use tsplay_engine::contents::{Contents, Options};
use tsplay_engine::link::{Found, Goal, Link, Lookup, Stepper, Wanted};
use tsplay_formats::fragment;
use tsplay_machine::{LowRam, Model, ReplacementRom};
use tsplay_media::error::{ErrorKind, Result};

use crate::files::read_input;
use crate::host::Host;
use crate::judge::Judge;
use crate::remote::{self, Downloader};
use crate::replacement_rom;
use crate::zip_files::ZipFiles;

/// What to open. The options override the parts of a link.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// A path, a URL or a link of the site; `-` is standard input.
    pub location: String,
    pub machine: Option<Model>,
    pub hz: Option<u8>,
    /// A TS1000's RAM in kilobytes.
    pub memory: Option<u8>,
    /// What a TS1000 has from 8K to 16K.
    pub low_ram: Option<LowRam>,
    /// A replacement ROM: its name in the folder of ROMs, or its location.
    pub rom: Option<String>,
    /// One file of a zip.
    pub member: Option<String>,
    /// A name, or a number counted from 1.
    pub program: Option<String>,
    /// The location of a cartridge to go beside the tape.
    pub cart: Option<String>,
}

impl Input {
    /// What the input says, unless it is a path. Nothing is fetched.
    pub fn link(&self) -> Result<Option<Link>> {
        Link::is_address(&self.location).then(|| remote::parse(&self.location)).transpose()
    }

    /// For a command that has only read the file: warns of each option that would matter only to a running machine.
    pub fn warn_of_unused(&self, contents: &Contents, uses_machine: bool, host: &Host) {
        let options = [
            ("--hz", self.hz.is_some()),
            ("--memory", self.memory.is_some()),
            ("--low-ram", self.low_ram.is_some()),
            ("--rom", self.rom.is_some()),
            ("--cart", self.cart.is_some()),
            ("--program", self.program.is_some() && contents.medium.tape().is_none()),
            ("--machine", self.machine.is_some() && !uses_machine),
        ];
        let unused = options.iter().filter(|(_, is_unused)| *is_unused);
        host.warn(unused.map(|(name, _)| format!("{name} was ignored, since it makes no difference to the result.")));
    }

    /// The file's bytes, which a link to a bare machine lacks, and how to open them.
    pub fn read(&self, host: &Host) -> Result<(Option<Vec<u8>>, Options)> {
        self.read_noting(host, |_, _| {})
    }

    /// The same, with a judge whose options have any cartridge of the zip that the program needs.
    pub fn read_to_run<'a>(&self, host: &'a Host, may_switch: bool) -> Result<(Option<Vec<u8>>, Judge<'a>)> {
        let link = self.link()?.unwrap_or_default();
        let is_settled = self.cart.is_some() || link.cart.is_some() || link.resumes() || link.auto == Some(false);
        let (mut zip, mut is_named) = (None, false);
        let (mut bytes, mut options) = self.read_noting(host, |stepper, found| {
            is_named = stepper.names_member();
            zip = (!is_settled).then(|| ZipFiles::around(stepper, found)).flatten();
        })?;
        let may_choose = !is_named && options.program.is_none();
        let change =
            zip.as_ref().zip(bytes.as_mut()).and_then(|(zip, file)| zip.pair(file, &mut options, may_choose, host));
        Ok((bytes, Judge::new(host, options, may_switch).with_zip(zip, change)))
    }

    /// As [`Input::read`], but for each member of a zip that may hold a program, unless a member or a program is
    /// named. `visit` is given the member's path too.
    pub fn read_each(
        &self,
        host: &Host,
        mut visit: impl FnMut(Option<&str>, Result<Option<Vec<u8>>>, Options),
    ) -> Result<()> {
        let (mut zip, mut member) = (None, None);
        let (bytes, options) = self.read_noting(host, |stepper, found| {
            member = found.member.clone().filter(|_| found.unpacked);
            zip = (!stepper.names_member()).then(|| ZipFiles::around(stepper, found)).flatten();
        })?;
        let zip = zip.filter(|_| options.program.is_none() && options.moment.is_none());
        let mut members = zip.iter().flat_map(ZipFiles::programs).peekable();
        if members.peek().is_none() {
            visit(member.as_deref(), Ok(bytes), options);
            return Ok(());
        }
        for (path, bytes) in members {
            visit(Some(path), bytes.map(Some), Options { name: path.into(), member: None, ..options.clone() });
        }
        Ok(())
    }

    /// `note` is told how the file was found.
    fn read_noting(&self, host: &Host, note: impl FnOnce(Stepper, &Found)) -> Result<(Option<Vec<u8>>, Options)> {
        let link = self.link()?;
        let (is_local, link) = (link.is_none(), link.unwrap_or_default());
        host.warn(&link.warnings);
        let mut options = Options {
            member: self.member.clone(),
            program: self.program.clone().or(link.program.clone()),
            machine: self.machine.or(link.machine),
            hz: self.hz.or(link.hz),
            memory: self.memory.or(link.memory),
            low_ram: self.low_ram.or(link.lowram),
            moment: link
                .replay
                .as_ref()
                .map(|replay| format!("{}{replay}", tsplay_tools::replay::LINK_PREFIX))
                .or(link.state.clone()),
            manual: link.auto == Some(false),
            real_tape: link.turbo == Some(false),
            ..Options::default()
        };
        let mut wanted = remote::wanted(if link.resumes() { Goal::Resume } else { Goal::Play })?;
        (wanted.member, wanted.program) = (options.member.clone(), options.program.clone());
        let stepper = match link.address() {
            Some(address) => Some(Stepper::new(Lookup::ALL, address, wanted)),
            None => is_local.then(|| local(&self.location, wanted)).transpose()?,
        };
        let mut bytes = match (stepper, &link.basic) {
            (Some(mut stepper), _) => {
                let found = remote::opened(Downloader::default().last_step(&mut stepper)?)?;
                note(stepper, &found);
                let Found { bytes, name, member, unpacked, program, .. } = found;
                (options.name, options.member, options.program) = (name, member.filter(|_| !unpacked), program);
                Some(Arc::unwrap_or_clone(bytes))
            }
            (None, Some(listing)) => Some(fragment::unpack_text(listing)?.into_bytes()),
            (None, None) => None,
        };
        let cart = self.cart.as_ref().or(link.cart.as_ref());
        options.cartridge = cart.map(|cart| whole_file(cart, host)).transpose()?.map(|(_, bytes)| bytes);
        options.rom = match bytes.take_if(|bytes| tsplay_tools::is_replacement_rom(&options.name, bytes)) {
            // A ROM by itself is switched on.
            Some(rom) => Some(replacement_rom::read(&self.location, (std::mem::take(&mut options.name), rom), host)?),
            None => self.named_rom(&link, host)?,
        };
        options.rom = replacement_rom::for_state(bytes.as_deref(), &options, host).or(options.rom);
        Ok((bytes, options))
    }

    /// As on the site, a link whose ROM the host lacks still plays.
    fn named_rom(&self, link: &Link, host: &Host) -> Result<Option<Arc<ReplacementRom>>> {
        let Some(location) = self.rom.as_ref().or(link.rom.as_ref()) else { return Ok(None) };
        match replacement_rom::find(location, host) {
            Err(error) if error.kind == ErrorKind::MissingRom && self.rom.is_none() => {
                host.warn([format!("TSPlay has no \"{location}\" ROM, so the standard one is used.")]);
                Ok(None)
            }
            found => found,
        }
    }
}

/// A path may end in `#member`, unless a file has that very name.
fn local(input: &str, mut wanted: Wanted) -> Result<Stepper> {
    let splits = input.match_indices('#').map(|(place, _)| (&input[..place], &input[place + 1..]));
    let split = splits.filter(|_| !Path::new(input).exists()).find(|(path, _)| Path::new(path).is_file());
    wanted.member = wanted.member.or(split.map(|(_, member)| member.into()));
    let path = split.map_or(input, |(path, _)| path);
    Ok(Stepper::for_file(Lookup::ALL, read_input(Path::new(path))?, if path == "-" { "" } else { path }, wanted))
}

/// The name and the bytes of a file that goes beside the program, or of the member of a zip that is named.
pub(crate) fn whole_file(input: &str, host: &Host) -> Result<(String, Vec<u8>)> {
    let wanted = remote::wanted(Goal::Cartridge)?;
    let stepper = match Link::is_address(input) {
        true => Stepper::new(Lookup::ALL, remote::file_of(&remote::parse(input)?)?, wanted),
        false => local(input, wanted)?,
    };
    let found = Downloader::default().find(stepper)?;
    host.warn(found.unused_member());
    Ok((found.name, Arc::unwrap_or_clone(found.bytes)))
}

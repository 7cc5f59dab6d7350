//! The other files of the zip that a program came in, and the cartridge among them that it needs.

use std::cell::OnceCell;
use std::sync::Arc;

use tsplay_engine::contents::{Medium, MemberInfo, MemberKind, Options, list_members};
use tsplay_engine::jobs::{Job, JobStep};
use tsplay_engine::link::{Found, Goal, Step, Stepper, Wanted};
use tsplay_formats::members::{Rank, expected_rank, stem_and_extension};
use tsplay_formats::{FileReader, Media};
use tsplay_machine::Rom;
use tsplay_media::error::Result;
use tsplay_tools::READERS_WITH_CODECS;
use tsplay_tools::zip_trials::{CartridgeFit, CartridgeTrial};

use crate::contents;
use crate::host::Host;
use crate::remote::{self, Downloader};

/// The most members of one kind that are tried.
const MOST_TRIED: usize = 8;

/// A zip, here or on a server.
pub struct ZipFiles {
    stepper: Stepper,
    /// A server is asked for them only when they are wanted.
    members: OnceCell<Vec<MemberInfo>>,
    /// The zip's name and a slash, if the program was fetched apart from it.
    folder: Option<String>,
}

impl ZipFiles {
    /// `stepper` has found the program. None unless that was in a zip.
    pub(crate) fn around(stepper: Stepper, found: &Found) -> Option<Self> {
        if found.unpacked {
            let folder = found.name.strip_suffix(found.member.as_ref()?).map(Into::into);
            return Some(Self { stepper, members: OnceCell::new(), folder });
        }
        let Ok(Media::Zip(zip)) = FileReader::ALL.read(&found.bytes[..], &found.name) else { return None };
        Some(Self { stepper, members: list_members(zip.members()).0.into(), folder: None })
    }

    fn members(&self) -> &[MemberInfo] {
        self.members.get_or_init(|| match Downloader::default().last_step(&mut self.stepper.for_goal(Goal::Describe)) {
            Ok(Step::Listed(listing)) => listing.playable,
            _ => Vec::new(),
        })
    }

    /// The path and the bytes of each member of a kind, fetched as they are wanted. Any that cannot be had is left out.
    pub(crate) fn each(&self, kind: MemberKind) -> impl Iterator<Item = (&str, Vec<u8>)> {
        let members = self.members().iter().filter(move |member| member.kind == kind).take(MOST_TRIED);
        members.filter_map(move |member| Some((&member.path[..], self.fetch(&member.path).ok()?)))
    }

    /// The same for each member that is named as a tape, a cartridge, a snapshot, a disk, a listing or a zip.
    pub(crate) fn programs(&self) -> impl Iterator<Item = (&str, Result<Vec<u8>>)> {
        let is_program = |path: &&str| match expected_rank(path) {
            Rank::Unknown => stem_and_extension(path).1.eq_ignore_ascii_case("zip"),
            rank => rank <= Rank::Disk || rank == Rank::Listing,
        };
        self.members().iter().map(|member| &member.path[..]).filter(is_program).map(|path| (path, self.fetch(path)))
    }

    fn fetch(&self, path: &str) -> Result<Vec<u8>> {
        let wanted = Wanted { member: Some(path.into()), ..remote::wanted(Goal::Unpack)? };
        Ok(Arc::unwrap_or_clone(Downloader::default().find(self.stepper.again(wanted))?.bytes))
    }

    /// Puts in the cartridge that the program needs. Or, if `may_choose` and the program is a cartridge that a tape
    /// needs, starts that tape beside it. Gives a sentence that says so.
    pub(crate) fn pair(
        &self,
        file: &mut Vec<u8>,
        options: &mut Options,
        may_choose: bool,
        host: &Host,
    ) -> Option<String> {
        // A link to one member is not worth another request, unless its program is in trouble.
        let is_unlisted = self.folder.is_some() && self.stepper.names_member();
        if is_unlisted && try_pair(file.clone(), options.clone(), host).ok() == RUNS_ALONE {
            return None;
        }
        let members = self.members();
        members.iter().find(|member| member.kind == MemberKind::Cartridge && members.len() > 1)?;
        let program = contents::read(file.clone(), options, &*host.reporter).ok()?;
        let fit = |tape: &[u8], name: &str, cartridge: &[u8]| {
            let (name, cartridge) = (name.into(), Some(cartridge.to_vec()));
            try_pair(tape.to_vec(), Options { name, cartridge, member: None, ..options.clone() }, host).ok()
        };
        if matches!(program.medium, Medium::Cartridge(_)) {
            let is_served = |(path, tape): &(&str, Vec<u8>)| fit(tape, path, &program.source) == NEEDED;
            let (path, tape) = may_choose.then(|| self.each(MemberKind::Tape).find(is_served))??;
            match &self.folder {
                Some(folder) => (*file, options.name) = (tape, format!("{folder}{path}")),
                None => options.member = Some(path.into()),
            }
            options.cartridge = Some(program.source.to_vec());
            return Some(format!("{path} needs the zip's cartridge, so it was started beside that."));
        }
        let tried = self.each(MemberKind::Cartridge).map(|it| (fit(&program.source, &program.name, &it.1), it));
        let (_, (path, cartridge)) = tried.take_while(|(fit, _)| *fit != RUNS_ALONE).find(|(fit, _)| *fit == NEEDED)?;
        options.cartridge = Some(cartridge);
        Some(explain_cartridge(path))
    }
}

const NEEDED: Option<u8> = Some(CartridgeFit::Needed as u8);
const RUNS_ALONE: Option<u8> = Some(CartridgeFit::RunsAlone as u8);

pub(crate) fn explain_cartridge(path: &str) -> String {
    format!("It does not work without a cartridge, so {path} from the zip is in the slot.")
}

fn try_pair(tape: Vec<u8>, options: Options, host: &Host) -> Result<u8> {
    let (mut trial, mut outputs) = (CartridgeTrial::new(tape, options, READERS_WITH_CODECS)?, Vec::new());
    loop {
        match trial.step(&mut outputs)? {
            JobStep::Working { .. } => {}
            JobStep::Needs { key, .. } => trial
                .supply(Rom::ALL.into_iter().find(|rom| rom.file_name() == key).and_then(|rom| host.roms.fetch(rom))),
            JobStep::Done { .. } => return Ok(outputs[0][0]),
        }
    }
}

//! Finds a program by its name among the members of a zip: by their own names first, then by the names on the tapes.

use serde::Serialize;

use super::address::base_name;
use super::name_match::{Fit, fit, stem, titles};
use crate::contents::{Medium, Plan, ProgramInfo, choose_file, medium_of_several};
use tsplay_formats::file_name::squeezed;
use tsplay_formats::members::{self, Member, Rank, Work, expected_rank, stem_and_extension};
use tsplay_formats::{FileReader, Media};
use tsplay_media::error::{Error, ErrorKind, Result};

/// The most members that are looked at, and so the most that a list offers.
pub(super) const MOST_MEMBERS: usize = 500;

/// A name that fits several programs or none, and what could be played in its place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choices {
    /// Why there is a choice to make.
    pub message: String,
    /// At least two.
    pub choices: Vec<Choice>,
}

/// One thing that could be played. Its `member` and `program` replace those of the link.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choice {
    /// The program's name, or else its file's.
    pub title: String,
    /// Its path, if it is in a zip.
    pub member: Option<String>,
    /// Its number, if its tape has several.
    pub program: Option<usize>,
}

impl From<Choices> for Error {
    /// For where nobody can be asked: one line that names the first of the choices.
    fn from(Choices { message, choices }: Choices) -> Self {
        const MOST_NAMED: usize = 12;
        let describe = |Choice { title, member, program }: &Choice| match (member, program) {
            (Some(member), Some(number)) => format!("{number} \"{title}\" in {member}"),
            (Some(member), None) => member.clone(),
            (None, number) => format!("{} \"{title}\"", number.unwrap_or(1)),
        };
        let named: Vec<_> = choices.iter().take(MOST_NAMED).map(describe).collect();
        let more = if choices.len() > MOST_NAMED { " and more" } else { "" };
        Self::bad_input(format!("{message} It has {}{more}.", named.join(", ")))
    }
}

/// What a tape has to do with a wanted program.
struct TapeNames {
    programs: Vec<ProgramInfo>,
    /// The number of the program, which is `None` if the name is that of code or data; and the name that found it.
    found: Option<(Option<usize>, String)>,
}

impl TapeNames {
    /// `None` for anything but a tape, a disk or a listing of several programs.
    fn read(bytes: &[u8], name: &str, wanted: &str, work: &mut Work) -> Result<Option<Self>> {
        let media = match work.read(bytes, name) {
            Ok(media) => media,
            Err(error) if error.kind == ErrorKind::NoReader => return Err(error),
            _ => return Ok(None),
        };
        let programs = if let Media::Text(text) = &media { medium_of_several(text) } else { None };
        let Some(files) = programs.as_ref().map(Medium::files).or_else(|| media.files()) else { return Ok(None) };
        let mut plan = Plan::new("");
        let is_found = choose_file(&files, Some(wanted), &mut plan).is_ok();
        Ok(Some(Self { found: is_found.then(|| (plan.program, wanted.into())), programs: plan.programs }))
    }

    fn has_it(&self) -> bool {
        self.found.is_some()
    }

    /// Less is better: the whole name, then a name that was cut short, then the name of code or data.
    fn closeness(&self) -> Option<u8> {
        let (number, wanted) = self.found.as_ref()?;
        Some(number.map_or(2, |number| u8::from(squeezed(&self.programs[number - 1].name) != squeezed(wanted))))
    }

    fn choice(&self, member: Option<&str>, program: &ProgramInfo) -> Choice {
        let title = match member {
            Some(member) if self.programs.len() == 1 || program.name.is_empty() => stem(member),
            _ => &program.name,
        };
        let program = (self.programs.len() > 1).then_some(program.number);
        Choice { title: title.into(), member: member.map(Into::into), program }
    }
}

/// Looks again without the wanted name's own track number and tags, if the name as it stands is not on the tape.
fn search_tape(bytes: &[u8], name: &str, wanted: &str, work: &mut Work) -> Result<Option<TapeNames>> {
    let bare = titles(wanted).pop().map(str::trim).filter(|bare| *bare != wanted && !is_number(bare));
    match (TapeNames::read(bytes, name, wanted, work)?, bare) {
        (Some(tape), Some(bare)) if !tape.has_it() && !bare.is_empty() => TapeNames::read(bytes, name, bare, work),
        (tape, _) => Ok(tape),
    }
}

pub(super) fn is_number(wanted: &str) -> bool {
    wanted.parse::<usize>().is_ok()
}

/// The result of a search.
pub(super) enum Outcome<T> {
    /// Open this, with this as its `program`. A name that nothing fits is passed on, for the launcher to refuse.
    Open(T, Option<String>),
    Choose(Choices),
}

/// Searches a file that is not a zip.
pub(super) fn in_file(reader: FileReader, bytes: &[u8], name: &str, wanted: &str) -> Result<Outcome<()>> {
    Ok(match search_tape(bytes, name, wanted, &mut Work::new(reader))? {
        Some(TapeNames { found: Some((_, name)), .. }) => Outcome::Open((), Some(name)),
        _ if !is_number(wanted) && fit(name, wanted).is_some() => Outcome::Open((), None),
        Some(tape) if tape.programs.len() > 1 => Outcome::Choose(Choices {
            message: format!("There is no program \"{wanted}\" on this tape."),
            choices: tape.programs.iter().map(|program| tape.choice(None, program)).collect(),
        }),
        _ => Outcome::Open((), Some(wanted.into())),
    })
}

/// A zip, wherever it is.
pub(super) struct Search<'a> {
    pub zip_name: &'a str,
    pub members: &'a [Member],
    pub fetch: &'a mut dyn FnMut(usize) -> Result<Vec<u8>>,
    /// How many members may be opened only to read the names on them.
    pub most_opened: usize,
    pub wanted: &'a str,
    pub reader: FileReader,
    pub work: Work,
}

/// Members that are one thing in several formats, best first, and the names on it if it was opened.
struct Group {
    forms: Vec<usize>,
    tape: Option<TapeNames>,
}

impl Search<'_> {
    /// Gives the index of a member. One that the link names, `given`, is looked at first.
    pub fn run(mut self, given: Option<usize>) -> Result<Outcome<usize>> {
        let wanted = self.wanted;
        let playable = members::candidates(self.members, None, self.zip_name);
        let playable = playable.or_else(|error| given.map(|index| vec![index]).ok_or(error))?;
        let first = if given.is_none() && is_number(wanted) { Some(self.best(&playable)?) } else { given };
        let first_tape = first.map(|index| self.open(index)).transpose()?.flatten();
        if let (Some(index), Some((_, name))) = (first, first_tape.as_ref().and_then(|tape| tape.found.clone())) {
            return Ok(Outcome::Open(index, Some(name)));
        }
        if let Some(index) = given.filter(|&index| fit(&self.members[index].name, wanted).is_some()) {
            return Ok(Outcome::Open(index, None));
        }
        if let Some(outcome) = self.by_member_name(&playable)? {
            return Ok(outcome);
        }
        // The names in a recording are not known until it has been decoded.
        if let Some(index) = given.filter(|_| first_tape.is_none()) {
            return Ok(Outcome::Open(index, Some(wanted.into())));
        }
        self.by_names_on_tapes(&playable)
    }

    fn best(&mut self, forms: &[usize]) -> Result<usize> {
        Ok(members::best(self.members, forms, self.zip_name, self.reader, self.fetch)?.0)
    }

    fn open(&mut self, index: usize) -> Result<Option<TapeNames>> {
        let Member { name, size } = &self.members[index];
        if expected_rank(name) > Rank::Unknown || !self.work.allows(*size) {
            return Ok(None);
        }
        search_tape(&(self.fetch)(index)?, name, self.wanted, &mut self.work)
    }

    /// Opens the best form in a group, at the wanted program if it has that name on it.
    fn start(&mut self, forms: &[usize]) -> Result<Outcome<usize>> {
        let index = self.best(forms)?;
        self.work = Work::new(self.reader);
        Ok(Outcome::Open(index, self.open(index)?.and_then(|tape| tape.found).map(|(_, name)| name)))
    }

    fn by_member_name(&mut self, playable: &[usize]) -> Result<Option<Outcome<usize>>> {
        let members = self.members;
        let rank = |index: usize| expected_rank(&members[index].name);
        let is_program = |index: usize| !matches!(rank(index), Rank::Screen | Rank::Unknown) || is_zip(&members[index]);
        let fits = playable.iter().filter(|&&index| is_program(index));
        let fits: Vec<_> = fits.filter_map(|&index| Some((fit(&members[index].name, self.wanted)?, index))).collect();
        // A recording named `Chess` does not beat a tape named `05-Chess`.
        let Some(closest) = fits.iter().map(|&(fit, index)| (fit.max(Fit::Title), rank(index), fit)).min() else {
            return Ok(None);
        };
        let named: Vec<_> = fits.iter().filter(|(fit, _)| *fit == closest.2).map(|&(_, index)| index).collect();
        let mut groups = groups(members, &named);
        groups.retain(|group| rank(group.forms[0]) == closest.1);
        if let [only] = &groups[..] {
            return self.start(&only.forms).map(Some);
        }
        let choices = groups.iter().map(|group| self.whole_member(group)).collect();
        Ok(Some(self.ambiguous(choices)))
    }

    fn by_names_on_tapes(&mut self, playable: &[usize]) -> Result<Outcome<usize>> {
        let (members, wanted) = (self.members, self.wanted);
        let mut groups = groups(members, playable);
        // Pictures and recordings beside tapes are not further programs.
        let worst = expected_rank(&members[playable[0]].name).max(Rank::Snapshot);
        groups.retain(|group| expected_rank(&members[group.forms[0]].name) <= worst);
        let mut left = self.most_opened;
        for group in &mut groups {
            for &index in group.forms.iter().filter(|&&index| is_tape(&members[index])) {
                if group.tape.is_none() && left > 0 {
                    left -= 1;
                    group.tape = match self.open(index) {
                        Err(error) if error.kind == ErrorKind::NoReader => return Err(error),
                        tape => tape.unwrap_or_default(),
                    };
                }
            }
        }

        let closeness = |group: &Group| group.tape.as_ref()?.closeness();
        let closest = groups.iter().filter_map(closeness).min().filter(|_| !is_number(wanted));
        let found: Vec<_> = groups.iter().filter(|group| closest.is_some() && closeness(group) == closest).collect();
        match &found[..] {
            [] => {}
            [only] => return self.start(&only.forms),
            several => return Ok(self.ambiguous(several.iter().map(|group| self.found_on(group)).collect())),
        }

        let choices: Vec<_> = groups.iter().flat_map(|group| self.all_on(group)).collect();
        let is_complete = groups.iter().all(|group| group.tape.is_some() || !is_tape(&members[group.forms[0]]));
        // A number counts on through the members.
        if let Some(choice) = wanted.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?))
            && let Some(index) = choice.member.as_ref().and_then(|member| members::find(members, member))
        {
            return Ok(Outcome::Open(index, choice.program.map(|number| number.to_string())));
        }
        if choices.len() < 2 {
            return Ok(Outcome::Open(self.best(playable)?, Some(wanted.into())));
        }
        let message = match is_complete {
            true => format!("There is no program \"{wanted}\" in {}.", self.zip_name),
            false => format!("\"{wanted}\" was not found in {}, though not every tape could be read.", self.zip_name),
        };
        Ok(Outcome::Choose(Choices { message, choices }))
    }

    fn ambiguous(&self, choices: Vec<Choice>) -> Outcome<usize> {
        let message = format!("More than one program in {} is named \"{}\".", self.zip_name, self.wanted);
        Outcome::Choose(Choices { message, choices })
    }

    fn whole_member(&self, group: &Group) -> Choice {
        let path = &self.members[group.forms[0]].name;
        Choice { title: stem(path).into(), member: Some(path.clone()), program: None }
    }

    fn all_on(&self, group: &Group) -> Vec<Choice> {
        let path = &self.members[group.forms[0]].name;
        match group.tape.as_ref().filter(|tape| !tape.programs.is_empty()) {
            Some(tape) => tape.programs.iter().map(|program| tape.choice(Some(path), program)).collect(),
            None => vec![self.whole_member(group)],
        }
    }

    fn found_on(&self, group: &Group) -> Choice {
        let number = group.tape.as_ref().and_then(|tape| tape.found.as_ref()?.0);
        number.map_or_else(|| self.whole_member(group), |number| self.all_on(group).swap_remove(number - 1))
    }
}

/// Whether it is likely to have names on it that can be read at once.
pub(super) fn is_tape(member: &Member) -> bool {
    matches!(expected_rank(&member.name), Rank::Undamaged | Rank::Disk)
}

fn is_zip(member: &Member) -> bool {
    super::address::is_zip(base_name(&member.name))
}

/// Members of one name and different extensions make one group, in whichever folders they are.
fn groups(members: &[Member], indices: &[usize]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for &index in indices.iter().take(MOST_MEMBERS) {
        let (stem, extension) = stem_and_extension(base_name(&members[index].name));
        let is_twin = |&other: &usize| {
            let (other_stem, other_extension) = stem_and_extension(base_name(&members[other].name));
            other_stem.eq_ignore_ascii_case(stem) && !other_extension.eq_ignore_ascii_case(extension)
        };
        match groups.iter_mut().find(|group| group.forms.iter().all(is_twin)) {
            Some(group) => group.forms.push(index),
            None => groups.push(Group { forms: vec![index], tape: None }),
        }
    }
    groups
}

//! From one file to its rows: what has changed, which members are worth a run, and which programs they hold.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use tsplay_engine::link::{Goal, Listing, Lookup, Step, Stepper};
use tsplay_formats::FileReader;
use tsplay_formats::members::{self, Member, Rank};
use tsplay_formats::{self as formats, Media};
use tsplay_host::files::read_input;
use tsplay_host::remote::{self, Downloader, Reply};
use tsplay_media::error::Result;

use super::row::Row;
use super::source::{Place, Source};
use super::store::{Record, Store, digest};
use super::subject::Subject;
use super::trial::Trials;
use super::twins::{different_things, is_compared, namesakes};
use super::versions::version_of;

/// Checks files into a store. An error from it means that the store cannot be written; a bad file is only a row.
pub struct Examiner<'a> {
    pub store: &'a Store,
    pub trials: &'a Trials<'a>,
    pub downloader: &'a Downloader,
    /// See [`Record::conditions`].
    pub conditions: String,
    /// Where the files on disk are on the web, as the start of an address.
    pub base_url: Option<&'a str>,
}

/// One version of a file, as far as it has been fetched.
enum Found {
    Unchanged,
    Bytes { version: String, bytes: Vec<u8> },
    Listing { version: String, listing: Listing, stepper: Box<Stepper> },
}

/// The members of a zip, wherever it is.
struct Container<'a> {
    members: &'a [Member],
    fetch: &'a (dyn Fn(usize) -> Result<Vec<u8>> + Sync),
    /// Whether a failure to fetch might pass.
    is_remote: bool,
}

impl Examiner<'_> {
    /// Checks a file, unless the store has its result already. Says whether it had.
    pub fn examine(&self, source: &Source) -> Result<bool> {
        let known = self.store.reusable(&source.name, &self.conditions).and_then(|record| record.version);
        if known.is_some() && known == source.version {
            return Ok(true);
        }
        let mut subject = Subject::new(&source.name);
        let found = match &source.place {
            Place::Disk { path, relative, .. } => {
                subject.link = self.link_to_disk(relative);
                read(path, known.as_deref())
            }
            Place::Web => self.download(&mut subject, known.as_deref(), source.version.as_deref()),
        };
        let record = match found {
            Ok(Found::Unchanged) => return Ok(true),
            Ok(Found::Listing { version, listing, stepper }) => {
                let fetch = |index: usize| self.fetch_member(&stepper, &listing.members[index].name);
                self.zip(&subject, &Container { members: &listing.members, fetch: &fetch, is_remote: true }, version)?
            }
            Ok(Found::Bytes { version, bytes }) => match formats::read(&bytes, &subject.name) {
                Ok(Media::Zip(zip)) => {
                    let fetch = |index| zip.extract_at(index);
                    self.zip(&subject, &Container { members: zip.members(), fetch: &fetch, is_remote: false }, version)?
                }
                Ok(Media::Text(_)) if is_stray_text(source) => self.record(Some(version), Vec::new()),
                other => {
                    drop(other);
                    self.record(Some(version), self.trials.rows(&subject, bytes)?)
                }
            },
            Err(error) => self.record(None, vec![subject.row().unreadable(error)]),
        };
        self.store.save(&source.name, &record)?;
        Ok(false)
    }

    fn record(&self, version: Option<String>, rows: Vec<Row>) -> Record {
        Record { version, conditions: self.conditions.clone(), rows }
    }

    /// With no address given for it, a zip is taken for a copy of the archive's.
    fn link_to_disk(&self, relative: &str) -> Vec<(&'static str, String)> {
        let name = relative.rsplit('/').next().unwrap_or(relative);
        // Only what an address cannot do without, since some chat apps spoil whatever is escaped twice.
        let escaped = || relative.replace('%', "%25").replace('#', "%23").replace('?', "%3F").replace(':', "%3A");
        match self.base_url {
            Some(base) => {
                let address = format!("{}/{}", base.trim_end_matches('/'), escaped());
                remote::address(&address).map_or_else(|_| vec![("url", address.clone())], |found| found.link_parts())
            }
            None if name.to_ascii_lowercase().ends_with(".zip") => vec![("zip", name.into())],
            None => vec![("url", escaped())],
        }
    }

    fn download(&self, subject: &mut Subject, known: Option<&str>, stated: Option<&str>) -> Result<Found> {
        const HASHED: &str = "sha256 ";
        let link = remote::parse(&subject.file)?;
        let address = remote::file_of(&link)?;
        (subject.name, subject.link, subject.member) = (address.file_name(), address.link_parts(), link.member);
        // A link to one program is followed as the site follows it. Any other is gone through member by member.
        let mut wanted = remote::wanted(if link.program.is_some() { Goal::Play } else { Goal::Survey })?;
        wanted.program = link.program;
        let known_to_server =
            known.filter(|version| stated.is_none() && wanted.goal == Goal::Survey && !version.starts_with(HASHED));
        let mut stepper = Stepper::new(Lookup::ALL, address, wanted);
        let mut named_version = None;
        let (version, found) = loop {
            match stepper.step()? {
                Step::Fetch(request) => {
                    match self.downloader.request(&request, known_to_server.filter(|_| !request.is_listing)) {
                        Reply::Unchanged => return Ok(Found::Unchanged),
                        Reply::Failed(failure) => stepper.fail(&request, failure),
                        Reply::Body(bytes, version) => {
                            stepper.supply(&request, bytes);
                            named_version = version;
                        }
                    }
                }
                Step::Listed(listing) => {
                    let version =
                        stated.map_or_else(|| format!("{HASHED}{}", digest(listing.table.as_bytes())), Into::into);
                    break (version.clone(), Found::Listing { version, listing, stepper: Box::new(stepper) });
                }
                last => {
                    let file = remote::opened(last)?;
                    drop(stepper);
                    // A server that names no version has to send the file, whose hash then serves.
                    let version = stated.map(Into::into).or(named_version.filter(|_| !file.unpacked));
                    let version = version.unwrap_or_else(|| format!("{HASHED}{}", digest(&file.bytes)));
                    (subject.name, subject.member, subject.program) = (file.name, file.member, file.program);
                    break (version.clone(), Found::Bytes { version, bytes: Arc::unwrap_or_clone(file.bytes) });
                }
            }
        };
        Ok(if known == Some(&version) { Found::Unchanged } else { found })
    }

    fn fetch_member(&self, listed: &Stepper, path: &str) -> Result<Vec<u8>> {
        let mut wanted = remote::wanted(Goal::Unpack)?;
        wanted.member = Some(path.into());
        Ok(Arc::unwrap_or_clone(self.downloader.find(listed.again(wanted))?.bytes))
    }

    fn zip(&self, subject: &Subject, zip: &Container, version: String) -> Result<Record> {
        let groups = match members::candidates(zip.members, subject.member.as_deref(), &subject.name) {
            Ok(candidates) => namesakes(zip.members, &candidates),
            Err(error) => return Ok(self.record(Some(version), vec![subject.row().unreadable(error)])),
        };
        let check = |group: &Vec<usize>| {
            // One zip can be a whole collection, so its members are kept as they are done.
            let key = format!("{}\0{}", subject.file, zip.members[group[0]].name);
            let kept =
                self.store.reusable(&key, &self.conditions).filter(|kept| kept.version.as_ref() == Some(&version));
            let record = match kept {
                Some(kept) => return Ok(kept),
                None => self.member(subject, zip, group, &version)?,
            };
            if groups.len() > 1 {
                self.store.save(&key, &record)?;
            }
            Ok(record)
        };
        let records = groups.par_iter().map(check).collect::<Result<Vec<Record>>>()?;
        let is_final = records.iter().all(|record| record.version.is_some());
        Ok(self.record(is_final.then_some(version), records.into_iter().flat_map(|record| record.rows).collect()))
    }

    /// Checks the best of some members with one name, and any of the others that holds something else.
    fn member(&self, zip_subject: &Subject, zip: &Container, group: &[usize], version: &str) -> Result<Record> {
        let (mut may_pass, mut fetched) = (false, HashMap::new());
        let mut fetch = |index| {
            let bytes = fetched.remove(&index).unwrap_or_else(|| (zip.fetch)(index));
            may_pass |= bytes.is_err() && zip.is_remote;
            // Only what will be compared is kept, since a recording is large.
            fetched.extend(is_compared(&zip.members[index]).then(|| (index, bytes.clone())));
            bytes
        };
        let subject = |index: usize| zip_subject.inside(&zip.members[index].name);
        let mut rows = Vec::new();
        match members::best(zip.members, group, &zip_subject.name, FileReader::ALL, &mut fetch) {
            Ok(best) => {
                let (different, warnings) = different_things(zip.members, group, best, &mut fetch);
                for (index, bytes) in different {
                    rows.extend(self.trials.rows(&subject(index), bytes)?);
                }
                rows.iter_mut().take(1).for_each(|row| row.warnings.extend_from_slice(&warnings));
            }
            Err(error) => rows.push(subject(group[0]).row().unreadable(error)),
        }
        Ok(self.record((!may_pass).then(|| version.into()), rows))
    }
}

fn read(path: &Path, known: Option<&str>) -> Result<Found> {
    let version = version_of(path)?;
    Ok(if known == Some(&version) { Found::Unchanged } else { Found::Bytes { version, bytes: read_input(path)? } })
}

/// Text that was met in a folder and is not named as a listing, such as an index.
fn is_stray_text(source: &Source) -> bool {
    matches!(source.place, Place::Disk { was_found: true, .. }) && members::expected_rank(&source.name) == Rank::Unknown
}

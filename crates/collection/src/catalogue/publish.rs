//! Writes the catalogue. All that the library reads is reached from `catalogue.json`, which is replaced last, so a run
//! that is cut off leaves the old catalogue whole.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tsplay_engine::link::encode;
use tsplay_host::atomic;
use tsplay_host::files::{self, io_error, read_json};
use tsplay_media::error::Result;

use super::copies::ProgramCopy;
use super::entries::Entry;
use super::index::{Index, terms_of};
use super::json::{card, details, facets, program, shelves};
use super::preview::Text;
use super::unfurl::{self, PAGES};
use crate::LOCAL_SITE;
use crate::survey::store::{PICTURES, Store, digest};

/// The library refuses a catalogue of another version, and works as it does with none.
const VERSION: u32 = 1;
const CARDS_IN_A_FILE: usize = 16;
/// Entries that are in memory with their text at one time.
const BATCH: usize = 256;
const DATA: &str = "data-";

fn bytes_of(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}

/// A folder of data, which gets its name from its contents when it is whole.
struct Draft<'a> {
    folder: &'a Path,
    digests: String,
}

impl Draft<'_> {
    fn write(&mut self, name: String, value: &impl Serialize) -> Result<()> {
        let (path, bytes) = (self.folder.join(name + ".json"), bytes_of(value));
        self.digests += &digest(&bytes);
        fs::write(&path, bytes).map_err(|cause| io_error("write", &path, cause))
    }
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| io_error("make", path, cause))
}

/// `site` ends in a slash.
pub fn publish(entries: &[Entry], store: &Store, out: &Path, site: Option<&str>) -> Result<()> {
    let folder = store.path("draft");
    // One may be left from a run that was cut off.
    let _ = fs::remove_dir_all(&folder);
    [folder.clone(), out.join(PICTURES), out.join(PAGES)].iter().try_for_each(|path| make_folder(path))?;
    let (mut draft, mut index, mut programs) =
        (Draft { folder: &folder, digests: String::new() }, Index::default(), Vec::new());
    let mut choices: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for batch in entries.chunks(BATCH) {
        let read = |entry: &Entry| {
            let text: Text = read_json(&store.path(&entry.main().preview.text))?;
            let facets = facets(entry, &text);
            Ok((terms_of(entry, &text, &facets), details(entry, &text), facets))
        };
        for (entry, (terms, details, facets)) in
            batch.iter().zip(batch.par_iter().map(read).collect::<Result<Vec<_>>>()?)
        {
            index.add(programs.len() as u32, terms);
            draft.write(format!("entry-{}", programs.len()), &details)?;
            programs.push(program(entry, &facets, site.unwrap_or(LOCAL_SITE)).to_string());
            facets.into_iter().for_each(|(name, value)| _ = choices.entry(name).or_default().insert(value));
        }
    }
    for (number, first) in (0..entries.len()).step_by(CARDS_IN_A_FILE).enumerate() {
        let cards = (first..entries.len()).take(CARDS_IN_A_FILE).map(|place| card(place, &entries[place]));
        draft.write(format!("cards-{number}"), &cards.collect::<Vec<_>>())?;
    }
    let files = index.files();
    files.iter().enumerate().try_for_each(|(number, terms)| draft.write(format!("terms-{number}"), terms))?;
    draft.write("terms".into(), &files.iter().map(|terms| terms.first().map_or("", |it| it.0)).collect::<Vec<_>>())?;
    index.lexicon().iter().try_for_each(|(length, words)| draft.write(format!("words-{length}"), words))?;

    let data = format!("{DATA}{}", &digest(draft.digests.as_bytes())[..16]);
    if !out.join(&data).is_dir() {
        fs::rename(&folder, out.join(&data)).map_err(|cause| io_error("write", &out.join(&data), cause))?;
    }
    let mut used = write_pictures_and_pages(entries, store, out, site)?;
    let manifest = json!({
        "version": VERSION, "data": data, "count": entries.len(), "cardsInAFile": CARDS_IN_A_FILE, "choices": choices,
        "running": entries.iter().filter(|entry| entry.main().runs()).count(), "shelves": shelves(entries, &index),
    });
    atomic::write(&out.join("programs.json"), format!("[\n{}\n]\n", programs.join(",\n")).as_bytes())?;
    atomic::write(&out.join("catalogue.json"), &bytes_of(&manifest))?;
    used.insert(data);
    remove_unused(out, &used);
    let _ = fs::remove_dir_all(&folder);
    Ok(())
}

/// Gives their paths.
fn write_pictures_and_pages(
    entries: &[Entry],
    store: &Store,
    out: &Path,
    site: Option<&str>,
) -> Result<HashSet<String>> {
    let put = |name: String, bytes: &[u8]| {
        if fs::read(out.join(&name)).ok().as_deref() != Some(bytes) {
            atomic::write(&out.join(&name), bytes)?;
        }
        Ok(name)
    };
    put(format!("{PAGES}/{}", unfurl::SCRIPT.0), unfurl::SCRIPT.1.as_bytes())?;
    let folder = fs::canonicalize(out).ok().and_then(|out| Some(encode(out.file_name()?.to_str()?)));
    let catalogue = site.zip(folder).map_or("../".into(), |(site, folder)| format!("{site}{folder}/"));
    let write = |entry: &Entry| {
        let picture = |name: &String| put(name.clone(), &files::read(&store.path(name))?);
        let page = |copy: &ProgramCopy| {
            let link = site.unwrap_or("../../").to_owned() + copy.link();
            put(unfurl::path_of(copy), unfurl::page(entry, &link, &(catalogue.clone() + &entry.poster)).as_bytes())
        };
        let pictures = [&entry.poster, &entry.thumbnail].into_iter().chain(&entry.clip).map(picture);
        pictures.chain(entry.copies.iter().map(page)).collect::<Vec<Result<String>>>()
    };
    entries.par_iter().flat_map_iter(write).collect()
}

/// Only what is named as we name things, since the folder may hold the curator's own files. A failure is harmless.
fn remove_unused(out: &Path, used: &HashSet<String>) {
    let is_hash = |name: &str| name.len() >= 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    for folder in ["", PICTURES, PAGES] {
        for found in fs::read_dir(out.join(folder)).into_iter().flatten().flatten() {
            let name = found.file_name().to_string_lossy().into_owned();
            if !folder.is_empty()
                && name.split('.').next().is_some_and(is_hash)
                && !used.contains(&format!("{folder}/{name}"))
            {
                let _ = fs::remove_file(found.path());
            } else if name.strip_prefix(DATA).is_some_and(is_hash) && !used.contains(&name) {
                let _ = fs::remove_dir_all(found.path());
            }
        }
    }
}

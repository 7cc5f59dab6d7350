//! The results so far, one file for each thing checked, so that a run can be killed at any moment and go on later.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tsplay_host::atomic;
use tsplay_host::files::{self, io_error, read_json};
use tsplay_media::error::Result;

use super::row::Row;

pub const RESULTS: &str = "results";
pub const PICTURES: &str = "pictures";
pub const REPLAYS: &str = "replays";
const INDEX: &str = "results/index.json";

/// 128 bits of SHA-256, in hex. Names made from it are safe on every file system.
pub fn digest(bytes: &[u8]) -> String {
    hmac_sha256::Hash::hash(bytes)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The version of the file that was checked. With none, the failure may pass, and the file is tried again.
    pub version: Option<String>,
    /// The build, ROMs and options that it was checked with.
    pub conditions: String,
    pub rows: Vec<Row>,
}

/// The output folder.
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.into() }
    }

    pub fn create(folder: &Path) -> Result<Self> {
        for part in [RESULTS, PICTURES, REPLAYS] {
            fs::create_dir_all(folder.join(part)).map_err(|cause| io_error("make", folder, cause))?;
        }
        Ok(Self::at(folder))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Keeps other runs out until the file is dropped.
    pub fn lock(&self) -> Result<File> {
        let path = self.path("lock");
        let file = File::create(&path).map_err(|cause| io_error("write", &path, cause))?;
        match fs4::FileExt::try_lock(&file) {
            Err(fs4::TryLockError::WouldBlock) => Err(io_error("use", &self.path(""), "another run is using it")),
            _ => Ok(file),
        }
    }

    fn record_path(&self, name: &str) -> PathBuf {
        self.folder.join(RESULTS).join(digest(name.as_bytes())).with_extension("json")
    }

    pub fn load(&self, name: &str) -> Result<Record> {
        read_json(&self.record_path(name))
    }

    /// A record that can stand in for a new check, if its file has not changed.
    pub fn reusable(&self, name: &str, conditions: &str) -> Option<Record> {
        let has_its_files = |row: &Row| {
            let extra = row.extra.iter().flat_map(|extra| &extra.files);
            let replays = row.play.faults.iter().map(|fault| &fault.replay);
            row.picture.iter().chain(extra).chain(replays).all(|file| self.path(file).is_file())
        };
        let record = self.load(name).ok()?;
        (record.conditions == conditions && record.version.is_some() && record.rows.iter().all(has_its_files))
            .then_some(record)
    }

    pub fn save(&self, name: &str, record: &Record) -> Result<()> {
        atomic::write_with(&self.record_path(name), &|file| Ok(serde_json::to_writer(file, record)?))
    }

    pub fn save_picture(&self, png: &[u8]) -> Result<String> {
        self.keep(PICTURES, "png", png)
    }

    /// Keeps a file under a name made from its contents, and gives that name.
    pub fn keep(&self, folder: &str, extension: &str, bytes: &[u8]) -> Result<String> {
        let name = format!("{folder}/{}.{extension}", digest(bytes));
        if !self.path(&name).is_file() {
            atomic::write(&self.path(&name), bytes)?;
        }
        Ok(name)
    }

    /// The files of the last run that came to its end.
    fn index(&self) -> Result<Vec<String>> {
        read_json(&self.path(INDEX))
    }

    pub fn save_index(&self, files: &[String]) -> Result<()> {
        atomic::write_with(&self.path(INDEX), &|file| Ok(serde_json::to_writer(file, files)?))
    }

    /// Copies in the results of another run, and gives the names of its files.
    pub fn absorb(&self, part: &Self) -> Result<Vec<String>> {
        let names = part.index()?;
        for name in &names {
            let mut record = part.load(name)?;
            let copy = |name: &mut String, folder, extension| -> Result<()> {
                let path = part.path(folder).join(Path::new(name).file_name().unwrap_or_default());
                *name = self.keep(folder, extension, &files::read(&path)?)?;
                Ok(())
            };
            for row in &mut record.rows {
                row.picture.iter_mut().try_for_each(|picture| copy(picture, PICTURES, "png"))?;
                row.play.faults.iter_mut().try_for_each(|fault| copy(&mut fault.replay, REPLAYS, "tsreplay"))?;
            }
            self.save(name, &record)?;
        }
        Ok(names)
    }
}

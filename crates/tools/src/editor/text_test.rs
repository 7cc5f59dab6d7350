//! Starts the editor's text as Run would, and playtests it.

use std::sync::Arc;

use serde::Serialize;
use tsplay_engine::Readers;
use tsplay_engine::assist::start::Opened;
use tsplay_engine::contents::Options;
use tsplay_engine::game::copy::{self, PackedGame};
use tsplay_engine::game::{Game, Label, Opening, Origin, fingerprint};
use tsplay_engine::jobs::{Job, JobStep, Need, StartSearch};
use tsplay_machine::Roms;
use tsplay_media::error::Result;

use super::json;
use crate::own_program::{EditedStart, Made, is_version_of_file};
use crate::playtest::{Outcome, Playtest, Settings};

/// What a [`TextTest`] has found.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TestReport {
    /// The playtest's own.
    pub outcome: Outcome,
    /// The program that the replays are of.
    pub label: Label,
    /// Whether the text was started as a version of the file in hand, and not by itself.
    pub is_version: bool,
    /// Those that were wanted and could not be had.
    pub missing_roms: Vec<String>,
}

enum Stage {
    StartingFile(Box<EditedStart>),
    StartingText(Box<StartSearch>),
    Playing { test: Box<Playtest>, label: Label, is_version: bool },
}

/// The job. Its outputs are the replay of each fault, and then a [`TestReport`].
pub struct TextTest {
    text: String,
    roms: Roms,
    readers: Readers,
    settings: Settings,
    stage: Stage,
    awaited: Option<String>,
    missing_roms: Vec<String>,
}

fn starting_text(text: &str, roms: &Roms, readers: Readers) -> Result<Stage> {
    let opening = Opening::new(Some(text.into()), Options::default(), readers)?;
    Ok(Stage::StartingText(Box::new(StartSearch::new(opening, roms.clone(), readers))))
}

/// An origin that starts where a changed program does. Lines that are as they came keep the file's own start, which can
/// be tried on another machine too.
fn origin_of(Game { origin, session, .. }: Game) -> Origin {
    if origin.opened.started(&[]).machine().basic().program == session.machine().basic().program {
        return origin;
    }
    Origin::new(Arc::new(Opened { session, ..(*origin.opened).clone() }), origin.plan, origin.label)
}

impl TextTest {
    /// Begins on the bytes of [`Game::pack_present`].
    pub fn new(copy: &[u8], text: String, settings: Settings, readers: Readers) -> Result<Self> {
        let (game, roms) = copy::from_bytes::<PackedGame>(copy)?.unpack(readers)?;
        let stage = match is_version_of_file(&game, &text) {
            true => {
                Stage::StartingFile(Box::new(EditedStart::new(copy, Some(&text), Vec::new(), Made::Game, readers)?))
            }
            false => starting_text(&text, &roms, readers)?,
        };
        Ok(Self { text, roms, readers, settings, stage, awaited: None, missing_roms: Vec::new() })
    }

    fn advance(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        let (origin, roms, is_version) = match &mut self.stage {
            Stage::StartingFile(start) => match start.step_to_game() {
                Ok(Ok(game)) => (origin_of(game), start.roms(), true),
                Ok(Err(step)) => return Ok(step),
                // Run too then starts the text by itself.
                Err(_) => {
                    self.stage = starting_text(&self.text, &self.roms, self.readers)?;
                    return Ok(JobStep::working(0.0));
                }
            },
            Stage::StartingText(search) => match search.step()? {
                Ok(opened) => {
                    let plan = opened.contents.plan.clone();
                    let label = Label::of(&plan, Some(&fingerprint(self.text.as_bytes())));
                    (Origin::new(opened.into(), plan, label), search.roms(), false)
                }
                Err(step) => return Ok(step),
            },
            Stage::Playing { test, label, is_version } => {
                let mut outcome = match test.step()? {
                    Ok(outcome) => outcome,
                    Err(step) => return Ok(step),
                };
                outputs.extend(outcome.faults.iter_mut().map(|fault| std::mem::take(&mut fault.replay)));
                let missing_roms = std::mem::take(&mut self.missing_roms);
                outputs.push(json(&TestReport {
                    outcome,
                    label: label.clone(),
                    is_version: *is_version,
                    missing_roms,
                }));
                return Ok(JobStep::done());
            }
        };
        let test = Box::new(Playtest::new(&origin, roms, self.readers, self.settings));
        self.stage = Stage::Playing { test, label: origin.label, is_version };
        Ok(JobStep::working(0.0))
    }
}

impl Job for TextTest {
    fn step(&mut self, outputs: &mut Vec<Vec<u8>>) -> Result<JobStep> {
        Ok(match self.advance(outputs)? {
            JobStep::Needs { what: Need::Rom, key } => {
                JobStep::Needs { what: Need::Rom, key: self.awaited.insert(key).clone() }
            }
            // The bar is for the play, and would otherwise fill twice.
            JobStep::Working { .. } if !matches!(self.stage, Stage::Playing { .. }) => JobStep::working(0.0),
            step => step,
        })
    }

    fn supply(&mut self, bytes: Option<Vec<u8>>) {
        let missing = self.awaited.take().filter(|name| bytes.is_none() && !self.missing_roms.contains(name));
        self.missing_roms.extend(missing);
        match &mut self.stage {
            Stage::StartingFile(start) => start.supply(bytes),
            Stage::StartingText(search) => search.supply_rom(&bytes.unwrap_or_default()),
            Stage::Playing { test, .. } => test.supply(bytes),
        }
    }
}

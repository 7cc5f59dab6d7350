//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tsplay_collection::survey;
use tsplay_commands::convert::Output;
use tsplay_commands::make::TapeFile;
use tsplay_engine::link::{MEMORY_SIZES, RATES};
use tsplay_host::{Input, remote};
use tsplay_machine::{LowRam, Model};
use tsplay_media::error::Error;
use tsplay_tools::playtest::Settings;

const LONGEST_RUN: f64 = 86_400.0;
const MOST_EFFORT: f64 = 100.0;

#[derive(Args)]
pub struct InputArguments {
    /// A file, a URL or a link of the site; - is standard input
    input: String,
    /// The machine to use, otherwise worked out from the input
    #[arg(long, value_parser = machine_parser())]
    machine: Option<Model>,
    /// Frames a second
    #[arg(long, value_parser = PossibleValuesParser::new(RATES).try_map(|hz| hz.parse::<u8>()))]
    hz: Option<u8>,
    /// A TS1000's RAM in kilobytes
    #[arg(long, value_name = "K", value_parser = PossibleValuesParser::new(MEMORY_SIZES).try_map(|size| size.parse::<u8>()))]
    memory: Option<u8>,
    /// What a TS1000 has from 8K to 16K: plain RAM, or RAM for 64 or 128 characters [default: auto]
    #[arg(long, value_name = "KIND", value_parser = PossibleValuesParser::new(LowRam::NAMES).try_map(|name| LowRam::named(&name).ok_or("unknown")))]
    low_ram: Option<LowRam>,
    /// A replacement for the 2068's ROM: a file, a URL, or the NAME of NAME-0.rom among the ROMs
    #[arg(long, value_name = "NAME|FILE")]
    rom: Option<String>,
    /// One file of a zip
    #[arg(long, value_name = "PATH")]
    member: Option<String>,
    /// One program of a tape or a zip, by name or counted from 1
    #[arg(long, value_name = "NAME|N")]
    program: Option<String>,
    /// A cartridge to go beside the tape; a zip may be followed by #MEMBER
    #[arg(long, value_name = "FILE")]
    cart: Option<String>,
}

impl From<InputArguments> for Input {
    fn from(
        InputArguments { input, machine, hz, memory, low_ram, rom, member, program, cart }: InputArguments,
    ) -> Self {
        Self { location: input, machine, hz, memory, low_ram, rom, member, program, cart }
    }
}

#[derive(Args)]
pub struct PlayArguments {
    /// How long to playtest a program, where 1 is a few seconds and 0 is not at all
    #[arg(long, value_name = "E", default_value_t = 1.0, value_parser = effort)]
    effort: f64,
    /// The same seed gives the same play
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl From<PlayArguments> for Settings {
    fn from(PlayArguments { effort, seed }: PlayArguments) -> Self {
        Self { seed, effort }
    }
}

#[derive(Args)]
pub struct SurveyArguments {
    /// Where the files on disk are on the web, for links
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Emulated seconds to run after the start, and again after a key
    #[arg(long, value_name = "S", default_value_t = 5.0, value_parser = seconds)]
    seconds: f64,
    /// The machine for every program, otherwise worked out for each
    #[arg(long, value_parser = machine_parser())]
    machine: Option<Model>,
    #[command(flatten)]
    play: PlayArguments,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl From<SurveyArguments> for survey::Options {
    fn from(SurveyArguments { base_url, seconds, machine, play, jobs }: SurveyArguments) -> Self {
        Self { base_url, seconds, machine, play: play.into(), jobs }
    }
}

pub fn machine_parser() -> impl TypedValueParser<Value = Model> {
    PossibleValuesParser::new(Model::ALL.map(Model::name)).try_map(|name| name.parse::<Model>())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    number_up_to(text, LONGEST_RUN)
}

fn effort(text: &str) -> Result<f64, String> {
    number_up_to(text, MOST_EFFORT)
}

fn number_up_to(text: &str, most: f64) -> Result<f64, String> {
    text.parse().ok().filter(|number| (0.0..=most).contains(number)).ok_or(format!("give a number from 0 to {most}"))
}

pub fn tape_file(name: &str) -> Result<TapeFile, &'static str> {
    TapeFile::at(Path::new(name)).ok_or("the name must end in .tap, .tzx, .pzx, .csw, .p, .81, .p81 or .wav")
}

pub fn tape_or_text(name: &str) -> Result<Output, String> {
    match Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")) {
        true => Ok(Output::Text(name.into())),
        false => tape_file(name).map(Output::Tape).map_err(|endings| format!("{endings}, or in .txt")),
    }
}

pub fn web_address(text: &str) -> Result<String, Error> {
    remote::address(text).map(|_| text.into())
}

//! What the owner of each model has to do, in words.

use serde::Serialize;
use tsplay_engine::assist::start::{load_command, starters};
use tsplay_engine::contents::Plan;
use tsplay_engine::game::Game;
use tsplay_machine::{Config, Model};
use tsplay_media::tape::{File, FileKind, PImage};

use super::keys::presses;

const LOAD: &str = "LOAD \"\"";
const ANSWER: &str = "Answer whatever the machine asks, until it waits for the tape.";
const KILOBYTE: usize = 1024;

/// One thing to do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SendingStep {
    /// A sentence or two, which leads up to any command.
    pub text: String,
    /// What to type.
    pub command: Option<String>,
    /// The presses that make it. Keys that are held together are joined by `+`.
    pub keys: Vec<String>,
}

/// The real machine, and the commands that it is to be given.
pub(super) struct Target {
    model: Model,
    /// The kilobytes that it has here.
    memory: u8,
    has_cartridge: bool,
    /// The titles of the add-ons that it has here.
    add_ons: Vec<&'static str>,
    plan: Plan,
    /// None if the tape needs a loader from another.
    pub load: Option<String>,
    /// For a program that does not start itself.
    pub start: Option<String>,
}

fn told(text: &str) -> SendingStep {
    SendingStep { text: text.into(), command: None, keys: Vec::new() }
}

impl Target {
    pub fn new(model: Model, file: Option<&File>, game: &Game) -> Self {
        let config = game.machine().config();
        let memory = if model == config.model { config.memory } else { model.board().usual_memory };
        let has_cartridge = model == config.model && game.origin.opened.side_cartridge.is_some();
        let add_ons = if model == config.model { game.machine().add_ons() } else { Vec::new() };
        let mut plan = game.origin.plan.clone();
        let load = file.map_or_else(|| Some(LOAD.into()), |file| load_command(file, &mut plan));
        let start = file.and_then(|file| start_command(file, &plan));
        Self { model, memory, has_cartridge, add_ons, plan, load, start }
    }

    fn typed(&self, text: &str, command: &str) -> SendingStep {
        SendingStep { text: text.into(), command: Some(command.into()), keys: presses(command, self.model) }
    }

    /// For one of `count` parts, which begins with the file `first`. `files` are those of all the parts.
    pub fn steps(&self, part: usize, count: usize, first: Option<&File>, files: &[File]) -> Vec<SendingStep> {
        let mut steps = if part == 0 { self.setting_up(files) } else { Vec::new() };
        let later_load = first.and_then(|file| load_command(file, &mut self.plan.clone()));
        steps.push(match (part, &self.load, later_load) {
            (0, Some(load), _) => self.typed("Unless a program is already waiting for this tape, type", load),
            (0, None, _) => told("Start the program that loads this tape, and let it wait."),
            (_, _, Some(load)) => self.typed(&format!("{ANSWER} If it stays at its prompt, type"), &load),
            (_, _, None) => told(ANSWER),
        });
        steps.push(told(match (self.model.is_ts1000(), first.map(|file| file.kind)) {
            (true, _) => {
                "Press Send. The thin lines on the screen turn into thick black and white bars while it loads."
            }
            (_, None | Some(FileKind::Headerless)) => "Press Send. The border usually shows stripes while it loads.",
            _ => {
                "Press Send. The border shows red and cyan stripes, then the file's name appears, and then the stripes \
                  are blue and yellow."
            }
        }));
        match &self.start {
            Some(start) if part == 0 && self.model.is_ts1000() => {
                steps.push(self.typed("When it shows 0/0, type", start))
            }
            Some(start) if part == 0 => steps.push(self.typed("When it shows 0 OK, type", start)),
            _ => {}
        }
        if part + 1 < count {
            steps.push(told("The sound then stops, until you send the next part."));
        }
        steps
    }

    fn setting_up(&self, files: &[File]) -> Vec<SendingStep> {
        let images =
            files.iter().filter(|file| file.kind == FileKind::Ts1000Program).filter_map(|file| PImage::new(file.data));
        let needed = images.map(|image| image.ram_needed().div_ceil(KILOBYTE)).max().unwrap_or(0);
        // RAM packs come in only a few sizes.
        let enough = self.model.memory_sizes().iter().copied().filter(|&size| usize::from(size) >= needed).min();
        let memory = enough.unwrap_or(0).max(self.memory);
        let machine = match (self.model, memory) {
            (Model::Ts2068, _) => "Switch on the TS2068.".into(),
            (Model::Spectrum, _) => {
                "This needs the Spectrum ROM. Switch on a 48K Spectrum, or a TS2068 with that ROM in use.".into()
            }
            (_, size @ 17..) => {
                format!("This needs {size}K of memory. Fit a RAM pack that has it, with the power off, and switch on.")
            }
            (Model::Ts1500, _) => "Switch on the TS1500.".into(),
            (_, ..=2) => "Switch on the TS1000, with no RAM pack.".into(),
            _ if needed > 2 => {
                "This needs 16K. Switch on a TS1500, or a TS1000 with its RAM pack already fitted.".into()
            }
            _ => String::from("Switch on the TS1000 or TS1500. This loads in 2K, but may need a RAM pack to run."),
        };
        let mut steps = vec![told(&machine)];
        if self.has_cartridge {
            steps.insert(0, told("With the power off, plug in the cartridge that the program has here."));
        }
        if !self.add_ons.is_empty() {
            steps.push(told(&format!("Here it also has, and may need: {}.", self.add_ons.join(", "))));
        }
        let config = Config { memory, ..Config::new(self.model) };
        for (place, command) in config.commands_to_claim_memory().iter().enumerate() {
            let text = if place == 0 { "The ROM finds only 16K by itself, so type" } else { "Then type" };
            steps.push(self.typed(text, command));
        }
        if let Some(command) = typed_here(&self.plan, "Started the cartridge with ").filter(|_| self.has_cartridge) {
            steps.push(self.typed("To start the cartridge, type", command));
        }
        steps.push(told("Join this device's headphone socket to the machine's EAR socket, and leave MIC unplugged."));
        steps.push(told("Take off any headphones. Turn this device's volume right up, and silence its other sounds."));
        steps
    }

    pub fn remedies(&self) -> Vec<String> {
        let (no_signal, error) = if self.model.is_ts1000() {
            (
                "If the thin lines never change, the sound is too quiet or is not getting there.",
                "If it resets, or goes on waiting, change the volume a little. Press BREAK, and begin again.",
            )
        } else {
            (
                "If no stripes appear, the sound is too quiet or is not getting there.",
                "After \"R Tape loading error\", change the volume a little, and begin again.",
            )
        };
        let either = [
            "Use a wire, and not Bluetooth. Turn off any equaliser, sound effect or volume limit.",
            "The EAR socket is mono. If a stereo lead fails, try a stereo-to-mono lead, or pull its plug out a little.",
            "Many phones are too quiet for these machines. Try a laptop, or a small amplifier.",
        ];
        [no_signal, error].into_iter().chain(either).map(String::from).collect()
    }
}

/// What starts a program that does not start itself: the command that did so here, or else the likeliest.
fn start_command(file: &File, plan: &Plan) -> Option<String> {
    let commands = if file.autostart.is_none() { starters(file) } else { Vec::new() };
    let typed = typed_here(plan, " typed ");
    commands.iter().find(|command| Some(command.as_str()) == typed).or(commands.first()).cloned()
}

/// The command that follows these words in the account of how the program was started.
fn typed_here<'a>(plan: &'a Plan, words: &str) -> Option<&'a str> {
    plan.steps.iter().find_map(|step| step.split_once(words)?.1.strip_suffix('.'))
}

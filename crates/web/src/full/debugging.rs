//! The debugger.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::emulator::Emulator;
use crate::values::{Js, plain, typed};
use tsplay_media::error::{Error, Result};
use tsplay_tools::debug::{CodeView, Drawn, LineTime, LineView, Motion, Place, Stopped, Trigger, VariableView};
use tsplay_tools::{Debuggable, Debugging};

/// A step that takes longer than this goes on in the frames that follow, with its sound.
const FRAMES_IN_A_STEP: u64 = 6;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DebugCommand {
    Close,
    /// Does a little of any work in hand.
    Look {
        unfolded: Vec<String>,
    },
    Lines,
    Code {
        start: Option<String>,
        memory: String,
    },
    Continue,
    Step(Motion),
    /// With none, back to the last breakpoint.
    Back(Option<Motion>),
    BackToChange(String),
    BackToTime(u64),
    StartAgain,
    BreakAtLines(Vec<u16>),
    BreakOnChanges(Vec<String>),
    /// Each has its addresses and its condition.
    BreakInCode(Vec<(Trigger, String, String)>),
    SetVariable(String, String),
    EnterLine(String),
    ReplaceListing(String),
    /// What to say before one of those two.
    WarnOfLine(String),
    WarnOfListing(String),
    Poke(u16, Vec<u8>),
    Symbols(Vec<u8>),
    WhoDrew {
        row: usize,
        column: usize,
    },
}

/// Each command fills in what it is about.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DebugReply {
    state: Option<DebugState>,
    lines: Option<Vec<LineView>>,
    code: Option<CodeView>,
    drawn: Option<Drawn>,
    /// The first address of each breakpoint in machine code.
    addresses: Vec<u16>,
    symbols: usize,
    warning: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DebugState {
    stopped: Option<Stopped>,
    place: Option<Place>,
    go_subs: Vec<Place>,
    variables: Vec<VariableView>,
    /// None while the run before the debugger was opened is still being gone through.
    profile: Option<Vec<LineTime>>,
    search: Option<SearchState>,
    is_in_past: bool,
    is_moving: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum SearchState {
    Searching,
    Found,
    NotFound,
}

fn look(debug: &mut Debugging, unfolded: &[String]) -> DebugState {
    let search = debug.is_searching().then(|| match debug.search() {
        None => SearchState::Searching,
        Some(true) => SearchState::Found,
        Some(false) => SearchState::NotFound,
    });
    let profile = debug.catch_up().is_none().then(|| debug.profile());
    let (stopped, place, is_in_past) = (debug.stopped(), debug.place(), debug.is_in_past());
    DebugState {
        stopped,
        place,
        go_subs: debug.go_subs(),
        variables: debug.variables(unfolded),
        profile,
        search,
        is_in_past,
        is_moving: debug.is_moving(),
    }
}

fn obey(debug: &mut Debugging, command: DebugCommand) -> Result<DebugReply> {
    let mut reply = DebugReply::default();
    match command {
        DebugCommand::Close => {}
        DebugCommand::Look { unfolded } => reply.state = Some(look(debug, &unfolded)),
        DebugCommand::Lines => reply.lines = Some(debug.lines()),
        DebugCommand::Code { start, memory } => {
            let (start, memory) = (start.map(|start| debug.address(&start)).transpose()?, debug.address(&memory)?);
            reply.code = Some(debug.code(start, memory));
        }
        DebugCommand::Continue => debug.go(None),
        DebugCommand::Step(motion) => _ = debug.step(motion, FRAMES_IN_A_STEP),
        DebugCommand::Back(motion) => debug.search_back(motion),
        DebugCommand::BackToChange(name) => debug.search_for_change(&name)?,
        DebugCommand::BackToTime(time) if debug.go_back_to(time) => {}
        DebugCommand::BackToTime(_) => return Err(Error::bad_input("That is too long ago to go back to.")),
        DebugCommand::StartAgain => debug.start_again(),
        DebugCommand::BreakAtLines(lines) => debug.break_at_lines(&lines),
        DebugCommand::BreakOnChanges(names) => debug.break_on_changes(&names)?,
        DebugCommand::BreakInCode(points) => reply.addresses = debug.break_in_code(&points)?,
        DebugCommand::SetVariable(name, value) => debug.set_variable(&name, &value)?,
        DebugCommand::EnterLine(text) => debug.enter_line(&text)?,
        DebugCommand::ReplaceListing(text) => debug.replace_listing(&text)?,
        DebugCommand::WarnOfLine(text) => reply.warning = debug.warning_for_line(&text)?,
        DebugCommand::WarnOfListing(text) => reply.warning = debug.warning_for_listing(&text)?,
        DebugCommand::Poke(address, bytes) => debug.poke(address, &bytes),
        DebugCommand::Symbols(file) => reply.symbols = debug.load_symbols(&file)?,
        DebugCommand::WhoDrew { row, column } => reply.drawn = debug.drawn(row, column),
    }
    Ok(reply)
}

#[wasm_bindgen]
impl Emulator {
    /// Any command but "close" opens the debugger, if it is not open.
    pub fn debug(&mut self, command: Ts<DebugCommand>) -> Js<Ts<DebugReply>> {
        let (command, emulator) = (plain(command)?, self.player.command());
        if let DebugCommand::Close = command {
            emulator.close_debugger();
            return Ok(typed(&DebugReply::default()));
        }
        Ok(typed(&obey(&mut emulator.debug(), command)?))
    }
}

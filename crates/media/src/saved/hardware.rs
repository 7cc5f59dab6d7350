//! The machine and its devices, a chunk for each. Times are T-states since power-on.

use serde::{Deserialize, Serialize};

use super::chunks::tags;

tags! {
    b'M': Board,
    b'Z': Cpu,
    b'S': Scld,
    b'A': Ay,
    b'U': Ula,
    b'V': Beam,
    b'K': Keyboard,
    b'J': Joysticks,
    b'P': Printer,
    b'T': Deck,
}

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub config: Config,
    pub now: u64,
    pub nmi: bool,
    pub fast_load: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Config {
    pub model: Model,
    pub hz: u8,
    pub memory: u8,
}

#[derive(Serialize, Deserialize)]
pub enum Model {
    Ts2068,
    Spectrum,
    Ts1000,
    Ts1500,
}

#[derive(Serialize, Deserialize)]
pub struct Cpu {
    pub main: [u8; 12],
    pub alternate: [u8; 8],
    pub pc: u16,
    pub sp: u16,
    pub wz: u16,
    pub ir_fixed: u16,
    pub refreshes: u8,
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub previous: Previous,
    pub held: Held,
}

#[derive(Serialize, Deserialize)]
pub enum Previous {
    Plain,
    SetFlags,
    ReadIr,
    EnabledInterrupts,
}

#[derive(Serialize, Deserialize)]
pub enum Held {
    No,
    Halted,
    Fetched(u8),
}

/// The 2068's latches.
#[derive(Serialize, Deserialize)]
pub struct Scld {
    pub port_fe: u8,
    pub port_ff: u8,
    pub port_f4: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Ay {
    pub registers: [u8; 16],
    pub selected: u8,
    pub ticks: u64,
    pub counters: [u32; 5],
    pub tones: u8,
    pub noise: u32,
    pub envelope: u8,
}

/// The TS1000's latches.
#[derive(Serialize, Deserialize)]
pub struct Ula {
    pub next_hsync: u64,
    pub hsync_end: u64,
    pub nmi_on: bool,
    pub vsync: bool,
    pub line_counter: u8,
    pub address: u16,
}

/// The TS1000's television.
#[derive(Serialize, Deserialize)]
pub struct Beam {
    pub line_start: u64,
    pub line: u16,
    pub top: u16,
    pub sync: Option<(u64, bool)>,
    pub vertical_syncs: [Option<u64>; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Keyboard(pub u64);

#[derive(Serialize, Deserialize)]
pub struct Joysticks(pub [u8; 2]);

#[derive(Serialize, Deserialize)]
pub struct Printer {
    pub running: bool,
    pub stylus: bool,
    pub position: i16,
    pub reads_left: u8,
    pub row: [u8; 32],
}

#[derive(Serialize, Deserialize)]
pub struct Deck {
    pub clock_hz: u32,
    pub flow: Flow,
    pub place: Place,
    pub elapsed: u64,
    pub level: bool,
    pub needs_edge: bool,
    pub due: u64,
    pub left: u64,
    pub carry: u32,
    pub idle_steps: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Flow {
    pub block: u32,
    pub loop_start: u32,
    pub turns_left: u16,
    pub call: Option<(u32, u16)>,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub part: Part,
    pub item: u32,
    pub pulse: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Part {
    Lead,
    Data,
    Tail,
    Pause,
    Done,
}

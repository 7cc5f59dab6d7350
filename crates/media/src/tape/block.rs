//! One block of a tape, and what a ROM would make of it.

use super::timing::{MILLISECOND, TS1000_BURSTS};
use super::{Edge, Header, PImage, Run, Signal, Symbol, ts1000_name};

/// What a block holds. Targets are indices of blocks; one past the last ends the tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Sound, or silence.
    Signal(Signal),
    /// Stops the deck.
    Stop,
    /// Goes on from another block.
    Jump(u32),
    /// Plays the blocks up to the next [`Content::LoopEnd`] so many times.
    LoopStart(u16),
    /// Ends a loop.
    LoopEnd,
    /// Plays from each target up to a [`Content::Return`], then goes on.
    Call(Vec<u32>),
    /// Ends a call.
    Return,
    /// Named places to wind to. Left alone, the deck goes straight on.
    Select(Vec<(u32, String)>),
    /// Starts a named group of blocks.
    Group(String),
    /// Ends a group.
    GroupEnd,
    /// A note for the reader.
    Text(String),
}

/// What is wrong with a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// Its bytes do not add up.
    Checksum,
    /// It ends before its stated length.
    Cut,
    /// It is too short to be anything.
    Junk,
    /// Some of its bits could not be told apart in a recording.
    Unclear,
}

impl Damage {
    /// The end of a sentence about the block.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Checksum => "has a bad checksum",
            Self::Cut => "is cut short",
            Self::Junk => "is too short to hold anything",
            Self::Unclear => "is unclear in the recording, and may have wrong bytes",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Control, text or a pause.
    Silent,
    /// The pilot or sync of a `Rom` block, stored apart from it.
    Leader,
    Rom,
    Ts1000,
    /// Signal that only its own loader can read.
    Custom,
}

/// A piece of a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    content: Content,
    damage: Option<Damage>,
    pub(super) role: Role,
    clocks: u64,
    pulse_count: u64,
}

/// The XOR of some bytes, which is 0 over the whole of an undamaged 2068 block.
pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

impl From<Signal> for Block {
    fn from(signal: Signal) -> Self {
        Self::new(Content::Signal(signal))
    }
}

impl Block {
    /// A block of any kind.
    pub fn new(content: Content) -> Self {
        let (role, (clocks, pulse_count)) = match &content {
            Content::Signal(signal) => (role_of(signal), signal.measure()),
            _ => (Role::Silent, (0, 0)),
        };
        Self { content, damage: None, role, clocks, pulse_count }
    }

    /// A 2068 block and a second's pause. The bytes include the flag and the checksum.
    pub fn standard(bytes: Vec<u8>) -> Self {
        Signal::standard(bytes, 1000 * MILLISECOND).into()
    }

    /// A 2068 block of this flag and data, with the checksum added.
    pub fn with_flag(flag: u8, data: &[u8]) -> Self {
        Self::standard([&[flag], data, &[flag ^ checksum(data)]].concat())
    }

    /// The two blocks of a 2068 file.
    pub fn file(header: &Header, data: &[u8]) -> [Self; 2] {
        [Self::with_flag(0, &header.to_bytes()), Self::with_flag(0xFF, data)]
    }

    /// A TS1000 program from its name in that machine's codes (see [`ts1000_name::encode`]) and its `.p` bytes.
    pub fn ts1000(name: &[u8], data: &[u8]) -> Self {
        let mut bytes: Vec<u8> = name.iter().take(ts1000_name::LONGEST).map(|code| code & 0x7F).collect();
        let last = bytes.pop().unwrap_or(0);
        bytes.push(last | 0x80);
        bytes.extend_from_slice(data);
        Signal::ts1000(bytes).into()
    }

    /// Marks damage that the bytes alone do not show.
    pub fn damaged(self, damage: Option<Damage>) -> Self {
        Self { damage, ..self }
    }

    /// Changes where a jump, a call or a choice leads.
    pub fn retarget(&mut self, change: &dyn Fn(u32) -> u32) {
        match &mut self.content {
            Content::Jump(target) => *target = change(*target),
            Content::Call(targets) => targets.iter_mut().for_each(|target| *target = change(*target)),
            Content::Select(choices) => choices.iter_mut().for_each(|(target, _)| *target = change(*target)),
            _ => {}
        }
    }

    /// What the block holds.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The block's sound or silence, unless it is text or control.
    pub fn signal(&self) -> Option<&Signal> {
        match &self.content {
            Content::Signal(signal) => Some(signal),
            _ => None,
        }
    }

    /// The flag, data and checksum, if the 2068's ROM can read the block.
    pub fn rom_bytes(&self) -> Option<&[u8]> {
        self.signal().filter(|_| self.role == Role::Rom).map(Signal::whole_bytes)
    }

    /// The header, if this is an undamaged one.
    pub fn header(&self) -> Option<Header> {
        self.rom_bytes().filter(|bytes| bytes.len() == 19 && checksum(bytes) == 0).and_then(Header::from_block)
    }

    /// The name, with bit 7 set on its last code, and the `.p` bytes, if the TS1000's ROM can read the block.
    pub fn ts1000_program(&self) -> Option<(&[u8], &[u8])> {
        ts1000_name::split(self.signal().filter(|_| self.role == Role::Ts1000)?.whole_bytes())
    }

    /// Whether a loader would get something from the block, which is not so for control, text, silence or a leader.
    pub fn is_payload(&self) -> bool {
        !matches!(self.role, Role::Silent | Role::Leader)
    }

    pub(super) fn has_own_leader(&self) -> bool {
        self.signal().is_some_and(|signal| role_of(signal) == Role::Rom)
    }

    /// What is wrong with the block, as far as can be known.
    pub fn damage(&self) -> Option<Damage> {
        self.damage.or_else(|| match (self.rom_bytes(), self.ts1000_program()) {
            (Some([] | [_]), _) => Some(Damage::Junk),
            (Some(bytes), _) if checksum(bytes) != 0 => Some(Damage::Checksum),
            (_, Some((_, data))) if PImage::new(data).is_some_and(|image| image.is_cut()) => Some(Damage::Cut),
            _ => None,
        })
    }

    /// The playing time in tape clocks, with the pause.
    pub fn clocks(&self) -> u64 {
        self.clocks
    }

    /// The playing time in milliseconds, with the pause.
    pub fn duration_ms(&self) -> u64 {
        self.clocks / u64::from(MILLISECOND)
    }

    /// How many pulses come before the tail and the pause.
    pub fn pulse_count(&self) -> u64 {
        self.pulse_count
    }

    /// What the block is, in a few words.
    pub fn label(&self) -> String {
        let first_line = |text: &str| text.chars().take_while(|&c| c != '\n').take(60).collect::<String>();
        match &self.content {
            Content::Signal(signal) => self.signal_label(signal),
            Content::Stop => "Stop the tape".into(),
            Content::Jump(target) => format!("Jump to block {}", u64::from(*target) + 1),
            Content::LoopStart(count) => format!("Repeat {count} times"),
            Content::LoopEnd => "End of repeat".into(),
            Content::Call(_) => "Call other blocks".into(),
            Content::Return => "Return".into(),
            Content::Select(choices) => choices.iter().fold(String::from("Choice"), |label, (target, text)| {
                label + &format!("; {} at block {}", first_line(text), u64::from(*target) + 1)
            }),
            Content::Group(name) => format!("Group: {}", first_line(name)),
            Content::GroupEnd => "End of group".into(),
            Content::Text(text) => format!("Note: {}", first_line(text)),
        }
    }

    fn signal_label(&self, signal: &Signal) -> String {
        if let Some(header) = self.header() {
            return format!("{} \"{}\"", header.kind().title(), header.printable_name());
        }
        if let Some((name, data)) = self.ts1000_program() {
            return format!("Program \"{}\", {} bytes", ts1000_name::printable(name), data.len());
        }
        match self.role {
            Role::Rom => format!("Data, {} bytes", signal.whole_bytes().len().saturating_sub(2)),
            Role::Leader => "Pilot tone".into(),
            Role::Silent if self.clocks == 0 => "Signal level".into(),
            Role::Silent => "Pause".into(),
            _ if signal.sample_period().is_some() => "Recorded sound".into(),
            _ if signal.count > 0 => format!("Custom data, {} bytes", signal.bytes.len()),
            _ => format!("{} pulses", self.pulse_count),
        }
    }
}

fn role_of(signal: &Signal) -> Role {
    let is_steady = |run: &Run| run.count == 0 || run.edge != Edge::Toggle;
    if signal.count == 0 && signal.tail == 0 && signal.lead.len() <= 1 && signal.lead.iter().all(is_steady) {
        Role::Silent
    } else if has_rom_bits(signal) && is_rom_leader(&mut signal.lead.iter().rev()) {
        Role::Rom
    } else if has_ts1000_bits(signal) && ts1000_name::split(signal.whole_bytes()).is_some() {
        Role::Ts1000
    } else {
        Role::Custom
    }
}

/// The ROM times two pulses together, and takes more than about 2,450 clocks for a 1.
pub(super) fn has_rom_bits(signal: &Signal) -> bool {
    matches!(signal.bit_lengths(), Some([550..=1100, 1400..=2400]))
}

/// Whether runs, given last first, end with a pilot tone and sync that the ROM would accept.
fn is_rom_leader(backwards: &mut dyn Iterator<Item = &Run>) -> bool {
    const SHORTEST_PILOT: usize = 512;
    let runs = backwards.filter(|run| run.length > 0);
    let mut pulses = runs.flat_map(|run| std::iter::repeat_n(run.length, run.count.into()));
    matches!((pulses.next(), pulses.next()), (Some(300..=1500), Some(300..=950)))
        && (0..SHORTEST_PILOT).all(|_| matches!(pulses.next(), Some(1850..=3000)))
}

fn has_ts1000_bits(signal: &Signal) -> bool {
    // Early files from EightyOne leave one pulse out of a 1.
    let fits = |symbol: &Symbol, bursts: usize| match symbol.pulses.split_last() {
        Some((2500..=9000, burst)) => {
            (2 * bursts - 3..2 * bursts).contains(&burst.len()) && burst.iter().all(|n| (400..=700).contains(n))
        }
        _ => false,
    };
    matches!(&signal.symbols[..], [zero, one] if fits(zero, TS1000_BURSTS[0]) && fits(one, TS1000_BURSTS[1]))
}

/// Finds ROM blocks whose pilot and sync are blocks of their own, as they always are in a PZX file.
pub(super) fn join_leaders(blocks: &mut [Block]) {
    let is_bare = |block: &&Block| block.signal().is_some_and(|signal| signal.count == 0 && signal.pause == 0);
    for index in 0..blocks.len() {
        if blocks[index].role != Role::Custom || !blocks[index].signal().is_some_and(has_rom_bits) {
            continue;
        }
        let first = index - blocks[..index].iter().rev().take(3).take_while(is_bare).count();
        let signals = blocks[first..=index].iter().rev().filter_map(Block::signal);
        if is_rom_leader(&mut signals.flat_map(|signal| signal.lead.iter().rev())) {
            // A long stretch of pulses before the pilot is something else's signal, which a trap must not skip.
            let is_short = |block: &&mut Block| block.signal().is_some_and(|signal| signal.lead.len() <= 8);
            for block in blocks[first..index].iter_mut().filter(is_short).filter(|block| block.role == Role::Custom) {
                block.role = Role::Leader;
            }
            blocks[index].role = Role::Rom;
        }
    }
}

//! TZX 1.20.

use super::limits::{self, StoredPulses};
use super::reader::Reader;
use super::rules::Rules;
use super::{recording, text};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::timing::MILLISECOND;
use tsplay_media::tape::{Block, Content, Damage, Edge, Run, Signal, Symbol, Tape};

pub(super) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
/// The low two bits of a symbol's flags, in block 19.
pub(super) const EDGES: [Edge; 4] = [Edge::Toggle, Edge::Hold, Edge::Low, Edge::High];

/// A symbol can take one byte in the file, and as much memory as so many stored pulses.
const SYMBOL_COST: u64 = 16;

/// What one TZX block turned out to be.
enum Parsed {
    One(Content),
    /// A recording, in which the ROM's blocks may be found.
    Recorded(Signal),
    /// Nothing that could be missed.
    Nothing,
    /// What it is, as the start of a sentence.
    Ignored(&'static str),
}

/// Reads the pulses of a block 18, which are stored as a CSW file's are.
type ReadCsw = fn(data: &[u8], rate: u32, compression: u8, &mut StoredPulses) -> Result<(Vec<Run>, bool)>;

pub(super) fn read(bytes: &[u8], read_csw: Option<ReadCsw>, rules: Rules) -> Result<Tape> {
    let mut reader = Reader::new(&bytes[SIGNATURE.len()..]);
    if reader.take(2).first().is_some_and(|&major| major > 1) {
        return Err(Error::unsupported("The file is of a TZX version later than 1."));
    }
    let mut blocks = Vec::new();
    // Where each TZX block starts among ours. Jumps count the former.
    let mut starts = Vec::new();
    let mut warnings = Vec::new();
    let mut stored = StoredPulses::default();
    while !reader.rest.is_empty() {
        let before = blocks.len();
        if reader.rest[0] == 0 {
            warnings.push(format!("{} bytes of padding or junk after block {before} were ignored.", reader.rest.len()));
            break;
        }
        limits::check_blocks(starts.len().max(before) + 1)?;
        let id = reader.byte();
        match parse(id, starts.len() as u32, &mut reader, &mut stored, read_csw)? {
            Parsed::One(content) => blocks.push(with_silence_for_ts1000(Block::new(content))),
            Parsed::Recorded(signal) => blocks.extend(recording::find_blocks(signal, rules.is_packed)),
            Parsed::Nothing => {}
            Parsed::Ignored(_) if reader.cut => {}
            Parsed::Ignored(what) => warnings.push(format!("{what} type {id:02X} after block {before} was ignored.")),
        }
        starts.push(before as u32);
        if std::mem::take(&mut reader.cut) {
            let last = if blocks.len() > before { blocks.pop() } else { None };
            match last {
                Some(block) => blocks.push(block.damaged(Some(Damage::Cut))),
                None => warnings.push(cut_after(before)),
            }
        }
    }
    // A target that is off the tape ends it.
    let end = blocks.len() as u32;
    blocks.iter_mut().for_each(|block| block.retarget(&|number| starts.get(number as usize).copied().unwrap_or(end)));
    let mut tape = limits::checked_tape(blocks, rules)?;
    warnings.into_iter().for_each(|warning| tape.warn(warning));
    Ok(tape)
}

/// For a block that is passed over, and whose length may hide any number of others.
pub(super) fn cut_after(block: usize) -> String {
    format!("The file is cut short, or has a wrong length, after block {block}.")
}

fn with_silence_for_ts1000(block: Block) -> Block {
    match block.signal() {
        Some(signal) if signal.lead.is_empty() && block.ts1000_program().is_some() => {
            Signal { lead: vec![Run::TS1000_SILENCE], ..signal.clone() }.into()
        }
        _ => block,
    }
}

fn pause(reader: &mut Reader) -> u32 {
    reader.number(2) * MILLISECOND
}

fn parse(
    id: u8,
    number: u32,
    reader: &mut Reader,
    stored: &mut StoredPulses,
    read_csw: Option<ReadCsw>,
) -> Result<Parsed> {
    let target = |reader: &mut Reader| number.wrapping_add_signed((reader.word() as i16).into());
    let runs = |lead| Content::Signal(Signal { lead, ..Signal::default() });
    Ok(Parsed::One(match id {
        0x10 => {
            let pause = pause(reader);
            Content::Signal(Signal::standard(reader.counted(2).to_vec(), pause))
        }
        0x11 => {
            let [pilot, first, second, zero, one] = [(); 5].map(|()| reader.number(2));
            let lead = vec![Run::tone(pilot, reader.word()), Run::tone(first, 1), Run::tone(second, 1)];
            Content::Signal(data(lead, [zero, one], reader))
        }
        0x12 => runs(vec![Run::tone(reader.number(2), reader.word())]),
        0x13 => runs((0..reader.byte()).map(|_| Run::tone(reader.number(2), 1)).collect()),
        0x14 => Content::Signal(data(Vec::new(), [reader.number(2), reader.number(2)], reader)),
        0x15 => {
            let (period, pause, last_bits) = (reader.number(2), pause(reader), reader.byte());
            return Ok(Parsed::Recorded(trimmed(
                Signal::samples(period, reader.counted(3).to_vec(), pause),
                last_bits,
            )));
        }
        0x18 => {
            let mut body = Reader::new(reader.counted(4));
            let (pause, rate, compression) = (pause(&mut body), body.number(3), body.byte());
            body.take(4);
            let (lead, whole) = read_csw.ok_or_else(Error::no_reader)?(body.rest, rate, compression, stored)?;
            reader.cut |= !whole;
            return Ok(Parsed::Recorded(Signal { lead, pause, ..Signal::default() }));
        }
        0x19 => {
            let mut body = Reader::new(reader.counted(4));
            let signal = match body.rest {
                // The settled layout can begin alike, but the last byte here would mean over 16 million symbols.
                [_, _, 0, 0, 0, 0, 1..=255, 2, _, _, _, 1..=255, ..] => early_zx81(&mut body),
                _ => generalized(&mut body, stored)?,
            };
            reader.cut |= body.cut;
            Content::Signal(signal)
        }
        0x20 => match pause(reader) {
            0 => Content::Stop,
            pause => Content::Signal(Signal { pause, ..Signal::default() }),
        },
        0x21 => Content::Group(text::note(reader.counted(1))),
        0x22 => Content::GroupEnd,
        0x23 => Content::Jump(target(reader)),
        0x24 => Content::LoopStart(reader.word()),
        0x25 => Content::LoopEnd,
        0x26 => {
            let length = 2 * reader.number(2);
            let mut body = Reader::new(reader.take(length));
            Content::Call((0..body.rest.len() / 2).map(|_| target(&mut body)).collect())
        }
        0x27 => Content::Return,
        0x28 => {
            let mut body = Reader::new(reader.counted(2));
            let count = usize::from(body.byte()).min(body.rest.len() / 3);
            Content::Select((0..count).map(|_| (target(&mut body), text::note(body.counted(1)))).collect())
        }
        // "Stop if in 48K mode", which every machine here is.
        0x2A => {
            reader.counted(4);
            Content::Stop
        }
        0x2B => runs(vec![Run::next_is(reader.counted(4).first().is_some_and(|&level| level != 0))]),
        0x30 => Content::Text(text::note(reader.counted(1))),
        0x31 => {
            reader.byte();
            Content::Text(text::note(reader.counted(1)))
        }
        0x32 => Content::Text(archive_info(&mut Reader::new(reader.counted(2)))),
        0x35 => {
            let (title, body) = (reader.take(16), reader.counted(4));
            if !title.starts_with(b"Instructions") {
                return Ok(Parsed::Ignored("Extra data, such as POKEs, in a block of"));
            }
            Content::Text(text::note(body))
        }
        _ => return Ok(skip(id, reader)),
    }))
}

/// Passes over hardware lists, emulation hints, snapshots, the glue between joined files, and what is unknown.
fn skip(id: u8, reader: &mut Reader) -> Parsed {
    let length = match id {
        0x33 => 3 * reader.number(1),
        0x34 => 8,
        0x40 => {
            reader.byte();
            reader.counted(3);
            return Parsed::Ignored("A snapshot in a block of");
        }
        0x5A => 9,
        _ => {
            reader.counted(4);
            return Parsed::Ignored("A block of unknown");
        }
    };
    reader.take(length);
    Parsed::Nothing
}

/// Leaves out the unused bits of the last byte.
fn trimmed(mut signal: Signal, last_bits: u8) -> Signal {
    if (1..8).contains(&last_bits) {
        signal.count = signal.count.saturating_sub(8 - u32::from(last_bits));
    }
    signal
}

/// The fields that turbo and pure data blocks end with.
fn data(lead: Vec<Run>, bits: [u32; 2], reader: &mut Reader) -> Signal {
    let (last_bits, pause) = (reader.byte(), pause(reader));
    trimmed(Signal::data(lead, bits, reader.counted(3).to_vec(), pause), last_bits)
}

/// A symbol's pulses, which a zero ends early.
fn symbol(edge: Edge, most_pulses: u8, reader: &mut Reader) -> Symbol {
    let mut lengths = Reader::new(reader.take(2 * u32::from(most_pulses)));
    Symbol { edge, pulses: std::iter::repeat_with(|| lengths.number(2)).take_while(|&length| length > 0).collect() }
}

/// The table of symbols for a stream of `count`. An empty stream has none.
fn alphabet((count, most_pulses, size): (u32, u8, u8), reader: &mut Reader) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    while count > 0 && !reader.cut && symbols.len() <= usize::from(size.wrapping_sub(1)) {
        symbols.push(symbol(EDGES[usize::from(reader.byte() & 3)], most_pulses, reader));
    }
    symbols
}

fn generalized(reader: &mut Reader, stored: &mut StoredPulses) -> Result<Signal> {
    let pause = pause(reader);
    let [pilot, data] = [(); 2].map(|()| (reader.number(4), reader.byte(), reader.byte()));
    let pilot_symbols = alphabet(pilot, reader);
    let mut lead = Vec::new();
    for entry in reader.take(pilot.0.saturating_mul(3)).chunks_exact(3) {
        let count = u16::from_le_bytes([entry[1], entry[2]]);
        let Some(Symbol { edge, pulses }) = pilot_symbols.get(usize::from(entry[0])) else { continue };
        match pulses[..] {
            // Either would take a step to play, and count towards no limit.
            [] => {}
            _ if count == 0 => {}
            [length] => lead.push(Run { length, count, edge: *edge }),
            [first, ref others @ ..] => {
                stored.add(u64::from(count) * pulses.len() as u64)?;
                for _ in 0..count {
                    lead.push(Run { length: first, count: 1, edge: *edge });
                    lead.extend(others.iter().map(|&length| Run::tone(length, 1)));
                }
            }
        }
    }
    let symbols = alphabet(data, reader);
    stored.add(SYMBOL_COST * symbols.len() as u64)?;
    let bits = u64::from(Signal::bits_for(symbols.len()));
    let bytes = reader.take((u64::from(data.0) * bits).div_ceil(8) as u32).to_vec();
    let count = match (bytes.len() as u64 * 8).checked_div(bits) {
        Some(present) => present.min(data.0.into()) as u32,
        None if reader.cut => 0,
        // An alphabet of one needs no bits, so the file's size does not bound the count.
        None => stored.add(data.0.into()).map(|()| data.0)?,
    };
    Ok(Signal { lead, symbols, bytes, count, tail: 0, pause })
}

/// Block 19 as EightyOne wrote it before the format was settled: symbols without flags, and the data to the end.
fn early_zx81(reader: &mut Reader) -> Signal {
    reader.take(6);
    let most_pulses = reader.word() as u8;
    let symbols = [(); 2].map(|()| symbol(Edge::High, most_pulses, reader));
    let (last_bits, pause) = (reader.byte(), pause(reader));
    trimmed(Signal::of_bits(Vec::new(), symbols, reader.rest.to_vec(), pause), last_bits)
}

fn archive_info(reader: &mut Reader) -> String {
    const FIELDS: &str = "Title,Publisher,Author,Year,Language,Type,Price,Loader,Origin";
    let mut info = String::new();
    for _ in 0..reader.byte() {
        let field = FIELDS.split(',').nth(reader.byte().into()).unwrap_or("Comment");
        let value = text::note(reader.counted(1));
        if !value.is_empty() {
            info += &format!("{field}: {value}\n");
        }
    }
    info.trim_ascii_end().into()
}

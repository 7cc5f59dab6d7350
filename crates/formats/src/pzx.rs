//! PZX 1.0.

use super::reader::Reader;
use super::rules::Rules;
use super::{limits, text, tzx};
use tsplay_media::error::{Error, Result, add_warning};
use tsplay_media::tape::{Block, Content, Damage, Edge, Run, Signal, Symbol, Tape};

pub(super) const SIGNATURE: &[u8] = b"PZXT";
/// In a count of bits or a pause's length: the level starts high.
pub(super) const HIGH: u32 = 1 << 31;

pub(super) fn read(bytes: &[u8], rules: Rules) -> Result<Tape> {
    let mut reader = Reader::new(bytes);
    let mut blocks = Vec::new();
    let mut warnings = Vec::new();
    while !reader.rest.is_empty() {
        let tag = reader.take(4);
        let mut body = Reader::new(reader.counted(4));
        let content = match tag {
            SIGNATURE if body.word() as u8 > 1 => {
                return Err(Error::unsupported("The file is of a PZX version later than 1."));
            }
            SIGNATURE if !body.rest.is_empty() => Content::Text(info(body.rest)),
            b"PULS" => Content::Signal(pulses(&mut body)),
            b"DATA" => Content::Signal(data(&mut body)),
            b"PAUS" => {
                let pause = body.number(4);
                Content::Signal(Signal { lead: vec![Run::level(pause & !HIGH, pause >= HIGH)], ..Signal::default() })
            }
            b"BRWS" => Content::Text(text::note(body.rest)),
            b"STOP" => Content::Stop,
            // Zeros at the end are only padding.
            SIGNATURE | [0, ..] if !reader.cut || tag[0] == 0 => continue,
            _ => {
                let (tag, before) = (text::note(tag), blocks.len());
                let ignored = || format!("A block of unknown type {tag} after block {before} was ignored.");
                add_warning(&mut warnings, if reader.cut { tzx::cut_after(before) } else { ignored() });
                continue;
            }
        };
        limits::check_blocks(blocks.len() + 1)?;
        blocks.push(Block::new(content).damaged((reader.cut || body.cut).then_some(Damage::Cut)));
    }
    let mut tape = limits::checked_tape(blocks, rules)?;
    warnings.into_iter().for_each(|warning| tape.warn(warning));
    Ok(tape)
}

/// The title, then keys and values in turn, each ended by a zero.
fn info(bytes: &[u8]) -> String {
    let mut info = String::from("Title");
    for (index, field) in bytes.strip_suffix(&[0]).unwrap_or(bytes).split(|&byte| byte == 0).enumerate() {
        info += if index % 2 == 0 { ": " } else { "\n" };
        info += &text::note(field);
    }
    info
}

fn pulses(reader: &mut Reader) -> Signal {
    let mut lead = vec![Run::next_is(false)];
    while !reader.rest.is_empty() {
        let (count, word) = match reader.word() {
            repeats @ 0x8001.. => (repeats & 0x7FFF, reader.number(2)),
            word => (1, word.into()),
        };
        lead.push(Run::tone(if word >= 0x8000 { (word & 0x7FFF) << 16 | reader.number(2) } else { word }, count));
    }
    Signal { lead, ..Signal::default() }
}

fn data(reader: &mut Reader) -> Signal {
    let (bits, tail) = (reader.number(4), reader.number(2));
    let symbols = [reader.byte(), reader.byte()]
        .map(|count| Symbol { edge: Edge::Toggle, pulses: (0..count).map(|_| reader.number(2)).collect() });
    let bytes = reader.take((bits & !HIGH).div_ceil(8)).to_vec();
    let signal = Signal::of_bits(vec![Run::next_is(bits >= HIGH)], symbols, bytes, 0);
    Signal { count: signal.count.min(bits & !HIGH), tail, ..signal }
}

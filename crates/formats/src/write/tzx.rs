//! A tape as TZX, in the plainest blocks that hold each signal.

use super::Output;
use crate::limits;
use crate::tzx::{EDGES, SIGNATURE};
use tsplay_media::error::{Error, Result};
use tsplay_media::tape::timing::MILLISECOND;
use tsplay_media::tape::{Block, Content, Edge, Run, Signal, Tape};

const WORD: u32 = 0xFFFF;

struct Writer<'a> {
    file: &'a mut Output,
    /// How many TZX blocks have been written.
    count: u32,
    /// The number of the first TZX block for each of ours, and then for the end.
    starts: Vec<u32>,
}

pub(super) fn write(tape: &Tape, file: &mut Output) -> Result<()> {
    let mut writer = Writer { file, count: 0, starts: Vec::new() };
    // A jump needs the places of later blocks, which the first round finds.
    for _ in 0..2 {
        writer.file.bytes = [SIGNATURE, &[1, 20]].concat();
        writer.count = 0;
        let mut starts = Vec::new();
        for block in tape.blocks() {
            starts.push(writer.count);
            writer.block(block)?;
        }
        starts.push(writer.count);
        writer.starts = starts;
    }
    Ok(())
}

/// At most `limit` characters of Latin-1, with TZX's line ends.
fn latin1(text: &str, limit: usize) -> Vec<u8> {
    text.chars().take(limit).map(|c| if c == '\n' { b'\r' } else { u8::try_from(c).unwrap_or(b'?') }).collect()
}

fn milliseconds(clocks: u64) -> u64 {
    clocks.div_ceil(MILLISECOND.into())
}

impl Writer<'_> {
    fn begin(&mut self, id: u8, fields: &[(u32, usize)]) -> Result<()> {
        self.count += 1;
        if self.count as usize > limits::BLOCKS {
            return Err(Error::too_large("As TZX the tape would have too many blocks. Use PZX or WAV."));
        }
        self.file.put(&[id]);
        self.file.numbers(fields);
        self.file.check_size()
    }

    fn counted(&mut self, bytes: &[u8], width: usize) {
        self.file.numbers(&[(bytes.len() as u32, width)]);
        self.file.put(bytes);
    }

    /// From the block about to be written.
    fn offset(&self, target: u32) -> Result<(u32, usize)> {
        let start = self.starts.get(target as usize).or(self.starts.last()).copied().unwrap_or(self.count);
        let offset = i16::try_from(i64::from(start) - i64::from(self.count));
        offset.map(|offset| (offset as u32, 2)).map_err(|_| Error::too_large("A jump on the tape is too long for TZX."))
    }

    fn block(&mut self, block: &Block) -> Result<()> {
        match block.content() {
            Content::Signal(signal) => return self.signal(signal),
            Content::Stop => self.begin(0x20, &[(0, 2)])?,
            Content::Jump(target) => self.begin(0x23, &[self.offset(*target)?])?,
            Content::LoopStart(count) => self.begin(0x24, &[((*count).into(), 2)])?,
            Content::LoopEnd => self.begin(0x25, &[])?,
            Content::Call(targets) => {
                let mut fields = vec![(targets.len() as u32, 2)];
                for &target in targets {
                    fields.push(self.offset(target)?);
                }
                self.begin(0x26, &fields)?;
            }
            Content::Return => self.begin(0x27, &[])?,
            Content::Select(choices) => {
                let mut body = Output { bytes: vec![choices.len() as u8] };
                for (target, text) in choices {
                    let text = latin1(text, 250);
                    body.numbers(&[self.offset(*target)?, (text.len() as u32, 1)]);
                    body.put(&text);
                }
                self.begin(0x28, &[])?;
                self.counted(&body.bytes, 2);
            }
            Content::Group(name) => {
                self.begin(0x21, &[])?;
                self.counted(&latin1(name, 255), 1);
            }
            Content::GroupEnd => self.begin(0x22, &[])?,
            Content::Text(text) => {
                let text = latin1(text, usize::MAX);
                let is_short = text.len() <= 255;
                self.begin(if is_short { 0x30 } else { 0x35 }, &[])?;
                self.file.put(if is_short { b"" } else { b"Instructions    " });
                self.counted(&text, if is_short { 1 } else { 4 });
            }
        }
        Ok(())
    }

    fn signal(&mut self, signal: &Signal) -> Result<()> {
        let mut pause = milliseconds(signal.pause.into());
        if signal.symbols.is_empty() {
            self.runs(&signal.lead)?;
        } else {
            let own_pause = if signal.tail == 0 { pause.min(WORD.into()) } else { 0 };
            self.data(signal, (own_pause as u32, 2))?;
            pause -= own_pause;
        }
        if signal.tail > 0 {
            self.runs(&[Run::tone(signal.tail, 1)])?;
        }
        self.pause(pause)
    }

    fn pause(&mut self, mut left: u64) -> Result<()> {
        while left > 0 {
            let part = left.min(WORD.into());
            self.begin(0x20, &[(part as u32, 2)])?;
            left -= part;
        }
        Ok(())
    }

    fn data(&mut self, signal: &Signal, pause: (u32, usize)) -> Result<()> {
        let last_bits = ((signal.count + 7) % 8 + 1, 1);
        let bytes = &signal.bytes;
        if bytes.len() <= WORD as usize && *signal == Signal::standard(bytes.clone(), signal.pause) {
            self.begin(0x10, &[pause])?;
            self.counted(bytes, 2);
            return Ok(());
        }
        let is_plain = |run: &Run| run.edge == Edge::Toggle && run.length <= WORD;
        match (signal.bit_lengths(), signal.sample_period(), &signal.lead[..]) {
            (Some([zero, one]), _, lead @ [pilot, first @ Run { count: 1, .. }, second @ Run { count: 1, .. }])
                if lead.iter().all(is_plain) =>
            {
                let lengths = [pilot.length, first.length, second.length, zero, one, pilot.count.into()];
                self.begin(0x11, &lengths.map(|length| (length, 2)))?;
                self.file.numbers(&[last_bits, pause]);
            }
            (Some([zero, one]), _, lead) => {
                self.runs(lead)?;
                self.begin(0x14, &[(zero, 2), (one, 2), last_bits, pause])?;
            }
            (_, Some(period), lead) => {
                self.runs(lead)?;
                self.begin(0x15, &[(period, 2), pause, last_bits])?;
            }
            // TS1000 tools expect block 19 on its own, and reading it puts the silence back.
            (.., [Run::TS1000_SILENCE]) => return self.generalized(signal, pause),
            (.., lead) => return self.runs(lead).and_then(|()| self.generalized(signal, pause)),
        }
        self.counted(bytes, 3);
        Ok(())
    }

    fn generalized(&mut self, signal: &Signal, pause: (u32, usize)) -> Result<()> {
        if signal.symbols.iter().any(|symbol| symbol.pulses.contains(&0)) {
            return Err(Error::unsupported(
                "TZX cannot hold data whose bits have pulses of no length. Use PZX or WAV.",
            ));
        }
        let longest = signal.symbols.iter().map(|symbol| symbol.pulses.len()).max().unwrap_or(0);
        let mut body = Output::default();
        body.numbers(&[
            pause,
            (0, 4),
            (0, 2),
            (signal.count, 4),
            (longest as u32, 1),
            (signal.symbols.len() as u32, 1),
        ]);
        for symbol in signal.symbols.iter().filter(|_| signal.count > 0) {
            body.put(&[EDGES.iter().position(|&edge| edge == symbol.edge).unwrap_or(0) as u8]);
            (0..longest).for_each(|index| body.numbers(&[(symbol.pulses.get(index).copied().unwrap_or(0), 2)]));
        }
        body.put(&signal.bytes);
        self.begin(0x19, &[])?;
        self.counted(&body.bytes, 4);
        Ok(())
    }

    fn runs(&mut self, mut runs: &[Run]) -> Result<()> {
        let is_single = |run: &&Run| run.edge == Edge::Toggle && run.count == 1 && run.length <= WORD;
        while let Some(run) = runs.first() {
            let singles = runs.iter().take(255).take_while(is_single).count();
            if singles > 0 {
                self.begin(0x13, &[(singles as u32, 1)])?;
                runs[..singles].iter().for_each(|run| self.file.numbers(&[(run.length, 2)]));
            } else if run.count > 0 {
                self.run(run)?;
            }
            runs = &runs[singles.max(1)..];
        }
        Ok(())
    }

    fn run(&mut self, run: &Run) -> Result<()> {
        let (mut length, mut count) = (u64::from(run.length), u32::from(run.count));
        if run.edge != Edge::Toggle {
            // With no edges between them, the pulses are one.
            (length, count) = (length * u64::from(count), 1);
            match run.edge {
                Edge::Hold if length == 0 => {}
                Edge::Hold => self.begin(0x13, &[(1, 1), (0, 2)])?,
                edge => self.begin(0x2B, &[(1, 4), (((edge == Edge::High) == (length > 0)).into(), 1)])?,
            }
            if length == 0 {
                return Ok(());
            }
        }
        if length <= WORD.into() {
            return self.begin(0x12, &[(length as u32, 2), (count, 2)]);
        }
        (0..count).try_for_each(|_| self.pause(milliseconds(length)))
    }
}

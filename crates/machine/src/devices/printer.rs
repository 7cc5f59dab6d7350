//! The TS2040, which speaks the ZX Printer's protocol.
//!
//! The real one's speed is unmeasured, so this head moves as fast as it is watched: one step for each read of its
//! port, waiting at each dot for the write that answers it.

use tsplay_media::saved::saved_as;

/// 256 dots, leftmost in the top bit of the first byte; 1 is black.
pub type DotRow = [u8; 32];

/// Steps that the head takes off the paper, in the last half of which it signals the start of a row.
const MARGIN: i16 = 8;
/// Reads after which the head leaves a dot unanswered, as for a driver that ends its rows early.
const PATIENCE: u8 = 8;

const PRESENT: u8 = 0x3E;
const READY_FOR_DOT: u8 = 0x01;
const MOTOR_OFF: u8 = 0x04;
const STYLUS: u8 = 0x80;

/// The mechanism. The paper is not kept here, since rewinding time does not unprint it.
#[derive(Clone, Debug, Default)]
pub struct Printer {
    running: bool,
    stylus: bool,
    /// The dot under the head; negative in the margin.
    position: i16,
    reads_left: u8,
    row: DotRow,
}

saved_as!(struct Printer => Printer { running, stylus, position, reads_left, row });

impl Printer {
    /// Reads the status, and may finish a row.
    pub fn read(&mut self, paper: &mut Vec<DotRow>) -> u8 {
        if !self.running {
            return PRESENT;
        }
        match self.reads_left.checked_sub(1) {
            Some(left) => self.reads_left = left,
            None => self.step(paper),
        }
        let at_edge = (-MARGIN / 2..0).contains(&self.position);
        let ready = self.position >= 0 || self.position == -MARGIN;
        PRESENT | if ready { READY_FOR_DOT } else { 0 } | if at_edge || self.stylus { STYLUS } else { 0 }
    }

    /// Sets the motor and the stylus.
    pub fn write(&mut self, value: u8, paper: &mut Vec<DotRow>) {
        (self.stylus, self.reads_left) = (value & STYLUS != 0, 0);
        if !self.running {
            self.position = -MARGIN;
        } else if self.position == 255 || value & MOTOR_OFF != 0 && self.position >= 0 {
            self.burn();
            self.finish_row(paper);
            // The first read after the last dot must still say ready, because the TS1000's ROM waits for that.
            self.position -= 1;
        }
        self.running = value & MOTOR_OFF == 0;
    }

    fn step(&mut self, paper: &mut Vec<DotRow>) {
        self.burn();
        self.position = self.position.saturating_add(1);
        if self.position > 255 {
            self.finish_row(paper);
        }
        self.reads_left = if self.position >= 0 { PATIENCE } else { 0 };
    }

    fn burn(&mut self) {
        if let (true, Ok(dot)) = (self.stylus, u8::try_from(self.position)) {
            self.row[usize::from(dot / 8)] |= 0x80 >> (dot % 8);
        }
    }

    fn finish_row(&mut self, paper: &mut Vec<DotRow>) {
        paper.push(std::mem::take(&mut self.row));
        self.position = -MARGIN;
    }
}

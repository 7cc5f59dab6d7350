//! What BASIC has done so far: where it is, where its time went, and which statement drew what.

use serde::Serialize;

use super::Place;
use tsplay_machine::Machine;
use tsplay_machine::inspection::{TEXT_COLUMNS, TEXT_ROWS};
use tsplay_media::time::Tstates;

/// The time that a line has taken, waits included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineTime {
    /// Its number.
    pub line: u16,
    /// How often its first statement has begun.
    pub runs: u32,
    /// In emulated time.
    pub seconds: f64,
}

/// The statement that last changed a cell of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Drawn {
    /// Which statement it is.
    pub place: Place,
    /// When it began.
    pub time: Tstates,
}

/// One run of a statement.
#[derive(Clone, Copy)]
pub(crate) struct Begun {
    pub place: Place,
    pub time: Tstates,
}

/// The end of one statement, and the beginning of another or of a report. A direct command is neither.
pub(super) struct Boundary {
    pub ended: Option<Begun>,
    pub begun: Option<Begun>,
}

#[derive(Clone, Copy)]
struct Total {
    line: u16,
    runs: u32,
    time: Tstates,
}

#[derive(Clone, Default)]
pub(crate) struct Record {
    current: Option<Begun>,
    /// How many boundaries have passed.
    pub boundaries: u64,
    /// In order of line.
    totals: Vec<Total>,
    /// The program's length and the tape's block at the last boundary. When both change, another program has loaded.
    program: [usize; 2],
    /// Display memory at the last boundary, and for each cell, what last changed it.
    display: Vec<u8>,
    drawn: Vec<Option<Begun>>,
}

impl Record {
    /// A record that begins now, perhaps in the middle of a statement.
    pub fn new(machine: &Machine) -> Self {
        let mut record = Self { drawn: vec![None; TEXT_ROWS * TEXT_COLUMNS], ..Self::default() };
        record.note_drawing(machine);
        record.program = program_of(machine);
        let statement = machine.basic_layout().statement.map_or(1, |addr| machine.peek(addr).max(1));
        let line = machine.basic().line.filter(|&line| line != 0 && machine.observed().statement_at.is_some());
        // One T-state earlier, so that this is not taken for the statement's very beginning.
        let time = machine.now().saturating_sub(1);
        record.current = line.map(|line| Begun { place: Place { line, statement }, time });
        record
    }

    /// The statement that is running.
    pub fn current(&self, machine: &Machine) -> Option<Begun> {
        // NEW and a reset end a statement with no report.
        self.current.filter(|_| machine.observed().statement_at.is_some())
    }

    /// Whether a statement is about to run, so that BASIC's memory may be moved.
    pub fn is_at_boundary(&self, machine: &Machine) -> bool {
        self.current.is_some_and(|begun| begun.time == machine.now())
    }

    pub(super) fn note_boundary(&mut self, machine: &Machine) -> Boundary {
        let (time, program) = (machine.now(), program_of(machine));
        self.note_drawing(machine);
        let ended = self.current;
        self.add_time(time);
        if program[0] != self.program[0] && program[1] != self.program[1] {
            self.totals.clear();
        }
        let place = machine.beginning_statement().filter(|_| machine.observed().report.is_none());
        if let Some(place) = place {
            self.total(place.line).runs += u32::from(place.statement == 1);
        }
        self.current = place.map(|place| Begun { place, time });
        (self.program, self.boundaries) = (program, self.boundaries + 1);
        Boundary { ended, begun: self.current }
    }

    /// An edit may have put another line in the place of the one that was about to run.
    pub fn note_edit(&mut self, machine: &Machine) {
        if self.is_at_boundary(machine) {
            self.current = machine.beginning_statement().map(|place| Begun { place, time: machine.now() });
        }
    }

    fn total(&mut self, line: u16) -> &mut Total {
        let index = self.totals.partition_point(|total| total.line < line);
        if self.totals.get(index).is_none_or(|total| total.line != line) {
            self.totals.insert(index, Total { line, runs: 0, time: 0 });
        }
        &mut self.totals[index]
    }

    fn add_time(&mut self, now: Tstates) {
        if let Some(begun) = self.current {
            self.total(begun.place.line).time += now - begun.time;
        }
    }

    fn note_drawing(&mut self, machine: &Machine) {
        let mut at = 0;
        machine.display_strips(&mut |row, strip| {
            if self.display.len() == at {
                self.display.extend_from_slice(strip);
            }
            let known = &mut self.display[at..at + TEXT_COLUMNS];
            if known != strip {
                for column in (0..TEXT_COLUMNS).filter(|&column| known[column] != strip[column]) {
                    self.drawn[row * TEXT_COLUMNS + column] = self.current;
                }
                known.copy_from_slice(strip);
            }
            at += TEXT_COLUMNS;
        });
    }

    /// Every line that has begun, in order.
    pub fn profile(&self, machine: &Machine) -> Vec<LineTime> {
        let mut record = Self { current: self.current(machine), totals: self.totals.clone(), ..Self::default() };
        record.add_time(machine.now());
        let second = f64::from(machine.config().clock_hz());
        let in_seconds = |&Total { line, runs, time }: &Total| LineTime { line, runs, seconds: time as f64 / second };
        record.totals.iter().map(in_seconds).collect()
    }

    pub fn drawn(&self, machine: &Machine, row: usize, column: usize) -> Option<Drawn> {
        let mut record = self.clone();
        record.note_drawing(machine);
        let begun = (row < TEXT_ROWS && column < TEXT_COLUMNS).then(|| record.drawn[row * TEXT_COLUMNS + column])??;
        Some(Drawn { place: begun.place, time: begun.time })
    }
}

fn program_of(machine: &Machine) -> [usize; 2] {
    [machine.basic().program.len(), machine.deck().position().0]
}

//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tsplay_host::files::ignoring_broken_pipe;
use tsplay_host::text::one_line;
use tsplay_host::{Progress, Reporter};
use tsplay_media::error::{Error, Result};

pub fn print(text: &str) -> Result<()> {
    ignoring_broken_pipe(io::stdout().write_all(text.as_bytes()))
        .map_err(|cause| Error::io(format!("Cannot write the output: {cause}.")))
}

pub fn print_lines(lines: &[impl Display]) -> Result<()> {
    print(&lines.iter().map(|line| one_line(&line.to_string()) + "\n").collect::<String>())
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value).unwrap_or_default() + "\n"))
}

/// Reports on standard error. Progress is shown only if that is a terminal.
#[derive(Default)]
pub struct Terminal {
    bar: Mutex<Option<ProgressBar>>,
}

impl Reporter for Terminal {
    fn warn(&self, warning: &str) {
        self.tell(&format!("warning: {warning}"));
    }

    fn tell(&self, remark: &str) {
        // With standard error gone there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "tsplay: {}", one_line(remark));
    }

    fn progress(&self, progress: Progress) {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Decoded { thousandths } => bar
                .get_or_insert_with(|| new_bar(1000, "Listening to the recording {bar:30} {percent}%"))
                .set_position(thousandths.into()),
            Progress::Files { count } => {
                *bar = Some(new_bar(count, "{bar:30} {pos}/{len} files, {eta} left  {wide_msg}"))
            }
            Progress::FileBegun { name } => bar.iter().for_each(|bar| bar.set_message(one_line(name))),
            Progress::FileDone => bar.iter().for_each(|bar| bar.inc(1)),
            Progress::Ended => bar.take().iter().for_each(ProgressBar::finish_and_clear),
        }
    }
}

fn new_bar(length: usize, template: &str) -> ProgressBar {
    ProgressBar::new(length as u64).with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

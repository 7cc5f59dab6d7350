//! The report as JSON and as CSV.

use std::io::{self, Write};

use tsplay_host::text::one_line;

use super::report::Report;

const COLUMNS: &str = "file,member,number,program,title,machine,status,report,line,statement,error,start,keys,warnings,\
    picture,link,first_screen,faults,replay,replay_link,senseless_answers,noise,findings,mends,statements,reached";
/// A spreadsheet's cell holds 32,767 characters.
const LONGEST_CELL: usize = 30_000;

/// A row to a line, so that two reports can be compared with ordinary tools.
pub fn json(report: &Report, file: &mut dyn Write) -> io::Result<()> {
    file.write_all(b"[")?;
    let mut separator = "\n";
    report.each_row(|row| {
        file.write_all(std::mem::replace(&mut separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut *file, row)?)
    })?;
    file.write_all(b"\n]\n")
}

pub fn csv(report: &Report, file: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    table.write_record(COLUMNS.split(','))?;
    report.each_row(|row| {
        let report = row.report.as_ref();
        let faults = |is_answer| row.play.faults.iter().filter(move |fault| fault.is_answer() == is_answer);
        let messages = |is_answer| joined(faults(is_answer).map(|fault| fault.message.clone()));
        let stop = row.play.stop().or(faults(false).next());
        let mut mends: Vec<_> = row.findings.iter().filter_map(|finding| finding.fix.clone()).collect();
        mends.dedup();
        let cells = [
            Some(row.file.clone()),
            row.member.clone(),
            row.number.map(|number| number.to_string()),
            row.program.clone(),
            Some(row.title.clone()),
            row.machine.clone(),
            Some(row.status.clone()),
            report.map(|report| format!("{} {}", report.code, report.text)),
            report.map(|report| report.line.to_string()),
            report.map(|report| report.statement.to_string()),
            row.error.clone(),
            Some(row.start.join(" ")),
            row.keys.clone(),
            Some(row.warnings.join(" ")),
            row.picture.clone(),
            row.link.clone(),
            row.first_screen.as_ref().map(|first| first.status.clone()),
            messages(false),
            stop.map(|fault| fault.replay.clone()),
            stop.and_then(|fault| fault.link.clone()),
            messages(true),
            row.play.noise.then(|| "noise".into()),
            joined(row.findings.iter().map(ToString::to_string)),
            joined(mends.into_iter()),
            row.play.statements.map(|count| count.to_string()),
            row.play.reached.map(|count| count.to_string()),
        ];
        Ok(table.write_record(cells.map(|cell| as_text(cell.unwrap_or_default())))?)
    })?;
    table.flush()
}

/// As many as fit in a cell. Each row of the table stays on one line.
fn joined(items: impl Iterator<Item = String>) -> Option<String> {
    let cell = one_line(&items.collect::<Vec<_>>().join(" | "));
    Some(cell.char_indices().nth(LONGEST_CELL).map(|(at, _)| format!("{}…", &cell[..at])).unwrap_or(cell))
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    if cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
        format!("'{cell}")
    } else {
        cell
    }
}

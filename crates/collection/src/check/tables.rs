//! The report as JSON and as CSV.

use std::io::{self, Write};

use super::report::Report;

const COLUMNS: &str =
    "file,member,number,program,title,machine,status,report,line,statement,error,start,keys,warnings,picture,link";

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
        ];
        Ok(table.write_record(cells.map(|cell| as_text(cell.unwrap_or_default())))?)
    })?;
    table.flush()
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    if cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) {
        format!("'{cell}")
    } else {
        cell
    }
}

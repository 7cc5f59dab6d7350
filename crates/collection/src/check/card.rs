//! One program in the gallery: its picture and verdict, and what is wrong with it.

use std::io::{Result, Write};

use html_escape::encode_quoted_attribute as escape;
use tsplay_host::proofs::Remark;
use tsplay_host::text::counted;

use super::report::MARKS;
use crate::survey::row::{Fault, Row, is_good};

/// The JSON has them all.
const MOST_FINDINGS: usize = 30;
const MOST_UNREACHED: usize = 100;
const MOST_KEYS: usize = 80;

pub fn card(row: &Row, change: Option<String>, page: &mut dyn Write) -> Result<()> {
    let marks: String = MARKS.iter().filter(|(_, has)| has(row)).map(|(mark, _)| format!(" {mark}")).collect();
    let changed = if change.is_some() { " changed" } else { "" };
    writeln!(page, r#"<article class="all {}{marks}{changed}">"#, escape(&row.status))?;
    let title = escape(&row.title);
    match &row.picture {
        Some(picture) => writeln!(
            page,
            r#"<img src="{}" alt="The screen of {title}" width="640" height="480" loading="lazy">"#,
            escape(picture)
        )?,
        None => writeln!(page, r#"<p class="blank">{}</p>"#, escape(row.error.as_deref().unwrap_or_default()))?,
    }
    let play =
        row.link.as_ref().map(|link| format!(r#"<a href="{}" aria-label="Play {title}">Play</a>"#, escape(link)));
    writeln!(page, "<div><h2>{title}</h2>{}</div>", play.unwrap_or_default())?;
    writeln!(
        page,
        r#"<p class="verdict">{} <span>{}</span></p>"#,
        escape(&row.verdict()),
        escape(row.machine.as_deref().unwrap_or_default())
    )?;
    troubles(row, page)?;
    let warnings = row.warnings.iter().filter(|&warning| row.findings.iter().all(|it| it.to_string() != *warning));
    for note in change.iter().map(|change| format!("Changed: {change}.")).chain(warnings.cloned()) {
        writeln!(page, r#"<p class="note">{}</p>"#, escape(&note))?;
    }
    facts(row, page)?;
    writeln!(page, "</article>")
}

/// The stop that gave the verdict is in view, with the findings of its line. The rest are folded away.
fn troubles(row: &Row, page: &mut dyn Write) -> Result<()> {
    let (answers, stops): (Vec<_>, Vec<_>) = row.play.faults.iter().partition(|fault| fault.is_answer());
    let main = row.play.stop().or(stops.first().copied());
    if let Some(main) = main {
        fault(main, row, page)?;
    }
    let others = stops.into_iter().filter(|stop| main.is_none_or(|main| !std::ptr::eq(*stop, main))).collect();
    for (faults, name, after) in [(others, "more stop", ""), (answers, "stop", " after a senseless answer")] {
        if !faults.is_empty() {
            writeln!(page, "<details><summary>{}{after}</summary>", counted(faults.len(), name))?;
            faults.into_iter().try_for_each(|it| fault(it, row, page))?;
            writeln!(page, "</details>")?;
        }
    }
    if !row.findings.is_empty() {
        let (errors, all) = (row.findings.iter().filter(|it| it.is_error()).count(), row.findings.len());
        let is_unexplained = !is_good(&row.status) && main.is_none_or(|main| row.findings_at(main).next().is_none());
        let open = if errors > 0 && is_unexplained { " open" } else { "" };
        let counts = format!("{}, {}", counted(errors, "error"), counted(all - errors, "warning"));
        writeln!(page, "<details{open}><summary>Proofreading: {counts}</summary>")?;
        writeln!(page, r#"<div class="list" tabindex="0">"#)?;
        let mut findings: Vec<_> = row.findings.iter().collect();
        findings.sort_by_key(|finding| !finding.is_error());
        show_findings(&findings[..all.min(MOST_FINDINGS)], page)?;
        if all > MOST_FINDINGS {
            writeln!(page, "<p>The JSON has {} more.</p>", all - MOST_FINDINGS)?;
        }
        writeln!(page, "</div></details>")?;
    }
    Ok(())
}

fn fault(fault: &Fault, row: &Row, page: &mut dyn Write) -> Result<()> {
    writeln!(page, r#"<section class="fault"><p>{}</p>"#, escape(&fault.message))?;
    let skipped = fault.keys.chars().count().saturating_sub(MOST_KEYS);
    let last_keys =
        format!("{}{}", if skipped > 0 { "…" } else { "" }, String::from_iter(fault.keys.chars().skip(skipped)));
    let keys =
        if last_keys.is_empty() { "no keys".into() } else { format!("the keys <kbd>{}</kbd>", escape(&last_keys)) };
    writeln!(page, r#"<p class="aside">After {} seconds, with {keys}</p>"#, fault.seconds)?;
    let watch = fault.link.as_ref().map(|link| format!(r#"<a href="{}">Watch it</a> "#, escape(link)));
    let file =
        format!(r#"<a href="{}" download="{}.tsreplay">Replay file</a>"#, escape(&fault.replay), escape(&row.title));
    writeln!(page, r#"<p class="links">{}{file}</p>"#, watch.unwrap_or_default())?;
    show_findings(&row.findings_at(fault).take(MOST_FINDINGS).collect::<Vec<_>>(), page)?;
    writeln!(page, "</section>")
}

fn show_findings(findings: &[&Remark], page: &mut dyn Write) -> Result<()> {
    for (index, finding) in findings.iter().enumerate() {
        let [before, fault, after] = finding.excerpt.each_ref().map(escape);
        let (tone, place) = (escape(&finding.severity), finding.place());
        writeln!(page, r#"<p class="finding"><b class="{tone}">{place}:</b> {}</p>"#, escape(&finding.message))?;
        writeln!(page, "<pre>{before}<mark>{fault}</mark>{after}</pre>")?;
        // The findings of a line share its mend.
        if let Some(fix) =
            finding.fix.as_ref().filter(|_| findings.get(index + 1).is_none_or(|it| it.fix != finding.fix))
        {
            writeln!(page, r#"<p class="aside">Mend:</p><pre class="mend">{}</pre>"#, escape(fix))?;
        }
    }
    Ok(())
}

fn facts(row: &Row, page: &mut dyn Write) -> Result<()> {
    writeln!(page, "<details><summary>{}</summary><dl>", escape(row.file.rsplit('/').next().unwrap_or_default()))?;
    let program = row.number.zip(row.program.as_ref()).map(|(number, name)| format!("{number}: {name}"));
    let start = Some(row.start.join(" ")).filter(|start| !start.is_empty());
    let first = row.first_screen.as_ref().map(|first| first.status.clone()).filter(|first| *first != row.status);
    let coverage = row.play.reached.zip(row.play.statements.filter(|&statements| statements > 0));
    let reached =
        coverage.map(|(reached, statements)| format!("{reached} of {}", counted(statements as usize, "statement")));
    let lines: Vec<_> = row.play.unreached.iter().take(MOST_UNREACHED).map(u16::to_string).collect();
    let more = if row.play.unreached.len() > MOST_UNREACHED { " and more" } else { "" };
    let facts = [
        ("File", &Some(row.file.clone())),
        ("Member", &row.member),
        ("Program", &program),
        ("Start", &start),
        ("Keys", &row.keys),
        ("At first", &first),
        ("Played", &reached),
        ("Unreached", &(!lines.is_empty()).then(|| lines.join(", ") + more)),
    ];
    for (name, value) in facts {
        if let Some(value) = value {
            writeln!(page, "<dt>{name}</dt><dd>{}</dd>", escape(value))?;
        }
    }
    writeln!(page, "</dl></details>")
}

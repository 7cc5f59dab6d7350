//! The findings as text for a terminal.

use tsplay_host::text::counted;

use super::sources::label;
use super::{Item, Located, Outcome};

impl Outcome {
    /// What `tsplay lint` prints. A line may hold any character of a file, control codes too.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for item in &self.items {
            if let Some(fixed) = &item.fixed {
                for [before, after] in &fixed.changes {
                    lines.extend(rows(before, "- ").chain(rows(after, "+ ")));
                }
                lines.extend([fixed.sentence(), String::new()]);
            }
            show(item.left(), &mut lines);
        }
        lines.extend((self.programs > 0).then(|| self.count()));
        lines
    }

    fn count(&self) -> String {
        let left: Vec<_> = self.items.iter().flat_map(Item::left).collect();
        let errors = left.iter().filter(|found| found.remark.is_error()).count();
        let (warnings, programs) = (counted(left.len() - errors, "warning"), counted(self.programs, "program"));
        let has_written = self.written().next().is_some();
        let mends = left.iter().filter(|found| found.remark.fix.is_some()).count();
        let more = match () {
            _ if mends > 0 && !self.was_fixing => format!(" --fix would mend {mends}."),
            _ if mends > 0 && has_written => format!(" --fix on the new file would mend {mends}."),
            _ if mends == 0 && self.was_fixing && !has_written => " There is no mend, so nothing was written.".into(),
            _ => String::new(),
        };
        let unread = if self.failures > 0 { format!(" {} failed.", counted(self.failures, "file")) } else { "".into() };
        let left = if has_written { " left" } else { "" };
        format!("{} and {warnings}{left} in {programs}.{more}{unread}", counted(errors, "error"))
    }
}

fn rows<'a>(text: &'a str, margin: &'a str) -> impl Iterator<Item = String> {
    text.split(['\n', '\r']).filter(|row| !row.is_empty()).map(move |row| format!("{margin}{row}"))
}

fn show(findings: &[Located], lines: &mut Vec<String>) {
    for (index, found) in findings.iter().enumerate() {
        let (remark, [before, fault, after]) = (&found.remark, &found.remark.excerpt);
        lines.push(format!("{}: {}: {}: {}", heading(found), remark.place(), remark.severity, remark.message));
        let margin = format!("  row {:<4}", remark.row);
        let (gap, mark) = (" ".repeat(before.chars().count()), "^".repeat(fault.chars().count().max(1)));
        lines.push(format!("{margin}| {before}{fault}{after}"));
        lines.push(format!("{:1$}| {gap}{mark}", "", margin.len()));
        // The findings of a line share its mend.
        let is_shared = findings.get(index + 1).is_some_and(|next| next.remark.fix == remark.fix);
        let margin = format!("{:1$}| ", "  mend", margin.len());
        lines.extend(remark.fix.iter().filter(|_| !is_shared).flat_map(|fix| rows(fix, &margin)));
        lines.push(String::new());
    }
}

fn heading(found: &Located) -> String {
    let member = found.member.as_ref().map(|member| format!("#{member}")).unwrap_or_default();
    let program = match &found.program {
        _ if !found.is_one_of_many => String::new(),
        Some(name) => format!(", program {} \"{name}\"", found.number),
        None => format!(", program {}", found.number),
    };
    format!("{}{member}{program}", label(&found.file))
}

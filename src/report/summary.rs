//! A graded class on the terminal: the spread, and everybody whom the teacher must see to.

use std::collections::BTreeSet;

use super::figures::some_of;
use super::overview::{self, Attention, Spread};
use super::style::{self, paint};
use super::terminal::layout::{Align, heading, one_line, table};
use crate::class::{ClassResults, StudentResult};
use crate::marks;
use crate::text::counted;

const BAR_WIDTH: usize = 30;
/// The report has the rest.
const MOST_NAMES: usize = 12;

pub fn class_summary(results: &ClassResults) -> String {
    let students = counted(results.students.len(), "student");
    let title = format!("{}: {students}", one_line(&results.title));
    let verdicts = overview::verdicts(results).into_iter();
    let verdicts: Vec<String> = verdicts
        .map(|(verdict, count)| paint(style::of(verdict), format!("{count} {}", verdict.words())))
        .collect();
    let mut shown = format!(
        "{} (seed {}, isolation {})\n  {}\n",
        paint(style::HEADING, title),
        results.seed,
        one_line(&results.isolation),
        verdicts.join(", ")
    );
    shown.extend(Spread::of(results).as_ref().map(spread));
    shown += &parts(results);
    shown += &super::mistakes::class_summary(results);
    shown += &needing_a_look(results);
    shown += &waiting(results);
    let those = |test: fn(&StudentResult) -> bool| results.students.iter().filter(move |s| test(s));
    let missing = those(|s| !s.has_hand_in()).map(|s| &s.student.name);
    shown += &listed("Handed in nothing", missing);
    let unmatched = those(|s| s.student.unmatched).map(|s| &s.student.source);
    shown += &listed("Match nobody on the roster", unmatched);
    let sets = overview::identical(results);
    if !sets.is_empty() {
        let keys = sets
            .iter()
            .flat_map(|(_, set)| set)
            .map(|row| &row.student.key);
        let students = counted(BTreeSet::from_iter(keys).len(), "student");
        let sets = counted(sets.len(), "set");
        shown += &format!("\nByte-identical programs: {students} in {sets}.\n");
    }
    shown + &super::similar::class_summary(results)
}

/// Those whose mark waits for the teacher, or was made without a time.
pub fn waiting(results: &ClassResults) -> String {
    let lists = overview::waiting(results).into_iter();
    lists
        .map(|(title, rows)| listed(&one_line(&title), rows.iter().map(|row| &row.student.name)))
        .collect()
}

/// The warning that the hand-ins of these students are an earlier run's.
pub fn kept_hand_ins(names: &[String]) -> String {
    let names = Vec::from_iter(names.iter().map(|name| one_line(name)));
    format!(
        "kept {} of an earlier run that this download lacks: {}. --forget-absent drops them",
        counted(names.len(), "hand-in"),
        some_of(&names, MOST_NAMES)
    )
}

fn parts(results: &ClassResults) -> String {
    let rows = Vec::from_iter(overview::parts(results).into_iter().map(|part| {
        let mean = marks::percent_or_blank(part.mean);
        let cells = [
            part.name.to_owned(),
            mean,
            part.full.to_string(),
            part.absent.to_string(),
        ];
        cells.map(|cell| (style::PLAIN, cell)).into()
    }));
    let columns = [
        ("Part", Align::Left),
        ("Mean score", Align::Right),
        ("Full marks", Align::Right),
        ("Absent", Align::Right),
    ];
    match rows.is_empty() {
        true => String::new(),
        false => format!("\n{}", table(&columns, &rows)),
    }
}

fn spread(spread: &Spread) -> String {
    let mut shown = heading(&format!(
        "Scores: mean {}, median {}",
        spread.mean, spread.median
    ));
    let width = spread.tallest().to_string().len();
    for (band, &count) in spread.bands.iter().enumerate().rev() {
        let bar = "█".repeat((count * BAR_WIDTH).div_ceil(spread.tallest().max(BAR_WIDTH)));
        let line = format!("  {:>5}  {count:>width$} {bar}", Spread::band_name(band));
        shown += line.trim_end();
        shown.push('\n');
    }
    shown
}

fn needing_a_look(results: &ClassResults) -> String {
    let attention = Attention::of(results);
    let name = |row: &StudentResult| paint(style::WARNING, one_line(&row.student.name));
    let shared = attention.shared.iter().map(|(cause, rows)| {
        let names = Vec::from_iter(rows.iter().map(|row| name(row)));
        let (cause, names) = (one_line(cause), some_of(&names, MOST_NAMES));
        format!("  {cause}\n    {} students: {names}\n", rows.len())
    });
    let own = (attention.own.iter())
        .map(|(row, reasons)| format!("  {}: {}\n", name(row), one_line(reasons)));
    let lines: Vec<String> = shared.chain(own).collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut shown = heading(&format!("Needs a look ({})", attention.students));
    shown.extend(lines.iter().take(MOST_NAMES).map(String::as_str));
    if lines.len() > MOST_NAMES {
        shown += &format!("  and {} more, in the report\n", lines.len() - MOST_NAMES);
    }
    shown
}

fn listed<'a>(title: &str, names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<String> = names.map(|name| one_line(name)).collect();
    match names.len() {
        0 => String::new(),
        count => {
            heading(&format!("{title} ({count})")) + &format!("  {}\n", some_of(&names, MOST_NAMES))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::{Finding, HabitFinding};
    use crate::report::made_up;

    #[test]
    fn the_summary_names_everybody_who_needs_the_teacher() {
        insta::assert_snapshot!(style::unpainted(&class_summary(&made_up::class())));
    }

    #[test]
    fn a_cause_that_students_share_is_listed_once_whatever_its_line() {
        let mut class = made_up::class();
        for (line, row) in (1..).zip(&mut class.students[1..4]) {
            let kind = HabitFinding::MissingPackage {
                name: "numpy".into(),
            };
            let findings = &mut row.parts[0].judgement.findings;
            findings.push(Finding::on_line(kind, "main.py", line));
        }
        let summary = style::unpainted(&class_summary(&class));
        let names = "\n    3 students: Student Beta, Student Gamma, Student Delta\n";
        let (_, needing_a_look) = summary.split_once("Needs a look").unwrap();
        assert_eq!(needing_a_look.matches("numpy").count(), 1, "{summary}");
        assert!(
            summary.contains(names) && summary.contains("Needs a look (4)"),
            "{summary}"
        );
    }

    #[test]
    fn a_class_without_marks_has_no_spread() {
        let mut class = made_up::class();
        class
            .students
            .retain(|student| student.mark().score.is_none());
        assert!(!class_summary(&class).contains("mean"));
    }
}

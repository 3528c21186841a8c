//! A graded class on the terminal: the spread, and everybody whom the teacher must see to.

use super::figures::some_of;
use super::overview::{self, Spread};
use super::style::{self, paint};
use super::terminal::layout::{heading, one_line};
use crate::class::{ClassResults, StudentResult};
use crate::text::counted;
use crate::verdict::Verdict;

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
    shown += &needing_a_look(results);
    let those = |test: fn(&StudentResult) -> bool| results.students.iter().filter(move |s| test(s));
    let missing = those(|s| s.verdict == Verdict::Missing).map(|s| &s.student);
    shown += &listed("Handed in nothing", missing);
    let unmatched = those(|s| s.unmatched).map(|s| &s.source);
    shown += &listed("Match nobody on the roster", unmatched);
    let sets = overview::identical(results);
    if !sets.is_empty() {
        let students = counted(sets.iter().map(Vec::len).sum(), "student");
        let sets = counted(sets.len(), "set");
        shown += &format!("\nByte-identical programs: {students} in {sets}.\n");
    }
    shown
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
    let lines: Vec<String> = (results.students.iter())
        .filter_map(|student| {
            let reason = one_line(&overview::reason_to_look(student)?);
            let name = paint(style::WARNING, one_line(&student.student));
            Some(format!("  {name}: {reason}\n"))
        })
        .collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut shown = heading(&format!("Needs a look ({})", lines.len()));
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
    use crate::report::examples;

    #[test]
    fn the_summary_names_everybody_who_needs_the_teacher() {
        insta::assert_snapshot!(style::unpainted(&class_summary(&examples::class())));
    }

    #[test]
    fn a_class_without_marks_has_no_spread() {
        let mut class = examples::class();
        class.students.retain(|student| student.score.is_none());
        assert!(!class_summary(&class).contains("mean"));
    }
}

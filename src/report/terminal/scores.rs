//! The table of a judgement: a line a group, and under it, if asked, a line a case.

use anstyle::Style;

use super::layout::{self, Align};
use crate::judge::{CaseResult, Judgement};
use crate::marks;
use crate::measure::Measure;
use crate::report::figures::{self, Usage};
use crate::report::style::{self, PLAIN};
use crate::verdict::Verdict;

const COLUMNS: [(&str, Align); 7] = [
    ("Tests", Align::Left),
    ("Result", Align::Left),
    ("Marks", Align::Right),
    ("Right", Align::Right),
    ("Skipped", Align::Right),
    ("Time", Align::Right),
    ("Memory", Align::Right),
];

pub fn table(judgement: &Judgement, every_case: bool) -> String {
    let mut rows = Vec::new();
    let row = |name: &str, verdict, marks, cases: &[&CaseResult], usage| {
        row(name, verdict, marks, cases, usage, &judgement.measures)
    };
    for (group, cases) in figures::by_group(judgement) {
        let (marks, usage) = (
            figures::group_marks_in_words(group),
            Usage::of_group(group, &cases),
        );
        rows.push(match cases[..] {
            [only] if every_case => row(&only.name, only.verdict, marks, &cases, usage),
            _ => row(
                &figures::group_title(group, &cases),
                group.verdict,
                marks,
                &cases,
                usage,
            ),
        });
        for case in cases.iter().filter(|_| every_case && cases.len() > 1) {
            let share = (case.score.filter(|_| case.verdict == Verdict::Partial))
                .map(|score| format!("{}%", marks::percent(score * 100.0)));
            let name = format!("  {}", case.name);
            rows.push(row(
                &name,
                case.verdict,
                share.unwrap_or_default(),
                &[case],
                Usage::of(&[case]),
            ));
        }
    }
    let titles: Vec<_> = judgement.measures.iter().map(figures::title).collect();
    let measures = titles.iter().map(|title| (title.as_str(), Align::Right));
    layout::table(&Vec::from_iter(COLUMNS.into_iter().chain(measures)), &rows)
}

fn row(
    name: &str,
    verdict: Verdict,
    marks: String,
    cases: &[&CaseResult],
    usage: Option<Usage>,
    measures: &[Measure],
) -> Vec<(Style, String)> {
    let right = cases.iter().filter(|case| case.verdict.is_right()).count();
    let tally = match cases.len() {
        ..=1 => String::new(),
        all => format!("{right} of {all}"),
    };
    let is_skipped = |case: &&&CaseResult| case.verdict == Verdict::Skipped;
    let skipped = match cases.iter().filter(is_skipped).count() {
        count if count == 0 || cases.len() == 1 => String::new(),
        count => count.to_string(),
    };
    let mut cells = vec![marks, tally, skipped];
    if let Some(usage) = usage {
        cells.extend([usage.time(), usage.memory()]);
        cells.extend(usage.quantities(measures));
    }
    let first = [(PLAIN, name.into()), (style::of(verdict), verdict.words())];
    let rest = cells.into_iter().map(|cell| (PLAIN, cell));
    first.into_iter().chain(rest).collect()
}

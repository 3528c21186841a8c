//! `grades.csv`: a row a student, safe to open in a spreadsheet.

use std::collections::HashSet;
use std::io::{self, Write};

use super::{breakdown, figures};
use crate::assignment::Scheme;
use crate::class::{ClassResults, StudentResult};
use crate::{marks, text};

const PROBLEM_COLUMNS: [&str; 7] = [
    "student",
    "id",
    "verdict",
    "score",
    "late",
    "language",
    "needs_look",
];
/// After a lone problem's groups, if anybody has a decided score or a comment.
const DECIDED_COLUMNS: [&str; 2] = ["judged_score", "comment"];
const ASSIGNMENT_COLUMNS: [&str; 7] = [
    "student",
    "id",
    "score",
    "points",
    "late_percent",
    "needs_look",
    "comment",
];
/// After an assignment's parts and manual items.
const DETAIL_COLUMNS: [&str; 2] = ["judged_score", "submitted"];
/// Without it Excel reads UTF-8 in a local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const LONGEST_CELL: usize = 2000;

pub fn write(out: &mut dyn Write, results: &ClassResults) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut sheet = csv::Writer::from_writer(out);
    if results.scheme.is_lone_problem() {
        let groups = &results.tests[0].groups;
        let is_decided = |row: &StudentResult| row.decided.sets_marks() || row.comment().is_some();
        let has_decisions = results.students.iter().any(is_decided);
        let last: &[&str] = if has_decisions { &DECIDED_COLUMNS } else { &[] };
        sheet.write_record(header(&PROBLEM_COLUMNS, groups, "group ", last))?;
        for row in &results.students {
            sheet.write_record(problem_row(row, groups, has_decisions))?;
        }
    } else {
        let items = results.scheme.parts.iter().chain(&results.scheme.manual);
        let names = Vec::from_iter(items.map(|item| item.name.clone()));
        sheet.write_record(header(
            &ASSIGNMENT_COLUMNS,
            &names,
            "part ",
            &DETAIL_COLUMNS,
        ))?;
        for row in &results.students {
            sheet.write_record(assignment_row(row, &results.scheme))?;
        }
    }
    sheet.flush()
}

/// The teacher's `names` stand between the fixed columns, with `prefix` where they would repeat one.
fn header(first: &[&str], names: &[String], prefix: &str, last: &[&str]) -> Vec<String> {
    let owned = |titles: &[&str]| Vec::from_iter(titles.iter().map(|title| title.to_string()));
    let mut taken = HashSet::<String>::from_iter([owned(first), owned(last)].concat());
    let names = names.iter().map(|name| {
        let mut title = inert(name);
        while !taken.insert(title.to_lowercase()) {
            title.insert_str(0, prefix);
        }
        title
    });
    [owned(first), names.collect(), owned(last)].concat()
}

fn reasons(row: &StudentResult) -> String {
    inert(&Vec::from_iter(row.reasons_to_look().map(|it| it.sentence())).join(" "))
}

fn comment(row: &StudentResult) -> String {
    inert(&row.decided.comment.replace(['\n', '\t'], " "))
}

fn problem_row(row: &StudentResult, groups: &[String], has_decisions: bool) -> Vec<String> {
    let (student, mark) = (&row.student, row.mark());
    let language = row
        .judgements()
        .find_map(|judged| judged.language.as_deref());
    let mut cells = vec![
        inert(&student.name),
        inert(&student.id),
        mark.verdict.name().to_owned(),
        marks::percent_or_blank(mark.score),
        student.late.to_string(),
        inert(language.unwrap_or("")),
        reasons(row),
    ];
    let scores = figures::group_scores(row, groups).into_iter();
    cells.extend(scores.map(|(_, score)| marks::percent_or_blank(score)));
    if has_decisions {
        cells.extend([
            marks::percent_or_blank(row.breakdown.judged_score),
            comment(row),
        ]);
    }
    cells
}

fn assignment_row(row: &StudentResult, scheme: &Scheme) -> Vec<String> {
    let breakdown = &row.breakdown;
    let mut cells = vec![
        inert(&row.student.name),
        inert(&row.student.id),
        marks::percent_or_blank(breakdown.score),
        marks::scaled_or_blank(breakdown.score, scheme.points()),
        marks::percent_or_blank(breakdown.late_percent()),
        reasons(row),
        comment(row),
    ];
    let parts = scheme.parts.iter().enumerate();
    cells.extend(parts.map(|(at, part)| marks::scaled_or_blank(breakdown.part(at), part.points)));
    let manual = (0..scheme.manual.len()).map(|at| row.decided.manual(at));
    cells.extend(manual.map(|points| points.map(|it| it.to_string()).unwrap_or_default()));
    cells.push(marks::percent_or_blank(breakdown.judged_score));
    cells.push(match row.decided.submitted.or(row.student.submitted) {
        Some(time) => breakdown::time(time),
        None if row.has_hand_in() => "unknown".to_owned(),
        None => String::new(),
    });
    cells
}

/// `raw` as a cell that no spreadsheet takes for a formula, even one that splits at semicolons.
fn inert(raw: &str) -> String {
    let mut cell = String::new();
    let mut at_start = true;
    for letter in text::one_line(raw, LONGEST_CELL).chars() {
        if at_start && "=+-@＝＋－＠".contains(letter) {
            cell.push('\'');
        }
        at_start = letter == ';' || (at_start && is_padding(letter));
        cell.push(letter);
    }
    cell
}

/// What a spreadsheet may trim from the start of a cell.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\u{200c}' | '\u{200d}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::made_up;

    #[test]
    fn a_student_without_a_mark_has_empty_scores() {
        let mut sheet = Vec::new();
        write(&mut sheet, &made_up::class()).unwrap();
        insta::assert_snapshot!(text::decode(&sheet));
    }

    #[test]
    fn no_cell_can_start_a_formula() {
        for (raw, cell) in [
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", " '@SUM(A1)"),
            ("\t=1", r"\t=1"),
            ("\u{3000}=1", "\u{3000}'=1"),
            ("a;-1", "a;'-1"),
            ("Anne-Alpha", "Anne-Alpha"),
        ] {
            assert_eq!(inert(raw), cell);
        }
    }
}

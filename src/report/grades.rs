//! `grades.csv`: a row a student, safe to open in a spreadsheet.

use std::collections::HashSet;
use std::io::{self, Write};

use super::figures;
use crate::class::{ClassResults, StudentResult};
use crate::{marks, text};

const COLUMNS: [&str; 7] = [
    "student",
    "id",
    "verdict",
    "score",
    "late",
    "language",
    "needs_look",
];
/// Without it Excel reads UTF-8 in a local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const LONGEST_CELL: usize = 2000;

pub fn write(out: &mut dyn Write, results: &ClassResults) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut sheet = csv::Writer::from_writer(out);
    let mut taken: HashSet<String> = COLUMNS.map(String::from).into();
    let groups = results.groups.iter().map(|group| {
        let mut title = inert(group);
        while !taken.insert(title.to_lowercase()) {
            title.insert_str(0, "group ");
        }
        title
    });
    sheet.write_record(COLUMNS.map(String::from).into_iter().chain(groups))?;
    for student in &results.students {
        sheet.write_record(row(student, &results.groups))?;
    }
    sheet.flush()
}

fn row(result: &StudentResult, groups: &[String]) -> impl Iterator<Item = String> {
    let (student, mark) = (&result.student, result.mark());
    let language = (result.judgement.as_ref()).and_then(|judged| judged.language.as_deref());
    let reasons = Vec::from_iter(result.reasons_to_look().map(ToString::to_string));
    let cells = [
        inert(&student.name),
        inert(&student.id),
        mark.verdict.name().to_owned(),
        marks::percent_or_blank(mark.score),
        student.late.to_string(),
        inert(language.unwrap_or("")),
        inert(&reasons.join(" ")),
    ];
    let scores = figures::group_scores(result, groups).into_iter();
    cells
        .into_iter()
        .chain(scores.map(|(_, score)| marks::percent_or_blank(score)))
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
    use crate::report::examples;

    #[test]
    fn a_student_without_a_mark_has_empty_scores() {
        let mut sheet = Vec::new();
        write(&mut sheet, &examples::class()).unwrap();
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

//! What this review has saved, so that a spreadsheet which saves an older copy over it is noticed.

use std::collections::BTreeMap;

use crate::assignment::Scheme;
use crate::class::Student;
use crate::class::decisions::Decisions;
use crate::text;

/// By the student's key, the part and the column.
#[derive(Default)]
pub struct SavedCells(BTreeMap<(String, Option<usize>, String), SavedCell>);

struct SavedCell {
    student: Student,
    earlier: Vec<String>,
    value: String,
}

impl SavedCells {
    pub fn note(
        &mut self,
        student: &Student,
        part: Option<usize>,
        column: &str,
        [old, new]: [String; 2],
    ) {
        let place = (student.key.clone(), part, column.to_owned());
        let cell = self.0.entry(place).or_insert_with(|| SavedCell {
            student: student.clone(),
            earlier: Vec::new(),
            value: String::new(),
        });
        cell.earlier.push(old);
        cell.value = new;
    }

    /// A warning for each cell that has one of its earlier values again.
    pub fn undone(&self, now: &Decisions, scheme: &Scheme) -> Vec<String> {
        let undone = self.0.iter().filter_map(|((_, part, column), cell)| {
            let value = now.text(&cell.student, *part, column, scheme);
            let part = part.and_then(|at| scheme.parts.get(at));
            let of_part = part.filter(|it| !it.name.is_empty());
            (value != cell.value && cell.earlier.contains(&value)).then(|| {
                format!(
                    "A save from another program undid what you entered here for {}: {column}{} \"{}\"",
                    cell.student.key,
                    of_part.map_or(String::new(), |it| format!(" of {}", it.name)),
                    text::one_line(&cell.value, 2000)
                )
            })
        });
        undone.collect()
    }
}

//! What the page asks to save, and the edits that follow for a student or a group.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use crate::class::decisions::{Decisions, Edit, GroupValues};
use crate::class::{ClassResults, StudentResult};
use crate::marks;
use crate::report::html;
use crate::text::{self, counted};

#[derive(Deserialize)]
pub struct Change {
    /// The students' keys. With more than one, it is a group's change.
    students: Vec<String>,
    /// The group's id.
    #[serde(default)]
    group: String,
    /// The [`html::hand_ins_digest`] that the page was made with.
    hand_ins: String,
    pub part: Option<usize>,
    pub column: String,
    /// What the field showed before it was edited.
    was: String,
    value: String,
}

impl Change {
    fn rows<'a>(&self, results: &'a ClassResults) -> Vec<&'a StudentResult> {
        let keys = HashSet::<_>::from_iter(&self.students);
        Vec::from_iter(
            results
                .students
                .iter()
                .filter(|row| keys.contains(&row.student.key)),
        )
    }

    /// The group and the column, by which [`GroupValues`] knows the field.
    pub fn field(&self) -> [&str; 2] {
        [&self.group, &self.column]
    }

    /// Whether it gives one value to a group. A group's comment is only added to each one's own.
    pub fn sets_group_value(&self) -> bool {
        self.students.len() > 1 && self.column != "comment"
    }

    /// What the field shows under `decisions`, which may spell a value otherwise than it was typed.
    pub fn shown(
        &self,
        results: &ClassResults,
        decisions: &Decisions,
        group_values: &GroupValues,
    ) -> String {
        let rows = self.rows(results);
        let members = decisions.members(&rows, self.part, &self.column, &results.scheme);
        group_values.shown(self.field(), &members)
    }

    /// Tells of the members for whom a group's value, as `results` now has it, may come as a surprise.
    pub fn remark(&self, results: &ClassResults, edited: &BTreeSet<String>) -> String {
        if !self.sets_group_value() {
            return String::new();
        }
        let (given, kept): (Vec<_>, Vec<_>) =
            (self.rows(results).into_iter()).partition(|row| edited.contains(&row.student.key));
        let lowered = given.iter().filter(|row| {
            let score = self
                .part
                .map_or(row.decided.score, |at| row.decided.part(at));
            let judged = (row.parts.get(self.part.unwrap_or_default()))
                .and_then(|part| part.judgement.score.map(marks::percent));
            self.column == "score" && score.is_some() && score < judged
        });
        let remarks = [
            (kept.len(), "Not changed for", " with a value of their own."),
            (lowered.count(), "It is less than the tests gave", "."),
        ];
        let remarks = remarks.into_iter().filter(|(count, ..)| *count > 0);
        let remarks = remarks
            .map(|(count, start, end)| format!("{start} {}{end}", counted(count, "student")));
        Vec::from_iter(remarks).join(" ")
    }

    pub fn edits<'a>(
        &'a self,
        results: &'a ClassResults,
        now: &Decisions,
        group_values: &GroupValues,
    ) -> Result<Vec<Edit<'a>>> {
        let (scheme, column, part) = (&results.scheme, &*self.column, self.part);
        let is_known = match part {
            Some(at) => at < scheme.parts.len() && ["score", "comment", "entry"].contains(&column),
            None => {
                ["score", "comment", "submitted", "deadline"].contains(&column)
                    || scheme.manual.iter().any(|item| item.name == column)
            }
        };
        ensure!(is_known, "there is no such field; reload the page");
        let rows = self.rows(results);
        ensure!(
            !rows.is_empty() && html::hand_ins_digest(&rows) == self.hand_ins,
            "the class was graded again with other files since this page was shown; look at it again first"
        );
        let value = self.value.trim();
        let members = now.members(&rows, part, column, scheme);
        let holders = group_values.holders(self.field(), &members);
        let shown = group_values.shown(self.field(), &members);
        ensure!(
            !self.sets_group_value() || [&*self.was, value, ""].contains(&&*shown),
            changed_meanwhile(&shown)
        );
        let holders = HashSet::<_>::from_iter(holders.iter().map(|(student, _)| &student.key));
        let mut edits = Vec::new();
        for &(student, ref old) in &members {
            let new = match (rows.len(), column) {
                (1, _) if old == value => continue,
                (1, _) if *old != self.was => bail!(changed_meanwhile(old)),
                (2.., "comment") => with_shared_lines(old, &self.was, value),
                (2.., _) if !old.is_empty() && !holders.contains(&student.key) => continue,
                _ => value.to_owned(),
            };
            edits.push(Edit {
                student,
                part,
                column,
                value: new,
            });
        }
        Ok(edits)
    }
}

fn changed_meanwhile(value: &str) -> String {
    format!(
        "this was changed meanwhile to \"{}\", which is kept. Enter yours again to replace it",
        text::one_line(value, 200)
    )
}

/// A student's own lines stay, and the group's follow them.
fn with_shared_lines(comment: &str, was: &str, shared: &str) -> String {
    let is_shared =
        |line: &str| !line.is_empty() && was.lines().chain(shared.lines()).any(|it| it == line);
    let own = Vec::from_iter(comment.lines().filter(|line| !is_shared(line))).join("\n");
    format!("{}\n{shared}", own.trim()).trim().to_owned()
}

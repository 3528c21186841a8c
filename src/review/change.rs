//! What the page asks to save, and the edits that follow for a student or a group.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use crate::class::decisions::{Decisions, Edit};
use crate::class::{ClassResults, StudentResult};
use crate::report::html;
use crate::text::{self, counted};

#[derive(Deserialize)]
pub struct Change {
    /// Keys. With more than one, it is a group's change.
    students: Vec<String>,
    /// The [`html::hand_ins_digest`] that the page was made with.
    hand_ins: String,
    part: Option<usize>,
    column: String,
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

    /// What the field shows under `decisions`, which may spell a value otherwise than it was typed.
    pub fn shown(&self, results: &ClassResults, decisions: &Decisions) -> String {
        let students = Vec::from_iter(self.rows(results).into_iter().map(|row| &row.student));
        decisions.shared_text(&students, self.part, &self.column, &results.scheme)
    }

    /// The edits, and a remark on those who keep what they have.
    pub fn edits<'a>(
        &'a self,
        results: &'a ClassResults,
        now: &Decisions,
    ) -> Result<(Vec<Edit<'a>>, String)> {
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
        let (mut edits, mut kept) = (Vec::new(), 0);
        for student in rows.iter().map(|row| &row.student) {
            let old = now.text(student, part, column, scheme);
            let new = match (rows.len(), column) {
                _ if old == value => continue,
                (1, _) if old != self.was => bail!(
                    "this was changed meanwhile to \"{}\", which is kept. Enter yours again to replace it",
                    text::one_line(&old, 200)
                ),
                (2.., "comment") => with_shared_lines(&old, &self.was, value),
                (2.., _) if old != self.was && !old.is_empty() => {
                    kept += 1;
                    continue;
                }
                _ => value.to_owned(),
            };
            edits.push(Edit {
                student,
                part,
                column,
                value: new,
            });
        }
        let remark = match kept {
            0 => String::new(),
            _ => format!(
                "Not changed for {} with another value of their own.",
                counted(kept, "student")
            ),
        };
        Ok((edits, remark))
    }
}

/// A student's own lines stay, and the group's follow them.
fn with_shared_lines(comment: &str, was: &str, shared: &str) -> String {
    let is_shared =
        |line: &str| !line.is_empty() && was.lines().chain(shared.lines()).any(|it| it == line);
    let own = Vec::from_iter(comment.lines().filter(|line| !is_shared(line))).join("\n");
    format!("{}\n{shared}", own.trim()).trim().to_owned()
}

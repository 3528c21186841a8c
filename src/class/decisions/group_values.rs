//! Which values were given to a whole group at once. The decisions file does not say, and a later
//! change for the group must leave each student's own value alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::class::stored::StateFile;
use crate::class::student::Student;

const FILE: StateFile = StateFile::new("group-values.json", 1);

#[derive(Default, Serialize, Deserialize)]
pub struct GroupValues {
    /// By the group's id, and then by column.
    groups: BTreeMap<String, BTreeMap<String, Given>>,
}

#[derive(Serialize, Deserialize)]
struct Given {
    value: String,
    /// The keys of the students who were given it.
    students: BTreeSet<String>,
}

/// A student, and what is decided for them under one column.
pub type Member<'a> = (&'a Student, String);

impl GroupValues {
    pub fn read(folder: &Path) -> Result<Self> {
        Ok(FILE.read(folder)?.unwrap_or_default())
    }

    /// Notes that `students` got `value` as members of `group`.
    pub fn record(
        &mut self,
        folder: &Path,
        [group, column]: [&str; 2],
        students: BTreeSet<String>,
        value: String,
    ) -> Result<()> {
        let columns = self.groups.entry(group.to_owned()).or_default();
        columns.insert(column.to_owned(), Given { value, students });
        FILE.write(folder, self)
    }

    /// The members who still have the value that the group was given. If there are none, a value
    /// that all the members have counts as the group's.
    pub fn holders<'a>(
        &self,
        [group, column]: [&str; 2],
        members: &'a [Member<'a>],
    ) -> Vec<&'a Member<'a>> {
        let given = self.groups.get(group).and_then(|it| it.get(column));
        let holders = Vec::from_iter(members.iter().filter(|(student, text)| {
            given.is_some_and(|it| it.value == *text && it.students.contains(&student.key))
        }));
        match holders.is_empty() && members.iter().all(|it| it.1 == members[0].1) {
            true => members.iter().collect(),
            false => holders,
        }
    }

    /// What a field for `members` shows: nothing while one of them lacks a value; else the lines
    /// that all their comments have, or the group's value.
    pub fn shown(&self, field @ [_, column]: [&str; 2], members: &[Member]) -> String {
        if members.iter().any(|(_, text)| text.is_empty()) {
            return String::new();
        }
        if let ("comment", [(_, first), others @ ..]) = (column, members) {
            let is_shared =
                |line: &&str| (others.iter()).all(|(_, text)| text.lines().any(|it| it == *line));
            let shared = Vec::from_iter(first.lines().filter(is_shared));
            return shared.join("\n").trim().to_owned();
        }
        let holders = self.holders(field, members);
        holders.first().map(|it| it.1.clone()).unwrap_or_default()
    }
}

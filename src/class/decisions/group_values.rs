//! Which values were given to a whole group at once. The decisions file does not say, and a later
//! change for the group must leave each student's own value alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::atomic;
use crate::class::out_dir;
use crate::class::student::Student;

const FORMAT: u32 = 1;
const FILE: &str = "group-values.json";

#[derive(Default, Serialize, Deserialize)]
pub struct GroupValues {
    format: u32,
    /// By the group's id, and then by column.
    groups: BTreeMap<String, BTreeMap<String, Given>>,
}

#[derive(Serialize, Deserialize)]
struct Given {
    value: String,
    /// Keys.
    students: BTreeSet<String>,
}

/// A student, and what is decided for them under one column.
pub type Member<'a> = (&'a Student, String);

impl GroupValues {
    pub fn read(folder: &Path) -> Result<Self> {
        Ok(out_dir::read_state(folder, FILE, FORMAT)?.unwrap_or_default())
    }

    /// Notes that `students` got `value` as members of `group`.
    pub fn record(
        &mut self,
        folder: &Path,
        [group, column]: [&str; 2],
        students: BTreeSet<String>,
        value: String,
    ) -> Result<()> {
        self.format = FORMAT;
        let columns = self.groups.entry(group.to_owned()).or_default();
        columns.insert(column.to_owned(), Given { value, students });
        atomic::replace(&out_dir::state_file(folder, FILE), |out| {
            Ok(serde_json::to_writer(out, self)?)
        })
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

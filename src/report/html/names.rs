//! Students' names as the page shows them, with namesakes told apart.

use std::collections::HashSet;

use serde::Serialize;

use crate::class::{Student, StudentResult};

pub struct Names {
    /// The names that several students have, in lower case.
    shared: HashSet<String>,
}

#[derive(Serialize)]
pub struct Link<'a> {
    key: &'a str,
    name: &'a str,
    hint: &'a str,
    note: String,
}

impl Names {
    pub fn of(class: &[StudentResult]) -> Self {
        let mut seen = HashSet::new();
        let names = class.iter().map(|row| row.student.name.to_lowercase());
        Self {
            shared: names.filter(|name| !seen.insert(name.clone())).collect(),
        }
    }

    /// What tells `student` from a namesake; empty if there is none.
    pub fn hint<'a>(&self, student: &'a Student) -> &'a str {
        let hints = [&student.id, &student.source, &student.key];
        let has_namesake = self.shared.contains(&student.name.to_lowercase());
        hints
            .into_iter()
            .find(|it| has_namesake && !it.is_empty())
            .map_or("", String::as_str)
    }

    pub fn link<'a>(&self, row: &'a StudentResult, note: String) -> Link<'a> {
        let student = &row.student;
        Link {
            key: &student.key,
            name: &student.name,
            hint: self.hint(student),
            note,
        }
    }
}

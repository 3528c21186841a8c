//! A warning for the teacher about a graded folder.

use std::fmt;

use super::figures::some_of;
use super::terminal::layout::one_line;

const MOST_NAMES: usize = 25;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// Stays the same while the students whom it concerns change.
    statement: String,
    students: Vec<String>,
    most_names: usize,
    remedy: &'static str,
}

impl Warning {
    pub fn new(statement: impl Into<String>) -> Self {
        Self {
            statement: statement.into(),
            students: Vec::new(),
            most_names: MOST_NAMES,
            remedy: "",
        }
    }

    /// The `students` follow the statement.
    pub fn naming(self, students: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let students = students.into_iter().map(|name| one_line(name.as_ref()));
        Self {
            students: students.collect(),
            ..self
        }
    }

    /// For a list that the teacher needs in full.
    pub fn unabridged(self) -> Self {
        Self {
            most_names: usize::MAX,
            ..self
        }
    }

    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }

    /// Whether the two differ at most in whom they name.
    pub fn repeats(&self, other: &Self) -> bool {
        self.statement == other.statement
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.statement)?;
        if !self.students.is_empty() {
            write!(f, " {}", some_of(&self.students, self.most_names))?;
        }
        match self.remedy {
            "" => Ok(()),
            remedy => write!(f, ". {remedy}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_repeats_another_whoever_it_names_and_however_short_it_is() {
        let about = |statement: &str, names: &[&str]| Warning::new(statement).naming(names);
        let first = about("No row for", &["Alpha", "Beta"]).with_remedy("Add one");
        assert_eq!(first.to_string(), "No row for Alpha, Beta. Add one");
        assert!(about("No row for", &["Beta"]).repeats(&first));
        let [one, other] = ["this", "that"].map(|end| Warning::new("long ".repeat(20) + end));
        assert!(!one.repeats(&other));
    }
}

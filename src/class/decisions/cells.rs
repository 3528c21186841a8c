//! One filled cell of the decisions.

use std::path::PathBuf;

use crate::assignment::Scheme;
use crate::time::Time;

#[derive(Clone, Debug)]
pub struct Cell {
    pub line: usize,
    /// As the row names them.
    pub student: String,
    /// The place in the scheme of the part that it concerns; `None` for the whole.
    pub part: Option<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Score(f64),
    Entry(String),
    /// The path as it was found, and as it was typed.
    Use(PathBuf, String),
    Submitted(Time),
    Deadline(Time),
    Comment(String),
    /// The item's place in the scheme, and its points.
    Manual(usize, f64),
}

impl Cell {
    pub fn column<'a>(&self, scheme: &'a Scheme) -> &'a str {
        match self.value {
            Value::Score(_) => "score",
            Value::Entry(_) => "entry",
            Value::Use(..) => "use",
            Value::Submitted(_) => "submitted",
            Value::Deadline(_) => "deadline",
            Value::Comment(_) => "comment",
            Value::Manual(item, _) => &scheme.manual[item].name,
        }
    }

    /// The value in one spelling, however it was typed.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Score(number) | Value::Manual(_, number) => number.to_string(),
            Value::Entry(text) | Value::Use(_, text) | Value::Comment(text) => text.clone(),
            Value::Submitted(time) | Value::Deadline(time) => time.to_string(),
        }
    }

    /// Whether it decides what is judged, and not what is made of the judgement.
    pub fn is_choice(&self) -> bool {
        matches!(self.value, Value::Entry(_) | Value::Use(..))
    }
}
